"""Benchmarks maps, the feed, import and blackspots at 100,000 and a million reports, against PostGIS."""

import json
import statistics
import time
from pathlib import Path

from ..measurement import Measurement
from ..server import PROJECT, Server
from . import exports, load, postgres_store, queries, seed
from .dataset import Dataset
from .postgis import PostGIS

SMALL, LARGE = 100_000, 1_000_000


def measure(photos: list[Path], scratch: Path) -> list[Measurement]:
    measurements: list[Measurement] = []
    timings: dict[int, dict[str, queries.Timing]] = {}
    for size in SMALL, LARGE:
        dataset = Dataset(size)
        file = dataset.write(scratch / f"reports-{size}.csv")
        with Server(scratch / f"scale-{size}", preset="litter") as server, PostGIS() as baseline:
            server.add_public_field("id")
            imported = seed.import_reports(server, file, size)
            seed.add_photos(server, photos)
            baseline.load(file)
            timings[size] = queries.time_all(server, baseline, dataset)
            if size == LARGE:
                measurements += imported + _analyses(server, dataset) + exports.measure(server, dataset)
                measurements += postgres_store.measure(server, baseline, dataset, size)
                measurements += load.measure(server, dataset, photos, scratch)
    return queries.measurements(timings[SMALL], timings[LARGE]) + measurements


def _analyses(server: Server, dataset: Dataset) -> list[Measurement]:
    def seconds(path: str) -> float:
        started = time.perf_counter()
        if not any(json.loads(server.get(f"{PROJECT}/{path}")).get(key) for key in ("features", "count")):
            raise RuntimeError(f"{path} found nothing")
        return time.perf_counter() - started

    box = dataset.view(dataset.cities[0], zoom=11).bbox
    searches = [seconds(f"blackspots?bbox={box}&radius_m={radius}") for radius in (15, 30, 50, 100, 250)]
    return [
        Measurement("blackspots of the largest city, median", statistics.median(searches), "s"),
        Measurement("  worst of 5 radii", max(searches), "s", at_most=2),
        Measurement("the dashboard of all reports", seconds("dashboard"), "s"),
    ]
