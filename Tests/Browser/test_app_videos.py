"""The app records and picks videos with no network, keeps them through a kill, and sends them after the photos."""

import base64
import hashlib
import json
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from harness import User, eventually, trigpoint
from phone import Phone, only_photo
from playwright.sync_api import Error, expect

from tools.media import video

API = "/api/v1/projects/fields"
NO_MICROPHONE = """{
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = wanted =>
        wanted.audio ? Promise.reject(new DOMException("No", "NotAllowedError")) : ask(wanted);
}"""
# As in a browser that records only WebM.
NO_MP4 = """{
    const supports = MediaRecorder.isTypeSupported;
    MediaRecorder.isTypeSupported = type => !type.includes("mp4") && supports(type);
}"""
# Nothing can be put into the stores that `isFull` names.
FILLING_UP = """{
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
        if (window.isFull?.includes(this.name)) throw new DOMException("Full", "QuotaExceededError");
        return put.apply(this, given);
    };
}"""


@pytest.fixture(scope="module")
def clip(tmp_path_factory) -> Path:
    """Three seconds of noise, which take more than one request of 4 MB."""
    path = tmp_path_factory.mktemp("videos") / "gutter.mp4"
    source = "color=gray:size=640x480:rate=10:duration=3,noise=alls=100:allf=t"
    encoding = ["-c:v", "libx264", "-preset", "ultrafast", "-qp", "26", "-pix_fmt", "yuv420p"]
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, *encoding, path], check=True)
    assert path.stat().st_size > 4.5 * 2**20
    return path


def pick(phone: Phone, *paths: Path) -> None:
    phone.page.get_by_label("Pick photos or videos").set_input_files(paths)


def add_to_draft(phone: Phone, path: Path, tiles: int) -> None:
    pick(phone, path)
    expect(phone.page.locator(".strip li")).to_have_count(tiles)


def set_limits(phone: Phone, **limits: int) -> None:
    phone.page.evaluate("limits => void Object.assign(document.body.dataset, limits)", limits)


def record_until_stored(phone: Phone, seconds: int) -> None:
    """Starts a recording, and waits until so much of it is on disk. A busy recorder is behind the timer."""
    phone.start_video(seconds)
    (recording,) = phone.stored("incomingFiles")

    def is_stored() -> bool:
        parts = [part for part in phone.stored("fileParts") if part["fileID"] == recording["id"]]
        return len(parts) > 1 and parts[-1]["seconds"] >= seconds

    eventually(is_stored)


def videos_of(report: dict) -> list[dict]:
    return [photo["video"] for photo in report["properties"]["photos"] if "video" in photo]


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def test_a_video_recorded_offline_resumes_where_the_link_was_cut_and_plays(owner, open_phone, proxy, audit):
    phone = open_phone().sign_in(owner)
    page = phone.page
    phone.go_offline()
    phone.turn(90, 90, 0)
    phone.start_video(2)
    audit.check(page, "Recording a video")
    # Whoever records may walk on, and lose the fix that the rules ask for.
    phone.receive(latitude=52.376, accuracy=80)
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"^0:(0[4-9]|[1-5]\d)"))
    phone.button("Stop recording").click()
    phone.button("Review 1 video").click()
    expect(phone.page.locator(".strip .video-mark")).to_contain_text("0:")
    phone.button("Play").click()
    phone.play_and_seek(3)
    audit.check(page, "An unsent video")
    page.keyboard.press("Escape")
    phone.send_sheet()

    (local,) = phone.stored("reports")[0]["photos"]
    cut = local["byteCount"] * 6 // 10
    proxy.fail("PATCH", lambda request: request.forward_part(cut))
    phone.go_online()
    phone.expect_states("Sent")
    assert [int(request.headers["Upload-Offset"]) for request in proxy.seen("PATCH")] == [0, cut]
    _, poster = only_photo(owner)
    assert sha256(owner.send("GET", poster["video"]["url"])) == local["sha256"]
    assert poster["signature"]["status"] == "valid"
    assert (poster["capture"]["latitude"], poster["capture"]["heading"]) == (52.375, pytest.approx(270, abs=1))
    assert phone.count_stored("fileParts") == 0

    phone.open_report()
    phone.button("Play").click()
    phone.play_and_seek(3)
    assert all(request.headers["Range"] for request in proxy.seen("GET", "/video"))


@pytest.mark.parametrize("script", ["", NO_MP4 + NO_MICROPHONE], ids=["with sound", "silent WebM"])
def test_a_killed_app_signs_what_it_had_recorded_in_its_place_in_the_chain(owner, open_phone, script):
    phone = open_phone(script=script).sign_in(owner)
    phone.shoot()
    record_until_stored(phone, 3)
    expect(phone.page.get_by_text("No sound")).to_have_count(1 if script else 0)
    with suppress(Error):
        phone.page.goto("chrome://crash")
    phone.restart()
    expect(phone.button("Send 1 photo and 1 video")).to_be_enabled()
    phone.button("Take photo").click()
    expect(phone.button("Send 2 photos and 1 video")).to_be_enabled()
    phone.send()
    phone.expect_states("Sent")

    (report,) = owner.reports()
    before, after, poster = report["properties"]["photos"]
    assert poster["video"]["duration_s"] >= 1.5
    assert poster["signature"]["status"] == "valid"
    records = [photo["signature"]["record"] for photo in (before, poster, after)]
    assert [json.loads(record)["number"] for record in records] == [1, 2, 3]
    assert [json.loads(record)["previous"] for record in records[1:]] == [sha256(one.encode()) for one in records[:2]]
    assert phone.count_stored("incomingFiles") == phone.count_stored("fileParts") == 0


def test_recording_stops_by_itself_and_keeps_what_there_is(owner, open_phone):
    phone = open_phone(script=FILLING_UP).sign_in(owner)
    page = phone.page
    set_limits(phone, maxVideoSeconds=2)
    phone.start_video(0)
    expect(page.get_by_text("Stopped at the time limit")).to_be_visible()
    expect(phone.button("Send 1 video")).to_be_enabled()

    size = phone.stored("reports")[0]["photos"][0]["byteCount"]
    set_limits(phone, maxVideoSeconds=300, maxVideoBytes=4 * size)
    phone.start_video(0)
    expect(page.get_by_text("Stopped at the size limit")).to_be_visible()
    expect(phone.button("Send 2 videos")).to_be_enabled()
    assert phone.stored("reports")[0]["photos"][1]["byteCount"] <= 4 * size

    # What ends before its first frame is no video, and would have the whole report refused.
    set_limits(phone, maxVideoBytes=1500)
    phone.start_video(0)
    expect(page.get_by_text("Stopped at the size limit")).to_be_visible()
    eventually(lambda: phone.count_stored("incomingFiles") == 0)
    assert len(phone.stored("reports")[0]["photos"]) == 2

    set_limits(phone, maxVideoBytes=10**9)
    record_until_stored(phone, 2)
    page.evaluate("window.isFull = ['fileParts', 'reports']")
    expect(page.get_by_text("could not be added to its report")).to_be_visible()
    page.evaluate("window.isFull = []")
    phone.button("Try again").click()
    expect(phone.button("Send 3 videos")).to_be_enabled()

    # Putting the phone away ends the recording, and then sends the draft with it.
    phone.start_video(2)
    phone.set_hidden(True)
    (report,) = eventually(owner.reports)
    assert len(videos_of(report)) == 4


def test_photos_go_first_even_in_the_middle_of_a_video(owner, open_phone, proxy, clip):
    phone = open_phone().sign_in(owner)
    phone.go_offline()
    add_to_draft(phone, clip, 1)
    phone.send_sheet()
    phone.shoot()
    phone.send()

    held = []

    def hold_first_chunk(request) -> bool:
        if request.command == "PATCH" and len(request.body) > 10**6 and not held:
            held.append(request)
            eventually(lambda: len(held) == 2)
        return False

    proxy.fault = hold_first_chunk
    phone.go_online()
    eventually(lambda: held)
    assert len(owner.reports()) == 1
    phone.shoot()
    phone.send()
    held.append("released")
    phone.expect_states("Sent", "Sent", "Sent")

    names = [base64.b64decode(one.headers["Upload-Metadata"].split()[1]) for one in proxy.seen("POST", "/uploads")]
    assert [name == b"gutter.mp4" for name in names] == [False, True, False]
    chunks = ["video" if request.path == held[0].path else "photo" for request in proxy.seen("PATCH")]
    assert chunks[:4] == ["photo", "video", "photo", "video"]
    assert videos_of(owner.reports()[0])[0]["sha256"] == sha256(clip.read_bytes())


def test_a_video_that_is_refused_stays_to_be_saved_or_deleted(owner, open_phone, clip, tmp_path, audit):
    phone = open_phone().sign_in(owner)
    page = phone.page
    for limits, complaint in [
        ({"maxVideoSeconds": 2}, "It lasts 0:03, and the most allowed is 0:02."),
        ({"maxVideoBytes": 10**6}, "the most allowed is 1 MB."),
    ]:
        set_limits(phone, **limits)
        pick(phone, clip)
        expect(page.get_by_role("dialog")).to_contain_text(complaint)
        phone.button("OK").click()
    assert phone.count_stored("fileParts") == 0

    (damaged := tmp_path / "damaged.mp4").write_bytes(clip.read_bytes()[:100_000])
    phone.shoot()
    add_to_draft(phone, damaged, 2)
    phone.send_sheet()
    expect(page.get_by_text("The server has refused 1 report.")).to_be_visible()
    only_photo(owner)
    phone.open_report()
    phone.button("Play damaged.mp4").click()
    viewer = page.get_by_role("dialog").last
    expect(viewer).to_contain_text("damaged.mp4 was refused, and is kept here.")
    assert phone.stored("reports")[0]["photos"][1]["failure"]["code"] == "not_a_video"
    audit.check(page, "A refused video")
    with page.expect_download() as download:
        phone.button("Save to files").click()
    assert download.value.path().read_bytes() == damaged.read_bytes()
    viewer.get_by_role("button", name="Delete").click()
    expect(page.locator(".strip li")).to_have_count(1)
    page.keyboard.press("Escape")
    phone.expect_states("Sent")
    assert phone.count_stored("fileParts") == 0


def send_photo_without_its_video(phone: Phone, owner: User, proxy, clip: Path) -> dict:
    proxy.fault = lambda request: request.command == "PATCH" and len(request.body) > 10**6
    phone.shoot()
    add_to_draft(phone, clip, 2)
    phone.page.get_by_label("Title").fill("Gutter")
    phone.send_sheet()
    report, _ = only_photo(owner)
    phone.tab("Reports")
    expect(phone.page.get_by_text("The report has arrived. 1 video is still to go.")).to_be_visible()
    return report


def test_a_video_whose_report_was_locked_meanwhile_becomes_a_report_of_its_own(server, owner, open_phone, proxy, clip):
    owner.call("PUT", f"{API}/members/{(worker := server.add_user('worker')).name}", {"role": "contributor"})
    phone = open_phone().sign_in(worker)
    report = send_photo_without_its_video(phone, owner, proxy, clip)
    owner.call("POST", f"{API}/reports/{report['id']}/reviews", {"action": "approve", "version": 1})
    proxy.behave()
    phone.bring_to_front()
    phone.expect_states("Sent", "Sent")
    second, first = owner.reports()
    assert second["properties"]["title"] == "Gutter" and not videos_of(first)
    assert videos_of(second)[0]["sha256"] == sha256(clip.read_bytes())


def test_a_saved_outbox_holds_videos_with_their_signatures(owner, open_phone, clip):
    phone = open_phone().sign_in(owner)
    eventually(lambda: owner.call("GET", f"{API}/devices")["items"])
    phone.go_offline()
    phone.shoot()
    add_to_draft(phone, clip, 2)
    phone.send_sheet()
    phone.start_video(2)
    phone.button("Stop recording").click()
    phone.send()
    imported = trigpoint("import", phone.save_outbox(), "--project", "fields", user=owner)
    assert imported.returncode == 0, imported.stderr

    # The phone finds that all of it has arrived, and adds nothing.
    phone.go_online()
    phone.expect_states("Sent", "Sent")
    photos = [report["properties"]["photos"] for report in owner.reports()]
    assert sorted([("video" in photo) for photo in one] for one in photos) == [[False, True], [True]]
    assert {photo["signature"]["status"] for one in photos for photo in one} == {"valid"}
    assert phone.count_stored("fileParts") == 0


def test_a_saved_outbox_holds_the_video_of_a_report_that_has_arrived(owner, open_phone, proxy, clip):
    phone = open_phone().sign_in(owner)
    send_photo_without_its_video(phone, owner, proxy, clip)
    saved = phone.save_outbox()
    assert saved.read_bytes().endswith(clip.read_bytes())
    imported = trigpoint("import", saved, "--project", "fields", user=owner)
    assert imported.returncode == 0, imported.stderr
    (report,) = owner.reports()
    assert videos_of(report)[0]["sha256"] == sha256(clip.read_bytes())


def test_a_picked_video_is_placed_where_it_was_filmed(owner, open_phone, tmp_path):
    phone = open_phone().sign_in(owner)
    add_to_draft(phone, video(tmp_path / "leak.mov", "-metadata", "location=+48.8577+002.2950/"), 1)
    phone.send_sheet()
    (report,) = eventually(owner.reports)
    assert report["geometry"]["coordinates"] == [2.295, 48.8577]


def test_a_project_without_the_feature_shows_nothing_of_it(owner, open_phone):
    owner.call("PATCH", API, {"features": {"attachments": False}})
    phone = open_phone().sign_in(owner)
    phone.shoot()
    expect(phone.button("Video", exact=True)).to_have_count(0)
    expect(phone.page.get_by_label("Pick photos")).not_to_have_attribute("accept", re.compile("video"))
    phone.button("Review 1 photo").click()
    expect(phone.page.get_by_label("Title")).to_be_visible()
    expect(phone.page.get_by_label("Add a PDF")).to_have_count(0)
