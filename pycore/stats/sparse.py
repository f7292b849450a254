"""A sparse matrix, and counting by key, at a cost that follows the number of entries."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.common.ratings import Floats

Indices = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

# Up to this many cells for each entry, a full array is quicker than sorting or gathering.
_CELLS_PER_ENTRY = 6


def _fits_densely(cells: int, entries: int) -> bool:
    return cells <= _CELLS_PER_ENTRY * entries


def add_up(index: Indices, values: Floats | None, length: int) -> Floats:
    """The sum of the values, or the number of entries, at each index."""
    return np.bincount(index.astype(np.intp, copy=False), values, length).astype(np.float64, copy=False)


def combine(major: Indices, minor: Indices, width: int) -> Indices:
    """One key for two indices, in 64 bits on every platform."""
    keys = major.astype(np.int64)
    keys *= width
    keys += minor
    return keys


def split(keys: Indices, width: int) -> tuple[Indices, Indices]:
    """The inverse of `combine`, in 32 bits to halve the memory."""
    major = keys // width
    return major.astype(np.int32), (keys - major * width).astype(np.int32)


def distinct(keys: Indices, limit: int) -> tuple[Indices, Indices]:
    """The keys below `limit` that occur, ascending, and each entry's place among them."""
    if not _fits_densely(limit, len(keys)):
        return np.unique(keys, return_inverse=True)
    occurs = np.zeros(limit, np.bool_)
    occurs[keys] = True
    found = np.flatnonzero(occurs)
    if len(found) == limit:
        return found, keys.astype(np.intp, copy=False)
    place = np.empty(limit, np.intp)
    place[found] = np.arange(len(found))
    return found, place[keys]


def runs(starts: Indices, lengths: Indices) -> Indices:
    """The ranges from each start to start + length, one after another."""
    offsets = np.repeat(starts - np.cumsum(lengths) + lengths, lengths)
    offsets += np.arange(len(offsets))
    return offsets


def bounds(index: Indices, length: int) -> Indices:
    """Where each index's entries begin once they are sorted, and where the last ones end."""
    return np.concatenate(([0], np.cumsum(np.bincount(index, minlength=length))))


def group(index: Indices, length: int) -> list[Indices]:
    """The entries that hold each index, ascending."""
    # numpy has a radix sort for small types.
    order = np.argsort(index.astype(np.min_scalar_type(length)), kind="stable")
    return np.split(order, bounds(index, length)[1:-1])


class Matrix:
    """A (height, width) matrix, held as its entries."""

    def __init__(self, row: Indices, column: Indices, value: Floats, height: int, width: int) -> None:
        self.row, self.column, self.value = row, column, value
        self.height, self.width = height, width
        self.is_dense = _fits_densely(height * width, len(value))

    @classmethod
    def tally(cls, row: Indices, column: Indices, count: Floats | None, height: int, width: int) -> "Matrix":
        """Add up repeated entries. The result is sorted by row and then by column, and holds no zero."""
        keys = combine(row, column, width)
        if _fits_densely(height * width, len(keys)):
            sums = add_up(keys, count, height * width)
            keys = np.flatnonzero(sums > 0)
            sums = sums[keys]
        elif count is None:
            keys, repeats = np.unique(keys, return_counts=True)
            sums = repeats.astype(np.float64)
        else:
            keys, place = np.unique(keys[count > 0], return_inverse=True)
            sums = add_up(place, count[count > 0], len(keys))
        return cls(*split(keys, width), sums, height, width)

    @classmethod
    def of_dense(cls, values: Floats) -> "Matrix":
        row, column = np.nonzero(values)
        return cls(row, column, values[row, column], *values.shape)

    def holding(self, value: Floats) -> "Matrix":
        """The same entries with other values."""
        return Matrix(self.row, self.column, value, self.height, self.width)

    def columns(self, start: int, stop: int) -> "Matrix":
        kept = (self.column >= start) & (self.column < stop)
        return Matrix(self.row[kept], self.column[kept] - start, self.value[kept], self.height, stop - start)

    def select(self, rows: Mask) -> "Matrix":
        kept = rows[self.row]
        renumbered = np.cumsum(rows) - 1
        return Matrix(
            renumbered[self.row[kept]], self.column[kept], self.value[kept], int(rows.sum()), self.width
        )

    def find(self, row: Indices, column: Indices) -> Indices:
        """The entry of each cell, given cells that between them are all those of a tallied table."""
        return distinct(combine(row, column, self.width), self.height * self.width)[1]

    def by_row(self, values: Floats) -> Floats:
        """Add up one value for each entry, row by row."""
        return add_up(self.row, values, self.height)

    def totals(self, weights: Floats) -> Floats:
        """Weighted column sums: (draws, height) to (draws, width)."""
        if len(weights) == 1:
            return add_up(self.column, weights[0][self.row] * self.value, self.width)[None]
        if self.is_dense:
            # With the draws innermost, the small sums over categories that follow are quick.
            return (self.dense.T @ weights.T).T
        row, value, columns, starts = self._by_column
        sums = np.zeros((len(weights), self.width))
        sums[:, columns] = np.add.reduceat(weights.take(row, axis=1) * value, starts, axis=1)
        return sums

    def dot(self, vectors: Floats) -> Floats:
        """Each row's product with each vector: (draws, width) to (draws, height)."""
        return self._transposed.totals(vectors)

    @property
    def cost(self) -> float:
        """Multiplications in one row of `totals`, counting a gathered one as several."""
        return min(self.height * self.width, _CELLS_PER_ENTRY * len(self.value))

    @cached_property
    def row_bounds(self) -> Indices:
        return bounds(self.row, self.height)

    @cached_property
    def dense(self) -> Floats:
        # Column order keeps the inner loop of a product contiguous where there is no BLAS.
        matrix = np.zeros((self.height, self.width), order="F")
        matrix[self.row, self.column] = self.value
        return matrix

    @cached_property
    def _transposed(self) -> "Matrix":
        return Matrix(self.column, self.row, self.value, self.width, self.height)

    @cached_property
    def _by_column(self) -> tuple[Indices, Floats, Indices, Indices]:
        order = np.argsort(self.column, kind="stable")
        columns, starts = np.unique(self.column[order], return_index=True)
        return self.row[order], self.value[order], columns, starts
