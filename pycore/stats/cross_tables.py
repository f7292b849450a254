"""The cross-tables of all pairs of raters, and the terms of Cohen's (1960, 1968) kappa for each."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import divide, measure_of
from pycore.stats.distances import Distance
from pycore.stats.results import Measure
from pycore.stats.rows import Patterns
from pycore.stats.sparse import Indices, Mask, add_up, combine, distinct, runs, split

_MOST_MEETINGS = 150_000_000
_MEETINGS_AT_ONCE = 200_000


class Sums(NamedTuple):
    """The terms of Cohen's kappa, each (..., pairs) or, for the shares, (..., pairs, categories)."""

    subjects: Floats
    observed: Floats
    chance: Floats
    first_shares: Floats
    second_shares: Floats

    @classmethod
    def of(cls, first: Floats, second: Floats, summed: Floats, distance: Distance) -> "Sums":
        """From each rater's totals, and the summed distance between their ratings."""
        subjects = first.sum(-1)
        divisor = subjects + (subjects == 0)
        first, second = first / divisor[..., None], second / divisor[..., None]
        chance = (first * distance.to_shares(second)).sum(-1)
        return cls(subjects, summed / divisor, chance, first, second)

    @property
    def defined(self) -> Mask:
        """Whether each pair has a kappa."""
        defined: Mask = (self.subjects >= 2) & (self.chance > 0)
        return defined

    def measures(self) -> list[Measure]:
        return [
            measure_of(observed, chance, int(subjects))
            if defined
            else Measure(None, int(subjects), "too_few_subjects" if subjects < 2 else "one_category")
            for subjects, observed, chance, defined in zip(
                *(each.tolist() for each in (*self[:3], self.defined)), strict=True
            )
        ]


class CrossTables(NamedTuple):
    """The cross-tables of several pairs of raters, as the cells that hold a subject."""

    pair: Indices
    first: Indices
    second: Indices
    counts: Floats
    pairs: int
    categories: int

    def sums(self, distance: Distance) -> Sums:
        shape = self.pairs, self.categories
        first, second = (
            add_up(combine(self.pair, side, self.categories), self.counts, shape[0] * shape[1]).reshape(shape)
            for side in (self.first, self.second)
        )
        summed = add_up(self.pair, self.counts * distance.between(self.first, self.second), self.pairs)
        return Sums.of(first, second, summed, distance)

    def gradient(self, distance: Distance) -> Floats:
        """How fast its pair's kappa grows with each cell's count; zero where the pair has no kappa."""
        sums, pair = self.sums(distance), self.pair
        on_chance = distance.to_shares(sums.second_shares)[pair, self.first] - 2 * sums.chance[pair]
        on_chance += distance.to_shares(sums.first_shares)[pair, self.second]
        on_observed = distance.between(self.first, self.second) - sums.observed[pair]
        scale = sums.defined * sums.chance * sums.subjects
        return divide(divide(sums.observed, sums.chance)[pair] * on_chance - on_observed, scale[pair])


class Meetings(NamedTuple):
    """Some raters' cross-tables with every later rater who saw some of the same subjects."""

    #: For each pair: the earlier rater, and the later.
    raters: Indices
    partners: Indices
    tables: CrossTables
    #: For each time that two raters met: the row, and the cell that it counts in.
    row: Indices
    cell: Indices


def meetings(patterns: Patterns) -> Iterator[Meetings]:
    """The cross-tables a few raters at a time, so that memory never follows the number of pairs."""
    table = patterns.table
    later_in_row = table.row_bounds[table.row + 1] - np.arange(len(table.row)) - 1
    size = np.cumsum(add_up(patterns.rater, later_in_row.astype(np.float64), patterns.raters) + table.width)
    starts = np.flatnonzero(np.diff(size // _MEETINGS_AT_ONCE, prepend=-1)).tolist()
    for start, stop in pairwise([*starts, patterns.raters]):
        entries = np.concatenate(patterns.by_rater[start:stop])
        later = later_in_row[entries]
        if not later.any():
            continue
        columns, own = distinct(table.column[entries], table.width)
        keys = combine(np.repeat(own, later), table.column[runs(entries + 1, later)], table.width)
        found, cell = distinct(keys, len(columns) * table.width)
        own, other = split(found, table.width)
        sides = np.stack((columns[own], other))
        rater, partner = patterns.column_rater[sides]
        first, second = patterns.column_category[sides]
        pairs, pair = distinct(combine(rater, partner, patterns.raters), stop * patterns.raters)
        row = np.repeat(table.row[entries], later)
        counts = add_up(cell, patterns.multiplicity[row], len(found))
        tables = CrossTables(pair, first, second, counts, len(pairs), patterns.categories)
        yield Meetings(*split(pairs, patterns.raters), tables, row, cell)


def count_meetings(patterns: Patterns) -> float:
    return float((patterns.sizes * (patterns.sizes - 1)).sum()) / 2


def margin_cells(patterns: Patterns) -> float:
    """At most how many category shares the pairs have between them."""
    return min(count_meetings(patterns), patterns.raters * (patterns.raters - 1) / 2) * patterns.categories


def too_many_meetings(patterns: Patterns) -> bool:
    """Whether going through every pair of raters would take more than a few seconds."""
    return count_meetings(patterns) + margin_cells(patterns) > _MOST_MEETINGS
