"""Every screen of the console and the public pages meets WCAG 2.2 AA, as far as axe-core can tell."""

import re
from urllib.parse import urlsplit

import showcase
from community import release_all
from harness import PASSWORD, Server
from page_routes import screen_patterns
from photos import jpeg
from playwright.sync_api import expect

from tools.media import pdf


class Crawler:
    """Audits screens, and follows their links to one of each kind that it has not seen."""

    def __init__(self, audit):
        self.audit, self.patterns = audit, screen_patterns()
        self.seen, self.linked = set(), {}

    def kind_of(self, url):
        path = urlsplit(url).path
        return next((name for name, pattern in self.patterns.items() if re.fullmatch(pattern, path)), None)

    def check(self, page, state=""):
        if page.locator("[data-map], [data-embedded]").count():
            expect(page.locator(".cluster").first).to_be_attached()
        self.audit.check(page, f"{urlsplit(page.url).path} {state or urlsplit(page.url).query[:30]}")
        self.seen.add(self.kind_of(page.url))
        for url in page.evaluate("[...document.links].filter(a => a.origin === origin).map(a => a.href)"):
            self.linked.setdefault(self.kind_of(url), url)

    def visit(self, page, *urls):
        for url in urls:
            page.goto(url)
            self.check(page)

    def follow_links(self, page):
        while kinds := self.linked.keys() - self.seen - {None}:
            self.visit(page, self.linked.pop(min(kinds)))

    def open_dialog(self, page, opener):
        opener.first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        self.check(page, "dialog " + (page.get_by_role("dialog").get_attribute("aria-label") or ""))
        page.keyboard.press("Escape")
        # The zoomed view then goes back in the history, which would cancel the next visit.
        page.wait_for_function("() => !history.state")


def link_in(mail):
    return re.search(r"http://\S+", mail.text)[0]


def test_every_page_is_accessible(smtp, receiver, server, open_page, audit):
    crawler, stranger = Crawler(audit), open_page()
    crawler.visit(stranger.page, server.printed(r"(http\S+/set-up/\S+)"))

    admin = server.add_user("admin", "--admin")
    office = open_page(admin)
    crawler.check(office.page, "with no project")
    showcase.add_project(admin, "empty", "Empty", "inspection")
    office.page.goto("/projects/empty")
    audit.check(office.page, "An empty project")

    site_reports, tasks = showcase.job_site(admin), showcase.inspection(admin)
    ada = server.add_user("ada")
    bags, heron = showcase.litter(admin), showcase.campaign(admin, ada)
    crawler.visit(office.page, "/")

    check_job_site(crawler, office, site_reports)
    check_jobs(crawler, admin, office, stranger, site_reports)
    crawler.visit(office.page, *(f"/projects/fields/tasks/{task}" for task in tasks))
    crawler.visit(office.page, f"/projects/streets/reports/{bags[0]}", f"/projects/town/reports/{heron}")
    crawler.open_dialog(office.page, office.page.get_by_role("button", name="Black out"))
    crawler.visit(
        office.page, f"/projects/town/reports/{heron}/flag", "/projects/town/gallery", "/projects/streets/blackspots"
    )
    crawler.visit(office.page, "/projects/town/moderation", "/projects/fields/tasks", "/projects/fields/new-task")
    crawler.visit(office.page, "/projects/streets/moderation", "/projects/streets/moderation/releases")
    crawler.visit(office.page, f"/projects/streets/merge?reports={bags[3]},{bags[4]}")
    webhooks = "/projects/depot/webhooks"
    webhook = admin.call("POST", f"/api/v1{webhooks}", {"url": receiver.url, "allows_private_address": True})["id"]
    admin.call("POST", f"/api/v1{webhooks}/{webhook}/test")
    crawler.visit(office.page, webhooks, f"{webhooks}/{webhook}")
    layer = {"name": "Plan", "credit": "Us", "service": "xyz", "address": server.url + "/api/v1/map/{z}/{x}/{y}.png"}
    admin.call("POST", "/api/v1/layers", layer)
    check_import(crawler, office)
    check_secret_links(crawler, admin, office, stranger, smtp)
    check_signed_out(crawler, stranger, heron)
    check_public_site(crawler, admin, office, stranger, smtp, bags[0], ada)
    crawler.visit(office.page, "/users")
    crawler.follow_links(office.page)

    assert crawler.patterns.keys() - crawler.seen == set(), "No link leads to these screens, so visit them above."


def test_the_steps_to_trust_a_local_server_are_accessible(browser, tmp_path, audit):
    with Server(tmp_path / "data", "--lan") as server, browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto(f"https://127.0.0.1:{urlsplit(server.url).port}/trust")
        expect(page.get_by_text("1. Download the certificate")).to_be_visible()
        audit.check(page, "/trust on a local network")


def test_what_a_map_shows_is_also_in_a_list(server, open_page):
    owner = server.add_user("owner")
    answered, _ = showcase.inspection(owner)
    showcase.litter(owner)
    office = open_page(owner)
    page = office.page

    def expect_as_many(count, on_map, in_list):
        for selector in [f".map {on_map}", in_list]:
            expect(page.locator(selector)).to_have_count(count)

    page.goto(f"/projects/fields/tasks/{answered}")
    expect_as_many(2, ".pin.numbered", ".task-photos figure")
    expect_as_many(1, ".path-line", "main a[href*='/paths/']")
    expect_as_many(1, ".is-target", "main a[href*='/areas/']")
    office.follow("Areas")
    expect_as_many(1, ".area-shape", ".rows a")
    page.goto("/projects/streets/blackspots")
    expect_as_many(1, ".blackspot", ".blackspots > li")
    office.follow("Rounds")
    office.follow("Show Monday")
    expect_as_many(2, ".pin.numbered", ".stops a")
    office.follow("Reports")
    expect(page.locator(".cluster")).to_have_text("5")
    expect(page.locator(".photo-card")).to_have_count(5)

    release_all(owner, "streets")
    page = open_page().page
    page.goto("/projects/streets/embed")
    expect(page.locator(".cluster")).to_have_text("5")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="List").click()
    expect(opened.value.get_by_role("link", name="Bag")).to_have_count(5)


def check_job_site(crawler, office, reports):
    page, both = office.page, ",".join(reports)
    crawler.visit(page, "/projects/depot/timeline?field.job_number=J-17")
    crawler.visit(page, *(f"/projects/depot/{name}?reports={both}" for name in ["mail", "compare", "edit-values"]))
    crawler.visit(page, "/projects/depot/bin", "/projects/depot/review")
    crawler.open_dialog(page, page.get_by_role("button", name="Keys"))

    page.goto("/projects/depot/forms")
    page.get_by_role("button", name="Several choices").click()
    expect(page.locator(".designed-fields > li:visible").last.get_by_label("Label")).to_be_focused()
    crawler.check(page, "with a field open")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a table").click()
    chooser.value.set_files({"name": "list.csv", "mimeType": "", "buffer": b"Code,Name\n1,Steel\n"})
    expect(page.get_by_role("dialog")).to_contain_text("Steel")
    crawler.check(page, "loading keywords")
    page.on("dialog", lambda unsaved: unsaved.accept())

    page.goto("/projects/depot?view=table")
    page.get_by_label("Tick Trench").check()
    crawler.check(page, "as a table, with a tick")
    page.goto("/projects/depot")
    page.locator(".filters summary").click()
    crawler.check(page, "with all filters")
    page.locator("[data-uploader] > input").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": jpeg()})
    page.get_by_role("dialog").get_by_label("Job number").fill("J-18")
    crawler.check(page, "asking for values")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("region", name="Uploads")).to_contain_text("1 added")
    crawler.check(page, "after an upload")

    crawler.visit(page, f"/projects/depot/reports/{reports[0]}")
    crawler.open_dialog(page, page.get_by_role("button", name="Annotate"))
    crawler.open_dialog(page, page.get_by_title("Zoom in").locator("img"))


def check_jobs(crawler, admin, office, stranger, reports):
    api = "/api/v1/projects/depot"
    job = admin.call("GET", f"{api}/jobs?q=J-17")["items"][0]["id"]
    admin.send("POST", f"{api}/jobs/{job}/documents?name=Plan.pdf", pdf("Plan"))
    crawler.visit(office.page, "/projects/depot/jobs", f"/projects/depot/jobs/{job}", "/projects/depot/crews")
    crawler.visit(office.page, *(f"/projects/depot/{name}?reports={reports[0]}" for name in ["move", "delete-reports"]))
    admin.call("POST", f"{api}/reviews", {"action": "approve", "reports": [{"id": report} for report in reports]})
    link = admin.call("POST", f"{api}/galleries", {"name": "Yard", "filter": f"job={job}"})["url"]
    crawler.visit(office.page, "/projects/depot/galleries", "/projects/depot/alerts")
    crawler.visit(stranger.page, link, f"{link}/before-and-after", f"{link}/reports/{reports[0]}")


def check_import(crawler, office):
    office.page.goto("/projects/streets/imports")
    file = {"name": "old.csv", "mimeType": "", "buffer": b"latitude,longitude\n52.375,4.875\n99,4\n"}
    office.page.get_by_label("File").set_input_files(file)
    office.submit("Check the file")
    expect(office.page.get_by_role("heading", level=1)).to_have_text("1 report to add")
    crawler.check(office.page)
    office.page.goto("/projects/streets/import-members")
    office.page.get_by_label("File").set_input_files({**file, "buffer": b"user,note\nadmin,Hello\n"})
    office.submit("Check the file")
    crawler.check(office.page)


def check_secret_links(crawler, admin, office, stranger, smtp):
    page, api = office.page, "/api/v1/projects/depot"
    page.goto("/projects/depot/members")
    office.submit("Make invitation link")
    invitation = page.get_by_label("Invitation link").input_value()
    crawler.audit.check(page, "Members, with an invitation")
    crawler.visit(stranger.page, invitation, admin.call("POST", "/api/v1/users/ada/reset-link")["url"])

    too_large = admin.post_photo(jpeg(size=(1800, 1200)), "depot", fields={"job_number": "J-19"})["id"]
    admin.call("POST", f"{api}/mail", {"reports": [too_large], "recipients": ["client@example.org"], "subject": "Wall"})
    crawler.visit(stranger.page, "/confirm/unknown", link_in(smtp.wait_for("client@example.org")))
    crawler.visit(page, "/projects/depot/mail")


def check_public_site(crawler, admin, office, stranger, smtp, report, ada):
    page, site = stranger.page, "/projects/streets"
    admin.call(
        "PATCH", f"/api/v1{site}", {"site": {"colour": "#7fdbff", "shows_totals": True, "shows_blackspots": True}}
    )
    admin.call("PUT", f"/api/v1{site}/terms", {"terms": "Be truthful.", "privacy_url": "https://example.org/privacy"})
    crawler.visit(page, *(f"{site}/{tail}" for tail in ["site", "poster", "terms", "report", f"reports/{report}"]))
    crawler.visit(page, f"{site}?view=grid", f"{site}/report?latitude=52.375&longitude=4.875")
    page.get_by_label("I accept the terms").check()
    stranger.submit("Send report", {"Describe it": "A sofa", "E-mail (optional)": "resident@example.org"})
    crawler.check(page)
    crawler.visit(page, link_in(smtp.wait_for("resident@example.org")), "/unsubscribe/unknown")
    crawler.visit(office.page, f"{site}/triage", f"{site}/settings/site", "/projects/town/entrant")
    admin.call("POST", "/api/v1/projects/town/copies", {"slug": "prize"})
    prize = "/api/v1/projects/prize"
    entry = admin.post_photo(jpeg(), "prize", title="Swan")["id"]
    ada.call("PUT", f"{prize}/reports/{entry}/vote", {"value": 1})
    admin.call("PATCH", prize, {"community": {"closes_on": "2020-01-01"}})
    seen = admin.call("POST", f"{prize}/result/preview", {"basis": "votes"})
    admin.call("PUT", f"{prize}/result", {"basis": "votes", "fingerprint": seen["fingerprint"]})
    crawler.visit(page, "/projects/prize/results")


def check_signed_out(crawler, stranger, post):
    page = stranger.page
    crawler.visit(page, "/projects/town/join", "/forgot-password", "/trust")
    crawler.visit(page, "/projects/streets", f"/projects/town/reports/{post}", "/projects/streets/embed")

    stranger.expect_error(r"^404 for GET \S+/projects/depot$|^403 for POST \S+/sign-in")
    crawler.visit(page, "/projects/depot")
    page.goto("/sign-in")
    stranger.submit("Sign in", {"User name or e-mail address": "admin", "Password": PASSWORD[::-1]})
    crawler.check(page, "refused")
