"""Runs a script of this folder on Pyodide, under Node."""

import json
import marshal
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


def run(
    script: str,
    given: Any,
    *,
    bundles: Mapping[str, bytes] | None = None,
) -> bytes:
    """What the script writes to /exchange/result, having been `given` a value in /exchange/given.

    Both are marshalled. With `bundles`, one of them "boot", Python starts on these as it does in the page.
    """
    with tempfile.TemporaryDirectory() as temporary:
        exchange = Path(temporary)
        (exchange / "given").write_bytes(marshal.dumps(given))
        for name, content in (bundles or {}).items():
            (exchange / name).write_bytes(content)
        job = {
            "script": str(HERE / script),
            "bundles": {name: str(exchange / name) for name in bundles or {}},
            "exchange": temporary,
        }
        subprocess.run(["node", HERE / "run.mjs", json.dumps(job)], check=True)
        return (exchange / "result").read_bytes()
