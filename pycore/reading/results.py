"""What reading found, with every guess and everything it left out."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message
from pycore.common.ratings import Level, Ratings
from pycore.reading.options import ColumnRole, Format, Grouping, RowRole, Separator


class File(NamedTuple):
    name: str
    content: bytes


class Note(NamedTuple):
    """Something the user should know about the reading, and how to have it otherwise.

    A `doubt` may change the result and is shown at once; the other kinds are a record of what was done.
    """

    kind: Literal["ignored", "merged", "missing", "doubt"]
    message: Message
    choices: tuple[Choice, ...] = ()


class Column(NamedTuple):
    #: Its key in the `columns` option.
    key: str
    name: str
    role: ColumnRole
    reason: Message


class Row(NamedTuple):
    #: Its key in the `rows` option.
    key: str
    role: RowRole
    cells: tuple[str, ...]


class Layout(NamedTuple):
    format: Format
    raters_in: Literal["columns", "rows"]
    grouping: Grouping
    #: None for workbooks and Python objects.
    separator: Separator | None
    columns: tuple[Column, ...]
    #: The first and last few rows, and any between them that are not data. Cells line up with `columns`.
    rows: tuple[Row, ...]
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


class Variable(NamedTuple):
    #: Empty when the table holds one variable.
    name: str
    #: May be present beside a problem, so that the preview can show the bad rows.
    ratings: Ratings | None
    #: The line of the input, counted from 1, on which each subject first stands.
    lines: Sequence[int] = ()
    problem: InputError | None = None
    #: Why rows are bad, by subject index.
    bad_rows: Mapping[int, Message] = {}
    notes: tuple[Note, ...] = ()
    #: A level above nominal that the labels suggest, and the order to confirm where they are words.
    suggested_level: Level | None = None
    suggested_order: tuple[str, ...] = ()


class Reading(NamedTuple):
    layout: Layout
    variables: tuple[Variable, ...]
    notes: tuple[Note, ...] = ()
    #: A question or fault that concerns the whole table. No result may be shown while there is one.
    problem: InputError | None = None
