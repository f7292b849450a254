"""Fleiss' kappa and other measures of inter-rater agreement, from a pasted table to the write-up."""

from typing import TYPE_CHECKING

from pycore.common.errors import InputError
from pycore.version import __version__

if TYPE_CHECKING:
    from pycore.api.analyze import analyze
    from pycore.api.result import Result

__all__ = ["InputError", "Result", "__version__", "analyze"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the page, `fleiss serve` and the build do not pay for what they never call.
    if name in ("analyze", "Result"):
        from pycore.api import analyze

        return getattr(analyze, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
