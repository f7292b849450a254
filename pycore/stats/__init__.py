"""Agreement coefficients, their intervals and their breakdowns. docs/methods.md has the formulas."""

from pycore.stats.analysis import Analysis
from pycore.stats.measures import MEASURES

__all__ = ["MEASURES", "Analysis"]
