"""Generates years of job-site reports directly in the database, because uploading them would take hours."""

import itertools
import json
import random
import sqlite3
import uuid
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

REPORTS_A_JOB = 80
CATEGORIES = {"progress": 60, "completed": 25, "safety": 10, "impediment": 5}
TRADE_WORDS = (
    "concrete wall floor roof pipe window door scaffold cable rebar formwork drain beam column stair trench "
    "insulation plaster façade membrane joint anchor bracket duct valve crane harness guardrail crack leak"
)
TRADES = TRADE_WORDS.split()
FILLERS = "the on at in of and with near north south east west level before after checked installed missing"
RARE = ["asbestos", "Überhöhung", "efflorescence", "混凝土裂缝", "wasp"]


def fill(store: Path, count: int) -> None:
    """Adds copies of the store's one report, with other contents. The server indexes them when it next starts."""
    rng = random.Random(1)
    # A few words are everywhere, and most are seldom used.
    words = (
        FILLERS.split() + TRADES + ["".join(rng.choices("etaoinshrdlucmfp", k=rng.randint(4, 9))) for _ in range(5000)]
    )
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))

    with closing(sqlite3.connect(store)) as database, database:
        database.row_factory = sqlite3.Row
        report, photo, event = (
            dict(database.execute(f"SELECT * FROM {table} ORDER BY rowid DESC").fetchone())
            for table in ("reports", "photos", "events")
        )

        def insert(table: str, row: dict[str, object]) -> None:
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", list(row.values()))

        for key in range(2, count + 1):
            job = key // REPORTS_A_JOB + rng.randrange(20)
            moment = report["created_at"] - (count - key + 1) * 600_000
            text = rng.choices(words, cum_weights=weights, k=rng.choice([0, 6, 12, 30]))
            fields = {
                "category": rng.choices(list(CATEGORIES), list(CATEGORIES.values()))[0],
                "job_number": f"J-{4000 + job}",
                "keywords": rng.sample(TRADES, rng.randint(1, 3)),
                "vendor_number": f"V{100 + job % 40}",
            }
            own = {
                "key": key,
                "id": str(uuid.uuid4()),
                "title": " ".join([*rng.sample(TRADES, 2), f"B{rng.randrange(30)}"]).capitalize(),
                "description": " ".join(text + rng.sample(RARE, rng.random() < 0.002)),
                "fields": json.dumps(fields, ensure_ascii=False, separators=(",", ":")),
                "status": "submitted" if key > count * 0.98 else "approved",
                "local_date": datetime.fromtimestamp(moment / 1000, UTC).date().isoformat(),
                "created_at": moment,
                "updated_at": moment,
            }
            insert("reports", report | own)
            insert(
                "photos",
                photo | {"id": str(uuid.uuid4()), "report_key": key, "file_name": f"IMG_{key % 10_000:04}.jpg"},
            )
            insert("events", event | {"key": None, "report_id": own["id"], "occurred_at": moment})
            insert("reports_to_index", {"report_key": key})
