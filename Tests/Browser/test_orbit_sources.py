"""Tests where the server gets its element sets."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest
from harness import PASSWORD, Server, eventually, lines_of, trigpoint
from orbits import element_sets
from page_client import PageClient
from sgp4.api import Satrec
from sgp4.exporter import export_omm
from stand_in import StandIn


def omm(first_number):
    """The element sets as CelesTrak's CSV, converted by the sgp4 package, with new catalogue numbers."""
    lines, text = element_sets().splitlines(), io.StringIO()
    sets = zip(lines[::3], lines[1::3], lines[2::3], strict=True)
    rows = [export_omm(Satrec.twoline2rv(first, second), name) for name, first, second in sets]
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(row | {"NORAD_CAT_ID": first_number + index} for index, row in enumerate(rows))
    return text.getvalue()


class CelesTrak(StandIn):
    """Answers each path with its entry in `replies`. By celestrak.org/usage-policy.php, only OMM has the objects past
    69999, and a client that goes on after any status but 200 is blocked."""

    def __init__(self, replies):
        super().__init__()
        self.replies, self.asked = replies, []

    def answer(self, request, _body):
        self.asked.append(request.path)
        return self.replies[request.path]


@pytest.mark.parametrize("first_number", [1, 99_990, 799_000_001])
def test_omm_gives_the_same_sky_as_tle(tmp_path, first_number):
    def sky(name, text):
        (tmp_path / name).write_text(text)
        return lines_of(trigpoint("sky", "--json", "--at", "52,4", "--time", time, "--elements", tmp_path / name))

    text = omm(first_number)
    time = next(csv.DictReader(io.StringIO(text)))["EPOCH"] + "Z"
    expected = [line | {"norad_id": line["norad_id"] - 1 + first_number} for line in sky("sky.tle", element_sets())]
    assert len(expected) > 20 and sky("sky.csv", text) == expected


@pytest.mark.parametrize("refusal", [(301, b""), (403, b""), (404, b""), (503, b""), (200, b"Invalid query")])
def test_a_source_that_refuses_is_left_alone_until_an_admin_retries(tmp_path, refusal):
    data, log = tmp_path / "data", tmp_path / "data.log"
    with CelesTrak({"/old?key=secret": refusal, "/sky": (200, omm(100_000).encode())}) as source:
        options = ["--tle-url", " ".join(source.url + path for path in source.replies)]
        with Server(data, *options, store=[]) as server:
            admin = server.add_user("admin", "--admin")
            eventually(lambda: admin.call("GET", "/api/v1/orbits")["satellite_count"] == 96)
        with Server(data, *options, store=[]) as server:
            assert server.add_user("ada").call("GET", "/api/v1/orbits")["satellite_count"] == 96
        assert source.asked == ["/old?key=secret", "/sky"]
        # The twelve hours between downloads pass.
        with closing(sqlite3.connect(data / "trigpoint.sqlite")) as database, database:
            database.execute("DELETE FROM rate_limits")
        with Server(data, *options, store=[]) as server:
            eventually(lambda: source.asked.count("/sky") == 2)
            assert source.asked.count("/old?key=secret") == 1
            assert "source 1" in log.read_text() and "secret" not in log.read_text()
            assert "1 job given up" in trigpoint("doctor", "--data", data).stdout

            page = PageClient(server).open("/sign-in")
            page.submit("Sign in", {"User name or e-mail address": "admin", "Password": PASSWORD})
            assert "Fetching from source 1 has stopped" in page.open("/sky-map").text()
            source.replies["/old?key=secret"] = (200, element_sets().encode())
            page.open("/jobs").submit("Retry")
            admin.url = server.url
            eventually(lambda: admin.call("GET", "/api/v1/orbits")["satellite_count"] == 192)
            assert "has stopped" not in page.open("/sky-map").text()
