"""Benchmarks search by picture. The baseline is NumPy's product over the same vectors, on all cores."""

import base64
import json
import sqlite3
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..client import Client
from ..filling import fill
from ..measurement import Measurement
from ..scale.dataset import Dataset
from ..server import PROJECT, Server

PHOTOS = 200_000
DIMENSIONS = 768
SUBJECTS = 200
LIMIT = 60
ROUNDS, REPEATS = 5, 5
# The server rounds its scores to thousandths.
TOLERANCE = 0.001

Vectors = NDArray[np.float32]


def measure(models: Path, folder: Path) -> list[Measurement]:
    data = folder / "ranking-data"
    with Server(data, "litter") as server:
        fill(server, Dataset(PHOTOS))
    photos, vectors = _add_vectors(server.store)

    with Server(data, models=models) as server:
        clients = [Client(server, server.token), *(_member(server, role) for role in ("viewer", "contributor"))]
        like, described = f"like={photos[0]}", "picture=an+excavator"
        cold, first, new = (
            _milliseconds(partial(_search, clients[0], query)) for query in (like, described, "picture=a+red+sofa")
        )
        for client in clients:
            _check(json.loads(_search(client, like))["matches"], photos, vectors)
            if len(json.loads(_search(client, described))["matches"]) != LIMIT:
                raise RuntimeError("the description did not fill a page")

        searches = [partial(_search, client, query) for query in (like, described) for client in clients]
        baseline, *times = _medians([partial(_best, vectors), *searches])

    alike, fitting = max(times[: len(clients)]), max(times[len(clients) :])
    return [
        Measurement(f"NumPy, best {LIMIT} of {PHOTOS:,} vectors (baseline)", baseline, "ms"),
        Measurement("more like this, slowest role", alike, "ms"),
        Measurement("  against the baseline", alike / baseline, "x", at_most=1.0),
        Measurement("a repeated description, slowest role", fitting, "ms"),
        Measurement("  against the baseline", fitting / baseline, "x", at_most=1.0),
        Measurement("the first search, which reads the vectors", cold, "ms"),
        Measurement("the first description, which loads the model", first, "ms"),
        Measurement("a new description", new, "ms"),
    ]


def _add_vectors(store: Path) -> tuple[list[str], Vectors]:
    """Returns the photos' ids and vectors. These gather around subjects, or no photo would be like another."""
    rng = np.random.default_rng(24)
    subjects = rng.standard_normal((SUBJECTS, DIMENSIONS), np.float32)
    vectors = rng.standard_normal((PHOTOS, DIMENSIONS), np.float32)
    with closing(sqlite3.connect(store)) as database, database:
        database.execute("PRAGMA cache_size = -1000000")
        # The photo that `fill` uploaded would set the worker going.
        database.execute("DELETE FROM photos_to_recognise")
        rows = database.execute(
            """SELECT photos.id, project_key, key FROM photos JOIN reports ON key = report_key
            WHERE deleted_at IS NULL ORDER BY key"""
        ).fetchall()
        for row, vector in zip(rows, vectors, strict=True):
            vector += 1.5 * subjects[rng.integers(SUBJECTS)]
            np.rint(vector * (127 / np.abs(vector).max()), out=vector)
            database.execute(
                """INSERT INTO picture_vectors (photo_id, project_key, report_key, suggestions, vector)
                VALUES (?, ?, ?, '{}', ?)""",
                [*row, base64.b64encode(vector.astype(np.int8).tobytes()).decode()],
            )
            vector /= np.linalg.norm(vector)
    return [row[0] for row in rows], vectors


def _member(server: Server, role: str) -> Client:
    client = Client.of_new_user(server, role)
    server.send_json("PUT", f"{PROJECT}/members/{role}", {"role": role})
    return client


def _search(client: Client, query: str) -> bytes:
    status, body = client.send("GET", f"{PROJECT}/picture-search?{query}&limit={LIMIT}")
    if status != 200:
        raise RuntimeError(f"{query} answered {status}: {body!r}")
    return body


def _best(vectors: Vectors) -> NDArray[np.intp]:
    """The rows that are most like the first, without that one."""
    scores = vectors @ vectors[0]
    scores[0] = -1
    rows = np.argpartition(scores, -LIMIT)[-LIMIT:]
    return rows[np.argsort(-scores[rows])]


def _check(matches: list[dict[str, str]], photos: list[str], vectors: Vectors) -> None:
    """Compares scores rather than ids, because photos that all but tie may change places."""
    rows = [photos.index(match["photo"]) for match in matches]
    expected = vectors[_best(vectors)] @ vectors[0]
    scores = [vectors[rows] @ vectors[0], [float(match["score"]) for match in matches]]
    if len(set(rows)) != LIMIT or not all(np.allclose(each, expected, rtol=0, atol=TOLERANCE) for each in scores):
        raise RuntimeError("the server's best photos are not NumPy's")


def _medians(actions: list[Callable[[], object]]) -> list[float]:
    """Times the actions in turn, so that whatever else the machine does slows them alike."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(ROUNDS):
        for action, own in zip(actions, times, strict=True):
            # NumPy's threads spin for a while after a product.
            time.sleep(0.15)
            own += [_milliseconds(action) for _ in range(REPEATS)]
    return [statistics.median(own) for own in times]


def _milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000
