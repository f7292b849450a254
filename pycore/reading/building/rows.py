"""Whose and what each row and cell is."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from pycore.common.ratings import Codes
from pycore.reading import explain
from pycore.reading.design import SHEET_ROLES, Design
from pycore.reading.labels.spelling import MISSING_MARKS, fold
from pycore.reading.load.grid import Indices, Mask
from pycore.reading.load.limits import check_ratings
from pycore.reading.names import Named, RowNames, combined, different_rows, identify, in_parts, of_names
from pycore.reading.options import ColumnRole, ReadingOptions
from pycore.reading.sample import counts_in
from pycore.reading.table import FramedTable


class Rows:
    """The rows of one part of the table. What names them is worked out once for all its variables."""

    def __init__(self, table: FramedTable, design: Design, options: ReadingOptions, places: Indices) -> None:
        self.table, self.design, self.options, self.grid = table, design, options, table.grid
        self.places, self.rows = places, table.body[places]
        if design.format == "ratings" and (frequency := design.having("frequency")):
            self.places = np.repeat(places, self.whole_numbers(frequency[:1]).ravel())
            self.rows = table.body[self.places]
        self.lines = self.grid.lines[self.rows]
        self.named = cache(self._named)

    def keys(self, role: ColumnRole) -> list[int]:
        keys = [at for at in self.design.having(role) if not any(self.design.columns[at][2:])]
        sheet = self.table.sheet_column
        is_named = role == "occasion" and self.design.sheets[0].occasion
        return (
            [sheet, *keys]
            if sheet is not None and (SHEET_ROLES[self.design.sheets_are] == role or is_named)
            else keys
        )

    def _named(self, role: ColumnRole, loosely: bool = True) -> Named | None:
        keys = [
            identify(self.grid, self.table.key_codes(at)[self.places], loosely=loosely)
            for at in self.keys(role)
        ]
        if role in ("rater", "occasion") and keys and self.design.sheets[0].occasion:
            own = of_names([getattr(sheet, role) for sheet in self.design.sheets])
            keys[0] = own._replace(
                codes=own.codes[np.searchsorted(self.table.starts, self.rows, "right") - 1]
            )
        return in_parts(keys) if keys else None

    def cells(self, columns: Sequence[int]) -> Codes:
        rows, places = _as_slice(self.rows), _as_slice(np.array(columns))
        both_listed = not isinstance(rows, slice) and not isinstance(places, slice)
        return self.grid.cells[self.rows[:, None] if both_listed else rows, places]

    @cached_property
    def rows_repeat(self) -> bool:
        """Whether several rows can be about one subject."""
        if self.design.format == "long" or self.keys("rater") or self.keys("occasion"):
            return True
        are_parts = len(self.table.parts) > 1 and self.design.sheets_are == "parts"
        return are_parts or self.design.repeats_are_occasions

    @cached_property
    def subjects(self) -> Named | None:
        keys = self.keys("subject")
        if self.design.raters_in == "rows" and not (keys and self.design.format == "ratings"):
            return None
        if not (keys and self.rows_repeat):
            return self.one_for_each_row(keys)
        subjects, exact = self.named("subject"), self.named("subject", False)
        assert subjects and exact
        others = [*filter(None, (self.named("rater"), self.named("occasion")))]
        # Identifiers can differ in nothing but case. Merging those would make raters rate a subject twice.
        if (
            subjects.merged
            and others
            and 20 * different_rows([subjects, *others]) < 19 * different_rows([exact, *others])
        ):
            subjects = exact
        for classes in filter(None, (self.named("cluster"), self.named("subgroup") if others else None)):
            # Subjects may be numbered anew in each cluster or subgroup.
            if different_rows([classes, subjects, *others]) > different_rows([subjects, *others]):
                subjects = in_parts([classes, subjects])
        return subjects

    def one_for_each_row(self, keys: list[int]) -> Named:
        names: Sequence[str]
        if len(keys) > 1:
            columns = [self.grid.spell(self.table.key_codes(at)[self.places]) for at in keys]
            names = list(map(" / ".join, zip(*columns, strict=True)))
        else:
            names = RowNames(self.grid.texts, self.cells(keys)[:, 0] if keys else np.zeros_like(self.lines))
        return Named(names, np.arange(len(names), dtype=np.int32))

    @cached_property
    def repeated_names(self) -> list[str]:
        keys = self.keys("subject")
        if len(keys) != 1 or self.rows_repeat or self.design.raters_in == "rows":
            return []
        codes = np.flatnonzero(np.bincount(self.cells(keys)[:, 0]) > 1)
        return [name for name in self.grid.spell(codes.astype(np.int32)) if fold(name) not in MISSING_MARKS]

    @cached_property
    def raters(self) -> Named | None:
        if self.design.format == "counts":
            return None
        if self.design.raters_in == "rows" and not (self.named("variable") or self.named("occasion")):
            rows = self.one_for_each_row(self.keys("rater")).names
            return of_names(rows)
        return self.named("rater")

    @cached_property
    def repeats(self) -> Named | None:
        if not (self.design.repeats_are_occasions and self.subjects):
            return None
        pairs = combined([it.codes for it in (self.subjects, self.raters) if it])
        order = np.argsort(pairs, kind="stable")
        rank = np.empty(len(pairs), np.int32)
        rank[order] = np.arange(len(pairs)) - np.searchsorted(pairs[order], pairs[order])
        return Named([str(number + 1) for number in range(rank.max() + 1)], rank)

    def axis(self, down: Named | None, field: str, columns: list[int]) -> Named | None:
        """Each cell's subject, rater or occasion: its row's, its column's or both together."""
        parts = [] if down is None else [down._replace(codes=down.codes[:, None])]
        across = of_names([getattr(self.design.columns[at], field) for at in columns])
        if any(across.names):
            parts.append(across._replace(codes=across.codes[None, :]))
        return in_parts(parts) if parts else None

    def beside(self, role: ColumnRole, columns: list[int]) -> Named | None:
        """The subject or the rater that stands in each cell's own column of names, if it has one."""
        place_of = {getattr(self.design.columns[at], role): at for at in self.design.having(role)}
        numbers = [getattr(self.design.columns[at], role) for at in columns]
        if not all(number and number in place_of for number in numbers):
            return None
        return identify(self.grid, self.cells([place_of[number] for number in numbers]))

    def whole_numbers(self, columns: list[int]) -> Indices:
        """Cells that say how many times something occurred."""
        cells = self.cells(columns)
        numbers = counts_in(self.grid, cells, printed=True)
        for row, column in np.argwhere(~(numbers >= 0) | (numbers != np.floor(numbers)))[:1].tolist():
            name = next(filter(None, self.grid.row(self.rows[row])))
            reason = explain.not_a_count(self.grid.texts[cells[row, column]])
            raise explain.fault_at(int(self.grid.lines[self.rows[row]]), name, reason)
        check_ratings(2 * numbers.sum())
        return numbers.astype(np.intp)


def _as_slice(places: Indices) -> slice | Indices:
    """Neighbouring rows or columns need no copy."""
    is_run = len(places) and (np.diff(places) == 1).all()
    return slice(int(places[0]), int(places[-1]) + 1) if is_run else places


def picked(cells: Mask, index: Codes) -> Codes:
    """The index, which may be a row's or a column's, of each of some cells."""
    if cells.all():
        return np.broadcast_to(index, cells.shape).flatten()
    if index.shape[1] == 1 < cells.shape[1] and len(index) == len(cells):
        return np.repeat(index[:, 0], np.count_nonzero(cells, axis=1))
    return np.broadcast_to(index, cells.shape)[cells]
