"""Which rows could be the header, and which are titles, totals and remarks around the data."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from pycore.common.messages import Message
from pycore.common.ratings import Floats
from pycore.reading import explain, weights
from pycore.reading.hints import stem, words_of
from pycore.reading.load.grid import Grid, Indices, Mask
from pycore.reading.options import RowRole
from pycore.reading.sample import EDGE_ROWS, Sample, counts_in, some_of
from pycore.reading.table import Frame, carried_on, written

_LETTERS = re.compile(r"[^\W\d_]+")
_NUMBERS = re.compile(r"\d+")
_HEADER_HINTS = {"subject", "id", "serial", "rater", "person", "given_name", "label", "computed", "frequency"}
_COLUMNS_SAMPLED, _COLUMNS_READ = 1_000, 60

#: The rows of a header, the titles around it, and its log-odds.
_Top = tuple[list[int], list[int], float]


def frames(grid: Grid, chosen: Mapping[int, RowRole]) -> list[tuple[Frame, float]]:
    """The likeliest frame first, each with its log-odds. `chosen` are the roles that the user gave rows."""
    told = {
        role: sorted(row for row in chosen if chosen[row] == role) for role in ("header", "data", "ignored")
    }
    is_written = written(grid)
    in_play = is_written.copy()
    in_play[told["ignored"]] = False
    left_out = dict.fromkeys(told["ignored"], explain.CHOSEN)
    if not in_play.any():
        return [(Frame((), left_out), 0)]
    rows = _Rows(grid._replace(cells=grid.cells[:, :_COLUMNS_SAMPLED]), in_play, is_written)
    if told["header"] or grid.header_rows is not None:
        known = told["header"][-2:] or [row for row in range(grid.header_rows or 0) if row not in chosen]
        tops = [(known, np.flatnonzero(in_play[: max(known, default=0)]).tolist(), 0.0)]
    else:
        tops = rows.tops(told["data"])
    found = []
    doubtful = {row for header, _titles, _odds in tops for row in header}
    for header, titles, odds in tops:
        ignored = dict.fromkeys(titles, explain.TITLE) | dict.fromkeys(rows.copies(header), explain.REPEATED)
        ignored |= {row: why for row, why in rows.clutter({*header, *ignored}).items() if row not in doubtful}
        ignored = {row: why for row, why in ignored.items() if row not in header and row not in chosen}
        found.append((Frame(tuple(header), dict(sorted((ignored | left_out).items()))), odds))
    return found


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


class _Rows:
    """How like the others each sampled row is. Rows are given by their place in the sample."""

    def __init__(self, grid: Grid, in_play: Mask, is_written: Mask) -> None:
        self.grid = grid
        self.sample = sample = Sample(grid, _sampled(grid, in_play))
        self.rows: list[int] = sample.rows.tolist()
        self.after_gap = ~is_written[sample.rows - 1] & (sample.rows > 0)
        self.filled = np.count_nonzero(grid.cells[sample.rows], axis=1)
        self.usual = int(np.sort(self.filled)[len(sample) // 2])
        rest = slice(min(1, len(sample) - 1), None)
        depth = sample.present[rest].sum(axis=0)
        self.used = depth > 0
        self.numeric = 2 * sample.is_number[rest].sum(axis=0) > depth
        self.recurs = self._recurring()
        self.misfit = sample.present & ~self.recurs & (sample.is_number != self.numeric)
        #: The first well-filled column, which may name the rows.
        self.first = first = int(np.argmax(2 * depth > depth.max()))
        self.names = grid.spell(grid.cells[sample.rows, first])
        numbered = sample.number[sample.is_number[:, first], first]
        self.has_names = bool(sample.variety[first] >= weights.NAMES_DIFFER * sample.filled[first])
        if self.numeric[first]:
            rises = 4 * np.count_nonzero(np.diff(numbered) > 0) >= 3 * (len(numbered) - 1)
            others = np.delete(sample.variety, first).max(initial=0)
            self.has_names &= bool(rises or sample.variety[first] > 2 * others)
        self._is_patterned = 2 * sum(map(bool, map(_NUMBERS.search, self.names))) > len(sample)
        self._fits = self._name_fits()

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
        return self.grid.row(self.rows[row])

    def name_fit(self, row: int) -> int:
        """1 if the row is named like the others, -1 if it clearly is not, 0 if that cannot be told."""
        return self._fits[row]

    def _name_fits(self) -> list[int]:
        if not self._is_patterned:
            return [0] * len(self.names)
        stems = list(map(stem, self.names))
        times, longest = Counter(stems), 2 * self.sample.length[self.first] + 2
        usual = int(self.has_names or not self.numeric[self.first])

        def fit(name: str, pattern: str) -> int:
            if "#" not in pattern:
                return -1 if name or self.has_names else 0
            return -int(len(name) > longest) if times[pattern] == 1 and 2 * len(times) < len(stems) else usual

        return list(map(fit, self.names, stems))

    def tops(self, data: list[int]) -> list[_Top]:
        """The possible headers, and the possibility that there is none."""
        odds: list[float] = []
        for row in range(min(len(self.rows), EDGE_ROWS)):
            odds.append(-math.inf if self.rows[row] in data else self._header_odds(row))
            if odds[-1] <= 0 and 2 * self.filled[row] > self.usual and not self._is_title(row, odds[-1]):
                break
            if odds[-1] <= 0 and max(odds) > weights.BEYOND_DOUBT and self.name_fit(row) > 0:
                break
        cover = [np.count_nonzero(self.grid.cells[self.rows[row]][self.used]) for row in range(len(odds))]
        needed = min(max(2, self.usual // 2), self.used.sum())
        covering = [
            row
            for row, it in enumerate(odds)
            if cover[row] >= needed or (it > 0 and self._spans(row, row + 1))
        ]
        fitting = [row for row in covering if odds[row] > -weights.BEYOND_DOUBT]
        likely = [row for row in fitting if odds[row] > max(0, *(odds[it] / 3 for it in fitting))] or fitting[
            :1
        ]
        if likely and likely[-1] == len(odds) - 1 > 0 and odds[-1] > 0:
            likely = likely[:1]  # nothing looked like data, so the labels are just rare
        titles = [row for row, it in enumerate(odds[:-1]) if self._is_title(row, it)]
        if not likely:
            return [([], [self.rows[row] for row in titles], 0)]
        # Of equally full rows the first is the header, unless a gap shows it to be a title.
        corner = int(self.used.argmax())
        best = max(
            likely,
            key=lambda row: (cover[row] - self.sample.present[row, corner], self.rows[row] - row, -row),
        )
        header = next((pair for pair in ([best, best + 1], [best - 1, best]) if self._spans(*pair)), [best])
        under = [row for row in likely if row > header[-1] and odds[row] > weights.BEYOND_DOUBT]
        under += [row for row in titles if row > header[-1] and self.name_fit(row) < 0]
        around = [self.rows[row] for row in (*range(header[0]), *under)]
        headed = (
            [self.rows[row] for row in header],
            around,
            max(odds[row] for row in header if row < len(odds)),
        )
        bare: _Top = [], [self.rows[row] for row in titles if row < best], 0.0
        if len(header) > 1 or headed[2] > weights.BEYOND_DOUBT:
            return [headed]
        return [headed, bare] if headed[2] > 0 else [bare, headed]

    def _is_title(self, row: int, odds: float) -> bool:
        before_gap = bool(self.after_gap[row + 1 : row + 2].any())
        strange = self.sample.present[row] & ~self.recurs[row] & ~(self.sample.is_number[row] & self.numeric)
        short = 2 * self.filled[row] <= self.usual or (before_gap and self.filled[row] < self.usual)
        return bool(short and strange.any() and self.name_fit(row) <= 0 and (odds > 0 or before_gap))

    def _header_odds(self, row: int) -> float:
        """The log-odds that the row's cells are names of columns, and not drawn like the cells under them."""
        sample = self.sample
        columns = np.flatnonzero(sample.present[row])[:_COLUMNS_READ]
        cells = self.grid.spell(self.grid.cells[self.rows[row], columns])
        if row + 1 == len(sample):
            return (
                2 * weights.BEYOND_DOUBT
                if row == 0 and any(words_of(it).hints & _HEADER_HINTS for it in cells)
                else -1
            )
        if len(sample) == 2 and sample.is_number[row, columns].all():
            return -math.inf
        odds = np.array([self._cell_odds(row, at) for at in columns.tolist()])
        labels = sample.label[row, columns].tolist()
        # A rare label that several raters gave is rare once.
        again = np.array([label in labels[:at] for at, label in enumerate(labels)], np.bool_)
        odds[again & ~self.misfit[row, columns] & (odds > 0)] = 0
        odds[again & sample.is_number[row, columns]] = weights.WORD_IN_HEADER
        below = self.grid.spell(self.grid.cells[self.rows[row + 1], columns])
        telling = [
            bool(words_of(cell).hints & _HEADER_HINTS)
            and stem(cell) != stem(under)
            and not self.recurs[row, at]
            for at, cell, under in zip(columns.tolist(), cells, below, strict=True)
            if self.misfit[row, at] or at != self.first or self.name_fit(row) < 0 or not self._is_patterned
        ]
        total = max(odds.sum(), self._series_odds(row, columns, odds))
        total += weights.HEADER_WORD * (
            min(sum(telling), 2) - (self.name_fit(row) > 0) + self._breaks_total(row)
        )
        if len(set(labels[len(labels) > 2 :])) == 1 < len(labels) and not any(telling):
            total -= weights.BEYOND_DOUBT
        return float(
            total + weights.BLANK_CORNER * (self.has_names and not self.names[row] and total > -weights.CLOSE)
        )

    def _breaks_total(self, row: int) -> bool:
        """Whether a row of different numbers, which could name categories, stands over rows of one total."""
        numbers = self.sample.number[row:, self.first + self.has_names :]
        totals, own = np.nansum(numbers, axis=1), numbers[0][~np.isnan(numbers[0])]
        rises = len(own) > 1 and (np.diff(own) > 0).all()
        return bool(rises and len(totals) > 3 and totals[0] != totals[1] and (totals[1:] == totals[1]).all())

    def _cell_odds(self, row: int, column: int) -> float:
        sample = self.sample
        meant = sample.meanings[sample.label[row, column]]
        under = slice(row + 1, row + 1 + EDGE_ROWS)
        present = sample.present[under, column]
        novelty = (np.count_nonzero(present & ~self.recurs[under, column]) + 1 / 3) / (present.sum() + 1)
        stock = [sample.meanings[label] for label in set(sample.label[under, column].tolist()) if label]
        if self.recurs[row, column] or (2 * novelty < 1 and any(_is_slip(meant, it) for it in stock)):
            return (
                weights.WORD_IN_HEADER
                if len(str(meant)) > 1 and isinstance(meant, str)
                else weights.CODE_IN_HEADER
            )
        shape = _shape(meant)
        shapes = Counter(map(_shape, stock))
        if (
            len(stems := {stem(it) for it in stock if isinstance(it, str)}) == 1
            and stem(str(meant)) not in stems
            and len(stock) > 2
        ):
            shapes.clear()
        alike = (shapes[shape] + 1 / 20) / (len(stock) + 1 / 10)
        as_name = weights.NUMBER_AS_NAME if "9" in shape else weights.WORD_AS_NAME
        return min(as_name * (1 + ("." in shape)) - math.log(novelty * alike), weights.STRANGE_CELL)

    def _series_odds(self, row: int, columns: Indices, odds: Floats) -> float:
        """Raters and categories are often just numbered or lettered, which ratings can be by chance."""
        labels = self.sample.label[row, columns]
        meant = [self.sample.meanings[label] for label in labels.tolist()]
        steps = np.array(
            [it if isinstance(it, float) else ord(it) if len(it) == 1 else np.nan for it in meant]
        )
        for start in np.flatnonzero(np.isin(steps[:3], (0, 1, ord("a")))).tolist():
            size = int(
                np.argmin(np.append(steps[start:] - steps[start] == np.arange(len(steps) - start), False))
            )
            series = np.arange(start, start + size)
            rest, others = self.sample.label[row + 1 :, columns[series]], np.delete(odds, series)
            are_rankings = 4 * (np.sort(rest) == np.sort(labels[series])).all(axis=1).mean() >= 3
            is_numbered_row = columns[start] == self.first and self.name_fit(row) > 0
            if (
                not is_numbered_row
                and size >= 2 + (others.sum() <= 0 and bool(self.names[row]))
                and (others[start:] > 0).all()
                and not are_rankings
            ):
                by_chance = size * math.log(max(len(set(rest.ravel().tolist())), size))
                return float(others.sum() + weights.SERIES_AS_HEADER + by_chance)
        return -math.inf

    def _spans(self, upper_row: int, lower_row: int) -> bool:
        """Whether the upper row's names each stand over several of the lower row's, as merged cells do."""
        if upper_row < 0 or lower_row + 1 >= len(self.rows) or self.after_gap[lower_row]:
            return False
        upper, lower = self.cells(upper_row), self.cells(lower_row)
        cornered = not upper[self.first] or lower[self.first] in ("", upper[self.first])
        under: dict[str, list[str]] = {}
        for above, name in zip(carried_on(upper), lower, strict=True):
            if above and name:
                under.setdefault(above, []).append(name)
        groups = [names for names in under.values() if len(set(names)) == len(names) > 1]
        if len(groups) < 2 or self.name_fit(lower_row) > 0:
            return False
        named = self._header_odds(lower_row) > 0
        return (cornered and (named or self.has_names)) or (named and bool(set(groups[-1]) & set(groups[-2])))

    def copies(self, header: list[int]) -> list[int]:
        """Rows that repeat a header row. A row of bare labels may equal a numbered header by chance."""
        cells, copies = self.grid.cells, []
        for row in header:
            at = int(np.searchsorted(self.sample.rows, row))
            if (
                at < len(self.rows)
                and (self.sample.present[at] & ~self.recurs[at] & ~self.sample.is_number[at]).any()
            ):
                column = int(cells[row].argmax())
                maybe = np.flatnonzero(cells[:, column] == cells[row, column])
                copies += maybe[(cells[maybe] == cells[row]).all(axis=1)].tolist()
        return copies

    def clutter(self, taken: set[int]) -> dict[int, Message]:
        """Headings and subtotals among the data, and whatever stands under it."""
        data = [at for at, row in enumerate(self.rows) if row not in taken]
        found: dict[int, Message] = {}
        if self.grid.header_rows is not None and not self.grid.has_index:
            return found
        # The foot is tried from the top, so that each row is compared with the data alone.
        for place in range(max(1, len(data) - EDGE_ROWS), len(data)):
            foot = data[place:]
            if self.after_gap[foot[0]] or self._is_suspect(foot[0]) or len(foot) == 1:
                apart = np.logical_or.accumulate(self.after_gap[foot]).tolist()
                reasons = (
                    self._reason(row, data[:place], True, gap) for row, gap in zip(foot, apart, strict=True)
                )
                found = {row: why for row, why in zip(foot, takewhile(bool, reasons), strict=False) if why}
                if len(found) == len(foot):
                    data = data[:place]
                    break
                found = {}
        if self.grid.header_rows is None:
            inner = (row for row in data if self._is_suspect(row))
            found |= {row: why for row in inner if (why := self._reason(row, data, False, False))}
        return {self.rows[row]: why for row, why in found.items()}

    def _is_suspect(self, row: int) -> bool:
        if self._is_patterned:
            return self.name_fit(row) <= 0 and (
                self.has_names or self.name_fit(row) < 0 or self.filled[row] == 1
            )
        return self.filled[row] == 1 or not self.sample.present[row].any() or self._is_summary(row)

    def _is_summary(self, row: int) -> bool:
        name = next(filter(None, self.cells(row)), "")
        words = words_of(name)
        if self.recurs[row, self.sample.present[row].argmax()] and not self.has_names:
            return False
        return words.sure in ("computed", "frequency") or (
            "computed" in words.hints and self.name_fit(row) < 0
        )

    def _reason(self, row: int, data: list[int], at_foot: bool, after_gap: bool) -> Message | None:
        """Why a row is no subject. One that is named like the others, or holds their labels, is a subject."""
        sample, fit = self.sample, self.name_fit(row)
        if not sample.present[row].any():
            return explain.REMARK if self.has_names or 2 * self.filled[row] < self.usual else None
        if fit > 0 and not after_gap:
            return None
        others = [other for other in data if other != row]
        cells = sample.present[row].copy()
        cells[self.first] &= not (self.has_names or fit < 0)
        in_use = np.zeros(len(sample.meanings), np.bool_)
        in_use[sample.label[others][:, self.first + self.has_names :]] = True
        numbers = cells & sample.is_number[row] & self.numeric
        strange = cells & ~in_use[sample.label[row]] & ~(numbers & ~self._out_of_range(row, others))
        if self.filled[row] == 1 < self.usual:
            if cells.any():
                return explain.REMARK if strange.any() and not self.has_names else None
            wordy = len(self.names[row]) > weights.REMARK_LENGTH + 2 * sample.length[self.first]
            return explain.REMARK if fit < 0 or (fit == 0 and (after_gap or wordy)) else None
        holds_words = (cells & ~strange & ~sample.is_number[row]).any()
        if (
            fit <= 0
            and self._is_summary(row)
            and (at_foot or (fit < 0 and not holds_words) or (numbers & strange).any())
        ):
            return explain.SUMMARY
        if fit <= 0 and at_foot and self._is_total(row, others, np.flatnonzero(numbers)):
            return explain.SUMMARY
        if 2 * strange.sum() < max(cells.sum(), 1):
            return None
        if after_gap and (fit < 0 or self.filled[row] < self.usual):
            return explain.REMARK
        return (
            explain.SUMMARY if fit < 0 and 2 * (strange & sample.is_number[row]).sum() > cells.sum() else None
        )

    def _out_of_range(self, row: int, others: list[int]) -> Mask:
        """Which of a row's numbers are far above the other rows', or are their only fractions."""
        rest = np.nan_to_num(self.sample.number[others])
        lone_fraction = self.sample.is_fraction[row] & ~self.sample.is_fraction[others].any(axis=0)
        return np.asarray(lone_fraction | (self.sample.number[row] > 2 * rest.max(axis=0, initial=0) + 1))

    def _is_total(self, row: int, above: list[int], columns: Indices) -> bool:
        """Whether a row holds the sums or the means of the rows above it."""
        if len(columns) < 2 or len(above) < 2 + (self.name_fit(row) >= 0 and not self.has_names):
            return False
        own, rest = self.sample.number[row, columns], np.nan_to_num(self.sample.number[above][:, columns])
        if own.sum() > rest.sum(axis=1).max():
            cells = self.grid.cells[self.rows[above[0]] : self.rows[above[-1]] + 1, columns]
            every = np.nan_to_num(counts_in(self.grid, cells))
            # Zeros match by themselves, and so does a copy of one row.
            matches = np.isclose(every.sum(axis=0), own) & (own > every.max(axis=0))
            return bool(matches.sum() >= 2 and 2 * matches.sum() > np.count_nonzero(own))
        only_fractions = (own % 1).any() and not (rest % 1).any()
        return bool(only_fractions and (abs(rest.mean(axis=0) - own) < weights.ROUNDING).all())


def _shape(meant: float | str) -> str:
    """Letters as "a" and digits as "9". A number also shows its size."""
    if isinstance(meant, float):
        return "9" * len(str(int(meant))) + "." * bool(meant % 1)
    return (
        _NUMBERS.sub("9", _LETTERS.sub("a", meant[:60])).replace(".", "") if _NUMBERS.search(meant) else "a"
    )


def _is_slip(text: float | str, label: float | str) -> bool:
    """Whether a word is a label with a letter missing, added, changed or out of place."""
    if (
        not (isinstance(text, str) and isinstance(label, str))
        or len(label) < 4
        or text == label
        or _NUMBERS.search(text)
    ):
        return False
    one, other = Counter(text), Counter(label)
    return text[0] == label[0] and max((one - other).total(), (other - one).total()) <= 1
