"""The review of a sent report, and sharing reports by e-mail or the share sheet."""

from community import found, join_in_app
from harness import Server, eventually
from phone import CHROMIUM_SHARE_SHEET, only_photo, site
from photos import jpeg
from playwright.sync_api import expect
from smtp_server import SMTPServer

FIELDS = [{"key": "price", "kind": "number", "is_private": True}]
# Safari allows `share` only while a tap is being handled.


def file_report(phone, photo, job):
    phone.tab("Camera")
    phone.pick(photo)
    phone.page.get_by_label("Job number").fill(job)
    phone.page.get_by_label("Price").fill("950")
    phone.send_sheet()


def test_the_author_sees_a_rejection_also_offline(server, open_phone, proxy):
    owner, author = site(server, *FIELDS), server.add_user("author")
    owner.call("PUT", "/api/v1/projects/depot/members/author", {"role": "contributor"})
    phone = open_phone().sign_in(author)
    file_report(phone, jpeg(), "J-17")
    path = f"/api/v1/projects/depot/reports/{only_photo(owner, 'depot')[0]['id']}"
    owner.call("POST", f"{path}/reviews", {"action": "reject", "text": "The label cannot be read."})
    phone.page.reload()
    expect(phone.page.get_by_text("A reviewer has rejected 1 report.")).to_be_visible()

    phone.context.set_offline(True)
    phone.page.reload()
    phone.button("Show").click()
    expect(phone.page.locator(".verdict")).to_have_text("Rejected")
    expect(phone.page.locator(".review")).to_contain_text("The label cannot be read.Rejected by owner")
    expect(phone.page.get_by_text("work list")).to_have_count(0)
    phone.open_report()
    phone.page.get_by_label("Note").fill("It says J-17.")
    phone.send_sheet("Save changes")
    phone.tab("Camera")
    expect(phone.page.get_by_text("A reviewer has rejected")).to_have_count(0)

    owner.call("PATCH", path, {"fields": {"job_number": "J-71"}})
    phone.context.set_offline(False)
    phone.open_report("J-71 · It says J-17.")
    phone.button("Ask for another review").click()
    expect(phone.page.get_by_role("dialog").locator(".verdict")).to_have_text("Submitted")


def test_with_no_mail_server_reports_are_shared_or_saved_without_private_values(server, open_phone):
    owner, photos = site(server, *FIELDS), [jpeg(seed=seed) for seed in range(2)]
    phone = open_phone(script=CHROMIUM_SHARE_SHEET).sign_in(owner)
    file_report(phone, photos[0], "J-17")
    phone.expect_states("Sent")
    expect(phone.button("Open the work list")).to_be_visible()
    phone.context.set_offline(True)
    file_report(phone, photos[1], "J-18")
    phone.open_report("J-18")
    phone.button("E-mail or share").click()
    expect(phone.page.get_by_text("This server is not set up to send e-mail.")).to_be_visible()
    phone.page.get_by_label("Message").fill("As agreed.")
    phone.button("Share…").click()
    shared = phone.page.evaluate("window.shared")
    assert (shared["names"], shared["isInTap"]) == ([f"0.jpg image/jpeg {len(photos[1])}"], True)
    assert shared["text"].startswith("As agreed.") and "Job number: J-18" in shared["text"]
    assert "950" not in shared["text"]

    for _ in range(2):
        phone.button("Close").last.click()
    phone.context.set_offline(False)
    phone.page.evaluate("navigator.canShare = () => false")
    phone.open_report("J-17")
    phone.button("E-mail or share").click()
    phone.button("Fetch the photos").click()
    downloads = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.button("Save the files").click()
    eventually(lambda: phone.watched.receive_events() and len(downloads) == 2)
    saved = {download.suggested_filename: download.path().read_bytes() for download in downloads}
    assert saved["0.jpg"] == photos[0] and b"Job number: J-17" in saved["values.txt"]


def test_a_field_that_was_made_private_and_then_removed_is_not_shared(server, open_phone):
    owner, path = site(server, {"key": "price", "kind": "number"}), "/api/v1/projects/depot/forms"
    phone = open_phone(script=CHROMIUM_SHARE_SHEET).sign_in(owner)
    file_report(phone, jpeg(), "J-17")
    phone.expect_states("Sent")
    (form,) = owner.call("GET", path)["forms"]
    *others, price = form["fields"]
    for fields in [*others, price | {"is_private": True}], others:
        owner.call("PUT", path, {"forms": [form | {"fields": fields}]})
    phone.page.reload()
    eventually(lambda: len(phone.form_versions()) == 2)
    phone.open_report("J-17")
    phone.button("E-mail or share").click()
    phone.button("Fetch the photos").click()
    phone.button("Share…").click()
    shared = phone.page.evaluate("window.shared.text")
    assert "Job number: J-17" in shared and "950" not in shared


def test_a_guest_is_offered_sharing_but_not_the_servers_mail(tmp_path, open_phone, proxy):
    with SMTPServer(tmp_path) as smtp, Server(tmp_path / "mailing", "--tile-url", "", *smtp.options) as server:
        found(server, requires_title=False)
        proxy.target = server.url
        phone = join_in_app(open_phone(script=CHROMIUM_SHARE_SHEET), "ada")
        phone.tab("Camera")
        phone.pick(jpeg((52.375, 4.875)))
        phone.page.locator(".sheet-actions .primary").click()
        phone.tab("Posts")
        phone.button("List").click()
        phone.button("Choose reports to pass on").click()
        phone.page.locator(".report-list button").click()
        phone.button("Pass on 1 report").click()
        expect(phone.page.get_by_text("only for a project’s members")).to_be_visible()
        expect(phone.button("Send e-mail")).to_have_count(0)


def test_chosen_reports_are_mailed_once_although_an_answer_is_lost(tmp_path, open_phone, proxy):
    with SMTPServer(tmp_path) as smtp, Server(tmp_path / "mailing", "--tile-url", "", *smtp.options) as server:
        owner, proxy.target = site(server, *FIELDS), server.url
        phone = open_phone().sign_in(owner)
        for seed in range(2):
            file_report(phone, jpeg(seed=seed), f"J-{seed}")
        phone.expect_states("Sent", "Sent")
        phone.button("Choose reports to pass on").click()
        for report in phone.page.locator(".report-list button").all():
            report.click()
        phone.button("Pass on 2 reports").click()
        phone.page.get_by_label("To", exact=True).fill("office")
        phone.button("Send e-mail").click()
        expect(phone.page.get_by_role("alert")).to_contain_text("Recipients must hold addresses")

        phone.page.get_by_label("To", exact=True).fill("office@example.org")
        proxy.fail("POST", lambda request: request.forward() and request.answer(502))
        phone.button("Send e-mail").click()
        expect(phone.page.get_by_role("alert")).to_contain_text("Something else answered")
        phone.button("Send e-mail").click()
        phone.button("Done").click()
        mail = smtp.wait_for("office@example.org")
        assert (len(mail.attachments), "J-0" in mail.text, "J-1" in mail.text) == (2, True, True)
        _, lost, repeated = [request.body for request in proxy.seen("POST", "/mail")]
        assert (lost, len(smtp.received)) == (repeated, 1)

        phone.button("Pass on 2 reports").click()
        phone.button("office@example.org").click()
        expect(phone.page.get_by_label("To", exact=True)).to_have_value("office@example.org")


def test_more_photos_than_a_share_sheet_takes_go_in_parts(owner, open_phone):
    phone = open_phone(script=CHROMIUM_SHARE_SHEET).sign_in(owner)
    phone.context.set_offline(True)
    phone.pick(*(jpeg(size=(64, 48), seed=seed) for seed in range(12)))
    phone.send_sheet()
    phone.open_report()
    phone.button("E-mail or share").click()
    for part in 1, 2:
        phone.button(f"Share part {part} of 2").click()
    assert [len(share["names"]) for share in phone.page.evaluate("shares")] == [10, 2]
