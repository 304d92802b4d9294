"""What must work on a server however it was installed."""

import json
import re
import warnings
from pathlib import Path

import pytest
from container import eventually
from PIL import Image

from tools.heic_sample import recent_heic

PASSWORD = "correct horse battery"
LOCAL = "http://127.0.0.1:8080"
REAL_HEIC = Path(__file__).parents[3] / "shared/corpus/cases/p15-ios18.heic"


def write_photos(folder):
    """Writes photos, and returns the names of those that were made here, in Amsterdam, and of all."""
    exif = Image.Exif()
    exif.get_ifd(0x8825).update({1: "N", 2: (52.0, 22.0, 30.0), 3: "E", 4: (4.0, 52.0, 30.0)})
    Image.effect_mandelbrot((2000, 1500), (-2, -1.2, 1, 1.2), 50).convert("RGB").save(folder / "gate.jpg", exif=exif)
    (folder / "fence.heic").write_bytes(recent_heic(exif.tobytes()))
    made = ["gate.jpg", "fence.heic"]
    if not REAL_HEIC.exists():
        warnings.warn("skipped the iPhone's photo: the corpus is not beside the repository", stacklevel=1)
        return made, made
    (folder / "iphone.heic").write_bytes(REAL_HEIC.read_bytes())
    return made, [*made, "iphone.heic"]


def upload_and_read_back(container, program, administer):
    """Uploads photos with the command line, then fetches them, their positions and the pages. Returns the token."""
    folder = container.root / "root"
    administer("user", "add", "ada", "--admin", "--password-stdin", text=PASSWORD)
    token = administer("token", "create", "ada")
    login = {"TRIGPOINT_SERVER": LOCAL, "TRIGPOINT_TOKEN": token}
    container.run(program, "project", "create", "demo", "--preset", "inspection", env=login)

    def get(path, *options):
        curl = ["curl", "--fail", "--silent", "--show-error", "--oauth2-bearer", token]
        return container.run(*curl, LOCAL + path, *options)

    made, names = write_photos(folder)
    for name in names:
        sent = json.loads(container.run(program, "upload", f"/root/{name}", "--project=demo", "--json", env=login))
        report = json.loads(get(f"/api/v1/projects/demo/reports/{sent['report_id']}"))
        if name in made:
            assert report["geometry"]["coordinates"] == pytest.approx([4.875, 52.375])
            assert "Amsterdam" in json.dumps(report)
        [photo] = report["properties"]["photos"]
        for kind in "original", "thumbnail":
            get(photo[f"{kind}_url"], "--output", f"/root/{kind}")
        assert (folder / "original").read_bytes() == (folder / name).read_bytes()
        assert Image.open(folder / "thumbnail").format == "JPEG"
    for page in "/projects/demo", "/app/":
        assert len(get(re.search(r'<script[^>]* src="([^"]+)"', get(page))[1])) > 1000
    assert re.search(r"ok +decoders", administer("doctor"))
    return token


def wait_for_server(container, seconds=90):
    eventually(lambda: container.run("curl", "--fail", "--silent", f"{LOCAL}/healthz"), seconds)
