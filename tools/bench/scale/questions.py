"""What people ask of a large project, as a request to Trigpoint and as SQL for the baselines."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..server import PROJECT
from .dataset import KINDS, YEAR, Dataset, View
from .people import AUTHORS, Role

ZOOMS = [2, 6, 12, 14, 16]
DAY = 86_400


@dataclass(frozen=True)
class Query:
    path: str
    baseline_sql: str
    # For PostGIS. Its rows must equal `summary` of the server's reply.
    exact_sql: str
    summary: Callable[[dict[str, Any]], list[str]]


@dataclass(frozen=True)
class Question:
    name: str
    # Each call gives another view and other values.
    ask: Callable[[Role], Query]
    baseline: str
    # How many times as fast as the baseline it must be.
    gain: float
    # Whether its time must not depend on the project's size, nor much on the role.
    is_flat: bool = False
    is_for_members: bool = False


@dataclass(frozen=True)
class Filter:
    query: str = ""
    sql: str = "TRUE"
    # Whether it tests what the public cannot see before a report is released.
    needs_content: bool = False


def all_questions(dataset: Dataset) -> list[Question]:
    rng = dataset.rng

    def dates() -> Filter:
        length = rng.choice([7, 30, 90]) * DAY
        start = dataset.now - rng.randrange(length, YEAR)
        first, last = (time.strftime("%Y-%m-%d", time.gmtime(moment)) for moment in (start, start + length))
        return Filter(f"&from={first}&to={last}", f"day BETWEEN '{first}' AND '{last}'")

    def choice() -> Filter:
        kind = rng.choice(KINDS)
        return Filter(f"&field.kind={kind.replace(' ', '+')}", f"kind = '{kind}'")

    def both() -> Filter:
        first, second = dates(), choice()
        return Filter(first.query + second.query, f"{first.sql} AND {second.sql}")

    def word() -> Filter:
        street = dataset.random_street()
        return Filter(f"&q={street}", f"title ILIKE '%{street}%'", needs_content=True)

    def author() -> Filter:
        number = rng.randrange(AUTHORS)
        return Filter(f"&author=author{number}", f"author = {number}", needs_content=True)

    def numbers() -> Filter:
        least = rng.randint(1, 35)
        query = f"&field.bags.min={least}&field.bags.max={least + 5}"
        return Filter(query, f"bags BETWEEN {least} AND {least + 5}", needs_content=True)

    def clusters(zoom: int, chosen: Callable[[], Filter], baseline: str, role: Role) -> Query:
        return _clusters(_view(dataset, zoom), chosen(), role, baseline)

    def maps(name: str, chosen: Callable[[], Filter], baseline: str, gain: float | None = None) -> list[Question]:
        return [
            Question(
                f"map, {name}, zoom {zoom}",
                partial(clusters, zoom, chosen, baseline),
                baseline,
                gain or (50 if zoom <= 12 else 1),
                is_flat=gain is None and zoom <= 12,
            )
            for zoom in ZOOMS
        ]

    def newest(city: Callable[[], tuple[float, float]], role: Role) -> Query:
        return _newest(dataset.view(dataset.near(city(), 2), zoom=12), role)

    return [
        *maps("no filter", Filter, "PostGIS"),
        *maps("a status", lambda: Filter("&status=open", "status = 'open'"), "PostGIS"),
        *maps("dates", dates, "DuckDB", 2),
        *maps("a choice", choice, "DuckDB", 2),
        *maps("dates and a choice", both, "DuckDB", 2),
        *maps("a word", word, "PostGIS", 3),
        *maps("an author", author, "PostGIS", 3),
        *maps("a number range", numbers, "PostGIS", 3),
        Question("dashboard", _dashboard, "DuckDB", 3, is_for_members=True),
        Question("newest 100, any city", partial(newest, lambda: rng.choice(dataset.cities)), "PostGIS", 1, True),
        Question("newest 100, largest city", partial(newest, lambda: dataset.cities[0]), "PostGIS", 0, True),
        Question("the feed's top 20", partial(_feed, dataset), "PostGIS", 10, is_flat=True),
    ]


def _view(dataset: Dataset, zoom: int) -> View:
    """A view of the largest city. From zoom 12 on, its edges cut the city."""
    if zoom == 2:
        return dataset.view(dataset.near((20, 0), 500), zoom)
    return dataset.view(dataset.near(dataset.cities[0], {6: 150, 12: 8}.get(zoom, 2)), zoom)


def _inside(view: View, role: Role) -> tuple[str, str]:
    """Two SQL conditions for being in the view: one that uses PostGIS's index, and an exact one."""
    shown = "shown_" if role.is_rounded else ""
    exactly = f"{shown}lon BETWEEN {view.west} AND {view.east} AND {shown}lat BETWEEN {view.south} AND {view.north}"
    return f"{shown}geom && ST_MakeEnvelope({view.bbox}, 4326)", exactly


def _clusters(view: View, chosen: Filter, role: Role, baseline: str) -> Query:
    indexed, exactly = _inside(view, role)
    matches = f"{role.sees} AND {chosen.sql} AND {role.sees_in_full if chosen.needs_content else 'TRUE'}"
    lon, lat = ("shown_lon", "shown_lat") if role.is_rounded else ("lon", "lat")
    step = f"{90 / 2**view.zoom}::float8"
    return Query(
        f"{PROJECT}/clusters?bbox={view.bbox}&zoom={view.zoom}{chosen.query}",
        f"""SELECT COUNT(*), AVG({lon}), AVG({lat}), MAX(id) FROM reports
            WHERE {indexed if baseline == "PostGIS" else exactly} AND {matches}
            GROUP BY floor({lon} / {step}), floor({lat} / {step})""",
        f"SELECT COUNT(*) FROM reports WHERE {indexed} AND {exactly} AND {matches}",
        lambda reply: [str(sum(feature["properties"]["count"] for feature in reply["features"]))],
    )


def _dashboard(role: Role) -> Query:
    counted = f"FROM reports WHERE NOT removed AND {role.sees} AND status IN ('open', 'scheduled', 'cleaned')"
    shares = "COUNT(*), COUNT(*) FILTER (WHERE status <> 'cleaned')"
    return Query(
        f"{PROJECT}/dashboard",
        f"""SELECT {shares}, MEDIAN(cleaned_at - created_at) {counted};
            SELECT created_at::date, COUNT(*) {counted} GROUP BY 1;
            SELECT cleaned_at::date, COUNT(*) {counted} GROUP BY 1;
            SELECT kind, {shares} {counted} GROUP BY 1;
            SELECT town, {shares} {counted} GROUP BY 1""",
        f"SELECT kind, {shares} {counted} GROUP BY 1 ORDER BY 1",
        lambda reply: sorted(f"{kind['name']}|{kind['count']}|{kind['open_count']}" for kind in reply["kinds"]),
    )


def _feed(dataset: Dataset, role: Role) -> Query:
    """The baseline looks only within about 5 km, which is quicker but not always right."""
    latitude, longitude = dataset.near(dataset.cities[0], 0.3)
    shown = "shown_" if role.is_rounded else ""
    ranked = f"""NOT removed AND {role.sees}
        ORDER BY date_part('epoch', created_at) / 86400 + ln(1 + votes::float8) / ln(2::float8)
        - 2 / ln(2::float8) * ln(1 + 2 * 6371008.8 / 500 * asin(sqrt(sin(radians({shown}lat - {latitude}) / 2) ^ 2
        + cosd({latitude}) * cosd({shown}lat) * sin(radians({shown}lon - {longitude}) / 2) ^ 2))) DESC LIMIT 20"""
    near = f"{shown}geom && ST_Expand(ST_Point({longitude}, {latitude}, 4326), 0.05)"
    return Query(
        f"{PROJECT}/feed?latitude={latitude}&longitude={longitude}&limit=20",
        f"SELECT * FROM reports WHERE {near} AND {ranked}",
        f"SELECT {_CREATED} FROM reports WHERE {ranked}",
        _times,
    )


def _newest(view: View, role: Role) -> Query:
    indexed, exactly = _inside(view, role)
    newest = f"{indexed} AND {role.sees} ORDER BY created_at DESC LIMIT 100"
    return Query(
        f"{PROJECT}/reports?bbox={view.bbox}&limit=100",
        f"SELECT * FROM reports WHERE {newest}",
        f"SELECT {_CREATED} FROM reports WHERE {exactly} AND {newest}",
        _times,
    )


_CREATED = """to_char(created_at, 'YYYY-MM-DD"T"HH24:MI:SS')"""


def _times(reply: dict[str, Any]) -> list[str]:
    return [feature["properties"]["created_at"][:19] for feature in reply["features"]]
