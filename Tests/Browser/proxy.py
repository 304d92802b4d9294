"""A proxy that injects network faults between the browser and a server. Its address survives a server restart."""

import http.client
import socket
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Proxy(ThreadingHTTPServer):
    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Request)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.target = target
        self.requests = []
        # Called first for each request. It returns True if it has handled the request itself.
        self.fault = lambda request: False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass

    def seen(self, method, path=""):
        return [request for request in self.requests if request.command == method and path in request.path]

    def behave(self):
        self.fault = lambda request: False

    def drop_all(self):
        self.fault = lambda request: True

    def fail(self, method, *faults):
        """Applies each fault to one request with that method, in turn. Returns the list, which empties."""
        left = list(faults)
        self.fault = lambda request: request.command == method and left and left.pop(0)(request) is not False
        return left


class Request(BaseHTTPRequestHandler):
    def handle_any(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.requests.append(self)
        if not self.server.fault(self):
            with suppress(OSError, http.client.HTTPException):
                self.answer(*self.forward())

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = handle_any

    def forward(self):
        with closing(http.client.HTTPConnection(urlsplit(self.server.target).netloc)) as upstream:
            upstream.request(self.command, self.path, self.body or None, dict(self.headers))
            response = upstream.getresponse()
            return response.status, response.read(), response.getheaders()

    def forward_part(self, count):
        """Forwards the first `count` bytes of the body, and then closes both connections."""
        target = urlsplit(self.server.target)
        head = f"{self.command} {self.path} HTTP/1.1\r\n" + "".join(f"{k}: {v}\r\n" for k, v in self.headers.items())
        with socket.create_connection((target.hostname, target.port)) as upstream:
            upstream.sendall(f"{head}\r\n".encode() + self.body[:count])
            # Nothing tells when the server has read it.
            time.sleep(1)

    def answer(self, status, body=b"", headers=(("Content-Type", "text/html"),)):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() != "connection":
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
