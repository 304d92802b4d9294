"""Seeds a server with reports, through `trigpoint import`."""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

from ..measurement import Measurement
from ..server import PROGRAM, PROJECT, Server, peak_megabytes

# An import takes a file of at most 1 GB.
ROWS_A_FILE = 5_000_000


def import_reports(server: Server, file: Path, count: int) -> list[Measurement]:
    files = [file] if count <= ROWS_A_FILE else _split(file, count)
    started = time.perf_counter()
    outcomes = [_import(server, each) for each in files]
    seconds = time.perf_counter() - started
    added, peak = sum(added for added, _ in outcomes), max(peak for _, peak in outcomes)
    if added != count:
        raise RuntimeError(f"the import added {added} of {count} reports")
    server.wait_for_pictures()
    return [
        Measurement("import, from the command's start to its end", count / seconds, "/s", at_least=20_000),
        Measurement("  until all can be searched too", count / (time.perf_counter() - started), "/s"),
        Measurement("  the server's peak memory", server.peak_megabytes(), "MB", at_most=200),
        Measurement("  the command's", peak, "MB", at_most=200),
    ]


def _import(server: Server, file: Path) -> tuple[int, float]:
    """Returns how many reports were added, and the command's peak memory."""
    command = [str(PROGRAM), "import", str(file), "--project=bench", "--map=votes=votes", "--publish", "--json"]
    settings = {"TRIGPOINT_SERVER": f"http://{server.address}", "TRIGPOINT_TOKEN": server.token}
    peak = 0.0
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as client:
        while client.poll() is None:
            peak = max(peak, peak_megabytes(client.pid))
            time.sleep(0.05)
        return json.loads(client.communicate()[0])["added"], peak


def _split(file: Path, count: int) -> list[Path]:
    parts = [file.with_stem(f"{file.stem}-{start}") for start in range(0, count, ROWS_A_FILE)]
    with file.open("rb") as rows:
        headings = rows.readline()
        for part in parts:
            with part.open("wb") as output:
                output.write(headings)
                output.writelines(islice(rows, ROWS_A_FILE))
    return parts


def add_photos(server: Server, photos: list[Path]) -> None:
    """Gives each report a copy of the row of an uploaded photo, so that replies have their full size."""
    for photo in photos:
        server.upload(photo.read_bytes())
    server.wait_for_pictures()
    with closing(sqlite3.connect(server.store)) as database, database:
        database.execute("PRAGMA cache_size = -1000000")
        database.execute(
            """
            WITH uploaded AS MATERIALIZED (SELECT ROW_NUMBER() OVER () - 1 AS number, * FROM photos)
            INSERT INTO photos (id, report_key, ordinal, sha256, capture_record, signature_status)
            SELECT reports.id, key, 0, sha256, capture_record, signature_status FROM reports CROSS JOIN uploaded
            WHERE author_id IS NULL AND number = key % ?
            """,
            [len(photos)],
        )
        # The uploaded reports are deleted again, because the baseline does not have them.
        uploaded = [row[0] for row in database.execute("SELECT id FROM reports WHERE author_id IS NOT NULL")]
    for report in uploaded:
        server.delete(f"{PROJECT}/reports/{report}")
