"""A bounded sample of rows, with what each cell means. Every guess about the layout is made from one."""

import re
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pycore.common.ratings import Codes, Floats
from pycore.reading.labels.spelling import MISSING_MARKS, meaning, missing_marks
from pycore.reading.load.grid import Grid, distinct

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

_MOMENT = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\b\d\d?[-/.]\d\d?[-/.]\d{4}|\b\d\d?/\d\d?/\d\d\b|\b\d\d?:\d\d\b"
)
_GOLDEN_RATIO = 0.6180339887498949


class Sample:
    """Arrays are (rows, columns) unless they say one value per column."""

    def __init__(self, rows: Indices, label: Codes, meanings: list[float | str], values: Floats) -> None:
        #: The rows of the grid that were taken, ascending.
        self.rows = rows
        #: Indices into `meanings`, equal for all spellings of a label. Missing is 0.
        self.label = label
        self.meanings = meanings
        self._values = values

    @classmethod
    def of(cls, grid: Grid, rows: Indices) -> "Sample":
        found, index = distinct(grid.cells[rows])
        labels: dict[float | str, int] = {"": 0}
        texts = grid.spell(found)
        meant, marks = (meaning(text[:200]) for text in texts), missing_marks(texts)
        label_of = [0 if it in marks else labels.setdefault(it, len(labels)) for it in meant]
        values = np.array([it if isinstance(it, float) else np.nan for it in labels])
        return cls(rows, np.array(label_of, np.int32)[index], list(labels), values)

    def only(self, chosen: Mask) -> "Sample":
        return Sample(self.rows[chosen], self.label[chosen], self.meanings, self._values)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def number(self) -> Floats:
        """NaN where a cell is no number."""
        return self._values[self.label]

    @cached_property
    def present(self) -> Mask:
        return self.label > 0

    @cached_property
    def is_number(self) -> Mask:
        return ~np.isnan(self.number)

    @cached_property
    def is_fraction(self) -> Mask:
        return self.number % 1 > 0

    @cached_property
    def filled(self) -> Indices:
        """Per column, how many cells say something."""
        return np.asarray(self.present.sum(axis=0))

    def share(self, cells: Mask) -> Floats:
        """Per column, the share of its filled cells that are among `cells`."""
        return np.asarray((cells & self.present).sum(axis=0) / np.maximum(self.filled, 1))

    @cached_property
    def numeric(self) -> Mask:
        """Per column, whether it mostly holds numbers."""
        return self.share(self.is_number) > 0.5

    @cached_property
    def variety(self) -> Indices:
        """Per column, how many different labels it holds."""
        return np.asarray((np.diff(np.sort(self.label, axis=0), axis=0, prepend=0) > 0).sum(axis=0))

    @cached_property
    def unique(self) -> Mask:
        """Per column, whether it is filled and nothing repeats, give or take a slip."""
        return self.variety >= len(self) - len(self) // 8

    @cached_property
    def length(self) -> Floats:
        """Per column, the mean length of its texts."""
        lengths = np.array([len(it) if isinstance(it, str) else 1 for it in self.meanings])
        return np.asarray(lengths[self.label].sum(axis=0) / np.maximum(self.filled, 1))

    @cached_property
    def moments(self) -> Mask:
        """Per column, whether it holds dates or times."""
        dated = [
            isinstance(it, str) and 4 < len(it) < 40 and bool(_MOMENT.search(it)) for it in self.meanings
        ]
        return self.share(np.array(dated)[self.label]) > 0.7

    def cohesion(self, groups: NDArray[np.integer], columns: list[int]) -> float:
        """How much more alike the cells of a group are than any two cells: about 0 by chance, 1 at most.

        `groups` is broadcast against the cells. Labels are compared as in kappa and numbers also as in an
        intraclass correlation; the higher figure counts.
        """
        labels = self.label[:, columns]
        rated = labels > 0
        group, label = np.broadcast_to(groups, labels.shape)[rated].astype(np.int64), labels[rated]
        sizes = np.bincount(group.astype(np.intp)).astype(np.float64)
        pairs = float(sizes @ (sizes - 1))
        if not pairs:
            return 0.0
        chance = equal_pairs(label) / (len(label) * (len(label) - 1.0))
        if chance == 1:
            return 0.0
        kappa = (equal_pairs(group * len(self.meanings) + label) / pairs - chance) / (1 - chance)
        values = self._values[label]
        if np.isnan(values).any():
            return kappa
        values = values - values.mean()
        sums = np.bincount(group.astype(np.intp), values)
        squares = float(values @ values)
        within = (squares - float(sums**2 @ (1 / np.maximum(sizes, 1)))) / (
            len(values) - np.count_nonzero(sizes)
        )
        return max(kappa, 1 - within / (squares / (len(values) - 1))) if squares else kappa

    def row_cohesion(self, columns: list[int]) -> float:
        return self.cohesion(np.arange(len(self))[:, None], columns)


def equal_pairs(values: NDArray[np.integer]) -> float:
    """How many ordered pairs of the values are equal."""
    ordered = np.sort(values)
    edges = np.flatnonzero(ordered[1:] != ordered[:-1])
    runs = np.diff(edges, prepend=-1, append=len(ordered) - 1).astype(np.float64)
    return float(runs @ (runs - 1))


def spread_over(total: int, wanted: int) -> Indices:
    """Places scattered without a fixed step, which could fall in with the period of a long table."""
    if total <= wanted:
        return np.arange(total)
    return (np.arange(wanted) * _GOLDEN_RATIO % 1 * total).astype(np.intp)


def numbers_in(grid: Grid, codes: Codes) -> Floats:
    """The cells as numbers: 0 where one is missing and NaN where it holds anything else."""
    found, index = distinct(codes)
    meant = map(meaning, grid.spell(found))
    return np.array(
        [it if isinstance(it, float) else 0 if it in MISSING_MARKS else np.nan for it in meant], float
    )[index]
