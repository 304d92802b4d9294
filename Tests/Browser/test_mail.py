import re
import sqlite3
import uuid
from contextlib import closing

import pytest
from harness import Server, eventually, fetch
from page_client import PageClient
from phone import CHROMIUM_SHARE_SHEET
from photos import jpeg
from playwright.sync_api import expect
from smtp_server import PASSWORD, SENDER, SMTPServer, self_signed

PROJECT = "/api/v1/projects/fields"
NOTE = "=1+1 é 中 & <b>\n.\nBcc: nobody@example.org"


def send(user, reports, *recipients, **more):
    mail = {"reports": [report["id"] for report in reports], "recipients": recipients, "subject": "Photos"}
    return user.call("POST", f"{PROJECT}/mail", mail | more)


def progress(user, mail):
    """Waits until every recipient has been tried, and returns the progress of each."""

    def tried():
        found = {
            one["address"]: one["progress"] for one in user.call("GET", f"{PROJECT}/mail/{mail['id']}")["recipients"]
        }
        return all(one["state"] != "waiting" for one in found.values()) and found

    return eventually(tried)


def test_a_batch_arrives_with_its_values_and_its_text_unchanged(smtp, owner, open_page):
    fields = [
        {"key": "job", "kind": "text", "label": "Job nº"},
        {"key": "price", "kind": "text", "is_private": True},
    ]
    owner.call("PUT", f"{PROJECT}/forms", {"forms": [{"key": "report", "name": "Report", "fields": fields}]})
    owner.call("PATCH", "/api/v1/account", {"email": "owner@example.org"})
    photos = [jpeg((43.5, 11.9), taken="2026:05:31 14:30:00", seed=seed) for seed in range(2)]
    values = {"job": "J-17", "price": "too dear"}
    reports = [owner.post_photo(photo, title="Trench", description=NOTE, fields=values) for photo in photos]
    subject = "Bcc: é 中 =?UTF-8?B?eA==?= " + "long " * 30 + "end"

    watched = open_page(owner)
    watched.page.goto("/projects/fields/mail?reports=" + ",".join(report["id"] for report in reports))
    watched.expect_error("422")
    watched.submit("Send", {"Recipients": "a..b@example.org", "Subject": subject, "Message": NOTE})
    expect(watched.page.get_by_text("Recipients must hold addresses")).to_be_visible()
    smtp.refusals["gone@example.org"] = "550 No such user"
    watched.submit("Send", {"Recipients": "gone@example.org, client@example.org"})
    rows = watched.page.get_by_role("listitem")
    expect(rows.filter(has_text="gone@")).to_contain_text("“550 No such user”.Failed")
    expect(rows.filter(has_text="client@")).to_contain_text("Sent")

    [mail] = smtp.received
    assert mail.recipient == "client@example.org"
    assert (mail.message["Subject"], mail.message["Reply-To"]) == (subject, "owner@example.org")
    assert mail.message["From"] == f"owner via Trigpoint <{SENDER}>"
    assert {name.lower() for name in mail.message} == {
        *["date", "message-id", "from", "to", "subject", "reply-to", "mime-version", "content-type"]
    }
    assert mail.raw.isascii() and max(map(len, mail.raw.split(b"\r\n"))) <= 998
    assert mail.text.count(NOTE) == 3 and "too dear" not in mail.text
    for line in ["Job nº: J-17", "Taken: 31 May 2026, 14:30", "43.50000° N, 11.90000° E (from the photo's metadata)"]:
        assert line in mail.text
    assert mail.attachments == {"photo.jpg": photos[0], "photo-2.jpg": photos[1]}


def test_a_large_batch_outlasts_an_outage_and_goes_as_a_link(smtp, server, owner, open_page):
    photos = [jpeg(size=(1200, 900), seed=seed) for seed in range(2)]
    reports = [owner.post_photo(photo, title=f"Wall {n}", description=NOTE) for n, photo in enumerate(photos)]
    smtp.stop()
    mail = send(owner, reports, "client@example.org", id=str(uuid.uuid4()))
    assert mail["as_link"]
    waiting = progress(owner, mail)["client@example.org"]
    assert waiting["state"] == "retrying" and waiting["next_attempt_at"] and "connect" in waiting["error"]
    assert send(owner, reports, "client@example.org", id=mail["id"])["id"] == mail["id"]
    smtp.start()
    received = smtp.wait_for("client@example.org")
    assert received.attachments == {}
    link = re.search(r"http://\S+", received.text)[0]

    share = PageClient(server).open(link)
    assert "é 中 & <b>" in share.text()
    downloads = share.links("Download")
    assert [fetch(url) for url in downloads] == [(200, photo) for photo in photos]
    owner.call("DELETE", f"{PROJECT}/reports/{reports[0]['id']}")
    assert [fetch(url)[0] for url in downloads] == [404, 200] and b"Wall 0" not in fetch(link)[1]

    eventually(lambda: progress(owner, mail)["client@example.org"]["state"] == "sent")
    with closing(sqlite3.connect(server.data / "trigpoint.sqlite")) as database:
        kept = "\n".join(line for table in ["mails", "shares", "jobs"] for line in dump(database, table))
    kept += server.data.with_suffix(".log").read_text()
    assert link.split("/")[-1] not in kept and PASSWORD not in kept

    sender = open_page(owner)
    sender.page.on("dialog", lambda dialog: dialog.accept())
    sender.page.goto("/projects/fields/mail")
    sender.submit("Withdraw")
    assert [fetch(url)[0] for url in [link, downloads[1]]] == [410, 410]
    assert len(smtp.received) == 1


@pytest.mark.parametrize("announces_size", [True, False])
def test_photos_that_the_relay_finds_too_large_go_as_a_link(tmp_path, announces_size):
    small, large = jpeg(), jpeg(size=(1200, 900))
    recipients = [f"client{number}@example.org" for number in range(3)]
    # The photo is under the limit, but its Base64 is not.
    relay = SMTPServer(tmp_path, max_bytes=len(large) * 5 // 4, announces_size=announces_size)
    with relay, Server(tmp_path / "data", *relay.options) as server:
        user = server.add_user("owner")
        user.call("POST", "/api/v1/projects", {"slug": "fields", "preset": "inspection"})
        user.headers["Host"] = host = server.url.removeprefix("http://").replace("127.0.0.1", "localhost")
        mail = send(user, [user.post_photo(large)], *recipients)
        assert {one["state"] for one in progress(user, mail).values()} == {"sent"}
        assert user.call("GET", f"{PROJECT}/mail/{mail['id']}")["as_link"]
        assert [one.attachments for one in relay.received] == [{}] * 3
        assert relay.oversized == (0 if announces_size else 1)
        (link,) = {re.search(r"http://\S+", one.text)[0] for one in relay.received}
        assert link.startswith(f"http://{host}/")
        downloads = PageClient(server).open(link.replace("localhost", "127.0.0.1")).links("Download")
        assert [fetch(url) for url in downloads] == [(200, large)]

        send(user, [user.post_photo(small)], "other@example.org")
        assert relay.wait_for("other@example.org").attachments == {"photo.jpg": small}


@pytest.mark.parametrize(
    ("address", "path", "name"),
    [
        ("https://photos.example.org", "", "photos.example.org"),
        ("https://office.local", "", "example.org"),
        ("https://photos.example.org", "/out.example.org", "out.example.org"),
    ],
)
def test_the_relay_is_greeted_with_a_full_name(tmp_path, smtp, address, path, name):
    smtp.options[1] += path
    with Server(tmp_path / "data", *smtp.options, "--public-url", address) as server:
        server.add_user("owner").call("PATCH", "/api/v1/account", {"email": "owner@example.org"})
        server.add_user("other").call("POST", "/api/v1/password-reset-requests", {"login": "owner"})
        eventually(lambda: smtp.client_names)
    assert smtp.client_names == {name}


def dump(database, table):
    return map(str, database.execute(f"SELECT * FROM {table}"))


@pytest.mark.parametrize(
    ("security", "is_trusted", "state"),
    [("smtps", True, "sent"), ("starttls", False, "retrying"), ("none", True, "retrying")],
)
def test_the_password_goes_only_over_verified_tls(tmp_path, security, is_trusted, state):
    with SMTPServer(tmp_path, security) as smtp:
        if not is_trusted:
            self_signed(tmp_path, "other")[0].replace(smtp.certificate)
        with Server(tmp_path / "data", *smtp.options) as server:
            user = server.add_user("owner")
            user.call("POST", "/api/v1/projects", {"slug": "fields", "preset": "inspection"})
            name = "Süd 中 " + "x" * 60
            mail = send(user, [user.post_photo(jpeg(), file_name=f"{name}.exe")], "client@example.org")
            assert progress(user, mail)["client@example.org"]["state"] == state
    assert smtp.logins == (state == "sent")
    assert [list(mail.attachments) for mail in smtp.received] == [[f"{name}.jpg"]] * (state == "sent")


def test_someone_resets_their_own_password(smtp, server, owner):
    owner.call("PATCH", "/api/v1/account", {"email": "owner@example.org"})
    owner.send("POST", "/api/v1/password-reset-requests", b'{"login":"owner"}', {"Host": "elsewhere.invalid"})
    assert f"{server.url}/reset/" in smtp.wait_for("owner@example.org").text
    smtp.received.clear()

    page, answers = PageClient(server), set()
    for login in ["nobody", "OWNER@example.org"]:
        page.open("/sign-in").follow("Forgot your password?")
        answers.add(page.submit("Send me a link", {"User name or e-mail address": login}).html)
    assert len(answers) == 1

    page.open(re.search(r"http://\S+", smtp.wait_for("owner@example.org").text)[0])
    assert page.submit("Set password", {"New password": "a new pass phrase"}).links("Account of owner")


def test_without_smtp_the_share_sheet_gets_the_files(owner, open_page):
    photo = jpeg()
    address = "/projects/fields/mail?reports=" + owner.post_photo(photo, description=NOTE)["id"]
    page = open_page(owner).page
    page.goto(address)
    expect(page.get_by_role("heading", name="This server cannot send e-mail")).to_be_visible()
    expect(page.get_by_role("link", name="Download photo.jpg")).to_be_visible()
    expect(page.get_by_role("button", name="Open the share sheet")).to_be_hidden()

    page.add_init_script("navigator.canShare = () => true; navigator.share = async (data) => { window.shared = data }")
    page.goto(address)
    page.get_by_role("button", name="Open the share sheet").click()
    summary = "window.shared && [shared.text, shared.files.map((file) => [file.name, file.size])]"
    text, files = eventually(lambda: page.evaluate(summary))
    assert NOTE in text and files == [["photo.jpg", len(photo)]]


def test_the_console_shares_many_photos_in_parts(owner, open_page):
    ids = [owner.post_photo(jpeg(size=(64, 48), seed=seed))["id"] for seed in range(11)]
    page = open_page(owner).page
    page.add_init_script(CHROMIUM_SHARE_SHEET)
    page.goto("/projects/fields/mail?reports=" + ",".join(ids))
    page.get_by_role("button", name="Open the share sheet").click()
    page.get_by_role("button", name="Share part 2 of 2").click()
    eventually(lambda: page.evaluate("shares.map(share => share.names.length)") == [10, 1])
