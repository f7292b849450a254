"""The write-up of comparisons between two occasions, subgroups or groups of raters."""

from functools import cached_property
from typing import NamedTuple

from pycore.common.messages import Message, _, ngettext, pgettext
from pycore.report.designs import differences
from pycore.report.designs.differences import Difference
from pycore.report.designs.topic import Topic
from pycore.report.document import Block, Figure, Paragraph, Table
from pycore.report.measures import DESCRIPTIONS, Description
from pycore.report.text import Text, joined, sentences, span
from pycore.stats.designs.breakdown import MOST_COMPARED, Pending
from pycore.stats.designs.comparisons import common_measure
from pycore.stats.designs.parts import Kind, Part

KINDS: tuple[Kind, ...] = ("occasion", "subgroup", "rater_group")
#: So many comparisons get a sentence each. Of more, only those that show a difference do, up to as many.
_MOST_TOLD = 3


class Compared(NamedTuple):
    first: Part
    second: Part
    difference: Difference

    @property
    def description(self) -> Description:
        return DESCRIPTIONS[self.difference.contrast.key]


class Comparisons(Topic):
    name = "comparisons"

    @cached_property
    def compared(self) -> list[Compared]:
        return [self._compare(*pair) for kind in KINDS for pair in self.breakdown.compared(kind)]

    def summary(self) -> list[Block]:
        """Many comparisons take too long to stand under the result."""
        elsewhere = ngettext(
            "The details and the full report have {n} comparison.",
            "The details and the full report have {n} comparisons.",
            len(self.compared),
        )
        told = self._findings if self._are_few else [elsewhere]
        return [Paragraph(text, "aside") for text in (*told, self._too_many) if text]

    def sentences(self) -> list[Text]:
        if all(each.estimate is None for each in self.differences()):
            return self._findings
        return [sentences(*self._findings, differences.unadjusted(self.differences()), self._pairing)]

    def tables(self, places: int | None) -> list[Table]:
        if not self.compared:
            return []
        rows = [
            [
                each.difference.name,
                each.description.symbol,
                *each.difference.sides(places),
                *each.difference.cells(places),
            ]
            for each in self.compared
        ]
        header = [_("Comparison"), _("Measure"), _("First"), _("Second"), *differences.columns(self)]
        measures = {each.difference.contrast.key: each.description.with_sources for each in self.compared}
        note = sentences(
            _(
                "Both sides of a comparison take one measure: {measures}.",
                measures=joined("; ", list(measures.values())),
            ),
            any(each.first.kind != "occasion" for each in self.compared) and self.view,
            self._pairing,
            differences.method(self, self.differences()),
        )
        return [Table(_("Comparisons of Agreement"), header, rows, note, word_columns=(0, 1))]

    def figure(self) -> Figure | None:
        return differences.forest(self, self.differences(), _("Differences in agreement"))

    def pending(self, summary_only: bool) -> list[Pending]:
        return [each.contrast for each in self.differences() if self._are_few or not summary_only]

    def _compare(self, first: Part, second: Part) -> Compared:
        leading = self.findings(first)
        key = common_measure(leading.analysis, self.parts.analysis(second), leading.reported)
        contrast = self.breakdown.contrast(first, second, key)
        return Compared(first, second, Difference(_row_name(first, second), contrast))

    def differences(self) -> list[Difference]:
        return [each.difference for each in self.compared]

    @property
    def _are_few(self) -> bool:
        return len(self.compared) <= _MOST_TOLD

    @property
    def _findings(self) -> list[Text]:
        if self._are_few:
            return [self._sentence(each) for each in self.compared]
        made = [each for each in self.compared if each.difference.ci]
        clear = [each for each in made if each.difference.direction]
        if not clear:
            none = ngettext(
                "Of {n} comparison, none showed a difference whose interval left out zero.",
                "Of {n} comparisons, none showed a difference whose interval left out zero.",
                len(made),
            )
            return [none] if made else []
        count = ngettext(
            "In {clear} of the {n} comparison, the interval of the difference left out zero.",
            "In {clear} of the {n} comparisons, the interval of the difference left out zero.",
            len(made),
            clear=len(clear),
        )
        return [count, *(self._sentence(each) for each in clear if len(clear) <= _MOST_TOLD)]

    def _sentence(self, compared: Compared) -> Message:
        difference = compared.difference
        names = {"first": _named(compared.first), "second": _named(compared.second)}
        if difference.estimate is None:
            return _(
                "Agreement for {first} and for {second} could not be compared, because {symbol} is undefined "
                "for at least one of them.",
                symbol=compared.description.symbol,
                **names,
            )
        one, other = difference.sides(self.options.places)
        sides = _(
            "{symbol} = {one} against {other}", symbol=compared.description.symbol, one=one, other=other
        )
        values = {**names, "figures": span(sides, "; ", difference.stated(self))}
        if difference.direction > 0:
            return _("Agreement was higher for {first} than for {second} ({figures}).", **values)
        if difference.direction < 0:
            return _("Agreement was lower for {first} than for {second} ({figures}).", **values)
        return _(
            "The data do not show whether agreement was higher for {first} or for {second} ({figures}).",
            **values,
        )

    @property
    def _pairing(self) -> Text:
        kinds = {each.first.kind for each in self.compared}
        return sentences(
            "occasion" in kinds and _("Comparisons of occasions allow for their sharing subjects."),
            "rater_group" in kinds and _("Comparisons of groups allow for their sharing subjects."),
            "subgroup" in kinds
            and not self.ratings.cluster
            and _("Subgroups were taken as independent samples."),
        )

    @property
    def _too_many(self) -> Text:
        if all(len(self.parts.measurable(kind)) <= MOST_COMPARED for kind in KINDS):
            return ""
        return _(
            "Occasions, subgroups and groups are compared in pairs only where there are {limit} or fewer.",
            limit=MOST_COMPARED,
        )


def _named(part: Part) -> Message:
    if part.kind == "occasion":
        return pgettext("after “for”", "occasion “{name}”", name=part.name)
    if part.kind == "subgroup":
        return pgettext("after “for”", "the subgroup “{name}”", name=part.name)
    return pgettext("after “for”", "the group “{name}”", name=part.name)


def _row_name(first: Part, second: Part) -> Message:
    names = {"first": first.name, "second": second.name}
    if first.kind == "occasion":
        return _("Occasions: {first} − {second}", **names)
    if first.kind == "subgroup":
        return _("Subgroups: {first} − {second}", **names)
    return _("Groups: {first} − {second}", **names)
