"""A drawing as a group of Word's own shapes, which stays sharp and whose text can be edited."""

from collections.abc import Iterator

from pycore.render.drawing import ACCENT, FILE_WIDTH, INK, Box, Dot, Drawing, Label, Line, Shape, text_width
from pycore.render.markup import Content, Markup, markup, tag

_OFFICE_2010 = "http://schemas.microsoft.com/office/word/2010"
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
#: For the document's root element.
NAMESPACES = {
    "xmlns__a": f"{_DRAWING}/main",
    "xmlns__wp": f"{_DRAWING}/wordprocessingDrawing",
    "xmlns__wpg": f"{_OFFICE_2010}/wordprocessingGroup",
    "xmlns__wps": f"{_OFFICE_2010}/wordprocessingShape",
}
# Word measures drawings in English metric units, and type in half points.
_UNITS_PER_PIXEL, _HALF_POINTS_PER_PIXEL = 9525, 1.5
_TALLEST = 820
_ALIGNMENTS = {"start": ("left", 0), "middle": ("center", 0.5), "end": ("right", 1)}


def word_drawing(drawing: Drawing, title: str, ids: Iterator[int]) -> Markup:
    """`ids` gives numbers that no other shape of the document has."""
    width = drawing.width or FILE_WIDTH
    pen = _Pen(1 if drawing.width else width / 100, min(FILE_WIDTH / width, _TALLEST / drawing.height, 1))
    size = {"cx": pen.units(width), "cy": pen.units(drawing.height)}
    origin = {"x": 0, "y": 0}
    frame = [tag("a:off", **origin), tag("a:ext", **size), tag("a:chOff", **origin), tag("a:chExt", **size)]
    # The blank box gives the group its whole size, which LibreOffice takes from the shapes.
    shapes = [Box(0, 0, width / pen.stretch, drawing.height, 0), *drawing.shapes]
    group = tag(
        "wpg:wgp",
        tag("wpg:cNvGrpSpPr"),
        tag("wpg:grpSpPr", tag("a:xfrm", frame)),
        (tag("wps:wsp", tag("wps:cNvPr", id=next(ids), name="Shape"), pen.shape(each)) for each in shapes),
    )
    inline = tag(
        "wp:inline",
        tag("wp:extent", **size),
        tag("wp:docPr", id=next(ids), name="Figure", descr=title),
        tag("a:graphic", tag("a:graphicData", group, uri=NAMESPACES["xmlns__wpg"])),
        **dict.fromkeys(("distT", "distB", "distL", "distR"), 0),
    )
    return tag("w:drawing", inline)


class _Pen:
    def __init__(self, stretch: float, zoom: float) -> None:
        #: Pixels for each unit across.
        self.stretch = stretch
        #: Below 1 where the drawing would not fit the page.
        self.zoom = zoom

    def units(self, pixels: float) -> int:
        return round(pixels * self.zoom * _UNITS_PER_PIXEL)

    def shape(self, shape: Shape) -> Markup:
        if isinstance(shape, Label):
            return self._label(shape)
        accent = isinstance(shape, Dot) or shape.accent
        alpha = tag("a:alpha", val=round(100_000 * shape.opacity))
        paint = tag("a:solidFill", tag("a:srgbClr", alpha, val=ACCENT if accent else INK))
        match shape:
            case Line(x1, y1, x2, y2):
                place = (min(x1, x2) * self.stretch, min(y1, y2), abs(x2 - x1) * self.stretch, abs(y2 - y1))
                stroke = tag("a:ln", paint, w=self.units(2 if accent else 1))
                outline = self._outline("line", place, stroke, rising=(x2 - x1) * (y2 - y1) < 0)
            case Box(x, y, width, height):
                outline = self._filled("rect", (x * self.stretch, y, width * self.stretch, height), paint)
            case Dot(x, y, radius):
                place = (x * self.stretch - radius, y - radius, 2 * radius, 2 * radius)
                outline = self._filled("ellipse", place, paint)
        return markup(tag("wps:cNvSpPr"), outline, tag("wps:bodyPr"))

    def _label(self, label: Label) -> Markup:
        align, before = _ALIGNMENTS[label.anchor]
        width = text_width(label.words) + 4
        place = (label.x * self.stretch - before * width, label.y - label.size, width, 1.4 * label.size)
        size = tag("w:sz", w__val=max(int(label.size * self.zoom * _HALF_POINTS_PER_PIXEL), 2))
        words = tag(
            "w:p",
            tag("w:pPr", tag("w:pStyle", w__val="FigureText"), tag("w:jc", w__val=align)),
            tag("w:r", tag("w:rPr", size), tag("w:t", label.words)),
        )
        return markup(
            tag("wps:cNvSpPr", txBox=1),
            self._filled("rect", place, tag("a:noFill")),
            tag("wps:txbx", tag("w:txbxContent", words)),
            tag("wps:bodyPr", tag("a:noAutofit"), wrap="square", lIns=0, tIns=0, rIns=0, bIns=0),
        )

    def _filled(self, form: str, place: tuple[float, ...], fill: Markup) -> Markup:
        return self._outline(form, place, [fill, tag("a:ln", tag("a:noFill"))])

    def _outline(
        self, form: str, place: tuple[float, ...], paint: Content, *, rising: bool = False
    ) -> Markup:
        x, y, width, height = map(self.units, place)
        frame = tag("a:xfrm", tag("a:off", x=x, y=y), tag("a:ext", cx=width, cy=height), flipV=rising and 1)
        return tag("wps:spPr", frame, tag("a:prstGeom", tag("a:avLst"), prst=form), paint)
