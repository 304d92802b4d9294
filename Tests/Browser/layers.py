"""Helpers for tests of map layers, around the building of tools/mapserver."""

import io
import math
import uuid

from PIL import Image, ImageChops

from tools.mapserver import BUILDING, BUILDING_COLOUR

API = "/api/v1/projects/fields"


def add_layer(admin, service, address, **values):
    draft = {"name": "Aerial", "credit": "© Survey <b>office</b>", "project": "fields", "may_store": True}
    return admin.call("POST", "/api/v1/layers", draft | {"service": service, "address": address} | values)


def pixel_of(latitude, longitude, zoom):
    side = 256 * 2**zoom
    return (longitude / 360 + 0.5) * side, (0.5 - math.asinh(math.tan(math.radians(latitude))) / 2 / math.pi) * side


def tile_url(template, zoom=17, right=0, down=0, at=BUILDING):
    x, y = pixel_of(*at, zoom)
    return template.format(z=zoom, x=int(x // 256) + right, y=int(y // 256) + down)


def template_of(user):
    return user.call("GET", f"{API}/map-layers")["items"][0]["url"]


def box_of(picture, colour=BUILDING_COLOUR, tolerance=90):
    """The box around the pixels that have about this colour, or None."""
    difference = ImageChops.difference(picture.convert("RGB"), Image.new("RGB", picture.size, colour))
    red, green, blue = difference.split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda off: 255 * (off < tolerance)).getbbox()


def building_offset(user, template, zoom=17):
    """How many pixels the middle of the building lies from its place."""
    mosaic = Image.new("RGB", (768, 768))
    for right in -1, 0, 1:
        for down in -1, 0, 1:
            tile = Image.open(io.BytesIO(user.send("GET", tile_url(template, zoom, right, down)))).convert("RGBA")
            mosaic.paste(tile, (256 * (right + 1), 256 * (down + 1)), tile)
    left, top, right, bottom = box_of(mosaic)
    x, y = pixel_of(*BUILDING, zoom)
    return math.hypot((left + right) / 2 - 256 - x % 256, (top + bottom) / 2 - 256 - y % 256)


def assign_parcel(owner, assignee):
    """Gives someone a task on a parcel around the building."""
    corners = [BUILDING.moved(east, north) for east, north in [(-60, -60), (60, -60), (60, 60), (-60, 60), (-60, -60)]]
    geometry = {"type": "Polygon", "coordinates": [[[longitude, latitude] for latitude, longitude in corners]]}
    area = owner.call("PUT", f"{API}/areas/{uuid.uuid4()}", {"name": "Yard", "geometry": geometry})
    return owner.call("POST", f"{API}/tasks", {"name": "The barn", "assignee": assignee.name, "area": area["id"]})
