"""Runs GDAL and GPSBabel, as independent readers of what Trigpoint writes."""

import json
import re

from harness import run


def count(source, *options):
    """The number of features in all layers, or in the one named."""
    return sum(map(int, re.findall(r"Feature Count: (\d+)", run("ogrinfo", "-ro", "-so", "-al", source, *options))))


def features(source, *options):
    return json.loads(run("ogr2ogr", "-f", "GeoJSON", "/vsistdout/", source, *options))["features"]


def gpsbabel_count(file, dialect, *options):
    """The number of points that GPSBabel finds."""
    return len(run("gpsbabel", *options, "-i", dialect, "-f", file, "-o", "unicsv", "-F", "-").splitlines()[1:])
