import socket
import subprocess

import pytest
from harness import Server, eventually, fetch
from photos import jpeg
from playwright.sync_api import expect
from smtp_server import SENDER

WEBHOOKS = "/api/v1/projects/fields/webhooks"


@pytest.fixture
def admin(server, owner):
    return server.add_user("admin", "--admin")


def newest(user, webhook, state):
    def found():
        deliveries = user.call("GET", f"{WEBHOOKS}/{webhook['id']}/deliveries")["items"]
        return deliveries and deliveries[0]["progress"]["state"] == state and deliveries[0]

    return eventually(found)


def send_test_event(user, webhook, state):
    user.call("POST", f"{WEBHOOKS}/{webhook['id']}/test")
    return newest(user, webhook, state)


def test_a_receiver_that_was_down_gets_each_photo_and_its_values(receiver, owner, admin, open_page):
    watched = open_page(admin)
    page = watched.page
    page.goto("/projects/fields/webhooks")
    page.get_by_label("report.created").check()
    watched.expect_error("422")
    watched.submit("Add webhook", {"URL": receiver.url})
    expect(page.get_by_text("URL is a private address")).to_be_visible()
    page.get_by_label("Allow a private or loopback address").check()
    watched.submit("Add webhook")
    secret = page.get_by_label("Secret").input_value()
    watched.submit("Send a test")
    expect(page.get_by_role("listitem").filter(has_text="webhook.test")).to_contain_text("HTTP 200Sent")
    assert receiver.received.pop().verified(secret)["data"]["project"]["slug"] == "fields"

    [webhook] = owner.call("GET", WEBHOOKS)["items"]
    receiver.stop()
    photo = jpeg((43.5, 11.9))
    report = owner.post_photo(photo, title="é 中 & <", fields={"job": "J-17"})
    assert "connect" in newest(owner, webhook, "retrying")["progress"]["error"]
    owner.call("PATCH", f"/api/v1/projects/fields/reports/{report['id']}", {"title": "Later"})
    receiver.status = 503
    receiver.start()
    eventually(lambda: newest(owner, webhook, "retrying")["status"] == 503)
    receiver.status = 200
    page.reload()
    expect(page.get_by_text("Next try")).to_be_visible()
    assert "inner workings" not in page.content()
    watched.submit("Try now")
    delivery = newest(owner, webhook, "sent")
    # The page refreshes itself, and would ask for the webhook after it has been deleted.
    page.goto("about:blank")

    assert delivery["progress"]["attempts"] >= 3 and len(receiver.received) >= 2
    assert {(one.headers["webhook-id"], one.body) for one in receiver.received} == {
        (delivery["id"], receiver.received[0].body)
    }
    payload = receiver.received[-1].verified(secret)
    got = payload["data"]["report"]["properties"]
    assert (payload["type"], payload["data"]["actor"]["name"]) == ("report.created", "owner")
    assert (got["title"], got["fields"]) == ("é 中 & <", {"job": "J-17"})
    original = got["photos"][0]["original_url"]
    assert fetch(original) == (200, photo) and fetch(got["photos"][0]["preview_url"])[0] == 200
    other = owner.post_photo(jpeg(seed=1))["properties"]["photos"][0]["id"]
    assert fetch(original.replace(got["photos"][0]["id"], other))[0] == 404
    owner.call("DELETE", f"{WEBHOOKS}/{webhook['id']}")
    assert fetch(original)[0] == 410


def test_private_addresses_and_redirects_are_refused(receiver, owner, admin):
    # This spelling of the address passes URL validation, so only the check on connecting can refuse it.
    webhook = owner.call("POST", WEBHOOKS, {"url": receiver.url.replace("127.0.0.1", "127.1")})
    assert "private address" in send_test_event(owner, webhook, "failed")["progress"]["error"]
    assert receiver.received == []

    admin.call("PATCH", f"{WEBHOOKS}/{webhook['id']}", {"allows_private_address": True})
    receiver.status = 307
    assert send_test_event(owner, webhook, "failed")["status"] == 307
    assert [one.path for one in receiver.received] == ["/hook"]

    receiver.status = 410
    send_test_event(owner, webhook, "failed")
    assert not owner.call("GET", WEBHOOKS)["items"][0]["is_enabled"]


def test_silent_servers_hold_up_nothing_else(tmp_path, receiver, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with monkeypatch.context() as patch:
            patch.setenv("http_proxy", f"http://{address}")
            patch.setenv("no_proxy", "")
            server = Server(tmp_path / "data", "--smtp-url", f"smtp://{address}", "--mail-from", SENDER)
        with server:
            admin = server.add_user("admin", "--admin")
            for slug, url in [("stuck", f"http://{address}/"), ("fields", receiver.url)]:
                admin.call("POST", "/api/v1/projects", {"slug": slug, "preset": "inspection"})
                admin.call("POST", f"/api/v1/projects/{slug}/webhooks", {"url": url, "allows_private_address": True})
            stuck = [admin.post_photo(jpeg(size=(16, 16)), "stuck")["id"] for _ in range(40)]
            mail = {"reports": stuck, "recipients": [f"{n}@example.org" for n in range(20)], "subject": "Photos"}
            admin.call("POST", "/api/v1/projects/stuck/mail", mail)
            silent.settimeout(30)
            with silent.accept()[0], silent.accept()[0]:
                admin.post_photo(jpeg())
                receiver.wait_for("report.created")
                eventually(lambda: len(list((server.data / "pictures").rglob("*.jpg"))) == 4)
                server.process.terminate()
                try:
                    assert server.process.wait(timeout=15) == 0
                except subprocess.TimeoutExpired:
                    server.process.kill()
                    raise
