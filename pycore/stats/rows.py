"""Subjects with equal ratings, collapsed into weighted rows."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np

from pycore.common.arrays import gathered
from pycore.common.ratings import Floats, Ratings
from pycore.stats.canonical import Hashes, add_hashes, canonical_order, scramble
from pycore.stats.distances import Distance
from pycore.stats.sparse import Indices, Mask, Matrix, add_up, combine, distinct, group, split

#: Gives each subject's row, which only clusters and comparisons need.
Locate = Callable[[], Indices]


class Order(NamedTuple):
    """The order in which random weights are dealt."""

    rows: Indices
    #: Only those that occur.
    categories: Indices


def collapse(
    subject: Indices, column: Indices, count: Floats | None, subjects: int, width: int
) -> tuple[Matrix, Floats, Indices]:
    """The distinct rows of a subjects-by-columns table, how often each occurs, and each subject's row.

    Rows are compared by a 64-bit hash, which needs no sorting of the entries and no full table.
    """
    found, row_of = np.unique(_hash_subjects(subject, column, count, subjects, width), return_inverse=True)
    # One subject speaks for each row.
    speakers, speaks = np.empty(len(found), np.intp), np.zeros(subjects, np.bool_)
    speakers[row_of] = np.arange(subjects)
    speaks[speakers] = True
    kept = slice(None) if len(found) == subjects else np.flatnonzero(gathered(speaks, subject))
    counted = None if count is None else count[kept]
    table = Matrix.tally(gathered(row_of, subject[kept]), column[kept], counted, len(found), width)
    return table, add_up(row_of, None, len(found)), row_of


def _hash_subjects(
    subject: Indices, column: Indices, count: Floats | None, subjects: int, width: int
) -> Hashes:
    hashes = gathered(scramble(np.arange(width)), column)
    if count is not None:
        hashes *= count.astype(np.uint64)
    return add_hashes(subject, hashes, subjects)


def follow(rows: "Rows", destinations: Callable[[], Indices]) -> Indices:
    """Each subject's row, once each of these rows has moved to its destination, or to none (-1)."""
    return np.append(destinations(), -1)[rows.row_of]


class Rows:
    """Distinct rows of ratings, each standing for `multiplicity` subjects."""

    def __init__(self, table: Matrix, multiplicity: Floats, categories: int, locate: Locate) -> None:
        self.table, self.multiplicity, self.categories = table, multiplicity, categories
        self._locate = locate
        self._orders: dict[bool, Order] = {}
        self.subjects = int(multiplicity.sum())
        #: The number of ratings in each row.
        self.sizes = table.by_row(table.value)

    @cached_property
    def row_of(self) -> Indices:
        """Each subject's row, or -1."""
        return self._locate()

    @cached_property
    def paired_subjects(self) -> int:
        """How many subjects have two or more ratings."""
        return int(self.multiplicity[self.sizes >= 2].sum())

    def mean(self, values: Floats) -> float:
        """The mean over subjects of a value given for each row."""
        return float((self.multiplicity * values).sum()) / self.subjects

    @cached_property
    def category(self) -> Indices:
        """Each entry's category."""
        return self.table.column

    @cached_property
    def category_totals(self) -> Floats:
        return add_up(self.category, self.multiplicity[self.table.row] * self.table.value, self.categories)

    @cached_property
    def observed_categories(self) -> Indices:
        return np.flatnonzero(self.category_totals)

    def order(self, ordered_categories: bool) -> Order:
        if ordered_categories not in self._orders:
            entries, others = self._described_entries()
            named, nameless = (self.category, []) if ordered_categories else (None, [self.category])
            rows, facets = canonical_order(entries, self.multiplicity, named, nameless + others)
            categories = self.observed_categories if ordered_categories else facets[0]
            self._orders[ordered_categories] = Order(rows, categories)
        return self._orders[ordered_categories]

    def _described_entries(self) -> tuple[Matrix, list[Indices]]:
        """The entries with how often their row holds their category, and their facets besides category."""
        return self.table, []


class Profiles(Rows):
    """Rows of counts: how many ratings fell in each category."""

    def __init__(self, table: Matrix, multiplicity: Floats, locate: Locate) -> None:
        super().__init__(table, multiplicity, table.width, locate)
        self._disagreements: dict[Distance, Floats] = {}

    @classmethod
    def of(cls, ratings: Ratings) -> Self:
        width = len(ratings.categories)
        table, multiplicity, row_of = collapse(
            ratings.subject, ratings.category, ratings.count, len(ratings.subjects), width
        )
        return cls(table, multiplicity, lambda: row_of)

    def disagreement(self, distance: Distance) -> Floats:
        """The mean distance between two ratings of each row."""
        if distance not in self._disagreements:
            summed = self.table.by_row(self.table.value * distance.to_row(self.table))
            self._disagreements[distance] = summed / self.pairs
        return self._disagreements[distance]

    def where(self, rows: Mask) -> Self:
        if rows.all():
            return self
        locate = partial(follow, self, lambda: np.where(rows, np.cumsum(rows) - 1, -1))
        return type(self)(self.table.select(rows), self.multiplicity[rows], locate)

    @cached_property
    def shares(self) -> Matrix:
        """Each row's counts over its own number of ratings."""
        return self.table.holding(self.table.value / self.sizes[self.table.row])

    @cached_property
    def shares_of_ratings(self) -> Matrix:
        """The same over the mean number, so that every rating counts alike."""
        return self.table.holding(self.table.value / self.mean(self.sizes))

    @cached_property
    def pairs(self) -> Floats:
        """Ordered pairs of ratings in each row; 1 where there is none, so that it can divide."""
        return np.maximum(self.sizes * (self.sizes - 1), 1)

    @cached_property
    def agreeing_pairs(self) -> Floats:
        return self.table.by_row(self.table.value * (self.table.value - 1))

    @cached_property
    def agreement(self) -> Floats:
        return self.agreeing_pairs / self.pairs

    @cached_property
    def disputed(self) -> Mask:
        return np.diff(self.table.row_bounds) > 1


class Patterns(Rows):
    """Rows that keep who said what. A column stands for one rater's choosing one category."""

    def __init__(
        self, table: Matrix, multiplicity: Floats, categories: int, choices: Indices, locate: Locate
    ) -> None:
        super().__init__(table, multiplicity, categories, locate)
        #: `rater * categories + category` for each column, ascending.
        self.choices = choices
        self.column_rater, self.column_category = split(choices, categories)
        self.raters = int(self.column_rater.max(initial=-1)) + 1

    @classmethod
    def of(cls, subject: Indices, rater: Indices, category: Indices, categories: int, subjects: int) -> Self:
        """From some of the entries of so many subjects. Those without an entry get no row."""
        raters = int(rater.max(initial=0)) + 1
        choices, column = distinct(combine(rater, category, categories), raters * categories)
        rated, subject = distinct(subject, subjects)
        table, multiplicity, row = collapse(subject, column, None, len(rated), len(choices))
        return cls(table, multiplicity, categories, choices, partial(_placed, row, rated, subjects))

    def of_pair(self, rows: Indices, first: Indices, second: Indices, categories: int) -> "Patterns":
        """The patterns of two raters alone, who gave these categories to some of the rows."""
        found, cell = distinct(combine(first, second, categories), categories**2)
        cells = self.of_cells(*split(found, categories), categories)
        locate = partial(follow, self, partial(_placed, cell, rows, self.table.height))
        return Patterns(
            cells.table, add_up(cell, self.multiplicity[rows], len(found)), categories, cells.choices, locate
        )

    @classmethod
    def of_cells(cls, first: Indices, second: Indices, categories: int) -> Self:
        """Two raters, and one subject in each of these cells of their cross-table."""
        choices, column = distinct(np.column_stack((first, second + categories)).ravel(), 2 * categories)
        table = Matrix(np.arange(len(column)) // 2, column, np.ones(len(column)), len(first), len(choices))
        return cls(table, np.ones(len(first)), categories, choices, partial(np.arange, len(first)))

    @cached_property
    def rater(self) -> Indices:
        """Each entry's rater."""
        return self.column_rater[self.table.column]

    @cached_property
    def category(self) -> Indices:
        return self.column_category[self.table.column]

    @cached_property
    def column_totals(self) -> Floats:
        totals: Floats = self.table.totals(self.multiplicity[None])[0]
        return totals

    @cached_property
    def profiles(self) -> Profiles:
        """The same rows as counts."""
        counts = Matrix.tally(self.table.row, self.category, None, self.table.height, self.categories)
        return Profiles(counts, self.multiplicity, self._locate)

    @cached_property
    def by_rater(self) -> list[Indices]:
        """Each rater's entries."""
        return group(self.rater, self.raters)

    def _described_entries(self) -> tuple[Matrix, list[Indices]]:
        table, counts = self.table, self.profiles.table
        repeats = counts.value[counts.find(table.row, self.category)]
        return table.holding(repeats), [self.rater, table.column]


def _placed(values: Indices, places: Indices, length: int) -> Indices:
    placed = np.full(length, -1)
    placed[places] = values
    return placed
