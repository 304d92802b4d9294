"""Tests how the server identifies itself to the strictest push service."""

import base64
import json
import os
import re
import uuid

import pytest
from community import API, found, join, post
from cryptography.hazmat.primitives.asymmetric import ec
from harness import Server, eventually, trigpoint
from push import subscription
from stand_in import StandIn

NOBODY = "mailto:noreply@example.com"


class Apple(StandIn):
    """Refuses a contact outside the public DNS, as web.push.apple.com does (web-push-libs/web-push, issue 947)."""

    def __init__(self):
        super().__init__()
        self.accepted, self.refused = [], []

    def answer(self, request, _body):
        token = re.match("vapid t=(.*),", request.headers["Authorization"])[1]
        contact = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["sub"]
        if not re.fullmatch(r"(https://|mailto:\w+@)[\w.]+\.(com|org)", contact):
            self.refused.append(contact)
            return 403, b'{"reason":"BadJwtToken"}'
        self.accepted.append((contact, token))
        return 201, b""


@pytest.fixture
def apple():
    with Apple() as apple:
        yield apple


def push_twice(server, apple):
    owner, ada = found(server), join(server, "ada")
    key = ec.generate_private_key(ec.SECP256R1())
    ada.call("PUT", "/api/v1/account/push-subscription", subscription(f"{apple.url}/secret", key, os.urandom(16)))
    report = post(ada, "Heron")
    for text in "One", "Two":
        owner.call("PUT", f"{API}/reports/{report['id']}/comments/{uuid.uuid4()}", {"text": text})


@pytest.mark.parametrize(
    ("options", "contact", "refused"),
    [
        ([], NOBODY, set()),
        (["--public-url", "https://office.local:8443"], NOBODY, set()),
        (["--public-url", "https://photos.example.org"], "https://photos.example.org", set()),
        (["--public-url", "https://photos.office"], NOBODY, {"https://photos.office"}),
        (["--push-contact", "mailto:ada@example.org"], "mailto:ada@example.org", set()),
    ],
)
def test_apple_takes_the_contact_and_gets_the_same_token_again(tmp_path, apple, options, contact, refused):
    with Server(tmp_path / "data", "--push-hosts", apple.host, *options) as server:
        push_twice(server, apple)
        eventually(lambda: len(apple.accepted) == 2 or set(apple.refused) - refused)
    assert set(apple.refused) == refused
    # Apple's "Sending web push notifications in web apps and browsers" asks that a token be kept for an hour.
    assert [named for named, _ in set(apple.accepted)] == [contact]


def test_a_refusal_is_logged_with_the_services_reason(tmp_path, apple):
    with Server(tmp_path / "data", "--push-hosts", apple.host, "--push-contact", "mailto:ada@photos.office") as server:
        push_twice(server, apple)
        eventually(lambda: "BadJwtToken" in (tmp_path / "data.log").read_text())
    assert "/secret" not in (tmp_path / "data.log").read_text()


@pytest.mark.parametrize("contact", ["ada", "http://example.org", "mailto:ada@localhost", "https://office.local"])
def test_a_contact_that_cannot_work_is_refused(tmp_path, contact):
    assert "--push-contact must be" in trigpoint("doctor", "--data", tmp_path, "--push-contact", contact).stderr
