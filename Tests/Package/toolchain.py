"""Lends this machine's Swift toolchain to a container."""

import json
from pathlib import Path

from debian import output_of

# What someone who has installed Swift and has a clone must have. make installs the rest.
PACKAGES = ["g++", "git", "libcurl4", "libedit2", "libncurses6", "libsqlite3-0", "libxml2", "make", "tzdata"]
PATH = "PATH=/opt/swift/usr/bin:/usr/sbin:/usr/bin"


def mount_option():
    resources = json.loads(output_of("swiftc", "-print-target-info"))["paths"]["runtimeResourcePath"]
    return f"--bind-ro={Path(resources).parents[1]}:/opt/swift/usr"
