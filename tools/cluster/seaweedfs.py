import json
import secrets
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

from .ports import free_port

PROGRAM = Path(__file__).parents[2] / ".build/seaweedfs/bin/weed"
BUCKET = "photos"


class SeaweedFS:
    """An S3 service with one bucket, which refuses what is not signed with its key."""

    def __init__(self) -> None:
        self._key_id, self._secret = "trigpoint", secrets.token_urlsafe()
        parts = ["master", "volume", "filer", "s3"]
        self._ports = {f"{part}.{kind}": free_port() for part in parts for kind in ("port", "port.grpc")}
        self._endpoint = f"http://127.0.0.1:{self._ports['s3.port']}"
        self.url = f"s3://{BUCKET}?endpoint={self._endpoint}"
        self.keys = {"AWS_ACCESS_KEY_ID": self._key_id, "AWS_SECRET_ACCESS_KEY": self._secret}

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="trigpoint-seaweedfs-"))
        key = {"accessKey": self._key_id, "secretKey": self._secret}
        identity = {"name": "trigpoint", "credentials": [key], "actions": ["Admin", "Read", "Write", "List"]}
        (self._folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = self._ports | {
            "dir": self._folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.peers": "none",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 1000,
            "volume.max": 30,
            "filer.localSocket": self._folder / "filer.sock",
            "s3": "true",
            "s3.config": self._folder / "s3.json",
            "s3.localSocket": self._folder / "s3.sock",
            "s3.port.iceberg": 0,
        }
        command = [str(PROGRAM), "server", *(f"-{name}={value}" for name, value in options.items())]
        log = self._folder / "log"
        with log.open("a") as output:
            self._process = subprocess.Popen(command, cwd=self._folder, env={}, stdout=output, stderr=output)
        deadline = time.monotonic() + 120
        while not self._takes_objects():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise RuntimeError(f"SeaweedFS did not start:\n{log.read_text()[-2000:]}")
            time.sleep(0.3)

    def errors(self) -> list[str]:
        """The last errors and warnings in the service's log."""
        lines = (self._folder / "log").read_text(errors="replace").splitlines()
        return [line for line in lines if line.startswith(("E", "W"))][-40:]

    def crash(self) -> None:
        self._process.kill()
        self._process.wait()

    def _takes_objects(self) -> bool:
        self._put(BUCKET, "")
        return self._put(f"{BUCKET}/ready", "yes")

    def _put(self, path: str, content: str) -> bool:
        command = ["curl", "--disable", "--silent", "--fail", "--noproxy", "*", "--max-time", "10", "--request", "PUT"]
        command += ["--aws-sigv4", "aws:amz:us-east-1:s3", "--user", f"{self._key_id}:{self._secret}"]
        command += ["--header", "x-amz-content-sha256: UNSIGNED-PAYLOAD", "--header", "Content-Type: text/plain"]
        command += ["--data-raw", content, f"{self._endpoint}/{path}"]
        return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0
