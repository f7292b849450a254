"""The document tree as a Word file, which is a small zip of XML."""

import io
import zipfile
from collections.abc import Iterable, Sequence

from pycore.common.messages import Language
from pycore.render.formula import one_line
from pycore.render.markup import Content, Markup, markup, tag
from pycore.render.text import noted, simplified, table_number
from pycore.report.document import Block, Formula, Heading, Paragraph, Table
from pycore.report.text import Text, italic, plain, runs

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
    body = _w("body", (_block(block, language) for block in simplified(blocks)), page)
    parts = {
        "[Content_Types].xml": _content_types(),
        "_rels/.rels": _relationship("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": _relationship("styles", "styles.xml"),
        "word/document.xml": tag("w:document", body, xmlns__w=_MAIN),
        "word/styles.xml": tag("w:styles", _styles(language), xmlns__w=_MAIN),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(zipfile.ZipInfo(name), declared, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _w(name: str, /, *content: Content, **attributes: object) -> Markup:
    return tag(f"w:{name}", *content, **{f"w__{key}": value for key, value in attributes.items()})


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
        xmlns=f"{_SCHEMAS}/package/2006/content-types",
    )


def _relationship(kind: str, target: str) -> Markup:
    link = tag(
        "Relationship", Id="rId1", Type=f"{_SCHEMAS}/officeDocument/2006/relationships/{kind}", Target=target
    )
    return tag("Relationships", link, xmlns=f"{_SCHEMAS}/package/2006/relationships")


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
        style("Bibliography", "Bibliography", _w("ind", left=720, hanging=720)),
    )


def _paragraph(text: Text, language: Language, style: str = "Normal", align: str | None = None) -> Markup:
    emphasis = {"italic": _w("i"), "subscript": _w("vertAlign", val="subscript")}
    words = (
        _w("r", _w("rPr", emphasis.get(run.style)), tag("w:t", run.words, xml__space="preserve"))
        for run in runs(text, language)
    )
    return _w("p", _w("pPr", _w("pStyle", val=style), align and _w("jc", val=align)), words)


def _block(block: Heading | Paragraph | Table | Formula, language: Language) -> Markup:
    if isinstance(block, Heading):
        return _paragraph(block.text, language, f"Heading{block.level}")
    if isinstance(block, Table):
        return _table(block, language)
    if isinstance(block, Formula):
        return _paragraph(one_line(block), language, align="center")
    return _paragraph(block.text, language, "Bibliography" if block.kind == "reference" else "Normal")


def _table(table: Table, language: Language) -> Markup:
    columns = zip(table.header, *table.rows, strict=True)
    letters = [3 + min(30, max(len(plain(cell, language)) for cell in column)) for column in columns]
    widths = [(_PAGE_WIDTH - 2 * _MARGIN) * each // sum(letters) for each in letters]
    top, bottom = (_w(side, val="single", sz=6, color="000000") for side in ("top", "bottom"))

    def row(cells: Sequence[Text], *, heading: bool = False) -> Markup:
        written = (
            _w(
                "tc",
                _w("tcPr", _w("tcW", w=width, type="dxa"), _w("tcBorders", bottom) if heading else None),
                _paragraph(cell, language, "TableText", "left" if column in table.word_columns else "center"),
            )
            for column, (cell, width) in enumerate(zip(cells, widths, strict=True))
        )
        return _w("tr", _w("trPr", _w("cantSplit"), _w("tblHeader") if heading else None), written)

    properties = _w("tblPr", _w("tblW", w=sum(widths), type="dxa"), _w("tblBorders", top, bottom))
    grid = _w("tblGrid", (_w("gridCol", w=width) for width in widths))
    return markup(
        _paragraph(table_number(table), language, "TableNumber") if table.number else None,
        _paragraph(italic(table.title), language, "TableTitle") if table.title else None,
        _w("tbl", properties, grid, row(table.header, heading=True), map(row, table.rows)),
        _paragraph(noted(table), language, "TableNote"),
    )
