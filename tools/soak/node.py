import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from tools.cluster.ports import free_port


class Node:
    """One server process, which restarts on the same port."""

    def __init__(self, program: Path, data: Path, log: Path, settings: dict[str, str]) -> None:
        self.port = free_port()
        self._program, self._log = str(program), log
        # Left to itself, the program would find the models beside it.
        no_models = log.with_name("no-models")
        no_models.mkdir(exist_ok=True)
        self._settings = settings | {
            "TRIGPOINT_DATA": str(data),
            "TRIGPOINT_LISTEN": f"127.0.0.1:{self.port}",
            "TRIGPOINT_LOG_FORMAT": "json",
            "TRIGPOINT_MODELS": str(no_models),
        }

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self._kill()

    @contextmanager
    def killed(self) -> Iterator[None]:
        if self._process.poll() is not None:
            raise RuntimeError(f"a server has ended by itself, with {self._process.returncode}:\n{self._log_tail()}")
        self._kill()
        yield
        self._start()

    def run(self, *arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
        command = [self._program, *arguments]
        return subprocess.run(command, env=self._settings, input=text, capture_output=True, text=True)

    def _start(self) -> None:
        """Starts the server, retrying as systemd would, because the database or the bucket may still be down."""
        for _ in range(30):
            with self._log.open("a") as log:
                command = [self._program, "serve"]
                self._process = subprocess.Popen(command, env=self._settings, stdout=subprocess.PIPE, stderr=log)
            if self._process.stdout and self._process.stdout.readline():
                return
            self._kill()
            time.sleep(1)
        raise RuntimeError(f"a server did not start:\n{self._log_tail()}")

    def _kill(self) -> None:
        self._process.kill()
        self._process.wait()
        if self._process.stdout:
            self._process.stdout.close()

    def _log_tail(self) -> str:
        return self._log.read_text()[-3000:]
