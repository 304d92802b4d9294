"""Lists of large things come in pages of a bounded size, and lose nothing by it."""

import csv
import http.client
import io
import json
import math
import re
from xml.etree import ElementTree

import pytest
from capped import capped_server, memory
from community import API, found
from harness import eventually, fetch
from photos import jpeg

MAX_PAGE = 5_000_000


@pytest.fixture
def server(tmp_path):
    with capped_server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def town(server):
    return found(server, "litter", features={"hold_for_release": False, "areas": True, "tasks": True})


def pages(user, path):
    cursor = ""
    while cursor is not None:
        body = user.send("GET", f"{path}&cursor={cursor}")
        assert len(body) < MAX_PAGE
        page = json.loads(body)
        yield page["items"] if "items" in page else page["features"]
        cursor = page["next_cursor"]


def import_rows(town, headings, rows):
    table = "\n".join(",".join(map(str, row)) for row in [headings, *rows])
    path = f"{API}/imports/" + json.loads(town.send("POST", f"{API}/imports", table.encode()))["id"]
    town.call("POST", f"{path}/runs", {"dry_run": False})
    eventually(lambda: town.call("GET", path)["state"] == "done")


def add_parcel(town, name, longitude, corners):
    turns = [index / corners * 2 * math.pi for index in [*range(corners), 0]]
    ring = [[round(longitude + math.cos(turn) / 10, 7), round(50 + math.sin(turn) / 10, 7)] for turn in turns]
    parcel = {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
    town.call("POST", f"{API}/area-import", parcel)
    (area,) = town.call("GET", f"{API}/areas?q={name}")["features"]
    assert area["geometry"]["coordinates"] == [[ring]]
    return area


def test_tasks_on_large_parcels_get_each_outline_once_a_page(town):
    areas = [add_parcel(town, name, 14, corners) for name, corners in [("a", 99_000), ("b", 98_000), ("c", 97_000)]]
    small = add_parcel(town, "small", 14, 4)
    wanted = [areas[0]] * 100 + [areas[1], areas[2], small, small]
    table = "name,assignee,area\n" + "".join(
        f"{index},{town.name},{area['properties']['name']}\n" for index, area in enumerate(wanted)
    )
    town.send("POST", f"{API}/task-import", table.encode())

    first, second = pages(town, f"{API}/tasks?limit=1000")
    assert [task["name"] for task in first + second] == list(map(str, range(104)))
    assert [task["area"] for task in [first[0], first[100], *second]] == [*areas, small, small]
    assert all(task["area"]["geometry"]["coordinates"] == [] for task in first[1:100])
    assert [len(page) for page in pages(town, f"{API}/areas?limit=1000")] == [2, 2]


def test_the_feed_of_a_large_parcel_has_the_posts_inside(server, town):
    area = add_parcel(town, "a", 14, 99_000)
    corner = [("outside", 50.09, 14.09 + index / 1e6, "2021-01-01") for index in range(3000)]
    import_rows(town, ["title", "lat", "lon", "date"], [("inside", 50, 14, "2020-01-01"), *corner])
    status, feed = fetch(f"{server.url}/projects/town/feed.atom?area={area['id']}")
    assert status == 200 and re.findall(rb"<title>(\w+side)</title>", feed) == [b"inside"]


def test_clients_that_do_not_read_their_replies_take_no_memory(server, town):
    photo, fields = jpeg(), {f"f{index}": "e" * 3200 for index in range(100)}
    for _ in range(12):
        town.post_photo(photo, "town", latitude=50, longitude=14, fields=fields)
    whole, waiting = town.send("GET", f"{API}/reports"), []
    assert len(whole) > 3_000_000
    for _ in range(30):
        connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
        connection.request("GET", f"{API}/reports", headers={"Authorization": f"Bearer {town.token}"})
        waiting.append((connection, connection.getresponse()))
    assert [response.status for _, response in waiting] == [200] * 30
    # The replies and the HTTP library's copies of them would take 230 MB by themselves.
    assert memory(server.process.pid) < 230_000_000
    assert json.loads(waiting[-1][1].read()) == json.loads(whole)
    for connection, _ in waiting:
        connection.close()


def test_every_list_of_large_reports_is_complete(server, town):
    photo, fields = jpeg(), {f"f{index}": "e" * 3200 for index in range(100)}
    posted = [
        town.post_photo(photo, "town", latitude=50, longitude=14, title=str(index), fields=fields)["id"]
        for index in range(15)
    ][::-1]

    for path in ["reports?limit=100", "reports?bbox=13.9,49.9,14.1,50.1", "feed?order=ranked", "own-posts?limit=99"]:
        lists = list(pages(town, f"{API}/{path}"))
        assert len(lists) == 2 and sorted(report["id"] for page in lists for report in page) == sorted(posted), path

    seen, changes = [], {"cursor": "", "has_more": True}
    while changes["has_more"]:
        changes = town.call("GET", f"{API}/changes?bbox=13,49,15,51&cursor={changes['cursor']}")
        seen += [report["id"] for report in changes["reports"]]
    assert sorted(seen) == sorted(posted)

    seen, link = [], "/ogc/collections/town/items?limit=100"
    while link:
        page = town.call("GET", link.removeprefix(server.url))
        seen += [feature["id"] for feature in page["features"]]
        link = next((each["href"] for each in page["links"] if each["rel"] == "next"), None)
    assert seen == posted

    requests = f"{server.url}/open311/town/v2/requests"
    assert [each["service_request_id"] for each in json.loads(fetch(f"{requests}.json")[1])] == posted
    assert [
        each.text for each in ElementTree.fromstring(fetch(f"{requests}.xml")[1]).iter("service_request_id")
    ] == posted
    exported = csv.DictReader(io.StringIO(town.send("GET", f"{API}/export?format=csv").decode("utf-8-sig")))
    assert [row["id"] for row in exported] == posted
    assert fetch(f"{server.url}/projects/town/feed.atom")[1].count(b"<entry>") == 15

    for report in posted[:7]:
        town.call("PATCH", f"{API}/reports/{report}", {"fields": {key: "f" * 3200 for key in fields}})
    history = list(pages(town, f"{API}/events?limit=1000"))
    assert len(history) == 2 and sum(event["action"] == "report.edited" for page in history for event in page) == 7


def test_open311_with_20_000_choices_that_share_a_code(server, town):
    choices = ["a" + f"{index:015b}".replace("0", ".").replace("1", "!") for index in range(20_000)]
    form = {"key": "report", "name": "Report", "fields": [{"key": "kind", "kind": "choice", "choices": choices}]}
    town.call("PUT", f"{API}/forms", {"forms": [form]})
    town.post_photo(jpeg(), "town", latitude=50, longitude=14, fields={"kind": choices[-1]})

    url = f"{server.url}/open311/town/v2"
    codes = [service["service_code"] for service in json.loads(fetch(f"{url}/services.json")[1])]
    assert len(set(codes)) == 20_001 and codes[:3] + codes[-2:] == ["a", "a_", "a__", "a_19999", "report"]
    (request,) = json.loads(fetch(f"{url}/requests.json?service_code=a_19999")[1])
    assert request["service_code"] == "a_19999"
    assert json.loads(fetch(f"{url}/requests.json?service_code=report")[1]) == []
