"""Repeats the queries after migrating the store from SQLite to PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

from tools.cluster.postgres import Postgres

from ..measurement import Measurement
from ..photos import blank
from ..server import Server
from . import queries
from .dataset import Dataset
from .postgis import PostGIS

WRITERS, WRITES = 8, 2000


def measure(server: Server, baseline: PostGIS, dataset: Dataset, size: int) -> list[Measurement]:
    """Migrates, measures, and restarts the server on SQLite, whose rows the migration does not change."""
    server.stop()
    embedded_bytes = server.store.stat().st_size
    with Postgres(shared_buffers="4GB", max_wal_size="8GB") as database:
        started = time.perf_counter()
        server.run("migrate", "--database", database.url)
        seconds = time.perf_counter() - started
        database.query("VACUUM ANALYZE; CHECKPOINT")
        [stored_bytes] = database.query("SELECT pg_database_size(current_database())")
        server.start("--database", database.url)
        timings = queries.time_all(server, baseline, dataset)
        rate = _reports_a_second(server, dataset)
        server.stop()
    (server.data / "moved").unlink()
    server.start()
    return [
        Measurement("moving to PostgreSQL, and verifying", seconds, "s"),
        Measurement("  a report takes in SQLite", embedded_bytes / size / 1000, "kB"),
        Measurement("  and in PostgreSQL", int(stored_bytes) / size / 1000, "kB"),
        *(Measurement(f"on PostgreSQL: {name}", timing.median, "ms") for name, timing in timings.items()),
        Measurement("  answers that differ from PostGIS's", sum(t.wrong for t in timings.values()), "", at_most=0),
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
