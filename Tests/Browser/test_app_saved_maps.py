"""Tests the maps that the field app keeps for when there is no signal."""

import io
import os
import re

import land
import pytest
from harness import Server, User, eventually
from layers import API, add_layer, assign_parcel, box_of, tile_url
from phone import Phone
from PIL import Image
from playwright.sync_api import expect

from tools.mapserver import BUILDING, GROUND_COLOUR, Reply

GOOD_CONNECTION = "Object.defineProperty(navigator, 'connection', { value: { effectiveType: '4g' } });"
DATA_SAVER = "Object.defineProperty(navigator, 'connection', { value: { effectiveType: '4g', saveData: true } });"


@pytest.fixture
def farmer(server, owner, maps):
    """A farmer with a task, in a project whose imagery may be stored."""
    add_layer(server.add_user("admin", "--admin"), "wms", maps.wms, layer="imagery", is_imagery=True, max_zoom=17)
    farmer = land.add_farmer(server, owner)
    assign_parcel(owner, farmer)
    return farmer


def tile_count(phone):
    return phone.page.evaluate("""async () => {
        const lists = await Promise.all((await caches.keys()).map(async name => (await caches.open(name)).keys()));
        return lists.flat().filter(({ url }) => /\\/api\\/v1\\/.*map/.test(url)).length;
    }""")


def expect_map(phone, state):
    expect(phone.page.locator(".saved-maps li").last).to_contain_text(state, timeout=90_000)


def test_a_task_brings_its_imagery_which_shows_offline_until_signing_out(
    server, farmer, maps, open_phone, proxy, audit
):
    phone = open_phone(script=GOOD_CONNECTION).sign_in(farmer)
    phone.tab("Settings")
    expect_map(phone, "Ready offline")
    audit.check(phone.page, "saved maps")

    # A new key that does not work yet costs the phone nothing.
    admin = User("admin", server.url, server.run("token", "create", "admin"))
    [layer] = admin.call("GET", "/api/v1/layers")["items"]
    admin.call("PATCH", f"/api/v1/layers/{layer['id']}", {"address": f"{maps.wms}?key=new"})
    maps.intercept = lambda _: Reply(403)
    phone.bring_to_front()
    expect_map(phone, "Not complete yet")
    phone.go_offline()
    proxy.drop_all()
    phone.restart(offline=True)

    task = land.open_task(phone, "The barn").locator(".map")
    task.scroll_into_view_if_needed()
    left, top, right, bottom = eventually(lambda: box_of(Image.open(io.BytesIO(task.screenshot()))))
    size = task.bounding_box()
    assert (left + right, top + bottom) == pytest.approx((size["width"], size["height"]), abs=6)
    assert box_of(Image.open(io.BytesIO(task.screenshot())), GROUND_COLOUR, 20)

    phone.page.keyboard.press("Escape")
    phone.tab("Settings")
    phone.button("Sign out").click()
    expect(phone.page.get_by_label("Password")).to_be_visible()
    eventually(lambda: tile_count(phone) == 0)


def test_a_view_is_saved_by_hand_resumed_and_removed(farmer, open_phone, maps, audit):
    phone = open_phone(script=DATA_SAVER).sign_in(farmer)
    land.open_task(phone, "The barn").get_by_role("button", name="Keep offline").click()
    download = phone.button(re.compile(r"Download about \d"))
    expect(download).to_be_enabled()
    audit.check(phone.page, "save a map")
    assert tile_count(phone) == 0

    failures = iter([Reply(500)] * 2)
    maps.intercept = lambda _: next(failures, None)
    download.click()
    phone.button("Pause").click()
    expect_map(phone, "Paused")
    phone.restart()
    phone.tab("Settings")
    expect_map(phone, "Paused")
    state = phone.page.locator(".saved-maps small")
    while "Ready" not in state.inner_text():
        phone.button("Resume").click()
        expect(state).not_to_contain_text("Paused")
        expect(state).not_to_contain_text("Downloading", timeout=90_000)
    assert next(failures, None) is None and tile_count(phone) > 30
    phone.button("Remove map").click()
    expect(state).to_have_count(0)
    assert tile_count(phone) == 0


def test_maps_keep_to_their_size_and_give_way_to_a_photo(farmer, open_phone, maps, proxy):
    noise = io.BytesIO()
    Image.frombytes("RGB", (600, 600), os.urandom(600 * 600 * 3)).save(noise, "PNG")
    maps.intercept = lambda _: Reply(200, noise.getvalue())
    phone = open_phone(script=GOOD_CONNECTION + "delete StorageManager.prototype.estimate;").sign_in(farmer)
    phone.tab("Settings")
    phone.page.get_by_label("Space for these maps").select_option("50")
    expect_map(phone, re.compile(r"Partly saved: no more space · (49|50) MB"))

    # Chromium remembers how much space it had, so the phone must be full from its start.
    phone.stop()
    phone.start(offline=True)
    session = phone.context.new_cdp_session(phone.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": proxy.url, "quotaSize": 30_000_000})
    phone.page.goto("/app/")
    phone.pick(noise.getvalue())
    phone.page.keyboard.press("Escape")
    assert len(phone.stored("photos", "getAllKeys")) == 1
    assert tile_count(phone) == 0
    phone.tab("Settings")
    expect_map(phone, "Removed to make room for photos")


def test_openstreetmap_is_never_listed_for_saving_and_the_app_says_so(tmp_path, playwright):
    with Server(tmp_path / "data") as server:
        owner = server.add_user("owner")
        owner.call("POST", "/api/v1/projects", {"slug": "fields", "preset": "inspection"})
        assign_parcel(owner, owner)
        listed = owner.call("GET", f"{API}/offline-map")["tiles"]
        assert tile_url("/api/v1/map/{z}/{x}/{y}.png", 15, at=BUILDING) in listed
        assert all(url.startswith("/api/v1/map/") for url in listed)

        phone = Phone(playwright, tmp_path / "phone", server.url, script=GOOD_CONNECTION, strict=True).sign_in(owner)
        phone.tab("Settings")
        expect(phone.page.get_by_text("OpenStreetMap’s own servers")).to_be_visible()
        expect_map(phone, "Ready offline")
        phone.stop()
        assert phone.earlier_errors == []
