"""Exports and OGC pages of the large store."""

import http.client
import json
import statistics
import time
from contextlib import closing

from ..figure import Figure
from ..server import PROJECT, Server
from .world import World

# What each row has once.
MARKS = {"geojson": b'{"type":"Feature"', "csv": b"/preview", "kml": b"<Placemark>", "gpx": b"<wpt "}


def measure(server: Server, world: World) -> list[Figure]:
    figures = _ogc(server, world)
    # So that its peak memory is that of the exports.
    server.stop()
    server.start()
    for kind, mark in MARKS.items():
        started, rows, tail = time.perf_counter(), 0, b""
        for chunk in server.stream(f"{PROJECT}/export?format={kind}"):
            rows += (tail + chunk).count(mark)
            tail = (tail + chunk)[1 - len(mark) :]
        if rows != world.size:
            raise RuntimeError(f"the {kind} export has {rows} of {world.size} rows")
        figures.append(Figure(f"export of all rows as {kind}", time.perf_counter() - started, "s", at_most=60))
    return [*figures, Figure("  the server's peak memory", server.peak_megabytes(), "MB", at_most=150)]


def _ogc(server: Server, world: World) -> list[Figure]:
    milliseconds = []
    with closing(http.client.HTTPConnection(server.address)) as connection:
        for city in world.cities:
            box = world.view(world.near(city, 2), zoom=12).bbox
            started = time.perf_counter()
            connection.request("GET", f"/ogc/collections/bench/items?bbox={box}&limit=100")
            reply = connection.getresponse().read()
            milliseconds.append((time.perf_counter() - started) * 1000)
            if json.loads(reply)["numberReturned"] != 100:
                raise RuntimeError(f"the page for {box} is not full")
    return [
        Figure("OGC page of 100 in each city, median", statistics.median(milliseconds), "ms", at_most=25),
        Figure("  95th percentile", statistics.quantiles(milliseconds, n=20)[-1], "ms"),
    ]
