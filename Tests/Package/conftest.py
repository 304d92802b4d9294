import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from machine import Machine

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built():
    """What a clone installs and packages. The clone itself is gone before any test runs."""
    with tempfile.TemporaryDirectory(prefix="trigpoint-built-") as name:
        folder, clone = Path(name), Path(name) / "clone"
        subprocess.run(["git", "clone", "--quiet", ROOT.as_uri(), clone], check=True)
        subprocess.run(["make", "install", "package", f"PREFIX={folder}/prefix"], cwd=clone, check=True)
        shutil.move(next(clone.glob("dist/*.deb")), folder / "trigpoint.deb")
        shutil.rmtree(clone)
        yield folder


@pytest.fixture(scope="session")
def machine(built):
    with Machine(built / "debian", built / "trigpoint.deb") as machine:
        yield machine
