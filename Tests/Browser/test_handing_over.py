"""Progress reports and stamped copies, as Poppler and Pillow read them."""

import io
import re
import uuid
import zipfile

import pytest
from harness import fetch, run, trigpoint
from PIL import Image

API = "/api/v1/projects/depot"
BOX = {"kind": "box", "colour": "red", "at": {"x": 0.25, "y": 0.25}, "to": {"x": 0.75, "y": 0.75}}


def plain(colour, size=(1200, 900), form="JPEG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, form)
    return file.getvalue()


@pytest.fixture
def office(server):
    """The owner of a job with five approved photos, of which the first has a red box, and one that waits."""
    office = server.add_user("zanzibar")
    office.call("POST", "/api/v1/projects", {"slug": "depot", "preset": "site"})
    office.call("PUT", f"{API}/jobs/{uuid.uuid4()}", {"number": "7", "name": "School", "client": "Town council"})
    office.call("PUT", f"{API}/letterhead", {"firm": "Bright & Söhne"})
    office.send("PUT", f"{API}/letterhead/logo", plain("blue", (300, 100), "PNG"))
    for number in range(6):
        report = office.post_photo(
            plain((200, 200, 200 + number)),
            "depot",
            title=f"Wall {'ABCDEF'[number]}",
            description="Pointed. " * 500,
            latitude=52.375,
            longitude=4.875,
            fields={"job_number": "7", "price": "Quixote"},
            marks=[[BOX] if number == 0 else []],
        )
        if number < 5:
            office.call("POST", f"{API}/reports/{report['id']}/reviews", {"action": "approve"})
    return office


def count_red(image):
    return sum(count for count, (r, g, _) in image.convert("RGB").getcolors(1 << 24) if r > 200 and g < 110)


def looks(jpeg):
    """Whether a copy has the red box, and whether it has the stamp's dark band."""
    image = Image.open(io.BytesIO(jpeg))
    assert image.size == (1200, 900) and not image.getexif()
    return count_red(image) > 1000, image.getpixel((1195, 895))[0] < 120


@pytest.mark.parametrize(("per_page", "pages"), [(1, 6), (2, 4), (4, 3)])
def test_a_progress_report_has_the_approved_photos_and_nothing_internal(office, tmp_path, per_page, pages):
    pdf = tmp_path / "report.pdf"
    options = ["--title=Week 19", "--summary=The walls are up.", f"--per-page={per_page}", "--field=job_number=7"]
    options += ["--notes"] if per_page > 1 else []
    trigpoint(
        "export", "--project=depot", "--format=progress", *options, "--output", pdf, user=office
    ).check_returncode()

    text = run("pdftotext", pdf, "-")
    cover = text.split("\f")[0]
    for words in ["Bright & Söhne", "Week 19", "7 School", "Town council", "The walls are up.", f"Page 1 of {pages}"]:
        assert words in cover
    assert text.count("\f") == pages
    assert ("Pointed." in text) == (per_page > 1)
    assert sorted(re.findall(r"Wall ([A-Z])", text)) == list("ABCDE")
    assert not re.search(r"Quixote|zanzibar|SHA|UTC|[0-9a-f]{16}|\d\d:\d\d", text)
    assert len(run("pdfimages", "-list", "-l", 1, pdf).splitlines()[2:]) == 2
    run("pdftoppm", "-r", 50, "-f", 2, "-l", 2, "-singlefile", "-png", pdf, tmp_path / "page")
    assert count_red(Image.open(tmp_path / "page.png")) > 100


def test_copies_carry_a_stamp_and_marks_only_when_asked(smtp, office):
    report = office.reports("depot")[-1]
    photo = report["properties"]["photos"][0]
    for query, expected in [("", (False, False)), ("stamp=true", (False, True)), ("marks=true", (True, False))]:
        assert looks(office.send("GET", f"{API}/photos/{photo['id']}/copy?{query}")) == expected

    def only_photo(archive):
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            [name] = [name for name in files.namelist() if name.endswith(".jpg")]
            return files.read(name)

    archive = office.send("GET", f"{API}/export?format=zip&stamp=true&marks=true&reports={report['id']}")
    assert looks(only_photo(archive)) == (True, True)
    draft = {"name": "Walls", "filter": "q=gable", "allows_downloads": True, "stamps_downloads": True}
    office.call("PATCH", f"{API}/reports/{report['id']}", {"title": "Gable"})
    gallery = office.call("POST", f"{API}/galleries", draft)
    assert looks(only_photo(fetch(f"{gallery['url']}/photos.zip")[1])) == (False, True)

    mail = {"subject": "Walls", "stamp": True, "marks": True}
    office.call("POST", f"{API}/mail", mail | {"reports": [report["id"]], "recipients": ["a@example.org"]})
    assert [looks(file) for file in smtp.wait_for("a@example.org").attachments.values()] == [(True, True)]
    everything = [each["id"] for each in office.reports("depot")]
    office.call("POST", f"{API}/mail", mail | {"reports": everything, "recipients": ["b@example.org"]})
    link = re.search(r"http://\S+", smtp.wait_for("b@example.org").text)[0]
    assert looks(fetch(f"{link}/photos/{photo['id']}/original")[1]) == (True, True)
    assert office.send("GET", photo["original_url"]) == plain((200, 200, 200))
