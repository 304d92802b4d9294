import requests
from harness import PASSWORD, follow
from photos import jpeg
from playwright.sync_api import expect
from prometheus_client.parser import text_string_to_metric_families

API = "/api/v1/projects/fields"


def test_a_photo_waits_on_its_phone_until_an_admin_has_made_room(server, owner, open_page, open_phone):
    old = owner.post_photo(jpeg(size=(2400, 1800)), title="Old gate")
    admin = open_page(server.add_user("admin", "--admin"))
    admin.page.goto("/storage")
    follow(admin.page.get_by_role("link", name="Set quota"))
    admin.submit("Save", {"Quota in GB": "0,0026"})
    expect(admin.page.locator(".rows")).to_contain_text("of 2.6 MB")

    phone = open_phone().sign_in(owner)
    phone.pick(jpeg(seed=1))
    phone.send_sheet()
    phone.tab("Reports")
    expect(phone.page.locator(".report-list")).to_contain_text("The project has used its 2.6 MB")

    owner.send("DELETE", f"{API}/reports/{old['id']}")
    admin.page.goto("/projects/fields/bin")
    admin.page.on("dialog", lambda dialog: dialog.accept())
    admin.submit("Empty the bin")
    expect(admin.page.get_by_text("The bin is empty")).to_be_visible()
    expect(phone.page.locator(".report-list .state").first).to_have_text("Sent", timeout=60_000)


def test_prometheus_reads_the_metrics(server):
    admin = server.add_user("admin", "--admin")
    admin.call("POST", "/api/v1/session", {"login": "admin", "password": PASSWORD})
    families = {
        family.name: family for family in text_string_to_metric_families(admin.send("GET", "/metrics").decode())
    }
    [sign_ins] = families["trigpoint_requests"].samples
    assert (sign_ins.labels, sign_ins.value) == ({"method": "POST", "route": "/api/v1/session", "status": "201"}, 1)
    assert families["trigpoint_request_duration_seconds"].type == "histogram"


def test_wrong_passwords_from_its_address_lock_out_no_browser_that_has_signed_in(owner, open_page, open_phone):
    console, phone = open_page(), open_phone().sign_in(owner)
    console.sign_in(owner)
    console.page.context.clear_cookies(name="trigpoint_session")
    phone.tab("Settings")
    phone.button("Sign out").click()
    guess = {"login": owner.name, "password": "a wrong one"}
    statuses = [requests.post(f"{owner.url}/api/v1/session", json=guess).status_code for _ in range(11)]
    assert statuses == [401] * 10 + [429]

    console.sign_in(owner)
    expect(console.page.get_by_label("Password")).to_have_count(0)
    phone.sign_in(owner)
