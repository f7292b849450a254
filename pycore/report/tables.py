"""What many tables have in common."""

from collections.abc import Iterable

from pycore.common.messages import ngettext
from pycore.report.text import Text

#: More categories or raters than this get no column each.
MOST_ACROSS = 12
#: A paragraph names at most this many categories, and leaves more to the table.
MOST_NAMED = 10
#: Tables and results give intervals for this many pairs (ten raters), the weakest where there are more.
MOST_PAIRS = 45
#: More of a subject's ratings than this are tallied.
MOST_SPELT_OUT = 8


def first_of(shown: int, total: int) -> Text:
    """A table's note, where the table is cut short."""
    if shown == total:
        return ""
    return ngettext("The first {n} row of {total}.", "The first {n} rows of {total}.", shown, total=total)


def tally(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{label} × {count}" for label, count in counts)
