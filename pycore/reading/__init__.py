"""Tables as people have them, into ratings.

    input -> Grid -> Frame -> Plan -> Entries -> Variable
           cells    rows     columns  per variable, with categories

Layout is guessed from a bounded sample of rows; the whole table is touched only by numpy.
"""

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.design import Design
from pycore.reading.entries import PlanError, entries_by_variable
from pycore.reading.labels.options import LabelOptions
from pycore.reading.labels.variables import make_variable
from pycore.reading.layout import describe
from pycore.reading.load.files import text_of
from pycore.reading.load.limits import LIMITS, check_size
from pycore.reading.options import ReadingOptions
from pycore.reading.planning import make_plan
from pycore.reading.results import File, Reading, Variable
from pycore.reading.sources import open_source

__all__ = ["LIMITS", "File", "LabelOptions", "Reading", "ReadingOptions", "check_size", "read", "text_of"]

_GUESS_EVERYTHING = ReadingOptions()


def read(
    source: object, options: ReadingOptions = _GUESS_EVERYTHING, design: Design | None = None
) -> Reading:
    """Read pasted text, a `File`, a list of files (one per coder), rows, columns, an array or a DataFrame.

    Raises `InputError` only if there is no table at all. Any other fault is the `problem` of the reading
    or of a variable, beside as much as could be read.
    """
    opened = open_source(source, options)
    table = opened.table
    plan = make_plan(table)
    problem = opened.problem or table.frame.problem or plan.problem
    if opened.joined:
        plan.grouping = "sheets"
        if plan.format != "long":
            problem = opened.problem or InputError(_("These sheets or files have no subjects in common."))
    variables = []
    try:
        for name, entries in entries_by_variable(table, plan) if len(table.sample) and table.free else ():
            variables.append(make_variable(name, entries, options))
    except PlanError as error:
        problem = problem or InputError(error.message, error.choices)
    if not variables:
        problem = problem or InputError(_("There are no ratings to read."))
    layout, left_out = describe(opened, plan)
    notes = (*opened.notes, *table.frame.notes, *plan.notes, *left_out)
    bad = {int(it.lines[at]): why for it in variables for at, why in it.bad_rows.items()}
    rows = {int(table.lines.searchsorted(line)): why for line, why in bad.items()}
    layout = layout._replace(shown=(layout.shown[0]._replace(bad_rows=rows),))
    return Reading(
        layout, tuple(variables) or (Variable("", None, problem=problem),), notes, problem, source=source
    )
