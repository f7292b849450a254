"""A line on the terminal that shows long work going on."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pycore.common.messages import Language, Message

_TICK_SECONDS = 1


@contextmanager
def progress(language: Language, first: Message) -> Iterator[Callable[[Message], None]]:
    """Gives a function that names the next step. Quick work, and a pipe or file, get no line."""
    steps = [first]
    finished = threading.Event()

    def tick() -> None:
        started, line = time.monotonic(), ""
        while not finished.wait(_TICK_SECONDS):
            line = f"{steps[-1].say(language)} {time.monotonic() - started:.0f} s".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    ticker = threading.Thread(target=tick, daemon=True)
    if sys.stderr.isatty():
        ticker.start()
    try:
        yield steps.append
    finally:
        finished.set()
        if ticker.is_alive():
            ticker.join()
