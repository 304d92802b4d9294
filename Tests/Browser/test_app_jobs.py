"""A crew files photos under jobs, follows checklists and draws on photos, and a reviewer decides, mostly offline."""

import json
import uuid

import pytest
from harness import PASSWORD, User, eventually, trigpoint
from phone import Phone, only_photo, site
from photos import jpeg
from playwright.sync_api import expect

API = "/api/v1/projects/depot"
LONGITUDE = 4.875
# The phone starts at the school. The bakery is 110 m north, and the yard's outline begins 330 m north.
SCHOOL, BAKERY, YARD, FAR_AWAY = 52.375, 52.376, 52.3785, 52.5
SHOTS = ["Meter box", "Roof from the street"]


def add_job(owner: User, number: str, name: str, latitude: float | None = None, **more: object) -> str:
    position = latitude and {"type": "Point", "coordinates": [LONGITUDE, latitude]}
    job = {"number": number, "name": name, "position": position, **more}
    return owner.call("PUT", f"{API}/jobs/{uuid.uuid4()}", job)["id"]


def add_photo(user: User, number: str, seed: int = 0, **report: object) -> dict:
    photo = jpeg(size=(1200, 900), seed=seed, smooth=True)
    return user.post_photo(photo, "depot", fields={"job_number": number, "category": "progress"}, **report)


@pytest.fixture
def office(server):
    return site(server)


@pytest.fixture
def jobs(office):
    ring = [[4.874, 52.378], [4.876, 52.378], [4.876, 52.39], [4.874, 52.39], [4.874, 52.378]]
    return {
        "school": add_job(office, "2001", "School", SCHOOL, client="Town", address="1 Mill Lane", checklist=SHOTS),
        "bakery": add_job(office, "1990", "Bakery", BAKERY, client="Müller", address="2001 High Street"),
        "yard": add_job(office, "Y-7", "Yard", 52.389, outline={"type": "MultiPolygon", "coordinates": [[ring]]}),
    }


@pytest.fixture
def roofer(server, office):
    roofer = server.add_user("roofer")
    office.call("PUT", f"{API}/members/roofer", {"role": "contributor"})
    return roofer


def go_offline(phone: Phone, proxy, pictures: int = 0) -> None:
    """Restarts the app with no network, once it has the jobs and so many pictures."""
    eventually(lambda: phone.stored("jobLists") and len(phone.job_pictures()) == pictures)
    phone.go_offline()
    proxy.drop_all()
    phone.restart(offline=True)


def go_online(phone: Phone, proxy) -> None:
    proxy.behave()
    phone.go_online()


def expect_job(phone: Phone, label: str) -> None:
    expect(phone.button(f"Job: {label}", exact=True)).to_be_visible()


def take_photo(phone: Phone, in_draft: int = 1) -> None:
    stored = phone.count_stored("photos")
    phone.button("Take photo").click()
    eventually(lambda: phone.count_stored("photos") > stored)
    expect(phone.button(f"Send {in_draft} photo")).to_be_enabled()


def send_after_of_own_photo(phone: Phone) -> None:
    phone.button("Checklist and photos").click()
    expect(phone.page.locator(".job-photos img")).to_have_count(2)
    phone.page.locator(".job-photos button").first.click()
    phone.button("Take the “after” photo").click()
    take_photo(phone)
    phone.send()


def sent(office: User, count: int) -> list[dict]:
    """Waits for so many reports, and returns their properties, oldest first."""
    eventually(lambda: len(office.reports("depot")) == count)
    return [report["properties"] for report in reversed(office.reports("depot"))]


def test_the_nearest_job_is_proposed_and_each_job_gets_its_own_draft(office, jobs, roofer, open_strict_phone, proxy):
    phone = open_strict_phone().sign_in(roofer)
    go_offline(phone, proxy)
    expect_job(phone, "2001 School")
    take_photo(phone)
    phone.receive(latitude=BAKERY)
    expect_job(phone, "1990 Bakery")
    take_photo(phone)
    phone.receive(latitude=SCHOOL)
    expect_job(phone, "2001 School")
    take_photo(phone, in_draft=2)
    # The yard's own point is more than a kilometre away.
    phone.receive(latitude=YARD)
    expect_job(phone, "Y-7 Yard")
    take_photo(phone)
    phone.expect_states("Draft", "Draft", "Draft")
    headings = ["Y-7 Yard · 1 photo", "1990 Bakery · 1 photo", "2001 School · 2 photos"]
    expect(phone.page.locator(".report-list strong")).to_have_text(headings)

    phone.set_hidden(True)
    phone.set_hidden(False)
    phone.expect_states("Waiting", "Waiting", "Waiting")
    go_online(phone, proxy)
    filed = [(report["job"]["name"], len(report["photos"])) for report in sent(office, 3)]
    assert sorted(filed) == [("Bakery", 1), ("School", 2), ("Yard", 1)]


def test_a_job_chosen_by_hand_stays_until_the_phone_is_at_another(office, jobs, roofer, open_phone, proxy, audit):
    phone = open_phone().sign_in(roofer)
    go_offline(phone, proxy)
    page, options = phone.page, phone.page.locator(".job-options strong")
    phone.button("Job: 2001 School").click()
    expect(options).to_have_text(["2001 School", "1990 Bakery", "Y-7 Yard"])
    audit.check(page, "job picker")
    page.get_by_role("searchbox").fill("2001")
    expect(options).to_have_text(["2001 School", "1990 Bakery"])
    page.get_by_role("searchbox").fill("muller")
    expect(options).to_have_text(["1990 Bakery"])
    options.click()
    expect_job(phone, "1990 Bakery")
    eventually(lambda: phone.stored("jobChoices"))
    page.reload()
    take_photo(phone)
    expect_job(phone, "1990 Bakery")
    phone.send()

    phone.receive(latitude=YARD)
    phone.button("Job: Y-7 Yard").click()
    page.get_by_role("searchbox").fill("N-1")
    phone.button("Use “N-1” as the number").click()
    take_photo(phone)
    phone.send()

    # Far from every job, the choice is only assumed, so Send asks first.
    phone.receive(latitude=FAR_AWAY)
    expect(page.locator(".chip-button.unsure")).to_have_text("N-1")
    take_photo(phone)
    page.locator(".send").click()
    page.get_by_label("Job number").fill("bak")
    expect(options).to_have_text(["1990 Bakery"])
    audit.check(page, "job in the form")
    phone.button("Jobs", exact=True).click()
    page.get_by_role("searchbox").fill("mill lane")
    audit.check(page, "job picker in the form")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Job number")).to_have_value("2001")
    phone.button("safety").click()
    phone.send_sheet()
    expect_job(phone, "2001 School")

    take_photo(phone)
    phone.button("Review 1 photo").click()
    page.get_by_label("Job number").fill("N-2")
    phone.send_sheet()
    expect_job(phone, "N-2")

    go_online(phone, proxy)
    assert [report["job"]["number"] for report in sent(office, 4)] == ["1990", "N-1", "2001", "N-2"]
    phone.tab("Reports")
    expect(page.locator(".report-list strong").nth(1)).to_have_text("2001 School · Safety")


def test_a_checklist_ticks_offline_and_a_rejection_opens_its_line(office, jobs, roofer, open_phone, proxy, audit):
    phone = open_phone().sign_in(roofer)
    go_offline(phone, proxy)
    page, states = phone.page, phone.page.locator(".checklist small")
    expect_job(phone, "2001 School")
    take_photo(phone)
    phone.button("Checklist and photos 0/2").click()
    phone.button("Meter box").click()
    take_photo(phone)
    audit.check(page, "camera for a required shot")
    page.locator(".send").click()
    expect(page.locator(".aim-bar")).to_have_count(0)
    phone.button("Checklist and photos 1/2").click()
    expect(states).to_have_text(["In the outbox", "To do"])

    go_online(phone, proxy)
    expect(states).to_have_text(["Done", "To do"])
    report, _ = only_photo(office, "depot")
    assert report["properties"]["shot"] == "Meter box"
    office.call("POST", f"{API}/reports/{report['id']}/reviews", {"action": "reject", "text": "Blurred"})
    page.reload()
    expect(phone.button("Checklist and photos 0/2")).to_be_visible()


def test_after_photos_are_lined_up_with_earlier_ones_offline(office, jobs, roofer, open_phone, proxy, audit):
    office.call("PATCH", "/api/v1/account", {"real_name": "Olga Owner"})
    (earlier,) = add_photo(office, "2001", seed=5)["properties"]["photos"]
    phone = open_phone().sign_in(roofer)
    go_offline(phone, proxy, pictures=2)
    page = phone.page
    phone.button("Checklist and photos").click()
    # A thumbnail stands in for a photo that is not cached large, so it must not be cropped.
    expect(page.locator(".job-photos img")).not_to_have_js_property("naturalWidth", 0)
    ratio = page.locator(".job-photos img").evaluate("image => image.naturalWidth / image.naturalHeight")
    assert ratio == pytest.approx(4 / 3, abs=0.01)
    audit.check(page, "job")
    phone.button("Olga Owner").click()
    audit.check(page, "earlier photo")
    phone.button("Take the “after” photo").click()
    page.get_by_label("Strength of the earlier photo").fill("0.7")
    expect(page.locator(".ghost")).to_have_css("opacity", "0.7")
    expect(page.locator(".ghost")).to_have_js_property("naturalWidth", 1200)
    assert page.locator(".ghost").bounding_box() == page.locator("video").bounding_box()
    take_photo(phone)
    audit.check(page, "camera with an earlier photo")
    phone.send()

    # The photo that was just taken has no id on the server yet.
    send_after_of_own_photo(phone)
    proxy.behave()
    proxy.fail("PUT", lambda request: request.answer(500))
    phone.go_online()
    _, first, second = sent(office, 3)
    assert (first["before"], second["before"]) == (earlier["id"], first["photos"][0]["id"])


def test_a_saved_outbox_keeps_unsent_pairs_and_reviews(office, jobs, roofer, open_phone, proxy):
    waiting = add_photo(roofer, "2001", title="Gutter")["id"]
    phone = open_phone().sign_in(office)
    go_offline(phone, proxy, pictures=2)
    page = phone.page
    take_photo(phone)
    phone.send()
    send_after_of_own_photo(phone)
    phone.tab("Reports")
    phone.button("Open the work list").click()
    phone.button("2001 School · Gutter").click()
    page.get_by_label("Reason or note").fill("Too dark")
    phone.button("Reject").click()
    expect(page.locator(".work-list li")).to_have_count(0)
    page.keyboard.press("Escape")
    phone.tab("Settings")
    with page.expect_download() as download:
        phone.button("Save the outbox as a file").click()

    by_another = trigpoint("import", download.value.path(), "--project", "depot", user=roofer)
    assert by_another.returncode == 0 and "says reject, with the text “Too dark”" in by_another.stderr
    _, before, after = sent(office, 3)
    assert after["before"] == before["photos"][0]["id"]
    reviews = f"{API}/reports/{waiting}/reviews"
    assert office.call("GET", reviews)["items"] == []
    for summary in "1 review imported, 2 already there.", "0 reports imported, 3 already there.":
        own = trigpoint("import", download.value.path(), "--project", "depot", user=office)
        assert own.returncode == 0 and summary in own.stdout, own.stderr
    assert [review["text"] for review in office.call("GET", reviews)["items"]] == ["Too dark"]


def test_others_photos_leave_the_phone_with_the_right_to_see_them(office, jobs, roofer, open_phone):
    erased, _ = add_photo(office, "2001"), add_photo(office, "2001", seed=1)
    add_photo(office, "1990", seed=2)
    phone = open_phone().sign_in(roofer)
    # The current job's photos are kept in two sizes.
    eventually(lambda: len(phone.job_pictures()) == 5)

    office.call("DELETE", f"{API}/reports/{erased['id']}")
    office.call("DELETE", f"{API}/bin/{erased['id']}")
    phone.bring_to_front()
    eventually(lambda: len(phone.job_pictures()) == 3)
    assert erased["id"] not in json.dumps(phone.stored("jobAlbums") + phone.stored("jobLists"))

    office.call("PATCH", f"{API}/jobs/{jobs['bakery']}", {"is_open": False})
    phone.bring_to_front()
    eventually(lambda: len(phone.job_pictures()) == 2 and phone.count_stored("jobAlbums") == 1)

    def is_clean() -> bool:
        return not (phone.job_pictures() or phone.stored("jobAlbums") or phone.stored("jobLists"))

    phone.tab("Settings")
    phone.button("Sign out").click()
    eventually(is_clean)
    phone.sign_in(roofer)
    eventually(lambda: len(phone.job_pictures()) == 2)
    office.call("DELETE", f"{API}/members/roofer")
    phone.bring_to_front()
    eventually(is_clean)


def test_the_photos_of_ones_crews_jobs_are_kept_wherever_they_are(office, roofer, open_phone):
    crew = office.call("PUT", f"{API}/crews/{uuid.uuid4()}", {"name": "Roofers", "members": ["roofer"]})["id"]
    own = add_job(office, "1", "Ours", crew=crew)
    add_job(office, "2", "Theirs")
    add_photo(office, "1")
    add_photo(office, "2", seed=1)
    phone = open_phone().sign_in(roofer)
    eventually(lambda: phone.job_pictures())
    assert [album["job"] for album in phone.stored("jobAlbums")] == [own]
    expect(phone.button("Choose a job")).to_be_visible()


def test_marks_travel_with_the_report_and_in_a_saved_outbox(office, jobs, roofer, open_phone, proxy, audit):
    phone = open_phone().sign_in(roofer)
    go_offline(phone, proxy)
    page = phone.page
    phone.button("Checklist and photos").click()
    phone.button("Meter box").click()
    phone.shoot(2)
    phone.button("Review 2 photos").click()
    phone.button("Draw", exact=True).last.click()
    # Hovering waits until the sheet has stopped sliding in.
    page.locator(".annotator-stage .marks").hover()
    box = page.locator(".annotator-stage .marks").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x - 100, y + 60)
    page.mouse.down()
    page.mouse.move(x, y, steps=3)
    page.mouse.up()
    page.get_by_role("radio", name="Text").check()
    page.get_by_role("radio", name="Yellow").check()
    page.touchscreen.tap(x - 100, y - 60)
    expect(page.get_by_label("Words", exact=True)).to_be_focused()
    page.keyboard.type("<b>Crack</b>\n")
    audit.check(page, "drawing")
    # Words that stay empty are dropped, since the server would refuse them.
    phone.button("Add", exact=True).click()
    phone.button("Done").click()
    expect(page.get_by_text("Marked")).to_have_count(1)
    audit.check(page, "draft with marks")
    phone.send_sheet()

    phone.tab("Settings")
    with page.expect_download() as download:
        phone.button("Save the outbox as a file").click()
    imported = trigpoint("import", download.value.path(), "--project", "depot", user=roofer)
    assert imported.returncode == 0, imported.stderr
    (report,) = sent(office, 1)
    plain, marked = report["photos"]
    arrow, words = marked["annotations"]["marks"]
    assert report["shot"] == "Meter box" and not plain.get("annotations", {}).get("marks")
    assert (arrow["kind"], words["colour"], words["text"]) == ("arrow", "yellow", "<b>Crack</b>")
    assert arrow["to"] == pytest.approx({"x": 0.5, "y": 0.5}, abs=0.01)

    go_online(phone, proxy)
    phone.expect_states("Sent")
    phone.tab("Camera")
    take_photo(phone)
    phone.button("Review 1 photo").click()
    phone.button("Draw", exact=True).click()
    phone.button("Add", exact=True).click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Marked")).to_be_visible()
    phone.send_sheet()
    assert len(sent(office, 2)[1]["photos"][0]["annotations"]["marks"]) == 1


def test_a_reviewer_decides_offline_and_hears_of_a_conflict(office, jobs, roofer, open_phone, proxy, audit):
    good, bad, changed = (add_photo(roofer, "2001", seed, title=title)["id"] for seed, title in enumerate("ABC"))
    phone = open_phone().sign_in(office)
    go_offline(phone, proxy, pictures=6)
    page = phone.page
    phone.tab("Reports")
    phone.button("Open the work list").click()
    expect(page.locator(".work-list img")).to_have_count(3)
    audit.check(page, "work list")
    phone.button("2001 School · A").click()
    expect(page.locator(".enlarged")).to_have_js_property("naturalWidth", 1200)
    for note, action in [("Bill extra", "Internal note"), ("Thank you", "Send message")]:
        page.get_by_label("Reason or note").fill(note)
        phone.button(action).click()
        expect(page.locator(".review", has_text=note)).to_contain_text("Waiting")
    audit.check(page, "decision")
    phone.button("Approve").click()
    phone.button("2001 School · B").click()
    phone.button("Reject").click()
    expect(page.get_by_role("alert")).to_have_text("Write the reason or the note first.")
    page.get_by_label("Reason or note").fill("Too dark")
    phone.button("Reject").click()
    phone.button("2001 School · C").click()
    phone.button("Approve").click()
    expect(page.get_by_text("5 decisions or notes are in the outbox")).to_be_visible()
    expect(page.locator(".work-list li")).to_have_count(0)

    roofer.call("PATCH", f"{API}/reports/{changed}", {"title": "D"})
    page.reload()
    go_online(phone, proxy)
    expect(page.get_by_text("Your review of “2001 School · C” was not accepted.")).to_be_visible()
    audit.check(page, "refused decision")

    def reviews(report: str) -> list[tuple[str, str]]:
        items = office.call("GET", f"{API}/reports/{report}/reviews")["items"]
        return [(review["action"], review["text"]) for review in reversed(items)]

    assert reviews(good) == [("internal_note", "Bill extra"), ("note", "Thank you"), ("approve", "")]
    assert (reviews(bad), reviews(changed)) == ([("reject", "Too dark")], [])
    phone.button("OK").click()
    phone.tab("Reports")
    phone.button("Open the work list").click()
    expect(page.locator(".work-list strong")).to_have_text(["2001 School · D"])
    eventually(lambda: not phone.stored("decisions"))


def test_someone_who_joins_may_give_a_full_name(office, open_phone, audit):
    link = office.call("POST", f"{API}/invitations", {"role": "contributor"})["url"]
    phone = open_phone()
    page = phone.page
    page.goto(f"/app/#join={link.split('/')[-1]}")
    for label, value in {"Full name": "Rosa Ruiz", "User name": "rosa", "Password": PASSWORD}.items():
        page.get_by_label(label).fill(value)
    audit.check(page, "invitation")
    phone.button("Create account and join").click()
    phone.tab("Settings")
    expect(page.get_by_role("heading", name="Rosa Ruiz")).to_be_visible()
    phone.button("Profile and account").click()
    page.get_by_label("Full name").fill("Rosa Ruiz Gil")
    phone.button("Keep this name").click()
    expect(page.locator(".screen h2").first).to_contain_text("Rosa Ruiz Gil")


def test_a_project_without_jobs_has_none_of_this(owner, open_phone, proxy):
    phone = open_phone().sign_in(owner)
    phone.shoot()
    expect(phone.page.locator(".over-top .chips button")).to_have_text(["±4 m", "Fields"])
    phone.button("Review 1 photo").click()
    expect(phone.page.locator(".strip button")).to_have_count(2)
    phone.send_sheet()
    phone.expect_states("Sent")
    expect(phone.page.get_by_role("link", name="work list")).to_have_attribute("href", "/projects/fields/review")
    assert not proxy.seen("GET", "/jobs") and not proxy.seen("GET", "/work-list")
