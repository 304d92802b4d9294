import re

from harness import PASSWORD, eventually
from phone import IPHONE, only_photo
from playwright.sync_api import expect


def test_the_app_is_installable_and_its_sign_in_starts_offline(open_phone, proxy):
    phone = open_phone()
    phone.page.goto("/app")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    assert phone.context.new_cdp_session(phone.page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    proxy.drop_all()
    phone.restart(offline=True)
    expect(phone.page.get_by_role("alert")).to_have_text("Signing in needs a connection.")


def test_an_iphone_joins_by_a_code_and_is_advised_to_install_first(owner, open_phone):
    link = owner.call("POST", "/api/v1/projects/fields/invitations", {"role": "contributor"})["url"]
    phone = open_phone(user_agent=IPHONE)
    phone.page.goto(f"/app/#join={link.split('/')[-1]}")
    expect(phone.page.get_by_role("heading")).to_have_text("Join Fields")
    phone.page.get_by_label("User name").fill("surveyor")
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.button("Create account and join").click()
    expect(phone.page.get_by_text("Add to Home Screen")).to_be_visible()
    phone.button("Go on in the browser").click()

    phone.button("Turn on compass").click()
    phone.page.evaluate("pointCompass(45)")
    phone.shoot()
    phone.send()
    report, photo = only_photo(owner)
    assert (report["properties"]["author"]["name"], photo["capture"]["heading"]) == ("surveyor", 45)


def test_a_project_is_chosen_and_its_required_field_asked_for(owner, open_phone):
    owner.call("POST", "/api/v1/projects", {"slug": "depot", "name": "Depot", "preset": "site"})
    phone = open_phone().sign_in(owner)
    phone.button("Fields").click()
    expect(phone.button("Project: Fields")).to_be_visible()
    phone.page.goto("/app/#project=depot")
    phone.button("Choose a job").click()
    phone.button("Project: Depot").click()
    phone.button("Depot").click()
    phone.shoot()
    phone.page.locator(".send").click()
    phone.page.get_by_label("Job number (required)").fill("J-17")
    phone.send_sheet()
    assert only_photo(owner, "depot")[0]["properties"]["fields"] == {"job_number": "J-17"}


def test_denied_permissions_are_explained(owner, open_phone):
    phone = open_phone(receiver=None, permissions=[]).sign_in(owner)
    expect(phone.page.get_by_text("The camera is blocked")).to_be_visible()
    expect(phone.guidance).to_contain_text("Position is blocked")
    phone.context.set_offline(True)
    phone.open_status()
    advice = ["Safari › Location", "Safari › Camera", "figure of eight", "free", "No network"]
    expect(phone.page.locator(".findings li")).to_contain_text(advice)


def test_numbers_and_dates_follow_the_locale(owner, open_phone):
    # The app has no Dutch, so its words stay English.
    phone = open_phone(locale="nl-NL").sign_in(owner)
    expect(phone.page.locator(".readout")).to_contain_text("52,37500°")
    phone.shoot()
    phone.receive(latitude=52.3885)
    expect(phone.page.locator(".readout")).to_contain_text("52,38850°")
    phone.tab("Reports")
    expect(phone.page.locator(".report-list")).to_contain_text(re.compile(r"\d+ [a-z]{3}\.? 20\d\d, .* 1,5 km"))


def test_a_revoked_phone_is_signed_out_and_its_unsent_photos_are_marked(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.shoot()
    (device,) = eventually(lambda: owner.call("GET", "/api/v1/projects/fields/devices")["items"])
    owner.call("DELETE", f"/api/v1/projects/fields/devices/{device['id']}")
    phone.send()
    expect(phone.page.get_by_text("Your sign-in has ended")).to_be_visible()
    assert owner.reports() == []

    phone.button("Sign in").click()
    phone.sign_in(owner)
    assert only_photo(owner)[1]["signature"]["status"] == "revoked"
    phone.shoot()
    phone.send()
    eventually(lambda: len(owner.reports()) == 2)
    assert owner.reports()[0]["properties"]["photos"][0]["signature"]["status"] == "valid"


def test_the_camera_needs_no_later_screen_and_every_screen_is_cached(owner, open_phone, proxy):
    proxy.fault = lambda request: re.search(r"/app/(work|community|field-map)\b|rules.wasm|worker.js", request.path)
    phone = open_phone()
    phone.watched.sign_in(owner)
    phone.page.goto("/app/")
    phone.button("Take photo").click()
    expect(phone.button("Review 1 photo")).to_be_visible()
    phone.tab("Reports")
    expect(phone.page.get_by_role("alert")).to_contain_text("could not be loaded")

    proxy.behave()
    phone.button("Try again").click()
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    proxy.drop_all()
    phone.restart(offline=True)
    for tab, heading in {"Tasks": "My tasks", "Paths": "My paths", "Reports": "My reports", "Inbox": "Inbox"}.items():
        phone.tab(tab)
        expect(phone.page.get_by_role("heading", level=1)).to_have_text(heading)
