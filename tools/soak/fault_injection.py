"""Sends reports from sixteen clients while faults are injected, then verifies what was stored."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from itertools import islice

from tools.bench.measurement import Measurement

from . import reports
from .client import PROJECT, Client
from .node import Node

CLIENTS = 16
# A job's fifth attempt comes 200 s after its first.
JOB_TIMEOUT_SECONDS = 300

# A context manager that breaks something on entry and repairs it on exit.
Fault = Callable[[], AbstractContextManager[None]]


def send_during_faults(faults: list[Fault], count: int, connect: Callable[[], Client]) -> list[Measurement]:
    """Sends the reports so that some are in flight when each fault begins, and more follow while it lasts."""
    clients = [connect() for _ in range(CLIENTS)]
    idle = list(clients)

    def send(number: int) -> None:
        client = idle.pop()
        reports.send(number, client)
        idle.append(client)

    numbers, share = iter(range(count)), count // (3 * len(faults))
    sending: list[Future[None]] = []
    with ThreadPoolExecutor(CLIENTS) as pool:
        for fault in faults:
            sending += [pool.submit(send, number) for number in islice(numbers, 2 * share)]
            sending[-share].result()
            with fault():
                sending += [pool.submit(send, number) for number in islice(numbers, share)]
        sending += [pool.submit(send, number) for number in numbers]
        for future in sending:
            future.result()
    failures = sum((client.failures for client in clients), Counter[str]())
    return [
        Measurement("reports acknowledged", len(sending), "", at_least=count),
        Measurement("  requests that got no reply", failures.pop("no reply", 0), "", at_least=1),
        Measurement("  told to come back (503, 507)", failures.pop("503", 0) + failures.pop("507", 0), ""),
        Measurement("  any other 5xx", failures.total(), "", at_most=0),
    ]


def verify(count: int, client: Client, node: Node) -> list[Measurement]:
    found, cursor = [], ""
    while cursor is not None:
        page = client.send("GET", f"{PROJECT}/reports?limit=1000&cursor={cursor}").expecting(200).json()
        found += page["features"]
        cursor = page["next_cursor"]
    photos = {report["id"]: report["properties"]["photos"] for report in found}
    stuck = unfinished_jobs(client)

    documents = {report["id"]: report["properties"].get("documents", []) for report in found}

    def is_intact(number: int) -> bool:
        own = photos.get(reports.report_id(number), [])
        originals = [
            client.send("GET", photo.get("video", {}).get("url") or photo["original_url"]).body for photo in own
        ]
        notes = [client.send("GET", note["url"]).body for note in documents.get(reports.report_id(number), [])]
        if notes != [note for note in [reports.document(number)] if note]:
            return False
        return originals == [reports.photo(number)] and client.send("GET", own[0]["thumbnail_url"]).status == 200

    check = node.run("check")
    print(check.stdout + check.stderr, end="", flush=True)
    return [
        Measurement("  lost or changed", sum(not is_intact(number) for number in range(count)), "", at_most=0),
        Measurement("  stored", len(found), "", at_least=count, at_most=count),
        Measurement("  jobs that are stuck", stuck, "", at_most=0),
        Measurement("  the exit status of check", check.returncode, "", at_most=0),
    ]


def unfinished_jobs(client: Client) -> float:
    deadline = time.monotonic() + JOB_TIMEOUT_SECONDS
    while True:
        jobs = sum(value for name, value in client.metrics().items() if name.startswith("trigpoint_jobs{"))
        if jobs == 0 or time.monotonic() > deadline:
            return jobs
        time.sleep(0.5)
