"""Which rows are the header, which are data, and which are clutter around them."""

import re
from typing import NamedTuple

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.labels.spelling import tidy
from pycore.reading.load.grid import Grid
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Note
from pycore.reading.row_shapes import HEADER, RowShapes
from pycore.reading.sample import Indices, Mask, Sample, spread_over
from pycore.reading.wording import rows_choice

_SAMPLED_CELLS = 40_000
_EDGE_ROWS = 40
_ELLIPSES = {"...", "…", "⋮", "---", "..", ""}
_CUT_SHORT = re.compile(r"^#.*\d+ more (?:row|variable)|^\[ reached")


class Frame(NamedTuple):
    """Rows are indices into the grid."""

    header: list[int]
    body: Indices
    #: Rows that hold something but were left out.
    ignored: list[int]
    #: Of the body.
    sample: Sample
    #: Each column's name, or "" where it has none.
    names: list[str]
    #: The names in an upper header row, carried on over merged cells.
    upper_names: list[str] | None = None
    notes: tuple[Note, ...] = ()
    problem: InputError | None = None


def find_frame(grid: Grid, options: ReadingOptions) -> Frame:
    chosen = _chosen_rows(grid, options)
    written = _written(grid)
    candidate = written.copy()
    candidate[chosen["ignored"]] = False
    if not candidate.any():
        raise InputError(_("There are no ratings to read."))
    shapes = RowShapes(grid, Sample.of(grid, _sampled_rows(grid, candidate, chosen["header"])))
    rows = shapes.sample.rows
    notes: tuple[Note, ...] = ()
    if chosen["header"] or grid.header_rows is not None:
        header = chosen["header"] or [
            row for row in range(grid.header_rows or 0) if row not in chosen["data"]
        ]
        above = [row for row in rows.tolist() if row < max(header, default=0) and row not in header]
    else:
        header, above, notes = _find_header(shapes, written, chosen["data"], options)
    is_data = candidate.copy()
    is_data[header + above] = False
    if header:
        is_data[: header[0]] = False
        is_data[_copies(grid, header, shapes)] = False
    if grid.header_rows is None:
        is_data[_clutter(shapes, np.flatnonzero(is_data[rows]), written)] = False
    else:
        is_data[_margins(shapes, np.flatnonzero(is_data[rows]))] = False
    is_data[chosen["data"]] = True
    ignored = [row for row in np.flatnonzero(written & ~is_data).tolist() if row not in header]
    if grid.keeps_empty_rows:
        empty = ~written
        empty[chosen["ignored"]] = False
        empty[: max(header + above, default=-1) + 1] = False
        is_data |= empty
    names, upper_names = _names(grid, header, [row for row in above if header and row > header[-1]])
    problem = _cut_short(shapes, candidate, names, options)
    sample = shapes.sample.only(is_data[rows])
    return Frame(header, np.flatnonzero(is_data), ignored, sample, names, upper_names, notes, problem)


def _chosen_rows(grid: Grid, options: ReadingOptions) -> dict[str, list[int]]:
    chosen: dict[str, list[int]] = {"header": [], "data": [], "ignored": []}
    for line, role in options.rows.items():
        row = int(np.searchsorted(grid.lines, int(line)))
        if row < len(grid.lines) and grid.lines[row] == int(line):
            chosen[role].append(row)
    chosen["header"] = sorted(chosen["header"])[-2:]
    return chosen


def _written(grid: Grid) -> Mask:
    """Whether each row holds anything but white space."""
    spaces = np.fromiter(map(str.isspace, grid.texts), np.bool_, len(grid.texts))
    if spaces.any():
        grid.cells[spaces[grid.cells]] = 0
    return np.asarray(grid.cells.any(axis=1))


def _sampled_rows(grid: Grid, candidate: Mask, header: list[int]) -> Indices:
    rows = np.flatnonzero(candidate)
    wanted = min(400, max(60, _SAMPLED_CELLS // grid.cells.shape[1]))
    if len(rows) <= wanted + 2 * _EDGE_ROWS:
        return rows
    taken = np.zeros(len(candidate), np.bool_)
    taken[rows[spread_over(len(rows), wanted)]] = taken[rows[:_EDGE_ROWS]] = taken[rows[-_EDGE_ROWS:]] = True
    # Clutter hides after gaps and in rows of rare cells, and a sparse column may be empty in every other row.
    taken[rows[1:][np.diff(rows) > 1][:_EDGE_ROWS]] = taken[header] = True
    filled = grid.cells > 0
    taken[_EDGE_ROWS + filled[_EDGE_ROWS:].argmax(axis=0)[:2000]] = True
    taken[np.flatnonzero(candidate & ~filled[:, 1:].any(axis=1))[: 2 * _EDGE_ROWS]] = True
    last = grid.cells[:, int(np.flatnonzero(filled[taken].mean(axis=0) >= 0.5).max(initial=0))]
    rare = np.flatnonzero(np.bincount(last)[last] <= len(rows) // 200)
    taken[rare[: 2 * _EDGE_ROWS * (len(rare) < len(rows) // 20)]] = True
    return np.flatnonzero(taken & candidate)


def _find_header(
    shapes: RowShapes, written: Mask, chosen_data: list[int], options: ReadingOptions
) -> tuple[list[int], list[int], tuple[Note, ...]]:
    """The header rows, and the titles and subheadings around them."""
    rows = shapes.sample.rows.tolist()
    usual = np.sort(shapes.filled)[len(rows) // 2]
    scores: list[float] = []
    for row in range(min(len(rows), _EDGE_ROWS)):
        scores.append(-9 if rows[row] in chosen_data else shapes.header_score(row))
        set_apart = row < 8 and not written[rows[row] + 1 : rows[row] + 2].all() and shapes.foreign[row]
        headed = any(score > 4 and shapes.filled[at] >= usual for at, score in enumerate(scores))
        if scores[-1] <= HEADER and (
            (shapes.filled[row] >= usual and not set_apart) or (headed and shapes.typical[row] > 1)
        ):
            break
    cover = [int((shapes.grid.cells[rows[row]][shapes.used] > 0).sum()) for row in range(len(scores))]
    needed = min(max(2, 0.45 * usual), shapes.used.sum())
    fitting = [
        row
        for row, score in enumerate(scores)
        if score > HEADER and (cover[row] >= needed or _is_upper_header(shapes, row))
    ]
    if len(fitting) == len(rows) > 1 or (len(fitting) > 3 and fitting[-1] == len(scores) - 1):
        fitting = fitting[:1]  # nothing looked like data, so the labels are just rare
        scores = scores[: fitting[0] + 1]
    if not fitting:
        titles = [rows[row] for row in range(len(scores) - 1) if _is_title(shapes, row, scores[row], written)]
        return [], titles, _header_doubt(shapes.grid, rows[len(scores) - 1], scores[-1], options)
    # Of equally full rows the first is the header, unless a gap shows it to be a title.
    cornerless = {
        row: cover[row] - bool(shapes.grid.cells[rows[row], shapes.used.argmax()]) for row in fitting
    }
    best = max(fitting, key=lambda row: (cornerless[row], rows[row] - row, -row))
    score = scores[best]
    if _is_upper_header(shapes, best) or (
        best + 1 in fitting and _spans(*map(shapes.cells, (best, best + 1)))
    ):
        best += 1
    header = [rows[best]]
    if best and rows[best - 1] == rows[best] - 1 and _spans(shapes.cells(best - 1), shapes.cells(best)):
        header.insert(0, rows[best - 1])
    wordy = (
        (shapes.foreign > shapes.typical + 2)
        | (2 * shapes.misfit.sum(axis=1) > shapes.typical)
        | (shapes.filled == 1)
    )
    around = [
        rows[row] for row, it in enumerate(scores) if row < best or (it > 2.5 and (wordy[row] or it > 6))
    ]
    around = [row for row in around if row not in header]
    return header, around, _header_doubt(shapes.grid, rows[best], score, options)


def _is_upper_header(shapes: RowShapes, row: int) -> bool:
    """Whether a row spans the next, which names no subject and so is a header too, even if numeric."""
    if row + 1 == len(shapes.sample) or not shapes.has_names:
        return False
    upper, lower = shapes.cells(row), shapes.cells(row + 1)
    return bool(upper[0]) and lower[0] in ("", upper[0]) and _spans(upper, lower)


def _is_title(shapes: RowShapes, row: int, score: float, written: Mask) -> bool:
    before_gap = not written[shapes.sample.rows[row] + 1]
    return bool(
        score > HEADER
        or (before_gap and (shapes.foreign[row] or (shapes.filled[row] == 1 and not shapes.typical[row])))
    )


def _header_doubt(grid: Grid, row: int, score: float, options: ReadingOptions) -> tuple[Note, ...]:
    line = int(grid.lines[row])
    cells = grid.cells[row][grid.cells[row] > 0].tolist()
    if abs(score - HEADER) > 0.6 or len(cells) < 2 or len(set(cells)) < len(cells):
        return ()
    if score > HEADER:
        message = _("Line {line} was read as the header, but it could hold ratings.", line=str(line))
        return (Note("doubt", message, (rows_choice(_("Read it as ratings"), options, [line], "data"),)),)
    message = _("Line {line} was read as ratings, but it could be the header.", line=str(line))
    return (Note("doubt", message, (rows_choice(_("Read it as the header"), options, [line], "header"),)),)


def _spans(upper: list[str], lower: list[str]) -> bool:
    """Whether the upper row's names each stand over several of the lower row's, as merged cells do."""
    under: dict[str, list[str]] = {}
    for above, name in zip(_carried_on(upper), lower, strict=True):
        if above and name:
            under.setdefault(above, []).append(name)
    groups = [names for names in under.values() if len(set(names)) == len(names) > 1]
    if len(groups) < 2:
        return False
    return len(set(groups[-1]) & set(groups[-2])) > 0 or not upper[0] or upper[0] == lower[0] or not lower[0]


def _carried_on(names: list[str]) -> list[str]:
    carried = [""]
    for name in names:
        carried.append(carried[-1] if not name or name.startswith("Unnamed: ") else name)
    return carried[1:]


def _names(grid: Grid, header: list[int], subheadings: list[int]) -> tuple[list[str], list[str] | None]:
    if not header:
        return [""] * grid.cells.shape[1], None
    names = [tidy(name) for name in grid.row(header[-1])]
    for row in subheadings:
        # pandas prints the index's name under the corner, where the name of the columns may stand.
        if not grid.cells[row, 1:].any():
            names[0] = tidy(grid.row(row)[0])
    if len(header) == 1:
        return names, None
    upper = [tidy(name) for name in grid.row(header[0])]
    return [name or above for name, above in zip(names, upper, strict=True)], _carried_on(upper)


def _copies(grid: Grid, header: list[int], shapes: RowShapes) -> list[int]:
    """Rows that repeat a header row. A row of bare numbers may equal a numbered header by chance."""
    copies: list[int] = []
    for row in header:
        at = int(np.searchsorted(shapes.sample.rows, row))
        if at < len(shapes.foreign) and (shapes.foreign[at] or not shapes.sample.is_number[at].all()):
            column = int(grid.cells[row].argmax())
            maybe = np.flatnonzero(grid.cells[:, column] == grid.cells[row, column])
            if shapes.foreign[at] or len(maybe) < len(grid.cells) / 4:
                copies += maybe[(grid.cells[maybe] == grid.cells[row]).all(axis=1)].tolist()
    return copies


def _clutter(shapes: RowShapes, data: Indices, written: Mask) -> Indices:
    """Headings and subtotals among the data, and everything that stands under it."""
    rows = shapes.sample.rows
    gaps = [at for at in range(max(2, len(data) - _EDGE_ROWS), len(data)) if not written[rows[data[at]] - 1]]
    end = len(data)
    for gap in reversed(gaps):
        # What follows a gap goes as a whole if it starts with clutter and holds no complete subject.
        block = data[gap:end].tolist()
        if not shapes.is_clutter(block[0], data[:gap], at_end=True, after_gap=True):
            break
        if len(block) > 1 and any(shapes.looks_complete(row) for row in block[1:]):
            break
        end = gap
    while end > max(1, len(data) - _EDGE_ROWS):
        after_gap = any(end - 8 <= gap < end for gap in gaps[-1:]) and len(gaps) < 3
        if not shapes.is_clutter(int(data[end - 1]), data[:end], at_end=True, after_gap=after_gap):
            break
        end -= 1
    kept = data[:end]
    inner = [row for row in shapes.suspects(kept).tolist() if shapes.is_clutter(row, kept, False, False)]
    return rows[np.array([*inner, *data[end:]], np.intp)]


def _margins(shapes: RowShapes, data: Indices) -> Indices:
    """A DataFrame holds no remarks, but it may end in a row of totals."""
    last = data[-1:]
    is_total = len(data) > 2 and shapes.grid.has_index and shapes.is_clutter(int(last[0]), data, True, False)
    return shapes.sample.rows[last[: int(is_total and shapes.filled[last[0]] > 1)]]


def _cut_short(
    shapes: RowShapes, candidate: Mask, names: list[str], options: ReadingOptions
) -> InputError | None:
    """Consoles print only the ends of a large table, and a result from those would be wrong."""
    grid = shapes.grid
    if grid.separator not in ("space", "pipe", "tab"):
        return None
    marks = [label for label, it in enumerate(shapes.sample.meanings) if it in ("...", "⋮")]
    marked = (
        np.isin(shapes.sample.label, marks).any(axis=1)
        | (shapes.filled == 1)
        | ~shapes.sample.present.any(axis=1)
    )
    for row in shapes.sample.rows[marked].tolist():
        cells = grid.row(row)
        gap = set(cells) <= _ELLIPSES or (
            grid.separator != "tab" and not _ELLIPSES.isdisjoint(filter(None, names))
        )
        if candidate[row] and (gap or _CUT_SHORT.search(cells[0])):
            line = int(grid.lines[row])
            message = _(
                "Line {line} shows that this is a shortened print, with rows or columns left out. "
                "Print the whole table, or save it as CSV.",
                line=str(line),
            )
            skip = rows_choice(_("Use only what is shown"), options, [line], "ignored")
            return InputError(message, [skip] if set(cells) <= _ELLIPSES or not gap else [])
    return None
