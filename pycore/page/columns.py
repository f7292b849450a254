"""Lays the details out two abreast, so that they use the page's width."""

from collections.abc import Callable, Container, Sequence

from pycore.page.controls import Controls
from pycore.render.markup import Content, Markup, tag
from pycore.report.document import Block, Figure, Heading, Table

#: Half the page holds a table of about this many letters a row, where each column's margins count as three.
_LETTERS_IN_HALF, _MARGINS = 77, 3
_ROWS_MEASURED = 8


def columns(*parts: Content, wide: Container[int] = ()) -> Markup:
    """The parts at the `wide` places have a row to themselves."""
    cells = (tag("div", part, class_="wide" if place in wide else None) for place, part in enumerate(parts))
    return tag("div", cells, class_="columns")


def side_by_side(
    blocks: Sequence[Block], controls: Controls, show: Callable[[Block, int], Content] | None = None
) -> Markup:
    """In parts that start at each heading or, where there are none, at each table or figure but the first."""
    has_headings = any(isinstance(block, Heading) for block in blocks)
    starts = [
        at
        for at, block in enumerate(blocks)
        if isinstance(block, Heading if has_headings else Table | Figure)
    ]
    parts: list[list[Content]] = [[]]
    wide = set()
    for place, block in enumerate(blocks):
        if place in starts[1:]:
            parts.append([])
        parts[-1].append(show(block, place) if show else controls.blocks([block]))
        if isinstance(block, Table) and _letters(block, controls) > _LETTERS_IN_HALF:
            wide.add(len(parts) - 1)
    return columns(*parts, wide=wide)


def _letters(table: Table, controls: Controls) -> int:
    """A header may wrap between its words."""
    heads = [max(controls.plain(cell).split(), key=len, default="") for cell in table.header]
    rows = [heads, *(map(controls.plain, row) for row in table.rows[:_ROWS_MEASURED])]
    return sum(max(map(len, column)) + _MARGINS for column in zip(*rows, strict=False))
