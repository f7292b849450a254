"""What each row and column of a table is: all that is guessed, shown, corrected and saved."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.common.ratings import Level
from pycore.reading.options import ColumnRole, Format, Grouping, SheetsAre

#: Stacked sheets have one more column, which names each row's sheet. This is its role.
SHEET_ROLES: dict[SheetsAre, ColumnRole] = {
    "raters": "rater",
    "variables": "variable",
    "occasions": "occasion",
    "subgroups": "subgroup",
    "subjects": "subject",
    "parts": "ignored",
}


class Column(NamedTuple):
    """A column's role and, for a column of ratings, whatever its header says about them.

    A rating belongs to a subject, a rater, a variable and an occasion. Each is named here, or by the column
    that has that role, or by the sheet. Where a row holds several subjects or raters, a column of names and
    a column of ratings belong together if they have the same number here.
    """

    header: str
    role: ColumnRole
    subject: str = ""
    rater: str = ""
    variable: str = ""
    occasion: str = ""
    #: The category that the cells count, or that they tick.
    category: str = ""


class IgnoredRow(NamedTuple):
    """Of the rows that begin with these cells, the one nearest to the line. So it survives other edits."""

    line: int
    begins: tuple[str, ...]


class Sheet(NamedTuple):
    #: The sheet's name or, where each file has one sheet in use, the file's. Empty for a single text.
    name: str = ""
    #: The workbook's sheet, where `name` is a file's.
    tab: str = ""
    header_lines: tuple[int, ...] = ()
    ignored_rows: tuple[IgnoredRow, ...] = ()
    #: Each column's number among the design's columns, where the sheet has them in another order.
    column_numbers: tuple[int, ...] = ()
    #: Where it is one rater's on one occasion, as "Anna_t1" is.
    rater: str = ""
    occasion: str = ""


class Scale(NamedTuple):
    """A level of measurement that the labels decided."""

    variable: str
    level: Level


class Design(NamedTuple):
    format: Format
    columns: tuple[Column, ...]
    #: Several are stacked, and matched on the columns that name the subject.
    sheets: tuple[Sheet, ...] = (Sheet(),)
    sheets_are: SheetsAre = "parts"
    #: With `rows`, the subjects run along the top, and each row is a rater or a category.
    raters_in: Literal["columns", "rows"] = "columns"
    #: How the headers were divided into variables and raters.
    grouping: Grouping = "none"
    #: The rater who is the reference standard, where no column is.
    reference: str = ""
    ignored_raters: tuple[str, ...] = ()
    #: Whether a rater's first row about a subject is the first occasion, the second the second, and so on.
    repeats_are_occasions: bool = False
    levels: tuple[Scale, ...] = ()

    def having(self, *roles: ColumnRole) -> list[int]:
        """The places of the columns with one of these roles."""
        return [at for at, column in enumerate(self.columns) if column.role in roles]

    def to_json(self) -> dict[str, Any]:
        """Plain values, without those that are the default."""
        plain: dict[str, Any] = _plain(self)
        return plain

    @staticmethod
    def from_json(plain: object) -> "Design":
        design: Design = _typed(plain, Design)
        numbers = [number for sheet in design.sheets for number in sheet.column_numbers]
        if not design.sheets or not all(0 < number <= len(design.columns) for number in numbers):
            raise _damaged()
        return design


def _plain(value: Any) -> Any:
    if hasattr(value, "_fields"):
        defaults = value._field_defaults
        return {name: _plain(it) for name, it in value._asdict().items() if it != defaults.get(name)}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _typed(plain: object, kind: Any) -> Any:
    if hasattr(kind, "_fields") and isinstance(plain, Mapping):
        fields = kind.__annotations__
        if set(fields) - set(kind._field_defaults) <= set(plain) <= set(fields):
            return kind(**{name: _typed(it, fields[name]) for name, it in plain.items()})
    elif get_origin(kind) is tuple and isinstance(plain, list):
        return tuple(_typed(it, get_args(kind)[0]) for it in plain)
    elif type(plain) is kind or (get_origin(kind) is Literal and plain in get_args(kind)):
        return plain
    raise _damaged()


def _damaged() -> InputError:
    return InputError(_("The saved description of the table's rows and columns is damaged."))
