"""A table's cells as integer codes, so that later steps work once per distinct text and not once per cell."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.common.arrays import gathered
from pycore.common.errors import InputError
from pycore.common.ratings import Codes
from pycore.reading.load.limits import check_cells, check_columns, check_distinct_cells
from pycore.reading.options import Separator
from pycore.reading.results import Note

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

#: Cells are interned this many at a time, which keeps their strings in the processor's cache.
CHUNK_CELLS = 30_000


class Grid(NamedTuple):
    #: (rows, columns) indices into `texts`. Code 0 is the empty cell, or one of white space.
    cells: Codes
    texts: list[str]
    #: The line on which each row starts, counted from 1.
    lines: Codes
    separator: Separator | None = None
    #: How many rows are headers, where the source says so.
    header_rows: int | None = None
    #: Whether a row without any value is a subject, as in an array, or mere spacing.
    keeps_empty_rows: bool = False
    #: Whether the first column is known to hold names, as a DataFrame's index does.
    has_index: bool = False
    #: What loading did to it, and a fault that leaves it fit to be shown but not to be analysed.
    notes: tuple[Note, ...] = ()
    problem: InputError | None = None

    def row(self, index: int) -> list[str]:
        return self.spell(self.cells[index])

    def spell(self, codes: Codes) -> list[str]:
        return list(map(str.strip, map(self.texts.__getitem__, codes.tolist())))

    def only(self, rows: Mask) -> "Grid":
        return self._replace(cells=self.cells[rows], lines=self.lines[rows])

    def noted(self, note: Note) -> "Grid":
        return self._replace(notes=(*self.notes, note))

    def respelled(self, texts: list[str]) -> "Grid":
        """With another text for each of its own. Some may now be the same."""
        builder = GridBuilder()
        codes = builder.intern("" if text.isspace() else text for text in texts)
        return self._replace(cells=gathered(codes, self.cells), texts=builder.texts())


class GridBuilder:
    def __init__(self, texts: Sequence[str] = ("",)) -> None:
        """`texts` are those of a grid whose codes are to stay."""
        self._codes: dict[str, int] = defaultdict(count(len(texts)).__next__, zip(texts, count()))
        self._cells: list[Codes] = [np.zeros(0, np.int32)]
        self._lengths: list[Codes] = [np.zeros(0, np.int32)]
        self._rows = 0
        self._width = 0

    def intern(self, texts: Iterable[str], total: int = -1) -> Codes:
        codes = np.fromiter(map(self._codes.__getitem__, texts), np.int32, total)
        check_distinct_cells(len(self._codes))
        return codes

    def add(self, codes: Codes, lengths: Codes) -> None:
        """Append rows, given their cells one after another and each row's length."""
        self._rows += len(lengths)
        self._width = max(self._width, int(lengths.max(initial=0)))
        _check_shape(self._rows, self._width)
        self._cells.append(codes)
        self._lengths.append(lengths)

    def add_block(self, codes: Codes) -> None:
        self.add(codes.ravel(), np.full(len(codes), codes.shape[1], np.int32))

    def add_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.add(self.intern(chain.from_iterable(rows)), lengths_of(rows))

    def row_lengths(self) -> Codes:
        return np.concatenate(self._lengths)

    def texts(self) -> list[str]:
        return list(self._codes)

    def grid(self) -> Grid:
        return grid_of_rows(np.concatenate(self._cells), self.row_lengths(), self.texts())


def grid_of_rows(codes: Codes, lengths: Codes, texts: list[str]) -> Grid:
    """From the rows' cells one after another, and each row's length."""
    rows, width = len(lengths), int(lengths.max(initial=0))
    _check_shape(rows, width)
    if len(codes) == rows * width:
        cells = codes.reshape(rows, width)
    else:
        cells = np.zeros((rows, width), np.int32)
        cells[np.arange(width) < lengths[:, None]] = codes
    if any(map(str.isspace, texts)):
        cells[np.fromiter(map(str.isspace, texts), np.bool_, len(texts))[cells]] = 0
    return Grid(cells, texts, np.arange(1, rows + 1, dtype=np.int32))


def _check_shape(rows: int, width: int) -> None:
    check_cells(rows * width)
    check_columns(width)


def lengths_of(rows: Sequence[Sequence[object]]) -> Codes:
    return np.fromiter(map(len, rows), np.int32, len(rows))


def distinct(codes: Codes) -> tuple[Codes, Codes]:
    """The distinct codes, ascending, and each cell's index among them. It needs no sorting."""
    flat = codes.ravel().astype(np.intp)
    present = np.bincount(flat) > 0
    index = np.cumsum(present, dtype=np.int32) - np.int32(1)
    return np.flatnonzero(present).astype(np.int32), gathered(index, flat).reshape(codes.shape)


def first_places(index: Codes | Indices, size: int) -> Codes:
    """Where each of the values 0 to size - 1 first stands in `index`."""
    places = np.full(size, len(index), np.int32)
    np.minimum.at(places, index, np.arange(len(index), dtype=np.int32))
    return places
