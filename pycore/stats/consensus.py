"""What the raters of each subject chose most. A tie stays a tie."""

from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.common.ratings import Floats, Ratings
from pycore.stats.sparse import Mask, Matrix, bounds, runs


class Verdict(NamedTuple):
    """Choices are places among the categories or, for sets, the labels, after which comes the empty set."""

    #: What more than half of the raters chose: at most one category, or any number of labels.
    majority: tuple[int, ...]
    #: The share of the ratings that went to each of these or, without any, the largest share.
    shares: tuple[float, ...]
    #: The choices that share the first place without a majority, and labels that exactly half gave.
    tied: tuple[int, ...]
    #: On a scale: the middle rating's category, or the two middle ratings' where they differ.
    middle: tuple[int, ...]


def verdicts(ratings: Ratings) -> list[Verdict]:
    """One for each subject."""
    votes = count_votes(ratings)
    voters = ratings.per_subject[votes.row]
    most = np.zeros(votes.height)
    np.maximum.at(most, votes.row, votes.value)
    leads = votes.value == most[votes.row]
    wins = 2 * votes.value > voters
    tied = ~wins & leads & (votes.by_row(leads.astype(np.float64))[votes.row] > 1)
    if ratings.sets:
        tied |= 2 * votes.value == voters
    leaders = np.flatnonzero(leads)
    has_share = wins.copy()
    has_share[leaders[np.diff(votes.row[leaders], prepend=-1) > 0]] = True
    in_middle = _in_middle(votes, voters) if ratings.values else np.zeros_like(wins)

    def by_subject(values: NDArray[Any], kept: Mask) -> list[tuple[Any, ...]]:
        listed = tuple(values[kept].tolist())
        return [listed[start:end] for start, end in pairwise(bounds(votes.row[kept], votes.height).tolist())]

    return list(
        map(
            Verdict,
            by_subject(votes.column, wins),
            by_subject(votes.value / voters, has_share),
            by_subject(votes.column, tied),
            by_subject(votes.column, in_middle),
        )
    )


def count_votes(ratings: Ratings) -> Matrix:
    """How many raters of each subject made each choice."""
    subjects = len(ratings.subjects)
    counts = Matrix.tally(ratings.subject, ratings.category, ratings.count, subjects, len(ratings.categories))
    if ratings.sets is None:
        return counts
    empty = len(ratings.sets.labels)
    choices = [members or (empty,) for members in ratings.sets.members]
    sizes = np.fromiter(map(len, choices), np.intp)
    each = sizes[counts.column]
    chosen = np.fromiter(chain.from_iterable(choices), np.intp)[
        runs((np.cumsum(sizes) - sizes)[counts.column], each)
    ]
    return Matrix.tally(
        np.repeat(counts.row, each), chosen, np.repeat(counts.value, each), subjects, empty + 1
    )


def _in_middle(votes: Matrix, voters: Floats) -> Mask:
    """The categories with no more than half of the subject's ratings on either side."""
    before = np.cumsum(votes.value) - votes.value
    below = before - before[votes.row_bounds[votes.row]]
    in_middle: Mask = (2 * below <= voters) & (2 * (below + votes.value) >= voters)
    return in_middle
