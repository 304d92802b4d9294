import json
import os
import re
import subprocess

import pytest
from harness import CORPUS, PASSWORD, PROGRAM, follow, needs_corpus
from photos import jpeg
from playwright.sync_api import expect


def test_from_first_start_to_a_photo_on_the_map(server, open_page, tmp_path):
    folder = tmp_path / "walk"
    (folder / "day 2").mkdir(parents=True)
    (folder / "gate.jpg").write_bytes(jpeg((52.375, 4.875), heading=90, taken="2023:12:30 23:04:21", orientation=6))
    (folder / "day 2/shore.jpg").write_bytes(jpeg((-18.5, -70.25), seed=1))
    (folder / "route.json").write_text("{}")
    (tmp_path / "shed.jpg").write_bytes(jpeg(seed=2))
    (tmp_path / "notes.jpg").write_text("These are not pixels.")

    visitor = open_page(timezone_id="Asia/Shanghai")
    page = visitor.page
    visitor.expect_error("415")
    page.goto(server.printed(r"(http\S+/set-up/\S+)"))
    visitor.submit("Create admin", {"User name": "admin", "Password": PASSWORD})
    follow(page.get_by_role("link", name="New project"))
    visitor.submit("Create project", {"Name": "Café fields"})
    expect(page).to_have_url("/projects/cafe-fields")
    expect(page.get_by_text("No reports yet")).to_be_visible()

    visitor.drop(folder, tmp_path / "shed.jpg", tmp_path / "notes.jpg")
    tray = page.get_by_role("region", name="Uploads")
    expect(tray).to_contain_text("3 added, 1 not added")
    expect(tray).to_contain_text("“notes.jpg” is not a JPEG")
    tray.get_by_role("button", name="Close").click()
    expect(page.locator(".photo-card")).to_have_count(3)
    expect(page.get_by_role("link", name="1 without a position")).to_be_visible()
    expect(page.locator(".cluster")).to_have_count(2)

    max(page.locator(".cluster").all(), key=lambda marker: marker.bounding_box()["x"]).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Near Amsterdam, NL")
    facts = page.locator("figcaption")
    for fact in ["30 Dec 2023, 23:04", "UTC+01:00, assumed", "52.37500° N, 4.87500° E", "90° E", "480 × 640"]:
        expect(facts).to_contain_text(fact)
    expect(page.locator(".report-photo img")).to_have_js_property("naturalHeight", 640)
    expect(page.locator(".view-cone")).to_have_attribute("style", "transform: rotate(90deg);")

    page.locator(".report-photo img").click()
    zoomed = page.locator("dialog .leaflet-image-layer").first
    before = zoomed.evaluate("image => image.style.width")
    page.keyboard.press("+")
    expect(zoomed).not_to_have_css("width", re.compile(f"^{before}"))
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    page.locator(".report-photo img").click()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.wait_for_function("() => !history.state")
    visitor.follow("History")
    expect(page.get_by_role("link", name="Near Amsterdam, NL")).to_be_visible()


@needs_corpus
def test_a_folder_of_real_photos_shows_upright(server, owner, open_page, tmp_path):
    settings = {"TRIGPOINT_SERVER": server.url, "TRIGPOINT_TOKEN": owner.token, "XDG_STATE_HOME": str(tmp_path)}
    subprocess.run([PROGRAM, "upload", CORPUS, "--project", "fields"], env=os.environ | settings, check=True)
    expected = json.loads((CORPUS / "expected.json").read_text())
    names = {report["id"]: report["properties"]["photos"][0]["file_name"] for report in owner.reports()}

    page = open_page(owner).page
    page.goto("/projects/fields")
    expect(page.locator(".photo-card")).to_have_count(len(expected))
    for card in page.locator(".photo-card").all():
        card.scroll_into_view_if_needed()
        shape = card.locator("img").evaluate("async i => (await i.decode(), i.naturalWidth / i.naturalHeight)")
        photo = expected[names[card.get_attribute("href").split("/")[-1]]]
        assert shape == pytest.approx(photo["upright_width"] / photo["upright_height"], rel=0.01)
    expect(page.locator(".cluster").first).to_be_attached()
    counts = page.locator(".cluster").all_inner_texts()
    assert sum(int(count or 1) for count in counts) == sum(bool(photo["latitude"]) for photo in expected.values())


def test_required_fields_are_asked_for_once_for_a_batch(owner, open_page):
    owner.call("POST", "/api/v1/projects", {"slug": "depot", "preset": "site"})
    page = open_page(owner).page
    page.goto("/projects/depot")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add photos").click()
    chooser.value.set_files([{"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": jpeg(seed=n)} for n in (1, 2)])
    page.get_by_role("dialog").get_by_label("Job number").fill("J-17")
    page.get_by_role("button", name="Upload").click()

    expect(page.locator(".photo-card")).to_have_count(2)
    assert [report["properties"]["fields"] for report in owner.reports("depot")] == [{"job_number": "J-17"}] * 2


def test_a_dropped_photo_is_titled_after_its_file_only_where_a_title_is_required(owner, open_page, tmp_path):
    visitor = open_page(owner)
    for seed, name in enumerate(["shed", "north gate " + "x" * 230]):
        (tmp_path / f"{name}.jpg").write_bytes(jpeg(seed=seed))
        visitor.page.goto("/projects/fields")
        visitor.drop(tmp_path / f"{name}.jpg")
        expect(visitor.page.get_by_role("region", name="Uploads")).to_contain_text("1 added")
        owner.call("PATCH", "/api/v1/projects/fields", {"requires_title": True})
    assert [report["properties"]["title"] for report in owner.reports()] == [name[:200], ""]


def test_a_lost_reply_and_a_login_page_still_give_one_report(owner, open_page, tmp_path):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    faults = [lambda route: route.fulfill(body="<h1>Welcome to our Wi-Fi</h1>"), lose_the_reply]
    visitor = open_page(owner)
    visitor.expect_error("ERR_FAILED")
    visitor.page.route("**/api/v1/projects/fields/reports/*", lambda r: faults.pop(0)(r) if faults else r.continue_())
    visitor.page.goto("/projects/fields")
    (tmp_path / "gate.jpg").write_bytes(jpeg())
    visitor.drop(tmp_path / "gate.jpg")

    expect(visitor.page.get_by_role("region", name="Uploads")).to_contain_text("1 added")
    assert (faults, len(owner.reports())) == ([], 1)
