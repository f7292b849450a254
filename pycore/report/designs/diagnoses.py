"""Sensitivity, specificity and predictive values against a reference standard."""

from functools import cached_property

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.designs.topic import Topic, share_cell
from pycore.report.document import Table
from pycore.report.text import Text, sentences
from pycore.stats.designs.breakdown import Pending
from pycore.stats.designs.parts import WHOLE
from pycore.stats.designs.reference import Correctness
from pycore.stats.designs.shares import Share

#: With more rows than this, the table has only the majority's. The files of data have every rater's.
_MOST_ROWS = 100


class Diagnoses(Topic):
    def sentences(self) -> list[Text]:
        """With two categories two sensitivities say it all, as each is the other category's specificity."""
        raters = self.breakdown.reference(WHOLE).raters.values()
        if len(self.ratings.categories) != 2 or self.ratings.sets or not raters:
            return []
        ranges = {}
        for label in self.ratings.categories:
            shares = {each.categories[label].sensitivity.estimate for each in raters}
            known = sorted(share for share in shares if share is not None)
            if not known:
                return []
            low, high = numbers.percent(known[0]), numbers.percent(known[-1])
            ranges[label] = low if low == high else _("{low} to {high}", low=low, high=high)
        (first, of_first), (second, of_second) = ranges.items()
        text = _(
            "Sensitivity was {of_first} for “{first}” and {of_second} for “{second}”; each is the "
            "specificity for the other category.",
            first=first,
            of_first=of_first,
            second=second,
            of_second=of_second,
        )
        return [text]

    def tables(self, places: int | None) -> list[Table]:
        rows = [
            [name, label, *map(share_cell, shares)]
            for name, judged in self._judged
            for label, shares in judged.categories.items()
        ]
        header = [_("Rater"), _("Category"), _("Sensitivity"), _("Specificity"), _("PPV"), _("NPV")]
        cut = len(self._judged) < len(self.breakdown.reference(WHOLE).raters)
        note = sentences(
            _(
                "Each category is set against all the others, with {interval} in brackets. PPV and NPV are "
                "the positive and negative predictive values, which depend on prevalence.",
                interval=self.interval_name,
            ),
            bool(self.ratings.occasions) and _("A rater who is wrong on any occasion counts as wrong."),
            self._shows_majority and _("Without a correct majority, the majority counts as wrong."),
            cut and _("The CSV and JSON files have these figures for each rater."),
            self.methods(self._shares),
        )
        title = _("Sensitivity, Specificity and Predictive Values")
        return [Table(title, header, rows, note, word_columns=(0, 1))] if rows else []

    def pending(self, summary_only: bool) -> list[Pending]:
        return [] if summary_only else list(self._shares)

    @cached_property
    def _judged(self) -> list[tuple[Text, Correctness]]:
        against = self.breakdown.reference(WHOLE)
        raters: list[tuple[Text, Correctness]] = list(against.raters.items())
        fits = len(raters) * len(against.majority.categories) <= _MOST_ROWS
        if raters and fits and not self._shows_majority:
            return raters
        return [*(raters if fits else []), (_("The majority"), against.majority)]

    @property
    def _shows_majority(self) -> bool:
        against = self.breakdown.reference(WHOLE)
        return len(against.raters) != 1 and against.has_majority

    @property
    def _shares(self) -> list[Share]:
        return [share for _name, each in self._judged for row in each.categories.values() for share in row]
