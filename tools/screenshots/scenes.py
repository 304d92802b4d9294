"""The scenes: one function for each picture in docs/images."""

from collections.abc import Callable

from PIL.Image import Image
from playwright.sync_api import Page

from .devices import Devices, screenshot
from .framing import phone_frame, side_by_side, window_frame


def hero(devices: Devices) -> Image:
    site = devices.server.newest_report("sample-site", "top floor")
    with devices.desktop("/projects/sample-site") as page:
        page.locator(".cluster").first.wait_for()
        for _ in range(2):
            page.get_by_role("button", name="Zoom in").click()
            page.wait_for_timeout(1500)
        page.evaluate("document.activeElement.blur()")
        page.mouse.move(0, 0)
        page.wait_for_timeout(5000)
        console = window_frame(screenshot(page))
    with devices.phone("/app/", at=site, user="Sample builder") as page:
        page.get_by_text("Ready", exact=True).wait_for()
        page.evaluate(
            "dispatchEvent(new DeviceOrientationEvent('deviceorientationabsolute',"
            " {alpha: 310, beta: 88, gamma: 0, absolute: true}))"
        )
        return side_by_side(console, phone_frame(screenshot(page)))


def samples(devices: Devices) -> Image:
    with devices.desktop("/") as page:
        page.set_viewport_size({"width": 1200, "height": 760})
        return window_frame(screenshot(page))


def job_site(devices: Devices) -> Image:
    site = devices.server.newest_report("sample-site", "second floor")
    with devices.desktop("/projects/sample-site/review") as page:
        console = window_frame(screenshot(page))
    with devices.phone("/app/", at=site, user="Sample builder") as page:
        page.get_by_text("Ready", exact=True).wait_for()
        for name in ["Take photo", "Review 1 photo"]:
            _tap(page, name)
        _tap(page, "progress")
        return side_by_side(console, phone_frame(screenshot(page)))


def inspection(devices: Devices) -> Image:
    field = devices.server.newest_report("sample-inspection", "wheat")
    with devices.desktop("/projects/sample-inspection/tasks") as page:
        page.get_by_role("link", name="Wheat on parcel 103").click()
        console = window_frame(screenshot(page))
    with devices.phone("/app/", at=field, user="Sample farmer") as page:
        page.get_by_role("navigation").get_by_role("button", name="Tasks").click()
        _tap(page, "Grass on parcel 104")
        return side_by_side(console, phone_frame(screenshot(page)))


def litter(devices: Devices) -> Image:
    heap = devices.server.newest_report("sample-litter", "sofa")
    with devices.desktop("/projects/sample-litter/blackspots") as page:
        console = window_frame(screenshot(page))
    with devices.phone("/app/#report=sample-litter", at=heap) as page:
        _tap(page, "List")
        page.get_by_role("dialog").get_by_role("button", name="A sofa on the verge").first.click()
        return side_by_side(console, phone_frame(screenshot(page)))


def nearby(devices: Devices) -> Image:
    return _page_and_feed(devices, "sample-nearby", "gallery", near="market")


def campaign(devices: Devices) -> Image:
    return _page_and_feed(devices, "sample-campaign", "leaderboard", near="violet")


def _page_and_feed(devices: Devices, project: str, tab: str, *, near: str) -> Image:
    with devices.desktop(f"/projects/{project}/{tab}", signed_in=False) as page:
        browser = window_frame(screenshot(page))
    with devices.phone(f"/app/#feed={project}", at=devices.server.newest_report(project, near)) as page:
        page.get_by_role("button", name="Vote up").first.wait_for()
        return side_by_side(browser, phone_frame(screenshot(page)))


def _tap(page: Page, button: str) -> None:
    page.get_by_role("button", name=button).click()


SCENES: dict[str, Callable[[Devices], Image]] = {
    scene.__name__.replace("_", "-"): scene for scene in [hero, samples, job_site, inspection, litter, nearby, campaign]
}
