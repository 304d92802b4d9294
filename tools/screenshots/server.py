"""A server that holds the sample projects and shows no map tiles."""

import json
import subprocess
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ADMIN = "admin"
PASSWORD = "a password for a moment"


@dataclass(frozen=True)
class Store:
    program: Path
    data: Path

    def run(self, *arguments: str, text: str = "") -> str:
        command = [str(self.program), *arguments, "--data", str(self.data)]
        result = subprocess.run(command, input=text, capture_output=True, text=True)
        if result.returncode != 0:
            raise RuntimeError(f"trigpoint {arguments[0]} failed: {result.stderr}")
        return result.stdout.strip()


@dataclass(frozen=True)
class Server:
    store: Store
    url: str
    token: str

    def get(self, path: str) -> bytes:
        request = urllib.request.Request(
            urllib.parse.urljoin(self.url, path), headers={"Authorization": f"Bearer {self.token}"}
        )
        with urllib.request.urlopen(request) as response:
            return bytes(response.read())

    def newest_report(self, project: str, search: str) -> Any:
        query = urllib.parse.urlencode({"q": search})
        return json.loads(self.get(f"/api/v1/projects/{project}/reports?{query}"))["features"][0]

    def give_password(self, user: str) -> None:
        """Sets a password for a sample account, which has none at first."""
        link = self.store.run("user", "reset", user, "--public-url", self.url).split()[-1]
        form = urllib.parse.urlencode({"password": PASSWORD}).encode()
        urllib.request.urlopen(urllib.request.Request(link, form, {"Origin": self.url})).close()


@contextmanager
def sample_server(store: Store) -> Iterator[Server]:
    store.run("user", "add", ADMIN, "--admin", "--password-stdin", text=PASSWORD)
    store.run("demo")
    command = [str(store.program), "serve", "--data", str(store.data), "--listen", "127.0.0.1:0", "--tile-url", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            url = process.stdout.readline().partition("listening on ")[2].strip()
            if not url:
                raise RuntimeError(f"{store.program} did not start to serve")
            yield Server(store, url, store.run("token", "create", ADMIN))
        finally:
            process.terminate()
