"""The rater-by-rater table."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Floats
from pycore.stats.coefficient import tidy
from pycore.stats.conger import Cohen
from pycore.stats.cross_tables import CrossTables, meetings, too_many_meetings
from pycore.stats.distances import NOMINAL, Distance
from pycore.stats.distributions import normal_critical
from pycore.stats.estimators import Estimator, extended
from pycore.stats.expansion import MOST_PROBED, Expansion
from pycore.stats.results import Measure, Pair, Reason
from pycore.stats.rows import Patterns
from pycore.stats.sparse import add_up
from pycore.stats.units import Term, Units
from pycore.stats.views import Views

MOST_PAIRS = 5_000
_PAIRS_AT_ONCE = 48


class Pairs:
    """The pairs of raters who share a subject, or the reason why they are not listed."""

    def __init__(
        self, views: Views, options: IntervalOptions, estimator_of: Callable[[Cohen], Estimator]
    ) -> None:
        self._views, self._options, self._estimator_of = views, options, estimator_of
        nominal = views.ratings.level == "nominal"
        self._distances = (NOMINAL,) if nominal else (NOMINAL, views.linear, views.quadratic)
        self._tables: list[CrossTables] = []
        self.listed, self.reason = self._list()
        #: By the pair's place and the distance.
        self._completed: dict[tuple[int, Distance], Measure] = {}
        self._tried: set[int] = set()

    def resampling(self, pair: Pair) -> Iterator[float]:
        """Find a pair's intervals in short batches, yielding the fraction done."""
        place = self._places[pair.first, pair.second]
        if (batch := place // _PAIRS_AT_ONCE) not in self._tried and self._can_expand:
            self._tried.add(batch)
            self._expand(batch * _PAIRS_AT_ONCE)
        rows = None
        for done, (distance, kappa) in enumerate(zip(self._distances, _kappas(pair), strict=True)):
            if kappa.estimate is not None and (place, distance) not in self._completed:
                rows = rows or self._rows_of(pair)
                estimator = self._estimator_of(Cohen(rows, distance))
                yield from ((done + part) / len(self._distances) for part in estimator.resampling())
                self._completed[place, distance] = replace(kappa, se=estimator.se, ci=estimator.interval())

    def with_intervals(self, pair: Pair) -> Pair:
        for _ in self.resampling(pair):
            pass
        place, kappas = (
            self._places[pair.first, pair.second],
            zip(self._distances, _kappas(pair), strict=True),
        )
        return Pair(*pair[:3], *(self._completed.get((place, distance), kappa) for distance, kappa in kappas))

    def _list(self) -> tuple[tuple[Pair, ...], Reason | None]:
        views, names = self._views, self._views.ratings.raters
        if names is None:
            return (), "no_rater_identity"
        if not views.has_categories:
            return (), "sets" if views.ratings.sets else "continuous"
        if too_many_meetings(views.pairable_patterns):
            return (), "too_large"
        pairs: list[Pair] = []
        for met in meetings(views.pairable_patterns):
            if len(pairs) + met.tables.pairs > MOST_PAIRS:
                return (), "too_large"
            sums = [met.tables.sums(distance) for distance in self._distances]
            columns = met.raters.tolist(), met.partners.tolist(), sums[0].observed.tolist()
            for first, second, observed, *kappas in zip(
                *columns, *(each.measures() for each in sums), strict=True
            ):
                pairs.append(Pair(names[first], names[second], tidy(1 - observed), *kappas))
            if self._can_expand:
                self._tables.append(met.tables)
        return tuple(pairs), None

    @cached_property
    def _places(self) -> dict[tuple[str, str], int]:
        return {(pair.first, pair.second): place for place, pair in enumerate(self.listed)}

    @cached_property
    def _can_expand(self) -> bool:
        """Whether the pairs' intervals can be tried together. Two raters' must be the very measure's."""
        views, options, categories = self._views, self._options, len(self._views.ratings.categories)
        is_default = options.interval in ("auto", "bayesian") and options.draws is None
        is_small = categories**2 + categories < MOST_PROBED
        return is_default and is_small and not (views.ratings.cluster or views.has_two_raters)

    @cached_property
    def _counts(self) -> Floats:
        """(pairs, categories, categories)"""
        parts = [np.zeros((tables.pairs, tables.categories, tables.categories)) for tables in self._tables]
        for part, tables in zip(parts, self._tables, strict=True):
            part[tables.pair, tables.first, tables.second] = tables.counts
        return np.concatenate(parts)

    def _expand(self, start: int) -> None:
        """Pairs that used the same categories have one function of their cells, and differ only in counts."""
        counts = self._counts[start : start + _PAIRS_AT_ONCE]
        alike = defaultdict(list)
        for place, used in enumerate((counts.sum(1) + counts.sum(2) > 0).tolist(), start):
            if self.listed[place].kappa.estimate is not None:
                alike[tuple(used)].append(place)
        for places in alike.values():
            counts, categories = self._counts[places], counts.shape[1]
            first, second = np.nonzero(counts.sum(0))
            cells = Patterns.of_cells(first, second, categories)
            for weighting, distance in enumerate(self._distances):
                kappas = [_kappas(self.listed[place])[weighting] for place in places]
                found = _with_limits(kappas, counts[:, first, second], Cohen(cells, distance), self._options)
                self._completed |= {
                    (place, distance): kappa for place, kappa in zip(places, found, strict=True) if kappa.ci
                }

    def _rows_of(self, pair: Pair) -> Patterns:
        views = self._views
        if views.has_two_raters:
            return views.pairable_patterns
        names = views.ratings.raters or ()
        return _of_pair(views.pairable_patterns, names.index(pair.first), names.index(pair.second))


def _kappas(pair: Pair) -> list[Measure]:
    return [kappa for kappa in (pair.kappa, pair.kappa_linear, pair.kappa_quadratic) if kappa]


def _with_limits(
    kappas: list[Measure], counts: Floats, cohen: Cohen, options: IntervalOptions
) -> list[Measure]:
    """Kappas of (pairs, cells) counts, with their intervals wherever the expansion holds."""
    rows, z = cohen.rows, normal_critical((1 - options.confidence) / 2)
    units = Units([Term(cohen)], rows.multiplicity)
    shapes = np.column_stack((counts, np.tile(cohen.prior_shapes, (len(counts), 1))))
    pair, cell = np.nonzero(counts)
    first, second = rows.category.reshape(-1, 2)[cell].T
    tables = CrossTables(pair, first, second, counts[pair, cell], len(counts), rows.categories)
    squares = add_up(pair, tables.counts * np.square(tables.gradient(cohen.distance)), len(counts))
    errors = map(tidy, np.sqrt(squares * counts.sum(1) / (counts.sum(1) - 1)).tolist())
    return [
        replace(kappa, se=se, ci=extended(limits, kappa.estimate, z * se, cohen.prior, cohen.lowest))
        if limits and kappa.estimate is not None
        else kappa
        for kappa, se, limits in zip(kappas, errors, Expansion(units, shapes, z).limits, strict=True)
    ]


def _of_pair(patterns: Patterns, first: int, second: int) -> Patterns:
    """The subjects that both raters saw, as the patterns of those two alone."""
    row = patterns.table.row
    said = np.full(patterns.table.height, -1)
    said[row[patterns.by_rater[first]]] = patterns.category[patterns.by_rater[first]]
    entries = patterns.by_rater[second]
    entries = entries[said[row[entries]] >= 0]
    return patterns.of_pair(row[entries], said[row[entries]], patterns.category[entries], patterns.categories)
