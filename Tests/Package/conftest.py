import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from container import Container

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built():
    """A folder with the installation and the .deb from a fresh clone, which is deleted before any test runs."""
    with tempfile.TemporaryDirectory(prefix="trigpoint-built-") as name:
        folder, clone = Path(name), Path(name) / "clone"
        subprocess.run(["git", "clone", "--quiet", ROOT.as_uri(), clone], check=True)
        subprocess.run(["make", "install", "package", f"PREFIX={folder}/prefix"], cwd=clone, check=True)
        shutil.move(next(clone.glob("dist/*.deb")), folder / "trigpoint.deb")
        shutil.rmtree(clone)
        yield folder


@pytest.fixture(scope="session")
def container(built):
    with Container(built / "debian", built / "trigpoint.deb") as container:
        yield container
