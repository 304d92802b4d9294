"""Checks for leaks of memory and file descriptors over many mixed requests."""

import itertools
import random
import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tools.bench.measurement import Measurement

from . import reports
from .client import PROJECT, Client

CLIENTS, ROUNDS = 8, 20


def measure(requests: int, stored: int, connect: Callable[[], Client]) -> list[Measurement]:
    """Compares the last quarter with the second; caches fill during the first."""
    clients, monitor = [connect() for _ in range(CLIENTS)], connect()
    listed = monitor.send("GET", f"{PROJECT}/reports?limit=1000").json()["features"]
    photos = [report["properties"]["photos"][0] for report in listed]
    numbers = itertools.count(stored)

    def send_random_request(client: Client) -> None:
        report = f"{PROJECT}/reports/{reports.report_id(random.randrange(stored))}"
        latitude, longitude = random.uniform(52, 53), random.uniform(4, 5)
        box = f"{longitude - 0.05},{latitude - 0.05},{longitude + 0.05},{latitude + 0.05}"

        def get(path: str, status: int = 200) -> Callable[[], object]:
            return lambda: client.send("GET", path).expecting(status)

        mix: list[tuple[float, Callable[[], object]]] = [
            (30, get(random.choice(photos)["thumbnail_url"])),
            (3, get(random.choice(photos)["original_url"])),
            (15, get(report)),
            (10, get(f"{PROJECT}/clusters?bbox={box}&zoom=12")),
            (8, get(f"{PROJECT}/reports?bbox={box}&limit=10")),
            (4, get(f"{PROJECT}/reports?q={random.randrange(stored)}&limit=10")),
            (6, get(f"{PROJECT}/feed?latitude={latitude}&longitude={longitude}&limit=10")),
            (3, get(report.removeprefix("/api/v1"))),
            (1, get(f"{PROJECT}/export?format=csv&bbox={box}")),
            (8, get(f"{PROJECT}/reports/{reports.report_id(1 << 40)}", 404)),
            (8, lambda: client.send("PATCH", report, b"{nonsense").expecting(400)),
            (3, lambda: client.call("PATCH", report, {"description": f"Seen from {box}"}).expecting(200)),
            (1, lambda: reports.send(next(numbers), client)),
        ]
        random.choices([request for _, request in mix], [weight for weight, _ in mix])[0]()

    def work(client: Client) -> None:
        for _ in range(requests // ROUNDS // CLIENTS):
            send_random_request(client)

    samples = []
    with ThreadPoolExecutor(CLIENTS) as pool:
        for _ in range(ROUNDS):
            list(pool.map(work, clients))
            samples.append(monitor.metrics())

    def quarters(metric: str) -> tuple[float, float]:
        values, quarter = [sample[metric] for sample in samples], ROUNDS // 4
        return statistics.median(values[quarter : 2 * quarter]), statistics.median(values[-quarter:])

    memory, files = quarters("process_resident_memory_bytes"), quarters("process_open_fds")
    failures = sum(client.failures.total() for client in clients)
    return [
        Measurement(f"failures in {requests:,} mixed requests", failures, "", at_most=0),
        Measurement("  resident memory, second quarter", memory[0] / 1e6, "MB"),
        Measurement("  last quarter", memory[1] / 1e6, "MB", at_most=memory[0] / 1e6 * 1.1),
        Measurement("  open files, second quarter", files[0], ""),
        # Decoders come and go, each with its pipes, and so do idle connections to the bucket.
        Measurement("  last quarter", files[1], "", at_most=files[0] + 16),
    ]
