"""Compares blackspots with scikit-learn's DBSCAN, and the map's counts with a recount."""

import csv
import math
import random
import sqlite3
import subprocess
import threading
from contextlib import closing, suppress
from http.client import HTTPException

import pytest
from community import API, found
from harness import CORPUS, PROGRAM, Server, User, eventually, lines_of, needs_corpus, trigpoint
from sklearn.cluster import DBSCAN

KOSOVO = CORPUS.parent / "tracks/kosovo-dump-reports.csv"
EARTH_RADIUS = 6_371_008.8


def generated(path, count):
    rng = random.Random(1)
    heaps = [(rng.gauss(60, 0.01), rng.gauss(10, 0.02), rng.choice([1e-4, 4e-4, 1e-2])) for _ in range(40)]
    rows = [f"{rng.gauss(y, spread)},{rng.gauss(x, spread)}" for y, x, spread in rng.choices(heaps, k=count)]
    path.write_text("\n".join(["latitude,longitude", *rows]))
    return path


@pytest.mark.parametrize("source", ["generated", pytest.param("kosovo", marks=needs_corpus)])
def test_blackspots_are_those_of_scikit_learn(server, tmp_path, source):
    owner, path = found(server, "litter"), KOSOVO if source == "kosovo" else generated(tmp_path / "heaps.csv", 1500)
    points = [
        (float(row["latitude"]), float(row["longitude"])) for row in csv.DictReader(path.read_text().splitlines())
    ]
    for added in len(points), 0:
        assert lines_of(trigpoint("import", path, "--project", "town", "--json", user=owner))[0]["added"] == added

    radians = [(math.radians(y), math.radians(x)) for y, x in points]
    for radius, minimum in (50, 5), (15, 3), (250, 10):
        model = DBSCAN(eps=radius / EARTH_RADIUS, min_samples=minimum, metric="haversine").fit(radians)
        reply = owner.call("GET", f"{API}/blackspots?radius_m={radius}&minimum={minimum}&limit=1000")
        spots = [feature["properties"] for feature in reply["features"]]
        assert len(spots) == max(model.labels_) + 1 > 3
        # A point on the border of two clusters may go to either, so sizes are compared in sum, and cores one by one.
        assert sum(spot["count"] for spot in spots) == sum(model.labels_ >= 0)
        for label in range(len(spots)):
            ys, xs = zip(
                *(points[index] for index in model.core_sample_indices_ if model.labels_[index] == label), strict=True
            )
            assert any(
                west <= min(xs)
                and max(xs) <= east
                and south <= min(ys)
                and max(ys) <= north
                and spot["count"] >= len(xs)
                for spot in spots
                for west, south, east, north in [spot["bbox"]]
            )


def test_counts_equal_a_recount_after_a_kill_amid_an_import_and_edits(tmp_path):
    rng, data = random.Random(2), tmp_path / "data"

    def recount(condition="TRUE"):
        with closing(sqlite3.connect(data / "trigpoint.sqlite")) as store:
            return store.execute(f"SELECT COUNT(*) FROM reports WHERE deleted_at IS NULL AND {condition}").fetchone()[0]

    def edit_until_killed():
        with suppress(OSError, HTTPException):
            while reports:
                path, move = (
                    f"{API}/reports/{reports.pop()['id']}",
                    {"latitude": rng.gauss(60, 0.01), "longitude": 10},
                )
                owner.call(
                    *rng.choice([("DELETE", path), ("PATCH", path, move), ("PATCH", path, {"status": "cleaned"})])
                )

    with Server(data) as server:
        owner = found(server, "litter")
        trigpoint("import", generated(tmp_path / "first.csv", 1000), "--project", "town", user=owner)
        reports = owner.call("GET", f"{API}/reports?limit=1000")["features"]
        command = [PROGRAM, "import", generated(tmp_path / "all.csv", 25_000), "--project", "town"]
        editor = threading.Thread(target=edit_until_killed)
        with subprocess.Popen([*command, "--server", owner.url, "--token", owner.token]) as client:
            editor.start()
            eventually(lambda: recount() > 2000 and recount("status = 'cleaned'"))
            for process in server.process, client:
                process.kill()
        editor.join()

    with Server(data) as server:
        owner = User("owner", server.url, owner.token)
        assert recount("status = 'cleaned'") > 0
        for _ in range(20):
            (south, north), (west, east) = (sorted(rng.gauss(middle, 0.02) for _ in "ab") for middle in (60, 10))
            status = rng.choice(["open", "cleaned"])
            clusters = owner.call("GET", f"{API}/clusters?bbox={west},{south},{east},{north}&zoom=12&status={status}")
            assert sum(feature["properties"]["count"] for feature in clusters["features"]) == recount(
                f"latitude BETWEEN {south} AND {north} AND longitude BETWEEN {west} AND {east} AND status = '{status}'"
            )
