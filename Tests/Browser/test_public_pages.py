import io
import uuid

import feedparser
from community import API, HERE, found, join, post
from harness import fetch, follow
from page_client import PageClient
from PIL import Image
from playwright.sync_api import expect

MARKUP = "\"'><i id=x>&amp;]]></title>"


def fill_with_markup(server):
    """Creates a campaign with markup in every text. Returns its owner, a participant, a place and a report."""
    owner = found(server, "campaign", name=MARKUP, description=MARKUP)
    owner.call("PATCH", "/api/v1/account", {"email": "owner@example.org"})
    owner.call("PUT", "/api/v1/account/notification-mail", {"is_wanted": True})
    owner.call("PATCH", "/api/v1/account/profile", {"display_name": MARKUP, "bio": MARKUP})
    place = owner.call("PUT", f"{API}/places/{uuid.uuid4()}", {"name": MARKUP, "address": MARKUP} | HERE)["id"]
    report = post(owner, MARKUP, description=MARKUP, place=place, licence="CC0-1.0")["id"]
    ada = join(server, "ada")
    ada.call("PUT", f"{API}/reports/{report}/comments/{uuid.uuid4()}", {"text": MARKUP + "\r\nBcc: x@example.org"})

    ada.call("PUT", f"{API}/reports/{report}/vote", {"value": 1})
    ada.call("POST", f"{API}/reports/{report}/flags", {"reason": MARKUP})
    ada.call("POST", f"{API}/feedback", {"text": MARKUP})
    return owner, ada, place, report


def test_markup_stays_text_in_mail_meta_tags_and_the_atom_feed(smtp, server):
    _, ada, _, report = fill_with_markup(server)
    mail = smtp.wait_for("owner@example.org")
    assert MARKUP in mail.text and MARKUP in mail.message["Subject"] and mail.message["Bcc"] is None
    assert mail.message.get_body(["html"]) is None

    page = PageClient(server).open(f"/projects/town/reports/{report}")
    tags = {tag.get("property", tag.get("name")): tag.get("content") for tag in page.root.iter("meta")}
    assert [tags[name] for name in ["og:title", "og:description", "twitter:title"]] == [MARKUP] * 3
    assert fetch(tags["og:image"])[0] == 200

    feed = feedparser.parse(fetch(f"{server.url}/projects/town/feed.atom?bbox=4,52,5,53")[1])
    (entry,) = feed.entries
    assert (feed.bozo, feed.version, feed.feed.title, entry.title) == (False, "atom10", MARKUP, MARKUP)
    assert list(entry.where["coordinates"]) == ada.call("GET", f"{API}/reports/{report}")["geometry"]["coordinates"]


def test_markup_stays_text_in_pages_and_the_app(smtp, server, open_page):
    owner, _, place, report = fill_with_markup(server)
    page = open_page(owner).page
    tails = ["gallery", "leaderboard", "press", "places", f"places/{place}", "people/owner", "moderation"]
    tails += ["moderation/feedback", f"reports/{report}"]
    for path in ["/inbox", *(f"/projects/town/{tail}" for tail in tails)]:
        page.goto(path)
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert page.locator("#x").count() == 0

    page.goto(f"/app/#feed=town&post={report}")
    expect(page.get_by_role("dialog").locator(".comments")).to_contain_text(MARKUP)
    assert page.locator("#x").count() == 0


def test_someone_joins_on_a_shared_page_and_a_reviewer_blacks_out_a_face(server, open_page):
    owner = found(server)
    report = post(owner, "Market day")
    visitor = open_page()
    page = visitor.page
    page.goto("/projects/town/gallery")
    follow(page.get_by_role("link", name="Market day"))
    follow(page.get_by_role("link", name="Join to vote"))
    page.get_by_label("Nickname").fill("no good")
    expect(page.get_by_role("status")).to_contain_text("only letters and digits")
    visitor.submit("Join", {"Nickname": "ada"})
    page.goto(f"/projects/town/join?next=/projects/town/reports/{report['id']}")
    visitor.submit("Join as ada")
    visitor.submit("▲ Vote up")
    visitor.submit("Comment", {"Your comment": "Busy!"})
    expect(page.locator("#reactions")).to_contain_text("1 up, 0 down · 1 comment")

    page = open_page(owner).page
    page.goto(f"/projects/town/reports/{report['id']}")
    page.get_by_role("button", name="Black out").click()
    page.get_by_role("button", name="Add a box").click()
    page.keyboard.press("Shift+ArrowRight")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("link", name="The public copy")).to_be_visible()
    url = report["properties"]["photos"][0]["preview_url"]
    public, own = (Image.open(io.BytesIO(file)) for file in [fetch(server.url + url)[1], owner.send("GET", url)])
    assert max(public.getpixel((320, 240))) < 4 < max(own.getpixel((320, 240)))


def test_an_owner_sets_the_rules_imports_places_blocks_and_publishes(server, open_page):
    owner = found(server, "campaign")
    office = open_page(owner)
    page = office.page
    page.goto("/projects/town/settings")
    page.get_by_text("More settings").click()
    page.get_by_label("Approval").check()
    page.get_by_label("Positions", exact=True).select_option("2000")
    office.submit("Save settings", {"Last day for posts": "2999-08-31"})
    community = owner.call("GET", API)["settings"]["community"]
    assert (community["rounding_m"], community["closes_on"], community["feed_order"]) == (2000, "2999-08-31", "newest")

    page.goto("/projects/town/import-places")
    file = {"name": "places.csv", "mimeType": "text/csv", "buffer": b"name,lat,lon,stars\nMill,52,4,3\n"}
    page.get_by_label("File").set_input_files(file)
    office.submit("Check the file")
    expect(page.locator("main")).to_contain_text("These columns are not read: “stars”.")
    office.submit("Import")
    expect(page.get_by_role("heading", level=1)).to_have_text("1 place added")

    ada = join(server, "ada")
    post(ada, "Waits")
    page.goto("/projects/town/moderation")
    office.submit("Block ada")
    assert ada.call("GET", API)["participation"] == "blocked"
    office.submit("Unblock")
    assert ada.call("GET", f"{API}/feed")["features"] == []
    page.goto("/projects/town/moderation")
    office.submit("Publish")
    assert len(ada.call("GET", f"{API}/feed")["features"]) == 1
