"""A made-up scene that needs no data: fields, and one square building whose place is known."""

import math
from typing import NamedTuple


class Position(NamedTuple):
    latitude: float
    longitude: float

    def moved(self, east_m: float, north_m: float) -> "Position":
        degrees_per_metre = 1 / 111_320
        return Position(
            self.latitude + north_m * degrees_per_metre,
            self.longitude + east_m * degrees_per_metre / math.cos(math.radians(self.latitude)),
        )


# The building's centre.
BUILDING = Position(latitude=52.4861, longitude=5.5523)
BUILDING_SIDE_M = 40
BUILDING_COLOUR = (255, 0, 255)
GROUND_COLOUR = (96, 140, 72)
# West, south, east and north. The layer `imagery` is opaque inside, and transparent outside.
SCENE_BBOX = (5.50, 52.45, 5.60, 52.52)

Box = tuple[float, float, float, float]


def scene_layers() -> str:
    """Returns MapServer's definitions of `imagery`, and of the overlay `buildings`, which has the building alone."""
    building = _feature(_square(BUILDING, BUILDING_SIDE_M), BUILDING_COLOUR)
    # A chequerboard lets the eye see a map move. The building stands on plain ground.
    fields = [
        _feature(_square(BUILDING.moved(400 * east, 400 * north), 380), (176, 160, 96))
        for east in range(-4, 5)
        for north in range(-4, 5)
        if (east + north) % 2
    ]
    ground = _feature(SCENE_BBOX, GROUND_COLOUR)
    return _layer("imagery", [ground, *fields, building]) + _layer("buildings", [building])


def _square(centre: Position, side_m: float) -> Box:
    low, high = centre.moved(-side_m / 2, -side_m / 2), centre.moved(side_m / 2, side_m / 2)
    return low.longitude, low.latitude, high.longitude, high.latitude


def _feature(box: Box, colour: tuple[int, int, int]) -> str:
    west, south, east, north = box
    ring = f"{west} {south} {east} {south} {east} {north} {west} {north} {west} {south}"
    return f'FEATURE POINTS {ring} END ITEMS "#{bytes(colour).hex()}" END'


def _layer(name: str, features: list[str]) -> str:
    return f"""
        LAYER
            NAME "{name}" TYPE POLYGON STATUS ON
            EXTENT {" ".join(map(str, SCENE_BBOX))}
            PROJECTION "init=epsg:4326" END
            METADATA "wms_title" "{name.title()}" END
            PROCESSING "ITEMS=colour"
            {" ".join(features)}
            CLASS STYLE COLOR [colour] END END
        END"""
