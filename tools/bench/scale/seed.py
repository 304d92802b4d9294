"""Seeds a server with reports, through `trigpoint import`."""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from ..measurement import Measurement
from ..server import PROGRAM, PROJECT, Server, peak_megabytes


def import_reports(server: Server, file: Path, count: int) -> list[Measurement]:
    command = [str(PROGRAM), "import", str(file), "--project=bench", "--map=votes=votes", "--publish", "--json"]
    settings = {"TRIGPOINT_SERVER": f"http://{server.address}", "TRIGPOINT_TOKEN": server.token}
    started, peak = time.perf_counter(), 0.0
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as client:
        while client.poll() is None:
            peak = max(peak, peak_megabytes(client.pid))
            time.sleep(0.05)
        added = json.loads(client.communicate()[0])["added"]
    seconds = time.perf_counter() - started
    if added != count:
        raise RuntimeError(f"the import added {added} of {count} reports")
    server.wait_for_pictures()
    return [
        Measurement("import, from the command's start to its end", count / seconds, "/s", at_least=20_000),
        Measurement("  until all can be searched too", count / (time.perf_counter() - started), "/s"),
        Measurement("  the server's peak memory", server.peak_megabytes(), "MB", at_most=200),
        Measurement("  the command's", peak, "MB", at_most=200),
    ]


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
