"""Generates test photos and video."""

import io
import random

from PIL import ExifTags, Image


def jpeg(position=None, heading=None, taken=None, orientation=None, size=(640, 480), seed=0, smooth=False):
    """A JPEG of noise that depends on `seed`. Smooth noise compresses, and keeps its colours when shrunk."""
    exif = Image.Exif()
    gps = exif.get_ifd(ExifTags.IFD.GPSInfo)
    if position:
        latitude, longitude = position
        gps[ExifTags.GPS.GPSLatitudeRef] = "S" if latitude < 0 else "N"
        gps[ExifTags.GPS.GPSLatitude] = (abs(latitude), 0, 0)
        gps[ExifTags.GPS.GPSLongitudeRef] = "W" if longitude < 0 else "E"
        gps[ExifTags.GPS.GPSLongitude] = (abs(longitude), 0, 0)
    if heading is not None:
        gps[ExifTags.GPS.GPSImgDirection] = heading
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken
    if orientation:
        exif[ExifTags.Base.Orientation] = orientation

    grain = (8, 6) if smooth else size
    noise = Image.frombytes("RGB", grain, random.Random(seed).randbytes(grain[0] * grain[1] * 3))
    file = io.BytesIO()
    noise.resize(size).save(file, "JPEG", exif=exif)
    return file.getvalue()


def still_video(size):
    """One frame of Y4M. Unlike MJPEG it states a frame rate, and a low one leaves the processor to the tests."""
    luma, *chroma = Image.open(io.BytesIO(jpeg(size=size, smooth=True))).convert("YCbCr").split()
    planes = b"".join(plane.tobytes() for plane in [luma, *(plane.reduce(2) for plane in chroma)])
    return f"YUV4MPEG2 W{size[0]} H{size[1]} F8:1 Ip A1:1 C420jpeg\nFRAME\n".encode() + planes
