"""Reads a project in the real QGIS, which `make test-qgis` installs."""

import json
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "Browser"))

from community import found
from harness import ROOT, Server, run
from survey import found_survey

QGIS = ROOT / ".build/qgis"
NEW = {f"new {number}" for number in range(11)}
FILTERS = {
    "created_at < '2026-02-01T00:00:00Z'": {"old"},
    "created_at < '2026-02-10'": {"old"},
    "created_at >= '2026-02-21T00:00:00Z'": NEW | {"photo"},
    "taken_at < '2021-01-01'": {"photo"},
    "taken_at >= '2020-05-31T14:00:00' AND taken_at <= '2020-05-31T15:00:00'": {"photo"},
    "taken_at > '2026-06-01T00:00:00Z'": set(),
    "updated_at < '2026-03-01T00:00:00Z' AND title = 'photo'": set(),
    "seen = '2026-03-01'": {"old"},
    "seen <= '2025-01-01'": NEW,
    "depth > 2.5": {"old"},
}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--tile-url", "") as server:
        yield server


def read_layer(server, *filters, settings=""):
    environment = {
        "HOME": server.data.parent,
        "QT_QPA_PLATFORM": "offscreen",
        "QGIS_PREFIX_PATH": QGIS,
        "PYTHONPATH": QGIS / "share/qgis/python",
        "PROJ_DATA": QGIS / "share/proj",
        "GDAL_DATA": QGIS / "share/gdal",
    }
    source = f"url='{server.url}/ogc' typename='town' {settings}"
    script = Path(__file__).with_name("read_layer.py")
    return json.loads(run(QGIS / "bin/python", script, source, *filters, env=environment, timeout=300))


def titles(rows):
    return sorted(row["title"] for row in rows)


@pytest.mark.parametrize("settings", ["", "pageSize='10'", "pageSize='1'"])
def test_the_layer_has_a_map_and_every_value(server, tmp_path, settings):
    found_survey(server, tmp_path)
    layer = read_layer(server, settings=settings)
    old = next(row for row in layer["rows"] if row["title"] == "old")
    names = "depth", "width", "wet", "seen", "code", "geometry"
    assert [old[name] for name in names] == [2.75, 1.5, True, "2026-03-01", "B7", "Point (4 50)"]
    assert layer["geometry"] == "Point"
    assert [name for name, kind in layer["types"].items() if "Date" in kind] == ["created_at"]
    assert titles(layer["rows"]) == sorted(NEW | {"old", "later", "photo"}) and layer["count"] == 14
    assert titles(layer["first_ten"]) == titles(layer["rows"][:10])


def test_filters_find_what_they_name(server, tmp_path):
    found_survey(server, tmp_path)
    layer = read_layer(server, *FILTERS)
    for way in "subsets", "selections":
        assert {text: set(titles(rows)) for text, rows in layer[way].items()} == FILTERS


def test_an_empty_project_has_its_columns(server):
    found(server, "litter")
    layer = read_layer(server)
    assert (layer["geometry"], layer["types"]["latitude"], layer["rows"], layer["count"]) == ("Point", "double", [], 0)
