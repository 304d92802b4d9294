import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tools.bench.figure import Figure
from tools.cluster.postgres import Postgres
from tools.cluster.seaweedfs import SeaweedFS

from . import endurance, ordeal
from .client import Client
from .disk import SmallDisk
from .node import Node


@dataclass(frozen=True)
class Plan:
    reports: int
    # How often the whole series of faults comes.
    rounds: int
    outage_seconds: int
    # Over which memory must be flat. That is a measurement, and so no part of CI.
    requests: int


FULL = Plan(reports=2000, rounds=2, outage_seconds=10, requests=200_000)
SHORT = Plan(reports=300, rounds=1, outage_seconds=2, requests=0)


def several_servers(program: Path, scratch: Path, plan: Plan) -> list[Figure]:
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
            faults: list[ordeal.Fault] = [
                first.killed,
                lambda: outage(database),
                second.killed,
                lambda: outage(storage),
            ]
            return endure([first, second], faults, plan)


def one_server(program: Path, scratch: Path, plan: Plan) -> list[Figure]:
    with SmallDisk(scratch / "disk") as disk, Node(program, disk.path / "data", scratch / "c.log", {}) as node:

        @contextmanager
        def full_disk() -> Iterator[None]:
            disk.fill()
            yield
            # Again and again, because what the server cannot finish gives its room back.
            for _ in range(plan.outage_seconds * 10):
                disk.fill()
                time.sleep(0.1)
            with node.killed():
                disk.fill()
            disk.clear()

        if not disk.is_mounted:
            print("SKIPPED: the full disk, because this user may not mount a tmpfs.")
        return endure([node], [node.killed, full_disk if disk.is_mounted else node.killed, node.killed], plan)


def endure(nodes: list[Node], faults: list[ordeal.Fault], plan: Plan) -> list[Figure]:
    nodes[0].run("user", "add", "soak", "--admin", "--password-stdin", text="a password for now").check_returncode()
    token = nodes[0].run("token", "create", "soak").stdout.strip()
    ports = [node.port for node in nodes]
    Client(ports, token).call("POST", "/api/v1/projects", {"slug": "soak", "preset": "litter"}).expecting(201)
    return [
        *ordeal.send_through(faults * plan.rounds, plan.reports, lambda: Client(ports, token)),
        *ordeal.audit(plan.reports, Client(ports, token), nodes[0]),
        *(endurance.measure(plan.requests, plan.reports, lambda: Client(ports[:1], token)) if plan.requests else []),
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
            figures = run(options.program.resolve(), scratch, SHORT if options.short else FULL)
            print(*figures, "", sep="\n", flush=True)
            if not all(figure.is_met for figure in figures):
                sys.exit(1)
        except BaseException:
            lines = sorted(line for log in scratch.glob("*.log") for line in log.read_text().splitlines())
            print(*[line for line in lines if '"level":"error"' in line][-20:], f"The logs are in {scratch}.", sep="\n")
            raise
        shutil.rmtree(scratch)


main()
