"""Evidence bundles, sound and altered, for the tests of `trigpoint verify` and of the verifier page."""

import hashlib
import io
import json
import re
import subprocess
import textwrap
import warnings
import zipfile

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from harness import ROOT, eventually, trigpoint
from photos import jpeg


def export(owner, kind, path, *options):
    result = trigpoint("export", "--project", "fields", "--format", kind, "--output", path, *options, user=owner)
    assert result.returncode == 0, result.stderr
    return path


def verify_by_hand(bundle, folder, recipe=0):
    """Runs one of the recipes in the bundle's README, which must match that in docs/formats.md."""
    subprocess.run(["unzip", "-q", "-o", bundle, "-d", folder], check=True)
    lines = textwrap.dedent(re.findall(r"(?:^    .*\n)+", (folder / "README.txt").read_text(), re.MULTILINE)[recipe])
    assert lines in (ROOT / "docs/formats.md").read_text()
    return subprocess.run(["sh", "-ec", lines], cwd=folder, capture_output=True, text=True)


def zipped(*groups, prefix="", method=zipfile.ZIP_STORED):
    """A ZIP file of each group of files in turn, without those whose content is None."""
    with zipfile.ZipFile(output := io.BytesIO(), "w", method) as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Duplicate name")
        for files in groups:
            for name, content in files.items():
                if content is not None:
                    archive.writestr(prefix + name if isinstance(name, str) else name, content)
    return output.getvalue()


class ExportedBundle:
    """What the server exports of a photo that a phone signed, and of one that no device did."""

    def __init__(self, owner, phone, path):
        phone.sign_in(owner).shoot()
        phone.send()
        self.signed = "photos/" + eventually(owner.reports)[0]["properties"]["photos"][0]["id"]
        self.photo = jpeg()
        self.plain = owner.post_photo(self.photo)["properties"]["photos"][0]
        self.original = f"photos/{self.plain['id']}/original.jpg"
        self.path = export(owner, "evidence", path)
        self.fingerprint = owner.call("GET", "/api/v1/evidence-key")["fingerprint"]
        with zipfile.ZipFile(path) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}

    def with_changed_files(self):
        """Altered copies, each with what `trigpoint verify` says of it."""
        files, original, record = self.files, self.original, f"{self.signed}/record.json"
        manifest = b"".join(line for line in files["manifest.sha256"].splitlines(True) if original.encode() not in line)
        cases = [
            ({original: self.photo + b"\0"}, f"{original}: ALTERED"),
            ({record: files[record].replace(b"52.375", b"52.376")}, "signature does not hold"),
            ({"history.jsonl": None}, "history.jsonl: REMOVED"),
            ({"photos/é.jpg": b""}, "photos/é.jpg: ADDED"),
            ({original: None, "manifest.sha256": manifest}, "The seal is broken"),
            ({"manifest.sig": None}, "manifest.sig: REMOVED"),
        ]
        return [(zipped(files | changes), complaint) for changes, complaint in cases]

    def with_damaged_archive(self):
        """Copies that do not unpack cleanly, each with what `trigpoint verify` says of it."""
        whole, end = self.path.read_bytes(), self.photo[-99:]
        return [
            (zipped(self.files, {self.original: self.photo}), f"{self.original}: ALTERED"),
            (whole.replace(end, end[::-1]), f"{self.original}: ALTERED"),
            (whole[:-500], "not a whole ZIP file"),
        ]


class Key:
    """A server's or a device's key, for bundles that no real server would make."""

    def __init__(self):
        self.private = ec.generate_private_key(ec.SECP256R1())
        form = serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        self.der = self.private.public_key().public_bytes(*form)
        self.fingerprint = hashlib.sha256(self.der).hexdigest()

    def sign(self, message):
        return self.private.sign(message, ec.ECDSA(hashes.SHA256()))

    def photo(self, name, status="valid", content=b"the photo"):
        """The files of a photo that this key signed."""
        record = json.dumps({"sha256": hashlib.sha256(content).hexdigest()}).encode()
        files = {"original.jpg": content, "photo.json": json.dumps({"signature": {"status": status}}).encode()}
        files |= {"record.json": record, "record.sig": self.sign(record), "device-key.der": self.der}
        return {f"photos/{name}/{file}": content for file, content in files.items()}

    def seal(self, files):
        """The files, together with a description if they lack one, and those that seal them."""
        files = {"bundle.json": b'{"version":1}'} | {name: one for name, one in files.items() if one is not None}
        manifest = "".join(f"{hashlib.sha256(one).hexdigest()}  {name}\n" for name, one in files.items()).encode()
        return files | {"manifest.sha256": manifest, "manifest.sig": self.sign(manifest), "server-key.der": self.der}
