"""A server that holds the sample projects on a street map from loopback."""

import json
import subprocess
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..mapserver import MONACO, STREETS_CREDIT, MapServer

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

    def send(self, method: str, path: str, value: object) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"}
        request = urllib.request.Request(self.url + path, json.dumps(value).encode(), headers, method=method)
        with urllib.request.urlopen(request) as response:
            return json.load(response)

    def show_streets(self, address: str) -> None:
        draft = {"name": "Streets", "service": "xyz", "address": address, "credit": STREETS_CREDIT, "may_store": True}
        layer = self.send("POST", "/api/v1/layers", draft | {"is_imagery": False})
        for project in json.loads(self.get("/api/v1/projects"))["items"]:
            self.send("PUT", f"/api/v1/projects/{project['slug']}/map-layers", {"layers": [layer["id"]]})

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
    with (
        MapServer(MONACO if MONACO.exists() else None) as maps,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process,
    ):
        try:
            assert process.stdout
            url = process.stdout.readline().partition("listening on ")[2].strip()
            if not url:
                raise RuntimeError(f"{store.program} did not start to serve")
            server = Server(store, url, store.run("token", "create", ADMIN))
            if MONACO.exists():
                server.show_streets(maps.xyz_of("streets"))
            yield server
        finally:
            process.terminate()
