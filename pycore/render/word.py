"""The document tree as a Word file, which is a small zip of XML."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from pycore.common.messages import Language, _
from pycore.render.columns import Part, fitted
from pycore.render.drawing import draw
from pycore.render.formula import one_line
from pycore.render.markup import Content, Markup, markup, tag
from pycore.render.text import noted, simplified, table_number
from pycore.render.word_drawing import NAMESPACES, word_drawing
from pycore.report.document import Block, Figure, Formula, Heading, Paragraph, Table
from pycore.report.text import Text, italic, plain, runs, span

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/wordprocessingml/2006/main"
_PART_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_LOCALES = {"en": "en-GB", "it": "it-IT", "pl": "pl-PL"}
# Lengths are in twentieths of a point: an A4 page with margins of an inch.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN = 11906, 16838, 1440


def word(blocks: Iterable[Block], language: Language) -> bytes:
    margins = dict.fromkeys(("top", "right", "bottom", "left"), _MARGIN)
    page = _w(
        "sectPr",
        _w("pgSz", w=_PAGE_WIDTH, h=_PAGE_HEIGHT),
        _w("pgMar", header=720, footer=720, gutter=0, **margins),
    )
    body = _w("body", _body(blocks, language), page)
    # Word has drawn groups of shapes since 2010, and takes a file that does not say so for older.
    modern = _w(
        "compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15
    )
    parts = {
        "[Content_Types].xml": _content_types(),
        "_rels/.rels": _relationships(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": _relationships(styles="styles.xml", settings="settings.xml"),
        "word/document.xml": tag("w:document", body, xmlns__w=_MAIN, **NAMESPACES),
        "word/settings.xml": tag("w:settings", _w("compat", modern), xmlns__w=_MAIN),
        "word/styles.xml": tag("w:styles", _styles(language), xmlns__w=_MAIN),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(zipfile.ZipInfo(name), declared, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _w(element: str, /, *content: Content, **attributes: object) -> Markup:
    return tag(f"w:{element}", *content, **{f"w__{key}": value for key, value in attributes.items()})


def _content_types() -> Markup:
    return tag(
        "Types",
        tag(
            "Default",
            Extension="rels",
            ContentType="application/vnd.openxmlformats-package.relationships+xml",
        ),
        tag("Default", Extension="xml", ContentType="application/xml"),
        tag("Override", PartName="/word/document.xml", ContentType=_PART_TYPE.format("document.main")),
        tag("Override", PartName="/word/styles.xml", ContentType=_PART_TYPE.format("styles")),
        tag("Override", PartName="/word/settings.xml", ContentType=_PART_TYPE.format("settings")),
        xmlns=f"{_SCHEMAS}/package/2006/content-types",
    )


def _relationships(**targets: str) -> Markup:
    links = (
        tag(
            "Relationship",
            Id=kind,
            Type=f"{_SCHEMAS}/officeDocument/2006/relationships/{kind}",
            Target=target,
        )
        for kind, target in targets.items()
    )
    return tag("Relationships", links, xmlns=f"{_SCHEMAS}/package/2006/relationships")


def _styles(language: Language) -> Markup:
    def style(key: str, name: str, paragraph: Content, characters: Content = None) -> Markup:
        parent = _w("basedOn", val="Normal") if key != "Normal" else None
        parts = (_w("name", val=name), parent, _w("qFormat"), _w("pPr", paragraph), _w("rPr", characters))
        return _w("style", parts, type="paragraph", styleId=key, default=1 if key == "Normal" else None)

    font = "Times New Roman"
    defaults = (
        _w("rFonts", ascii=font, hAnsi=font, cs=font),
        _w("sz", val=24),
        _w("lang", val=_LOCALES[language]),
    )
    keep, bold, small = _w("keepNext"), _w("b"), _w("sz", val=20)
    single = _w("spacing", after=0, line=240, lineRule="auto")
    above = _w("spacing", before=280, after=120)
    return markup(
        _w("docDefaults", _w("rPrDefault", _w("rPr", defaults))),
        style("Normal", "Normal", _w("spacing", after=160, line=276, lineRule="auto")),
        style("Heading1", "heading 1", (keep, above, _w("outlineLvl", val=0)), (bold, _w("sz", val=28))),
        style("Heading2", "heading 2", (keep, above, _w("outlineLvl", val=1)), bold),
        style("TableNumber", "Table Number", (keep, above), bold),
        style("TableTitle", "Table Title", keep),
        style("TableText", "Table Text", _w("spacing", before=40, after=40), small),
        style("TableNote", "Table Note", _w("spacing", before=80), small),
        style("FigureText", "Figure Text", single, _w("rFonts", ascii="Arial", hAnsi="Arial", cs="Arial")),
        style("Item", "Item", (_w("spacing", after=60), _w("ind", left=360, hanging=360))),
        style("Bibliography", "Bibliography", _w("ind", left=720, hanging=720)),
    )


def _paragraph(text: Text, language: Language, style: str = "Normal", align: str | None = None) -> Markup:
    emphasis = {"italic": _w("i"), "subscript": _w("vertAlign", val="subscript")}
    words = (
        _w("r", _w("rPr", emphasis.get(run.style)), tag("w:t", run.words, xml__space="preserve"))
        for run in runs(text, language)
    )
    return _w("p", _w("pPr", _w("pStyle", val=style), align and _w("jc", val=align)), words)


def _body(blocks: Iterable[Block], language: Language) -> Iterator[Markup]:
    figure_numbers, shape_ids = count(1), count(1)
    for block in blocks:
        if isinstance(block, Figure):
            yield _caption(_("Figure {number}", number=next(figure_numbers)), block.title, language)
            drawing = word_drawing(draw(block, language), plain(block.title, language), shape_ids)
            yield _w("p", _w("r", drawing))
        else:
            yield from (_block(each, language) for each in simplified([block]))


def _block(block: Heading | Paragraph | Table | Formula, language: Language) -> Markup:
    if isinstance(block, Heading):
        return _paragraph(block.text, language, f"Heading{block.level}")
    if isinstance(block, Table):
        # Without a paragraph between them, Word would join the parts.
        first, *rest = (_table(block, part, language) for part in fitted(block, language))
        return markup(
            _caption(table_number(block) if block.number else "", block.title, language),
            first,
            ((_w("p"), part) for part in rest),
            _paragraph(noted(block), language, "TableNote"),
        )
    if isinstance(block, Formula):
        return _paragraph(one_line(block), language, align="center")
    if block.kind == "item":
        return _paragraph(span("•\t", block.text), language, "Item")
    return _paragraph(block.text, language, "Bibliography" if block.kind == "reference" else "Normal")


def _caption(number: Text, title: Text, language: Language) -> Markup:
    return markup(
        _paragraph(number, language, "TableNumber") if number else None,
        _paragraph(italic(title), language, "TableTitle") if title else None,
    )


def _table(table: Table, part: Part, language: Language) -> Markup:
    widths = [int((_PAGE_WIDTH - 2 * _MARGIN) * each / sum(part.letters)) for each in part.letters]
    top, bottom = (_w(side, val="single", sz=6, color="000000") for side in ("top", "bottom"))

    def row(cells: Sequence[Text], *, heading: bool = False) -> Markup:
        written = (
            _w(
                "tc",
                _w("tcPr", _w("tcW", w=width, type="dxa"), _w("tcBorders", bottom) if heading else None),
                _paragraph(
                    cells[column], language, "TableText", "left" if column in table.word_columns else "center"
                ),
            )
            for column, width in zip(part.columns, widths, strict=True)
        )
        return _w("tr", _w("trPr", _w("cantSplit"), _w("tblHeader") if heading else None), written)

    properties = _w(
        "tblPr",
        _w("tblW", w=sum(widths), type="dxa"),
        _w("tblBorders", top, bottom),
        _w("tblLayout", type="fixed"),
        _w("tblCellMar", (_w(side, w=60, type="dxa") for side in ("left", "right"))),
    )
    grid = _w("tblGrid", (_w("gridCol", w=width) for width in widths))
    return _w("tbl", properties, grid, row(table.header, heading=True), map(row, table.rows))
