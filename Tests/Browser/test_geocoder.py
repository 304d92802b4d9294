"""Tests address search against a fake Nominatim."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError

import pytest
from community import API, found
from harness import Server

MARKUP = "\"'><i id=x>&amp;]]></title>"


class Nominatim(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["User-Agent"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(
            json.dumps([{"lat": "52.1", "lon": "4.5", "name": "", "display_name": "1, Dijk, Leiden"}]).encode()
        )

    def log_message(self, *_):
        pass


def test_the_geocoder_is_asked_once_for_an_address_and_at_most_once_a_second(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Nominatim) as geocoder:
        geocoder.asked = []
        threading.Thread(target=geocoder.serve_forever, args=[0.01], daemon=True).start()
        with Server(tmp_path / "data", "--geocoder-url", f"http://127.0.0.1:{geocoder.server_port}/") as server:
            owner = found(server)
            answers = [owner.call("GET", f"{API}/addresses?q={query}")["items"] for query in ["Dijk+1", "dijk++1"]]
            assert (
                answers == [[{"name": "1 Dijk", "address": "1, Dijk, Leiden", "latitude": 52.1, "longitude": 4.5}]] * 2
            )
            assert geocoder.asked == [("/search?q=dijk%201&format=jsonv2&limit=5", "Trigpoint/0.1.0")]
            with pytest.raises(HTTPError, match="429"):
                for number in range(30):
                    owner.call("GET", f"{API}/addresses?q={number}")
        geocoder.shutdown()
