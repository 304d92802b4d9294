"""The test harness: a real Trigpoint process, an API client, a fake tile server and a page that records errors."""

import io
import json
import os
import random
import re
import socket
import subprocess
import threading
import time
import urllib.error
import urllib.request
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / ".build/debug/trigpoint"
CORPUS = ROOT.parent / "shared/corpus/photos"
needs_corpus = pytest.mark.skipif(not CORPUS.exists(), reason="the corpus is not beside the repository")
PASSWORD = "correct horse battery"
# Each new window would start processes for an address bar and a next tab, which cost more than the page itself.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Chromium reads only the last --disable-features, so this repeats the relevant ones of Playwright's.
FLAKY_FEATURES = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch"
)
WHOLE_CHROMIUM = "/usr/bin/chromium"
# No host but loopback resolves, so a test cannot reach a real tile server even by mistake.
CHROMIUM = {
    # The same engine without the browser around it, which saves a third of the tests' time.
    "executable_path": "/usr/bin/chromium-headless-shell",
    "args": [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        f"--disable-features={UNUSED_FEATURES},{FLAKY_FEATURES}",
    ],
}
FAILED_LOAD = "Failed to load resource"
FAILED_WORKER = "unknown error occurred when fetching the script"


def eventually(find, seconds=60):
    """Polls `find`, and returns its first true value. The timeout only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def follow(link):
    """Clicks a link and waits for the next page's script, which would otherwise miss early typing."""
    link.click()
    link.page.wait_for_load_state()


def stable_port():
    """A port that stays free while its server is down: below Linux's ephemeral range, and unique to this worker."""
    first = 20_000 + 200 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % 60)
    for port in random.sample(range(first, first + 200), 200):
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    raise RuntimeError("no port is free")


def run(*command, **options):
    """Runs a program, asserts that it succeeds, and returns its output."""
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def trigpoint(*arguments, user=None):
    """Runs the `trigpoint` command, as `user` if one is given."""
    settings = {"TRIGPOINT_SERVER": user.url, "TRIGPOINT_TOKEN": user.token} if user else {}
    return subprocess.run([PROGRAM, *map(str, arguments)], env=settings, capture_output=True, text=True)


def lines_of(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def fetch(url):
    """Fetches a URL without signing in, and returns the status and the body."""
    try:
        with urllib.request.urlopen(url) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


def store_options(data):
    """The options for PostgreSQL and S3 under `make test-cluster`. Each data folder gets its own schema and prefix."""
    if "TRIGPOINT_TEST_DATABASE" not in os.environ:
        return []
    database, name = os.environ["TRIGPOINT_TEST_DATABASE"], f"store_{uuid.uuid5(uuid.NAMESPACE_URL, str(data)).hex}"
    subprocess.run(["psql", "-Xq", database, "--command", f"CREATE SCHEMA IF NOT EXISTS {name}"], check=True)
    storage = os.environ["TRIGPOINT_TEST_STORAGE"].replace("?", f"/{name}?")
    return ["--database", f"{database}?options=-csearch_path%3D{name}", "--storage", storage]


class Server:
    def __init__(self, data, *options, store=None):
        self.data, self.store = data, ["--data", data, *(store_options(data) if store is None else store)]
        command = [PROGRAM, "serve", *self.store, "--listen", "127.0.0.1:0", *options]
        with open(data.with_suffix(".log"), "a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        self.url = self.printed(r"listening on (\S+)")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(timeout=60)
        self.process.stdout.close()

    def printed(self, pattern):
        return next(match[1] for line in self.process.stdout if (match := re.search(pattern, line)))

    def run(self, *arguments, text=None):
        command = [PROGRAM, *arguments, *self.store]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout.strip()

    def add_user(self, name, *flags):
        self.run("user", "add", name, "--password-stdin", *flags, text=PASSWORD)
        return User(name, self.url, self.run("token", "create", name))


class User:
    def __init__(self, name, url, token):
        self.name, self.url, self.token = name, url, token
        self.headers = {"Authorization": f"Bearer {token}"}

    def send(self, method, path, body=None, headers=None):
        request = urllib.request.Request(self.url + path, body, self.headers | (headers or {}), method=method)
        with urllib.request.urlopen(request) as response:
            return response.read()

    def call(self, method, path, value=None):
        return json.loads(self.send(method, path, value and json.dumps(value).encode()) or "null")

    def post_photo(self, photo, project="fields", file_name="photo.jpg", **report):
        boundary = uuid.uuid4().hex
        parts = [('"report"', json.dumps(report).encode()), (f'"photo"; filename="{file_name}"', photo)]
        body = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; name={name}\r\n\r\n".encode() + content + b"\r\n"
            for name, content in parts
        )
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        path = f"/api/v1/projects/{project}/reports"
        return json.loads(self.send("POST", path, body + f"--{boundary}--\r\n".encode(), headers))

    def reports(self, project="fields"):
        return self.call("GET", f"/api/v1/projects/{project}/reports")["features"]


class TileServer(ThreadingHTTPServer):
    """Answers every request with one plain tile, or with 404 while `is_down`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), TileHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/tiles/{{z}}/{{x}}/{{y}}.png"
        self.is_down = False
        self.referrers = set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class TileHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.referrers.add(self.headers["Referer"])
        self.send_response(404 if self.server.is_down else 200)
        self.end_headers()
        if not self.server.is_down:
            tile = io.BytesIO()
            Image.new("RGB", (256, 256), "#cfe3d0").save(tile, "PNG")
            self.wfile.write(tile.getvalue())

    def log_message(self, *_):
        pass


class WatchedPage:
    """A page that records the errors in every tab and service worker of its browser profile."""

    def __init__(self, context, watches_network=True):
        self.page = context.new_page()
        self.errors, self.expected = [], []
        self.is_offline = False
        self.begun_offline, self.failed_urls = set(), set()
        context.on("weberror", lambda failure: self.errors.append(f"{failure.error}\n{failure.error.stack}"))
        context.on("console", self.note)
        if watches_network:
            context.on("request", lambda request: self.is_offline and self.begun_offline.add(request))
            context.on("response", self.note_response)
            context.on("requestfailed", self.note_failure)
        else:
            self.expect_error(f"{FAILED_LOAD}|{FAILED_WORKER}")

    def note(self, message):
        if message.type == "error" and not (self.is_offline and FAILED_WORKER in message.text):
            self.errors.append(f"{message.text} at {message.location['url']}")

    def note_response(self, response):
        if response.status >= 400:
            self.failed_urls.add(response.url)
            self.errors.append(f"{response.status} for {response.request.method} {response.url}")

    def note_failure(self, request):
        self.failed_urls.add(request.url)
        # The browser aborts what a page no longer wants, and a navigation that turns out to be a download.
        if not (self.is_offline or request in self.begun_offline or request.failure == "net::ERR_ABORTED"):
            self.errors.append(f"{request.failure} for {request.method} {request.url}")

    def receive_events(self):
        """Lets Playwright deliver pending events, which it does only during a call. Returns True, for conditions."""
        return self.page.evaluate("true")

    def expect_error(self, pattern):
        self.expected.append(pattern)

    def unexpected_errors(self):
        # The console repeats most failed requests, which have been judged already.
        echoes = [f"^{FAILED_LOAD}.* at {re.escape(url)}$" for url in self.failed_urls]
        return [error for error in self.errors if not any(re.search(known, error) for known in self.expected + echoes)]

    def sign_in(self, user, password=PASSWORD):
        self.page.goto("/sign-in")
        self.submit("Sign in", {"User name or e-mail address": user.name, "Password": password})

    def submit(self, button, values=None):
        for label, value in (values or {}).items():
            self.page.get_by_label(label, exact=True).fill(value)
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button, exact=True).click()

    def follow(self, link):
        """Follows a link, first opening the menu if it is in one."""
        target = self.page.get_by_role("link", name=link, exact=True)
        menu = self.page.locator(".menu:visible", has=self.page.get_by_text(link, exact=True))
        if target.count() == 0 and menu.count() > 0:
            menu.locator("summary").click()
        follow(target)

    def download(self, link):
        with self.page.expect_download() as download:
            self.follow(link)
        return download.value

    def drop(self, *paths):
        """Drags files or folders from the desktop onto the page, as the browser itself would report it."""
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 300, "data": data})
