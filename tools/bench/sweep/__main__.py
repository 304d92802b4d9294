"""Runs the sweep alone, on stores that are kept for the next run."""

import argparse
import sys
from pathlib import Path

from . import SIZES, matching, sweep


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.sweep", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the stores; those that are missing are seeded")
    parser.add_argument("--rows", default="", metavar="REGEX", help="ask only the rows whose address matches")
    parser.add_argument("--sizes", type=int, nargs=2, default=SIZES, metavar=("SMALL", "LARGE"))
    parser.add_argument("--postgres", action="store_true", help="copy the stores to PostgreSQL, and ask there")
    options = parser.parse_args()
    if not (rows := matching(options.rows)):
        parser.error(f"no row matches {options.rows}")

    missed = 0
    for measurement in sweep(options.folder, tuple(options.sizes), rows, options.postgres):
        print(measurement, flush=True)
        missed += not measurement.is_met
    print(f"{missed} of {len(rows)} rows grew too much")
    return 1 if missed else 0


sys.exit(main())
