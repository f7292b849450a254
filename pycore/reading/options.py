"""What the user can say about a table. Each option overrides one guess."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pycore.common.errors import InputError
from pycore.common.messages import Language, _
from pycore.common.setting import Setting
from pycore.reading.labels.options import LabelOptions

Format = Literal["counts", "ratings", "long", "crosstab"]
Separator = Literal["tab", "comma", "semicolon", "space", "pipe"]
Grouping = Literal["none", "variable_rater", "rater_variable", "header_rows", "sheets"]
SheetsAre = Literal["raters", "variables", "occasions", "subgroups", "parts"]
#: `rating` holds ratings or counts, `reference` the right labels, and `frequency` how often its row occurred.
#: The others hold names: of the subjects, of the raters and so on.
ColumnRole = Literal[
    "subject",
    "rater",
    "rating",
    "variable",
    "occasion",
    "reference",
    "subgroup",
    "cluster",
    "frequency",
    "ignored",
]
RowRole = Literal["header", "data", "ignored"]


def _line(key: object) -> str:
    digits = str(key).strip()
    if not (digits.isdecimal() and len(digits) < 10 and int(digits)):
        raise InputError(_("“{value}” is not a line number.", value=digits))
    return str(int(digits))


class ReadingOptions(NamedTuple):
    format: Annotated[
        Format | Literal["auto"],
        Setting(_("Format"), "counts per category, a rating per cell or per row, or a cross-table"),
    ] = "auto"
    raters_in: Annotated[
        Literal["auto", "columns", "rows"], Setting(_("Raters"), "where the raters of a ratings table are")
    ] = "auto"
    separator: Annotated[
        Separator | Literal["auto"], Setting(_("Separator"), "what stands between cells")
    ] = "auto"
    encoding: Annotated[
        str | None, Setting(_("Text encoding"), "the text's encoding, such as cp1250", "NAME")
    ] = None
    sheet: Annotated[str | None, Setting(_("Sheet"), "the workbook's sheet", "NAME")] = None
    columns: Annotated[
        Mapping[str, ColumnRole],
        Setting(_("Columns"), "a column's role, by its header or number", "COLUMN=ROLE", flag="column"),
    ] = {}
    rows: Annotated[
        Mapping[str, RowRole],
        Setting(_("Rows"), "a row's role, by its line number", "LINE=ROLE", flag="row", parse=_line),
    ] = {}
    allow_uneven: Annotated[
        bool, Setting(_("The totals really differ"), "the rows of counts really do sum differently")
    ] = False
    duplicates: Annotated[
        Literal["ask", "first", "last"],
        Setting(_("Repeated ratings"), "which label counts when a rater gave a subject two"),
    ] = "ask"
    grouping: Annotated[
        Grouping | Literal["auto"], Setting(_("Variables"), "how columns or sheets form variables")
    ] = "auto"
    columns_per_variable: Annotated[
        int | None,
        Setting(_("Columns for each variable"), "for data without a header", "N", limits=(2, 1000)),
    ] = None
    sheets_are: Annotated[
        SheetsAre | Literal["auto"],
        Setting(_("Sheets or files"), "what several sheets or files stand for; parts continue one table"),
    ] = "auto"
    occasions: Annotated[
        Literal["auto", "variables", "none"],
        Setting(_("Occasions"), "whether what would be variables (t1 in Anna_t1, or sheets) are occasions"),
    ] = "auto"
    reference: Annotated[
        str | None, Setting(_("Reference standard"), "the rater, or column, that is the reference", "NAME")
    ] = None
    rater_groups: Annotated[
        Mapping[str, tuple[str, ...]],
        Setting(_("Groups of raters"), "a group of raters", "NAME=A,B", flag="rater-group"),
    ] = {}
    labels: LabelOptions = LabelOptions()
    #: Label options that replace `labels` for the named variables.
    variables: Mapping[str, LabelOptions] = {}
    #: Decides which code pages are likely.
    lang: Language = "en"
