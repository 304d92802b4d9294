"""Real map services on loopback, for tests and screenshots: Debian's MapServer for WMS, and MapCache for WMTS and XYZ.

with MapServer() as maps:
    layer = {"name": "Orthophoto", "service": "wms", "address": maps.wms, "layer": "imagery", ...}
"""

from .scene import BUILDING, BUILDING_COLOUR, BUILDING_SIDE_M, GROUND_COLOUR, SCENE_BBOX
from .server import MapServer, Reply, Request
from .streets import MONACO, STREETS_CREDIT

__all__ = [
    "BUILDING",
    "BUILDING_COLOUR",
    "BUILDING_SIDE_M",
    "GROUND_COLOUR",
    "MONACO",
    "SCENE_BBOX",
    "STREETS_CREDIT",
    "MapServer",
    "Reply",
    "Request",
]
