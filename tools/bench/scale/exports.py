"""Benchmarks exports and OGC pages of the large store."""

import http.client
import json
import statistics
import time
from contextlib import closing

from ..measurement import Measurement
from ..server import PROJECT, Server
from .dataset import Dataset

# For each format, bytes that occur exactly once per row.
ROW_MARKERS = {"geojson": b'{"type":"Feature"', "csv": b"/preview", "kml": b"<Placemark>", "gpx": b"<wpt "}


def measure(server: Server, dataset: Dataset) -> list[Measurement]:
    measurements = _ogc(server, dataset)
    # Restart, so that the peak memory is that of the exports alone.
    server.stop()
    server.start()
    for kind, mark in ROW_MARKERS.items():
        started, rows, tail = time.perf_counter(), 0, b""
        for chunk in server.stream(f"{PROJECT}/export?format={kind}"):
            rows += (tail + chunk).count(mark)
            tail = (tail + chunk)[1 - len(mark) :]
        if rows != dataset.size:
            raise RuntimeError(f"the {kind} export has {rows} of {dataset.size} rows")
        measurements.append(
            Measurement(f"export of all rows as {kind}", time.perf_counter() - started, "s", at_most=60)
        )
    return [*measurements, Measurement("  the server's peak memory", server.peak_megabytes(), "MB", at_most=150)]


def _ogc(server: Server, dataset: Dataset) -> list[Measurement]:
    milliseconds = []
    with closing(http.client.HTTPConnection(server.address)) as connection:
        for city in dataset.cities:
            box = dataset.view(dataset.near(city, 2), zoom=12).bbox
            started = time.perf_counter()
            connection.request("GET", f"/ogc/collections/bench/items?bbox={box}&limit=100")
            reply = connection.getresponse().read()
            milliseconds.append((time.perf_counter() - started) * 1000)
            if json.loads(reply)["numberReturned"] != 100:
                raise RuntimeError(f"the page for {box} is not full")
    return [
        Measurement("OGC page of 100 in each city, median", statistics.median(milliseconds), "ms", at_most=25),
        Measurement("  95th percentile", statistics.quantiles(milliseconds, n=20)[-1], "ms"),
    ]
