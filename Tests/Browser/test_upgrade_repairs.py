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


def insert_after_photos(store, is_accepted):
    """Adds an "after" photo to the cleaned report, as format 12 stored it. Returns the photo's id."""
    report_id, photo_id = str(uuid.uuid4()), str(uuid.uuid4())
    [key] = store.execute(
        """
        INSERT INTO reports (project_key, id, submission_digest, title, description, status, fields, search_text,
            local_date, version, created_at, updated_at, form, form_version, withheld, is_cleared, subject_key)
        SELECT project_key, ?, submission_digest, '', '', 'open', '{}', '', local_date, 1, created_at, updated_at, form,
            form_version, 'after', ?, key
        FROM reports WHERE title = 'Sofa' RETURNING key
        """,
        [report_id, is_accepted],
    ).fetchone()
    store.execute(
        """
        INSERT INTO photos (id, report_key, ordinal, sha256, file_name, capture_record, signature_status)
        SELECT ?, ?, 0, sha256, file_name, capture_record, signature_status FROM photos
        WHERE report_key = (SELECT key FROM reports WHERE title = 'Gate')
        """,
        [photo_id, key],
    )
    return photo_id


def test_after_photos_stay_with_their_report_and_out_of_lists(tmp_path):
    with tarfile.open(Path(__file__).parent / "stores/format-12.tar.xz") as files:
        files.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "data/trigpoint.sqlite")) as store, store:
        store.execute("UPDATE reports SET cleaned_at = updated_at WHERE title = 'Sofa'")
        accepted = insert_after_photos(store, is_accepted=True)
        insert_after_photos(store, is_accepted=False)

    with Server(tmp_path / "data", store=[]) as server:
        owner = User("owner", server.url, server.run("token", "create", "owner"))
        reports = {each["properties"]["title"]: each["properties"] for each in owner.reports("streets")}
        assert reports.keys() == {"Sofa", "Tyres"}
        assert [photo["id"] for photo in reports["Sofa"]["after_photos"]] == [accepted]
