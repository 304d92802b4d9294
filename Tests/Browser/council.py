"""Helpers for a council's project `town`, with two wards, and for a geocoder that knows one street."""

import json
import re
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from community import API, found
from harness import eventually

WARDS = {"Westside": 4.865, "Eastside": 4.875}


def found_council(server):
    owner = found(server, "litter", name="Clean streets", time_zone="Europe/Amsterdam")
    for name, west in WARDS.items():
        ring = [[west, 52.37], [west + 0.01, 52.37], [west + 0.01, 52.38], [west, 52.38], [west, 52.37]]
        area = {"name": name, "geometry": {"type": "Polygon", "coordinates": [ring]}}
        owner.call("PUT", f"{API}/areas/{uuid.uuid4()}", area)
    return owner


def mails_to(smtp, address, count):
    """Waits for `count` mails to the address, and returns all that it has had."""
    return eventually(lambda: len(got := [m for m in smtp.received if m.recipient == address]) >= count and got)


def link_in(mail, path):
    return re.search(rf"http://\S+/{path}/\S+", mail.text)[0]


class Nominatim(ThreadingHTTPServer):
    """Answers in the shapes of Nominatim's `jsonv2`. `asked` has the path, query, time and agent of each request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), NominatimHandler)
        self.asked, self.options = [], ["--geocoder-url", f"http://127.0.0.1:{self.server_port}/"]
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class NominatimHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        self.server.asked.append((url.path, query, time.monotonic(), self.headers["User-Agent"]))
        if url.path == "/search":
            street = {"lat": "52.375", "lon": "4.88", "name": "", "display_name": "1, Dijk, Leiden"}
            answer = [street] if "dijk" in query["q"] else []
        elif float(query["lat"]) < 0:
            answer = {"error": "Unable to geocode"}
        else:
            answer = {"address": {"house_number": "1", "road": "Dijk", "town": "Leiden", "country_code": "nl"}}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass
