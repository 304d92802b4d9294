import base64
import json
import os
import re
import uuid
from urllib.error import HTTPError

import http_ece
import pytest
from community import API, found, join, join_in_app, post
from cryptography.hazmat.primitives.asymmetric import ec
from harness import Server, User, eventually
from page_client import PageClient
from playwright.sync_api import expect
from push import subscribing_script, subscription
from py_vapid import Vapid02

CHANNELS = "/api/v1/account/notification-channels"


def comment(user, report, text):
    user.call("PUT", f"{API}/reports/{report['id']}/comments/{uuid.uuid4()}", {"text": text})


@pytest.fixture
def server(tmp_path, tiles, receiver, smtp):
    options = ["--tile-url", tiles.url, "--push-hosts", f"127.0.0.1:{receiver.port}", *smtp.options]
    with Server(tmp_path / "data", *options) as server:
        yield server


def test_a_push_decrypts_opens_its_post_and_ends_with_its_subscription(server, receiver, open_phone, proxy):
    owner = found(server)
    key, secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
    phone = open_phone(script=subscribing_script(receiver.url, key, secret), permissions=["notifications"])
    join_in_app(phone, "ada").tab("Inbox")
    phone.page.get_by_label("Notify me on this phone").click()
    expect(phone.page.get_by_label("Notify me on this phone")).to_be_checked()
    ada = User("ada", server.url, proxy.seen("PUT", "/push-subscription")[0].headers["Authorization"].split()[1])

    report = post(ada, "Héron")
    comment(owner, report, "Lovely")
    (push,) = eventually(lambda: receiver.received)
    message = json.loads(http_ece.decrypt(push.body, private_key=key, auth_secret=secret, version="aes128gcm"))
    assert (message["title"], message["body"]) == ("Our town", "owner commented on “Héron”: “Lovely”")
    assert (push.headers["Content-Encoding"], push.headers["TTL"]) == ("aes128gcm", "86400")
    token, sender = re.fullmatch("vapid t=(.*), k=(.*)", push.headers["Authorization"]).groups()
    assert Vapid02.verify(f"vapid t={token},k={sender}")
    assert sender == phone.page.evaluate("given.applicationServerKey")
    assert json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["aud"] == receiver.url.removesuffix("/hook")

    debugger, workers = phone.context.new_cdp_session(phone.page), []
    debugger.on("ServiceWorker.workerRegistrationUpdated", lambda event: workers.extend(event["registrations"]))
    debugger.send("ServiceWorker.enable")
    eventually(lambda: phone.page.evaluate("!!navigator.serviceWorker.controller") and workers)
    delivery = {"origin": proxy.url, "registrationId": workers[0]["registrationId"], "data": json.dumps(message)}
    shown = (
        "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(one => [one.body, one.data])"
    )

    def deliver_and_list():
        """Delivers the push and lists the notifications. Chromium can lose one that is listed too soon, so retry."""
        debugger.send("ServiceWorker.deliverPushMessage", delivery)
        phone.page.wait_for_timeout(500)
        return phone.page.evaluate(shown)

    assert {tuple(one) for one in eventually(deliver_and_list)} == {(message["body"], message["url"])}
    phone.page.goto(message["url"])
    expect(phone.page.get_by_role("dialog")).to_contain_text("Lovely")

    receiver.status = 410
    comment(owner, report, "Still there?")
    eventually(lambda: not ada.call("GET", CHANNELS)["is_pushing"])
    with pytest.raises(HTTPError, match="422"):
        ada.call("PUT", "/api/v1/account/push-subscription", subscription(f"{server.url}/healthz", key, secret))


def test_mail_and_pushes_are_in_the_language_of_the_recipients_browser(smtp, server, receiver):
    owner = found(server)
    key, secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
    ada = join(server, "ada")
    ada.send("GET", "/api/v1/session", headers={"User-Agent": "Mozilla/5.0", "Accept-Language": "de-AT,en;q=0.5"})
    # A script that runs under her name changes nothing.
    ada.send("GET", "/api/v1/session", headers={"Accept-Language": "en"})
    ada.call("PATCH", "/api/v1/account", {"email": "ada@example.org"})
    ada.call("PUT", "/api/v1/account/notification-mail", {"is_wanted": True})
    assert "bestätigen" in smtp.wait_for("ada@example.org").text

    ada.call("PUT", "/api/v1/account/push-subscription", subscription(receiver.url, key, secret))
    comment(owner, post(ada, "Reiher"), "Schön")
    (push,) = eventually(lambda: receiver.received)
    assert (
        "kommentiert" in http_ece.decrypt(push.body, private_key=key, auth_secret=secret, version="aes128gcm").decode()
    )


def test_a_guest_gets_mail_only_after_confirming_the_address(server, smtp):
    owner, ada = found(server), join(server, "ada")
    report = post(ada, "Heron")
    ada.call("PATCH", "/api/v1/account", {"email": "ada@example.org"})
    assert ada.call("PUT", "/api/v1/account/notification-mail", {"is_wanted": True})["mail"] == "unconfirmed"
    comment(owner, report, "Too early")

    link = re.search(r"http\S+", smtp.wait_for("ada@example.org").text)[0]
    PageClient(server).open(link).submit("Send them to this address")
    comment(owner, report, "In time")
    eventually(lambda: len(smtp.received) == 2)
    assert "“In time”" in smtp.received[1].text and report["id"] in smtp.received[1].text

    ada.call("PATCH", "/api/v1/account", {"email": "other@example.org"})
    assert ada.call("GET", CHANNELS)["mail"] == "off"
