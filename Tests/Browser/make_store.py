"""Saves a small store of today's format, with what the server says about it. Run it once for each new format:

.build/python/bin/python -m tools.cluster .build/python/bin/python Tests/Browser/make_store.py
"""

import json
import os
import sqlite3
import subprocess
import tarfile
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

import community
import land
from harness import Server, eventually, trigpoint
from photos import jpeg


def fill(server, folder):
    """Fills the store. Returns an admin, and API paths that together show all of its contents."""
    admin, town, fields = server.add_user("admin", "--admin"), community.API, land.API
    owner = community.found(server)
    ada = community.join(server, "ada")
    post = community.post(ada, "Béton 中", description="Poured\nand cured")["id"]
    owner.call("PUT", f"{town}/reports/{post}/vote", {"value": 1})
    owner.call("PUT", f"{town}/reports/{post}/comments/{uuid.uuid4()}", {"text": "Nice"})
    ada.send("PUT", "/api/v1/account/picture", jpeg(smooth=True))
    binned, erased = (community.post(ada, title, seed)["id"] for seed, title in enumerate(["Binned", "Erased"], 1))
    for report in binned, erased:
        ada.send("DELETE", f"{town}/reports/{report}")
    ada.send("DELETE", f"{town}/bin/{erased}")
    admin.call("PUT", f"{town}/quota", {"quota_bytes": 10**9})

    owner.call("POST", "/api/v1/projects", {"slug": "fields", "preset": "inspection"})
    community.add_land(owner, fields)
    farmer = land.add_farmer(server, owner)
    owner.send("POST", f"{fields}/member-import", b"user,name,email,reference\nfarmer,Jan,,1\n,Els,els@example.org,2")
    draft = {"name": "Gate", "assignee": "1", "reference": "T1", "attributes": {"Claim": "77"}}
    task = owner.call("POST", f"{fields}/tasks", draft)["id"]
    photo = jpeg((52.375, 4.875), 90, "2026:05:01 10:00:00", smooth=True, seed=3)
    evidence = farmer.post_photo(photo, title="Gate", fields={"crop": "barley"})["id"]
    farmer.call("POST", f"{fields}/tasks/{task}/steps", {"step": "provide", "reports": [evidence]})

    owner.call("POST", "/api/v1/projects", {"slug": "streets", "preset": "litter"})
    (folder / "dumps.csv").write_text(
        "lat,lon,title,status,time\n42.1,20.7,Tyres,open,2026-01-05\n42.2,20.8,Sofa,cleaned,2026-02-05"
    )
    trigpoint("import", folder / "dumps.csv", "--project", "streets", user=owner).check_returncode()
    streets = "/api/v1/projects/streets"
    community.add_land(owner, streets)
    owner.call("PUT", f"{streets}/terms", {"terms": "Be truthful."})
    owner.call("PATCH", streets, {"site": {"colour": "#1a5e3a"}, "targets": {"other_days": 5}})
    bags = owner.post_photo(jpeg(seed=5, smooth=True), "streets", latitude=52.008, longitude=5.008, terms=1)["id"]
    owner.call("PUT", f"{streets}/reports/{bags}/updates/{uuid.uuid4()}", {"text": "Booked in"})
    prize = "/api/v1/projects/prize"
    owner.call("POST", "/api/v1/projects", {"slug": "prize", "preset": "campaign"})
    entry = ada.post_photo(jpeg(seed=6, smooth=True), "prize", title="Heron")["id"]
    ada.call("PUT", f"{prize}/entrant", {"real_name": "Ada Vos", "contact": "0123"})
    owner.call("PUT", f"{prize}/reports/{entry}/score", {"score": 9})
    owner.call("PATCH", prize, {"community": {"closes_on": "2020-01-01"}})
    owner.call("PUT", f"{prize}/result", {"basis": "jury"})
    site = "/api/v1/projects/site"
    owner.call("POST", "/api/v1/projects", {"slug": "site", "preset": "site"})
    crew = owner.call("PUT", f"{site}/crews/{uuid.uuid4()}", {"name": "North", "members": ["owner"]})["id"]
    owner.call("PUT", f"{site}/jobs/{uuid.uuid4()}", {"number": "7", "crew": crew, "checklist": ["Roof"]})
    owner.post_photo(jpeg(seed=4, smooth=True), "site", fields={"job_number": "7"}, shot="Roof")
    owner.call(
        "PUT", f"{site}/alerts/{uuid.uuid4()}", {"field": "category", "value": "safety", "recipients": ["owner"]}
    )
    owner.call("POST", f"{site}/galleries", {"name": "School", "filter": "field.job_number=7"})
    owner.call("PUT", f"{site}/letterhead", {"firm": "Bright & Söhne"})
    layer = {"name": "Plan", "credit": "Us", "service": "xyz", "address": "https://maps.example/{z}/{x}/{y}"}
    admin.call("POST", "/api/v1/layers", layer | {"project": "site"})
    eventually(lambda: b"trigpoint_jobs_waiting{" not in admin.send("GET", "/metrics"))

    shared = ["", "/reports", "/clusters", "/members", "/events", "/forms", "/storage", "/bin"]
    paths = [f"/api/v1/projects/{slug}{part}" for slug in ["town", "fields", "streets"] for part in shared]
    paths += [f"{fields}/{part}" for part in ["tasks", "tasks?q=77&only=findings", "areas", "paths"]]
    paths += [f"{site}/{part}" for part in ["reports", "jobs", "crews", "alerts", "letterhead", "galleries"]]
    paths += [f"{town}/reports/{post}/comments", f"{town}/people/ada", f"{town}/reports?q=beton", "/api/v1/users"]
    paths += [f"{streets}/terms", f"{streets}/reports/{bags}/updates", f"{prize}/result"]
    paths += ["/api/v1/layers", f"{site}/map-layers"]
    return admin, paths


with tempfile.TemporaryDirectory() as name:
    folder, database = Path(name), os.environ.pop("TRIGPOINT_TEST_DATABASE")
    with Server(folder / "data") as server:
        admin, paths = fill(server, folder)
        replies = {path: admin.call("GET", path) for path in paths}
    (folder / "known.json").write_text(json.dumps({"token": admin.token, "replies": replies}))
    with closing(sqlite3.connect(folder / "data/trigpoint.sqlite")) as store:
        [number] = store.execute("PRAGMA user_version").fetchone()

    subprocess.run(["psql", "-Xq", database, "--command", "CREATE SCHEMA saved"], check=True)
    trigpoint(
        "migrate", "--data", folder / "data", "--database", f"{database}?options=-csearch_path%3Dsaved"
    ).check_returncode()
    for unwanted in "moved", "reserve":
        (folder / "data" / unwanted).unlink()
    subprocess.run(["pg_dump", database, "--schema=saved", "--no-owner", f"--file={folder}/postgres.sql"], check=True)
    with tarfile.open(Path(__file__).parent / f"stores/format-{number}.tar.xz", "x:xz") as archive:
        for entry in "data", "known.json", "postgres.sql":
            archive.add(folder / entry, entry)
