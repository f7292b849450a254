"""How each measure is made from the views of the ratings, or why it cannot be."""

from collections.abc import Callable

import numpy as np

from pycore.stats.coefficient import Coefficient
from pycore.stats.conger import Cohen, Conger
from pycore.stats.cross_tables import too_many_meetings
from pycore.stats.icc import Intraclass
from pycore.stats.light import Light
from pycore.stats.pooled import (
    Alpha,
    BrennanPrediger,
    ClassicFleiss,
    FleissKappa,
    Gwet,
    PercentAgreement,
    Pooled,
)
from pycore.stats.ranks import KendallW, OrdinalAlpha
from pycore.stats.results import Measure, Reason
from pycore.stats.rows import Profiles
from pycore.stats.views import Views, Weighting

# The ratio distance visits every pair of values, in the whole table and within each subject.
_MOST_RATIO_PAIRS = 100_000_000


class Unavailable:
    """A measure that these ratings cannot give."""

    def __init__(self, reason: Reason, subjects: int = 0) -> None:
        self.point = Measure(None, subjects, reason)


Statistic = Coefficient | Intraclass | Unavailable


def fleiss(views: Views, weighting: Weighting) -> Statistic:
    return _pooled(ClassicFleiss, views.usual, views, weighting)


def generalized(views: Views, weighting: Weighting) -> Statistic:
    return _pooled(FleissKappa, views.rated, views, weighting)


def percent_agreement(views: Views, weighting: Weighting) -> Statistic:
    return _pooled(PercentAgreement, views.pairable, views, weighting)


def alpha(views: Views, weighting: Weighting) -> Statistic:
    return _pooled(Alpha, views.pairable, views, weighting)


def gwet(views: Views, weighting: Weighting) -> Statistic:
    return _pooled(Gwet, views.rated, views, weighting)


def brennan_prediger(views: Views, weighting: Weighting) -> Statistic:
    return _pooled(BrennanPrediger, views.rated, views, weighting)


def ordinal_alpha(views: Views, _: Weighting) -> Statistic:
    return _too_few(views.pairable.subjects) or OrdinalAlpha(views.pairable, views.usual_number)


def ratio_alpha(views: Views, weighting: Weighting) -> Statistic:
    rows, values = views.pairable, views.values
    if (values[rows.observed_categories] < 0).any():
        return Unavailable("negative_values")
    within = np.square(np.diff(rows.table.row_bounds).astype(np.float64)).sum()
    if max(len(values) ** 2, within) > _MOST_RATIO_PAIRS:
        return Unavailable("too_large")
    return alpha(views, weighting)


def of_sets(views: Views, weighting: Weighting) -> Statistic:
    from pycore.stats.sets import set_alpha

    return _too_few(views.pairable.subjects) or set_alpha(views, weighting) or Unavailable("too_large")


def cohen(views: Views, weighting: Weighting) -> Statistic:
    return _unpaired(views) or Cohen(views.pairable_patterns, views.distance(weighting))


def conger(views: Views, weighting: Weighting) -> Statistic:
    return _unpaired(views) or Conger(views.rated_patterns, views.distance(weighting), views.usual_number)


def light(views: Views, weighting: Weighting) -> Statistic:
    if views.has_two_raters:
        return cohen(views, weighting)
    if unpaired := _unpaired(views):
        return unpaired
    rows = views.pairable_patterns
    return Unavailable("too_large") if too_many_meetings(rows) else Light(rows, views.distance(weighting))


def kendall(views: Views, _: Weighting) -> Statistic:
    return _unpaired(views) or _too_few(views.complete_patterns.subjects) or KendallW(views.complete_patterns)


def intraclass(model: int, average: bool) -> Callable[[Views, Weighting], Statistic]:
    def make(views: Views, _: Weighting) -> Statistic:
        # The one-way model needs no rater identity.
        lacking = _too_few(views.pairable.subjects) if model == 1 else _unpaired(views)
        return lacking or _too_few(views.complete.subjects) or Intraclass(views.mean_squares, model, average)

    return make


def _pooled(kind: type[Pooled], rows: Profiles, views: Views, weighting: Weighting) -> Statistic:
    return _too_few(rows.paired_subjects) or kind(rows, views.distance(weighting), views.usual_number)


def _too_few(subjects: int) -> Unavailable | None:
    return Unavailable("too_few_subjects", subjects) if subjects < 2 else None


def _unpaired(views: Views) -> Unavailable | None:
    if views.ratings.rater is None:
        return Unavailable("no_rater_identity")
    return _too_few(views.pairable.subjects)
