"""Telling subjects, raters, variables and occasions apart by their names."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.common.ratings import Codes
from pycore.reading.labels.spelling import name_keys, tidy
from pycore.reading.load.grid import Grid, distinct, first_places


class Named(NamedTuple):
    """Different names in order of appearance, and each row's or cell's place among them."""

    names: Sequence[str]
    codes: Codes
    #: Spellings that were taken for another.
    merged: tuple[str, ...] = ()


class RowNames(Sequence[str]):
    """Each row's cell, or its number where that is empty. Few are ever shown, so they are spelt on demand."""

    def __init__(self, texts: list[str], codes: Codes) -> None:
        self._texts, self._codes = texts, codes

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, place: Any) -> Any:
        row = range(len(self))[place]
        return self._name(row, self._codes[row]) if isinstance(row, int) else [self[at] for at in row]

    def __iter__(self) -> Iterator[str]:
        return map(self._name, range(len(self)), self._codes.tolist())

    def _name(self, row: int, code: int) -> str:
        return self._texts[code].strip() or str(row + 1)


def identify(grid: Grid, codes: Codes, *, loosely: bool = True) -> Named:
    """`loosely`, "S1" is "s1" and "01" is "1"."""
    found, index = distinct(codes)
    order = np.argsort(first_places(index.ravel(), len(found)))
    names = grid.spell(found[order])
    keys = name_keys(names) if loosely else names
    name_of = dict(zip(reversed(keys), reversed(names), strict=True))
    rank = np.empty(len(found), np.int32)
    if len(name_of) == len(names):
        rank[order] = np.arange(len(names))
        return Named(names, rank[index])
    place_of = {key: at for at, key in enumerate(dict.fromkeys(keys))}
    rank[order] = [place_of[key] for key in keys]
    merged = sorted({*names} - {*name_of.values()})
    return Named([tidy(name_of[key]) for key in place_of], rank[index], tuple(merged))


def of_names(names: Sequence[str]) -> Named:
    place_of = {name: at for at, name in enumerate(dict.fromkeys(names))}
    return Named(list(place_of), np.array([place_of[name] for name in names], np.int32))


def in_parts(parts: Sequence[Named]) -> Named:
    """Names such as "document 3 / sentence 2". The parts' indices are broadcast against each other."""
    if len(parts) == 1:
        return parts[0]
    indices = np.broadcast_arrays(*(part.codes for part in parts))
    flat = [index.ravel() for index in indices]
    _keys, firsts, index = np.unique(combined(flat), return_index=True, return_inverse=True)
    columns = [
        map(part.names.__getitem__, it[np.sort(firsts)].tolist())
        for part, it in zip(parts, flat, strict=True)
    ]
    rank = np.argsort(np.argsort(firsts)).astype(np.int32)
    merged = tuple(name for part in parts for name in part.merged)
    return Named(
        list(map(" / ".join, zip(*columns, strict=True))), rank[index].reshape(indices[0].shape), merged
    )


def combined(columns: Sequence[Codes]) -> NDArray[np.int64]:
    """One number for each combination of codes."""
    key = columns[0].astype(np.int64)
    for codes in columns[1:]:
        if key.max(initial=0) > 2**38:
            key = np.unique(key, return_inverse=True)[1].astype(np.int64)
        key = key * (int(codes.max(initial=0)) + 1) + codes
    return key


def different_rows(keys: Sequence[Named]) -> int:
    return int(np.count_nonzero(np.diff(np.sort(combined([key.codes for key in keys]))))) + 1


def _without_prefix(names: Sequence[str]) -> tuple[str, list[str]]:
    """What names such as "Rater A: Yes" and "Rater A: No" start with, and their rest."""
    halves = [re.split(r"\s*[:=]\s*|[ _]+(?=[^ _]+$)", name, maxsplit=1) for name in names]
    if len(names) > 1 and all(len(it) == 2 and it[0] == halves[0][0] for it in halves):
        return halves[0][0], [label for _prefix, label in halves]
    return "", list(names)


def sides(down: Sequence[str], across: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """A cross-table's categories down its side and along its top, and its raters if those name them."""
    (first, rows), (second, columns) = _without_prefix(down), _without_prefix(across)
    if (
        first
        and second
        and first != second
        and not all(name.isdigit() or (len(name) < 2 and name.isalpha()) for name in rows)
    ):
        return rows, columns, [first, second]
    return list(down), list(across), []
