"""Coefficients on midranks, which every resample works out anew."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import Coefficient, Prior, Weights, divide
from pycore.stats.distances import Quadratic
from pycore.stats.distributions import chi_square_tail
from pycore.stats.pooled import Alpha
from pycore.stats.results import Measure
from pycore.stats.rows import Patterns, Profiles
from pycore.stats.sparse import add_up


class OrdinalAlpha(Alpha):
    """Krippendorff's ordinal metric is his interval metric on the midranks of the pairable ratings."""

    def __init__(self, rows: Profiles, usual_number: int) -> None:
        self.ranks = _midranks(rows.category_totals / rows.category_totals.sum())
        super().__init__(rows, Quadratic(self.ranks), usual_number)

    def disagreements(self, weights: Weights) -> tuple[Floats, Floats]:
        shares, rows = self.shares(weights), self.rows
        ranks = _midranks(shares) - 0.5
        squares = rows.sizes * rows.table.dot(np.square(ranks)) - np.square(rows.table.dot(ranks))
        summed = (weights.rows * squares) @ (2 * self.say * rows.disputed / rows.pairs)
        chance = 2 * (shares * np.square(ranks)).sum(1) * self.without_replacement
        return self.observed(weights, summed), chance

    def influence(self) -> Floats:
        rows, counts = self.rows, self.rows.table
        observed, chance = self.in_sample
        row_means = counts.dot(self.ranks[None])[0] / rows.sizes
        pull = 4 * rows.multiplicity * self.say / (rows.subjects * (rows.sizes - 1))
        deviations = counts.value * (self.ranks[counts.column] - row_means[counts.row])
        observed_by_rank = add_up(counts.column, pull[counts.row] * deviations, counts.width)
        chance_by_rank = 4 * self.sample_shares * (self.ranks - 0.5) * self.without_replacement
        by_rank = (observed / chance * chance_by_rank - observed_by_rank) / chance
        return super().influence() + self.influence_through_shares(-_midranks(by_rank))

    @property
    def cost(self) -> float:
        return 3 * super().cost + 10 * self.rows.table.height


class RankSums(NamedTuple):
    #: S: the sum of squared deviations of the subjects' rank totals.
    squares: float
    #: T: the sum of t^3 - t over each rater's groups of t ties.
    ties: float


class KendallW(Coefficient):
    """The share of the ranks' variance that lies between subjects, which is W corrected for ties.

    Every rater must have rated every row.
    """

    rows: Patterns
    lowest = 0.0
    ordered_prior = Prior(reach=1.25, below=1.0, above=1.0)

    def __init__(self, rows: Patterns) -> None:
        #: The pseudo-subjects take each value's midrank among the ratings of all raters, centred.
        self.pooled_ranks = _midranks(rows.category_totals / rows.category_totals.sum()) - 0.5
        super().__init__(rows, Quadratic(self.pooled_ranks))
        self.raters = rows.raters

    def disagreements(self, weights: Weights) -> tuple[Floats, Floats]:
        subjects = weights.rows.sum(1)
        shares, ranks, row_means = self._ranks(weights.rows)
        total = (shares * np.square(ranks)).sum(1) / self.raters * subjects
        within = total - (weights.rows * np.square(row_means)).sum(1)
        if weights.split.any():
            spread = self.split_disagreement(self.raters) * (1 - 1 / self.raters) / 2
            within += weights.split * spread
            total += weights.split * (spread + (self.even_shares * self.pooled_ranks).sum() ** 2)
            total += weights.unanimous @ np.square(self.pooled_ranks)
        return within / (subjects + weights.prior_total), total / (subjects + weights.prior_total)

    def influence(self) -> Floats:
        within, total = self.in_sample
        concordance = 1 - within / total
        shares, ranks, row_means = (part[0] for part in self._ranks(self.sample.rows))
        row_shares = self.rows.multiplicity / self.rows.subjects
        by_rank = 2 * (
            self.rows.table.totals((row_shares * row_means)[None])[0] - concordance * shares * ranks
        )
        by_share = -_midranks(by_rank) - concordance * np.square(ranks)
        influence: Floats = np.square(row_means) + self.rows.table.dot(by_share[None])[0] / self.raters
        return (influence - self.rows.mean(influence)) / total

    @cached_property
    def point(self) -> Measure:
        point = super().point
        if point.estimate is None:
            return point
        freedom = self.rows.subjects - 1
        chi2 = self.raters * freedom * point.estimate
        return replace(
            point, observed=None, expected=None, chi2=chi2, df=freedom, p=chi_square_tail(chi2, freedom)
        )

    def rank_sums(self) -> RankSums:
        rows = self.rows
        totals = self._ranks(self.sample.rows)[2][0] * self.raters * rows.subjects
        ties = rows.column_totals
        return RankSums(float(rows.multiplicity @ np.square(totals)), float((ties**3 - ties).sum()))

    @property
    def cost(self) -> float:
        return 2 * self.rows.table.cost + 20 * self.rows.table.width

    def _ranks(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """The share and centred midrank of each rater's values, and each row's mean rank."""
        totals, subjects = self.rows.table.totals(weights), weights.sum(1, keepdims=True)
        # Whole weights keep this exact, so that a rater who never varies has ranks of zero.
        ranks = divide(_midranks(totals) - (self.rows.column_rater + 0.5) * subjects, subjects)
        return totals / subjects, ranks, self.rows.table.dot(ranks) / self.raters


def _midranks(shares: Floats) -> Floats:
    return np.cumsum(shares, axis=-1) - shares / 2
