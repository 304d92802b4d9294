"""The office sends, plays and reads videos and documents, and a client plays what it is given."""

import shutil
import uuid

import pytest
from harness import eventually, fetch, lines_of, trigpoint
from photos import jpeg
from playwright.sync_api import expect

from tools.media import pdf, video

API = "/api/v1/projects/fields"


@pytest.fixture
def card(tmp_path):
    """A phone's folder: a Live Photo, another short video that has a photo's name, and a video by itself."""
    folder = tmp_path / "DCIM"
    folder.mkdir()
    for number in (1, 2):
        (folder / f"IMG_{number}.JPG").write_bytes(jpeg(seed=number))
    video(folder / "IMG_1.MOV", seconds=3)
    video(folder / "IMG_2.MP4", seconds=5)
    video(folder / "A leak.webm", "-metadata", "location=+52.3700+004.8900/", seconds=2)
    return folder


def names_of(owner):
    photos = [report["properties"]["photos"][0] for report in owner.reports()]
    return sorted(photo.get("video", photo)["file_name"] for photo in photos)


def play_and_seek(page, second):
    player = page.locator("video")
    player.evaluate("video => { video.muted = true; return video.play(); }")
    player.evaluate("(video, second) => { video.currentTime = second; }", second)
    page.wait_for_function("second => document.querySelector('video').currentTime > second + 0.2", arg=second)
    return player.evaluate("video => video.currentSrc")


def test_a_folder_is_uploaded_with_its_photos_first(owner, card, tmp_path):
    (card / "list.mp4").write_text(f"ffconcat version 1.0\nfile {card / 'IMG_2.MP4'}\n")
    video(card / "long.mp4", "-an", "-r", "1", seconds=310, size="16x16")
    result = trigpoint("upload", card, "--project", "fields", "--json", user=owner)
    assert "list.mp4: it is not an MP4, MOV or WebM video" in result.stderr
    assert "long.mp4: it is longer than the server's limit of 300 seconds" in result.stderr
    assert "moving part of the Live Photo" in result.stdout and "1 Live Photo" in result.stderr
    assert names_of(owner) == ["A leak.webm", "IMG_1.JPG", "IMG_2.JPG", "IMG_2.MP4"]

    renamed = shutil.copy(card / "A leak.webm", tmp_path / "leak")
    again = lines_of(trigpoint("upload", renamed, "--project", "fields", "--json", user=owner))
    assert again[0]["status"] == "already_there"
    [facts] = lines_of(trigpoint("inspect", renamed, "--json"))
    assert (facts["kind"], facts["latitude"], round(facts["duration_s"])) == ("video", 52.37, 2)


def test_a_folder_is_dropped_on_the_console_and_its_videos_play(owner, card, open_page):
    video(card / "long.mp4", "-an", "-r", "1", seconds=310, size="16x16")
    office = open_page(owner)
    office.page.goto("/projects/fields")
    office.drop(card)
    expect(office.page.locator(".upload-tray [role=status]")).to_have_text("4 added, 1 not added")
    expect(office.page.locator(".upload-tray")).to_contain_text("long.mp4 is longer than the limit of 5:00")
    assert names_of(owner) == ["A leak.webm", "IMG_1.JPG", "IMG_2.JPG", "IMG_2.MP4"]

    office.page.get_by_role("img", name="Video, 0:05").click()
    assert play_and_seek(office.page, 3).endswith("/video")


def test_a_client_plays_a_video_and_the_office_reads_a_delivery_note(server, open_page, tmp_path):
    owner = server.add_user("owner")
    owner.call("POST", "/api/v1/projects", {"slug": "fields", "preset": "site"})
    job = owner.call("PUT", f"{API}/jobs/{uuid.uuid4()}", {"number": "17"})["id"]
    report = owner.post_photo(video(tmp_path / "a.mov", seconds=4).read_bytes(), fields={"job_number": "17"})["id"]
    office = open_page(owner)
    page = office.page
    page.goto(f"/projects/fields/reports/{report}")
    page.get_by_text("Add a PDF").click()
    page.get_by_label("PDF").set_input_files(
        {"name": "Lieferschein ü.pdf", "mimeType": "", "buffer": pdf("12 pallets")}
    )
    page.get_by_role("button", name="Add document").click()

    page.goto("/projects/fields/review")
    page.get_by_role("link", name="Lieferschein ü.pdf").click()
    page.wait_for_function("() => document.querySelector('.document-pages img').naturalHeight === 2400")

    owner.call("POST", f"{API}/reviews", {"action": "approve", "reports": [{"id": report}]})
    page.goto(f"/projects/fields/new-gallery?job={job}")
    page.get_by_label("Videos, with their sound").check()
    page.get_by_role("button", name="Make the link").click()
    client = open_page().page
    client.goto(page.locator("input[readonly]").input_value())
    client.get_by_role("img", name="Video, 0:04").click()
    eventually(lambda: fetch(server.url + client.locator("source").get_attribute("src"))[0] == 200)
    assert "/gallery/" in play_and_seek(client, 2)
