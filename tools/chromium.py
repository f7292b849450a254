"""Finds a Chromium or Chrome for the tests and benchmarks, or installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright

_USUAL_PLACES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]


def executable(playwright: Playwright) -> str:
    """The browser that the variable CHROMIUM names, else one on this computer, else a newly installed one."""
    if found := os.environ.get("CHROMIUM") or _find(playwright):
        return found
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    if not _find(playwright) and shutil.which("apt-get") and os.geteuid() == 0:
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update"], check=False)
        subprocess.run(["apt-get", "install", "--yes", "chromium"], env=unattended, check=False)
    if found := _find(playwright):
        return found
    raise RuntimeError("No Chromium or Chrome could be found or installed. Install one, or set CHROMIUM.")


def _find(playwright: Playwright) -> str | None:
    downloaded = Path(playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, [*_USUAL_PLACES, str(downloaded)])), None)
