"""A site manager indexes a batch offline, finds it by job number, has it approved and e-mails it."""

from harness import PASSWORD, eventually, follow
from photos import jpeg
from playwright.sync_api import expect


def test_photos_are_indexed_offline_found_annotated_approved_and_mailed(
    smtp, server, open_page, open_strict_phone, proxy
):
    owner, manager = server.add_user("owner"), server.add_user("manager")
    owner.call("POST", "/api/v1/projects", {"slug": "depot", "name": "Depot", "preset": "site"})
    owner.call("PUT", "/api/v1/projects/depot/members/manager", {"role": "contributor"})
    owner.post_photo(jpeg(seed=9), "depot", title="Another job", fields={"job_number": "J-9"})
    office = open_page(owner)
    page = office.page

    follow(page.get_by_role("link", name="Depot"))
    for link in ["Settings", "Forms"]:
        office.follow(link)
    page.get_by_role("button", name="Numeric value", exact=True).click()
    expect(page.locator(".designed-fields > li:visible").last.get_by_label("Label")).to_be_focused()
    page.keyboard.type("Depth")
    expect(page.get_by_role("region", name="Preview").get_by_label("Depth")).to_be_visible()
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Version 2 is published")).to_be_visible()

    phone = open_strict_phone(permissions=["camera", "microphone"]).sign_in(manager)
    eventually(lambda: phone.form_versions() == [2])
    phone.go_offline()
    proxy.drop_all()
    phone.restart(offline=True)
    phone.shoot(3)
    phone.page.locator(".send").click()
    phone.page.get_by_label("Job number").fill("J-4711")
    phone.page.get_by_label("Depth").fill("1,5")
    phone.button("safety").click()
    phone.page.get_by_label("Note").fill("Tranchée without a rail")
    phone.record()
    phone.send_sheet()
    expect(phone.page.get_by_text("In the outbox.")).to_be_attached()
    assert len(owner.reports("depot")) == 1
    proxy.behave()
    phone.go_online()
    phone.expect_states("Sent")
    eventually(lambda: owner.reports("depot")[0]["properties"]["voice_note"])

    desk = open_page(manager)
    follow(desk.page.get_by_role("link", name="Depot"))
    desk.follow("Reports")
    expect(desk.page.locator(".photo-card")).to_have_count(2)
    desk.page.get_by_label("Search").fill("J-4711")
    expect(desk.page.locator(".photo-card")).to_contain_text(["J-4711"])
    expect(desk.page.locator(".photo-card")).to_have_count(1)
    desk.page.locator(".photo-card").click()

    office.follow("Reports")
    page.get_by_label("Search").fill("TRANCHEE 4711")
    expect(page.locator(".photo-card")).to_have_count(1)
    with page.expect_response("**/voice-note") as answer:
        page.locator(".photo-card").click()
    expect(page.locator(".report-photo")).to_have_count(3)
    page.locator("audio").evaluate("audio => audio.play()")
    assert answer.value.status == 206
    page.wait_for_function("() => document.querySelector('audio').currentTime > 0")

    page.get_by_role("button", name="Annotate").first.click()
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="Save marks").click()
    expect(page.get_by_role("img", name="red arrow")).to_be_visible()
    office.submit("Approve")

    desk.page.reload()
    expect(desk.page.get_by_role("region", name="Outcome")).to_contain_text("Approved")
    report_url = desk.page.url
    desk.follow("E-mail")
    desk.submit("Send", {"Recipients": "client@example.org", "Subject": "J-4711", "Message": "Please fence this off."})
    mail = smtp.wait_for("client@example.org")
    for line in ["Job number: J-4711", "Depth: 1.5", "Category: safety", "Tranchée without a rail"]:
        assert line in mail.text
    photos = owner.reports("depot")[0]["properties"]["photos"]
    assert list(mail.attachments.values()) == [owner.send("GET", photo["original_url"]) for photo in photos]

    phone.page.reload()
    phone.tab("Reports")
    expect(phone.page.locator(".verdict")).to_have_text("Approved")
    phone.open_report()
    expect(phone.page.get_by_text("Marked")).to_be_visible()
    phone.button("Enlarge").first.click()
    expect(phone.page.get_by_role("img", name="red arrow")).to_be_attached()

    desk.page.goto(report_url)
    expect(desk.page.get_by_text("only a reviewer can change or delete it")).to_be_visible()
    expect(desk.page.get_by_role("link", name="Edit", exact=True)).to_have_count(0)
    page.goto(report_url)
    office.follow("Edit")
    office.submit("Save report", {"Title": "Moved"})
    colleague = open_page()
    colleague.expect_error(r"^404 for GET \S+/projects/depot\?q=moved")
    colleague.page.goto("/projects/depot?q=moved&view=table")
    follow(colleague.page.get_by_role("main").get_by_role("link", name="Sign in"))
    colleague.submit("Sign in", {"User name or e-mail address": "owner", "Password": PASSWORD})
    expect(colleague.page).to_have_url("/projects/depot?q=moved&view=table")
    follow(colleague.page.get_by_role("link", name="Moved"))
    expect(colleague.page.get_by_role("region", name="Outcome")).to_contain_text("It has been changed since")
