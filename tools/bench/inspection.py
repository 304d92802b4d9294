"""Benchmarks a large PDF export, and recording a long path."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from .measurement import Measurement
from .photos import distinct_copies
from .server import PASSWORD, PROJECT, Server

PDF_PHOTOS = 200
POINTS = 10_000

FAKE_GPS = """
    let step = 0;
    window.placeAt = n => ({
        latitude: 52 + Math.sin(n / 1700) / 50 + Math.random() / 5e4,
        longitude: 4 + Math.cos(n / 1700) / 30,
    });
    navigator.geolocation.clearWatch = id => clearInterval(id);
    navigator.geolocation.watchPosition = onFix => setInterval(() => {
        const start = performance.now();
        const place = placeAt(Number(localStorage.seeded ?? 0) + step++);
        onFix({ coords: { ...place, accuracy: 3 }, timestamp: Date.now() });
        requestAnimationFrame(() => setTimeout(() => (window.costs ??= []).push(performance.now() - start)));
    }, 1000);
"""

SEED = """count => new Promise(done => indexedDB.open('trigpoint').onsuccess = ({ target: { result } }) => {
    const transaction = result.transaction(['paths', 'pathPoints'], 'readwrite');
    transaction.objectStore('paths').getAllKeys().onsuccess = ({ target: { result: [pathID] } }) => {
        for (let n = 0; n < count; n++) {
            const time = new Date(Date.now() - (count - n) * 1000).toISOString();
            const point = { ...placeAt(n), accuracy_m: 3, time };
            transaction.objectStore('pathPoints').put({ pathID, index: n, point });
        }
    };
    localStorage.seeded = count;
    transaction.oncomplete = () => done(location.reload());
})"""


def measure(photos: list[Path], scratch: Path) -> list[Measurement]:
    return [*_pdf(photos, scratch), *_recording(scratch)]


def _pdf(photos: list[Path], scratch: Path) -> list[Measurement]:
    with Server(scratch / "pdf-data") as server, ThreadPoolExecutor(4) as pool:
        copies = distinct_copies(photos, PDF_PHOTOS, scratch / "pdf-photos")
        list(pool.map(lambda path: server.upload(path.read_bytes()), copies))
        server.wait_for_pictures()
        server.wait_until_idle()
        started, peak = time.perf_counter(), 0.0
        download = pool.submit(server.get, f"{PROJECT}/export?format=pdf")
        while not download.done():
            peak = max(peak, server.resident_megabytes())
            time.sleep(0.03)
        seconds, size = time.perf_counter() - started, len(download.result())

        started = time.perf_counter()
        previews = [Image.open(path) for path in sorted(server.data.glob("pictures/**/*-preview.jpg"))]
        for preview in previews:
            preview.save(scratch / "baseline.pdf")
            preview.close()
        baseline = time.perf_counter() - started
    return [
        Measurement(f"Pillow, {PDF_PHOTOS} previews as bare PDF pages (baseline)", baseline, "s"),
        Measurement(f"a PDF of {PDF_PHOTOS} photos", seconds, "s", at_most=20),
        Measurement("  resident memory", peak, "MB", at_most=300),
        Measurement("  its size", size / 1e6, "MB"),
    ]


def _recording(scratch: Path) -> list[Measurement]:
    """Measures the time from a GPS fix's arrival until the frame that shows it has been drawn."""
    with (
        Server(scratch / "path-data") as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path="/usr/bin/chromium") as browser,
    ):
        page = browser.new_page(viewport={"width": 390, "height": 780})
        page.add_init_script(FAKE_GPS)
        page.goto(f"http://{server.address}/app/")
        page.get_by_label("User name or e-mail address").fill("bench")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Paths").click()
        page.get_by_role("button", name="Start recording").click()

        def costs() -> list[float]:
            page.locator(".path-line").first.wait_for(state="attached")

            page.evaluate("costs = []")
            page.wait_for_function("() => costs.length >= 16")
            return list(page.evaluate("costs"))

        short = costs()
        with page.expect_navigation():
            page.evaluate(SEED, POINTS)
        page.get_by_role("button", name="Paths").click()
        first, *long = costs()
        started = time.perf_counter()
        page.get_by_role("button", name="Stop").click()
        page.locator(".path-enclosure").wait_for(state="attached")
        stopping = time.perf_counter() - started
    return [
        Measurement("a fix until drawn, new path, median (baseline)", statistics.median(short), "ms"),
        Measurement(f"a fix until drawn, {POINTS:,} points, median", statistics.median(long), "ms"),
        Measurement("  worst of 15", max(long), "ms", at_most=50),
        Measurement("  the fix that arrives while the whole path is first drawn", first, "ms"),
        Measurement("  from Stop to the measured shape", stopping, "s"),
    ]
