"""How intervals are made."""

from typing import Literal, NamedTuple

IntervalMethod = Literal["bayesian", "percentile", "analytic"]


class IntervalOptions(NamedTuple):
    #: `auto` is the Bayesian bootstrap, or the analytic interval on a table too large to resample quickly.
    interval: IntervalMethod | Literal["auto"] = "auto"
    confidence: float = 0.95
    draws: int = 2000
    seed: int = 1971
