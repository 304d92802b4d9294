"""The field app in public projects: its name, terms, boundaries, hearing back, contests and feeds."""

import json
import re
import sqlite3
import threading
import uuid
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from community import API, AT_HERE, HERE, close_sheet, found, join, join_in_app, north, post, release_all, sheet
from harness import Server, User, eventually
from photos import jpeg
from playwright.sync_api import expect

MARKUP = "<i id=x>Tom & Co</i>"
ACCEPT = "I accept the terms"
# It lies 1 to 3 km north of `HERE`.
HOME = {"home_view": "4.86,52.385,4.89,52.4", "boundary": "home_view"}
NO_FIX = {
    "receiver": None,
    "script": """for (const name of ['getCurrentPosition', 'watchPosition'])
        navigator.geolocation[name] = (_, fail) => void fail({ code: 1, PERMISSION_DENIED: 1 });""",
}


class Nominatim(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(
            json.dumps({"address": {"house_number": "1", "road": "Mill Lane", "country_code": "gb"}}).encode()
        )

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, tiles):
    """A server with a geocoder, which gives every report the same address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Nominatim) as geocoder:
        threading.Thread(target=geocoder.serve_forever, args=[0.01], daemon=True).start()
        options = ["--tile-url", tiles.url, "--geocoder-url", f"http://127.0.0.1:{geocoder.server_port}/"]
        with Server(tmp_path / "data", *options) as server:
            yield server
        geocoder.shutdown()


def resident(phone):
    phone.page.goto("/app/#report=town")
    expect(phone.button("New report")).to_be_visible()
    return phone


def tap_send(phone):
    phone.tab("Camera")
    phone.shoot()
    phone.page.locator(".send").click()


def draft_post(phone, headline):
    tap_send(phone)
    phone.page.get_by_label("Headline").fill(headline)


def in_sheet(phone, name):
    return sheet(phone).get_by_role("button", name=name, exact=True)


def user_of(phone, server):
    account = phone.account()
    return User(account["user"]["name"], server.url, account["token"])


def accepted_versions(server):
    """The API does not tell who accepted what."""
    with closing(sqlite3.connect(server.data / "trigpoint.sqlite")) as store:
        return [version for (version,) in store.execute("SELECT version FROM acceptances ORDER BY version")]


def publish_terms(owner, words, *phones):
    version = owner.call("PUT", f"{API}/terms", {"terms": words})["settings"]["terms_version"]
    for phone in phones:
        phone.bring_to_front()
        eventually(lambda phone=phone: phone.account()["projects"][0]["settings"].get("terms_version") == version)


def card(phone, headline):
    return phone.page.locator(".feed .post").filter(has_text=headline)


def check(audit, phone, screen):
    size = phone.page.viewport_size
    audit.check(phone.page, screen)
    phone.page.set_viewport_size(size)


def expect_name(page, name, manifest):
    expect(page).to_have_title(name)
    expect(page.locator("link[rel=manifest]")).to_have_attribute("href", manifest)


def installed_name(phone):
    """The name in the manifest, as the browser itself fetches it."""
    return json.loads(phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")["data"])["name"]


def test_the_app_has_the_name_of_a_public_projects_organisation(server, open_strict_phone):
    owner = found(server)
    owner.call("POST", "/api/v1/projects", {"slug": "yard", "name": "Yard", "preset": "site"})
    phone = open_strict_phone(**AT_HERE)
    home_screen_title = "meta[name=apple-mobile-web-app-title]"
    phone.page.goto("/app/#feed=town")
    expect_name(phone.page, "Our town", "/projects/town/app.webmanifest")

    owner.call("PUT", f"{API}/letterhead", {"firm": MARKUP})
    phone.tab("Join")
    phone.button("I have an account").click()
    phone.sign_in(owner)
    expect_name(phone.page, MARKUP, "/projects/town/app.webmanifest")
    expect(phone.page.locator(home_screen_title)).to_have_attribute("content", MARKUP)
    assert installed_name(phone) == MARKUP

    phone.restart(offline=True)
    expect_name(phone.page, MARKUP, "/projects/town/app.webmanifest")
    assert installed_name(phone) == MARKUP
    phone.tab("Settings")
    phone.button("Our town").click()
    in_sheet(phone, re.compile("Yard")).click()
    expect_name(phone.page, "Trigpoint", "/app/manifest.webmanifest")
    expect(phone.page.locator(home_screen_title)).to_have_count(0)


def test_a_guest_accepts_the_terms_on_joining_and_again_when_they_change(server, open_strict_phone, audit):
    owner = found(server)
    publish_terms(owner, "Be kind.")
    phone = open_strict_phone(**AT_HERE)
    phone.page.goto("/app/#feed=town")
    phone.tab("Join")
    phone.page.get_by_label("Nickname").fill("ada")
    check(audit, phone, "joining with terms")
    in_sheet(phone, "Join").click()
    expect(phone.page.get_by_label(ACCEPT)).to_be_focused()
    with phone.context.expect_page() as opened:
        sheet(phone).get_by_role("link", name="Terms and privacy").click()
    expect(opened.value.get_by_role("main")).to_contain_text("Be kind.")
    opened.value.close()
    phone.page.get_by_label(ACCEPT).check()
    phone.send_sheet("Join")
    assert accepted_versions(server) == [1]
    draft_post(phone, "First")
    phone.send_sheet()
    eventually(lambda: owner.reports("town"))

    publish_terms(owner, "Be kinder.", phone)
    draft_post(phone, "Second")
    in_sheet(phone, "Send").click()
    expect(sheet(phone)).to_contain_text("have changed since you accepted them")
    phone.page.get_by_label(ACCEPT).check()
    phone.send_sheet()
    eventually(lambda: len(owner.reports("town")) == 2)
    assert accepted_versions(server) == [1, 2]


def test_a_resident_is_asked_once_there_are_terms_and_a_member_is_not(server, open_strict_phone, audit):
    owner = found(server, "litter")
    phone = resident(open_strict_phone(**AT_HERE))
    phone.tab("Camera")
    phone.shoot()
    expect(phone.page.get_by_role("link", name="Terms and privacy")).to_have_attribute("href", "/projects/town/terms")
    check(audit, phone, "the camera with the link to the terms")

    publish_terms(owner, "No faces.", phone)
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.go_offline()
    phone.page.locator(".send").click()
    in_sheet(phone, "Send").click()
    expect(phone.page.get_by_label(ACCEPT)).to_be_focused()
    check(audit, phone, "accepting the terms")
    close_sheet(phone)
    phone.set_hidden(True)
    phone.set_hidden(False)
    phone.expect_states("Draft")
    phone.tab("Camera")
    phone.page.locator(".send").click()
    phone.page.get_by_label(ACCEPT).check()
    phone.send_sheet()
    phone.expect_states("Waiting")
    phone.restart()
    phone.expect_states("Sent")
    assert accepted_versions(server) == [1]

    phone.receive(**north(900))
    tap_send(phone)
    phone.expect_states("Sent", "Sent")
    member = open_strict_phone(**AT_HERE, receiver=north(2000)).sign_in(owner)
    tap_send(member)
    eventually(lambda: len(owner.reports("town")) == 3)
    assert accepted_versions(server) == [1]


def test_a_report_that_the_outbox_sent_from_outside_the_boundary_is_moved_and_sent_again(
    server, open_strict_phone, audit
):
    owner = found(server, "litter", site=HOME)
    phone = resident(open_strict_phone(**AT_HERE))
    phone.tab("Camera")
    phone.shoot()
    phone.button("Add details").click()
    phone.page.get_by_label("Note").fill("Behind the shed")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.go_offline()
    phone.send_sheet()
    phone.watched.expect_error("422 for PUT")
    phone.go_online()
    expect(phone.page.locator(".notices")).to_contain_text("outside the area that Our town covers")
    check(audit, phone, "a refusal for the boundary")

    phone.restart()
    phone.button("Correct the position").click()
    expect(sheet(phone)).to_contain_text("outside the area that Our town covers")
    expect(sheet(phone).locator(".leaflet-tile-loaded").first).to_be_visible()
    check(audit, phone, "correcting a refused position")
    sheet(phone).locator(".map").click()
    expect(sheet(phone)).to_contain_text("Set by hand")
    phone.send_sheet("Send again")
    (report,) = eventually(lambda: owner.reports("town"))
    assert 52.385 < report["geometry"]["coordinates"][1] < 52.4
    assert (report["properties"]["description"], report["properties"]["position_source"]) == (
        "Behind the shed",
        "manual",
    )
    assert report["properties"]["photos"][0]["signature"]["status"] == "valid"


def test_with_no_fix_maps_open_on_the_home_view_and_a_missing_position_can_be_added(server, open_strict_phone):
    owner = found(server, "litter", site=HOME)
    post(owner, "At home", latitude=52.387, longitude=4.862)
    post(owner, "On holiday", seed=1, latitude=41.4, longitude=2.2)
    release_all(owner)
    phone = resident(open_strict_phone(**NO_FIX))
    for _ in range(2):
        expect(phone.page.locator(".spot")).to_have_count(1)
        expect(phone.page.get_by_title("Report: At home")).to_be_in_viewport()
        phone.page.reload()

    phone.tab("Camera")
    phone.pick(jpeg(seed=2))
    phone.watched.expect_error("422 for PUT")
    phone.send_sheet()
    expect(phone.page.locator(".notices")).to_contain_text("This report has no position")
    phone.button("Correct the position").click()
    expect(sheet(phone).locator(".leaflet-tile-loaded").first).to_be_visible()
    sheet(phone).locator(".map").click()
    expect(sheet(phone)).to_contain_text("Set by hand")
    phone.send_sheet("Send again")
    phone.expect_states("Sent")

    # Without a home view of the owner's, the server finds one from the reports.
    owner.call("PATCH", API, {"site": {"shows_totals": True}})
    other = resident(open_strict_phone(**NO_FIX))
    other.tab("Camera")
    other.pick(jpeg(seed=3))
    expect(sheet(other).locator(".leaflet-tile-loaded[src*='/1']").first).to_be_visible()
    sheet(other).locator(".map").click()
    expect(sheet(other).locator(".place-summary")).to_contain_text(re.compile(r"52\.3\d+°?\s+4\.8"))


def test_a_resident_is_thanked_gets_a_private_link_and_reads_updates(server, open_strict_phone, audit):
    owner = found(server, "litter")
    phone = resident(open_strict_phone(**AT_HERE))
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tap_send(phone)
    (report,) = eventually(lambda: owner.reports("town"))
    path, reference = f"{API}/reports/{report['id']}", str(report["properties"]["reference"])
    thanks = phone.page.locator(".thanks")
    expect(thanks).to_contain_text(f"Its reference number is {reference}.")
    phone.tab("Map")
    check(audit, phone, "the thanks")

    phone.button("Follow this report").click()
    phone.button("Get the link").click()
    in_sheet(phone, "Copy").click()
    expect(sheet(phone)).to_contain_text("Link copied")
    link = phone.page.get_by_label("Your private link").input_value()
    assert phone.page.evaluate("navigator.clipboard.readText()") == link
    check(audit, phone, "the private link")
    with phone.context.expect_page() as opened:
        sheet(phone).get_by_role("link", name="Open", exact=True).click()
    expect(opened.value).to_have_url(link)
    expect(opened.value.get_by_role("main")).to_contain_text(f"Report {reference}")
    opened.value.close()
    close_sheet(phone)
    expect(thanks).to_have_count(0)

    user_of(phone, server).call("PUT", f"{path}/updates/{uuid.uuid4()}", {"text": "It has grown"})
    owner.call("PUT", f"{path}/updates/{uuid.uuid4()}", {"text": f"Collected by {MARKUP}"})
    eventually(lambda: owner.call("GET", path)["properties"].get("address"))
    phone.tab("Inbox")
    phone.button("There is an update").click()
    both = [re.compile("It has grown.*Added by you, not public"), re.compile(f"Collected by {MARKUP}")]
    expect(sheet(phone).locator(".updates li")).to_have_text(both)
    expect(sheet(phone).locator(".facts dd")).to_have_text([reference, "1 Mill Lane"])
    check(audit, phone, "an own report's updates")
    phone.restart(offline=True)
    phone.open_report()
    expect(sheet(phone).locator(".updates li")).to_have_text(both)

    release_all(owner)
    owner.call("PATCH", API, {"features": {"flags": False}})
    neighbour = resident(open_strict_phone(**AT_HERE))
    neighbour.page.locator(".spot").click()
    expect(sheet(neighbour).locator(".updates li")).to_have_text(both[1:])
    expect(sheet(neighbour).locator(".facts dd")).to_contain_text([reference, "1 Mill Lane"])
    check(audit, neighbour, "a report on the map")
    flag(neighbour, "Flag this report", "Shows my door")
    assert flag_reasons(owner) == ["Shows my door"]


def flag(phone, button, reason):
    phone.button(button).click()
    phone.page.get_by_label("What is wrong with it?").fill(reason)
    in_sheet(phone, "Flag").click()
    expect(phone.page.get_by_text("The reviewers have been told")).to_be_visible()


def flag_reasons(owner):
    return [flag["reason"] for case in owner.call("GET", f"{API}/moderation")["items"] for flag in case["flags"]]


def test_an_author_reads_why_their_post_was_removed(server, open_strict_phone):
    owner = found(server)
    phone = join_in_app(open_strict_phone(**AT_HERE), "ada")
    report = post(user_of(phone, server), "Buy my bike")
    owner.call("POST", f"{API}/reports/{report['id']}/ruling", {"action": "remove", "reason": MARKUP})
    phone.tab("Posts")
    phone.button(f"Taken down by a reviewer: {MARKUP}").click()
    expect(sheet(phone).locator(".post .callout")).to_have_text(f"Taken down by a reviewer: {MARKUP}")
    expect(phone.button("Flag this post")).to_have_count(0)


def give_details(phone, name, contact="ada@example.org"):
    phone.page.get_by_label("Real name").fill(name)
    phone.page.get_by_label("E-mail address or phone number").fill(contact)


def test_an_entrant_gives_a_name_offline_and_is_held_to_the_limit(server, open_strict_phone, audit):
    owner = found(server, "campaign", community={"entry_limit": 1})
    phone = join_in_app(open_strict_phone(**AT_HERE), "ada")
    ada = user_of(phone, server)
    expect(phone.page.locator(".feed")).to_contain_text("1 entry per person.")
    draft_post(phone, "Green door")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.go_offline()
    in_sheet(phone, "Send").click()
    expect(sheet(phone)).to_contain_text("Only the organiser sees your contact. Your real name is shown if you win")
    give_details(phone, " ")
    in_sheet(phone, "Send").click()
    expect(phone.page.get_by_label("Real name")).to_be_focused()
    give_details(phone, "Ada " * 40)
    check(audit, phone, "an entrant's details")
    phone.send_sheet()

    # Only the server knows that the name is too long.
    phone.watched.expect_error("422 for PUT .*/entrant")
    phone.go_online()
    expect(phone.page.locator(".notices")).to_contain_text("refused")
    phone.open_report("Green door")
    in_sheet(phone, "Send again").click()
    expect(phone.page.get_by_label("E-mail address or phone number")).to_have_value("ada@example.org")
    phone.go_offline()
    give_details(phone, "Ada Lovelace")
    phone.send_sheet()
    phone.restart()
    (first,) = eventually(lambda: owner.reports("town"))
    assert ada.call("GET", f"{API}/entrant") == {"real_name": "Ada Lovelace", "contact": "ada@example.org"}

    phone.watched.expect_error("409 for PUT")
    draft_post(phone, "Red door")
    phone.send_sheet()
    expect(phone.page.locator(".notices")).to_contain_text("refused")
    phone.open_report("Red door")
    expect(sheet(phone)).to_contain_text("You have reached the limit of entries, which is 1.")
    ada.call("DELETE", f"{API}/reports/{first['id']}")
    phone.send_sheet("Send again")
    eventually(lambda: [report["properties"]["title"] for report in owner.reports("town")] == ["Red door"])

    phone.tab("Settings")
    check(audit, phone, "the settings in a contest")
    phone.button("Your name and contact").click()
    expect(phone.page.get_by_label("Real name")).to_have_value("Ada Lovelace")
    give_details(phone, "Ada Lovelace", "020 7946 0000")
    check(audit, phone, "correcting an entrant's details")
    phone.send_sheet("Save changes")
    assert ada.call("GET", f"{API}/entrant")["contact"] == "020 7946 0000"


def test_a_contest_closes_and_its_winner_is_led_to_the_result(server, open_strict_phone, audit):
    owner = found(server, "campaign")
    bo = join(server, "bo")
    post(bo, "Barn door")
    phone = join_in_app(open_strict_phone(**AT_HERE), "ada")
    card(phone, "Barn door").get_by_role("button", name="Vote down").click()
    expect(card(phone, "Barn door")).to_contain_text("0% up of 1 vote")

    # Details that were given elsewhere are not asked for again.
    user_of(phone, server).call("PUT", f"{API}/entrant", {"real_name": "Ada Lovelace", "contact": "ada@example.org"})
    phone.page.reload()
    eventually(lambda: any(one.get("isEntrant") for one in phone.account().get("consents", {}).values()))
    draft_post(phone, "Green door")
    phone.send_sheet()
    expect(card(phone, "Green door")).to_be_visible()
    expect(card(phone, "Green door").get_by_role("button", name="Vote")).to_have_count(0)
    bo.call("PUT", f"{API}/reports/{owner.reports('town')[0]['id']}/vote", {"value": 1})

    owner.call("PATCH", API, {"community": {"closes_on": "2020-01-31"}})
    phone.page.reload()
    expect(phone.page.locator(".feed")).to_contain_text("Closed on")
    expect(card(phone, "Barn door").get_by_role("button", name="Vote")).to_have_count(2)
    phone.button("Green door").click()
    expect(sheet(phone)).to_contain_text("can no longer be changed")
    expect(in_sheet(phone, "Delete")).to_be_visible()
    expect(phone.button("Edit photo")).to_have_count(0)
    close_sheet(phone)
    phone.tab("Posts")
    phone.button("List").click()
    phone.button("Green door").click()
    expect(phone.page.get_by_label("Headline")).to_be_disabled()
    expect(phone.button("Erase for good")).to_be_visible()

    owner.call("PUT", f"{API}/result", {"basis": "votes"})
    phone.page.reload()
    expect(phone.page.get_by_role("link", name="See the results")).to_have_attribute("href", "/projects/town/results")
    expect(card(phone, "Green door")).to_contain_text("100% up of 1 vote")
    expect(phone.button("Vote")).to_have_count(0)
    check(audit, phone, "a contest's feed after the result")
    phone.tab("Inbox")
    with phone.context.expect_page() as opened:
        phone.button("Congratulations").click()
    expect(opened.value).to_have_url(re.compile("/projects/town/results"))
    expect(opened.value.get_by_role("main")).to_contain_text("Ada Lovelace")


def test_a_stranger_finds_a_place_sees_a_post_on_the_map_zooms_and_flags(server, open_strict_phone, audit):
    owner = found(server, features={"flags": False})
    place = owner.call("PUT", f"{API}/places/{uuid.uuid4()}", {"name": "Leiden Arms"} | HERE)
    post(owner, "Heron", place=place["id"])
    post(owner, "Nowhere", seed=1, latitude=None, longitude=None)
    phone = open_strict_phone(**AT_HERE)
    page = phone.page
    page.goto("/app/#feed=town")
    expect(page.locator(".feed .post")).to_have_count(2)
    expect(card(phone, "Nowhere").get_by_role("button", name="Show on the map")).to_have_count(0)
    card(phone, "Heron").get_by_role("button", name="Show on the map").click()
    expect(sheet(phone).get_by_title("Heron")).to_be_in_viewport()
    check(audit, phone, "a post on the map")
    close_sheet(phone)

    phone.button("Near Amsterdam").click()
    page.get_by_label("Town or place").fill("leiden")
    expect(sheet(phone).locator(".choice-list li")).to_contain_text(["Leiden Arms", "Leiden, NL"])
    check(audit, phone, "exploring places")
    in_sheet(phone, re.compile("Leiden Arms")).click()
    sheet(phone).locator(".post-tiles button").click()

    phone.button("Enlarge Heron").tap()
    frame = page.get_by_role("region", name="Enlarged photo")

    def expect_scale(scale):
        eventually(lambda: frame.evaluate("box => box.scrollWidth / box.clientWidth") == pytest.approx(scale, abs=0.05))

    expect_scale(2)
    left = frame.evaluate("box => box.scrollLeft")
    page.keyboard.press("ArrowRight")
    eventually(lambda: frame.evaluate("box => box.scrollLeft") > left > 0)
    page.keyboard.press("+")
    expect_scale(3)
    in_sheet(phone, "Zoom out").tap()
    expect_scale(2)
    frame.tap()
    expect_scale(1)
    touches = phone.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 30), ("touchMove", 60), ("touchMove", 120), ("touchEnd", None)]:
        fingers = [{"x": 195 + side * spread, "y": 350} for side in (-1, 1)] if spread else []
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect_scale(4)
    check(audit, phone, "an enlarged photo")
    page.keyboard.press("Escape")
    expect(phone.button("Enlarge Heron")).to_be_focused()

    check(audit, phone, "a post")
    flag(phone, "Flag this post", "Not a heron")
    assert flag_reasons(owner) == ["Not a heron"]


def test_a_muted_persons_posts_and_comments_go_until_they_are_unmuted(server, open_strict_phone, audit):
    owner = found(server, community={"feed_order": "newest"})
    bo = join(server, "bö")
    heron, loud = post(owner, "Heron"), post(bo, "Loud", seed=1)
    bo.call("PUT", f"{API}/reports/{heron['id']}/comments/{uuid.uuid4()}", {"text": "Boring"})
    phone = join_in_app(open_strict_phone(**AT_HERE), "ada")
    headlines = phone.page.locator(".feed .post h2")
    expect(headlines).to_have_text(["Loud", "Heron"])

    def has_picture():
        return any(loud["properties"]["photos"][0]["id"] in url for url in phone.cached_pictures())

    eventually(has_picture)
    phone.button("Heron").click()
    in_sheet(phone, "bö").click()
    phone.button("Mute bö", exact=True).click()
    expect(sheet(phone)).to_contain_text("You have muted bö.")
    check(audit, phone, "a muted person")
    close_sheet(phone)
    expect(sheet(phone).locator(".comments li")).to_have_count(0)
    close_sheet(phone)
    expect(headlines).to_have_text(["Heron"])
    eventually(lambda: not has_picture())
    assert "Loud" not in json.dumps(phone.stored("feeds"))

    phone.page.reload()
    expect(headlines).to_have_text(["Heron"])
    phone.tab("Settings")
    phone.button("Muted people").click()
    expect(phone.button("Unmute bö")).to_be_visible()
    check(audit, phone, "the muted people")
    phone.button("Unmute bö").click()
    expect(phone.button("Mute bö", exact=True)).to_be_visible()
    close_sheet(phone)
    phone.tab("Feed")
    expect(headlines).to_have_text(["Loud", "Heron"])


@pytest.mark.parametrize(
    ("locale", "report", "accept", "send", "refusal", "thanks"),
    [
        ("de-DE", "Melden", "Ich akzeptiere", "Senden", "außerhalb des Gebiets von Our town", "Die Vorgangsnummer ist"),
        ("es-ES", "Avisar", "Acepto", "Enviar", "fuera de la zona de Our town", "Su número de referencia"),
    ],
    ids=["de", "es"],
)
def test_a_residents_journey_is_translated(server, open_phone, audit, locale, report, accept, send, refusal, thanks):
    publish_terms(found(server, "litter", site=HOME), "No faces.")
    phone = open_phone(**AT_HERE, locale=locale)
    phone.page.goto("/app/#report=town")
    phone.button(report, exact=True).click()
    phone.page.locator(".shutter").click()
    phone.page.locator(".send").click()
    phone.page.get_by_label(accept).check()
    phone.send_sheet(send)
    notice = phone.page.locator(".notice", has_text=refusal)
    notice.get_by_role("button").click()
    expect(sheet(phone).locator(".leaflet-tile-loaded").first).to_be_visible()
    sheet(phone).locator(".map").click()
    expect(sheet(phone).locator(".place-summary button")).to_be_visible()
    sheet(phone).locator(".primary").click()
    expect(phone.page.locator(".thanks")).to_contain_text(thanks)
    check(audit, phone, f"the thanks in {locale}")
