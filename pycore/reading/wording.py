"""Pieces of messages that several steps of reading share."""

from collections.abc import Iterable, Sequence

from pycore.common.errors import Choice
from pycore.common.messages import Message, _, ngettext
from pycore.reading.options import ColumnRole, ReadingOptions, RowRole

#: A message names this many things and counts the rest.
NAMED = 5


def brief(text: str) -> str:
    text = " ".join(text[:200].split())
    return text if len(text) <= 60 else f"{text[:59]}…"


def listing(names: Sequence[object], total: int = 0, named: int = NAMED) -> list[object]:
    """The first few names, and how many more there are among `total`."""
    named += max(total, len(names)) == len(names) == named + 1
    shown: list[object] = [brief(name) if isinstance(name, str) else name for name in names[:named]]
    rest = max(total, len(names)) - len(shown)
    return [*shown, ngettext("and {n} more", "and {n} more", rest)] if rest else shown


def at_row(line: int, subject: str, reason: Message) -> Message:
    return _("Line {line} ({subject}): {reason}", line=str(line), subject=brief(subject), reason=reason)


def uneven_choice() -> Choice:
    return Choice(_("The totals really differ"), {"allow_uneven": True})


def columns_choice(
    label: Message, options: ReadingOptions, columns: Iterable[int], role: ColumnRole
) -> Choice:
    return Choice(label, {"columns": {**options.columns, **{str(at + 1): role for at in columns}}})


def rows_choice(label: Message, options: ReadingOptions, lines: Iterable[int], role: RowRole) -> Choice:
    return Choice(label, {"rows": {**options.rows, **{str(line): role for line in lines}}})
