"""Chooses or generates the JPEGs that the benchmarks upload."""

import io
from pathlib import Path

from PIL import Image, ImageFilter

CORPUS = Path(__file__).parents[3] / "shared/corpus/photos"
PIXELS = range(11_500_000, 13_500_000)


def choose(folder: Path | None, scratch: Path) -> list[Path]:
    """The JPEGs of about 12 MP in the folder or in the corpus. With neither, a generated one."""
    source = folder or CORPUS
    found = [path for path in sorted(source.glob("*")) if path.suffix.lower() in (".jpg", ".jpeg") and _fits(path)]
    if folder and not found:
        raise SystemExit(f"{folder} holds no JPEG of about 12 megapixels")
    return found or [_generate(scratch / "generated.jpg")]


def distinct_copies(photos: list[Path], count: int, folder: Path) -> list[Path]:
    """Copies the photos with extra bytes at the end. That changes their hashes, so the server cannot reuse work."""
    folder.mkdir()
    copies = [folder / f"{number}.jpg" for number in range(count)]
    for number, copy in enumerate(copies):
        copy.write_bytes(photos[number % len(photos)].read_bytes() + str(copy).encode())
    return copies


def blank(width: int = 64, height: int = 48) -> bytes:
    """A tiny JPEG, which the server processes almost at once."""
    file = io.BytesIO()
    Image.new("RGB", (width, height)).save(file, "JPEG")
    return file.getvalue()


def _fits(path: Path) -> bool:
    with Image.open(path) as image:
        return image.width * image.height in PIXELS


def _generate(path: Path) -> Path:
    channels = [Image.effect_noise((4032, 3024), 60).filter(ImageFilter.GaussianBlur(1.5)) for _ in range(3)]
    Image.merge("RGB", channels).save(path, quality=92)
    return path
