"""A store that an earlier release wrote opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

from harness import Server, User

STORES = Path(__file__).parent / "stores"
WORKS = "/api/v1/projects/works"
SUBMITTED = {
    "id": "00000000-0000-4000-8000-000000000001",
    "title": "Béton 中",
    "description": "Poured\nand cured",
    "latitude": 52.375,
    "longitude": 4.875,
    "fields": {"job_number": "J-4711b", "Lot é": 7, "category": "own word", "tags": ["a", "b"], "done": True},
}


def test_format_1_gains_forms_search_and_review_and_loses_nothing(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    with closing(sqlite3.connect(data / "trigpoint.sqlite")) as store:
        store.executescript((STORES / "format-1.sql").read_text())

    with Server(data) as server:
        owner = User("owner", server.url, server.run("token", "create", "owner"))
        [form] = owner.call("GET", f"{WORKS}/forms")["forms"]
        assert [(field["key"], field["is_required"]) for field in form["fields"]] == [
            ("job_number", True),
            ("Lot é", True),
        ]
        assert owner.call("GET", "/api/v1/projects/streets/forms")["forms"][0]["fields"] == []

        [report] = owner.call("GET", f"{WORKS}/reports?q=BETON+4711&field.job_number=j-4711B")["features"]
        assert report["properties"]["fields"] == SUBMITTED["fields"]
        assert report["properties"]["description"] == SUBMITTED["description"]
        assert report["geometry"]["coordinates"] == [4.875, 52.375]

        [post] = owner.call("GET", f"{WORKS}/feed?latitude=52.385&longitude=4.875")["features"]
        assert (post["id"], post["properties"]["distance_m"]) == (report["id"], 1112)

        photo = (STORES / "format-1.jpg").read_bytes()
        assert owner.post_photo(photo, "works", **SUBMITTED) == report
        assert (
            owner.post_photo(photo, "works", fields=SUBMITTED["fields"])["properties"]["fields"] == SUBMITTED["fields"]
        )

        reviews = {each["slug"]: each["settings"]["review"] for each in owner.call("GET", "/api/v1/projects")["items"]}
        assert reviews == {
            "fields": {"approved": "accepted", "rejected": "declined"},
            "streets": None,
            "works": {"approved": "approved", "rejected": "rejected"},
        }
