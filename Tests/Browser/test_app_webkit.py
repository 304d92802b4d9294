"""The field app in Safari's engine."""

import base64
import io

import pytest
from community import found, post
from harness import PASSWORD, eventually, fetch
from phone import only_photo
from photos import jpeg
from PIL import Image, ImageChops, ImageStat
from selenium.webdriver.common.by import By
from webkit import open_webkit


@pytest.fixture
def webkit(tmp_path):
    with open_webkit(tmp_path) as driver:
        yield driver


def tap(driver, selector):
    """Clicks by script, because the browser's own permission prompts move the page from under a pointer."""
    driver.execute_script("arguments[0].click()", driver.find_element(By.CSS_SELECTOR, selector))


def sign_in(driver, url, user):
    driver.get(f"{url}/app/")
    driver.find_element(By.NAME, "name").send_keys(user.name)
    driver.find_element(By.NAME, "password").send_keys(PASSWORD)
    tap(driver, "[type=submit]")


def test_a_picked_photo_is_queued_and_sent(owner, proxy, webkit, tmp_path):
    photo = jpeg((52.375, 4.875))
    (tmp_path / "gate.jpg").write_bytes(photo)
    sign_in(webkit, proxy.url, owner)

    proxy.fault = lambda request: "/uploads" in request.path
    webkit.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(tmp_path / "gate.jpg"))
    webkit.find_element(By.CSS_SELECTOR, ".strip img")
    tap(webkit, "dialog [type=submit]:enabled")
    eventually(lambda: proxy.seen("POST", "/uploads"))
    webkit.refresh()
    tap(webkit, "nav button:has(.count)")
    webkit.find_element(By.CLASS_NAME, "state-waiting")

    proxy.behave()
    webkit.find_element(By.CLASS_NAME, "state-sent")
    report, arrived = only_photo(owner)
    assert owner.send("GET", arrived["original_url"]) == photo
    assert (report["geometry"]["coordinates"], arrived["signature"]["status"]) == ([4.875, 52.375], "valid")


def test_the_feed_shows_and_a_look_matches_the_servers_copy(server, webkit):
    owner = found(server)
    (photo,) = post(owner, "Colours")["properties"]["photos"]
    sign_in(webkit, server.url, owner)
    webkit.find_element(By.CSS_SELECTOR, ".post img")
    tap(webkit, ".comment-count")
    tap(webkit, "dialog .actions:not(.share-buttons) button:nth-child(2)")
    tap(webkit, ".looks button:last-child")
    webkit.find_element(By.CSS_SELECTOR, ".looks button:last-child[aria-pressed=true]")
    drawn = webkit.execute_script("return document.querySelector('.regions canvas').toDataURL()")
    tap(webkit, ".photo-editor .primary")
    eventually(lambda: "public_copy" in owner.reports("town")[0]["properties"]["photos"][0])

    preview = Image.open(io.BytesIO(base64.b64decode(drawn.split(",")[1]))).convert("RGB")
    copy = Image.open(io.BytesIO(fetch(server.url + photo["preview_url"])[1]))
    assert max(ImageStat.Stat(ImageChops.difference(copy, preview)).mean) < 2.5
