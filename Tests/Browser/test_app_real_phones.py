"""The app under the rules of real phones' browsers. sensors.js, iphone.js and scene.js name each rule's source."""

import io
import mimetypes

import pytest
from harness import eventually
from phone import IPHONE, SCENE, only_photo
from PIL import Image, ImageOps
from playwright.sync_api import expect

FULL_STORAGE = """{
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
        if (this.name === "photos") throw new DOMException("Full", "QuotaExceededError");
        return put.apply(this, given);
    };
}"""
ON_HOME_SCREEN = "localStorage.setItem('is-on-home-screen', 'yes')"


def set_rules(owner, **rules):
    owner.call("PATCH", "/api/v1/projects/fields", {"capture": rules})


@pytest.fixture
def open_iphone(owner, open_phone):
    """Opens the app from an iPhone's home screen, signed in."""

    def open_iphone(**options):
        phone = open_phone(user_agent=IPHONE, **options)
        phone.page.goto("/app/")
        phone.page.evaluate(ON_HOME_SCREEN)
        phone.page.reload()
        return phone.sign_in(owner)

    return open_iphone


def corner_of_the_sun(original):
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(original))).convert("RGB")
    offset = min(picture.size) * 85 // 300
    for name, (across, down) in {
        "top left": (-1, -1),
        "top right": (1, -1),
        "low left": (-1, 1),
        "low right": (1, 1),
    }.items():
        red, _, blue = picture.getpixel((picture.width // 2 + across * offset, picture.height // 2 + down * offset))
        if red > 200 and blue < 80:
            return name, picture.width > picture.height


@pytest.mark.parametrize(
    ("engine", "still_type"),
    [("webkit", "jpeg"), ("chromium", "jpeg"), ("chromium", "png"), ("gravity", "jpeg"), ("no stills", "jpeg")],
)
def test_a_photo_is_upright_however_the_phone_is_held(owner, open_phone, engine, still_type):
    settings = f"window.engine = '{engine}'; window.stillType = 'image/{still_type}';"
    if engine == "webkit":
        settings += "delete window.ImageDecoder;"
    phone = open_phone(script=SCENE + settings).sign_in(owner)
    # The screen follows the phone, or is locked to portrait.
    poses = [(0, 0), (1, 1), (2, 2), (3, 3), (1, 0), (2, 0), (3, 0)]
    for number, pose in enumerate(poses, 1):
        expect(phone.button("Take photo")).to_be_enabled()
        phone.page.evaluate(
            """async pose => {
            hold(...pose);
            const video = document.querySelector("video");
            for (const _ of Array(3)) await new Promise(next => video.requestVideoFrameCallback(next));
        }""",
            pose,
        )
        phone.button("Take photo").click()
        expect(phone.button(f"Send {number} photo")).to_be_enabled()
    phone.send()
    (report,) = eventually(owner.reports)
    photos = report["properties"]["photos"]
    assert [corner_of_the_sun(owner.send("GET", photo["original_url"])) for photo in photos] == [
        ("top left", turns % 2 == 1) for turns, _ in poses
    ]
    assert [photo["width"] > photo["height"] for photo in photos] == [turns % 2 == 1 for turns, _ in poses]
    assert {photo["signature"]["status"] for photo in photos} == {"valid"}


def test_a_casual_photo_gets_the_last_fix_and_its_age_after_a_silence(owner, open_phone, open_page):
    set_rules(owner, is_strict=False)
    phone = open_phone().sign_in(owner)
    expect(phone.guidance).to_have_text("Ready")
    phone.page.evaluate("window.receiver = null")
    phone.page.wait_for_timeout(9000)
    expect(phone.guidance).to_contain_text("No new position. The last one is")
    phone.shoot()
    phone.send()
    report, photo = only_photo(owner)
    assert report["geometry"]["coordinates"] == [4.875, 52.375]
    assert 9 <= photo["capture"]["fix"]["age_s"] < 60
    page = open_page(owner).page
    page.goto(f"/projects/fields/reports/{report['id']}")
    expect(page.locator("main")).to_contain_text("Age of the fix")


def test_a_strict_project_wakes_a_resting_phone_and_says_what_it_waits_for(owner, open_phone):
    set_rules(owner, sample_count=3)
    phone = open_phone(receiver={"isResting": True}).sign_in(owner)
    expect(phone.guidance).to_have_text("Ready")
    expect(phone.page.locator(".readout dt")).to_contain_text(["Last fix", "Centroid"])
    expect(phone.page.locator(".readout dd")).to_contain_text(["52.37500° 4.87500°"] * 2)
    phone.page.evaluate("window.receiver = null")
    expect(phone.guidance).to_contain_text("Waiting for a new position. The last one is")
    expect(phone.button("Take photo")).to_be_disabled()


def test_an_invalid_compass_gives_no_heading(owner, open_iphone):
    phone = open_iphone()
    phone.button("Turn on compass").click()
    phone.page.evaluate("pointCompass(45), pointCompass(null)")
    phone.shoot()
    phone.send()
    capture = only_photo(owner)[1]["capture"]
    assert (capture["heading"], capture["tilt"]) == (None, 90)


def test_the_camera_runs_only_while_it_is_shown_and_an_iphone_is_asked_once(open_iphone):
    phone = open_iphone()
    running = "cameraTracks.filter(track => track.readyState === 'live').length"
    let_a_while_pass = "{ const now = Date.now; Date.now = () => now() + 120_000 }; undefined"
    expect(phone.button("Take photo")).to_be_enabled()
    phone.set_hidden(True)
    eventually(lambda: phone.page.evaluate(running) == 0)
    phone.page.evaluate(let_a_while_pass)
    phone.set_hidden(False)
    phone.button("Start the camera").click()
    expect(phone.button("Take photo")).to_be_enabled()

    phone.tab("Reports")
    eventually(lambda: phone.page.evaluate(running) == 0)
    phone.page.evaluate(let_a_while_pass)
    phone.tab("Camera")
    expect(phone.button("Take photo")).to_be_enabled()
    assert phone.page.evaluate("cameraDialogs") == 1


def test_an_interrupted_camera_locks_the_shutter_and_ends_a_countdown(owner, open_iphone):
    set_rules(owner, requires_stillness=True)
    phone = open_iphone()
    phone.button("Take photo").click()
    phone.page.evaluate("interruptCamera(true)")
    expect(phone.page.get_by_text("The camera is interrupted")).to_be_visible()
    expect(phone.page.locator(".viewfinder")).to_have_attribute("data-shutter", "failed")
    expect(phone.button("Take photo")).to_be_disabled()
    assert phone.count_stored("photos") == 0
    phone.page.evaluate("interruptCamera(false)")
    phone.shoot()


def test_the_only_copy_of_a_photo_is_held_until_its_user_has_found_the_file(open_iphone):
    phone = open_iphone(script=FULL_STORAGE)
    phone.button("Take photo").click()
    for _ in range(2):
        phone.button("Save to files").click()
    assert phone.page.evaluate("shared.map(([file]) => file.size > 1000)") == [True, True]
    expect(phone.page.get_by_text("1 photo could not be stored")).to_be_visible()
    phone.button("They are in my files").click()
    expect(phone.page.get_by_text("could not be stored")).to_have_count(0)


def test_a_file_that_outlasts_its_tap_asks_for_another(open_iphone):
    phone = open_iphone()
    phone.shoot()
    phone.tab("Settings")
    phone.page.evaluate("window.tapMilliseconds = 0")
    phone.button("Save the outbox as a file").click()
    expect(phone.page.get_by_role("dialog", name="Ready to save")).to_be_visible()
    phone.page.evaluate("window.tapMilliseconds = 5000")
    phone.button("Save to files").click()
    (name,) = phone.page.evaluate("shared.flat().map(file => file.name)")
    assert name.endswith(".trigpoint")


def test_a_recording_asks_for_a_tap_after_a_reload_and_shows_a_refusal(open_iphone):
    phone = open_iphone()
    phone.tab("Paths")
    phone.button("Start recording").click()
    eventually(lambda: phone.page.evaluate("wakeLocks") == 1)
    phone.page.reload()
    phone.button("Keep the screen on").click()
    expect(phone.button("Keep the screen on")).to_have_count(0)
    assert phone.page.evaluate("wakeLocks") == 1

    phone.page.reload()
    phone.page.evaluate("window.isSavingPower = true")
    phone.button("Keep the screen on").click()
    expect(phone.page.get_by_text("The phone will not keep its screen on")).to_be_visible()


def test_safari_on_a_mac_has_no_cause_to_convert_a_picked_photo(owner, open_phone):
    """`findImagesForTranscoding`, in WebKit's ImageUtilitiesCG.cpp, converts a file whose type is not named."""
    phone = open_phone().sign_in(owner)
    in_app = phone.page.get_by_label("Pick photos").get_attribute("accept")
    phone.page.goto("/projects/fields")
    in_console = phone.page.locator("[data-uploader] input[type=file]").get_attribute("accept")
    for accept in in_app, in_console:
        types = {mimetypes.types_map.get(entry, entry) for entry in accept.split(",")}
        assert types >= {"image/jpeg", "image/png", "image/heic", "image/heif", "image/webp", "image/tiff"}
