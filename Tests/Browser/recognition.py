"""Helpers for the tests of recognition: the models, drawn pictures, and `trigpoint inspect --detect`."""

import io

import pytest
from harness import CORPUS, ROOT, eventually, lines_of, trigpoint
from PIL import Image, ImageDraw, ImageFont

MODELS = ROOT / ".build/models"
FACE_MODEL = "yunet_n_dynamic.onnx"
SMALL_MODELS = ["libonnxruntime.so.1.28.0", FACE_MODEL, "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"]
VISION = CORPUS.with_name("vision")
needs_models = pytest.mark.skipif(
    not all((MODELS / name).exists() for name in SMALL_MODELS), reason="make test-models has not fetched the models"
)
needs_vision = pytest.mark.skipif(not VISION.exists(), reason="the corpus is not beside the repository")
# The text of each drawn sign, and its middle.
SIGNS = {"KX58 TRP": (300, 150), "SERIAL 40417": (850, 750)}


def link_small_models(folder):
    """Fills a folder without the search model, which only some machines have."""
    folder.mkdir(exist_ok=True)
    for name in SMALL_MODELS:
        (folder / name).symlink_to(MODELS / name)
    return folder


def patiently(find):
    """Waits for the background worker, which gets little time while other tests keep the processors busy."""
    return eventually(find, seconds=600)


def detect(models, *paths, options=()):
    found = lines_of(trigpoint("inspect", "--json", "--detect", *options, "--models", models, *paths))
    assert [photo["file"] for photo in found] == list(map(str, paths))
    return found


def signs():
    """A picture with two lines of writing, and the left, top, width and height of each."""
    picture, boxes = Image.new("RGB", (1200, 900), "#d8d8c8"), []
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(64)
    for text, middle in SIGNS.items():
        draw.text(middle, text, "navy", font, anchor="mm")
        left, top, right, bottom = draw.textbbox(middle, text, font, anchor="mm")
        boxes.append([left, top, right - left, bottom - top])
    return picture, boxes


def as_jpeg(picture):
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=92)
    return file.getvalue()
