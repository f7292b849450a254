"""A table's frames as a design records them, and the table that a stored design describes."""

from collections.abc import Sequence

import numpy as np

from pycore.reading import explain
from pycore.reading.design import Design, IgnoredRow, Sheet
from pycore.reading.labels.spelling import fold
from pycore.reading.load import Book
from pycore.reading.load.grid import Grid
from pycore.reading.table import Frame, FramedTable, Part


def sheets_of(table: FramedTable) -> tuple[Sheet, ...]:
    return tuple(
        Sheet(
            part.name,
            part.tab,
            tuple(int(part.grid.lines[row]) for row in part.frame.header),
            tuple(
                _ignored_row(part.grid, row, why == explain.CHOSEN) for row, why in part.frame.ignored.items()
            ),
            tuple(place + 1 for place in part.places),
        )
        for part in table.parts
    )


def _ignored_row(grid: Grid, row: int, is_like_data: bool) -> IgnoredRow:
    """A total is known by its name alone, since its figures change with the data."""
    filled = np.flatnonzero(grid.cells[row])
    end = int(filled[-1 if is_like_data else 0]) + 1 if len(filled) else grid.cells.shape[1]
    return IgnoredRow(int(grid.lines[row]), tuple(grid.row(row)[:end]))


def table_of(books: Sequence[Book], design: Design) -> FramedTable:
    parts = []
    for sheet, grid in zip(design.sheets, _grids(books, design), strict=True):
        header = tuple(np.flatnonzero(np.isin(grid.lines, sheet.header_lines)).tolist())
        rows = sorted(row for ignored in sheet.ignored_rows for row in _find(grid, ignored))
        frame = Frame(header, {row: explain.SAVED for row in rows if row not in header})
        parts.append(
            Part(sheet.name, sheet.tab, grid, frame, tuple(number - 1 for number in sheet.column_numbers))
        )
    table = FramedTable(parts)
    for at in range(max(table.width, len(design.columns))):
        found = table.header(at) if at < table.width else ""
        if at >= len(design.columns):
            if found or table.grid.cells[table.body, at].any():
                raise explain.new_column(table.name(at))
        elif fold(found) != fold(design.columns[at].header) or (
            at >= table.width and design.columns[at].role != "ignored"
        ):
            raise explain.lost_column(design.columns[at].header or str(at + 1))
    return table


def _grids(books: Sequence[Book], design: Design) -> list[Grid]:
    """A lone table may come under any name. Several are told apart by theirs."""
    if len(books) == len(design.sheets) == len(books[0].grids) == 1:
        return list(books[0].grids.values())
    by_name = {book.name: book for book in books}
    grids = []
    for sheet in design.sheets:
        book, tab = (books[0], sheet.name) if len(books) == 1 else (by_name.get(sheet.name), sheet.tab)
        if book is None or (tab not in book.grids and (len(book.grids) != 1 or len(books) == 1)):
            raise explain.lost_sheet(sheet.name)
        grids.append(book.grids.get(tab) or next(iter(book.grids.values())))
    if len(books) > len(grids):
        raise explain.lost_sheet(
            next(name for name in by_name if name not in {it.name for it in design.sheets})
        )
    return grids


def _find(grid: Grid, ignored: IgnoredRow) -> list[int]:
    begins = list(ignored.begins)
    row = int(np.searchsorted(grid.lines, ignored.line))
    if row < len(grid.lines) and grid.row(row)[: len(begins)] == begins:
        return [row]
    if not 0 < len(begins) <= grid.cells.shape[1]:
        return []
    codes = [code for code, text in enumerate(grid.texts) if text.strip() == begins[-1]]
    rows = np.flatnonzero(np.isin(grid.cells[:, len(begins) - 1], codes))
    nearest = rows[np.argsort(abs(grid.lines[rows] - ignored.line), kind="stable")].tolist()
    return next(([row] for row in nearest if grid.row(row)[: len(begins)] == begins), [])
