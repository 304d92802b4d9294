import json
import re

import pytest
from phone import only_photo
from photos import jpeg
from playwright.sync_api import expect


def set_rules(owner, **changes):
    rules = owner.call("GET", "/api/v1/projects/fields")["settings"]["capture"] | changes
    owner.call("PATCH", "/api/v1/projects/fields", {"capture": rules})


def test_a_report_takes_a_tap_on_the_shutter_and_one_on_send(owner, open_phone):
    place = {"latitude": -18.5, "longitude": -70.25, "accuracy": 5}
    phone = open_phone(
        camera=(1920, 1080),
        receiver=None,
        geolocation=place,
        permissions=["camera", "geolocation"],
        timezone_id="Asia/Kolkata",
    )
    phone.sign_in(owner).page.reload()
    expect(phone.page.locator("video")).to_have_js_property("videoWidth", 1920)
    phone.context.set_geolocation(place)
    expect(phone.page.locator(".readout")).to_contain_text("-18.50000°")
    phone.context.set_geolocation(place)
    phone.shoot()
    phone.send()

    report, photo = only_photo(owner)
    assert report["geometry"]["coordinates"] == [-70.25, -18.5]
    assert (photo["width"], photo["height"], photo["signature"]["status"]) == (1920, 1080, "valid")
    facts = ["method", "position_source", "accuracy_m", "utc_offset", "broken_rules"]
    assert [photo["capture"][key] for key in facts] == ["taken", "device", 5, "+05:30", []]
    phone.expect_states("Sent")
    assert phone.count_stored("photos") == 0


def test_the_key_cannot_be_read_and_any_change_breaks_its_signature(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.send()
    _, photo = only_photo(owner)
    original = owner.send("GET", photo["original_url"])
    capture = {key: photo["signature"][key] for key in ["record", "signature", "public_key"]}

    def status(photo, capture):
        return owner.post_photo(photo, captures=[capture])["properties"]["photos"][0]["signature"]["status"]

    assert status(original, capture) == "valid"
    assert status(original[:-3] + bytes([original[-3] ^ 1]) + original[-2:], capture) == "invalid"
    assert status(original, capture | {"record": capture["record"].replace("52.375", "52.376", 1)}) == "invalid"
    assert phone.page.evaluate("""() => new Promise(done => {
        indexedDB.open('trigpoint').onsuccess = ({ target: { result: database } }) => {
            database.transaction('deviceKeys').objectStore('deviceKeys').getAll().onsuccess = ({ target }) =>
                done(target.result.map(value => value.privateKey.extractable));
        };
    })""") == [False]


def test_strict_rules_wait_for_accuracy_and_casual_ones_fall_back(owner, open_phone):
    phone = open_phone(receiver={"accuracy": 250}).sign_in(owner)
    phone.page.wait_for_timeout(1500)
    expect(phone.guidance).to_have_text("Waiting for ±10 m or better")
    expect(phone.button("Take photo")).to_be_disabled()

    set_rules(owner, is_strict=False, accuracy_m=100)
    phone.page.reload()
    expect(phone.guidance).to_have_text("Best fix so far: ±250 m")
    phone.shoot()
    phone.send()
    assert only_photo(owner)[1]["capture"]["broken_rules"] == ["accuracy"]


def test_a_fix_from_ten_minutes_ago_is_not_the_position(owner, open_phone):
    phone = open_phone(receiver={"age": 600_000, "isFrozen": True}).sign_in(owner)
    phone.page.wait_for_timeout(1500)
    expect(phone.guidance).to_have_text("Waiting for a position")
    expect(phone.page.locator(".readout")).not_to_contain_text("52.375")
    phone.receive(age=0, isFrozen=False)
    expect(phone.guidance).to_have_text("Ready")
    phone.page.evaluate("window.receiver = null")
    expect(phone.button("Take photo")).to_be_disabled()


def test_position_and_heading_are_those_at_the_shutter(owner, open_phone):
    phone = open_phone(viewport={"width": 780, "height": 390}).sign_in(owner)
    # The phone is upright in landscape, with the camera facing north.
    phone.turn(alpha=90, beta=0, gamma=-90)
    expect(phone.page.locator(".readout dd")).to_have_text(["52.37500°", "4.87500°", "±4 m", "12 m", "0°", "90°"])
    phone.shoot()
    phone.receive(latitude=52.37545)
    phone.turn(alpha=180, beta=90, gamma=0)
    expect(phone.page.locator(".readout")).to_contain_text("52.37545°")
    phone.send()

    report, photo = only_photo(owner)
    assert report["geometry"]["coordinates"] == [4.875, 52.375]
    assert [photo["capture"][key] for key in ["heading", "tilt", "altitude"]] == [0, 90, 12]


def test_a_wrong_clock_is_kept_apart_from_the_others_and_shown(owner, open_phone, open_page):
    fast = """{
        const True = Date;
        window.Date = class extends True {
            constructor(...given) { super(...(given.length ? given : [True.now() + 7.2e6])); }
            static now() { return True.now() + 7.2e6; }
        };
    }"""
    phone = open_phone(receiver={"age": 7_200_000}, script=fast).sign_in(owner)
    phone.shoot()
    phone.send()

    report, photo = only_photo(owner)
    assert photo["capture"]["clock_error_s"] == pytest.approx(7200, abs=60)
    assert photo["capture"]["fix"]["time"] < report["properties"]["created_at"] < photo["capture"]["device_time"]
    page = open_page(owner).page
    page.goto(f"/projects/fields/reports/{report['id']}")
    expect(page.locator("figcaption")).to_contain_text(re.compile(r"2 h.* ahead"))


def test_moving_during_the_countdown_rejects_the_shot(owner, open_phone):
    set_rules(owner, requires_stillness=True)
    phone = open_phone().sign_in(owner)
    phone.button("Take photo").click()
    expect(phone.page.locator(".countdown")).to_be_visible()
    phone.receive(north=2)
    expect(phone.guidance).to_have_text("Not taken: you moved.")
    expect(phone.guidance).to_have_text("Stand still")
    assert phone.count_stored("photos") == 0

    phone.receive(north=0)
    phone.shoot()
    phone.send()
    assert only_photo(owner)[1]["capture"]["was_still"] is True


def test_a_user_switches_averaging_on_and_both_positions_are_kept(owner, open_phone):
    phone = open_phone(receiver={"latitude": -17, "longitude": 179.99999, "north": 0.1}).sign_in(owner)
    phone.tab("Settings")
    phone.page.get_by_label("Average the position").check()
    phone.tab("Camera")
    expect(phone.guidance).to_have_text(re.compile(r"Averaging: \d+ of 20"))
    phone.receive(longitude=-179.99999)
    phone.shoot()
    phone.send()

    capture = only_photo(owner)[1]["capture"]
    assert capture["sample_count"] == 20
    assert abs(capture["longitude"]) == pytest.approx(180, abs=2e-5)
    assert -17 < capture["latitude"] < capture["fix"]["latitude"]
    phone.tab("Settings")
    phone.button("Reset to defaults").click()
    expect(phone.page.get_by_label("Average the position")).not_to_be_checked()


def test_five_shots_ask_once_for_the_full_size_and_a_small_one_is_pointed_out(owner, open_phone):
    phone = open_phone(camera=(640, 480)).sign_in(owner)
    phone.shoot(5)
    (asked,) = phone.page.evaluate("cameraRequests")
    assert asked["video"]["width"]["ideal"] > 4000
    phone.open_status()
    expect(phone.page.get_by_role("listitem", name="Camera")).to_contain_text("Only 640 × 480")
    phone.button("Close").click()
    phone.tab("Camera")
    expect(phone.page.get_by_text("Low resolution: 640 × 480")).to_be_visible()
    phone.send()
    phone.expect_states("Sent")
    assert len(owner.reports()[0]["properties"]["photos"]) == 5


def test_a_picked_photo_without_a_position_gets_the_live_fix_or_a_pin(owner, open_phone):
    set_rules(owner, allows_manual_position=True)
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg())
    phone.button("Where I am now").click()
    expect(phone.page.get_by_text("From the phone")).to_be_visible()
    phone.send_sheet()
    phone.pick(jpeg((-18.5, -70.25)))
    expect(phone.page.get_by_text("From the photo")).to_be_visible()
    phone.send_sheet()
    phone.pick(jpeg(seed=1))
    phone.page.locator(".me").wait_for()
    phone.page.get_by_role("region", name="Map").click(position={"x": 300, "y": 60})
    expect(phone.page.get_by_text("Set by hand")).to_be_visible()
    phone.send_sheet()
    phone.expect_states("Sent", "Sent", "Sent")

    pinned, own, live = owner.reports()
    assert [report["properties"]["position_source"] for report in (live, own, pinned)] == ["device", "exif", "manual"]
    assert [report["geometry"]["coordinates"] for report in (live, own)] == [[4.875, 52.375], [-70.25, -18.5]]
    assert 4.875 < pinned["geometry"]["coordinates"][0] < 4.88
    assert json.loads(live["properties"]["photos"][0]["signature"]["record"])["method"] == "picked"


def test_a_position_is_corrected_only_where_the_project_allows(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.button("Review 1 photo").click()
    expect(phone.page.locator(".pin:not(.me)")).to_be_visible()
    expect(phone.page.get_by_text("Tap the map")).to_have_count(0)

    set_rules(owner, allows_manual_position=True)
    phone.page.reload()
    phone.button("Review 1 photo").click()
    expect(phone.page.get_by_text("Tap the map")).to_be_visible()
    phone.page.locator(".pin:not(.me)").wait_for()
    phone.page.get_by_role("region", name="Map").click(position={"x": 300, "y": 60})
    expect(phone.page.get_by_text("Set by hand")).to_be_visible()
    phone.send_sheet()
    report, photo = only_photo(owner)
    assert (report["properties"]["position_source"], photo["capture"]["longitude"]) == ("manual", 4.875)
    assert report["geometry"]["coordinates"][0] > 4.875


def test_a_browser_without_image_capture_takes_a_frame_of_the_live_view(owner, open_phone):
    phone = open_phone(camera=(1920, 1080), script="delete window.ImageCapture;").sign_in(owner)
    expect(phone.page.locator("video")).to_have_js_property("videoWidth", 1920)
    phone.shoot()
    phone.send()
    photo = only_photo(owner)[1]
    assert (photo["media_type"], photo["width"], photo["signature"]["status"]) == ("image/jpeg", 1920, "valid")
