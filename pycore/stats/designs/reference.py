"""How often ratings match the reference standard: each rater's, everyone's, and the majority's."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Floats, Ratings
from pycore.stats.designs.between import Side
from pycore.stats.designs.parts import MOST_PARTS
from pycore.stats.designs.shares import Share
from pycore.stats.sparse import Indices, Mask, add_up, distinct, group

#: Whether so many right ratings, out of so many, make a subject right.
Rule = Callable[[Floats, Floats], Mask]

#: Beyond this many raters only all together and their majority are set against the reference.
MOST_RATERS = 1000
#: Beyond this many categories there is no sensitivity or specificity for each.
MOST_CATEGORIES = 100


def _every(right: Floats, given: Floats) -> Mask:
    return np.equal(right, given)


def _majority(right: Floats, given: Floats) -> Mask:
    return np.greater(2 * right, given)


class Diagnosis(NamedTuple):
    """One category against the rest."""

    sensitivity: Share
    specificity: Share
    ppv: Share
    npv: Share


class Correctness:
    """Some of the ratings, judged subject by subject. All of them are of subjects that have a reference."""

    def __init__(
        self, ratings: Ratings, entries: Indices, rule: Rule, options: IntervalOptions, *, drawn: bool
    ) -> None:
        assert ratings.reference is not None
        self._ratings, self._rule, self._options = ratings, rule, options
        self._subjects, self._row = distinct(ratings.subject[entries], len(ratings.subjects))
        self._entries, self.drawn = entries, drawn
        self._said = ratings.category[entries]
        self._count = np.ones(len(entries)) if ratings.count is None else ratings.count[entries]
        self._truth = ratings.reference.category[self._subjects]
        self._given = add_up(self._row, self._count, len(self._subjects))

    @cached_property
    def accuracy(self) -> Share:
        return self._share(self._is_right(self._said == self._truth[self._row]), slice(None))

    @cached_property
    def categories(self) -> dict[str, Diagnosis]:
        """By category or, where ratings are sets, by label."""
        return {name: self._diagnosis(holds) for name, holds in _labels(self._ratings)}

    @property
    def errors(self) -> tuple[float, float]:
        """For scores: the mean of a score less the reference, and of its size."""
        values = np.array(self._ratings.values)
        errors = values[self._said] - values[self._truth[self._row]]
        return float(errors.mean()), float(np.abs(errors).mean())

    @property
    def sides(self) -> tuple[Side, Side]:
        """These ratings, in which each rater's every occasion stands for a rater, and the reference's."""
        ratings = self._ratings
        assert ratings.rater is not None
        rater = ratings.rater[self._entries]
        if ratings.occasions and ratings.occasion is not None:
            rater = rater * len(ratings.occasions) + ratings.occasion[self._entries]
        return (
            Side(self._subjects[self._row], rater, self._said),
            Side(self._subjects, np.zeros_like(self._truth), self._truth),
        )

    @property
    def correct_ratings(self) -> float | None:
        """The share of the ratings, not of the subjects."""
        total = self._given.sum()
        return float(self._count[self._said == self._truth[self._row]].sum() / total) if total else None

    def _diagnosis(self, holds: Mask) -> Diagnosis:
        """A subject that is not right counts as a false negative or a false positive."""
        present = holds[self._truth]
        right = self._is_right(holds[self._said] == present[self._row])
        found = right == present
        return Diagnosis(*(self._share(right, among) for among in (present, ~present, found, ~found)))

    def _is_right(self, entries: Mask) -> Mask:
        return self._rule(add_up(self._row, self._count * entries, len(self._subjects)), self._given)

    def _share(self, right: Mask, among: Mask | slice) -> Share:
        return Share(
            right[among], self._subjects[among], self._ratings.cluster, self._options, drawn=self.drawn
        )


class AgainstReference:
    """A rater with several occasions is right on a subject when every occasion is."""

    def __init__(self, ratings: Ratings, options: IntervalOptions, *, drawn: bool) -> None:
        """Unless they are `drawn`, the figures have only those intervals that need no draws."""
        assert ratings.reference is not None
        self.ratings, self._options, self._drawn = ratings, options, drawn
        self._entries = np.flatnonzero(ratings.reference.category[ratings.subject] >= 0)

    @cached_property
    def raters(self) -> dict[str, Correctness]:
        """Those who rated a subject that has a reference."""
        names, rater = self.ratings.raters, self.ratings.rater
        if names is None or rater is None or len(names) > MOST_RATERS:
            return {}
        # Drawing for each of a crowd would take minutes.
        drawn = self._drawn and len(names) <= MOST_PARTS
        return {
            name: Correctness(self.ratings, self._entries[own], _every, self._options, drawn=drawn)
            for name, own in zip(names, group(rater[self._entries], len(names)), strict=True)
            if len(own)
        }

    @cached_property
    def most_ratings(self) -> int:
        """Of any subject that has a reference."""
        return int(self.ratings.per_subject[self.ratings.subject[self._entries]].max(initial=0))

    @property
    def has_majority(self) -> bool:
        """A majority of two is both of them."""
        return self.most_ratings > 2

    @property
    def without_reference(self) -> int:
        """How many of the rated subjects have none."""
        return int(np.count_nonzero(self.ratings.per_subject)) - self.everyone.accuracy.subjects

    @cached_property
    def everyone(self) -> Correctness:
        return Correctness(self.ratings, self._entries, _every, self._options, drawn=self._drawn)

    @cached_property
    def majority(self) -> Correctness:
        return Correctness(self.ratings, self._entries, _majority, self._options, drawn=self._drawn)


def labels_of_reference(ratings: Ratings) -> tuple[list[str], list[str]]:
    """Those that a rater used too, and those that none did. Scores and sets need not recur."""
    assert ratings.reference is not None
    if ratings.sets or ratings.continuous:
        return [], []
    standard, size = ratings.reference.category, len(ratings.categories)
    is_rated = add_up(ratings.category, ratings.count, size) > 0
    own = distinct(standard[standard >= 0], size)[0]
    shared, alone = (
        [ratings.categories[at] for at in own[is_rated[own] == rated]] for rated in (True, False)
    )
    return shared, alone


def _labels(ratings: Ratings) -> Iterator[tuple[str, Mask]]:
    """Each label, and the categories that hold it."""
    names = ratings.sets.labels if ratings.sets else ratings.categories
    if ratings.continuous or len(names) > MOST_CATEGORIES:
        return
    for place, name in enumerate(names):
        if ratings.sets:
            yield name, np.array([place in members for members in ratings.sets.members])
        else:
            yield name, np.arange(len(names)) == place
