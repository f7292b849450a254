"""The one formula: 1 - observed disagreement / chance disagreement, from weighted sums over rows."""

import math
from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.distances import Distance
from pycore.stats.results import Measure
from pycore.stats.rows import Order, Rows
from pycore.stats.sparse import Indices


class Weights(NamedTuple):
    """What each row and each pseudo-subject of the prior weighs, in each of a batch of draws."""

    #: (draws, rows)
    rows: Floats
    #: (draws, categories): a pseudo-subject on which all raters chose that category.
    unanimous: Floats
    #: (draws,): a pseudo-subject whose ratings are spread evenly.
    split: Floats

    @classmethod
    def without_prior(cls, rows: Floats, categories: int) -> "Weights":
        return cls(rows, np.zeros((categories, len(rows))).T, np.zeros(len(rows)))

    @property
    def prior_total(self) -> Floats:
        total: Floats = self.unanimous.sum(1) + self.split
        return total


class Prior(NamedTuple):
    """The pseudo-subjects of the Bayesian bootstrap, as chosen by simulation."""

    #: How many subjects the unanimous ones count for together, and the split one.
    unanimous: float = 1.0
    split: float = 0.5
    #: How far apart the split one's differing ratings are, in mean distances between two categories.
    reach: float = 1.0
    #: The interval extends at least this share of the normal margin of error below the estimate, and above.
    #: Pseudo-subjects can outweigh a rare category or a narrow spread, and push both limits to one side.
    below: float = 0.75
    above: float = 0.0
    #: The least distance between the split one's differing ratings, where the largest is 1.
    least_distance: float = 0.0


class Coefficient(ABC):
    """A statistic of weighted rows. The estimate and every resample differ only in their weights."""

    lowest = -1.0
    nominal_prior = Prior()
    ordered_prior = Prior(unanimous=0.75, reach=1.25, above=1.0)

    def __init__(self, rows: Rows, distance: Distance) -> None:
        self.rows, self.distance = rows, distance
        self.prior = self.ordered_prior if distance.ordered else self.nominal_prior

    @abstractmethod
    def disagreements(self, weights: Weights) -> tuple[Floats, Floats]:
        """Observed and chance disagreement in each draw."""

    @abstractmethod
    def influence(self) -> Floats:
        """For each row, the first-order change in the estimate as all weight moves to that row."""

    @property
    @abstractmethod
    def cost(self) -> float:
        """Roughly how many multiplications one draw takes."""

    def evaluate(self, weights: Weights) -> Floats:
        """The coefficient in each draw, and NaN where it is undefined."""
        observed, chance = self.disagreements(weights)
        return 1 - divide(observed, chance, np.nan)

    def coincides_with(self, other: "Coefficient") -> bool:
        """Whether two coefficients of the same ratings are one, as Conger's and Cohen's can be."""
        same_kind = isinstance(self, type(other)) or isinstance(other, type(self))
        own, others = (
            (each.distance, each.prior, each.rows.subjects, len(each.rows.observed_categories))
            for each in (self, other)
        )
        return same_kind and own == others

    @property
    def sample(self) -> Weights:
        return Weights.without_prior(self.rows.multiplicity[None], self.rows.categories)

    @cached_property
    def in_sample(self) -> tuple[float, float]:
        observed, chance = self.disagreements(self.sample)
        return float(observed[0]), float(chance[0])

    @cached_property
    def point(self) -> Measure:
        observed, chance = self.in_sample
        if not chance > 0:
            varied = len(self.rows.observed_categories) > 1
            return Measure(None, self.subjects, "no_variance" if varied else "one_category")
        return measure_of(observed, chance, self.subjects)

    @property
    def subjects(self) -> int:
        """How many subjects the observed disagreement rests on."""
        return self.rows.subjects

    @cached_property
    def row_influence(self) -> Floats:
        return self.influence()

    @cached_property
    def se(self) -> float:
        """The standard error that is reported for independent subjects."""
        return self._standard_error(self.row_influence)

    @cached_property
    def se_null(self) -> float | None:
        """The standard error where raters agree only by chance, if the coefficient has a z test."""
        return None

    @property
    def prior_shapes(self) -> Floats:
        """The gamma shapes of the unanimous pseudo-subjects and of the split one."""
        observed = len(self.rows.observed_categories)
        return np.array([self.prior.unanimous / observed] * observed + [self.prior.split])

    @cached_property
    def order(self) -> Order:
        return self.rows.order(self.distance.ordered)

    @cached_property
    def even_shares(self) -> Floats:
        """The category shares of the split pseudo-subject."""
        shares = np.zeros(self.rows.categories)
        shares[self.rows.observed_categories] = 1 / len(self.rows.observed_categories)
        return shares

    @property
    def scale(self) -> Indices:
        """The categories that the coefficient depends on."""
        return self.rows.observed_categories

    @cached_property
    def mean_distance(self) -> float:
        return self.distance.mean_between(self.scale, self.rows.categories)

    @cached_property
    def split_distance(self) -> float:
        """How far apart two of the split pseudo-subject's ratings are when they differ."""
        if len(self.scale) < 2:
            return 1.0
        widest = float(self.distance.between(self.scale[:1], self.scale[-1:])[0])
        reach = self.prior.reach * self.mean_distance
        return min(max(reach, self.prior.least_distance), widest)

    def split_disagreement(self, ratings: int) -> float:
        """The disagreement among that many ratings, spread as evenly as possible over the categories."""
        return even_disagreement(ratings, len(self.rows.observed_categories)) * self.split_distance

    def pseudo_shares(self, weights: Weights) -> Floats:
        """What the pseudo-subjects add to each category: (draws, categories)."""
        return weights.unanimous + (self.even_shares[:, None] * weights.split).T

    def _standard_error(self, influence: Floats) -> float:
        return tidy(math.sqrt(self.rows.mean(np.square(influence)) / (self.rows.subjects - 1)))


def even_disagreement(ratings: int, categories: int) -> float:
    """The share of differing pairs among ratings that are spread as evenly as possible."""
    categories = max(categories, 2)
    each, extra = divmod(ratings, categories)
    return 1 - (categories * each * (each - 1) + 2 * extra * each) / (ratings * (ratings - 1))


def measure_of(observed: float, chance: float, subjects: int) -> Measure:
    """The coefficient for two disagreements, with the agreements that they stand for."""
    return Measure(
        tidy(1 - observed / chance), subjects, observed=tidy(1 - observed), expected=tidy(1 - chance)
    )


def divide(top: Floats, bottom: Floats, otherwise: float = 0.0) -> Floats:
    positive = bottom > 0
    # A masked division is several times slower.
    quotient: Floats = (
        top / bottom
        if positive.all()
        else np.divide(top, bottom, out=np.full(top.shape, otherwise), where=positive)
    )
    return quotient


def tidy(value: float) -> float:
    """A Python float without the rounding error that would keep it from 0, 1 or a short decimal like .605."""
    short = round(value * 10_000) / 10_000 if abs(value) < 1e9 else value
    return short if abs(short - value) < 1e-13 else float(value)
