"""Against a reference standard, scores are near or far."""

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.designs.reference import EACH_RATER, ReferenceTopic
from pycore.report.designs.topic import (
    Named,
    cell,
    for_summary,
    listed,
)
from pycore.report.document import Block, Figure, Paragraph, Table
from pycore.report.text import Text, sentences
from pycore.stats.designs.breakdown import Pending


class Concordance(ReferenceTopic):
    def summary(self) -> list[Block]:
        shown, cut = for_summary({name: kappa.point.estimate for name, kappa in self.kappas.items()})
        rows = [[name, cell(self.kappas[name].measure)] for name in shown]
        header, note = [_("Rater"), self.column(self.kappa.letter)], sentences(self.kappa_note, cut)
        blocks: list[Block] = [Table(self.summary_title, header, rows, note)] if rows else []
        return [*blocks, Paragraph(self.left_out, "aside")] if self.left_out else blocks

    def sentences(self) -> list[Text]:
        named = [
            Named(name, self.stated(self.kappa.letter, kappa.measure), kappa.point.estimate)
            for name, kappa in self.kappas.items()
        ]
        each = _(
            "Agreement with the reference standard (“{name}”), by {measure}, was as follows: {raters}.",
            name=self.standard,
            measure=self.kappa.of_two,
            raters=listed(named),
        )
        return [sentences(bool(named) and each, self.left_out)]

    def tables(self, places: int | None) -> list[Table]:
        largest = max((each.errors[1] for each in self.against.raters.values()), default=0)
        rows = [
            [
                name,
                each.accuracy.subjects,
                cell(self.kappas[name].measure, places),
                *(numbers.number(error, numbers.places_for(largest, 3)) for error in each.errors),
            ]
            for name, each in self.against.raters.items()
        ]
        header = [
            _("Rater"),
            self.nouns.subjects_header,
            self.column(self.kappa.letter),
            _("Mean error"),
            _("Mean absolute error"),
        ]
        note = sentences(
            self.kappa_note,
            _("An error is a score minus the reference."),
            self.methods(kappa.measure for kappa in self.kappas.values()),
        )
        return [Table(EACH_RATER, header, rows, note)] if rows else []

    def figure(self) -> Figure | None:
        rows = [(name, kappa.measure) for name, kappa in self.kappas.items()]
        return self.forest(_("Agreement with the reference standard"), rows)

    def pending(self, summary_only: bool) -> list[Pending]:
        return list(self.kappas.values())
