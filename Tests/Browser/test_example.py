"""The example package, built as a stranger's would be: against a git repository, without the server's libraries."""

import os
import re
import shutil

from harness import ROOT, run
from photos import jpeg


def test_it_builds_with_sqlite_and_libcrypto_alone_and_uploads(owner, tmp_path):
    repository, example, cache = tmp_path / "trigpoint", tmp_path / "Upload", tmp_path / "cache"
    for folder in "Sources", "Tests":
        shutil.copytree(ROOT / folder, repository / folder)
    shutil.copy(ROOT / "Package.swift", repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ["init", "--initial-branch=main"], ["add", "."], ["commit", "--message=The package"]:
        run(*git, *command)
    shutil.copytree(ROOT / "Examples/Upload", example, ignore=shutil.ignore_patterns(".build", "Package.resolved"))
    settings = os.environ | {"TRIGPOINT_REPOSITORY": repository.as_uri(), "TRIGPOINT_TOKEN": owner.token}
    quickly = ["--disable-index-store", "-debug-info-format", "none"]
    run("swift", "build", *quickly, "--cache-path", cache, cwd=example, env=settings)

    program = example / ".build/debug/upload"
    needed = set(re.findall(r"Shared library: \[lib(\w+)", run("readelf", "--dynamic", program)))
    runtime = re.compile(r"swift|_?Foundation|dispatch|BlocksRuntime|(c|m|stdc|gcc_s|dl|pthread)$")
    assert {name for name in needed if not runtime.match(name)} == {"sqlite3", "crypto"}
    (tmp_path / "gate.jpg").write_bytes(jpeg())
    printed = run(program, owner.url, "fields", "gate.jpg", cwd=tmp_path, env=settings)
    assert [report["id"] for report in owner.reports()] == [printed.strip()]
