"""Tests address search, and the addresses of reports, against a fake Nominatim."""

from itertools import pairwise
from urllib.error import HTTPError

import pytest
from community import API, HERE, found, post
from council import Nominatim
from harness import Server, eventually
from photos import jpeg


@pytest.fixture
def geocoder():
    with Nominatim() as geocoder:
        yield geocoder


@pytest.fixture
def server(tmp_path, geocoder):
    with Server(tmp_path / "data", *geocoder.options) as server:
        yield server


def address_of(owner, report):
    return owner.call("GET", f"{API}/reports/{report['id']}")["properties"].get("address")


def test_the_geocoder_is_asked_once_for_an_address_and_at_most_once_a_second(server, geocoder):
    owner = found(server)
    answers = [owner.call("GET", f"{API}/addresses?q={query}")["items"] for query in ["Dijk+1", "dijk++1"]]
    assert answers == [[{"name": "1 Dijk", "address": "1, Dijk, Leiden", "latitude": 52.375, "longitude": 4.88}]] * 2
    [(path, query, _, agent)] = geocoder.asked
    assert (path, query, agent) == ("/search", {"q": "dijk 1", "format": "jsonv2", "limit": "5"}, "Trigpoint/0.2.0")
    with pytest.raises(HTTPError, match="429"):
        for number in range(30):
            owner.call("GET", f"{API}/addresses?q={number}")


def test_the_geocoder_learns_only_the_positions_that_the_public_gets(server, geocoder):
    owner = found(server)
    owner.call("POST", "/api/v1/projects", {"slug": "fields", "preset": "inspection"})
    owner.post_photo(jpeg(), latitude=48.1, longitude=11.5)
    at_sea = post(owner, "At sea", latitude=-30, longitude=-30)
    posts = [post(owner, "Gate", seed) for seed in (1, 2)]
    assert [eventually(lambda each=each: address_of(owner, each)) for each in posts] == ["Dijk, Leiden"] * 2
    assert address_of(owner, at_sea) is None
    _, asked = (query for _, query, *_ in geocoder.asked)
    assert 0 < abs(float(asked["lat"]) - HERE["latitude"]) < 0.005

    owner.call("PATCH", API, {"community": {"rounding_m": None}})
    exact = post(owner, "Door", 3)
    assert eventually(lambda: address_of(owner, exact)) == "Dijk 1, Leiden"
    assert all(later[2] - earlier[2] >= 1 for earlier, later in pairwise(geocoder.asked))
    owner.call("PATCH", API, {"community": {"rounding_m": 500}})
    assert address_of(owner, exact) is None
