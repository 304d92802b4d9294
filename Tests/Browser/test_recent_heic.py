"""HEIC as iPhones write it since iOS 18, and the copy of libheif that reads it on Debian 12."""

import io
import os
import re
import shutil
import subprocess

import pytest
from harness import PROGRAM, ROOT
from PIL import Image

from tools.heic_sample import recent_heic

OWN_LIBHEIF = ROOT / ".build/lib/trigpoint/libheif"
needs_own_libheif = pytest.mark.skipif(not OWN_LIBHEIF.exists(), reason="this build uses the system's libheif")


def doctor_on_decoders(prefix):
    """What the doctor says when the program is installed below `prefix`."""
    (prefix / "bin").mkdir(parents=True)
    program = shutil.copy(PROGRAM, prefix / "bin")
    output = subprocess.run([program, "doctor", "--data", prefix / "data"], capture_output=True, text=True).stdout
    return re.search(r"^\w+ +decoders.*", output, re.MULTILINE)[0]


def build_without_a_mirror(folder, *options, **variables):
    nowhere = f"file:{folder.parent}/no-mirror"
    environment = os.environ | {"DEBIAN_MIRROR": nowhere, "DEBIAN_SECURITY_MIRROR": nowhere} | variables
    command = [ROOT / "scripts/build-libheif", folder, *options]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_it_is_rendered_and_its_position_is_read(owner):
    exif = Image.Exif()
    exif.get_ifd(0x8825).update({1: "S", 2: (33.0, 30.0, 0.0), 3: "E", 4: (151.0, 15.0, 0.0)})
    owner.post_photo(recent_heic(exif.tobytes()), file_name="IMG_0001.HEIC")
    [report] = owner.reports()
    assert report["geometry"]["coordinates"] == pytest.approx([151.25, -33.5])
    preview = Image.open(io.BytesIO(owner.send("GET", report["properties"]["photos"][0]["preview_url"])))
    assert preview.getpixel((32, 32)) == pytest.approx((40, 120, 200), abs=6)


@needs_own_libheif
def test_the_doctor_says_what_to_do_and_a_copy_outside_the_installation_is_ignored(tmp_path):
    if subprocess.run(["pkg-config", "--atleast-version=1.18", "libheif"]).returncode == 0:
        pytest.skip("the system's libheif is new enough")
    shutil.copytree(OWN_LIBHEIF, tmp_path / "lib/trigpoint/libheif")
    assert re.match("failed .*iOS 18.*make run", doctor_on_decoders(tmp_path / "below"))
    assert doctor_on_decoders(tmp_path).startswith("ok")


def test_the_doctor_names_a_copy_that_cannot_be_loaded(tmp_path):
    (tmp_path / "lib/trigpoint/libheif").mkdir(parents=True)
    (tmp_path / "lib/trigpoint/libheif/libheif.so.1").write_text("damaged")
    assert re.match("failed .*cannot load libheif: .*/libheif.so.1", doctor_on_decoders(tmp_path))


@needs_own_libheif
def test_a_build_with_no_mirror_stops_with_advice_unless_it_has_a_copy(tmp_path):
    folder = tmp_path / "libheif"
    first = build_without_a_mirror(folder)
    assert first.returncode == 1 and "could not be fetched" in first.stderr and "LIBHEIF=system" in first.stderr

    shutil.copytree(OWN_LIBHEIF, folder)
    assert build_without_a_mirror(folder).stderr == ""
    update = build_without_a_mirror(folder, "--update")
    assert update.returncode == 0 and "may lack security fixes" in update.stderr and folder.exists()
    assert build_without_a_mirror(folder, LIBHEIF="system").returncode == 0 and not folder.exists()
