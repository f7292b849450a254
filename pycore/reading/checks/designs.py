"""Doubts that the design and the sample raise."""

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading import explain
from pycore.reading.candidates import Candidate
from pycore.reading.checks import not_ratings, rows
from pycore.reading.hints import common_hints
from pycore.reading.options import SHEETS_ARE
from pycore.reading.results import Question
from pycore.reading.wording import brief, columns_choice


def about_design(best: Candidate) -> InputError | None:
    checks = (
        _unjoinable,
        _running_number,
        not_ratings.results,
        not_ratings.no_labels,
        not_ratings.one_raters_variables,
        not_ratings.spans,
        not_ratings.several_cross_tables,
        rows.pooled_variables,
        rows.unnamed_occasions,
        rows.finer_subjects,
        rows.repeated_readings,
        _overflowing_row,
        _uneven_runs,
        rows.repeated_subjects,
    )
    return next(filter(None, (check(best) for check in checks)), None)


def _unjoinable(best: Candidate) -> InputError | None:
    """Sheets that share no subjects are parts of one table only if each has several raters of its own."""
    sketch = best.sketch
    is_guessed = len(best.table.parts) > 1 and best.options.sheets_are == "auto"
    if not is_guessed or best.sheets_are not in ("parts", "subgroups"):
        return None
    are_people = common_hints([best.table.names[at] for at in sketch.core]) & {"rater", "given_name"}
    has_raters = sketch.format != "ratings" or sketch.having("rater") or are_people
    if has_raters and len(sketch.core) + len(sketch.keys) > 2:
        return None
    parts = [Choice(SHEETS_ARE["parts"], {"sheets_are": "parts"})]
    if best.having("subject"):
        return Question(_("These sheets or files have no subjects in common."), parts)
    return Question(explain.no_subject_column(best.table.parts[0].name), parts)


def _running_number(best: Candidate) -> InputError | None:
    profile, subjects = best.profile, best.having("subject")
    if len(best.table.parts) == 1 or best.sketch.format != "long" or len(subjects) != 1:
        return None
    (at,) = subjects
    words = profile.words[at]
    is_serial = not profile.names[at] or (words.sure == "serial" and not words.hints & {"id", "subject"})
    if at in profile.chosen or not (is_serial and profile.counts_up[at]) or best.model.keys.confirmed(at):
        return None
    name = brief(best.table.name(at))
    message = _(
        "Only the running number in column {name} could match the subjects. "
        "That is right only if every sheet or file gives a subject the same number.",
        name=name,
    )
    return Question(
        message, [columns_choice(_("Match them on column {name}", name=name), best.options, [at], "subject")]
    )


def _overflowing_row(best: Candidate) -> InputError | None:
    """A separator inside a label pushes a row's last rating beyond the header."""
    table, profile, sample = best.table, best.profile, best.profile.sample
    beyond = max((at + 1 for at in profile.columns if table.names[at]), default=None)
    if table.grid.separator in (None, "tab") or beyond not in profile.free or beyond in profile.chosen:
        return None
    known = np.isin(sample.label[:, beyond], sample.label[:, [at for at in best.sketch.core if at != beyond]])
    longer = sample.rows[sample.present[:, beyond] & known]
    if not len(longer) or sample.filled[beyond] == len(sample):
        return None
    reason = _(
        "This row has more cells than the header. If a label contains the separator, put it in quotes."
    )
    fault = explain.fault_at(
        int(table.grid.lines[longer[0]]), next(filter(None, table.grid.row(longer[0]))), reason
    )
    return InputError(
        fault.message,
        [columns_choice(_("Read the extra cells as ratings"), best.options, [beyond], "rating")],
    )


def _uneven_runs(best: Candidate) -> InputError | None:
    size, columns = best.sketch.run, len(best.sketch.core)
    if not size or not columns % size:
        return None
    return InputError(
        _(
            "The {columns} columns of ratings do not divide into variables of {size}.",
            columns=columns,
            size=size,
        )
    )
