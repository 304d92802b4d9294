"""Times the same queries on the server, over HTTP, and on PostGIS. No query is repeated."""

import http.client
import json
import math
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from ..measurement import Measurement
from ..server import PROJECT, Server
from .dataset import Dataset, Position, View
from .postgis import PostGIS

QUERIES, BASELINE_QUERIES, CHECKED = 200, 15, 4

Features = list[dict[str, Any]]


@dataclass(frozen=True)
class Query:
    path: str
    sql: str
    # A slower, exact query. Its rows must equal `summary` of the server's reply.
    exact_sql: str
    summary: Callable[[Features], list[str]]


@dataclass(frozen=True)
class Timing:
    median: float
    baseline: float
    wrong: int
    largest_reply: int


def time_all(server: Server, baseline: PostGIS, dataset: Dataset) -> dict[str, Timing]:
    largest = dataset.cities[0]
    views: dict[str, Callable[[], View]] = {
        "world": lambda: dataset.view(dataset.near((20, 0), 500), zoom=2),
        "country": lambda: dataset.view(dataset.near(largest, 150), zoom=6),
        "city": lambda: dataset.view(dataset.near(largest, 2), zoom=12),
    }
    kinds = {
        f"clusters, {name}{status and f', {status}'}": [_clusters(view(), status) for _ in range(QUERIES)]
        for name, view in views.items()
        for status in ("", "open")
    }
    kinds["the feed's top 20"] = [_feed(dataset.near(largest, 0.3)) for _ in range(QUERIES)]
    kinds["newest 100, largest city"] = [_newest(views["city"]()) for _ in range(QUERIES)]
    kinds["newest 100, each city"] = [_newest(dataset.view(dataset.near(city, 2), zoom=12)) for city in dataset.cities]
    return {name: _time(queries, server, baseline) for name, queries in kinds.items()}


def measurements(small: dict[str, Timing], large: dict[str, Timing]) -> list[Measurement]:
    rows = []
    for name, timing in large.items():
        gain = 30 if name.startswith("clusters") else 10 if "feed" in name else -math.inf
        rows += [
            Measurement(name, timing.median, "ms", at_most=10 if name.startswith("newest") else math.inf),
            Measurement("  PostGIS (baseline)", timing.baseline, "ms"),
            Measurement("  faster than the baseline", timing.baseline / timing.median, "x", at_least=gain),
            Measurement("  against 100,000 reports", timing.median / small[name].median, "x", at_most=2),
        ]
    timings = [*small.items(), *large.items()]
    largest_reply = max(timing.largest_reply for name, timing in timings if name.startswith("clusters"))
    return [
        *rows,
        Measurement("the largest reply of clusters", largest_reply / 1000, "kB", at_most=100),
        Measurement("answers that differ from PostGIS's", sum(timing.wrong for _, timing in timings), "", at_most=0),
    ]


def _time(queries: list[Query], server: Server, baseline: PostGIS) -> Timing:
    milliseconds, replies = [], []
    with closing(http.client.HTTPConnection(server.address)) as connection:
        for query in queries:
            started = time.perf_counter()
            connection.request("GET", query.path)
            replies.append(connection.getresponse().read())
            milliseconds.append((time.perf_counter() - started) * 1000)
    answers = [query.summary(json.loads(reply)["features"]) for query, reply in zip(queries, replies, strict=True)]
    sample = queries[:: QUERIES // BASELINE_QUERIES]
    return Timing(
        median=statistics.median(milliseconds),
        baseline=statistics.median(baseline.milliseconds([query.sql for query in sample])),
        wrong=sum(answers[index] != baseline.query(queries[index].exact_sql) for index in range(CHECKED)),
        largest_reply=max(map(len, replies)),
    )


def _inside(view: View) -> tuple[str, str]:
    """Two SQL conditions for being in the view: one that uses the index, and an exact one."""
    exactly = f"ST_X(geom) BETWEEN {view.west} AND {view.east} AND ST_Y(geom) BETWEEN {view.south} AND {view.north}"
    return f"geom && ST_MakeEnvelope({view.bbox}, 4326)", exactly


def _clusters(view: View, status: str) -> Query:
    indexed, exactly = (condition + (status and f" AND status = '{status}'") for condition in _inside(view))
    return Query(
        f"{PROJECT}/clusters?bbox={view.bbox}&zoom={view.zoom}&status={status}",
        f"""SELECT COUNT(*), AVG(ST_X(geom)), AVG(ST_Y(geom)), MAX(id) FROM reports WHERE {indexed}
            GROUP BY ST_SnapToGrid(geom, {90 / 2**view.zoom})""",
        f"SELECT COUNT(*) FROM reports WHERE {exactly}",
        lambda features: [str(sum(feature["properties"]["count"] for feature in features))],
    )


def _feed(reader: Position) -> Query:
    """A feed query. The baseline looks only within about 5 km, which is quicker but not always right."""
    latitude, longitude = reader
    ranked = f"""ORDER BY date_part('epoch', created_at) / 86400 + ln(1 + votes::float8) / ln(2::float8)
        - 2 / ln(2::float8) * ln(1 + 2 * 6371008.8 / 500 * asin(sqrt(sin(radians(ST_Y(geom) - {latitude}) / 2) ^ 2
        + cosd({latitude}) * cosd(ST_Y(geom)) * sin(radians(ST_X(geom) - {longitude}) / 2) ^ 2))) DESC LIMIT 20"""
    return Query(
        f"{PROJECT}/feed?latitude={latitude}&longitude={longitude}&limit=20",
        f"SELECT * FROM reports WHERE geom && ST_Expand(ST_Point({longitude}, {latitude}, 4326), 0.05) {ranked}",
        f"SELECT id FROM reports {ranked}",
        lambda features: [feature["properties"]["fields"]["id"] for feature in features],
    )


def _newest(view: View) -> Query:
    indexed, exactly = _inside(view)
    newest = "ORDER BY created_at DESC LIMIT 100"
    return Query(
        f"{PROJECT}/reports?bbox={view.bbox}&limit=100",
        f"SELECT * FROM reports WHERE {indexed} {newest}",
        f"""SELECT to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS') FROM reports
            WHERE {exactly} {newest}""",
        lambda features: [feature["properties"]["created_at"][:19] for feature in features],
    )
