"""Sensitivity, specificity and predictive values against a reference standard."""

from functools import cached_property

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.designs.topic import Topic
from pycore.report.document import Table
from pycore.report.text import Text, sentences, span
from pycore.report.two_raters import positive_and_negative
from pycore.stats.designs.breakdown import Pending
from pycore.stats.designs.parts import WHOLE
from pycore.stats.designs.reference import AgainstReference, Correctness, Diagnosis
from pycore.stats.designs.shares import Share

#: With more rows than this, the table has only the majority's. The files of data have every rater's.
_MOST_ROWS = 100


class Diagnoses(Topic):
    def sentences(self) -> list[Text]:
        """With two categories two sensitivities say it all, as each is the other category's specificity."""
        if len(self.ratings.categories) != 2 or self.ratings.sets:
            return []
        first, second = self._signs or self.ratings.categories
        of_first, of_second = self._sensitivities(first), self._sensitivities(second)
        if not of_first or not of_second:
            return []
        values = {"first": first, "of_first": of_first, "of_second": of_second}
        if self._signs:
            return [_("For “{first}”, sensitivity was {of_first} and specificity {of_second}.", **values)]
        text = _(
            "Sensitivity was {of_first} for “{first}” and {of_second} for “{second}”; each is the "
            "specificity for the other category.",
            second=second,
            **values,
        )
        return [text]

    def tables(self, places: int | None) -> list[Table]:
        # One column names both, because a wide table is split with only its first column repeated.
        rows = [[span(name, ": ", label), *map(_cell, shares)] for name, label, shares in self._rows]
        header = [_("Rater and category"), _("Sensitivity"), _("Specificity"), _("PPV"), _("NPV")]
        note = sentences(
            _(
                "Percentages, with {interval} in brackets, for the category against all others. PPV and NPV "
                "are the positive and negative predictive values, which depend on prevalence.",
                interval=self.interval_name,
            ),
            bool(self.ratings.occasions) and _("A rater who is wrong on any occasion counts as wrong."),
            self._shows_majority and _("Without a correct majority, the majority counts as wrong."),
            self._is_cut and _("The CSV and JSON files have these figures for each rater."),
            self.methods(self._shares),
        )
        return (
            [Table(_("Sensitivity, Specificity and Predictive Values"), header, rows, note)] if rows else []
        )

    def pending(self, summary_only: bool) -> list[Pending]:
        return [] if summary_only else list(self._shares)

    @property
    def _against(self) -> AgainstReference:
        return self.breakdown.reference(WHOLE)

    @cached_property
    def _signs(self) -> tuple[str, str] | None:
        """The positive and the negative of two categories, where their names tell."""
        return None if self.ratings.sets else positive_and_negative(self.ratings.categories)

    @property
    def _labels(self) -> list[str]:
        return list(self._signs[:1] if self._signs else self._against.majority.categories)

    @property
    def _is_cut(self) -> bool:
        return len(self._against.raters) * len(self._labels) > _MOST_ROWS

    @property
    def _shows_majority(self) -> bool:
        raters = len(self._against.raters)
        return self._is_cut or not raters or (raters > 1 and self._against.has_majority)

    @cached_property
    def _rows(self) -> list[tuple[Text, str, Diagnosis]]:
        judged: list[tuple[Text, Correctness]] = [] if self._is_cut else list(self._against.raters.items())
        if self._shows_majority:
            judged.append((_("The majority"), self._against.majority))
        return [(name, label, each.categories[label]) for name, each in judged for label in self._labels]

    @property
    def _shares(self) -> list[Share]:
        return [share for _name, _label, shares in self._rows for share in shares]

    def _sensitivities(self, label: str) -> Text:
        """The raters' one value, or their range."""
        shares = (each.categories[label].sensitivity.estimate for each in self._against.raters.values())
        known = sorted(share for share in shares if share is not None)
        if not known:
            return ""
        low, high = numbers.percent(known[0]), numbers.percent(known[-1])
        return low if low == high else _("{low} to {high}", low=low, high=high)


def _cell(share: Share) -> Text:
    """Without percent signs, so that four fit across a page."""

    def hundredths(value: float | None) -> Text:
        return numbers.number(None if value is None else 100 * value, 1)

    if share.ci is None:
        return hundredths(share.estimate)
    limits = _("[{low}, {high}]", low=hundredths(share.ci.low), high=hundredths(share.ci.high))
    return span(hundredths(share.estimate), " ", limits)
