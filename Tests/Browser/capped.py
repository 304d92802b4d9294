"""A server with a memory limit, and a watch on what it and its child processes use."""

import os
import re
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from harness import Server

MEMORY = 512_000_000
# Processor time, which a busy machine does not stretch. A debug build needs a fraction of it for any one case.
SECONDS = 120


def family(pid):
    children = []
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            with suppress(OSError):
                children += map(int, listing.read_text().split())
    return [pid, *children]


def status(pid):
    """The process's figures for memory, in bytes. There are none once it has ended."""
    with suppress(OSError):
        text = Path(f"/proc/{pid}/status").read_text()
        return {name: int(value) * 1024 for name, value in re.findall(r"(\w+):\s+(\d+) kB", text)}
    return {}


def memory(pid):
    """What the processes have allocated, and the program and libraries that they share."""
    figures = [status(member) for member in family(pid)]
    return sum(own.get("RssAnon", 0) for own in figures) + max(own.get("RssFile", 0) for own in figures)


def seconds(pid):
    """The processor time of the process, and of its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def capped_server(data):
    """Runs a server, and kills it and fails if it passes the cap on memory or time."""
    with Server(data, "--max-memory-bytes", str(MEMORY)) as server:
        pid, is_done, peak, time = server.process.pid, threading.Event(), 0, 0

        def watch():
            nonlocal peak, time
            while not is_done.wait(0.02):
                peak, time = max(peak, memory(pid), status(pid).get("VmHWM", 0)), seconds(pid)
                if peak > MEMORY or time > SECONDS:
                    server.process.kill()
                    return

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield server
        finally:
            is_done.set()
            watcher.join()
            print(f"{peak // 1_000_000} MB, {time:.1f} s")

        assert peak <= MEMORY and time <= SECONDS
        assert server.process.poll() is None
