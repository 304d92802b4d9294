"""Tests tasks that change while their assignee is offline, and tasks that are answered in the console."""

from harness import follow
from land import API, add_farmer, open_task, take_photos
from photos import jpeg
from playwright.sync_api import expect


def test_photos_are_kept_when_their_task_is_withdrawn_or_reassigned(server, owner, open_phone, proxy):
    farmer = add_farmer(server, owner)
    tasks = {
        name: owner.call("POST", f"{API}/tasks", {"name": name, "assignee": "farmer"}) for name in ["Gate", "Wall"]
    }
    phone = open_phone().sign_in(farmer)
    open_task(phone, "Gate")
    phone.context.set_offline(True)
    proxy.drop_all()
    take_photos(phone, 1)
    phone.page.get_by_label("Your note").fill("Hinge is loose")
    phone.button("Send", exact=True).click()
    phone.button("Close").click()
    open_task(phone, "Wall")
    take_photos(phone, 2)
    phone.button("Close").click()

    owner.call("POST", f"{API}/tasks/{tasks['Gate']['id']}/steps", {"step": "withdraw"})
    owner.call("PATCH", f"{API}/tasks/{tasks['Wall']['id']}", {"assignee": "owner"})
    proxy.behave()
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
    follow(page.get_by_role("link", name="New task"))
    office.submit("Create task", {"Name": "Tidy?", "Assignee": "owner"})
    page.locator(".attachable input").check()
    office.submit("Send")
    expect(page.get_by_role("list", name="Findings")).to_contain_text("Inside the parcel")
    follow(page.get_by_role("link", name="All facts"))
    expect(page.locator(".small-map .area-shape")).to_be_attached()
