"""The grids in use as one table, with a header for each column and a body of rows."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from pycore.common.messages import Message
from pycore.common.ratings import Codes
from pycore.reading.labels.spelling import tidy
from pycore.reading.load.grid import Grid, GridBuilder, Indices, Mask


class Frame(NamedTuple):
    """Which rows of a grid are no data."""

    header: tuple[int, ...]
    ignored: Mapping[int, Message]


class Part(NamedTuple):
    """One sheet or file."""

    name: str
    #: The workbook's sheet, where `name` is a file's.
    tab: str
    grid: Grid
    frame: Frame = Frame((), {})
    #: Where each of its columns stands in the table, unless all keep their places.
    places: tuple[int, ...] = ()

    def place_of(self, column: int) -> int:
        return self.places[column] if column < len(self.places) else column

    def titles(self) -> list[tuple[str, str]]:
        """Each column's name in the upper header row, carried on over merged cells, and in the lower one."""
        rows = [list(map(tidy, self.grid.row(row))) for row in self.frame.header[-2:]]
        blank = [""] * self.grid.cells.shape[1]
        lower = rows[-1] if rows else blank
        for row in self.frame.ignored:
            # pandas prints the index's name under the corner, where the name of the columns may stand.
            if rows and row == self.frame.header[-1] + 1 and not (lower[0] or self.grid.cells[row, 1:].any()):
                lower[0] = tidy(self.grid.row(row)[0])
        if len(rows) < 2:
            return list(zip(blank, lower, strict=True))
        return [
            (over if name and name != over else "", name or above)
            for above, over, name in zip(rows[0], carried_on(rows[0]), lower, strict=True)
        ]

    def body(self) -> Indices:
        is_data = written(self.grid)
        if self.grid.keeps_empty_rows:
            is_data[max(self.frame.header, default=-1) + 1 :] = True
        is_data[[*self.frame.header, *self.frame.ignored]] = False
        return np.flatnonzero(is_data)


class FramedTable:
    """Several parts are stacked, with one more column at the end that names each row's part."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = parts
        self.titles = [part.titles() for part in parts]
        titles: dict[int, tuple[str, str]] = {}
        for part, own in zip(parts[::-1], self.titles[::-1], strict=True):
            titles |= {part.place_of(at): title for at, title in enumerate(own)}
        #: How many columns the user can see.
        self.width = max(titles, default=-1) + 1
        self.sheet_column = self.width if len(parts) > 1 else None
        listed = [titles.get(at, ("", "")) for at in range(self.width + (len(parts) > 1))]
        self.upper_names = [upper for upper, _name in listed]
        self.names = [name for _upper, name in listed]
        #: The row at which each part starts.
        self.starts = list(accumulate((len(part.grid.cells) for part in parts[:-1]), initial=0))
        self.grid = parts[0].grid if len(parts) == 1 else self._stacked()
        self.body = np.concatenate([at + part.body() for at, part in zip(self.starts, parts, strict=True)])
        self.has_header = bool(parts[0].frame.header)
        #: A column's cells in the body, as names: a merged cell names all of its rows.
        self.key_codes = cache(self._key_codes)

    def header(self, column: int) -> str:
        return ": ".join(filter(None, (self.upper_names[column], self.names[column])))

    def name(self, column: int) -> str:
        return self.header(column) or str(column + 1)

    def row_keys(self, rows: Indices) -> list[int]:
        """What the `rows` option calls these rows."""
        before = np.array(lines_before(self.parts))[np.searchsorted(self.starts, rows, "right") - 1]
        return list((self.grid.lines[rows] + before).tolist())

    def _key_codes(self, column: int) -> Codes:
        codes: Codes = self.grid.cells[self.body, column]
        named = codes > 0
        # A few gaps are names left out.
        if not named[:1].all() or 3 * np.count_nonzero(named) > 2 * len(named):
            return codes
        return codes[np.maximum.accumulate(np.where(named, np.arange(len(codes)), 0))]

    def _stacked(self) -> Grid:
        builder = GridBuilder()
        for part in self.parts:
            cells = np.zeros((len(part.grid.cells), self.width + 1), np.int32)
            places = list(map(part.place_of, range(part.grid.cells.shape[1])))
            cells[:, places] = builder.intern(part.grid.texts)[part.grid.cells]
            cells[:, -1] = builder.intern([part.name])[0]
            builder.add_block(cells)
        return builder.grid()._replace(lines=np.concatenate([part.grid.lines for part in self.parts]))


def written(grid: Grid) -> Mask:
    """Whether each row holds anything. Most do in their first cell."""
    found = np.asarray(grid.cells[:, :1].any(axis=1))
    rest = np.flatnonzero(~found)
    found[rest] = grid.cells[rest].any(axis=1)
    return found


def lines_before(parts: Sequence[Part]) -> list[int]:
    """The `rows` option numbers lines on from one part to the next."""
    return list(accumulate((int(part.grid.lines.max(initial=0)) for part in parts[:-1]), initial=0))


def carried_on(names: list[str]) -> list[str]:
    carried = [""]
    for name in names:
        carried.append(carried[-1] if not name or name.startswith("Unnamed: ") else name)
    return carried[1:]
