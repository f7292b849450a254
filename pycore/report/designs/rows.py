"""Agreement in each of several parts of a study, as a table, a sentence's list or a figure's rows."""

from collections.abc import Mapping

from pycore.common.messages import _, ngettext
from pycore.report import numbers
from pycore.report.designs.topic import Named, Topic, for_summary, listed, share_cell
from pycore.report.document import Table
from pycore.report.findings import Findings
from pycore.report.text import Cite, Text, joined, sentences, span
from pycore.stats.designs.breakdown import Pending, Reported
from pycore.stats.designs.parts import Part
from pycore.stats.designs.shares import Share
from pycore.stats.results import Measure


class Rows:
    """Each part reports the measure that suits it, so a row names its measure where they differ."""

    def __init__(self, topic: Topic, parts: Mapping[Part, Text]) -> None:
        self._topic, self._names = topic, parts
        self._findings = {part: topic.findings(part) for part in parts}

    def __bool__(self) -> bool:
        return bool(self._names)

    def listed(self) -> Text:
        return listed(
            [
                Named(self._names[part], self._topic.reported(each), each.point.estimate)
                for part, each in self._findings.items()
            ]
        )

    def marks(self) -> list[tuple[Text, Measure]]:
        return [
            (
                span(self._names[part], ", ", each.description.symbol) if self._mixed else self._names[part],
                each.measure,
            )
            for part, each in self._findings.items()
        ]

    def brief(self, title: Text, first: Text, note: Text = "") -> Table:
        shown, cut = self._in_summary
        rows = [[self._names[part], self._coefficient(self._findings[part], None)] for part in shown]
        return Table(title, [first, self._heading], rows, sentences(note, cut))

    def table(self, title: Text, first: Text, places: int | None, note: Text = "") -> Table:
        topic, everyone = self._topic, self._findings.values()
        columns: list[tuple[Text, list[Text]]] = [
            (first, list(self._names.values())),
            (topic.nouns.subjects_header, [each.point.subjects for each in everyone]),
        ]
        if shares := self._unanimous:
            columns.append((_("All match"), [share.matched for share in shares]))
            columns.append((topic.column(_("Percent matching")), [share_cell(share) for share in shares]))
        columns.append((self._heading, [self._coefficient(each, places) for each in everyone]))
        scales = {each.scale.work: Cite(each.scale.work, each.scale.name) for each in everyone if each.scale}
        if scales:
            columns.append((_("Label"), [each.label or numbers.ABSENT for each in everyone]))
        note = sentences(
            note,
            ngettext(
                "Measure: {measures}.",
                "Measures: {measures}.",
                len(self._measures),
                measures=joined("; ", list(self._measures.values())),
            ),
            bool(scales) and _("Labels follow {scale}.", scale=joined(" / ", list(scales.values()))),
            topic.methods([*shares, *(each.measure for each in everyone)]),
        )
        header, cells = zip(*columns, strict=True)
        words = (0, len(columns) - 1) if scales else (0,)
        return Table(title, header, list(zip(*cells, strict=True)), note, words)

    def pending(self, summary_only: bool) -> list[Pending]:
        shown = [self._findings[part] for part in (self._in_summary[0] if summary_only else self._findings)]
        work: list[Pending] = [Reported(each.analysis, each.reported) for each in shown]
        return work if summary_only else [*work, *self._unanimous]

    @property
    def _in_summary(self) -> tuple[list[Part], Text]:
        return for_summary({part: each.point.estimate for part, each in self._findings.items()})

    @property
    def _unanimous(self) -> list[Share]:
        if self._topic.ratings.continuous:
            return []
        return [self._topic.breakdown.unanimous(part, each.reported) for part, each in self._findings.items()]

    @property
    def _measures(self) -> dict[str, Text]:
        return {each.reported: each.description.with_sources for each in self._findings.values()}

    @property
    def _mixed(self) -> bool:
        return len(self._measures) > 1

    @property
    def _heading(self) -> Text:
        first = next(iter(self._findings.values()))
        return self._topic.column(_("Agreement") if self._mixed else first.description.symbol)

    def _coefficient(self, findings: Findings, places: int | None) -> Text:
        value = findings.with_limits(places and findings.places)
        return span(findings.description.symbol, " ", value) if self._mixed else value
