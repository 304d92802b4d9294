import json
import os
import re

import http_ece
import pytest
from community import sheet
from cryptography.hazmat.primitives.asymmetric import ec
from harness import Server, eventually
from phone import SCENE
from playwright.sync_api import expect
from push import subscribing_script


@pytest.fixture
def server(tmp_path, tiles, receiver):
    with Server(tmp_path / "data", "--tile-url", tiles.url, "--push-hosts", f"127.0.0.1:{receiver.port}") as server:
        yield server


def begin(phone):
    phone.tab("Settings")
    phone.button("Check this phone").click()
    phone.button("Start the check").click()


def expect_step(phone, name):
    expect(sheet(phone).locator("h2")).to_contain_text(name, timeout=60_000)


def test_a_phone_checks_itself_and_copies_a_result_with_no_position(owner, receiver, open_phone, proxy):
    key, secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
    script = f"{SCENE}; window.engine = 'webkit'; {subscribing_script(receiver.url, key, secret)}"
    permissions = ["notifications", "clipboard-read", "clipboard-write"]
    phone = open_phone(script=script, permissions=permissions).sign_in(owner)
    begin(phone)
    for turns in 0, 1:
        expect(phone.button("Take photo")).to_be_visible()
        phone.page.evaluate("turns => hold(turns, 0)", turns)
        phone.page.wait_for_timeout(500)
        phone.button("Take photo").click()
        expect(sheet(phone).locator("img")).to_have_js_property("naturalWidth", [900, 1200][turns])
        phone.button("Yes").click()
    for alpha in range(10, 360, 45):
        expect_step(phone, "Compass")
        phone.turn(alpha, 90, 0)
        phone.page.wait_for_timeout(100)

    expect_step(phone, "Saving a file")
    with phone.page.expect_download() as download:
        phone.button("Save a test file").click()
    assert download.value.suggested_filename == "trigpoint-check.txt"
    phone.button("Yes").click()
    phone.button("Send a test").click()
    (push,) = eventually(lambda: receiver.received)
    assert json.loads(http_ece.decrypt(push.body, private_key=key, auth_secret=secret))["title"] == "Trigpoint"
    phone.button("Yes").click()
    eventually(lambda: proxy.seen("DELETE", "/push-subscription"))

    proxy.drop_all()
    phone.go_offline()
    phone.button("Restart the app").click()
    expect_step(phone, "Everything works")
    phone.button("Copy the result").click()
    expect(phone.page.get_by_text("Copied.")).to_be_visible()
    report = phone.page.evaluate("navigator.clipboard.readText()")
    assert report.count(": passed") == 9
    assert re.search("landscape: passed .1200 × 900 still in .* held at 90°, turned by 270°", report)
    assert re.search(r"position: passed .\d+ fixes in .* apart, .* best ±4 m", report)
    assert not re.search(r"52[.,]3|4[.,]87|owner|127\.0", report)
    assert phone.count_stored("photos") == 0 and owner.reports() == []


def test_what_is_blocked_or_looks_wrong_is_reported_as_not_working(owner, open_phone):
    phone = open_phone(receiver=None, permissions=[]).sign_in(owner)
    begin(phone)
    for step in "portrait", "landscape":
        expect_step(phone, step)
        expect(sheet(phone)).to_contain_text("The camera is blocked")
        phone.button("Skip").click()
    phone.button("Skip").click()
    phone.button("Save a test file").click()
    phone.button("No", exact=True).click()
    phone.button("Send a test").click()
    expect_step(phone, "no network")
    phone.button("Skip").click()
    expect_step(phone, "6 things do not work")
    expect(phone.page.get_by_label("For a bug report")).to_have_value(re.compile(r"position: failed .denied"))
