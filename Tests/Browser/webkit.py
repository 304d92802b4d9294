"""Starts Safari's engine, as WebKitGTK builds it, on a virtual screen."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService


@contextmanager
def open_webkit(home: Path) -> Iterator[WebKitGTK]:
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
            options = WebKitGTKOptions()
            service = WebKitGTKService("/usr/bin/WebKitWebDriver", env=os.environ | settings)
            with WebKitGTK(options, service) as driver:
                driver.implicitly_wait(30)
                yield driver
        finally:
            screen.terminate()
