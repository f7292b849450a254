"""Bundles and minifies the scripts and the style sheet."""

import json
import subprocess
from pathlib import Path

from tools.cache import remembered
from tools.paths import WEB

_BUNDLER = Path(__file__).with_name("esbuild.mjs")


def bundled(entry: str, *global_modules: str, **constants: object) -> bytes:
    """The file `entry` of web/ with all that it imports.

    `constants`, and the exports of `global_modules`, become global names in it.
    """
    definitions = {name: json.dumps(value) for name, value in constants.items()}
    options = json.dumps({"entryPoints": [entry], "inject": global_modules, "define": definitions})
    sources = sorted([*WEB.glob("*.css"), *(path for path in WEB.glob("[!n]*/**/*") if path.is_file())])
    return remembered(
        Path(entry).name,
        [options, _BUNDLER, WEB / "package-lock.json", *sources],
        lambda: subprocess.check_output(["node", _BUNDLER, options], cwd=WEB),
    )
