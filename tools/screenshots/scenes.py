"""What each picture shows."""

from collections.abc import Callable

from PIL.Image import Image
from playwright.sync_api import Page

from .framing import handset, side_by_side, window
from .studio import Studio, shot


def hero(studio: Studio) -> Image:
    site = studio.server.newest_report("sample-site", "top floor")
    with studio.desktop("/projects/sample-site") as page:
        console = window(shot(page))
    with studio.phone("/app/", at=site, user="Sample builder") as page:
        page.get_by_text("Ready", exact=True).wait_for()
        page.evaluate(
            "dispatchEvent(new DeviceOrientationEvent('deviceorientationabsolute',"
            " {alpha: 310, beta: 88, gamma: 0, absolute: true}))"
        )
        return side_by_side(console, handset(shot(page)))


def samples(studio: Studio) -> Image:
    with studio.desktop("/") as page:
        page.set_viewport_size({"width": 1200, "height": 760})
        return window(shot(page))


def job_site(studio: Studio) -> Image:
    site = studio.server.newest_report("sample-site", "second floor")
    with studio.desktop("/projects/sample-site/review") as page:
        console = window(shot(page))
    with studio.phone("/app/", at=site, user="Sample builder") as page:
        page.get_by_text("Ready", exact=True).wait_for()
        for name in ["Take photo", "Send 1 photo"]:
            _tap(page, name)
        page.get_by_label("Job number").fill("2063")
        _tap(page, "progress")
        return side_by_side(console, handset(shot(page)))


def inspection(studio: Studio) -> Image:
    field = studio.server.newest_report("sample-inspection", "wheat")
    with studio.desktop("/projects/sample-inspection/tasks") as page:
        page.get_by_role("link", name="Wheat on parcel 103").click()
        console = window(shot(page))
    with studio.phone("/app/", at=field, user="Sample farmer") as page:
        page.get_by_role("navigation").get_by_role("button", name="Tasks").click()
        _tap(page, "Grass on parcel 104")
        return side_by_side(console, handset(shot(page)))


def litter(studio: Studio) -> Image:
    heap = studio.server.newest_report("sample-litter", "sofa")
    with studio.desktop("/projects/sample-litter/blackspots") as page:
        console = window(shot(page))
    with studio.phone("/app/#report=sample-litter", at=heap) as page:
        _tap(page, "List")
        page.get_by_role("dialog").get_by_role("button", name="A sofa on the verge").first.click()
        return side_by_side(console, handset(shot(page)))


def nearby(studio: Studio) -> Image:
    return _page_and_feed(studio, "sample-nearby", "gallery", near="market")


def campaign(studio: Studio) -> Image:
    return _page_and_feed(studio, "sample-campaign", "leaderboard", near="violet")


def _page_and_feed(studio: Studio, project: str, tab: str, *, near: str) -> Image:
    with studio.desktop(f"/projects/{project}/{tab}", signed_in=False) as page:
        browser = window(shot(page))
    with studio.phone(f"/app/#feed={project}", at=studio.server.newest_report(project, near)) as page:
        page.get_by_role("button", name="Vote up").first.wait_for()
        return side_by_side(browser, handset(shot(page)))


def _tap(page: Page, button: str) -> None:
    page.get_by_role("button", name=button).click()


SCENES: dict[str, Callable[[Studio], Image]] = {
    scene.__name__.replace("_", "-"): scene for scene in [hero, samples, job_site, inspection, litter, nearby, campaign]
}
