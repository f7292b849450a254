"""The rater-by-rater table."""

from dataclasses import replace

from pycore.common.interval_options import IntervalOptions
from pycore.stats.coefficient import tidy
from pycore.stats.cohen import Light, count_meetings, margin_cells, meetings, two_raters
from pycore.stats.distances import NOMINAL, Distance
from pycore.stats.intervals import find_interval, is_quick
from pycore.stats.results import Measure, Pair, Reason
from pycore.stats.rows import Patterns
from pycore.stats.study import Study

MOST_PAIRS = 5_000
_OFTEN = 200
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


def with_intervals(study: Study, pair: Pair, pairs: int, options: IntervalOptions) -> Pair:
    """One of so many pairs. Where resampling them all would be slow, those that can do without it do."""
    intervals = pairs * len(_distances(study))
    names = study.ratings.raters or ()
    patterns = two_raters(study.pairable_patterns, names.index(pair.first), names.index(pair.second))

    def complete(kappa: Measure, distance: Distance) -> Measure:
        if kappa.estimate is None:
            return kappa
        cohen = Light(patterns, distance)
        hurried = options.interval == "auto" and is_well_filled(patterns) and not is_quick(cohen, intervals)
        chosen = options._replace(interval="analytic") if hurried else options
        return replace(kappa, ci=find_interval(cohen, chosen), se=cohen.se)

    return pair._replace(
        kappa=complete(pair.kappa, NOMINAL),
        kappa_linear=pair.kappa_linear and complete(pair.kappa_linear, study.linear),
        kappa_quadratic=pair.kappa_quadratic and complete(pair.kappa_quadratic, study.quadratic),
    )


def is_well_filled(pair: Patterns) -> bool:
    """Whether two raters disagree often, and often agree outside their commonest category."""
    agree = pair.category[::2] == pair.category[1::2]
    agreements = pair.multiplicity[agree]
    return bool(min(pair.multiplicity[~agree].sum(), agreements.sum() - agreements.max(initial=0)) >= _OFTEN)


def _distances(study: Study) -> tuple[Distance, ...]:
    return (NOMINAL,) if study.ratings.level == "nominal" else (NOMINAL, study.linear, study.quadratic)
