import argparse
import sys
import tempfile
from pathlib import Path

from . import feed, field_app, ingest, inspection, large_zip, photos, scale, search
from .measurement import Measurement

BENCHMARKS = ["ingest", "field-app", "search", "inspection", "feed", "large-zip", "scale"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench")
    parser.add_argument("photos", nargs="?", type=Path, help="a folder with JPEGs of about 12 megapixels")
    parser.add_argument("--only", choices=BENCHMARKS, help="run just this benchmark")
    options = parser.parse_args()
    wanted = [options.only] if options.only else BENCHMARKS

    measurements: list[Measurement] = []
    # Beside the build, because the system's temporary folder may be in memory, where syncing costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[2] / ".build") as name:
        scratch = Path(name)
        if wanted != ["search"]:
            chosen = photos.choose(options.photos, scratch)
            print("Photos:", ", ".join(path.name for path in chosen), flush=True)
        if "ingest" in wanted:
            measurements += ingest.measure(chosen, scratch)
        if "field-app" in wanted:
            measurements += field_app.measure(max(chosen, key=lambda path: path.stat().st_size), scratch)
        if "search" in wanted:
            measurements += search.measure(scratch)
        if "inspection" in wanted:
            measurements += inspection.measure(chosen, scratch)
        if "feed" in wanted:
            measurements += feed.measure(chosen, scratch)
        if "large-zip" in wanted:
            measurements += large_zip.measure(scratch)
        if "scale" in wanted:
            measurements += scale.measure(chosen, scratch)
    print(*measurements, sep="\n")
    return 0 if all(measurement.is_met for measurement in measurements) else 1


sys.exit(main())
