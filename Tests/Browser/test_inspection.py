"""A task from its making to the auditor."""

import json
import zipfile

from harness import eventually, trigpoint
from land import API, EDGE, add_farmer, parcel, place, walk
from photos import jpeg
from playwright.sync_api import expect


def open_task(phone, name):
    phone.tab("Tasks")
    phone.button(name).click()
    return phone.page.get_by_role("dialog", name=name)


def take_photos(phone, count):
    phone.button("Take photos").click()
    for number in range(1, count + 1):
        phone.button("Take photo", exact=True).click()
        expect(phone.button(f"Done: {number} photo")).to_be_enabled()
    phone.button("Done:").click()


def test_a_task_is_answered_offline_returned_answered_again_accepted_and_verified(
    server, owner, open_page, open_phone, proxy, tmp_path
):
    farmer = add_farmer(server, owner)
    office = open_page(owner)
    page = office.page
    parcels = {"type": "FeatureCollection", "features": [parcel(), parcel("Ditch", [(-20, 0), (-10, 0), (-10, 100)])]}
    page.goto("/projects/fields/areas")
    page.get_by_role("link", name="Import a file").click()
    page.get_by_label("File").set_input_files(
        {"name": "a.json", "mimeType": "", "buffer": json.dumps(parcels).encode()}
    )
    office.submit("Import")
    page.get_by_role("link", name="Show the areas").click()
    page.locator(".area-shape").first.click()
    expect(page.get_by_label("Tick Long meadow")).to_be_checked()
    office.submit("Make tasks for the ticked areas")
    values = {"Name": "Mown", "Instructions": "Show the <b>stubble</b>", "Assignee": "farmer", "Due": "2099-06-30"}
    office.submit("Create task", values | {"Least number of photos": "2"})
    name = "Mown: Long meadow"

    phone = open_phone(receiver=place(-300, 50)).sign_in(farmer)
    eventually(lambda: "areas:fields" in phone.stored("settings", "getAllKeys"))
    proxy.fault = lambda request: True
    phone.restart(offline=True)
    sheet = open_task(phone, name)
    for text in ["Show the <b>stubble</b>", "300 m to the east", "Due 30 Jun 2099"]:
        expect(sheet).to_contain_text(text)
    expect(sheet.locator(".area-shape")).to_have_count(3)
    expect(phone.button("2 more photos to take")).to_be_disabled()
    phone.receive(**place(50, 50))
    expect(sheet).to_contain_text("You are in the area")
    take_photos(phone, 3)
    phone.button("Photo 1 of 3").click()
    phone.button("Next").click()
    phone.page.get_by_role("dialog", name="Photo 2 of 3").get_by_role("button", name="Delete").click()
    phone.page.evaluate("window.receiver = null")
    phone.button("Walk the edge").click()
    phone.button("Start recording").click()
    walk(phone, EDGE)
    phone.button("Stop").click()
    expect(phone.page.get_by_role("dialog")).to_contain_text("Area1 ha")
    phone.button("Keep for the task").click()
    sheet.get_by_label("Your note").fill("Mown on Tuesday")
    phone.button("Send", exact=True).click()
    expect(sheet).to_contain_text("Your answer goes by itself")

    # The answer waits for its photos, even once the rest can go.
    proxy.fault = lambda request: "/uploads" in request.path and not request.answer(500, b"")
    phone.context.set_offline(False)
    eventually(lambda: owner.call("GET", f"{API}/paths")["items"])
    assert eventually(lambda: owner.call("GET", f"{API}/tasks?state=open")["items"])[0]["photo_count"] == 0
    proxy.fault = lambda request: False
    expect(sheet.locator(".task-state")).to_have_text("Provided", timeout=60_000)

    page.get_by_role("link", name=name).click()
    expect(page.locator(".task-photos figure")).to_have_count(2)
    for selector in [".is-target", ".path-line", ".pin.numbered >> nth=1"]:
        expect(page.locator(f".scene-map {selector}")).to_be_attached()
    for text in ["Mown on Tuesday", "Inside the parcel", "Signature valid", "than the parcel (0.0%)"]:
        expect(page.get_by_role("main")).to_contain_text(text)
    office.submit("Return", {"Reason": "One of the gate too"})

    phone.page.reload()
    phone.shoot()
    phone.send()
    sheet = open_task(phone, name)
    expect(sheet).to_contain_text("Why it was returnedOne of the gate too")
    phone.button("Photo 1 of 2").click()
    expect(phone.button("Next")).to_be_enabled()
    expect(phone.button("Delete")).to_have_count(0)
    phone.button("Close").last.click()
    phone.button("Attach earlier work").click()
    phone.page.get_by_role("dialog", name="Attach earlier work").get_by_role("button", name="1 photo").click()
    phone.button("Attach", exact=True).click()
    expect(sheet).to_contain_text("3 photos")
    phone.button("Send", exact=True).click()
    expect(sheet.locator(".task-state")).to_have_text("Provided")

    page.reload()
    office.submit("Accept")
    with page.expect_download() as download:
        page.get_by_role("link", name="Evidence bundle").click()
    fingerprint = owner.call("GET", "/api/v1/evidence-key")["fingerprint"]
    result = trigpoint("verify", download.value.path(), "--fingerprint", fingerprint)
    assert result.returncode == 0 and "3 photos: 3 signed by an enrolled device" in result.stdout
    with zipfile.ZipFile(download.value.path()) as bundle:
        actions = [json.loads(line)["action"] for line in bundle.read("history.jsonl").splitlines()]
        assert sum(name.startswith(("paths/", "tasks/")) for name in bundle.namelist()) == 2
    told = [action.removeprefix("task.") for action in reversed(actions) if action.startswith("task.")]
    assert told == ["created", "seen", "provided", "returned", "provided", "accepted"]


def test_photos_are_kept_when_their_task_is_withdrawn_or_reassigned(server, owner, open_phone, proxy):
    farmer = add_farmer(server, owner)
    tasks = {
        name: owner.call("POST", f"{API}/tasks", {"name": name, "assignee": "farmer"}) for name in ["Gate", "Wall"]
    }
    phone = open_phone().sign_in(farmer)
    open_task(phone, "Gate")
    phone.context.set_offline(True)
    proxy.fault = lambda request: True
    take_photos(phone, 1)
    phone.page.get_by_label("Your note").fill("Hinge is loose")
    phone.button("Send", exact=True).click()
    phone.button("Close").click()
    open_task(phone, "Wall")
    take_photos(phone, 2)
    phone.button("Close").click()

    owner.call("POST", f"{API}/tasks/{tasks['Gate']['id']}/steps", {"step": "withdraw"})
    owner.call("PATCH", f"{API}/tasks/{tasks['Wall']['id']}", {"assignee": "owner"})
    proxy.fault = lambda request: False
    phone.context.set_offline(False)
    expect(phone.page.get_by_role("alert").filter(has_text="Gate")).to_contain_text("Hinge is loose")
    for text in ["“Gate” was withdrawn", "“Wall” was given to someone else"]:
        phone.page.get_by_role("alert").filter(has_text=text).get_by_role("button", name="OK").click()
    expect(phone.page.locator(".task-state")).to_have_text(["Withdrawn"])
    phone.expect_states("Draft", "Sent")
    assert (phone.count_stored("photos"), len(owner.reports())) == (2, 1)
    expect(phone.page.get_by_role("alert")).to_have_count(0)


def test_an_area_is_drawn_and_a_task_is_answered_in_the_console(owner, open_page):
    owner.post_photo(jpeg((52.375, 4.875)))
    office = open_page(owner)
    page = office.page
    page.goto("/projects/fields/draw-area")
    expect(page.locator(".leaflet-control-scale-line")).to_have_text("500 m")
    for x, y in [(200, 150), (600, 150), (600, 450), (50, 300)]:
        page.get_by_role("region", name="Map to draw on").click(position={"x": x, "y": y})
    page.get_by_role("button", name="Remove the last corner").click()
    page.get_by_role("region", name="Map to draw on").click(position={"x": 200, "y": 450})
    office.submit("Save area", {"Name": "Yard"})
    page.get_by_role("link", name="New task").click()
    office.submit("Create task", {"Name": "Tidy?", "Assignee": "owner"})
    page.locator(".attachable input").check()
    office.submit("Send")
    expect(page.get_by_role("list", name="Findings")).to_contain_text("Inside the parcel")
    page.get_by_role("link", name="All facts").click()
    expect(page.locator(".small-map .area-shape")).to_be_attached()
