"""What a draft shows is what is sent, and only a tap on Send publishes it."""

import io
import json
import subprocess

from app_database import downgrade
from community import API, AT_HERE, close_sheet, found, join_in_app, sheet
from harness import CORPUS, eventually, fetch, needs_corpus
from phone import only_photo, site
from photos import jpeg
from PIL import Image
from playwright.sync_api import expect

HOME = (47.25, 11.125)
# The first release did not read the positions of picked photos.
AS_FIRST_RELEASED = "({ reports }) => Object.values(reports).forEach(({ photos }) => delete photos[0].position)"


def summary(phone):
    return sheet(phone).locator(".place-summary")


def audience(phone):
    return phone.page.locator(".audience").last


def test_a_pin_and_no_position_both_beat_a_picked_photos_own(server, open_strict_phone, audit):
    owner = found(server)
    phone = join_in_app(open_strict_phone(**AT_HERE), "ada")

    def draft(title):
        phone.tab("Camera")
        phone.pick(jpeg(HOME))
        phone.page.get_by_label("Headline").fill(title)
        expect(summary(phone)).to_contain_text("47.25000°")
        expect(summary(phone)).to_contain_text("From the photo")

    draft("Pinned")
    phone.button("Where I am now").click()
    expect(summary(phone)).to_contain_text("52.37500°")
    expect(audience(phone)).to_have_text(
        "Anyone will see this, with your name (ada) and with its position rounded to 500 m. Terms and privacy"
    )
    phone.send_sheet()
    assert only_photo(owner, "town")[0]["geometry"]["coordinates"] == [4.875, 52.375]

    draft("Nowhere")
    phone.button("No position").click()
    expect(audience(phone)).to_contain_text("with no position")
    audit.check(phone.page, "A draft with no position")
    phone.send_sheet()
    eventually(lambda: len(owner.reports("town")) == 2)
    seen = fetch(f"{server.url}{API}/reports/{owner.reports('town')[0]['id']}")[1]
    assert owner.reports("town")[0]["geometry"] is None and json.loads(seen)["geometry"] is None


def test_the_draft_shows_a_files_position_and_sends_none_that_it_missed(owner, open_phone, tmp_path):
    def with_xmp(prefix):
        packet = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
            <r:Description xmlns:{prefix}="http://ns.adobe.com/exif/1.0/" {prefix}:GPSLatitude="47,15.0N"
            {prefix}:GPSLongitude="11,7.5E"/></r:RDF></x:xmpmeta>"""
        file = io.BytesIO()
        Image.new("RGB", (64, 48)).save(file, "JPEG", xmp=packet.encode())
        return file.getvalue()

    (tmp_path / "home.jpg").write_bytes(jpeg(HOME, smooth=True))
    subprocess.run(["vips", "copy", tmp_path / "home.jpg", f"{tmp_path}/home.heic[bitdepth=8]"], check=True)
    phone = open_phone().sign_in(owner)
    for photo in [(tmp_path / "home.heic").read_bytes(), with_xmp("exif")]:
        phone.pick(photo)
        expect(summary(phone)).to_contain_text("47.25000°")
        # An inspection requires positions, and does not let the author change them.
        expect(phone.button("No position").or_(phone.button("Where I am now"))).to_have_count(0)
        phone.send_sheet()
    # The server reads XMP with any namespace prefix, but the phone only with `exif`.
    phone.pick(with_xmp("odd"))
    expect(summary(phone)).to_have_text("None")
    phone.send_sheet()
    phone.expect_states(*["Sent"] * 3)

    missed, *shown = owner.reports()
    assert (missed["geometry"], missed["properties"]["photos"][0]["capture"]["latitude"]) == (None, 47.25)
    for report in shown:
        assert (report["geometry"]["coordinates"], report["properties"]["position_source"]) == ([11.125, 47.25], "exif")


@needs_corpus
def test_a_real_heic_whose_exif_has_no_label_shows_its_position(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.pick((CORPUS / "iphone-11-pro-exif-at-end.heic").read_bytes())
    expect(summary(phone)).to_contain_text("47.20712°")
    phone.send_sheet()
    assert only_photo(owner)[0]["properties"]["position_source"] == "exif"


def test_what_the_first_release_stored_opens_and_is_sent(server, open_phone, proxy):
    owner = found(server)
    phone = open_phone(**AT_HERE).sign_in(owner)

    def draft(title, seed):
        phone.tab("Camera")
        phone.pick(jpeg(HOME, seed=seed))
        phone.page.get_by_label("Headline").fill(title)

    def arrives_as_first_released(request):
        """Submits the report as the first release did, and drops the response so that the phone retries."""
        if request.command == "PUT" and not owner.reports("town"):
            owner.call("PUT", request.path, json.loads(request.body) | {"prefers_photo_position": True})
        return request.command == "PUT"

    proxy.fault = arrives_as_first_released
    for seed, title in enumerate(["Arrived", "Pinned", "Plain"]):
        draft(title, seed)
        if title != "Plain":
            phone.button("Where I am now").click()
            expect(summary(phone)).to_contain_text("From the phone")
        phone.send_sheet()
    draft("Draft", 3)
    eventually(lambda: owner.reports("town") and "Draft" in json.dumps(phone.stored("reports")))
    downgrade(phone, AS_FIRST_RELEASED)
    proxy.behave()

    phone.page.goto("/app/")
    phone.button("Show", exact=True).click()
    expect(summary(phone)).to_contain_text("47.25000°")
    phone.send_sheet()
    eventually(lambda: [report["state"] for report in phone.stored("reports")] == ["sent"] * 4)
    latitudes = {
        report["properties"]["title"]: report["geometry"]["coordinates"][1] for report in owner.reports("town")
    }
    assert latitudes == {"Arrived": 47.25, "Pinned": 52.375, "Plain": 47.25, "Draft": 47.25}


def test_backgrounding_the_app_publishes_nothing_and_the_draft_is_offered_again(server, open_strict_phone, proxy):
    owner = found(server, "litter")
    phone = open_strict_phone(**AT_HERE)
    phone.page.goto("/app/#report=town")
    phone.button("New report").click()
    phone.shoot()
    expect(audience(phone)).to_have_text(
        "Anyone will see the photo once faces are hidden, and the text once it is reviewed, "
        "without your name and with its exact position. Terms and privacy"
    )
    phone.set_hidden(True)
    phone.set_hidden(False)
    phone.rewrite_reports("report => report.photos[0].addedAt -= 600_000")

    phone.restart()
    expect(phone.page.locator(".notices")).to_contain_text("1 draft not sent yet.")
    phone.button("Show", exact=True).click()
    expect(sheet(phone).locator(".audience")).to_be_in_viewport(ratio=1)
    assert (owner.reports("town"), proxy.seen("POST", "/uploads")) == ([], [])
    phone.send_sheet()
    only_photo(owner, "town")


def test_an_automatically_queued_report_is_held_back_if_the_project_has_become_public(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.go_offline()
    phone.set_hidden(True)
    eventually(lambda: phone.stored("reports")[0]["state"] == "waiting")
    owner.call("PATCH", "/api/v1/projects/fields", {"is_public": True})
    phone.go_online()
    phone.set_hidden(False)
    phone.expect_states("Draft")
    assert owner.reports() == []


def test_the_line_above_send_names_the_members_and_the_private_values(server, open_phone):
    owner = site(server, {"key": "phone", "kind": "text", "is_private": True})
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.button("Review 1 photo").click()
    phone.page.get_by_role("textbox", name="Phone").fill("555")
    close_sheet(phone)
    expect(phone.page.locator(".send")).to_have_accessible_description(
        "The project’s members will see this, with your name (owner) and with its exact position. Private: Phone."
    )
