"""What the user can say about a table. Each option overrides one guess."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pycore.messages import Language
from pycore.ratings import Level

Format = Literal["counts", "ratings", "long", "crosstab"]
Separator = Literal["tab", "comma", "semicolon", "space", "pipe"]
Grouping = Literal["none", "variable_rater", "rater_variable", "header_rows", "sheets"]
#: `rating` holds ratings or counts; `rater` and `variable` hold the names of raters and variables.
ColumnRole = Literal["subject", "rater", "rating", "variable", "ignored"]
RowRole = Literal["header", "data", "ignored"]


class LabelOptions(NamedTuple):
    """Options that each variable of a codebook can have for itself."""

    level: Level = "nominal"
    #: Categories from lowest to highest. One that nobody used is thereby declared.
    order: tuple[str, ...] = ()
    #: Categories that were on offer, whether or not anybody used them.
    categories: tuple[str, ...] = ()
    #: Further labels that mean "no rating".
    missing: tuple[str, ...] = ()
    #: Spellings that stay categories of their own: neither merged nor taken for missing.
    keep: tuple[str, ...] = ()
    #: New names for labels. Labels that are given one name merge.
    rename: Mapping[str, str] = {}


class ReadingOptions(NamedTuple):
    format: Format | Literal["auto"] = "auto"
    raters_in: Literal["auto", "columns", "rows"] = "auto"
    separator: Separator | Literal["auto"] = "auto"
    encoding: str | None = None
    sheet: str | None = None
    #: Roles by a column's header or its number, counted from 1.
    columns: Mapping[str, ColumnRole] = {}
    #: Roles by a row's line number, counted from 1.
    rows: Mapping[str, RowRole] = {}
    allow_uneven: bool = False
    duplicates: Literal["ask", "first", "last"] = "ask"
    grouping: Grouping | Literal["auto"] = "auto"
    columns_per_variable: int | None = None
    labels: LabelOptions = LabelOptions()
    #: Label options that replace `labels` for the named variables.
    variables: Mapping[str, LabelOptions] = {}
    #: Decides which code pages are likely.
    lang: Language = "en"
