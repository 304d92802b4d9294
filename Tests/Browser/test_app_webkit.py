"""Safari's engine, as WebKitGTK builds it."""

import os
import subprocess

import pytest
from harness import PASSWORD
from phone import eventually, only_photo
from photos import jpeg
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By


@pytest.fixture
def webkit(tmp_path):
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            options = WebKitGTKOptions()
            service = WebKitGTKService("/usr/bin/WebKitWebDriver", env=os.environ | settings)
            with WebKitGTK(options, service) as driver:
                driver.implicitly_wait(30)
                yield driver
        finally:
            screen.terminate()


def tap(driver, selector):
    """By script, because the browser's own permission prompts move the page from under a pointer."""
    driver.execute_script("arguments[0].click()", driver.find_element(By.CSS_SELECTOR, selector))


def test_a_picked_photo_is_queued_and_sent(owner, proxy, webkit, tmp_path):
    photo = jpeg((52.375, 4.875))
    (tmp_path / "gate.jpg").write_bytes(photo)
    webkit.get(f"{proxy.url}/app/")
    webkit.find_element(By.NAME, "name").send_keys(owner.name)
    webkit.find_element(By.NAME, "password").send_keys(PASSWORD)
    tap(webkit, "[type=submit]")

    proxy.fault = lambda request: "/uploads" in request.path
    webkit.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(tmp_path / "gate.jpg"))
    webkit.find_element(By.CSS_SELECTOR, ".strip img")
    tap(webkit, "dialog [type=submit]:enabled")
    eventually(lambda: proxy.seen("POST", "/uploads"))
    webkit.refresh()
    tap(webkit, "nav button:has(.count)")
    webkit.find_element(By.CLASS_NAME, "state-waiting")

    proxy.fail("POST")
    webkit.find_element(By.CLASS_NAME, "state-sent")
    report, arrived = only_photo(owner)
    assert owner.send("GET", arrived["original_url"]) == photo
    assert (report["geometry"]["coordinates"], arrived["signature"]["status"]) == ([4.875, 52.375], "valid")
