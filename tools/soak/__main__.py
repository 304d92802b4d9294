import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tools.bench.measurement import Measurement
from tools.cluster.postgres import Postgres
from tools.cluster.seaweedfs import SeaweedFS

from . import fault_injection, leak_check
from .client import Client
from .disk import SmallDisk
from .node import Node


@dataclass(frozen=True)
class Plan:
    reports: int
    # How many times the series of faults is repeated.
    rounds: int
    outage_seconds: int
    # The number of requests in the leak check. CI skips it, because it is a measurement.
    requests: int


FULL = Plan(reports=2000, rounds=2, outage_seconds=10, requests=200_000)
SHORT = Plan(reports=300, rounds=1, outage_seconds=2, requests=0)


def several_servers(program: Path, scratch: Path, plan: Plan) -> list[Measurement]:
    with Postgres() as database, SeaweedFS() as storage:
        settings = {"TRIGPOINT_DATABASE": database.url, "TRIGPOINT_STORAGE": storage.url} | storage.keys
        first, second = (Node(program, scratch / name, scratch / f"{name}.log", settings) for name in "ab")

        @contextmanager
        def outage(service: Postgres | SeaweedFS) -> Iterator[None]:
            service.crash()
            yield
            time.sleep(plan.outage_seconds)
            service.start()

        with first, second:
            faults: list[fault_injection.Fault] = [
                first.killed,
                lambda: outage(database),
                second.killed,
                lambda: outage(storage),
            ]
            return run_scenario([first, second], faults, plan)


def one_server(program: Path, scratch: Path, plan: Plan) -> list[Measurement]:
    with SmallDisk(scratch / "disk") as disk, Node(program, disk.path / "data", scratch / "c.log", {}) as node:

        @contextmanager
        def full_disk() -> Iterator[None]:
            disk.fill()
            yield
            # Keep refilling, because the server frees the space of each write that fails.
            for _ in range(plan.outage_seconds * 10):
                disk.fill()
                time.sleep(0.1)
            with node.killed():
                disk.fill()
            disk.clear()

        if not disk.is_mounted:
            print("SKIPPED: the full disk, because this user may not mount a tmpfs.")
        return run_scenario([node], [node.killed, full_disk if disk.is_mounted else node.killed, node.killed], plan)


def run_scenario(nodes: list[Node], faults: list[fault_injection.Fault], plan: Plan) -> list[Measurement]:
    nodes[0].run("user", "add", "soak", "--admin", "--password-stdin", text="a password for now").check_returncode()
    token = nodes[0].run("token", "create", "soak").stdout.strip()
    ports = [node.port for node in nodes]
    Client(ports, token).call("POST", "/api/v1/projects", {"slug": "soak", "preset": "litter"}).expecting(201)
    Client(ports, token).call("PATCH", "/api/v1/projects/soak", {"features": {"attachments": True}}).expecting(200)
    return [
        *fault_injection.send_during_faults(faults * plan.rounds, plan.reports, lambda: Client(ports, token)),
        *fault_injection.verify(plan.reports, Client(ports, token), nodes[0]),
        *(leak_check.measure(plan.requests, plan.reports, lambda: Client(ports[:1], token)) if plan.requests else []),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.soak")
    parser.add_argument("program", type=Path)
    parser.add_argument("--short", action="store_true", help="every kind of fault once, with fewer reports")
    options = parser.parse_args()
    for title, run in {"Two servers, PostgreSQL and S3": several_servers, "One embedded server": one_server}.items():
        print(title, flush=True)
        scratch = Path(tempfile.mkdtemp(prefix="trigpoint-soak-"))
        try:
            measurements = run(options.program.resolve(), scratch, SHORT if options.short else FULL)
            print(*measurements, "", sep="\n", flush=True)
            if not all(measurement.is_met for measurement in measurements):
                sys.exit(1)
        except BaseException:
            lines = sorted(line for log in scratch.glob("*.log") for line in log.read_text().splitlines())
            print(*[line for line in lines if '"level":"error"' in line][-20:], f"The logs are in {scratch}.", sep="\n")
            raise
        shutil.rmtree(scratch)


main()
