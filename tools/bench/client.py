"""Sends requests as one person, for benchmarks in which it matters who asks."""

import http.client
import json
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from .server import PASSWORD, Server, multipart


@dataclass(frozen=True)
class Client:
    server: Server
    token: str | None = None

    @staticmethod
    def of_new_user(server: Server, name: str) -> "Client":
        server.run("user", "add", name, "--password-stdin", text=PASSWORD)
        return Client(server, server.run("token", "create", name))

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def send(
        self, method: str, path: str, body: bytes | None = None, headers: dict[str, str] | None = None
    ) -> tuple[int, bytes]:
        """Returns the response's status and body."""
        with closing(http.client.HTTPConnection(self.server.address)) as connection:
            connection.request(method, path, body, self.headers | (headers or {}))
            response = connection.getresponse()
            return response.status, response.read()

    def call(self, method: str, path: str, body: object = None, media_type: str = "application/json") -> Any:
        """Sends bytes as they are and anything else as JSON. Returns the JSON of the reply, which must be a success."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        status, reply = self.send(method, path, content, {"Content-Type": media_type})
        if status >= 300:
            raise RuntimeError(f"{method} {path} answered {status}: {reply!r}")
        return json.loads(reply or "null")

    def post_file(self, path: str, file: bytes) -> Any:
        return self.call("POST", path, file, "application/octet-stream")

    def upload(self, project: str, photo: bytes, report: dict[str, object] | None = None) -> Any:
        """Uploads a report to the project with this API path, and returns it."""
        return self.call("POST", f"{project}/reports", *multipart(photo, report))
