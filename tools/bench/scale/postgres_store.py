"""Repeats the queries after migrating the store from SQLite to PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tools.cluster.postgres import Postgres

from ..measurement import Measurement
from ..photos import blank
from ..server import Server
from . import timing
from .baselines import PostGIS
from .dataset import Dataset
from .people import People
from .questions import all_questions

WRITERS, WRITES = 8, 2000


def measure(people: People, baseline: PostGIS, dataset: Dataset) -> list[Measurement]:
    """Migrates, measures, and restarts the server on SQLite, whose rows the migration does not change."""
    server, size = people.server, dataset.size
    server.stop()
    embedded_bytes = server.store.stat().st_size
    with Postgres(shared_buffers="4GB", max_wal_size="8GB") as database:
        started = time.perf_counter()
        server.run("migrate", "--database", database.url)
        seconds = time.perf_counter() - started
        database.query("VACUUM ANALYZE; CHECKPOINT")
        [stored_bytes] = database.query("SELECT pg_database_size(current_database())")
        server.start("--database", database.url)
        timings = timing.time_all(server, all_questions(dataset), islice(people.roles(), 3), baseline)
        rate = _reports_a_second(server, dataset)
        server.stop()
    (server.data / "moved").unlink()
    server.start()
    return [
        Measurement("moving to PostgreSQL, and verifying", seconds, "s"),
        Measurement("  a report takes in SQLite", embedded_bytes / size / 1000, "kB"),
        Measurement("  and in PostgreSQL", int(stored_bytes) / size / 1000, "kB"),
        *(Measurement(f"on PostgreSQL: {name}", timing.slowest(roles), "ms") for name, roles in timings.items()),
        timing.wrong_answers(timings),
        Measurement(f"  small photos taken in, from {WRITERS} clients", rate, "/s"),
    ]


def _reports_a_second(server: Server, dataset: Dataset) -> float:
    """Measures the upload rate, with photos so small that the database is the bottleneck."""
    photo = blank()

    def send(number: int) -> None:
        latitude, longitude = dataset.near(dataset.cities[number % len(dataset.cities)], 3)
        server.upload(photo + number.to_bytes(4), {"latitude": latitude, "longitude": longitude})

    started = time.perf_counter()
    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(send, range(WRITES)))
    return WRITES / (time.perf_counter() - started)
