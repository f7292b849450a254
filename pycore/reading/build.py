"""A table and its design into each variable's entries. Nothing is guessed here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.common.ratings import Codes, Factor, Reference
from pycore.reading import explain
from pycore.reading.design import SHEET_ROLES, Design
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.spelling import MISSING_MARKS, fold, meaning
from pycore.reading.load.grid import Indices, Mask, distinct, first_places
from pycore.reading.load.limits import LIMITS, check_ratings
from pycore.reading.names import Named, combined, different_rows, identify, in_parts, of_names, sides
from pycore.reading.options import ColumnRole, ReadingOptions
from pycore.reading.sample import counts_in
from pycore.reading.table import Table
from pycore.reading.vocabulary import UNTICKED


@dataclass(eq=False)
class Built:
    name: str
    entries: Entries
    rows: Indices
    columns: list[int]
    #: Each cell's subject. It has one column where rows are subjects, and one row where columns are.
    subject: Codes
    #: Names that several subjects have.
    repeated: Sequence[str] = ()


def build(table: Table, design: Design, options: ReadingOptions) -> Iterator[Built]:
    groups: dict[str, list[int]] = {}
    for at in design.having("rating"):
        groups.setdefault(design.columns[at].variable, []).append(at)
    whole = _Rows(table, design, options, np.arange(len(table.body)))
    parts = {"": whole}
    if variables := whole.named("variable"):
        _check_variables(len(variables.names))
        places = np.split(
            np.argsort(variables.codes, kind="stable"), np.cumsum(np.bincount(variables.codes))[:-1]
        )
        parts = {
            name: _Rows(table, design, options, it)
            for name, it in zip(unique_names(variables.names), places, strict=True)
        }
    _check_variables(len(parts) * len(groups))
    total = 0
    for part, rows in parts.items():
        for group, columns in groups.items():
            built = rows.cross_table(columns) if design.format == "crosstab" else rows.built(group, columns)
            total += len(built.entries.subject)
            check_ratings(total)
            built.name = ": ".join(filter(None, (part, group)))
            yield built


def _check_variables(variables: int) -> None:
    if variables > LIMITS.variables:
        raise InputError(_("The table has more than the limit of {limit} variables.", limit=LIMITS.variables))


class _Rows:
    """The rows of one part of the table. What names them is worked out once for all its variables."""

    def __init__(self, table: Table, design: Design, options: ReadingOptions, places: Indices) -> None:
        self.table, self.design, self.options, self.grid = table, design, options, table.grid
        self.places, self.rows = places, table.body[places]
        if design.format == "ratings" and (frequency := design.having("frequency")):
            self.places = np.repeat(places, self._whole_numbers(frequency[:1]).ravel())
            self.rows = table.body[self.places]
        self.lines = self.grid.lines[self.rows]
        self.named = cache(self._named)

    def _keys(self, role: ColumnRole) -> list[int]:
        keys = [at for at in self.design.having(role) if not any(self.design.columns[at][2:])]
        sheet = self.table.sheet_column
        return [sheet, *keys] if sheet is not None and SHEET_ROLES[self.design.sheets_are] == role else keys

    def _named(self, role: ColumnRole, loosely: bool = True) -> Named | None:
        keys = [
            identify(self.grid, self.table.key_codes(at)[self.places], loosely=loosely)
            for at in self._keys(role)
        ]
        return in_parts(keys) if keys else None

    def _cells(self, columns: Sequence[int]) -> Codes:
        rows, places = _as_slice(self.rows), _as_slice(np.array(columns))
        both_listed = not isinstance(rows, slice) and not isinstance(places, slice)
        return self.grid.cells[self.rows[:, None] if both_listed else rows, places]

    @cached_property
    def _rows_repeat(self) -> bool:
        """Whether several rows can be about one subject."""
        if self.design.format == "long" or self._keys("rater") or self._keys("occasion"):
            return True
        return len(self.table.parts) > 1 and self.design.sheets_are == "parts"

    @cached_property
    def _subjects(self) -> Named | None:
        keys = self._keys("subject")
        if self.design.raters_in == "rows" and not (keys and self.design.format == "ratings"):
            return None
        if not (keys and self._rows_repeat):
            return self._one_for_each_row(keys)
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

    def _one_for_each_row(self, keys: list[int]) -> Named:
        if len(keys) > 1:
            columns = [self.grid.spell(self.table.key_codes(at)[self.places]) for at in keys]
            names = list(map(" / ".join, zip(*columns, strict=True)))
        else:
            names = self.grid.spell(self._cells(keys)[:, 0]) if keys else [""] * len(self.rows)
        names = [name or str(number) for number, name in enumerate(names, 1)] if "" in names else names
        return Named(names, np.arange(len(names), dtype=np.int32))

    @cached_property
    def _repeated_names(self) -> list[str]:
        keys = self._keys("subject")
        if len(keys) != 1 or self._rows_repeat or self.design.raters_in == "rows":
            return []
        codes = np.flatnonzero(np.bincount(self._cells(keys)[:, 0]) > 1)
        return [name for name in self.grid.spell(codes.astype(np.int32)) if fold(name) not in MISSING_MARKS]

    @cached_property
    def _raters(self) -> Named | None:
        if self.design.format == "counts":
            return None
        if self.design.raters_in == "rows" and not (self.named("variable") or self.named("occasion")):
            rows = self._one_for_each_row(self._keys("rater")).names
            return of_names(rows)
        return self.named("rater")

    @cached_property
    def _repeats(self) -> Named | None:
        if not (self.design.repeats_are_occasions and self._subjects and self._raters):
            return None
        pairs = combined([self._subjects.codes, self._raters.codes])
        order = np.argsort(pairs, kind="stable")
        rank = np.empty(len(pairs), np.int32)
        rank[order] = np.arange(len(pairs)) - np.searchsorted(pairs[order], pairs[order])
        return Named([str(number + 1) for number in range(rank.max() + 1)], rank)

    def _axis(self, down: Named | None, field: str, columns: list[int]) -> Named | None:
        """Each cell's subject, rater or occasion: its row's, its column's or both together."""
        parts = [] if down is None else [down._replace(codes=down.codes[:, None])]
        across = of_names([getattr(self.design.columns[at], field) for at in columns])
        if any(across.names):
            parts.append(across._replace(codes=across.codes[None, :]))
        return in_parts(parts) if parts else None

    def _beside(self, role: ColumnRole, columns: list[int]) -> Named | None:
        """The subject or the rater that stands in each cell's own column of names, if it has one."""
        place_of = {getattr(self.design.columns[at], role): at for at in self.design.having(role)}
        numbers = [getattr(self.design.columns[at], role) for at in columns]
        if not all(number and number in place_of for number in numbers):
            return None
        return identify(self.grid, self._cells([place_of[number] for number in numbers]))

    def built(self, variable: str, columns: list[int]) -> Built:
        cells, rater_names = self._cells(columns), self._beside("rater", columns)
        subjects = self._beside("subject", columns) or self._axis(self._subjects, "subject", columns)
        subjects = subjects or Named(["1"], np.zeros((1, 1), np.int32))
        raters = rater_names or self._axis(self._raters, "rater", columns)
        occasions = self._axis(self.named("occasion") or self._repeats, "occasion", columns)
        first_rows = first_places(subjects.codes.ravel(), len(subjects.names)) // subjects.codes.shape[1]
        nothing = np.zeros(0, np.int32)
        entries = Entries(subjects.names, self.lines[first_rows], [], nothing, nothing)
        fill = self._count if self.design.format == "counts" else self._label
        filled = fill(entries, cells, columns, subjects.codes)
        entries.subject = _at(filled, subjects.codes)
        if raters:
            entries.raters, entries.rater = unique_names(raters.names), _at(filled, raters.codes)
            if self._rows_repeat or entries.sets or rater_names:
                entries.entry_lines = _at(filled, self.lines[:, None])
        if occasions:
            entries.occasions, entries.occasion = unique_names(occasions.names), _at(filled, occasions.codes)
        if self.design.format == "long" and (frequency := self.design.having("frequency")):
            entries.count = _at(filled, self._whole_numbers(frequency[:1]).astype(np.int32)).astype(
                np.float64
            )
        entries.notes += explain.merged_names([*subjects.merged, *(raters.merged if raters else ())])
        entries.problem = entries.problem or self._unnamed(filled)
        self._add_facts(entries, variable, subjects.codes)
        _set_raters_apart(entries, self.design, self.options)
        _turn_rounds_into_subgroups(entries)
        return Built("", entries, self.rows, columns, subjects.codes, self._repeated_names)

    def _label(self, entries: Entries, cells: Codes, columns: list[int], _subject: Codes) -> Mask:
        filled = cells > 0
        check_ratings(np.count_nonzero(filled) / 2)
        found, entries.spelling = distinct(_at(filled, cells))
        entries.spellings = list(map(self.grid.texts.__getitem__, found.tolist()))
        if not (boxes := self._axis(None, "category", columns)):
            return filled
        meant = list(map(meaning, entries.spellings))
        ticked = np.isin(cells, found[[it not in UNTICKED and it not in MISSING_MARKS for it in meant]])
        unticked = found[[it in UNTICKED for it in meant]]
        # Where only ticks are written, an empty cell is an answer too.
        filled = ticked | np.isin(cells, unticked if len(unticked) else 0)
        entries.spellings, entries.sets = ["", *boxes.names], True
        entries.spelling = _at(filled, ticked * (boxes.codes + 1))
        return filled

    def _count(self, entries: Entries, cells: Codes, columns: list[int], subject: Codes) -> Mask:
        down = self._one_for_each_row(self._keys("subject")) if self.design.raters_in == "rows" else None
        categories = self._axis(down, "category", columns)
        assert categories
        numbers = counts_in(self.grid, cells)
        bad = ~(numbers >= 0) | (numbers != np.floor(numbers))
        filled: Mask = (numbers > 0) & ~bad
        entries.spellings, entries.spelling = categories.names, _at(filled, categories.codes)
        entries.count, entries.declared = numbers[filled], True
        reason = cache(lambda code: explain.not_a_count(self.grid.texts[code]))
        entries.bad_rows = dict(
            zip(_at(bad, subject).tolist()[::-1], map(reason, cells[bad].tolist()[::-1]), strict=True)
        )
        for first in sorted(entries.bad_rows)[:1]:
            entries.problem = explain.fault_at(
                int(entries.lines[first]), entries.subjects[first], entries.bad_rows[first]
            )
        if not bad.any() and (abs(numbers.sum(axis=1) - 100) <= 1).all():
            if any(text.endswith("%") for text in self.grid.spell(cells[0])):
                entries.problem = InputError(explain.PERCENTAGES)
            else:
                entries.notes.append(explain.doubt(explain.PERCENTAGES))
        return filled

    def _whole_numbers(self, columns: list[int]) -> Indices:
        """Cells that say how many times something occurred."""
        cells = self._cells(columns)
        numbers = counts_in(self.grid, cells, printed=True)
        for row, column in np.argwhere(~(numbers >= 0) | (numbers != np.floor(numbers)))[:1].tolist():
            name = next(filter(None, self.grid.row(self.rows[row])))
            reason = explain.not_a_count(self.grid.texts[cells[row, column]])
            raise explain.fault_at(int(self.grid.lines[self.rows[row]]), name, reason)
        check_ratings(2 * numbers.sum())
        return numbers.astype(np.intp)

    def _unnamed(self, filled: Mask) -> InputError | None:
        if not self._rows_repeat or self.design.raters_in == "rows":
            return None
        keys = [*self._keys("subject")[-1:], *self._keys("rater"), *self._keys("occasion")]
        lacking = np.zeros(len(self.rows), np.bool_)
        for at in keys:
            lacking |= self.table.key_codes(at)[self.places] == 0
        rows = self.rows[lacking][filled[lacking].any(axis=1)]
        return explain.unnamed_rows(self.table, rows, self.options) if len(rows) else None

    def _add_facts(self, entries: Entries, variable: str, subject: Codes) -> None:
        """The reference, the subgroup and the cluster, of each of which a subject has one."""

        def by_subject(column: int, values: Codes) -> Codes:
            whose, given = (it.ravel() for it in np.broadcast_arrays(subject, values[:, None]))
            whose, given = whose[given >= 0], given[given >= 0]
            found = np.full(len(entries.subjects), -1, np.int32)
            found[whose] = given
            for at in whose[found[whose] != given][:1].tolist():
                entries.problem = entries.problem or explain.not_one_value(
                    self.table, column, entries.subjects[at], self.options
                )
            return found

        def factor(role: ColumnRole) -> Factor | None:
            if not (classes := self.named(role)):
                return None
            real = np.array([fold(name) not in MISSING_MARKS for name in classes.names])
            codes = np.where(real, np.cumsum(real) - 1, -1).astype(np.int32)[classes.codes]
            names = [name for name, kept in zip(classes.names, real.tolist(), strict=True) if kept]
            return Factor(names, by_subject(self._keys(role)[-1], codes))

        entries.subgroup, entries.cluster = factor("subgroup"), factor("cluster")
        references = [
            at for at in self.design.having("reference") if self.design.columns[at].variable == variable
        ]
        if len(references) + bool(self.design.reference) > 1:
            entries.problem = entries.problem or InputError(explain.TWO_REFERENCES)
        for at in references[:1]:
            labels = identify(self.grid, self.grid.cells[self.rows, at])
            places = np.array(
                [len(entries.spellings) + place if name else -1 for place, name in enumerate(labels.names)]
            )
            entries.spellings = [*entries.spellings, *labels.names]
            entries.reference = Reference(
                self.table.name(at), by_subject(at, places.astype(np.int32)[labels.codes])
            )

    def cross_table(self, columns: list[int]) -> Built:
        counts = self._whole_numbers(columns)
        keys = self._keys("subject")
        categories = [self.design.columns[at].category for at in columns]
        down, across, raters = sides(self._one_for_each_row(keys).names, categories)
        if not set(map(meaning, down)) & set(map(meaning, across)):
            if len(down) != len(across):
                raise InputError(explain.UNLIKE_SIDES)
            down = across = across if self.table.has_header else down
        row, column = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(columns))
        labels = of_names(across + down)
        spelling = labels.codes[np.column_stack([len(across) + row, column]).ravel()]
        subject, rater = np.divmod(np.arange(len(spelling), dtype=np.int32), 2)
        subjects = list(map(str, range(1, len(row) + 1)))
        # The corner often names both, as in "Reader 1 / Reader 2".
        corner = [name.strip() for at in keys for name in self.table.names[at].replace("\\", "/").split("/")]
        raters = raters or (corner if len(set(corner) - {""}) == len(corner) == 2 else ["1", "2"])
        entries = Entries(
            subjects, self.lines[row], labels.names, subject, spelling, raters, rater, declared=True
        )
        return Built("", entries, self.rows[:0], [], np.zeros((0, 1), np.int32))


def _as_slice(places: Indices) -> slice | Indices:
    """Neighbouring rows or columns need no copy."""
    is_run = len(places) and (np.diff(places) == 1).all()
    return slice(int(places[0]), int(places[-1]) + 1) if is_run else places


def _at(cells: Mask, index: Codes) -> Codes:
    """The index, which may be a row's or a column's, of each of some cells."""
    if cells.all():
        return np.broadcast_to(index, cells.shape).flatten()
    if index.shape[1] == 1 < cells.shape[1] and len(index) == len(cells):
        return np.repeat(index[:, 0], np.count_nonzero(cells, axis=1))
    return np.broadcast_to(index, cells.shape)[cells]


def _set_raters_apart(entries: Entries, design: Design, options: ReadingOptions) -> None:
    """Merges raters who were renamed, and takes out the reference and those who are ignored."""
    if entries.raters is None or entries.rater is None:
        return
    if options.rater_names:
        renamed = {fold(old): new for old, new in options.rater_names.items()}
        merged = of_names([renamed.get(fold(name), name) for name in entries.raters])
        entries.raters, entries.rater = merged.names, merged.codes[entries.rater]
    folded = list(map(fold, entries.raters))
    if design.reference and fold(design.reference) in folded:
        place = folded.index(fold(design.reference))
        own = np.flatnonzero(entries.rater == place)
        spelling = np.full(len(entries.subjects), -1, np.int32)
        spelling[entries.subject[own]] = entries.spelling[own]
        entries.reference = Reference(entries.raters[place], spelling)
        meant = of_names([str(meaning(text)) for text in entries.spellings]).codes
        for entry in own[meant[spelling[entries.subject[own]]] != meant[entries.spelling[own]]][:1]:
            entries.problem = entries.problem or explain.two_truths(
                design.reference, entries.subjects[entries.subject[entry]]
            )
    apart = set(map(fold, (design.reference, *design.ignored_raters)))
    if not apart.isdisjoint(folded):
        kept = np.array([name not in apart for name in folded])[entries.rater]
        for field in ("subject", "spelling", "rater", "count", "entry_lines", "occasion"):
            if (values := getattr(entries, field)) is not None:
                setattr(entries, field, values[kept])


def _turn_rounds_into_subgroups(entries: Entries) -> None:
    """Rounds on different subjects are no repeated readings."""
    if (
        entries.occasions is None
        or entries.occasion is None
        or entries.subgroup
        or len(entries.occasions) < 2
    ):
        return
    round_of = np.full(len(entries.subjects), -1, np.int32)
    round_of[entries.subject] = entries.occasion
    if (round_of[entries.subject] == entries.occasion).all():
        entries.subgroup = Factor(entries.occasions, round_of)
        entries.occasions = entries.occasion = None
