import io
import itertools
from xml.etree import ElementTree

import pytest
import requests
from community import API, found
from georeport import GeoReport
from harness import fetch
from photos import jpeg
from playwright.sync_api import expect

# The client was written for Python 2, and this is all that it misses.
itertools.ifilter = filter
from three import Three  # noqa: E402


@pytest.fixture
def town(server):
    """A project that has chosen to publish requests at once, with their addresses."""
    owner = found(server, "litter", features={"hold_for_release": False})
    forms = owner.call("GET", f"{API}/forms")["forms"]
    forms[0]["fields"].append({"key": "open311_address", "kind": "text"})
    owner.call("PUT", f"{API}/forms", {"forms": forms})
    return owner


@pytest.fixture
def url(server):
    return f"{server.url}/open311/town/v2/"


@pytest.fixture
def key(town):
    return town.call("POST", f"{API}/passes", {"kind": "open311", "name": "FixMyStreet"})["secret"]


def test_three_posts_with_a_photo_and_both_clients_read(town, url, key):
    client = Three(url, api_key=key)
    assert client.discovery()["endpoints"][0]["url"] == url.rstrip("/")
    assert {"furniture", "dog_mess", "report"} < {service["service_code"] for service in client.services()}
    details = {"lat": "50.08", "long": "14.42", "description": "Sofa & <more>", "email": "resident@example.org"}
    (receipt,) = client.post("furniture", media=io.BytesIO(jpeg()), **details, **{"attribute[size]": "Large"})
    client.post("dog_mess", address="Main Street 1", media_url="http://127.0.0.1:9/never.jpg")

    report = town.call("GET", f"{API}/reports/{receipt['service_request_id']}")["properties"]
    assert report["fields"] == {"kind": "furniture", "size": "large", "open311_email": "resident@example.org"}
    for address in f"{town.url}{API}/reports", f"{url}requests.json", f"{town.url}{API}/export?format=csv":
        assert b"resident@" not in fetch(address)[1]
    (request,) = client.requests("furniture")
    assert (request["status"], request["lat"], fetch(request["media_url"])[0]) == ("open", 50.08, 200)
    assert [len(client.requests(**query)) for query in ({"status": "closed"}, {"service_code": "report"}, {})] == [
        0,
        0,
        2,
    ]
    assert [[each["address"] for each in client.requests(count=1, page=page)] for page in (1, 2, 3)] == [
        ["Main Street 1"],
        [None],
        [],
    ]

    for output in "json", "xml":
        reader = GeoReport(url, output_format=output)
        assert "Dog mess" in [service["service_name"] for service in reader.get_service_list()]
        assert "singlevaluelist" in str(reader.get_service_definition("furniture"))
        assert len(reader.get_service_requests()) == 2
        assert "Sofa & <more>" in str(reader.get_service_request(receipt["service_request_id"]))


def test_rounding_hides_addresses_from_before_and_after(town, url, key):
    form = {"api_key": key, "service_code": "litter", "lat": 0, "long": 0, "address_string": "Home Street 12"}
    requests.post(f"{url}requests.json", form)
    assert [(each["lat"], each["address"]) for each in Three(url).requests()] == [(None, "Home Street 12")]
    town.call("PATCH", API, {"community": {"feed_order": "ranked", "flag_threshold": 3, "rounding_m": 1000}})
    assert b"Home" not in fetch(f"{town.url}{API}/reports")[1]
    requests.post(f"{url}requests.json", form)
    assert [each["address"] for each in Three(url).requests()] == [None, None]


def test_what_fixmystreet_sends_and_polls(town, url, key):
    def send(resource, files=None, **form):
        reply = requests.post(f"{url}{resource}.xml", {"api_key": key} | form, files=files)
        assert reply.status_code == 200, reply.text
        return ElementTree.fromstring(reply.content)

    def updates():
        root = ElementTree.fromstring(fetch(f"{url}servicerequestupdates.xml?api_key={key}")[1])
        return [(each.findtext("update_id"), each.findtext("status"), each.findtext("description")) for each in root]

    town.call("PATCH", API, {"features": {"comments": True}})
    files = {"photo1": ("1.jpg", jpeg(seed=1)), "photo2": ("2.jpg", jpeg(seed=2))}
    request = send("requests", files, service_code="litter", lat=51, long=0, description="One\r\nTwo").findtext(
        "request/service_request_id"
    )
    report = town.call("GET", f"{API}/reports/{request}")["properties"]
    assert (len(report["photos"]), report["description"]) == (2, "One\nTwo")

    town.call("PATCH", f"{API}/reports/{request}", {"status": "scheduled"})
    update = {"update_id": "9", "service_request_id": request, "status": "FIXED", "description": "Gone"}
    number = send("servicerequestupdates", **update).findtext("request_update/update_id")
    seen = updates()
    assert [each[1:] for each in seen] == [
        ("ACTION_SCHEDULED", "The status is now scheduled."),
        ("FIXED", "The status is now cleaned."),
        ("FIXED", "Gone"),
    ]
    town.call("PATCH", f"{API}/reports/{request}", {"status": "open"})
    assert send("servicerequestupdates", **update).findtext("request_update/update_id") == number == seen[-1][0]
    assert updates()[:-1] == seen and updates()[-1][1] == "OPEN"


def shown_by_fixmystreet(status):
    """The state that `map_state` in FixMyStreet's perllib/Open311.pm gives a status, by default."""
    state = status.lower().replace("_", " ")
    return {"open": "confirmed", "closed": "fixed", "no further action": "unable to fix"}.get(state, state)


def test_statuses_keep_their_meaning_in_both_directions(town, url, key):
    form = {"api_key": key, "service_code": "litter", "lat": 1, "long": 2}
    request = requests.post(f"{url}requests.json", form).json()[0]["service_request_id"]
    steps = [
        ("NOT_COUNCILS_RESPONSIBILITY", "rejected", "unable to fix"),
        ("CLOSED", "rejected", "unable to fix"),
        ("FIXED", "cleaned", "fixed"),
        ("REOPEN", "open", "confirmed"),
        ("IN_PROGRESS", "scheduled", "action scheduled"),
        ("OPEN", "scheduled", "action scheduled"),
        ("FOR_TRIAGE", "open", "confirmed"),
        ("DUPLICATE", "duplicate", "duplicate"),
    ]
    for number, (sent, status, shown) in enumerate(steps):
        update = {"api_key": key, "update_id": number, "service_request_id": request, "status": sent}
        assert requests.post(f"{url}servicerequestupdates.json", update).status_code == 200, sent
        assert town.call("GET", f"{API}/reports/{request}")["properties"]["status"] == status
        assert shown_by_fixmystreet(requests.get(f"{url}servicerequestupdates.json").json()[-1]["status"]) == shown
    assert Three(url).requests()[0]["status"] == "closed"


def test_refusals_have_the_protocols_shape(town, url, key):
    good = {"api_key": key, "service_code": "litter", "lat": "1", "long": "2"}
    for change, status in (
        ({"api_key": ""}, 403),
        ({"api_key": "x"}, 403),
        ({"service_code": "x"}, 404),
        ({"lat": "nan"}, 400),
        ({"lat": "", "long": ""}, 400),
    ):
        reply = requests.post(f"{url}requests.json", good | change)
        assert (reply.status_code, reply.json()[0]["code"]) == (status, status)
    status, body = fetch(f"{url}requests.xml?start_date=2026-01-01T00:00:00Z&end_date=2026-12-01T00:00:00Z")
    assert (status, ElementTree.fromstring(body).findtext("error/code")) == (400, "400")
    assert requests.get(f"{town.url}{API}/reports", headers={"Authorization": f"Bearer {key}"}).status_code == 401

    town.call("PATCH", API, {"features": {"approval": True}})
    assert "reviewer" in requests.post(f"{url}requests.json", good).json()[0]["service_notice"]
    assert fetch(f"{url}requests.json") == (200, b"[]")
    town.call("PATCH", API, {"is_public": False})
    assert (fetch(f"{url}services.json")[0], requests.post(f"{url}requests.json", good).status_code) == (404, 404)


def test_an_owner_makes_and_revokes_a_key_in_the_console(town, url, open_page):
    console = open_page(town)
    console.page.on("dialog", lambda dialog: dialog.accept())
    console.page.goto("/projects/town/connections")
    console.submit("Make a key", {"Who it is for": "City app"})
    form = {
        "api_key": console.page.get_by_label("API key").input_value(),
        "service_code": "litter",
        "lat": 1,
        "long": 2,
    }
    assert requests.post(f"{url}requests.json", form).status_code == 200
    console.submit("Revoke")
    expect(console.page.get_by_text("City app")).to_have_count(0)
    assert requests.post(f"{url}requests.json", form).status_code == 403
