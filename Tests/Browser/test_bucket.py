"""Tests the store against a bucket that behaves as Amazon's does."""

import os
import subprocess

import pytest
from harness import PROGRAM, Server
from photos import jpeg
from s3_server import S3Server


@pytest.fixture
def bucket(monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "key")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    with S3Server() as bucket:
        yield bucket


def command(name, data, bucket, *options):
    arguments = [PROGRAM, name, "--data", data, "--storage", bucket.storage, *options]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout + done.stderr


def add_project(server):
    owner = server.add_user("owner")
    owner.call("POST", "/api/v1/projects", {"slug": "fields", "preset": "inspection"})
    return owner


@pytest.mark.parametrize("permission", ["ListBucket", "GetObject", "PutObject", "DeleteObject"])
def test_a_missing_permission_is_named(tmp_path, bucket, permission):
    data = tmp_path / "data"
    with Server(data, store=["--storage", bucket.storage]):
        bucket.allowed.remove(permission)
    status, output = command("doctor", data, bucket)
    assert status == 1 and f"s3:{permission}" in output
    if permission in ("ListBucket", "GetObject"):
        status, output = command("serve", data, bucket, "--listen", "127.0.0.1:0")
        assert status == 1 and f"s3:{permission}" in output


def test_migrate_rides_out_slow_down(tmp_path, bucket):
    photo = jpeg()
    with Server(tmp_path / "data", store=[]) as server:
        add_project(server).post_photo(photo)
    bucket.busy_seconds = 4
    status, output = command("migrate", tmp_path / "data", bucket)
    assert status == 0 and photo in bucket.objects.values(), output
    assert 4 <= bucket.slowed <= 8, "the waits must grow"


def test_a_renewed_credentials_file_is_read_again(tmp_path, bucket, monkeypatch):
    def renew(token):
        keys = f"aws_access_key_id = key\naws_secret_access_key = secret\naws_session_token = {token}\n"
        (tmp_path / "credentials").write_text(f"[default]\naws_access_key_id = other\n[photos]\n{keys}")
        bucket.token = token

    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "credentials"))
    monkeypatch.setenv("AWS_PROFILE", "photos")
    renew("first")
    photos = [jpeg(seed=seed) for seed in range(2)]
    with Server(tmp_path / "data", store=["--storage", bucket.storage]) as server:
        owner = add_project(server)
        renew("second==")
        owner.post_photo(photos[0])
        # A file is empty for a moment while it is rewritten.
        (tmp_path / "credentials").write_text("")
        owner.post_photo(photos[1])
    assert all(photo in bucket.objects.values() for photo in photos)
