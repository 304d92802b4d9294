import subprocess

from harness import eventually
from phone import only_photo
from photos import jpeg
from playwright.sync_api import expect

WATCH_DATABASE = """{
    window.connections = new Set();
    window.photoWrites = 0;
    const { transaction } = IDBDatabase.prototype, { put } = IDBObjectStore.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        connections.add(this);
        return transaction.apply(this, given);
    };
    IDBObjectStore.prototype.put = function (...given) {
        if (this.name === "photos" && window.isFull) throw new DOMException("Full", "QuotaExceededError");
        if (this.name === "photos") photoWrites += 1;
        return put.apply(this, given);
    };
}"""


def test_a_connection_that_closes_before_the_save_is_opened_again(owner, open_phone):
    closing = """{
        const { takePhoto } = ImageCapture.prototype;
        ImageCapture.prototype.takePhoto = function (...given) {
            return takePhoto.apply(this, given).finally(() => connections.forEach(database => database.close()));
        };
    }"""
    phone = open_phone(script=WATCH_DATABASE + closing).sign_in(owner)
    phone.shoot()
    assert phone.page.evaluate("connections.size") > 1
    phone.send()
    assert only_photo(owner)[1]["signature"]["status"] == "valid"
    phone.expect_states("Sent")
    assert phone.page.evaluate("photoWrites") == 1


def test_a_full_phone_is_warned_of_and_its_photo_held_until_there_is_room(owner, open_phone):
    nearly_full = "navigator.storage.estimate = async () => ({ quota: 1e9, usage: 0.95e9 }); window.isFull = true;"
    phone = open_phone(script=WATCH_DATABASE + nearly_full).sign_in(owner)
    expect(phone.page.get_by_text("Storage is running out")).to_be_visible()
    phone.button("Take photo").click()
    expect(phone.page.get_by_text("1 photo could not be stored")).to_be_visible()
    phone.page.evaluate("window.isFull = false")
    phone.button("Try again").evaluate("button => { button.click(); button.click(); }")
    phone.send()
    assert only_photo(owner)[1]["signature"]["status"] == "valid"


def test_a_draft_outlives_its_tab_and_the_file_that_was_picked(owner, open_phone, tmp_path):
    source = tmp_path / "gate.jpg"
    source.write_bytes(jpeg())
    phone = open_phone().sign_in(owner)
    phone.page.get_by_label("Pick photos").set_input_files(source)
    phone.page.get_by_label("Title").fill("Half a tit")
    expect(phone.page.locator(".strip")).to_contain_text("Picked")
    eventually(lambda: phone.stored("reports")[0]["text"]["title"] == "Half a tit")
    source.unlink()
    phone.restart()

    phone.button("Review 1 photo").click()
    expect(phone.page.get_by_label("Title")).to_have_value("Half a tit")
    phone.send_sheet()
    report, photo = only_photo(owner)
    assert (report["properties"]["title"], owner.send("GET", photo["original_url"])) == ("Half a tit", jpeg())


def test_a_huge_photo_and_a_heic_are_sent_and_never_shown_blank(owner, open_phone, tmp_path):
    (tmp_path / "small.jpg").write_bytes(jpeg(smooth=True))
    subprocess.run(["vips", "copy", tmp_path / "small.jpg", f"{tmp_path}/small.heic[bitdepth=8]"], check=True)
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg(size=(5712, 4284), smooth=True), (tmp_path / "small.heic").read_bytes())
    expect(phone.page.locator(".strip .thumbnail")).to_have_text(["", "No preview"])
    phone.send_sheet()
    phone.expect_states("Sent")
    assert [photo["width"] for photo in owner.reports()[0]["properties"]["photos"]] == [5712, 640]

    phone.page.locator(".report-list button").click()
    expect(phone.page.locator(".strip img")).to_have_count(2)
    shades = phone.page.locator(".strip img").evaluate_all("""images => Promise.all(images.map(async image => {
        await image.decode();
        const context = new OffscreenCanvas(16, 16).getContext('2d');
        context.drawImage(image, 0, 0, 16, 16);
        return new Set(context.getImageData(0, 0, 16, 16).data).size;
    }))""")
    assert min(shades) > 20


def test_an_unsent_photo_is_deleted_with_its_bytes(owner, open_phone):
    phone = open_phone().sign_in(owner)
    phone.pick(jpeg(), jpeg(seed=1))
    phone.button("Delete 0.jpg").click()
    eventually(lambda: phone.count_stored("photos") == 1)
    phone.send_sheet()
    assert only_photo(owner)[1]["file_name"] == "1.jpg"
