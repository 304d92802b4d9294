"""Voice notes, and photos that are shrunk."""

import hashlib
import io
import json

from harness import eventually
from phone import only_photo, site
from photos import jpeg
from PIL import Image
from playwright.sync_api import expect

XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/"
exif:GPSLatitude="48,30.0N" exif:GPSLongitude="21,15.0E" tiff:Orientation="6"/></rdf:RDF></x:xmpmeta>"""


def expect_playable(phone):
    audio = phone.page.locator("audio[src]")
    audio.evaluate("audio => audio.play()")
    eventually(lambda: audio.evaluate("audio => audio.currentTime") > 0)


def test_a_voice_note_outlives_its_tab_and_a_refusal_and_goes_after_its_report(server, open_phone, proxy):
    owner = site(server, {"key": "depth", "kind": "number"})
    phone = open_phone(permissions=["camera", "microphone"]).sign_in(owner)
    eventually(phone.form_versions)
    phone.pick(photo := jpeg())
    phone.page.get_by_label("Job number").fill("J-17")
    phone.page.get_by_label("Depth").fill("12,5")
    phone.record()
    phone.set_hidden(True)
    phone.set_hidden(False)
    phone.button("Delete recording").click()
    phone.record(2)
    eventually(lambda: phone.stored("reports")[0].get("voiceNote"))
    phone.page.reload()

    phone.tab("Settings")
    with phone.page.expect_download() as download:
        phone.button("Save the outbox as a file").click()
    _, line, rest = download.value.path().read_bytes().split(b"\n", 2)
    entry, recording = json.loads(line), rest.removeprefix(photo)
    sha256 = hashlib.sha256(recording).hexdigest()
    assert entry["voice_note"] == {"name": "voice-note.webm", "sha256": sha256, "byte_count": len(recording)}
    assert (entry["draft"]["form"], entry["draft"]["form_version"]) == ("report", 2)
    assert entry["draft"]["fields"] == {"job_number": "J-17", "depth": 12.5}

    refusal = json.dumps({"code": "invalid_field", "detail": "It is too long.", "may_retry": False}).encode()
    proxy.fault = lambda request: "voice-note" in request.path and not request.answer(422, refusal)
    phone.open_report()
    expect_playable(phone)
    phone.send_sheet()
    phone.open_report("The voice note was refused, and is kept here. It is too long.")
    with phone.page.expect_download() as download:
        phone.button("Save to files").click()
    assert download.value.path().read_bytes() == recording

    # The first response is lost.
    proxy.fail("PUT", lambda request: request.forward())
    phone.button("Try again").click()
    phone.button("Fetch the voice note").click()
    expect_playable(phone)
    assert owner.send("GET", only_photo(owner, "depot")[0]["properties"]["voice_note"]["url"]) == recording
    assert (phone.count_stored("photos"), phone.count_stored("voiceNoteParts")) == (0, 0)


def test_deleting_a_draft_deletes_its_voice_note(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg())
    phone.record()
    phone.button("Stop").click()
    eventually(lambda: phone.count_stored("voiceNoteParts"))
    phone.send_sheet("Delete")
    assert phone.count_stored("voiceNoteParts") == 0


def test_a_sent_report_gets_a_voice_note_that_stops_by_itself(owner, open_phone):
    phone = open_phone(permissions=["camera"]).sign_in(owner)
    phone.shoot()
    phone.send()
    phone.open_report("Sent")
    phone.button("Record a voice note").click()
    expect(phone.page.get_by_role("alert")).to_contain_text("The microphone is blocked")

    phone.context.grant_permissions(["microphone"])
    phone.record()
    phone.page.evaluate(
        "() => { const now = performance.now.bind(performance); performance.now = () => now() + 594e3 }"
    )
    expect(phone.page.locator(".voice-note")).to_contain_text("Voice note · 9:5")
    phone.send_sheet("Send voice note")
    assert eventually(lambda: only_photo(owner)[0]["properties"]["voice_note"])["media_type"] == "audio/webm"


def test_a_voice_note_for_a_report_that_got_one_meanwhile_is_kept_and_not_tried_for_ever(owner, open_phone):
    phone = open_phone(permissions=["camera", "microphone"]).sign_in(owner)
    phone.shoot()
    phone.send()
    phone.open_report("Sent")
    phone.record()
    phone.button("Stop").click()
    with phone.page.expect_download() as download:
        phone.button("Save to files").click()
    url = f"/api/v1/projects/fields/reports/{only_photo(owner)[0]['id']}/voice-note"
    owner.send("PUT", url, download.value.path().read_bytes() + b"\xec\x80")
    phone.send_sheet("Send voice note")
    phone.open_report("The voice note was refused, and is kept here. The report already has another")


def test_photos_are_shrunk_upright_before_signing_and_keep_their_metadata(owner, open_phone):
    owner.call("PATCH", "/api/v1/projects/fields", {"shrink_to_px": 1024})
    phone = open_phone(camera=(1920, 1080)).sign_in(owner)
    expect(phone.page.get_by_text("This project shrinks photos to 1,024 px")).to_be_visible()
    turned = jpeg((52.5, 4.25), taken="2026:05:04 03:02:01", orientation=6, size=(3200, 2400), smooth=True)
    png, edited = io.BytesIO(), io.BytesIO()
    plain = Image.open(io.BytesIO(jpeg(size=(2400, 1800), smooth=True)))
    plain.save(png, "PNG", compress_level=1)
    plain.save(edited, "JPEG", xmp=XMP)
    unchanged = [jpeg(), png.getvalue(), turned.replace(b"MM\0*", b"MM\0?", 1)]
    phone.pick(turned, edited.getvalue(), *unchanged)
    phone.button("Close").click()
    phone.button("Take photo").click()
    expect(phone.button("Send 6 photos")).to_be_enabled()
    phone.send()

    (report,) = eventually(owner.reports)
    photos = report["properties"]["photos"]
    shrunk, with_xmp, *others, taken = [owner.send("GET", photo["original_url"]) for photo in photos]
    assert [Image.open(io.BytesIO(photo)).size for photo in (shrunk, taken)] == [(768, 1024), (1024, 576)]
    assert (photos[0]["width"], photos[0]["height"], others) == (768, 1024, unchanged)
    known = photos[0]["capture"]
    assert (known["latitude"], known["longitude"], known["taken_local"]) == (52.5, 4.25, "2026-05-04T03:02:01")
    assert b'tiff:Orientation="1"' in with_xmp and photos[1]["capture"]["latitude"] == 48.5
    assert {photo["signature"]["status"] for photo in photos} == {"valid"}
