import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from .devices import Devices
from .framing import save
from .scenes import SCENES
from .server import Store, sample_server

IMAGES = Path(__file__).parents[2] / "docs/images"

parser = argparse.ArgumentParser("python -m tools.screenshots", description="Takes the pictures in docs/images.")
parser.add_argument("program", type=Path, help="a built trigpoint")
parser.add_argument("--only", choices=SCENES, nargs="+", default=list(SCENES), help="take just these")
arguments = parser.parse_args()

with (
    tempfile.TemporaryDirectory() as folder,
    sample_server(Store(arguments.program.resolve(), Path(folder, "data"))) as server,
    sync_playwright() as playwright,
):
    for name in arguments.only:
        path = IMAGES / f"{name}.webp"
        save(SCENES[name](Devices(playwright, server, Path(folder))), path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
