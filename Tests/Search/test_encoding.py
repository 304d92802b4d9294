"""Holds tokens to SentencePiece's, and vectors to those of Transformers. `pytest -rP` shows the figures."""

import json
import random
import string
import sys
from pathlib import Path

import numpy
import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "Browser"))

from harness import CORPUS, ROOT, lines_of, needs_corpus, run, trigpoint
from recognition import MODELS, detect, signs

FIXED_TEXTS = [
    "a photo of a yellow excavator",
    "  Fly-tipped MATTRESS,\tby the O'Neills' gate (no. 12)!\n",
    "Straße, façade, piñata, Ångström, İstanbul, cafe\u0301",
    "Οδός Αθηνάς, Улица, شارع, סמטה, सड़क, ถนน",
    "黄色の掘削機、道路。挖掘机 굴착기",
    "🚧 👷🏽‍♀️ 🇳🇱 ❤️",
    "“quoted” – it’s 5 m² … ½ ﬁre ＷＩＤＥ！ №7 ™",
    "no\u00a0break, zero\u200bwidth, soft\u00adhyphen, \ufeffmark, left\u200eright",
    "</s> <unk> ▁piece",
    "?!...",
    "scaffolding " * 200,
    "x" * 3000,
]
ALPHABETS = [
    string.ascii_letters,
    string.ascii_lowercase + string.digits + string.punctuation,
    "aeinorstáàâäãåçéèêëíîïñóôöøúüßœÉÖŁłšž",
    "的一是道路工事現場ごみのトラック쓰레기",
    "🚧🚗🌳🐈🧱🔥",
]
PHOTOS = [
    "arezzo-walk-3.jpg",
    "autumn.png",
    "iphone-4.jpg",
    "iphone-5-upside-down.jpg",
    "iphone-x-rotated.webp",
    "kodak-south-equator.jpg",
    "moto-g9-empty-gps.jpg",
    "no-exif.jpg",
    "nokia-8-3.jpg",
    "pixel-12mp.jpg",
]


def random_text(seed):
    chance = random.Random(seed)
    # Foreign letters take several tokens each, so a long text would be cut off before most of them.
    words = ["".join(chance.choices(chance.choice(ALPHABETS), k=chance.randint(1, 7))) for _ in range(9)]
    return " ".join(words)


TEXTS = {f"fixed-{n}": text for n, text in enumerate(FIXED_TEXTS)} | {f"seed-{n}": random_text(n) for n in range(15)}


def reference(texts=(), pictures=()):
    python, script = ROOT / ".build/python-search/bin/python", Path(__file__).with_name("reference.py")
    asked = json.dumps({"texts": list(texts), "pictures": list(map(str, pictures))})
    return json.loads(run(python, script, ROOT / ".build/siglip", MODELS / "model.safetensors", input=asked))


def cosine(first, second):
    return numpy.dot(first, second) / numpy.linalg.norm(first) / numpy.linalg.norm(second)


@pytest.fixture(scope="module")
def reference_texts():
    return reference(texts=TEXTS.values())["texts"]


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_a_text_gets_the_tokens_and_the_vector_of_the_reference(reference_texts, text):
    [ours], theirs = lines_of(trigpoint("models", "encode", text, "--models", MODELS)), reference_texts[text]
    assert ours["tokens"] == theirs["tokens"]
    likeness = cosine(ours["vector"], theirs["vector"])
    print(f"Cosine: {likeness:.6f}")
    assert likeness >= 0.99


def assert_vectors_agree(paths):
    theirs, ours = reference(pictures=paths)["pictures"], detect(MODELS, *paths, options=["--vector"])
    cosines = {path.name: cosine(photo["vector"], theirs[str(path)]) for photo, path in zip(ours, paths, strict=True)}
    print(f"The least cosine is {min(cosines.values()):.4f}")
    assert {name: value for name, value in cosines.items() if value < 0.99} == {}


def test_a_drawn_picture_gets_the_vector_of_the_reference(tmp_path):
    signs()[0].save(tmp_path / "signs.png")
    assert_vectors_agree([tmp_path / "signs.png"])


@needs_corpus
def test_photos_get_the_vectors_of_the_reference(tmp_path):
    assert_vectors_agree([CORPUS / name for name in PHOTOS])
