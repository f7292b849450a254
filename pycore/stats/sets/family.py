"""A similarity summed over all pairs of sets, without visiting them all.

The similarity of A and B depends only on |A|, |B| and |A ∩ B|, so it is a sum of one term for each subset
that they share. Summing by subset takes time in proportion to the sets, as long as these are small. The few
that have too many subsets are compared with every set directly. Both ways are exact.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats, LabelSets
from pycore.stats.sparse import Indices, add_up, combine, distinct, runs

#: From the sizes of two different sets and of their intersection.
Similarity = Callable[[Indices, Indices, Indices], Floats]

_BLOCK_CELLS = 250_000
#: Costs are in multiplications: of one subset of one set, and of comparing two sets for each word of labels.
_SUBSET_COST, _PAIR_COST = 100, 8
#: More subsets than this would take too much memory.
_MOST_SUBSETS = 12_000_000
_WORD = 64


class _Level(NamedTuple):
    """The subsets of one size that several sets share: entry e says that `member[e]` holds `subset[e]`."""

    member: Indices
    subset: Indices
    subsets: int


class Family:
    """The sets of one variable, and how those that occur overlap."""

    def __init__(self, sets: LabelSets, occurring: Indices) -> None:
        self.occurring = occurring
        self.sizes = np.fromiter(map(len, sets.members), np.intp, len(sets.members))
        self._labels = len(sets.labels)
        #: Every set's labels, ascending, one set after another.
        self._label = np.fromiter(chain.from_iterable(sets.members), np.intp)
        #: (words, sets): a bit for each label.
        self._words = np.zeros((self._labels // _WORD + 1, len(self.sizes)), np.uint64)
        owner = np.repeat(np.arange(len(self.sizes)), self.sizes)
        np.add.at(
            self._words,
            (self._label // _WORD, owner),
            np.uint64(1) << (self._label % _WORD).astype(np.uint64),
        )
        #: Sets of up to `_small` labels are summed by subset. `cost` is that of one sum over all pairs.
        self.cost, self._small = min(self._costs())

    def shared(self, first: Indices, second: Indices) -> Indices:
        """How many labels two sets share, element by element."""
        shared = np.zeros(np.broadcast_shapes(first.shape, second.shape), np.intp)
        for word in self._words:
            shared += np.bitwise_count(word[first] & word[second])
        return shared

    def to_others(self, similarity: Similarity, shares: Floats) -> Floats:
        """For each set that occurs, its similarities to the others, weighted by their shares and summed."""
        return self._by_subset(similarity, shares) + self._with_large(similarity, shares)

    def _by_subset(self, similarity: Similarity, shares: Floats) -> Floats:
        """The pairs of small sets."""
        sums = np.zeros(len(shares))
        for size, (member, subset, subsets) in enumerate(self._levels, 1):
            sizes = np.arange(size, self._small + 1)
            # The terms whose sum over all shared subsets is the similarity are its forward differences.
            terms = np.diff(similarity(sizes[:, None, None], sizes[:, None], np.arange(size + 1)), size)[
                ..., 0
            ]
            own, share = self.sizes[member] - size, shares[member]
            cell = subset * len(sizes) + own
            holding = add_up(cell, share, subsets * len(sizes)).reshape(subsets, len(sizes))
            sums += add_up(member, (holding @ terms).take(cell) - terms.diagonal()[own] * share, len(sums))
        return sums

    def _with_large(self, similarity: Similarity, shares: Floats) -> Floats:
        """The pairs with a large set: a block of equally large ones against themselves and all before."""
        order = self.occurring[np.argsort(self.sizes[self.occurring], kind="stable")]
        sizes, words, ranked = self.sizes[order], self._words[:, order], shares[order]
        sums, end = np.zeros(len(shares)), len(order)
        while end and (size := sizes[end - 1]) > self._small:
            start = max(int(np.searchsorted(sizes, size)), end - _BLOCK_CELLS // end - 1)
            cell = sizes[:end] * (size + 1)
            for word in words:
                cell = cell + np.bitwise_count(word[start:end, None] & word[:end])
            block = similarity(size, np.arange(size + 1)[:, None], np.arange(size + 1)).take(cell)
            np.fill_diagonal(block[:, start:], 0)
            sums[order[start:end]] += block @ ranked[:end]
            sums[order[:start]] += ranked[start:end] @ block[:, :start]
            end = start
        return sums

    @cached_property
    def _levels(self) -> list[_Level]:
        """For subsets of 1, 2, ... labels. Each grows from a shared one by a later label of its set."""
        ends = np.cumsum(self.sizes)
        member = self.occurring[self.sizes[self.occurring] <= self._small]
        subset, after, subsets = np.zeros(len(member), np.intp), (ends - self.sizes)[member], 1
        levels = []
        while (later := ends[member] - after).any():
            place = runs(after, later)
            keys = combine(np.repeat(subset, later), self._label[place], self._labels)
            found, subset = distinct(keys, subsets * self._labels)
            is_shared = add_up(subset, None, len(found)) > 1
            kept = np.flatnonzero(is_shared[subset])
            member, after = np.repeat(member, later)[kept], place[kept] + 1
            subset, subsets = (np.cumsum(is_shared) - 1)[subset[kept]], int(is_shared.sum())
            levels.append(_Level(member, subset, subsets))
        return levels

    def _costs(self) -> Iterator[tuple[float, int]]:
        """For each size up to which sets might be called small."""
        subsets, large = 0, len(self.occurring)
        for size, sets in enumerate(np.bincount(self.sizes[self.occurring]).tolist()):
            subsets, large = subsets + sets * 2**size, large - sets
            if subsets > _MOST_SUBSETS:
                return
            pairs = large * (len(self.occurring) - large / 2)
            yield _SUBSET_COST * subsets + _PAIR_COST * pairs * len(self._words), size
