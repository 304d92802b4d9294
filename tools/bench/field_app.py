"""Benchmarks the field app: its download size, and the time from the camera's photo to its being stored."""

import base64
import statistics
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page, Playwright, Request, sync_playwright

from .measurement import Measurement
from .server import PASSWORD, Server

SHOTS = 10
LOCALES = {"English": "en-GB", "German": "de-DE", "Spanish": "es-ES"}

# The fake camera's own stills are small drawings, so it delivers a real photo instead.
DELIVER_PHOTO = """encoded => {
    const bytes = Uint8Array.from(atob(encoded), character => character.charCodeAt(0));
    window.deliveries = 0;
    Object.assign(ImageCapture.prototype, {
        getPhotoCapabilities: async () => ({ imageWidth: { max: 4160 }, imageHeight: { max: 3120 } }),
        takePhoto: async () => (deliveries++, new Blob([bytes], { type: 'image/jpeg' })),
    });
}"""

FIRST_SCREEN_FILES = """() => {
    const [{ startTime }] = performance.getEntriesByName('first-screen');
    return performance.getEntriesByType('resource').filter(file => file.startTime < startTime).map(file => file.name);
}"""

# The baseline: writes the same number of bytes to IndexedDB and waits for the disk.
BASELINE_WRITE = """async size => {
    const opening = indexedDB.open('baseline');
    opening.onupgradeneeded = () => opening.result.createObjectStore('bytes', { autoIncrement: true });
    await new Promise(done => opening.onsuccess = done);
    const bytes = new Uint8Array(size).map(() => Math.random() * 256);
    const start = performance.now();
    const transaction = opening.result.transaction('bytes', 'readwrite', { durability: 'strict' });
    transaction.objectStore('bytes').add(bytes.buffer);
    await new Promise(done => transaction.oncomplete = done);
    return performance.now() - start;
}"""


def measure(photo: Path, scratch: Path) -> list[Measurement]:
    with Server(scratch / "app-data", preset="litter") as server, sync_playwright() as playwright:
        url = f"http://{server.address}/app/"
        loads = {}
        for language, locale in LOCALES.items():
            with _phone(playwright, scratch, locale) as phone:
                loads[language] = _first_load(phone, url)

        with _phone(playwright, scratch, LOCALES["English"]) as phone:
            page = phone.new_page()
            page.goto(url)
            page.evaluate(DELIVER_PHOTO, base64.b64encode(photo.read_bytes()).decode())
            stored = _take_photos(page)
            bare = statistics.median(page.evaluate(BASELINE_WRITE, photo.stat().st_size) for _ in range(SHOTS))

    return [
        *(
            Measurement(f"field app, first screen with the camera, {language}", load.camera, "kB", at_most=300)
            for language, load in loads.items()
        ),
        Measurement(
            "field app, first screen with a map, the largest",
            max(load.screens for load in loads.values()),
            "kB",
            at_most=300,
        ),
        Measurement(
            "field app, all that is cached, the largest", max(load.everything for load in loads.values()), "kB"
        ),
        Measurement("bare IndexedDB write of a photo (baseline)", bare, "ms"),
        Measurement("photo delivered to signed and stored, median", statistics.median(stored), "ms"),
        Measurement(f"photo delivered to signed and stored, worst of {SHOTS}", max(stored), "ms", at_most=300),
    ]


def _phone(playwright: Playwright, scratch: Path, locale: str) -> BrowserContext:
    return playwright.chromium.launch_persistent_context(
        scratch / f"profile-{locale}",
        executable_path="/usr/bin/chromium",
        args=["--use-fake-device-for-media-stream=fps=10"],
        viewport={"width": 390, "height": 780},
        permissions=["camera"],
        locale=locale,
    )


class FirstLoad(NamedTuple):
    """The kilobytes that a new phone downloads."""

    camera: float
    """Before the app shows its first screen. Signing in and the camera need no more."""
    screens: float
    """With every screen and the map, which is more than any first screen needs."""
    everything: float


def _first_load(phone: BrowserContext, url: str) -> FirstLoad:
    requests: list[Request] = []
    phone.on("requestfinished", lambda request: requests.append(request))
    page = phone.new_page()
    page.goto(url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    loaded: Counter[str] = Counter()
    for request in requests:
        sizes, response = request.sizes(), request.response()
        # Chromium reports no size for the scripts of a service worker, each of which arrives once.
        if response and request.url.endswith("worker.js"):
            loaded[request.url] = sizes["responseHeadersSize"] + int(response.all_headers()["content-length"])
        else:
            loaded[request.url] += sizes["responseHeadersSize"] + sizes["responseBodySize"]
    first = {url, *page.evaluate(FIRST_SCREEN_FILES)}
    later = sum(size for address, size in loaded.items() if address.endswith(("rules.wasm", "worker.js")))
    return FirstLoad(
        sum(loaded[address] for address in first) / 1000, (loaded.total() - later) / 1000, loaded.total() / 1000
    )


def _take_photos(page: Page) -> list[float]:
    """Takes photos, and returns the milliseconds that the app measured for storing each."""
    page.get_by_label("User name or e-mail address").fill("bench")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="New report").click()
    for number in range(1, SHOTS + 1):
        page.get_by_role("button", name="Take photo").click()
        page.get_by_role("button", name=f"Send {number} photo").wait_for()
    page.wait_for_function(f"() => performance.getEntriesByName('photo-stored').length === {SHOTS}")
    if page.evaluate("deliveries") != SHOTS:
        raise RuntimeError("the app stored frames of the live view, not the photo")
    durations: list[float] = page.evaluate("performance.getEntriesByName('photo-stored').map(e => e.duration)")
    return durations
