"""An order of rows that depends on what the table says and not on how it was laid out or labelled.

Random weights are dealt to rows in this order, so that reordering subjects, raters or nominal labels leaves
an interval as it was. Categories and raters are told apart by colour refinement, as in graph isomorphism.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.common.ratings import Floats
from pycore.stats.sparse import Indices, Matrix

Hashes = NDArray[np.uint64]

# Ties that outlast these rounds are broken by position.
_ROUNDS = 24


def scramble(numbers: NDArray[Any]) -> Hashes:
    """A well-mixed 64-bit hash of each whole number: the output function of SplitMix64."""
    mixed: Hashes = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def add_hashes(index: Indices, hashes: Hashes, length: int) -> Hashes:
    sums = np.zeros(length, np.uint64)
    np.add.at(sums, index, hashes)
    return sums


def canonical_order(
    table: Matrix, multiplicity: Floats, named: Indices | None, nameless: Sequence[Indices]
) -> tuple[Indices, list[Indices]]:
    """The order of the rows, and of the members that occur in each nameless facet.

    A facet gives each entry's category, rater or column. The indices of the `named` one carry meaning.
    """
    known = scramble(table.value) if named is None else scramble(scramble(named) + scramble(table.value) * 3)
    members = [np.flatnonzero(np.bincount(facet)) for facet in nameless]
    colours = [np.zeros(used[-1] + 1, np.uint64) for used in members]

    def hash_entries_and_rows() -> tuple[Hashes, Hashes]:
        entries = known
        for facet, colour in zip(nameless, colours, strict=True):
            entries = scramble(entries + colour[facet])
        return entries, scramble(add_hashes(table.row, entries, table.height) + scramble(multiplicity))

    ties_before = None
    for _ in range(_ROUNDS):
        entries, rows = hash_entries_and_rows()
        in_context = scramble(entries + rows[table.row])
        for facet, colour in zip(nameless, colours, strict=True):
            colour[:] = scramble(colour + add_hashes(facet, in_context, len(colour)))
        tied = [_tied(colour, used) for colour, used in zip(colours, members, strict=True)]
        ties = sum(map(len, tied))
        if not ties:
            break
        if ties == ties_before:
            # What refinement cannot tell apart is nearly always interchangeable, so single out any one.
            colour, twins = next(pair for pair in zip(colours, tied, strict=True) if len(pair[1]))
            colour[twins[:1]] ^= np.uint64(1)
        ties_before = ties

    orders = [
        used[np.argsort(colour[used], kind="stable")] for colour, used in zip(colours, members, strict=True)
    ]
    for colour, order in zip(colours, orders, strict=True):
        colour[order] = np.arange(len(order))
    return np.argsort(hash_entries_and_rows()[1]), orders


def _tied(colour: Hashes, members: Indices) -> Indices:
    ranked = members[np.argsort(colour[members], kind="stable")]
    tied: Indices = ranked[:-1][colour[ranked[1:]] == colour[ranked[:-1]]]
    return tied
