"""Opens pages in Chromium, emulating a desktop or a phone."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps
from playwright.sync_api import Page, Playwright, expect

from .server import ADMIN, PASSWORD, Server

# No host but loopback resolves, so no real tile server can be reached even by mistake.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Playwright's own position arrives only once, and the shutter wants a fresh one.
FAKE_GPS = """coords => {
    const fix = () => ({ coords, timestamp: Date.now() });
    Object.assign(navigator.geolocation, {
        getCurrentPosition: (onFix) => onFix(fix()),
        watchPosition: (onFix) => setInterval(() => onFix(fix()), 200),
        clearWatch: (id) => clearInterval(id),
    });
}"""
SCALE = 1.5


@dataclass(frozen=True)
class Devices:
    playwright: Playwright
    server: Server
    folder: Path

    @contextmanager
    def desktop(self, path: str, *, signed_in: bool = True) -> Iterator[Page]:
        with self._page([], viewport={"width": 1440, "height": 880}) as page:
            if signed_in:
                page.goto("/sign-in")
                _sign_in(page, ADMIN)
            page.goto(path)
            yield page

    @contextmanager
    def phone(self, path: str, *, at: Any, user: str | None = None) -> Iterator[Page]:
        """Opens a page on a phone that is at the position of the report `at`, and whose camera shows its photo."""
        view = self.folder / "camera.mjpeg"
        picture = Image.open(io.BytesIO(self.server.get(at["properties"]["photos"][0]["original_url"])))
        ImageOps.fit(picture.convert("RGB"), (1500, 1500)).save(view, "JPEG")
        longitude, latitude = at["geometry"]["coordinates"][:2]
        fix = json.dumps({"latitude": latitude, "longitude": longitude, "accuracy": 4, "altitude": 2})

        camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={view}"]
        size = {"width": 412, "height": 840}
        with self._page(camera, viewport=size, is_mobile=True, has_touch=True, permissions=["camera"]) as page:
            page.add_init_script(f"({FAKE_GPS})({fix})")
            page.goto(path)
            if user:
                self.server.give_password(user)
                _sign_in(page, user)
            yield page

    @contextmanager
    def _page(self, flags: list[str], **options: Any) -> Iterator[Page]:
        with self.playwright.chromium.launch(
            executable_path="/usr/bin/chromium", args=[LOOPBACK_ONLY, *flags]
        ) as browser:
            yield browser.new_page(
                base_url=self.server.url,
                locale="en-GB",
                timezone_id="Europe/Monaco",
                device_scale_factor=SCALE,
                reduced_motion="reduce",
                **options,
            )


def screenshot(page: Page) -> Image.Image:
    """Takes a screenshot once the images in view have loaded."""
    page.wait_for_load_state("networkidle")
    # Maps and the camera settle without an event to wait for.
    page.wait_for_timeout(1500)
    page.wait_for_function(
        "() => [...document.images].every(i => i.complete || i.getBoundingClientRect().top > innerHeight"
        " || !i.checkVisibility())"
    )
    return Image.open(io.BytesIO(page.screenshot()))


def _sign_in(page: Page, user: str) -> None:
    password = page.get_by_label("Password", exact=True)
    page.get_by_label("User name or e-mail address").fill(user)
    password.fill(PASSWORD)
    password.press("Enter")
    expect(password).to_have_count(0, timeout=30_000)
