"""Choosing among the rival readings of a table."""

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading.columns import Block, find_block, naming_column, plain_reason
from pycore.reading.grouping import find_groups, unnamed_groups
from pycore.reading.long_plan import plan_keyed
from pycore.reading.mishaps import overflowing_row, second_table
from pycore.reading.options import Format
from pycore.reading.orientation import CLEAR, Side, evidence_for_subjects
from pycore.reading.results import Note
from pycore.reading.table import Plan, Table, one_group
from pycore.reading.tallies import (
    CERTAIN,
    OVERWHELMING,
    POSSIBLE,
    CrossTable,
    Tally,
    find_counts,
    find_cross_table,
)
from pycore.reading.wording import columns_choice, format_choice, uneven_choice


def make_plan(table: Table) -> Plan:
    options = table.options
    if not len(table.sample) or not table.free:
        plan = Plan("ratings" if options.format == "auto" else options.format, one_group(table, table.free))
        plan.problem = InputError(_("There are no rows of ratings under the header."))
        if len(table.sample):
            plan.problem = InputError(_("No column is left that could hold ratings."))
        return plan
    if options.format == "crosstab":
        return _cross_table(table, find_cross_table(table))
    tally = find_counts(table)
    if table.chosen("rater") or options.columns_per_variable:
        tally = tally._replace(evidence=-np.inf)
    if options.format == "counts":
        return _chosen_counts(table, tally)
    if options.format == "auto":
        return _best_reading(table, tally)
    return _chosen_ratings(table, tally, options.format)


def _best_reading(table: Table, tally: Tally) -> Plan:
    options = table.options
    cross = find_cross_table(table)
    if cross.likely and not options.allow_uneven and options.raters_in == "auto":
        plan = _cross_table(table, cross)
        plan.problem = _looks_crossed("ratings")
        return plan
    evidence = tally.evidence + 2 * options.allow_uneven
    counts = evidence >= CERTAIN and not _has_worded_ratings(table)
    if counts and evidence >= OVERWHELMING:
        return _counts(table, tally)
    plan = _ratings(table)
    if counts and plan.format == "ratings" and len(plan.groups) == 1:
        return _counts(table, tally)
    rated = {member.column for member in plan.groups.get("", [])}
    rivals = plan.format == "ratings" and (len(rated) < 2 or 2 * len(rated & {*tally.columns}) > len(rated))
    if evidence >= POSSIBLE and rivals and options.raters_in == "auto" and len(plan.groups) == 1:
        message = _("These numbers could be counts per category or one rating per cell.")
        plan.problem = InputError(message, [format_choice("counts"), format_choice("ratings")])
    return plan


def _has_worded_ratings(table: Table) -> bool:
    """Whether raters' labels stand beside the numbers, which were then tallied from them."""
    words = [at for at in table.free if table.sample.filled[at] and not table.sample.numeric[at]]
    block = find_block(table, words).columns if len(words) > 1 else []
    return len(block) > 1 and not table.sample.unique[block].all() and table.sample.row_cohesion(block) > 0


def _looks_crossed(*others: Format) -> InputError:
    message = _("This looks like a cross-table of two raters, with one rater's categories down the side.")
    uneven = Choice(format_choice("counts").label, {"format": "counts", "allow_uneven": True})
    return InputError(message, [format_choice("crosstab"), uneven, *map(format_choice, others)])


def _chosen_counts(table: Table, tally: Tally) -> Plan:
    if tally.evidence < POSSIBLE and len(tally.columns) < 2 + len(find_block(table, table.free).columns) // 2:
        other = _ratings(table)
        rated = [member.column for group in other.groups.values() for member in group]
        if len(tally.columns) < 2 or not table.sample.numeric[rated].all():
            message = _(
                "Counts need a column of whole numbers for each category, and this table does not have them."
            )
            other.problem = InputError(message, [format_choice(other.format)])
            return other
    plan = _counts(table, tally)
    if not table.options.allow_uneven:
        if find_cross_table(table).likely:
            plan.problem = _looks_crossed()
        elif tally.evidence < -5 and _totals_scatter(table, tally):
            message = _(
                "The rows have different totals, so these numbers look like ratings rather than counts."
            )
            plan.problem = InputError(message, [format_choice(_ratings(table).format), uneven_choice()])
    return plan


def _totals_scatter(table: Table, tally: Tally) -> bool:
    totals = np.nansum(table.sample.number[:, tally.columns], axis=1)
    return bool(np.unique(totals, return_counts=True)[1].max() < 0.6 * len(totals))


def _chosen_ratings(table: Table, tally: Tally, chosen: Format) -> Plan:
    """Naming the raters' direction is how the user insists on one rating per cell."""
    insists = table.options.raters_in != "auto"
    plan = _ratings(table)
    insist = Choice(_("Read as one rating per cell all the same"), {"raters_in": "columns"})
    if chosen == "long" and plan.format != "long":
        other = format_choice("counts" if tally.evidence >= CERTAIN else "ratings")
        message = _(
            "One rating per row needs a column in which each subject's name repeats, and none was found."
        )
        plan.problem = InputError(message, [other])
    elif chosen == "ratings" and plan.format == "long":
        message = _("This table seems to hold one rating per row, with the subjects' names repeated.")
        plan.problem = InputError(message, [format_choice("long"), insist])
    elif chosen == "ratings" and tally.evidence >= CERTAIN + 1 and not insists:
        message = _(
            "The rows add up alike, so these numbers look like counts per category rather than ratings."
        )
        plan.problem = InputError(message, [format_choice("counts"), insist])
    return plan


def _row_names(table: Table, values: list[int]) -> list[int]:
    taken = set(values)
    if chosen := table.chosen("subject"):
        return chosen
    found = naming_column(table, [at for at in table.free if at not in taken])
    return [] if found is None else [found]


def _counts(table: Table, tally: Tally) -> Plan:
    plan = Plan("counts", one_group(table, tally.columns), _row_names(table, tally.columns))
    plan.transposed = (
        tally.transposed if table.options.raters_in == "auto" else table.options.raters_in == "rows"
    )
    plan.variable = next((at for at in table.columns if _names_variable(table, at, tally.columns)), None)
    plan.subject = [at for at in plan.subject if at != plan.variable]
    computed = _("It is computed from the other columns.")
    plan.reasons = {
        at: computed for at in table.free if at > max(tally.columns, default=0) and table.sample.numeric[at]
    }
    return plan


def _names_variable(table: Table, column: int, values: list[int]) -> bool:
    if column in table.roles or column in values:
        return table.roles.get(column) == "variable"
    return "variable" in table.hints(column) and 1 < table.sample.variety[column] <= len(table.sample) / 2


def _cross_table(table: Table, cross: CrossTable) -> Plan:
    names = table.chosen("subject")[:1] or ([] if cross.names is None else [cross.names])
    return Plan("crosstab", one_group(table, cross.columns), names)


def _ratings(table: Table) -> Plan:
    options = table.options
    wide_by_choice = options.raters_in != "auto" and options.format == "ratings"
    if not wide_by_choice and not options.columns_per_variable and (keyed := plan_keyed(table)):
        return keyed
    grouped = find_groups(table)
    block = Block([], {}, []) if grouped else find_block(table, table.free)
    plan = Plan("ratings", one_group(table, block.columns), reasons=block.reasons)
    if grouped:
        plan.groups, plan.grouping, plan.problem = grouped
        if len(plan.groups) == 1:
            plan.groups, plan.grouping = {"": next(iter(plan.groups.values()))}, "none"
    values = [member.column for group in plan.groups.values() for member in group]
    plan.subject = _row_names(table, values)
    plan.variable = next((at for at in table.columns[:60] if _names_variable(table, at, values)), None)
    if not grouped:
        _add_frequency(table, plan, values)
    plan.notes += [
        _column_doubt(table, at, at in block.columns)
        for at in block.doubtful[:3]
        if at not in (plan.frequency, *plan.subject)
    ]
    _orient(table, plan)
    if not grouped and not plan.transposed:
        rest = [
            at
            for at in table.free
            if at not in plan.subject
            and at not in block.reasons
            and not plain_reason(table, at)
            and (at in values or not table.frame.header)
        ]
        plan.problem = (
            plan.problem
            or overflowing_row(table, plan, values)
            or second_table(table, plan)
            or unnamed_groups(table, rest)
        )
    return plan


def _add_frequency(table: Table, plan: Plan, values: list[int]) -> None:
    """Each combination of ratings may be listed once, with the number of subjects that have it."""
    sample = table.sample
    for at in table.free[-2:]:
        if table.hints(at) == {"frequency"} and at not in values and sample.is_number[:, at].all():
            once = len({row.tobytes() for row in sample.label[:, values]}) == len(sample)
            if once and (sample.number[:, at] != sample.present[:, values].sum(axis=1)).any():
                plan.frequency, plan.subject = at, []


def _column_doubt(table: Table, column: int, kept: bool) -> Note:
    name = table.name(column)
    if kept:
        message = _("Column {name} was read as a rater, although it is not named like the others.", name=name)
        return Note(
            "doubt", message, (columns_choice(_("Leave it out"), table.options, [column], "ignored"),)
        )
    message = _("Column {name} was left out, although its values could be ratings.", name=name)
    return Note(
        "doubt", message, (columns_choice(_("Read it as ratings"), table.options, [column], "rating"),)
    )


def _orient(table: Table, plan: Plan) -> None:
    options, sample = table.options, table.sample
    group = next(iter(plan.groups.values()), [])
    if options.raters_in != "auto" or table.chosen("rater") or table.chosen("subject"):
        plan.transposed = options.raters_in == "rows" or (
            options.raters_in == "auto" and bool(table.chosen("rater"))
        )
    elif len(group) > 1 and len(table.body) > 1 and plan.frequency is None:
        columns = [member.column for member in group[:200]]
        named = plan.subject[0] if plan.subject else None
        down = Side(
            "" if named is None else table.names[named],
            [] if named is None else table.some_texts(named),
            len(table.body),
            sample.row_cohesion(columns),
        )
        across = Side(
            "",
            [member.name for member in group[:40]],
            len(group),
            sample.cohesion(np.arange(len(columns)), columns),
        )
        # Forms stamp each respondent's row with the time; otherwise subjects in rows are the custom.
        stamped = bool(sample.moments[: columns[0]].any()) and "id" not in table.hints(named or 0) - {"rater"}
        evidence = evidence_for_subjects(down, across) + (-1.5 if stamped else 2.5 if len(group) > 3 else 5)
        plan.transposed = evidence < 0
        if -CLEAR < evidence < CLEAR * (2.5 if len(group) >= max(7, 2 * len(table.body)) else 1):
            plan.problem = plan.problem or InputError(
                _("It is not clear whether the raters are in the columns or in the rows."),
                [
                    Choice(_("Each column is a rater"), {"raters_in": "columns"}),
                    Choice(_("Each row is a rater"), {"raters_in": "rows"}),
                ],
            )
    elif len(table.body) == 1 and plan.subject:
        plan.transposed = "rater" in table.hints(plan.subject[0])
    if plan.transposed:
        plan.rater = next(iter(table.chosen("rater") or plan.subject), None)
        plan.subject = []
