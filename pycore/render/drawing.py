"""A figure laid out as plain shapes, which SVG and Word then only have to write down.

Lengths are in pixels. In a drawing without a width, positions across are percentages, so that it can narrow
without shrinking its type.
"""

import math
import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from pycore.common.messages import Language
from pycore.report.document import Figure, ForestFigure, GridFigure, Mark, PlotFigure, ScaleFigure, Tick
from pycore.report.text import plain

INK, ACCENT = "1c2127", "14607a"
#: What a drawing without a width is given in a file.
FILE_WIDTH = 600
_LINE, _ROW, _CELL = 15, 26, 44
_LETTER_WIDTH = 7
#: On a phone, this many letters fit beside a forest's axis, and across the whole figure.
_LETTERS_BESIDE, _LETTERS_ACROSS = 14, 44
#: The name of a grid's row wraps after this many.
_LETTERS_OF_NAME = 22
#: A band is too narrow for its name, where it takes less than this percentage of the width.
_NARROW_BAND = 18


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    accent: bool = False
    opacity: float = 1


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    opacity: float
    accent: bool = False


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    opacity: float = 1


class Label(NamedTuple):
    words: str
    x: float
    #: The baseline.
    y: float
    anchor: Literal["start", "middle", "end"] = "middle"
    #: Names it for the page's style sheet. Ticks and bands are set smaller.
    kind: Literal["label", "tick", "band"] = "label"

    @property
    def size(self) -> int:
        return 12 if self.kind == "label" else 11


Shape: TypeAlias = Line | Box | Dot | Label
Position: TypeAlias = Callable[[float], float]


class Drawing(NamedTuple):
    shapes: list[Shape]
    height: int
    #: None where the drawing fills whatever width it is given.
    width: int | None = None


def draw(figure: Figure, language: Language) -> Drawing:
    match figure:
        case ScaleFigure():
            return _scale(figure, language)
        case ForestFigure():
            return _forest(figure, language)
        case GridFigure():
            return _grid(figure, language)
        case PlotFigure():
            return _plot(figure, language)


def text_width(words: str) -> int:
    """A generous guess, as no font is at hand."""
    return _LETTER_WIDTH * sum(2 if unicodedata.east_asian_width(each) == "W" else 1 for each in words)


def wrapped(words: str, letters: int) -> list[str]:
    fitting = letters * _LETTER_WIDTH * len(words) // max(text_width(words), 1)
    return textwrap.wrap(words, max(fitting, 1)) or [""]


def _axis(ticks: Sequence[Tick], start: float, end: float) -> Position:
    low, high = ticks[0].at, ticks[-1].at
    return lambda value: start + (end - start) * (min(max(value, low), high) - low) / (high - low)


def _lines(lines: Sequence[str], x: float, y: float, anchor: Literal["start", "end"]) -> list[Shape]:
    return [Label(line, x, y + _LINE * index, anchor) for index, line in enumerate(lines)]


def _whisker(mark: Mark, across: Position, y: float, radius: int) -> list[Shape]:
    shapes: list[Shape] = []
    if mark.low is not None and mark.high is not None:
        low, high = across(mark.low), across(mark.high)
        shapes.append(Line(low, y, high, y, accent=True))
        shapes += [Line(end, y - radius, end, y + radius, accent=True) for end in (low, high)]
    return [*shapes, Dot(across(mark.estimate), y, radius)]


def _scale(figure: ScaleFigure, language: Language) -> Drawing:
    across = _axis(figure.ticks, 3, 97)
    # Names of narrow bands take turns on two lines.
    crowded = any(across(band.high) - across(band.low) < _NARROW_BAND for band in figure.bands)
    shapes: list[Shape] = []
    for index, band in enumerate(figure.bands):
        left, right = across(band.low), across(band.high)
        shapes.append(Box(left, 18, right - left, 24, 0.05 + 0.15 * index / len(figure.bands)))
        words = plain(band.label, language).split(" ", 1)
        lowered = crowded and index % 2 == 0 and len(words) == 1
        shapes += [
            Label(part, (left + right) / 2, 57 + 13 * (line + lowered), kind="band")
            for line, part in enumerate(words)
        ]
    shapes += [Label(plain(tick.label, language), across(tick.at), 11, kind="tick") for tick in figure.ticks]
    return Drawing([*shapes, *_whisker(figure.mark, across, 30, 6)], 75)


def _forest(figure: ForestFigure, language: Language) -> Drawing:
    """Short names stand beside their marks, and long ones above them."""
    names = [plain(mark.label, language) for mark in figure.marks]
    values = [plain(mark.value, language) for mark in figure.marks]
    value_letters = max(map(len, values))
    beside = max(map(text_width, names)) <= _LETTERS_BESIDE * _LETTER_WIDTH and value_letters <= 6
    across = _axis(figure.ticks, 33, 86) if beside else _axis(figure.ticks, 4, 96)
    marks: list[Shape] = []
    rows, y = [], 0
    for mark, name, value in zip(figure.marks, names, values, strict=True):
        lines = [name] if beside else wrapped(name, _LETTERS_ACROSS - value_letters - 2)
        top = y if beside else y + _LINE * len(lines) + (12 if y else 2)
        y = top + (_ROW if beside else _LINE)
        baseline = top + 17 if beside else top - 3
        marks += _lines(lines, 0, baseline - _LINE * (len(lines) - 1), "start")
        marks += [Label(value, 100, baseline, "end"), *_whisker(mark, across, (top + y) / 2, 4)]
        rows.append((top, y))
    rules: list[Shape] = []
    for tick in figure.ticks:
        x, opacity = across(tick.at), 0.5 if tick.at == 0 else 0.15
        rules += [Line(x, top, x, end, opacity=opacity) for top, end in ([(0, y)] if beside else rows)]
        rules.append(Label(plain(tick.label, language), x, y + 15, kind="tick"))
    return Drawing([*rules, *marks], y + 21)


def _grid(figure: GridFigure, language: Language) -> Drawing:
    """Where the names are too wide for the columns, rows and columns are numbered."""
    numbered = max(map(text_width, figure.labels)) > _CELL
    heads = [str(number) for number in range(1, len(figure.labels) + 1)] if numbered else figure.labels
    names = [
        wrapped(f"{name} ({head})" if numbered else name, _LETTERS_OF_NAME)
        for name, head in zip(figure.labels, heads, strict=True)
    ]
    left, y = max(text_width(line) for name in names for line in name) + 12, 20
    shapes: list[Shape] = [Label(head, left + _CELL * (at + 0.5) - 1, 13) for at, head in enumerate(heads)]
    for name, cells in zip(names, figure.cells, strict=True):
        height = _ROW + _LINE * (len(name) - 1)
        shapes += _lines(name, left - 8, y + 16, "end")
        for column, cell in enumerate(cells):
            x = left + _CELL * column
            # Light enough for the number to stay legible on it.
            opacity = 0.06 + 0.44 * cell.depth if cell else 0.04
            shapes.append(Box(x, y, _CELL - 2, height - 2, opacity, accent=cell is not None))
            if cell:
                shapes.append(Label(plain(cell.label, language), x + _CELL / 2 - 1, y + height / 2 + 3))
        y += height
    return Drawing(shapes, y, left + _CELL * len(heads))


def _plot(figure: PlotFigure, language: Language) -> Drawing:
    # Labels stand in a margin, unless a cloud of dots needs the width.
    is_cloud = len(figure.dots) > 1
    left, right = 13, 96 if is_cloud else 80
    up_title = wrapped(plain(figure.up.title, language), _LETTERS_ACROSS)
    across_title = wrapped(plain(figure.across.title, language), _LETTERS_ACROSS)
    top = _LINE * len(up_title) + 20
    bottom = top + 240
    across, up = _axis(figure.across.ticks, left, right), _axis(figure.up.ticks, bottom, top)
    shapes = _lines(up_title, 0, 12, "start")
    for label, at in figure.up.ticks:
        shapes.append(Line(left, up(at), right, up(at), opacity=0.35 if at == 0 else 0.1))
        shapes.append(Label(plain(label, language), left - 2, up(at) + 4, "end", "tick"))
    for label, at in figure.across.ticks:
        shapes.append(Line(across(at), bottom, across(at), bottom + 4, opacity=0.5))
        shapes.append(Label(plain(label, language), across(at), bottom + 17, kind="tick"))
    shapes += [
        Label(line, (left + right) / 2, bottom + 36 + _LINE * index)
        for index, line in enumerate(across_title)
    ]
    opacity = 0.55 if is_cloud else 1
    shapes += [Dot(across(x), up(y), 3.5, opacity) for x, y in figure.dots]
    lowest_free = math.inf
    for curve in sorted(figure.curves, key=lambda curve: curve.points[-1][1]):
        points = [(across(x), up(y)) for x, y in curve.points]
        shapes += [
            Line(*start, *end, curve.emphasised, 1 if curve.emphasised else 0.6)
            for start, end in pairwise(points)
        ]
        # Curves that end close together push their labels upwards.
        (x, y), words = points[-1], plain(curve.label, language)
        baseline = min(y - 5 if is_cloud else y + 4, lowest_free)
        shapes.append(
            Label(words, x if is_cloud else x + 1.5, baseline, "end" if is_cloud else "start", "tick")
        )
        lowest_free = baseline - 12
    return Drawing(shapes, bottom + 27 + _LINE * len(across_title))
