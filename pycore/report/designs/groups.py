"""The write-up of subgroups of the subjects, and of groups of raters."""

from functools import cached_property

from pycore.common.messages import Message, _
from pycore.report import numbers
from pycore.report.designs.rows import Rows
from pycore.report.designs.topic import Topic
from pycore.report.document import Block, Figure, Paragraph, Table
from pycore.report.text import Text, sentences, span
from pycore.stats.designs.breakdown import Pending
from pycore.stats.designs.parts import Kind


class _Groups(Topic):
    kind: Kind
    heading: Message
    caption: Message
    title: Message
    accuracy_title: Message

    def summary(self) -> list[Block]:
        blocks: list[Block] = [self.rows.brief(self.caption, self.heading, self.view)] if self.rows else []
        return [*blocks, Paragraph(self.left_out, "aside")] if self.left_out else blocks

    def tables(self, places: int | None) -> list[Table]:
        tables = [self.rows.table(self.title, self.heading, places, self.view)] if self.rows else []
        if self.ratings.reference and not self.ratings.continuous:
            tables.append(self._accuracy())
        return tables

    def figure(self) -> Figure | None:
        return self.forest(self.caption, self.rows.marks())

    def pending(self, summary_only: bool) -> list[Pending]:
        return self.rows.pending(summary_only)

    @cached_property
    def rows(self) -> Rows:
        return Rows(self, {part: part.name for part in self.parts.measurable(self.kind)})

    @property
    def left_out(self) -> Text:
        return ""

    def _accuracy(self) -> Table:
        judged = {part.name: self.breakdown.reference(part) for part in self.parts.named(self.kind)}
        rows: list[list[Text]] = [
            [
                name,
                each.everyone.accuracy.subjects,
                numbers.percent(each.everyone.correct_ratings),
                numbers.percent(each.everyone.accuracy.estimate),
                numbers.percent(each.majority.accuracy.estimate),
            ]
            for name, each in judged.items()
        ]
        header = [
            self.heading,
            self.nouns.subjects_header,
            _("Correct ratings"),
            _("Every rating correct"),
            _("Majority correct"),
        ]
        note = sentences(
            _("The first percentage is of the ratings, and the other two are of the subjects."),
            bool(self.ratings.occasions) and _("The ratings of all occasions count."),
        )
        return Table(self.accuracy_title, header, rows, note)


class Subgroups(_Groups):
    name = "subgroups"
    kind = "subgroup"
    heading = _("Subgroup")
    caption = _("Agreement in each subgroup")
    title = _("Agreement in Each Subgroup")
    accuracy_title = _("Accuracy in Each Subgroup")

    def sentences(self) -> list[Text]:
        each = _("Agreement in each subgroup was as follows: {subgroups}.", subgroups=self.rows.listed())
        return [sentences(self.view, bool(self.rows) and each, self.left_out)]

    @property
    def left_out(self) -> Text:
        assert self.ratings.subgroup is not None
        outside = int((self.ratings.subgroup.codes < 0).sum())
        unassigned = _(
            "No subgroup was given for {n} of the {total} {subjects}.",
            n=outside,
            total=len(self.ratings.subjects),
            subjects=self.nouns.subjects,
        )
        empty = [part.name for part in self.parts.named(self.kind) if not self.parts.is_measurable(part)]
        unrated = _("These subgroups had too few ratings to measure agreement: {names}.", names=empty)
        return sentences(outside and unassigned, bool(empty) and unrated)


class RaterGroups(_Groups):
    name = "groups"
    kind = "rater_group"
    heading = _("Group")
    caption = _("Agreement within each group")
    title = _("Agreement Within Each Group of Raters")
    accuracy_title = _("Accuracy of Each Group of Raters")

    def summary(self) -> list[Block]:
        blocks = super().summary()
        if len(self.ratings.rater_groups) > 1:
            return blocks
        return [*blocks, Paragraph(_("Name a second group of raters to compare with this one."), "aside")]

    def sentences(self) -> list[Text]:
        members = [
            span(name, " (", ", ".join(raters), ")") for name, raters in self.ratings.rater_groups.items()
        ]
        each = _("Agreement within each group was as follows: {groups}.", groups=self.rows.listed())
        return [
            _("The raters were grouped as follows: {groups}.", groups=members),
            sentences(not self.ratings.subgroup and self.view, bool(self.rows) and each),
        ]
