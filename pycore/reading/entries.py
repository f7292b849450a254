"""A plan carried out: each variable's cells, with the subject and the rater that they belong to."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import Message, _
from pycore.common.ratings import Codes
from pycore.reading.keys import filled_down
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.spelling import meaning
from pycore.reading.load.grid import distinct
from pycore.reading.load.limits import LIMITS, check_ratings
from pycore.reading.names import LongKeys, identify, long_keys, repeated_names
from pycore.reading.results import Note
from pycore.reading.sample import Indices, numbers_in
from pycore.reading.table import Member, Plan, Table
from pycore.reading.wording import at_row, brief, rows_choice


def entries_by_variable(table: Table, plan: Plan) -> Iterator[tuple[str, Entries]]:
    parts = {"": table.body}
    if plan.variable is not None:
        names, index = identify(table.grid, filled_down(table.codes(plan.variable)), loosely=True)
        _check_variables(len(names))
        order = np.argsort(index, kind="stable")
        rows = np.split(table.body[order], np.cumsum(np.bincount(index))[:-1])
        parts = dict(zip(unique_names(names), rows, strict=True))
    _check_variables(len(parts) * len(plan.groups))
    total = 0
    for part, rows_of_part in parts.items():
        reader = _Rows(table, plan, rows_of_part)
        for group, members in plan.groups.items():
            entries = reader.entries(members)
            total += len(entries.subject)
            check_ratings(total)
            yield ": ".join(filter(None, (part, group))), entries


def _check_variables(variables: int) -> None:
    if variables > LIMITS.variables:
        raise InputError(_("The table has more than the limit of {limit} variables.", limit=LIMITS.variables))


class _Rows:
    """The rows of one part of the table. What names them is worked out once for all its variables."""

    def __init__(self, table: Table, plan: Plan, rows: Indices) -> None:
        self.table, self.plan, self.grid = table, plan, table.grid
        if plan.frequency is not None and plan.format == "ratings":
            rows = np.repeat(rows, self._whole_numbers(rows, [plan.frequency]).ravel())
        self.rows = rows
        self.lines = table.lines[rows]
        self._row_names = cache(self._name_rows)
        self._long_keys = cache(self._find_long_keys)

    def entries(self, members: list[Member]) -> Entries:
        columns, names = [member.column for member in members], [member.name for member in members]
        if self.plan.format == "crosstab":
            return self._cross_table(columns, names)
        cells = self._cells(self.rows, columns)
        if self.plan.format == "long":
            return self._long(cells[:, 0])
        down = self._row_names()
        if not self.plan.transposed:
            entries = self._wide(cells, down, self.lines, names)
            entries.notes += repeated_names(down) if self.plan.subject else []
            return entries
        header = self.table.frame.header
        first_line = self.table.lines[header[-1]] if header else self.lines[0]
        subjects = [name or str(number) for number, name in enumerate(names, 1)]
        return self._wide(cells.T, subjects, np.full(len(names), first_line, np.int32), down)

    def _cells(self, rows: Indices, columns: list[int]) -> Codes:
        return (
            self.grid.cells[:, columns][rows]
            if len(rows) > len(self.grid.cells) / 4
            else self.grid.cells[rows][:, columns]
        )

    def _key_codes(self, column: int) -> Codes:
        whole = filled_down(self.table.codes(column))
        return whole if self.rows is self.table.body else whole[np.searchsorted(self.table.body, self.rows)]

    def _name_rows(self) -> list[str]:
        plan = self.plan
        columns = plan.subject or ([] if plan.rater is None else [plan.rater])
        if not columns:
            return list(map(str, range(1, len(self.rows) + 1)))
        if len(columns) > 1:
            return list(
                map(" / ".join, zip(*(self.grid.spell(self._key_codes(at)) for at in columns), strict=True))
            )
        names = self.grid.spell(self.grid.cells[self.rows, columns[0]])
        return [name or str(number) for number, name in enumerate(names, 1)] if "" in names else names

    def _wide(self, cells: Codes, subjects: list[str], lines: Codes, across: list[str]) -> Entries:
        if self.plan.format == "counts":
            return self._counts(cells, subjects, lines, across)
        filled = cells > 0
        check_ratings(np.count_nonzero(filled) / 2)
        found, spelling = distinct(cells[filled])
        subject = np.repeat(np.arange(len(cells), dtype=np.int32), filled.sum(axis=1))
        rater = np.broadcast_to(np.arange(cells.shape[1], dtype=np.int32), cells.shape)[filled]
        spellings = list(map(self.grid.texts.__getitem__, found.tolist()))
        return Entries(subjects, lines, spellings, subject, spelling, unique_names(across), rater)

    def _counts(self, cells: Codes, subjects: list[str], lines: Codes, categories: list[str]) -> Entries:
        numbers = numbers_in(self.grid, cells)
        bad = ~(numbers >= 0) | (numbers != np.floor(numbers))
        subject, category = (it.astype(np.int32) for it in np.nonzero((numbers > 0) & ~bad))
        names = [name or str(number) for number, name in enumerate(categories, 1)]
        entries = Entries(
            subjects, lines, names, subject, category, count=numbers[subject, category], declared=True
        )
        rows = np.flatnonzero(bad.any(axis=1))
        codes = cells[rows, bad[rows].argmax(axis=1)] if len(rows) else np.zeros(0, np.int32)
        reason = cache(lambda code: _not_a_count(self.grid.texts[code]))
        entries.bad_rows = dict(zip(rows.tolist(), map(reason, codes.tolist()), strict=True))
        if len(rows):
            entries.problem = InputError(
                at_row(int(lines[rows[0]]), subjects[rows[0]], entries.bad_rows[int(rows[0])])
            )
        elif (abs(numbers.sum(axis=1) - 100) <= 1).all():
            message = _(
                "The rows add up to 100, as percentages do. Kappa needs the numbers of raters: "
                "with percentages, it and its test come out wrong."
            )
            if any("%" in text for text in self.grid.spell(cells[0])):
                entries.problem = InputError(message)
            else:
                entries.notes.append(Note("doubt", message))
        return entries

    def _whole_numbers(self, rows: Indices, columns: list[int]) -> Indices:
        """Cells that say how many times something occurred."""
        cells = self._cells(rows, columns)
        numbers = numbers_in(self.grid, cells)
        for row, column in np.argwhere(~(numbers >= 0) | (numbers != np.floor(numbers)))[:1].tolist():
            reason = _not_a_count(self.grid.texts[cells[row, column]])
            name = self.grid.row(rows[row])[self.table.columns[0]]
            raise PlanError(at_row(int(self.table.lines[rows[row]]), name, reason))
        check_ratings(2 * numbers.sum())
        return numbers.astype(np.intp)

    def _cross_table(self, columns: list[int], across: list[str]) -> Entries:
        counts = self._whole_numbers(self.rows, columns)
        down = self._row_names()
        across = [name or str(number) for number, name in enumerate(across, 1)]
        if not set(map(meaning, down)) & set(map(meaning, across)):
            if len(down) != len(across):
                raise PlanError(_("A cross-table needs the same categories down the side as along the top."))
            down = across = across if self.table.frame.header else down
        row, column = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), max(len(columns), 1))
        spelling = np.column_stack([row, len(down) + column]).ravel().astype(np.int32)
        subject, rater = np.divmod(np.arange(len(spelling), dtype=np.int32), 2)
        labels = list(dict.fromkeys(across + down))
        spelling = np.array([labels.index(name) for name in down + across], np.int32)[spelling]
        subjects = list(map(str, range(1, len(row) + 1)))
        return Entries(subjects, self.lines[row], labels, subject, spelling, ["1", "2"], rater, declared=True)

    def _find_long_keys(self) -> LongKeys:
        plan = self.plan
        raters = None if plan.rater is None else self._key_codes(plan.rater)
        subjects = [self._key_codes(at) for at in plan.subject]
        return long_keys(self.grid, subjects, raters, joined=plan.grouping == "sheets")

    def _long(self, cells: Codes) -> Entries:
        keys = self._long_keys()
        filled = cells > 0
        found, spelling = distinct(cells[filled])
        spellings = list(map(self.grid.texts.__getitem__, found.tolist()))
        entries = Entries(
            keys.subjects,
            self.lines[keys.first_rows],
            spellings,
            keys.subject[filled],
            spelling,
            notes=list(keys.notes),
        )
        if keys.rater is not None:
            entries.raters, entries.rater, entries.entry_lines = (
                keys.raters,
                keys.rater[filled],
                self.lines[filled],
            )
        if self.plan.frequency is not None:
            entries.count = (
                self._whole_numbers(self.rows[filled], [self.plan.frequency]).ravel().astype(np.float64)
            )
        if len(unnamed := self.rows[filled & keys.unnamed]):
            message = _(
                "Line {line} has a rating but does not name its subject or its rater.",
                line=str(self.table.lines[unnamed[0]]),
            )
            skip = rows_choice(
                _("Leave out such rows"), self.table.options, self.grid.lines[unnamed].tolist(), "ignored"
            )
            entries.problem = InputError(message, [skip])
        return entries


class PlanError(InputError):
    """The table cannot be read as planned, though its layout can be shown."""


def _not_a_count(text: str) -> Message:
    return _("{value} is not a count. Counts are whole numbers from 0 up.", value=brief(text))
