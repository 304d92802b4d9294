"""Times uploads to one project while slow requests and long writes keep another busy."""

import http.client
import math
import os
import sqlite3
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from .client import Client
from .filling import fill
from .measurement import Measurement
from .photos import blank
from .scale.dataset import Dataset
from .server import PASSWORD, PROJECT, Server, multipart

SIZE = 300_000
OTHER_PROJECT = "/api/v1/projects/other"
MAX_SLOWDOWN = 5
PROBES_A_SECOND = 10
# A long write goes faster while nobody else writes. So later probes are few, and each meets one of its long batches.
DENSE_PROBES, SECONDS_BETWEEN_LATER_PROBES = 300, 4
# How long a disturbance lasts that has no end of its own.
SECONDS = 15
SLOW_READERS = 16
SLOW_READS = [f"{PROJECT}/export?format=geojson", "/projects/bench/timeline?q=road+some&open=true"]
# More than the 256 requests with a body that a server takes at once by default.
SLOW_UPLOADS = 300
DAY_MS = 86_400_000


@dataclass(frozen=True)
class Delays:
    """What the probes met during one disturbance, in milliseconds."""

    uploads: list[float]
    health_checks: list[float]
    refusals: int
    seconds: float


def measure(scratch: Path) -> list[Measurement]:
    return list(disturb(scratch, SIZE))


def disturb(scratch: Path, size: int) -> Iterator[Measurement]:
    dataset = Dataset(size)
    with Server(scratch / "isolation", preset="litter") as server:
        busy, probe = BusyProject(server, dataset), Probe(server, dataset)
        places, archive = _places(dataset, size // 6), server.get(f"{PROJECT}/export?format=archive")
        quiet = probe.during(lambda: time.sleep(SECONDS))
        yield from _measurements("on a quiet server", quiet, at_most=math.inf)
        limit = round(MAX_SLOWDOWN * _percentile_95(quiet.uploads), 2)

        def during(name: str, work: Callable[[], object]) -> list[Measurement]:
            return _measurements(name, probe.during(work), at_most=limit)

        yield from during(f"{SLOW_READERS} slow GETs", busy.read_slowly)
        yield from during("slow uploads", busy.upload_slowly)
        yield Measurement("  sign-ins that were refused", busy.refused_sign_ins, "", at_most=0)
        yield from during("renaming a status", busy.rename_status)
        yield from during("turning rounding on", busy.round_positions)
        yield from during(f"importing {size // 6:,} places", lambda: busy.import_places(places))
        yield from during(f"deleting an account of {size // 10:,}", busy.delete_account)
        yield from during("deleting a project", busy.delete_project)
        busy.restart_a_month_later()
        yield from during("erasing that project", busy.wait_until_erased)
        # This comes last, because a server refuses the archive of a project that it has.
        yield from during("importing its archive", lambda: busy.import_archive(archive))


class Probe:
    """A contributor who uploads to a project of their own, and a monitor that asks /healthz."""

    def __init__(self, server: Server, dataset: Dataset) -> None:
        self.server, self.dataset, self.photo = server, dataset, blank()
        self.uploader = Client.of_new_user(server, "uploader")
        owner = Client(server, server.token)
        owner.call("POST", "/api/v1/projects", {"slug": "other", "preset": "litter"})
        owner.call("PUT", f"{OTHER_PROJECT}/members/uploader", {"role": "contributor"})

    def during(self, work: Callable[[], object]) -> Delays:
        """Probes on a fixed schedule, until the work has returned and the jobs that it queued are done.

        Each probe is timed from when it was due. So one long block counts for every upload that it held up.
        """
        uploads: list[Future[tuple[float, bool]]] = []
        checks: list[Future[tuple[float, bool]]] = []
        # A phone sends only a few photos at once.
        with ThreadPoolExecutor(1) as worker, ThreadPoolExecutor(4) as phone, ThreadPoolExecutor(4) as monitor:
            started = time.perf_counter()
            running = worker.submit(self._finish, work)
            while not (uploads and running.done()):
                later = max(len(uploads) - DENSE_PROBES, 0)
                due = started + (len(uploads) - later) / PROBES_A_SECOND + later * SECONDS_BETWEEN_LATER_PROBES
                time.sleep(max(due - time.perf_counter(), 0))
                uploads.append(phone.submit(_timed, self._upload, due))
                checks.append(monitor.submit(_timed, self._check_health, due))
            seconds = running.result() - started
        refusals = sum(not probe.result()[1] for probe in uploads + checks)
        return Delays([each.result()[0] for each in uploads], [each.result()[0] for each in checks], refusals, seconds)

    def _finish(self, work: Callable[[], object]) -> float:
        work()
        # The probes queue pictures all the time.
        _wait_until_none(self.server, "long_writes")
        _wait_until_none(self.server, "jobs WHERE kind <> 'render_pictures'")
        return time.perf_counter()

    def _upload(self) -> bool:
        latitude, longitude = self.dataset.near(self.dataset.cities[0], 3)
        body, media_type = multipart(self.photo + os.urandom(16), {"latitude": latitude, "longitude": longitude})
        return self.uploader.send("POST", f"{OTHER_PROJECT}/reports", body, {"Content-Type": media_type})[0] == 201

    def _check_health(self) -> bool:
        return Client(self.server).send("GET", "/healthz")[0] == 200


class BusyProject:
    """The large project, and what people do to it. One of them wrote a tenth of its reports."""

    def __init__(self, server: Server, dataset: Dataset) -> None:
        self.server, self.owner = server, Client(server, server.token)
        self.author = Client.of_new_user(server, "author")
        self.refused_sign_ins = 0
        fill(server, dataset)
        self.owner.call("PUT", f"{PROJECT}/members/author", {"role": "contributor"})
        self.owner.call("PATCH", PROJECT, {"features": {"places": True}})
        self._restart_after(
            """
            UPDATE reports SET author_id = (SELECT id FROM users WHERE name = 'author') WHERE key % 10 = 0;
            INSERT INTO events (project_key, action, occurred_at, actor_id, report_id, details)
            SELECT project_key, 'report.created', created_at, author_id, id, '[]' FROM reports WHERE key % 10 = 0;
            """
        )

    def read_slowly(self) -> None:
        """Strangers ask costly questions, again and again. At the end they leave, with replies unread."""
        end = time.monotonic() + SECONDS

        def read(number: int) -> None:
            while (left := end - time.monotonic()) > 0:
                connection = http.client.HTTPConnection(self.server.address, timeout=left)
                with closing(connection), suppress(TimeoutError):
                    connection.request("GET", SLOW_READS[number % len(SLOW_READS)])
                    response = connection.getresponse()
                    if response.status in (429, 503):
                        time.sleep(min(float(response.headers["Retry-After"]), left))
                    elif response.status != 200:
                        raise RuntimeError(f"a slow GET was answered {response.status}: {response.read()!r}")
                    while time.monotonic() < end and response.read(1 << 18):
                        pass

        with ThreadPoolExecutor(SLOW_READERS) as strangers:
            list(strangers.map(read, range(SLOW_READERS)))

    def upload_slowly(self) -> None:
        """One contributor begins many uploads and sends 2 kB a second of each, while someone else signs in."""
        body, media_type = multipart(blank() + bytes(1_000_000))
        headers = self.author.headers | {"Content-Type": media_type, "Content-Length": str(len(body))}
        with ExitStack() as stack:
            uploads = [http.client.HTTPConnection(self.server.address) for _ in range(SLOW_UPLOADS)]
            for upload in uploads:
                stack.callback(upload.close)
                upload.request("POST", f"{PROJECT}/reports", headers=headers)
            for second in range(SECONDS):
                for upload in uploads:
                    # The server may refuse some, and close their connections.
                    with suppress(ConnectionError):
                        upload.send(body[second * 2000 : (second + 1) * 2000])
                time.sleep(1)
                if second % 5 == 0:
                    try:
                        self.server.sign_in()
                    except RuntimeError:
                        self.refused_sign_ins += 1

    def rename_status(self) -> None:
        """Renames `cleaned`, which half of the reports have."""
        statuses = [{"name": name, "meaning": name} for name in ("open", "scheduled", "duplicate", "rejected")]
        renamed = {"name": "collected", "meaning": "cleaned", "replaces": ["cleaned"]}
        self.owner.call("PUT", f"{PROJECT}/statuses", {"statuses": [*statuses, renamed]})

    def round_positions(self) -> None:
        self.owner.call("PATCH", PROJECT, {"community": {"rounding_m": 500}})

    def import_places(self, file: bytes) -> None:
        self.owner.post_file(f"{PROJECT}/place-import", file)

    def import_archive(self, file: bytes) -> None:
        self.owner.post_file("/api/v1/archives?slug=copy", file)

    def delete_account(self) -> None:
        self.author.call("POST", "/api/v1/account/deletion", {"password": PASSWORD})

    def delete_project(self) -> None:
        self.owner.call("DELETE", PROJECT)

    def restart_a_month_later(self) -> None:
        """Ends the time in which the deleted project can be restored, so that the server erases it as it starts."""
        self._restart_after(f"UPDATE projects SET deleted_at = deleted_at - 31 * {DAY_MS}")

    def wait_until_erased(self) -> None:
        _wait_until_none(self.server, "projects WHERE deleted_at IS NOT NULL")

    def _restart_after(self, script: str) -> None:
        self.server.stop()
        with closing(sqlite3.connect(self.server.store)) as database:
            database.executescript(script)
        self.server.start()


def _places(dataset: Dataset, count: int) -> bytes:
    positions = (dataset.near(dataset.random_city(), 3) for _ in range(count))
    rows = (f"Place {number},{latitude},{longitude}" for number, (latitude, longitude) in enumerate(positions))
    return "\n".join(["name,lat,lon", *rows]).encode()


def _wait_until_none(server: Server, rows: str) -> None:
    deadline = time.monotonic() + 3600
    with closing(sqlite3.connect(server.store)) as database:
        while database.execute(f"SELECT COUNT(*) FROM {rows}").fetchone()[0]:
            if failed := database.execute("SELECT kind, last_error FROM jobs WHERE last_error IS NOT NULL").fetchall():
                raise RuntimeError(f"a job failed: {failed[0]}")
            if time.monotonic() > deadline:
                raise RuntimeError(f"after an hour there are still {rows}")
            time.sleep(0.05)


def _timed(request: Callable[[], bool], due: float) -> tuple[float, bool]:
    """Returns the milliseconds from when the request was due to its answer, and whether it succeeded."""
    try:
        succeeded = request()
    except ConnectionError:
        succeeded = False
    return (time.perf_counter() - due) * 1000, succeeded


def _percentile_95(times: list[float]) -> float:
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def _measurements(name: str, delays: Delays, at_most: float) -> list[Measurement]:
    later = delays.uploads[DENSE_PROBES:]
    return [
        Measurement(f"upload, 95th pct: {name}", _percentile_95(delays.uploads), "ms", at_most=at_most),
        *([Measurement("  the median of the later ones", statistics.median(later), "ms")] if later else []),
        Measurement(f"  the worst of {len(delays.uploads)}, in {delays.seconds:.1f} s", max(delays.uploads), "ms"),
        Measurement("  /healthz, 95th percentile", _percentile_95(delays.health_checks), "ms"),
        Measurement("  /healthz, the worst", max(delays.health_checks), "ms"),
        Measurement("  uploads and checks that were refused", delays.refusals, "", at_most=0),
    ]
