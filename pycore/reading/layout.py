"""A plan as the user is shown it: the role of each row and column, and what was left out."""

from pycore.common.messages import Message, _, ngettext
from pycore.reading.columns import plain_reason, unlike
from pycore.reading.options import ColumnRole, RowRole
from pycore.reading.results import Layout, Note, Row, ShownColumn, ShownSheet
from pycore.reading.sources import Source
from pycore.reading.table import Plan, Table
from pycore.reading.wording import NAMED, listing

_EDGE_ROWS = 5
_CLUTTER_ROWS = 30


def describe(source: Source, plan: Plan) -> tuple[Layout, list[Note]]:
    table = source.table
    columns = _columns(table, plan)
    layout = Layout(
        plan.format,
        "rows" if plan.transposed else "columns",
        plan.grouping,
        table.grid.separator,
        tuple(columns),
        _rows(table),
        source.sheets,
        source.sheet,
        (
            ShownSheet(
                source.sheet or "",
                table.grid,
                tuple(columns),
                tuple(table.frame.header),
                dict.fromkeys(table.frame.ignored, _("It is a title, a total or a remark.")),
                {},
            ),
        ),
    )
    notes = []
    if left_out := [column.name for column in columns if column.role == "ignored"]:
        message = ngettext(
            "This column was left out: {names}.",
            "These columns were left out: {names}.",
            len(left_out),
            names=listing(left_out),
        )
        notes.append(Note("ignored", message))
    if rows := table.frame.ignored:
        starts = [
            f"{table.lines[row]} ({next(filter(None, table.grid.row(row)), '')[:40]})" for row in rows[:NAMED]
        ]
        message = ngettext(
            "This line was left out: {lines}.",
            "These lines were left out: {lines}.",
            len(rows),
            lines=listing(starts, len(rows)),
        )
        notes.append(Note("ignored", message))
    return layout, notes


def _columns(table: Table, plan: Plan) -> list[ShownColumn]:
    values = _("It holds counts.") if plan.format in ("counts", "crosstab") else _("It holds ratings.")
    found: dict[int | None, tuple[ColumnRole, Message]] = {
        member.column: ("rating", values) for group in plan.groups.values() for member in group
    }
    by_category = plan.format == "crosstab" or (plan.format == "counts" and plan.transposed)
    names = _("It names the categories.") if by_category else _("It names the subjects.")
    found |= dict.fromkeys(plan.subject, ("subject", names))
    found[plan.rater] = "rater", _("It names the raters.")
    found[plan.variable] = "variable", _("It names the variables.")
    found[plan.frequency] = "rating", _("It holds counts.")
    upper = table.frame.upper_names
    columns = []
    for at in table.columns:
        role, reason = found.get(at) or (
            "ignored",
            plain_reason(table, at) or plan.reasons.get(at) or unlike(),
        )
        if table.roles.get(at) == role and table.options.columns:
            reason = _("You chose this.")
        name = (
            f"{upper[at]}: {table.name(at)}"
            if upper and upper[at] not in ("", table.names[at])
            else table.name(at)
        )
        columns.append(ShownColumn(str(at + 1), name, role, reason, at))
    return columns


def _rows(table: Table) -> tuple[Row, ...]:
    frame, grid = table.frame, table.grid
    roles: dict[int, RowRole] = dict.fromkeys(
        [*frame.body[:_EDGE_ROWS].tolist(), *frame.body[-_EDGE_ROWS:].tolist()], "data"
    )
    roles |= dict.fromkeys(frame.ignored[:_CLUTTER_ROWS] + frame.ignored[-_CLUTTER_ROWS:], "ignored")
    roles |= dict.fromkeys(frame.header, "header")
    for line, role in table.options.rows.items():
        if role == "data":
            roles |= dict.fromkeys((grid.lines == int(line)).nonzero()[0].tolist(), "data")
    return tuple(
        Row(str(grid.lines[row]), roles[row], tuple(grid.spell(grid.cells[row, table.columns])))
        for row in sorted(roles)
    )
