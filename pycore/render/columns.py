"""Fitting a table to the width of a printed page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pycore.common.messages import Language
from pycore.report.document import Table
from pycore.report.text import plain

#: How many letters of a table's type fit across the page, and how many the gap between columns takes.
PAGE_LETTERS, GAP = 92, 3
#: A longer word is broken where it must be.
LONGEST_WORD = 16


class Part(NamedTuple):
    """Some columns of a table, with the letters that each is given."""

    columns: list[int]
    letters: list[float]


def fitted(table: Table, language: Language) -> Iterator[Part]:
    """Cells wrap where they must. A table that is still too wide goes on below, with its first column."""
    cells = [
        [plain(cell, language) for cell in column] for column in zip(table.header, *table.rows, strict=True)
    ]
    wanted = [GAP + max(map(len, column)) for column in cells]
    least = [GAP + _least(column, is_words=at in table.word_columns) for at, column in enumerate(cells)]
    columns = [0]
    for column in range(1, len(cells)):
        if len(columns) > 1 and sum(least[each] for each in (*columns, column)) > PAGE_LETTERS:
            yield _shared(columns, least, wanted)
            columns = [0]
        columns.append(column)
    yield _shared(columns, least, wanted)


def _least(column: Sequence[str], *, is_words: bool) -> int:
    """A head or a name wraps between words. A number with its interval stays on one line."""
    wrapping, whole = (column, ()) if is_words else (column[:1], column[1:])
    words = (min(len(word), LONGEST_WORD) for cell in wrapping for word in cell.split())
    return max((1, *words, *(min(len(cell), 2 * LONGEST_WORD) for cell in whole)))


def _shared(columns: list[int], least: Sequence[int], wanted: Sequence[int]) -> Part:
    spare = PAGE_LETTERS - sum(least[each] for each in columns)
    lacking = sum(wanted[each] - least[each] for each in columns)
    granted = min(spare / lacking, 1) if lacking else 0
    return Part(columns, [least[each] + granted * (wanted[each] - least[each]) for each in columns])
