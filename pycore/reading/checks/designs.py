"""Doubts that the design and the sample raise."""

from collections.abc import Mapping, Sequence

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.reading import explain, weights
from pycore.reading.candidates import Candidate
from pycore.reading.evidence import stock
from pycore.reading.evidence.agreement import among, evidence, some, within_groups
from pycore.reading.hints import common_hints, names_quality, own_parts, plain_words, words_of
from pycore.reading.labels.spelling import fold
from pycore.reading.options import SHEETS_ARE, ColumnRole
from pycore.reading.profile import KEY_COLUMNS
from pycore.reading.questions import naming_subjects, with_columns
from pycore.reading.results import Question
from pycore.reading.wording import brief, columns_choice, listing

_OFFSETS = ({"start", "end"}, {"begin", "end"}, {"start_offset", "end_offset"}, {"start_char", "end_char"})
_COEFFICIENTS = {"kappa", "krippendorff", "icc"}
_UNCLEAR_ROWS = _("It is not clear what the rows stand for.")
_REPEATS = Choice(_("They are repeated readings, in their order"), {"occasions": "repeats"})


def about_design(best: Candidate) -> InputError | None:
    checks = (
        _unjoinable,
        _running_number,
        _results,
        _no_labels,
        _one_raters_variables,
        _spans,
        _several_cross_tables,
        _pooled_variables,
        _unnamed_occasions,
        _finer_subjects,
        _repeated_readings,
        _overflowing_row,
        _uneven_runs,
        _repeated_subjects,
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


def _no_labels(best: Candidate) -> InputError | None:
    """Even the likeliest column may be no ratings."""
    rated, profile = best.having("rating"), best.profile
    if rated[0] in profile.chosen or len(profile.columns) <= len(best.roles):
        return None
    if not best.has_raters and list(profile.unfit.values()).count(explain.TEXT) > 1:
        return InputError(explain.NO_LABELS)
    odds = best.model.roles(best.sketch).rating[rated].max()
    if best.sketch.format != "long" or odds > weights.SAYS_NO_VARIABLE:
        return None
    label = _("Column {name} holds the ratings", name=brief(best.table.name(rated[0])))
    return Question(explain.NO_LABELS, [columns_choice(label, best.options, rated, "rating")])


def _results(best: Candidate) -> InputError | None:
    profile, rated = best.profile, best.having("rating")
    if profile.hints_at("rater", "given_name")[rated].any() or {*rated} & {*profile.chosen}:
        return None
    for at in np.flatnonzero(profile.sample.mostly(profile.sample.is_fraction))[:KEY_COLUMNS].tolist():
        is_coefficient = 2 * np.count_nonzero(abs(profile.sample.number[:, at]) <= 1) > len(profile.sample)
        if is_coefficient and _COEFFICIENTS & {*plain_words(profile.names[at])}:
            message = _(
                "Column {name} seems to hold results. Agreement is computed from the ratings themselves.",
                name=brief(best.table.name(at)),
            )
            return InputError(
                message, [columns_choice(_("Read it as ratings"), best.options, rated, "rating")]
            )
    return None


def _one_raters_variables(best: Candidate) -> InputError | None:
    """Columns that are not named like raters, beside a lone rater's name or about different things."""
    profile, sample, rated = best.profile, best.profile.sample, best.having("rating")
    is_plain = best.sketch.format == "ratings" and not best.sketch.parts and best.table.has_header
    if not is_plain or len(rated) < 2 or {*rated} & {*profile.chosen} or best.options.raters_in != "auto":
        return None
    names = own_parts([profile.names[at] for at in some(rated)])
    are_slots = profile.says("label")[rated].all() and stock.are_slots(sample, [rated])
    in_series = len({profile.stems[at] for at in rated}) < len(rated)
    if (in_series and not are_slots) or any(words_of(it).hints & {"rater", "given_name"} for it in names):
        return None
    choices = [Choice(_("Each column is a rater"), {"raters_in": "columns"})]
    headers = listing(list(map(best.table.name, rated)))
    lone = profile.says("rater") & (sample.variety == 1) & ~best.model.roles(best.sketch).holds_labels
    may_rate = profile.hints_at("label", "person", "rater")[rated].any() or max(map(len, names)) <= 3
    if are_slots or (lone.any() and not may_rate):
        message = _(
            "These columns seem to be one rater's: {names}. "
            "Add the other raters' rows, or open their files together with this one.",
            names=headers,
        )
        return InputError(message, choices)
    if best.sketch.raters_in == "rows" or not _are_different_things(best, names):
        return None
    message = _(
        "These columns seem to measure different things: {names}. "
        "Agreement compares raters who measure the same thing.",
        names=headers,
    )
    return Question(message, choices)


def _are_different_things(best: Candidate, names: list[str]) -> bool:
    """Qualities are. Other nouns, and measurements that lie apart, may be methods if they go together."""
    sample, rated = best.profile.sample, best.having("rating")
    if 2 * sum(map(names_quality, names)) > len(names):
        return True
    if sum("noun" in words_of(name).hints or names_quality(name) for name in names) > 1:
        return among(sample, rated).mean() <= weights.GO_TOGETHER
    are_measured = sample.numeric[rated].all() and sample.variety[rated].min() > weights.SHORT_SCALE
    if not are_measured or best.profile.hints_at("rater")[rated].any():
        return False
    numbers = sample.number[:, rated]
    are_apart = np.nanmean(numbers, axis=0).var() > np.nanvar(numbers, axis=0).min()
    return bool(are_apart and among(sample, rated).kappa.min() <= weights.GO_TOGETHER)


def _spans(best: Candidate) -> InputError | None:
    """Offsets that differ between the raters of one text are stretches that they marked."""
    if best.sketch.format != "long" or best.profile.chosen:
        return None
    names, keys = {fold(name): at for at, name in enumerate(best.table.names)}, best.model.keys
    for columns in ([names[name] for name in offsets] for offsets in _OFFSETS if offsets <= names.keys()):
        text = [at for at in best.sketch.having("subject") if at not in columns]
        rows = np.bincount(keys.groups([*text, *columns]))
        # Stretches that were marked beforehand are subjects, which everybody labels.
        were_given = rows.min() == rows.max() > 1
        if best.profile.sample.numeric[columns].all() and len(rows) > keys.size(text) and not were_given:
            return InputError(explain.SPANS)
    return None


def _several_cross_tables(best: Candidate) -> InputError | None:
    """The names down the side come again in the headers, once for each table."""
    sketch, profile = best.sketch, best.profile
    side = {fold(name) for at in best.having("subject") for name in profile.key_names(at)}
    is_repeated = side in ({*map(fold, sketch.named(field))} for field in ("variable", "rater"))
    if not (side and is_repeated and sketch.named("variable")) or {*sketch.core} & {*profile.chosen}:
        return None
    message = _("These seem to be several cross-tables side by side. Analyse one table at a time.")
    return Question(message, [columns_choice(_("Read it as ratings"), best.options, sketch.core, "rating")])


def _pooled_variables(best: Candidate) -> InputError | None:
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


def _unnamed_occasions(best: Candidate) -> InputError | None:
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


def _finer_subjects(best: Candidate) -> InputError | None:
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


def _repeated_readings(best: Candidate) -> InputError | None:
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


def _overflowing_row(best: Candidate) -> InputError | None:
    """A separator inside a label pushes a row's last rating beyond the header."""
    table, profile, sample = best.table, best.profile, best.profile.sample
    beyond = max((at + 1 for at in profile.columns if table.names[at]), default=None)
    if table.grid.separator in (None, "tab") or beyond not in profile.free or beyond in profile.chosen:
        return None
    known = np.isin(sample.label[:, beyond], sample.label[:, [at for at in best.sketch.core if at != beyond]])
    rows = sample.rows[sample.present[:, beyond] & known]
    if not len(rows) or sample.filled[beyond] == len(sample):
        return None
    reason = _(
        "This row has more cells than the header. If a label contains the separator, put it in quotes."
    )
    fault = explain.fault_at(
        int(table.grid.lines[rows[0]]), next(filter(None, table.grid.row(rows[0]))), reason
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


def _repeated_subjects(best: Candidate) -> InputError | None:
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
