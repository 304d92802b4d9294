"""64 strangers at once, by `wrk`, with and without photos coming in."""

import json
import os
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

from ..figure import Figure
from ..server import PROJECT, Server
from .world import World

CLIENTS, SECONDS, UPLOADERS = 64, 15, 4
VISITS = 10_000
# For each feed and map that someone opens. A feed alone names 20.
THUMBNAILS = 8


def measure(server: Server, world: World, photos: list[Path], scratch: Path) -> list[Figure]:
    mix, thirds = (_write_paths(server, world, each, scratch) for each in (THUMBNAILS, 1))
    alone, heavy = _run(server, mix), _run(server, thirds)
    over = threading.Event()
    with ThreadPoolExecutor(UPLOADERS) as uploaders:
        uploads = [uploaders.submit(_upload_until, over, server, world, photos) for _ in range(UPLOADERS)]
        try:
            beside = _run(server, mix)
        finally:
            over.set()
        uploaded = sum(upload.result() for upload in uploads)
    return [
        Figure(f"{CLIENTS} clients: a feed, a map, {THUMBNAILS} thumbnails", alone["rate"], "/s", at_least=2000),
        Figure("  99th percentile", alone["p99"], "ms"),
        Figure("the same with 1 thumbnail", heavy["rate"], "/s"),
        Figure("the first while photos come in", beside["rate"], "/s"),
        Figure("  99th percentile", beside["p99"], "ms", at_most=100),
        Figure("  photos acknowledged", uploaded / SECONDS, "/s"),
        Figure("errors in all three", alone["errors"] + heavy["errors"] + beside["errors"], "", at_most=0),
    ]


def _write_paths(server: Server, world: World, thumbnails: int, scratch: Path) -> Path:
    paths = []
    with closing(sqlite3.connect(server.store)) as database:
        for _ in range(VISITS):
            reader = world.near(world.some_city(), 2)
            view = world.view(reader, zoom=world.chance.choice([2, 6, 9, 11, 12, 13]))
            paths += [f"{PROJECT}/feed?latitude={reader[0]}&longitude={reader[1]}&limit=20"]
            paths += [f"{PROJECT}/clusters?bbox={view.bbox}&zoom={view.zoom}"]
            for key in world.chance.sample(range(1, world.size), thumbnails):
                (photo,) = database.execute("SELECT id FROM photos WHERE report_key = ?", [key]).fetchone()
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


def _upload_until(over: threading.Event, server: Server, world: World, photos: list[Path]) -> int:
    """Each is new to the server, as decoders ignore what follows a JPEG's end."""
    contents = [photo.read_bytes() for photo in photos]
    for number in count():
        if over.is_set():
            break
        latitude, longitude = world.near(world.some_city(), 3)
        server.upload(contents[number % len(contents)] + os.urandom(16), {"latitude": latitude, "longitude": longitude})
    return number
