"""Text, files and Python objects into grids of cells. Nothing here guesses what a row or a column means."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.labels.categories import unique_names
from pycore.reading.load.delimited import grid_of_text
from pycore.reading.load.exports import as_plain_table
from pycore.reading.load.files import text_of
from pycore.reading.load.grid import Grid
from pycore.reading.load.limits import check_cells, check_size
from pycore.reading.load.mending import cut_short
from pycore.reading.load.objects import grid_of_object
from pycore.reading.load.packed import unpacked
from pycore.reading.options import ReadingOptions
from pycore.reading.results import File, Note

#: Whatever stands before JSON that was copied from a page or a program, and then its start.
_JSON = r'\ufeff?\s*+(?:(?:```|//).*\s++)*(?=(?:\[\s*)*\{\s*(?:"|\}|$)|\[\s*\[\s*\[|\[\s*\]\s*$)'
_SEPARATOR = r"[;\t]|\D,|,.*,"
_JUDGED_LINES = 50


class Book(NamedTuple):
    """One file, or the pasted text or the object."""

    #: The file's name without its ending, unlike any other's. Empty where there is no file.
    name: str
    #: The sheet that the options name, if there is one of that name, or else all that hold anything.
    #: What is no workbook has one, named "".
    grids: dict[str, Grid]
    #: Every sheet that could be chosen.
    sheets: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


def load(source: object, options: ReadingOptions) -> list[Book]:
    if isinstance(source, str):
        check_size(len(source))
        return [Book("", {"": _of_text(source, options)})]
    files = [source] if isinstance(source, File) else source
    if not (isinstance(files, list | tuple) and files and all(isinstance(file, File) for file in files)):
        return [Book("", {"": _finished(grid_of_object(source), options)})]
    check_size(sum(len(file.content) for file in files))
    names = unique_names([PurePosixPath(file.name.replace("\\", "/")).stem for file in files])
    books = []
    for name, file in zip(names, files, strict=True):
        text = text_of(file, options)
        book = (
            _of_workbook(name, file, options) if text is None else Book(name, {"": _of_text(text, options)})
        )
        if len(files) > 1 and book.grids and not any(grid.cells.any() for grid in book.grids.values()):
            raise InputError(_("{file} is empty.", file=file.name))
        books.append(book)
        check_cells(sum(grid.cells.size for book in books for grid in book.grids.values()))
    return books


def _of_text(text: str, options: ReadingOptions) -> Grid:
    if options.separator == "auto" and (before := re.match(_JSON, text[:10_000])):
        from pycore.reading.load.records import grid_of_json

        return _finished(
            grid_of_json("\n" * before[0].count("\n") + text[before.end() :].rstrip("`\r\n")), options
        )
    grid = _finished(grid_of_text(text, None if options.separator == "auto" else options.separator), options)
    return grid._replace(problem=grid.problem or cut_short(grid, options))


def _finished(grid: Grid, options: ReadingOptions) -> Grid:
    if grid.cells.shape[1] == 1 and not grid.header_rows and options.separator == "auto":
        # A spreadsheet that expects another separator puts each whole line of a CSV file into one cell.
        first = grid.spell(grid.cells[:_JUDGED_LINES, 0])
        if sum(bool(re.search(_SEPARATOR, line)) for line in first) > 0.8 * len(first):
            grid = grid_of_text("\n".join(grid.spell(grid.cells[:, 0])), None)
    grid = as_plain_table(grid)
    return grid if grid.problem else unpacked(grid, lists_are_sets=options.labels.level == "sets")


def _of_workbook(name: str, file: File, options: ReadingOptions) -> Book:
    from pycore.reading.load.workbooks import Workbook

    book = Workbook(file)
    grids: dict[str, Grid] = {}
    refused: dict[str, InputError] = {}
    for sheet in (it for it in book.names if options.sheet in (None, it)):
        try:
            grid = book.grid(sheet)
            check_cells(grid.cells.size + sum(it.cells.size for it in grids.values()))
            grids[sheet] = _finished(grid, options)
        except InputError as error:
            refused[sheet] = error
    written = {sheet: grid for sheet, grid in grids.items() if grid.cells.any()}
    if refused and not written:
        raise next(iter(refused.values()))
    notes = (
        Note("doubt", _("Sheet {sheet} was left out. {reason}", sheet=sheet, reason=error.message))
        for sheet, error in refused.items()
    )
    return Book(name, written or grids, book.names, tuple(notes))
