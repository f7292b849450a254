"""One variable's analysis, seen through the options that it is to be reported with."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.interval_options import IntervalMethod
from pycore.common.messages import Message
from pycore.report import numbers
from pycore.report.benchmarks import Scale, scale_for
from pycore.report.options import ReportOptions
from pycore.report.text import Text
from pycore.stats import Analysis
from pycore.stats.results import Measure


class Resampling(NamedTuple):
    """An interval that some part of the report will ask for, so that the page can prepare it in steps."""

    analysis: Analysis
    measure: str
    method: IntervalMethod | None = None


class Findings:
    def __init__(self, analysis: Analysis, options: ReportOptions) -> None:
        self.analysis = analysis
        self.ratings = analysis.ratings
        self.options = options
        #: The measure that leads the result.
        self.headline = self._headline()
        #: The measure of the APA line. In a codebook the chosen one may not suit every variable.
        self.reported = options.measure if options.measure in analysis.keys else self.headline
        self.interval_name = numbers.interval_name(analysis.options.confidence)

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

    def scale(self, measure: str) -> Scale | None:
        return scale_for(measure, self.options.scale)

    def label(self, measure: str, places: int) -> Message | None:
        scale, estimate = self.scale(measure), self.analysis.point(measure).estimate
        return None if scale is None or estimate is None else scale.label(estimate, places)

    def affords(self, method: IntervalMethod) -> bool:
        """Whether to give Fleiss' interval by this method too. A huge table is resampled only on request."""
        return method in ("analytic", self.analysis.options.interval) or self.analysis.can_resample("fleiss")

    def resamplings(self, *measures: str) -> list[Resampling]:
        return [Resampling(self.analysis, measure) for measure in dict.fromkeys(measures)]

    def _headline(self) -> str:
        if not self.ratings.continuous:
            return "fleiss"
        # Without a complete panel there is no two-way ICC, and alpha takes what there is.
        usable = (key for key in ("icc_2_1", "icc_1_1") if self.analysis.point(key).estimate is not None)
        return next(usable, "krippendorff_interval")


def estimate_and_limits(key: str, measure: Measure, places: int | None = None) -> tuple[Text, Text]:
    if key == "percent_agreement":
        return numbers.percent(measure.estimate), numbers.limits(measure.ci, as_percent=True)
    return numbers.coefficient(measure.estimate, places), numbers.limits(measure.ci, places)
