"""What a stranger gets of a litter report's photo while the models work, fail or are missing."""

import io
import os
import signal
from contextlib import suppress
from pathlib import Path

import numpy
import pytest
from community import API, AT_HERE, HERE, found, release_all, sheet
from harness import PASSWORD, Server, eventually, fetch, trigpoint
from page_client import PageClient
from PIL import ExifTags, Image, ImageDraw
from playwright.sync_api import expect
from recognition import FACE_MODEL, MODELS, as_jpeg, link_small_models, needs_models, patiently, signs

pytestmark = needs_models
SIZES = ["thumbnail", "card", "preview"]
PICTURE, BOXES = signs()
# A small spot is no writing, and only a sharp picture keeps its colour.
SPOT = [994, 294, 12, 12]
ImageDraw.Draw(PICTURE).circle((1000, 300), 14, "red")


@pytest.fixture
def models(tmp_path):
    return link_small_models(tmp_path / "models")


@pytest.fixture
def server(tmp_path, tiles, models):
    with Server(tmp_path / "data", "--tile-url", tiles.url, "--models", models) as server:
        yield server


def post_signs(owner):
    return owner.post_photo(as_jpeg(PICTURE), "town", title="Dumped sofa", **HERE)


def pixels(picture, box):
    left, top, width, height = (side * picture.width / PICTURE.width for side in box)
    return numpy.asarray(picture.crop((left, top, left + width, top + height)))


def is_black(picture, box):
    return pixels(picture, box).max() < 24


def public_picture(server, report, size="preview"):
    status, body = fetch(f"{server.url}{API}/photos/{report['properties']['photos'][0]['id']}/{size}")
    assert status == 200
    return Image.open(io.BytesIO(body))


def public_look(server, report, size="preview"):
    picture = public_picture(server, report, size)
    if pixels(picture, SPOT)[..., 1].mean() > 60:
        return "blurred"
    return "hidden" if all(is_black(picture, box) for box in BOXES) else "exposed"


def public_looks(server, report):
    return {public_look(server, report, size) for size in SIZES}


def wait_until_hidden(server, owner, report):
    def is_checked():
        assert public_look(server, report) != "exposed"
        [photo] = owner.call("GET", f"{API}/reports/{report['id']}")["properties"]["photos"]
        return photo["hiding"] == "automatic"

    patiently(is_checked)
    assert public_looks(server, report) == {"hidden"}


def workers(server):
    """The process ids of the server's own recognition workers."""
    pids = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
            if parent == server.process.pid and b"recognition-worker" in (process / "cmdline").read_bytes():
                pids.append(int(process.name))
    return pids


def maps_the_runtime(pid):
    return "libonnxruntime" in Path(f"/proc/{pid}/maps").read_text()


def paused_worker(server):
    """Pauses the worker in the middle of its first photo."""
    [pid] = patiently(lambda: [pid for pid in workers(server) if maps_the_runtime(pid)])
    os.kill(pid, signal.SIGSTOP)
    return pid


def admin_page(server):
    """Returns a function that loads the admin's page on recognition, and gives its text."""
    admin = server.add_user("admin", "--admin")
    client = PageClient(server).open("/sign-in")
    client.submit("Sign in", {"User name or e-mail address": admin.name, "Password": PASSWORD})
    return lambda: client.open("/recognition").text()


def doctor(server, models):
    """The doctor's exit status, and its line on recognition."""
    done = trigpoint("doctor", "--data", server.data.with_name("other"), "--models", models)
    [line] = [line for line in done.stdout.splitlines() if " recognition" in line[:25]]
    return done.returncode, line


def test_a_photo_is_blurred_and_then_public_with_its_writing_hidden_while_the_text_waits(server):
    owner = found(server, "litter")
    report = post_signs(owner)
    worker = paused_worker(server)
    assert public_looks(server, report) == {"blurred"}

    os.kill(worker, signal.SIGCONT)
    wait_until_hidden(server, owner, report)
    visitor = PageClient(server).open(f"/projects/town/reports/{report['id']}")
    assert "This report waits for a check" in visitor.text()
    assert "Dumped sofa" not in visitor.html and "SERIAL" not in visitor.html
    own = Image.open(io.BytesIO(owner.send("GET", report["properties"]["photos"][0]["preview_url"])))
    assert not any(is_black(own, box) for box in BOXES)
    assert len(owner.call("GET", f"{API}/reports?q=40417")["features"]) == 1


def test_only_a_worker_without_a_network_holds_the_models_and_it_ends_when_idle(server):
    owner = found(server, "litter")
    assert workers(server) == []
    report = post_signs(owner)
    worker = paused_worker(server)

    opened = {os.readlink(file) for file in Path(f"/proc/{worker}/fd").iterdir()}
    local = {f"socket:[{line.split()[6]}]" for line in Path("/proc/net/unix").read_text().splitlines()}
    [channel] = [name for name in opened if name.startswith("socket:")]
    assert channel in local
    assert "Seccomp:\t2" in Path(f"/proc/{worker}/status").read_text()
    assert not maps_the_runtime(server.process.pid)

    os.kill(worker, signal.SIGCONT)
    wait_until_hidden(server, owner, report)
    eventually(lambda: not workers(server))
    assert not maps_the_runtime(server.process.pid)


@pytest.mark.parametrize("is_released", [False, True], ids=["held", "released"])
def test_a_killed_worker_publishes_nothing_and_the_photo_is_tried_again(server, is_released):
    owner, status = found(server, "litter"), admin_page(server)
    report = post_signs(owner)
    worker = paused_worker(server)
    if is_released:
        release_all(owner)
    os.kill(worker, signal.SIGKILL)

    eventually(lambda: worker not in workers(server))
    second = paused_worker(server)
    assert public_looks(server, report) == {"blurred"}
    assert "Photos that failed" in status()

    os.kill(second, signal.SIGCONT)
    wait_until_hidden(server, owner, report)
    assert "Photos that failed" not in status()


def test_a_damaged_model_publishes_nothing_and_is_named_until_it_is_mended(server, models):
    damaged = bytearray((MODELS / FACE_MODEL).read_bytes())
    damaged[len(damaged) // 2] ^= 1
    (models / FACE_MODEL).unlink()
    (models / FACE_MODEL).write_bytes(damaged)
    owner, status = found(server, "litter"), admin_page(server)
    report = post_signs(owner)

    patiently(lambda: "Not working" in status())
    assert f"{FACE_MODEL} is damaged" in status()
    assert public_looks(server, report) == {"blurred"}
    code, line = doctor(server, models)
    assert code != 0 and f"{FACE_MODEL} is damaged" in line

    (models / FACE_MODEL).write_bytes((MODELS / FACE_MODEL).read_bytes())
    wait_until_hidden(server, owner, report)
    eventually(lambda: "Not working" not in status())
    assert "faces and writing are found. Search by picture is off" in doctor(server, models)[1]


def test_models_that_arrive_later_are_used_without_a_restart(tmp_path):
    models = tmp_path / "models"
    with Server(tmp_path / "data", "--tile-url", "", "--models", models) as server:
        owner, status = found(server, "litter"), admin_page(server)
        report = post_signs(owner)
        assert public_looks(server, report) == {"blurred"}
        assert status().count("StateOff") == 2 and "no models" in doctor(server, models)[1]
        release_all(owner)
        assert public_looks(server, report) == {"exposed"}

        link_small_models(models)
        patiently(lambda: public_look(server, report) == "hidden")
        assert public_looks(server, report) == {"hidden"}
        assert "StateOn" in status()


def test_a_reviewer_removes_a_found_box_and_adds_another(server, open_page):
    owner, reviewer = found(server, "litter"), server.add_user("reviewer")
    owner.call("PUT", f"{API}/members/reviewer", {"role": "reviewer"})
    report, middle = post_signs(owner), [520, 390, 160, 120]
    wait_until_hidden(server, owner, report)
    assert not is_black(public_picture(server, report), middle)

    office = open_page(reviewer)
    page = office.page
    page.goto(f"/projects/town/reports/{report['id']}")
    expect(page.locator("main")).to_contain_text("Checked for faces and writing by machine")
    page.get_by_role("button", name="Black out").click()
    editor = page.get_by_role("dialog")
    boxes = editor.get_by_role("button", name="Blacked-out part")
    expect(boxes).to_have_count(2)
    editor.get_by_role("img").evaluate("picture => picture.decode()")
    min(boxes.all(), key=lambda box: box.bounding_box()["y"]).click()
    editor.get_by_role("button", name="Remove").click()
    editor.get_by_role("button", name="Add a box").click()
    with page.expect_navigation():
        editor.get_by_role("button", name="Save").click()

    for size in SIZES:
        picture = public_picture(server, report, size)
        assert [is_black(picture, box) for box in [*BOXES, middle]] == [False, True, True], size
    assert public_looks(server, report) == {"exposed"}
    page.get_by_role("button", name="Black out").click()
    expect(boxes).to_have_count(2)


def test_a_resident_corrects_the_boxes_in_the_app_and_by_the_private_link(server, open_phone, open_page, audit):
    owner, phone, middle = found(server, "litter"), open_phone(**AT_HERE), [520, 390, 160, 120]
    phone.page.goto("/app/#report=town")
    phone.button("New report").click()
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (HERE["latitude"], 0, 0), 3: "E", 4: (HERE["longitude"], 0, 0)}
    PICTURE.save(file, "JPEG", quality=92, exif=exif)
    phone.pick(file.getvalue())
    phone.send_sheet()
    phone.expect_states("Sent")
    [report] = owner.reports("town")
    wait_until_hidden(server, owner, report)

    phone.open_report()
    phone.button("Edit photo").click()
    phone.button("Black out").click()
    expect(phone.page.locator(".region")).to_have_count(2)
    phone.button("Add a box").click()
    sheet(phone).get_by_role("button", name="Done").click()
    expect(phone.page.get_by_role("dialog")).to_have_count(1)
    assert public_looks(server, report) == {"hidden"} and is_black(public_picture(server, report), middle)

    phone.button("Get the link").click()
    link = phone.page.get_by_label("Your private link").input_value()
    page = open_page(viewport={"width": 390, "height": 800}).page
    page.goto(link)
    page.get_by_role("button", name="Black out").click()
    editor = page.get_by_role("dialog")
    editor.get_by_role("img").evaluate("picture => picture.decode()")
    audit.check(page, "The editor behind a private link")
    min(editor.locator(".region").all(), key=lambda box: box.bounding_box()["y"]).click()
    editor.get_by_role("button", name="Remove").click()
    with page.expect_navigation():
        editor.get_by_role("button", name="Save").click()
    expect(page.locator("main")).to_contain_text("Photos are blurred here")
    assert public_looks(server, report) == {"blurred"}
