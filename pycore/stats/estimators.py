"""A coefficient, or the difference of two, with its standard error and its interval."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.common.ratings import Factor
from pycore.stats.coefficient import Coefficient, Prior, tidy
from pycore.stats.distributions import f_tail, normal_critical, t_critical, two_sided_p
from pycore.stats.intervals import Aim, Limits, choose_method, is_quick
from pycore.stats.results import Comparison, Interval, Measure
from pycore.stats.units import Term, Units, cluster_of


class Estimator:
    def __init__(self, coefficient: Coefficient, options: IntervalOptions, cluster: Factor | None) -> None:
        self.coefficient, self.options, self.cluster = coefficient, options, cluster
        self._limits: dict[IntervalMethod, Limits] = {}
        self._aim: Aim = "limits"

    def leading(self) -> "Estimator":
        """For the measure of the line, whose printed limits are worth more draws."""
        self._aim = "printed"
        return self

    def follow(self, leader: "Estimator | None") -> "Estimator":
        """Takes the limits of the same ratings' leading measure, if this is that under another name."""
        if leader and self.coefficient.coincides_with(leader.coefficient):
            self._limits, self._aim, self.units = leader._limits, leader._aim, leader.units
        return self

    @cached_property
    def point(self) -> Measure:
        """The estimate with its test, which clusters would make false."""
        point = self.coefficient.point
        if self.cluster:
            return point.untested()
        if point.estimate is None or (se_null := self.coefficient.se_null) is None:
            return point
        z = point.estimate / se_null
        return replace(point, se_null=se_null, z=z, p=two_sided_p(z))

    @property
    def se(self) -> float | None:
        if not self.has_interval:
            return None
        return self.units.se if self.cluster else self.coefficient.se

    @cached_property
    def units(self) -> Units:
        if self.cluster:
            return Units.of([self.coefficient], [cluster_of(self.cluster)])
        return Units([Term(self.coefficient)], self.coefficient.rows.multiplicity)

    @property
    def prior(self) -> Prior:
        """With clusters the pseudo-subjects weigh more, so simulation chose other least extents."""
        prior = self.coefficient.prior
        return prior._replace(below=max(prior.below, Prior().below), above=0) if self.cluster else prior

    @property
    def has_interval(self) -> bool:
        return self.coefficient.point.estimate is not None and self.units.count >= 2

    @property
    def is_quick(self) -> bool:
        return self.has_interval and is_quick(self.units)

    def measure(self) -> Measure:
        return replace(self.point, se=self.se, ci=self.interval())

    def resampling(self, method: IntervalMethod | None = None) -> Iterator[float]:
        """Do what resampling is left in short batches, yielding the fraction done."""
        if self.has_interval and (limits := self._limits_by(method)):
            yield from limits.steps()

    def interval(self, method: IntervalMethod | None = None) -> Interval | None:
        if not self.has_interval:
            return None
        tail, limits = (1 - self.options.confidence) / 2, self._limits_by(method)
        estimate, se, lowest = self.point.estimate, self.units.se, self.coefficient.lowest
        assert estimate is not None
        if limits is None:
            critical = t_critical(tail, self.units.count - 1)
            return Interval(*_around(estimate, se * critical, se * critical, lowest), "analytic")
        if (found := limits.result()) is None:
            return None
        if limits.method != "bayesian":
            return Interval(*found, limits.method)
        return extended(found, estimate, se * normal_critical(tail), self.prior, lowest)

    def _limits_by(self, asked: IntervalMethod | None) -> Limits | None:
        method = choose_method(self.units, asked or self.options.interval)
        if method != "analytic" and method not in self._limits:
            aim = self._aim if method == "bayesian" else "limits"
            self._limits[method] = Limits(self.units, self.options, method, aim)
        return self._limits.get(method)


def extended(
    limits: tuple[float, float], estimate: float, margin: float, prior: Prior, lowest: float
) -> Interval:
    """The Bayesian interval: its percentiles, taken out to the least extent that the prior asks for."""
    low, high = _around(estimate, prior.below * margin, prior.above * margin, lowest)
    return Interval(min(limits[0], low), max(limits[1], high), "bayesian")


def _around(estimate: float, below: float, above: float, lowest: float) -> tuple[float, float]:
    """So far to each side of the estimate, within the coefficient's range."""
    # Single ratings, and weights, can take an estimate below the usual range.
    lowest = lowest if estimate >= lowest else -math.inf
    return max(estimate - below, lowest), min(estimate + above, 1.0)


class Difference:
    """One defined coefficient less another.

    With `same_subjects`, a place means the same subject on both sides, who then has one weight in each draw.
    A cluster is the same on both sides in any case.
    """

    def __init__(self, first: Estimator, second: Estimator, *, same_subjects: bool) -> None:
        one, other = first.coefficient, second.coefficient
        assert one.point.estimate is not None and other.point.estimate is not None
        self.difference, self._options = tidy(one.point.estimate - other.point.estimate), first.options
        units = [
            cluster_of(side.cluster) if side.cluster else np.arange(len(side.coefficient.rows.row_of))
            for side in (first, second)
        ]
        if not same_subjects:
            named = len(second.cluster.names) if second.cluster else 0
            units[1] = np.where(units[1] < named, units[1], units[1] + units[0].max() + 1)
        self._units = Units.of([one, other], units)

    @property
    def se(self) -> float | None:
        return self._units.se if self._units.fewest >= 2 else None

    def resampling(self) -> Iterator[float]:
        if self.se is not None and self._limits:
            yield from self._limits.steps()

    def result(self) -> Comparison:
        difference, se = self.difference, self.se
        if se is None:
            return Comparison(difference, None, None, None)
        if self._limits is None:
            freedom = self._units.count - 1
            margin = se * t_critical((1 - self._options.confidence) / 2, freedom)
            p = f_tail((difference / se) ** 2, 1, freedom) if se else float(not difference)
            return Comparison(
                difference, se, Interval(difference - margin, difference + margin, "analytic"), p
            )
        if (found := self._limits.result()) is None:
            return Comparison(difference, se, None, None)
        ci = Interval(min(found[0], difference), max(found[1], difference), self._limits.method)
        p = min(2 * self._limits.beyond_zero[difference < 0], 1.0) if difference else 1.0
        return Comparison(difference, se, ci, p)

    @cached_property
    def _limits(self) -> Limits | None:
        method = choose_method(self._units, self._options.interval)
        return None if method == "analytic" else Limits(self._units, self._options, method, "tails")
