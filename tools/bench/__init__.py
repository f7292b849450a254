"""The benchmarks: every module here that has a function `main(argv)`. docs/speed.md reads their tables."""

import sys
from importlib import import_module
from pathlib import Path

# Run only when named: they measure how right the answers are, and take long.
_NOT_SPEED = ("coverage", "differences", "limits", "planning", "reading")


def names() -> list[str]:
    """Found in the sources, since importing them all would slow down each one."""
    here = Path(__file__).parent
    sources = {path.stem: path for path in here.glob("[!_]*.py")}
    sources |= {path.parent.name: path for path in here.glob("*/__init__.py")}
    return sorted(name for name, path in sources.items() if "\ndef main(" in path.read_text(encoding="utf-8"))


def main(argv: list[str]) -> int:
    if argv and argv[0] not in names():
        sys.exit(f"Name one of these benchmarks, or none for all that measure speed: {', '.join(names())}")
    status = 0
    for name in argv[:1] or [name for name in names() if name not in _NOT_SPEED]:
        print(f"\n## {name}\n", flush=True)
        status |= import_module(f"{__name__}.{name}").main(argv[1:]) or 0
    return status
