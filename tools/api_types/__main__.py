"""Writes web/shared/api-types.ts from the openapi.json of the debug server."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from .typescript import Schema, module

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / ".build/debug/trigpoint"
OUTPUT = ROOT / "web/shared/api-types.ts"


def fetch_schemas() -> dict[str, Schema]:
    """Starts a server on loopback with an empty store, and returns the schemas that it publishes."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        command = [str(PROGRAM), "serve", "--data", f"{folder}/data", "--listen", "127.0.0.1:0"]
        # An empty environment, so that no TRIGPOINT_ variable can point it at a real store.
        with subprocess.Popen(command, env={}, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                for line in server.stdout or []:
                    if match := re.search(r"listening on (\S+)", line):
                        with urllib.request.urlopen(f"{match[1]}/api/v1/openapi.json", timeout=60) as response:
                            schemas: dict[str, Schema] = json.load(response)["components"]["schemas"]
                            return schemas
            finally:
                server.terminate()
        log.seek(0)
        sys.exit(f"The server did not start:\n{log.read()}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.api_types", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is out of date")
    is_check = parser.parse_args().check
    source = module(fetch_schemas())
    if not is_check:
        OUTPUT.write_text(source)
    elif not OUTPUT.exists() or OUTPUT.read_text() != source:
        sys.exit(f"{OUTPUT.relative_to(ROOT)} is out of date. Run `make api-types`.")


if __name__ == "__main__":
    main()
