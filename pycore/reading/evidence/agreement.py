"""How much more alike some cells are than chance would make them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Codes, Floats
from pycore.reading import weights
from pycore.reading.load.grid import Indices
from pycore.reading.sample import Sample, spread_over

#: Labels are folded into this many, which leaves kappa 0 by chance and 1 for perfect agreement.
_FOLDED = 61
_COLUMNS_COMPARED, _SUBJECTS_COMPARED = 12, 200


class Likeness(NamedTuple):
    """For each pair of columns."""

    #: Cohen's kappa or, for numbers, the correlation of ranks if that is further from 0.
    kappa: Floats
    #: How many rows have both. They count for less where nearly all have the same label.
    pairs: Floats

    def mean(self) -> float:
        return float(self.kappa @ self.pairs / max(self.pairs.sum(), 1))


def likeness(sample: Sample, left: Codes, right: Codes) -> Likeness:
    """Compares each column of labels in `left` with the same column of `right`."""
    both = (left > 0) & (right > 0)
    pairs = both.sum(axis=0).astype(np.float64)
    size, width = np.maximum(pairs, 1), left.shape[1]
    offsets = np.arange(width) * _FOLDED
    one, other = (
        np.bincount((it % _FOLDED + offsets)[both], minlength=width * _FOLDED).reshape(width, _FOLDED)
        / size[:, None]
        for it in (left, right)
    )
    chance = (one * other).sum(axis=1)
    kappa = (((left % _FOLDED == right % _FOLDED) & both).sum(axis=0) / size - chance) / np.maximum(
        1 - chance, 1e-9
    )
    x, y = sample.ranks[left], sample.ranks[right]
    numbers = ~np.isnan(x + y)
    if numbers.any():
        count = np.maximum(numbers.sum(axis=0), 1)
        x, y = (np.where(numbers, it - np.where(numbers, it, 0).sum(axis=0) / count, 0) for it in (x, y))
        correlation = (x * y).sum(axis=0) / np.maximum(
            np.sqrt((x * x).sum(axis=0) * (y * y).sum(axis=0)), 1e-9
        )
        kappa = np.where((abs(correlation) > abs(kappa)) & (2 * count > pairs), correlation, kappa)
    return Likeness(kappa, np.maximum(pairs - 1, 0) * np.clip(3 * (1 - chance), 0, 1))


def of_pairs(sample: Sample, pairs: Sequence[tuple[int, int]], labels: Codes | None = None) -> Likeness:
    labels = sample.label if labels is None else labels
    left, right = np.array(pairs, np.intp).reshape(-1, 2).T
    return likeness(sample, labels[:, left], labels[:, right])


def some(columns: Sequence[int], wanted: int = _COLUMNS_COMPARED) -> list[int]:
    return [columns[at] for at in dict.fromkeys(spread_over(len(columns), wanted).tolist())]


def all_pairs(columns: Sequence[int]) -> list[tuple[int, int]]:
    return [(one, other) for at, one in enumerate(columns) for other in columns[:at]]


def within_groups(
    sample: Sample, groups: Indices, columns: Sequence[int], *, apart: bool = False
) -> Likeness:
    """For each column, how alike the rows of one group are: neighbours, or else rows that stand `apart`."""
    order = np.lexsort((np.arange(len(groups)) * _FOLDED % 101 * apart, groups))
    follows = np.diff(groups[order]) == 0
    labels = sample.label[:, columns]
    return likeness(sample, labels[order[:-1][follows]], labels[order[1:][follows]])


def among(sample: Sample, columns: Sequence[int], *, in_rows: bool = False) -> Likeness:
    """Of some pairs of a block's raters, who are its columns or its rows."""
    if not in_rows:
        return of_pairs(sample, all_pairs(some(columns)))
    labels = sample.label[:, some(columns, _SUBJECTS_COMPARED)].T
    return of_pairs(sample, all_pairs(some(range(len(sample)))), labels)


def evidence(alike: Likeness) -> float:
    """For agreement. It grows ever more slowly, since a large table fits no model better than a small."""
    excess = alike.mean() - weights.SLIGHT_AGREEMENT
    odds = 2 * math.log1p(excess**2 * float(alike.pairs.sum()) / 3)
    return min(odds, weights.MOST_AGREEMENT) if excess > 0 else max(-odds, weights.NO_AGREEMENT)


def separation(sample: Sample, groups: Sequence[Sequence[int]]) -> float:
    """That only the columns of one group agree, against all of them alike."""
    chosen = [list(group[:4]) for group in groups if len(group) > 1][:5]
    inside = [pair for group in chosen for pair in all_pairs(group)]
    outside = sorted(set(all_pairs([at for group in chosen for at in group])) - set(inside))
    if not outside:
        return 0
    within, between = of_pairs(sample, inside), of_pairs(sample, outside)
    precision = 1 / (1 / max(within.pairs.sum(), 1) + 1 / max(between.pairs.sum(), 1))
    level = max(within.mean(), 0)
    return float(precision * level * (level - 2 * between.mean()) / 2)
