"""Checks evidence bundles and PDFs with third-party tools."""

import io
import re
import subprocess

import requests
from bundles import ExportedBundle, export, verify_by_hand, zipped
from harness import PASSWORD, run, trigpoint
from land import API, add_parcel
from page_client import PageClient
from photos import jpeg
from PIL import Image

NOTE = "=1+1 é 中文 & <b> Привет\nsecond line"


def test_every_change_to_a_bundle_is_named_by_verify_and_caught_by_openssl(server, owner, open_phone, tmp_path):
    bundle = ExportedBundle(owner, open_phone(), tmp_path / "all.zip")
    assert bundle.files[bundle.original] == bundle.photo

    result, by_hand = trigpoint("verify", bundle.path), verify_by_hand(bundle.path, tmp_path / "intact")
    assert (result.returncode, by_hand.returncode, by_hand.stdout.count("Verified OK")) == (0, 0, 2)
    assert bundle.fingerprint in result.stdout and bundle.fingerprint in by_hand.stdout
    assert f"{bundle.original}: no device signed it" in result.stdout and "no device signed it" in by_hand.stdout
    assert trigpoint("verify", bundle.path, "--fingerprint", "0" * 64).returncode == 1

    changed = tmp_path / "changed.zip"
    changed.write_bytes(zipped(bundle.files, prefix="all/"))
    assert trigpoint("verify", changed).returncode == 0
    for number, (content, complaint) in enumerate(bundle.with_changed_files()):
        changed.write_bytes(content)
        result = trigpoint("verify", changed)
        assert result.returncode == 1 and complaint in result.stdout, result.stdout
        assert verify_by_hand(changed, tmp_path / str(number)).returncode != 0
    for content, complaint in bundle.with_damaged_archive():
        changed.write_bytes(content)
        result = trigpoint("verify", changed)
        assert result.returncode == 1 and complaint in result.stdout + result.stderr

    # A file that is damaged or missing in the store gives no bundle at all.
    stored = next(server.data.glob(f"originals/*/*/{bundle.plain['sha256']}"))
    for spoil in [lambda: stored.write_bytes(bundle.photo[::-1]), stored.unlink]:
        spoil()
        failed = trigpoint(
            "export", "--project", "fields", "--format", "evidence", "--output", tmp_path / "no.zip", user=owner
        )
        assert failed.returncode == 1 and not list(tmp_path.glob("no.zip*"))


def test_a_pdf_has_upright_pictures_any_script_findings_a_map_and_page_numbers(owner, tmp_path):
    task = owner.call(
        "POST", f"{API}/tasks", {"name": "Mown (中)", "assignee": "owner", "area": add_parcel(owner)["id"]}
    )
    first = jpeg((52.3755, 4.8755), heading=90, taken="2026:05:31 14:30:00", orientation=6, smooth=True)
    shrunk = io.BytesIO()
    Image.open(io.BytesIO(first)).rotate(-90, expand=True).resize((240, 320)).save(shrunk, "JPEG", quality=40)
    reports = [
        owner.post_photo(first, description=NOTE),
        owner.post_photo(shrunk.getvalue(), description="line\n" * 90),
    ]
    owner.post_photo(jpeg(seed=2, smooth=True), title="Standalone")
    owner.call(
        "POST", f"{API}/tasks/{task['id']}/steps", {"step": "provide", "reports": [one["id"] for one in reports]}
    )

    def read(*command):
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    path = export(owner, "pdf", tmp_path / "task.pdf", "--task", task["id"])
    pages = read("pdftotext", path, "-").split("\f")[:-1]
    assert len(pages) >= 4 and all(f"Page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))
    assert "Mown (中)" in pages[0] and "Long meadow" in pages[0] and re.search(r"^N$.*^\d+ m$", pages[0], re.M | re.S)
    assert NOTE in pages[1] and "Inside the parcel" in pages[1] and "No copy found" in pages[1]
    assert "Looks like an earlier photo" in pages[2] and "".join(pages).count("line\n") == 91
    assert "a photo that someone sent" in " ".join(pages[2].split())
    assert [row.split()[3:5] for row in read("pdfimages", "-list", path).splitlines()[2:]] == [
        ["480", "640"],
        ["240", "320"],
    ]

    whole = read("pdftotext", export(owner, "pdf", tmp_path / "all.pdf"), "-")
    assert "3 photos in 3 reports" in whole and whole.count("No copy found") == 2


def test_a_pdf_has_private_fields_and_reasons_only_when_asked(server, owner, tmp_path):
    fields = [{"key": "crop", "label": "Crop", "kind": "text"}, {"key": "cost", "label": "Cost", "kind": "text"}]
    fields[0]["is_private"], fields[1]["is_private"] = False, True
    owner.call("PUT", f"{API}/forms", {"forms": [{"key": "report", "name": "Report", "fields": fields}]})
    task = owner.call("POST", f"{API}/tasks", {"name": "Mown", "assignee": "owner"})
    report = owner.post_photo(jpeg(), fields={"crop": "Barley", "cost": "Steep"})
    steps = f"{API}/tasks/{task['id']}/steps"
    owner.call("POST", steps, {"step": "provide", "text": "All done", "reports": [report["id"]]})
    owner.call("POST", steps, {"step": "decline", "text": "Shoddy"})
    owner.call("POST", f"{API}/reports/{report['id']}/reviews", {"action": "internal_note", "text": "Suspect"})

    def words_in(path):
        text = run("pdftotext", path, "-")
        return [word for word in ["Barley", "All done", "Steep", "Shoddy", "Suspect"] if word in text]

    plain, full = ["Barley", "All done"], ["Barley", "All done", "Steep", "Shoddy"]
    assert words_in(export(owner, "pdf", tmp_path / "plain.pdf", "--task", task["id"])) == plain
    assert words_in(export(owner, "pdf", tmp_path / "full.pdf", "--task", task["id"], "--include-private")) == full
    console = PageClient(server).open("/sign-in")
    console.submit("Sign in", {"User name or e-mail address": owner.name, "Password": PASSWORD})
    [link] = console.open("/projects/fields/export").links("Download in full: pdf")
    (tmp_path / "console.pdf").write_bytes(requests.get(link, cookies=console.cookies).content)
    assert words_in(tmp_path / "console.pdf") == ["Barley", "Steep", "Shoddy"]
