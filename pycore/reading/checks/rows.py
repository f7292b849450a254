"""Rows that may stand for something other than what the design takes them for."""

from collections.abc import Mapping, Sequence

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.reading import explain, weights
from pycore.reading.candidates import Candidate
from pycore.reading.evidence.agreement import evidence, within_groups
from pycore.reading.options import ColumnRole
from pycore.reading.questions import naming_subjects, with_columns
from pycore.reading.results import Question
from pycore.reading.wording import brief, columns_choice

_UNCLEAR_ROWS = _("It is not clear what the rows stand for.")
_REPEATS = Choice(_("They are repeated readings, in their order"), {"occasions": "repeats"})


def pooled_variables(best: Candidate) -> InputError | None:
    """Where nothing names the raters, another column may tell a subject's rows apart."""
    sketch, profile, keys = best.sketch, best.profile, best.model.keys
    if sketch.format != "long" or sketch.having("rater", "variable", "occasion", "frequency"):
        return None
    subjects, variety = keys.size(sketch.keys), profile.sample.variety

    def divides(at: int) -> bool:
        if variety[at] > weights.SHORT_SCALE or profile.scattered[at] or profile.says("aside", "trait")[at]:
            return False
        parts = keys.size([*sketch.keys, at])
        if at not in best.roles:
            return weights.NEARLY_ALL * parts >= subjects
        # Raters hardly give every subject every label.
        is_second = len(sketch.core) > 1 and not profile.says("label")[at]
        return bool(is_second and parts == subjects * variety[at] > subjects)

    at = None if any(profile.tool) else next(filter(divides, best.odds), None)
    return None if at is None else _about_key(best, at, ("variable", "occasion", "rating", "ignored"))


def unnamed_occasions(best: Candidate) -> InputError | None:
    """Occasions are never assumed, and must not pass for more subjects."""
    sketch, profile, keys = best.sketch, best.profile, best.model.keys
    naming = sketch.having("subject", "rater", "variable", "occasion")

    def reads_again(at: int) -> bool:
        others = [it for it in naming if it != at]
        if keys.size([at]) > weights.SHORT_SCALE or "subject" in profile.words[at].hints:
            return False
        again = within_groups(profile.sample, keys.groups(others), sketch.core)
        # A rater's ratings, or a variable's, are alike whatever the subject.
        base = within_groups(
            profile.sample, keys.groups([at, *sketch.having("rater", "variable")]), sketch.core, apart=True
        )
        return evidence(again) > weights.CLOSE and again.mean() - max(base.mean(), 0) > weights.GO_TOGETHER

    subjects = sketch.having("subject")
    guessed = [at for at in naming if at not in profile.chosen and at < best.table.width]
    for at in sorted(guessed, key=lambda at: keys.size([at])):
        if at in subjects and len(subjects) > 1 and not profile.tool[at] and reads_again(at):
            return _about_key(best, at, ("occasion", "subject", "variable"))
        is_named = "occasion" in profile.words[at].hints or keys.prior(at, "occasion") > 0
        if sketch.keys[at] == "occasion" and not is_named and best.options.occasions == "auto":
            return _about_key(best, at, ("subject", "occasion", "variable"))
    return None


def finer_subjects(best: Candidate) -> InputError | None:
    """An id that divides each subject's raters may name the versions of it that they saw."""
    profile, keys, raters = best.profile, best.model.keys, best.sketch.having("rater")
    named, subjects = best.sketch.having("subject", "variable", "occasion"), best.sketch.having("subject")
    if best.sketch.format != "long" or not raters or {*subjects} & {*profile.chosen} or any(profile.tool):
        return None
    for at in (at for at in best.odds if "id" in profile.words[at].hints):
        is_shared = keys.size([at]) < weights.NEARLY_ALL * keys.size([at, *raters])
        if is_shared and keys.size(named) < keys.size([at]) == keys.size([at, *named]):
            choices = [
                _with_keys(best, naming_subjects(best, it), dict.fromkeys(it, "subject"))
                for it in ([*subjects, at], subjects)
            ]
            return Question(_UNCLEAR_ROWS, choices)
    return None


def repeated_readings(best: Candidate) -> InputError | None:
    """Where nearly every rater rated every subject equally often, the repeats are no slips."""
    sketch, options, keys = best.sketch, best.options, best.model.keys
    is_open = options.occasions == "auto" and options.duplicates == "ask" and options.labels.level != "sets"
    if not (is_open and sketch.format == "long" and sketch.having("rater")) or sketch.having("occasion"):
        return None
    pairs_by_rows = np.bincount(np.bincount(keys.groups(sketch.keys)))
    is_planned = pairs_by_rows[2:].max(initial=0) >= weights.NEARLY_ALL * pairs_by_rows.sum()
    if not is_planned or keys.size([*sketch.keys, *sketch.core[:1]]) == keys.size(sketch.keys):
        return None
    choices = [
        _REPEATS,
        Choice(_("A rating can hold several labels"), {"level": "sets"}),
        Choice(_("Use the first"), {"duplicates": "first"}),
        Choice(_("Use the last"), {"duplicates": "last"}),
    ]
    return Question(_("Each rater has several rows about each subject."), choices)


def repeated_subjects(best: Candidate) -> InputError | None:
    """Subjects that were read twice must not pass for twice as many."""
    table, subjects = best.table, best.having("subject")
    is_plain = (
        best.sketch.format in ("ratings", "counts")
        and best.sketch.raters_in == "columns"
        and len(best.sketch.keys) == 1
    )
    if (
        not is_plain
        or not subjects
        or subjects[0] in best.profile.chosen
        or len(table.parts) > 1
        or best.having("cluster")
        or best.options.occasions == "repeats"
    ):
        return None
    labels = best.profile.sample.label[:, subjects[0]]
    if 4 * (np.count_nonzero(labels) - best.profile.sample.variety[subjects[0]]) < max(len(labels), 8):
        return None
    apart = columns_choice(_("Read each row as a subject"), best.options, subjects, "subject")
    choices = [Choice(_REPEATS.label, {**apart.settings, **_REPEATS.settings}), apart]
    for row, why in table.parts[0].frame.ignored.items():
        if why == explain.REPEATED:
            line = str(table.grid.lines[row])
            return Question(
                _("Line {line} starts another table about the same subjects.", line=line), choices
            )
    name = brief(table.name(subjects[0]))
    message = _("The names in column {name} stand in several rows each.", name=name)
    cluster = columns_choice(
        _("Each row is a subject, and {name} names their cluster", name=name),
        best.options,
        subjects,
        "cluster",
    )
    unnamed = Choice(_("Each row is one rater's, and each column a variable"), {"format": "long"})
    return Question(message, [*choices, cluster, unnamed])


def _about_key(best: Candidate, column: int, roles: Sequence[ColumnRole]) -> Question:
    name = brief(best.table.name(column))
    labels: dict[ColumnRole, Message] = {
        "subject": naming_subjects(best, sorted({column, *best.having("subject")})),
        "variable": _("Column {name} names the variables", name=name),
        "occasion": _("Column {name} names the occasions", name=name),
        "rating": _("Column {name} holds the ratings", name=name),
        "ignored": _("Leave out {names}", names=[name]),
    }
    return Question(_UNCLEAR_ROWS, [_with_keys(best, labels[role], {column: role}) for role in roles])


def _with_keys(best: Candidate, label: Message, roles: Mapping[int, ColumnRole]) -> Choice:
    """The other keys stay what they are, so that one answer settles the rows."""
    keys = {at: role for at, role in best.sketch.keys.items() if at < best.table.width}
    layout = {"format": "long"} if best.sketch.format == "long" else {}
    return Choice(label, {**layout, **with_columns(best.options, {**keys, **roles, **best.profile.told})})
