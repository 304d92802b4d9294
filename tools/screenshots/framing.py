"""Puts screenshots side by side, and saves them small."""

import io
from pathlib import Path

from PIL import Image, ImageDraw

MAX_BYTES = 100_000
WIDTH = 1600
GAP = 36


def window_frame(screen: Image.Image) -> Image.Image:
    return _framed(screen, border=2, radius=16, colour="#b8bfc4")


def phone_frame(screen: Image.Image) -> Image.Image:
    return _framed(screen, border=14, radius=44, colour="#22272b")


def side_by_side(*parts: Image.Image) -> Image.Image:
    """Joins images in a row on a transparent background, which suits light and dark pages."""
    size = (sum(part.width + GAP for part in parts) - GAP, max(part.height for part in parts))
    sheet, left = Image.new("RGBA", size), 0
    for part in parts:
        sheet.paste(part, (left, (sheet.height - part.height) // 2))
        left += part.width + GAP
    return sheet


def save(picture: Image.Image, path: Path) -> None:
    """Saves a WebP at the best quality within MAX_BYTES, because every version stays in git history."""
    picture = picture.resize((WIDTH, picture.height * WIDTH // picture.width), Image.Resampling.LANCZOS)
    for quality in range(85, 45, -5):
        file = io.BytesIO()
        picture.save(file, "WEBP", quality=quality)
        if file.tell() <= MAX_BYTES:
            path.write_bytes(file.getvalue())
            return
    raise RuntimeError(f"{path.name} does not fit into {MAX_BYTES} bytes")


def _framed(screen: Image.Image, *, border: int, radius: int, colour: str) -> Image.Image:
    frame = Image.new("RGBA", (screen.width + 2 * border, screen.height + 2 * border), colour)
    frame.paste(screen, (border, border), _rounded(screen.size, radius - border))
    frame.putalpha(_rounded(frame.size, radius))
    return frame


def _rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, fill=255)
    return mask
