"""Slips that are made in writing or copying a table as text."""

import re

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.common.ratings import Codes
from pycore.reading.load.grid import Grid, GridBuilder, distinct
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Note
from pycore.reading.wording import listing

_ELLIPSES = {"..", "...", "…", "⋮"}
_FILLERS = {"---", "", *_ELLIPSES}
_MORE_ROWS = r"#.*\d+ more (?:row|variable)|\[ reached"
#: No console prints more of a table that it has shortened, and nobody types more rows in another way.
_PRINTED_ROWS = 1200
_TYPED_ROWS = 200
#: In words.
_LONGEST_LABEL = 8


def with_header_in_place(grid: Grid, lengths: Codes) -> Grid:
    """R writes no cell above the row names."""
    cells = grid.cells
    if len(cells) > 2 and 1 < lengths[0] == cells.shape[1] - 1 and (cells[1:, -1] > 0).all():
        names = np.bincount(cells[1:, 0])
        if names.max() == 1 and not np.isin(cells[0, 1:-1], cells[1:, 1:]).any():
            cells[0] = np.roll(cells[0], 1)
    return grid


def with_typed_rows_divided(grid: Grid, lengths: Codes) -> Grid:
    """A row that was typed with spaces for separators, where its words are labels of the other rows."""
    cells = grid.cells
    width = int(np.bincount(lengths).argmax())
    if width < 3:
        return grid
    short = np.flatnonzero(cells[:, width - 1] == 0)
    short = short[((lengths[short] < width) | ~cells[short, 1:].any(axis=1)) & (cells[short, 0] > 0)]
    if not 0 < len(short) <= min(_TYPED_ROWS, len(cells) / 2):
        return grid
    whole = np.delete(cells, short, axis=0)[1:_PRINTED_ROWS, :width]
    labels = set(grid.spell(distinct(whole[:, 1:])[0]))
    name_words = {len(name.split()) for name in grid.spell(whole[:, 0])} or {0}
    builder, divided = GridBuilder(grid.texts), []
    for row in short.tolist():
        typed = _divided(" ".join(grid.row(row)).split(), labels, width)
        if typed and len(typed[0].split()) in name_words:
            cells[row, :width] = builder.intern(typed)
            divided.append(str(grid.lines[row]))
    if not divided:
        return grid
    message = _("Spaces were taken to divide the cells of these lines: {lines}.", lines=listing(divided))
    return grid._replace(texts=builder.grid().texts).noted(Note("merged", message))


def _divided(words: list[str], labels: set[str], width: int) -> list[str] | None:
    """From the end, the longest runs of words that are labels. Most cells must be such, or numbers."""
    cells: list[str] = []
    while len(cells) < width - 1 and len(words) > 1:
        longest = min(len(words) - 1, _LONGEST_LABEL)
        size = next((size for size in range(longest, 1, -1) if " ".join(words[-size:]) in labels), 1)
        cells.append(" ".join(words[-size:]))
        del words[-size:]
    known = sum(cell in labels or cell.isdecimal() for cell in cells)
    return [" ".join(words), *reversed(cells)] if len(cells) == width - 1 < 2 * known else None


def cut_short(grid: Grid, options: ReadingOptions) -> InputError | None:
    """Consoles print only the ends of a large table, and a result from those would be wrong."""
    if grid.separator not in ("space", "pipe", "tab") or len(grid.cells) > _PRINTED_ROWS:
        return None
    marks = [at for at, text in enumerate(grid.texts) if text.strip() in _ELLIPSES or text[:1] in ("#", "[")]
    for row in np.flatnonzero(np.isin(grid.cells, marks).any(axis=1)).tolist():
        cells, line = grid.row(row), str(grid.lines[row])
        lacks_rows = set(cells) <= _FILLERS or re.match(_MORE_ROWS, cells[0])
        marked = np.isin(grid.cells[:, [at for at, it in enumerate(cells) if it in _ELLIPSES]], marks)
        lacks_columns = grid.separator != "tab" and (marked.mean(axis=0) > 0.6).any()
        if options.rows.get(line) != "ignored" and (lacks_rows or lacks_columns):
            message = _(
                "Line {line} shows that this is a shortened print, with rows or columns left out. "
                "Print the whole table, or save it as CSV.",
                line=line,
            )
            skip = Choice(_("Use only what is shown"), {"rows": {**options.rows, line: "ignored"}})
            return InputError(message, [skip] if lacks_rows else [])
    return None
