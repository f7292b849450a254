"""On Pyodide, started on the bundles that ship: runs pytest.

pytest needs modules that do not ship, so it is given their sources. pycore must never come to rely on those:
any that it imports, directly or through a library, is reported.
"""

import builtins
import gc
import marshal
import os
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FrameType
from typing import Any

from sitecustomize import LIBRARY

missing: set[str] = set()
stock_import = builtins.__import__


def shipped_callers(frame: FrameType | None) -> Iterator[str]:
    """The modules on the stack, as far up as they are all shipped ones."""
    while frame and not frame.f_code.co_filename.startswith("/"):
        yield frame.f_globals.get("__name__", "")
        frame = frame.f_back


def watched_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    module = stock_import(name, globals, locals, fromlist, level)
    imported = (
        [module.__name__, *(f"{module.__name__}.{member}" for member in fromlist)] if fromlist else [name]
    )
    for each in imported:
        is_source = isinstance(getattr(sys.modules.get(each), "__loader__", None), SourceFileLoader)
        if is_source and any(caller.startswith("pycore") for caller in shipped_callers(sys._getframe(1))):
            missing.add(each)
    return module


sources, arguments = marshal.loads(Path("/exchange/given").read_bytes())
for name, content in sources.items():
    path = Path(LIBRARY, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)

import pytest  # noqa: E402

gc.enable()
os.chdir("/checkout")
builtins.__import__ = watched_import
status = pytest.main(["-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler", *arguments])
Path("/exchange/result").write_bytes(marshal.dumps((int(status), sorted(missing))))
