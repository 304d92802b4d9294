"""Measures the list of tasks at 2,000 and at 100,000, with a person for every twenty."""

import random
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path

from .measurement import Measurement
from .server import PROJECT, Server

SIZES = [2000, 100_000]
FILTERS = ["", "only=overdue", "only=unanswered", "only=findings", "state=provided", "q=mown", "q=c1234", "q=nobody"]
FILTERS += ["q=farmer+77"]
ORDERS = ["newest", "due", "parcel", "person", "finding"]
PAGES = {"the API": f"{PROJECT}/tasks", "the page": "/projects/bench/tasks"}


def measure(scratch: Path) -> list[Measurement]:
    small, large = (_times(size, scratch) for size in SIZES)
    measurements = []
    for name in PAGES:
        own = [question for question in large if question[0] == name]
        # A question with few answers in the small project is measured against the usual page there.
        usual = statistics.median(small[question] for question in own)
        growth = {question: large[question] / max(small[question], usual) for question in own}
        worst = max(own, key=growth.__getitem__)
        print(*(f"{name} {q[1]}: {small[q]:.1f} to {large[q]:.1f} ms" for q in own if growth[q] > 1.5), sep="\n")
        measurements += [
            Measurement(f"tasks, {name}: median at {SIZES[0]:,} (baseline)", usual, "ms"),
            Measurement(f"  median at {SIZES[1]:,}", statistics.median(large[question] for question in own), "ms"),
            Measurement("  slowest there", max(large[question] for question in own), "ms"),
            Measurement(f"  most growth, {worst[1]}", growth[worst], "x", at_most=2),
        ]
    return measurements


def _times(size: int, scratch: Path) -> dict[tuple[str, str], float]:
    with Server(scratch / f"tasks-{size}") as server:
        _fill(server, size)
        queries = [f"{one}&sort={order}" for one in FILTERS for order in ORDERS]
        return {(name, query): _median(server, f"{path}?{query}") for name, path in PAGES.items() for query in queries}


def _fill(server: Server, size: int) -> None:
    chance, people = random.Random(1), size // 20
    _import(server, "member", ["name,reference", *(f"Farmer {n},R{n}" for n in range(people))])
    for start in range(0, size, 10_000):
        # The older half is overdue, as it would be after a season.
        rows = [
            f"Mown {n},R{chance.randrange(people)},{2020 if n < size / 2 else 2099}-0{chance.randint(1, 9)}-15,C{n}"
            for n in range(start, min(start + 10_000, size))
        ]
        _import(server, "task", ["name,assignee,due,claim", *rows])
    # Answering them all through the API would take an hour.
    with closing(sqlite3.connect(server.store, timeout=60)) as database, database:
        database.execute("UPDATE tasks SET area_name_key = 'parcel ' || (key * 7919 % 100003)")
        database.execute(
            "UPDATE tasks SET state = IIF(key % 9, 'accepted', 'provided'), finding_rank = '4 good' WHERE key % 3 = 0"
        )
        database.execute("UPDATE tasks SET finding_rank = '1 bad', finding_summary = 'Outside' WHERE key % 21 = 0")


def _import(server: Server, kind: str, lines: list[str]) -> None:
    server.post(f"{PROJECT}/{kind}-import", "\n".join(lines).encode(), "text/csv", expected=200)


def _median(server: Server, path: str) -> float:
    times = []
    for _ in range(9):
        started = time.perf_counter()
        server.get(path)
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)
