"""How intervals are made."""

from dataclasses import dataclass
from typing import Literal

IntervalMethod = Literal["bayesian", "percentile", "analytic"]


@dataclass(frozen=True)
class IntervalOptions:
    #: `auto` is the Bayesian bootstrap, or the analytic interval on a table too large to resample quickly.
    interval: IntervalMethod | Literal["auto"] = "auto"
    confidence: float = 0.95
    draws: int = 2000
    seed: int = 1971
