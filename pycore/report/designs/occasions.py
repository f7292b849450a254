"""The write-up of repeated readings: within each rater, between raters on each occasion, and over all."""

from functools import cached_property

from pycore.common.messages import _, ngettext
from pycore.report.designs.rows import Rows
from pycore.report.designs.topic import Topic
from pycore.report.document import Block, Figure, Paragraph, Table
from pycore.report.text import Text, quoted, sentences
from pycore.stats.designs.breakdown import Pending
from pycore.stats.designs.parts import ALL_OCCASIONS, MOST_PARTS, Part


class Occasions(Topic):
    name = "occasions"

    def summary(self) -> list[Block]:
        blocks: list[Block] = []
        if self._within:
            blocks.append(self._within.brief(_("Each rater against themself"), _("Rater")))
        if self._between:
            blocks.append(self._between.brief(_("Between raters on each occasion"), _("Occasion")))
        return [*blocks, Paragraph(self._missing, "aside")] if self._missing else blocks

    def sentences(self) -> list[Text]:
        if not self._within and not self._between:
            return []
        names = [quoted(part.name) for part in self.parts.named("occasion")]
        found: list[Text] = [_("Ratings were made on these occasions: {occasions}.", occasions=names)]
        others = {part: quoted(part.name) for part in self._occasions if part != self.parts.headline}
        if others:
            text = ngettext(
                "On the other occasion, agreement between raters was as follows: {occasions}.",
                "On the other occasions, agreement between raters was as follows: {occasions}.",
                len(others),
                occasions=Rows(self, others).listed(),
            )
            found.append(text)
        if self._within:
            found.append(
                _(
                    "Each rater's agreement with themself was as follows: {raters}.",
                    raters=self._within.listed(),
                )
            )
        if self._over_all:
            text = _(
                "With each rater's every occasion counted as a rating, {statistics}.",
                statistics=self.reported(self.findings(ALL_OCCASIONS)),
            )
            found.append(text)
        return found

    def tables(self, places: int | None) -> list[Table]:
        tables = []
        if self._within:
            note: Text = _("A rater's occasions are compared with one another.")
            tables.append(self._within.table(_("Agreement Within Each Rater"), _("Rater"), places, note))
        if rows := self._with_all:
            note = sentences(
                self._over_all and _("Over all occasions, each rater's every occasion counts as a rating.")
            )
            tables.append(rows.table(_("Agreement Between Raters"), _("Occasion"), places, note))
        return tables

    def figure(self) -> Figure | None:
        within = [(_("Within {rater}", rater=name), found) for name, found in self._within.marks()]
        between = [
            (_("Between raters: {occasion}", occasion=name), found) for name, found in self._with_all.marks()
        ]
        return self.forest(_("Agreement within and between raters"), [*within, *between])

    def pending(self, summary_only: bool) -> list[Pending]:
        between = self._between if summary_only else self._with_all
        return [*self._within.pending(summary_only), *between.pending(summary_only)]

    @cached_property
    def _occasions(self) -> list[Part]:
        return self.parts.measurable("occasion")

    @cached_property
    def _within(self) -> Rows:
        """With one rater, that is the headline itself."""
        raters = self.parts.measurable("within")
        return Rows(self, {part: part.name for part in raters if part != self.parts.headline})

    @cached_property
    def _between(self) -> Rows:
        return Rows(self, {part: part.name for part in self._occasions} if len(self._occasions) > 1 else {})

    @property
    def _over_all(self) -> bool:
        return bool(self._occasions) and len(self.parts.named("occasion")) > 1

    @cached_property
    def _with_all(self) -> Rows:
        names: dict[Part, Text] = {part: part.name for part in self._occasions}
        return Rows(self, names | {ALL_OCCASIONS: _("All occasions")} if self._over_all else {})

    @property
    def _missing(self) -> Text:
        """Why no rater is set against themself."""
        raters = self.parts.named("within")
        if len(self.parts.named("occasion")) < 2:
            return _("There is only one occasion, so no rater can be compared with themself.")
        if len(raters) > MOST_PARTS:
            return _("With more than {limit} raters, none is compared with themself.", limit=MOST_PARTS)
        if raters and not self.parts.measurable("within"):
            return _("No rater rated the same subject twice, so none can be compared with themself.")
        return ""
