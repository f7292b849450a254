"""Rows among and under the data that are no subjects. They are given by their place in the sample."""

from itertools import takewhile

import numpy as np

from pycore.common.messages import Message
from pycore.reading import explain, weights
from pycore.reading.frames.rows import Rows
from pycore.reading.hints import words_of
from pycore.reading.load.grid import Indices, Mask
from pycore.reading.sample import EDGE_ROWS, counts_in


def copies(rows: Rows, header: list[int]) -> list[int]:
    """Rows that repeat a header row. A row of bare labels may equal a numbered header by chance."""
    cells, copies = rows.grid.cells, []
    for row in header:
        at = int(np.searchsorted(rows.sample.rows, row))
        if (
            at < len(rows.places)
            and (rows.sample.present[at] & ~rows.recurs[at] & ~rows.sample.is_number[at]).any()
        ):
            column = int(cells[row].argmax())
            maybe = np.flatnonzero(cells[:, column] == cells[row, column])
            copies += maybe[(cells[maybe] == cells[row]).all(axis=1)].tolist()
    return copies


def clutter(rows: Rows, taken: set[int]) -> dict[int, Message]:
    """Headings and subtotals among the data, and whatever stands under it."""
    data = [at for at, row in enumerate(rows.places) if row not in taken]
    found: dict[int, Message] = {}
    if rows.grid.header_rows is not None and not rows.grid.has_index:
        return found
    # The foot is tried from the top, so that each row is compared with the data alone.
    for place in range(max(1, len(data) - EDGE_ROWS), len(data)):
        foot = data[place:]
        if rows.after_gap[foot[0]] or _is_suspect(rows, foot[0]) or len(foot) == 1:
            apart = np.logical_or.accumulate(rows.after_gap[foot]).tolist()
            reasons = (
                _reason(rows, row, data[:place], True, gap) for row, gap in zip(foot, apart, strict=True)
            )
            found = {row: why for row, why in zip(foot, takewhile(bool, reasons), strict=False) if why}
            if len(found) == len(foot):
                data = data[:place]
                break
            found = {}
    if rows.grid.header_rows is None:
        inner = (row for row in data if _is_suspect(rows, row))
        found |= {row: why for row in inner if (why := _reason(rows, row, data, False, False))}
    return {rows.places[row]: why for row, why in found.items()}


def _is_suspect(rows: Rows, row: int) -> bool:
    if rows.is_patterned:
        return rows.name_fit[row] <= 0 and (rows.has_names or rows.name_fit[row] < 0 or rows.filled[row] == 1)
    return rows.filled[row] == 1 or not rows.sample.present[row].any() or _is_summary(rows, row)


def _is_summary(rows: Rows, row: int) -> bool:
    name = next(filter(None, rows.cells(row)), "")
    words = words_of(name)
    if rows.recurs[row, rows.sample.present[row].argmax()] and not rows.has_names:
        return False
    return words.sure in ("computed", "frequency") or ("computed" in words.hints and rows.name_fit[row] < 0)


def _reason(rows: Rows, row: int, data: list[int], at_foot: bool, after_gap: bool) -> Message | None:
    """Why a row is no subject. One that is named like the others, or holds their labels, is a subject."""
    sample, fit = rows.sample, rows.name_fit[row]
    if not sample.present[row].any():
        return explain.REMARK if rows.has_names or 2 * rows.filled[row] < rows.usual else None
    if fit > 0 and not after_gap:
        return None
    others = [other for other in data if other != row]
    cells = sample.present[row].copy()
    cells[rows.first] &= not (rows.has_names or fit < 0)
    in_use = np.zeros(len(sample.meanings), np.bool_)
    in_use[sample.label[others][:, rows.first + rows.has_names :]] = True
    numbers = cells & sample.is_number[row] & rows.numeric
    strange = cells & ~in_use[sample.label[row]] & ~(numbers & ~_out_of_range(rows, row, others))
    if rows.filled[row] == 1 < rows.usual:
        if cells.any():
            return explain.REMARK if strange.any() and not rows.has_names else None
        wordy = len(rows.names[row]) > weights.REMARK_LENGTH + 2 * sample.length[rows.first]
        return explain.REMARK if fit < 0 or (fit == 0 and (after_gap or wordy)) else None
    holds_words = (cells & ~strange & ~sample.is_number[row]).any()
    if (
        fit <= 0
        and _is_summary(rows, row)
        and (at_foot or (fit < 0 and not holds_words) or (numbers & strange).any())
    ):
        return explain.SUMMARY
    if fit <= 0 and at_foot and _is_total(rows, row, others, np.flatnonzero(numbers)):
        return explain.SUMMARY
    if 2 * strange.sum() < max(cells.sum(), 1):
        return None
    if after_gap and (fit < 0 or rows.filled[row] < rows.usual):
        return explain.REMARK
    return explain.SUMMARY if fit < 0 and 2 * (strange & sample.is_number[row]).sum() > cells.sum() else None


def _out_of_range(rows: Rows, row: int, others: list[int]) -> Mask:
    """Which of a row's numbers are far above the other rows', or are their only fractions."""
    rest = np.nan_to_num(rows.sample.number[others])
    lone_fraction = rows.sample.is_fraction[row] & ~rows.sample.is_fraction[others].any(axis=0)
    return np.asarray(lone_fraction | (rows.sample.number[row] > 2 * rest.max(axis=0, initial=0) + 1))


def _is_total(rows: Rows, row: int, above: list[int], columns: Indices) -> bool:
    """Whether a row holds the sums or the means of the rows above it."""
    if len(columns) < 2 or len(above) < 2 + (rows.name_fit[row] >= 0 and not rows.has_names):
        return False
    own, rest = rows.sample.number[row, columns], np.nan_to_num(rows.sample.number[above][:, columns])
    if own.sum() > rest.sum(axis=1).max():
        cells = rows.grid.cells[rows.places[above[0]] : rows.places[above[-1]] + 1, columns]
        every = np.nan_to_num(counts_in(rows.grid, cells))
        # Zeros match by themselves, and so does a copy of one row.
        matches = np.isclose(every.sum(axis=0), own) & (own > every.max(axis=0))
        return bool(matches.sum() >= 2 and 2 * matches.sum() > np.count_nonzero(own))
    only_fractions = (own % 1).any() and not (rest % 1).any()
    return bool(only_fractions and (abs(rest.mean(axis=0) - own) < weights.ROUNDING).all())
