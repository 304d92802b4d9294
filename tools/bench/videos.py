"""Benchmarks a video's poster against FFmpeg alone, and the server's memory during large uploads."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

from ..media import video
from .measurement import Measurement
from .server import PROGRAM, PROJECT, Server

ROUNDS = 9
HDR = ["-pix_fmt", "yuv420p10le", "-colorspace", "bt2020nc", "-color_trc", "arib-std-b67", "-color_primaries", "bt2020"]
HDR += ["-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "log-level=none"]
TONE_MAP = "zscale=t=linear:npl=100,format=gbrpf32le,zscale=p=bt709,tonemap=hable:desat=0,"
TONE_MAP += "zscale=t=bt709:m=bt470bg:r=pc"
KINDS = {
    "1080p H.264": ("1920x1080", ["-preset", "veryfast", "-b:v", "15M"], "scale=out_color_matrix=bt470bg:out_range=pc"),
    "4K HEVC in HDR": ("3840x2160", [*HDR, "-b:v", "40M"], f"scale=1920:1080,{TONE_MAP}"),
}


def measure(scratch: Path) -> list[Measurement]:
    found = []
    for name, (size, options, filters) in KINDS.items():
        found += _poster(name, video(scratch / "clip.mp4", *options, seconds=2, size=size), filters, scratch)
    small, large = (_peak_megabytes(megabytes, scratch) for megabytes in (50, 500))
    return [
        *found,
        Measurement("the server's memory for a video of 50 MB", small, "MB"),
        Measurement("  of 500 MB", large, "MB"),
        Measurement("  ratio", large / small, "x", at_most=1.05),
    ]


def _poster(name: str, clip: Path, filters: str, scratch: Path) -> list[Measurement]:
    """Times the whole request, less that of a photo as large, against the two commands that give the same result."""
    probe = ["ffprobe", "-v", "error", "-show_format", "-show_streams", str(clip)]
    frame = ["ffmpeg", "-v", "error", "-y", "-i", str(clip), "-vf", f"trim=start=0.3,{filters},format=yuvj420p"]
    frame += ["-frames:v", "1", "-q:v", "2", str(scratch / "poster.jpg")]
    times: list[tuple[float, float, float]] = []
    with Server(scratch / f"video-{name}") as server:
        for _ in range(ROUNDS):
            with server.paused():
                probing, decoding = _seconds(probe), _seconds(frame)
            plain = server.upload((scratch / "poster.jpg").read_bytes().ljust(clip.stat().st_size))
            server.wait_for_pictures()
            times.append((server.upload(clip.read_bytes()) - plain, probing, decoding))
            server.wait_for_pictures()
    own, probing, decoding = (statistics.median(column) for column in zip(*times, strict=True))
    return [
        Measurement(f"facts and poster of {name}", own * 1000, "ms"),
        Measurement("  ffprobe and ffmpeg alone (baseline)", (probing + decoding) * 1000, "ms"),
        Measurement("  ratio", own / (probing + decoding), "x", at_most=1.2),
        Measurement("  ratio to ffmpeg's poster, without the facts", own / decoding, "x"),
    ]


def _seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def _peak_megabytes(megabytes: int, scratch: Path) -> float:
    """Sends a video of this size with `trigpoint upload`, and fetches it again."""
    seconds = megabytes / 10 - 0.5
    rate = ["-b:v", "80M", "-minrate", "80M", "-maxrate", "80M", "-bufsize", "8M", "-x264-params", "nal-hrd=cbr"]
    clip = video(scratch / "large.mp4", "-preset", "ultrafast", *rate, seconds=seconds, size="640x360")
    if clip.stat().st_size < megabytes * 850_000:
        raise RuntimeError("the video is smaller than it should be")
    with Server(scratch / f"video-{megabytes}") as server:
        settings = os.environ | {"TRIGPOINT_SERVER": f"http://{server.address}", "TRIGPOINT_TOKEN": server.token}
        subprocess.run([PROGRAM, "upload", clip, "--project", "bench"], env=settings, check=True, capture_output=True)
        url = json.loads(server.get(f"{PROJECT}/reports"))["features"][0]["properties"]["photos"][0]["video"]["url"]
        if sum(map(len, server.stream(url))) != clip.stat().st_size:
            raise RuntimeError("the video came back with another size")
        return server.peak_megabytes()
