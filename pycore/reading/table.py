"""A grid with its frame and the roles that the user gave, and the plan for reading it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import Message, _
from pycore.common.ratings import Codes
from pycore.reading.frame import Frame
from pycore.reading.hints import Hint, hints, stem
from pycore.reading.labels.spelling import fold
from pycore.reading.load.grid import Grid
from pycore.reading.options import ColumnRole, Format, Grouping, ReadingOptions
from pycore.reading.results import Note
from pycore.reading.wording import listing


class Table:
    """Columns are indices into the grid."""

    def __init__(self, grid: Grid, frame: Frame, options: ReadingOptions) -> None:
        self.grid, self.frame, self.options = grid, frame, options
        self.names, self.sample, self.body = frame.names, frame.sample, frame.body
        #: Each row's line in its own sheet or file.
        self.lines = grid.lines
        self.roles = _chosen_roles(frame.names, options)
        #: Every column that has a name or a value.
        self.columns: list[int] = [
            at
            for at, filled in enumerate(self.sample.filled.tolist())
            if filled or self.names[at] or at in self.roles
        ]

    @property
    def free(self) -> list[int]:
        """The columns that may hold ratings."""
        return [at for at in self.columns if self.roles.get(at, "rating") == "rating"]

    def chosen(self, role: ColumnRole) -> list[int]:
        return sorted(at for at, chosen in self.roles.items() if chosen == role)

    def name(self, column: int) -> str:
        return self.names[column] or str(column + 1)

    def hints(self, column: int) -> frozenset[Hint]:
        return hints(self.names[column])

    def codes(self, column: int) -> Codes:
        return np.take(self.grid.cells[:, column], self.body)

    def some_texts(self, column: int) -> list[str]:
        return self.grid.spell(self.grid.cells[self.sample.rows[:40], column])

    @cached_property
    def series(self) -> list[str]:
        """For each column, the stem that its name shares with other columns', or ""."""
        stems = [stem(name) for name in self.names]
        sizes = Counter(stems)
        return [it if sizes[it] > 1 else "" for it in stems]


class Member(NamedTuple):
    """A column of values, and the rater, subject or category that it stands for."""

    column: int
    name: str


@dataclass
class Plan:
    format: Format
    #: The columns of values of each variable.
    groups: dict[str, list[Member]]
    #: The columns that together name the subject.
    subject: list[int] = field(default_factory=list)
    rater: int | None = None
    variable: int | None = None
    #: A column that says how many subjects, or how many ratings, each row stands for.
    frequency: int | None = None
    #: Whether subjects run across the columns, with a rater or a category in each row.
    transposed: bool = False
    grouping: Grouping = "none"
    #: Why columns were left out.
    reasons: dict[int, Message] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    problem: InputError | None = None


def one_group(table: Table, columns: list[int]) -> dict[str, list[Member]]:
    return {"": [Member(at, table.names[at]) for at in columns]}


def _chosen_roles(names: list[str], options: ReadingOptions) -> dict[int, ColumnRole]:
    roles: dict[int, ColumnRole] = {}
    folded = [fold(name) for name in names] if options.columns else []
    for key, role in options.columns.items():
        # A number is a place first, because that is how the page and the choices name columns.
        if key.isdecimal() and len(key) < 9 and 0 < int(key) <= len(names):
            roles[int(key) - 1] = role
        elif key and fold(key) in folded:
            roles.update({at: role for at, name in enumerate(folded) if name == fold(key)})
        else:
            known = listing([name or str(at) for at, name in enumerate(names, 1)])
            raise InputError(
                _("There is no column {name}. The columns are: {columns}.", name=key, columns=known)
            )
    return roles
