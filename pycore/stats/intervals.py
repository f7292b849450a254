"""The Bayesian bootstrap, the percentile bootstrap and the analytic interval. See docs/intervals.md."""

import math
from typing import TYPE_CHECKING

import numpy as np

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.common.ratings import Floats
from pycore.stats.coefficient import Coefficient, Weights, tidy
from pycore.stats.distributions import normal_critical, t_critical
from pycore.stats.results import Interval
from pycore.stats.sparse import add_up

if TYPE_CHECKING:
    from numpy.random import Generator

# Costs are in multiplications, each of which takes about a nanosecond in the browser.
_RANDOM_WEIGHT = 60
_QUICK_DRAW = 500_000
_BATCH = 50_000_000
# One draw dearer than this would hold too much memory, and block the page for too long.
_POSSIBLE_DRAW = 100_000_000


def is_quick(coefficient: Coefficient, intervals: int = 1) -> bool:
    """Whether so many intervals, at the default number of draws, take under a second in the browser."""
    return intervals * _draw_cost(coefficient) <= _QUICK_DRAW


def choose_method(
    coefficient: Coefficient, options: IntervalOptions, asked: IntervalMethod | None
) -> IntervalMethod:
    method = asked or options.interval
    if method == "auto":
        return "bayesian" if is_quick(coefficient) else "analytic"
    return method if _draw_cost(coefficient) <= _POSSIBLE_DRAW else "analytic"


def find_interval(coefficient: Coefficient, options: IntervalOptions) -> Interval | None:
    """The interval by the chosen method, all at once."""
    return IntervalJob(coefficient, options, choose_method(coefficient, options, None)).result()


class IntervalJob:
    """One interval, worked out in batches whose size depends on the table alone."""

    def __init__(self, coefficient: Coefficient, options: IntervalOptions, method: IntervalMethod) -> None:
        self._coefficient, self._options, self._method = coefficient, options, method
        self._draws = 0 if method == "analytic" else options.draws
        self._batches: list[Floats] = []
        self._done = 0

    @property
    def finished(self) -> bool:
        return self._done >= self._draws

    def advance(self) -> float:
        """Do one batch, and give the fraction of the draws that is done."""
        from numpy.random import PCG64, Generator

        coefficient, cost = self._coefficient, _draw_cost(self._coefficient)
        if self._method == "percentile":
            cost += _RANDOM_WEIGHT * _top_up(coefficient.rows.subjects)
        draws = min(max(int(_BATCH // cost), 1), self._draws - self._done)
        generator = Generator(PCG64([self._options.seed, len(self._batches)]))
        draw = _bayesian_weights if self._method == "bayesian" else _resampled_weights
        self._batches.append(coefficient.evaluate(draw(coefficient, generator, draws)))
        self._done += draws
        return self._done / self._draws

    def result(self) -> Interval | None:
        coefficient, tail = self._coefficient, (1 - self._options.confidence) / 2
        if self._method == "analytic":
            critical = t_critical(tail, coefficient.rows.subjects - 1)
            return Interval(*_around_estimate(coefficient, critical, critical), "analytic")
        while not self.finished:
            self.advance()
        values = np.concatenate(self._batches)
        values = np.sort(values[~np.isnan(values)])
        if not len(values):
            return None
        last = len(values) - 1
        low, high = np.interp((tail * last, (1 - tail) * last), np.arange(len(values)), values).tolist()
        if self._method == "bayesian":
            z, prior = normal_critical(tail), coefficient.prior
            least_low, least_high = _around_estimate(coefficient, prior.below * z, prior.above * z)
            low, high = min(low, least_low), max(high, least_high)
        return Interval(tidy(low), tidy(high), self._method)


def _around_estimate(coefficient: Coefficient, below: float, above: float) -> tuple[float, float]:
    """So many standard errors to each side of the estimate, within the coefficient's range."""
    estimate, se = coefficient.point.estimate, coefficient.delta_se
    assert estimate is not None
    # Single ratings, and weights, can take an estimate below the usual range.
    lowest = coefficient.lowest if estimate >= coefficient.lowest else -math.inf
    return max(estimate - below * se, lowest), min(estimate + above * se, 1.0)


def _draw_cost(coefficient: Coefficient) -> float:
    rows = coefficient.rows
    return coefficient.cost + _RANDOM_WEIGHT * (rows.table.height + 2 * len(rows.observed_categories))


def _bayesian_weights(coefficient: Coefficient, generator: "Generator", draws: int) -> Weights:
    """Dirichlet weights, unscaled: a row of m subjects weighs as much as m exponential variates."""
    rows, order, prior = coefficient.rows, coefficient.order, coefficient.prior
    dealt = generator.standard_gamma(rows.multiplicity[order.rows], (draws, len(order.rows)))
    observed = len(order.categories)
    unanimous = np.zeros((draws, rows.categories))
    unanimous[:, order.categories] = generator.standard_gamma(prior.unanimous / observed, (draws, observed))
    split = generator.standard_gamma(prior.split, draws)
    return Weights(dealt.take(np.argsort(order.rows), axis=1), unanimous, split)


def _top_up(subjects: int) -> float:
    return min(subjects, 4 * math.sqrt(subjects))


def _resampled_weights(coefficient: Coefficient, generator: "Generator", draws: int) -> Weights:
    """How often each row comes up when subjects are drawn with replacement.

    numpy's multinomial gives different streams in different versions, and drawing every subject is slow.
    Poisson counts are multinomial given their total, so they supply most of a large sample and single
    subjects the rest, which is exact.
    """
    rows, order = coefficient.rows, coefficient.order.rows
    multiplicity, subjects, height = rows.multiplicity[order], rows.subjects, len(order)
    counts = np.zeros((draws, height))
    if subjects > 3 * height + _top_up(subjects):
        counts += generator.poisson(multiplicity * (1 - _top_up(subjects) / subjects), counts.shape)
        counts[counts.sum(1) > subjects] = 0
    missing = (subjects - counts.sum(1)).astype(np.intp)
    chosen = generator.integers(subjects, size=int(missing.sum()), dtype=np.int32)
    cells = np.repeat(np.arange(height), multiplicity.astype(np.intp))[chosen]
    cells += np.repeat(np.arange(draws) * height, missing)
    counts += add_up(cells, None, counts.size).reshape(counts.shape)
    return Weights.without_prior(counts.take(np.argsort(order), axis=1), rows.categories)
