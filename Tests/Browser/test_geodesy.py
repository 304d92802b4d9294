"""Tests `inspect` and `sky` against real files, GeographicLib and Skyfield."""

import json
import math
import random
from datetime import timedelta

import pytest
from geographiclib.geodesic import Geodesic
from harness import CORPUS, lines_of, needs_corpus, trigpoint
from orbits import element_sets
from skyfield.api import EarthSatellite, load, wgs84


def inspected(folder, skipping):
    expected = json.loads((CORPUS.parent / folder / "expected.json").read_text())
    names = [name for name in expected if not name.endswith(skipping)]
    lines = lines_of(trigpoint("inspect", "--json", *(CORPUS.parent / folder / name for name in names)))
    return zip(names, lines, (expected[name] for name in names), strict=True)


def measured(rings):
    """The area and the perimeter, by GeographicLib."""
    results = []
    for ring in rings:
        polygon = Geodesic.WGS84.Polygon()
        for longitude, latitude in ring:
            polygon.AddPoint(latitude, longitude)
        results.append(polygon.Compute()[1:])
    return abs(results[0][1]) - sum(abs(area) for _, area in results[1:]), sum(length for length, _ in results)


@needs_corpus
def test_real_logs_give_their_fixes():
    for name, line, right in inspected("gnss", skipping=".chk"):
        assert (line["kind"], line["points"]) == ("track", right["valid_fixes"]), name
        for end in ["first", "last"]:
            assert line[end] == (right[f"{end}_fix"] and pytest.approx(right[f"{end}_fix"], abs=1e-8)), name


@needs_corpus
def test_real_tracks_and_parcels_measure_within_a_ten_thousandth():
    for name, line, right in inspected("tracks", skipping=".csv"):
        assert line["kind"] == {"lines": "track", "polygons": "areas"}[right["kind"]], name
        keys = ["points", "length_m", "area_m2"]
        assert [line[key] or 0 for key in keys] == pytest.approx([right[key] or 0 for key in keys], rel=1e-5), name

    countries = CORPUS.parent / "tracks/ne_110m_admin_0_countries.geojson"
    shapes = [feature["geometry"] for feature in json.loads(countries.read_text())["features"]]
    polygons = [
        rings for shape in shapes for rings in ([shape["coordinates"]], shape["coordinates"])["Multi" in shape["type"]]
    ]
    (line,) = lines_of(trigpoint("inspect", "--json", countries))
    totals = [sum(column) for column in zip(*map(measured, polygons), strict=True)]
    assert [line["area_m2"], line["length_m"]] == pytest.approx(totals, rel=1e-5)


def test_random_polygons_measure_as_geographiclib_has_it(tmp_path):
    rng, rings = random.Random(1), []
    for number in range(100):
        centre = rng.choice([rng.uniform(-90, 90), 89.9, -90]), rng.choice([rng.uniform(-180, 180), 180])
        radius = rng.choice([10, 300, 20_000, 300_000])
        ends = [Geodesic.WGS84.Direct(*centre, turn, radius * rng.uniform(0.5, 1)) for turn in range(0, 360, 40)]
        rings.append([[end["lon2"], end["lat2"]] for end in ends])
        (tmp_path / f"{number:03}.json").write_text(json.dumps({"type": "Polygon", "coordinates": rings[-1:]}))
    for line, ring in zip(lines_of(trigpoint("inspect", "--json", *sorted(tmp_path.iterdir()))), rings, strict=True):
        assert (line["area_m2"], line["length_m"]) == pytest.approx(measured([ring]), rel=1e-4, abs=0.05), ring


@pytest.mark.parametrize("source", ["made up", pytest.param("real", marks=needs_corpus)])
def test_the_sky_is_within_half_a_degree_of_skyfield_for_a_week(source, tmp_path):
    real = "".join(path.read_text() for path in sorted((CORPUS.parent / "orbits").glob("*.tle")))
    (tmp_path / "all.tle").write_text(text := real if source == "real" else element_sets())
    scale, lines, rng = load.timescale(), text.splitlines(), random.Random(1)
    satellites = [EarthSatellite(*lines[at + 1 : at + 3], ts=scale) for at in range(0, len(lines), 3)]
    newest, worst, count = max(satellite.epoch.utc_datetime() for satellite in satellites), 0, 0

    for days in [0, 1, 2, 3, 4, 5, 6, 6.9]:
        place = rng.uniform(-90, 90), rng.uniform(-180, 180)
        time = (newest + timedelta(days=days)).replace(microsecond=0)
        options = ["--at", f"{place[0]},{place[1]}", "--time", time.isoformat(), "--elements", tmp_path / "all.tle"]
        found = {line["norad_id"]: line for line in lines_of(trigpoint("sky", "--json", *options))}
        for satellite in satellites:
            up, around, _ = (satellite - wgs84.latlon(*place)).at(scale.from_datetime(time)).altaz()
            line = found.get(satellite.model.satnum)
            assert abs(up.degrees) < 0.5 or bool(line) == (up.degrees > 0)
            if line and time - satellite.epoch.utc_datetime() <= timedelta(days=7):
                across = ((line["azimuth"] - around.degrees + 180) % 360 - 180) * math.cos(up.radians)
                worst, count = max(worst, math.hypot(line["elevation"] - up.degrees, across)), count + 1
    assert count > 100 and worst < 0.5, f"worst of {count}: {worst:.3f}°"
