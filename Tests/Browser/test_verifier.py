"""Compares the verifier page, opened from a file with no network, with `trigpoint verify`."""

import random
import re
import struct
import zipfile
from pathlib import Path

import pytest
from bundles import ExportedBundle, Key, zipped
from harness import PROGRAM, WatchedPage, run, trigpoint
from playwright.sync_api import expect

PAGE = PROGRAM.parents[1] / "share/trigpoint/web/verifier.html"
INTACT, FAILED, REFUSED = "The bundle is intact", "The bundle does not verify", "This file cannot be checked"
OTHER_KEY = "The bundle is not sealed with the expected key"
REFUSALS = "not a whole ZIP file|has no manifest.sha256|of a later format"
# What the command prints of hashes and signatures. The page leaves timestamps to the command.
COMPARED = re.compile(
    r"^(server key|that key|the seal|\d+ photos?: )|: (altered|removed|added)$|/original\.\w+: .*sign", re.IGNORECASE
)
READ_LINES = """() => [...document.querySelectorAll("#report p, #report li")].map(line =>
    line.matches("li") ? `${line.firstChild.textContent}: ${line.lastChild.textContent}` : line.textContent)"""

SERVER, DEVICE = Key(), Key()
ORIGINAL, SIGNATURE = "photos/1/original.jpg", "photos/1/record.sig"
UNSEALED = DEVICE.photo(1) | {"history.jsonl": b"{}\n" * 50}
FILES = SERVER.seal(UNSEALED)


class Verifier(WatchedPage):
    def __init__(self, context, path):
        super().__init__(context)
        self.path = path
        self.verdict = self.page.get_by_role("status")
        self.title = self.verdict.get_by_role("heading")
        self.fingerprint = self.page.get_by_label("Expected key fingerprint")

    def check(self, content):
        """Chooses a file with that content, and returns the verdict."""
        self.path.write_bytes(content)
        self.page.get_by_label("Choose a bundle").set_input_files(self.path)
        return self.title.inner_text()

    def compare(self, content, fingerprint=""):
        """Asserts that the page says what the command does, and returns the verdict."""
        self.fingerprint.fill(fingerprint)
        title = self.check(content)
        result = trigpoint("verify", self.path, *(["--fingerprint", fingerprint] if fingerprint else []))
        assert (title == INTACT) == (result.returncode == 0), result.stdout + result.stderr
        assert re.findall(REFUSALS, self.verdict.inner_text()) == re.findall(REFUSALS, result.stderr)
        shown = [line for line in self.page.evaluate(READ_LINES) if not line.endswith("Signed by an enrolled device")]
        assert compared(shown) == compared(result.stdout.splitlines())
        return title


def compared(lines):
    return sorted(line.lower() for line in lines if COMPARED.search(line))


@pytest.fixture
def verifier(browser, tmp_path):
    """The page, from a copy that has no other file beside it. It may request nothing, and log no error."""
    (saved := tmp_path / "trigpoint-verifier.html").write_bytes(PAGE.read_bytes())
    with browser.new_context(offline=True) as context:
        verifier, requested = Verifier(context, tmp_path / "chosen.zip"), set()
        context.on("request", lambda request: requested.add(request.url))
        verifier.page.goto(saved.as_uri())
        yield verifier
    assert verifier.unexpected_errors() == [] and requested == {saved.as_uri()}


def patched(content, offset, form, value):
    return content[:offset] + struct.pack(form, value) + content[offset + struct.calcsize(form) :]


def headers_of(name, content):
    """Where an entry's own header and its row in the directory start."""
    return content.index(name.encode()) - 30, content.rindex(name.encode()) - 46


def entry(name, **attributes):
    info = zipfile.ZipInfo(name)
    for attribute, value in attributes.items():
        setattr(info, attribute, value)
    return info


def test_an_exported_bundle_and_every_change_to_it(verifier, owner, open_phone, tmp_path):
    bundle = ExportedBundle(owner, open_phone(), tmp_path / "all.zip")
    assert verifier.compare(bundle.path.read_bytes(), bundle.fingerprint) == INTACT
    expect(verifier.page.locator("#photos li", has_text=bundle.signed)).to_contain_text("Signed by an enrolled device")
    assert verifier.compare(bundle.path.read_bytes(), "0" * 64) == OTHER_KEY
    assert verifier.compare(zipped(bundle.files, prefix="all/")) == INTACT
    for content, _ in bundle.with_changed_files() + bundle.with_damaged_archive():
        assert verifier.compare(content) != INTACT


def test_a_bundle_from_before_findings_and_timestamps(verifier):
    assert verifier.compare((Path(__file__).parent / "stores/evidence-1.zip").read_bytes()) == INTACT
    expect(verifier.page.locator("#photos li")).to_contain_text(["Signed by an enrolled device"])


def test_bundles_that_were_zipped_again(verifier, tmp_path, monkeypatch):
    # The large photo spans several slices of the file.
    files = SERVER.seal(UNSEALED | DEVICE.photo(2, content=random.Random(1).randbytes(3_000_000)) | {"empty": b""})
    for name, content in files.items():
        (path := tmp_path / "é" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    for number, options in enumerate([["-9"], ["-0"], ["--force-zip64"], ["--force-descriptors"]]):
        for folder, source in [(tmp_path, "é"), (tmp_path / "é", ".")]:
            run("zip", "-qr", *options, output := tmp_path / f"{number}{source}.zip", source, cwd=folder)
            assert verifier.compare(output.read_bytes()) == INTACT, options

    from_windows = {entry(name.replace("/", "\\"), create_system=0): content for name, content in files.items()}
    commented = zipped(files)[:-2] + b"\5\0hello"
    for content in [zipped(from_windows), commented, b"a preamble" + zipped(files), zipped(files, prefix="a/b/")]:
        assert verifier.compare(content) == INTACT

    # Python then writes every size and offset as it would beyond 4 GB.
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", -1)
    for method in [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]:
        assert b"PK\6\6" in (content := zipped(files, method=method))
        assert verifier.compare(content) == INTACT


def test_broken_seals(verifier):
    other, signature = Key().seal(UNSEALED), FILES["manifest.sig"]
    padded = bytes([0x30, signature[1] + 1, 2, signature[3] + 1, 0]) + signature[4:]
    changes = [{name: content} for name in ["manifest.sig", "server-key.der"] for content in [other[name], None, b""]]
    changes += [{"manifest.sig": content} for content in [signature + b"\0", signature[:-1], padded]]
    changes += [{"server-key.der": content} for content in [SERVER.der + b"\0", SERVER.der[:-64] + bytes(64)]]
    changes += [{"manifest.sha256": content} for content in [b"", FILES["manifest.sha256"].replace(b"\n", b"\r\n")]]
    for change in changes:
        assert verifier.compare(zipped(FILES | change)) == FAILED, change


def test_each_status_of_a_photo(verifier):
    files = {}
    for status in ["valid", "unrecognised", "revoked", "unsigned", "invalid", "unheard-of"]:
        files |= DEVICE.photo(status, status)
        files |= DEVICE.photo(f"{status}-bare", status) | {f"photos/{status}-bare/record.sig": None}
    assert verifier.compare(zipped(SERVER.seal(files))) == FAILED
    assert verifier.compare(zipped(SERVER.seal(DEVICE.photo(1, "revoked") | DEVICE.photo(2, "unrecognised")))) == INTACT
    # These changes come before the seal, so only the device's signature can show them.
    for name in [ORIGINAL, SIGNATURE, "photos/1/record.json", "photos/1/device-key.der"]:
        for content in [UNSEALED[name] + b" ", None]:
            verdict = verifier.compare(zipped(SERVER.seal(UNSEALED | {name: content})))
            assert verdict == FAILED or (name, content) == (ORIGINAL, None)


def test_entries_that_are_doubled_damaged_or_no_files(verifier):
    whole = zipped(FILES, method=zipfile.ZIP_DEFLATED)
    own, listed = headers_of("history.jsonl", whole)
    cases = [zipped(FILES, {name: FILES[name]}) for name in [ORIGINAL, SIGNATURE, "manifest.sha256"]]
    cases += [
        zipped({ORIGINAL: b"another"}, FILES),
        zipped({f"all/{name}": content for name, content in FILES.items()}, {"__MACOSX/all/._manifest.sha256": b""}),
        zipped(FILES, {"folder/": b"with content"}),
        zipped(FILES | {ORIGINAL: None}, {entry(ORIGINAL, external_attr=0o120777 << 16): FILES[ORIGINAL]}),
        patched(whole, own + 30 + len("history.jsonl"), "B", 0xFF),
        patched(patched(whole, own + 14, "<I", 1), listed + 16, "<I", 1),
        patched(patched(whole, own + 22, "<I", 9), listed + 24, "<I", 9),
        patched(patched(whole, own + 6, "<H", 1), listed + 8, "<H", 1),
    ]
    for number, content in enumerate(cases):
        assert verifier.compare(content) == FAILED, number


def test_an_entry_whose_two_headers_differ_is_altered(verifier):
    """Some unpackers go by the directory, and would give the file another name than the one that was checked."""
    whole = zipped(FILES)
    own, listed = headers_of("history.jsonl", whole)
    for offset in [listed + 46, own + 30]:
        assert verifier.check(patched(whole, offset, "c", b"H")) == FAILED
        assert trigpoint("verify", verifier.path).returncode == 1


def test_what_cannot_be_checked_says_why(verifier):
    whole = zipped(FILES)
    later = zipped(SERVER.seal(UNSEALED | {"bundle.json": b'{"version":2}'}))
    twice = zipped({f"{folder}/{name}": content for folder in "ab" for name, content in FILES.items()})
    for content in [later, zipped(UNSEALED), twice, b"", b"no ZIP file " * 9, whole[:-1], whole[:400], whole[400:]]:
        assert verifier.compare(content) == REFUSED

    own, listed = headers_of("history.jsonl", whole)
    huge = patched(patched(whole, own + 22, "<I", 1_000_000_001), listed + 24, "<I", 1_000_000_001)
    for content, reason in [(huge, "larger than 1 GB"), (zipped(FILES, method=zipfile.ZIP_BZIP2), "cannot unpack")]:
        assert verifier.check(content) == REFUSED
        expect(verifier.verdict).to_contain_text(re.compile(f"{reason}.*nothing against the bundle"))


def test_names_stay_text(verifier):
    names = ["<img src=x onerror=alert(1)>", "photo\u202egpj.exe", "two\nlines", "__proto__", "\ufeffbundle.json"]
    assert verifier.compare(zipped(FILES | dict.fromkeys(names, b""))) == FAILED
    expect(verifier.page.locator("#files li")).to_have_count(len(names))
    expect(verifier.page.locator("main img")).to_have_count(0)


def test_a_dropped_bundle_its_fingerprint_timestamps_and_long_lists(verifier, audit):
    page, files = verifier.page, {f"photos/{number}/original.jpg": b"" for number in range(2, 121)}
    files |= {f"timestamps/{number}.{kind}": b"token" for number in [1, 2] for kind in ["tsr", "txt"]}
    verifier.path.write_bytes(zipped(SERVER.seal(UNSEALED | files | {"photos/1/stamped.sha256": b""})))
    expect(page.get_by_role("link")).to_have_count(0)
    verifier.drop(verifier.path)
    expect(verifier.title).to_have_text(INTACT)
    expect(page.locator("#timestamps")).to_contain_text(re.compile("2 timestamp tokens.*trigpoint verify.*openssl"))
    audit.check(page, "an intact bundle")
    expect(page.locator("#photos li")).to_have_count(100)
    page.get_by_role("button", name="Show more (20 left)").click()
    expect(page.locator("#photos li")).to_have_count(120)

    caveat = page.get_by_text("That the key is the operator's")
    spelt_out = ":".join(re.findall("..", SERVER.fingerprint.upper()))
    for pasted, title, is_compared in [
        (f" {spelt_out} ", INTACT, True),
        (SERVER.fingerprint[:-1], "The key could not be compared", False),
        ("", INTACT, False),
        (DEVICE.fingerprint, OTHER_KEY, True),
    ]:
        verifier.fingerprint.fill(pasted)
        expect(verifier.title).to_have_text(title)
        expect(caveat).to_be_visible(visible=not is_compared)
    audit.check(page, "another key")


@pytest.mark.parametrize(("origin", "is_secure"), [("https://trigpoint.test", True), ("http://trigpoint.test", False)])
def test_a_served_page_offers_to_be_saved(browser, origin, is_secure):
    with browser.new_context() as context:
        context.route("**/*", lambda route: route.fulfill(path=PAGE))
        (page := context.new_page()).goto(f"{origin}/verify")
        link = page.get_by_role("link", name="Save this page")
        expect(link).to_have_attribute("href", "/verify/trigpoint-verifier.html")
        expect(link).to_have_attribute("download", "")
        expect(page.get_by_text("Choose a bundle")).to_be_visible(visible=is_secure)
        expect(page.get_by_text("open the saved file")).to_be_visible(visible=not is_secure)


def test_the_field_app_does_not_cache_the_page(owner):
    worker = owner.send("GET", "/app/service-worker.js").decode()
    assert "/app/app.js" in worker.replace("\\/", "/") and "verif" not in worker
