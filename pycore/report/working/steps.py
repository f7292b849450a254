"""What every working is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from pycore.report.document import Block, Formula, Terms
from pycore.report.text import Text, italic, span, subscript


class Step(NamedTuple):
    title: Text
    blocks: Sequence[Block]


def worked(formula: Formula, *sides: Terms) -> Formula:
    return Formula([*formula.sides, *sides])


def indexed(letter: str, index: str) -> Text:
    return span(italic(letter), subscript(index))


def letters(*names: str) -> dict[str, Text]:
    """Symbols for a sentence's slots, each named by its letter and its index: `nij`."""
    return {name: indexed(name[0], name[1:]) for name in names}
