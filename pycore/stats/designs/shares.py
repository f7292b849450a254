"""Shares of subjects, such as those on which a rater is right, with their intervals."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Factor, Ratings
from pycore.stats.analysis import Analysis
from pycore.stats.distributions import f_critical
from pycore.stats.results import Interval
from pycore.stats.sparse import Indices, Mask


class Share:
    def __init__(
        self,
        hits: Mask,
        subjects: Indices,
        cluster: Factor | None,
        options: IntervalOptions,
        *,
        drawn: bool = True,
    ) -> None:
        """`hits` has a value for each of the `subjects`, which are places in the study.

        With clusters the interval needs draws, and there is none unless it is `drawn`.
        """
        self._hits, self._options = hits, options
        self._cluster = cluster and cluster._replace(codes=cluster.codes[subjects])
        self.matched, self.subjects = int(hits.sum()), len(hits)
        self.estimate = self.matched / self.subjects if self.subjects else None
        self._draws = bool(cluster) and drawn and self.subjects > 1

    @cached_property
    def ci(self) -> Interval | None:
        if self._cluster:
            return self._clustered.interval("percent_agreement") if self._draws else None
        return clopper_pearson(self.matched, self.subjects, self._options.confidence)

    def resampling(self) -> Iterator[float]:
        if self._draws:
            yield from self._clustered.resampling("percent_agreement")

    @cached_property
    def _clustered(self) -> Analysis:
        """The share is the percent agreement between two ratings that differ wherever a subject is a miss."""
        ratings = Ratings(
            subjects=[""] * self.subjects,
            categories=("hit", "miss"),
            subject=np.tile(np.arange(self.subjects, dtype=np.int32), 2),
            category=np.concatenate((np.zeros_like(self._hits), ~self._hits)).astype(np.int32),
            cluster=self._cluster,
        )
        return Analysis(ratings, self._options)


def clopper_pearson(matched: int, subjects: int, confidence: float) -> Interval | None:
    """The exact interval of Clopper and Pearson (1934), from quantiles of F."""

    def lower(hits: int) -> float:
        beyond = subjects - hits + 1
        return hits and hits / (hits + beyond * f_critical((1 - confidence) / 2, 2 * beyond, 2 * hits))

    return Interval(float(lower(matched)), 1.0 - lower(subjects - matched), "exact") if subjects else None
