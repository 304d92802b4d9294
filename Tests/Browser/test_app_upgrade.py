"""What the first release of the app stored survives the upgrade of its database, and is sent.

`stores/app-database-1.tar.xz` holds a phone's IndexedDB and its server's data folder. The first release's bundle wrote
it in Chromium, partly offline, with `generateKey` patched so that the key could be exported. Never edit it.
"""

import base64
import json
import tarfile
from pathlib import Path

import pytest
from app_database import IDLE_PAGE, LOAD_DUMP
from harness import Server, User, eventually
from land import API, open_task
from playwright.sync_api import expect
from webkit import open_webkit

FIXTURE = Path(__file__).parent / "stores/app-database-1.tar.xz"
STORES_BY_PREFIX = {
    "areas": "areas",
    "feed": "feeds",
    "forms": "forms",
    "key": "deviceKeys",
    "last": "lastValues",
    "path": "paths",
    "point": "pathPoints",
    "recipients": "recipients",
    "sighting": "sightings",
    "spot": "mapCentres",
    "task": "tasks",
    "tile": "mapTiles",
}
WRAPPED_IN = {"point": "point", "recipients": "addresses", "spot": "position"}
# The app can be loaded, but sends and fetches nothing.
STAY_OFFLINE = "Object.defineProperty(navigator, 'onLine', { get: () => false });"


@pytest.fixture
def server(tmp_path):
    with tarfile.open(FIXTURE) as files:
        files.extractall(tmp_path)
    with Server(tmp_path / "data", "--tile-url", "", store=[]) as server:
        yield server


@pytest.fixture
def owner(server) -> User:
    return User("owner", server.url, server.run("token", "create", "owner"))


@pytest.fixture
def dump(server, tmp_path) -> dict:
    """The phone's records, with a new token because the recorded sign-in expires."""
    dump = json.loads((tmp_path / "indexeddb.json").read_text())
    dump["settings"]["account"]["token"] = server.run("token", "create", "ada")
    return dump


@pytest.fixture
def open_old_phone(open_phone, dump):
    """Opens a phone that holds `dump`, and on which the new release has not run yet."""

    def open_old_phone(**options):
        phone = open_phone(**options)
        phone.page.goto(IDLE_PAGE)
        phone.page.evaluate(LOAD_DUMP, json.dumps(dump))
        return phone

    return open_old_phone


def with_prefix(records: dict, prefix: str) -> list:
    return [value for key, value in records.items() if key.startswith(f"{prefix}:")]


def content(records: list[dict]) -> bytes:
    return b"".join(base64.b64decode(record["$bytes"]) for record in records)


def database_version(page) -> int:
    return page.evaluate("async () => (await indexedDB.databases())[0].version")


def check_arrived(owner: User, dump: dict, saved: dict) -> dict:
    """Checks that a report has arrived with the photos, signatures and voice note that the phone held."""
    (report,) = eventually(lambda: [one for one in owner.reports(saved["project"]) if one["id"] == saved["id"]])
    assert report["properties"]["title"] == saved["text"]["title"]
    for photo, local in zip(report["properties"]["photos"], saved["photos"], strict=True):
        assert owner.send("GET", photo["original_url"]) == content([dump["photos"][local["id"]]])
        assert (photo["signature"]["status"], photo["signature"]["record"]) == ("valid", local["capture"]["record"])
    if "voiceNote" in saved:
        path = f"/api/v1/projects/{saved['project']}/reports/{saved['id']}"
        note = eventually(lambda: owner.call("GET", path)["properties"]["voice_note"])
        assert owner.send("GET", note["url"]) == content(with_prefix(dump["photos"], f"voice:{saved['id']}"))
    return report


def test_every_record_moves_to_its_own_store(dump, open_old_phone):
    dump["photos"]["voice:a-deleted-report:000001"] = {"$bytes": "AAAA"}
    # The first release's server sent no audience, but the one that the fixture was recorded against did.
    for project in dump["settings"]["account"]["projects"]:
        del project["audience"]
    phone = open_old_phone(script=STAY_OFFLINE)
    phone.page.goto("/app/")
    phone.expect_states("Waiting", "Draft", "Waiting", "Waiting", "Sent")

    settings = dump["settings"]
    assert {key.split(":")[0] for key in settings if ":" in key} == STORES_BY_PREFIX.keys()
    assert phone.stored("settings", "getAllKeys") == ["account", "language", "preferences"]
    account, language, preferences = phone.stored("settings")
    assert [project.pop("audience") for project in account["projects"]] == ["members", "members", "public", "public"]
    assert [account, language, preferences] == [settings[key] for key in ["account", "language", "preferences"]]
    for prefix, store in STORES_BY_PREFIX.items():
        for old, new in zip(with_prefix(settings, prefix), phone.stored(store), strict=True):
            if prefix in WRAPPED_IN:
                assert new[WRAPPED_IN[prefix]] == old
            else:
                assert all(new[key] == value for key, value in old.items() if key != "privateKey"), prefix

    photos = [key for key in dump["photos"] if not key.startswith("voice:")]
    assert phone.stored("photos", "getAllKeys") == photos
    assert phone.stored("thumbnails", "getAllKeys") == list(dump["thumbnails"])
    assert phone.count_stored("voiceNoteParts") == len(with_prefix(dump["photos"], "voice")) - 1


def test_unsent_photos_voice_notes_paths_and_answers_arrive(owner, dump, open_old_phone):
    phone = open_old_phone()
    phone.page.goto("/app/")
    phone.expect_states("Sent", "Draft", "Sent", "Sent", "Sent")
    phone.page.locator(".report-list button", has=phone.page.locator(".state-draft")).click()
    expect(phone.page.locator(".place-summary")).to_contain_text("48.50000°")
    phone.send_sheet()

    unsent = [saved for saved in dump["reports"].values() if saved["state"] != "sent"]
    arrived = {saved["text"]["title"]: check_arrived(owner, dump, saved) for saved in unsent}
    positions = [arrived[title]["geometry"]["coordinates"] for title in ["With a voice note", "Picked", "Draft"]]
    assert positions == [[4.875, 52.375], [11.125, 47.25], [11.125, 48.5]]
    assert arrived["Draft"]["properties"]["fields"] == {"job_number": "J-17", "keywords": ["roof", "gutter"]}

    (task,) = eventually(lambda: owner.call("GET", f"{API}/tasks?state=provided")["items"])
    (path,) = with_prefix(dump["settings"], "path")
    assert (task["note"], task["reports"], task["paths"]) == ("Mown on Tuesday", [arrived[""]["id"]], [path["id"]])
    points = owner.call("GET", f"{API}/paths/{path['id']}")["points"]
    for point, saved in zip(points, with_prefix(dump["settings"], "point"), strict=True):
        assert (point["latitude"], point["longitude"]) == pytest.approx(
            (saved["latitude"], saved["longitude"]), abs=1e-7
        )
    eventually(lambda: owner.reports("streets")[0]["properties"].get("sightings") == 1)
    eventually(lambda: phone.count_stored("photos") + phone.count_stored("voiceNoteParts") == 0)

    # The key from before the upgrade still signs.
    phone.tab("Camera")
    phone.shoot()
    phone.send()
    (new,) = eventually(lambda: [one for one in owner.reports() if one["id"] not in dump["reports"]])
    signature, (key,) = new["properties"]["photos"][0]["signature"], with_prefix(dump["settings"], "key")
    assert (signature["status"], signature["public_key"]) == ("valid", key["publicKey"])
    expect(open_task(phone, "Gate").get_by_label("Your note")).to_have_value("Locked today")


def test_webkit_upgrades_and_sends(server, owner, dump, tmp_path):
    with open_webkit(tmp_path) as webkit:
        webkit.get(server.url + IDLE_PAGE)
        webkit.execute_async_script(f"({LOAD_DUMP})(arguments[0]).then(arguments[1])", json.dumps(dump))
        webkit.get(f"{server.url}/app/")
        for saved in dump["reports"].values():
            if saved["state"] == "waiting":
                check_arrived(owner, dump, saved)
        eventually(lambda: owner.call("GET", f"{API}/tasks?state=provided")["items"])


def test_the_upgrade_waits_for_a_tab_that_keeps_version_1_open(open_old_phone):
    phone = open_old_phone(script=STAY_OFFLINE)
    old_tab = phone.context.new_page()
    old_tab.goto(IDLE_PAGE)
    old_tab.evaluate("""() => new Promise(done => {
        indexedDB.open('trigpoint', 1).onsuccess = ({ target }) => done(void (window.database = target.result));
    })""")
    phone.page.goto("/app/")
    expect(phone.page.get_by_text("could not open its storage")).to_be_visible()

    # What the old tab writes before it closes the database is upgraded too.
    old_tab.evaluate("""() => {
        const settings = database.transaction('settings', 'readwrite').objectStore('settings');
        settings.put({ latitude: 1, longitude: 2 }, 'spot:town');
        database.close();
    }""")
    phone.expect_states("Waiting", "Draft", "Waiting", "Waiting", "Sent")
    assert {"project": "town", "position": {"latitude": 1, "longitude": 2}} in phone.stored("mapCentres")


def test_installing_the_new_service_worker_does_not_lock_the_old_app_out(dump, open_old_phone, proxy):
    dump["settings"]["language"] = "de"
    phone = open_old_phone()
    # A stand-in for the old app's page, which registers the worker when it looks for an update.
    proxy.fault = lambda request: request.path == "/old-app" and not request.answer(200, b"<title>Old</title>")
    phone.page.goto("/old-app")
    phone.page.evaluate("""async () => {
        const { installing } = await navigator.serviceWorker.register('/app/service-worker.js');
        await new Promise(done => installing.onstatechange = () => installing.state === 'activated' && done());
    }""")
    assert database_version(phone.page) == 1
    assert {request.path for request in proxy.seen("GET", "/app/text-")} == {"/app/text-de.js"}


def test_an_upgrade_that_fails_leaves_version_1_whole(dump, open_old_phone):
    disk_is_full = """{
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (...given) {
            if (this.name === 'voiceNoteParts' && !localStorage.hasRoom)
                throw new DOMException('', 'QuotaExceededError');
            return put.apply(this, given);
        };
    }"""
    phone = open_old_phone(script=STAY_OFFLINE + disk_is_full)
    phone.page.goto("/app/")
    expect(phone.page.get_by_text("could not open its storage")).to_be_visible()
    assert database_version(phone.page) == 1
    assert phone.stored("settings", "getAllKeys") == list(dump["settings"])

    phone.page.evaluate("localStorage.hasRoom = true")
    phone.button("Try again").click()
    phone.expect_states("Waiting", "Draft", "Waiting", "Waiting", "Sent")
