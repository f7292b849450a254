"""Says which part of a study a result is about."""

from typing import NamedTuple

from pycore.common.messages import Message, _, ngettext
from pycore.common.ratings import Ratings
from pycore.stats.designs.parts import Part


class Scope(NamedTuple):
    part: Part
    #: The whole study's.
    ratings: Ratings

    @property
    def of_raters(self) -> bool:
        """False where the ratings that are compared are not those of different raters."""
        return self.part.kind in ("occasion", "subgroup", "rater_group")

    @property
    def caption(self) -> Message:
        """To stand beside a figure that is shown by itself."""
        kind, name = self.part
        if kind == "within":
            return _("{rater}, from one occasion to another", rater=name)
        if kind == "reference":
            return _("{rater} against the reference standard", rater=name)
        return _("First occasion ({occasion})", occasion=name)

    def panel(self, raters: Message) -> Message:
        """Follows "Agreement", in the place of `raters`: "among the three raters"."""
        kind, name = self.part
        if kind == "within":
            count = len(self.ratings.occasions or ())
            return ngettext(
                "across {n} reading by {rater}", "across {n} readings by {rater}", count, rater=name
            )
        if kind == "reference":
            return _("between the reference standard and {rater}", rater=name)
        return _("on the first occasion ({occasion}) {panel}", occasion=name, panel=raters)
