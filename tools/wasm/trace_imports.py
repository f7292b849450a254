"""On Pyodide: runs the code that it is given, and lists the modules that the bundles have given by then."""

import _imp
import marshal
import sys
from pathlib import Path

import sitecustomize

exec(marshal.loads(Path("/exchange/given").read_bytes()), {})
# Those that are built into Python need not be downloaded.
imported = [name for name in sys.modules if not _imp.is_frozen(name)]
imported += [f"{name}:real" for name in sitecustomize.completed]
Path("/exchange/result").write_bytes(marshal.dumps(sorted(imported)))
