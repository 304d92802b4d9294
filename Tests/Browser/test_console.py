from harness import PASSWORD
from page_client import PageClient
from photos import jpeg
from playwright.sync_api import expect

MARKUP = """<img src=x onerror=alert(1)> "é" & 中"""


def test_an_invited_person_joins_and_is_given_another_role(owner, open_page):
    host = open_page(owner)
    host.page.goto("/projects/fields/members")
    host.submit("Make invitation link")
    link = host.page.get_by_label("Invitation link").input_value()

    guest = open_page()
    guest.expect_error("409|410")
    guest.page.goto(link)
    guest.submit("Create account and join", {"User name": "Owner", "Password": PASSWORD})
    expect(guest.page.get_by_text("“Owner” is already in use")).to_be_visible()
    guest.submit("Create account and join", {"User name": "surveyor", "Password": PASSWORD})
    expect(guest.page.get_by_role("button", name="Project: Fields")).to_be_visible()
    guest.page.goto("/projects/fields")
    expect(guest.page.get_by_role("button", name="Add photos")).to_be_visible()

    host.page.goto("/projects/fields/members")
    row = host.page.get_by_role("listitem").filter(has_text="surveyor")
    row.get_by_role("combobox").select_option("viewer")
    row.get_by_role("button", name="Change").click()
    expect(host.page.get_by_text("Saved.")).to_be_visible()
    guest.page.reload()
    expect(guest.page.get_by_role("button", name="Add photos")).to_have_count(0)
    guest.page.goto(link)
    expect(guest.page.get_by_role("heading")).to_have_text("Link no longer valid")


def test_a_report_is_edited_deleted_and_restored(owner, open_page):
    report = owner.post_photo(jpeg((52.375, 4.875)), fields={"depth": 1.5})
    visitor = open_page(owner)
    visitor.expect_error("422")
    page = visitor.page
    page.goto(f"/projects/fields/reports/{report['id']}/edit")
    visitor.submit("Save report", {"Title": MARKUP, "Latitude": "95"})
    expect(page.get_by_text("Latitude must be from -90 to 90.")).to_be_visible()
    visitor.submit("Save report", {"Latitude": "52,375"})
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    saved = owner.reports()[0]["properties"]
    assert (saved["fields"], saved["position_source"]) == ({"depth": 1.5}, "exif")

    visitor.submit("Move to bin")
    expect(page.get_by_text("No reports yet")).to_be_visible()
    visitor.follow("Bin")
    visitor.submit("Restore")
    deeds = [
        "restored this report",
        "moved this report to the bin",
        "changed the title of this report",
        "added this report",
    ]
    expect(page.locator(".timeline li")).to_contain_text(deeds)


def test_signing_in_leads_back_to_the_page_and_never_to_another_site(server, owner):
    page = PageClient(server).open("/projects/fields/members")
    page.submit("Sign in", {"User name or e-mail address": "owner", "Password": "not the password"}, status=403)
    assert page.text(".//*[@role='alert']") == "The name or the password is wrong."
    assert page.submit("Sign in", {"Password": PASSWORD}).url == f"{server.url}/projects/fields/members"
    cookies = {
        one.name: (one.has_nonstandard_attr("HttpOnly"), one.get_nonstandard_attr("SameSite")) for one in page.cookies
    }
    assert cookies == {
        "trigpoint_session": (True, "Lax"),
        "trigpoint_sign_in": (False, "Lax"),
        "trigpoint_known": (True, "Lax"),
    }

    page.open("/sign-in?next=//localhost/elsewhere")
    page.submit("Sign in", {"User name or e-mail address": "owner", "Password": PASSWORD})
    assert page.url == f"{server.url}/"


def test_a_form_on_another_site_changes_nothing(server, owner, open_page):
    visitor = open_page(owner)
    visitor.expect_error("403")
    # Another port of the same host: the browser sends the cookie, so only the server's own check stands in the way.
    form = f'<form method=post action="{server.url}/account/tokens"><input name=name value=x><button>Go</button></form>'
    visitor.page.route("http://127.0.0.1:1234/", lambda route: route.fulfill(content_type="text/html", body=form))
    visitor.page.goto("http://127.0.0.1:1234/")
    visitor.submit("Go")
    expect(visitor.page.get_by_role("heading")).to_have_text("Cross-site request")
    assert len(owner.call("GET", "/api/v1/tokens")["items"]) == 1


def test_an_admin_resets_a_password_and_the_user_changes_it(server, owner, open_page):
    admin = open_page(server.add_user("admin", "--admin"))
    admin.page.goto("/users")
    admin.page.get_by_role("listitem").filter(has_text="owner").get_by_role("button").click()

    visitor = open_page()
    visitor.page.goto(admin.page.get_by_label("Pass this on privately").input_value())
    visitor.submit("Set password", {"New password": "a second password"})
    visitor.page.goto("/account")
    visitor.submit("Change password", {"Current password": "a second password", "New password": "a third password"})
    visitor.submit("Create token", {"What it is for": MARKUP})
    expect(visitor.page.get_by_role("listitem")).to_contain_text(MARKUP)
    visitor.submit("Sign out")
    visitor.sign_in(owner, "a third password")
    expect(visitor.page.get_by_role("heading", name="Fields")).to_be_visible()


def test_the_public_sees_a_project_once_it_is_made_public(owner, open_page):
    owner.post_photo(jpeg((52.375, 4.875), heading=90))
    stranger = open_page()
    stranger.expect_error("404")
    assert stranger.page.goto("/projects/fields").status == 404

    host = open_page(owner)
    host.page.goto("/projects/fields/settings")
    host.page.get_by_role("radio", name="Public").check()
    host.submit("Save settings")

    stranger.page.goto("/projects/fields")
    stranger.page.locator(".photo-card").click()
    expect(stranger.page.locator(".report-photo img")).to_have_js_property("naturalWidth", 640)
    expect(stranger.page.locator("figcaption, .view-cone, .timeline, form")).to_have_count(0)


def test_no_page_is_wider_than_a_phone(server, open_page):
    admin = server.add_user("a" * 40, "--admin")
    admin.call("POST", "/api/v1/projects", {"slug": "fields", "name": "W" * 100, "preset": "inspection"})
    report = admin.post_photo(jpeg((52.375, 4.875)), title="W" * 200)["id"]
    page = open_page(admin, viewport={"width": 320, "height": 640}).page
    sections = ["", "/members", "/history", "/bin", "/settings", "/forms"]
    sections += [f"/reports/{report}", f"/reports/{report}/edit"]
    for path in ["/", "/new-project", "/account", "/users"] + [f"/projects/fields{part}" for part in sections]:
        page.goto(path)
        assert (path, page.evaluate("document.documentElement.scrollWidth")) == (path, 320)
