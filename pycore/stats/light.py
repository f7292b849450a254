"""Cohen's (1960, 1968) kappa for pairs of raters, and its mean over the pairs (Light, 1971)."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import Coefficient, Weights, divide, measure_of, tidy
from pycore.stats.distances import Distance
from pycore.stats.results import Measure
from pycore.stats.rows import Patterns
from pycore.stats.sparse import Indices, Mask, Matrix, add_up, distinct, runs, split

_MOST_MEETINGS = 150_000_000


class Sums(NamedTuple):
    """The terms of Cohen's kappa, each (draws, pairs) or, for the shares, (draws, pairs, categories)."""

    subjects: Floats
    observed: Floats
    chance: Floats
    first_shares: Floats
    second_shares: Floats

    @property
    def defined(self) -> Mask:
        """Whether each pair has a kappa in the first draw."""
        defined: Mask = (self.subjects[0] >= 2) & (self.chance[0] > 0)
        return defined

    def measure(self, pair: int) -> Measure:
        subjects, chance = int(self.subjects[0, pair]), float(self.chance[0, pair])
        if subjects < 2 or chance == 0:
            return Measure(None, subjects, "too_few_subjects" if subjects < 2 else "one_category")
        return measure_of(float(self.observed[0, pair]), chance, subjects)


class CrossTables:
    """The cross-tables of several pairs of raters, as the cells that hold a subject."""

    def __init__(
        self, pair: Indices, first: Indices, second: Indices, count: Floats, categories: int
    ) -> None:
        self.pair, self.first, self.second, self.count = pair, first, second, count
        self.categories, self.pairs = categories, int(pair[-1]) + 1
        self._by_pair = Matrix.one_hot(pair, self.pairs)
        self._margins = [
            Matrix.one_hot(pair * categories + side, self.pairs * categories) for side in (first, second)
        ]

    def sums(
        self,
        distance: Distance,
        cells: Floats,
        pseudo_shares: Floats | float = 0.0,
        pseudo_disagreement: Floats | float = 0.0,
    ) -> Sums:
        """The terms under (draws, cells) weights."""
        first, second = (
            margin.totals(cells).reshape(-1, self.pairs, self.categories) + pseudo_shares
            for margin in self._margins
        )
        subjects = first.sum(2)
        summed = self._by_pair.totals(cells * distance.between(self.first, self.second)) + pseudo_disagreement
        first, second = divide(first, subjects[..., None]), divide(second, subjects[..., None])
        chance = (first * distance.to_shares(second)).sum(2)
        return Sums(subjects, divide(summed, subjects), chance, first, second)

    def in_sample(self, distance: Distance) -> Sums:
        return self.sums(distance, self.count[None])

    def gradient(self, distance: Distance) -> Floats:
        """How fast its pair's kappa grows with each cell's count; zero where the pair has no kappa."""
        sums, pair = self.in_sample(distance), self.pair
        observed, chance = sums.observed[0], sums.chance[0]
        on_chance = distance.to_shares(sums.second_shares[0])[pair, self.first] - 2 * chance[pair]
        on_chance += distance.to_shares(sums.first_shares[0])[pair, self.second]
        on_observed = distance.between(self.first, self.second) - observed[pair]
        scale = sums.defined * chance * sums.subjects[0]
        return divide(divide(observed, chance)[pair] * on_chance - on_observed, scale[pair])


class Meetings(NamedTuple):
    """One rater's cross-tables with every later rater who saw some of the same subjects."""

    rater: int
    partners: Indices
    tables: CrossTables
    #: For each time that the rater met a partner: the row, and the cell that it counts in.
    row: Indices
    cell: Indices


def meetings(patterns: Patterns) -> Iterator[Meetings]:
    """The cross-tables one rater at a time, so that memory never follows the number of pairs."""
    table, categories = patterns.table, patterns.categories
    for rater, entries in enumerate(patterns.by_rater):
        rows = table.row[entries]
        later = table.row_bounds[rows + 1] - entries - 1
        if not later.any():
            continue
        keys = table.column[runs(entries + 1, later)] * categories
        keys += np.repeat(patterns.category[entries], later)
        found, cell = distinct(keys, table.width * categories)
        column, own = split(found, categories)
        partners, pair = distinct(patterns.column_rater[column], patterns.raters)
        row = np.repeat(rows, later)
        count = add_up(cell, patterns.multiplicity[row], len(found))
        tables = CrossTables(pair, own, patterns.column_category[column], count, categories)
        yield Meetings(rater, partners, tables, row, cell)


def count_meetings(patterns: Patterns) -> float:
    return float((patterns.sizes * (patterns.sizes - 1)).sum()) / 2


def margin_cells(patterns: Patterns) -> float:
    """At most how many category shares the pairs have between them."""
    return min(count_meetings(patterns), patterns.raters * (patterns.raters - 1) / 2) * patterns.categories


def too_many_meetings(patterns: Patterns) -> bool:
    """Whether going through every pair of raters would take more than a few seconds."""
    return count_meetings(patterns) + margin_cells(patterns) > _MOST_MEETINGS


class Light(Coefficient):
    """The mean kappa of the pairs of raters that have one. For two raters it is Cohen's kappa."""

    rows: Patterns

    @cached_property
    def point(self) -> Measure:
        kappas, shared = self._pairs
        if np.isnan(kappas).all():
            return Measure(
                None, self.rows.subjects, "too_few_subjects" if shared.max() < 2 else "one_category"
            )
        return Measure(tidy(kappas[~np.isnan(kappas)].mean()), self.rows.subjects)

    def disagreements(self, weights: Weights) -> tuple[Floats, Floats]:
        """Each pair's disagreement is in units of its own chance disagreement, and chance is 1 for each."""
        cells, tables = self._all_tables
        kappas, shared = self._pairs
        seen = shared / self.rows.subjects
        sums = tables.sums(
            self.distance,
            cells.totals(weights.rows),
            self.pseudo_shares(weights)[:, None] * seen[:, None],
            weights.split[:, None] * seen * self.split_disagreement(2),
        )
        counted = (sums.chance > 0) & ~np.isnan(kappas)
        return (divide(sums.observed, sums.chance) * counted).sum(1), counted.sum(1, dtype=np.float64)

    def influence(self) -> Floats:
        summed = np.zeros(self.rows.table.height)
        for met in meetings(self.rows):
            summed += add_up(met.row, met.tables.gradient(self.distance)[met.cell], len(summed))
        return summed * self.rows.subjects / int((~np.isnan(self._pairs[0])).sum())

    @property
    def cost(self) -> float:
        met, margins = count_meetings(self.rows), margin_cells(self.rows)
        return 12 * met + 40 * min(met, margins * self.rows.categories) + 60 * margins

    @cached_property
    def _pairs(self) -> tuple[Floats, Floats]:
        """Each pair's kappa, or NaN, and its number of subjects."""
        kappas, shared = [], []
        for met in meetings(self.rows):
            sums = met.tables.in_sample(self.distance)
            kappas.append(1 - divide(sums.observed[0], sums.chance[0] * sums.defined, np.nan))
            shared.append(sums.subjects[0])
        return np.concatenate(kappas), np.concatenate(shared)

    @cached_property
    def _all_tables(self) -> tuple[Matrix, CrossTables]:
        """Which cells each row counts in, and the cross-tables of all pairs."""
        parts, cells, pairs = [], 0, 0
        for met in meetings(self.rows):
            tables = met.tables
            parts.append(
                (met.row, met.cell + cells, tables.pair + pairs, tables.first, tables.second, tables.count)
            )
            cells, pairs = cells + len(tables.pair), pairs + tables.pairs
        row, cell, pair, first, second, count = (np.concatenate(part) for part in zip(*parts, strict=True))
        return (
            Matrix(row, cell, np.ones(len(row)), self.rows.table.height, cells),
            CrossTables(pair, first, second, count, self.rows.categories),
        )
