"""Builds the example package as a third party would: from a git repository, without the server's libraries."""

import os
import re
import shutil

from harness import ROOT, run
from photos import jpeg

# The build is kept, and the same sources make the same commit, so that only a change is compiled again.
FOLDER = ROOT / ".build/example"
FIXED_DATES = dict.fromkeys(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"], "2026-01-01T00:00:00Z")


def test_it_builds_with_sqlite_and_libcrypto_alone_and_uploads(owner, tmp_path):
    repository, example, cache = FOLDER / "trigpoint", FOLDER / "Upload", FOLDER / "cache"
    for folder in repository, example / "Sources":
        shutil.rmtree(folder, ignore_errors=True)
    for folder in "Sources", "Tests":
        shutil.copytree(ROOT / folder, repository / folder)
    shutil.copy(ROOT / "Package.swift", repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ["init", "--initial-branch=main"], ["add", "."], ["commit", "--message=The package"]:
        run(*git, *command, env=os.environ | FIXED_DATES)
    leftovers = shutil.ignore_patterns(".build", "Package.resolved")
    shutil.copytree(ROOT / "Examples/Upload", example, ignore=leftovers, dirs_exist_ok=True)
    settings = os.environ | {"TRIGPOINT_REPOSITORY": repository.as_uri(), "TRIGPOINT_TOKEN": owner.token}
    run("swift", "package", "--cache-path", cache, "update", cwd=example, env=settings)
    assert run(*git, "rev-parse", "HEAD").strip() in (example / "Package.resolved").read_text()
    quickly = ["--disable-index-store", "-debug-info-format", "none"]
    run("swift", "build", *quickly, "--cache-path", cache, cwd=example, env=settings)

    program = example / ".build/debug/upload"
    needed = set(re.findall(r"Shared library: \[lib(\w+)", run("readelf", "--dynamic", program)))
    runtime = re.compile(r"swift|_?Foundation|dispatch|BlocksRuntime|(c|m|stdc|gcc_s|dl|pthread)$")
    assert {name for name in needed if not runtime.match(name)} == {"sqlite3", "crypto"}
    (tmp_path / "gate.jpg").write_bytes(jpeg())
    printed = run(program, owner.url, "fields", "gate.jpg", cwd=tmp_path, env=settings)
    assert [report["id"] for report in owner.reports()] == [printed.strip()]
