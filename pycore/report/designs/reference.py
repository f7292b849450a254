"""What the write-ups of labels and of scores against a reference standard share."""

from functools import cached_property

from pycore.common.messages import Message, _, ngettext
from pycore.report.designs.topic import (
    Topic,
)
from pycore.report.references import cite
from pycore.report.text import Text, sentences
from pycore.stats.designs.between import Between
from pycore.stats.designs.parts import WHOLE
from pycore.stats.designs.reference import MOST_RATERS, AgainstReference

EACH_RATER = _("Each Rater Against the Reference Standard")


class ReferenceTopic(Topic):
    name = "reference"

    @property
    def standard(self) -> str:
        assert self.ratings.reference is not None
        return self.ratings.reference.name

    @property
    def against(self) -> AgainstReference:
        return self.breakdown.reference(WHOLE)

    @property
    def summary_title(self) -> Message:
        return _("Against the reference standard (“{name}”)", name=self.standard)

    def kappa_of(self, rater: str | None) -> Between:
        return self.breakdown.with_reference(WHOLE, rater, self.kappa.weighting)

    @cached_property
    def kappas(self) -> dict[str, Between]:
        return {name: self.kappa_of(name) for name in self.against.raters}

    @property
    def kappa_note(self) -> Text:
        text = _(
            "{letter} is agreement with the reference, by {measure}.",
            letter=self.kappa.letter,
            measure=self.kappa.of_two,
        )
        if not self.ratings.occasions:
            return text
        pooled = _("It pools a rater's occasions ({source}).", source=cite("schouten1982"))
        return sentences(text, pooled)

    @property
    def left_out(self) -> Text:
        """Says what the figures do not cover."""
        unknown = self.against.without_reference
        lacking = ngettext(
            "The reference standard was missing for {n} of the {total} {subjects}.",
            "The reference standard was missing for {n} of the {total} {subjects}.",
            unknown,
            total=unknown + self.against.everyone.accuracy.subjects,
            subjects=self.nouns.subjects,
        )
        too_many = _("With more than {limit} raters, no figures are given for each one.", limit=MOST_RATERS)
        return sentences(unknown and lacking, len(self.ratings.raters or ()) > MOST_RATERS and too_many)
