"""Load test with `wrk`: 64 signed-out clients at once, with and without concurrent uploads."""

import json
import os
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

from ..measurement import Measurement
from ..server import PROJECT, Server
from .dataset import Dataset

CLIENTS, SECONDS, UPLOADERS = 64, 15, 4
VISITS = 10_000
# Thumbnails fetched per visit to the feed and the map. A feed alone lists 20.
THUMBNAILS = 8
PUBLIC_PHOTO = """SELECT photos.id FROM reports JOIN photos ON report_key = key
    WHERE key >= ? AND withheld IS NULL AND awaits_release = 0 ORDER BY key LIMIT 1"""


def measure(server: Server, dataset: Dataset, photos: list[Path], scratch: Path) -> list[Measurement]:
    mix, thirds = (_write_paths(server, dataset, each, scratch) for each in (THUMBNAILS, 1))
    alone, heavy = _run(server, mix), _run(server, thirds)
    stop = threading.Event()
    with ThreadPoolExecutor(UPLOADERS) as uploaders:
        uploads = [uploaders.submit(_upload_until, stop, server, dataset, photos) for _ in range(UPLOADERS)]
        try:
            beside = _run(server, mix)
        finally:
            stop.set()
        uploaded = sum(upload.result() for upload in uploads)
    return [
        Measurement(f"{CLIENTS} clients: a feed, a map, {THUMBNAILS} thumbnails", alone["rate"], "/s", at_least=2000),
        Measurement("  99th percentile", alone["p99"], "ms"),
        Measurement("the same with 1 thumbnail", heavy["rate"], "/s"),
        Measurement("the first while photos come in", beside["rate"], "/s"),
        Measurement("  99th percentile", beside["p99"], "ms", at_most=100),
        Measurement("  photos acknowledged", uploaded / SECONDS, "/s"),
        Measurement("errors in all three", alone["errors"] + heavy["errors"] + beside["errors"], "", at_most=0),
    ]


def _write_paths(server: Server, dataset: Dataset, thumbnails: int, scratch: Path) -> Path:
    paths = []
    with closing(sqlite3.connect(server.store)) as database:
        for _ in range(VISITS):
            reader = dataset.near(dataset.random_city(), 2)
            view = dataset.view(reader, zoom=dataset.rng.choice([2, 6, 9, 11, 12, 13]))
            paths += [f"{PROJECT}/feed?latitude={reader[0]}&longitude={reader[1]}&limit=20"]
            paths += [f"{PROJECT}/clusters?bbox={view.bbox}&zoom={view.zoom}"]
            for key in dataset.rng.sample(range(1, dataset.size - 100), thumbnails):
                (photo,) = database.execute(PUBLIC_PHOTO, [key]).fetchone()
                paths.append(f"{PROJECT}/photos/{photo}/thumbnail")
    file = scratch / f"paths-{thumbnails}.txt"
    file.write_text("\n".join(paths))
    return file


def _run(server: Server, paths: Path) -> dict[str, float]:
    script = Path(__file__).with_name("paths.lua")
    command = [
        "wrk",
        "-t1",
        f"-c{CLIENTS}",
        f"-d{SECONDS}",
        f"-s{script}",
        f"http://{server.address}",
        "--",
        str(paths),
    ]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return dict(json.loads(output.splitlines()[-1]))


def _upload_until(stop: threading.Event, server: Server, dataset: Dataset, photos: list[Path]) -> int:
    """Uploads until told to stop, and returns the count. Random trailing bytes make each photo unique."""
    contents = [photo.read_bytes() for photo in photos]
    for number in count():
        if stop.is_set():
            break
        latitude, longitude = dataset.near(dataset.random_city(), 3)
        server.upload(contents[number % len(contents)] + os.urandom(16), {"latitude": latitude, "longitude": longitude})
    return number
