"""The baseline: the same reports in a PostgreSQL of its own, on loopback."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Self

PROGRAMS = Path("/usr/lib/postgresql/15/bin")
# Room for all of the data, and none of the compiling that slows short queries.
SETTINGS = "-c shared_buffers=1GB -c work_mem=256MB -c jit=off -c listen_addresses=127.0.0.1 -k ''"


class PostGIS:
    def __init__(self, reports: Path) -> None:
        # PostgreSQL will not run as root, and its own user may not be able to reach the build folder.
        self.user = "postgres" if os.getuid() == 0 else None
        self.folder = tempfile.mkdtemp(prefix="trigpoint-postgis-")
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "--username=bench", "--auth=trust", "--no-sync")
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder}/log", f"--options=-p {self.port} {SETTINGS}")
        self.reports = reports

    def __enter__(self) -> Self:
        try:
            self.ask(
                f"""
                CREATE EXTENSION postgis;
                CREATE TEMPORARY TABLE file (id int, lat float8, lon float8, title text, created_at timestamptz,
                    status text, cleaned_at timestamptz, kind text, votes int);
                \\copy file FROM '{self.reports}' CSV HEADER
                CREATE TABLE reports AS SELECT id, ST_Point(lon, lat, 4326) AS geom, title, created_at, status,
                    cleaned_at, kind, votes FROM file;
                CREATE INDEX ON reports USING gist (geom);
                VACUUM ANALYZE reports;
                CHECKPOINT;
                """
            )
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")
        shutil.rmtree(self.folder)

    def ask(self, script: str) -> list[str]:
        command = [str(PROGRAMS / "psql"), f"postgresql://bench@127.0.0.1:{self.port}/postgres", "-XAtq"]
        done = subprocess.run([*command, "-vON_ERROR_STOP=1"], input=script, stdout=subprocess.PIPE, text=True)
        done.check_returncode()
        return done.stdout.splitlines()

    def milliseconds(self, queries: list[str]) -> list[float]:
        """On one connection, after the first has warmed it."""
        lines = self.ask(f"{queries[0]};\n\\timing on\n" + "".join(f"{query};\n" for query in queries))
        return [float(match[1]) for line in lines if (match := re.match(r"Time: ([\d.]+) ms", line))]

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(PROGRAMS / program), f"--pgdata={self.folder}", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
