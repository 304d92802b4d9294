"""Benchmarks the feed: the top 20 of a million posts against a full scan, and the first screen's download size."""

import json
import math
import random
import sqlite3
import statistics
import time
import uuid
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Request, sync_playwright

from .measurement import Measurement
from .photos import blank
from .server import PROJECT, Server

POSTS = 1_000_000
READERS = 300
CHECKED_READERS = 6
CITY = (52.37, 4.89)
DAY = 86_400_000

Position = tuple[float, float]


def measure(photos: list[Path], scratch: Path) -> list[Measurement]:
    return [*_ranking(scratch), *_first_screen(photos, scratch)]


def _position(rng: random.Random) -> Position:
    """A random position: 50% in one city, 40% in the country around it, and 10% across a continent."""
    spread = rng.choices([0.04, 0.6, 8], [5, 4, 1])[0]
    return round(min(rng.gauss(CITY[0], spread), 89), 6), round(rng.gauss(CITY[1], spread * 1.6), 6)


def _ranking(scratch: Path) -> list[Measurement]:
    with Server(scratch / "feed-data", preset="nearby") as server:
        server.upload(blank(), {"title": "A heron on the quay", "latitude": CITY[0], "longitude": CITY[1]})
        server.wait_for_pictures()
        server.stop()
        _fill(server.store)
        server.start()

        rng = random.Random(4)
        firsts, tenths, scans, wrong = [], [], [], 0
        for number in range(READERS):
            reader = _position(rng)
            milliseconds, page = _timed_get(server, reader, "")
            firsts.append(milliseconds)
            if number < CHECKED_READERS:
                started = time.perf_counter()
                expected = _rank_all(server.store, reader)
                scans.append((time.perf_counter() - started) * 1000)
                wrong += expected != [feature["id"] for feature in json.loads(page)["features"]]
            if number % 10 == 0:
                for _ in range(9):
                    milliseconds, page = _timed_get(server, reader, json.loads(page)["next_cursor"])
                tenths.append(milliseconds)
    return [
        Measurement("ranking a million posts in SQL, median (baseline)", statistics.median(scans), "ms"),
        Measurement("the feed's top 20 of them, median", statistics.median(firsts), "ms", at_most=10),
        Measurement("  95th percentile", statistics.quantiles(firsts, n=20)[-1], "ms"),
        Measurement("  its tenth page, median", statistics.median(tenths), "ms"),
        Measurement(f"  differences from the baseline, of {CHECKED_READERS}", wrong, "", at_most=0),
    ]


def _timed_get(server: Server, reader: Position, cursor: str) -> tuple[float, bytes]:
    started = time.perf_counter()
    page = server.get(f"{PROJECT}/feed?latitude={reader[0]}&longitude={reader[1]}&cursor={cursor}")
    return (time.perf_counter() - started) * 1000, page


def _rank_all(store: Path, reader: Position) -> list[str]:
    query = """
        SELECT id FROM reports ORDER BY standing - 2 * log2(1 + 2 * 6371008.8 / 500 * asin(sqrt(
            pow(sin(radians(public_latitude - ?1) / 2), 2)
            + cos(radians(?1)) * cos(radians(public_latitude)) * pow(sin(radians(public_longitude - ?2) / 2), 2))))
        DESC LIMIT 20
    """
    with closing(sqlite3.connect(store)) as database:
        return [row[0] for row in database.execute(query, reader)]


def _fill(store: Path) -> None:
    """Adds a year of copies of the store's one post, with the columns and bounds that the server would have written."""
    rng = random.Random(3)
    with closing(sqlite3.connect(store)) as database, database:
        database.execute("PRAGMA cache_size = -1000000")
        database.row_factory = sqlite3.Row
        report, photo = (dict(database.execute(f"SELECT * FROM {table}").fetchone()) for table in ("reports", "photos"))
        for key in range(2, POSTS + 1):
            (latitude, longitude), moment = _position(rng), report["created_at"] - (POSTS - key) * 365 * DAY // POSTS
            cell, up, down = _cell(latitude, longitude), int(rng.paretovariate(1.2)) - 1, rng.choice([0, 0, 1])
            vote_score = math.copysign(math.log2(1 + abs(up - down)), up - down)
            own = {"key": key, "id": str(uuid.uuid4()), "created_at": moment, "standing": moment / DAY + vote_score}
            own |= {"latitude": latitude, "longitude": longitude, "cell": cell, "up_votes": up, "down_votes": down}
            own |= {
                "public_latitude": latitude,
                "public_longitude": longitude,
                "public_cell": cell,
                "feed_cell": cell >> 20,
            }
            for table, row in ("reports", report | own), ("photos", photo | {"id": own["id"], "report_key": key}):
                database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", list(row.values()))
        database.execute(
            """
            REPLACE INTO feed_cells SELECT project_key, value, feed_cell >> (32 - 2 * value), MAX(standing)
            FROM reports, json_each('[2,4,6,8,10,12,14,16]') GROUP BY 1, 2, 3
            """
        )


def _cell(latitude: float, longitude: float) -> int:
    column, row = int((longitude + 180) / 360 * 2**26), int((latitude + 90) / 180 * 2**26)
    return int(f"{column:b}", 4) | int(f"{row:b}", 4) << 1


def _first_screen(photos: list[Path], scratch: Path) -> list[Measurement]:
    with (
        Server(scratch / "screen-data", preset="nearby") as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path="/usr/bin/chromium") as browser,
    ):
        weights = []
        for number in range(24):
            report = {"title": f"Post {number}", "latitude": CITY[0], "longitude": CITY[1]}
            server.upload(photos[number % len(photos)].read_bytes(), dict(report))
            if number >= 20:
                weights.append(_kilobytes_until_shown(browser, f"http://{server.address}/app/#feed=bench"))
    return [Measurement("the feed's first screen, worst of 4", max(weights), "kB", at_most=400)]


def _kilobytes_until_shown(browser: Browser, url: str) -> float:
    with browser.new_context(
        viewport={"width": 390, "height": 780},
        permissions=["geolocation"],
        geolocation={"latitude": CITY[0], "longitude": CITY[1]},
    ) as phone:
        requests: list[Request] = []
        phone.on("requestfinished", lambda request: requests.append(request))
        page = phone.new_page()
        page.goto(url)
        page.locator(".post img").nth(1).wait_for()
        page.wait_for_load_state("networkidle")
        sizes = [request.sizes() for request in requests]
        return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) / 1000
