"""Figures as SVG. Positions across are percentages, so a figure narrows without shrinking its type."""

from collections.abc import Callable
from typing import NamedTuple

from pycore.common.messages import Language
from pycore.render.markup import Content, Markup, tag
from pycore.report.document import Figure, ForestFigure, GridFigure, Mark, ScaleFigure
from pycore.report.text import plain

_INK, _ACCENT, _PAPER = "#1c2127", "#14607a", "#ffffff"
_FILE_WIDTH, _FILE_MARGIN = 600, 20
_ROW, _CELL = 26, 44
_LETTER_WIDTH = 7


class Drawing(NamedTuple):
    shapes: list[Markup]
    height: int
    #: None where the drawing fills whatever width it is given.
    width: int | None = None


def inline_svg(figure: Figure, language: Language) -> Markup:
    drawing = _draw(figure, language)
    title = plain(figure.title, language)
    size = {"width": drawing.width or "100%", "height": drawing.height}
    return tag("svg", drawing.shapes, role="img", aria_label=title, fill="currentColor", font_size=12, **size)


def svg_file(figure: Figure, language: Language) -> str:
    drawing = _draw(figure, language)
    title = plain(figure.title, language)
    inner = max(drawing.width or _FILE_WIDTH, _LETTER_WIDTH * len(title))
    width, height = inner + 2 * _FILE_MARGIN, drawing.height + 3 * _FILE_MARGIN + 8
    return tag(
        "svg",
        tag("title", title),
        tag("rect", width="100%", height="100%", fill=_PAPER),
        tag("text", title, x=_FILE_MARGIN, y=_FILE_MARGIN + 10, font_size=13, font_weight="bold"),
        tag("svg", drawing.shapes, x=_FILE_MARGIN, y=2 * _FILE_MARGIN + 8, width=inner, overflow="visible"),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        color=_INK,
        fill=_INK,
        font_family="Helvetica, Arial, sans-serif",
        font_size=12,
    )


def _draw(figure: Figure, language: Language) -> Drawing:
    if isinstance(figure, ScaleFigure):
        return _scale(figure, language)
    return _forest(figure, language) if isinstance(figure, ForestFigure) else _grid(figure, language)


def _axis(start: float, left: float, right: float) -> Callable[[float], float]:
    return lambda value: left + (right - left) * (min(max(value, start), 1) - start) / (1 - start)


def _share(position: float) -> str:
    return f"{position:.2f}%"


def _text(words: Content, x: object, y: int, anchor: str = "middle", **attributes: object) -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor, **attributes)


def _shortened(label: str, letters: int) -> str:
    return label if len(label) <= letters else label[: letters - 1] + "…"


def _whisker(mark: Mark, across: Callable[[float], float], y: int, radius: int) -> Markup:
    shapes = []
    if mark.low is not None and mark.high is not None:
        low, high = _share(across(mark.low)), _share(across(mark.high))
        shapes.append(tag("line", x1=low, x2=high, y1=y, y2=y))
        shapes += [tag("line", x1=end, x2=end, y1=y - radius, y2=y + radius) for end in (low, high)]
    shapes.append(tag("circle", cx=_share(across(mark.estimate)), cy=y, r=radius))
    return tag("g", shapes, class_="mark", fill=_ACCENT, stroke=_ACCENT, stroke_width=2)


def _scale(figure: ScaleFigure, language: Language) -> Drawing:
    across = _axis(figure.ticks[0].at, 2, 98)
    # Names of narrow bands take turns on two lines.
    crowded = any(across(band.high) - across(band.low) < 18 for band in figure.bands)
    shapes = []
    for index, band in enumerate(figure.bands):
        left, right = across(band.low), across(band.high)
        depth = f"{0.05 + 0.15 * index / len(figure.bands):.2f}"
        shapes.append(tag("rect", x=_share(left), y=18, width=_share(right - left), height=24, opacity=depth))
        words = plain(band.label, language).split(" ", 1)
        for line, part in enumerate(words):
            y = 57 + 13 * (line + (crowded and index % 2 == 0 and len(words) == 1))
            shapes.append(_text(part, _share((left + right) / 2), y, class_="band", font_size=11))
    for tick in figure.ticks:
        shapes.append(
            _text(plain(tick.label, language), _share(across(tick.at)), 11, class_="tick", font_size=11)
        )
    return Drawing([*shapes, _whisker(figure.mark, across, 30, 6)], 75)


def _forest(figure: ForestFigure, language: Language) -> Drawing:
    across = _axis(figure.ticks[0].at, 33, 86)
    bottom = _ROW * len(figure.marks) + 4
    shapes = []
    for tick in figure.ticks:
        x = _share(across(tick.at))
        depth = 0.5 if tick.at == 0 else 0.15
        shapes.append(tag("line", x1=x, x2=x, y1=0, y2=bottom, stroke="currentColor", opacity=depth))
        shapes.append(_text(plain(tick.label, language), x, bottom + 14, class_="tick", font_size=11))
    for row, mark in enumerate(figure.marks):
        y, label = _ROW * row + 15, plain(mark.label, language)
        shapes.append(_text([tag("title", label), _shortened(label, 18)], 0, y + 4, "start", class_="label"))
        shapes += [_whisker(mark, across, y, 4), _text(plain(mark.value, language), "100%", y + 4, "end")]
    return Drawing(shapes, bottom + 20)


def _grid(figure: GridFigure, language: Language) -> Drawing:
    labels = [_shortened(label, 18) for label in figure.labels]
    longest = _LETTER_WIDTH * max(map(len, labels))
    slanted = longest > _CELL
    left, top = longest + 12, round(longest * 0.72) + 18 if slanted else 20
    shapes = []
    for index, label in enumerate(labels):
        x, y = left + _CELL * index + _CELL // 2, top - 7
        turn = f"rotate(-45 {x} {y})" if slanted else None
        shapes.append(_text(label, x, y, "start" if slanted else "middle", transform=turn))
        shapes.append(_text(label, left - 8, top + _ROW * index + 17, "end"))
    for row, cells in enumerate(figure.cells):
        for column, cell in enumerate(cells):
            x, y = left + _CELL * column, top + _ROW * row
            box = {"x": x, "y": y, "width": _CELL - 2, "height": _ROW - 2}
            if cell is None:
                shapes.append(tag("rect", opacity=0.04, **box))
                continue
            # Light enough for the number to stay legible on it.
            shapes.append(
                tag("rect", class_="mark", fill=_ACCENT, opacity=f"{0.06 + 0.44 * cell.depth:.2f}", **box)
            )
            shapes.append(_text(plain(cell.label, language), x + _CELL // 2 - 1, y + 16))
    overhang = round(longest * 0.72) if slanted else 0
    return Drawing(shapes, top + _ROW * len(labels), left + _CELL * len(labels) + overhang)
