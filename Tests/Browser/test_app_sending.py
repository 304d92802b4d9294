import os
import re
import shutil
import subprocess
import threading

from harness import PROGRAM, ROOT, Server, eventually
from phone import only_photo
from photos import jpeg
from playwright.sync_api import expect


def test_a_lost_reply_a_double_tap_and_a_restart_give_one_report(owner, open_phone, proxy):
    faults = proxy.fail("PUT", lambda request: request.forward())
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.page.locator(".send").evaluate("button => { button.click(); button.click(); }")
    eventually(lambda: not faults)
    phone.restart()
    phone.expect_states("Sent")
    assert len(owner.reports()) == 1


def test_an_error_and_a_login_page_are_no_receipt(owner, open_phone, proxy):
    answers = [(500, b"Oops")]

    def not_the_server(request):
        if request.command == "PUT":
            request.answer(*(answers.pop() if answers else (200, b"<h1>Welcome to our Wi-Fi</h1>")))
            return True

    proxy.fault = not_the_server
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.send()
    eventually(lambda: len(proxy.seen("PUT")) >= 3)
    phone.expect_states("Waiting")
    expect(phone.page.locator(".report-list")).to_contain_text("perhaps a Wi-Fi login page")
    assert (phone.count_stored("photos"), owner.reports()) == (1, [])

    proxy.behave()
    phone.expect_states("Sent")
    assert len(owner.reports()) == 1


def test_only_the_photo_that_failed_is_sent_again(owner, open_phone, proxy):
    photos = [jpeg(seed=seed) for seed in range(3)]
    proxy.fault = lambda request: request.body == photos[1] and not request.answer(500)
    phone = open_phone().sign_in(owner)
    phone.pick(*photos)
    phone.send_sheet()
    phone.tab("Reports")
    expect(phone.page.locator(".report-list")).to_contain_text("2 of 3 photos arrived")

    proxy.behave()
    phone.expect_states("Sent")
    sent = [request.body for request in proxy.seen("PATCH")]
    assert (sent.count(photos[0]), sent.count(photos[2])) == (1, 1)
    assert [owner.send("GET", photo["original_url"]) for photo in owner.reports()[0]["properties"]["photos"]] == photos


def test_a_large_photo_resumes_where_a_narrow_link_was_cut(owner, open_phone, proxy):
    photo, cut = jpeg().ljust(8_000_000, b"\0"), 4_800_000
    offsets = []

    def narrow_link(request):
        if request.command != "PATCH":
            return False
        if len(request.body) > 1_000_000:
            return not request.answer(413)
        offsets.append(start := int(request.headers["Upload-Offset"]))
        return start < cut <= start + len(request.body) and not request.forward_part(cut - start)

    proxy.fault = narrow_link
    phone = open_phone().sign_in(owner)
    phone.pick(photo)
    phone.send_sheet()
    assert owner.send("GET", only_photo(owner)[1]["original_url"]) == photo
    assert cut in offsets and offsets == sorted(set(offsets))


def test_reports_made_offline_survive_a_restart_and_are_then_sent(owner, open_phone, proxy):
    phone = open_phone().sign_in(owner)
    proxy.drop_all()
    phone.restart(offline=True)
    expect(phone.guidance).to_have_text("Ready")
    for _ in range(5):
        phone.turn(alpha=0, beta=90, gamma=0)
        phone.shoot()
        phone.send()

    phone.restart(offline=True)
    phone.expect_states(*["Waiting"] * 5)
    expect(phone.page.locator(".report-list img")).to_have_count(5)
    phone.button("Map").click()
    expect(phone.page.locator(".me")).to_have_count(1)
    # The compass says 0°, and magnetic north lies a few degrees east of true north here.
    expect(phone.page.locator(".view-cone").first).to_have_attribute("style", re.compile(r"rotate\([2-4]\.\d+deg\)"))
    phone.button("List").click()

    proxy.behave()
    phone.context.set_offline(False)
    phone.expect_states(*["Sent"] * 5)
    assert [report["properties"]["photos"][0]["signature"]["status"] for report in owner.reports()] == ["valid"] * 5


def test_the_service_worker_sends_after_the_app_is_closed(owner, open_phone, proxy):
    phone = open_phone().sign_in(owner)
    proxy.drop_all()
    phone.shoot()
    phone.send()
    tools = phone.context.new_cdp_session(phone.context.pages[0])
    registrations = []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    eventually(lambda: phone.watched.receive_events() and registrations)
    phone.page.close()
    assert owner.reports() == []

    proxy.behave()
    event = {"origin": proxy.url, "registrationId": registrations[0]["registrationId"], "tag": "outbox"}
    tools.send("ServiceWorker.dispatchSyncEvent", event | {"lastChance": False})
    assert only_photo(owner)[1]["signature"]["status"] == "valid"


def test_a_note_edited_while_it_is_sent_follows_the_first(owner, open_phone, proxy):
    edited = threading.Event()
    proxy.fault = lambda request: request.command == "PUT" and not edited.wait(60)
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg())
    phone.page.get_by_label("Note").fill("First")
    phone.send_sheet()
    phone.expect_states("Sending")
    eventually(lambda: proxy.seen("PUT"))
    phone.page.locator(".report-list button").click()
    phone.page.get_by_role("textbox", name="Note").fill("Second")
    phone.send_sheet("Save changes")
    edited.set()

    eventually(lambda: [report["properties"]["description"] for report in owner.reports()] == ["Second"])
    assert all(b'"description":"First"' in request.body for request in proxy.seen("PUT"))
    assert owner.reports()[0]["properties"]["version"] == 2


def test_a_refused_report_stays_with_its_reason_and_the_rest_go(owner, open_phone):
    phone = open_phone().sign_in(owner)
    for photo in [b"These are not pixels.", jpeg()]:
        phone.pick(photo)
        phone.send_sheet()
    phone.expect_states("Sent", "Refused")
    refused = phone.page.locator(".report-list button").last
    expect(refused).to_contain_text("“0.jpg” is not a JPEG")
    refused.click()
    phone.send_sheet("Delete")
    phone.expect_states("Sent")
    assert phone.count_stored("photos") == 0


def test_a_queue_outlives_an_upgrade_and_the_end_of_its_sign_in(server, owner, open_phone, proxy, tmp_path):
    phone = open_phone().sign_in(owner)
    (token,) = {request.headers["Authorization"] for request in proxy.seen("GET", "/projects")}
    proxy.drop_all()
    server.__exit__()
    phone.shoot()
    phone.send()

    web = shutil.copytree(
        ROOT / ".build/share/trigpoint/web", tmp_path / "web", ignore=shutil.ignore_patterns("*.gz", "*.br")
    )
    (web / "app/app.js").write_text("window.isNewRelease = true;" + (web / "app/app.js").read_text())
    with Server(server.data, "--tile-url", "", "--web-folder", web) as upgraded:
        owner.url = upgraded.url
        owner.send("DELETE", "/api/v1/session", headers={"Authorization": token})
        proxy.target = upgraded.url
        proxy.behave()
        phone.restart()
        expect(phone.page.get_by_text("Your sign-in has ended")).to_be_visible()
        assert phone.page.evaluate("window.isNewRelease") is None
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        with phone.page.expect_navigation():
            phone.button("Update").click()
        phone.expect_states("Waiting")
        assert phone.page.evaluate("window.isNewRelease")

        phone.button("Sign in").click()
        phone.sign_in(owner)
        assert only_photo(owner)[1]["signature"]["status"] == "valid"


def test_unsent_work_is_never_sent_under_another_name(server, owner, open_phone, proxy):
    surveyor = server.add_user("surveyor")
    owner.call("PUT", "/api/v1/projects/fields/members/surveyor", {"role": "contributor"})
    phone = open_phone().sign_in(surveyor)
    proxy.fault = lambda request: "/uploads" in request.path
    phone.shoot()
    phone.send()
    phone.tab("Settings")
    phone.button("Sign out").click()
    expect(phone.page.get_by_text("1 unsent report on this phone")).to_be_visible()
    assert "not sent yet" in phone.confirmations[0]

    phone.sign_in(owner)
    proxy.behave()
    phone.shoot()
    phone.send()
    phone.expect_states("Sent")
    assert [report["properties"]["author"]["name"] for report in owner.reports()] == ["owner"]

    phone.tab("Settings")
    phone.button("Sign out").click()
    phone.sign_in(surveyor).expect_states("Sent")
    assert [report["properties"]["author"]["name"] for report in owner.reports()] == ["surveyor", "owner"]


def test_an_outbox_with_no_server_is_saved_and_imported_elsewhere(server, owner, open_phone, proxy, tmp_path):
    phone = open_phone(permissions=["camera", "microphone"]).sign_in(owner)
    proxy.drop_all()
    server.__exit__()
    photos = [jpeg(size=(64, 48), seed=seed) for seed in range(100)]
    for batch in range(4):
        phone.pick(*photos[25 * batch : 25 * batch + 25])
        if batch == 1:
            phone.record()
        phone.send_sheet()
    phone.tab("Settings")
    with phone.page.expect_download() as download:
        phone.button("Save the outbox as a file").click()

    with Server(tmp_path / "other") as other:
        importer = other.add_user("importer")
        importer.call("POST", "/api/v1/projects", {"slug": "rescued", "preset": "inspection"})
        settings = {"TRIGPOINT_SERVER": other.url, "TRIGPOINT_TOKEN": importer.token, "XDG_STATE_HOME": str(tmp_path)}
        command = [PROGRAM, "import", download.value.path(), "--project", "rescued"]
        subprocess.run(command, env=os.environ | settings, check=True)
        arrived = [photo for report in importer.reports("rescued") for photo in report["properties"]["photos"]]
        assert sorted(importer.send("GET", photo["original_url"]) for photo in arrived) == sorted(photos)
        assert [bool(r["properties"]["voice_note"]) for r in importer.reports("rescued")] == [False, False, True, False]
        # Intact, but made with a key that this server has never been told of.
        assert {photo["signature"]["status"] for photo in arrived} == {"unrecognised"}
