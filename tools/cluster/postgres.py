import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Self

from .ports import free_port

# The newest version that is installed. Debian keeps the server's programs out of the PATH.
PROGRAMS = max(
    (initdb.parent for initdb in Path("/usr/lib/postgresql").glob("*/bin/initdb")),
    key=lambda folder: float(folder.parent.name),
    default=Path("/usr/bin"),
)


class Postgres:
    def __init__(self, **settings: str) -> None:
        # PostgreSQL will not run as root, and its own user may not be able to reach the build folder.
        self._user = "postgres" if os.getuid() == 0 else None
        port = free_port()
        self._settings = settings | {"port": str(port), "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        self.url = f"postgres://trigpoint@127.0.0.1:{port}/postgres"

    def __enter__(self) -> Self:
        self._folder = tempfile.mkdtemp(prefix="trigpoint-postgres-")
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=trigpoint", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C.UTF-8")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = " ".join(f"-c {name}={value}" for name, value in self._settings.items())
        self._run("pg_ctl", "start", "--wait", f"--log={self._folder}/log", f"--options={options}")

    def crash(self) -> None:
        """Stops without a checkpoint, so that the next start must recover from the write-ahead log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def errors(self) -> list[str]:
        """The distinct errors in the log, with their statements."""
        entries = re.findall(r"ERROR: .*(?:\n(?!.* (?:LOG|ERROR|FATAL): ).*)*", Path(self._folder, "log").read_text())
        return list({entry.partition("\n")[0]: entry for entry in entries}.values())

    def query(self, script: str) -> list[str]:
        command = [str(PROGRAMS / "psql"), self.url, "-XAtq", "-vON_ERROR_STOP=1"]
        return subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(PROGRAMS / program), f"--pgdata={self._folder}", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL, check=True)
