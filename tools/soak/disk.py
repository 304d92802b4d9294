import contextlib
import subprocess
from pathlib import Path
from typing import Self


class SmallDisk:
    """A small tmpfs that can be filled. `is_mounted` is false if this user may not mount one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._ballast = path / "ballast"

    def __enter__(self) -> Self:
        self.path.mkdir()
        command = ["mount", "-t", "tmpfs", "-o", "size=600m", "tmpfs", str(self.path)]
        self.is_mounted = subprocess.run(command, stderr=subprocess.DEVNULL).returncode == 0
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_mounted:
            subprocess.run(["umount", "--lazy", str(self.path)], check=True)

    def fill(self) -> None:
        with contextlib.suppress(OSError), self._ballast.open("ab", buffering=0) as ballast:
            while True:
                ballast.write(bytes(1 << 20))

    def clear(self) -> None:
        self._ballast.unlink()
