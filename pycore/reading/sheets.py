"""Which sheets and files hold ratings, and which of their columns are the same."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pycore.reading import weights
from pycore.reading.frames import frames
from pycore.reading.hints import common_hints, tokens, words_of
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.spelling import fold, meaning
from pycore.reading.load import Book
from pycore.reading.options import ReadingOptions, RowRole
from pycore.reading.table import FramedTable, Part, lines_before

_NO_RATINGS = {"practice", "computed", "verdict", "aside"}
_ROWS_COMPARED = 2_000


def main_sheets(book: Book) -> list[str]:
    """Those that are much like a table of ratings: their cells repeat, as instructions do not."""
    repeats = {name: np.count_nonzero(grid.cells) - len(grid.texts) for name, grid in book.grids.items()}
    named = [name for name in repeats if not words_of(name).hints & _NO_RATINGS and repeats[name] > 0] or [
        *repeats
    ]
    most = max(repeats[name] for name in named)
    return [name for name in named if repeats[name] >= min(most / 4, most)]


def alike_sheets(book: Book, options: ReadingOptions) -> list[Part]:
    """The largest set of sheets that have the same columns."""
    told = {fold(name) for name in (options.reference or "", *options.raters)}
    parts = [Part(name, "", grid, frames(grid, {})[0][0]) for name, grid in book.grids.items()]
    parts = [part for part in parts if len(part.body()) and part.grid.cells.shape[1] > 1]
    plain = [it for it in parts if words_of(it.name).sure not in _NO_RATINGS or fold(it.name) in told]
    parts = plain if len(plain) > 1 else parts
    shapes = [_shape(part) for part in parts]
    usual = max(shapes, key=shapes.count, default=frozenset())
    alike = [
        it
        for it, shape in zip(parts, shapes, strict=True)
        if 2 * len(shape & usual) > max(min(len(shape), len(usual)), 2)
    ]
    # A sheet on other subjects than all the rest is a trial run.
    names = [{text for column in _columns(part, 3) for text in column if column[text] == 1} for part in alike]
    sheets = Counter(name for listed in names for name in listed)
    sharing = [
        it
        for it, listed in zip(alike, names, strict=True)
        if sum(sheets[name] > 1 for name in listed) > len(listed) / 10
    ]
    return sharing if len(sharing) > 1 else alike


def name_raters(parts: Sequence[Part]) -> bool:
    return bool(common_hints([part.name for part in parts]) & {"rater", "given_name"})


def _shape(part: Part) -> frozenset[str]:
    titles = _titles(part)
    return frozenset({"1", "2"} if len(titles) == 2 else titles)


def _titles(part: Part) -> list[str]:
    """A sheet's column names, without the sheet's own name in them."""
    own = {fold(token[0]) for token in tokens(part.name)}
    words = [[fold(token[0]) for token in tokens(" ".join(title))] for title in part.titles()]
    return unique_names(
        [" ".join(word for word in title if not (word in own and own <= {*title})) for title in words]
    )


def _columns(part: Part, most: int | None = None) -> list[Counter[float | str]]:
    cells = part.grid.cells[part.body()[:_ROWS_COMPARED], :most]
    return [Counter(map(meaning, part.grid.spell(column[column > 0]))) for column in cells.T]


def tables(parts: Sequence[Part], options: ReadingOptions) -> list[tuple[FramedTable, float]]:
    """The parts as one table, in each of its likely frames, with that frame's log-odds."""
    framed = []
    for part, before in zip(parts, lines_before(parts), strict=True):
        lines = (part.grid.lines + before).tolist() if options.rows else []
        chosen: dict[int, RowRole] = {
            row: options.rows[str(line)] for row, line in enumerate(lines) if str(line) in options.rows
        }
        framed.append([(part._replace(frame=frame), odds) for frame, odds in frames(part.grid, chosen)])
    if len(parts) == 1:
        best = framed[0][0][1]
        return [(FramedTable([part]), odds) for part, odds in framed[0] if odds > best - 2 * weights.CLOSE]
    return [(FramedTable(_aligned([found[0][0] for found in framed])), 0)]


def _aligned(parts: list[Part]) -> list[Part]:
    """Columns are matched by name. One that has no namesake is matched by its values, if only one fits."""
    place_of = {title: at for at, title in enumerate(_titles(parts[0]))}
    aligned = [parts[0]]
    for part in parts[1:]:
        titles = _titles(part)
        own = [at for at, title in enumerate(titles) if title not in place_of]
        vacant = [
            at for title, at in place_of.items() if title not in titles and at < parts[0].grid.cells.shape[1]
        ]
        matched: dict[int, int] = {}
        if own and vacant and len(own) * len(vacant) <= _ROWS_COMPARED:
            mine, theirs = _columns(part), _columns(parts[0])
            fits = [(at, to) for at in own for to in vacant if _share_values(mine[at], theirs[to])]
            times = Counter(at for at, _to in fits), Counter(to for _at, to in fits)
            matched = {at: to for at, to in fits if times[0][at] == times[1][to] == 1}
        places = [
            matched[at] if at in matched else place_of.setdefault(it, len(place_of))
            for at, it in enumerate(titles)
        ]
        aligned.append(part._replace(places=() if places == list(range(len(places))) else tuple(places)))
    return aligned


def _share_values(one: Counter[float | str], other: Counter[float | str]) -> bool:
    def covered(values: Counter[float | str], stock: Counter[float | str]) -> bool:
        return sum(values[it] for it in stock) > weights.LABELS_SHARED * values.total()

    def are_scores(values: Counter[float | str]) -> bool:
        return any(isinstance(it, float) and it % 1 for it in values)

    return (covered(one, other) and covered(other, one)) or (are_scores(one) and are_scores(other))
