"""Generates a deterministic report for each number, and sends it by tus or as multipart."""

import io
import json
import random
import tempfile
import uuid
from functools import cache
from pathlib import Path

from PIL import Image

from ..media import pdf, video
from .client import PROJECT, Client

TUS = {"Tus-Resumable": "1.0.0"}
CHUNK_BYTES = 24_000


@cache
def _picture() -> bytes:
    file = io.BytesIO()
    Image.effect_mandelbrot((320, 240), (-2, -1.2, 1, 1.2), 50).convert("RGB").save(file, "JPEG")
    return file.getvalue()


@cache
def _video(number: int) -> bytes:
    """A WebM, of which the server makes a copy in the background."""
    with tempfile.TemporaryDirectory() as folder:
        return video(Path(folder) / "leak.webm", "-metadata", f"title={number}", seconds=0.3, size="64x48").read_bytes()


def document(number: int) -> bytes | None:
    return pdf(f"Delivery note {number}") if number % 100 == 50 else None


def photo(number: int) -> bytes:
    """A unique JPEG for the number, or now and then a video. Decoders ignore the random bytes after a JPEG's end."""
    if number % 100 in (20, 71):
        return _video(number)
    rng = random.Random(number)
    return _picture() + rng.randbytes(rng.randrange(10_000, 60_000))


def report_id(number: int) -> str:
    return str(uuid.UUID(int=number, version=4))


def send(number: int, client: Client) -> None:
    """Sends the report and any document of it, and returns once they are acknowledged."""
    _send_report(number, client)
    if note := document(number):
        client.send("POST", f"{PROJECT}/reports/{report_id(number)}/documents", note, {}).expecting(200, 201)


def _send_report(number: int, client: Client) -> None:
    rng = random.Random(number)
    draft: dict[str, object] = {
        "title": f"Report {number}",
        "latitude": rng.uniform(52, 53),
        "longitude": rng.uniform(4, 5),
    }
    if number % 2:
        draft["uploads"] = [_upload(photo(number), client)]
        client.call("PUT", f"{PROJECT}/reports/{report_id(number)}", draft).expecting(200, 201)
        return
    boundary = uuid.uuid4().hex
    parts = {"report": json.dumps(draft | {"id": report_id(number)}).encode(), "photo": photo(number)}
    body = b"".join(
        f'--{boundary}\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n'.encode() + content + b"\r\n"
        for name, content in parts.items()
    )
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    client.send("POST", f"{PROJECT}/reports", body + f"--{boundary}--\r\n".encode(), headers).expecting(200, 201)


def _upload(content: bytes, client: Client) -> str:
    creation = client.send("POST", "/api/v1/uploads", None, TUS | {"Upload-Length": str(len(content))})
    url, offset = creation.expecting(201).headers["Location"], 0
    while offset < len(content):
        headers = TUS | {"Upload-Offset": str(offset), "Content-Type": "application/offset+octet-stream"}
        reply = client.send("PATCH", url, content[offset : offset + CHUNK_BYTES], headers).expecting(204, 409)
        # An earlier attempt arrived after all, so ask for the server's offset.
        if reply.status == 409:
            reply = client.send("HEAD", url, None, TUS).expecting(200)
        offset = int(reply.headers["Upload-Offset"])
    return url
