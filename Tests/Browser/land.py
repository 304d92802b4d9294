"""Helpers for inspection tests: a parcel of 100 by 100 m, whose south-west corner is the fake GPS's start."""

import uuid

from harness import eventually
from playwright.sync_api import expect

API = "/api/v1/projects/fields"
EDGE = [(0, 0), (100, 0), (100, 100), (0, 100)]


def place(east, north):
    return {"latitude": 52.375 + north / 111_274.6, "longitude": 4.875 + east / 68_101.1}


def parcel(name="Long meadow", corners=EDGE):
    ring = [[place(*corner)["longitude"], place(*corner)["latitude"]] for corner in [*corners, corners[0]]]
    return {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}


def add_parcel(owner):
    return owner.call("PUT", f"{API}/areas/{uuid.uuid4()}", {"name": "Long meadow", "geometry": parcel()["geometry"]})


def add_farmer(server, owner, name="farmer"):
    farmer = server.add_user(name)
    owner.call("PUT", f"{API}/members/{name}", {"role": "contributor"})
    return farmer


def walk(phone, corners):
    walk_through(phone, [place(*corner) for corner in corners])


def walk_through(phone, positions):
    """Feeds positions to a path that is being recorded, and then stops the fake GPS."""
    for position in positions:
        phone.page.evaluate("place => window.receiver = { ...place, accuracy: 3, age: 0, north: 0 }", position)
        eventually(lambda position=position: position.items() <= ([{}] + phone.points())[-1].items())
    phone.page.evaluate("window.receiver = null")


def open_task(phone, name):
    phone.tab("Tasks")
    phone.button(name).click()
    return phone.page.get_by_role("dialog", name=name)


def take_photos(phone, count):
    """Takes photos for the task that is open."""
    phone.button("Take photos").click()
    for number in range(1, count + 1):
        phone.button("Take photo", exact=True).click()
        expect(phone.button(f"Done: {number} photo")).to_be_enabled()
    phone.button("Done:").click()
