"""The user's own table, with a role above each column and beside each row."""

import json
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from pycore.common.messages import _, ngettext
from pycore.page.controls import Controls, names
from pycore.page.preview.marks import MOST_APPENDED, Marks, of_rows
from pycore.page.preview.view import View, pager, rows_on_page, turn
from pycore.reading.results import Layout, ShownColumn, ShownSheet
from pycore.reading.table import written
from pycore.render.html import table_frame
from pycore.render.markup import Markup, markup, tag
from pycore.report.findings import Findings
from pycore.report.text import Text, span
from pycore.study.study import Study

_COLUMNS_ON_PAGE = 24
_MOST_SHEET_BUTTONS = 40
_MOST_LETTERS = 80


def own_table(
    study: Study, findings: Findings | None, controls: Controls, view: View, *, in_box: bool
) -> Markup:
    layout = study.reading.layout
    with_bad_rows = next((at for at, each in enumerate(layout.shown) if each.bad_rows), 0)
    chosen = min(with_bad_rows if view.sheet is None else view.sheet, len(layout.shown) - 1)
    sheet = layout.shown[chosen]
    marks = of_rows(sheet, layout, study.chosen, findings)
    view = view._replace(flagged_only=view.flagged_only and bool(marks.reasons))
    listed, rows = _rows(sheet, marks, view)
    columns = _columns(sheet.columns, view)
    drawing = _Drawing(sheet, columns, layout, controls, in_box)
    heads = drawing.heads()
    body = [drawing.row(row, marks) if row >= 0 else drawing.gap() for row in rows]
    return markup(
        _sheet_buttons(layout.shown, chosen, view, controls) if len(layout.shown) > 1 else None,
        table_frame(heads, body, None, controls.plain(_("Preview")), id="own-table"),
        pager(view, listed, marks.filter_label, controls),
        _column_pager(len(sheet.columns), view, controls),
    )


def _rows(sheet: ShownSheet, marks: Marks, view: View) -> tuple[int, list[int]]:
    """How many rows there are to page through, and those to show. A gap among them is -1."""
    if view.flagged_only:
        listed = np.array(sorted(marks.reasons))
    else:
        is_listed = written(sheet.grid)
        is_listed[list(sheet.header)] = False
        listed = np.flatnonzero(is_listed)
    page = rows_on_page(len(listed), view)
    rows: list[int] = listed[page.start : page.stop].tolist()
    if rows and not page.start and not view.flagged_only:
        marked = (sorted(row for row in each if row > rows[-1]) for each in (marks.reasons, sheet.ignored))
        for row in sorted({row for each in marked for row in each[:MOST_APPENDED]}):
            rows += [row] if row == rows[-1] + 1 else [-1, row]
    return len(listed), rows


def _columns(columns: Sequence[ShownColumn], view: View) -> list[ShownColumn]:
    """A page of them, and from the others a few that name the rows or have a problem."""
    first = min(view.column_page, max(len(columns) - 1, 0) // _COLUMNS_ON_PAGE) * _COLUMNS_ON_PAGE
    telling = [
        at for at, each in enumerate(columns) if each.problem or each.role not in ("rating", "ignored")
    ]
    shown = {*range(first, min(first + _COLUMNS_ON_PAGE, len(columns))), *telling[:_COLUMNS_ON_PAGE]}
    return [columns[at] for at in sorted(shown)]


class _Drawing:
    def __init__(
        self, sheet: ShownSheet, columns: list[ShownColumn], layout: Layout, controls: Controls, in_box: bool
    ) -> None:
        self._sheet, self._columns, self._controls, self._in_box = sheet, columns, controls, in_box
        self._places = [column.place for column in columns]
        self._are_ignored = [column.role == "ignored" for column in columns]
        # Ratings repeat, so each is written once.
        self._cell = cache(partial(_cell, sheet.grid.texts))
        self._has_stop = False
        self._column_roles = names("columns")
        if layout.format in ("counts", "crosstab"):
            self._column_roles["rating"] = _("Counts")
        roles = {role: controls.plain(name) for role, name in names("rows").items()}
        # Made once, since every row has them.
        self._row_options = {
            chosen: markup(
                tag("option", name, value=role, selected=role == chosen) for role, name in roles.items()
            )
            for chosen in roles
        }

    def heads(self) -> list[Markup]:
        lines = [self._line(row) for row in self._sheet.header]
        return [tag("td", lines, class_="line"), *map(self._head, self._columns)]

    def row(self, row: int, marks: Marks) -> Markup:
        sheet = self._sheet
        cells = map(self._cell, sheet.grid.cells[row, self._places].tolist(), self._are_ignored)
        kind: str | None
        why, kind, hint = None, None, None
        if row in marks.reasons:
            line = int(sheet.grid.lines[row]) if self._in_box else None
            why, kind = marks.reason(row, line, self._controls), marks.kind
        elif row in sheet.ignored:
            kind, hint = "ignored", self._controls.plain(sheet.ignored[row])
        start = tag("th", self._line(row), why, scope="row", class_="line")
        return tag("tr", start, Markup("".join(cells)), class_=kind, title=hint)

    def gap(self) -> Markup:
        return tag("tr", tag("td", "⋮", colspan=len(self._columns) + 1), class_="gap")

    def _head(self, column: ShownColumn) -> Markup:
        controls = self._controls
        role = controls.select(
            ("columns", column.key),
            self._column_roles,
            column.role,
            data_role=column.role,
            aria_label=controls.plain(_("Role of column {name}", name=column.name)),
            title=controls.plain(column.reason),
        )
        meaning = " · ".join(column.stands_for)
        return tag(
            "th",
            role,
            tag("span", _brief(column.name), class_="name" if self._sheet.header else "name made-up"),
            tag("small", _brief(meaning)) if meaning not in ("", column.name.replace(": ", " · ")) else None,
            tag("small", controls.say(column.problem)) if column.problem else None,
            scope="col",
            class_="problem" if column.problem else "ignored" if column.role == "ignored" else None,
        )

    def _line(self, row: int) -> Markup:
        """The line's number, under an unseen list of roles."""
        line = str(self._sheet.grid.lines[row])
        role = tag(
            "select",
            self._row_options[self._sheet.role(row)],
            data_path=json.dumps(["rows", self._sheet.key(row)]),
            data_row=line,
            aria_label=self._controls.plain(_("Role of line {line}", line=line)),
            # One stop for the Tab key; the arrow keys lead on from there.
            tabindex=-1 if self._has_stop else None,
        )
        self._has_stop = True
        return tag("span", line, role, class_="number")


def _cell(texts: Sequence[str], code: int, is_ignored: bool) -> Markup:
    return tag("td", _brief(texts[code].strip()), class_="ignored" if is_ignored else None)


def _brief(text: str) -> str:
    return text if len(text) <= _MOST_LETTERS else text[:_MOST_LETTERS] + "…"


def _sheet_buttons(sheets: Sequence[ShownSheet], chosen: int, view: View, controls: Controls) -> Markup:
    first = max(0, chosen - _MOST_SHEET_BUTTONS // 2)
    buttons = [
        turn(
            span("▲ " if sheet.bad_rows else "", sheet.name),
            f"sheet-{at}",
            View(view.tab, at),
            controls,
            aria_pressed=str(at == chosen).lower(),
        )
        for at, sheet in enumerate(sheets[first : first + _MOST_SHEET_BUTTONS], first)
    ]
    return tag("p", buttons, class_="buttons pager")


def _column_pager(columns: int, view: View, controls: Controls) -> Markup | None:
    last_page = (columns - 1) // _COLUMNS_ON_PAGE
    if last_page < 1:
        return None
    page = min(view.column_page, last_page)
    position: Text = ngettext(
        "{first}–{last} of {n} column",
        "{first}–{last} of {n} columns",
        columns,
        first=page * _COLUMNS_ON_PAGE + 1,
        last=min((page + 1) * _COLUMNS_ON_PAGE, columns),
    )
    earlier, later = view._replace(column_page=page - 1), view._replace(column_page=page + 1)
    return tag(
        "p",
        turn(_("Previous columns"), "previous-columns", earlier, controls, disabled=not page),
        tag("span", controls.say(position)),
        turn(_("Next columns"), "next-columns", later, controls, disabled=page == last_page),
        class_="buttons pager",
    )
