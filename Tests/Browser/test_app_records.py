"""The phone notices erased reports, ended sign-ins and deleted projects, and loses no unsent work."""

import json
import uuid

from community import API, AT_HERE, close_sheet, found, join_in_app, north, post, sheet
from harness import PASSWORD, eventually
from phone import only_photo
from playwright.sync_api import expect

FIELDS = "/api/v1/projects/fields"


def erase(owner, report, api=API):
    for place in ["reports", "bin"]:
        owner.call("DELETE", f"{api}/{place}/{report['id']}")


def still_stored(phone, *traces):
    held = json.dumps([phone.all_records(), phone.cached_pictures()], default=str)
    return [trace for trace in traces if trace in held]


def traces_of(report):
    return [report["properties"]["title"], report["properties"]["photos"][0]["id"]]


def worker_of(server, owner):
    owner.call("PUT", f"{FIELDS}/members/{(worker := server.add_user('worker')).name}", {"role": "contributor"})
    return worker


def test_an_erased_report_leaves_the_list_the_map_the_task_and_the_pictures(server, open_phone, proxy):
    owner, crew = found(server, "litter", features={"hold_for_release": False}), server.add_user("crew")
    owner.call("PUT", f"{API}/members/crew", {"role": "contributor"})
    other = post(owner, "Tyres", **north(150))
    phone = open_phone(receiver={"latitude": 52.374321}, **AT_HERE).sign_in(crew)
    phone.button("New report").click()
    phone.shoot()
    phone.button("Add details").click()
    phone.page.get_by_label("Title").fill("At number 14")
    phone.send_sheet()
    expect(phone.page.locator(".pin.spot")).to_have_count(2)
    report = owner.reports("town")[0]
    owner.call(
        "POST",
        f"{API}/rounds",
        {"id": str(uuid.uuid4()), "name": "Monday", "assignee": "crew", "reports": [report["id"]]},
    )
    phone.bring_to_front()
    eventually(lambda: still_stored(phone, "Monday, stop 1") and len(phone.cached_pictures()) >= 2)
    phone.tab("Settings")

    # Neither the map nor the tasks are fetched again.
    proxy.fault = lambda request: "/changes" in request.path or "/tasks" in request.path
    erase(owner, report)
    phone.bring_to_front()
    eventually(lambda: not still_stored(phone, *traces_of(report), "52.374321"))
    assert still_stored(phone, *traces_of(other)) == traces_of(other)
    assert (phone.count_stored("reports"), phone.count_stored("thumbnails")) == (0, 0)


def test_an_erased_post_leaves_the_last_feed_and_its_author_can_erase_one(server, open_phone, proxy):
    owner, ada = found(server), server.add_user("ada")
    regret, second, kept = (post(ada, title, seed) for seed, title in enumerate(["Regret", "Second thought", "Kept"]))
    phone = open_phone(**AT_HERE).sign_in(ada)
    phone.button("Regret").scroll_into_view_if_needed()
    eventually(lambda: any(traces_of(regret)[1] in url for url in phone.cached_pictures()))
    proxy.fault = lambda request: "/feed" in request.path
    erase(owner, regret)
    phone.bring_to_front()
    eventually(lambda: not still_stored(phone, *traces_of(regret)))

    phone.button("Second thought").click()
    phone.send_sheet("Erase for good")
    expect(phone.page.locator(".post h2")).to_have_text(["Kept"])
    assert ada.call("POST", f"{API}/erased-reports", {"ids": [second["id"], kept["id"]]}) == {"ids": [second["id"]]}
    assert not still_stored(phone, *traces_of(second))


def test_a_record_is_locked_stays_when_its_author_leaves_and_says_so(server, owner, open_phone, audit):
    phone = open_phone().sign_in(worker_of(server, owner))
    phone.shoot()
    phone.send()
    report, _ = only_photo(owner)
    phone.expect_states("Sent")
    phone.open_report()
    expect(phone.page.get_by_label("Title")).to_be_editable()
    expect(phone.button("Erase for good")).to_have_count(0)
    close_sheet(phone)

    owner.call("POST", f"{FIELDS}/reports/{report['id']}/reviews", {"action": "approve", "version": 1})
    phone.open_report()
    expect(sheet(phone)).to_contain_text("one of the project’s records")
    expect(phone.page.get_by_label("Title")).to_be_disabled()
    expect(phone.button("Save changes")).to_have_count(0)
    audit.check(phone.page, "A locked report")
    close_sheet(phone)

    phone.tab("Camera")
    phone.shoot()
    phone.tab("Settings")
    phone.button("Profile and account").click()
    expect(sheet(phone).locator(".kept li")).to_have_text(["Fields: 1 report"])
    expect(sheet(phone)).to_contain_text("1 item on this phone not sent yet")
    audit.check(phone.page, "What deleting an account leaves")
    phone.page.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.button("Delete account").click()
    expect(phone.page.get_by_label("User name or e-mail address")).to_be_visible()
    assert [phone.count_stored(store) for store in ["reports", "photos", "thumbnails"]] == [0, 0, 0]
    assert owner.reports()[0]["properties"]["author"]["name"] == "worker"


def test_a_report_that_awaits_release_says_so_and_goes_by_its_kind(server, open_strict_phone):
    post(found(server, "litter"), "Dumped by number 14", fields={"kind": "furniture"}, **north(150))
    phone = open_strict_phone(**AT_HERE)
    phone.page.goto("/app/#report=town")
    phone.page.get_by_title("Report: Furniture").click()
    expect(sheet(phone)).to_contain_text("once a reviewer releases it")
    assert not still_stored(phone, "number 14")
    close_sheet(phone)
    phone.button("New report").click()
    phone.shoot()
    phone.send()
    phone.expect_states("Sent")
    expect(phone.page.locator(".report-list")).to_contain_text("once a reviewer releases it")


def test_a_refused_cursor_reloads_the_map(server, open_phone, proxy):
    owner = found(server, "litter")
    gone = post(owner, "Sofa")
    phone = open_phone(**AT_HERE)
    phone.page.goto("/app/#report=town")
    expect(phone.page.locator(".pin.spot")).to_have_count(1)

    def corrupt_cursor(request):
        if "/changes" in request.path and not request.path.endswith("cursor="):
            request.path += "_0_0_0_0"

    proxy.fault = corrupt_cursor
    erase(owner, gone)
    phone.page.reload()
    eventually(lambda: not still_stored(phone, gone["id"]))


def test_after_its_device_is_revoked_a_phone_keeps_its_work_and_gets_a_new_key(server, owner, open_phone):
    worker = worker_of(server, owner)
    phone = open_phone().sign_in(worker)
    (device,) = eventually(lambda: owner.call("GET", f"{FIELDS}/devices")["items"])
    owner.call("DELETE", f"{FIELDS}/devices/{device['id']}")
    phone.shoot()
    phone.send()
    expect(phone.page.get_by_text("Your sign-in has ended")).to_be_visible()
    phone.button("Sign in").click()
    expect(sheet(phone).get_by_role("button", name="Save the outbox as a file")).to_be_enabled()
    phone.sign_in(worker)
    assert only_photo(owner)[1]["signature"]["status"] == "revoked"

    phone.shoot()
    phone.send()
    phone.expect_states("Sent", "Sent")
    assert owner.reports()[0]["properties"]["photos"][0]["signature"]["status"] == "valid"


def test_a_guests_work_waits_while_the_account_is_deactivated(server, open_phone):
    owner, admin = found(server), server.add_user("root", "--admin")
    phone = join_in_app(open_phone(**AT_HERE), "ada")
    phone.tab("Camera")
    phone.shoot()
    phone.button("Review 1 photo").click()
    phone.page.get_by_label("Headline").fill("Heron")
    admin.call("PATCH", "/api/v1/users/ada", {"is_deactivated": True})
    phone.send_sheet()
    expect(phone.page.get_by_text("Your sign-in has ended")).to_be_visible()
    admin.call("PATCH", "/api/v1/users/ada", {"is_deactivated": False})
    phone.bring_to_front()
    assert only_photo(owner, "town")[0]["properties"]["author"]["name"] == "ada"


def test_a_resident_whose_sign_in_has_ended_goes_on_with_what_was_unsent(server, open_phone, proxy):
    owner = found(server, "litter")
    phone = open_phone(**AT_HERE)
    phone.page.goto("/app/#report=town")
    phone.button("New report").click()
    phone.shoot()
    token = proxy.seen("GET", "/about")[0].headers["Authorization"]
    owner.send("DELETE", "/api/v1/session", headers={"Authorization": token})
    phone.send()
    phone.button("Sign in").click()
    phone.button("Go on without an account").click()
    only_photo(owner, "town")


def test_a_deleted_project_keeps_unsent_work_and_in_time_drops_the_rest(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.shoot()
    phone.send()
    phone.expect_states("Sent")
    phone.tab("Camera")
    phone.shoot()
    owner.call("DELETE", FIELDS)
    phone.send()
    phone.expect_states("Refused", "Sent")
    phone.page.reload()
    expect(phone.page.get_by_text("1 unsent item will stay on this phone")).to_be_visible()

    eventually(lambda: any(report.get("orphanedAt") for report in phone.stored("reports")))
    phone.rewrite_reports("report => report.orphanedAt &&= report.orphanedAt - 31 * 86_400_000")
    phone.page.reload()
    phone.expect_states("Refused")

    owner.call("POST", f"{FIELDS}/restore")
    phone.page.reload()
    eventually(lambda: [report["state"] for report in phone.stored("reports")] == ["sent"])
    assert len(owner.reports()) == 2
