"""The write-up of agreement between groups of raters, and of its gap to each group's own."""

from functools import cached_property
from typing import NamedTuple

from pycore.common.messages import Message, _
from pycore.report.designs import differences
from pycore.report.designs.differences import Difference
from pycore.report.designs.topic import Named, Topic, cell, for_summary, listed
from pycore.report.document import Block, Figure, Paragraph, Table
from pycore.report.measures import REASONS
from pycore.report.references import cite
from pycore.report.text import Text, sentences, span
from pycore.stats.designs.between import Between
from pycore.stats.designs.breakdown import Pending
from pycore.stats.designs.parts import Part


class _Meeting(NamedTuple):
    first: Part
    second: Part
    between: Between
    #: For each of the two that has agreement of its own.
    gaps: dict[str, Difference]

    @property
    def name(self) -> Message:
        return _("{first} with {second}", first=self.first.name, second=self.second.name)


class BetweenGroups(Topic):
    name = "gaps"

    def summary(self) -> list[Block]:
        if len(self._meetings) == 1:
            return [Paragraph(self._told(self._meetings[0]), "aside")]
        shown, cut = for_summary(dict(enumerate(each.between.point.estimate for each in self._meetings)))
        rows = [[each.name, cell(each.between.measure)] for each in map(self._meetings.__getitem__, shown)]
        header = [_("Groups"), self.column(self.kappa.letter)]
        return [Table(_("Agreement between groups"), header, rows, cut)] if rows else []

    def sentences(self) -> list[Text]:
        if not self._meetings:
            return []
        if len(self._meetings) == 1:
            return [self._definition, self._told(self._meetings[0])]
        named = [
            Named(
                each.name, self.stated(self.kappa.letter, each.between.measure), each.between.point.estimate
            )
            for each in self._meetings
        ]
        return [self._definition, _("It was as follows: {groups}.", groups=listed(named))]

    def tables(self, places: int | None) -> list[Table]:
        if not self._meetings:
            return []
        found = [each.between.measure for each in self._meetings]
        agreement = Table(
            _("Agreement Between Groups of Raters"),
            [_("Groups"), self.nouns.subjects_header, self.column(self.kappa.letter)],
            [
                [each.name, kappa.subjects, cell(kappa, places)]
                for each, kappa in zip(self._meetings, found, strict=True)
            ],
            sentences(self._definition, self.view, self.methods(found)),
        )
        within = _(
            "Within a group it is the same kappa over the group's own pairs ({source}).",
            source=cite("conger1980"),
        )
        gaps = Table(
            _("Agreement Between Groups Against Agreement Within Them"),
            [_("Comparison"), _("Between"), _("Within"), *differences.columns(self)],
            [[gap.name, *gap.sides(places), *gap.cells(places)] for gap in self.differences()],
            sentences(within, self.kappa.credit, differences.method(self, self.differences())),
        )
        return [agreement, gaps] if self.differences() else [agreement]

    def figure(self) -> Figure | None:
        return differences.forest(
            self, self.differences(), _("Agreement between groups minus agreement within")
        )

    def pending(self, summary_only: bool) -> list[Pending]:
        work: list[Pending] = [each.between for each in self._meetings]
        return (
            work if summary_only and len(work) > 1 else [*work, *(gap.contrast for gap in self.differences())]
        )

    @cached_property
    def _meetings(self) -> list[_Meeting]:
        return [self._meeting(*pair) for pair in self.breakdown.group_pairs]

    def differences(self) -> list[Difference]:
        return [gap for each in self._meetings for gap in each.gaps.values()]

    def _meeting(self, first: Part, second: Part) -> _Meeting:
        weighting = self.kappa.weighting
        gaps = {
            group.name: Difference(
                _(
                    "{first} with {second} − within {group}",
                    first=first.name,
                    second=second.name,
                    group=group.name,
                ),
                contrast,
            )
            for group, contrast in self.breakdown.gaps(first, second, weighting).items()
        }
        return _Meeting(first, second, self.breakdown.between(first, second, weighting), gaps)

    @property
    def _definition(self) -> Text:
        text = _(
            "Agreement between groups was assessed with kappa over the pairs with one rater from each "
            "({source}).",
            source=cite("schouten1982"),
        )
        return sentences(text, self.kappa.credit)

    def _told(self, meeting: _Meeting) -> Text:
        names, found = {"first": meeting.first.name, "second": meeting.second.name}, meeting.between.measure
        if found.reason:
            return _(
                "Agreement between “{first}” and “{second}” cannot be calculated because {reason}.",
                reason=REASONS[found.reason],
                **names,
            )
        between = _(
            "Between “{first}” and “{second}”, {statistics}.",
            statistics=self.stated(self.kappa.letter, found),
            **names,
        )
        return sentences(between, *(self._gap(group, gap) for group, gap in meeting.gaps.items()))

    def _gap(self, group: str, gap: Difference) -> Message:
        within = gap.sides(self.options.places)[1]
        values = {"group": group, "figures": span(self.kappa.letter, " = ", within, "; ", gap.stated(self))}
        if gap.direction > 0:
            return _("That is higher than agreement within “{group}” ({figures}).", **values)
        if gap.direction < 0:
            return _("That is lower than agreement within “{group}” ({figures}).", **values)
        return _(
            "The data do not show whether that is higher or lower than agreement within “{group}” "
            "({figures}).",
            **values,
        )
