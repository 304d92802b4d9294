"""Holds `trigpoint inspect --detect` to labelled photos, OpenCV and RapidOCR. `pytest -rP` shows the figures."""

import json
import re
from pathlib import Path

import cv2
import harness
import numpy
import pytest
import rapidocr
from harness import CORPUS, needs_corpus, run
from PIL import ExifTags, Image
from recognition import FACE_MODEL, MODELS, SIGNS, VISION, detect, link_small_models, needs_models, needs_vision, signs

pytestmark = needs_models
FRAME = (4000, 3000)


@pytest.fixture
def models(tmp_path):
    return link_small_models(tmp_path / "models")


def labels(kind):
    return json.loads((VISION / "expected.json").read_text())[kind]


def labelled_boxes(kind):
    return {VISION / kind / name: [label["box"]] if kind == "plates" else label for name, label in labels(kind).items()}


def mask(photo, boxes):
    pixels = numpy.zeros((photo["height"], photo["width"]), bool)
    for left, top, width, height in boxes:
        pixels[max(top, 0) : top + height, max(left, 0) : left + width] = True
    return pixels


def hidden_share(photo, box):
    return mask(photo, photo["hidden"])[mask(photo, [box])].mean()


def overlap(photo, first, second):
    one, other = mask(photo, [first]), mask(photo, [second])
    return (one & other).sum() / (one | other).sum()


def plain(text):
    return re.sub(r"[\W_]", "", text).upper()


def lines_in(photo):
    return [plain(line["text"]) for line in photo["writing"]]


def framed(path, boxes, size, folder):
    """Fits a photo into `size`, off the middle of a 12 MP frame. Returns the new file and the moved boxes."""
    photo, frame, (x, y) = Image.open(path), Image.new("RGB", FRAME, "grey"), (1300, 900)
    scale = min(size[0] / photo.width, size[1] / photo.height)
    frame.paste(photo.resize((round(photo.width * scale), round(photo.height * scale))), (x, y))
    frame.save(folder / path.name, quality=90)
    scaled = ([round(side * scale) for side in box] for box in boxes)
    return folder / path.name, [[x + left, y + top, width, height] for left, top, width, height in scaled]


@needs_vision
@pytest.mark.parametrize("turn", [Image.Transpose.ROTATE_90, Image.Transpose.ROTATE_180, Image.Transpose.ROTATE_270])
def test_faces_are_covered_in_a_photo_that_nothing_says_to_turn(models, tmp_path, turn):
    source = VISION / "faces/2008_001322.jpg"
    picture = Image.open(source)
    picture.transpose(turn).save(tmp_path / "turned.jpg")
    [photo] = detect(models, tmp_path / "turned.jpg")
    for box in labelled_boxes("faces")[source]:
        face = Image.fromarray(mask({"width": picture.width, "height": picture.height}, [box])).transpose(turn)
        assert mask(photo, photo["hidden"])[numpy.asarray(face)].mean() >= 0.8


@needs_vision
@pytest.mark.parametrize("kind", ["faces", "plates"])
@pytest.mark.parametrize("size", [None, (2000, 1500), (1000, 750)], ids=["whole", "quarter", "sixteenth"])
def test_nineteen_in_twenty_are_covered_and_little_else_is(models, tmp_path, kind, size):
    labelled = labelled_boxes(kind)
    if size:
        labelled = dict(framed(path, boxes, size, tmp_path) for path, boxes in labelled.items())
    photos = list(zip(detect(models, *labelled), labelled.values(), strict=True))

    shares = [(Path(photo["file"]).name, hidden_share(photo, box)) for photo, boxes in photos for box in boxes]
    missed = [f"{name}: {share:.0%}" for name, share in shares if share < 0.8]
    besides = [(mask(photo, photo["hidden"]) & ~mask(photo, boxes)).mean() for photo, boxes in photos]
    print(f"{len(shares) - len(missed)} of {len(shares)} {kind} are covered. Missed: {missed}")
    print(f"Hidden besides: {numpy.mean(besides):.1%} of a picture on average, and at most {max(besides):.1%}")
    assert len(missed) <= 0.05 * len(shares)
    assert numpy.mean(besides) < 0.15


@needs_corpus
def test_little_is_hidden_of_a_landscape(models):
    names = ["arezzo-walk-1.jpg", "autumn.png", "iphone-se-south-below-sea.jpg", "no-exif.jpg", "pixel-12mp.jpg"]
    shares = [mask(photo, photo["hidden"]).mean() for photo in detect(models, *(CORPUS / name for name in names))]
    print("Hidden:", {name: f"{share:.1%}" for name, share in zip(names, shares, strict=True)})
    assert max(shares) < 0.02


@needs_vision
def test_faces_are_where_opencv_finds_them(models):
    overlaps = []
    for photo in detect(models, *labelled_boxes("faces")):
        size = (photo["width"], photo["height"])
        _, faces = cv2.FaceDetectorYN.create(str(MODELS / FACE_MODEL), "", size, 0.5).detect(cv2.imread(photo["file"]))
        theirs, ours = [[round(side) for side in face[:4]] for face in faces], photo["faces"]
        # A face that is near the threshold may fall on either side of it.
        for box, face in zip(theirs, faces, strict=True):
            if face[-1] > 0.6:
                best = max(ours, key=lambda found: overlap(photo, found["box"], box))
                overlaps.append(overlap(photo, best["box"], box))
                assert best["score"] == pytest.approx(face[-1], abs=0.05)
        for face in ours:
            assert face["score"] < 0.7 or max(overlap(photo, face["box"], box) for box in theirs) > 0.75
    print(f"{len(overlaps)} faces overlap OpenCV's by at least {min(overlaps):.2f}")
    assert min(overlaps) > 0.75


@needs_vision
def test_writing_is_read_as_rapidocr_reads_it(models):
    # Without these paths it would download its models.
    bundled = Path(rapidocr.__file__).with_name("models")
    paths = {f"{task}.model_path": str(next(bundled.glob(f"*_{task.lower()}_*"))) for task in ["Det", "Cls", "Rec"]}
    reader = rapidocr.RapidOCR(params=paths | {"EngineConfig.onnxruntime.intra_op_num_threads": 1})
    photos = [*list(labelled_boxes("plates"))[::5], CORPUS / "iphone-4.jpg", CORPUS / "sony-hx5v-heading.jpg"]

    sure, missed = [], []
    for photo in detect(models, *photos):
        theirs = reader(photo["file"])
        lines = zip(theirs.txts or [], theirs.scores or [], strict=True)
        texts = [plain(text) for text, score in lines if score > 0.95 and len(plain(text)) > 2]
        sure += texts
        # The two may break lines in different places.
        missed += [(text, lines_in(photo)) for text in texts if text not in "".join(lines_in(photo))]
    print(f"{len(sure) - len(missed)} of RapidOCR's {len(sure)} sure lines are read alike. The others: {missed}")
    assert len(sure) >= len(photos) and len(missed) <= 0.2 * len(sure)


def test_drawn_writing_is_read_from_the_top_down_and_covered(models, tmp_path):
    picture, boxes = signs()
    picture.save(tmp_path / "signs.png")
    [photo] = detect(models, tmp_path / "signs.png")
    assert lines_in(photo) == list(map(plain, SIGNS))
    assert [hidden_share(photo, box) for box in boxes] == [1, 1]
    assert photo["faces"] == [] and mask(photo, photo["hidden"]).mean() < 0.15


@pytest.mark.parametrize("angle", [30, 90, 180, 270])
def test_turned_writing_is_read_and_covered(models, tmp_path, angle):
    picture, _ = signs()
    turned = picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=picture.getpixel((0, 0)))
    turned.save(tmp_path / "turned.png")
    [photo] = detect(models, tmp_path / "turned.png")
    ink = numpy.asarray(turned.convert("L")) < 100
    assert mask(photo, photo["hidden"])[ink].all()
    assert sorted(lines_in(photo)) == sorted(map(plain, SIGNS))


def test_boxes_are_those_of_the_upright_photo_however_it_is_stored(models, tmp_path):
    (picture, boxes), turn = signs(), Image.Transpose
    stored = {2: turn.FLIP_LEFT_RIGHT, 3: turn.ROTATE_180, 5: turn.TRANSPOSE, 6: turn.ROTATE_90, 8: turn.ROTATE_270}
    for orientation, method in stored.items():
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        picture.transpose(method).save(tmp_path / f"{orientation}.jpg", exif=exif)
    for photo in detect(models, *(tmp_path / f"{orientation}.jpg" for orientation in stored)):
        assert (photo["width"], photo["height"]) == picture.size
        assert lines_in(photo) == list(map(plain, SIGNS))
        assert [hidden_share(photo, box) for box in boxes] == [1, 1]


def test_tiny_and_very_thin_pictures_have_nothing_to_hide(models, tmp_path):
    paths = {tmp_path / f"{w}x{h}.png": (w, h) for w, h in [(1, 1), (5000, 1), (1, 5000), (3000, 7), (31, 33)]}
    for path, size in paths.items():
        Image.new("RGB", size, "olive").save(path)
    for photo in detect(models, *paths):
        assert (photo["hidden"], photo["faces"], photo["writing"]) == ([], [], []), photo["file"]


def test_the_worker_does_not_even_try_to_open_a_socket(models, tmp_path):
    signs()[0].save(tmp_path / "signs.png")
    command = [harness.PROGRAM, "inspect", "--detect", "--models", models, tmp_path / "signs.png"]
    output = run("strace", "--follow-forks", "--trace=execve,socket,connect", "--output", tmp_path / "calls", *command)
    calls = (tmp_path / "calls").read_text()
    assert "40417" in output and "recognition-worker" in calls
    assert re.findall(r"\b(?:socket|connect)\(.*", calls) == []
