"""The same questions to the server, over HTTP, and to PostGIS. No two are alike."""

import http.client
import json
import math
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from ..figure import Figure
from ..server import PROJECT, Server
from .postgis import PostGIS
from .world import Position, View, World

ASKED, ASKED_OF_BASELINE, CHECKED = 200, 15, 4

Features = list[dict[str, Any]]


@dataclass(frozen=True)
class Question:
    path: str
    sql: str
    # A slower query that gives what `summary` must make of the reply.
    truth: str
    summary: Callable[[Features], list[str]]


@dataclass(frozen=True)
class Timing:
    median: float
    baseline: float
    wrong: int
    largest_reply: int


def ask_all(server: Server, baseline: PostGIS, world: World) -> dict[str, Timing]:
    largest = world.cities[0]
    views: dict[str, Callable[[], View]] = {
        "world": lambda: world.view(world.near((20, 0), 500), zoom=2),
        "country": lambda: world.view(world.near(largest, 150), zoom=6),
        "city": lambda: world.view(world.near(largest, 2), zoom=12),
    }
    kinds = {
        f"clusters, {name}{status and f', {status}'}": [_clusters(view(), status) for _ in range(ASKED)]
        for name, view in views.items()
        for status in ("", "open")
    }
    kinds["the feed's top 20"] = [_feed(world.near(largest, 0.3)) for _ in range(ASKED)]
    kinds["newest 100, largest city"] = [_newest(views["city"]()) for _ in range(ASKED)]
    kinds["newest 100, each city"] = [_newest(world.view(world.near(city, 2), zoom=12)) for city in world.cities]
    return {name: _time(questions, server, baseline) for name, questions in kinds.items()}


def figures(small: dict[str, Timing], large: dict[str, Timing]) -> list[Figure]:
    all_figures = []
    for name, timing in large.items():
        gain = 30 if name.startswith("clusters") else 10 if "feed" in name else -math.inf
        all_figures += [
            Figure(name, timing.median, "ms", at_most=10 if name.startswith("newest") else math.inf),
            Figure("  PostGIS (baseline)", timing.baseline, "ms"),
            Figure("  faster than the baseline", timing.baseline / timing.median, "x", at_least=gain),
            Figure("  against 100,000 reports", timing.median / small[name].median, "x", at_most=2),
        ]
    timings = [*small.items(), *large.items()]
    largest_reply = max(timing.largest_reply for name, timing in timings if name.startswith("clusters"))
    return [
        *all_figures,
        Figure("the largest reply of clusters", largest_reply / 1000, "kB", at_most=100),
        Figure("answers that differ from PostGIS's", sum(timing.wrong for _, timing in timings), "", at_most=0),
    ]


def _time(questions: list[Question], server: Server, baseline: PostGIS) -> Timing:
    milliseconds, replies = [], []
    with closing(http.client.HTTPConnection(server.address)) as connection:
        for question in questions:
            started = time.perf_counter()
            connection.request("GET", question.path)
            replies.append(connection.getresponse().read())
            milliseconds.append((time.perf_counter() - started) * 1000)
    answers = [
        question.summary(json.loads(reply)["features"]) for question, reply in zip(questions, replies, strict=True)
    ]
    sample = questions[:: ASKED // ASKED_OF_BASELINE]
    return Timing(
        median=statistics.median(milliseconds),
        baseline=statistics.median(baseline.milliseconds([question.sql for question in sample])),
        wrong=sum(answers[index] != baseline.ask(questions[index].truth) for index in range(CHECKED)),
        largest_reply=max(map(len, replies)),
    )


def _inside(view: View) -> tuple[str, str]:
    """As the index finds it, and exactly."""
    exactly = f"ST_X(geom) BETWEEN {view.west} AND {view.east} AND ST_Y(geom) BETWEEN {view.south} AND {view.north}"
    return f"geom && ST_MakeEnvelope({view.bbox}, 4326)", exactly


def _clusters(view: View, status: str) -> Question:
    indexed, exactly = (condition + (status and f" AND status = '{status}'") for condition in _inside(view))
    return Question(
        f"{PROJECT}/clusters?bbox={view.bbox}&zoom={view.zoom}&status={status}",
        f"""SELECT COUNT(*), AVG(ST_X(geom)), AVG(ST_Y(geom)), MAX(id) FROM reports WHERE {indexed}
            GROUP BY ST_SnapToGrid(geom, {90 / 2**view.zoom})""",
        f"SELECT COUNT(*) FROM reports WHERE {exactly}",
        lambda features: [str(sum(feature["properties"]["count"] for feature in features))],
    )


def _feed(reader: Position) -> Question:
    """The baseline looks only within about 5 km, which is quicker but not always right."""
    latitude, longitude = reader
    ranked = f"""ORDER BY date_part('epoch', created_at) / 86400 + ln(1 + votes::float8) / ln(2::float8)
        - 2 / ln(2::float8) * ln(1 + 2 * 6371008.8 / 500 * asin(sqrt(sin(radians(ST_Y(geom) - {latitude}) / 2) ^ 2
        + cosd({latitude}) * cosd(ST_Y(geom)) * sin(radians(ST_X(geom) - {longitude}) / 2) ^ 2))) DESC LIMIT 20"""
    return Question(
        f"{PROJECT}/feed?latitude={latitude}&longitude={longitude}&limit=20",
        f"SELECT * FROM reports WHERE geom && ST_Expand(ST_Point({longitude}, {latitude}, 4326), 0.05) {ranked}",
        f"SELECT id FROM reports {ranked}",
        lambda features: [feature["properties"]["fields"]["id"] for feature in features],
    )


def _newest(view: View) -> Question:
    indexed, exactly = _inside(view)
    newest = "ORDER BY created_at DESC LIMIT 100"
    return Question(
        f"{PROJECT}/reports?bbox={view.bbox}&limit=100",
        f"SELECT * FROM reports WHERE {indexed} {newest}",
        f"""SELECT to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS') FROM reports
            WHERE {exactly} {newest}""",
        lambda features: [feature["properties"]["created_at"][:19] for feature in features],
    )
