"""Fleiss' kappa and other measures of inter-rater agreement, from a pasted table to the write-up."""

from importlib import import_module
from typing import TYPE_CHECKING

from pycore.common.errors import InputError
from pycore.version import __version__

if TYPE_CHECKING:
    from pycore.api.analyze import analyze
    from pycore.api.plan import PlannedStudy, plan
    from pycore.api.result import Result

__all__ = ["InputError", "PlannedStudy", "Result", "__version__", "analyze", "plan"]

_MODULES = {"analyze": "analyze", "Result": "result", "plan": "plan", "PlannedStudy": "plan"}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the page, `fleiss serve` and the build do not pay for what they never call.
    if name in _MODULES:
        return getattr(import_module(f"pycore.api.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
