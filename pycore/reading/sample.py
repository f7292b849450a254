"""A bounded sample of rows, with what each cell means. Every guess is made from one."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from pycore.common.ratings import Codes, Floats
from pycore.reading import weights
from pycore.reading.labels.lists import parts
from pycore.reading.labels.spelling import MISSING_MARKS, meaning, missing_marks
from pycore.reading.load.grid import Grid, Indices, Mask, distinct

#: A sample has the rows at both ends, and between them as many as make about this many cells.
EDGE_ROWS = 40
_CELLS, _FEWEST_ROWS, _MOST_ROWS = 20_000, 20, 300
_LONGEST_TEXT = 200
_MOMENT = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\b\d\d?[-/.]\d\d?[-/.]\d{4}|\b\d\d?/\d\d?/\d\d\b|\b\d\d?:\d\d\b"
)
_WITH_PERCENTAGE = re.compile(r"(\d[\d,.\s]*?)\s*[(\[]\s*[\d.,]+\s*%?\s*[)\]]")
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.]\d{3})+")
_DIVIDER = re.compile(r"[;|,+\[\n]")
_MATRIX_INDEX = re.compile(r"\[(,\d+|\d+,)\]")
_GOLDEN_RATIO = 0.6180339887498949


class Sample:
    """Arrays are (rows, columns), or else hold a value for each column."""

    def __init__(self, grid: Grid, rows: Indices) -> None:
        #: The rows of the grid that were taken, ascending.
        self.rows = rows
        found, index = distinct(grid.cells[rows])
        texts = [text[:_LONGEST_TEXT] for text in grid.spell(found)]
        labels: dict[float | str, int] = {"": 0}
        marks = missing_marks(texts)
        label_of = [0 if it in marks else labels.setdefault(it, len(labels)) for it in _meanings(texts)]
        #: Indices into `meanings`, equal for all spellings of a label. Missing is 0.
        self.label: Codes = np.array(label_of, np.int32)[index]
        self.meanings = list(labels)
        #: Each label's number, or NaN.
        self.values = np.array([it if isinstance(it, float) else np.nan for it in labels])
        self.number: Floats = self.values[self.label]
        self.present: Mask = self.label > 0
        self.is_number: Mask = ~np.isnan(self.number)
        self.filled: Indices = self.present.sum(axis=0)

    def __len__(self) -> int:
        return len(self.rows)

    def share(self, cells: Mask) -> Floats:
        """The share of each column's filled cells that are among `cells`."""
        return np.asarray((cells & self.present).sum(axis=0) / np.maximum(self.filled, 1))

    def mostly(self, cells: Mask) -> Mask:
        return self.share(cells) > 1 / 2

    @cached_property
    def ranks(self) -> Floats:
        """Each label's place among all the numbers in the cells, so that a code such as 99 is no outlier."""
        ordered = np.sort(self.number[self.is_number])
        places = np.searchsorted(ordered, self.values) + np.searchsorted(ordered, self.values, "right")
        return np.where(np.isnan(self.values), np.nan, places)

    @cached_property
    def is_fraction(self) -> Mask:
        return np.take(self.values % 1 > 0, self.label)

    @cached_property
    def numeric(self) -> Mask:
        return self.mostly(self.is_number)

    @cached_property
    def variety(self) -> Indices:
        """How many different labels each column holds."""
        return np.asarray((np.diff(np.sort(self.label, axis=0), axis=0, prepend=0) > 0).sum(axis=0))

    @cached_property
    def length(self) -> Floats:
        lengths = np.array([len(it) if isinstance(it, str) else 1 for it in self.meanings])
        return np.asarray(lengths[self.label].sum(axis=0) / np.maximum(self.filled, 1))

    @cached_property
    def moments(self) -> Mask:
        """Whether each column holds dates or times."""
        dated = [isinstance(it, str) and len(it) < 40 and bool(_MOMENT.search(it)) for it in self.meanings]
        # A few short labels such as 1:10 are dilutions or ratios.
        return self.mostly(np.array(dated)[self.label]) & (
            (self.length > 5) | (self.variety > weights.SHORT_SCALE)
        )


def _meanings(texts: list[str]) -> list[float | str]:
    """A list of labels counts as one of them, and "38 (1.9%)" as 38, to be like their neighbours."""
    lists = {
        text: parts(text) for text in texts if _DIVIDER.search(text) and not _MATRIX_INDEX.fullmatch(text)
    }
    uses = Counter(part.lower() for text in (texts if lists else ()) for part in lists.get(text, [text]))

    def plain(text: str) -> str:
        if text.endswith((")", "]")) and (counted := _WITH_PERCENTAGE.fullmatch(text)):
            return counted[1]
        listed = lists.get(text)
        if not listed or isinstance(meaning(text), float):
            return text
        return (
            min(listed, key=str.lower)
            if all(uses[it.lower()] > 1 and it.count(" ") < 4 for it in listed)
            else text
        )

    return [meaning(plain(text)) for text in texts]


def spread_over(total: int, wanted: int) -> Indices:
    """Places scattered without a fixed step, which could fall in with the period of a long table."""
    if total <= wanted:
        return np.arange(total)
    return np.sort((np.arange(wanted) * _GOLDEN_RATIO % 1 * total).astype(np.intp))


def some_of(rows: Indices, grid: Grid) -> Mask:
    """Which of the grid's rows to sample, among `rows`."""
    wanted = min(_MOST_ROWS, max(_FEWEST_ROWS, _CELLS // max(grid.cells.shape[1], 1)))
    taken = np.zeros(len(grid.cells), np.bool_)
    taken[rows[spread_over(len(rows), wanted)]] = taken[rows[:EDGE_ROWS]] = taken[rows[-EDGE_ROWS:]] = True
    return taken


def counts_in(grid: Grid, codes: Codes, *, printed: bool = False) -> Floats:
    """The cells as numbers: 0 where one is missing, NaN for other text. In print, 1,917 is a whole number."""

    def count(text: str) -> float:
        if counted := _WITH_PERCENTAGE.fullmatch(text):
            text = counted[1]
        if printed and _IN_THOUSANDS.fullmatch(text):
            text = text.replace(",", "").replace(".", "")
        meant = meaning(text)
        return meant if isinstance(meant, float) else 0 if meant in MISSING_MARKS else np.nan

    found, index = distinct(codes)
    return np.array(list(map(count, grid.spell(found))), float)[index]
