"""The baseline: the same reports in a PostgreSQL of its own, on loopback."""

import re
from pathlib import Path

from tools.cluster.postgres import Postgres

# Enough memory for all of the data. JIT is off because it slows short queries.
SETTINGS = {"shared_buffers": "1GB", "work_mem": "256MB", "jit": "off"}


class PostGIS(Postgres):
    def __init__(self) -> None:
        super().__init__(**SETTINGS)

    def load(self, reports: Path) -> None:
        self.query(
            f"""
            CREATE EXTENSION postgis;
            CREATE TEMPORARY TABLE file (id int, lat float8, lon float8, title text, created_at timestamptz,
                status text, cleaned_at timestamptz, kind text, votes int);
            \\copy file FROM '{reports}' CSV HEADER
            CREATE TABLE reports AS SELECT id, ST_Point(lon, lat, 4326) AS geom, title, created_at, status,
                cleaned_at, kind, votes FROM file;
            CREATE INDEX ON reports USING gist (geom);
            VACUUM ANALYZE reports;
            CHECKPOINT;
            """
        )

    def milliseconds(self, queries: list[str]) -> list[float]:
        """Times each query on one connection, after a warm-up run of the first."""
        lines = self.query(f"{queries[0]};\n\\timing on\n" + "".join(f"{query};\n" for query in queries))
        return [float(match[1]) for line in lines if (match := re.match(r"Time: ([\d.]+) ms", line))]
