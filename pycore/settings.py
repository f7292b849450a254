"""One flat set of named settings for the page, the command and the API, checked once and sorted by stage."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, get_args

from pycore.errors import Choice, InputError
from pycore.messages import LANGUAGES, _
from pycore.ratings import Level
from pycore.reading.options import (
    ColumnRole,
    Format,
    Grouping,
    LabelOptions,
    ReadingOptions,
    RowRole,
    Separator,
)
from pycore.report.options import ReportOptions, ScaleName
from pycore.stats import MEASURES
from pycore.stats.options import IntervalMethod, IntervalOptions

#: The settings that take one of a few words.
WORDS: dict[str, tuple[str, ...]] = {
    "format": ("auto", *get_args(Format)),
    "raters_in": ("auto", "columns", "rows"),
    "separator": ("auto", *get_args(Separator)),
    "duplicates": ("ask", "first", "last"),
    "grouping": ("auto", *get_args(Grouping)),
    "level": get_args(Level),
    "interval": ("auto", *get_args(IntervalMethod)),
    "measure": MEASURES,
    "scale": get_args(ScaleName),
    "lang": LANGUAGES,
}
#: The settings that take a whole number, with its range.
RANGES = {
    "draws": (200, 100_000),
    "seed": (0, 2**31 - 1),
    "decimals": (2, 3),
    "columns_per_variable": (2, 1000),
}
LISTS = ("order", "categories", "missing", "keep")
SWITCHES = ("allow_uneven", "no_interval")
#: The settings that map a key to a word; no words means any text.
MAPPINGS: dict[str, tuple[str, ...]] = {
    "columns": get_args(ColumnRole),
    "rows": get_args(RowRole),
    "rename": (),
}
LABEL_SETTINGS = LabelOptions._fields
#: The settings that describe one table, and would misread another.
READING_SETTINGS = (
    *(name for name in ReadingOptions._fields if name not in ("labels", "lang")),
    *LABEL_SETTINGS,
)


class Settings(NamedTuple):
    #: As they were given, without those left at "not set".
    given: dict[str, Any]
    reading: ReadingOptions
    interval: IntervalOptions
    report: ReportOptions
    #: The one variable of a codebook to report on.
    variable: str | None


def checked(given: Mapping[str, Any]) -> Settings:
    """Values may be text, as they come from a form or a flag. None and "" mean "not set"."""
    values = _parsed(given)
    labels = {name: values[name] for name in LABEL_SETTINGS if name in values}
    variables = {name: LabelOptions(**labels | own) for name, own in values.get("variables", {}).items()}
    reading = _stage(ReadingOptions, values | {"labels": LabelOptions(**labels), "variables": variables})
    return Settings(
        values,
        reading,
        _stage(IntervalOptions, values),
        _stage(ReportOptions, values),
        values.get("variable"),
    )


def for_variable(choice: Choice, variable: str, given: Mapping[str, Any]) -> Choice:
    """The same choice, with its label settings confined to one variable of a codebook."""
    own = {name: value for name, value in choice.settings.items() if name in LABEL_SETTINGS}
    if not variable or not own:
        return choice
    variables = given.get("variables", {})
    shared = {name: value for name, value in choice.settings.items() if name not in own}
    return Choice(
        choice.label, shared | {"variables": variables | {variable: variables.get(variable, {}) | own}}
    )


def comma_list(labels: Iterable[str]) -> str:
    """Labels as a list setting takes them in text."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(labels)
    return line.getvalue()


def _stage(options: Any, values: Mapping[str, Any]) -> Any:
    return options(**{name: value for name, value in values.items() if name in options._fields})


def _parsed(given: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _value(name, value)
        for name, value in given.items()
        if value is not None and not (isinstance(value, str) and not value)
    }


def _value(name: str, value: Any) -> object:
    if name in WORDS:
        return _word(name, value, WORDS[name])
    if name in RANGES:
        return _whole_number(name, value, *RANGES[name])
    if name in (*LISTS, *MAPPINGS, "variables") and not isinstance(
        value, Iterable if name in LISTS else Mapping
    ):
        raise InputError(_("“{value}” is not possible for {name}.", value=str(value), name=name))
    if name in LISTS:
        labels = (
            next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True))
            if isinstance(value, str)
            else value
        )
        return tuple(label for item in labels if (label := str(item).strip()))
    if name in SWITCHES:
        return bool(value)
    if name in MAPPINGS:
        allowed = MAPPINGS[name]
        if name == "rows":
            value = {_whole_number(name, line, 1, 10**9): role for line, role in value.items()}
        pairs = ((str(key), str(word)) for key, word in value.items() if word != "")
        return {key: _word(name, word, allowed) if allowed else word for key, word in pairs}
    if name == "confidence":
        return _confidence(value)
    if name == "variables":
        return {
            str(variable): _parsed({_word(name, key, LABEL_SETTINGS): item for key, item in own.items()})
            for variable, own in value.items()
        }
    if name in ("encoding", "sheet", "variable"):
        return str(value)
    raise InputError(_("There is no setting called “{name}”.", name=name))


def _word(name: str, value: object, allowed: tuple[str, ...]) -> str:
    if value not in allowed:
        text = _(
            "“{value}” is not possible for {name}. Use one of: {allowed}.",
            value=str(value),
            name=name,
            allowed=list(allowed),
        )
        raise InputError(text, [_reset(name)])
    return str(value)


def _whole_number(name: str, value: object, low: int, high: int) -> int:
    digits = str(value).strip()
    if not (digits.isdecimal() and len(digits) < 12 and low <= int(digits) <= high):
        text = _(
            "The setting “{name}” must be a whole number from {low} to {high}.", name=name, low=low, high=high
        )
        raise InputError(text, [_reset(name)])
    return int(digits)


def _confidence(value: object) -> float:
    try:
        level = float(str(value).rstrip("%"))
    except ValueError:
        level = 0
    level = round(level / 100, 10) if level > 1 else level
    if not 0.5 <= level <= 0.999:
        raise InputError(_("The confidence level must lie between 50% and 99.9%."), [_reset("confidence")])
    return level


def _reset(name: str) -> Choice:
    return Choice(_("Use the default"), {name: None})
