"""One sign-in serves the app and the console in a browser."""

from urllib.error import HTTPError

import pytest
from community import found, join_in_app
from harness import PASSWORD, User, eventually
from land import API, add_farmer
from phone import only_photo
from playwright.sync_api import expect


def signed_in_to_console(phone):
    """The name on the console's account page, or None where that asks to sign in."""
    reply = phone.context.request.get("/api/v1/session")
    return reply.json()["name"] if reply.ok else None


def test_the_console_signs_the_app_in_and_out(server, owner, open_phone):
    farmer, phone = add_farmer(server, owner), open_phone()
    phone.watched.sign_in(owner)
    phone.page.goto("/app/")
    phone.shoot()
    phone.send()
    assert only_photo(owner)[1]["signature"]["status"] == "valid"
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")

    phone.page.goto("/account")
    phone.watched.submit("Sign out")
    phone.go_offline()
    phone.page.goto("/app/")
    expect(phone.page.get_by_label("Password")).to_be_visible()
    phone.go_online()

    phone.watched.sign_in(farmer)
    phone.page.goto("/app/")
    phone.tab("Settings")
    expect(phone.page.get_by_text("Signed in as farmer")).to_be_visible()


def test_the_app_signs_the_console_in_and_out_even_with_no_network(server, owner, open_phone):
    phone = open_phone().sign_in(owner)
    assert signed_in_to_console(phone) == "owner"
    left = User("owner", server.url, phone.account()["token"])
    phone.go_offline()
    phone.tab("Settings")
    phone.button("Sign out").click()
    expect(phone.page.get_by_label("Password")).to_be_visible()
    assert signed_in_to_console(phone) is None

    phone.go_online()
    phone.page.reload()
    expect(phone.page.get_by_label("Password")).to_be_visible()
    with pytest.raises(HTTPError, match="401"):
        left.call("GET", "/api/v1/session")


def test_the_next_person_in_the_console_replaces_the_last_in_the_app(server, owner, open_phone):
    farmer, phone = add_farmer(server, owner), open_phone().sign_in(owner)
    phone.page.goto("/account")
    phone.watched.submit("Sign out")
    phone.watched.sign_in(farmer)
    phone.page.goto("/app/")
    phone.tab("Settings")
    expect(phone.page.get_by_text("Signed in as farmer")).to_be_visible()
    assert signed_in_to_console(phone) == "farmer"


def test_revoking_a_phone_signs_its_console_out_too(owner, open_phone):
    phone = open_phone().sign_in(owner)
    (device,) = eventually(lambda: owner.call("GET", f"{API}/devices")["items"])
    owner.call("DELETE", f"{API}/devices/{device['id']}")
    phone.page.reload()
    expect(phone.page.get_by_text("Your sign-in has ended")).to_be_visible()
    assert signed_in_to_console(phone) is None


def test_a_guest_is_shared_and_an_anonymous_reporter_is_not(server, open_phone):
    owner = found(server)
    assert signed_in_to_console(join_in_app(open_phone(), "ada")) == "ada"
    owner.call("POST", "/api/v1/projects", {"slug": "streets", "preset": "litter"})
    phone = open_phone()
    phone.page.goto("/app/#report=streets")
    expect(phone.button("New report")).to_be_visible()
    phone.page.reload()
    expect(phone.button("New report")).to_be_visible()
    assert signed_in_to_console(phone) is None


def test_an_invitation_by_link_ends_in_the_app(owner, open_phone):
    link = owner.call("POST", f"{API}/invitations", {"role": "contributor"})["url"]
    phone = open_phone()
    phone.page.goto(f"/join/{link.split('/')[-1]}")
    phone.watched.submit("Create account and join", {"User name": "surveyor", "Password": PASSWORD})
    phone.shoot()
    phone.send()
    assert only_photo(owner)[0]["properties"]["author"]["name"] == "surveyor"


def test_a_spent_invitation_says_so_before_anything_is_typed(owner, open_phone):
    phone = open_phone()
    phone.page.goto("/app/#join=spent")
    expect(phone.page.get_by_role("alert")).to_contain_text("link")
    expect(phone.page.get_by_label("Password")).to_have_count(0)


def test_someone_who_was_removed_is_told_so_and_not_how_to_import(server, owner, open_phone):
    phone = open_phone().sign_in(add_farmer(server, owner))
    phone.shoot()
    phone.tab("Settings")
    expect(phone.page.get_by_text("give it to the project’s owner")).to_be_visible()
    expect(phone.page.get_by_text("trigpoint import")).to_have_count(0)
    phone.tab("Camera")
    owner.call("DELETE", f"{API}/members/farmer")
    phone.send()
    phone.page.reload()
    expect(phone.page.get_by_text("You have been removed from “Fields”")).to_be_visible()
    phone.tab("Reports")
    expect(phone.page.locator(".report-list")).to_contain_text("You have been removed from “Fields”")

    owner.call("PUT", f"{API}/members/farmer", {"role": "contributor"})
    phone.page.reload()
    phone.expect_states("Sent")
    expect(phone.page.get_by_text("You have been removed")).to_have_count(0)


def test_signing_in_to_the_console_over_someone_else_signs_them_out_of_the_app(server, owner, open_phone):
    phone = open_phone().sign_in(add_farmer(server, owner))
    phone.watched.sign_in(owner)
    phone.page.goto("/app/")
    phone.shoot()
    phone.send()
    assert only_photo(owner)[0]["properties"]["author"]["name"] == "owner"
