"""Options that no table could make sense of."""

from typing import get_args

from pycore.errors import InputError
from pycore.messages import LANGUAGES, _
from pycore.ratings import Level
from pycore.reading.options import ColumnRole, Format, Grouping, ReadingOptions, RowRole, Separator


def check_options(options: ReadingOptions) -> None:
    allowed: list[tuple[str, object, tuple[object, ...]]] = [
        ("format", options.format, ("auto", *get_args(Format))),
        ("raters_in", options.raters_in, ("auto", "columns", "rows")),
        ("separator", options.separator, ("auto", *get_args(Separator))),
        ("duplicates", options.duplicates, ("ask", "first", "last")),
        ("grouping", options.grouping, ("auto", *get_args(Grouping))),
        ("lang", options.lang, LANGUAGES),
        *(("columns", role, get_args(ColumnRole)) for role in options.columns.values()),
        *(("rows", role, get_args(RowRole)) for role in set(options.rows.values())),
        *(
            ("level", labels.level, get_args(Level))
            for labels in (options.labels, *options.variables.values())
        ),
    ]
    wrong = [(option, value) for option, value, values in allowed if value not in values]
    wrong += [("rows", line) for line in options.rows if not (line.isdecimal() and len(line) < 10)]
    if options.columns_per_variable is not None and options.columns_per_variable < 2:
        wrong.append(("columns_per_variable", options.columns_per_variable))
    for option, value in wrong:
        raise InputError(_("{value} is not a valid value for {option}.", value=str(value), option=option))
