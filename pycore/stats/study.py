"""The views of one variable's ratings that the measures share, each made when first needed."""

from functools import cached_property

import numpy as np

from pycore.common.ratings import Floats, Ratings
from pycore.stats.distances import Linear, Quadratic, rescale, unit_positions
from pycore.stats.rows import Patterns, Profiles
from pycore.stats.sparse import Indices, Mask, distinct


class Study:
    def __init__(self, ratings: Ratings) -> None:
        self.ratings = ratings
        self.usual_number = ratings.usual_number
        self.profiles, self.row_of = Profiles.of(ratings)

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
        return self._patterns(self.rater, self.ratings.per_subject >= 1)

    @cached_property
    def pairable_patterns(self) -> Patterns:
        if self.pairable is self.rated:
            return self.rated_patterns
        return self._patterns(self.rater, self.ratings.per_subject >= 2)

    @cached_property
    def complete_patterns(self) -> Patterns:
        """The subjects that every rater rated. A rater with no rating at all does not count."""
        active, rater = distinct(self.rater, len(self.ratings.raters or ()))
        if len(active) == active[-1] + 1 and (self.rated.sizes == len(active)).all():
            return self.rated_patterns
        return self._patterns(rater, self.ratings.per_subject == len(active))

    @property
    def rater(self) -> Indices:
        assert self.ratings.rater is not None
        return self.ratings.rater

    @cached_property
    def values(self) -> Floats:
        """The categories' values up to a factor, or their places where they have none."""
        return rescale(self.ratings.values or range(len(self.ratings.categories)))

    @cached_property
    def linear(self) -> Linear:
        return Linear(unit_positions(self.values))

    @cached_property
    def quadratic(self) -> Quadratic:
        return Quadratic(self.linear.positions)

    def _patterns(self, rater: Indices, subjects: Mask) -> Patterns:
        ratings = self.ratings
        kept = slice(None) if subjects.all() else np.flatnonzero(subjects[ratings.subject])
        return Patterns.of(
            ratings.subject[kept], rater[kept], ratings.category[kept], len(ratings.categories)
        )
