"""A webhook receiver on loopback, which can return errors or be down for a while."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harness import eventually, stable_port
from standardwebhooks import Webhook


@dataclass
class Delivery:
    path: str
    headers: dict
    body: bytes

    def verified(self, secret):
        """The payload, once the specification's own library has accepted its signature."""
        Webhook(secret).verify(self.body, self.headers)
        return json.loads(self.body)


class WebhookReceiver:
    """Records deliveries and answers with `status`. A redirect points to its own `/elsewhere`."""

    def __init__(self):
        self.received, self.status, self.port, self.server = [], 200, stable_port(), None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/hook"

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.server.receiver = self
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None

    def wait_for(self, event):
        return eventually(lambda: next((one for one in self.received if json.loads(one.body)["type"] == event), None))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        status, body = receiver.status, self.rfile.read(int(self.headers["Content-Length"] or 0))
        receiver.received.append(Delivery(self.path, dict(self.headers), body))
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(b"inner workings")

    do_GET = do_POST

    def log_message(self, *_):
        pass
