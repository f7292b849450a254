"""The Bayesian bootstrap, the percentile bootstrap and the analytic interval. See docs/intervals.md."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.common.ratings import Floats
from pycore.stats.coefficient import tidy
from pycore.stats.distributions import normal_critical
from pycore.stats.expansion import TOLERANCE, Bounds, Expansion
from pycore.stats.units import Units

if TYPE_CHECKING:
    from pycore.stats.draws import Sampler
    from pycore.stats.tails import Tail

#: What is wanted: the limits; those, with their second decimal settled if that is cheap; or the tails too.
Aim = Literal["limits", "printed", "tails"]

# Costs are in multiplications, each of which takes about a nanosecond in the browser.
_RANDOM_WEIGHT = 60
_QUICK_DRAW = 500_000
_LARGEST_BLOCK = 25_000_000
# One draw dearer than this would hold too much memory, and block the page for too long.
_POSSIBLE_DRAW = 100_000_000
# Blocks double from the first, until they hold so many weights.
_FIRST_BLOCK, _BLOCK_WEIGHTS = 256, 32_768
# A printed limit is settled when it lies so many standard errors from where it would round the other way.
_ERRORS_FROM_ROUNDING, _SETTLING = 5, 50_000_000
# A handful of subjects, or Light's kappa for dozens of raters, could otherwise go on for minutes.
_MOST_DRAWS, _MOST_WORK = 450_000, 1_500_000_000


def is_quick(units: Units) -> bool:
    return _draw_cost(units) <= _QUICK_DRAW


def choose_method(units: Units, asked: IntervalMethod | Literal["auto"]) -> IntervalMethod:
    if asked == "auto":
        return "bayesian" if is_quick(units) else "analytic"
    return asked if _draw_cost(units) <= _POSSIBLE_DRAW else "analytic"


class Limits:
    """Two percentiles of a bootstrap, in blocks of draws whose sizes depend on the table alone."""

    def __init__(self, units: Units, options: IntervalOptions, method: IntervalMethod, aim: Aim) -> None:
        self._units, self._options, self.method = units, options, method
        self._aim = aim
        self._expands = aim != "tails" and method == "bayesian" and options.draws is None and is_quick(units)
        self._share = (1 - options.confidence) / 2
        self._blocks: list[tuple[Floats, Floats]] = []
        #: Both count the draws for one tail.
        self._done, self._wanted = 0, (options.draws + 1) // 2 if options.draws else _FIRST_BLOCK
        self._foreseen, self._reported = 0.0 if options.draws else math.inf, 0.0
        self._found: Bounds | None = None
        #: Once there are draws: their share at or below zero, and at or above it.
        self.beyond_zero = (1.0, 1.0)

    def steps(self) -> Iterator[float]:
        """Draw what is left, yielding the fraction done."""
        while not self._expanded and self._done < self._wanted:
            self._draw_block()
            if self._done >= self._wanted:
                self._take_stock()
            self._reported = max(self._reported, self._done / max(self._wanted, self._foreseen, self._done))
            if self._done >= self._wanted:
                self._blocks.clear()
            yield self._reported

    def result(self) -> Bounds | None:
        for _ in self.steps():
            pass
        return self._expanded or self._found

    @property
    def _expanded(self) -> Bounds | None:
        return self._expansion.limits[0] if self._expands else None

    @cached_property
    def _expansion(self) -> Expansion:
        return Expansion(self._units, self._units.shapes[None], normal_critical(self._share))

    @cached_property
    def _sampler(self) -> "Sampler":
        from pycore.stats.draws import bayesian_sampler, percentile_sampler

        if self.method == "percentile":
            return percentile_sampler(self._units, normal_critical(self._share))
        return bayesian_sampler(self._units, self._expansion.leans())

    def _draw_block(self) -> None:
        units = self._units
        largest = min(_BLOCK_WEIGHTS / len(units.shapes), _LARGEST_BLOCK / _draw_cost(units))
        draws = min(max(self._done // 2, _FIRST_BLOCK), math.ceil(largest))
        if self._options.draws:
            draws = min(math.ceil(largest), self._wanted - self._done)
        weights, leanings = self._sampler.draw(self._options.seed, len(self._blocks), draws)
        # A resample can miss all the subjects of one side of a difference, which leaves it undefined.
        with np.errstate(invalid="ignore", divide="ignore"):
            self._blocks.append((units.evaluate(weights), leanings))
        self._done += draws

    def _take_stock(self) -> None:
        """Order the draws, and see how many are needed."""
        from pycore.stats.draws import tails_of

        values, leanings = (np.concatenate(part, axis=-1) for part in zip(*self._blocks, strict=True))
        tails = tails_of(self._sampler, values, leanings, self._share)
        self._foreseen = 0 if self._options.draws else max(map(self._needed, tails), default=0)
        if tails:
            self._found = tidy(tails[0].limit), tidy(-tails[1].limit)
            self.beyond_zero = tails[0].share_to(0), tails[1].share_to(0)
        if self._foreseen > self._done:
            # Few draws give only a rough idea of how many are needed.
            wanted = self._foreseen * (0.5 if self._foreseen > 8 * self._done else 1.1)
            self._wanted = math.ceil(min(wanted, 16 * self._done))

    def _needed(self, tail: "Tail") -> float:
        variance = self._done * tail.error**2
        needed = variance / TOLERANCE**2
        if self._aim == "printed":
            from_rounding = abs(tail.limit % 0.01 - 0.005)
            to_settle = variance / max(from_rounding / _ERRORS_FROM_ROUNDING, 1e-6) ** 2
            needed = max(needed, min(to_settle, _SETTLING / _draw_cost(self._units)))
        return min(needed, _MOST_DRAWS, _MOST_WORK / _draw_cost(self._units))


def _draw_cost(units: Units) -> float:
    return units.cost + _RANDOM_WEIGHT * len(units.shapes)
