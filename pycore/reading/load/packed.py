"""Cells that hold the labels of several raters, as a list or under the raters' names."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import numpy as np

from pycore.reading.labels.lists import bracketed
from pycore.reading.labels.spelling import meaning
from pycore.reading.load.grid import Grid, GridBuilder, lengths_of
from pycore.reading.load.limits import check_cells, check_columns
from pycore.reading.load.tools import RATER_KEYS

#: A set names no label twice. Raters who agree do, in at least this share of the lists.
FEWEST_REPEATING_LISTS = 0.25
_MOST_LABELS = 50
_JUDGED_ROWS, _JUDGED_COLUMNS = 100, 50
#: As JSON or Python writes a dict, and as Rayyan writes its reviewers' decisions among a record's notes.
_NAMED_LABELS = r"""(?:^|RAYYAN-INCLUSION: )\{(?!\s*["']choices)([^{}]*)\}"""
_NAMED_LABEL = r"""["']([^"]+?)["']\s*(?::|=>)\s*(?:"([^"]*)"|'([^']*)'|([-\w.]+))"""


def unpacked(grid: Grid, *, lists_are_sets: bool) -> Grid:
    """With a column for each name, or a row for each place in the lists."""
    columns = {}
    for at, codes in enumerate(grid.cells[1:_JUDGED_ROWS, :_JUDGED_COLUMNS].T):
        texts = grid.spell(codes)
        if re.search("[,{]", "".join(texts)) and not re.search("[,{]", grid.texts[grid.cells[0, at]]):
            columns[at] = texts
    named = [at for at, texts in columns.items() if any(map(_named_labels, texts))]
    if len(named) == 1:
        return _with_column_for_each(grid, named[0])
    lists = {at: list(map(_items, texts)) for at, texts in columns.items()}
    lists = {at: it for at, it in lists.items() if not gathers(grid, at, range(1, len(grid.cells)))}
    lengths = [list(map(len, column)) for column in lists.values() if _are_ratings(column)]
    in_step = [at for at, column in lists.items() if list(map(len, column)) in lengths[:1]]
    others = {name for at, name in enumerate(grid.row(0)) if at not in in_step} if in_step else set()
    # Lists of several lengths, or beside a rater's name, are one rater's own.
    are_own = lists_are_sets or any(it != lengths[0] for it in lengths) or not others.isdisjoint(RATER_KEYS)
    return _with_row_for_each(grid, in_step) if in_step and not are_own else grid


def _named_labels(text: str) -> dict[str, str]:
    found = re.search(_NAMED_LABELS, text) if "{" in text else None
    return {name: "".join(label) for name, *label in re.findall(_NAMED_LABEL, found[1])} if found else {}


def _with_column_for_each(grid: Grid, column: int) -> Grid:
    rows = list(map(_named_labels, grid.spell(grid.cells[1:, column])))
    names = list(dict.fromkeys(name for labels in rows for name in labels))
    check_columns(len(names))
    check_cells(len(names) * len(rows))
    builder = GridBuilder(grid.texts)
    builder.add_rows([names, *([labels.get(name, "") for name in names] for labels in rows)])
    added = builder.grid()
    cells = np.hstack([np.delete(grid.cells, column, axis=1), added.cells])
    return grid._replace(cells=cells, texts=added.texts, header_rows=1)


def _items(text: str) -> list[str]:
    if (listed := bracketed(text)) is not None:
        return listed
    return [text] if isinstance(meaning(text), float) else [it.strip() for it in text.split(",") if text]


def _are_ratings(lists: list[list[str]]) -> bool:
    labels = {label for items in lists for label in items}
    repeating = sum(len(set(items)) < len(items) for items in lists)
    is_flat = not any("{" in label or "[" in label for label in labels)
    return is_flat and len(labels) <= _MOST_LABELS and repeating >= FEWEST_REPEATING_LISTS * len(lists)


def gathers(grid: Grid, column: int, rows: Iterable[int]) -> bool:
    """Whether a column's lists only gather the ratings that stand beside them anyway."""
    listed = ((_items(grid.texts[grid.cells[row, column]]), row) for row in islice(rows, _JUDGED_ROWS))
    return all(len(items) > 1 and Counter(items) <= Counter(grid.row(row)) for items, row in listed)


def _with_row_for_each(grid: Grid, columns: list[int]) -> Grid:
    header, body = grid.cells[:1], grid.cells[1:]
    lists = [list(map(_items, grid.spell(body[:, at]))) for at in columns]
    sizes = np.max([lengths_of(column) for column in lists], axis=0, initial=1)
    check_cells(int(sizes.sum(dtype=np.int64)) * body.shape[1])
    builder = GridBuilder(grid.texts)
    cells = np.vstack([header, body.repeat(sizes, axis=0)])
    for at, column in zip(columns, lists, strict=True):
        padded = (
            items + [""] * (size - len(items)) for items, size in zip(column, sizes.tolist(), strict=True)
        )
        cells[1:, at] = builder.intern(label for items in padded for label in items)
    lines = np.append(grid.lines[:1], grid.lines[1:].repeat(sizes))
    spread = grid._replace(cells=cells, texts=builder.grid().texts, lines=lines, header_rows=1)
    return with_items_numbered(spread, sizes.tolist(), columns)


def with_items_numbered(grid: Grid, sizes: list[int], spread: list[int]) -> Grid:
    """Where runs of rows came from one item each, a first column that says so, unless an identifier does."""
    firsts = np.cumsum([1, *sizes[:-1]])
    for at, codes in enumerate(grid.cells[firsts].T):
        is_items = at not in spread and np.array_equal(codes.repeat(sizes), grid.cells[1:, at])
        if is_items and len(set(codes.tolist())) == len(sizes) and len(grid.texts[codes[0]].split()) < 3:
            return grid
    builder = GridBuilder(grid.texts)
    numbers = builder.intern(["item", *map(str, range(1, len(sizes) + 1))]).repeat([1, *sizes])
    return grid._replace(cells=np.column_stack([numbers, grid.cells]), texts=builder.grid().texts)
