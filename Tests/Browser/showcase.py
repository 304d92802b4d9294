"""Creates a project of each kind, with content on every screen. The functions return the ids that tests need."""

import uuid

from community import HERE, north
from land import EDGE, add_parcel, place
from photos import jpeg


def add_project(owner, slug, name, preset):
    """Creates a project, and returns its API path."""
    owner.call("POST", "/api/v1/projects", {"slug": slug, "name": name, "preset": preset})
    return f"/api/v1/projects/{slug}"


def add_report(user, slug, title, metres_north=0, **report):
    position = HERE | north(metres_north)
    photo = jpeg(tuple(position.values()), heading=40, taken="2026:05:31 14:30:00", seed=title, smooth=True)
    return user.post_photo(photo, slug, title=title, **report)["id"]


def job_site(owner):
    api = add_project(owner, "depot", "Depot", "site")
    fields = {"job_number": "J-17", "category": "safety", "keywords": ["roof"]}
    reports = [
        add_report(owner, "depot", title, 300 * number, description="No rail on the north side.", fields=fields)
        for number, title in enumerate(["Trench", "Scaffold", "Skip"])
    ]
    owner.call("DELETE", f"{api}/reports/{reports.pop()}")
    return reports


def inspection(owner):
    """Creates the owner's tasks “Mown”, whose answer waits for a decision, and “Gate”, which has no answer."""
    api = add_project(owner, "fields", "Fields", "inspection")
    draft = {"assignee": owner.name, "area": add_parcel(owner)["id"], "instructions": "Show it.", "due": "2099-06-30"}
    answered, new = (owner.call("POST", f"{api}/tasks", draft | {"name": name})["id"] for name in ["Mown", "Gate"])
    points = [place(*corner) | {"time": f"2026-05-01T10:00:0{n}Z"} for n, corner in enumerate(EDGE)]
    path = owner.call("PUT", f"{api}/paths/{uuid.uuid4()}", {"name": "Edge", "points": points})["id"]
    *reports, _ = [add_report(owner, "fields", title, 50) for title in ["Stubble", "Bales", "Hinge"]]
    owner.call("POST", f"{api}/tasks/{answered}/steps", {"step": "provide", "reports": reports, "paths": [path]})
    return answered, new


def litter(owner):
    """Creates five reports that form a blackspot, and a round that visits two of them."""
    api = add_project(owner, "streets", "Clean streets", "litter")
    reports = [add_report(owner, "streets", f"Bag {n}", 10 + 4 * n, fields={"kind": "litter"}) for n in range(5)]
    owner.call("POST", f"{api}/rounds", {"name": "Monday", "assignee": owner.name, "reports": reports[:2]})
    return reports


def campaign(owner, neighbour):
    """Creates the owner's post “Heron”, with a place, a vote, a comment and a flag."""
    api = add_project(owner, "town", "Our town", "campaign")
    quay = owner.call("PUT", f"{api}/places/{uuid.uuid4()}", {"name": "West quay"} | HERE)["id"]
    add_report(owner, "town", "Barge", 30, place=quay)
    heron = add_report(owner, "town", "Heron", description="Every morning.", place=quay, licence="CC-BY-4.0")
    neighbour.call("POST", f"{api}/participants", {"nickname": None})
    neighbour.call("PUT", f"{api}/reports/{heron}/vote", {"value": 1})
    neighbour.call("PUT", f"{api}/reports/{heron}/comments/{uuid.uuid4()}", {"text": "Lovely"})
    neighbour.call("POST", f"{api}/reports/{heron}/flags", {"reason": "Not a heron"})
    neighbour.call("POST", f"{api}/feedback", {"text": "More benches"})
    return heron
