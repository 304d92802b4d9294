"""Has photos timestamped by `openssl ts`, and checks the bundles with `trigpoint verify` and with openssl."""

import hashlib
import json
import shutil
import zipfile

import pytest
from authority import Authority
from bundles import Key, export, verify_by_hand, zipped
from harness import Server, eventually, trigpoint
from photos import jpeg

SEAL = {"manifest.sha256": None, "manifest.sig": None, "server-key.der": None}


@pytest.fixture
def authority(tmp_path):
    with Authority(tmp_path / "authority") as authority:
        yield authority


@pytest.fixture
def server(tmp_path, authority):
    with Server(tmp_path / "data", "--timestamp-url", authority.url) as server:
        yield server


def stamped_files(owner, path, count, project="fields"):
    def files():
        path.write_bytes(owner.send("GET", f"/api/v1/projects/{project}/export?format=evidence"))
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        return sum(name.endswith("stamped.sha256") for name in files) == count and files

    return eventually(files)


def test_photos_are_stamped_in_a_batch_after_an_outage_and_no_forgery_passes(owner, authority, tmp_path):
    # The signature is at the end of a reply.
    authority.fault = lambda reply: (200, reply[:-1] + bytes([reply[-1] ^ 1]))
    photos = [owner.post_photo(jpeg(seed=seed, smooth=True))["properties"]["photos"][0] for seed in range(3)]
    eventually(lambda: authority.requests)
    bundle = export(owner, "evidence", tmp_path / "all.zip")
    assert "No timestamp covers 3 photos." in trigpoint("verify", bundle).stdout
    assert trigpoint("verify", bundle, "--timestamp-roots", authority.root).returncode == 1
    authority.fault = None
    files = stamped_files(owner, bundle, 3)
    (token,) = [name for name in files if name.endswith(".tsr")]
    folder = f"photos/{photos[0]['id']}"
    assert "Not from the app" in [finding["summary"] for finding in json.loads(files[f"{folder}/findings.json"])]

    trusted = trigpoint("verify", bundle, "--timestamp-roots", authority.root)
    assert trusted.returncode == 0 and "3 photos existed at" in trusted.stdout and "CN=Authority." in trusted.stdout
    assert "NOT TRUSTED" in trigpoint("verify", bundle).stdout
    with Authority(tmp_path / "other") as other:
        assert trigpoint("verify", bundle, "--timestamp-roots", other.root).returncode == 1
    shutil.copy(authority.root, tmp_path / "authority.pem")
    by_hand = verify_by_hand(bundle, tmp_path / "intact", recipe=1)
    assert (by_hand.returncode, by_hand.stdout.count("Verification: OK")) == (0, 3), by_hand.stderr

    # Whoever runs the server can seal anything, but cannot date it.
    def hashed(content):
        return hashlib.sha256(content).hexdigest().encode()

    original, stamped, listing = f"{folder}/original.jpg", f"{folder}/stamped.sha256", token.replace(".tsr", ".txt")
    swapped = {original: b"another photo"}
    restamped = swapped | {stamped: files[stamped].replace(hashed(files[original]), hashed(b"another photo"))}
    relisted = restamped | {listing: files[listing].replace(hashed(files[stamped]), hashed(restamped[stamped]))}
    forgeries = [(swapped, "not what was stamped"), (restamped, "no timestamp covers it")]
    forgeries += [(relisted, "a timestamp of something else"), ({token: b"\x30\x03abc"}, "no RFC 3161 response")]
    for number, (changes, complaint) in enumerate(forgeries):
        bundle.write_bytes(zipped(Key().seal(files | SEAL | changes)))
        result = trigpoint("verify", bundle)
        assert result.returncode == 1 and complaint in result.stdout, result.stdout
        assert verify_by_hand(bundle, tmp_path / str(number), recipe=1).returncode != 0


def test_a_photo_keeps_its_timestamp_when_it_is_moved_or_archived(owner, authority, tmp_path):
    report = owner.post_photo(jpeg(smooth=True))["id"]
    stamped_files(owner, tmp_path / "all.zip", 1)
    owner.call("POST", "/api/v1/projects", {"slug": "other", "preset": "inspection"})
    owner.call("POST", "/api/v1/projects/fields/report-moves", {"reports": [report], "to_project": "other"})
    archive = owner.send("GET", "/api/v1/projects/other/export?format=archive")
    with Server(tmp_path / "second", store=[]) as second:
        admin = second.add_user("admin", "--admin")
        admin.send("POST", "/api/v1/archives", archive)
        stamped_files(admin, tmp_path / "moved.zip", 1, "other")
    assert trigpoint("verify", tmp_path / "moved.zip", "--timestamp-roots", authority.root).returncode == 0
    assert len(authority.requests) == 1
