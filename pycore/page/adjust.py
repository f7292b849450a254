"""The Adjust panel, in which every guess about the table can be overridden."""

from pycore.common.errors import Choice
from pycore.common.messages import _
from pycore.page.controls import AUTOMATIC, Controls, Path, buttons, fields
from pycore.reading.labels.options import LabelOptions
from pycore.reading.results import Layout, Variable
from pycore.render.html import table_html
from pycore.render.markup import Content, Markup, markup, tag
from pycore.report.document import Table
from pycore.report.measures import LEVELS
from pycore.report.reading import FORMATS
from pycore.report.text import Text, span
from pycore.study.declarations import comma_list
from pycore.study.settings import READING_SETTINGS
from pycore.study.study import Study

_MOST_COLUMNS = 200
_MOST_CATEGORIES = 30

_SEPARATORS: dict[str, Text] = {
    "tab": _("Tab"),
    "comma": _("Comma"),
    "semicolon": _("Semicolon"),
    "space": _("Spaces"),
    "pipe": _("Vertical bar"),
}
_GROUPINGS: dict[str, Text] = {
    "none": _("One variable"),
    "variable_rater": _("Columns named variable_rater"),
    "rater_variable": _("Columns named rater_variable"),
    "header_rows": _("Two header rows"),
    "sheets": _("One sheet or file for each rater"),
}
_COLUMN_ROLES: dict[str, Text] = {
    "subject": _("Subject names"),
    "rater": _("Rater names"),
    "rating": _("Ratings or counts"),
    "variable": _("Variable names"),
    "ignored": _("Ignored"),
}
_ROW_ROLES: dict[str, Text] = {"header": _("Header"), "data": _("Data"), "ignored": _("Ignored")}
_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1254",
    "cp1257",
    "iso8859-2",
    "mac-roman",
)


def adjust(study: Study | None, controls: Controls, *, from_file: bool) -> Markup:
    layout = study.reading.layout if study else None
    reset = Choice(_("Undo all adjustments"), dict.fromkeys(READING_SETTINGS))
    adjusted = any(name in controls.given for name in READING_SETTINGS)
    return markup(
        _shape(layout, controls, from_file),
        [_columns(layout, controls), _rows(layout, controls)] if layout else None,
        _categories(study, study.chosen, controls) if study else None,
        buttons(controls.setter(*reset)) if adjusted else None,
    )


def level_field(study: Study, controls: Controls) -> Markup:
    variable = study.chosen
    level = variable.ratings.level if variable and variable.ratings else _labels(study).level
    return controls.field(
        _("Level of measurement"), controls.select((*_prefix(study), "level"), LEVELS, level)
    )


def _prefix(study: Study) -> Path:
    return ("variables", study.chosen.name) if study.is_codebook and study.chosen else ()


def _labels(study: Study) -> LabelOptions:
    options = study.settings.reading
    return options.variables.get(study.chosen.name, options.labels) if study.chosen else options.labels


def _shape(layout: Layout | None, controls: Controls, from_file: bool) -> Markup:
    def guessed(label: Text, name: str, options: dict[str, Text]) -> Markup:
        found = options.get(getattr(layout, name, ""))
        automatic = span(AUTOMATIC, ": ", found) if found and name not in controls.given else AUTOMATIC
        return controls.field(label, controls.select((name,), {"": automatic, **options}))

    is_text = layout is None or layout.separator is not None
    return fields(
        guessed(_("Format"), "format", {**FORMATS}),
        guessed(_("Raters"), "raters_in", {"columns": _("Raters in columns"), "rows": _("Raters in rows")}),
        guessed(_("Separator"), "separator", _SEPARATORS) if is_text else None,
        guessed(_("Text encoding"), "encoding", {name: name for name in _ENCODINGS})
        if is_text and from_file
        else None,
        guessed(_("Variables"), "grouping", _GROUPINGS),
        controls.field(
            _("Columns for each variable"), controls.entry(("columns_per_variable",), type="number", min=2)
        ),
    )


def _listing(title: Text, header: list[Text], rows: list[list[Content]], controls: Controls) -> Markup:
    body = [
        tag(
            "tr",
            tag("th", first, scope="row", class_="words"),
            (tag("td", cell, class_="words") for cell in rest),
        )
        for first, *rest in rows
    ]
    return table_html(Table(title, header, [], word_columns=range(len(header))), controls.language, body)


def _role(path: Path, roles: dict[str, Text], role: str, label: Text, controls: Controls) -> Markup:
    return controls.select(path, roles, role, aria_label=controls.plain(label))


def _columns(layout: Layout, controls: Controls) -> Markup:
    columns = layout.columns
    if len(columns) > _MOST_COLUMNS:
        keys = {each.key for each in (*columns[:20], *columns[-20:])}
        columns = tuple(each for each in columns if each.key in keys or each.role != "rating")[:_MOST_COLUMNS]
    rows: list[list[Content]] = [
        [
            column.name or column.key,
            _role(
                ("columns", column.key),
                _COLUMN_ROLES,
                column.role,
                _("Role of column {name}", name=column.name or column.key),
                controls,
            ),
            controls.say(column.reason),
        ]
        for column in columns
    ]
    return _listing(_("Columns"), [_("Column"), _("Role"), _("Why")], rows, controls)


def _rows(layout: Layout, controls: Controls) -> Markup:
    rows: list[list[Content]] = [
        [
            row.key,
            _role(("rows", row.key), _ROW_ROLES, row.role, _("Role of line {line}", line=row.key), controls),
            " · ".join(cell for cell in row.cells[:12] if cell)[:70],
        ]
        for row in layout.rows
    ]
    return _listing(_("Rows"), [_("Line"), _("Role"), _("Begins with")], rows, controls)


def _categories(study: Study, variable: Variable | None, controls: Controls) -> Markup:
    labels, prefix = _labels(study), _prefix(study)

    def listed(label: Text, name: str) -> Markup:
        return controls.field(label, controls.entry((*prefix, name), comma_list(getattr(labels, name))))

    categories = variable.ratings.categories if variable and variable.ratings else ()
    return markup(
        controls.heading(_("Categories")),
        fields(
            level_field(study, controls),
            listed(_("Order, lowest first"), "order"),
            listed(_("Codes that mean no rating"), "missing"),
            listed(_("Categories that nobody used"), "categories"),
            listed(_("Spellings to keep apart"), "keep"),
        ),
        tag("p", controls.say(_("Separate the entries of a list with commas.")), class_="aside"),
        _renaming(study, variable, categories, controls)
        if variable and 0 < len(categories) <= _MOST_CATEGORIES
        else None,
    )


def _renaming(study: Study, variable: Variable, categories: tuple[str, ...], controls: Controls) -> Markup:
    renamed = _labels(study).rename
    rows: list[list[Content]] = []
    for place, category in enumerate(categories):
        order = list(categories)
        order.insert(max(place - 1, 0), order.pop(place))
        (earlier,) = study.confined(variable, [Choice(_("Move up"), {"order": order})])
        move = (
            controls.setter(*earlier, aria_label=controls.plain(span(earlier.label, ": ", category)))
            if place
            else None
        )
        for index, label in enumerate([old for old, new in renamed.items() if new == category] or [category]):
            name = controls.plain(_("New name for {label}", label=label))
            entry = controls.entry(
                (*_prefix(study), "rename", label), renamed.get(label, ""), aria_label=name, placeholder=label
            )
            rows.append([label, entry, None if index else move])
    return _listing(
        _("Give two categories the same name to merge them"),
        [_("Label"), _("New name"), _("Order")],
        rows,
        controls,
    )
