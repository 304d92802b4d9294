from functools import partial

import pytest
from accessibility import Audit
from harness import CHROMIUM, Server, TileServer, WatchedPage
from phone import Phone
from playwright.sync_api import expect, sync_playwright
from proxy import Proxy
from smtp_server import SMTPServer
from webhook_receiver import WebhookReceiver

from tools.mapserver import MapServer

expect.set_options(timeout=20_000)

# Every fixture that opens a page or a phone depends on one of these.
BROWSER_FIXTURES = {"playwright", "webkit"}


# It must run before pytest applies `-m`.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks each test that starts a browser, so that `make test-quick` can leave it out."""
    for item in items:
        if BROWSER_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**CHROMIUM) as browser:
        yield browser


@pytest.fixture
def tiles():
    with TileServer() as tiles:
        yield tiles


@pytest.fixture
def maps():
    with MapServer() as maps:
        yield maps


@pytest.fixture
def smtp(tmp_path):
    with SMTPServer(tmp_path) as smtp:
        yield smtp


@pytest.fixture
def receiver():
    with WebhookReceiver() as receiver:
        yield receiver


@pytest.fixture
def server(tmp_path, tiles, request):
    """A running server. If the test also uses `smtp`, it sends mail there, with at most 1 MB attached."""
    options = ["--tile-url", tiles.url]
    if "smtp" in request.fixturenames:
        options += [*request.getfixturevalue("smtp").options, "--max-attachment-bytes", "1000000"]
    with Server(tmp_path / "data", *options) as server:
        yield server


@pytest.fixture
def owner(server):
    """The owner of the private project `fields`."""
    owner = server.add_user("owner")
    owner.call("POST", "/api/v1/projects", {"slug": "fields", "name": "Fields", "preset": "inspection"})
    return owner


@pytest.fixture
def open_page(browser, server):
    """Opens pages in separate browser profiles, and fails the test on any error that it did not expect."""
    opened = []

    def open_page(user=None, **options):
        watched = WatchedPage(browser.new_context(base_url=server.url, **options))
        opened.append(watched)
        if user:
            watched.sign_in(user)
        return watched

    yield open_page
    for watched in opened:
        watched.page.context.close()
    assert [error for watched in opened for error in watched.unexpected_errors()] == []


@pytest.fixture
def proxy(server):
    with Proxy(server.url) as proxy:
        yield proxy


@pytest.fixture
def open_phone(playwright, proxy, tmp_path):
    """Opens phones that reach the server through the proxy, and fails the test on any error of their scripts."""
    opened = []

    def open_phone(**options):
        opened.append(Phone(playwright, tmp_path / f"phone-{len(opened)}", proxy.url, **options))
        return opened[-1]

    yield open_phone
    for phone in opened:
        phone.stop()
    assert [error for phone in opened for error in phone.earlier_errors] == []


@pytest.fixture
def open_strict_phone(open_phone):
    """Opens phones on which a failed request fails the test too, unless it was declared or the phone was offline."""
    return partial(open_phone, strict=True)


@pytest.fixture
def audit():
    """An accessibility audit, which fails the test if any screen that it checked has a fault."""
    audit = Audit()
    yield audit
    audit.assert_no_faults()
