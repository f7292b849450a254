"""One variable's analysis, seen through the options that it is to be reported with."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pycore.common.interval_options import IntervalMethod
from pycore.common.messages import Message
from pycore.report import numbers
from pycore.report.benchmarks import SCALES, Scale
from pycore.report.document import Table
from pycore.report.measures import DESCRIPTIONS, Description
from pycore.report.nouns import Nouns
from pycore.report.options import ReportOptions
from pycore.report.text import Text, sentences, span
from pycore.stats import MEASURES, Analysis
from pycore.stats.categories import Categories
from pycore.stats.measures import Definition
from pycore.stats.results import Measure, Sample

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
        """The key of the measure that the whole report is about. A chosen one may not suit every variable."""
        wanted = self.options.measure
        return wanted if wanted in self.analysis.keys else self.analysis.default

    @property
    def description(self) -> Description:
        return DESCRIPTIONS[self.reported]

    @property
    def definition(self) -> Definition:
        return MEASURES[self.reported]

    @property
    def point(self) -> Measure:
        """The reported measure, without its interval."""
        return self.analysis.point(self.reported)

    @cached_property
    def measure(self) -> Measure:
        return self.analysis.measure(self.reported)

    @cached_property
    def sample(self) -> Sample:
        """The subjects that the reported measure used."""
        return self.analysis.sample(self.reported)

    @property
    def of_scores(self) -> bool:
        """Whether the ratings are reported as scores, rather than as categories."""
        return self.ratings.continuous or (self.definition.scores and self.reported != "krippendorff_ordinal")

    @property
    def of_raters(self) -> bool:
        """False where the ratings compared are one rater's occasions, or a rater's and the reference."""
        return self.scope is None or self.scope.of_raters

    @property
    def categories(self) -> Categories | None:
        return None if self.of_scores else self.analysis.by_category(self.reported)

    @property
    def is_weighted(self) -> bool:
        return self.definition.weighting != "nominal"

    @property
    def has_agreements(self) -> bool:
        """Whether observed and chance agreement are worth stating. Alpha's distances have no natural unit."""
        return self.point.expected is not None and not (
            self.is_weighted and self.definition.chance == "ratings"
        )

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

    @property
    def places(self) -> int:
        """The decimals of the reported figures: three where two would show a value with another label."""
        places, scale, estimate = self.options.places, self.scale, self.point.estimate
        if scale is None or estimate is None or scale.judges_interval:
            return places
        misleads = scale.label(numbers.rounded(estimate, places)) != scale.label(estimate)
        return numbers.DETAIL if misleads else places

    @property
    def estimate(self) -> Text:
        """In detail, for the screen and the working."""
        return self.description.printed(self.point.estimate)

    def with_limits(self, places: int | None) -> Text:
        """For a table's cell: ".54 [.24, .79]"."""
        description, measure = self.description, self.measure
        limits = span(" ", description.limits(measure.ci, places)) if measure.ci else ""
        return span(description.printed(measure.estimate, places), limits)

    def scoped(self, table: Table) -> Table:
        """A table of one occasion among several says so."""
        return table._replace(note=sentences(self.scope.note, table.note)) if self.scope else table

    def affords(self, measure: str, method: IntervalMethod) -> bool:
        """Whether to give an interval by this method too. A huge table is resampled only on request."""
        return method in ("analytic", self.analysis.options.interval) or self.analysis.can_resample(measure)

    def resamplings(self, *measures: str) -> list[Resampling]:
        return [Resampling(self.analysis, measure) for measure in dict.fromkeys(measures)]
