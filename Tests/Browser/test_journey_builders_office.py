"""A project manager runs 40 jobs with two crews, and gives two clients a gallery each."""

import re

from harness import eventually, fetch, follow
from photos import jpeg
from playwright.sync_api import expect

API = "/api/v1/projects/depot"
PHONE = {"viewport": {"width": 390, "height": 844}}


def job_table():
    rows = [f"{2000 + n};House {n};Client {n};{'North' if n % 2 else 'South'};52,{n:02};4,9;" for n in range(3, 41)]
    rows += ["2001;School;Town council;North;52,01;4,9;Roof", "2002;Zanzibar clinic;Quixote trust;South;52,02;4,9;"]
    return "\r\n".join(["Job No;Job name;Customer;Crew;Lat;Lon;Checklist", *rows]).encode("utf-8-sig")


def send(user, job, title, day, **report):
    photo = jpeg((52.01, 4.9), 90, f"2026:05:{day:02} 10:00:00", seed=title, smooth=True)
    fields = {"job_number": job, "vendor_number": "Secret vendor", "category": "progress"}
    return user.post_photo(photo, "depot", title=title, fields=fields, **report)


def open_job(office, typed):
    office.follow("Jobs")
    office.submit("Find", {"Search the jobs": typed})
    expect(office.page.locator(".job-card")).to_have_count(1)
    follow(office.page.locator(".job-card"))


def share(office, typed):
    open_job(office, typed)
    office.follow("Share with the client")
    office.page.get_by_label("Category").check()
    office.page.get_by_label("Downloads").select_option("stamped")
    office.submit("Make the link")
    return office.page.get_by_label("The client\u2019s link").input_value()


def crawl(client, link):
    """Follows every link of a gallery. Returns the text of its pages, and the photos in their addresses."""
    text, waiting, seen = "", [link], set()
    while waiting:
        client.page.goto(waiting.pop())
        text += client.page.content()
        urls = client.page.evaluate("[...document.links, ...document.images].map(each => each.href ?? each.src)")
        assert [url for url in urls if not url.startswith(link)] == []
        for url in set(urls) - seen:
            seen.add(url)
            assert fetch(url)[0] == 200
            if "/photos" not in url:
                waiting.append(url)
    return text, set(re.findall(r"/photos/([0-9a-f-]{36})/", " ".join(seen)))


def photo_ids(*reports):
    return {report["properties"]["photos"][0]["id"] for report in reports}


def test_two_clients_each_see_their_own_job_and_nothing_of_the_other(smtp, server, open_page):
    manager, ada, bob = server.add_user("manager", "--email", "pm@example.org"), *map(server.add_user, ["ada", "bob"])
    manager.call("POST", "/api/v1/projects", {"slug": "depot", "name": "Depot", "preset": "site"})
    manager.call("PATCH", API, {"features": {"own_jobs_only": True}})
    for user in ada, bob:
        manager.call("PUT", f"{API}/members/{user.name}", {"role": "contributor"})
    ada.call("PATCH", "/api/v1/account", {"real_name": "Ada Byron"})
    office = open_page(manager)
    page = office.page

    follow(page.get_by_role("link", name="Depot"))
    office.follow("Import")
    page.get_by_label("File").set_input_files({"name": "jobs.csv", "mimeType": "", "buffer": job_table()})
    office.submit("Check the file")
    with page.expect_navigation():
        page.get_by_role("button", name=re.compile("^Import")).click()
    office.follow("Jobs")
    expect(page.locator(".job-card")).to_have_count(40)
    office.follow("Crews")
    for crew, person in [("North", "Ada Byron (ada)"), ("South", "bob")]:
        office.follow(f"Edit {crew}")
        page.get_by_label(person, exact=True).check()
        office.submit("Save crew")
    assert len(ada.call("GET", f"{API}/jobs")["items"]) == 20

    open_job(office, "school")
    office.follow("Edit")
    page.get_by_text("Draw the site").click()
    for x, y in [(60, 60), (260, 60), (160, 200)]:
        page.get_by_role("region", name="Map to draw on").click(position={"x": x, "y": y})
    office.submit("Save job")
    [[ring]] = manager.call("GET", f"{API}/jobs?q=school")["items"][0]["outline"]["coordinates"]
    assert len(ring) == 4 and all(abs(east - 4.9) + abs(north - 52.01) < 0.01 for east, north in ring)

    office.follow("Settings")
    office.follow("Alerts")
    page.get_by_label("manager", exact=True).check()
    office.submit("Add alert", {"Has the value": "safety"})
    ada.post_photo(jpeg(), "depot", fields={"job_number": "2003", "category": "safety"})
    assert "Category: safety, 2003 House 3" in smtp.wait_for("pm@example.org").text

    walls = send(ada, "2001", "Walls", 4)
    roof = send(ada, "2001", "Roof on", 20, shot="Roof", before=min(photo_ids(walls)))
    mistyped, astray = send(ada, "20011", "Windows", 21), send(ada, "2001", "Zanzibar yard", 22)
    ward = send(bob, "2002", "Zanzibar ward", 5)
    assert [report["id"] for report in bob.reports("depot")] == [ward["id"]]

    office.follow("Jobs")
    office.follow("Merge Job 20011")
    office.submit("Merge", {"The job that stays": "2001"})
    expect(page.get_by_role("heading", level=1)).to_have_text("2001 School")
    expect(page.get_by_text("1 of 1 taken")).to_be_visible()
    expect(page.get_by_role("complementary")).to_contain_text("Ada Byron")
    expect(page.locator(".scene-map .pin.numbered")).to_have_count(4)
    page.get_by_label("Tick Zanzibar yard").check()
    office.follow("Move")
    office.submit("Move", {"Job number": "2002"})
    expect(page.get_by_role("heading", level=1)).to_have_text("Move 1 report to another client?")
    follow(page.get_by_role("button", name=re.compile(r"^Move to 2002")))
    expect(page.locator(".photo-card")).to_have_count(2)

    school, clinic = share(office, "2001"), share(office, "quixote")
    council, trust = open_page(**PHONE), open_page(**PHONE)
    council.page.goto(school)
    expect(council.page.get_by_text("No photos yet")).to_be_visible()
    for report in walls, roof, mistyped, ward, astray:
        manager.call("POST", f"{API}/reports/{report['id']}/reviews", {"action": "approve"})
    send(ada, "2001", "Not approved", 23)

    text, photos = crawl(council, school)
    assert photos == photo_ids(walls, roof, mistyped)
    assert not re.search(r"Zanzibar|Quixote|\b2002 |Secret vendor|Not approved|Byron|Depot", text)
    council.page.goto(school)
    council.follow("Before and after")
    expect(council.page.get_by_role("main")).to_contain_text("Before: 4 May 2026")
    text, photos = crawl(trust, clinic)
    assert photos == photo_ids(ward, astray) and not re.search("School|Walls|council", text)

    # Nothing that happens in the other job changes a byte of this gallery, whatever is asked of it.
    before = fetch(school)
    manager.call("POST", f"{API}/reports/{send(bob, '2002', 'More', 6)['id']}/reviews", {"action": "approve"})
    for query in ["", "?q=zanzibar", "?field.job_number=2002", f"?job={ward['properties']['job']['id']}"]:
        assert fetch(school + query) == before
    for path in [f"reports/{ward['id']}", *(f"photos/{min(photo_ids(ward))}/{n}" for n in ["preview", "download"])]:
        assert fetch(f"{school}/{path}")[0] == 404

    office.submit("Save")
    page.on("dialog", lambda dialog: dialog.accept())
    office.submit("Revoke")
    assert [fetch(link)[0] for link in (school, clinic)] == [200, 410]
    log = server.data.with_suffix(".log")
    eventually(lambda: "/gallery/-" in log.read_text())
    assert not any(link.rpartition("/")[2] in log.read_text() for link in (school, clinic))
