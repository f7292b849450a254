"""Whether columns draw on one stock of labels, or one range of numbers."""

from collections.abc import Sequence

import numpy as np

from pycore.common.ratings import Codes, Floats
from pycore.reading import weights
from pycore.reading.load.grid import Mask
from pycore.reading.sample import Sample
from pycore.reading.vocabulary import TICKED, UNTICKED


def shared_labels(sample: Sample, core: Sequence[int]) -> Floats:
    """That each column holds the labels of the core's other columns."""
    ordered = np.sort(sample.label[:, core], axis=0)
    users = np.bincount(ordered[np.diff(ordered, axis=0, prepend=0) > 0], minlength=len(sample.meanings))
    in_core = np.zeros(len(sample.filled), np.bool_)
    in_core[core] = True
    covered = sample.share(users[sample.label] > in_core) >= weights.LABELS_SHARED
    stock = np.flatnonzero(users).tolist()
    same = weights.SAME_NUMBERS if is_numeric(sample, core) else weights.SAME_WORDS
    if len(stock) <= 2 and {sample.meanings[label] for label in stock} <= {2.0, *TICKED, *UNTICKED}:
        same = weights.SAME_CODES
    odds = np.where(covered, same, weights.OTHER_LABELS)
    if is_numeric(sample, core):
        odds = np.where(
            sample.numeric, _shared_scale(sample, core, np.maximum(odds, weights.SAME_SCALE)), odds
        )
    return np.where(in_core & (len(core) == 1), 0, odds)


def is_numeric(sample: Sample, core: Sequence[int]) -> bool:
    return bool(2 * sample.numeric[core].sum() > len(core))


def _shared_scale(sample: Sample, core: Sequence[int], if_near: Floats) -> Floats:
    pooled = np.sort(sample.number[:, core][sample.is_number[:, core]])
    # A few codes such as 99 do not stretch the scale.
    low, high = pooled[len(pooled) // 50], pooled[-1 - len(pooled) // 50]
    margin = max((high - low) / 2, 1, abs(high) / len(sample))
    near = sample.mostly((sample.number >= low - margin) & (sample.number <= high + margin))
    top = max(abs(high), abs(low))
    is_short = top <= weights.SHORT_SCALE
    further = sample.mostly(
        abs(sample.number) <= (min(2 * top + 1, weights.SHORT_SCALE) if is_short else 2 * top)
    )
    usual = np.sort(sample.variety[core])[len(core) // 2]
    too_few = (usual > weights.SHORT_SCALE) & (sample.variety > 1) & (4 * sample.variety < usual)
    too_fine = (sample.share(sample.number * 2 % 1 > 0) > weights.ONE_OFFS) & (not (pooled % 1).any())
    return np.select(
        [too_fine | (too_few & ~near), too_few, near, further],
        [weights.OTHER_LABELS, 0, if_near, weights.SAME_SCALE * is_short],
        weights.OTHER_LABELS,
    )


def dissenting(sample: Sample, core: Sequence[int]) -> Mask:
    """Which columns keep to the other end of a short scale. Codes of 0 and 1 are no such end."""
    tops, bottoms = np.fmax.reduce(sample.number), np.fmin.reduce(sample.number)
    low, high = (np.sort(ends[core])[len(core) // 2] for ends in (bottoms, tops))
    is_apart = ((tops < low) & (tops > 1)) | (bottoms > high)
    return np.asarray(
        is_apart
        & (np.maximum(tops, high) <= weights.SHORT_SCALE)
        & (bottoms >= 0)
        & (high > low)
        & (high > 2)
    )


def are_slots(sample: Sample, raters: Sequence[Sequence[int]]) -> bool:
    """Whether each rater's columns list labels of one stock: from the left, and none twice in a row."""
    if len({*map(len, raters)}) > 1 or len(raters[0]) < 2:
        return False
    labels = np.concatenate([sample.label[:, columns] for columns in raters])
    filled, ordered = labels > 0, np.sort(labels, axis=1)
    twice = ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] > 0)).any(axis=1)
    slips = np.count_nonzero(twice | (filled[:, 1:] > filled[:, :-1]).any(axis=1))
    seconds = labels[filled[:, 1], 1]
    return bool(
        2 < len(seconds) < np.count_nonzero(filled[:, 0])
        and slips <= weights.REPEATS * len(seconds)
        and len({*labels[:, 0].tolist()} - {0}) > 2
        and np.isin(seconds, labels[:, 0]).mean() >= weights.LABELS_SHARED
    )


def own_labels(groups: Sequence[Codes]) -> float:
    """That these groups of cells are different variables, because they have labels of their own."""
    tallies = [np.bincount(labels.ravel(), minlength=1)[1:] for labels in groups]
    uses = np.zeros((len(tallies), max(map(len, tallies))))
    for row, tally in zip(uses, tallies, strict=True):
        row[: len(tally)] = tally
    # Scores that hardly ever recur are each one group's own, and say nothing.
    own = (uses == uses.sum(axis=0)) & (uses > 2)
    is_apart = (
        (uses * own).sum(axis=1) > np.maximum(weights.LABELS_SHARED * uses.sum(axis=1), weights.SHORT_SCALE)
    ).any()
    return weights.MOST_SEPARATION * bool(is_apart)
