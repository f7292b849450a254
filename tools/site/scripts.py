"""Bundles and minifies the scripts and the style sheet."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from tools.browsers import LEAST_VERSIONS
from tools.cache import remembered
from tools.paths import WEB
from tools.wasm import trimmed_pyodide

_BUNDLER = Path(__file__).with_name("esbuild.mjs")
_BROWSERS = tuple(name.lower() + version for name, version in LEAST_VERSIONS.items())


def bundled(
    entry: str,
    *global_modules: str,
    apart: Mapping[str, str] | None = None,
    target: Sequence[str] = _BROWSERS,
    **constants: object,
) -> bytes:
    """The file `entry` of web/ with all that it imports, in the syntax that `target` knows.

    `constants`, and the exports of `global_modules`, become global names in it. Imports that `apart` names
    are left for the browser to make, from the address that it gives.
    """
    options = json.dumps(
        {
            "entryPoints": [entry],
            "inject": global_modules,
            "define": {name: json.dumps(value) for name, value in constants.items()},
            "alias": {"pyodide": str(trimmed_pyodide())},
            "target": target,
            "apart": apart or {},
        }
    )
    sources = sorted([*WEB.glob("*.css"), *(path for path in WEB.glob("[!n]*/**/*") if path.is_file())])
    return remembered(
        Path(entry).name,
        [options, _BUNDLER, WEB / "package-lock.json", *sources],
        lambda: subprocess.check_output(["node", _BUNDLER, options], cwd=WEB),
    )
