"""The views of one variable's ratings that the measures share, each made when first needed."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from pycore.common.ratings import Floats, Ratings
from pycore.stats.distances import NOMINAL, Distance, Linear, Quadratic, Ratio, unit_of, unit_positions
from pycore.stats.icc import MeanSquares, mean_squares
from pycore.stats.rows import Patterns, Profiles
from pycore.stats.sparse import Indices, Mask

if TYPE_CHECKING:
    from pycore.stats.sets.family import Family

#: Those with one rating or more; with two or more; with the most common number; with every rater's.
Subjects = Literal["rated", "pairable", "usual", "complete"]
Weighting = Literal["nominal", "linear", "quadratic", "ranks", "ratio", "masi", "jaccard"]


class Views:
    def __init__(self, ratings: Ratings) -> None:
        self.ratings = ratings
        self.usual_number = ratings.usual_number
        #: Scores and sets of labels have too many values for figures on each.
        self.has_categories = not (ratings.continuous or ratings.sets)

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles.of(self.ratings)

    def mask(self, subjects: Subjects) -> Mask:
        sizes = self.ratings.per_subject
        mask: Mask = sizes >= (1 if subjects == "rated" else 2)
        return mask if subjects in ("rated", "pairable") else mask & (sizes == self._number(subjects))

    def rows(self, subjects: Subjects) -> Profiles:
        if subjects in ("rated", "pairable"):
            return self.rated if subjects == "rated" else self.pairable
        return self.usual if self._number(subjects) == self.usual_number else self._with_every_rater

    @cached_property
    def active_raters(self) -> Indices:
        """A rater with no rating at all does not count."""
        rater = self.ratings.rater
        return np.zeros(0, np.intp) if rater is None else np.flatnonzero(np.bincount(rater))

    @property
    def has_two_raters(self) -> bool:
        return len(self.active_raters) == 2

    @cached_property
    def rated(self) -> Profiles:
        return self.profiles.where(self.profiles.sizes >= 1)

    @cached_property
    def pairable(self) -> Profiles:
        return self.rated.where(self.rated.sizes >= 2)

    @cached_property
    def usual(self) -> Profiles:
        """The subjects with the most common number of ratings."""
        return self.pairable.where(self.pairable.sizes == self.usual_number)

    @cached_property
    def rated_patterns(self) -> Patterns:
        return self._patterns(self.rater, self.mask("rated"))

    @cached_property
    def pairable_patterns(self) -> Patterns:
        if self.pairable is self.rated:
            return self.rated_patterns
        return self._patterns(self.rater, self.mask("pairable"))

    @cached_property
    def complete_patterns(self) -> Patterns:
        active = self.active_raters
        if len(active) == active[-1] + 1 and (self.rated.sizes == len(active)).all():
            return self.rated_patterns
        return self._patterns(active.searchsorted(self.rater), self.mask("complete"))

    @property
    def complete(self) -> Patterns | Profiles:
        """The subjects that every rater rated. From counts, those with the most common number of ratings."""
        return self.usual if self.ratings.rater is None else self.complete_patterns

    @cached_property
    def mean_squares(self) -> MeanSquares:
        return mean_squares(self.complete, self.values)

    @property
    def rater(self) -> Indices:
        assert self.ratings.rater is not None
        return self.ratings.rater

    @cached_property
    def values(self) -> Floats:
        """The categories' values in `unit`s, or their places where they have none."""
        return self._own_values / self.unit

    @cached_property
    def unit(self) -> float:
        return unit_of(self._own_values)

    def distance(self, weighting: Weighting) -> Distance:
        """Ranks and sets have no distance here, because theirs depends on the ratings."""
        if weighting == "nominal":
            return NOMINAL
        if weighting == "ratio":
            return Ratio(np.maximum(self.values, 0))
        return {"linear": self.linear, "quadratic": self.quadratic}[weighting]

    @cached_property
    def linear(self) -> Linear:
        return Linear(unit_positions(self.values))

    @cached_property
    def quadratic(self) -> Quadratic:
        return Quadratic(self.linear.positions)

    @cached_property
    def family(self) -> "Family":
        """Where the categories are sets of labels: how those among the pairable ratings overlap."""
        from pycore.stats.sets.family import Family

        assert self.ratings.sets
        return Family(self.ratings.sets, self.pairable.observed_categories)

    @cached_property
    def _own_values(self) -> Floats:
        return np.array(self.ratings.values or range(len(self.ratings.categories)), np.float64)

    @cached_property
    def _with_every_rater(self) -> Profiles:
        return self.pairable.where(self.pairable.sizes == len(self.active_raters))

    def _number(self, subjects: Subjects) -> int:
        return self.usual_number if subjects == "usual" else len(self.active_raters) or self.usual_number

    def _patterns(self, rater: Indices, subjects: Mask) -> Patterns:
        ratings = self.ratings
        kept = slice(None) if subjects.all() else np.flatnonzero(subjects[ratings.subject])
        return Patterns.of(
            ratings.subject[kept], rater[kept], ratings.category[kept], len(ratings.categories), len(subjects)
        )
