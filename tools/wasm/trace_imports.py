"""On Pyodide: runs the code that it is given, and lists every module that has been imported by then."""

import marshal
import sys
from pathlib import Path

import sitecustomize

exec(marshal.loads(Path("/exchange/given").read_bytes()), {})
imported = [*sys.modules, *(f"{name}:real" for name in sitecustomize.completed)]
Path("/exchange/result").write_bytes(marshal.dumps(sorted(imported)))
