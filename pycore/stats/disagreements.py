"""Where the raters part: the categories that they confuse and the subjects that they dispute."""

from itertools import pairwise

import numpy as np

from pycore.common.ratings import Floats, Ratings
from pycore.stats.distances import entry_pairs
from pycore.stats.results import Confusion, Dispute
from pycore.stats.rows import Profiles
from pycore.stats.sparse import Indices, bounds, combine
from pycore.stats.views import Views


def list_confusions(views: Views) -> tuple[Confusion, ...]:
    labels, pairs = views.ratings.categories, _disagreeing_pairs(views.pairable).ravel()
    cells = np.flatnonzero(pairs)
    cells = cells[np.argsort(-pairs[cells], kind="stable")]
    shares = pairs[cells] / pairs.sum()
    return tuple(
        Confusion(labels[cell // len(labels)], labels[cell % len(labels)], share)
        for cell, share in zip(cells.tolist(), shares.tolist(), strict=True)
    )


def list_disputes(views: Views, limit: int | None) -> tuple[Dispute, ...]:
    profiles, labels = views.profiles, views.ratings.categories
    subjects = _most_disputed_first(views)[:limit]
    counts, starts = profiles.table, profiles.table.row_bounds

    def summarize(row: int) -> tuple[float, str | None, tuple[tuple[str, int], ...]]:
        entries = slice(starts[row], starts[row + 1])
        chosen = zip(counts.column[entries].tolist(), counts.value[entries].tolist(), strict=True)
        tally = sorted(
            ((labels[category], int(count)) for category, count in chosen), key=lambda item: -item[1]
        )
        return (
            float(profiles.agreement[row]),
            tally[0][0] if 2 * tally[0][1] > profiles.sizes[row] else None,
            tuple(tally),
        )

    rows = views.profiles.row_of[subjects].tolist()
    summaries = {row: summarize(row) for row in set(rows)}
    return tuple(
        Dispute(subject, summaries[row][0], summaries[row][1], said, summaries[row][2])
        for subject, row, said in zip(
            subjects.tolist(), rows, _who_said_what(views.ratings, subjects), strict=True
        )
    )


def _disagreeing_pairs(rows: Profiles) -> Floats:
    """For each two categories, the lower first, the pairs of ratings that are split between them."""
    counts = rows.table
    if counts.is_dense:
        return np.triu(counts.dense.T @ (counts.dense * rows.multiplicity[:, None]), 1)
    pairs = np.zeros(counts.width**2)
    weighted = counts.value * rows.multiplicity[counts.row]
    for first, second in entry_pairs(counts):
        cells = counts.column[first] * counts.width + counts.column[second]
        np.add.at(pairs, cells, weighted[first] * counts.value[second])
    return pairs


def _most_disputed_first(views: Views) -> Indices:
    """Least agreement first. On a scale the wider spread settles ties, and for measurements it decides."""
    profiles, ratings = views.profiles, views.ratings
    keys = (
        []
        if ratings.level == "nominal" or ratings.sets
        else [-profiles.disagreement(views.quadratic).round(14)]
    )
    if not ratings.continuous:
        keys.append(profiles.agreement)
    subjects = np.flatnonzero(profiles.disputed[views.profiles.row_of])
    return subjects[np.lexsort([key[views.profiles.row_of[subjects]] for key in keys])]


def _who_said_what(ratings: Ratings, subjects: Indices) -> list[tuple[tuple[str, str], ...]]:
    if ratings.raters is None or ratings.rater is None:
        return [()] * len(subjects)
    place = np.full(len(ratings.subjects), -1)
    place[subjects] = np.arange(len(subjects))
    entries = np.flatnonzero(place[ratings.subject] >= 0)
    places = place[ratings.subject[entries]]
    entries = entries[np.argsort(combine(places, ratings.rater[entries], len(ratings.raters)))]
    # Equal ratings share one tuple, which keeps a list of every dispute small.
    width = len(ratings.categories)
    choices, choice = np.unique(
        combine(ratings.rater[entries], ratings.category[entries], width), return_inverse=True
    )
    named = [(ratings.raters[key // width], ratings.categories[key % width]) for key in choices.tolist()]
    said = list(map(named.__getitem__, choice.tolist()))
    starts = bounds(places, len(subjects)).tolist()
    return [tuple(said[start:end]) for start, end in pairwise(starts)]
