"""The benchmarks. Each is a module here with a function `main(argv)`; docs/speed.md reads their tables."""

import sys
from importlib import import_module

SPEED = ("start", "page", "native", "scaling", "features")
# Not run unless named, because it measures the intervals rather than speed, and takes long.
NAMES = (*SPEED, "coverage")


def main(argv: list[str]) -> int:
    if argv and argv[0] not in NAMES:
        sys.exit(f"Name one of these benchmarks, or none for all but the last: {', '.join(NAMES)}")
    for name in argv[:1] or SPEED:
        print(f"\n## {name}\n", flush=True)
        import_module(f"{__name__}.{name}").main(argv[1:])
    return 0
