import json

import pytest
from harness import Server, eventually, lines_of, trigpoint
from land import API, EDGE, add_farmer, add_parcel, open_task, take_photos, walk
from playwright.sync_api import expect

SIGNALS = """
    window.locks = window.tones = 0;
    navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () { tones++; start.call(this) };
    window.receiver = null;
"""


@pytest.fixture
def server(tmp_path, tiles):
    with Server(tmp_path / "data", "--tile-url", tiles.url, "--imagery-url", tiles.url + "?aerial") as server:
        yield server


def test_a_walk_outlives_other_tabs_and_a_reload_and_is_saved_and_sent(owner, open_phone):
    phone = open_phone(script=SIGNALS).sign_in(owner)
    page = phone.page
    phone.tab("Paths")
    page.get_by_label("Name").fill("Long & low")
    page.get_by_label("A tone for each point").check()
    phone.button("Start recording").click()
    walk(phone, EDGE[:1])
    assert page.evaluate("locks") == 1 and page.evaluate("tones") > 0
    page.get_by_text("Layers", exact=True).click()
    page.get_by_label("Satellite").check()
    expect(page.locator(".leaflet-tile[src$='?aerial']").first).to_be_attached()
    phone.tab("Camera")
    expect(page.get_by_role("alert")).to_contain_text("A path is being recorded")
    walk(phone, EDGE[1:2])

    phone.context.add_init_script("{ const now = Date.now; Date.now = () => now() + 60_000 }")
    page.reload()
    phone.tab("Paths")
    walk(phone, EDGE[2:])
    expect(page.locator(".state-recording")).to_contain_text("1 gap")
    expect(page.locator(".path-gap")).to_have_count(1)
    phone.button("Stop").click()
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("Area1 haLength200 m")
    assert page.evaluate("locks") == 0
    sheet.evaluate("sheet => Promise.all(sheet.getAnimations().map(rising => rising.finished))")
    corner = sheet.locator(".path-enclosure").bounding_box()
    # Tap a little inside the corner, or the browser snaps the touch to the button above.
    page.touchscreen.tap(corner["x"] + corner["width"] - 8, corner["y"] + 14)
    expect(sheet.get_by_role("region", name="Point")).to_contain_text("52.3758987°")
    sheet.get_by_role("slider", name="Points").press("Home")
    expect(sheet.get_by_role("region", name="Point 1", exact=True)).to_be_visible()

    for kind, expected in [("GPX", ("track", None)), ("KML", ("areas", pytest.approx(10_000, abs=1)))]:
        with page.expect_download() as download:
            phone.button(f"Save as {kind}").click()
        (line,) = lines_of(trigpoint("inspect", "--json", download.value.path()))
        assert (line["kind"], line["area_m2"]) == expected
    phone.send_sheet()
    (path,) = eventually(lambda: owner.call("GET", f"{API}/paths")["items"])
    assert (path["name"], path["gap_count"], round(path["area_m2"]), round(path["length_m"])) == (
        "Long & low",
        1,
        10_000,
        200,
    )
    phone.button("Long & low Sent").click()
    expect(phone.button("Save as GPX")).to_be_enabled()
    expect(phone.button("Delete")).to_have_count(0)


def test_choosing_an_area_stops_the_map_from_following_the_walker(owner, open_phone):
    add_parcel(owner)
    phone = open_phone(script=SIGNALS).sign_in(owner)
    phone.tab("Paths")
    phone.button("Start recording").click()
    walk(phone, EDGE[:1])
    expect(phone.page.get_by_label("Follow my position")).to_be_checked()
    phone.page.get_by_role("combobox", name="Areas").select_option(label="Long meadow")
    expect(phone.page.get_by_label("Follow my position")).not_to_be_checked()


def test_a_bow_tie_has_no_area_and_can_be_deleted(owner, open_phone):
    phone = open_phone(script=SIGNALS).sign_in(owner)
    phone.tab("Paths")
    phone.button("Start recording").click()
    walk(phone, [(0, 0), (100, 100), (100, 0), (0, 100)])
    phone.button("Stop").click()
    expect(phone.page.get_by_role("dialog")).to_contain_text("No area: it crosses itself.")
    phone.button("Delete").click()
    expect(phone.page.locator(".card-list li")).to_have_count(0)
    assert phone.points() == []


def test_a_saved_outbox_brings_a_path_and_a_tasks_answer_to_the_server(server, owner, open_phone, proxy, tmp_path):
    farmer = add_farmer(server, owner)
    for name in "Gate", "Ditch":
        owner.call("POST", f"{API}/tasks", {"name": name, "assignee": "farmer", "area": add_parcel(owner)["id"]})
    phone = open_phone().sign_in(farmer)
    open_task(phone, "Ditch").get_by_label("Your note").fill("Flooded")
    phone.button("Close").click()
    task = open_task(phone, "Gate")
    proxy.drop_all()
    take_photos(phone, 1)
    phone.page.evaluate("window.receiver = null")
    phone.button("Walk the edge").click()
    phone.button("Start recording").click()
    walk(phone, EDGE)
    phone.button("Stop").click()
    phone.button("Keep for the task").click()
    task.get_by_label("Your note").fill("All sown")
    task.get_by_role("button", name="Send", exact=True).click()
    expect(task).to_contain_text("Your answer goes by itself")
    phone.button("Close").click()
    phone.tab("Settings")
    with phone.page.expect_download() as download:
        phone.button("Save the outbox as a file").click()

    upload = json.loads(owner.send("POST", f"{API}/imports", download.value.path().read_bytes()))
    as_table = f"{API}/imports/{upload['id']}"
    owner.call("POST", f"{as_table}/runs", {"dry_run": True})
    eventually(lambda: "trigpoint import" in str(owner.call("GET", as_table)))
    command = ["import", download.value.path(), "--project", "fields"]
    first, again = (trigpoint(*command, user=owner) for _ in range(2))
    assert first.stdout.startswith("1 report, 1 path and 1 answer imported, 1 left.")
    assert "For “Ditch” it has the note “Flooded”." in first.stderr
    assert again.stdout.startswith("0 reports imported, 3 already there, 1 left.")
    (answered,) = owner.call("GET", f"{API}/tasks?state=provided")["items"]
    assert (answered["note"], answered["photo_count"], len(answered["paths"])) == ("All sown", 1, 1)
    (path,), (report,) = owner.call("GET", f"{API}/paths")["items"], owner.reports()
    assert path["area_m2"] == pytest.approx(10_000, abs=1)
    assert path["author"]["name"] == report["properties"]["author"]["name"] == "farmer"
    history = owner.call("GET", f"{API}/events")["items"]
    assert [event["actor"]["name"] for event in history if event["action"] == "outbox.handed_in"] == ["owner"] * 3

    proxy.behave()
    phone.page.reload()
    expect(open_task(phone, "Gate").locator(".task-state")).to_have_text("Answered")
    assert [work["state"] for store in ("reports", "paths") for work in phone.stored(store)] == ["sent", "sent"]
