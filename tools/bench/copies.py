"""Measures how many changed copies of the corpus's photos are found, and the time for that among 300,000 photos."""

import base64
import io
import json
import random
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing
from pathlib import Path

from PIL import Image

from .measurement import Measurement
from .photos import CORPUS
from .server import PROJECT, Server

COPIES_OF_EACH = 6
CROWD = 300_000
MAX_CUT = 0.15


def measure(scratch: Path) -> list[Measurement]:
    paths = sorted(path for path in [*CORPUS.glob("*"), *CORPUS.parent.glob("vision/*/*")] if path.suffix != ".json")
    pictures = {path: picture for path in paths if min((picture := _upright(path)).size) > 1}
    if not pictures:
        print("The finder of copies is not measured: the corpus is not beside the repository.")
        return []
    chance = random.Random(22)
    with Server(scratch / "copies-data") as server:
        scenes: dict[str, str] = {}
        misses, false_matches = [], []

        def send(photo: bytes, path: Path) -> bool:
            """Returns whether the photo was traced to its own scene."""
            report = server.upload_report(photo)
            # These eight files hold one picture, and differ in its orientation.
            scenes[report] = "orientation" if path.stem.startswith("orientation-") else path.name
            match = scenes.get(_duplicate_of(server, report))
            if match not in (None, scenes[report]):
                false_matches.append(f"{path.name} = {match}")
            return match == scenes[report]

        for path in pictures:
            send(path.read_bytes(), path)
        for path, picture in pictures.items():
            for _ in range(COPIES_OF_EACH):
                if not send(_changed(picture, chance), path):
                    misses.append(path.name)
                # Otherwise a later copy could be found through this one.
                for place in ["reports", "bin"]:
                    server.delete(f"{PROJECT}/{place}/{next(reversed(scenes))}")
        print("Copies not found:", misses, "False matches:", false_matches, sep="\n", flush=True)

        few = _milliseconds(server, list(pictures.values()), chance)
        _add_crowd(server, chance)
        many = _milliseconds(server, list(pictures.values()), chance)
    count = COPIES_OF_EACH * len(pictures)
    return [
        Measurement(f"copies found, of {count}", 100 - 100 * len(misses) / count, "%", at_least=95),
        Measurement(f"false matches, among {len(pictures)} photos", len(false_matches), "", at_most=0),
        Measurement("a new photo until it is compared (baseline)", few, "ms"),
        Measurement(f"  among {CROWD:,} photos", many / few, "x", at_most=2),
    ]


def _upright(path: Path) -> Image.Image:
    command = ["vips", "thumbnail", str(path), ".png[compression=0]", "1600", "--size", "down"]
    made = subprocess.run([*command, "--export-profile", "srgb"], capture_output=True, check=True)
    return Image.open(io.BytesIO(made.stdout)).convert("RGB")


def _changed(picture: Image.Image, chance: random.Random) -> bytes:
    """Crops, turns, mirrors, shrinks and recompresses. Half of the cuts are none or the largest."""
    left, top, right, bottom = (
        chance.choice([0, MAX_CUT, *(chance.uniform(0, MAX_CUT) for _ in "ab")]) for _ in "abcd"
    )
    width, height = picture.size
    copy = picture.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
    if (turn := chance.choice([None, *Image.Transpose])) is not None:
        copy = copy.transpose(turn)
    side = chance.choice([1600, 1024, 640, 320])
    copy.thumbnail((side, side))
    copy.save(file := io.BytesIO(), "JPEG", quality=chance.randint(40, 90))
    return file.getvalue()


def _duplicate_of(server: Server, report: str) -> str:
    findings = json.loads(server.get(f"{PROJECT}/reports/{report}/findings"))["items"][0]["findings"]
    return next(finding["report_id"] or "" for finding in findings if finding["check"] == "duplicate")


def _milliseconds(server: Server, pictures: list[Image.Image], chance: random.Random) -> float:
    times = []
    for picture in pictures:
        photo, started = _changed(picture, chance), time.perf_counter()
        server.upload(photo)
        server.wait_for_pictures()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def _add_crowd(server: Server, chance: random.Random) -> None:
    """Fills the index with random likenesses. Their codes are small numbers, as most real ones are."""
    hashes = sorted(chance.randbytes(32).hex() for _ in range(CROWD))
    with closing(sqlite3.connect(server.store, timeout=60)) as database, database:
        database.executemany(
            "INSERT INTO likenesses VALUES (?, ?, 1)",
            ((one, base64.b64encode(chance.randbytes(256)).decode()) for one in hashes),
        )
        database.executemany(
            "INSERT OR IGNORE INTO likeness_codes VALUES (?, ?)",
            sorted((chance.getrandbits(24), one) for one in hashes for _ in range(4)),
        )
