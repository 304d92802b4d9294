"""Benchmarks a ZIP export of more than 65,535 originals and 4 GiB, during uploads."""

import os
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

from .measurement import Measurement
from .photos import blank
from .server import PROJECT, Server

REPORTS, PHOTOS_EACH, PHOTO_BYTES = 1320, 50, 66_000


def measure(scratch: Path) -> list[Measurement]:
    photo, file = blank(64, 64).ljust(PHOTO_BYTES, b"x"), scratch / "large.zip"
    with Server(scratch / "zip-data") as server:
        for _ in range(REPORTS):
            server.upload(photo)
        _copy_photos(server)
        uploads, started = [], time.perf_counter()
        with file.open("wb") as output:
            for number, chunk in enumerate(server.stream(f"{PROJECT}/export?format=zip")):
                output.write(chunk)
                if number % 200 == 100:
                    uploads.append(server.upload(photo + os.urandom(16)))
        seconds, peak = time.perf_counter() - started, server.peak_megabytes()

    started = time.perf_counter()
    shutil.copyfile(file, scratch / "copy.zip")
    baseline = time.perf_counter() - started
    with zipfile.ZipFile(file) as archive:
        if archive.testzip() or len(archive.namelist()) != REPORTS * PHOTOS_EACH + 1 or file.stat().st_size <= 2**32:
            raise RuntimeError("the ZIP is damaged, or not as large as it should be")
    for path in file, scratch / "copy.zip":
        path.unlink()
    return [
        Measurement("a ZIP of 66,000 originals, 4.4 GB", seconds, "s"),
        Measurement("  copying that file (baseline)", baseline, "s"),
        Measurement("  the server's peak memory", peak, "MB", at_most=150),
        Measurement(f"  slowest of {len(uploads)} uploads meanwhile", max(uploads) * 1000, "ms"),
    ]


def _copy_photos(server: Server) -> None:
    with closing(sqlite3.connect(server.store)) as database, database:
        for ordinal in range(1, PHOTOS_EACH):
            database.execute(
                """
                INSERT INTO photos (id, report_key, ordinal, sha256, capture_record, signature_status)
                SELECT substr(id, 1, 24) || lower(hex(randomblob(6))), report_key, ?1, sha256, capture_record,
                    signature_status
                FROM photos WHERE ordinal = 0
                """,
                [ordinal],
            )
