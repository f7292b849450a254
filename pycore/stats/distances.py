"""How far apart two categories are, from 0 to 1. The agreement weight is 1 minus that distance.

Each distance does its sums in its own way, so that none holds a categories-by-categories matrix. Every sum
adds terms that are not negative, so a disagreement is exactly zero when, and only when, there is none.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.sparse import Indices, Matrix

_BLOCK_CELLS = 250_000
# Up to this many, a product with the table of distances is quicker than running sums.
_FEW_CATEGORIES = 12


class Distance(ABC):
    ordered = True

    @abstractmethod
    def between(self, first: Indices, second: Indices) -> Floats:
        """The distance between categories, element by element."""

    @abstractmethod
    def to_shares(self, shares: Floats) -> Floats:
        """Each category's mean distance to a rating drawn from the shares, which are on the last axis."""

    def to_row(self, counts: Matrix) -> Floats:
        """For each entry, the summed distance from its category to all the ratings in its row."""
        sums = np.zeros(len(counts.value))
        for first, second in entry_pairs(counts):
            distances = self.between(counts.column[first], counts.column[second])
            sums[first] += distances * counts.value[second]
            sums[second] += distances * counts.value[first]
        return sums

    def cost(self, categories: int) -> float:
        """Operations in one row of `to_shares`."""
        return 8 * categories

    def mean_between(self, categories: Indices, width: int) -> float:
        """The mean distance between two different ones of these categories."""
        count = len(categories)
        even = np.zeros(width)
        even[categories] = 1 / count
        return float((even * self.to_shares(even)).sum()) * count / (count - 1)


class Nominal(Distance):
    ordered = False

    def between(self, first: Indices, second: Indices) -> Floats:
        return np.not_equal(first, second).astype(np.float64)

    def to_shares(self, shares: Floats) -> Floats:
        return 1 - shares

    def to_row(self, counts: Matrix) -> Floats:
        return counts.by_row(counts.value)[counts.row] - counts.value


class Linear(Distance):
    def __init__(self, positions: Floats) -> None:
        self.positions = positions

    def between(self, first: Indices, second: Indices) -> Floats:
        return np.abs(self.positions[first] - self.positions[second])

    def to_shares(self, shares: Floats) -> Floats:
        if len(self.positions) <= _FEW_CATEGORIES:
            table = np.abs(self.positions[:, None] - self.positions)
            return (table @ np.atleast_2d(shares).swapaxes(-1, -2)).swapaxes(-1, -2).reshape(shares.shape)
        gaps = np.diff(self.positions)
        distances = np.zeros_like(shares)
        distances[..., 1:] = np.cumsum(np.cumsum(shares[..., :-1], axis=-1) * gaps, axis=-1)
        distances[..., -2::-1] += np.cumsum(np.cumsum(shares[..., :0:-1], axis=-1) * gaps[::-1], axis=-1)
        return distances

    def to_row(self, counts: Matrix) -> Floats:
        first = counts.row_bounds[counts.row]
        offset = _offsets(self.positions, counts)

        def below_less_above(values: Floats) -> Floats:
            before = np.cumsum(values) - values
            difference: Floats = 2 * (before - before[first]) + values - counts.by_row(values)[counts.row]
            return difference

        return offset * below_less_above(counts.value) - below_less_above(counts.value * offset)


class Quadratic(Distance):
    def __init__(self, positions: Floats) -> None:
        self.positions = positions

    def between(self, first: Indices, second: Indices) -> Floats:
        return np.square(self.positions[first] - self.positions[second])

    def to_shares(self, shares: Floats) -> Floats:
        squares: Floats = np.square(self.positions - (shares * self.positions).sum(-1, keepdims=True))
        squares += (shares * squares).sum(-1, keepdims=True)
        return squares

    def to_row(self, counts: Matrix) -> Floats:
        offset = _offsets(self.positions, counts)
        sizes = counts.by_row(counts.value)[counts.row]
        squares = np.square(offset - counts.by_row(counts.value * offset)[counts.row] / sizes)
        return sizes * squares + counts.by_row(counts.value * squares)[counts.row]


class Ratio(Distance):
    """Krippendorff's ((a - b) / (a + b))^2, for which every pair of values has to be visited."""

    def __init__(self, values: Floats) -> None:
        self.values = values

    def between(self, first: Indices, second: Indices) -> Floats:
        one, other = self.values[first], self.values[second]
        total = one + other
        total[total == 0] = 1
        return np.square((one - other) / total)

    def to_shares(self, shares: Floats) -> Floats:
        every = np.arange(len(self.values))
        blocks = np.array_split(every, 1 + len(every) ** 2 // _BLOCK_CELLS)
        return np.concatenate([shares @ self.between(block[:, None], every).T for block in blocks], axis=-1)

    def cost(self, categories: int) -> float:
        return categories**2


NOMINAL = Nominal()


def unit_of(values: Floats) -> float:
    """A power of two near the largest value. Dividing by it loses no digit and lets no square overflow."""
    return math.ldexp(0.5, math.frexp(np.abs(values).max())[1])


def unit_positions(values: Floats) -> Floats:
    """Ascending values moved onto a scale from 0 to 1."""
    positions: Floats = (values - values[0]) / ((values[-1] - values[0]) or 1)
    return positions


def entry_pairs(counts: Matrix) -> Iterator[tuple[Indices, Indices]]:
    """All pairs of entries that share a row, in batches in which no entry is first, or second, twice."""
    end = counts.row_bounds[counts.row + 1]
    first: Indices = np.arange(len(end))
    step = 1
    while len(first := first[first + step < end[first]]):
        yield first, first + step
        step += 1


def _offsets(positions: Floats, counts: Matrix) -> Floats:
    """Each entry's position from the first of its row, which makes a unanimous row exactly zero."""
    own = positions[counts.column]
    return own - own[counts.row_bounds[counts.row]]
