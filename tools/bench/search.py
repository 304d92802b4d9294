"""Benchmarks search with a field filter among 100,000 reports, against a plain scan of the same rows."""

import random
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

from . import search_data
from .measurement import Measurement
from .photos import blank
from .server import PROJECT, Server

REPORTS = 100_000
SEARCHES = 400
WORDS = {
    "rare": ["asbestos", "uberhohung", "混凝土", "IMG_0042", "wasp wall"],
    "common": ["concrete", "the", "Facade", "roof leak", "scaffold north"],
    "short": ["b7", "e", "裂", "47", "zq"],
    "absent": ["submarine", "concretes", "J-99999", "wall xylophone", "東京"],
}

Search = tuple[str, str, str]


def measure(scratch: Path) -> list[Measurement]:
    with Server(scratch / "search-data", preset="site") as server:
        server.upload(blank(), {"latitude": 52.37, "longitude": 4.89, "fields": {"job_number": "J-1"}})
        server.wait_for_pictures()
        server.stop()
        search_data.fill(server.store, REPORTS)
        started = time.perf_counter()
        server.start()
        indexing = time.perf_counter() - started

        searches = _searches()
        answers = [_timed_get(server, f"{PROJECT}/reports", search) for search in searches]
        pages = [_timed_get(server, "/projects/bench/grid", search) for search in searches[:100]]
        scans = [_scan(server.store, search) for search in searches[:100]]

    return [
        Measurement(f"indexing {REPORTS:,} reports after an upgrade", indexing, "s"),
        Measurement("LIKE scan, query alone, 95th percentile (baseline)", _percentile_95(scans), "ms"),
        Measurement("search with a field filter, median", statistics.median(answers), "ms"),
        Measurement("search with a field filter, 95th percentile", _percentile_95(answers), "ms", at_most=50),
        Measurement("the console's grid with its counts, 95th percentile", _percentile_95(pages), "ms"),
    ]


def _searches() -> list[Search]:
    """Random searches, evenly over the kinds of word, with filters that keep 0.1% to 60% of the reports."""
    rng = random.Random(2)

    def search() -> Search:
        filters = {
            "job_number": f"J-{4020 + rng.randrange(REPORTS // search_data.REPORTS_A_JOB - 20)}",
            "vendor_number": f"V{100 + rng.randrange(40)}",
            "keywords": rng.choice(search_data.TRADES),
            "category": rng.choice(list(search_data.CATEGORIES)),
        }
        return rng.choice(rng.choice(list(WORDS.values()))), *rng.choice(list(filters.items()))

    return [search() for _ in range(SEARCHES)]


def _timed_get(server: Server, path: str, search: Search) -> float:
    words, field, value = search
    started = time.perf_counter()
    server.get(f"{path}?{urlencode({'q': words, f'field.{field}': value})}")
    return (time.perf_counter() - started) * 1000


def _scan(store: Path, search: Search) -> float:
    """Times a plain LIKE scan, as the baseline. It neither folds accents nor builds a reply."""
    words, _, value = search
    patterns = [f'%"{value}"%', *(f"%{word}%" for word in words.split())]
    mentions = " AND search_text || fields LIKE ?" * len(words.split())
    query = (
        f"SELECT key FROM reports WHERE project_key = 1 AND fields LIKE ?{mentions} ORDER BY created_at DESC LIMIT 101"
    )
    with closing(sqlite3.connect(store)) as database:
        started = time.perf_counter()
        database.execute(query, patterns).fetchall()
        return (time.perf_counter() - started) * 1000


def _percentile_95(milliseconds: list[float]) -> float:
    return statistics.quantiles(milliseconds, n=20)[-1]
