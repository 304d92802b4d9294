"""A council sets up its public site, a resident at a desk reports and hears back, and the figures are recounted."""

import csv
import io
import random
import re
import uuid
from collections import Counter
from datetime import UTC, datetime, timedelta
from statistics import median
from urllib.robotparser import RobotFileParser
from zoneinfo import ZoneInfo

import openpyxl
import pytest
import requests
from community import API, HERE, post
from council import WARDS, Nominatim, found_council, link_in, mails_to
from harness import Server, eventually, trigpoint
from photos import jpeg
from playwright.sync_api import expect

RESIDENT = "resident@example.org"
PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture
def server(tmp_path, tiles, smtp):
    with (
        Nominatim() as geocoder,
        Server(tmp_path / "data", "--tile-url", tiles.url, *smtp.options, *geocoder.options) as server,
    ):
        yield server


def set_up_site(office):
    page = office.page
    page.goto("/projects/town/settings/site")
    page.get_by_label("Colour", exact=True).fill("#ffd400")
    page.get_by_label("Show the totals").check()
    page.get_by_label("The public may report").select_option("areas")
    office.submit("Save site", {"Organisation’s name": "Leiden Council", "Introduction": "Help us keep Leiden clean."})
    office.follow("Privacy")
    office.submit("Publish", {"Terms": "Be truthful.", "Link to your full privacy notice": "https://example.org/p"})
    page.goto("/projects/town/crews")
    office.follow("New crew")
    page.get_by_label("driver").check()
    office.submit("Save crew", {"Name": "Bulky waste"})
    page.goto("/projects/town/settings/triage")
    page.get_by_label("Kind").select_option("furniture")
    office.submit("Add rule")
    office.submit("Save targets", {"Furniture": "3"})


def test_a_resident_with_no_scripts_reports_hears_that_it_is_fixed_and_erases(server, smtp, open_page):
    owner, driver = found_council(server), server.add_user("driver")
    driver.call("PATCH", "/api/v1/account", {"email": "driver@example.org"})
    owner.call("PUT", f"{API}/members/driver", {"role": "contributor"})
    office = open_page(owner)
    set_up_site(office)
    post(owner, "Old bags", longitude=4.8801)

    desk = open_page(java_script_enabled=False)
    desk.expect_error(r"^422 for GET")
    page = desk.page
    page.goto("/projects/town")
    expect(page.get_by_role("banner")).to_have_text("Leiden Council")
    page.get_by_role("link", name="Report a problem").click()
    page.get_by_text("Type a position instead").click()
    desk.submit("Continue", {"Latitude": "40.4", "Longitude": "-3.7"})
    expect(page.get_by_role("alert")).to_contain_text("outside the area that Clean streets covers")
    desk.submit("Search", {"Street or postcode": "Dijk"})
    page.get_by_role("link", name="1 Dijk").click()
    expect(page.get_by_role("button", name="It’s still there")).to_have_count(1)
    page.get_by_label("Furniture").check()
    page.get_by_label("Photo (optional)").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": jpeg(seed=1)})
    page.get_by_label("I accept the terms").check()
    desk.submit("Send report", {"Describe it": "A sofa by the bridge", "E-mail (optional)": RESIDENT})
    expect(page.locator(".thanks")).to_contain_text("Reference number: 1002")
    private_link = page.get_by_label("Your private link").input_value()
    assert "For your crew: report 1002, furniture, Eastside." in mails_to(smtp, "driver@example.org", 1)[0].text

    # Nothing but the request goes to an address that has not been confirmed.
    report = owner.call("GET", f"{API}/reports?reference=1002")["features"][0]
    owner.call("PUT", f"{API}/reports/{report['id']}/updates/{uuid.uuid4()}", {"text": "Too early"})
    [request] = mails_to(smtp, RESIDENT, 1)
    assert "sofa" not in request.text and request.message["From"].startswith("Leiden Council")
    page.goto(link_in(request, "confirm-updates"))
    desk.submit("Confirm my address")
    desk.submit("Add", {"Your message": "Now there is a fridge too"})
    expect(page.get_by_role("main")).to_contain_text(f"We write to {RESIDENT}")

    office.page.goto("/projects/town/triage")
    expect(office.page.locator(".triage-row").first).to_contain_text("for Bulky waste")
    for key in "ju":
        office.page.keyboard.press(key)
    office.page.get_by_label("Template").select_option("Booked in")
    office.submit("Release")
    booked = mails_to(smtp, RESIDENT, 2)[1]
    assert "We have booked a crew" in booked.text and "Too early" not in booked.text
    office.follow("Open (2)")
    office.page.keyboard.press("j")
    with office.page.expect_navigation():
        office.page.keyboard.press("c")
    _, _, fixed = mails_to(smtp, RESIDENT, 3)
    assert fixed.message["Subject"] == "Report 1002: fixed" and "booked" not in fixed.text

    eventually(lambda: "Dijk 1, Leiden" in requests.get(f"{server.url}{API}/reports/{report['id']}").text)
    for path in [f"/projects/town/reports/{report['id']}", f"{API}/reports", f"{API}/export?format=csv"]:
        public = requests.get(server.url + path).text
        assert "sofa by the bridge" in public and RESIDENT not in public and "fridge" not in public
    assert RESIDENT not in owner.send("GET", f"{API}/export?format=geojson").decode()

    office.page.goto("/projects/town/settings/request")
    office.submit("Find their reports", {"Their e-mail address": RESIDENT.upper()})
    for held in ["1002 · Dijk 1, Leiden", "They accepted version 1", "Now there is a fridge too"]:
        expect(office.page.get_by_role("main")).to_contain_text(held)

    assert fixed.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    leave = fixed.message["List-Unsubscribe"].strip("<> ")
    assert requests.get(leave).ok and RESIDENT in requests.get(private_link).text
    assert requests.post(leave, {"List-Unsubscribe": "One-Click"}).ok
    assert RESIDENT not in requests.get(private_link).text

    phone = open_page(**PHONE)
    phone.page.goto(link_in(fixed, "follow"))
    expect(phone.page.get_by_role("main")).to_contain_text("It has been fixed.")
    phone.follow("Erase this report")
    phone.submit("Erase it for good")
    expect(phone.page.get_by_role("status")).to_have_text("Your report has been erased.")
    assert requests.get(private_link).status_code == 410
    assert [each["properties"]["title"] for each in owner.reports("town")] == ["Old bags"]
    assert owner.call("GET", f"{API}/dashboard")["cleaned_count"] == 1
    assert len([mail for mail in smtp.received if mail.recipient == RESIDENT]) == 3


def test_a_german_resident_drops_a_pin_and_follows_what_is_already_reported(server, smtp, open_page, audit):
    owner = found_council(server)
    owner.call("PUT", f"{API}/letterhead", {"firm": "Stadt Leiden"})
    owner.call("PATCH", API, {"site": {"colour": "#ffd400", "boundary": "areas", "shows_totals": True}})
    earlier, kept = post(owner, "Bags"), post(owner, "Bags too", 1, latitude=52.378)
    post(owner, "Holiday", 2, latitude=40.4, longitude=-3.7)
    resident = open_page(locale="de", color_scheme="dark", **PHONE)
    page = resident.page
    page.goto("/projects/town")
    expect(page.locator(".cluster").first).to_be_visible()
    expect(page.locator(".leaflet-control-scale-line")).to_have_text(re.compile(r"\d m$"))
    audit.check(page, "The front page, dark")
    resident.follow("Problem melden")
    expect(page.locator(".leaflet-control-scale-line")).to_have_text(re.compile(r"\d m$"))
    page.locator(".pin-map").click()
    assert float(page.get_by_label("Breitengrad").input_value()) == pytest.approx(HERE["latitude"], abs=0.0005)
    resident.submit("Weiter")
    audit.check(page, "The form, dark")
    resident.submit("Es ist noch da")
    resident.submit("Auf dem Laufenden bleiben", {"E-Mail": RESIDENT})
    page.goto(link_in(mails_to(smtp, RESIDENT, 1)[0], "confirm-updates"))
    resident.submit("Meine Adresse bestätigen")
    expect(page.get_by_role("link", name="löschen")).to_have_count(0)

    owner.call("POST", f"{API}/reports/{kept['id']}/duplicates", {"reports": [earlier["id"]]})
    assert "Das hatte schon jemand gemeldet." in mails_to(smtp, RESIDENT, 2)[1].text
    owner.call("PATCH", f"{API}/reports/{kept['id']}", {"status": "cleaned"})
    assert mails_to(smtp, RESIDENT, 3)[2].message["Subject"] == "Meldung 1001: erledigt"
    assert requests.get(f"{server.url}/projects/town/app.webmanifest").json()["name"] == "Stadt Leiden"


def test_a_reporter_gets_a_question_reopens_and_erases_and_a_neighbour_is_told(server, smtp, open_page):
    owner = found_council(server)

    def follow_by_mail(person, address):
        person.submit("Tell me what happens", {"E-mail": address})
        person.page.goto(link_in(mails_to(smtp, address, 1)[0], "confirm-updates"))
        person.submit("Confirm my address")

    reporter, neighbour = open_page(), open_page()
    form = f"/projects/town/report?latitude={HERE['latitude']}&longitude={HERE['longitude']}"
    reporter.page.goto(form)
    reporter.submit("Send report", {"Describe it": "Needles"})
    follow_by_mail(reporter, RESIDENT)
    neighbour.page.goto(form)
    neighbour.submit("It’s still there")
    follow_by_mail(neighbour, "neighbour@example.org")
    path = f"{API}/reports/{owner.reports('town')[0]['id']}"

    owner.call("POST", f"{path}/reviews", {"action": "note", "text": "Which gate?", "internal_note": "A regular"})
    question = mails_to(smtp, RESIDENT, 2)[1].text
    assert "Which gate?" in question and "regular" not in question
    for person, sees in [(reporter, True), (neighbour, False)]:
        person.page.reload()
        assert ("Which gate?" in person.page.content(), "regular" in person.page.content()) == (sees, False)

    owner.call("PATCH", path, {"status": "cleaned"})
    assert "fixed" in mails_to(smtp, "neighbour@example.org", 2)[1].text
    reporter.page.reload()
    reporter.page.get_by_label("It has not been fixed").check()
    reporter.submit("Add", {"Your message": "They are still there"})
    assert owner.call("GET", path)["properties"]["status"] == "open"
    assert "It is open" in mails_to(smtp, "neighbour@example.org", 3)[2].text

    reporter.follow("Erase this report")
    reporter.submit("Erase it for good")
    assert "please report it yourself" in mails_to(smtp, "neighbour@example.org", 4)[3].text


def test_crawlers_may_read_the_site_but_no_private_link(server):
    robots = RobotFileParser(f"{server.url}/robots.txt")
    robots.read()
    paths = ["/projects/town", "/projects/town/reports/1", "/follow/1", "/shared/1", "/api/v1/projects"]
    assert [robots.can_fetch("any", server.url + path) for path in paths] == [True, True, False, False, False]


def test_a_months_figures_agree_with_a_recount(server, open_page, tmp_path):
    owner, chance, zone = found_council(server), random.Random(23), ZoneInfo("Europe/Amsterdam")
    rows = []
    for _ in range(400):
        made = datetime(2025, 7, 20, tzinfo=UTC) + timedelta(minutes=chance.randrange(90 * 24 * 60))
        status = chance.choice(["open", "cleaned", "cleaned", "rejected"])
        cleaned = made + timedelta(hours=chance.randrange(1, 900)) if status == "cleaned" else None
        rows.append((chance.choice([*WARDS, ""]), status, made, cleaned))
    lines = [
        f"{number},52.375,{WARDS.get(ward, 5) + 0.005},{status},{made.isoformat()},"
        + (cleaned.isoformat() if cleaned else "")
        for number, (ward, status, made, cleaned) in enumerate(rows)
    ]
    (tmp_path / "old.csv").write_text("\n".join(["id,lat,lon,status,created_at,cleaned_at", *lines]))
    trigpoint("import", tmp_path / "old.csv", "--project", "town", user=owner).check_returncode()
    # An old photo that is picked today makes a report of today.
    owner.post_photo(jpeg(taken="2025:09:10 10:00:00"), "town", **HERE)

    def month(time):
        return time and time.astimezone(zone).strftime("%Y-%m")

    made = Counter(ward for ward, status, time, _ in rows if status != "rejected" and month(time) == "2025-09")
    done = [(ward, cleaned - time) for ward, _, time, cleaned in rows if month(cleaned) == "2025-09"]
    cleaned = Counter(ward for ward, _ in done)
    expected = [["2025-09", ward, made[ward], cleaned[ward]] for ward in ["Eastside", "Westside", ""]]

    office = open_page(owner)
    eventually(lambda: requests.get(f"{server.url}{API}/dashboard", headers=owner.headers).ok)
    office.page.goto("/projects/town/dashboard")
    office.submit("Show", {"From": "2025-09-01", "Until": "2025-09-30"})
    days = median(time.total_seconds() for _, time in done) / 86_400
    figures = office.page.locator(".key-figures dd").all_inner_texts()
    assert [figures[0], *figures[2:]] == [str(made.total()), str(len(done)), f"{days:.1f} days"]
    expect(office.page.locator(".ward-table td")).to_have_text([f"{row[2]} / {row[3]}" for row in expected])

    heading = ["month", "ward", "reported", "cleaned"]
    text = office.download("Download csv").path().read_text("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [heading, *([str(cell) for cell in row] for row in expected)]
    sheet = openpyxl.load_workbook(io.BytesIO(office.download("Download xlsx").path().read_bytes())).active
    assert [["" if cell is None else cell for cell in row] for row in sheet.values] == [heading, *expected]
