"""Fills a server through its own import."""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from ..figure import Figure
from ..server import PROGRAM, PROJECT, Server, peak_megabytes


def import_reports(server: Server, file: Path, count: int) -> list[Figure]:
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
        Figure("import, from the command's start to its end", count / seconds, "/s", at_least=20_000),
        Figure("  until all can be searched too", count / (time.perf_counter() - started), "/s"),
        Figure("  the server's peak memory", server.peak_megabytes(), "MB", at_most=200),
        Figure("  the command's", peak, "MB", at_most=200),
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
        # They are not in the baseline.
        uploaded = [row[0] for row in database.execute("SELECT id FROM reports WHERE author_id IS NOT NULL")]
    for report in uploaded:
        server.delete(f"{PROJECT}/reports/{report}")
