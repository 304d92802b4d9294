"""The baselines: the same reports in a PostGIS of its own, on loopback, and in DuckDB."""

import math
import re
import time
from pathlib import Path

import duckdb

from tools.cluster.postgres import Postgres

from .people import AUTHOR, AWAITS_RELEASE, IS_REMOVED, ROUNDING_M

# Enough memory for all of the data. JIT is off because it slows short queries.
SETTINGS = {"shared_buffers": "1GB", "work_mem": "256MB", "jit": "off", "random_page_cost": "1.1"}
METRES_A_DEGREE = 6_371_008.8 * math.pi / 180


def _centre(value: str, span: int, step: str) -> str:
    """The middle of the step that holds a value, as Trigpoint rounds positions."""
    count = f"floor({span} / ({step}))"
    return f"round(((floor(({value} / {span} + 0.5) * {count}) + 0.5) / {count} - 0.5) * {span} * 1e6) / 1e6"


_STEP = f"{ROUNDING_M} / {METRES_A_DEGREE}::float8"
_SHOWN_LATITUDE = _centre("lat", 180, _STEP)
COLUMNS = f"""id, lat, lon, title, created_at, created_at::date AS day, status, cleaned_at, kind, votes, bags,
    {AUTHOR} AS author, {IS_REMOVED} AS removed, {AWAITS_RELEASE} AS awaits_release, {_SHOWN_LATITUDE} AS shown_lat,
    {_centre("lon", 360, f"{_STEP} / cos(radians({_SHOWN_LATITUDE}))")} AS shown_lon"""


class PostGIS(Postgres):
    def __init__(self) -> None:
        super().__init__(**SETTINGS)

    def load(self, reports: Path) -> None:
        """Loads the file, with an index for each filter."""
        self.query(
            f"""
            CREATE EXTENSION postgis;
            CREATE EXTENSION pg_trgm;
            CREATE TEMPORARY TABLE file (id int, lat float8, lon float8, title text, created_at timestamp,
                status text, cleaned_at timestamp, kind text, votes int, bags int);
            \\copy file FROM '{reports}' CSV HEADER
            CREATE TABLE reports AS
                SELECT *, ST_Point(lon, lat, 4326) AS geom, ST_Point(shown_lon, shown_lat, 4326) AS shown_geom
                FROM (SELECT {COLUMNS} FROM file) AS dressed;
            CREATE INDEX ON reports USING gist (geom);
            CREATE INDEX ON reports USING gist (shown_geom);
            CREATE INDEX ON reports USING gin (title gin_trgm_ops);
            CREATE INDEX ON reports (created_at);
            CREATE INDEX ON reports (day);
            CREATE INDEX ON reports (status);
            CREATE INDEX ON reports (kind);
            CREATE INDEX ON reports (author);
            CREATE INDEX ON reports (bags);
            VACUUM ANALYZE reports;
            CHECKPOINT;
            """
        )

    def milliseconds(self, queries: list[str]) -> list[float]:
        """Times each query on one connection, after a warm-up run of the first."""
        lines = self.query(f"{queries[0]};\n\\timing on\n" + "".join(f"{query};\n" for query in queries))
        return [float(match[1]) for line in lines if (match := re.match(r"Time: ([\d.]+) ms", line))]


class DuckDB:
    """One thread, in memory, with no index."""

    def __init__(self, reports: Path) -> None:
        self._database = duckdb.connect(config={"threads": 1})
        # The cell of one degree stands in for the nearest town, which the dashboard groups by.
        self._database.execute(
            f"""CREATE TABLE reports AS SELECT {COLUMNS}, floor(lat) || ' ' || floor(lon) AS town
                FROM read_csv(?, types = {{'created_at': 'TIMESTAMP', 'cleaned_at': 'TIMESTAMP'}})""",
            [str(reports)],
        )

    def milliseconds(self, queries: list[str]) -> list[float]:
        times = []
        for query in [queries[0], *queries]:
            started = time.perf_counter()
            self._database.execute(query).fetchall()
            times.append((time.perf_counter() - started) * 1000)
        return times[1:]
