"""Kappa over the pairs with one rater from each of two groups (Schouten, 1982)."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Floats, Ratings
from pycore.stats.conger import Conger
from pycore.stats.distances import Distance
from pycore.stats.estimators import Estimator
from pycore.stats.pooled import Alpha
from pycore.stats.results import Measure
from pycore.stats.rows import Patterns
from pycore.stats.sparse import Indices, Mask, Matrix, distinct


class Side(NamedTuple):
    """One group's ratings as entries. Its raters have any numbers."""

    subject: Indices
    rater: Indices
    category: Indices

    @classmethod
    def of(cls, ratings: Ratings) -> "Side":
        assert ratings.rater is not None
        return cls(ratings.subject, ratings.rater, ratings.category)

    def shared_with(self, other: "Side") -> "Side":
        """On the subjects that the other side rated too, with the raters numbered from 0."""
        kept = np.isin(self.subject, other.subject, kind="table")
        raters = int(self.rater.max(initial=0)) + 1
        return Side(self.subject[kept], distinct(self.rater[kept], raters)[1], self.category[kept])


class Schouten(Conger):
    """Conger's kappa without the pairs inside a group. For one rater on each side it is Cohen's."""

    def __init__(self, rows: Patterns, distance: Distance, first_raters: int) -> None:
        """The raters of the first group come first."""
        # The split pseudo-subject divides the two groups, as it would two raters.
        super().__init__(rows, distance, usual_number=2)
        self.first_raters = first_raters
        self._sides = slice(None, first_raters), slice(first_raters, None)
        in_first = rows.rater < first_raters
        across = self._summed(slice(None)) - self._summed(in_first) - self._summed(~in_first)
        first = rows.table.by_row(in_first.astype(np.float64))
        self.disagreement = np.maximum(across, 0) / (2 * first * (rows.sizes - first))

    def against_others(self, shares: Floats, rated: Mask) -> Floats:
        against = np.empty_like(shares)
        for own, other in (self._sides, self._sides[::-1]):
            # With the categories last, as distances want them.
            others = (shares[other].sum(0) / np.maximum(rated[other].sum(0), 1)).T
            against[own] = self.distance.to_shares(others).T / (2 * np.maximum(rated[own].sum(0), 1))
        return against

    def _summed(self, entries: Mask | slice) -> Floats:
        """For each row, the distances between these of its ratings, over ordered pairs."""
        rows = self.rows
        counts = Matrix.tally(
            rows.table.row[entries], rows.category[entries], None, rows.table.height, rows.categories
        )
        return counts.by_row(counts.value * self.distance.to_row(counts))


def estimator_of(kappa: Conger, study: Ratings, options: IntervalOptions) -> Estimator:
    if study.continuous:
        # Scores take the prior of interval alpha. Weighted kappa's would make their intervals far too wide.
        kappa.prior = Alpha.ordered_prior
    return Estimator(kappa, options, study.cluster)


class Between:
    """On the subjects that both sides rated."""

    def __init__(
        self,
        first: Side,
        second: Side,
        distance: Distance,
        study: Ratings,
        options: IntervalOptions,
        *,
        drawn: bool = True,
    ) -> None:
        """Unless it is `drawn` it has no interval."""
        self._drawn = drawn
        one, other = first.shared_with(second), second.shared_with(first)
        self.estimator: Estimator | None = None
        self._subjects = len(distinct(one.subject, len(study.subjects))[0])
        if self._subjects >= 2:
            first_raters = int(one.rater.max()) + 1
            other = other._replace(rater=other.rater + first_raters)
            subject, rater, category = map(np.concatenate, zip(one, other, strict=True))
            rows = Patterns.of(subject, rater, category, len(study.categories), len(study.subjects))
            self.estimator = estimator_of(Schouten(rows, distance, first_raters), study, options)

    @property
    def point(self) -> Measure:
        return self.estimator.point if self.estimator else Measure(None, self._subjects, "too_few_subjects")

    @cached_property
    def measure(self) -> Measure:
        return self.estimator.measure() if self.estimator and self._drawn else self.point

    def resampling(self) -> Iterator[float]:
        if self.estimator and self._drawn:
            yield from self.estimator.resampling()
