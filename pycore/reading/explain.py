"""The sentences that say how a table was read, and what stands in the way."""

from collections.abc import Sequence

from pycore.common.errors import InputError
from pycore.common.messages import Message, _
from pycore.reading.load.grid import Indices
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Note
from pycore.reading.table import FramedTable
from pycore.reading.wording import at_row, brief, columns_choice, listing, rows_choice

# Why a row or a column was left out
CHOSEN = _("You chose this.")
SAVED = _("The saved study leaves it out.")
TITLE = _("It is a title or a further heading.")
REPEATED = _("It repeats the header.")
SUMMARY = _("It sums up the other rows.")
REMARK = _("It is a heading, a legend or a remark.")
EMPTY = _("It is empty.")
DATES = _("It holds dates or times.")
TEXT = _("It holds free text.")
BY_HEADER = _("Its header says that it is not a rater's rating.")
BY_TOOL = _("It is one of the exporting tool's own fields.")
COMPUTED = _("It is computed from the other columns.")
FIXED = _("It says the same in all of a subject's rows.")
UNLIKE = _("Its values are unlike the ratings.")

# Why a column is used
ROLES = {
    "subject": _("It names the subjects."),
    "rater": _("It names the raters."),
    "rating": _("It holds ratings."),
    "variable": _("It names the variables."),
    "occasion": _("It names the occasions."),
    "reference": _("It holds the reference standard."),
    "subgroup": _("It names the subjects' subgroups."),
    "cluster": _("It names the subjects' clusters."),
    "frequency": _("It holds counts."),
}
CATEGORIES = _("It names the categories.")

# Faults
NO_RATINGS = _("There are no ratings to read.")
NO_LABELS = _(
    "This seems to be free text or other data, in which hardly any answer recurs. "
    "Agreement needs ratings in shared categories, or scores."
)
SPANS = _(
    "These seem to be spans: stretches of text that each annotator marked. "
    "Kappa needs fixed subjects that everybody labels."
)
PERCENTAGES = _(
    "The rows add up to 100, as percentages do. Kappa needs the numbers of raters: "
    "with percentages, it and its test come out wrong."
)
UNLIKE_SIDES = _("A cross-table needs the same categories down the side as along the top.")
TWO_REFERENCES = _("A variable can have only one reference standard.")


def doubt(message: Message) -> Note:
    return Note("doubt", message)


def fault_at(line: int, subject: str, reason: Message) -> InputError:
    return InputError(at_row(line, subject, reason))


def not_a_count(text: str) -> Message:
    return _("{value} is not a count. Counts are whole numbers from 0 up.", value=brief(text))


def merged_names(names: Sequence[str]) -> list[Note]:
    message = _(
        "These names were read as other spellings of a name in the same column: {names}.",
        names=listing(names),
    )
    return [Note("merged", message)] if names else []


def unnamed_rows(table: FramedTable, rows: Indices, options: ReadingOptions) -> InputError:
    message = _(
        "Line {line} has a rating but does not name its subject or its rater.",
        line=str(table.grid.lines[rows[0]]),
    )
    return InputError(
        message, [rows_choice(_("Leave out such rows"), options, table.row_keys(rows), "ignored")]
    )


def not_one_value(table: FramedTable, column: int, subject: str, options: ReadingOptions) -> InputError:
    name = brief(table.name(column))
    message = _(
        "Column {name} must have one value for each subject, but it has several for {subject}.",
        name=name,
        subject=brief(subject),
    )
    return InputError(
        message, [columns_choice(_("Leave out {names}", names=[name]), options, [column], "ignored")]
    )


def two_truths(reference: str, subject: str) -> InputError:
    return InputError(
        _("The reference {name} has two labels for {subject}.", name=brief(reference), subject=brief(subject))
    )


def no_subject_column(name: str) -> Message:
    return _(
        "{name} has no column that names the subjects. "
        "Coders are matched by it, never by the order of the rows.",
        name=name,
    )


def new_column(name: str) -> InputError:
    return InputError(_("The saved study's table has no column {name}.", name=brief(name)))


def lost_column(name: str) -> InputError:
    return InputError(_("Column {name} is not where the saved study has it.", name=brief(name)))


def lost_sheet(name: str) -> InputError:
    return InputError(_("These are not the saved study's sheets or files: {name} differs.", name=brief(name)))
