"""What the cells hold: labels, ticks, counts or a cross-table."""

from functools import cache

import numpy as np

from pycore.common.errors import InputError
from pycore.common.ratings import Codes
from pycore.reading import explain
from pycore.reading.building.rows import Rows, picked
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.spelling import MISSING_MARKS, meaning
from pycore.reading.load.grid import Mask, distinct
from pycore.reading.load.limits import check_ratings
from pycore.reading.names import of_names, sides
from pycore.reading.sample import counts_in
from pycore.reading.vocabulary import UNTICKED


def fill_labels(rows: Rows, entries: Entries, cells: Codes, columns: list[int], _subject: Codes) -> Mask:
    filled = cells > 0
    check_ratings(np.count_nonzero(filled) / 2)
    found, entries.spelling = distinct(picked(filled, cells))
    entries.spellings = list(map(rows.grid.texts.__getitem__, found.tolist()))
    if not (boxes := rows.axis(None, "category", columns)):
        return filled
    meant = list(map(meaning, entries.spellings))
    ticked = np.isin(cells, found[[it not in UNTICKED and it not in MISSING_MARKS for it in meant]])
    unticked = found[[it in UNTICKED for it in meant]]
    # Where only ticks are written, an empty cell is an answer too.
    filled = ticked | np.isin(cells, unticked if len(unticked) else 0)
    entries.spellings, entries.sets = ["", *boxes.names], True
    entries.spelling = picked(filled, ticked * (boxes.codes + 1))
    return filled


def fill_counts(rows: Rows, entries: Entries, cells: Codes, columns: list[int], subject: Codes) -> Mask:
    down = rows.one_for_each_row(rows.keys("subject")) if rows.design.raters_in == "rows" else None
    categories = rows.axis(down, "category", columns)
    assert categories
    numbers = counts_in(rows.grid, cells)
    bad = ~(numbers >= 0) | (numbers != np.floor(numbers))
    filled: Mask = (numbers > 0) & ~bad
    entries.spellings, entries.spelling = list(categories.names), picked(filled, categories.codes)
    entries.count, entries.declared = numbers[filled], True
    reason = cache(lambda code: explain.not_a_count(rows.grid.texts[code]))
    entries.bad_rows = dict(
        zip(picked(bad, subject).tolist()[::-1], map(reason, cells[bad].tolist()[::-1]), strict=True)
    )
    for first in sorted(entries.bad_rows)[:1]:
        entries.problem = explain.fault_at(
            int(entries.lines[first]), entries.subjects[first], entries.bad_rows[first]
        )
    if not bad.any() and (abs(numbers.sum(axis=1) - 100) <= 1).all():
        if any(text.endswith("%") for text in rows.grid.spell(cells[0])):
            entries.problem = InputError(explain.PERCENTAGES)
        else:
            entries.notes.append(explain.doubt(explain.PERCENTAGES))
    return filled


def cross_table(rows: Rows, columns: list[int]) -> Entries:
    counts = rows.whole_numbers(columns)
    keys = rows.keys("subject")
    categories = [rows.design.columns[at].category for at in columns]
    down, across, raters = sides(list(rows.one_for_each_row(keys).names), categories)
    if not set(map(meaning, down)) & set(map(meaning, across)):
        if len(down) != len(across):
            raise InputError(explain.UNLIKE_SIDES)
        down = across = across if rows.table.has_header else down
    row, column = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(columns))
    labels = of_names(across + down)
    spelling = labels.codes[np.column_stack([len(across) + row, column]).ravel()]
    subject, rater = np.divmod(np.arange(len(spelling), dtype=np.int32), 2)
    subjects = list(map(str, range(1, len(row) + 1)))
    # The corner often names both, as in "Reader 1 / Reader 2".
    corner = [name.strip() for at in keys for name in rows.table.names[at].replace("\\", "/").split("/")]
    raters = raters or (corner if len(set(corner) - {""}) == len(corner) == 2 else ["1", "2"])
    return Entries(
        subjects, rows.lines[row], [*labels.names], subject, spelling, raters, rater, declared=True
    )
