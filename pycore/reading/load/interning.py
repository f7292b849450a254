"""The different cells of delimited text, found among its bytes.

Making a string of every cell would take most of a reading's time, so cells are compared by a 64-bit hash:
the polynomial whose coefficients are their bytes, which one running sum gives for all of them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.common.arrays import gathered
from pycore.common.ratings import Codes
from pycore.reading.load.grid import Indices, first_places
from pycore.reading.load.limits import check_distinct_cells

Bytes = NDArray[np.uint8]
Hashes = NDArray[np.uint64]

_LINE_BREAK = ord("\n")
_BASE, _MODULUS = 0x9E3779B97F4A7C15, 2**64
#: Work goes in pieces that fit in the processor's cache.
_BLOCK_BYTES, _BATCH_CELLS = 2**17, 2**13
_SLOT_BITS, _SORTED_AT_ONCE = 15, 400_000


class _Cells(NamedTuple):
    hashes: Hashes
    #: Where the separator before each stands, and where its own does.
    opens: Indices
    closes: Indices

    def only(self, places: Indices) -> "_Cells":
        return _Cells(
            gathered(self.hashes, places), gathered(self.opens, places), gathered(self.closes, places)
        )


class _Numbering:
    """Gives equal cells one code, in the order in which they first come."""

    def __init__(self) -> None:
        self._kept: list[_Cells] = []
        self._n_kept = self._n_different = 0
        #: Each block's codes. Until it is settled, it has places among the cells that are kept instead.
        self.codes: list[Codes] = []
        self._unsettled: list[Codes] = []

    def add(self, cells: _Cells) -> None:
        if self._n_kept > max(_SORTED_AT_ONCE, 2 * self._n_different):
            self.settle()
        # Most repeats are near each other, and need no sorting.
        firsts, place = _merged(cells.hashes, (cells.hashes >> (64 - _SLOT_BITS)).astype(np.intp))
        self._kept.append(cells.only(firsts))
        self._unsettled.append(place + np.int32(self._n_kept))
        self._n_kept += len(firsts)

    def settle(self) -> _Cells:
        """Finds the repeats that are far apart. Returns a cell for each code."""
        kept = _Cells(*map(np.concatenate, zip(*self._kept, strict=True)))
        firsts, code = _merged(kept.hashes, np.unique(kept.hashes, return_inverse=True)[1])
        check_distinct_cells(len(firsts))
        self.codes += (gathered(code, place) for place in self._unsettled)
        self._kept, self._unsettled = [kept.only(firsts)], []
        self._n_kept = self._n_different = len(firsts)
        return self._kept[0]


def interned(text: str, mark: str) -> tuple[Codes, Codes, list[str]]:
    """Each cell's code, each line's number of cells, and the codes' texts, of which the first is empty."""
    data = np.frombuffer(b"".join([mark.encode(), text.encode(errors="replace"), b"\n"]), np.uint8)
    numbering, line_ends, n_cells = _Numbering(), [], 0
    for cells, ends_line in _blocks(data, ord(mark)):
        numbering.add(cells)
        line_ends.append(np.flatnonzero(ends_line) + n_cells)
        n_cells += len(ends_line)
    texts = _texts(data, numbering.settle(), mark)
    lengths = np.diff(np.concatenate(line_ends), prepend=0).astype(np.int32)
    return np.concatenate(numbering.codes)[1:], lengths, texts


def _blocks(data: Bytes, mark: int) -> Iterator[tuple[_Cells, NDArray[np.bool_]]]:
    """The cells that end in each block of bytes, and whether they end a line."""
    size, inverse = min(len(data), _BLOCK_BYTES), pow(_BASE, -1, _MODULUS)
    powers, inverses = (np.full(size, it, np.uint64).cumprod() for it in (_BASE, inverse))
    unfinished, last_close = 0, -1
    for start in range(0, len(data), size):
        block = data[start : start + size]
        sums = block.astype(np.uint64)
        sums *= powers[: len(block)]
        sums[:1] += np.uint64(unfinished)
        sums.cumsum(out=sums)
        ends = np.flatnonzero((block == mark) | (block == _LINE_BREAK))
        closed, separators = gathered(sums, ends), gathered(block, ends)
        unfinished = (int(sums[-1]) - int(closed[-1:].sum())) * int(inverses[-1]) % _MODULUS
        if len(ends):
            hashes = closed.copy()
            hashes[1:] -= closed[:-1]
            hashes *= gathered(inverses, ends)
            hashes -= separators
            bounds = np.concatenate([[last_close - start], ends])
            bounds += start
            last_close = bounds[-1]
            yield _Cells(hashes, bounds[:-1], bounds[1:]), separators == _LINE_BREAK


def _merged(hashes: Hashes, slots: Indices) -> tuple[Indices, Codes]:
    """The cells that do not repeat the first one in their slot, and each cell's place among those."""
    first = gathered(first_places(slots, int(slots.max()) + 1).astype(np.intp, copy=False), slots)
    cells = np.arange(len(hashes))
    np.copyto(first, cells, where=gathered(hashes, first) != hashes)
    firsts = np.flatnonzero(first == cells)
    place = np.empty(len(hashes), np.int32)
    place[firsts] = np.arange(len(firsts))
    return firsts, gathered(place, first)


def _texts(data: Bytes, cells: _Cells, mark: str) -> list[str]:
    texts: list[str] = []
    for start in range(0, len(cells.opens), _BATCH_CELLS):
        opens, closes = (bound[start : start + _BATCH_CELLS] for bound in (cells.opens, cells.closes))
        sizes = closes - opens
        # Reading steps on one byte at a time, and jumps from each cell's end to the next one's start.
        steps = np.ones(sizes.sum(), np.intp)
        steps[sizes.cumsum() - sizes] = opens + 1 - np.concatenate([[0], closes[:-1]])
        written = gathered(data, steps.cumsum(out=steps)).tobytes().decode()
        texts += written.replace("\n", mark).split(mark)[:-1]
    return texts
