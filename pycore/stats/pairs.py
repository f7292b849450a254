"""The rater-by-rater table."""

from dataclasses import replace

from pycore.stats.coefficient import tidy
from pycore.stats.cohen import Light, count_meetings, margin_cells, meetings, two_raters
from pycore.stats.distances import NOMINAL, Distance
from pycore.stats.intervals import find_interval
from pycore.stats.options import IntervalOptions
from pycore.stats.results import Measure, Pair, Reason
from pycore.stats.rows import Patterns
from pycore.stats.study import Study

MOST_PAIRS = 5_000
_MOST_MEETINGS = 150_000_000


def too_many_meetings(patterns: Patterns) -> bool:
    """Whether going through every pair of raters would take more than a few seconds."""
    return count_meetings(patterns) + margin_cells(patterns) > _MOST_MEETINGS


def list_pairs(study: Study) -> tuple[tuple[Pair, ...], Reason | None]:
    """The pairs of raters who share a subject, or the reason why they are not listed."""
    names = study.ratings.raters
    if names is None:
        return (), "no_rater_identity"
    if study.ratings.continuous:
        return (), "continuous"
    if too_many_meetings(study.pairable_patterns):
        return (), "too_large"
    pairs: list[Pair] = []
    for met in meetings(study.pairable_patterns):
        if len(pairs) + len(met.partners) > MOST_PAIRS:
            return (), "too_large"
        plain, *weighted = (met.tables.in_sample(distance) for distance in _distances(study))
        for index, partner in enumerate(met.partners):
            linear, quadratic = [sums.measure(index) for sums in weighted] or (None, None)
            agreement = tidy(1 - plain.observed[0, index])
            pairs.append(
                Pair(names[met.rater], names[partner], agreement, plain.measure(index), linear, quadratic)
            )
    return tuple(pairs), None


def with_intervals(study: Study, pair: Pair, options: IntervalOptions) -> Pair:
    names = study.ratings.raters or ()
    patterns = two_raters(study.pairable_patterns, names.index(pair.first), names.index(pair.second))

    def complete(kappa: Measure, distance: Distance) -> Measure:
        if kappa.estimate is None:
            return kappa
        cohen = Light(patterns, distance)
        return replace(kappa, ci=find_interval(cohen, options), se=cohen.se)

    return pair._replace(
        kappa=complete(pair.kappa, NOMINAL),
        kappa_linear=pair.kappa_linear and complete(pair.kappa_linear, study.linear),
        kappa_quadratic=pair.kappa_quadratic and complete(pair.kappa_quadratic, study.quadratic),
    )


def _distances(study: Study) -> tuple[Distance, ...]:
    return (NOMINAL,) if study.ratings.level == "nominal" else (NOMINAL, study.linear, study.quadratic)
