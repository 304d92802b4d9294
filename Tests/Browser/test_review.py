import pytest
from photos import jpeg
from playwright.sync_api import expect

API = "/api/v1/projects/fields"
WORK_LIST = "/projects/fields/review"
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def member(server, owner):
    def member(name, role):
        user = server.add_user(name)
        owner.call("PUT", f"{API}/members/{name}", {"role": role})
        return user

    return member


def statuses(user):
    return {report["properties"]["title"]: report["properties"]["status"] for report in user.reports()}


def test_the_list_is_worked_through_by_keyboard_beside_another_reviewer(owner, member, open_page):
    author, rival = member("author", "contributor"), member("rival", "reviewer")
    ids = {title: author.post_photo(jpeg(), title=title)["id"] for title in ["Gate", "Wall", "Roof", "Door", "Path"]}
    reviewer = open_page(owner)
    reviewer.expect_error("409|422")
    page, keys = reviewer.page, reviewer.page.keyboard
    page.goto(WORK_LIST)
    card = {title: page.get_by_role("article", name=title) for title in ids}
    for title in ["Roof", "Path"]:
        rival.call("POST", f"{API}/reports/{ids[title]}/reviews", {"action": "approve"})

    keys.type("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    keys.press("Escape")
    keys.type("jjrjust a blur")
    keys.press("Escape")
    keys.type("ka")
    expect(page.get_by_role("status")).to_have_text("Approved Gate")
    expect(card["Wall"]).to_be_focused()
    keys.type("r")
    keys.press("Control+Enter")
    expect(card["Roof"]).to_be_focused()

    keys.type("r")
    keys.press("Control+Enter")
    expect(card["Roof"]).to_contain_text("Your text must say why you reject.")
    keys.type("No rail")
    keys.press("Control+Enter")
    expect(card["Roof"].get_by_role("alert")).to_contain_text("rival approved this report")
    expect(card["Roof"].get_by_label("Message to the author")).to_have_value("No rail")
    assert statuses(owner)["Roof"] == "accepted"
    card["Roof"].get_by_role("button", name="Reject").click()
    expect(card["Door"]).to_be_focused()

    keys.type("xjxa")
    expect(page.get_by_role("alert")).to_contain_text("1 report done, 1 skipped:Path: rival approved this report")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert [title for title, status in statuses(owner).items() if status != "accepted"] == ["Roof", "Wall"]

    sender = open_page(author)
    sender.page.goto(f"/projects/fields/reports/{ids['Wall']}")
    expect(sender.page.get_by_role("region", name="Outcome")).to_contain_text("just a blur")
    sender.submit("Send for review again")
    assert statuses(owner)["Wall"] == "submitted"


def test_the_keys_keep_a_note_and_a_message_apart(owner, member, open_page):
    author = member("author", "contributor")
    reviews = f"{API}/reports/{author.post_photo(jpeg(), title='Gate')['id']}/reviews"
    page = open_page(owner).page
    page.goto(WORK_LIST)
    page.keyboard.type("j")
    for typed, outcome in [("nAsk Bo", "Saved an internal note on Gate"), ("mWhich gate", "Sent a message about Gate")]:
        page.keyboard.type(typed)
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("status")).to_have_text(outcome)
    expect(page.get_by_role("article")).to_contain_text("Only reviewers and owners see it.Ask Bo")
    assert [review["text"] for review in author.call("GET", reviews)["items"]] == ["Which gate"]


def test_the_list_works_on_a_phone_without_script(owner, open_page):
    for title in ["Gate", "Wall", "W" * 200]:
        owner.post_photo(jpeg(), title=title)
    page = open_page(owner, java_script_enabled=False, **PHONE).page
    page.goto(WORK_LIST)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    tabs = page.locator(".banner .tabs > *")
    assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1 and tabs.count() == 5
    tabs.last.click()
    expect(page.get_by_role("link", name="Settings")).to_be_in_viewport(ratio=1)
    tabs.last.locator("summary").click()
    for title in ["Gate", "Wall"]:
        page.get_by_label(f"Tick {title}").check()
    page.get_by_label("Message to the authors").fill("Wrong job")
    page.locator(".work-bulk").get_by_role("button", name="Reject").click()
    expect(page.get_by_text("1 report waiting")).to_be_visible()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    expect(page.get_by_role("button", name="Tick all")).to_be_hidden()
    assert list(statuses(owner).values()) == ["accepted", "declined", "declined"]


def test_two_reviewers_draw_on_one_photo_by_mouse_keyboard_and_finger(owner, member, open_page):
    report = owner.post_photo(jpeg(orientation=6))
    desk, phone = open_page(owner), open_page(member("rival", "reviewer"), **PHONE)
    phone.expect_error("409")
    for page in [desk.page, phone.page]:
        page.goto(f"/projects/fields/reports/{report['id']}")
        page.get_by_role("button", name="Annotate").click()

    def spot(page, x, y):
        stage = page.locator(".annotator-stage").bounding_box()
        scale = min(stage["width"] / 480, stage["height"] / 640)
        return (
            stage["x"] + stage["width"] / 2 + (x - 0.5) * 480 * scale,
            stage["y"] + stage["height"] / 2 + (y - 0.5) * 640 * scale,
        )

    page, keys = desk.page, desk.page.keyboard
    for start, end in [((0.1, 0.1), (0.4, 0.2)), ((0.25, 0.15), (0.35, 0.25))]:
        page.mouse.move(*spot(page, *start))
        page.mouse.down()
        page.mouse.move(*spot(page, *end), steps=3)
        page.mouse.up()
    page.get_by_role("radio", name="Text").check()
    page.get_by_role("button", name="Add", exact=True).press("Enter")
    keys.type("<Crack> along the whole of the north wall\n")
    for key in ["ArrowRight"] * 10 + ["Shift+Tab", "Delete"]:
        keys.press(key)
    expect(page.get_by_role("button", name="red arrow")).to_have_count(0)
    keys.press("Control+z")
    page.get_by_role("button", name="Save marks").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page = phone.page
    page.get_by_role("radio", name="Box").tap()
    page.get_by_role("radio", name="Yellow").tap()
    touch = page.context.new_cdp_session(page)
    for kind, places in [("Start", [(0.2, 0.6)]), ("Move", [(0.4, 0.7)]), ("Move", [(0.8, 0.9)]), ("End", [])]:
        points = [dict(zip("xy", spot(page, *place), strict=True)) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.get_by_role("button", name="Save marks").click()
    expect(page.get_by_role("alert")).to_contain_text("owner changed this photo's marks meanwhile")
    page.get_by_role("button", name="Save marks").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    marks = owner.reports()[0]["properties"]["photos"][0]["annotations"]["marks"]
    assert [(mark["colour"], mark["kind"]) for mark in marks] == [("red", "arrow"), ("red", "text"), ("yellow", "box")]
    numbers = [mark[end][axis] for mark in marks for end in ["at", "to"] if end in mark for axis in "xy"]
    assert numbers == pytest.approx([0.2, 0.2, 0.5, 0.3, 0.6, 0.5, 0.2, 0.6, 0.8, 0.9], abs=0.01)

    drawn_by_editor = page.locator(".report-photo .marks").inner_html()
    page.reload()
    assert page.locator(".report-photo .marks").inner_html() == drawn_by_editor
    page.locator(".report-photo > a").click()
    zoom = page.get_by_role("dialog")
    expect(zoom.get_by_role("img", name="yellow box")).to_be_visible()
    zoom.get_by_label("Show marks").uncheck()
    expect(zoom.get_by_role("img", name="yellow box")).to_be_hidden()
