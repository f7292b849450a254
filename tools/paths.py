"""Where things are in a checkout."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
ENVIRONMENT = ROOT / ".venv"
PYCORE = ROOT / "pycore"
WEB = ROOT / "web"
NODE_MODULES = WEB / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
PYSCRIPT = NODE_MODULES / "@pyscript" / "core"
WHEELS = CACHE / "wheels"
PINS = (WEB / "package-lock.json", WEB / "wheels.txt")
