"""How like the others each row of a grid is."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from pycore.reading import weights
from pycore.reading.hints import stem
from pycore.reading.load.grid import Grid, Indices, Mask
from pycore.reading.sample import EDGE_ROWS, Sample, some_of

_NUMBERS = re.compile(r"\d+")


class Rows:
    """How like the others each sampled row is. Rows are given by their place in the sample."""

    def __init__(self, grid: Grid, in_play: Mask, is_written: Mask) -> None:
        self.grid = grid
        self.sample = sample = Sample(grid, _sampled(grid, in_play))
        #: Each row's place in the grid.
        self.places: list[int] = sample.rows.tolist()
        self.after_gap = ~is_written[sample.rows - 1] & (sample.rows > 0)
        self.filled = np.count_nonzero(grid.cells[sample.rows], axis=1)
        self.usual = int(np.sort(self.filled)[len(sample) // 2])
        rest = slice(min(1, len(sample) - 1), None)
        depth = sample.present[rest].sum(axis=0)
        self.used = depth > 0
        self.cover = np.count_nonzero(grid.cells[sample.rows][:, self.used], axis=1)
        self.numeric = 2 * sample.is_number[rest].sum(axis=0) > depth
        self.recurs = self._recurring()
        #: Rare words among numbers, and numbers among words.
        self.misfit = sample.present & ~self.recurs & (sample.is_number != self.numeric)
        #: The first well-filled column, which may name the rows.
        self.first = first = int(np.argmax(2 * depth > depth.max()))
        self.names = grid.spell(grid.cells[sample.rows, first])
        numbered = sample.number[sample.is_number[:, first], first]
        self.has_names = bool(sample.variety[first] >= weights.NAMES_DIFFER * sample.filled[first])
        if self.numeric[first]:
            rises = np.count_nonzero(np.diff(numbered) > 0) >= weights.NEARLY_ALL * (len(numbered) - 1)
            others = np.delete(sample.variety, first).max(initial=0)
            self.has_names &= bool(rises or sample.variety[first] > 2 * others)
        #: Whether the names are numbered in some way.
        self.is_patterned = 2 * sum(map(bool, map(_NUMBERS.search, self.names))) > len(sample)
        #: 1 for a row that is named like the others, -1 for one that clearly is not, or else 0.
        self.name_fit = self._name_fits()

    def _recurring(self) -> Mask:
        """Whether a cell's label is also in another row, in a column of the same type."""
        typed = self.sample.label * 2 + self.numeric
        ordered = np.sort(typed, axis=1)
        new = np.diff(ordered, axis=1, prepend=-1) > 0
        # A header that is printed again on each page must not vouch for itself.
        varied = np.asarray((new | (ordered < 2)).all(axis=1))
        copies = varied & (typed == typed[int((varied * self.filled)[:EDGE_ROWS].argmax())]).all(axis=1)
        new[np.flatnonzero(copies)[1:]] = False
        # "Total" may head a column of numbers and name a row too.
        is_stray = self.numeric & ~self.sample.is_number
        return np.asarray(np.bincount(ordered[new], minlength=typed.max() + 1)[typed] > 1 + is_stray)

    def cells(self, row: int) -> list[str]:
        return self.grid.row(self.places[row])

    def in_grid(self, rows: Iterable[int]) -> list[int]:
        return [self.places[row] for row in rows]

    def _name_fits(self) -> list[int]:
        if not self.is_patterned:
            return [0] * len(self.names)
        stems = list(map(stem, self.names))
        times, longest = Counter(stems), 2 * self.sample.length[self.first] + 2
        usual = int(self.has_names or not self.numeric[self.first])

        def fit(name: str, pattern: str) -> int:
            if "#" not in pattern:
                return -1 if name or self.has_names else 0
            return -int(len(name) > longest) if times[pattern] == 1 and 2 * len(times) < len(stems) else usual

        return list(map(fit, self.names, stems))


def _sampled(grid: Grid, in_play: Mask) -> Indices:
    """Clutter hides after gaps, in rows of one cell and in rows of rare cells."""
    rows = np.flatnonzero(in_play)
    taken = some_of(rows, grid)
    if np.count_nonzero(taken) < len(rows):
        well_filled = np.flatnonzero(2 * np.count_nonzero(grid.cells[taken], axis=0) >= taken.sum())
        last = grid.cells[:, well_filled.max(initial=0)]
        bare = np.flatnonzero(in_play & (last == 0))
        uses = np.bincount(last)[last]
        rare = np.flatnonzero(uses <= len(rows) // 200)
        lone = bare[np.count_nonzero(grid.cells[bare], axis=1) == 1]
        for suspects in (rows[1:][np.diff(rows) > 1], lone, rare[: len(rare) * (20 * len(rare) < len(rows))]):
            taken[suspects[: 2 * EDGE_ROWS]] = True
    return np.flatnonzero(taken & in_play)
