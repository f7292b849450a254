"""Rows as a CSV file."""

import csv
import io
from collections.abc import Iterable, Sequence

from pycore.messages import Language
from pycore.render.text import inert, single_line
from pycore.report.text import Text


def csv_file(rows: Iterable[Sequence[Text | float | None]], language: Language) -> bytes:
    lines = io.StringIO()
    csv.writer(lines).writerows(
        [cell if isinstance(cell, int | float | None) else inert(single_line(cell, language)) for cell in row]
        for row in rows
    )
    # Excel reads UTF-8 only after a byte-order mark.
    return lines.getvalue().encode("utf-8-sig")
