"""A reviewer releases reports in the console, and a stranger sees the difference."""

import io

from community import API, found, post
from harness import fetch, follow
from PIL import Image
from playwright.sync_api import expect


def test_a_reviewer_releases_from_the_page_the_list_and_the_queue(server, open_page):
    owner = found(server, "litter")
    sofa, tyres, _ = (post(owner, title, seed) for seed, title in enumerate(["Sofa", "Tyres", "Bags"]))
    visitor, office = open_page().page, open_page(owner)
    page, address = office.page, f"/projects/town/reports/{sofa['id']}"

    visitor.goto(address)
    expect(visitor.locator("main")).to_contain_text("This report waits for a check")
    assert "Sofa" not in visitor.content()
    picture = server.url + visitor.locator(".report-photo img").get_attribute("src")
    assert Image.open(io.BytesIO(fetch(picture)[1])).size == (640, 480)

    page.goto(address)
    office.submit("Release")
    visitor.reload()
    expect(visitor.get_by_role("heading", level=1)).to_have_text("Sofa")

    page.goto("/projects/town")
    page.get_by_label("Tick Tyres").check()
    follow(page.get_by_role("link", name="Release"))
    expect(page.locator(".case")).to_have_count(1)
    office.submit("Release")
    assert owner.call("GET", f"{API}/reports/{tyres['id']}")["properties"]["awaits_release"] is False

    expect(page.locator(".case")).to_contain_text("Bags")
    office.submit("Release")
    expect(page.locator("main")).to_contain_text("Nothing waits")
