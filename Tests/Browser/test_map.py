import re

import pytest
from harness import follow
from photos import jpeg
from playwright.sync_api import expect


def test_filters_and_the_view_are_kept_in_the_address(server, owner, open_page):
    surveyor = server.add_user("surveyor")
    owner.call("PUT", "/api/v1/projects/fields/members/surveyor", {"role": "contributor"})
    owner.post_photo(jpeg((52.375, 4.875), taken="2024:03:01 10:00:00"), title="Spring")
    surveyor.post_photo(jpeg((52.376, 4.876), taken="2024:07:01 10:00:00", seed=1), title="Summer")
    surveyor.post_photo(jpeg((-18.5, -70.25), taken="2024:11:01 10:00:00", seed=2), title="Autumn")
    page = open_page(owner).page
    titles = page.locator(".photo-card strong")

    page.goto("/projects/fields")
    page.get_by_role("button", name="2", exact=True).press("Enter")
    expect(titles).to_have_text(["Summer", "Spring"])
    expect(page.locator(".cluster")).to_have_text(["", ""])
    page.get_by_text("More filters").click()
    page.get_by_label("Author").select_option("surveyor")
    expect(titles).to_have_text(["Summer"])
    expect(page).to_have_url(re.compile(r"\?author=surveyor&bbox=4\.\d+,52\."))

    page.reload()
    expect(titles).to_have_text(["Summer"])
    expect(page.locator(".cluster")).to_have_count(1)
    follow(page.get_by_role("link", name="In the map's view"))
    expect(titles).to_have_text(["Autumn", "Summer"])
    page.get_by_text("More filters").click()
    page.get_by_label("Taken from").fill("2024-08-01")
    expect(titles).to_have_text(["Autumn"])
    expect(page).to_have_url("/projects/fields?author=surveyor&from=2024-08-01")


def test_a_long_list_goes_on_without_repeats(owner, open_page):
    for number in range(62):
        owner.post_photo(jpeg(size=(8, 8)), title=str(number))
    page = open_page(owner).page
    page.goto("/projects/fields")
    follow(page.get_by_role("link", name="Show more"))
    expect(page.locator(".photo-card strong")).to_have_text([str(number) for number in reversed(range(62))])
    expect(page.get_by_role("link", name="Show more")).to_have_count(0)

    for view, titles in [("Table", "tbody strong"), ("Timeline", ".days .photo-card")]:
        follow(page.get_by_role("link", name=view))
        follow(page.get_by_role("link", name="Show more"))
        expect(page.locator(titles)).to_have_count(62)
    days = page.locator(".days h2").all_inner_texts()
    assert len(days) == len(set(days))


def test_a_view_across_the_antimeridian_shows_both_sides(owner, open_page):
    for longitude in (179.5, -179.5, 10):
        owner.post_photo(jpeg((-17, longitude)))
    page = open_page(owner).page
    page.goto("/projects/fields?bbox=179,-18,-179,-16")
    expect(page.locator(".photo-card")).to_have_count(2)
    expect(page.locator(".cluster")).to_have_count(2)
    for marker in page.locator(".cluster").all():
        expect(marker).to_be_in_viewport()


def test_a_photo_is_pinned_on_a_wrapped_map(owner, open_page):
    owner.post_photo(jpeg((-17, -179.999)))
    report = owner.post_photo(jpeg(seed=1))
    visitor = open_page(owner)
    visitor.page.goto(f"/projects/fields/reports/{report['id']}")
    with visitor.page.expect_response("**/tiles/14/**"):
        follow(visitor.page.get_by_role("link", name="Pin it on the map"))
    visitor.page.locator(".pin-map").click(position={"x": 100, "y": 160})
    visitor.submit("Save report")

    expect(visitor.page.get_by_text("set by hand")).to_be_visible()
    assert owner.reports()[0]["geometry"]["coordinates"] == pytest.approx([179.98, -17], abs=0.015)


def test_tiles_learn_only_the_site(server, owner, open_page, tiles):
    page = open_page(owner).page
    page.goto("/projects/fields")
    expect(page.locator(".leaflet-tile-pane .leaflet-tile-loaded").first).to_be_visible()
    assert tiles.referrers == {f"{server.url}/"}


def test_without_tiles_there_are_the_built_in_map_a_grid_and_a_scale(owner, open_page, tiles):
    tiles.is_down = True
    visitor = open_page(owner)
    visitor.expect_error("404.*/tiles/")
    page = visitor.page
    page.add_init_script("""
        const original = CanvasRenderingContext2D.prototype.fillText;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
            this.canvas.dataset.drawn = `${this.canvas.dataset.drawn ?? ""}|${text}`;
            original.call(this, text, ...rest);
        };""")
    page.goto("/projects/fields?bbox=4.98,51.99,5.02,52.01")

    for text in ["5°E", "52°N"]:
        expect(page.locator(".map-graticule")).to_have_attribute("data-drawn", re.compile(rf"\|{text}\|"))
    expect(page.locator(".leaflet-built-in-pane .leaflet-tile-loaded").first).to_be_visible()
    expect(page.locator(".leaflet-control-scale-line")).to_contain_text("m")
