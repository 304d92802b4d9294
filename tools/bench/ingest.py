"""Benchmarks photo uploads. The baseline is vipsthumbnail making one small copy of each photo."""

import os
import resource
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .measurement import Measurement
from .photos import distinct_copies
from .server import Server

PHOTOS = 64
CONCURRENT_UPLOADS = 16


def measure(photos: list[Path], scratch: Path) -> list[Measurement]:
    batch = distinct_copies(photos, PHOTOS, scratch / "batch")
    baseline = _vipsthumbnail_seconds(batch, scratch) / PHOTOS

    with Server(scratch / "data") as server:
        idle = server.resident_megabytes()
        cpu_before = server.cpu_seconds()
        elapsed, peak = _upload_concurrently(server, batch)
        server.wait_until_idle()
        cpu = server.cpu_seconds() - cpu_before
        originals, pictures = (_bytes_below(server.data / name) / PHOTOS for name in ("originals", "pictures"))
        with ThreadPoolExecutor(4) as clients:
            list(clients.map(lambda _: server.sign_in(), range(16)))
        idle = max(idle, server.resident_megabytes())
        acknowledged, rendered = _upload_singly(server, distinct_copies(photos, 12, scratch / "single"))

    return [
        Measurement("vipsthumbnail -s 1600, CPU a photo (baseline)", baseline * 1000, "ms"),
        Measurement("server and workers, CPU a photo", cpu / PHOTOS * 1000, "ms"),
        Measurement("  against the baseline", cpu / PHOTOS / baseline, "x", at_most=1.0),
        Measurement("cores kept busy", cpu / elapsed, "", at_least=0.75 * min(2, len(os.sched_getaffinity(0)))),
        Measurement("photos a second, pictures included", PHOTOS / elapsed, ""),
        Measurement("one upload: until acknowledged", acknowledged * 1000, "ms", at_most=rendered * 1000 / 2),
        Measurement("one upload: until its pictures exist", rendered * 1000, "ms"),
        Measurement("stored for a photo: its original", originals / 1000, "kB"),
        Measurement("  its preview and thumbnail", pictures / 1000, "kB"),
        Measurement("resident memory, idle", idle, "MB", at_most=100),
        Measurement(f"resident memory, {CONCURRENT_UPLOADS} uploads at once", peak, "MB", at_most=350),
    ]


def _bytes_below(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _vipsthumbnail_seconds(photos: list[Path], scratch: Path) -> float:
    """The CPU seconds that vipsthumbnail needs. It runs once for all files, so that start-up hardly counts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(["vipsthumbnail", "-s", "1600", "-o", scratch / "baseline-%s.jpg", *photos], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _upload_concurrently(server: Server, photos: list[Path]) -> tuple[float, float]:
    """Returns the seconds until every picture exists, and the most memory that was seen meanwhile."""

    def upload_all() -> float:
        started = time.perf_counter()
        with ThreadPoolExecutor(CONCURRENT_UPLOADS) as clients:
            list(clients.map(lambda photo: server.upload(photo.read_bytes()), photos))
        if server.wait_for_pictures() != 2 * len(photos):
            raise RuntimeError("some previews or thumbnails are missing")
        return time.perf_counter() - started

    peak = 0.0
    with ThreadPoolExecutor(1) as background:
        run = background.submit(upload_all)
        while not run.done():
            peak = max(peak, server.resident_megabytes())
            time.sleep(0.03)
    return run.result(), peak


def _upload_singly(server: Server, photos: list[Path]) -> tuple[float, float]:
    """Returns the median seconds until the acknowledgement, and until the pictures."""
    acknowledged, rendered = [], []
    for photo in photos:
        acknowledged.append(server.upload(photo.read_bytes()))
        started = time.perf_counter()
        server.wait_for_pictures()
        rendered.append(acknowledged[-1] + time.perf_counter() - started)
    return statistics.median(acknowledged), statistics.median(rendered)
