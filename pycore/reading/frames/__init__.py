"""Which rows could be the header, and which are titles, totals and remarks around the data."""

from collections.abc import Mapping

import numpy as np

from pycore.reading import explain
from pycore.reading.frames.clutter import clutter, copies
from pycore.reading.frames.header import Top, tops
from pycore.reading.frames.rows import Rows
from pycore.reading.load.grid import Grid
from pycore.reading.options import RowRole
from pycore.reading.table import Frame, written

_COLUMNS_SAMPLED = 1_000


def frames(grid: Grid, chosen: Mapping[int, RowRole]) -> list[tuple[Frame, float]]:
    """The likeliest frame first, each with its log-odds. `chosen` are the roles that the user gave rows."""
    told = {role: sorted(it for it in chosen if chosen[it] == role) for role in ("header", "data", "ignored")}
    is_written = written(grid)
    in_play = is_written.copy()
    in_play[told["ignored"]] = False
    left_out = dict.fromkeys(told["ignored"], explain.CHOSEN)
    if not in_play.any():
        return [(Frame((), left_out), 0)]
    rows = Rows(grid._replace(cells=grid.cells[:, :_COLUMNS_SAMPLED]), in_play, is_written)
    if told["header"] or grid.header_rows is not None:
        known = told["header"][-2:] or [row for row in range(grid.header_rows or 0) if row not in chosen]
        possible = [Top(known, np.flatnonzero(in_play[: max(known, default=0)]).tolist())]
    else:
        possible = tops(rows, told["data"])
    # A row that could be the header is that or data, and never clutter.
    settled = {*chosen, *(row for top in possible for row in top.header)}
    found = []
    for header, titles, odds in possible:
        ignored = dict.fromkeys(titles, explain.TITLE) | dict.fromkeys(copies(rows, header), explain.REPEATED)
        ignored |= clutter(rows, {*header, *ignored})
        ignored = {row: why for row, why in ignored.items() if row not in settled} | left_out
        found.append((Frame(tuple(header), dict(sorted(ignored.items()))), odds))
    return found
