"""Rows as a CSV file."""

import csv
import io
from collections.abc import Iterable, Sequence
from functools import cache

from pycore.common.messages import Language
from pycore.render.text import inert, without_controls
from pycore.report.text import Text, plain


def csv_file(rows: Iterable[Sequence[Text | float | None]], language: Language) -> bytes:
    """Italian and Polish get what their Excel expects: semicolons, and decimal commas."""
    delimiter, decimal_mark = (",", ".") if language == "en" else (";", ",")
    # Labels repeat down a long sheet, so each is made safe only once.
    safe = cache(lambda text: inert(without_controls(text)))

    def written(cell: Text | float | None) -> object:
        if isinstance(cell, str):
            return safe(cell)
        if isinstance(cell, float):
            return str(cell).replace(".", decimal_mark)
        return safe(plain(cell, language)) if isinstance(cell, tuple) else cell

    lines = io.StringIO()
    csv.writer(lines, delimiter=delimiter).writerows(map(written, row) for row in rows)
    # Excel reads UTF-8 only after a byte-order mark.
    return lines.getvalue().encode("utf-8-sig")
