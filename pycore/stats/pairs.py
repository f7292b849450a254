"""The rater-by-rater table."""

from functools import cached_property

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.stats.coefficient import tidy
from pycore.stats.conger import Cohen
from pycore.stats.distances import NOMINAL, Distance
from pycore.stats.estimators import Estimator
from pycore.stats.light import meetings, too_many_meetings
from pycore.stats.results import Measure, Pair, Reason
from pycore.stats.rows import Patterns
from pycore.stats.views import Views

MOST_PAIRS = 5_000


class Pairs:
    """The pairs of raters who share a subject, or the reason why they are not listed."""

    def __init__(self, views: Views, options: IntervalOptions) -> None:
        self._views, self._options = views, options
        self._completed: dict[tuple[str, str], Pair] = {}
        self.listed, self.reason = self._list()

    def with_intervals(self, pair: Pair) -> Pair:
        names, views = (pair.first, pair.second), self._views
        if names not in self._completed:
            rows = views.pairable_patterns
            if not views.has_two_raters:
                rows = _of_pair(rows, *map((views.ratings.raters or ()).index, names))

            def complete(kappa: Measure, distance: Distance) -> Measure:
                if kappa.estimate is None:
                    return kappa
                return Estimator(Cohen(rows, distance), self._options, views.ratings.cluster).measure()

            self._completed[names] = pair._replace(
                kappa=complete(pair.kappa, NOMINAL),
                kappa_linear=pair.kappa_linear and complete(pair.kappa_linear, views.linear),
                kappa_quadratic=pair.kappa_quadratic and complete(pair.kappa_quadratic, views.quadratic),
            )
        return self._completed[names]

    @cached_property
    def _distances(self) -> tuple[Distance, ...]:
        views = self._views
        return (NOMINAL,) if views.ratings.level == "nominal" else (NOMINAL, views.linear, views.quadratic)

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
            if len(pairs) + len(met.partners) > MOST_PAIRS:
                return (), "too_large"
            plain, *weighted = (met.tables.in_sample(distance) for distance in self._distances)
            for index, partner in enumerate(met.partners):
                linear, quadratic = [sums.measure(index) for sums in weighted] or (None, None)
                agreement = tidy(1 - plain.observed[0, index])
                pairs.append(
                    Pair(names[met.rater], names[partner], agreement, plain.measure(index), linear, quadratic)
                )
        return tuple(pairs), None


def _of_pair(patterns: Patterns, first: int, second: int) -> Patterns:
    """The subjects that both raters saw, as the patterns of those two alone."""
    row = patterns.table.row
    said = np.full(patterns.table.height, -1)
    said[row[patterns.by_rater[first]]] = patterns.category[patterns.by_rater[first]]
    entries = patterns.by_rater[second]
    entries = entries[said[row[entries]] >= 0]
    return patterns.of_pair(row[entries], said[row[entries]], patterns.category[entries], patterns.categories)
