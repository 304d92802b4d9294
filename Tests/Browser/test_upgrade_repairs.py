"""Tests that the upgrade repairs invalid rows that the release with format 12 could write."""

import hashlib
import sqlite3
import tarfile
import time
import urllib.error
import uuid
from contextlib import closing
from pathlib import Path

from harness import Server, User

FORTNIGHT = 14 * 86_400_000
FIELDS, STREETS = 2, 3


def digest(secret):
    return hashlib.sha256(secret.encode()).hexdigest()


def insert_invalid_rows(store):
    now, ids = int(time.time() * 1000), dict(store.execute("SELECT name, id FROM users"))

    def insert(table, **row):
        store.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])

    def record(action, at, **more):
        insert(
            "events", project_key=STREETS, action=action, occurred_at=at, actor_id=ids["owner"], details="[]", **more
        )

    def invite(secret, at):
        record("invitation.created", at)
        row = {"role": "viewer", "secret_hash": digest(secret), "uses_left": 5, "expires_at": at + FORTNIGHT}
        insert("invitations", id=str(uuid.uuid4()), project_key=STREETS, created_by=ids["owner"], **row)

    invite("before", now - 3)
    record("member.removed", now - 2, member_id=ids["farmer"])
    invite("after", now - 1)

    farmers = {"user_id": ids["farmer"], "name": "Phone"}
    key = {"public_key": "", "fingerprint": digest("key"), "enrolled_at": now - 3, "revoked_at": now - 2}
    insert("devices", id=str(uuid.uuid4()), project_key=FIELDS, **farmers, **key)
    for secret, at in [("lost", now - 3), ("new", now - 1)]:
        row = {"kind": "sign_in", "secret_hash": digest(secret), "created_at": at, "last_used_at": now}
        insert("credentials", id=str(uuid.uuid4()), **farmers, **row)

    store.execute("UPDATE reports SET duplicate_of = key WHERE status = 'open'")
    store.execute("UPDATE tasks SET state = 'accepted'")


def status_of(user, method, path, value=None):
    try:
        user.call(method, f"/api/v1{path}", value)
    except urllib.error.HTTPError as error:
        return error.code
    return 200


def test_the_upgrade_mends_contradictions_old_invitations_and_revoked_devices(tmp_path):
    with tarfile.open(Path(__file__).parent / "stores/format-12.tar.xz") as files:
        files.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/trigpoint.sqlite")) as store, store:
        insert_invalid_rows(store)

    with Server(tmp_path / "data", store=[]) as server:
        assert server.run("check").endswith("all is well.")
        owner = User("owner", server.url, server.run("token", "create", "owner"))
        assert [report["properties"]["status"] for report in owner.reports()] == ["accepted"]
        assert not any(report["properties"].get("duplicate_of") for report in owner.reports("streets"))

        lost, farmer = (User("farmer", server.url, secret) for secret in ["lost", "new"])
        assert [status_of(user, "GET", "/projects/fields") for user in [lost, farmer]] == [401, 200]
        assert [status_of(farmer, "POST", "/join", {"secret": secret}) for secret in ["before", "after"]] == [410, 200]
