"""That some columns together tell the rows apart, as a subject's and a rater's names do."""

import math
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from pycore.reading import weights
from pycore.reading.load.grid import Indices
from pycore.reading.names import combined
from pycore.reading.profile import Profile


class Keys:
    """Keys repeat singly but hardly ever together, whereas raters' labels coincide more than by chance."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._pairs = cache(self._equal_pairs)
        self._crossing = cache(self._find_crossing)

    def groups(self, columns: Collection[int]) -> Indices:
        """For each sampled row, a number that it shares with the rows that have the same keys."""
        labels = [self.profile.key_labels(at) for at in columns]
        if not labels:
            return np.zeros(len(self.profile.sample), np.intp)
        return np.unique(combined(labels), return_inverse=True)[1]

    def size(self, columns: Collection[int]) -> int:
        return int(self.groups(columns).max(initial=0)) + 1

    def pairs(self, columns: Collection[int]) -> float:
        """How many pairs of rows have the same keys."""
        return self._pairs(tuple(sorted(columns)))

    def crossing(self, columns: Collection[int]) -> float:
        return self._crossing(tuple(sorted(columns)))

    def _equal_pairs(self, columns: tuple[int, ...]) -> float:
        labels = [self.profile.key_labels(at) for at in columns]
        ordered = np.sort(combined(labels)[np.logical_and.reduce([it > 0 for it in labels])])
        edges = np.flatnonzero(ordered[1:] != ordered[:-1])
        runs = np.diff(edges, prepend=-1, append=len(ordered) - 1).astype(np.float64)
        return float(runs @ (runs - 1)) / 2

    def _find_crossing(self, columns: tuple[int, ...]) -> float:
        """The least evidence that any of the keys has for being needed."""
        rows = len(self.profile.sample)
        if len(columns) < 2 or rows < 2:
            return 0
        by_chance = min(self.pairs({*columns} - {at}) * self.pairs([at]) for at in columns) / math.comb(
            rows, 2
        )
        repeats = self.pairs(columns)
        # Pairs are counted as Poisson events: at the chance rate, or at that of slips.
        odds = (1 - weights.REPEATS) * by_chance + repeats * math.log(weights.REPEATS)
        if not repeats and by_chance and rows > 5 and self._in_order(columns):
            odds += weights.IN_ORDER
        return float(np.clip(odds, -weights.MOST_CROSSING / 3, weights.MOST_CROSSING))

    def _in_order(self, columns: Sequence[int]) -> bool:
        """Whether every combination is there, and one key's rows stand together."""
        sizes = [self.size([at]) for at in columns]
        changes = [np.count_nonzero(np.diff(self.profile.key_labels(at))) for at in columns]
        is_complete = math.prod(sizes) == len(self.profile.sample)
        return is_complete and any(count + 1 == size for count, size in zip(changes, sizes, strict=True))
