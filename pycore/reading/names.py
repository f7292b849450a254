"""Telling subjects and raters apart by their names."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from pycore.common.messages import _
from pycore.common.ratings import Codes
from pycore.reading.keys import combined
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.spelling import MISSING_MARKS, fold, name_keys, tidy
from pycore.reading.load.grid import Grid, distinct, first_places
from pycore.reading.results import Note
from pycore.reading.sample import Mask
from pycore.reading.wording import listing

_UNMATCHED_NAMED = 30

#: Different names in order of appearance, and each row's index among them.
Named = tuple[list[str], Codes]


class LongKeys(NamedTuple):
    """Who and what each row of a long table is about."""

    subjects: list[str]
    subject: Codes
    #: The row on which each subject first stands.
    first_rows: Codes
    raters: list[str] | None
    rater: Codes | None
    unnamed: Mask
    notes: list[Note]


def long_keys(grid: Grid, subject_cells: list[Codes], rater_cells: Codes | None, *, joined: bool) -> LongKeys:
    """A subject may be named by several columns. `joined` rows come from one sheet or file per rater."""
    columns = subject_cells if rater_cells is None else [*subject_cells, rater_cells]
    keys = [identify(grid, cells, loosely=True) for cells in columns]
    notes = []
    if any(
        len(names) < len(distinct(cells)[0]) for (names, _index), cells in zip(keys, columns, strict=True)
    ):
        exact = [identify(grid, cells, loosely=False) for cells in columns]
        # Identifiers can differ in nothing but case. Merging those would make raters rate a subject twice.
        if rater_cells is not None and _different_rows(keys) < 0.95 * _different_rows(exact):
            keys = exact
        else:
            notes += _merged(exact, keys)
    raters, rater = (None, None) if rater_cells is None else keys.pop()
    subjects, subject = keys[0] if len(keys) == 1 else _in_parts(keys)
    if joined and raters:
        notes += _unmatched(subjects, np.bincount(subject) < len(raters))
    unnamed = (columns[0] == 0) | (columns[-1] == 0)
    first_rows = first_places(subject, len(subjects))
    return LongKeys(subjects, subject, first_rows, raters and unique_names(raters), rater, unnamed, notes)


def _in_parts(parts: list[Named]) -> Named:
    key = combined([index for _names, index in parts])
    _keys, first_rows, subject = np.unique(key, return_index=True, return_inverse=True)
    columns = [map(names.__getitem__, index[first_rows].tolist()) for names, index in parts]
    return list(map(" / ".join, zip(*columns, strict=True))), subject.astype(np.int32)


def _merged(exact: list[Named], loose: list[Named]) -> list[Note]:
    names = [name for old, new in zip(exact, loose, strict=True) for name in sorted({*old[0]} - {*new[0]})]
    message = _(
        "These names were read as other spellings of a name in the same column: {names}.",
        names=listing(names),
    )
    return [Note("merged", message)] if names else []


def identify(grid: Grid, codes: Codes, *, loosely: bool) -> Named:
    found, index = distinct(codes)
    order = np.argsort(first_places(index, len(found)))
    names = grid.spell(found[order])
    keys = name_keys(names) if loosely else names
    name_of = dict(zip(reversed(keys), reversed(names), strict=True))
    rank = np.empty(len(found), np.int32)
    if len(name_of) == len(names):
        rank[order] = np.arange(len(names))
        return names, rank[index]
    place_of = {key: at for at, key in enumerate(dict.fromkeys(keys))}
    rank[order] = [place_of[key] for key in keys]
    return [tidy(name_of[key]) for key in place_of], rank[index]


def _different_rows(keys: list[Named]) -> int:
    return int(np.count_nonzero(np.diff(np.sort(combined([index for _names, index in keys]))))) + 1


def repeated_names(subjects: list[str]) -> list[Note]:
    if len(set(subjects)) == len(subjects):
        return []
    names = [name for name, rows in Counter(subjects).items() if rows > 1 and fold(name) not in MISSING_MARKS]
    message = _(
        "These names stand in more than one row, and each row was read as a subject: {names}.",
        names=listing(names),
    )
    return [Note("doubt", message)] if names else []


def _unmatched(subjects: list[str], lacking: Mask) -> list[Note]:
    names = [subjects[at] for at in np.flatnonzero(lacking)[:_UNMATCHED_NAMED].tolist()]
    shown = listing(names, int(lacking.sum()), _UNMATCHED_NAMED)
    message = _("These subjects are not in every coder's sheet or file: {subjects}.", subjects=shown)
    return [Note("doubt", message)] if names else []
