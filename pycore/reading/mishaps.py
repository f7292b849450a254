"""Faults that leave a wide table readable, but wrongly."""

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.table import Plan, Table
from pycore.reading.wording import at_row, columns_choice


def second_table(table: Table, plan: Plan) -> InputError | None:
    """A second table under the first, about the same subjects, is another variable or another round."""
    cells, header = table.grid.cells, table.frame.header
    again = [row for row in table.frame.ignored if header and (cells[row] == cells[header[-1]]).all()]
    first = table.columns[0]
    if (
        not again
        or first in table.roles
        or plan.variable is not None
        or first in {it.column for it in plan.groups[""]}
    ):
        return None
    names = table.codes(first)
    if np.isin(names[table.body > again[0]], names[table.body < again[0]]).sum() < max(2, len(names) / 4):
        return None
    message = _(
        "Line {line} starts another table about the same subjects. Analyse one table at a time.",
        line=str(table.lines[again[0]]),
    )
    return InputError(
        message, [columns_choice(_("Read each row as a subject"), table.options, [first], "subject")]
    )


def overflowing_row(table: Table, plan: Plan, values: list[int]) -> InputError | None:
    """A separator inside a label pushes a row's last rating beyond the header."""
    sample = table.sample
    last_named = max((at for at in table.columns if table.names[at]), default=None)
    if table.grid.separator in (None, "tab") or last_named is None or last_named + 1 not in table.free:
        return None
    beyond = last_named + 1
    known = np.isin(sample.label[:, beyond], sample.label[:, [at for at in values if at != beyond]])
    rows = sample.rows[sample.present[:, beyond] & known]
    if not len(rows) or sample.filled[beyond] == len(sample) or beyond in table.roles:
        return None
    line = int(table.lines[rows[0]])
    name = (
        table.grid.row(rows[0])[plan.subject[0]]
        if plan.subject
        else str(np.searchsorted(table.body, rows[0]) + 1)
    )
    reason = _(
        "This row has more cells than the header. If a label contains the separator, put it in quotes."
    )
    message = at_row(line, name, reason)
    return InputError(
        message, [columns_choice(_("Read the extra cells as ratings"), table.options, [beyond], "rating")]
    )
