"""What a layout proposes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pycore.reading.design import Column
from pycore.reading.options import ColumnRole, Format, Grouping

KeyRoles = Mapping[int, ColumnRole]


class Sketch(NamedTuple):
    """A family of designs, which differ only in the roles of the columns that are no keys."""

    format: Format
    #: The columns that surely hold ratings or counts. The others are judged beside them.
    core: tuple[int, ...]
    #: The columns that say whose and what a row is.
    keys: KeyRoles
    raters_in: Literal["columns", "rows"] = "columns"
    #: What the core's headers say, where that is more than one name each.
    parts: Mapping[int, Column] = {}
    grouping: Grouping = "none"
    #: How many columns make a variable, where no header says so.
    run: int | None = None
    #: How many columns of numbers stand beside counts for no reason that can be seen.
    strays: int = 0
    #: The evidence that columns, or the parts of headers, cross by design in a way that it makes no use of.
    crossed_facts: float = 0

    def having(self, *roles: ColumnRole) -> list[int]:
        return [at for at, role in self.keys.items() if role in roles]

    def named(self, field: str) -> list[str]:
        """The different subjects, raters, variables or occasions that the core's headers name."""
        parts = map(self.parts.__getitem__, self.core if self.parts else ())
        return [name for name in dict.fromkeys(getattr(part, field) for part in parts) if name]

    def groups(self, field: str) -> list[list[int]]:
        if self.core and not self.parts:
            return [list(self.core)]
        groups: dict[str, list[int]] = {}
        for at in self.core:
            groups.setdefault(getattr(self.parts[at], field), []).append(at)
        return list(groups.values())
