"""The worksheets of an xlsx, xls or ods file."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import python_calamine as calamine

from pycore.common.messages import _
from pycore.reading.load.archives import Merge, SheetFacts, opened_archive
from pycore.reading.load.files import ZIP, locked, unreadable
from pycore.reading.load.grid import Grid
from pycore.reading.load.limits import check_cells
from pycore.reading.load.objects import grid_of_rows
from pycore.reading.results import File, Note
from pycore.reading.wording import listing

_TOO_MANY_CELLS = r"(\d+) cells requested"
#: The stream of an encrypted xlsx, and the record that follows the start of an encrypted xls.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le") + rb"|\x09\x08\x10\x00.{16}(?:\x86\x00\x00\x00)?\x2f\x00"


class Workbook:
    def __init__(self, file: File) -> None:
        self._file = file
        content, facts = opened_archive(file) if file.content.startswith(ZIP) else (file.content, [])
        with _faults_named(file):
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        self._facts = dict(zip(self._book.sheet_names, facts, strict=False))
        sheets = [it for it in self._book.sheets_metadata if it.typ == calamine.SheetTypeEnum.WorkSheet]
        visible = [it for it in sheets if it.visible == calamine.SheetVisibleEnum.Visible]
        self.names = tuple(sheet.name for sheet in visible or sheets)

    def grid(self, name: str) -> Grid:
        facts = self._facts.get(name, SheetFacts())
        with _faults_named(self._file):
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=facts.merges is None)
        last_row, last_column = sheet.end or (0, 0)
        check_cells((last_row + 1) * (last_column + 1))
        grid = grid_of_rows(sheet.iter_rows() if sheet.end else [])
        _fill_merges(grid, sheet.merged_cell_ranges if facts.merges is None else facts.merges)
        if facts.lines:
            grid = grid._replace(lines=np.array(facts.lines[: len(grid.cells)], np.int32))
        if hidden := grid.lines[np.isin(grid.lines, facts.hidden_lines) & grid.cells.any(axis=1)].tolist():
            message = _(
                "Hidden rows were read like the others: {lines}.", lines=listing(list(map(str, hidden)))
            )
            grid = grid.noted(Note("doubt", message))
        return grid


@contextmanager
def _faults_named(file: File) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # Some damage makes the library panic, with an exception that cannot be imported.
        if not isinstance(error, calamine.CalamineError) and type(error).__name__ != "PanicException":
            raise
        if requested := re.search(_TOO_MANY_CELLS, str(error)):
            check_cells(int(requested[1]))
        raise (locked if re.search(_ENCRYPTED, file.content, re.DOTALL) else unreadable)(file) from None


def _fill_merges(grid: Grid, merges: list[Merge]) -> None:
    """A merged cell says the same in all of its range, unless it is a title or only makes room."""
    if not merges:
        return
    filled = grid.cells > 0
    in_rows, in_columns = filled.sum(axis=1), filled.sum(axis=0)
    # Ranges never overlap in a sound workbook, so together they are no larger than the sheet.
    room = grid.cells.size
    for (top, left), (bottom, right) in merges:
        rows, columns = slice(top, bottom + 1), slice(left, right + 1)
        cells = grid.cells[rows, columns]
        if cells.size and in_rows[top] > 1 and (room := room - cells.size) >= 0:
            cells[(cells == 0) & np.outer(in_rows[rows], in_columns[columns] > 0).astype(bool)] = cells[0, 0]
