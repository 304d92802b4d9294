"""Asks every GET route and page of a small and a large store, in each role, and compares the times."""

import re
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..measurement import Measurement
from .row import Role, Row
from .rows import ROWS
from .site import Site, open_site

SIZES = (100_000, 1_000_000)
MAX_GROWTH = 2
# A difference of less than this is noise, whatever the ratio.
NOISE_MS = 2
MIN_ROUNDS, MAX_ROUNDS = 3, 9
# Once a question has taken this long in one role, it is repeated no more than it must be.
PATIENCE_MS = 500


@dataclass(frozen=True, order=True)
class Timing:
    median_ms: float
    role: Role


def measure(scratch: Path) -> list[Measurement]:
    return list(sweep(scratch, SIZES, ROWS))


def matching(pattern: str) -> list[Row]:
    return [row for row in ROWS if re.search(pattern, row.address)]


def sweep(folder: Path, sizes: tuple[int, int], rows: list[Row], on_postgres: bool = False) -> Iterator[Measurement]:
    """Yields each row's time on the large store, with the limit that follows from its time on the small one."""
    with (
        open_site(folder / f"sweep-{sizes[0]}", sizes[0], on_postgres) as small,
        open_site(folder / f"sweep-{sizes[1]}", sizes[1], on_postgres) as large,
    ):
        for row in rows:
            # A pause of the machine can spoil even a median, so a miss counts only if it happens twice.
            first = _compare(row, small, large)
            yield first if first.is_met else _compare(row, small, large)


def _compare(row: Row, small: Site, large: Site) -> Measurement:
    before, after = (
        max(timings) for timings in zip(*(_time(row, role, small, large) for role in row.roles), strict=True)
    )
    name = f"{row.address:<80} {after.role!s:<12}{before.median_ms:>9.2f} ms →"
    if row.exception:
        return Measurement(name, after.median_ms, "ms")
    limit = max(MAX_GROWTH * before.median_ms, before.median_ms + NOISE_MS)
    return Measurement(name, after.median_ms, "ms", at_most=round(limit, 2))


def _time(row: Row, role: Role, *sites: Site) -> list[Timing]:
    """Asks the sites in turn, so that whatever else the machine does slows them alike.

    The first round only warms up. A row with an exception has no target and may be slow, so it is asked once.
    """
    if row.exception:
        return [Timing(_milliseconds(row, role, site), role) for site in sites]
    rounds: list[list[float]] = []
    while len(rounds) <= MIN_ROUNDS or (len(rounds) <= MAX_ROUNDS and sum(map(sum, rounds)) < PATIENCE_MS):
        rounds.append([_milliseconds(row, role, site) for site in sites])
    return [Timing(statistics.median(times), role) for times in zip(*rounds[1:], strict=True)]


def _milliseconds(row: Row, role: Role, site: Site) -> float:
    started = time.perf_counter()
    status, body = site.ask(row, role)
    seconds = time.perf_counter() - started
    if status != row.status:
        raise RuntimeError(f"{row.address} answered the {role} with {status}: {body[:300]!r}")
    return seconds * 1000
