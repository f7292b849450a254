"""The document tree as HTML: for the page, and with its styling inline for the clipboard and notebooks."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from pycore.common.messages import Language, _
from pycore.render.formula import is_wide, mathml
from pycore.render.markup import Content, Markup, markup, tag
from pycore.render.svg import inline_svg
from pycore.render.text import caption, is_formula, is_item, noted, table_number
from pycore.report.document import Block, Facts, Formula, Heading, Paragraph, Remark, Table
from pycore.report.text import Run, Text, plain, runs

_CELL, _RULE = "padding:2pt 6pt;font-weight:normal", "1px solid"
#: The rules of an APA table. The page's security policy allows these inline styles and no others.
PORTABLE_STYLES = {
    "table": "border-collapse:collapse",
    "header": f"{_CELL};border-top:{_RULE};border-bottom:{_RULE}",
    "cell": _CELL,
    "last": f"{_CELL};border-bottom:{_RULE}",
}


def inline(text: Text, language: Language) -> Markup:
    return markup(map(_run, runs(text, language)))


def html(blocks: Iterable[Block], language: Language) -> Markup:
    """For the page, whose style sheet does the styling."""
    return _document(blocks, lambda block: _block(block, language))


def portable_html(blocks: Iterable[Block], language: Language) -> Markup:
    """For pasting into a word processor, which sees no style sheet."""
    return _document(
        blocks,
        lambda block: (
            _portable_table(block, language) if isinstance(block, Table) else _block(block, language)
        ),
    )


def table_frame(
    header: Sequence[Content], rows: Content, title: Content, name: str, **attributes: object
) -> Markup:
    table = tag("table", title and tag("caption", title), tag("thead", tag("tr", header)), tag("tbody", rows))
    return _scrolling(table, name, **attributes)


def table_cells(table: Table, cells: Sequence[Content], scope: str) -> list[Markup]:
    """One row's cells: all headers in the top row (`col`), and the first in any other (`row`)."""
    return [
        tag(
            "th" if scope == "col" or column == 0 else "td",
            cell,
            scope=scope if scope == "col" or column == 0 else None,
            class_="words" if column in table.word_columns else None,
        )
        for column, cell in enumerate(cells)
    ]


def table_html(table: Table, language: Language, rows: Content = None) -> Markup:
    """`rows` replaces the body, where the page adds controls to it."""
    if rows is None:
        cells = [[inline(cell, language) for cell in row] for row in table.rows]
        for row, hint in zip(cells, table.hints, strict=False):
            row[0] = markup(row[0], tag("small", inline(hint, language)))
        rows = [tag("tr", table_cells(table, row, "row")) for row in cells]
    header = table_cells(table, [inline(cell, language) for cell in table.header], "col")
    title = caption(table)
    frame = table_frame(header, rows, inline(title, language), plain(title or _("Table"), language))
    return markup(frame, tag("p", inline(noted(table), language), class_="aside") if table.note else None)


def _document(blocks: Iterable[Block], written: Callable[[Block], Markup]) -> Markup:
    return markup(
        tag("ul", map(written, run)) if are_items else markup(map(written, run))
        for are_items, run in groupby(blocks, is_item)
    )


def _run(run: Run) -> Content:
    if run.style == "link":
        return tag("a", run.words, href=run.words, rel="noreferrer")
    return run.words if run.style == "plain" else tag("i" if run.style == "italic" else "sub", run.words)


def _block(block: Block, language: Language) -> Markup:
    match block:
        case Heading():
            return tag(f"h{block.level + 1}", inline(block.text, language))
        case Paragraph(kind="item"):
            return tag("li", inline(block.text, language))
        case Paragraph():
            return tag("p", inline(block.text, language), class_=None if block.kind == "body" else block.kind)
        case Remark():
            return tag("p", inline(block.text, language), class_="remark")
        case Facts():
            return tag(
                "dl",
                (_fact(*(inline(text, language) for text in fact)) for fact in block.facts),
                class_="facts",
            )
        case Table():
            return table_html(block, language)
        case Formula():
            formula = tag("p", mathml(block, language), class_="formula")
            return _scrolling(formula, plain(_("Formula"), language)) if is_wide(block) else formula
        case _:
            name = plain(block.title, language)
            return tag("figure", tag("figcaption", name), _scrolling(inline_svg(block, language), name))


def _scrolling(content: Markup, name: str, **attributes: object) -> Markup:
    """It scrolls by itself, and so must be reachable from the keyboard."""
    return tag("div", content, class_="scroll", tabindex=0, role="group", aria_label=name, **attributes)


def _fact(name: Markup, value: Markup, detail: Markup) -> Markup:
    return tag("div", tag("dt", name), tag("dd", value, detail and [" ", tag("small", detail)]))


def _portable_table(table: Table, language: Language) -> Markup:
    def guarded(cell: Text) -> Markup:
        return markup("'" if is_formula(plain(cell, language)) else None, inline(cell, language))

    def row(cells: Sequence[Text], name: str, style: str) -> Markup:
        sides = ("left" if column in table.word_columns else "center" for column in range(len(cells)))
        written = (
            tag(name, guarded(cell), align=side, style=PORTABLE_STYLES[style])
            for cell, side in zip(cells, sides, strict=True)
        )
        return tag("tr", written)

    last = len(table.rows) - 1
    body = [row(cells, "td", "last" if index == last else "cell") for index, cells in enumerate(table.rows)]
    header = row(table.header, "th", "header")
    return markup(
        tag("p", tag("b", inline(table_number(table), language))) if table.number else None,
        tag("p", tag("i", inline(table.title, language))) if table.title else None,
        tag("table", tag("thead", header), tag("tbody", body), style=PORTABLE_STYLES["table"]),
        tag("p", inline(noted(table), language)) if table.note else None,
    )
