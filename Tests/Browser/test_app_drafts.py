from harness import eventually
from phone import only_photo
from photos import jpeg
from playwright.sync_api import expect


def test_a_photo_is_sent_when_the_app_is_backgrounded_unless_its_draft_was_opened(owner, open_phone):
    phone = open_phone(camera=(1920, 1080)).sign_in(owner)
    phone.shoot()
    phone.button("Review 1 photo").click()
    phone.button("Enlarge").click()
    expect(phone.page.locator(".enlarged")).to_have_js_property("naturalWidth", 1920)
    for _ in range(2):
        phone.button("Close").last.click()

    # Far enough from the first to be another report.
    phone.receive(latitude=51.9)
    expect(phone.page.locator(".readout")).to_contain_text("51.90000°")
    phone.button("Take photo").click()
    phone.set_hidden(True)
    assert only_photo(owner)[0]["geometry"]["coordinates"] == [4.875, 51.9]
    phone.set_hidden(False)
    phone.expect_states("Sent", "Draft")


def test_a_report_that_is_edited_while_it_waits_is_sent_as_edited(owner, open_phone, proxy):
    proxy.fault = lambda request: request.command == "PUT"
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg())
    phone.send_sheet()
    eventually(lambda: proxy.seen("PUT"))
    owner.call("PATCH", "/api/v1/projects/fields", {"requires_title": True})
    phone.tab("Reports")
    phone.page.locator(".report-list button").click()
    phone.page.get_by_label("Title").fill("Short")
    phone.send_sheet("Save changes")
    proxy.behave()
    assert only_photo(owner)[0]["properties"]["title"] == "Short"


def test_an_edit_that_the_server_refuses_can_be_discarded(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg())
    phone.send_sheet()
    phone.expect_states("Sent")
    owner.call("DELETE", f"/api/v1/projects/fields/reports/{owner.reports()[0]['id']}")
    phone.page.locator(".report-list button").click()
    phone.page.get_by_label("Title").fill("Too late")
    phone.send_sheet("Save changes")
    phone.page.get_by_text("The report is in the bin").click()
    phone.send_sheet("Discard edit")
    expect(phone.page.locator(".count")).to_have_count(0)


def test_losing_a_project_never_changes_it_unasked_and_work_goes_when_it_is_back(server, owner, open_phone):
    surveyor, membership = server.add_user("surveyor"), "/api/v1/projects/fields/members/surveyor"
    owner.call("PUT", membership, {"role": "contributor"})
    phone = open_phone().sign_in(surveyor)
    phone.shoot()
    surveyor.call("POST", "/api/v1/projects", {"slug": "own", "preset": "litter"})
    owner.call("DELETE", membership)
    phone.send()
    expect(phone.page.get_by_text("The server has refused 1 report.")).to_be_visible()
    phone.page.reload()
    expect(phone.page.get_by_text("You have been removed from “Fields”")).to_be_visible()

    owner.call("PUT", membership, {"role": "contributor"})
    phone.page.reload()
    assert only_photo(owner)[1]["signature"]["status"] == "valid"


def test_a_note_typed_in_another_tab_is_sent(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg())
    other = phone.context.new_page()
    other.goto("/app/")
    other.get_by_role("button", name="Review 1 photo").click()
    other.get_by_label("Note").fill("From the other tab")
    expect(phone.page.get_by_role("textbox", name="Note")).to_have_value("From the other tab")
    phone.send_sheet()
    assert only_photo(owner)[0]["properties"]["description"] == "From the other tab"
