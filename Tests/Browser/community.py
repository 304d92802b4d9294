"""Helpers for the open project `town` and its participants."""

import sqlite3
import uuid
from contextlib import closing

from harness import User
from photos import jpeg

API = "/api/v1/projects/town"
HERE = {"latitude": 52.375, "longitude": 4.875}
METRE = 1 / 111_195
RING = [[5.0, 52.0], [5.0, 52.01], [5.01, 52.01], [5.01, 52.0], [5.0, 52.0]]
HOLE = [[5.002, 52.002], [5.004, 52.002], [5.004, 52.004], [5.002, 52.002]]
AT_HERE = {"script": "navigator.geolocation.getCurrentPosition = answer => answer(fix());"}


def north(metres):
    return {"latitude": HERE["latitude"] + metres * METRE}


def found(server, preset="nearby", name="Our town", **edit):
    """Creates the project `town`, and returns its owner."""
    owner = server.add_user("owner")
    owner.call("POST", "/api/v1/projects", {"slug": "town", "name": name, "preset": preset})
    if edit:
        owner.call("PATCH", API, edit)
    return owner


def join(server, nickname):
    nobody = User("", server.url, "")
    nobody.headers = {}
    session = nobody.call("POST", f"{API}/participants", {"nickname": nickname})["session"]
    return User(nickname, server.url, session["token"])


def post(user, title, seed=0, **report):
    return user.post_photo(jpeg(seed=seed, smooth=True), "town", **{"title": title} | HERE | report)


def release_all(reviewer, project="town"):
    reviewer.call("POST", f"/api/v1/projects/{project}/releases", {"before": "2999-01-01T00:00:00Z"})


def age_accounts(server):
    """Makes every account over a day old, which it must be before its flags count."""
    with closing(sqlite3.connect(server.data / "trigpoint.sqlite")) as store, store:
        store.execute("UPDATE users SET created_at = created_at - 90000000")


def join_in_app(phone, nickname):
    phone.page.goto("/app/#feed=town")
    phone.tab("Join")
    phone.page.get_by_label("Nickname").fill(nickname)
    phone.send_sheet("Join")
    return phone


def enter_contest(phone):
    """Sends the open draft as a first entry, which needs a name and a contact."""
    sheet(phone).get_by_role("button", name="Send", exact=True).click()
    phone.page.get_by_label("Real name").fill("Ada Lovelace")
    phone.page.get_by_label("E-mail address or phone number").fill("ada@example.org")
    phone.send_sheet()


def sheet(phone):
    return phone.page.get_by_role("dialog").last


def close_sheet(phone):
    sheet(phone).get_by_role("button", name="Close").first.click()


def add_land(owner, api=API):
    geometry = {"type": "Polygon", "coordinates": [RING, HOLE]}
    owner.call("PUT", f"{api}/areas/{uuid.uuid4()}", {"name": "Ward <1>", "geometry": geometry})
    points = [{"latitude": y, "longitude": x, "time": f"2026-05-01T10:0{n}:00Z"} for n, (x, y) in enumerate(RING)]
    owner.call("PUT", f"{api}/paths/{uuid.uuid4()}", {"name": "Round & round", "points": points})
