"""Figures as SVG."""

from pycore.common.messages import Language
from pycore.render.drawing import (
    ACCENT,
    FILE_WIDTH,
    INK,
    Box,
    Dot,
    Drawing,
    Label,
    Line,
    Shape,
    draw,
    wrapped,
)
from pycore.render.markup import Markup, tag
from pycore.report.document import Figure
from pycore.report.text import plain

_MARGIN, _TITLE_LINE, _TITLE_LETTERS = 20, 18, 80


def inline_svg(figure: Figure, language: Language) -> Markup:
    drawing = draw(figure, language)
    title = plain(figure.title, language)
    size = {"width": drawing.width or "100%", "height": drawing.height}
    return tag("svg", _shapes(drawing), role="img", aria_label=title, fill="currentColor", **size)


def svg_file(figure: Figure, language: Language) -> str:
    drawing = draw(figure, language)
    title = plain(figure.title, language)
    lines = wrapped(title, _TITLE_LETTERS)
    inner, top = max(drawing.width or 0, FILE_WIDTH), _MARGIN + _TITLE_LINE * len(lines) + 10
    width, height = inner + 2 * _MARGIN, top + drawing.height + _MARGIN
    return tag(
        "svg",
        tag("title", title),
        tag("rect", width="100%", height="100%", fill="#ffffff"),
        (
            tag("text", line, x=_MARGIN, y=_MARGIN + 10 + _TITLE_LINE * at, font_size=13, font_weight="bold")
            for at, line in enumerate(lines)
        ),
        tag("svg", _shapes(drawing), x=_MARGIN, y=top, width=inner, overflow="visible"),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        color=f"#{INK}",
        fill=f"#{INK}",
        font_family="Helvetica, Arial, sans-serif",
    )


def _shapes(drawing: Drawing) -> list[Markup]:
    return [_shape(shape, "" if drawing.width else "%") for shape in drawing.shapes]


def _shape(shape: Shape, unit: str) -> Markup:
    def across(x: float) -> str:
        return f"{x:.2f}{unit}"

    if isinstance(shape, Label):
        place = {"x": across(shape.x), "y": round(shape.y, 1), "text_anchor": shape.anchor}
        return tag("text", shape.words, class_=shape.kind, font_size=shape.size, **place)
    accent = isinstance(shape, Dot) or shape.accent
    colour = f"#{ACCENT}" if accent else "currentColor"
    paint = {"class_": "mark" if accent else None, "opacity": round(shape.opacity, 2)}
    match shape:
        case Line(x1, y1, x2, y2):
            ends = {"x1": across(x1), "y1": round(y1, 1), "x2": across(x2), "y2": round(y2, 1)}
            return tag("line", stroke=colour, stroke_width=2 if accent else 1, **ends, **paint)
        case Box(x, y, width, height):
            return tag("rect", x=across(x), y=y, width=across(width), height=height, fill=colour, **paint)
        case Dot(x, y, radius):
            return tag("circle", cx=across(x), cy=round(y, 1), r=radius, fill=colour, **paint)
