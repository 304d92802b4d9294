"""A resident reports litter, the council sends a crew to the worst blackspot, and the resident hears of it."""

from xml.etree import ElementTree

from community import API, AT_HERE, HERE, METRE, found, north, post, sheet
from harness import eventually, follow, lines_of, trigpoint
from playwright.sync_api import expect


def test_a_resident_reports_in_three_taps_and_sees_the_crews_after_photo(
    server, open_strict_phone, open_page, tmp_path
):
    owner, crew = found(server, "litter"), server.add_user("crew")
    owner.call("PUT", f"{API}/members/crew", {"role": "contributor"})
    (tmp_path / "lesser.csv").write_text("latitude,longitude\n" + "".join(f"52.3850{n},4.875\n" for n in range(5)))
    lines_of(trigpoint("import", tmp_path / "lesser.csv", "--project", "town", "--json", user=owner))
    for number in range(5):
        post(owner, f"Bag {number}", **north(40 + number))

    phone = open_strict_phone(**AT_HERE)
    phone.page.goto("/projects/town")
    phone.watched.follow("Use the app")
    for tap in ["New report", "Take photo", "Send 1 photo"]:
        phone.button(tap).tap()
    expect(phone.page.locator(".send")).to_have_count(0)
    phone.expect_states("Sent")
    report = owner.reports("town")[0]
    assert report["properties"]["photos"][0]["signature"]["status"] == "valid"

    council = open_page(owner)
    follow(council.page.get_by_role("link", name="Our town"))
    council.follow("Clean-up")
    expect(council.page.locator(".blackspots > li")).to_contain_text(["6 of 6 reports", "5 of 5 reports"])
    is_painted = "canvas => canvas.getContext('2d').getImageData(0, 0, 2000, 2000).data.some(Boolean)"
    eventually(lambda: council.page.locator(".heat").evaluate(is_painted))
    follow(council.page.get_by_role("link", name="Send a crew").first)
    council.submit("Send the crew", {"Name": "Monday", "Starting point": "52.37, 4.875"})
    expect(council.page.locator(".stops li")).to_contain_text(["Stop 1", *(f"Bag {n}" for n in range(5))])

    # "After" photos need not fill in the report form.
    owner.call("PATCH", API, {"requires_title": True, "required_fields": ["kind"]})
    worker = open_strict_phone(**AT_HERE).sign_in(crew)
    worker.tab("Tasks")
    worker.button("Monday, stop 1").click()
    expect(worker.page.get_by_alt_text("The reported photo")).to_be_visible()
    with worker.page.expect_download() as download:
        worker.button("Save the round as GPX").click()
    route = ElementTree.parse(download.value.path()).findall(".//{*}rtept")
    assert [round((float(point.get("lat")) - HERE["latitude"]) / METRE) for point in route] == [0, 40, 41, 42, 43, 44]
    worker.go_offline()
    worker.button("Take the “after” photo").click()
    worker.button("Take photo").click()
    worker.page.locator(".send", has_text="1 photo").click()
    sheet(worker).locator(".sheet-actions .primary").click()
    worker.go_online()
    eventually(lambda: owner.call("GET", f"{API}/reports/{report['id']}")["properties"]["status"] == "cleaned")
    assert len(owner.reports("town")) == 11

    phone.tab("Inbox")
    phone.page.get_by_text("crew marked a report as cleaned.").click()
    expect(sheet(phone).get_by_alt_text("After")).to_be_visible()
    stranger = open_page()
    stranger.page.goto(f"/projects/town/reports/{report['id']}")
    expect(stranger.page.locator(".before-after figcaption")).to_contain_text(["Before", "After"])
    assert "Anonymous" not in stranger.page.content()
    council.follow("Dashboard")
    expect(council.page.locator(".key-figures dd")).to_contain_text(["11", "10", "1", "min"])
