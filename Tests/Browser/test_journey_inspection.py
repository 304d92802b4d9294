"""An officer imports parcels and assigns tasks, a farmer answers offline, and an auditor gets the bundle."""

import json
import re
import zipfile

from harness import eventually, follow, trigpoint
from land import API, add_farmer, open_task, take_photos, walk_through
from parcels import hundred_parcels
from playwright.sync_api import expect


def test_tasks_on_parcels_are_answered_offline_returned_accepted_and_verified(
    server, owner, open_page, open_strict_phone, proxy, tmp_path
):
    parcels = hundred_parcels(tmp_path)
    farmer = add_farmer(server, owner)
    office = open_page(owner)
    page = office.page
    follow(page.get_by_role("link", name="Fields"))
    office.follow("Areas")
    office.follow("Import a file")
    page.get_by_label("File").set_input_files(parcels.file)
    office.submit("Check the file")
    page.get_by_label("Areas without one are numbered").check()
    office.submit("Import")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{len(parcels.features)} areas added")
    office.follow("Show the areas")
    meadow, other = (page.get_by_label(f"Tick Area {number}", exact=True) for number in parcels.numbers)
    expect(page.locator(".area-shape")).to_have_count(len(parcels.features))
    meadow.check()
    shape = page.locator(".area-shape.is-target").element_handle()
    meadow.uncheck()
    shape.click()
    expect(meadow).to_be_checked()
    other.check()
    office.submit("Make tasks for the ticked areas")
    values = {"Name": "Mown", "Instructions": "Show the <b>stubble</b>", "Assignee": "farmer", "Due": "2099-06-30"}
    office.submit("Create 2 tasks", values | {"Minimum number of photos": "2"})
    name, other_name = (f"Mown: Area {number}" for number in parcels.numbers)

    phone = open_strict_phone(receiver=parcels.west_of_meadow(300)).sign_in(farmer)
    eventually(lambda: "fields" in phone.stored("areas", "getAllKeys"))
    phone.go_offline()
    proxy.drop_all()
    phone.restart(offline=True)
    sheet = open_task(phone, name)
    for text in ["Show the <b>stubble</b>", "300 m to the east", "Due 30 Jun 2099"]:
        expect(sheet).to_contain_text(text)
    # The farmer gets only the parcels of their two tasks. This task's parcel is drawn again as the target.
    expect(sheet.locator(".area-shape")).to_have_count(3)
    areas, neighbour = sheet.get_by_role("combobox", name="Areas"), f"Area {parcels.numbers[1]}"
    expect(areas.get_by_role("option")).to_have_count(3)
    areas.select_option(label=neighbour)
    expect(sheet.locator(".leaflet-tooltip")).to_have_text(neighbour)
    areas.select_option(label="Areas")
    expect(sheet.locator(".leaflet-tooltip")).to_have_count(0)
    expect(phone.page.locator(".sheet-actions").last).to_have_text("2 more photos to takeTake photos")
    phone.receive(**parcels.middle_of_meadow)
    expect(sheet).to_contain_text("You are in the area")
    take_photos(phone, 3)
    phone.button("Photo 1 of 3").click()
    phone.button("Next").click()
    phone.page.get_by_role("dialog", name="Photo 2 of 3").get_by_role("button", name="Delete").click()
    phone.page.evaluate("window.receiver = null")
    phone.button("Walk the edge").click()
    phone.button("Start recording").click()
    walk_through(phone, parcels.edge_of_meadow)
    phone.button("Stop").click()
    expect(phone.page.get_by_role("dialog")).to_contain_text(f"Area{parcels.hectares} ha")
    phone.button("Keep for the task").click()
    sheet.get_by_label("Your note").fill("Mown on Tuesday")
    phone.button("Send", exact=True).click()
    expect(sheet).to_contain_text("Your answer goes by itself")

    # The answer waits for its photos, even after the path has been sent.
    proxy.fault = lambda request: "/uploads" in request.path and not request.answer(500, b"")
    phone.watched.expect_error(r"^500 for \w+ \S+/uploads")
    phone.go_online()
    eventually(lambda: owner.call("GET", f"{API}/paths")["items"])
    assert eventually(lambda: owner.call("GET", f"{API}/tasks?state=open")["items"])[0]["photo_count"] == 0
    proxy.behave()
    # Returning to the foreground retries at once.
    phone.set_hidden(False)
    expect(sheet.locator(".task-state")).to_have_text("Answered", timeout=60_000)

    office.follow(name)
    expect(page.locator(".task-photos figure")).to_have_count(2)
    for selector in [".is-target", ".path-line", ".pin.numbered >> nth=1"]:
        expect(page.locator(f".scene-map {selector}")).to_be_attached()
    for text in ["Mown on Tuesday", "Inside the parcel", "Signature valid", "than the parcel (0.0%)"]:
        expect(page.get_by_role("main")).to_contain_text(text)
    office.submit("Return", {"Message to the assignee": "One of the gate too"})

    phone.page.reload()
    phone.receive(**parcels.middle_of_meadow)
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
    expect(sheet.locator(".task-state")).to_have_text("Answered")

    # The farmer answers the other task without going there.
    phone.button("Close").click()
    sheet = open_task(phone, other_name)
    take_photos(phone, 2)
    phone.button("Send", exact=True).click()
    expect(sheet.locator(".task-state")).to_have_text("Answered")
    office.follow("Tasks")
    office.follow(other_name)
    expect(page.get_by_role("list", name="Findings").first).to_contain_text(re.compile("outside the parcel", re.I))
    office.submit("Return", {"Message to the assignee": "That is the other field"})

    office.follow("Tasks")
    office.follow(name)
    office.submit("Accept")
    bundle_file = office.download("Evidence bundle").path()
    fingerprint = owner.call("GET", "/api/v1/evidence-key")["fingerprint"]
    result = trigpoint("verify", bundle_file, "--fingerprint", fingerprint)
    assert result.returncode == 0 and "3 photos: 3 signed by an enrolled device" in result.stdout
    with zipfile.ZipFile(bundle_file) as bundle:
        actions = [json.loads(line)["action"] for line in bundle.read("history.jsonl").splitlines()]
        assert sum(name.startswith(("paths/", "tasks/")) for name in bundle.namelist()) == 3
    told = [action.removeprefix("task.") for action in reversed(actions) if action.startswith("task.")]
    assert told == ["created", "seen", "provided", "returned", "provided", "accepted"]

    office.follow("Tasks")
    for task, state in [(name, "Accepted"), (other_name, "Returned")]:
        expect(page.get_by_role("row", name=task)).to_contain_text(state)
