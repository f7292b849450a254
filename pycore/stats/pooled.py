"""Coefficients that need only each subject's counts. They differ in their model of chance."""

import math
from abc import abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import Coefficient, Prior, Weights, divide
from pycore.stats.distances import Distance
from pycore.stats.results import Measure
from pycore.stats.rows import Profiles, Rows
from pycore.stats.sparse import Indices, Matrix


class SubjectMean(Coefficient):
    """Observed disagreement is the mean over subjects of the distance between two of their ratings."""

    #: Whether chance depends on the category shares.
    has_shares = True

    def __init__(self, rows: Rows, distance: Distance, usual_number: int, disagreement: Floats) -> None:
        super().__init__(rows, distance)
        self.usual_number, self.disagreement = usual_number, disagreement

    @abstractmethod
    def chance(self, weights: Weights) -> Floats:
        """Chance disagreement in each draw."""

    @abstractmethod
    def chance_influence(self) -> Floats:
        """Each row's influence on chance disagreement."""

    @property
    @abstractmethod
    def sample_shares(self) -> Floats:
        """The category shares behind chance disagreement."""

    @property
    def subjects(self) -> int:
        return self.rows.paired_subjects

    @cached_property
    def say(self) -> Floats:
        """How much each row counts towards observed disagreement."""
        return (self.rows.sizes >= 2).astype(np.float64)

    def disagreements(self, weights: Weights) -> tuple[Floats, Floats]:
        return self.observed(weights, weights.rows @ (self.say * self.disagreement)), self.chance(weights)

    def observed(self, weights: Weights, summed: Floats) -> Floats:
        """Observed disagreement in each draw, from its sum over the real subjects."""
        if weights.split.any():
            summed = summed + weights.split * self.split_disagreement(self.usual_number)
        return divide(summed, weights.rows @ self.say + weights.prior_total, np.nan)

    def influence(self) -> Floats:
        observed, chance = self.in_sample
        own = self.say * (self.disagreement - observed) / self.rows.mean(self.say)
        return (observed / chance * self.chance_influence() - own) / chance

    @cached_property
    def se(self) -> float:
        """Gwet's standard error, which grows with the subjects that have a single rating."""
        paired = (self.rows.sizes >= 2).astype(np.float64)
        observed, chance = self.in_sample
        extra = (1 - observed / chance) * (paired / self.rows.mean(paired) - 1)
        return self._standard_error(self.row_influence + extra)


class Pooled(SubjectMean):
    """Chance comes from the category shares of all raters together."""

    rows: Profiles

    def __init__(self, rows: Profiles, distance: Distance, usual_number: int) -> None:
        super().__init__(rows, distance, usual_number, rows.disagreement(distance))

    @abstractmethod
    def chance_by_category(self, shares: Floats) -> Floats:
        """The chance disagreement of a rating in each category. Its mean is quadratic in the shares."""

    def shares(self, weights: Weights) -> Floats:
        totals = self._shares.totals(weights.rows) + self.pseudo_shares(weights)
        totals /= totals.sum(1, keepdims=True)
        return totals

    def chance(self, weights: Weights) -> Floats:
        shares = self.shares(weights)
        chance: Floats = (shares * self.chance_by_category(shares)).sum(1)
        return chance

    def chance_influence(self) -> Floats:
        return self.influence_through_shares(2 * self.chance_by_category(self.sample_shares[None])[0])

    def influence_through_shares(self, gradient: Floats) -> Floats:
        """Each row's influence on a function of the shares that has this gradient."""
        centred = gradient - (gradient * self.sample_shares).sum()
        influence: Floats = self._shares.dot(centred[None])[0]
        return influence

    @cached_property
    def sample_shares(self) -> Floats:
        shares: Floats = self.shares(self.sample)[0]
        return shares

    @property
    def cost(self) -> float:
        table = self.rows.table
        return table.cost + 4 * table.height + self.distance.cost(table.width)

    @cached_property
    def _shares(self) -> Matrix:
        """What each row adds to the category shares."""
        return self.rows.shares


class FleissKappa(Pooled):
    """Fleiss (1971), with Gwet's (2014) weights and unequal numbers of ratings."""

    nominal_prior = Prior(below=0)

    def chance_by_category(self, shares: Floats) -> Floats:
        return self.distance.to_shares(shares)


class ClassicFleiss(FleissKappa):
    """Unweighted and with equal numbers of ratings, it has the test of Fleiss, Nee and Landis (1979)."""

    @cached_property
    def se_null(self) -> float:
        # Python's whole numbers keep these sums exact when one category holds nearly everything.
        totals = [int(total) for total in self.rows.category_totals.tolist()]
        ratings = sum(totals)
        spread = sum(total * (ratings - total) for total in totals)
        skew = sum(total * (ratings - total) * (ratings - 2 * total) for total in totals)
        return math.sqrt(2 * (spread**2 - ratings * skew) / (spread**2 * ratings * (self.usual_number - 1)))


class Alpha(Pooled):
    """Krippendorff's alpha: every pairable rating counts alike, and chance draws without replacement."""

    @cached_property
    def say(self) -> Floats:
        return self.rows.sizes / self.rows.mean(self.rows.sizes)

    @cached_property
    def without_replacement(self) -> float:
        ratings = float(self.rows.category_totals.sum())
        return ratings / (ratings - 1)

    def chance_by_category(self, shares: Floats) -> Floats:
        return self.distance.to_shares(shares) * self.without_replacement

    @cached_property
    def _shares(self) -> Matrix:
        return self.rows.shares_of_ratings


class Gwet(Pooled):
    """AC1 and, with weights, AC2 (Gwet, 2008, 2014)."""

    nominal_prior = Prior(unanimous=0.5)
    ordered_prior = Prior(unanimous=0.5, reach=2.0, least_distance=0.75)

    @property
    def scale(self) -> Indices:
        return np.arange(self.rows.categories)

    def chance_by_category(self, shares: Floats) -> Floats:
        categories = self.rows.categories
        if categories < 2:
            return np.zeros_like(shares)
        return 1 - (categories / (categories - 1) - self.mean_distance) * (1 - shares)


class FixedChance(Pooled):
    """Chance does not depend on the ratings."""

    has_shares = False

    @property
    @abstractmethod
    def fixed(self) -> float:
        """Chance disagreement."""

    def chance_by_category(self, shares: Floats) -> Floats:
        return np.full_like(shares, self.fixed)

    def chance(self, weights: Weights) -> Floats:
        return np.full_like(weights.split, self.fixed)


class BrennanPrediger(FixedChance):
    """Chance makes every category equally likely (Brennan and Prediger, 1981)."""

    ordered_prior = Prior(unanimous=0.5, reach=2.0)

    @property
    def scale(self) -> Indices:
        return np.arange(self.rows.categories)

    @cached_property
    def fixed(self) -> float:
        return float(self.distance.to_shares(np.full(self.rows.categories, 1 / self.rows.categories)).mean())


class PercentAgreement(FixedChance):
    """Nothing is put down to chance."""

    lowest = 0.0
    fixed = 1.0

    @cached_property
    def point(self) -> Measure:
        return replace(super().point, expected=None)
