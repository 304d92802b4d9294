"""A reviewer releases reports in the console, and a stranger sees the difference."""

import io

from community import API, found, post
from harness import fetch, follow
from page_client import PageClient
from PIL import Image
from playwright.sync_api import expect


def test_a_reviewer_releases_from_the_page_the_list_and_the_queue(server, open_page):
    owner = found(server, "litter")
    sofa, tyres, _ = (post(owner, title, seed) for seed, title in enumerate(["Sofa", "Tyres", "Bags"]))
    visitor, office = PageClient(server), open_page(owner)
    page, address = office.page, f"/projects/town/reports/{sofa['id']}"

    assert "This report waits for a check" in visitor.open(address).text()
    assert "Sofa" not in visitor.html
    picture = server.url + visitor.root.find(".//*[@class='report-photo']//img").get("src")
    assert Image.open(io.BytesIO(fetch(picture)[1])).size == (640, 480)

    page.goto(address)
    office.submit("Release")
    assert visitor.open(address).text(".//h1") == "Sofa"

    page.goto("/projects/town")
    page.get_by_label("Tick Tyres").check()
    follow(page.get_by_role("link", name="Release"))
    expect(page.locator(".case")).to_have_count(1)
    office.submit("Release")
    assert owner.call("GET", f"{API}/reports/{tyres['id']}")["properties"]["awaits_release"] is False

    expect(page.locator(".case")).to_contain_text("Bags")
    office.submit("Release")
    expect(page.locator("main")).to_contain_text("Nothing is waiting")
