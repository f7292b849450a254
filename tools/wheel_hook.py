"""Puts the compiled translations and the built site into the wheel."""

import os
import subprocess
import sys
from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# pip sets these to isolate this build. They would hide .venv's packages from build.py.
_ISOLATION = ("PYTHONPATH", "PYTHONNOUSERSITE", "PIP_BUILD_TRACKER")


class SiteHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        run_path(str(root / "tools/translations.py"))["compile_catalogues"]()
        if version == "editable":  # a checkout serves its dist/
            return
        node = run_path(str(root / "tools/node.py"))
        if not node["usable_npm"]():
            self.app.display_warning(
                f"Node.js {node['OLDEST_NODE']} or newer was not found: "
                "this wheel has the API and command, but no page."
            )
            return
        site = root / ".cache/wheel-site"
        environment = {name: value for name, value in os.environ.items() if name not in _ISOLATION}
        subprocess.run([sys.executable, root / "build.py", "--out", site], env=environment, check=True)
        build_data["force_include"][str(site)] = "pycore/site"
