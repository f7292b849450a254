"""Pyodide as the site ships it, and running a script of this folder on it, under Node."""

import json
import marshal
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tools.cache import digest, locked
from tools.paths import CACHE, PINS, PYODIDE, WHEELS
from tools.wasm.calls import with_shared_indirect_calls
from tools.wasm.symbols import without_unused_symbols

HERE = Path(__file__).parent


@cache
def trimmed_pyodide() -> Path:
    """A copy of Pyodide's folder, without the symbols that the site never uses, and with shared calls."""
    patches = (HERE / f"{name}.py" for name in ("binary", "calls", "symbols"))
    folder = CACHE / f"pyodide-{digest(*PINS, *patches)}"
    with locked("pyodide"):
        if not folder.exists():
            unfinished = shutil.copytree(PYODIDE, folder.with_suffix(".part"), dirs_exist_ok=True)
            wasm, script = unfinished / "pyodide.asm.wasm", unfinished / "pyodide.asm.mjs"
            trimmed = without_unused_symbols(wasm.read_bytes(), script.read_bytes().decode(), _extensions())
            wasm.write_bytes(with_shared_indirect_calls(trimmed[0]))
            script.write_bytes(trimmed[1].encode())
            unfinished.rename(folder)
    return folder


def _extensions() -> Iterator[bytes]:
    for wheel in WHEELS.glob("*.whl"):
        with zipfile.ZipFile(wheel) as opened:
            yield from (opened.read(path) for path in opened.namelist() if path.endswith(".so"))


def run(script: str, given: Any, *, bundles: Mapping[str, bytes] | None = None) -> bytes:
    """What the script writes to /exchange/result, having been `given` a value in /exchange/given.

    Both are marshalled. With `bundles`, one of them "boot", Python starts on these as it does in the page.
    """
    with tempfile.TemporaryDirectory() as temporary:
        exchange = Path(temporary)
        (exchange / "given").write_bytes(marshal.dumps(given))
        for name, content in (bundles or {}).items():
            (exchange / name).write_bytes(content)
        job = {
            "pyodide": f"{trimmed_pyodide().as_uri()}/",
            "script": str(HERE / script),
            "bundles": {name: str(exchange / name) for name in bundles or {}},
            "exchange": temporary,
        }
        subprocess.run(["node", HERE / "run.mjs", json.dumps(job)], check=True)
        return (exchange / "result").read_bytes()
