"""Benchmarks maps, lists, the feed, the dashboard and imports of large projects, against PostGIS and DuckDB."""

import json
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from ..measurement import Measurement
from ..server import PROJECT, Server
from . import exports, load, postgres_store, seed, timing
from .baselines import DuckDB, PostGIS
from .dataset import Dataset
from .people import People
from .questions import all_questions

SMALL, LARGE, HUGE = 100_000, 1_000_000, 10_000_000
# The store, with room for its write-ahead log and the file to import.
BYTES_A_REPORT = 5000


def measure(photos: list[Path], scratch: Path) -> list[Measurement]:
    with _project(SMALL, photos, scratch) as (people, dataset, _, _):
        small = timing.time_all(people.server, all_questions(dataset), people.roles())
    with _project(LARGE, photos, scratch) as (people, dataset, file, imported), PostGIS() as postgis:
        server, questions = people.server, all_questions(dataset)
        postgis.load(file)
        large = timing.time_all(server, questions, people.roles(), postgis, DuckDB(file))
        return [
            *timing.measurements(questions, small, large),
            Measurement("the server's peak memory over all of these", server.peak_megabytes(), "MB"),
            *imported,
            *_blackspots(server, dataset),
            *exports.measure(server, dataset),
            *postgres_store.measure(people, postgis, dataset),
            *load.measure(server, dataset, photos, scratch),
        ]


def measure_huge(photos: list[Path], scratch: Path) -> list[Measurement]:
    """Asks a stranger's, a contributor's and an owner's questions of ten million reports, or of as many as fit."""
    size = min(HUGE, shutil.disk_usage(scratch).free // BYTES_A_REPORT)
    with _project(size, photos, scratch) as (people, dataset, _, imported):
        timings = timing.time_all(people.server, all_questions(dataset), islice(people.roles(), 3))
        return [
            Measurement("reports", size / 1e6, "M"),
            Measurement(imported[0].name, imported[0].value, imported[0].unit),
            *(Measurement(name, timing.slowest(roles), "ms") for name, roles in timings.items()),
            Measurement("the slowest reply", max(t.worst for roles in timings.values() for t in roles.values()), "ms"),
            Measurement("the server's peak memory", people.server.peak_megabytes(), "MB"),
        ]


@contextmanager
def _project(size: int, photos: list[Path], scratch: Path) -> Iterator[tuple[People, Dataset, Path, list[Measurement]]]:
    dataset = Dataset(size)
    file = dataset.write(scratch / f"reports-{size}.csv")
    with Server(scratch / f"scale-{size}", preset="litter") as server:
        server.add_public_field("id")
        server.add_public_field("bags", "number")
        imported = seed.import_reports(server, file, size)
        seed.add_photos(server, photos)
        yield People(server), dataset, file, imported


def _blackspots(server: Server, dataset: Dataset) -> list[Measurement]:
    def seconds(path: str) -> float:
        started = time.perf_counter()
        if not json.loads(server.get(f"{PROJECT}/{path}"))["features"]:
            raise RuntimeError(f"{path} found nothing")
        return time.perf_counter() - started

    box = dataset.view(dataset.cities[0], zoom=11).bbox
    searches = [seconds(f"blackspots?bbox={box}&radius_m={radius}") for radius in (15, 30, 50, 100, 250)]
    return [
        Measurement("blackspots of the largest city, median", statistics.median(searches), "s"),
        Measurement("  worst of 5 radii", max(searches), "s", at_most=2),
    ]
