"""Which of the first rows could be the header. Rows are given by their place in the sample."""

import math
import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading import weights
from pycore.reading.frames.rows import Rows
from pycore.reading.hints import stem, words_of
from pycore.reading.load.grid import Indices
from pycore.reading.sample import EDGE_ROWS
from pycore.reading.table import carried_on

_LETTERS = re.compile(r"[^\W\d_]+")
_NUMBERS = re.compile(r"\d+")
_HINTS = {"subject", "id", "serial", "rater", "person", "given_name", "label", "computed", "frequency"}
_COLUMNS_READ = 60


class Top(NamedTuple):
    """Rows of the grid."""

    header: list[int]
    titles: list[int]
    odds: float = 0


def tops(rows: Rows, data: list[int]) -> list[Top]:
    """The likeliest header and the possibility that there is none, the likelier first."""
    odds = _odds_until_data(rows, data)
    titles = [row for row, it in enumerate(odds[:-1]) if _is_title(rows, row, it)]
    if not (likely := _likely_headers(rows, odds)):
        return [Top([], rows.in_grid(titles))]
    # Of equally full rows the first is the header, unless a gap shows it to be a title.
    corner = rows.sample.present[:, rows.used.argmax()]
    best = max(likely, key=lambda row: (rows.cover[row] - corner[row], rows.places[row] - row, -row))
    header = next((pair for pair in ([best, best + 1], [best - 1, best]) if _spans(rows, *pair)), [best])
    under = [row for row in likely if odds[row] > weights.BEYOND_DOUBT and _is_subheading(rows, row)]
    under += [row for row in titles if rows.name_fit[row] < 0]
    around = [*range(header[0]), *(row for row in under if row > header[-1])]
    headed = Top(rows.in_grid(header), rows.in_grid(around), max(odds[header[0] : header[-1] + 1]))
    if len(header) > 1 or headed.odds > weights.BEYOND_DOUBT:
        return [headed]
    bare = Top([], rows.in_grid([row for row in titles if row < best]))
    return [headed, bare] if headed.odds > 0 else [bare, headed]


def _odds_until_data(rows: Rows, data: list[int]) -> list[float]:
    odds: list[float] = []
    for row, place in enumerate(rows.places[:EDGE_ROWS]):
        odds.append(-math.inf if place in data else _header_odds(rows, row))
        is_full = 2 * rows.filled[row] > rows.usual and not _is_title(rows, row, odds[-1])
        is_named = max(odds) > weights.BEYOND_DOUBT and rows.name_fit[row] > 0
        if odds[-1] <= 0 and (is_full or is_named):
            break
    return odds


def _likely_headers(rows: Rows, odds: list[float]) -> list[int]:
    needed = min(max(2, rows.usual // 2), rows.used.sum())
    fitting = [
        row
        for row, it in enumerate(odds)
        if it > -weights.BEYOND_DOUBT
        and (rows.cover[row] >= needed or (it > 0 and _spans(rows, row, row + 1)))
    ]
    least = max([0, *(odds[row] / 3 for row in fitting)])
    likely = [row for row in fitting if odds[row] > least] or fitting[:1]
    # If nothing looked like data, the labels are just rare.
    return likely[:1] if odds[-1] > 0 else likely


def _is_title(rows: Rows, row: int, odds: float) -> bool:
    before_gap = bool(rows.after_gap[row + 1 : row + 2].any())
    strange = rows.sample.present[row] & ~rows.recurs[row] & ~(rows.sample.is_number[row] & rows.numeric)
    short = 2 * rows.filled[row] <= rows.usual or (before_gap and rows.filled[row] < rows.usual)
    return bool(short and strange.any() and rows.name_fit[row] <= 0 and (odds > 0 or before_gap))


def _is_subheading(rows: Rows, row: int) -> bool:
    """Units, types or questions under the header, as against a subject with rare labels."""
    if rows.name_fit[row]:
        return rows.name_fit[row] < 0
    cells = [*filter(None, rows.cells(row))]
    return bool(
        rows.misfit[row].sum() >= len(cells) - 1 or np.mean([*map(len, cells)]) > weights.FREE_TEXT_LENGTH
    )


def _header_odds(rows: Rows, row: int) -> float:
    """The log-odds that the row's cells are names of columns, and not drawn like the cells under them."""
    sample = rows.sample
    columns = np.flatnonzero(sample.present[row])[:_COLUMNS_READ]
    if row + 1 == len(sample):
        is_all_there_is = row == 0 and any(words_of(it).hints & _HINTS for it in rows.cells(row))
        return 2 * weights.BEYOND_DOUBT if is_all_there_is else -math.inf
    if len(sample) == 2 and sample.is_number[row, columns].all():
        return -math.inf
    odds = np.array([_cell_odds(rows, row, at) for at in columns.tolist()])
    labels = sample.label[row, columns].tolist()
    # A rare label that several raters gave is rare once, and numbers that name columns differ.
    again = np.array([label in labels[:at] for at, label in enumerate(labels)], np.bool_)
    odds[again & ~rows.misfit[row, columns] & (odds > 0)] = 0
    odds[again & sample.is_number[row, columns]] = weights.WORD_IN_HEADER
    total = max(odds.sum(), _series_odds(rows, row, columns, odds))
    words = _telling_words(rows, row, columns)
    total += weights.HEADER_WORD * (min(words, 2) + _breaks_total(rows, row) - (rows.name_fit[row] > 0))
    is_unanimous = len(set(labels[len(labels) > 2 :])) == 1 < len(labels)
    total -= weights.BEYOND_DOUBT * (is_unanimous and not words)
    has_blank_corner = rows.has_names and not rows.names[row]
    return float(total + weights.BLANK_CORNER * (has_blank_corner and total > -weights.CLOSE))


def _telling_words(rows: Rows, row: int, columns: Indices) -> int:
    """How many cells are words of a header, unlike the cells under them. "Item 1" over "Item 2" is not."""
    cells, below = rows.cells(row), rows.cells(row + 1)
    names_row = rows.is_patterned and rows.name_fit[row] >= 0 and not rows.misfit[row, rows.first]
    return sum(
        bool(words_of(cells[at]).hints & _HINTS) and stem(cells[at]) != stem(below[at])
        for at in columns.tolist()
        if not rows.recurs[row, at] and not (at == rows.first and names_row)
    )


def _breaks_total(rows: Rows, row: int) -> bool:
    """Whether a row of rising numbers, which could name categories, stands over rows of one total."""
    numbers = rows.sample.number[row:, rows.first + rows.has_names :]
    totals, own = np.nansum(numbers, axis=1), numbers[0][~np.isnan(numbers[0])]
    rises = len(own) > 1 and (np.diff(own) > 0).all()
    return bool(rises and len(totals) > 3 and totals[0] != totals[1] and (totals[1:] == totals[1]).all())


def _cell_odds(rows: Rows, row: int, column: int) -> float:
    """As data, a new label is as likely as new labels are in its column, and as its shape is among them."""
    sample, under = rows.sample, slice(row + 1, row + 1 + EDGE_ROWS)
    meant, present = sample.meanings[sample.label[row, column]], sample.present[under, column]
    novelty = (np.count_nonzero(present & ~rows.recurs[under, column]) + 1 / 3) / (present.sum() + 1)
    stock = [sample.meanings[label] for label in set(sample.label[under, column].tolist()) if label]
    if rows.recurs[row, column] or (2 * novelty < 1 and any(_is_slip(meant, it) for it in stock)):
        is_word = isinstance(meant, str) and len(meant) > 1
        return weights.WORD_IN_HEADER if is_word else weights.CODE_IN_HEADER
    shape, stems = _shape(meant), {stem(it) for it in stock if isinstance(it, str)}
    breaks_series = len(stems) == 1 and len(stock) > 2 and stem(str(meant)) not in stems
    alike = 0 if breaks_series else sum(_shape(it) == shape for it in stock)
    as_data = math.log(novelty * (alike + 1 / 20) / (len(stock) + 1 / 10))
    as_name = weights.NUMBER_AS_NAME * (1 + ("." in shape)) if "9" in shape else weights.WORD_AS_NAME
    return min(as_name - as_data, weights.STRANGE_CELL)


def _series_odds(rows: Rows, row: int, columns: Indices, odds: Floats) -> float:
    """Raters and categories are often just numbered or lettered, which ratings can be by chance."""
    labels = rows.sample.label[row, columns]
    meant = map(rows.sample.meanings.__getitem__, labels.tolist())
    steps = np.array([it if isinstance(it, float) else ord(it) if len(it) == 1 else np.nan for it in meant])
    for start in np.flatnonzero(np.isin(steps[:3], (0, 1, ord("a")))).tolist():
        follows = steps[start:] - steps[start] == np.arange(len(steps) - start)
        series = start + np.flatnonzero(np.logical_and.accumulate(follows))
        rest, others = rows.sample.label[row + 1 :, columns[series]], np.delete(odds, series)
        are_ranks = (np.sort(rest) == np.sort(labels[series])).all(axis=1).mean() >= weights.NEARLY_ALL
        is_numbered_row = columns[start] == rows.first and rows.name_fit[row] > 0
        # Two in a row say nothing, unless they stand beside a corner.
        fewest = 2 if others.sum() > 0 or not rows.names[row] else 3
        if len(series) >= fewest and (others[start:] > 0).all() and not (are_ranks or is_numbered_row):
            by_chance = -len(series) * math.log(max(len(set(rest.ravel().tolist())), len(series)))
            return float(others.sum() + weights.SERIES_AS_HEADER - by_chance)
    return -math.inf


def _spans(rows: Rows, upper_row: int, lower_row: int) -> bool:
    """Whether the upper row's names each stand over several of the lower row's, as merged cells do."""
    if upper_row < 0 or lower_row + 1 >= len(rows.places) or rows.after_gap[lower_row]:
        return False
    upper, lower = rows.cells(upper_row), rows.cells(lower_row)
    under: dict[str, list[str]] = {}
    for above, name in zip(carried_on(upper), lower, strict=True):
        if above and name:
            under.setdefault(above, []).append(name)
    groups = [names for names in under.values() if len(set(names)) == len(names) > 1]
    if len(groups) < 2 or rows.name_fit[lower_row] > 0:
        return False
    has_one_corner = not upper[rows.first] or lower[rows.first] in ("", upper[rows.first])
    if _header_odds(rows, lower_row) > 0:
        return has_one_corner or not set(groups[-1]).isdisjoint(groups[-2])
    return has_one_corner and rows.has_names


def _shape(meant: float | str) -> str:
    """Letters as "a" and digits as "9". A number also shows its size, and whether it is a fraction."""
    if isinstance(meant, float):
        return "9" * len(str(int(meant))) + "." * bool(meant % 1)
    if not _NUMBERS.search(meant):
        return "a"
    return _NUMBERS.sub("9", _LETTERS.sub("a", meant[:60])).replace(".", "")


def _is_slip(text: float | str, label: float | str) -> bool:
    """Whether a word is a label with a letter missing, added, changed or out of place."""
    if not (isinstance(text, str) and isinstance(label, str)) or text == label or _NUMBERS.search(text):
        return False
    one, other = Counter(text), Counter(label)
    return len(label) > 3 and text[0] == label[0] and max((one - other).total(), (other - one).total()) <= 1
