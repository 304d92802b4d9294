"""Boots a minimal Debian with the package in a systemd-nspawn container, whose only network is loopback."""

import shutil
import subprocess
import time
from pathlib import Path


def eventually(attempt):
    deadline = time.monotonic() + 90
    while True:
        try:
            return attempt()
        except (AssertionError, OSError, IndexError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


def output_of(*command, text=None, **options):
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Container:
    def __init__(self, root, package):
        self.root = root
        release = output_of("sh", "-c", ". /etc/os-release && echo $VERSION_CODENAME")
        mirror = output_of("apt-get", "indextargets", "--format=$(REPO_URI)", f"Release: {release}").split()[0]
        output_of("debootstrap", "--variant=minbase", "--include=systemd", release, root, mirror)
        shutil.copy(package, root / "root/trigpoint.deb")
        shutil.copy("/etc/hosts", root / "etc/hosts")
        self._install("/root/trigpoint.deb")
        # Installed after that check, so that they cannot hide a dependency that the package lacks.
        self.missing_libraries = output_of("chroot", root, "sh", "-c", "ldd /usr/bin/trigpoint | grep 'not found' || :")
        self._install("caddy", "cron", "curl", "man-db")

    def __enter__(self):
        command = ["systemd-nspawn", "--boot", "--private-network", "--register=no", "--keep-unit", "--console=pipe"]
        self._boot = subprocess.Popen([*command, "--directory", self.root], stdin=subprocess.DEVNULL)
        try:
            eventually(lambda: self.run("systemctl", "is-active", "trigpoint"))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._boot.terminate()
        self._boot.wait(timeout=120)

    def run(self, *command, text=None, env=None):
        init = Path(f"/proc/{self._boot.pid}/task/{self._boot.pid}/children").read_text().split()[-1]
        environment = {"PATH": "/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8"} | (env or {})
        return output_of("nsenter", "--all", "--root", "--wd", "--target", init, *command, text=text, env=environment)

    def _install(self, *packages):
        output_of("chroot", self.root, "apt-get", "install", "--yes", "--no-install-recommends", *packages)
