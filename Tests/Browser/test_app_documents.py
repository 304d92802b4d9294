"""The app sends PDFs with a report, shows them to a reviewer, and keeps a job's for reading offline."""

import hashlib
import io
import re
import uuid

import pytest
from harness import User, eventually, trigpoint
from phone import Phone, site
from photos import jpeg
from PIL import Image
from playwright.sync_api import expect

API = "/api/v1/projects/depot"


def pdf(pages: int) -> bytes:
    first, *others = (Image.open(io.BytesIO(jpeg(size=(420, 594), seed=n, smooth=True))) for n in range(pages))
    first.save(output := io.BytesIO(), "PDF", save_all=True, append_images=others)
    return output.getvalue()


@pytest.fixture
def office(server):
    return site(server)


@pytest.fixture
def job(office):
    position = {"type": "Point", "coordinates": [4.875, 52.375]}
    return office.call("PUT", f"{API}/jobs/{uuid.uuid4()}", {"number": "2001", "name": "School", "position": position})


def add_to_job(office: User, job: dict, name: str, content: bytes) -> None:
    office.send("POST", f"{API}/jobs/{job['id']}/documents?name={name}", content, {"Content-Type": "application/pdf"})


def add_to_draft(phone: Phone, **contents: bytes) -> None:
    """Goes offline, takes a photo for the job, and picks these files for its draft."""
    expect(phone.button("Job: 2001 School")).to_be_visible()
    phone.go_offline()
    phone.shoot()
    phone.button("Review 1 photo").click()
    files = [{"name": f"{name}.pdf", "mimeType": "application/pdf", "buffer": one} for name, one in contents.items()]
    phone.page.get_by_label("Add a PDF").set_input_files(files)


def expect_page(phone: Phone, label: str) -> None:
    expect(phone.page.get_by_alt_text(label)).to_have_js_property("naturalHeight", 2400)


def test_a_jobs_documents_are_read_offline_and_leave_with_the_right_to_see_them(office, job, open_phone, proxy, audit):
    add_to_job(office, job, "Plan.pdf", pdf(3))
    add_to_job(office, job, "Permit.pdf", pdf(1))
    phone = open_phone().sign_in(office)
    # Each has a thumbnail besides its pages.
    eventually(lambda: len(phone.job_pictures()) == 6)
    phone.go_offline()
    proxy.drop_all()
    phone.restart(offline=True)
    page = phone.page
    phone.button("Checklist and photos").click()
    expect(page.get_by_text("Available offline")).to_have_count(2)
    audit.check(page, "A job's documents")
    phone.button("Plan.pdf").click()
    expect_page(phone, "Page 1 of 3")
    phone.button("Previous").click()
    expect_page(phone, "Page 3 of 3")
    width = page.get_by_alt_text("Page 3").bounding_box()["width"]
    phone.button("Zoom in").click()
    assert page.get_by_alt_text("Page 3").bounding_box()["width"] == pytest.approx(1.5 * width, abs=1)
    audit.check(page, "A document")

    proxy.behave()
    phone.go_online()
    with page.expect_download() as download:
        phone.button("Save PDF").click()
    plan = next(one for one in office.call("GET", f"{API}/jobs")["items"][0]["documents"] if one["name"] == "Plan.pdf")
    assert hashlib.sha256(download.value.path().read_bytes()).hexdigest() == plan["sha256"]
    office.call("DELETE", plan["url"])
    phone.bring_to_front()
    eventually(lambda: len(phone.job_pictures()) == 2)
    expect(page.locator(".documents li")).to_have_count(1)
    page.keyboard.press("Escape")
    phone.tab("Settings")
    phone.button("Sign out").click()
    eventually(lambda: not phone.job_pictures())


def test_documents_follow_their_report_and_a_reviewer_sees_them_with_its_video(office, job, open_phone, audit):
    phone = open_phone().sign_in(office)
    page = phone.page
    add_to_draft(phone, note=(note := pdf(2)), again=note, letter=b"Dear all", damaged=note[:200])
    expect(page.get_by_text("letter.pdf: It is not a PDF.")).to_be_visible()
    expect(page.locator(".unsent-document")).to_have_text([re.compile("note.pdf"), re.compile("damaged.pdf")])
    audit.check(page, "A draft with documents")
    page.keyboard.press("Escape")
    phone.start_video(2)
    phone.button("Stop recording").click()
    phone.send()
    phone.go_online()

    phone.expect_states("Refused")
    phone.open_report()
    expect(page.locator(".unsent-document")).to_contain_text("damaged.pdf was refused, and is kept here.")
    page.locator(".unsent-document").get_by_role("button", name="Delete").click()
    expect(page.locator(".unsent-document")).to_have_count(0)
    expect(page.locator(".documents li")).to_contain_text("2 pages")
    page.keyboard.press("Escape")
    phone.expect_states("Sent")
    (document,) = office.reports("depot")[0]["properties"]["documents"]
    assert office.send("GET", document["url"]) == note and phone.count_stored("fileParts") == 0

    phone.button("Open the work list").click()
    page.locator(".work-list button", has_text="1 photo and 1 video · 1 document").click()
    phone.play_and_seek(1)
    phone.button("note.pdf").click()
    expect_page(phone, "Page 1 of 2")


def test_a_saved_outbox_holds_documents(office, job, open_phone):
    phone = open_phone().sign_in(office)
    add_to_draft(phone, note=(note := pdf(1)))
    expect(phone.page.locator(".unsent-document")).to_have_count(1)
    phone.send_sheet()
    imported = trigpoint("import", phone.save_outbox(), "--project", "depot", user=office)
    assert imported.returncode == 0, imported.stderr
    (document,) = office.reports("depot")[0]["properties"]["documents"]
    assert document["name"] == "note.pdf" and office.send("GET", document["url"]) == note
