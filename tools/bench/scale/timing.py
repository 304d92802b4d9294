"""Times the questions on the server, over HTTP, and on the baselines."""

import http.client
import json
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

from ..measurement import Measurement
from ..server import Server
from .baselines import DuckDB, PostGIS
from .people import Role
from .questions import Query, Question

QUERIES, CHECKED, ATTEMPTS = 41, 2, 20
# A baseline gets the same queries as the server, until it has used up this time.
BASELINE_MS = 1000


@dataclass(frozen=True)
class Timing:
    median: float
    # The slowest reply. That is the first which needs reports that the server has not yet cached.
    worst: float
    baseline: float
    wrong: int
    largest_reply: int


# By the question's name, and then by the role's.
Timings = dict[str, dict[str, Timing]]


def time_all(
    server: Server,
    questions: list[Question],
    roles: Iterable[Role],
    judge: PostGIS | None = None,
    duckdb: DuckDB | None = None,
) -> Timings:
    """Checks answers if there is a judge, and times the baselines if DuckDB is there too."""
    timings: Timings = defaultdict(dict)
    for role in roles:
        for question in questions:
            if role.token or not question.is_for_members:
                queries = [question.ask(role) for _ in range(QUERIES)]
                baseline = duckdb and (duckdb if question.baseline == "DuckDB" else judge)
                timings[question.name][role.name] = _time(queries, server, role, judge, baseline)
    return timings


def slowest(timings: dict[str, Timing]) -> float:
    return max(timing.median for timing in timings.values())


def wrong_answers(timings: Timings) -> Measurement:
    wrong = sum(timing.wrong for roles in timings.values() for timing in roles.values())
    return Measurement("answers that differ from PostGIS's", wrong, "", at_most=0)


def measurements(questions: list[Question], small: Timings, large: Timings) -> list[Measurement]:
    """Compares each question's slowest role with the baseline's slowest, the stranger and the smaller project."""
    rows = []
    for question in questions:
        roles = large[question.name]
        ours, baseline = slowest(roles), max(timing.baseline for timing in roles.values())
        role = next(name for name, timing in roles.items() if timing.median == ours)
        growth = ours / slowest(small[question.name])
        rows += [
            Measurement(f"{question.name} ({role})", ours, "ms"),
            Measurement(f"  {question.baseline} (baseline)", baseline, "ms"),
            Measurement("  faster than the baseline", baseline / ours, "x", at_least=question.gain or -math.inf),
            Measurement("  against a tenth of the reports", growth, "x", at_most=2 if question.is_flat else math.inf),
        ]
        if question.name.startswith(("map, no filter", "map, a status")):
            rows.append(Measurement("  against the stranger", ours / roles["stranger"].median, "x", at_most=2))
    maps = [timing for name, roles in large.items() if name.startswith("map") for timing in roles.values()]
    return [
        *rows,
        Measurement("the slowest map, while the cache fills", max(timing.worst for timing in maps), "ms"),
        Measurement("the largest reply of clusters", max(t.largest_reply for t in maps) / 1000, "kB", at_most=100),
        wrong_answers(large),
    ]


def _time(
    queries: list[Query], server: Server, role: Role, judge: PostGIS | None, baseline: PostGIS | DuckDB | None
) -> Timing:
    milliseconds, replies = [], []
    headers = {"Authorization": f"Bearer {role.token}"} if role.token else {}
    with closing(http.client.HTTPConnection(server.address)) as connection:
        for query in queries:
            started = time.perf_counter()
            # With ten million reports, filling the cache can outlast a read's deadline. The next read goes on.
            for _ in range(ATTEMPTS):
                connection.request("GET", query.path, headers=headers)
                response = connection.getresponse()
                reply = response.read()
                if response.status != 503:
                    break
            replies.append(reply)
            milliseconds.append((time.perf_counter() - started) * 1000)
            if response.status != 200:
                raise RuntimeError(f"{query.path} answered the {role.name} with {response.status}: {replies[-1]!r}")
    wrong = 0
    for query, reply in zip(queries[:CHECKED], replies, strict=False):
        if judge and query.summary(json.loads(reply)) != judge.query(query.exact_sql):
            print(f"Wrong for the {role.name}: {query.path}", flush=True)
            wrong += 1
    return Timing(
        median=statistics.median(milliseconds),
        worst=max(milliseconds),
        baseline=_baseline_median(queries, baseline) if baseline else math.nan,
        wrong=wrong,
        largest_reply=max(map(len, replies)),
    )


def _baseline_median(queries: list[Query], baseline: PostGIS | DuckDB) -> float:
    sql = [query.baseline_sql for query in queries]
    times = baseline.milliseconds(sql[:3])
    if rest := sql[3 : int(BASELINE_MS / statistics.mean(times))]:
        times += baseline.milliseconds(rest)
    return statistics.median(times)
