"""What each side of a design contributes to the write-up, and the wording that they share."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.designs.kappas import Kappa, described_kappa
from pycore.report.designs.scope import Scope
from pycore.report.document import Block, Figure, ForestFigure, Table, Tick
from pycore.report.figures import MOST_DRAWN, forest, mark
from pycore.report.findings import Findings
from pycore.report.methods import interval_methods
from pycore.report.nouns import Nouns
from pycore.report.options import ReportOptions
from pycore.report.references import cite
from pycore.report.text import Text, joined, sentences, span
from pycore.stats.designs.breakdown import Breakdown, Pending
from pycore.stats.designs.parts import Part
from pycore.stats.designs.shares import Share
from pycore.stats.results import Interval

if TYPE_CHECKING:
    from pycore.report.designs.differences import Difference

Key = TypeVar("Key")

#: A sentence names this many raters or parts. Of more, it names the lowest and the highest.
MOST_NAMED = 4
#: Under the result a table has at most this many rows. The details have them all.
_MOST_IN_SUMMARY = 12
_PERCENT_TICKS = [Tick(span(percent, "%"), percent / 100) for percent in range(0, 101, 25)]


class Estimated(Protocol):
    @property
    def estimate(self) -> float | None: ...
    @property
    def ci(self) -> Interval | None: ...


class Named(NamedTuple):
    """A rater or part, with its figures as a sentence gives them and the one by which it is ranked."""

    name: Text
    figures: Text
    estimate: float | None


class Topic:
    """Tables take their decimals in `places`: those of the write-up, or None for the screen's."""

    #: Its figure's, which is also a kind of file.
    name = ""

    def __init__(self, breakdown: Breakdown, options: ReportOptions) -> None:
        self.breakdown, self.options = breakdown, options
        self.parts, self.ratings = breakdown.parts, breakdown.parts.ratings
        self.nouns = Nouns(options.subjects_called, options.raters_called)
        self.interval_name = numbers.interval_name(self.parts.options.confidence)

    def summary(self) -> list[Block]:
        return []

    def sentences(self) -> list[Text]:
        return []

    def tables(self, places: int | None) -> list[Table]:
        return []

    def figure(self) -> Figure | None:
        return None

    def differences(self) -> list["Difference"]:
        return []

    def pending(self, summary_only: bool) -> list[Pending]:
        """The figures whose intervals the methods above will ask for."""
        return []

    def findings(self, part: Part) -> Findings:
        scope = None if part.kind == "whole" else Scope(part, self.parts)
        return Findings(self.parts.analysis(part), self.options, scope)

    @cached_property
    def headline(self) -> Findings:
        assert self.parts.headline is not None
        return self.findings(self.parts.headline)

    @cached_property
    def kappa(self) -> Kappa:
        """For agreement with the reference or between groups: weighted like the headline, if it can be."""
        weighting, offered = self.headline.definition.weighting, self.breakdown.weightings
        return described_kappa(weighting if weighting in offered else offered[-1], self.ratings)

    @property
    def view(self) -> Text:
        """Says which ratings the subgroups and groups are measured on."""
        headline = self.parts.headline
        if headline is None or headline.kind != "occasion":
            return ""
        if self.ratings.subgroup and self.ratings.rater_groups:
            return _("Subgroups and groups are measured on occasion “{occasion}”.", occasion=headline.name)
        if self.ratings.subgroup:
            return _("Subgroups are measured on occasion “{occasion}”.", occasion=headline.name)
        return _("Groups are measured on occasion “{occasion}”.", occasion=headline.name)

    def reported(self, findings: Findings) -> Text:
        description = findings.description
        if findings.point.reason == "one_category":
            return _("all ratings in one category, so {symbol} is undefined", symbol=description.symbol)
        return self.stated(
            description.symbol, findings.measure, as_percent=description.is_percentage, places=findings.places
        )

    def stated(
        self, symbol: Text, found: Estimated, *, as_percent: bool = False, places: int | None = None
    ) -> Text:
        """For a sentence: κ = .54, 95% CI [.24, .79]."""
        if found.estimate is None:
            return _("{symbol} is undefined", symbol=symbol)
        places = places or self.options.places
        value = span(symbol, " = " if symbol else "", figure(found.estimate, places, as_percent))
        if found.ci is None or self.options.no_interval:
            return value
        limits = numbers.limits(found.ci, places, as_percent=as_percent)
        return span(value, ", ", self.interval_name, " ", limits)

    def column(self, name: Text) -> Text:
        return span(name, " [", self.interval_name, "]")

    def methods(self, found: Iterable[Estimated]) -> Text:
        """For a table's note."""
        found = list(found)
        drawn = [each.ci for each in found if each.ci and each.ci.method != "exact"]
        exact = any(each.ci and each.ci.method == "exact" for each in found)
        return sentences(
            exact and _("Percentages have exact intervals ({source}).", source=cite("clopper1934")),
            interval_methods(drawn, self.ratings),
        )

    def forest(
        self, title: Text, rows: Sequence[tuple[Text, Estimated]], *, as_percent: bool = False
    ) -> ForestFigure | None:
        if len(rows) > MOST_DRAWN:
            return None
        marks = [
            mark(label, each.estimate, each.ci)._replace(
                value=cell(each, self.options.places, as_percent=as_percent)
            )
            for label, each in rows
            if each.estimate is not None
        ]
        drawn = forest(_("{figure}, with {interval}", figure=title, interval=self.interval_name), marks)
        return drawn._replace(ticks=_PERCENT_TICKS) if drawn and as_percent else drawn


def figure(value: float | None, places: int | None, as_percent: bool = False) -> Text:
    return numbers.percent(value) if as_percent else numbers.coefficient(value, places)


def cell(found: Estimated, places: int | None = None, *, as_percent: bool = False) -> Text:
    """For a table: .54 [.24, .79]."""
    limits = span(" ", numbers.limits(found.ci, places, as_percent=as_percent)) if found.ci else ""
    return span(figure(found.estimate, places, as_percent), limits)


def share_cell(share: Share) -> Text:
    return cell(share, as_percent=True)


def listed(named: Sequence[Named]) -> Text:
    """Follows a colon: each with its figures, or the two extremes."""
    ranked = sorted(
        (each for each in named if each.estimate is not None), key=lambda each: each.estimate or 0
    )

    def one(each: Named) -> Text:
        return span(each.name, " (", each.figures, ")")

    if len(named) <= MOST_NAMED or len(ranked) < 2:
        return joined(", ", [one(each) for each in named])
    return _("lowest for {lowest} and highest for {highest}", lowest=one(ranked[0]), highest=one(ranked[-1]))


def for_summary(estimates: Mapping[Key, float | None]) -> tuple[list[Key], Text]:
    """The rows that stand under the result: of many, the lowest, with a note that says so."""
    if len(estimates) <= _MOST_IN_SUMMARY:
        return list(estimates), ""
    ranked = sorted(estimates, key=lambda key: 2 if (estimate := estimates[key]) is None else estimate)
    note = _("The lowest {shown} of {total}.", shown=_MOST_IN_SUMMARY, total=len(ranked))
    return ranked[:_MOST_IN_SUMMARY], note
