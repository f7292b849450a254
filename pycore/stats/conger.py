"""Conger's (1980) kappa, with Gwet's (2014) treatment of missing ratings."""

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import Weights, divide
from pycore.stats.distances import NOMINAL
from pycore.stats.pooled import SubjectMean
from pycore.stats.rows import Patterns, Profiles
from pycore.stats.sparse import add_up


class Conger(SubjectMean):
    """Chance comes from each rater's own category shares."""

    rows: Patterns

    def __init__(self, rows: Patterns, usual_number: int) -> None:
        disagreement = Profiles(rows.counts(), rows.multiplicity).disagreement(NOMINAL)
        super().__init__(rows, NOMINAL, usual_number, disagreement)
        #: The share of the subjects, and so of the pseudo-subjects, that each rater saw.
        self.seen = add_up(rows.rater, rows.multiplicity[rows.table.row], rows.raters) / rows.subjects

    def chance(self, weights: Weights) -> Floats:
        shares, against_others = self._by_rater(weights)
        chance: Floats = (shares * against_others).sum((1, 2))
        return chance

    def chance_influence(self) -> Floats:
        shares, against_others = (part[0] for part in self._by_rater(self.sample))
        centred = against_others - (shares * against_others).sum(1, keepdims=True)
        by_choice = divide(2 * centred, self.seen[:, None]).ravel()[self.rows.choices]
        influence: Floats = self.rows.table.dot(by_choice[None])[0]
        return influence

    @property
    def cost(self) -> float:
        return self.rows.table.cost + 20 * self.rows.raters * self.rows.categories

    def _by_rater(self, weights: Weights) -> tuple[Floats, Floats]:
        """Each rater's shares, and what a rating adds to chance disagreement: (draws, raters, categories)."""
        totals = self.pseudo_shares(weights)[:, None] * self.seen[:, None]
        totals[:, self.rows.column_rater, self.rows.column_category] += self.rows.table.totals(weights.rows)
        ratings = totals.sum(2, keepdims=True)
        shares = divide(totals, ratings)
        raters = (ratings > 0).sum(1, keepdims=True).astype(np.float64)
        others = shares.sum(1, keepdims=True) - shares
        return shares, divide(raters - 1 - others, raters * (raters - 1))
