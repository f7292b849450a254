"""What differs between the languages in which a script is written."""

from collections.abc import Callable, Iterable, Mapping
from string import Template
from typing import NamedTuple


class Syntax(NamedTuple):
    pieces: Mapping[str, str]
    #: Writes users' text as a literal, which is the only way in which it enters a script.
    text: Callable[[str], str]
    missing: str
    #: What goes around a list of values, and around a list of such lists.
    vector: str
    nested: str
    indent: str
    #: The empty lines between two definitions.
    gap: str

    def piece(self, key: str, /, **values: object) -> str:
        return Template(self.pieces[key]).substitute(values)

    def listed(self, cells: Iterable[str | float | None]) -> str:
        return self.vector.format(", ".join(map(self._literal, cells)))

    def _literal(self, cell: str | float | None) -> str:
        return self.text(cell) if isinstance(cell, str) else self.missing if cell is None else f"{cell:.15g}"
