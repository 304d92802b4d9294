"""A campaign goes from its opening to a result that nobody can change, and the press gets its copy."""

import csv
import io

import requests
from community import API, HERE, found, join
from council import mails_to
from photos import jpeg
from PIL import ExifTags, Image
from playwright.sync_api import expect


def test_a_jury_decides_and_the_result_survives_tampering(smtp, server, open_page, audit):
    owner, juror = found(server, "campaign", name="Light on water"), server.add_user("juror")
    office = open_page(owner)
    office.page.on("dialog", lambda question: question.accept())
    office.page.goto("/projects/town/decide")
    office.submit("Add to the jury", {"Nickname or user name": "juror"})
    people, entries = {name: join(server, name) for name in ["ada", "bo", "cy", "voter"]}, {}
    for seed, (name, title) in enumerate([("ada", "Heron"), ("bo", "Barge"), ("cy", "=Lock")]):
        people[name].call(
            "PUT", f"{API}/entrant", {"real_name": f"{name.title()} Vos", "contact": f"{name}@example.org"}
        )
        entries[title] = people[name].post_photo(jpeg(seed=seed, smooth=True), "town", title=title, **HERE)["id"]
        for voter in [name, "voter"]:
            people[voter].call("PUT", f"{API}/reports/{entries[title]}/vote", {"value": 1})

    jury = open_page(juror)
    jury.page.goto("/projects/town/jury")
    audit.check(jury.page, "The jury's page")
    for title, score in [("Heron", "9"), ("Barge", "9"), ("=Lock", "4")]:
        expect(jury.page.get_by_role("main")).not_to_contain_text("ada")
        card = jury.page.get_by_role("article").filter(has_text=title)
        card.get_by_label(score, exact=True).check()
        card.get_by_label("Put it on the shortlist").check()
        expect(card.get_by_role("status")).to_have_text("Saved.")
    jury.page.reload()
    expect(jury.page.get_by_role("navigation", name="Jury")).to_have_text("To score (0)All entries (3)Shortlist (3)")

    office.page.goto("/projects/town/decide")
    expect(office.page.get_by_role("button", name="Publish the result")).to_have_count(0)
    owner.call("PATCH", API, {"community": {"closes_on": "2020-01-01"}})
    office.page.reload()
    audit.check(office.page, "Deciding")
    office.page.get_by_label("Winning places").select_option("1")
    expect(office.page.get_by_role("button", name="Publish the result")).to_be_disabled()
    office.submit("Show", {"A few words for the results page": "Thank you all."})
    office.submit("Publish the result")
    for name, title in [("ada", "Heron"), ("bo", "Barge")]:
        assert f"“{title}” has won place 1" in mails_to(smtp, f"{name}@example.org", 1)[0].text

    for name, method, path, body in [
        ("ada", "PATCH", f"reports/{entries['Heron']}", {"title": "Changed"}),
        ("ada", "PUT", f"reports/{entries['=Lock']}/vote", {"value": 1}),
    ]:
        reply = requests.request(method, f"{server.url}{API}/{path}", json=body, headers=people[name].headers)
        assert reply.status_code == 409
    # The results page would go on asking for the picture that is about to be erased.
    office.page.goto("/account")
    for leaver in ["voter", "bo"]:
        people[leaver].send("POST", "/api/v1/account/deletion", b"{}")

    visitor = open_page(viewport={"width": 390, "height": 800})
    visitor.page.goto("/projects/town/leaderboard")
    expect(visitor.page.locator(".post-grid > li")).to_have_text(
        [
            "Joint place 1HeronAda Vos9.00 out of 10",
            "Joint place 1Withdrawn9.00 out of 10",
            "Place 3=Lockcy",
        ]
    )
    audit.check(visitor.page, "The results")
    assert "@example.org" not in visitor.page.content() + requests.get(f"{server.url}{API}/result").text
    assert [mail for mail in smtp.received if mail.recipient == "cy@example.org"] == []

    office.page.goto("/projects/town/decide")

    def table(name, *columns):
        text = office.download(f"{name} (csv)").path().read_text("utf-8-sig")
        return sorted(tuple(row[column] for column in columns) for row in csv.DictReader(io.StringIO(text)))

    assert table("Entries", "title", "contact", "votes_up", "place") == [
        ("'=Lock", "cy@example.org", "1", "3"),
        ("Heron", "ada@example.org", "1", "1"),
    ]
    assert table("Scores", "juror", "score") == [("juror", "4"), ("juror", "9")]
    assert len(votes := table("Votes", "voter")) == 2 and len(set(votes)) == 1


def test_the_press_gets_the_full_size_with_its_credit_and_blackouts_and_no_position(server, open_page):
    found(server, "campaign")
    ada = join(server, "ada")
    ada.call("PUT", f"{API}/entrant", {"real_name": "Åda <Vos> (NL)", "contact": "0123"})
    original = jpeg((52.375, 4.875), 90, "2026:05:01 10:00:00", orientation=6, size=(3200, 2400), smooth=True)
    retouch = {"blackouts": [{"x": 0, "y": 0, "width": 0.5, "height": 0.25}]}
    free = ada.post_photo(original, "town", title="Heron", licence="CC-BY-4.0", retouches=[retouch])
    reserved = ada.post_photo(jpeg(), "town", title="Barge")["properties"]["photos"][0]["id"]
    assert requests.get(f"{server.url}{API}/photos/{reserved}/press").status_code == 404

    desk = open_page()
    desk.page.goto("/projects/town/press")
    credit = desk.page.get_by_label("Credit").input_value()
    assert credit == f"“Heron” by Åda <Vos> (NL), CC BY 4.0, {server.url}/projects/town/reports/{free['id']}"
    copy = Image.open(desk.download("Download").path())
    exif, xmp = copy.getexif(), copy.info["xmp"].decode()
    assert copy.size == (2400, 3200) and exif.get(ExifTags.Base.Orientation, 1) == 1
    assert max(copy.getpixel((600, 400))) < 5 < max(copy.getpixel((1800, 2400)))
    assert exif.get_ifd(ExifTags.IFD.GPSInfo) == {} and "GPS" not in xmp and b"2026:05" not in copy.info["exif"]
    assert "da <Vos> (NL)" in exif[ExifTags.Base.Artist]
    assert "<rdf:li>Åda &lt;Vos&gt; (NL)</rdf:li>" in xmp and "creativecommons.org/licenses/by/4.0" in xmp
