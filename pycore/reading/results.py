"""What reading found, with every guess and everything it left out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message
from pycore.common.ratings import Codes, Level, Ratings
from pycore.reading.design import Design
from pycore.reading.options import ColumnRole, Format, Grouping, RowRole, Separator, SheetsAre

if TYPE_CHECKING:
    from pycore.reading.load.grid import Grid


class File(NamedTuple):
    name: str
    content: bytes


class Note(NamedTuple):
    """Something the user should know about the reading, and how to have it otherwise.

    A `doubt` may change the result and is shown at once, and an `offer` is something more that could be
    analysed. The other kinds are a record of what was done.
    """

    kind: Literal["ignored", "merged", "missing", "doubt", "offer"]
    message: Message
    choices: tuple[Choice, ...] = ()


class Question(InputError):
    """Several readings are plausible and their results differ. Any other problem is a fault to mend."""


class ShownColumn(NamedTuple):
    #: Its key in the `columns` option.
    key: str
    #: Its header, or else its number.
    name: str
    role: ColumnRole
    reason: Message
    #: Its place in its grid.
    place: int
    #: What its header says about its ratings: the variable, rater, subject, occasion or category.
    stands_for: tuple[str, ...] = ()
    #: What is wrong with it, where columns are subjects.
    problem: Message | None = None


class ShownSheet(NamedTuple):
    """One of the user's own tables, as it was read. Rows are places in its grid."""

    name: str
    grid: "Grid"
    #: All that have a header or a value.
    columns: tuple[ShownColumn, ...]
    header: tuple[int, ...]
    #: Rows that hold something but were left out, and why. Empty rows are spacing.
    ignored: Mapping[int, Message]
    bad_rows: Mapping[int, Message]
    #: The `rows` option numbers joined sheets on from one to the next.
    lines_before: int = 0

    def key(self, row: int) -> str:
        """The row's key in the `rows` option."""
        return str(self.lines_before + int(self.grid.lines[row]))

    def role(self, row: int) -> RowRole:
        return "header" if row in self.header else "ignored" if row in self.ignored else "data"


class Join(NamedTuple):
    """How several sheets or files were put together."""

    sheets_are: SheetsAre
    #: The names of the columns on which subjects were matched.
    on: tuple[str, ...]
    #: Both, in a sentence.
    message: Message


class Layout(NamedTuple):
    format: Format
    raters_in: Literal["columns", "rows"]
    grouping: Grouping
    #: None for workbooks and Python objects.
    separator: Separator | None
    #: The workbook's sheets, and the one that was read unless several were.
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    #: Each sheet or file that was read.
    shown: tuple[ShownSheet, ...] = ()
    join: Join | None = None


class Label(NamedTuple):
    """A label as it stands in the table, before any renaming."""

    text: str
    uses: int
    #: Its category's name, or None where it is read as no rating.
    category: str | None


class Variable(NamedTuple):
    #: Empty when the table holds one variable.
    name: str
    #: May be present beside a problem, so that the preview can show the bad rows.
    ratings: Ratings | None
    #: The line of the input, counted from 1, on which each subject first stands.
    lines: Codes | tuple[()] = ()
    problem: InputError | None = None
    #: Why rows are bad, by subject index.
    bad_rows: Mapping[int, Message] = {}
    notes: tuple[Note, ...] = ()
    #: A level above nominal that the labels suggest, and the order to confirm where they are words.
    suggested_level: Level | None = None
    suggested_order: tuple[str, ...] = ()
    labels: tuple[Label, ...] = ()


class Reading(NamedTuple):
    layout: Layout
    variables: tuple[Variable, ...]
    notes: tuple[Note, ...] = ()
    #: A question or fault that concerns the whole table. No result may be shown while there is one.
    problem: InputError | None = None
    #: Gives this reading again without a guess. With a question, it is the likeliest choice's.
    design: Design | None = None
    #: What was read, as it was given.
    source: object = None
    #: The same, loaded. It can be read again in its place while the separator, encoding and sheet stay.
    books: object = None

    @property
    def raters(self) -> tuple[str, ...]:
        """Everybody who rated any variable, the reference aside."""
        rated = (variable.ratings for variable in self.variables if variable.ratings)
        return tuple(dict.fromkeys(rater for ratings in rated for rater in ratings.raters or ()))
