import shutil
import tempfile
from pathlib import Path

import pytest
import toolchain
from container import Container
from debian import Debian, output_of, typed

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session", params=["bookworm", "trixie"])
def release(request):
    return request.param


@pytest.fixture(scope="session")
def folder(release):
    with tempfile.TemporaryDirectory(prefix=f"trigpoint-{release}-") as name:
        yield Path(name)


@pytest.fixture(scope="session")
def builder(folder, release):
    """A Debian that had only a toolchain and a fresh clone, in /src, before `make install package`."""
    debian = Debian(folder / "builder", release)
    debian.install(*toolchain.PACKAGES)
    output_of("git", "clone", "--quiet", ROOT.as_uri(), debian.root / "src")
    sources = debian.package_sources()
    for command in typed("sudo make install", "/src"), typed("make package", "/src"):
        debian.run("env", toolchain.PATH, *command, options=[toolchain.mount_option()])
    assert debian.package_sources() == sources
    return debian


@pytest.fixture(scope="session")
def container(builder, folder, release):
    """Another Debian, booted with the package."""
    debian = Debian(folder / "server", release)
    shutil.copytree(builder.root / "src/dist", debian.root / "root/dist")
    debian.run(*typed("sudo apt install ./dist/trigpoint_*.deb", "/root"))
    assert "not found" not in debian.run("sh", "-c", "ldd /usr/bin/trigpoint /usr/lib/trigpoint/*/*.so.* || :")
    # Installed after that check, so that they cannot hide a dependency that the package lacks.
    debian.install("caddy", "cron", "curl", "man-db")
    with Container(debian) as container:
        yield container
