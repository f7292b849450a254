"""The document tree as Markdown."""

import re
from collections.abc import Iterable, Sequence

from pycore.common.messages import Language
from pycore.render.formula import one_line
from pycore.render.text import noted, simplified, table_number, without_controls
from pycore.report.document import Block, Formula, Heading, Table
from pycore.report.text import Text, italic, runs

# A full stop or hyphen is special only where it would open a list.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|#&~$@^]|^[-+=]|(?<=^\d)[.)](?= )")
_WRAPPERS = {"plain": "{}", "italic": "*{}*", "subscript": "<sub>{}</sub>"}


def markdown(blocks: Iterable[Block], language: Language) -> str:
    pieces = []
    for block in simplified(blocks):
        if isinstance(block, Heading):
            pieces.append(f"{'#' * block.level} {_inline(block.text, language)}")
        elif isinstance(block, Table):
            pieces += _table(block, language)
        elif isinstance(block, Formula):
            pieces.append(_inline(one_line(block), language))
        else:
            pieces.append(("- " if block.kind == "item" else "") + _inline(block.text, language))
    return "\n\n".join(piece for piece in pieces if piece) + "\n"


def _inline(text: Text, language: Language) -> str:
    return "".join(
        f"<{words}>"
        if style == "link"
        else _WRAPPERS[style].format(_SPECIAL.sub(r"\\\g<0>", without_controls(words)))
        for words, style in runs(text, language)
    )


def _table(table: Table, language: Language) -> list[str]:
    def row(cells: Sequence[Text]) -> str:
        return f"| {' | '.join(_inline(cell, language) for cell in cells)} |"

    rule = "".join("|:--" if column in table.word_columns else "|--:" for column in range(len(table.header)))
    return [
        f"**{_inline(table_number(table), language)}**" if table.number else "",
        _inline(italic(table.title), language),
        "\n".join([row(table.header), rule + "|", *map(row, table.rows)]),
        _inline(noted(table), language),
    ]
