"""Whether this computer's Node.js can build the page."""

import re
import shutil
import subprocess

OLDEST_NODE = 20


def usable_npm() -> str | None:
    """Where npm is, if there is one and its Node is new enough."""
    if not (node := shutil.which("node")):
        return None
    answer = subprocess.run([node, "--version"], capture_output=True, text=True, check=False)
    version = re.match(r"v(\d+)", answer.stdout)
    return shutil.which("npm") if version and int(version[1]) >= OLDEST_NODE else None
