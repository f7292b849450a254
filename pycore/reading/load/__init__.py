"""Text, files and Python objects into grids of cells. Nothing here guesses what a row or a column means."""

from pathlib import PurePosixPath
from typing import NamedTuple

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.labels.categories import unique_names
from pycore.reading.load.delimited import grid_of_text
from pycore.reading.load.files import Workbook, text_of
from pycore.reading.load.grid import Grid
from pycore.reading.load.limits import check_cells, check_size
from pycore.reading.load.objects import grid_of_object
from pycore.reading.options import ReadingOptions
from pycore.reading.results import File, Note
from pycore.reading.wording import listing


class Book(NamedTuple):
    """One file, or the pasted text or the object."""

    #: The file's name without its ending, unlike any other's. Empty where there is no file.
    name: str
    #: The sheet that the options name, or else all that hold anything. What is no workbook has one, named "".
    grids: dict[str, Grid]
    #: Every sheet that could be chosen.
    sheets: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


def load(source: object, options: ReadingOptions) -> list[Book]:
    files = [source] if isinstance(source, File) else source
    separator = None if options.separator == "auto" else options.separator
    if isinstance(source, str):
        check_size(len(source))
        return [Book("", {"": grid_of_text(source, separator)})]
    if not (isinstance(files, list | tuple) and files and all(isinstance(file, File) for file in files)):
        return [Book("", {"": grid_of_object(source)})]
    check_size(sum(len(file.content) for file in files))
    names = unique_names([PurePosixPath(file.name.replace("\\", "/")).stem for file in files])
    books = []
    for name, file in zip(names, files, strict=True):
        if (text := text_of(file, options)) is not None:
            books.append(Book(name, {"": grid_of_text(text, separator)}))
            continue
        book = Workbook(file)
        if options.sheet not in (None, *book.names):
            raise InputError(
                _(
                    "There is no sheet {sheet}. The sheets are: {sheets}.",
                    sheet=options.sheet,
                    sheets=listing(book.names),
                )
            )
        grids = {sheet: book.grid(sheet) for sheet in ([options.sheet] if options.sheet else book.names)}
        check_cells(sum(grid.cells.size for grid in grids.values()))
        written = {sheet: grid for sheet, grid in grids.items() if grid.cells.any()}
        books.append(Book(name, written or grids, book.names))
    return books
