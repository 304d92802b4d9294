"""GDAL and GPSBabel, as outside readers of what Trigpoint writes."""

import json
import re

from harness import run


def count(source, *options):
    """Of the features in all layers, or in the one named."""
    return sum(map(int, re.findall(r"Feature Count: (\d+)", run("ogrinfo", "-ro", "-so", "-al", source, *options))))


def features(source, *options):
    return json.loads(run("ogr2ogr", "-f", "GeoJSON", "/vsistdout/", source, *options))["features"]


def babel(file, dialect, *options):
    """The points that GPSBabel finds."""
    return len(run("gpsbabel", *options, "-i", dialect, "-f", file, "-o", "unicsv", "-F", "-").splitlines()[1:])
