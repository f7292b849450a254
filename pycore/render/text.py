"""The document tree as plain text, and the simplifications that all formats without drawings share."""

from collections.abc import Iterable, Iterator

from pycore.common.messages import Language, _
from pycore.render.formula import one_line
from pycore.report.document import Block, Facts, Formula, Heading, Paragraph, Remark, Table
from pycore.report.text import Text, italic, plain, span


def table_number(table: Table) -> Text:
    return _("Table {number}", number=table.number)


def caption(table: Table) -> Text:
    return span(table_number(table), ". ", table.title) if table.number else table.title


def noted(table: Table) -> Text:
    return span(italic(_("Note.")), " ", table.note) if table.number and table.note else table.note


def is_item(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.kind == "item"


def simplified(blocks: Iterable[Block]) -> Iterator[Heading | Paragraph | Table | Formula]:
    """Remarks and facts become paragraphs. Figures drop out, as their numbers are in the tables."""
    for block in blocks:
        if isinstance(block, Remark):
            yield Paragraph(block.text)
        elif isinstance(block, Facts):
            for name, value, detail in block.facts:
                yield Paragraph(span(name, ": ", value, span(" (", detail, ")") if detail else ""))
        elif isinstance(block, Heading | Paragraph | Table | Formula):
            yield block


def text(blocks: Iterable[Block], language: Language, *, tabbed: bool = False) -> str:
    """`tabbed` separates a table's cells with tabs, for pasting; otherwise they are aligned with spaces."""
    pieces = []
    for block in simplified(blocks):
        if isinstance(block, Table):
            lines = [
                plain(caption(block), language),
                *_table(block, language, tabbed),
                plain(noted(block), language),
            ]
            pieces.append("\n".join(line for line in lines if line))
        elif isinstance(block, Formula):
            pieces.append(single_line(one_line(block), language))
        else:
            pieces.append(("- " if is_item(block) else "") + single_line(block.text, language))
    return "\n\n".join(pieces)


def single_line(words: Text, language: Language) -> str:
    """Without line breaks, tabs or the control characters that would steer a terminal."""
    return without_controls(plain(words, language))


def without_controls(words: str) -> str:
    return words.translate(_CONTROLS)


def inert(cell: str) -> str:
    """A cell that no spreadsheet will take for a formula."""
    return f"'{cell}" if is_formula(cell) else cell


def is_formula(cell: str) -> bool:
    """A signed number is none, and nor are signs alone, such as the grades "-", "+/-" and "++"."""
    if not cell.lstrip().startswith(("=", "+", "-", "@")) or not cell.strip("+-/"):
        return False
    return not (cell[0] in "+-" and cell[1:].replace(",", ".").replace(".", "", 1).isdigit())


_CONTROLS = dict.fromkeys([*range(32), *range(127, 160), 0x2028, 0x2029], " ")


def _table(table: Table, language: Language, tabbed: bool) -> list[str]:
    rows = [[single_line(cell, language) for cell in row] for row in (table.header, *table.rows)]
    if tabbed:
        return ["\t".join(map(inert, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if column in table.word_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
