"""Seeds the store that the sweep asks: a busy project that uses every feature, beside a quiet one."""

import hashlib
import io
import json
import os
import sqlite3
import tempfile
import time
import uuid
from contextlib import closing
from pathlib import Path

from PIL import Image

from ...media import pdf, video
from ..client import Client
from ..filling import fill
from ..photos import blank
from ..scale.dataset import Dataset, Position
from ..server import PROJECT, Server

FEATURES = ["feed", "places", "votes", "comments", "licences", "leaderboard", "paths", "findings", "open_joining"]
REPORTS_A_PERSON = 25
DAY = 86_400

Values = dict[str, str]


def prepare(server: Server, size: int) -> Values:
    """Seeds the store unless an earlier run has. Returns the roles' tokens and what fills the rows' placeholders."""
    file = server.data / "sweep.json"
    if not file.exists():
        file.write_text(json.dumps(_seed(server, size), indent=1))
    return dict(json.loads(file.read_text()))


def _seed(server: Server, size: int) -> Values:
    dataset = Dataset(size)
    owner = Client(server, server.token)
    owner.call("PATCH", PROJECT, {"features": {"jobs": True}})
    fill(server, dataset)
    contributor, participant = (Client.of_new_user(server, name) for name in ("contributor", "participant"))
    owner.call("PATCH", PROJECT, {"features": dict.fromkeys(FEATURES, True)})
    owner.call("PUT", f"{PROJECT}/members/contributor", {"role": "contributor"})
    participant.call("POST", f"{PROJECT}/participants", {"nickname": None})
    values = {"owner": server.token, "contributor": str(contributor.token), "participant": str(participant.token)}
    values |= _views_and_dates(dataset) | _samples(owner, contributor, dataset.cities[0])
    values |= _job_samples(owner, dataset.cities[0])
    participant.call("PUT", "/api/v1/account/picture", blank(), "image/jpeg")
    _add_quiet_project(owner, contributor, dataset.cities[0])
    server.wait_for_pictures()
    server.stop()
    values |= _dress(server.store, size, values["report"])
    server.run("check", "--rebuild-counts")
    server.start()
    return values


def _views_and_dates(dataset: Dataset) -> Values:
    """Views of the largest city, which holds a sixth of the reports, of the smallest, and of the open sea."""
    city, now = dataset.cities[0], time.time()
    views = {"world": ((20, 0), 2), "city": (city, 12), "street": (city, 16), "town": (dataset.cities[-1], 12)}
    values = {name: dataset.view(*view).bbox for name, view in views.items()} | {"sea": "-31,-31,-30,-30"}
    for name, days in {"yesterday": 1, "last_week": 7, "months_ago": 180, "more_months_ago": 210}.items():
        values[name] = time.strftime("%Y-%m-%d", time.gmtime(now - days * DAY))
    return values | {"here": f"latitude={city[0]}&longitude={city[1]}", "now": _moment(now)}


def _samples(owner: Client, contributor: Client, city: Position) -> Values:
    """Makes one of each thing that is easier to make through the API than in SQL, and returns their ids."""
    here: dict[str, object] = {"latitude": city[0], "longitude": city[1]}
    report, other = (contributor.upload(PROJECT, _noise(), here | {"title": title}) for title in ("Sofa", "Fridge"))
    owner.call("POST", f"{PROJECT}/releases", {"reports": [{"id": each["id"]} for each in (report, other)]})
    owner.call("PUT", f"{PROJECT}/reports/{report['id']}/comments/{uuid.uuid4()}", {"text": "On our list."})
    for client in owner, contributor:
        client.call("PUT", "/api/v1/account/picture", blank(), "image/jpeg")

    def area(name: str, reach: float) -> str:
        ring = [[city[1] + east * reach, city[0] + north * reach] for east, north in [(-1, -1), (1, -1), (0, 1)] * 2]
        draft = {"name": name, "geometry": {"type": "Polygon", "coordinates": [ring[:4]]}}
        return str(owner.call("PUT", f"{PROJECT}/areas/{uuid.uuid4()}", draft)["id"])

    points = [here | {"latitude": city[0] + step / 1e4, "time": _moment(time.time() - 60 + step)} for step in range(5)]
    return {
        "report": report["id"],
        "other_report": other["id"],
        "photo": report["properties"]["photos"][0]["id"],
        "district": area("District", 0.05),
        "parcel": area("Parcel", 0.01),
        "path": contributor.call("PUT", f"{PROJECT}/paths/{uuid.uuid4()}", {"name": "Walk", "points": points})["id"],
        "place": owner.call("PUT", f"{PROJECT}/places/{uuid.uuid4()}", here | {"name": "Market"})["id"],
        "import": owner.post_file(f"{PROJECT}/imports", b"name,lat,lon\nGate,1,2\n")["id"],
        "run": owner.call("GET", f"{PROJECT}/import-runs")["items"][0]["id"],
        "invitation": owner.call("POST", f"{PROJECT}/invitations", {"role": "viewer"})["url"].rpartition("/")[2],
        "reset": owner.call("POST", "/api/v1/users/participant/reset-link")["url"].rpartition("/")[2],
    }


def _job_samples(owner: Client, city: Position) -> Values:
    """Makes a job with a report and a client's gallery. dress.sql adds the other jobs, and most of its reports."""
    crew = owner.call("PUT", f"{PROJECT}/crews/{uuid.uuid4()}", {"name": "North", "members": ["contributor"]})["id"]
    job = owner.call("PUT", f"{PROJECT}/jobs/{uuid.uuid4()}", {"number": "1", "crew": crew, "checklist": ["Roof"]})
    report = owner.upload(PROJECT, _noise(), {"latitude": city[0], "longitude": city[1], "fields": {"job_number": "1"}})
    owner.call("PATCH", f"{PROJECT}/reports/{report['id']}", {"status": "cleaned"})
    owner.call("POST", f"{PROJECT}/releases", {"reports": [{"id": report["id"]}]})
    owner.call("PUT", f"{PROJECT}/letterhead/logo", blank(), "image/jpeg")
    gallery = owner.call(
        "POST", f"{PROJECT}/galleries", {"name": "A", "filter": "field.job_number=1", "allows_downloads": True}
    )
    owner.call("PATCH", PROJECT, {"features": {"attachments": True}})
    with tempfile.TemporaryDirectory() as folder:
        filmed = owner.upload(PROJECT, video(Path(folder) / "leak.webm").read_bytes())
    return {
        "poster": filmed["properties"]["photos"][0]["id"],
        "document": owner.post_file(f"{PROJECT}/reports/{filmed['id']}/documents", pdf("Note"))["id"],
        "crew": crew,
        "job": job["id"],
        "job_report": report["id"],
        "job_photo": report["properties"]["photos"][0]["id"],
        "gallery": gallery["id"],
        "gallery_secret": gallery["url"].rpartition("/")[2],
    }


def _add_quiet_project(owner: Client, contributor: Client, city: Position) -> None:
    """Adds a project that stays small, so that a query which reads other projects' rows shows."""
    owner.call("POST", "/api/v1/projects", {"slug": "quiet", "preset": "campaign"})
    owner.call("PUT", "/api/v1/projects/quiet/members/contributor", {"role": "contributor"})
    contributor.upload(
        "/api/v1/projects/quiet", _noise(), {"title": "Heron", "latitude": city[0], "longitude": city[1]}
    )


def _dress(store: Path, size: int, report: str) -> Values:
    """Runs dress.sql, and returns the ids of some things that it made. The server must not be running."""
    links = {name: os.urandom(24).hex() for name in ("share", "webhook_share", "follow")}
    with closing(sqlite3.connect(store)) as database:
        database.create_function("made_id", 2, _made_id, deterministic=True)
        database.execute("PRAGMA cache_size = -1000000")
        database.execute(
            """
            CREATE TEMP TABLE given AS SELECT ? AS size, ? AS crowd, ? AS now, ? AS day, ? AS report,
                ? AS mailed_hash, ? AS hooked_hash, ? AS followed_hash,
                (SELECT key FROM projects WHERE slug = 'bench') AS project,
                (SELECT id FROM users WHERE name = 'bench') AS owner,
                (SELECT id FROM users WHERE name = 'contributor') AS contributor,
                (SELECT id FROM users WHERE name = 'participant') AS participant
            """,
            [
                size,
                size // REPORTS_A_PERSON,
                int(time.time() * 1000),
                DAY * 1000,
                report,
                *map(_sha256, links.values()),
            ],
        )
        database.executescript(f"BEGIN; {Path(__file__).with_name('dress.sql').read_text()} COMMIT;")
    made = {
        "task": ("tasks", 7),
        "round": ("rounds", 0),
        "mail": ("mails", 1),
        "webhook": ("webhooks", 1),
        "layer": ("map_layers", 1),
    }
    return {name: _made_id(*row) for name, row in made.items()} | links


def _made_id(table: str, number: int) -> str:
    return str(uuid.UUID(_sha256(f"{table} {number}")[:32], version=4))


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def _noise() -> bytes:
    """A small JPEG that looks like no other, because all imported reports share one photo."""
    file = io.BytesIO()
    Image.effect_noise((64, 48), 60).convert("RGB").save(file, "JPEG")
    return file.getvalue()
