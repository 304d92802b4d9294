import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from . import (
    copies,
    feed,
    field_app,
    ingest,
    inspection,
    isolation,
    large_zip,
    photos,
    recognition,
    scale,
    search,
    sweep,
    tasks,
    videos,
)
from .measurement import Measurement

BENCHMARKS = ["ingest", "field-app", "search", "inspection", "copies", "tasks", "feed", "large-zip", "scale"]
BENCHMARKS += ["sweep", "isolation", "recognition", "videos"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench")
    parser.add_argument("photos", nargs="?", type=Path, help="a folder with JPEGs of about 12 megapixels")
    parser.add_argument("--only", choices=[*BENCHMARKS, "ten-million"], help="run just this benchmark")
    options = parser.parse_args()
    wanted = [options.only] if options.only else BENCHMARKS

    is_met = True
    # Beside the build, because the system's temporary folder may be in memory, where syncing costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[2] / ".build") as name:
        scratch = Path(name)
        chosen = photos.choose(options.photos, scratch)
        print("Photos:", ", ".join(path.name for path in chosen), flush=True)
        benchmarks: dict[str, Callable[[], list[Measurement]]] = {
            "ingest": lambda: ingest.measure(chosen, scratch),
            "field-app": lambda: field_app.measure(max(chosen, key=lambda path: path.stat().st_size), scratch),
            "search": lambda: search.measure(scratch),
            "inspection": lambda: inspection.measure(chosen, scratch),
            "copies": lambda: copies.measure(scratch),
            "tasks": lambda: tasks.measure(scratch),
            "feed": lambda: feed.measure(chosen, scratch),
            "large-zip": lambda: large_zip.measure(scratch),
            "scale": lambda: scale.measure(chosen, scratch),
            "ten-million": lambda: scale.measure_huge(chosen, scratch),
            "sweep": lambda: sweep.measure(scratch),
            "isolation": lambda: isolation.measure(scratch),
            "recognition": lambda: recognition.measure(chosen, scratch),
            "videos": lambda: videos.measure(scratch),
        }
        for benchmark in wanted:
            measurements = benchmarks[benchmark]()
            print(*measurements, sep="\n", flush=True)
            is_met = is_met and all(measurement.is_met for measurement in measurements)
    return 0 if is_met else 1


sys.exit(main())
