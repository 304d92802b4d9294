"""Tests that a store from an earlier release is upgraded with nothing lost."""

import hashlib
import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import tarfile
import uuid
from contextlib import closing
from pathlib import Path

import community
import pytest
from harness import PASSWORD, Server, User, eventually, fetch, trigpoint
from photos import jpeg
from PIL import Image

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

    with Server(data, store=[]) as server:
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
        [job] = owner.call("GET", f"{WORKS}/jobs")["items"]
        assert (job["number"], job["is_confirmed"], job["latest"]["id"]) == ("J-4711b", True, report["id"])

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


def without_new_keys(found, known):
    """`found` without the keys that `known` lacks, which later releases have added."""
    if isinstance(found, dict) and isinstance(known, dict):
        return {key: without_new_keys(value, known[key]) for key, value in found.items() if key in known}
    if isinstance(found, list) and isinstance(known, list) and len(found) == len(known):
        return list(map(without_new_keys, found, known))
    return found


def apply_format_12_upgrade(replies):
    """Changes the saved replies of format 12 in exactly the ways that its upgrade should."""
    replies["/api/v1/projects/fields"]["settings"]["features"].append("keeps_records")
    replies["/api/v1/projects/streets"]["settings"]["features"].insert(3, "hold_for_release")
    # The town's distance is from the public position, which is now rounded.
    for path, reply in replies.items():
        if path.startswith("/api/v1/projects/town/"):
            for report in reply.get("features", []):
                if town := report["properties"].get("town"):
                    town["distance_m"] = 1179


def unpack(archive, folder):
    """Unpacks a saved store. Returns its expected replies, and the options with which to open it."""
    with tarfile.open(archive) as files:
        files.extractall(folder)
    store = []
    if database := os.environ.get("TRIGPOINT_TEST_DATABASE"):
        # Tests run side by side, so each gets a schema of its own.
        schema = f"saved_{uuid.uuid4().hex}"
        dump = re.sub(r"\bsaved(?=[.;])", schema, (folder / "postgres.sql").read_text())
        subprocess.run(["psql", "-Xq", "-vON_ERROR_STOP=1", database], input=dump, text=True, check=True)
        store = ["--database", f"{database}?options=-csearch_path%3D{schema}"]
    return json.loads((folder / "known.json").read_text()), store


def test_format_12_gets_the_safe_behaviour(tmp_path):
    known, store = unpack(STORES / "format-12.tar.xz", tmp_path)
    with Server(tmp_path / "data", store=store) as server:
        admin = User("admin", server.url, known["token"])

        def as_a_stranger(path):
            return json.loads(fetch(f"{server.url}/api/v1/projects/{path}")[1])["features"]

        [shown] = as_a_stranger("town/reports")
        assert admin.call("GET", "/api/v1/projects/town")["settings"]["community"]["rounding_m"] == 500
        assert shown["properties"]["title"] == "Béton 中" and shown["geometry"]["coordinates"] != [4.875, 52.375]
        assert [marker["geometry"] for marker in as_a_stranger("town/clusters")] == [shown["geometry"]]

        dumps = [each["properties"] for each in as_a_stranger("streets/reports")]
        assert [(each["title"], each["awaits_release"]) for each in dumps] == [("", True)] * 2
        assert (
            admin.call("POST", "/api/v1/projects/streets/releases", {"before": "2999-01-01T00:00:00Z"})["released"] == 2
        )
        assert len(as_a_stranger("streets/reports?q=sofa")) == 1

        admin.post_photo(jpeg(seed=8), "streets", fields={"kind": "litter", "email": "ada@example.org"})
        assert as_a_stranger("streets/reports")[0]["properties"]["fields"] == {"kind": "litter"}


@pytest.mark.parametrize("archive", sorted(STORES.glob("format-*.tar.xz")), ids=lambda path: path.name)
def test_a_saved_store_gives_the_same_answers_and_takes_more(archive, tmp_path):
    known, store = unpack(archive, tmp_path)
    if archive.name == "format-12.tar.xz":
        apply_format_12_upgrade(known["replies"])

    if int(re.sub(r"\D", "", archive.name)) < 22:
        features = known["replies"]["/api/v1/projects/streets"]["settings"]["features"]
        features.insert(features.index("hold_for_release") + 1, "hide_faces")

    with Server(tmp_path / "data", store=store) as server:
        admin = User("admin", server.url, known["token"])
        for path, reply in known["replies"].items():
            assert without_new_keys(admin.call("GET", path), reply) == reply, path
        for project in "town", "fields":
            [photo] = admin.reports(project)[0]["properties"]["photos"]
            assert hashlib.sha256(admin.send("GET", photo["original_url"])).hexdigest() == photo["sha256"]
        assert admin.call("POST", "/api/v1/session", {"login": "owner", "password": PASSWORD})["token"]
        admin.post_photo(jpeg(seed=9), title="Béton")
        assert len(admin.call("GET", "/api/v1/projects/fields/reports?q=beton")["features"]) == 1
        assert server.run("check").endswith("all is well.")


def test_old_tasks_are_searched_and_checked_and_copies_of_old_photos_found(tmp_path):
    with tarfile.open(STORES / "format-12.tar.xz") as archive:
        archive.extractall(tmp_path)
    with Server(tmp_path / "data", store=[]) as server:
        owner, fields = User("owner", server.url, server.run("token", "create", "owner")), "/api/v1/projects/fields"
        (task,) = eventually(lambda: owner.call("GET", f"{fields}/tasks?q=gat&only=findings")["items"])
        old = owner.call("GET", f"{fields}/reports/{task['reports'][0]}")
        picture = Image.open(io.BytesIO(owner.send("GET", old["properties"]["photos"][0]["original_url"])))
        picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(copy := io.BytesIO(), "JPEG")
        findings = f"{fields}/reports/{owner.post_photo(copy.getvalue())['id']}/findings"
        eventually(lambda: old["id"] in json.dumps(owner.call("GET", findings)))


def test_a_backup_with_no_generations_restores_and_is_taken_over(tmp_path):
    with tarfile.open(STORES / "format-12.tar.xz") as files:
        files.extractall(tmp_path)
    data, backup = tmp_path / "data", tmp_path / "backup"
    for folder in "originals", "portraits":
        shutil.copytree(data / folder, backup / folder)
    with closing(sqlite3.connect(data / "trigpoint.sqlite")) as store:
        store.execute("VACUUM INTO ?", [str(backup / "backup.sqlite")])
        (backup / "store-id").write_text(store.execute("SELECT id FROM identity").fetchone()[0] + "\n")

    def succeed(*arguments):
        result = trigpoint(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    succeed("restore", backup, "--data", tmp_path / "first")
    summary = succeed("backup", "--data", data, "--output", backup)
    assert ": 0 new" in summary and "2 generations" in summary
    [earlier] = (backup / "earlier").iterdir()
    succeed("restore", earlier, "--data", tmp_path / "second")
    for folder in "first", "second":
        assert "all is well" in succeed("check", "--data", tmp_path / folder)


def test_an_earlier_releases_archive_is_upgraded_too(tmp_path):
    archive = tmp_path / "town.zip"
    with Server(tmp_path / "old", store=[]) as server:
        owner = community.found(server, "litter", features={"hold_for_release": False})
        community.post(owner, "Call me")
        # Simulate the rows of an older archive, as the migration leaves them.
        with closing(sqlite3.connect(server.data / "trigpoint.sqlite")) as store, store:
            store.execute("UPDATE projects SET upgrade_step = 0")
        trigpoint("export", "--project=town", "--format=archive", "--output", archive, user=owner).check_returncode()
    with Server(tmp_path / "new") as server:
        trigpoint("import", archive, "--project=town", user=server.add_user("admin", "--admin")).check_returncode()
        [report] = json.loads(fetch(f"{server.url}{community.API}/reports")[1])["features"]
        assert (report["properties"]["title"], report["properties"]["awaits_release"]) == ("", True)
