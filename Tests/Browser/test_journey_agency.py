"""An officer enrols 30 farmers, gives them 100 parcels, catches those who cheat, chases the rest and exports."""

import csv
import io
import json
import re
import uuid
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from harness import PASSWORD, User, eventually, run
from land import API, open_task, take_photos
from parcels import hundred_parcels
from photos import jpeg
from PIL import Image, ImageOps
from playwright.sync_api import expect

# Sets the phone's clock by `localStorage.days`. The page's uptime cannot be set.
SETTABLE_CLOCK = """
    const TrueDate = Date, now = () => TrueDate.now() + 86_400_000 * Number(localStorage.days ?? 0);
    window.Date = class extends TrueDate {
        constructor(...given) { super(...(given.length ? given : [now()])); }
        static now = now;
    };
"""


def import_table(office, folder, text):
    (file := folder / "table.csv").write_text(text)
    office.page.get_by_label("File").set_input_files(file)
    office.submit("Check the file")
    office.submit("Import")


def mails_to(smtp, number, count):
    def received():
        mails = [mail for mail in smtp.received if mail.recipient == f"farmer{number}@example.org"]
        return len(mails) >= count and mails

    return eventually(received)


def link_in(mail):
    return urlsplit(re.search(r"http://\S+", mail.text)[0]).path


def join_by_api(smtp, server, number):
    account = {"name": f"farmer{number}", "email": f"farmer{number}@example.org", "password": PASSWORD}
    secret = link_in(mails_to(smtp, number, 1)[0]).split("/")[-1]
    stranger = User("", server.url, "")
    stranger.headers = {}
    joined = stranger.call("POST", "/api/v1/join", {"secret": secret, "account": account})
    return User(account["name"], server.url, joined["session"]["token"])


def join_on_phone(phone, link, name):
    phone.page.goto(link)
    expect(phone.page.get_by_label("Full name")).to_have_value(name)
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.button("Create account and join").click()
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    eventually(lambda: phone.stored("tasks"))


def answer(farmer, name, **work):
    (task,) = [task for task in farmer.call("GET", f"{API}/tasks")["items"] if task["name"] == name]
    farmer.call("POST", f"{API}/tasks/{task['id']}/steps", {"step": "provide", **work})


def answer_on_phone(phone, name):
    sheet = open_task(phone, name)
    take_photos(phone, 1)
    phone.button("Send", exact=True).click()
    return sheet.locator(".task-state")


def test_an_agency_enrols_chases_catches_cheats_and_exports(
    smtp, server, owner, open_page, open_phone, audit, tmp_path
):
    parcels = hundred_parcels(tmp_path)
    owner.send("POST", f"{API}/area-import", parcels.file.read_bytes())
    office = open_page(owner)
    page = office.page
    page.goto("/projects/fields/members")
    office.follow("Import people")
    people = [f"Boer {n};{f'farmer{n}@example.org' if n > 1 else ''};NL-{n:03}" for n in range(30)]
    import_table(office, tmp_path, "\n".join(["Naam;E-mail;Relatienummer", *people]))
    office.follow("Show the members")
    office.submit("Make letters to print", {})
    expect(page.locator(".letter")).to_have_count(2)
    audit.check(page, "letters")
    page.locator(".letter", has_text="NL-000").get_by_role("img").screenshot(path=tmp_path / "code.png")
    letter_link = urlsplit(run("zbarimg", "--raw", "-q", "--nodbus", tmp_path / "code.png").strip()).path
    page.pdf(path=tmp_path / "letters.pdf")
    assert re.search(r"Pages:\s+2\n", run("pdfinfo", tmp_path / "letters.pdf"))
    assert "Dear Boer 29," in mails_to(smtp, 29, 1)[0].text

    # The first five tasks are about the meadow. Farmer 29 is late with all three of hers.
    today = datetime.now(UTC)
    rows = ["Ref,Task,Farmer,Parcel,Due,Photos,Shutter only,Claim"]
    for n in range(100):
        due, area = (today + timedelta(-30 if n % 30 == 29 else 30)).date(), parcels.numbers[0] if n < 5 else n + 1
        rows.append(
            f"T{n},Check {n:02},NL-{n % 30:03},Area {area},{due},{int(n != 3)},{'yes' if n < 3 else 'no'},C-{7000 + n}"
        )
    office.follow("Tasks")
    office.follow("Import")
    import_table(office, tmp_path, "\n".join(rows))
    expect(page.get_by_role("main")).to_contain_text("kept with each task, and hidden from its assignee: “Claim”")
    news = mails_to(smtp, 2, 2)[1]
    assert (
        news.message["Subject"] == "Fields: News of 4 of your tasks"
        and f"Parcel: Area {parcels.numbers[0]}" in news.text
    )

    honest = open_phone(receiver=parcels.middle_of_meadow)
    join_on_phone(honest, letter_link, "Boer 0")
    honest.turn(0, 90, 0)
    expect(answer_on_phone(honest, "Check 00")).to_have_text("Answered")
    honest.button("Close").click()

    # Farmer 2 sets her clock back with no signal, and puts it right before she sends.
    cheat = open_phone(receiver=parcels.middle_of_meadow, script=SETTABLE_CLOCK, camera=(480, 360))
    join_on_phone(cheat, link_in(news), "Boer 2")
    cheat.go_offline()
    cheat.page.evaluate("localStorage.days = -3")
    cheat.page.reload()
    sheet = open_task(cheat, "Check 02")
    expect(sheet).to_contain_text("only photos from the app’s own camera")
    cheat.button("Take photos").click()
    expect(cheat.page.get_by_label("Pick photos")).to_have_count(0)
    for count in [1, 2]:
        cheat.button("Take photo", exact=True).click()
        expect(cheat.button(f"Done: {count} photo")).to_be_enabled()
    cheat.button("Done:").click()
    cheat.page.evaluate("localStorage.days = 0")
    cheat.button("Send", exact=True).click()
    cheat.go_online()
    expect(sheet.locator(".task-state")).to_have_text("Answered", timeout=60_000)

    # Farmer 3 walks a field of the same shape 680 m to the north, and farmer 4 doctors an old photo.
    walker, copier = join_by_api(smtp, server, 3), join_by_api(smtp, server, 4)
    corners = [{**corner, "latitude": corner["latitude"] + 680 / 111_250} for corner in parcels.edge_of_meadow]
    points = [corner | {"time": (today + timedelta(minutes=n)).isoformat()} for n, corner in enumerate(corners)]
    answer(walker, "Check 03", paths=[walker.call("PUT", f"{API}/paths/{uuid.uuid4()}", {"points": points})["id"]])
    walker.post_photo(old := jpeg(seed=9, smooth=True))
    doctored, exif = io.BytesIO(), Image.open(io.BytesIO(jpeg(tuple(parcels.middle_of_meadow.values())))).getexif()
    ImageOps.mirror(Image.open(io.BytesIO(old)).crop((90, 20, 600, 410))).rotate(90, expand=True).save(
        doctored, "JPEG", exif=exif
    )
    answer(copier, "Check 04", reports=[copier.post_photo(doctored.getvalue())["id"]])

    eventually(
        lambda: sum("worst_finding" in task for task in owner.call("GET", f"{API}/tasks?state=provided")["items"]) == 4
    )
    office.follow("Tasks")
    expect(page.get_by_role("row", name="Check 00")).to_contain_text("1 photo, nothing found")
    office.follow("With findings 3")
    expect(page.locator("tbody tr")).to_have_text([re.compile(f"Check 0{n}.*Boer {n}") for n in [2, 3, 4]])
    for name, texts in [
        ("Check 02", ["Clock was set back", "C-7002", "NL-002"]),
        ("Check 03", ["Walked outside the parcel"]),
        ("Check 04", ["Looks like an earlier photo", "Inside the parcel, by its metadata"]),
    ]:
        office.follow(name)
        for text in texts:
            expect(page.get_by_role("main")).to_contain_text(text)
        office.submit("Decline", {"Message to the assignee": f"{name} is not right"})
        office.follow("Tasks")
    assert "“Check 04 is not right”" in mails_to(smtp, 4, 3)[2].text

    office.submit("Show", {"Search": "c-7000"})
    page.get_by_label("Tick Check 00").check()
    audit.check(page, "ticked tasks")
    page.once("dialog", lambda dialog: dialog.accept())
    office.submit("Accept")
    expect(page.locator("tbody tr")).to_contain_text(["Accepted"])
    office.follow("Overdue 3")
    page.get_by_label("Tick all").check()
    office.submit("Remind")
    assert [mail.text.count("is overdue") for mail in mails_to(smtp, 29, 3)] == [0, 0, 3]
    page.get_by_label("Tick all").check()
    office.submit("Extend", {"New due date": str((today + timedelta(14)).date())})
    expect(page.get_by_role("main")).to_contain_text("No task matches")

    table = owner.send("GET", f"{API}/export?format=csv&layer=tasks").decode("utf-8-sig")
    decisions = {row["reference"]: row for row in csv.DictReader(io.StringIO(table))}
    keys = ["state", "assignee_reference", "task.Claim", "finding_clocks"]
    assert len(decisions) == 100 and [[decisions[task][key] for key in keys] for task in ["T0", "T2", "T99"]] == [
        ["accepted", "NL-000", "C-7000", "good: Clocks agree"],
        ["declined", "NL-002", "C-7002", "bad: Clock was set back"],
        ["new", "NL-009", "C-7099", ""],
    ]
    (report,) = owner.call("GET", f"{API}/reports?task={decisions['T2']['id']}")["features"]
    first, second = (photo["signature"]["record"] for photo in report["properties"]["photos"])
    assert json.loads(second)["previous"] == run("sha256sum", input=first)[:64]

    (bundle := tmp_path / "bundle.zip").write_bytes(owner.send("GET", f"{API}/export?format=evidence"))
    auditor = open_page()
    auditor.page.goto("/verify")
    auditor.page.goto(auditor.download("Save this page").path().rename(tmp_path / "saved.html").as_uri())
    auditor.page.context.set_offline(True)
    auditor.drop(bundle)
    expect(auditor.page.get_by_role("status").get_by_role("heading")).to_have_text("The bundle is intact")
