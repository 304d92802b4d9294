"""Benchmarks recognition: its CPU time, what it costs uploads, its search, and what it leaves in memory."""

import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from ..measurement import Measurement
from ..photos import distinct_copies
from ..server import Server, cpu_seconds
from . import ranking
from .baseline import Detector

MODELS = Path(__file__).parents[3] / ".build/models"
LARGE_MODEL = ("model.safetensors", "tokenizer.json")
# The steps in `photos_to_recognise`.
DETECT, DESCRIBE = 0, 1
SIGN = ["NO DUMPING", "Skip hire 0161 496 0123", "KX19 TRP", "Serial 48213-B"]
HIDDEN_PHOTOS = 16
BACKLOG = 12
UPLOAD_ROUNDS, UPLOADS_A_ROUND = 20, 4
IDLE_SECONDS = 15


def measure(photos: list[Path], scratch: Path) -> list[Measurement]:
    if not all((MODELS / name).exists() for name in LARGE_MODEL):
        raise SystemExit(f"{MODELS} lacks the models. `make bench` fetches them")
    folder = scratch / "recognition"
    small = folder / "small-models"
    small.mkdir(parents=True)
    for file in MODELS.iterdir():
        if file.name not in LARGE_MODEL:
            (small / file.name).symlink_to(file)
    return [
        *_hiding(photos, small, folder),
        *_uploads(photos, small, folder),
        *ranking.measure(MODELS, folder),
        *_idle(photos, folder),
    ]


def _hiding(photos: list[Path], models: Path, folder: Path) -> list[Measurement]:
    """Gives each photo to the server and then to the baseline, so that whatever else runs slows them alike."""
    mixed = [
        each
        for number, photo in enumerate(photos[: HIDDEN_PHOTOS // 2])
        for each in (_with_sign(photo, folder / f"sign-{number}.jpg"), photo)
    ]
    detector = Detector(models)
    with Server(folder / "hiding-data", "litter", models) as server:

        def hide(photo: Path) -> tuple[float, list[str]]:
            """Returns the baseline's CPU seconds, and the lines that it read."""
            server.upload(photo.read_bytes())
            _wait_for(server, DETECT)
            preview = max(server.data.glob("pictures/**/*-preview.jpg"), key=lambda path: path.stat().st_mtime)
            started = time.thread_time()
            lines = detector.detect(preview).writing
            return time.thread_time() - started, lines

        first, *batch = distinct_copies(mixed, 1 + HIDDEN_PHOTOS, folder / "hiding")
        _, first_lines = hide(first)
        worker = _worker(server)
        before = cpu_seconds(worker)
        results = [hide(photo) for photo in batch]
        if _worker(server) != worker:
            raise RuntimeError("the recognition worker was restarted")
        ours = (cpu_seconds(worker) - before) / HIDDEN_PHOTOS
        with closing(sqlite3.connect(server.store)) as database:
            our_lines = sum(len(text.splitlines()) for (text,) in database.execute("SELECT text FROM photo_writing"))

    baseline = statistics.mean(seconds for seconds, _ in results)
    baseline_lines = len(first_lines) + sum(len(lines) for _, lines in results)
    if min(our_lines, baseline_lines) < len(SIGN) * HIDDEN_PHOTOS // 2:
        raise RuntimeError(f"the signs were not read: {our_lines} lines by the server, {baseline_lines} in Python")
    return [
        Measurement("the models in Python, CPU a photo (baseline)", baseline * 1000, "ms"),
        Measurement("recognition worker, CPU a photo", ours * 1000, "ms"),
        Measurement("  against the baseline", ours / baseline, "x", at_most=1.0),
        Measurement("  lines read, against the baseline", our_lines / baseline_lines, "x"),
    ]


def _uploads(photos: list[Path], models: Path, folder: Path) -> list[Measurement]:
    """Uploads to the two servers in turn. The other one is paused, or the worker would slow the baseline too."""
    backlog = distinct_copies(photos, BACKLOG, folder / "backlog")
    with Server(folder / "plain-data", "litter") as plain, Server(folder / "busy-data", "litter", models) as busy:
        for server in plain, busy:
            for photo in backlog:
                server.upload(photo.read_bytes())
            server.wait_for_pictures()
        worker = _worker(busy)
        before, busy_seconds = cpu_seconds(worker), 0.0
        without, loaded = [], []
        for number in range(UPLOAD_ROUNDS):
            batch = distinct_copies(photos, UPLOADS_A_ROUND, folder / f"round-{number}")
            with busy.paused():
                without.append(_upload_singly(plain, batch))
            with plain.paused():
                started = time.perf_counter()
                loaded.append(_upload_singly(busy, batch))
                busy_seconds += time.perf_counter() - started
            if not _waiting(busy, DETECT):
                raise RuntimeError("the recognition queue ran empty")
        share = (cpu_seconds(worker) - before) / busy_seconds

    # The photos differ in size, so each has its own median.
    baseline, ours = (
        statistics.mean(map(statistics.median, zip(*rounds, strict=True))) for rounds in (without, loaded)
    )
    return [
        Measurement("upload acknowledged, no models (baseline)", baseline * 1000, "ms"),
        Measurement("upload acknowledged, recognition queue full", ours * 1000, "ms"),
        Measurement("  against the baseline", ours / baseline, "x", at_most=1.1),
        Measurement("  cores that the worker kept busy meanwhile", share, "", at_least=0.25),
    ]


def _idle(photos: list[Path], folder: Path) -> list[Measurement]:
    batch = distinct_copies(photos, 4, folder / "idle")
    with Server(folder / "unused-data", "litter") as plain, Server(folder / "used-data", "litter", MODELS) as used:
        for server in plain, used:
            _upload_singly(server, batch)
        _wait_for(used, DESCRIBE)
        working = used.resident_megabytes()
        time.sleep(IDLE_SECONDS)
        baseline, idle, workers = plain.resident_megabytes(), used.resident_megabytes(), len(used.workers())
    return [
        Measurement("resident memory, idle, no models (baseline)", baseline, "MB"),
        Measurement("resident memory, all models, after the last photo", working, "MB"),
        Measurement(f"  {IDLE_SECONDS} seconds later", idle, "MB"),
        Measurement("  against the baseline", idle / baseline, "x", at_most=1.1),
        Measurement("  workers left", workers, "", at_most=0),
    ]


def _with_sign(photo: Path, copy: Path) -> Path:
    with Image.open(photo) as original:
        image = (ImageOps.exif_transpose(original) or original).convert("RGB")
    canvas = ImageDraw.Draw(image)
    canvas.rectangle((300, 300, 1900, 1200), fill="white")
    canvas.multiline_text((400, 400), "\n".join(SIGN), "black", ImageFont.load_default(110), spacing=80)
    image.save(copy, quality=92)
    return copy


def _upload_singly(server: Server, photos: list[Path]) -> list[float]:
    """Returns the seconds until each acknowledgement."""
    seconds = []
    for photo in photos:
        seconds.append(server.upload(photo.read_bytes()))
        server.wait_for_pictures()
    return seconds


def _worker(server: Server) -> int:
    deadline = time.monotonic() + 5
    while not (workers := server.workers("recognition-worker")):
        if time.monotonic() > deadline:
            raise RuntimeError("no recognition worker is running")
        time.sleep(0.05)
    return workers[0]


def _waiting(server: Server, step: int) -> int:
    with closing(sqlite3.connect(server.store)) as database:
        return int(database.execute("SELECT COUNT(*) FROM photos_to_recognise WHERE step <= ?", [step]).fetchone()[0])


def _wait_for(server: Server, step: int) -> None:
    deadline = time.monotonic() + 300
    while _waiting(server, step):
        if time.monotonic() > deadline:
            raise RuntimeError("the recognition queue did not empty")
        time.sleep(0.05)
