"""External receivers and the sky map."""

from datetime import UTC, datetime
from pathlib import Path

from harness import eventually, lines_of, trigpoint
from orbits import element_sets
from phone import IPHONE
from playwright.sync_api import expect

RECEIVERS = (Path(__file__).parent / "receivers.js").read_text()


def test_a_bluetooth_receiver_feeds_the_camera_and_its_loss_is_shown(server, owner, open_page, open_phone, tmp_path):
    (tmp_path / "sky.tle").write_text(element_sets())
    office = open_page(server.add_user("admin", "--admin"))
    office.page.goto("/sky-map")
    office.page.get_by_label("CSV or TLE file").set_input_files(tmp_path / "sky.tle")
    office.submit("Upload")
    expect(office.page.get_by_role("main")).to_contain_text("Galileo24 satellites")

    phone = open_phone(script=RECEIVERS).sign_in(owner)
    page = phone.page
    eventually(lambda: "orbits" in phone.stored("settings", "getAllKeys"))
    phone.context.set_offline(True)
    phone.open_status()
    galileo, sky = page.get_by_role("region", name="Galileo"), page.get_by_role("region", name="Sky map")
    expect(galileo).to_contain_text("Unknown")
    expect(sky).to_contain_text("From orbits that are 2 days old")
    page.evaluate("gnss.more = ['GPGSV,1,1,01,05,01,020,38']")
    phone.button("Scan for a Bluetooth receiver").click()
    expect(page.get_by_role("region", name="External receiver")).to_contain_text("Rover 7: it works, and is in use")
    expect(galileo).to_contain_text("Not received")

    options = ["--at", "52.5,4.75", "--time", datetime.now(UTC).isoformat(), "--elements", tmp_path / "sky.tle"]
    high = next(line for line in lines_of(trigpoint("sky", "--json", *options)) if line["constellation"] == "Galileo")
    page.evaluate(
        "line => gnss.more = [line]", f"GAGSV,1,1,01,11,{high['elevation']:02.0f},{high['azimuth']:03.0f},44,7"
    )
    expect(galileo).to_contain_text("Received, from 1 satellite")
    expect(sky.locator("[data-system=galileo][data-heard=true]")).to_have_text(high["name"])
    plotted = sky.get_by_role("img").locator("[data-system]")
    for shows_others in False, True:
        sky.get_by_role("button", name="Galileo").click()
        expect(plotted.and_(page.locator("[data-system=gps]")).first).to_be_attached(attached=shows_others)
        expect(plotted.and_(page.locator("[data-heard=true][data-system=galileo]"))).to_have_count(1)

    phone.context.set_offline(False)
    page.reload()
    page.evaluate("gnss.more = ['GAGSV,1,1,01,11,50,100,44,7']")
    expect(phone.guidance).to_have_text("Ready, with the external receiver")
    phone.shoot()
    page.evaluate("gnss.isOn = false")
    expect(page.get_by_role("alert")).to_have_text("No fix from Rover 7. The phone's own position is in use.")
    expect(phone.guidance).to_have_text("Ready")
    phone.button("Take photo").click()
    page.evaluate("gnss.isOn = true")
    expect(page.get_by_role("alert")).to_have_count(0)
    # They are kilometres apart, and so two drafts.
    phone.button("Send 1 photo").click()
    eventually(owner.reports)
    phone.send()
    captures = [
        photo["capture"]
        for report in eventually(lambda: owner.reports()[1:] and owner.reports())
        for photo in report["properties"]["photos"]
    ]
    assert [(one["position_source"], one["latitude"]) for one in captures] == [("receiver", 52.5), ("device", 52.375)]
    fix = captures[0]["fix"]
    assert (fix["quality"], fix["satellites_used"], fix["satellites_heard"]["galileo"]) == ("rtk_fixed", 17, 1)
    assert "quality" not in captures[1]["fix"]


def test_a_serial_receiver_is_tested_and_forgotten_and_the_other_service_works(owner, open_phone):
    phone = open_phone(script=RECEIVERS).sign_in(owner)
    phone.open_status()
    panel = phone.page.get_by_role("region", name="External receiver")
    phone.button("Choose a serial port").click()
    expect(panel).to_contain_text("it sends data, but no NMEA")
    panel.get_by_label("speed").select_option("115200")
    phone.button("Choose a serial port").click()
    expect(panel).to_contain_text("RTK fixed")
    phone.button("Forget this receiver").click()

    phone.page.evaluate("gnss.service = 'other'")
    phone.button("Scan").click()
    expect(panel.get_by_role("alert")).to_have_text("Could not connect. It has no serial service.")
    phone.page.evaluate("gnss.service = '0000fff0-0000-1000-8000-00805f9b34fb'")
    phone.button("Scan").click()
    expect(panel).to_contain_text("is in use")


def test_an_iphone_is_told_that_it_cannot_and_prints_a_sheet(owner, open_phone):
    script = (
        "delete Navigator.prototype.serial; delete Navigator.prototype.bluetooth; print = () => window.printed = true"
    )
    phone = open_phone(user_agent=IPHONE, script=script)
    phone.page.goto("/app/")
    phone.button("Go on in the browser").click()
    phone.sign_in(owner).open_status()
    expect(phone.page.get_by_text("An iPhone's browser cannot connect to a receiver")).to_be_visible()

    phone.button("Close").click()
    phone.tab("Camera")
    phone.shoot()
    phone.send()
    phone.open_report("Sent")
    phone.button("Enlarge").click()
    with phone.page.expect_download() as download:
        phone.button("Save as PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    phone.button("Print").click()
    phone.page.wait_for_function("() => window.printed")
    phone.page.emulate_media(media="print")
    expect(phone.page.locator(".printed")).to_contain_text(owner.reports()[0]["properties"]["photos"][0]["sha256"])
    expect(phone.page.locator(".printed img")).to_be_visible()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
