"""Every screen and sheet of the field app meets WCAG 2.2 AA, as far as axe-core can tell."""

import pytest
import showcase
from community import AT_HERE, close_sheet, release_all, sheet
from land import EDGE, open_task, take_photos, walk
from orbits import element_sets
from phone import IPHONE
from playwright.sync_api import expect


class Visit:
    def __init__(self, phone, audit):
        self.phone, self.audit = phone, audit

    def look(self, name, sign):
        """`sign` selects something that is there only once the screen is complete."""
        expect(self.phone.page.locator(sign).last).to_be_visible()
        self.audit.check(self.phone.page, name)

    def tab(self, name, sign):
        self.phone.tab(name)
        self.look(name, sign)

    def open(self, button, sign):
        """A sheet, which stays open."""
        sheets = self.phone.page.locator("dialog[open]")
        count = sheets.count()
        self.phone.button(button).last.click()
        expect(sheets).to_have_count(count + 1)
        expect(sheets.last.locator(sign).last).to_be_visible()
        self.audit.check(self.phone.page, button)

    def peek(self, button, sign):
        self.open(button, sign)
        close_sheet(self.phone)


@pytest.fixture
def start(open_strict_phone, audit):
    def start(**options):
        phone = open_strict_phone(**options)
        return phone, Visit(phone, audit)

    return start


def test_the_way_in_and_the_screens_of_a_job_site(smtp, server, start):
    owner = server.add_user("owner", "--admin")
    showcase.job_site(owner)
    owner.send("POST", "/api/v1/orbits", element_sets().encode())
    phone, visit = start(user_agent=IPHONE, permissions=["camera", "microphone"])
    phone.page.goto("/app/#join=secret")
    visit.look("Invitation", "form")
    phone.button("Not now").click()
    visit.look("Advice to install", ".steps")
    phone.button("Go on in the browser").click()
    visit.look("Sign in", "form")
    phone.sign_in(owner)

    phone.shoot(2)
    visit.look("Camera", ".send")
    phone.page.locator(".send").click()
    sheet(phone).get_by_role("button", name="Send", exact=True).click()
    phone.record()
    visit.look("New report", ".complaint")
    phone.page.get_by_label("Job number").fill("J-17")
    phone.page.get_by_role("combobox", name="Keywords").fill("roof")
    visit.look("Choosing keywords", "[role=option]")
    phone.send_sheet()
    phone.expect_states("Sent")
    visit.look("Photos", ".report-list img")
    visit.open("J-17", ".pin")
    visit.peek("Enlarge", "img")
    visit.peek("E-mail or share", "textarea")
    close_sheet(phone)
    phone.button("Choose reports to pass on").click()
    phone.button("J-17").click()
    visit.look("Choosing reports", ".report-list [aria-pressed=true]")
    phone.button("Map").click()
    visit.look("Map of the photos", ".pin[title]")

    visit.tab("Status", "[data-system]")
    visit.tab("Settings", ".toggle")
    for button, sign in [("Project:", ".project"), ("Profile", ".portrait"), ("Instructions", "li"), ("About", "a")]:
        visit.peek(button, sign)
    visit.peek("Inbox", ".toggle")


def test_the_screens_of_an_inspection(server, start):
    owner = server.add_user("owner")
    showcase.inspection(owner)
    phone, visit = start()
    phone.sign_in(owner)
    visit.tab("Tasks", ".task-state")
    open_task(phone, "Gate")
    take_photos(phone, 2)
    visit.look("Task", "dialog .pin[title]")
    visit.peek("Photo 1 of 2", "img")
    visit.peek("Attach earlier work", ".sheet-body > *")

    phone.page.evaluate("window.receiver = null")
    phone.button("Walk the edge").click()
    visit.look("Paths", "form")
    phone.button("Start recording").click()
    walk(phone, EDGE[:3])
    visit.look("Recording", ".path-line")
    visit.open("Stop", ".path-enclosure")


def test_the_screens_of_a_feed(server, start):
    showcase.campaign(server.add_user("owner"), server.add_user("ada"))
    phone, visit = start(**AT_HERE)
    phone.page.goto("/app/#feed=town")
    visit.look("A visitor's feed", ".post img")
    visit.peek("Near Amsterdam", ".pin[title]")
    visit.open("Join", "form")
    phone.page.get_by_label("Nickname").fill("bo")
    phone.send_sheet("Join")

    visit.peek("West quay", ".post-tiles img")
    visit.peek("owner", ".post-tiles img")
    visit.open("1 comment", ".comments li")
    visit.peek("Flag this post", "textarea")
    close_sheet(phone)

    phone.tab("Camera")
    phone.shoot()
    visit.open("Send 1 photo", "select")
    visit.peek("Edit photo", ".regions canvas")
    visit.peek("Name the place", ".choice-list li")
    phone.page.get_by_label("Headline").fill("Swans")
    phone.send_sheet()
    visit.look("Feed", ".posted a")
    visit.tab("Photos", ".report-list li")
    visit.tab("Inbox", ".toggle")
    visit.tab("Settings", ".toggle")
    visit.peek("Keep your account", ".portrait")


def test_the_screens_of_a_litter_map(server, start):
    owner = server.add_user("owner")
    showcase.litter(owner)
    release_all(owner, "streets")
    phone, visit = start(**AT_HERE)
    phone.watched.expect_error(r"^404 for \w+ \S+/projects/nowhere")
    phone.page.goto("/app/#report=nowhere")
    visit.look("A wrong link", "[role=alert]")
    phone.page.goto("/app/#report=streets")
    visit.look("Map", ".pin.spot")
    visit.open("List", "li img")
    expect(sheet(phone).get_by_role("listitem")).to_contain_text([f"Bag {number}" for number in range(5)])
    visit.peek("Bag 4", "img")
    close_sheet(phone)

    phone.button("New report").click()
    phone.shoot()
    visit.peek("Send 1 photo", ".similar img")
    phone.tab("Settings")
    visit.open("Sign in", "form")
