import re

import pytest
from harness import follow
from photos import jpeg
from playwright.sync_api import expect


@pytest.fixture
def site(owner):
    """Three reports of one job, which arrived in another order than they were taken, and one of another job."""
    owner.call("POST", "/api/v1/projects", {"slug": "site", "name": "Site", "preset": "site"})
    rows = [("Façade", "J-4711", 3), ("Trench", "J-4711", 1), ("Roof", "J-4711", 2), ("Gate", "J-9", 4)]
    return {
        title: owner.post_photo(
            jpeg((52 + day / 10, 4), taken=f"2026:03:0{day} 10:00:00", seed=day),
            "site",
            title=title,
            fields={"job_number": job, "keywords": ["old"]},
        )
        for title, job, day in rows
    }


def test_a_selection_is_found_shared_and_edited_at_once(owner, site, open_page):
    visitor = open_page(owner)
    page = visitor.page
    page.goto("/projects/site")
    page.get_by_label("Search").fill("FACADE")
    expect(page.locator(".photo-card strong")).to_have_text(["Façade"])
    page.get_by_label("Search").clear()
    page.get_by_role("search").get_by_label("Job number").fill("47")
    expect(page.get_by_role("search").locator("datalist option")).to_have_count(1)
    expect(page.get_by_role("search").locator("datalist option")).to_have_attribute("value", "J-4711")
    page.get_by_role("search").get_by_label("Job number").fill("j-4711")
    expect(page.locator(".cluster")).to_have_count(3)
    expect(page.locator(".photo-card")).to_have_count(3)
    follow(page.get_by_role("link", name="Table"))
    address = "/projects/site?field.job_number=j-4711&view=table"
    expect(page).to_have_url(address)
    expect(page.locator("tbody strong")).to_have_text(["Roof", "Trench", "Façade"])

    page.get_by_label("Tick Roof").click()
    page.get_by_label("Tick Façade").click(modifiers=["Shift"])
    expect(page.get_by_role("link", name="E-mail")).to_have_attribute("href", re.compile(r"mail\?reports=\S+,\S+,"))
    expect(page.get_by_role("link", name="Compare")).to_be_hidden()
    follow(page.get_by_role("link", name="Edit values"))
    page.get_by_label("Category", exact=True).select_option("safety")
    owner.call("PATCH", f"/api/v1/projects/site/reports/{site['Trench']['id']}", {"description": "Meanwhile"})
    visitor.expect_error("409")
    visitor.submit("Save 3 reports", {"Keywords to add": "rail, Edge", "Keywords to remove": "OLD"})
    expect(page.get_by_role("alert")).to_contain_text("Trench")
    visitor.submit("Save 3 reports")

    expect(page).to_have_url(f"{address}&done=saved")
    expect(page.get_by_role("cell", name="rail, Edge")).to_have_count(3)
    assert [report["properties"]["fields"].get("category") for report in owner.reports("site")] == [
        None,
        *["safety"] * 3,
    ]


def test_two_photos_of_a_timeline_are_compared_on_a_phone(owner, site, open_page):
    page = open_page(owner, viewport={"width": 390, "height": 780}, has_touch=True).page
    page.goto("/projects/site/timeline?field.job_number=J-4711")
    expect(page.locator(".days h2")).to_have_text(["1 Mar 2026", "2 Mar 2026", "3 Mar 2026"])
    page.get_by_label("Tick Façade").tap()
    page.get_by_label("Tick Trench").tap()
    page.get_by_role("link", name="Compare").tap()

    expect(page.get_by_alt_text("Before: Trench")).to_be_visible()
    after, slider = page.get_by_alt_text("After: Façade"), page.get_by_role("slider")
    slider.press("ArrowRight")
    expect(after).to_have_css("clip-path", "inset(0px 0px 0px 51%)")
    slider.tap(position={"x": 5, "y": 100})
    expect(after).to_have_css("clip-path", "inset(0px 0px 0px 0%)")
