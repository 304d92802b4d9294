import http.client
import json
import random
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

PROJECT = "/api/v1/projects/soak"
# Longer than any fault, and than a killed server's hold on a file.
RETRY_SECONDS = 400


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)

    def expecting(self, *statuses: int) -> "Reply":
        if self.status not in statuses:
            raise RuntimeError(f"expected {statuses}, but got {self.status}: {self.body[:300]!r}")
        return self


class Client:
    """Sends each request to a random server, as a load balancer would, and retries after a 5xx or no reply."""

    def __init__(self, ports: list[int], token: str) -> None:
        self.failures: Counter[str] = Counter()
        self._connections = [http.client.HTTPConnection("127.0.0.1", port, timeout=60) for port in ports]
        self._token = token

    def send(self, method: str, path: str, body: bytes | None = None, headers: dict[str, str] | None = None) -> Reply:
        deadline = time.monotonic() + RETRY_SECONDS
        while time.monotonic() < deadline:
            connection = random.choice(self._connections)
            try:
                connection.request(method, path, body, {"Authorization": f"Bearer {self._token}"} | (headers or {}))
                response = connection.getresponse()
                reply = Reply(response.status, response.headers, response.read())
            except (OSError, http.client.HTTPException):
                connection.close()
                self.failures["no reply"] += 1
                time.sleep(0.2)
                continue
            if reply.status < 500:
                return reply
            self.failures[str(reply.status)] += 1
            time.sleep(int(reply.headers.get("Retry-After", 1)))
        raise RuntimeError(f"{method} {path} got no verdict in {RETRY_SECONDS} s: {dict(self.failures)}")

    def call(self, method: str, path: str, value: object) -> Reply:
        return self.send(method, path, json.dumps(value).encode(), {"Content-Type": "application/json"})

    def metrics(self) -> dict[str, float]:
        lines = self.send("GET", "/metrics").expecting(200).body.decode().splitlines()
        return {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}
