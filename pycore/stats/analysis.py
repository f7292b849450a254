"""Everything that can be computed from one variable's ratings, each part when it is first asked for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.common.ratings import Floats, Ratings
from pycore.stats.coefficient import Coefficient
from pycore.stats.disagreements import list_confusions, list_disputes
from pycore.stats.fleiss import against_the_rest, by_category, summarize
from pycore.stats.icc import Intraclass
from pycore.stats.intervals import IntervalJob, choose_method, find_interval, is_quick
from pycore.stats.measures import MEASURES, NOMINAL_MEASURES, Statistic, Statistics, Unavailable
from pycore.stats.pairs import list_pairs, with_intervals
from pycore.stats.raters import list_raters
from pycore.stats.results import Category, Confusion, Dispute, Fleiss, Interval, Measure, Pair, Rater, Reason
from pycore.stats.sparse import Indices, Mask
from pycore.stats.study import Study

_DEFAULT_OPTIONS = IntervalOptions()


class Analysis:
    def __init__(self, ratings: Ratings, options: IntervalOptions = _DEFAULT_OPTIONS) -> None:
        self.ratings, self.options = ratings, options
        self._jobs: dict[tuple[Coefficient, IntervalMethod], IntervalJob] = {}
        self._completed_pairs: dict[tuple[str, str], Pair] = {}

    @property
    def keys(self) -> tuple[str, ...]:
        """The measures that the level of measurement calls for, in the order in which to show them."""
        return NOMINAL_MEASURES if self.ratings.level == "nominal" else MEASURES

    @cached_property
    def used(self) -> Mask:
        """Which subjects Fleiss' kappa uses."""
        used: Mask = self.ratings.per_subject == self.ratings.usual_number
        return used

    @cached_property
    def fleiss(self) -> Fleiss:
        return summarize(self._study, self._with_se("fleiss"))

    @cached_property
    def categories(self) -> tuple[Category, ...]:
        return () if self.ratings.continuous else by_category(self._study)

    @cached_property
    def category_intervals(self) -> tuple[Interval | None, ...]:
        if self.ratings.continuous:
            return ()
        return tuple(
            None if category.kappa is None else find_interval(kappa, self.options)
            for category, kappa in zip(self.categories, against_the_rest(self._study), strict=True)
        )

    def subject_agreement(self, subjects: Indices) -> Floats:
        """The share of agreeing pairs among each subject's ratings; 0 for a subject with fewer than two."""
        return self._study.profiles.agreement[self._study.row_of[subjects]]

    def point(self, key: str) -> Measure:
        """A measure without its interval and standard error."""
        return self._statistic(key).point

    def measure(self, key: str) -> Measure:
        """A measure with its standard error and its interval by the chosen method."""
        return replace(self._with_se(key), ci=self.interval(key))

    def interval(self, key: str, method: IntervalMethod | None = None) -> Interval | None:
        """An intraclass correlation has its F interval whatever the method."""
        statistic = self._statistic(key)
        if isinstance(statistic, Intraclass) and statistic.point.estimate is not None:
            return statistic.interval(self.options.confidence)
        job = self._job(key, method)
        return job.result() if job else None

    def can_resample(self, key: str) -> bool:
        """Whether the measure is one that is resampled, on a table small enough for that to be quick."""
        coefficient = self._coefficient(key)
        return coefficient is not None and is_quick(coefficient)

    def resampling(self, key: str, method: IntervalMethod | None = None) -> Iterator[float]:
        """Do what resampling is left for an interval in short batches, yielding the fraction done."""
        job = self._job(key, method)
        while job and not job.finished:
            yield job.advance()

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """The pairs of raters who share a subject, without intervals."""
        return self._pairs[0]

    @property
    def pairs_reason(self) -> Reason | None:
        return self._pairs[1]

    def pair_with_intervals(self, pair: Pair) -> Pair:
        names = pair.first, pair.second
        if names not in self._completed_pairs:
            self._completed_pairs[names] = with_intervals(self._study, pair, len(self.pairs), self.options)
        return self._completed_pairs[names]

    @cached_property
    def raters(self) -> tuple[Rater, ...]:
        return list_raters(self._study)

    @cached_property
    def confusions(self) -> tuple[Confusion, ...]:
        """The pairs of categories between which raters were split, commonest first."""
        return () if self.ratings.continuous else list_confusions(self._study)

    def disputes(self, limit: int | None = None) -> tuple[Dispute, ...]:
        """The subjects whose ratings differ, least agreement first."""
        return list_disputes(self._study, limit)

    @cached_property
    def disputed(self) -> int:
        profiles = self._study.profiles
        return int(profiles.multiplicity[profiles.disputed].sum())

    @cached_property
    def _study(self) -> Study:
        return Study(self.ratings)

    @cached_property
    def _statistics(self) -> Statistics:
        return Statistics(self._study)

    @cached_property
    def _pairs(self) -> tuple[tuple[Pair, ...], Reason | None]:
        return list_pairs(self._study)

    def _statistic(self, key: str) -> Statistic:
        if key not in self.keys:
            raise KeyError(key)
        return self._statistics[key]

    def _coefficient(self, key: str) -> Coefficient | None:
        """The statistic, if it has an estimate and can be resampled."""
        statistic = self._statistic(key)
        return (
            None if isinstance(statistic, Intraclass | Unavailable) or statistic.point.reason else statistic
        )

    def _with_se(self, key: str) -> Measure:
        coefficient = self._coefficient(key)
        return replace(coefficient.point, se=coefficient.se) if coefficient else self.point(key)

    def _job(self, key: str, asked: IntervalMethod | None) -> IntervalJob | None:
        coefficient = self._coefficient(key)
        if coefficient is None:
            return None
        method = choose_method(coefficient, self.options, asked)
        return self._jobs.setdefault((coefficient, method), IntervalJob(coefficient, self.options, method))
