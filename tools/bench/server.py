"""Runs the server under test, and reads its CPU time and memory from /proc."""

import http.client
import json
import os
import signal
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

PROGRAM = Path(__file__).parents[2] / ".build/release/trigpoint"
PASSWORD = "a password for a moment"
PROJECT = "/api/v1/projects/bench"


class Server:
    def __init__(self, data: Path, preset: str = "inspection", models: Path | None = None) -> None:
        """Starts on the folder's store. If it has none, creates one with the admin and the project `bench`."""
        self.data = data
        # Left to itself, the program would find the models beside it.
        self.models = models or data / "no-models"
        self.store = data / "trigpoint.sqlite"
        is_new = not self.store.exists()
        if is_new:
            self.run("user", "add", "bench", "--admin", "--password-stdin", text=PASSWORD)
        self.token = self.run("token", "create", "bench")
        self.models.mkdir(exist_ok=True)
        self.start()
        if is_new:
            self.post("/api/v1/projects", json.dumps({"slug": "bench", "preset": preset}).encode(), "application/json")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self, *options: str) -> None:
        command = [str(PROGRAM), "serve", "--data", str(self.data), "--listen", "127.0.0.1:0", "--tile-url", ""]
        command += ["--models", str(self.models), *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self.process.stdout
        self.address = self.process.stdout.readline().split("//")[1].strip()

    def stop(self) -> None:
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keeps the server and its workers off the processors, so that they cannot slow a baseline."""
        self.process.send_signal(signal.SIGSTOP)
        workers = self.workers()
        try:
            _signal(workers, signal.SIGSTOP)
            yield
        finally:
            _signal([*workers, self.process.pid], signal.SIGCONT)

    def get(self, path: str) -> bytes:
        return self._send("GET", path, None, {}, expected=200)

    def stream(self, path: str) -> Iterator[bytes]:
        with closing(http.client.HTTPConnection(self.address)) as connection:
            connection.request("GET", path, headers={"Authorization": f"Bearer {self.token}"})
            response = connection.getresponse()
            while chunk := response.read(1 << 20):
                yield chunk

    def post(self, path: str, body: bytes, media_type: str, expected: int = 201) -> bytes:
        return self._send("POST", path, body, {"Content-Type": media_type}, expected)

    def send_json(self, method: str, path: str, body: object, expected: int = 200) -> bytes:
        return self._send(method, path, json.dumps(body).encode(), {"Content-Type": "application/json"}, expected)

    def delete(self, path: str) -> None:
        self._send("DELETE", path, None, {}, expected=204)

    def add_public_field(self, key: str, kind: str = "text") -> None:
        """Adds a field to the form. Without one, strangers would not get that column of an imported file."""
        forms = json.loads(self.get(f"{PROJECT}/forms"))["forms"]
        forms[0]["fields"].append({"key": key, "kind": kind})
        self.send_json("PUT", f"{PROJECT}/forms", {"forms": forms})

    def sign_in(self) -> None:
        self.post("/api/v1/session", json.dumps({"login": "bench", "password": PASSWORD}).encode(), "application/json")

    def upload(self, photo: bytes, report: dict[str, object] | None = None) -> float:
        """Uploads a report, and returns the seconds until it is acknowledged."""
        started = time.perf_counter()
        self.upload_report(photo, report)
        return time.perf_counter() - started

    def upload_report(self, photo: bytes, report: dict[str, object] | None = None) -> str:
        """Uploads a report, and returns its id."""
        receipt = self.post(f"{PROJECT}/reports", *multipart(photo, report))
        return str(json.loads(receipt)["id"])

    def wait_for_pictures(self) -> int:
        """Returns how many previews and thumbnails there are once the queue is empty."""
        deadline = time.monotonic() + 3 * 3600
        with closing(sqlite3.connect(self.store)) as database:
            while database.execute(
                "SELECT (SELECT COUNT(*) FROM jobs) + (SELECT COUNT(*) FROM long_writes)"
            ).fetchone()[0]:
                if time.monotonic() > deadline:
                    raise RuntimeError("the job queue did not empty")
                time.sleep(0.01)
        return len(list(self.data.glob("pictures/**/*.jpg")))

    def wait_until_idle(self) -> None:
        """Waits for the idle workers to exit. Only then is their CPU time credited to the server."""
        deadline = time.monotonic() + 30
        while self.workers() and time.monotonic() < deadline:
            time.sleep(0.1)

    def cpu_seconds(self) -> float:
        """User and system time of the server and of the workers that have ended."""
        return cpu_seconds(self.process.pid)

    def peak_megabytes(self) -> float:
        return peak_megabytes(self.process.pid)

    def resident_megabytes(self) -> float:
        """The resident memory of the server and its workers. Shared libraries count once per process."""
        pages = sum(
            int((_read(f"/proc/{pid}/statm") or "0 0").split()[1]) for pid in [self.process.pid, *self.workers()]
        )
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def _send(self, method: str, path: str, body: bytes | None, headers: dict[str, str], expected: int) -> bytes:
        with closing(http.client.HTTPConnection(self.address)) as connection:
            connection.request(method, path, body, {"Authorization": f"Bearer {self.token}"} | headers)
            response = connection.getresponse()
            text = response.read()
        if response.status != expected:
            raise RuntimeError(f"{path} answered {response.status}: {text!r}")
        return text

    def workers(self, command: str = "") -> list[int]:
        """The server's child processes, or those with this in their command line."""
        processes = [int(name) for name in os.listdir("/proc") if name.isdigit()]
        parents = {pid: _read(f"/proc/{pid}/stat").rpartition(")")[2].split()[1:2] for pid in processes}
        children = [pid for pid, parent in parents.items() if parent == [str(self.process.pid)]]
        return [pid for pid in children if command in _read(f"/proc/{pid}/cmdline")]

    def run(self, *arguments: str, text: str = "") -> str:
        command = [str(PROGRAM), *arguments, "--data", str(self.data)]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout.strip()


def multipart(photo: bytes, report: dict[str, object] | None = None) -> tuple[bytes, str]:
    """The body that uploads a report, and its media type."""
    boundary = os.urandom(16).hex()
    parts = [('"report"', json.dumps(report).encode())] if report else []
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; name={name}\r\n\r\n".encode() + content + b"\r\n"
        for name, content in [*parts, ('"photo"; filename="photo.jpg"', photo)]
    )
    return body + f"--{boundary}--\r\n".encode(), f"multipart/form-data; boundary={boundary}"


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    return int(_read(f"/proc/{pid}/status").partition("VmHWM:")[2].partition("kB")[0] or 0) * 1024 / 1e6


def _signal(pids: list[int], number: signal.Signals) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def _read(path: str) -> str:
    """The contents of a /proc file, or an empty string if its process has ended."""
    try:
        return Path(path).read_text()
    except OSError:
        return ""
