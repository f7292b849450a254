"""One variable's analysis, seen through the options that it is to be reported with."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pycore.common.interval_options import IntervalMethod
from pycore.common.messages import Message
from pycore.report import numbers
from pycore.report.benchmarks import SCALES, Scale
from pycore.report.measures import DESCRIPTIONS, Description
from pycore.report.nouns import Nouns
from pycore.report.options import ReportOptions
from pycore.report.text import Text
from pycore.stats import Analysis
from pycore.stats.results import Measure

if TYPE_CHECKING:
    from pycore.report.designs.scope import Scope
    from pycore.report.designs.study_design import StudyDesign


class Resampling(NamedTuple):
    """An interval that some part of the report will ask for, so that the page can prepare it in steps."""

    analysis: Analysis
    measure: str
    method: IntervalMethod | None = None


class Findings:
    def __init__(
        self,
        analysis: Analysis,
        options: ReportOptions,
        scope: "Scope | None" = None,
        design: "StudyDesign | None" = None,
    ) -> None:
        self.analysis = analysis
        self.ratings = analysis.ratings
        self.options = options
        #: Which part of a study this is, where it is not the whole.
        self.scope = scope
        #: The study's reference, occasions, groups and clusters, where these findings lead its result.
        self.design = design
        self.nouns = Nouns(options.subjects_called, options.raters_called)
        self.interval_name = numbers.interval_name(analysis.options.confidence)

    @cached_property
    def reported(self) -> str:
        """The key of the measure that every part of the report is about."""
        wanted = self.options.measure
        return wanted if wanted in self.analysis.keys else self.headline

    @property
    def description(self) -> Description:
        return DESCRIPTIONS[self.reported]

    @property
    def point(self) -> Measure:
        """The reported measure, without its interval."""
        return self.analysis.point(self.reported)

    @cached_property
    def measure(self) -> Measure:
        return self.analysis.measure(self.reported)

    @cached_property
    def panel_size(self) -> int:
        """How many raters the reported measure rests on, or 0 where the table does not tell."""
        ratings = self.ratings
        if ratings.rater is None:
            is_even = self.reported == "fleiss" or (ratings.per_subject == ratings.usual_number).all()
            return ratings.usual_number if is_even else 0
        raters = (
            ratings.rater[self.analysis.used[ratings.subject]] if self.reported == "fleiss" else ratings.rater
        )
        return int(np.count_nonzero(np.bincount(raters)))

    @property
    def scale(self) -> Scale | None:
        """The chosen scale where it was made for this kind of measure, and otherwise the customary one."""
        names, chosen = self.description.scales, self.options.scale
        return SCALES[chosen if chosen in names else names[0]] if names else None

    @property
    def label(self) -> Message | None:
        """The one word for the result, wherever it is shown."""
        scale, estimate = self.scale, self.point.estimate
        if scale is None or estimate is None:
            return None
        if scale.judges_interval and (interval := self.measure.ci):
            return scale.range_label(-1 if interval.low is None else interval.low, interval.high)
        return scale.label(estimate)

    def affords(self, method: IntervalMethod) -> bool:
        """Whether to give Fleiss' interval by this method too. A huge table is resampled only on request."""
        return method in ("analytic", self.analysis.options.interval) or self.analysis.can_resample("fleiss")

    def resamplings(self, *measures: str) -> list[Resampling]:
        return [Resampling(self.analysis, measure) for measure in dict.fromkeys(measures)]

    @property
    def headline(self) -> str:
        if not self.ratings.continuous:
            return "fleiss"
        # Without a complete panel there is no two-way ICC, and alpha takes what there is.
        usable = (key for key in ("icc_2_1", "icc_1_1") if self.analysis.point(key).estimate is not None)
        return next(usable, "krippendorff_interval")


def estimate_and_limits(key: str, measure: Measure, places: int | None = None) -> tuple[Text, Text]:
    if DESCRIPTIONS[key].is_percentage:
        return numbers.percent(measure.estimate), numbers.limits(measure.ci, as_percent=True)
    return numbers.coefficient(measure.estimate, places), numbers.limits(measure.ci, places)
