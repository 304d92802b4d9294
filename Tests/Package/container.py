"""Boots a Debian in a systemd-nspawn container, whose only network is loopback."""

import subprocess
import time
from pathlib import Path

from debian import NSPAWN, output_of


def eventually(attempt, seconds=90):
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except (AssertionError, OSError, IndexError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


class Container:
    def __init__(self, debian, *options):
        self.root, self._options = debian.root, options

    def __enter__(self):
        command = [*NSPAWN, "--boot", "--private-network", "--directory", self.root, *self._options]
        self._boot = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        try:
            eventually(lambda: self.run("systemctl", "is-active", "multi-user.target"))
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
