"""Everything that can be computed from one variable's ratings, each part when it is first asked for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.common.ratings import Floats, Ratings
from pycore.stats.categories import Categories
from pycore.stats.coefficient import Coefficient
from pycore.stats.disagreements import list_confusions, list_disputes
from pycore.stats.distances import NOMINAL
from pycore.stats.distributions import normal_critical
from pycore.stats.estimators import Estimator
from pycore.stats.icc import Intraclass
from pycore.stats.measures import MEASURES, DefaultReason, default_measure
from pycore.stats.pairs import Pairs
from pycore.stats.pooled import SubjectMean
from pycore.stats.raters import list_raters, reversed_raters
from pycore.stats.recipes import Statistic, Unavailable
from pycore.stats.results import (
    Category,
    Confusion,
    Dispute,
    Fleiss,
    Interval,
    Measure,
    Pair,
    Rater,
    Reason,
    Sample,
)
from pycore.stats.rows import Rows
from pycore.stats.samples import describe_sample
from pycore.stats.sparse import Indices
from pycore.stats.views import Subjects, Views
from pycore.stats.working import Working, working_of

if TYPE_CHECKING:
    from pycore.stats.sets.labels import Label
    from pycore.stats.two_raters import TwoRaters

_DEFAULT_OPTIONS = IntervalOptions()


class Analysis:
    def __init__(self, ratings: Ratings, options: IntervalOptions = _DEFAULT_OPTIONS) -> None:
        self.ratings, self.options = ratings, options
        self._statistics: dict[str, Statistic] = {}
        self._estimators: dict[str, Estimator] = {}
        self._samples: dict[Subjects, Sample] = {}
        self._categories: dict[Rows, Categories] = {}

    @cached_property
    def views(self) -> Views:
        return Views(self.ratings)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The measures that suit the level and the design, in the order in which to show them."""
        return tuple(key for key, definition in MEASURES.items() if definition.suits(self.views))

    @property
    def default(self) -> str:
        """The measure to report unless the user chooses."""
        return self._default[0]

    @property
    def default_reason(self) -> DefaultReason:
        return self._default[1]

    def point(self, key: str) -> Measure:
        """A measure with its test, but without its interval and standard error."""
        if estimator := self.estimator(key):
            return estimator.point
        point = self._statistic(key).point
        return point.untested() if self.ratings.cluster else point

    def measure(self, key: str) -> Measure:
        """A measure with its standard error and its interval by the chosen method."""
        estimator = self.estimator(key)
        return estimator.measure() if estimator else replace(self.point(key), ci=self.interval(key))

    def interval(self, key: str, method: IntervalMethod | None = None) -> Interval | None:
        """An intraclass correlation has its F interval whatever the method, unless there are clusters."""
        if estimator := self.estimator(key):
            return estimator.interval(method)
        statistic = self._statistic(key)
        if isinstance(statistic, Intraclass) and statistic.point.estimate is not None:
            return statistic.interval(self.options.confidence)
        return None

    def estimator(self, key: str) -> Estimator | None:
        """What gives the measure's draws. None if it is undefined or has none."""
        if key not in self._estimators:
            statistic = self._statistic(key)
            if statistic.point.reason:
                return None
            if isinstance(statistic, Intraclass) and self.ratings.cluster:
                from pycore.stats.icc_draws import WeightedIntraclass

                statistic = WeightedIntraclass(statistic, self.views)
            if not isinstance(statistic, Coefficient):
                return None
            if key == self.default:
                self._estimators[key] = Estimator(statistic, self.options, self.ratings.cluster).leading()
            else:
                self._estimators[key] = self._estimator_of(statistic)
        return self._estimators[key]

    def can_resample(self, key: str) -> bool:
        """Whether the measure is one that is resampled, on a table small enough for that to be quick."""
        estimator = self.estimator(key)
        return estimator is not None and estimator.is_quick

    def resampling(self, key: str, method: IntervalMethod | None = None) -> Iterator[float]:
        """Do what resampling is left for an interval in short batches, yielding the fraction done."""
        if estimator := self.estimator(key):
            yield from estimator.resampling(method)

    def is_below_chance(self, key: str) -> bool:
        """Whether the estimate is negative by more than noise, at a two-sided 5%. It needs no draws."""
        statistic, estimate = self._statistic(key), self.point(key).estimate
        if estimate is None or estimate >= 0:
            return False
        estimator = self.estimator(key)
        if estimator is None:
            interval = statistic.interval(0.95) if isinstance(statistic, Intraclass) else None
            return interval is not None and interval.high < 0
        # With a rare category the linearised error vanishes, while that under chance does not.
        rows = estimator.coefficient.rows
        by_chance = math.sqrt(2 / (rows.multiplicity @ (rows.sizes * (rows.sizes - 1))))
        return estimator.has_interval and -estimate > normal_critical(0.025) * max(
            estimator.units.se, by_chance
        )

    def sample(self, key: str) -> Sample:
        """The subjects that the measure's observed agreement rests on."""
        subjects, statistic = MEASURES[key].subjects, self._statistic(key)
        if subjects not in self._samples:
            self._samples[subjects] = describe_sample(self.views, subjects)
        rows = statistic.rows if isinstance(statistic, SubjectMean) and statistic.has_shares else None
        return self._samples[subjects]._replace(single=rows.subjects - rows.paired_subjects if rows else 0)

    def working(self, key: str) -> Working:
        return working_of(self._statistic(key), self.views)

    def subject_agreement(self, subjects: Indices, key: str = "fleiss") -> Floats:
        """The mean agreement of two of a subject's ratings under the measure's weights; 0 without two."""
        profiles, statistic = self.views.profiles, self._statistic(key)
        distance = statistic.distance if isinstance(statistic, SubjectMean) else NOMINAL
        row = profiles.row_of[subjects]
        agreement: Floats = (1 - profiles.disagreement(distance)[row]) * (profiles.sizes[row] >= 2)
        return agreement

    @cached_property
    def fleiss(self) -> Fleiss:
        estimator = self.estimator("fleiss")
        return Fleiss.of(self.point("fleiss"), self.sample("fleiss"), estimator.se if estimator else None)

    def by_category(self, key: str) -> Categories | None:
        """The categories on the measure's subjects. None where the ratings are scores or sets."""
        views, definition = self.views, MEASURES[key]
        if not views.has_categories:
            return None
        rows = views.pairable_patterns if definition.two_raters else views.rows(definition.subjects)
        return self._categories.setdefault(rows, Categories(views, rows, self._estimator_of))

    @property
    def categories(self) -> tuple[Category, ...]:
        """On the subjects that Fleiss' kappa uses."""
        categories = self.by_category("fleiss")
        return categories.listed if categories else ()

    @property
    def category_intervals(self) -> tuple[Interval | None, ...]:
        categories = self.by_category("fleiss")
        return categories.intervals if categories else ()

    @cached_property
    def two_raters(self) -> "TwoRaters | None":
        if not self.views.has_two_raters or self.ratings.sets or not self.views.pairable.subjects:
            return None
        from pycore.stats.two_raters import describe_two_raters

        return describe_two_raters(self.views)

    @cached_property
    def labels(self) -> "tuple[Label, ...]":
        """For sets, each label as present or absent."""
        if not self.ratings.sets:
            return ()
        from pycore.stats.sets.labels import labels_of

        return labels_of(self)

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The pairs of raters who share a subject, without intervals."""
        return self._pairs.listed

    @property
    def pairs_reason(self) -> Reason | None:
        return self._pairs.reason

    def pair_with_intervals(self, pair: Pair) -> Pair:
        return self._pairs.with_intervals(pair)

    def resampling_pairs(self, pairs: Sequence[Pair]) -> Iterator[float]:
        """Prepare these pairs' intervals in short batches, yielding the fraction done."""
        for done, pair in enumerate(pairs):
            yield from ((done + part) / len(pairs) for part in self._pairs.resampling(pair))

    @cached_property
    def raters(self) -> tuple[Rater, ...]:
        return list_raters(self.views)

    @cached_property
    def reversed_raters(self) -> tuple[str, ...]:
        """Those of `raters` who seem reversed, at a fraction of its cost."""
        return reversed_raters(self.views)

    @cached_property
    def confusions(self) -> tuple[Confusion, ...]:
        """The pairs of categories between which raters were split, commonest first."""
        return list_confusions(self.views) if self.views.has_categories else ()

    def disputes(self, limit: int | None = None) -> tuple[Dispute, ...]:
        """The subjects whose ratings differ, least agreement first."""
        return list_disputes(self.views, limit)

    @cached_property
    def disputed(self) -> int:
        profiles = self.views.profiles
        return int(profiles.multiplicity[profiles.disputed].sum())

    @cached_property
    def _default(self) -> tuple[str, DefaultReason]:
        return default_measure(self.views, lambda key: self._statistic(key).point.estimate is not None)

    @cached_property
    def _pairs(self) -> Pairs:
        return Pairs(self.views, self.options, self._estimator_of)

    def _estimator_of(self, coefficient: Coefficient) -> Estimator:
        return Estimator(coefficient, self.options, self.ratings.cluster).follow(self.estimator(self.default))

    def _statistic(self, key: str) -> Statistic:
        if key not in self._statistics:
            if key not in self.keys:
                raise KeyError(key)
            definition = MEASURES[key]
            if self.ratings.continuous and not definition.scores:
                self._statistics[key] = Unavailable("continuous")
            else:
                self._statistics[key] = definition.make(self.views, definition.weighting)
        return self._statistics[key]
