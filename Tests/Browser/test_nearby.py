import base64
import io
import re
import zipfile

from community import API, AT_HERE, close_sheet, enter_contest, found, join, join_in_app, post, sheet
from harness import PASSWORD, eventually, fetch
from photos import jpeg
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect


def drag(page, box, start, end):
    page.mouse.move(box["x"] + box["width"] * start[0], box["y"] + box["height"] * start[1])
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * end[0], box["y"] + box["height"] * end[1], steps=4)
    page.mouse.up()


def test_the_phones_preview_matches_the_servers_copy(server, open_phone):
    owner = found(server)
    (photo,) = post(owner, "Colours")["properties"]["photos"]
    phone = open_phone(**AT_HERE).sign_in(owner)
    phone.button("0 comments").click()

    def saved():
        """Saves the edit. Returns the server's copy, and its mean difference from the preview (0 to 255)."""
        sheet(phone).get_by_role("button", name="Look", exact=True).click()
        canvas = phone.page.locator(".regions canvas")
        png = base64.b64decode(canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2])
        with phone.page.expect_response(f"**/reports/{owner.reports('town')[0]['id']}"):
            sheet(phone).get_by_role("button", name="Done").click()
        copy = Image.open(io.BytesIO(fetch(server.url + photo["preview_url"])[1]))
        preview = Image.open(io.BytesIO(png)).convert("RGB")
        assert max(abs(copy.width - preview.width), abs(copy.height - preview.height)) <= 2
        return copy, max(ImageStat.Stat(ImageChops.difference(copy, preview.resize(copy.size))).mean)

    for look in ["Sepia", "Mono", "Noir", "Tonal", "Fade", "Process", "Transfer"]:
        phone.button("Edit photo").click()
        phone.button(look).click()
        assert saved()[1] < 2.5, look

    phone.button("Edit photo").click()
    phone.button("Original").click()
    phone.button("Rotate").click()
    for tool, start, end in [("Black out", (0.1, 0.1), (0.4, 0.3)), ("Crop", (0.02, 0.02), (0.62, 0.52))]:
        phone.page.locator(".segments").last.get_by_role("button", name=tool).click()
        phone.page.locator(".region-layer").hover()
        drag(phone.page, phone.page.locator(".region-layer").bounding_box(), start, end)
    copy, difference = saved()
    assert difference < 4 and abs(copy.width - 288) < 6 and abs(copy.height - 320) < 6
    assert max(copy.getpixel((110, 115))) < 4
    assert owner.send("GET", photo["original_url"]) == jpeg(smooth=True)


def test_a_feed_scrolls_refreshes_zooms_and_stays_readable_offline(server, open_phone, proxy):
    owner = found(server)
    for number in range(23):
        post(owner, f"Post {number}", seed=number)
    phone = open_phone(**AT_HERE)
    page = phone.page
    page.goto("/app/#feed=town")
    cards, scroller = page.locator(".post h2"), page.locator(".feed-posts")
    expect(cards).to_have_count(20)
    expect(page.locator(".post img").first).to_be_visible()
    assert page.locator(".post img").count() < 5

    post(owner, "Meanwhile")
    cards.last.scroll_into_view_if_needed()
    expect(cards).to_have_text([f"Post {number}" for number in reversed(range(23))])
    phone.tab("Feed")
    eventually(lambda: scroller.evaluate("list => list.scrollTop") == 0)

    touches = phone.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    touch("Start", (170, 200), (220, 200))
    touch("Move", (120, 200), (270, 200))
    expect(page.locator(".pinched")).to_have_attribute("style", re.compile(r"scale\(3\)"))
    touch("End")
    touch("Start", (200, 120))
    for y in range(150, 330, 30):
        touch("Move", (200, y))
    expect(page.locator(".pull")).to_have_css("opacity", "1")
    touch("End")
    expect(cards.first).to_have_text("Meanwhile")
    expect(page.locator(".post img").first).to_be_visible()
    eventually(lambda: owner.reports("town")[1]["properties"]["reactions"]["view_count"] == 1)

    page.wait_for_function("() => navigator.serviceWorker.controller")
    proxy.drop_all()
    phone.context.set_offline(True)
    page.reload()
    expect(page.get_by_text("No connection. This is the feed of")).to_be_visible()
    expect(cards.first).to_have_text("Meanwhile")
    expect(page.locator(".post img").first).to_be_visible()


def test_a_post_that_was_sent_for_a_task_offers_its_author_no_deletion(server, open_phone):
    owner, ada = found(server, features={"tasks": True}), server.add_user("ada")
    owner.call("PUT", f"{API}/members/ada", {"role": "contributor"})
    task = owner.call("POST", f"{API}/tasks", {"name": "Show the gate", "assignee": "ada"})
    post(ada, "Sunset")
    ada.call("POST", f"{API}/tasks/{task['id']}/steps", {"step": "provide", "reports": [post(ada, "Gate", 1)["id"]]})
    phone = open_phone(**AT_HERE).sign_in(ada)
    phone.tab("Feed")
    for title, offers in [("Sunset", 1), ("Gate", 0)]:
        phone.button(title).click()
        expect(sheet(phone).get_by_role("heading", name=title)).to_be_visible()
        expect(sheet(phone).get_by_role("button", name="Delete", exact=True)).to_have_count(offers)
        close_sheet(phone)


def test_with_no_position_a_town_is_asked_for_and_places_have_albums(server, open_phone):
    owner = found(server)
    leiden = {"latitude": 52.158, "longitude": 4.493}
    mill = owner.call("PUT", f"{API}/places/00000000-0000-4000-8000-000000000001", {"name": "The mill"} | leiden)
    for title in ["Sails", "Stones"]:
        post(owner, title, place=mill["id"], **leiden)
    post(owner, "Amsterdam")
    denied = "navigator.geolocation.getCurrentPosition = (_, fail) => fail({ code: 1 })"
    phone = join_in_app(open_phone(script=denied), "ada")
    page = phone.page
    expect(page.locator(".post h2")).to_have_text(["Amsterdam", "Stones", "Sails"])
    phone.button("Choose a town").click()
    page.get_by_label("Town or place").fill("München")
    expect(sheet(phone).locator(".choice-list li").first).to_have_text(re.compile("^(Munich|München), DE"))
    page.get_by_label("Town or place").fill("leiden")
    phone.button("Leiden, NL").click()
    expect(page.locator(".post h2")).to_have_text(["Stones", "Sails", "Amsterdam"])
    assert page.evaluate("cameraRequests") == []

    page.locator(".carousel ul").first.evaluate("slides => slides.scrollTo(slides.clientWidth, 0)")
    expect(page.locator(".slide-number").first).to_have_text("2 / 2")
    phone.button("The mill").first.click()
    expect(sheet(phone).locator(".post-tiles img")).to_have_count(2)
    expect(sheet(phone).get_by_role("link", name="Open in maps")).to_be_visible()
    phone.button("Follow").click()
    expect(phone.button("Stop following")).to_be_visible()
    close_sheet(phone)

    phone.button("Near Leiden").click()
    with page.expect_request("**/feed?*") as asked:
        page.locator(".explore .leaflet-container .leaflet-marker-icon").wait_for()
        page.locator(".explore .map").click(position={"x": 250, "y": 60})
        phone.button("Read the feed here").click()
    assert "latitude=52.2" in asked.value.url


def test_a_guest_makes_a_profile_keeps_the_account_takes_the_data_and_leaves(server, open_phone):
    owner = found(server)
    phone = join_in_app(open_phone(**AT_HERE), "ada")
    page = phone.page
    phone.tab("Settings")
    phone.button("Send feedback").click()
    page.get_by_label("Your message").fill("More benches")
    phone.send_sheet()
    assert owner.call("GET", f"{API}/feedback")["items"][0]["text"] == "More benches"

    phone.button("Keep your account").click()
    page.get_by_label("Choose a picture").set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": jpeg()}
    )
    expect(page.locator(".portrait img")).to_be_visible()
    page.get_by_label("About you").fill("Walks a lot")
    phone.button("Save profile").click()
    page.get_by_label("Password of at least").fill(PASSWORD)
    phone.button("Set password").click()
    expect(phone.button("Set password")).to_have_count(0)

    elsewhere = join(server, "other")
    elsewhere.headers["Authorization"] = (
        "Bearer " + elsewhere.call("POST", "/api/v1/session", {"login": "ada", "password": PASSWORD})["token"]
    )
    report = post(elsewhere, "Mine")
    elsewhere.call("PUT", f"{API}/reports/{report['id']}/comments/{report['id']}", {"text": "Also mine"})
    with page.expect_download() as download:
        phone.button("Download it all").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.read(f"reports/town/{report['id']}/photo-1.jpeg") == jpeg(smooth=True)
        assert b"Walks a lot" in archive.read("account.json") and b"Also mine" in archive.read("comments.jsonl")

    page.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.button("Delete account").click()
    expect(page.get_by_label("User name or e-mail address")).to_be_visible()
    assert owner.reports("town") == []


def test_a_post_made_offline_waits_and_a_closed_campaign_says_so(server, open_phone, proxy):
    owner = found(server, "campaign")
    phone = join_in_app(open_phone(**AT_HERE), "ada")
    phone.tab("Camera")
    phone.shoot()
    phone.page.locator(".send").click()
    phone.page.get_by_label("Headline").fill("No signal")
    proxy.drop_all()
    phone.context.set_offline(True)
    enter_contest(phone)
    expect(phone.page.locator(".posted")).to_contain_text("on its way")
    expect(phone.page.get_by_role("link", name="Facebook")).to_have_count(0)
    proxy.behave()
    phone.context.set_offline(False)
    expect(phone.page.locator(".post h2")).to_have_text(["No signal"])
    expect(phone.page.locator(".posted")).to_contain_text("is posted")

    owner.call("PATCH", API, {"community": {"feed_order": "newest", "flag_threshold": 3, "closes_on": "2020-01-31"}})
    phone.page.reload()
    phone.tab("Camera")
    expect(phone.page.locator(".notices")).to_contain_text("Closed on 31 Jan 2020")
    phone.pick(jpeg())
    expect(sheet(phone)).to_contain_text("Closed on 31 Jan 2020")
