"""The Bayesian bootstrap, the percentile bootstrap and the analytic interval. See docs/intervals.md."""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.stats.coefficient import tidy
from pycore.stats.results import Interval
from pycore.stats.units import Units

# Costs are in multiplications, each of which takes about a nanosecond in the browser.
_RANDOM_WEIGHT = 60
_QUICK_DRAW = 500_000
_BATCH = 50_000_000
# One draw dearer than this would hold too much memory, and block the page for too long.
_POSSIBLE_DRAW = 100_000_000


def is_quick(units: Units) -> bool:
    return _draw_cost(units) <= _QUICK_DRAW


def choose_method(units: Units, asked: IntervalMethod | Literal["auto"]) -> IntervalMethod:
    if asked == "auto":
        return "bayesian" if is_quick(units) else "analytic"
    return asked if _draw_cost(units) <= _POSSIBLE_DRAW else "analytic"


class Limits:
    """Two percentiles of the draws, worked out in batches whose size depends on the table alone."""

    def __init__(self, units: Units, options: IntervalOptions, method: IntervalMethod) -> None:
        self._units, self._options, self._method = units, options, method
        self._values, self._done = np.zeros(0), 0

    def steps(self) -> Iterator[float]:
        from numpy.random import PCG64, Generator

        units, wanted = self._units, self._options.draws or 2000
        while self._done < wanted:
            draws = min(max(int(_BATCH // _draw_cost(units)), 1), wanted - self._done)
            generator = Generator(PCG64([self._options.seed, self._done]))
            if self._method == "bayesian":
                order = units.order
                dealt = generator.standard_gamma(units.shapes[order], (draws, len(order)))
            else:
                order = units.order[: len(units.multiplicity)]
                dealt = generator.multinomial(
                    units.count, units.multiplicity[order] / units.count, draws
                )
            dealt = dealt.astype(np.float64)
            values = units.evaluate(dealt[:, np.argsort(order)])
            self._values = np.sort(np.append(self._values, values[~np.isnan(values)]))
            self._done += draws
            yield self._done / wanted

    def result(self) -> Interval | None:
        for _ in self.steps():
            pass
        values, tail = self._values, (1 - self._options.confidence) / 2
        if not len(values):
            return None
        beyond = math.ceil(tail * len(values)) - 1
        return Interval(tidy(values[beyond]), tidy(values[-1 - beyond]), self._method)

    def beyond_zero(self, upper: bool) -> float:
        return float((self._values >= 0 if upper else self._values <= 0).mean())


def _draw_cost(units: Units) -> float:
    return units.cost + _RANDOM_WEIGHT * len(units.shapes)
