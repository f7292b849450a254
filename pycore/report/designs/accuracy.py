"""Against a reference standard, labels are right or wrong."""

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.designs.reference import EACH_RATER, ReferenceTopic
from pycore.report.designs.topic import (
    MOST_NAMED,
    Estimated,
    Named,
    cell,
    for_summary,
    listed,
    share_cell,
)
from pycore.report.document import Block, Figure, Paragraph, Remark, Table
from pycore.report.references import cite
from pycore.report.text import Text, joined, quoted, sentences
from pycore.stats.designs.between import Between
from pycore.stats.designs.breakdown import Pending
from pycore.stats.designs.reference import Correctness, labels_of_reference


class Accuracy(ReferenceTopic):
    def summary(self) -> list[Block]:
        raters, (shown, cut) = self.against.raters, self._in_summary
        rows = [
            [name, share_cell(raters[name].accuracy), numbers.coefficient(self.kappa_of(name).point.estimate)]
            for name in shown
        ]
        header = [_("Rater"), self.column(_("Accuracy")), self.kappa.letter]
        blocks: list[Block] = (
            [Table(self.summary_title, header, rows, sentences(self._rule, cut))] if rows else []
        )
        rest = sentences(self._together, self.left_out)
        if rest:
            blocks.append(Paragraph(rest, "aside"))
        if alone := labels_of_reference(self.ratings)[1]:
            text = _(
                "No rater used these labels of the reference standard, so no rating can match them: "
                "{labels}. If the raters wrote them differently, rename them.",
                labels=[quoted(label) for label in alone[:MOST_NAMED]],
            )
            blocks.insert(0, Remark(text))
        return blocks

    def sentences(self) -> list[Text]:
        named = [
            Named(name, self._figures(name, each), each.accuracy.estimate)
            for name, each in self.against.raters.items()
        ]
        each = _(
            "Accuracy against the reference standard (“{name}”) was as follows: {raters}.",
            name=self.standard,
            raters=listed(named),
        )
        return [sentences(bool(named) and each, self._rule, self._together, self.left_out)]

    def tables(self, places: int | None) -> list[Table]:
        return [table for table in (self._each(places), self._all(places), self._by_occasion()) if table]

    def figure(self) -> Figure | None:
        judged = [*self.against.raters.items(), *self._panels]
        title = _("Accuracy against the reference standard")
        return self.forest(title, [(name, each.accuracy) for name, each in judged], as_percent=True)

    def pending(self, summary_only: bool) -> list[Pending]:
        raters = self.against.raters
        if summary_only:
            return [raters[name].accuracy for name in self._in_summary[0]]
        judged = [*raters.values(), *(each for _name, each in self._panels)]
        return [*(each.accuracy for each in judged), *self.kappas.values(), *filter(None, [self._pooled])]

    @property
    def _in_summary(self) -> tuple[list[str], Text]:
        return for_summary({name: each.accuracy.estimate for name, each in self.against.raters.items()})

    @property
    def _panels(self) -> list[tuple[Text, Correctness]]:
        if len(self.against.raters) == 1 or self.against.most_ratings == 1:
            return []
        majority = [(_("The majority"), self.against.majority)] if self.against.has_majority else []
        return [(_("Every rating"), self.against.everyone), *majority]

    @property
    def _rule(self) -> Text:
        repeated = bool(self.ratings.occasions and self.against.raters)
        return sentences(
            repeated and _("A rater counts as correct only when correct on every occasion."),
            bool(self.ratings.sets) and _("A set of labels is correct only if it is the reference's set."),
        )

    @property
    def _together(self) -> Text:
        if not self._panels:
            return ""
        everyone, majority = self.against.everyone.accuracy, self.against.majority.accuracy
        values = {
            "all": everyone.matched,
            "total": everyone.subjects,
            "subjects": self.nouns.subjects,
            "share": numbers.percent(everyone.estimate),
        }
        if not self.against.has_majority:
            return _("Every rating matched the reference in {all} of {total} {subjects} ({share}).", **values)
        return _(
            "Every rating matched the reference in {all} of {total} {subjects} ({share}), "
            "and more than half of the ratings did in {most} ({most_share}).",
            most=majority.matched,
            most_share=numbers.percent(majority.estimate),
            **values,
        )

    @property
    def _pooled(self) -> Between | None:
        """Kappa over all raters' pairs with the reference."""
        return self.kappa_of(None) if len(self.against.raters) > 1 else None

    def _figures(self, name: str, rater: Correctness) -> Text:
        accuracy = self.stated("", rater.accuracy, as_percent=True)
        return joined("; ", [accuracy, self.stated(self.kappa.letter, self.kappas[name].point)])

    def _counts(self, name: Text, judged: Correctness) -> list[Text]:
        return [name, judged.accuracy.subjects, judged.accuracy.matched, share_cell(judged.accuracy)]

    def _header(self, first: Text) -> list[Text]:
        return [first, self.nouns.subjects_header, _("Correct"), self.column(_("Accuracy"))]

    def _each(self, places: int | None) -> Table | None:
        raters = self.against.raters
        if not raters:
            return None
        kappas = {name: kappa.measure for name, kappa in self.kappas.items()}
        rows = [[*self._counts(name, each), cell(kappas[name], places)] for name, each in raters.items()]
        found: list[Estimated] = [*(each.accuracy for each in raters.values()), *kappas.values()]
        note = sentences(self._rule, self.kappa_note, self.methods(found))
        return Table(EACH_RATER, [*self._header(_("Rater")), self.column(self.kappa.letter)], rows, note)

    def _all(self, places: int | None) -> Table | None:
        if not self._panels:
            return None
        header, rows = self._header(_("Ratings")), [self._counts(name, each) for name, each in self._panels]
        found: list[Estimated] = [each.accuracy for _name, each in self._panels]
        tie = _("The majority is correct when more than half of the ratings given are, so a tie is not.")
        notes: list[Text] = [tie] if self.against.has_majority else []
        if pooled := self._pooled:
            header.append(self.column(self.kappa.letter))
            rows = [
                [*row, numbers.ABSENT if place else cell(pooled.measure, places)]
                for place, row in enumerate(rows)
            ]
            found.append(pooled.measure)
            notes.append(
                _(
                    "{letter} pools every rater's agreement with the reference ({source}).",
                    letter=self.kappa.letter,
                    source=cite("schouten1982"),
                )
            )
        note = sentences(*notes, self.methods(found))
        return Table(_("All Raters Against the Reference Standard"), header, rows, note)

    def _by_occasion(self) -> Table | None:
        occasions = self.parts.named("occasion")
        if len(occasions) < 2 or not self.against.raters:
            return None
        judged = [self.breakdown.reference(part).raters for part in occasions]
        rows: list[list[Text]] = [
            [
                name,
                *(numbers.percent(each[name].accuracy.estimate if name in each else None) for each in judged),
            ]
            for name in self.against.raters
        ]
        header = [_("Rater"), *(_("Occasion “{occasion}”", occasion=part.name) for part in occasions)]
        return Table(_("Accuracy on Each Occasion"), header, rows, _("Each occasion is judged by itself."))
