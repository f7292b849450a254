"""What the write-up calls the subjects and the raters.

A noun has the one form that follows a number such as 60: the plural, which in Polish is the genitive plural.
So a sentence with `{subjects}` or `{raters}` is translated with the noun after a number of two or more or
after "of", in the genitive, and with no article, adjective or participle that would need its gender.
"""

from typing import NamedTuple

from pycore.common.messages import Message, _, ngettext, pgettext
from pycore.report.text import Text

# APA style spells out numbers below ten.
_NUMBERS = {
    3: pgettext("raters", "three"),
    4: pgettext("raters", "four"),
    5: pgettext("raters", "five"),
    6: pgettext("raters", "six"),
    7: pgettext("raters", "seven"),
    8: pgettext("raters", "eight"),
    9: pgettext("raters", "nine"),
}
_PANELS = {
    0: _("among the raters"),
    2: _("between the two raters"),
    3: _("among the three raters"),
    4: _("among the four raters"),
    5: _("among the five raters"),
    6: _("among the six raters"),
    7: _("among the seven raters"),
    8: _("among the eight raters"),
    9: _("among the nine raters"),
}


class Nouns(NamedTuple):
    subjects_called: str | None = None
    raters_called: str | None = None

    @property
    def subjects(self) -> Text:
        """For the slot `{subjects}`."""
        return self.subjects_called or pgettext("after a number", "subjects")

    @property
    def subjects_header(self) -> Message:
        """The head of a column that counts subjects."""
        return _("Number of {subjects}", subjects=self.subjects) if self.subjects_called else _("Subjects")

    def counted(self, count: int) -> Message:
        """To stand by itself: "60 radiographs"."""
        if self.subjects_called and count != 1:
            return ngettext("{n} {subjects}", "{n} {subjects}", count, subjects=self.subjects_called)
        return ngettext("{n} subject", "{n} subjects", count)

    def panel(self, size: int) -> Message:
        """Follows "Agreement": "among the four radiologists". A size of 0 is unknown."""
        raters = self.raters_called
        if not raters:
            return _PANELS.get(size) or ngettext("among the {n} rater", "among the {n} raters", size)
        if size == 2:
            return _("between the two {raters}", raters=raters)
        if size < 2:
            return _("among the {raters}", raters=raters)
        return _("among the {number} {raters}", number=_NUMBERS.get(size, size), raters=raters)
