"""Every figure that a study's design calls for, each made once, when it is first asked for."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple, Protocol

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Ratings
from pycore.stats.analysis import Analysis
from pycore.stats.conger import Conger
from pycore.stats.designs.between import Between, Side, estimator_of
from pycore.stats.designs.comparisons import Contrast
from pycore.stats.designs.parts import WHOLE, Kind, Part, Parts
from pycore.stats.designs.reference import AgainstReference
from pycore.stats.designs.shares import Share
from pycore.stats.estimators import Estimator
from pycore.stats.views import Views, Weighting

#: Every two are compared among at most this many occasions, subgroups or groups.
MOST_COMPARED = 10


class Pending(Protocol):
    """A figure whose interval may need draws."""

    def resampling(self) -> Iterator[float]: ...


class Reported(NamedTuple):
    analysis: Analysis
    key: str

    def resampling(self) -> Iterator[float]:
        return self.analysis.resampling(self.key)


class Breakdown:
    def __init__(self, ratings: Ratings, options: IntervalOptions) -> None:
        self.parts = Parts(ratings, options)
        self._ratings, self._options, self._views = ratings, options, Views(ratings)
        # Cached for each instance, so that a study that is let go takes its figures with it.
        self.reference = cache(self._reference)
        self.with_reference = cache(self._with_reference)
        self.unanimous = cache(self._unanimous)
        self.contrast = cache(self._contrast)
        self.between = cache(self._between)
        self.gaps = cache(self._gaps)

    @property
    def weightings(self) -> tuple[Weighting, ...]:
        """Those that suit a kappa with the reference, or between groups."""
        if self._ratings.continuous:
            return ("quadratic",)
        return ("nominal", "linear", "quadratic") if self._ratings.values else ("nominal",)

    def compared(self, kind: Kind) -> list[tuple[Part, Part]]:
        parts = self.parts.measurable(kind)
        return list(combinations(parts, 2)) if len(parts) <= MOST_COMPARED else []

    @property
    def group_pairs(self) -> list[tuple[Part, Part]]:
        """A group of one has no agreement of its own, but can be set against another."""
        groups = self.parts.named("rater_group")
        are_compared = self.parts.compares_raters and len(groups) <= MOST_COMPARED
        return list(combinations(groups, 2)) if are_compared else []

    def _reference(self, part: Part) -> AgainstReference:
        return AgainstReference(self.parts.ratings_of(part), self._options, drawn=part == WHOLE)

    def _with_reference(self, part: Part, rater: str | None, weighting: Weighting) -> Between:
        """A rater's occasions stand as a group, and without a name so do all raters."""
        against = self.reference(part)
        judged = against.everyone if rater is None else against.raters[rater]
        distance = self._views.distance(weighting)
        between = Between(*judged.sides, distance, against.ratings, self._options, drawn=judged.drawn)
        headline, key = self.parts.headline, weighted("cohen", weighting)
        if part == WHOLE and headline == Part("reference", rater or ""):
            # It is the headline's own figure, which must have one interval wherever it is shown.
            analysis = self.parts.analysis(headline)
            between.estimator = (key in analysis.keys and analysis.estimator(key)) or between.estimator
        return between

    def _unanimous(self, part: Part, key: str) -> Share:
        """Among the subjects that the measure uses, those whose ratings all match."""
        analysis = self.parts.analysis(part)
        used, profiles = np.flatnonzero(analysis.sample(key).used), analysis.views.profiles
        return Share(~profiles.disputed[profiles.row_of[used]], used, analysis.ratings.cluster, self._options)

    def _contrast(self, first: Part, second: Part, key: str) -> Contrast:
        one, other = (self.parts.analysis(part).estimator(key) for part in (first, second))
        return Contrast(key, one, other, same_subjects=first.kind != "subgroup")

    def _between(self, first: Part, second: Part, weighting: Weighting) -> Between:
        one, other = (Side.of(self.parts.analysis(part).ratings) for part in (first, second))
        return Between(one, other, self._views.distance(weighting), self._ratings, self._options)

    def _gaps(self, first: Part, second: Part, weighting: Weighting) -> dict[Part, Contrast]:
        """Agreement between two groups, less Conger's kappa within each that has one."""
        between = self.between(first, second, weighting).estimator
        key = weighted("conger", weighting)
        gaps = {
            group: Contrast(key, between, self._within(group, weighting), same_subjects=True)
            for group in (first, second)
        }
        return {group: gap for group, gap in gaps.items() if None not in gap.estimates}

    def _within(self, group: Part, weighting: Weighting) -> Estimator | None:
        views = self.parts.analysis(group).views
        if views.mask("pairable").sum() < 2:
            return None
        conger = Conger(views.rated_patterns, self._views.distance(weighting), views.usual_number)
        return estimator_of(conger, self._ratings, self._options)


def weighted(key: str, weighting: Weighting) -> str:
    """The key of a kappa under these weights."""
    return key if weighting == "nominal" else f"{key}_{weighting}"
