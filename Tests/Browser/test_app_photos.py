"""The camera's header, and a user's own photos: enlarged, on the map, and from another phone."""

import re

from community import close_sheet, sheet
from harness import eventually
from land import API, EDGE, add_farmer, add_parcel, walk
from phone import site
from photos import jpeg
from playwright.sync_api import expect


def test_a_builders_camera_has_one_line_with_the_details_a_tap_away(server, open_phone):
    phone = open_phone().sign_in(site(server))
    phone.shoot()
    phone.page.locator(".send").click()
    phone.page.get_by_label("Job number").fill("J-17")
    phone.send_sheet()
    expect(phone.page.locator(".over-top button")).to_have_text(["±4 m", "J-17", "Checklist and photos"])
    phone.button("Position details").click()
    expect(phone.page.locator(".readout")).to_contain_text("Latitude52.37500°")


def test_an_enlarged_photo_has_its_facts_and_leads_to_its_neighbours(owner, open_phone):
    phone = open_phone().sign_in(owner)
    for number, alpha in enumerate([270, 180], 1):
        expect(phone.button("Take photo")).to_be_enabled()
        phone.turn(alpha, 90, 0)
        phone.button("Take photo").click()
        expect(phone.button(f"Send {number} photo")).to_be_enabled()
    phone.send()
    phone.expect_states("Sent")
    phone.open_report()
    phone.button("Enlarge").first.click()
    expect(sheet(phone).locator(".facts")).to_contain_text(re.compile("52.37500°.*±4 m.*Azimuth90°"))
    # The server's preview replaces the thumbnail of 400 px.
    expect(sheet(phone).locator("img")).to_have_js_property("naturalWidth", 640)
    # Both are measured in one frame, because the sheet may still be sliding in.
    boxes = "sheet => ['.marks', 'img'].map(part => sheet.querySelector(part).getBoundingClientRect().toJSON())"
    marks, picture = sheet(phone).evaluate(boxes)
    assert marks == picture
    phone.button("Next").click()
    expect(phone.page.get_by_role("dialog", name="Photo 2 of 2")).to_contain_text("Azimuth180°")
    phone.button("Previous").click()
    expect(phone.page.get_by_role("dialog", name="Photo 1 of 2")).to_be_visible()


def test_one_map_has_photos_paths_and_areas_and_each_pin_at_one_spot_can_be_tapped(owner, open_phone):
    add_parcel(owner)
    for number in range(3):
        owner.post_photo(jpeg((52.3755, 4.8755), seed=number), title=f"Gate {number}")
    phone = open_phone(script="window.receiver = null").sign_in(owner)
    phone.tab("Paths")
    phone.page.get_by_label("Name").fill("Long meadow")
    phone.button("Start recording").click()
    walk(phone, EDGE)
    phone.button("Stop").click()
    phone.send_sheet()

    phone.tab("Reports")
    phone.button("Map").click()
    for selector, count in {".area-shape": 1, ".own-path": 1, ".pin-leg": 3}.items():
        expect(phone.page.locator(selector)).to_have_count(count)
    for number in range(3):
        phone.page.get_by_title(f"Gate {number}").tap()
        expect(phone.page.get_by_label("Title")).to_have_value(f"Gate {number}")
        close_sheet(phone)
    phone.page.locator(".own-path").tap(position={"x": 150, "y": 20})
    expect(phone.page.get_by_role("dialog", name="Long meadow")).to_be_visible()

    second = open_phone().sign_in(owner)
    second.tab("Paths")
    second.button("Long meadow").click()
    expect(sheet(second)).to_contain_text("Area1 haLength300 mFrom end to start100 m")
    close_sheet(second)
    second.tab("Reports")
    second.button("Map").click()
    expect(second.page.locator(".own-path")).to_have_count(1)


def test_a_second_phone_lists_searches_and_edits_what_the_first_has_sent(server, owner, open_phone):
    farmer = add_farmer(server, owner)
    owner.post_photo(jpeg(seed=99), title="The owner’s gate")
    first = open_phone().sign_in(farmer)
    first.shoot()
    first.button("Review 1 photo").click()
    first.page.get_by_label("Title").fill("Brücke by the gate")
    first.send_sheet()
    first.expect_states("Sent")
    for number in range(45):
        farmer.post_photo(jpeg(size=(64, 48), seed=number), title=f"Ditch {number}")

    second = open_phone().sign_in(farmer)
    second.pick(jpeg(seed=100))
    second.page.get_by_label("Title").fill("Unsent gate")
    close_sheet(second)
    second.tab("Reports")
    titles = second.page.locator(".report-list strong")
    expect(titles).to_have_count(40)
    second.button("Show more").click()
    expect(titles).to_have_count(47)
    second.page.get_by_label("Search my photos").fill("gate")
    expect(titles).to_have_text(["Unsent gate", "Brücke by the gate"])

    second.button("Brücke").click()
    second.button("Enlarge").click()
    expect(sheet(second).locator(".facts")).to_contain_text(re.compile("Taken.*52.37500°.*±4 m.*Signed"))
    close_sheet(second)
    second.page.get_by_label("Note").fill("Seen from the second phone")
    second.send_sheet("Save changes")
    (report,) = eventually(lambda: owner.call("GET", f"{API}/reports?q=second")["features"])

    second.go_offline()
    second.page.get_by_label("Search my photos").fill("brucke")
    expect(titles).to_have_text(["Brücke by the gate"])
    for place in "reports", "bin":
        owner.call("DELETE", f"{API}/{place}/{report['id']}")
    second.go_online()
    expect(second.page.get_by_text("Nothing matches")).to_be_visible()
    assert "Brücke" not in str(second.all_records())
