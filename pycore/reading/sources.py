"""Any kind of input into one table: choosing a workbook's sheet, or joining sheets or files."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading.frame import find_frame
from pycore.reading.joining import Sheets
from pycore.reading.labels.categories import unique_names
from pycore.reading.load.delimited import grid_of_text
from pycore.reading.load.files import text_of
from pycore.reading.load.workbooks import Workbook
from pycore.reading.load.grid import Grid
from pycore.reading.load.limits import LIMITS, check_cells, check_ratings, check_size
from pycore.reading.load.objects import grid_of_object
from pycore.reading.options import ReadingOptions
from pycore.reading.planning import make_plan
from pycore.reading.results import File, Note
from pycore.reading.table import Table
from pycore.reading.wording import NAMED, listing

_SEPARATOR = re.compile(r"[;\t]|\D,|,.*,")


class Source(NamedTuple):
    table: Table
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    #: Whether the table is several sheets or files, which its first column names.
    joined: bool = False
    notes: tuple[Note, ...] = ()
    problem: InputError | None = None


def open_source(source: object, options: ReadingOptions) -> Source:
    if isinstance(source, File):
        return _of_file(source, options)
    if isinstance(source, str):
        check_size(len(source))
        return Source(_table(_grid_of_text(source, options), options))
    if isinstance(source, list | tuple) and source and all(isinstance(file, File) for file in source):
        return _of_files(list(source), options) if len(source) > 1 else _of_file(source[0], options)
    return Source(_table(grid_of_object(source), options))


def _table(grid: Grid, options: ReadingOptions) -> Table:
    if grid.cells.shape[1] == 1 and options.separator == "auto":
        # A spreadsheet that expects another separator puts each whole line of a CSV file into one cell.
        lines = grid.spell(grid.cells[:, 0])
        if sum(map(bool, map(_SEPARATOR.search, lines[:50]))) > 0.8 * len(lines[:50]):
            grid = grid_of_text("\n".join(lines), None)
    return Table(grid, find_frame(grid, options), options)


def _grid_of_text(text: str, options: ReadingOptions) -> Grid:
    separator = None if options.separator == "auto" else options.separator
    if len(text) > 2 * LIMITS.ratings and options == ReadingOptions(lang=options.lang, format=options.format):
        check_ratings(_fewest_ratings(text, options))
    return grid_of_text(text, separator)


def _fewest_ratings(text: str, options: ReadingOptions) -> float:
    """A low estimate from excerpts, so that a text far over the limit is refused before it is read."""
    pieces = [text[start : start + 8000].split("\n") for start in range(0, len(text), len(text) // 20)]
    excerpt = "\n".join([pieces[0][0], *(line for lines in pieces for line in lines[1:-1])])
    if '"' in excerpt or excerpt.count("\n") < 20 or not excerpt.strip():
        return 0
    table = _table(grid_of_text(excerpt, None), options)
    columns = [member.column for group in make_plan(table).groups.values() for member in group]
    return (
        0.8
        * float(table.sample.present[:, columns].mean() if columns and len(table.sample) else 0)
        * len(columns)
        * text.count("\n")
    )


def _of_file(file: File, options: ReadingOptions) -> Source:
    text = text_of(file, options)
    if text is not None:
        return Source(_table(_grid_of_text(text, options), options))
    book = Workbook(file)
    if options.sheet is not None and options.grouping != "sheets":
        return Source(_table(_chosen_sheet(book, options.sheet), options), book.names, options.sheet)
    grids = _written_sheets(book)
    if len(grids) > 1 and options.grouping in ("auto", "sheets"):
        sheets = Sheets(grids, options)
        coders = sheets.coders()
        if options.grouping == "sheets" or (len(coders) > 1 and not sheets.hold_raters(coders)):
            coders = coders if len(coders) > 1 else list(grids)
            others = [name for name in grids if name not in coders]
            notes = [Note("ignored", _("These sheets were left out: {sheets}.", sheets=listing(others)))]
            return _joined(sheets, coders)._replace(sheets=book.names, notes=tuple(notes if others else []))
    name = _main_sheet(grids)
    source = Source(_table(grids[name], options), book.names, name)
    if others := [other for other in grids if other != name]:
        message = _(
            "Sheet {sheet} was read. The workbook also has: {sheets}.", sheet=name, sheets=listing(others)
        )
        choices = [Choice(_("Read sheet {sheet}", sheet=other), {"sheet": other}) for other in others[:NAMED]]
        return source._replace(notes=(Note("doubt", message, tuple(choices)),))
    return source


def _chosen_sheet(book: Workbook, name: str) -> Grid:
    if name not in book.names:
        raise InputError(
            _("There is no sheet {sheet}. The sheets are: {sheets}.", sheet=name, sheets=listing(book.names))
        )
    return book.grid(name)


def _written_sheets(book: Workbook) -> dict[str, Grid]:
    grids: dict[str, Grid] = {}
    for name in book.names:
        grid = book.grid(name)
        if any(map(str.strip, grid.texts)):
            grids[name] = grid
            check_cells(sum(it.cells.size for it in grids.values()))
    if not grids:
        raise InputError(_("There are no ratings to read."))
    return grids


def _main_sheet(grids: dict[str, Grid]) -> str:
    """The first sheet that is much like a table of ratings: cells that repeat, as instructions do not."""
    repeats = {name: int((grid.cells > 0).sum()) - len(grid.texts) for name, grid in grids.items()}
    return next(
        name for name in grids if repeats[name] >= min(max(repeats.values()) / 4, max(repeats.values()))
    )


def _of_files(files: list[File], options: ReadingOptions) -> Source:
    check_size(sum(len(file.content) for file in files))
    names = unique_names([PurePosixPath(file.name.replace("\\", "/")).stem for file in files])
    grids = {}
    for name, file in zip(names, files, strict=True):
        if (text := text_of(file, options)) is not None:
            grids[name] = _grid_of_text(text, options)
        elif options.sheet is not None:
            grids[name] = _chosen_sheet(Workbook(file), options.sheet)
        else:
            sheets = _written_sheets(Workbook(file))
            grids[name] = sheets[_main_sheet(sheets)]
        if not any(map(str.strip, grids[name].texts)):
            raise InputError(_("{file} is empty.", file=file.name))
    joined = Sheets(grids, options)
    source = _joined(joined, names)
    if not source.problem and options.grouping == "auto" and joined.hold_raters(names):
        message = _(
            "Each of these files seems to hold several raters. Open one at a time, or use one file per coder."
        )
        return source._replace(
            problem=InputError(message, [Choice(_("Each file is one coder"), {"grouping": "sheets"})])
        )
    return source


def _joined(sheets: Sheets, names: list[str]) -> Source:
    table = sheets.stacked(names)
    if not table.chosen("subject"):
        table.roles.setdefault(1, "subject")
    table.roles[0] = "rater"
    return Source(table, joined=True, problem=sheets.unjoinable(names))
