"""The script that PyScript runs in its worker: it passes the page's requests to pycore."""

from typing import Any

import pycore.page


def answer(request: str, attachments: Any) -> str | bytes:
    """`attachments` is a JavaScript array of strings and ArrayBuffers."""
    contents = [item if isinstance(item, str) else item.to_bytes() for item in attachments]
    return pycore.page.answer(request, contents)


def started() -> None:
    """Can be called only if this script ran to its end."""


__export__ = ["answer", "started"]
