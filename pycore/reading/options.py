"""What the user can say about a table. Each option overrides one guess."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.common.setting import Setting
from pycore.reading.labels.options import LabelOptions

Format = Literal["counts", "ratings", "long", "crosstab"]
Separator = Literal["tab", "comma", "semicolon", "space", "pipe"]
Grouping = Literal["none", "variable_rater", "rater_variable", "header_rows", "sheets"]
SheetsAre = Literal["raters", "variables", "occasions", "subgroups", "subjects", "parts"]
RaterRole = Literal["rater", "reference", "ignored"]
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


FORMATS = {
    "counts": _("Counts per category"),
    "ratings": _("One rating per cell"),
    "long": _("One rating per row"),
    "crosstab": _("Cross-table of two raters"),
}
_DIRECTIONS = {"columns": _("Raters in columns"), "rows": _("Raters in rows")}
_SEPARATORS = {
    "tab": _("Tab"),
    "comma": _("Comma"),
    "semicolon": _("Semicolon"),
    "space": _("Spaces"),
    "pipe": _("Vertical bar"),
}
_COLUMN_ROLES = {
    "subject": _("Subject"),
    "rating": _("Ratings"),
    "rater": _("Rater names"),
    "variable": _("Variable names"),
    "occasion": _("Occasion"),
    "reference": _("Reference"),
    "subgroup": _("Subgroup"),
    "cluster": _("Cluster"),
    "frequency": _("Frequency"),
    "ignored": _("Ignored"),
}
_ROW_ROLES = {"header": _("Header"), "data": _("Data"), "ignored": _("Ignored")}
_RATER_ROLES = {"rater": _("Rater"), "reference": _("Reference"), "ignored": _("Ignored")}
_DUPLICATES = {"ask": _("Ask"), "first": _("Use the first"), "last": _("Use the last")}
_GROUPINGS = {
    "none": _("One variable"),
    "variable_rater": _("Columns named variable_rater"),
    "rater_variable": _("Columns named rater_variable"),
    "header_rows": _("Two header rows"),
    "sheets": _("One sheet or file for each rater"),
}
SHEETS_ARE = {
    "raters": _("One sheet or file for each rater"),
    "variables": _("One sheet or file for each variable"),
    "occasions": _("One sheet or file for each occasion"),
    "subgroups": _("One sheet or file for each subgroup"),
    "subjects": _("One sheet or file for each subject or batch of subjects"),
    "parts": _("The sheets or files are parts of one table"),
}
_OCCASIONS = {
    "variables": _("The variables are occasions"),
    "repeats": _("A rater's repeated rows are occasions"),
    "none": _("There are no occasions"),
}


class ReadingOptions(NamedTuple):
    format: Annotated[
        Format | Literal["auto"],
        Setting(
            _("Format"), "counts per category, a rating per cell or per row, or a cross-table", names=FORMATS
        ),
    ] = "auto"
    raters_in: Annotated[
        Literal["auto", "columns", "rows"],
        Setting(_("Raters"), "where the raters of a ratings table are", names=_DIRECTIONS),
    ] = "auto"
    separator: Annotated[
        Separator | Literal["auto"], Setting(_("Separator"), "what stands between cells", names=_SEPARATORS)
    ] = "auto"
    encoding: Annotated[
        str | None, Setting(_("Text encoding"), "the text's encoding, such as cp1250", "NAME")
    ] = None
    sheet: Annotated[str | None, Setting(_("Sheet"), "the workbook's sheet", "NAME")] = None
    columns: Annotated[
        Mapping[str, ColumnRole],
        Setting(
            _("Columns"),
            "a column's role, by its header or number",
            "COLUMN=ROLE",
            flag="column",
            names=_COLUMN_ROLES,
        ),
    ] = {}
    rows: Annotated[
        Mapping[str, RowRole],
        Setting(
            _("Rows"),
            "a row's role, by its line number",
            "LINE=ROLE",
            flag="row",
            parse=_line,
            names=_ROW_ROLES,
        ),
    ] = {}
    allow_uneven: Annotated[
        bool, Setting(_("The totals really differ"), "the rows of counts really do sum differently")
    ] = False
    duplicates: Annotated[
        Literal["ask", "first", "last"],
        Setting(
            _("Repeated ratings"), "which label counts when a rater gave a subject two", names=_DUPLICATES
        ),
    ] = "ask"
    grouping: Annotated[
        Grouping | Literal["auto"],
        Setting(_("Variables"), "how columns or sheets form variables", names=_GROUPINGS),
    ] = "auto"
    columns_per_variable: Annotated[
        int | None,
        Setting(_("Columns for each variable"), "for data without a header", "N", limits=(2, 1000)),
    ] = None
    sheets_are: Annotated[
        SheetsAre | Literal["auto"],
        Setting(
            _("Sheets or files"),
            "what several sheets or files stand for; parts continue one table",
            names=SHEETS_ARE,
        ),
    ] = "auto"
    occasions: Annotated[
        Literal["auto", "variables", "repeats", "none"],
        Setting(
            _("Occasions"),
            "what is an occasion: a variable (t1 in Anna_t1, or a sheet), or a repeated row",
            names=_OCCASIONS,
        ),
    ] = "auto"
    reference: Annotated[
        str | None, Setting(_("Reference standard"), "the rater, or column, that is the reference", "NAME")
    ] = None
    raters: Annotated[
        Mapping[str, RaterRole],
        Setting(_("Raters"), "whether somebody counts as a rater", "NAME=ROLE", _RATER_ROLES, flag="rater"),
    ] = {}
    rater_names: Annotated[
        Mapping[str, str],
        Setting(
            _("Raters' names"), "rename a rater; raters given one name merge", "OLD=NEW", flag="rename-rater"
        ),
    ] = {}
    rater_groups: Annotated[
        Mapping[str, tuple[str, ...]],
        Setting(_("Groups of raters"), "a group of raters", "NAME=A,B", flag="rater-group"),
    ] = {}
    labels: LabelOptions = LabelOptions()
    #: Label options that replace `labels` for the named variables.
    variables: Mapping[str, LabelOptions] = {}

    @property
    def raters_told(self) -> dict[str, RaterRole]:
        return {**self.raters, self.reference: "reference"} if self.reference else {**self.raters}

    @property
    def sheets_told(self) -> SheetsAre | Literal["auto"]:
        return "raters" if self.grouping == "sheets" else self.sheets_are


#: The options that narrow down what the rows and columns can be.
SHAPE_OPTIONS = (
    "format",
    "raters_in",
    "columns",
    "rows",
    "grouping",
    "columns_per_variable",
    "sheets_are",
    "occasions",
)
