"""Runs a command with the services' addresses in the variables that `TestCluster` reads."""

import os
import subprocess
import sys

from .postgres import PROGRAMS, Postgres
from .seaweedfs import SeaweedFS

# Each test has a server, and each server its own connections.
with Postgres(max_connections="500", fsync="off") as database, SeaweedFS() as storage:
    addresses = {"TRIGPOINT_TEST_DATABASE": database.url, "TRIGPOINT_TEST_STORAGE": storage.url}
    environment = os.environ | addresses | storage.keys | {"PATH": f"{os.environ['PATH']}:{PROGRAMS}"}
    status = subprocess.run(sys.argv[1:], env=environment).returncode
    if status != 0:
        print(*database.errors(), *storage.errors(), sep="\n", file=sys.stderr)
sys.exit(status)
