"""Says which part of a study a result is about."""

from typing import NamedTuple

from pycore.common.messages import Message, _
from pycore.report.text import Text
from pycore.stats.designs.parts import Part, Parts


class Scope(NamedTuple):
    part: Part
    parts: Parts

    @property
    def of_raters(self) -> bool:
        """False where the ratings that are compared are not those of different raters."""
        return self.parts.view_of(self.part).kind in ("whole", "occasion")

    @property
    def caption(self) -> Message:
        """To stand beside the figure that leads the result."""
        kind, name = self.part
        if kind == "within":
            return _("{rater}, from one occasion to another", rater=name)
        if kind == "all_occasions":
            return _("From one occasion to another")
        if kind == "reference":
            return _("Against the reference standard")
        if self._is_first(name):
            return _("First occasion (“{occasion}”)", occasion=name)
        return _("Occasion “{occasion}”", occasion=name)

    @property
    def note(self) -> Text:
        """For a table that shows one occasion of several."""
        kind, name = self.parts.view_of(self.part)
        return (
            _("The ratings are those of occasion “{occasion}”.", occasion=name) if kind == "occasion" else ""
        )

    def panel(self, raters: Message) -> Message:
        """Follows "Agreement", in the place of `raters`: "among the three raters"."""
        panel = self._compared(self.parts.view_of(self.part), raters)
        if self.part.kind == "subgroup":
            return _("in the subgroup “{name}” {panel}", name=self.part.name, panel=panel)
        if self.part.kind == "rater_group":
            return _("in the group “{name}” {panel}", name=self.part.name, panel=panel)
        return panel

    def _compared(self, view: Part, raters: Message) -> Message:
        kind, name = view
        if kind == "within":
            return _("between the repeated readings by {rater}", rater=name)
        if kind == "all_occasions":
            return (
                _("over all raters and occasions")
                if self.parts.compares_raters
                else _("from one occasion to another")
            )
        if kind == "reference":
            return _("between the reference standard and {rater}", rater=name or _("the raters"))
        if kind == "whole":
            return raters
        if self._is_first(name):
            return _("on the first occasion (“{occasion}”) {panel}", occasion=name, panel=raters)
        return _("on occasion “{occasion}” {panel}", occasion=name, panel=raters)

    def _is_first(self, occasion: str) -> bool:
        return (self.parts.ratings.occasions or ())[:1] == (occasion,)
