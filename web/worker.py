"""The script that PyScript runs in its worker: it passes the page's requests to pycore."""

import gc
import json
from typing import Any

import pycore.page
from pycore.examples import example
from pycore.page.exercise import paste
from pycore.page.session import Session

gc.freeze()  # what has been imported stays for good, and need not be looked at again
gc.enable()


def answer(request: str, attachments: Any) -> str | bytes:
    """`attachments` is a JavaScript array of ArrayBuffers."""
    if json.loads(request)["do"] == "read":
        # Left to itself, Python counts objects and not their size, and would let dead studies pile up.
        gc.collect()
    return pycore.page.answer(request, [item.to_bytes() for item in attachments])


def started() -> None:
    """Can be called only if this script ran to its end."""


def warm_up() -> None:
    """A run that nobody waits for, so that the user's first one finds everything imported and compiled."""
    paste(Session(), example("diaries"))


__export__ = ["answer", "started", "warm_up"]
