"""Maps, the feed, import and blackspots at 100,000 and a million reports, beside PostGIS."""

import json
import statistics
import time
from pathlib import Path

from ..figure import Figure
from ..server import PROJECT, Server
from . import exports, load, questions, shared_store, stock
from .postgis import PostGIS
from .world import World

SMALL, LARGE = 100_000, 1_000_000


def measure(photos: list[Path], scratch: Path) -> list[Figure]:
    figures: list[Figure] = []
    timings: dict[int, dict[str, questions.Timing]] = {}
    for size in SMALL, LARGE:
        world = World(size)
        file = world.write(scratch / f"reports-{size}.csv")
        with Server(scratch / f"scale-{size}", preset="litter") as server, PostGIS() as baseline:
            imported = stock.import_reports(server, file, size)
            stock.add_photos(server, photos)
            baseline.load(file)
            timings[size] = questions.ask_all(server, baseline, world)
            if size == LARGE:
                figures += imported + _analyses(server, world) + exports.measure(server, world)
                figures += shared_store.measure(server, baseline, world, size)
                figures += load.measure(server, world, photos, scratch)
    return questions.figures(timings[SMALL], timings[LARGE]) + figures


def _analyses(server: Server, world: World) -> list[Figure]:
    def seconds(path: str) -> float:
        started = time.perf_counter()
        if not any(json.loads(server.get(f"{PROJECT}/{path}")).get(key) for key in ("features", "count")):
            raise RuntimeError(f"{path} found nothing")
        return time.perf_counter() - started

    box = world.view(world.cities[0], zoom=11).bbox
    searches = [seconds(f"blackspots?bbox={box}&radius_m={radius}") for radius in (15, 30, 50, 100, 250)]
    return [
        Figure("blackspots of the largest city, median", statistics.median(searches), "s"),
        Figure("  worst of 5 radii", max(searches), "s", at_most=2),
        Figure("the dashboard of all reports", seconds("dashboard"), "s"),
    ]
