"""A table and its design into each variable's entries. Nothing is guessed here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.common.ratings import Codes
from pycore.reading import explain
from pycore.reading.building.cells import cross_table, fill_counts, fill_labels
from pycore.reading.building.roles import add_facts, set_raters_apart, turn_rounds_into_subgroups
from pycore.reading.building.rows import Rows, picked
from pycore.reading.design import Design
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.entries import Entries
from pycore.reading.load.grid import Indices, Mask, first_places
from pycore.reading.load.limits import LIMITS, check_ratings
from pycore.reading.names import Named
from pycore.reading.options import ReadingOptions
from pycore.reading.table import FramedTable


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


def build(table: FramedTable, design: Design, options: ReadingOptions) -> Iterator[Built]:
    groups: dict[str, list[int]] = {}
    for at in design.having("rating"):
        groups.setdefault(design.columns[at].variable, []).append(at)
    whole = Rows(table, design, options, np.arange(len(table.body)))
    parts = {"": whole}
    if variables := whole.named("variable"):
        _check_variables(len(variables.names))
        places = np.split(
            np.argsort(variables.codes, kind="stable"), np.cumsum(np.bincount(variables.codes))[:-1]
        )
        parts = {
            name: Rows(table, design, options, it)
            for name, it in zip(unique_names(variables.names), places, strict=True)
        }
    _check_variables(len(parts) * len(groups))
    total = 0
    for part, rows in parts.items():
        for group, columns in groups.items():
            built = _built(rows, group, columns)
            total += len(built.entries.subject)
            check_ratings(total)
            built.name = ": ".join(filter(None, (part, group)))
            yield built


def _check_variables(variables: int) -> None:
    if variables > LIMITS.variables:
        raise InputError(_("The table has more than the limit of {limit} variables.", limit=LIMITS.variables))


def _built(rows: Rows, variable: str, columns: list[int]) -> Built:
    if rows.design.format == "crosstab":
        return Built("", cross_table(rows, columns), rows.rows[:0], [], np.zeros((0, 1), np.int32))
    cells, rater_names = rows.cells(columns), rows.beside("rater", columns)
    subjects = rows.beside("subject", columns) or rows.axis(rows.subjects, "subject", columns)
    subjects = subjects or Named(["1"], np.zeros((1, 1), np.int32))
    raters = rater_names or rows.axis(rows.raters, "rater", columns)
    occasions = rows.axis(rows.named("occasion") or rows.repeats, "occasion", columns)
    first_rows = first_places(subjects.codes.ravel(), len(subjects.names)) // subjects.codes.shape[1]
    nothing = np.zeros(0, np.int32)
    entries = Entries(subjects.names, rows.lines[first_rows], [], nothing, nothing)
    fill = fill_counts if rows.design.format == "counts" else fill_labels
    filled = fill(rows, entries, cells, columns, subjects.codes)
    entries.subject = picked(filled, subjects.codes)
    if raters:
        entries.raters, entries.rater = unique_names(raters.names), picked(filled, raters.codes)
        has_slots = len({rows.design.columns[at][2:] for at in columns}) < len(columns)
        if rows.rows_repeat or entries.sets or rater_names or has_slots:
            entries.entry_lines = picked(filled, rows.lines[:, None])
    if occasions:
        entries.occasions, entries.occasion = unique_names(occasions.names), picked(filled, occasions.codes)
    if rows.design.format == "long" and (frequency := rows.design.having("frequency")):
        entries.count = picked(filled, rows.whole_numbers(frequency[:1]).astype(np.int32)).astype(np.float64)
    entries.notes += explain.merged_names([*subjects.merged, *(raters.merged if raters else ())])
    entries.problem = entries.problem or _unnamed(rows, filled)
    add_facts(rows, entries, variable, subjects.codes)
    set_raters_apart(entries, rows.design, rows.options)
    turn_rounds_into_subgroups(entries)
    return Built("", entries, rows.rows, columns, subjects.codes, rows.repeated_names)


def _unnamed(rows: Rows, filled: Mask) -> InputError | None:
    if not rows.rows_repeat or rows.design.raters_in == "rows":
        return None
    keys = [*rows.keys("subject")[-1:], *rows.keys("rater"), *rows.keys("occasion")]
    lacking = np.zeros(len(rows.rows), np.bool_)
    for at in keys:
        lacking |= rows.table.key_codes(at)[rows.places] == 0
    unnamed = rows.rows[lacking][filled[lacking].any(axis=1)]
    return explain.unnamed_rows(rows.table, unnamed, rows.options) if len(unnamed) else None
