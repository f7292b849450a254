"""Kappas whose chance comes from each rater's own shares: Conger's (1980), and for two raters Cohen's."""

import math
from functools import cached_property

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import Prior, Weights, divide
from pycore.stats.distances import Distance
from pycore.stats.pooled import SubjectMean
from pycore.stats.rows import Patterns
from pycore.stats.sparse import Mask, add_up


class Conger(SubjectMean):
    """With Gwet's (2014) weights and treatment of missing ratings."""

    rows: Patterns
    ordered_prior = Prior(reach=2.0, above=1.0)

    def __init__(self, rows: Patterns, distance: Distance, usual_number: int) -> None:
        super().__init__(rows, distance, usual_number, rows.profiles.disagreement(distance))
        #: The share of the subjects, and so of the pseudo-subjects, that each rater saw.
        self.seen = add_up(rows.column_rater, rows.column_totals, rows.raters) / rows.subjects

    def chance(self, weights: Weights) -> Floats:
        shares, against_others = self._by_rater(weights)
        chance: Floats = np.multiply(shares, against_others, out=shares).sum((0, 1))
        return chance

    def chance_influence(self) -> Floats:
        shares, against_others = self._sample_by_rater
        centred = against_others - (shares * against_others).sum(1, keepdims=True)
        by_choice = divide(2 * centred, self.seen[:, None]).ravel()[self.rows.choices]
        influence: Floats = self.rows.table.dot(by_choice[None])[0]
        return influence

    @property
    def sample_shares(self) -> Floats:
        """(raters, categories)"""
        return self._sample_by_rater[0]

    @property
    def cost(self) -> float:
        return self.rows.table.cost + 20 * self.rows.raters * self.rows.categories

    def against_others(self, shares: Floats, rated: Mask) -> Floats:
        """From (raters, categories, draws) shares, and (raters, 1, draws) whether a rater has any."""
        raters = rated.sum(0).astype(np.float64)
        others = shares.sum(0) - shares
        others /= np.maximum(raters - 1, 1)
        distances: Floats = self.distance.to_shares(others.swapaxes(1, 2)).swapaxes(1, 2)
        distances *= 1 / np.maximum(raters, 1)
        return distances

    @cached_property
    def _sample_by_rater(self) -> tuple[Floats, Floats]:
        shares, against_others = self._by_rater(self.sample)
        return shares[..., 0], against_others[..., 0]

    def _by_rater(self, weights: Weights) -> tuple[Floats, Floats]:
        """Each rater's shares, and what a rating adds to chance disagreement: (raters, categories, draws)."""
        totals = self.seen[:, None, None] * np.ascontiguousarray(self.pseudo_shares(weights).T)
        totals[self.rows.column_rater, self.rows.column_category] += self.rows.table.totals(weights.rows).T
        ratings = totals.sum(1, keepdims=True)
        shares = np.divide(totals, ratings + (ratings == 0), out=totals)
        return shares, self.against_others(shares, ratings > 0)


class Cohen(Conger):
    """Cohen (1960, 1968), on the subjects that both of two raters saw."""

    def __init__(self, rows: Patterns, distance: Distance) -> None:
        super().__init__(rows, distance, 2)

    @cached_property
    def se_null(self) -> float | None:
        """Fleiss, Cohen and Everitt (1969): the variance of a distance, less what either rating explains."""
        first, second = self.sample_shares[self.seen > 0]
        own, other = np.flatnonzero(first), np.flatnonzero(second)
        chance = self.in_sample[1]
        left = self.distance.between(own[:, None], other) + chance
        left -= self.distance.to_shares(second)[own, None] + self.distance.to_shares(first)[other]
        spread = math.sqrt(first[own] @ np.square(left) @ second[other]) / chance
        # A rater who never varies leaves only rounding error, and nothing to test.
        return spread / math.sqrt(self.rows.subjects) if spread > 1e-9 else None
