"""Distances between sets of labels: MASI (Passonneau, 2006) and Jaccard's (1912)."""

from functools import cached_property

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.distances import Distance
from pycore.stats.sets.family import Family, Similarity
from pycore.stats.sparse import Indices

#: Up to this many sets, all their distances are held, which is what makes resampling quick.
_MOST_HELD = 1000


def _jaccard(first: Indices, second: Indices, shared: Indices) -> Floats:
    return shared / np.maximum(first + second - shared, 1)


def _masi(first: Indices, second: Indices, shared: Indices) -> Floats:
    """Jaccard's times 1 for equal sets, 2/3 if one holds the other, and 1/3 if they only overlap."""
    thirds: Floats = 1.0 + (shared == first) + (shared == second)
    return _jaccard(first, second, shared) * thirds / 3


SIMILARITIES: dict[str, Similarity] = {"masi": _masi, "jaccard": _jaccard}


class SetDistance(Distance):
    """One minus a similarity. The empty set is at 1 from every other."""

    ordered = False

    def __init__(self, family: Family, similarity: Similarity) -> None:
        self._family, self._similarity = family, similarity
        self._last: tuple[Floats, Floats] | None = None

    def between(self, first: Indices, second: Indices) -> Floats:
        sizes = self._family.sizes
        alike = self._similarity(sizes[first], sizes[second], self._family.shared(first, second))
        distances: Floats = (1 - alike) * (first != second)
        return distances

    def to_shares(self, shares: Floats) -> Floats:
        """Only for the sets that occur, as the others never have a share."""
        occurring = self._family.occurring
        if len(occurring) > _MOST_HELD:
            return np.reshape([self._to_one(each) for each in np.atleast_2d(shares)], shares.shape)
        distances = np.zeros_like(shares)
        distances[..., occurring] = shares.take(occurring, axis=-1) @ self._held
        return distances

    def cost(self, categories: int) -> float:
        occurring = len(self._family.occurring)
        return categories + (self._family.cost if occurring > _MOST_HELD else occurring**2)

    @cached_property
    def _held(self) -> Floats:
        occurring = self._family.occurring
        # Column order keeps the inner loop of a product contiguous where there is no BLAS.
        return self.between(occurring[:, None], occurring).T

    def _to_one(self, shares: Floats) -> Floats:
        # The estimate and its standard error ask for the same shares in turn.
        if self._last is None or not np.array_equal(shares, self._last[0]):
            others = shares.sum() - shares
            self._last = shares.copy(), others - self._family.to_others(self._similarity, shares)
        return self._last[1]
