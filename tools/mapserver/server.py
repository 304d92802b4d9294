"""An HTTP server that runs MapServer and MapCache as CGI programs, and records what it is asked."""

import email
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from .configuration import configure

MAPSERVER, MAPCACHE = "/usr/bin/mapserv", "/usr/lib/cgi-bin/mapcache"
# Where MapCache asks MapServer. Those requests are not a client's, so they are neither recorded nor intercepted.
INNER_WMS = "/inner-wms"


@dataclass(frozen=True)
class Request:
    # The path with its query.
    target: str
    # The names are in lower case.
    headers: dict[str, str]


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


class MapServer(ThreadingHTTPServer):
    """Serves the layers `imagery` and `buildings`, and also `streets` if it is given the extract of Monaco."""

    request_queue_size = 128

    def __init__(self, extract: Path | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.wms = f"{self.url}/wms"
        self.wmts = f"{self.url}/cache/wmts"
        self.wmts_rest = f"{self.wmts}/1.0.0/WMTSCapabilities.xml"
        self.xyz = self.xyz_of("imagery")
        self.requests: list[Request] = []
        # A test sets this to make the source misbehave. It may wait, and may return a reply to replace the real one.
        self.intercept: Callable[[Request], Reply | None] = lambda _: None
        self._folder = tempfile.TemporaryDirectory(prefix="mapserver-", ignore_cleanup_errors=True)
        self._environment = configure(
            Path(self._folder.name), wms=self.wms, inner_wms=self.url + INNER_WMS, extract=extract
        )
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
        self._folder.cleanup()

    def xyz_of(self, layer: str) -> str:
        return f"{self.url}/cache/gmaps/{layer}@GoogleMapsCompatible/{{z}}/{{x}}/{{y}}.png"

    def answer(self, request: Request) -> Reply:
        path, _, query = request.target.partition("?")
        if path != INNER_WMS:
            self.requests.append(request)
            if reply := self.intercept(request):
                return reply
        if path in ("/wms", INNER_WMS):
            return self._run(MAPSERVER, path, "", query)
        if path.startswith("/cache/"):
            return self._run(MAPCACHE, "/cache", unquote(path.removeprefix("/cache")), query)
        return Reply(404)

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A client may well hang up on a slow source.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def _run(self, program: str, script: str, rest: str, query: str) -> Reply:
        environment = self._environment | {
            "REQUEST_METHOD": "GET",
            "SERVER_NAME": "127.0.0.1",
            "SERVER_PORT": str(self.server_port),
            "SCRIPT_NAME": script,
            "PATH_INFO": rest,
            "QUERY_STRING": query,
        }
        done = subprocess.run([program], env=environment, capture_output=True)
        head, blank_line, body = done.stdout.partition(b"\r\n\r\n")
        if not blank_line:
            return Reply(500, done.stdout + done.stderr)
        headers = email.message_from_bytes(head)
        return Reply(int(headers.get("Status", "200")[:3]), body, {"Content-Type": headers.get("Content-Type", "")})


class _Handler(BaseHTTPRequestHandler):
    server: MapServer

    def do_GET(self) -> None:
        reply = self.server.answer(Request(self.path, {name.lower(): value for name, value in self.headers.items()}))
        self.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Length": str(len(reply.body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_: Any) -> None:
        pass
