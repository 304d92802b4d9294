"""Makes a tiny HEIC that is laid out as iPhones have done since iOS 18, which libheif reads only from 1.18.

A `tmap` item combines the photo with an HDR gain map. The EXIF and the gain map refer to both it and the photo.
Run as a program, this prints the file as `trigpoint doctor` has it in PictureFormat+Sample.swift.
"""

import base64
import struct
import textwrap

# A plain square of 64 pixels a side as HEVC, which serves as the photo's one tile and as the gain map.
DECODER_SETTINGS = bytes.fromhex(
    "0103700000000000000000001ef000fcfdf8f800000f03200001001840010c01ffff03700000030090000003000003001eba024021000100"
    "2a42010103700000030090000003000003001ea020810596eaae9ae6e04040c0800000030080000003008422000100064401c173c189"
)
SQUARE = bytes.fromhex(
    "0000002f2801af1321646340f810f767ffd45d8c1ea2ba3fe06ec7a73b211dc0d220809b4048935d500b1610808776a556dcf8"
)
TILE, PHOTO, GAIN_MAP, TONE_MAP, EXIF = range(1, 6)


def box(kind: bytes, *parts: bytes) -> bytes:
    content = b"".join(parts)
    return struct.pack(">I4s", 8 + len(content), kind) + content


def full_box(kind: bytes, *parts: bytes, version: int = 0, flags: int = 0) -> bytes:
    return box(kind, struct.pack(">I", version << 24 | flags), *parts)


def shorts(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}H", *numbers)


def properties() -> bytes:
    listed = [
        box(b"hvcC", DECODER_SETTINGS),
        full_box(b"ispe", struct.pack(">II", 64, 64)),
        full_box(b"pixi", bytes([3, 8, 8, 8])),
        full_box(b"auxC", b"urn:com:apple:photo:2020:aux:hdrgainmap\0"),
    ]
    # Places in that list, from 1. The top bit marks a property as essential.
    used = {TILE: [0x81, 2], PHOTO: [2, 3], GAIN_MAP: [0x81, 2, 3, 0x84], TONE_MAP: [2, 3]}
    entries = [shorts(item) + bytes([len(places), *places]) for item, places in used.items()]
    return box(b"iprp", box(b"ipco", *listed), full_box(b"ipma", struct.pack(">I", len(entries)), *entries))


def references() -> bytes:
    links = [
        (b"dimg", PHOTO, [TILE]),
        (b"dimg", TONE_MAP, [PHOTO, GAIN_MAP]),
        (b"auxl", GAIN_MAP, [PHOTO, TONE_MAP]),
        (b"cdsc", EXIF, [PHOTO, TONE_MAP]),
    ]
    return full_box(b"iref", *(box(kind, shorts(item, len(targets), *targets)) for kind, item, targets in links))


def recent_heic(exif: bytes = b"Exif\0\0MM\0*\0\0\0\x08\0\0\0\0\0\0") -> bytes:
    """The file, with EXIF data that begins with its label, as in a JPEG."""
    # The versions, the flags and then fractions: headrooms, least and most gain, gamma and offsets (ISO 21496-1).
    gains = struct.pack(">BHHB14I", 0, 0, 0, 0x40, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 0, 1)
    items = {
        TILE: (b"hvc1", SQUARE),
        PHOTO: (b"grid", bytes(4) + shorts(64, 64)),
        GAIN_MAP: (b"hvc1", SQUARE),
        TONE_MAP: (b"tmap", gains),
        EXIF: (b"Exif", struct.pack(">I", 6) + exif),
    }

    def header(offset: int) -> bytes:
        names, places = [], []
        for item, (kind, content) in items.items():
            is_hidden = item not in (PHOTO, TONE_MAP)
            names.append(full_box(b"infe", shorts(item, 0), kind, b"\0", version=2, flags=is_hidden))
            places.append(shorts(item, 0, 1) + struct.pack(">II", offset, len(content)))
            offset += len(content)
        return box(b"ftyp", b"heic", bytes(4), b"mif1heicmiaftmap") + full_box(
            b"meta",
            full_box(b"hdlr", bytes(4), b"pict", bytes(13)),
            full_box(b"pitm", shorts(PHOTO)),
            full_box(b"iinf", shorts(len(items)), *names),
            references(),
            properties(),
            box(b"grpl", full_box(b"altr", struct.pack(">4I", len(items) + 1, 2, TONE_MAP, PHOTO))),
            full_box(b"iloc", b"\x44\0", shorts(len(items)), *places),
        )

    return header(len(header(0)) + 8) + box(b"mdat", *(content for _, content in items.values()))


if __name__ == "__main__":
    print(textwrap.fill(base64.b64encode(recent_heic()).decode(), 104))
