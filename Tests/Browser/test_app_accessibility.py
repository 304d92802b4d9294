"""Every screen of the field app passes axe-core's checks of WCAG 2.2 AA, and shows its main button on a small phone."""

import pytest
import showcase
from community import AT_HERE, close_sheet, enter_contest, release_all, sheet
from land import EDGE, open_task, take_photos, walk
from orbits import element_sets
from phone import IPHONE
from playwright.sync_api import expect


class ScreenAuditor:
    def __init__(self, phone, audit):
        self.phone, self.audit = phone, audit

    def check(self, name, ready_selector):
        """Audits the screen once `ready_selector` matches, which shows that it has finished loading."""
        expect(self.phone.page.locator(ready_selector).last).to_be_visible()
        self.audit.check(self.phone.page, name)
        self.audit.check_main_button(self.phone.page, name)

    def tab(self, name, ready_selector):
        self.phone.tab(name)
        self.check(name, ready_selector)

    def open(self, button, ready_selector):
        """Opens and audits a sheet, and leaves it open."""
        sheets = self.phone.page.locator("dialog[open]")
        count = sheets.count()
        self.phone.button(button).last.click()
        expect(sheets).to_have_count(count + 1)
        expect(sheets.last.locator(ready_selector).last).to_be_visible()
        self.audit.check(self.phone.page, button)
        self.audit.check_main_button(self.phone.page, button)

    def open_and_close(self, button, ready_selector):
        self.open(button, ready_selector)
        close_sheet(self.phone)


@pytest.fixture
def start(open_strict_phone, audit):
    def start(**options):
        phone = open_strict_phone(**options)
        return phone, ScreenAuditor(phone, audit)

    return start


def test_signing_in_and_the_screens_of_a_job_site(smtp, server, start):
    owner = server.add_user("owner", "--admin")
    showcase.job_site(owner)
    owner.send("POST", "/api/v1/orbits", element_sets().encode())
    phone, auditor = start(user_agent=IPHONE, permissions=["camera", "microphone"])
    link = owner.call("POST", "/api/v1/projects/depot/invitations", {"role": "contributor"})["url"]
    phone.page.goto(f"/app/#join={link.split('/')[-1]}")
    auditor.check("Invitation", "form")
    phone.button("Not now").click()
    auditor.check("Advice to install", ".steps")
    phone.button("Go on in the browser").click()
    auditor.check("Sign in", "form")
    phone.sign_in(owner)

    phone.shoot(2)
    auditor.check("Camera", ".send")
    phone.page.locator(".send").click()
    sheet(phone).get_by_role("button", name="Send", exact=True).click()
    phone.record()
    auditor.check("New report", ".complaint")
    phone.page.get_by_label("Job number").fill("J-17")
    phone.page.get_by_role("combobox", name="Keywords").fill("roof")
    auditor.check("Choosing keywords", "[role=option]")
    phone.send_sheet()
    phone.expect_states("Sent", "Sent", "Sent")
    auditor.check("Photos", ".report-list img")
    auditor.open("J-17", ".pin")
    auditor.open_and_close("Enlarge", "img")
    auditor.open_and_close("E-mail or share", "textarea")
    close_sheet(phone)
    phone.button("Choose reports to pass on").click()
    phone.button("J-17").first.click()
    auditor.check("Choosing reports", ".report-list [aria-pressed=true]")
    phone.button("Map").click()
    auditor.check("Map of the photos", ".pin[title]")

    auditor.tab("Inbox", ".toggle")
    auditor.tab("Settings", ".toggle")
    for button, ready_selector in [
        ("Status", "[data-system]"),
        ("Project:", ".project"),
        ("Profile", ".portrait"),
        ("Instructions", "li"),
        ("About", "a"),
    ]:
        auditor.open_and_close(button, ready_selector)
    auditor.open("Check this phone", ".primary")
    phone.button("Start the check").click()
    auditor.check("Checking the camera", "dialog .primary")
    phone.button("Take photo").click()
    auditor.check("Checking a photo", "dialog img")
    phone.button("Yes").click()
    for step in "landscape", "Compass", "Position", "Saving", "Notifications", "no network":
        auditor.check(f"Checking {step}", f"dialog h2:has-text('{step}')")
        phone.button("Skip").click()
    auditor.check("The check's result", ".check-results")


def test_the_screens_of_an_inspection(server, start):
    owner = server.add_user("owner")
    showcase.inspection(owner)
    phone, auditor = start()
    phone.sign_in(owner)
    auditor.tab("Tasks", ".task-state")
    open_task(phone, "Gate")
    auditor.check("A new task", "dialog .primary")
    take_photos(phone, 2)
    auditor.check("Task", "dialog .pin[title]")
    auditor.open_and_close("Photo 1 of 2", "img")
    auditor.open_and_close("Attach earlier work", ".sheet-body > *")

    phone.page.evaluate("window.receiver = null")
    phone.button("Walk the edge").click()
    auditor.check("Paths", "form")
    phone.button("Start recording").click()
    walk(phone, EDGE[:3])
    auditor.check("Recording", ".state-recording")
    auditor.open("Stop", ".path-enclosure")


def test_the_screens_of_a_feed(server, start):
    showcase.campaign(server.add_user("owner"), server.add_user("ada"))
    phone, auditor = start(**AT_HERE)
    phone.page.goto("/app/#feed=town")
    auditor.check("A visitor's feed", ".post img")
    auditor.open_and_close("Near Amsterdam", ".pin[title]")
    auditor.open("Join", "form")
    phone.page.get_by_label("Nickname").fill("bo")
    phone.send_sheet("Join")

    auditor.open_and_close("West quay", ".post-tiles img")
    auditor.open_and_close("owner", ".post-tiles img")
    auditor.open("1 comment", ".comments li")
    auditor.open_and_close("Flag this post", "textarea")
    close_sheet(phone)

    phone.tab("Camera")
    phone.shoot()
    auditor.open("Send 1 photo", "select")
    auditor.open_and_close("Edit photo", ".regions canvas")
    auditor.open_and_close("Name the place", ".choice-list li")
    phone.page.get_by_label("Headline").fill("Swans")
    enter_contest(phone)
    auditor.check("Feed", ".posted a")
    auditor.tab("Posts", ".report-list li")
    auditor.tab("Inbox", ".toggle")
    auditor.tab("Settings", ".toggle")
    auditor.open_and_close("Keep your account", ".portrait")


def test_the_screens_of_a_litter_map(server, start):
    owner = server.add_user("owner")
    showcase.litter(owner)
    release_all(owner, "streets")
    phone, auditor = start(**AT_HERE)
    phone.watched.expect_error(r"^404 for \w+ \S+/projects/nowhere")
    phone.page.goto("/app/#report=nowhere")
    auditor.check("A wrong link", "[role=alert]")
    phone.page.goto("/app/#report=streets")
    auditor.check("Map", ".pin.spot")
    auditor.open("List", "li img")
    expect(sheet(phone).get_by_role("listitem")).to_contain_text([f"Bag {number}" for number in range(5)])
    auditor.open_and_close("Bag 4", "img")
    close_sheet(phone)

    phone.button("New report").click()
    phone.shoot()
    auditor.open_and_close("Send 1 photo", ".similar img")
    phone.tab("Settings")
    auditor.open("Sign in", "form")
