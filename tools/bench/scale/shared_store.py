"""The same store and the same questions, once Trigpoint itself keeps its rows in PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

from tools.cluster.postgres import Postgres

from ..figure import Figure
from ..photos import blank
from ..server import Server
from . import questions
from .postgis import PostGIS
from .world import World

WRITERS, WRITES = 8, 2000


def measure(server: Server, baseline: PostGIS, world: World, size: int) -> list[Figure]:
    """Leaves the server on its embedded store again, which a move does not change."""
    server.stop()
    embedded_bytes = server.store.stat().st_size
    with Postgres(shared_buffers="4GB", max_wal_size="8GB") as database:
        started = time.perf_counter()
        server.run("migrate", "--database", database.url)
        seconds = time.perf_counter() - started
        database.ask("VACUUM ANALYZE; CHECKPOINT")
        [stored_bytes] = database.ask("SELECT pg_database_size(current_database())")
        server.start("--database", database.url)
        timings = questions.ask_all(server, baseline, world)
        rate = _reports_a_second(server, world)
        server.stop()
    (server.data / "moved").unlink()
    server.start()
    return [
        Figure("moving to PostgreSQL, and verifying", seconds, "s"),
        Figure("  a report takes in SQLite", embedded_bytes / size / 1000, "kB"),
        Figure("  and in PostgreSQL", int(stored_bytes) / size / 1000, "kB"),
        *(Figure(f"on PostgreSQL: {name}", timing.median, "ms") for name, timing in timings.items()),
        Figure("  answers that differ from PostGIS's", sum(t.wrong for t in timings.values()), "", at_most=0),
        Figure(f"  small photos taken in, from {WRITERS} clients", rate, "/s"),
    ]


def _reports_a_second(server: Server, world: World) -> float:
    """With photos so small that the database sets the pace."""
    photo = blank()

    def send(number: int) -> None:
        latitude, longitude = world.near(world.cities[number % len(world.cities)], 3)
        server.upload(photo + number.to_bytes(4), {"latitude": latitude, "longitude": longitude})

    started = time.perf_counter()
    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(send, range(WRITES)))
    return WRITES / (time.perf_counter() - started)
