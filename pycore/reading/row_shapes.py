"""How much each sampled row looks like a header, a summary or a remark rather than a subject."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from pycore.reading.hints import hints, stem
from pycore.reading.load.grid import Grid
from pycore.reading.sample import Indices, Mask, Sample, numbers_in

_LETTERS = re.compile(r"[^\W\d_]+")
_NUMBERS = re.compile(r"\d+")
_CORNER_HINTS = {"subject", "id", "rater", "person"}
_EXTREMES = {"min", "max", "minimum", "maximum"}
#: A row whose header score is above this is taken for a header.
HEADER = 0.5


class RowShapes:
    """Rows are given by their place in the sample."""

    def __init__(self, grid: Grid, sample: Sample) -> None:
        self.grid, self.sample = grid, sample
        self.filled = np.asarray((grid.cells[sample.rows] > 0).sum(axis=1))
        rest = sample.only(np.arange(len(sample)) >= min(1, len(sample) - 1))
        self._numeric = rest.numeric
        recurs = self._recurring()
        is_text = sample.present & ~sample.is_number
        numbers = sample.is_number.sum(axis=0)
        stray_number = (
            sample.is_number
            & (numbers - 1 < 0.1 * (sample.filled - 1))
            & (numbers < 3)
            & (is_text.sum(axis=0) > 1)
        )
        # Only columns of numbers or of recurring labels can tell that a cell does not belong in them.
        self._judges = (rest.share(~(is_text & ~recurs)[len(sample) - len(rest) :]) >= 0.5) & (
            rest.filled > 0
        )
        self.misfit = self._judges & (stray_number | (is_text & ~recurs & self._numeric))
        self.foreign = np.asarray((self.misfit | (self._judges & is_text & ~recurs)).sum(axis=1))
        self.typical = np.asarray((self._judges & sample.present).sum(axis=1)) - self.foreign
        self._recurs = recurs
        self.used = rest.filled > 0
        well_filled = np.flatnonzero(rest.filled >= 0.6 * rest.filled.max())
        self._first = int(well_filled[0])
        self.has_names = bool(rest.variety[self._first] >= 0.7 * rest.filled[self._first])
        if self._numeric[self._first] and len(rest) < 12:
            # In a few rows, ratings can all differ by chance. Row numbers also rise.
            numbered = rest.number[rest.is_number[:, self._first], self._first]
            self.has_names = bool((np.diff(numbered) > 0).mean() > 0.7) if len(numbered) > 1 else True

    def _recurring(self) -> Mask:
        """Whether a cell's label is also in another row, in a column of the same type."""
        typed = self.sample.label * 2 + self._numeric
        ordered = np.sort(typed, axis=1)
        new = np.diff(ordered, axis=1, prepend=-1) > 0
        # A header that is printed again on each page must not vouch for itself.
        varied = np.asarray((new | (ordered < 2)).all(axis=1))
        copies = varied & (typed == typed[int((varied * self.filled)[:12].argmax())]).all(axis=1)
        new[np.flatnonzero(copies)[1:]] = False
        return np.bincount(ordered[new], minlength=2 * len(self.sample.meanings))[typed] > 1

    def cells(self, row: int) -> list[str]:
        return self.grid.row(int(self.sample.rows[row]))

    @cached_property
    def _name_shapes(self) -> list[str]:
        return [_shape(name) for name in self.grid.spell(self.grid.cells[self.sample.rows, self._first])]

    @cached_property
    def _usual_shapes(self) -> Counter[str]:
        """The patterns of the row names, if they are numbered in some way: s1, s2 or 101, 104."""
        shapes = Counter(self._name_shapes)
        numbered = sum(rows for shape, rows in shapes.items() if "9" in shape and rows > 1)
        return shapes if numbered >= 0.5 * len(self.sample) else Counter()

    def name_fit(self, row: int) -> int:
        """1 if the row is named like the others, -1 if it clearly is not, 0 if that cannot be told."""
        if not self._usual_shapes:
            return 0
        if "9" not in self._name_shapes[row]:
            return -1 if self.has_names or self.sample.present[row, self._first] else 0
        if self._usual_shapes[self._name_shapes[row]] == 1:
            usual = self._usual_shapes.most_common(1)[0][0]
            return -1 if len(self._name_shapes[row]) > 2 * len(usual) + 2 else 0
        return 0 if self._numeric[self._first] and not self.has_names else 1

    def header_score(self, row: int) -> float:
        cells = self.cells(row)
        foreign, typical = int(self.foreign[row]), int(self.typical[row])
        score = 4 * (foreign - typical) / max(foreign + typical, 1)
        if score > 0 and not self.misfit[row].any():
            # Where most labels are rare, a row of rare labels says little.
            others = self.foreign[row + 1 :] > self.typical[row + 1 :]
            score *= (
                max(0.0, 1 - 3 * float(others.sum() - 1) / max(len(others), 1)) if others.sum() > 1 else 1
            )
        if series := self._series_score(row):
            score = max(score, series - 1)
        below = self.cells(min(row + 1, len(self.sample) - 1))
        last = self.cells(len(self.sample) - 1)
        telling = [
            cell
            for at, cell in enumerate(cells[:60])
            if not self._recurs[row, at]
            and (row + 1 == len(self.sample) or stem(cell) not in (stem(below[at]), stem(last[at])))
        ]
        score += 3 * any(hints(cell) & _CORNER_HINTS and len(cell) < 40 for cell in telling)
        score += 2 * (len(telling) > 1 and "computed" in hints(telling[-1]))
        named = [cell for cell in cells if cell]
        if len(named) > 1 and len({stem(cell) for cell in named[-3:]}) == 1 and len(set(named)) == len(named):
            score += 2 * (stem(named[-1]) not in {"#", *map(stem, below[-3:] * (below != cells))})
        elif len(named) > 1 and len(set(named[len(named) > 2 :])) == 1:
            score -= 5
        elif (
            len(set(named)) < len(named) and (typical or len(self.sample) < 12) and not self.misfit[row].any()
        ):
            score -= 4
        elif not typical and all(it[0].isupper() for it in named) and "".join(below + last).islower():
            score += 2
        corner = cells[self._first]
        if (
            corner in telling
            and corner.isalpha()
            and hints(corner) & _CORNER_HINTS
            and len(set(named)) == len(named)
        ):
            score = max(score, 2)
        if not corner and self.has_names and self.filled[row] > 1 and (foreign or series):
            return score + 3
        fit = self.name_fit(row) * (self.has_names or not self._numeric[self._first])
        return score - (4 if fit > 0 else 3) * fit

    def _series_score(self, row: int) -> float:
        """Raters and categories are often just numbered or lettered, which ratings can be by chance."""
        numbers = self.sample.is_number[row]
        columns = np.flatnonzero(numbers if numbers.sum() > 1 else self.sample.present[row])
        for start in (0, 1):
            labels = self.sample.label[row, columns[start:]]
            meant = [self.sample.meanings[label] for label in labels.tolist()]
            steps = [
                it if isinstance(it, float) else ord(it) - 96 if len(it) == 1 else np.nan for it in meant
            ]
            if len(steps) < 2 or not (np.diff(steps) > 0).all():
                continue
            counting = (np.diff(steps) == 1).all() and (steps[0] in (0, 1) or len(steps) > 2)
            rest = self.sample.label[row + 1 :, columns[start:]]
            if not rest.size:
                return 0
            if np.isin(self.sample.label[row + 1 :], labels).all():
                alike = (np.sort(rest, axis=1) == np.sort(labels)).all(axis=1)
                if alike.mean() > 0.5:
                    return 0.5  # rankings
            unseen = not np.isin(labels, rest).all() and len(rest) >= 8 and len(steps) > 2
            totals = np.nansum(self.sample.number[row:, columns[start:]], axis=1)
            counts = len(rest) > 2 and (totals[1:] == totals[1]).mean() > 0.8 and totals[0] != totals[1]
            if not counting:
                if len(steps) > 7 or (counts and not start and not (self._usual_shapes and self.has_names)):
                    return 3
                continue
            if (totals[1:] == totals[0]).all() and totals[0]:
                # It adds up like a subject, yet few subjects get exactly 1, 2, 3.
                return 2 if len(steps) > 2 else 1
            if unseen or (counts and (not start or len(steps) > 2)) or len(steps) > 4:
                return 3
            all_differ = (np.diff(np.sort(rest, axis=1), axis=1) > 0).all(axis=1)
            unlikely = len(steps) > 2 and steps[0] in (0, 1) and len(rest) >= 8 and all_differ.mean() < 0.3
            return 2 if unlikely else 1 if len(steps) > 2 else 0.5
        return 0

    def looks_complete(self, row: int) -> bool:
        """Whether a row has all that a subject's row usually has."""
        usual = np.sort(self.typical)[len(self.typical) // 2]
        return bool(
            self.typical[row] >= usual
            and not self.foreign[row]
            and self.name_fit(row) >= bool(self._usual_shapes and self.has_names)
        )

    def suspects(self, data: Indices) -> Indices:
        """The rows among `data` that deserve a closer look."""
        odd = (self.foreign > 0) | (self.filled <= 2) | (self.typical == 0)
        if self._usual_shapes:
            odd |= np.array(["9" not in shape for shape in self._name_shapes])
        odd[data[-8:]] = True
        return np.compress(odd[data], data)

    def is_clutter(self, row: int, data: Indices, at_end: bool, after_gap: bool) -> bool:
        """Whether a row among the data is a heading, a total, a mean or a remark."""
        if not self.sample.present[row].any():
            return self.has_names or self.filled[row] < 0.6 * self.used.sum()
        fit = self.name_fit(row)
        if fit > 0 and not at_end:
            return False
        cells = [cell for cell in self.cells(row) if cell]
        if len(cells) == 1 and self.used.sum() > 1:
            return self._is_remark(row, cells[0], after_gap and at_end)
        others = data[data != row]
        if at_end and self._is_total(row, others):
            return True
        if at_end and after_gap and self._is_legend(row, others):
            return True
        if fit > 0 or len(others) < 2:
            return False
        name = cells[0] if cells else ""
        if len(name) < 40 and not self._recurs[row, int(self.sample.present[row].argmax())]:
            summary = "computed" in hints(name) or (fit < 0 and "frequency" in hints(name))
            if name.lower() in _EXTREMES:
                summary = sum(self.cells(other)[self._first].lower() in _EXTREMES for other in data[-8:]) > 1
            if summary and (at_end or fit < 0 or self._is_out_of_range(row, others)):
                return True
        judged = int(self.foreign[row] + self.typical[row])
        if 2 * self.misfit[row].sum() > judged and (len(set(cells[1:])) > 1 or fit < 0 or at_end):
            return fit < 0 or after_gap or len(cells) > 2 or not self.has_names
        if at_end and fit < 0 and self.sample.is_number[row, ~self._numeric].sum() > max(1, judged / 2):
            return True  # how often each rater used a label
        if self.foreign[row] == judged > 1 and self.header_score(row) > 6:
            return True
        return (fit < 0 or after_gap) and self._is_out_of_range(row, others)

    def _is_legend(self, row: int, others: Indices) -> bool:
        """Whether a row is short or oddly named, and holds words that no row above it has."""
        columns = self._judges & self.sample.present[row]
        columns[self._first] &= not self.has_names
        known = (
            np.isin(self.sample.label[row, columns], self.sample.label[others])
            | self.sample.is_number[row, columns]
        )
        short = self.filled[row] < np.sort(self.filled)[len(self.filled) // 2]
        return bool((short or self.name_fit(row) < 0) and 0 < len(known) >= 2 * known.sum())

    def _is_remark(self, row: int, text: str, set_apart: bool) -> bool:
        if not self.sample.present[row, self._first] or not self.has_names:
            known = self.typical[row] or (self._recurs[row] & self.sample.present[row]).any()
            return not known and bool(self.sample.present[row, self._first] or self.has_names or " " in text)
        if self._usual_shapes:
            return self.name_fit(row) < 0 or (set_apart and self.name_fit(row) == 0)
        return set_apart or len(text) > 15 + 2 * self.sample.length[self._first] or "computed" in hints(text)

    def _number_columns(self, row: int) -> Indices:
        columns = self._numeric & self.sample.is_number[row]
        columns[self._first] &= not self.has_names
        return np.flatnonzero(columns)

    def _is_out_of_range(self, row: int, others: Indices) -> bool:
        """Whether most of a row's numbers are far above the other rows', or are their only fractions."""
        columns = self._number_columns(row)
        rest = np.nan_to_num(self.sample.number[others][:, columns])
        if not rest.size:
            return False
        usual_top = np.sort(rest.max(axis=1))[int(0.75 * (len(rest) - 1))]
        lone_fraction = self.sample.is_fraction[row, columns] & ((rest % 1 > 0).mean(axis=0) < 0.25)
        return bool((lone_fraction | (self.sample.number[row, columns] > 2 * usual_top + 1)).mean() >= 0.5)

    def _is_total(self, row: int, others: Indices) -> bool:
        """Whether a row holds the sums or the means of the rows above it."""
        columns, above = self._number_columns(row), others[others < row]
        if len(columns) < 2 or len(above) < 2 + (self.name_fit(row) >= 0) or self.name_fit(row) > 0:
            return False
        own, rest = self.sample.number[row, columns], np.nan_to_num(self.sample.number[above][:, columns])
        first, last = self.sample.rows[above[0]], self.sample.rows[row]
        if (own >= rest.max(axis=0)).mean() > 0.6 and own.sum() > 1.5 * rest.sum(axis=1).max():
            every = np.nan_to_num(numbers_in(self.grid, self.grid.cells[first:last, columns]))
            # Zeros match by themselves, and so does a copy of one row.
            sums, counted = every.sum(axis=0), every.any(axis=0)
            matches = np.isclose(sums, own) & counted
            exceeds = matches & (own > every.max(axis=0))
            return bool(matches.sum() > 0.6 * counted.sum() and exceeds.sum() >= max(1, 0.4 * counted.sum()))
        only_fractions = self.sample.is_fraction[row, columns].any() and not (rest % 1).any()
        return bool(only_fractions and (abs(rest.mean(axis=0) - own) < 0.051).all())


def _shape(name: str) -> str:
    return _NUMBERS.sub("9", _LETTERS.sub("a", name[:60]))
