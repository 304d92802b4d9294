"""A street map of Monaco from OpenStreetMap: prepares the data that streets.map draws."""

import subprocess
from pathlib import Path

MONACO = Path(__file__).parents[3] / "shared/corpus/maps/monaco.osm.pbf"
STREETS_CREDIT = "© OpenStreetMap contributors"
STREETS_BBOX = (7.36, 43.69, 7.49, 43.79)

# The extract's coast stops at the borders, so straight lines continue it to the corners of the map.
SEA = """
    WITH coast AS (SELECT ST_LineMerge(ST_Collect(geom)) AS line FROM lines WHERE other_tags LIKE '%"coastline"%')
    SELECT MakePolygon(AddPoint(AddPoint(AddPoint(AddPoint(line,
        MakePoint({2}, {3})), MakePoint({2}, {1})), MakePoint({0}, {1})), StartPoint(line))) AS geom FROM coast
""".format(*STREETS_BBOX)
LAND = "SELECT BuildMbr({}, {}, {}, {}) AS geom".format(*STREETS_BBOX)
# Monaco has so many tunnels that they would hide the town.
WAYS = "SELECT * FROM lines WHERE coalesce(other_tags, '') NOT LIKE '%tunnel_=>_yes%'"
# OpenStreetMap cuts a street into many ways, most of which are too short for its name.
NAMES = f"""
    SELECT name, ST_Multi(ST_LineMerge(ST_Collect(geom))) AS geom FROM ({WAYS})
    WHERE name IS NOT NULL AND highway IN ('primary', 'secondary', 'tertiary', 'residential', 'pedestrian')
    GROUP BY name
"""


def street_layers(extract: Path, folder: Path) -> str:
    """Writes the data into `folder`, and returns MapServer's definitions of the group `streets`."""
    data = folder / "osm.gpkg"
    _ogr2ogr(data, extract, "points", "lines", "multipolygons")
    for name, query in {"sea": SEA, "land": LAND, "ways": WAYS, "names": NAMES}.items():
        _ogr2ogr(folder / f"{name}.gpkg", data, "-sql", query, "-nln", name, "-a_srs", "EPSG:4326")
    return Path(__file__).with_name("streets.map").read_text()


def _ogr2ogr(*arguments: str | Path) -> None:
    subprocess.run(["ogr2ogr", "-q", *arguments], check=True)
