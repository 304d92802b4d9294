"""Chromium at a phone's size, with a profile that survives a restart, a fake camera and scripted sensors."""

import json
import re
from pathlib import Path

from harness import CHROMIUM, PASSWORD, WHOLE_CHROMIUM, WatchedPage, eventually
from photos import still_video
from playwright.sync_api import expect

SENSORS, WEBKIT_RULES, SCENE = (
    (Path(__file__).parent / name).read_text() for name in ("sensors.js", "iphone.js", "scene.js")
)
# `canShare` does not know of the limits that `share` enforces: Chromium's navigator_share.cc.
CHROMIUM_SHARE_SHEET = """
    window.shares = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files, title, text }) => {
        if (files.length > 10 || files.reduce((sum, { size }) => sum + size, 0) > 50 * 1024 * 1024)
            throw new DOMException("Permission denied", "NotAllowedError");
        const names = files.map(({ name, type, size }) => `${name} ${type} ${size}`);
        shares.push((window.shared = { names, title, text, isInTap: navigator.userActivation.isActive }));
    };
"""

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Version/18.4 Safari/604.1"


class Phone:
    def __init__(self, playwright, folder, url, *, camera=(640, 480), receiver=(), script="", strict=False, **options):
        """`receiver` overrides the initial values of the fake GNSS receiver. None uses the browser's own position.

        Most tests of the app break the network on purpose, so failed requests are errors only if it is `strict`.
        """
        self.is_strict = strict
        folder.mkdir()
        (folder / "camera.y4m").write_bytes(still_video(camera))
        flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={folder}/camera.y4m"]
        sensors = "" if receiver is None else f"{SENSORS}; Object.assign(receiver, {json.dumps(dict(receiver))});"
        if options.get("user_agent") == IPHONE:
            sensors += WEBKIT_RULES
        # A new tab starts at about:blank, which has no sensor APIs to replace.
        self.script = f"if (location.href !== 'about:blank') {{ {sensors}{script}\n}}"
        settings = {
            "executable_path": CHROMIUM["executable_path"],
            "args": CHROMIUM["args"] + flags,
            "base_url": url,
            "viewport": {"width": 390, "height": 780},
            "is_mobile": True,
            "has_touch": True,
            "locale": "en-GB",
        } | options
        # The headless shell has no permissions of its own: it can only be told to allow camera and microphone.
        if "permissions" in options:
            settings["executable_path"] = WHOLE_CHROMIUM
        else:
            settings["args"].append("--use-fake-ui-for-media-stream")
        self.launch = lambda **more: playwright.chromium.launch_persistent_context(
            folder / "profile", **settings, **more
        )
        self.earlier_errors = []
        self.start()

    def start(self, **options):
        self.context = self.launch(**options)
        self.context.add_init_script(self.script)
        self.watched = WatchedPage(self.context, watches_network=self.is_strict)
        self.watched.is_offline = options.get("offline", False)
        self.page = self.watched.page
        self.page.on("dialog", lambda dialog: (self.confirmations.append(dialog.message), dialog.accept()))
        self.confirmations = []

    def restart(self, **options):
        self.stop()
        self.start(**options)
        self.page.goto("/app/")

    def stop(self):
        self.earlier_errors += self.watched.unexpected_errors()
        self.context.close()

    def go_offline(self):
        self.watched.is_offline = True
        self.context.set_offline(True)

    def go_online(self):
        self.context.set_offline(False)
        self.watched.is_offline = False

    def button(self, name, **options):
        return self.page.get_by_role("button", name=name, **options)

    def sign_in(self, user):
        if "/app/" not in self.page.url:
            self.page.goto("/app/")
        self.page.get_by_label("User name or e-mail address").fill(user.name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.locator("form").get_by_role("button", name="Sign in").click()
        expect(self.page.get_by_label("Password")).to_have_count(0)
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        return self

    def tab(self, name):
        self.page.get_by_role("navigation").get_by_role("button", name=name).click()

    def open_status(self):
        self.tab("Settings")
        self.button("Status", exact=True).click()

    def receive(self, **values):
        self.page.evaluate("values => Object.assign(window.receiver, values)", values)

    def turn(self, alpha, beta, gamma):
        self.page.evaluate(
            "angles => dispatchEvent(new DeviceOrientationEvent('deviceorientationabsolute', angles))",
            {"alpha": alpha, "beta": beta, "gamma": gamma, "absolute": True},
        )

    def shoot(self, count=1):
        for number in range(1, count + 1):
            self.button("Take photo").click()
            expect(self.button(f"Send {number} photo")).to_be_enabled()

    def send(self):
        self.page.locator(".send").click()
        expect(self.page.locator(".send")).to_have_count(0)

    def pick(self, *photos):
        files = [{"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": photo} for n, photo in enumerate(photos)]
        self.page.get_by_label("Pick photos").set_input_files(files)
        expect(self.page.locator(".strip li")).to_have_count(len(photos), timeout=90_000)

    def record(self, seconds=1):
        self.button("Record a voice note").click()
        expect(self.page.get_by_role("timer")).to_contain_text(re.compile(rf"0:(0[{seconds}-9]|[1-5]\d)"))

    def start_video(self, seconds):
        """Starts a recording, and waits until it has run for so long."""
        self.button("Video", exact=True).click()
        self.button("Record a video").click()
        expect(self.page.get_by_role("timer")).to_contain_text(re.compile(rf"^0:(0[{seconds}-9]|[1-5]\d)"))

    def play_and_seek(self, to):
        player = self.page.locator(".player")
        player.evaluate("video => video.play()")
        eventually(lambda: player.evaluate("video => video.currentTime > 0.2 && video.videoWidth > 0"))
        seek = """(video, to) => new Promise(done => {
            video.pause();
            video.onseeked = () => done(video.currentTime);
            video.currentTime = to;
        })"""
        assert abs(player.evaluate(seek, to) - to) < 0.1

    def send_sheet(self, name="Send"):
        self.page.get_by_role("dialog").last.get_by_role("button", name=name, exact=True).click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def save_outbox(self):
        """Saves the outbox as a file, and returns its path."""
        self.tab("Settings")
        with self.page.expect_download() as download:
            self.button("Save the outbox as a file").click()
        return download.value.path()

    def expect_states(self, *states):
        """Checks the states of the reports on the Photos tab, newest first."""
        self.tab(re.compile("Reports|Posts"))
        expect(self.page.locator(".report-list .state")).to_have_text(list(states), timeout=60_000)

    @property
    def guidance(self):
        return self.page.locator("output.guidance").last

    def set_hidden(self, is_hidden):
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, 'hidden', { value, configurable: true });
                document.dispatchEvent(new Event('visibilitychange'));
            }""",
            is_hidden,
        )

    def open_report(self, text=""):
        self.tab(re.compile("Reports|Posts"))
        self.page.locator(".report-list button", has_text=text).first.click()

    def stored(self, store, request="getAll"):
        return self.page.evaluate(
            """([store, request]) => new Promise(done => {
                indexedDB.open('trigpoint').onsuccess = ({ target: { result: database } }) => {
                    database.transaction(store).objectStore(store)[request]().onsuccess = e => done(e.target.result);
                    database.close();
                };
            })""",
            [store, request],
        )

    def account(self):
        return next(setting for setting in self.stored("settings") if isinstance(setting, dict) and "user" in setting)

    def rewrite_reports(self, change):
        """Changes every stored report in place with `change`, a JavaScript function."""
        self.page.evaluate(
            f"""() => new Promise(done => {{
                indexedDB.open('trigpoint').onsuccess = ({{ target: {{ result: database }} }}) => {{
                    const store = database.transaction('reports', 'readwrite').objectStore('reports');
                    store.getAll().onsuccess = e => e.target.result.forEach(one => (({change})(one), store.put(one)));
                    store.transaction.oncomplete = () => done(database.close());
                }};
            }})"""
        )

    def cached_pictures(self):
        """The URLs of the pictures that the app has cached."""
        return self.page.evaluate("""async () => {
            const keys = async name => (await caches.open(name)).keys();
            return [...await keys('trigpoint-map'), ...await keys('trigpoint-feed')].map(request => request.url);
        }""")

    def job_pictures(self):
        """The URLs of the cached pictures of jobs and work lists."""
        return self.page.evaluate(
            "async () => (await (await caches.open('trigpoint-jobs')).keys()).map(key => key.url)"
        )

    def bring_to_front(self):
        """Simulates the app returning to the foreground."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def form_versions(self):
        return [version for _, version in self.stored("forms", "getAllKeys")]

    def points(self):
        """The stored points of all paths."""
        return [record["point"] for record in self.stored("pathPoints")]

    def all_records(self):
        """The records of every object store."""
        names = self.page.evaluate("""() => new Promise(done => {
            indexedDB.open('trigpoint').onsuccess = ({ target: { result: database } }) => {
                done([...database.objectStoreNames]);
                database.close();
            };
        })""")
        return [record for name in names for record in self.stored(name)]

    def count_stored(self, store):
        return self.stored(store, "count")


def only_photo(user, project="fields"):
    """Waits for the project's only report, and returns it with its only photo."""
    (report,) = eventually(lambda: user.reports(project))
    (photo,) = report["properties"]["photos"]
    return report, photo


def site(server, *fields, **more_forms):
    """Creates the job site `depot`, adds these fields to its first form, and returns its owner."""
    owner = server.add_user("owner")
    owner.call("POST", "/api/v1/projects", {"slug": "depot", "name": "Depot", "preset": "site"})
    add_fields(owner, *fields, **more_forms)
    return owner


def add_fields(owner, *fields, **more_forms):
    forms = owner.call("GET", "/api/v1/projects/depot/forms")["forms"]
    forms[0]["fields"] += fields
    forms += [{"key": key, "name": key.title(), "fields": own} for key, own in more_forms.items()]
    return owner.call("PUT", "/api/v1/projects/depot/forms", {"forms": forms})
