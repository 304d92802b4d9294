import hashlib
import json
import re
import uuid

from app_database import downgrade
from harness import Server, eventually
from phone import add_fields, site
from photos import jpeg
from playwright.sync_api import expect

PARTS = [f"Part {n:05}" for n in range(9998)] + ["Béton armé", "Beton, poured"]
FIELDS = [
    {"key": "depth", "kind": "number", "label": "Depth in metres", "help": "Below the kerb.", "maximum": 20},
    {"key": "crew", "kind": "text", "default": "Day shift", "is_private": True},
    {"key": "due", "kind": "date"},
    {"key": "is_fenced", "kind": "yes_no", "label": "Fenced off", "default": False},
    {"key": "hazard", "kind": "long_text", "is_required": True, "shown_when": {"field": "category", "value": "safety"}},
    {"key": "part", "kind": "choice", "choices": PARTS},
    {"key": "taken_by", "kind": "user_name"},
]


def values(owner):
    """The field values of the reports in `depot`, oldest first."""
    return [report["properties"]["fields"] for report in reversed(owner.reports("depot"))]


def test_a_form_is_filled_in_offline_and_accepted_after_it_has_changed(server, open_phone, proxy):
    owner = site(server, *FIELDS, delivery=[{"key": "docket", "kind": "text"}])
    phone = open_phone()
    # The page preloads the rules unless a service worker has cached them.
    phone.page.goto("/app/")
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.sign_in(owner)
    eventually(lambda: phone.form_versions() == [2])
    # Loaded afresh, the page has nothing but what the service worker has cached.
    phone.page.reload()
    assert not any("rules.wasm" in name for name in phone.page.evaluate("performance.getEntries().map(e => e.name)"))
    proxy.drop_all()
    phone.restart(offline=True)
    field = phone.page.get_by_label
    phone.shoot()
    phone.page.locator(".send").click()

    field("Content type").select_option("Delivery")
    field("Docket").fill("Not for this type")
    field("Content type").select_option("Report")
    expect(phone.page.locator(".automatic")).to_contain_text("Taken by")
    field("Depth in metres").fill("25")
    phone.button("safety").click()
    phone.button("Send", exact=True).click()
    expect(phone.page.locator(".complaint")).to_have_text(
        ["Job number is required.", "Depth in metres must be at most 20.", "Hazard is required."]
    )
    expect(field("Job number")).to_be_focused()
    field("Job number").fill("J-17")
    field("Depth in metres").fill("12,5")
    field("Hazard").fill("Hidden again, so not sent")
    phone.button("progress").click()
    expect(field("Crew Private")).to_have_value("Day shift")
    field("Crew").fill("")
    field("Due").fill("2026-12-31")
    phone.button("Yes").click()

    part = phone.page.get_by_role("combobox", name="Part")
    part.click()
    expect(phone.page.get_by_text("30 of 10,000")).to_be_visible()
    part.fill("BETON")
    expect(phone.page.get_by_role("listbox").get_by_role("option")).to_have_text(["Béton armé", "Beton, poured"])
    for key in ["ArrowDown", "Enter"]:
        part.press(key)
    keywords = phone.page.get_by_role("combobox", name="Keywords")
    keywords.fill("roof, gutter")
    keywords.press("Enter")
    keywords.fill("left in the box")
    phone.send_sheet()

    add_fields(owner, {"key": "permit", "kind": "text", "is_required": True})
    proxy.behave()
    phone.context.set_offline(False)
    phone.expect_states("Sent")
    assert values(owner) == [
        {
            "job_number": "J-17",
            "category": "progress",
            "keywords": ["roof", "gutter", "left in the box"],
            "depth": 12.5,
            "due": "2026-12-31",
            "is_fenced": True,
            "part": "Béton armé",
            "taken_by": "owner",
        }
    ]
    assert owner.reports("depot")[0]["properties"]["form_version"] == 2
    eventually(lambda: phone.form_versions() == [2, 3])

    phone.open_report()
    field("Depth in metres").fill("3")
    phone.send_sheet("Save changes")
    assert eventually(lambda: [fields for fields in values(owner) if fields["depth"] == 3])[0]["part"] == "Béton armé"


def test_a_batch_shares_its_values_and_the_next_photo_keeps_the_job_only_when_told(tmp_path, open_phone, proxy):
    with Server(tmp_path / "small", "--tile-url", "", "--max-photos-per-report", "2") as server:
        owner, proxy.target = site(server), server.url
        phone = open_phone().sign_in(owner)
        eventually(phone.form_versions)
        phone.pick(*(jpeg((52.375, 4.875), seed=seed) for seed in range(5)))
        expect(phone.page.get_by_text("These 5 photos go as 3 reports")).to_be_visible()
        phone.page.get_by_label("Job number").fill("J-17")
        phone.button("completed").click()
        phone.send_sheet()

        phone.shoot()
        phone.set_hidden(True)
        phone.set_hidden(False)
        phone.expect_states("Draft", "Sent", "Sent", "Sent")
        phone.tab("Camera")
        expect(phone.page.locator(".send")).to_have_accessible_description(re.compile("^Job number J-17 The"))
        phone.send()

        phone.receive(latitude=51.9)
        phone.button("Position details").click()
        expect(phone.page.locator(".readout")).to_contain_text("51.90000°")
        phone.shoot()
        phone.page.locator(".send").click()
        expect(phone.page.get_by_label("Job number")).to_have_accessible_description("As in your last report")
        phone.page.get_by_label("Job number").fill("J-18")
        phone.send_sheet()
        phone.expect_states(*["Sent"] * 5)
        batch = [{"job_number": "J-17", "category": "completed"}] * 3
        assert values(owner) == [*batch, {"job_number": "J-17"}, {"job_number": "J-18"}]

        phone.open_report("J-18")
        phone.page.get_by_label("Job number").fill("J-81")
        phone.send_sheet("Save changes")
        phone.tab("Camera")
        phone.shoot()
        expect(phone.page.locator(".send")).to_have_accessible_description(re.compile("^Job number J-81 The"))


def test_what_the_first_release_stored_opens_and_is_sent(server, open_phone, proxy):
    owner, photo = site(server, {"key": "depth", "kind": "number", "label": "Depth in metres"}), jpeg(size=(64, 48))
    phone = open_phone().sign_in(owner)
    account = phone.account()
    sha256 = hashlib.sha256(photo).hexdigest()
    record = {"version": 1, "sha256": sha256, "project_id": account["projects"][0]["id"], "method": "picked"}
    record |= {"author_id": account["user"]["id"], "device_time": "2026-01-01T12:00:00.000Z", "utc_offset": "+00:00"}
    capture = {"record": json.dumps(record)}
    described = {"name": "0.jpg", "addedAt": 0, "byteCount": len(photo), "sha256": sha256, "method": "picked"}

    def stored(number, state, depth, **more):
        text = {"title": f"Report {number}", "description": "", "fields": {"job_number": "J-1", "depth": depth}}
        photos = [{"id": f"photo-{number}", **described, "capture": capture}]
        owned = {"id": str(uuid.uuid4()), "userID": account["user"]["id"], "project": "depot", "wasOpened": True}
        return owned | {"createdAt": number, "state": state, "photos": photos, "text": text, **more}

    reports = [stored(1, "waiting", "deep"), stored(2, "waiting", "1,5", wasSubmitted=True), stored(3, "draft", "3")]
    submitted = {"id": reports[1]["id"], **reports[1]["text"], "captures": [capture]}
    owner.post_photo(photo, "depot", **submitted)
    add_reports = """(stores, [reports, bytes]) => reports.forEach(report => {
        stores.reports[report.id] = report;
        stores.photos[report.photos[0].id] = new Uint8Array(bytes).buffer;
    })"""
    downgrade(phone, add_reports, [reports, list(photo)])

    phone.page.goto("/app/")
    phone.expect_states("Draft", "Sent", "Refused")
    repeat = json.loads(proxy.seen("PUT", submitted["id"])[0].body)
    assert list(repeat.items())[:-2] == list(submitted.items())
    expect(phone.page.locator(".report-list")).to_contain_text("Depth in metres must be a number, such as 12.5.")

    phone.open_report("Report 1")
    phone.page.get_by_label("Depth in metres").fill("1")
    phone.send_sheet("Send again")
    phone.open_report("Report 3")
    phone.page.get_by_role("combobox", name="Keywords").fill("roof")
    phone.button("safety").click()
    # A draft holds its values as they were typed.
    draft = eventually(lambda: [r for r in phone.stored("reports") if "category" in r["text"]["fields"]])[0]
    assert draft["text"]["fields"] == {"job_number": "J-1", "depth": "3", "keywords": "roof", "category": "safety"}
    phone.send_sheet()
    phone.expect_states("Sent", "Sent", "Sent")
    assert [fields["depth"] for fields in values(owner)] == [1.5, 1, 3]
