"""One variable's entries into ratings, with whatever makes them unfit for analysis."""

from dataclasses import replace
from functools import cache

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _, ngettext
from pycore.common.ratings import Codes, Floats, Level, Ratings
from pycore.reading.labels.categories import Categories, categorize
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.notes import (
    as_missing,
    label_notes,
    lone_raters,
    ticks,
    unclear_thousands,
    words_among_numbers,
)
from pycore.reading.labels.options import LabelOptions
from pycore.reading.labels.scales import are_measurements, known_order
from pycore.reading.load.grid import Indices, Mask
from pycore.reading.load.limits import LIMITS
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Note, Variable
from pycore.reading.wording import at_row, brief, listing, uneven_choice


def make_variable(name: str, entries: Entries, options: ReadingOptions) -> Variable:
    labels = options.variables.get(name, options.labels)
    uses = np.bincount(entries.spelling, entries.count, len(entries.spellings)).astype(np.float64)
    categories = categorize(entries.spellings, uses, labels, declared=entries.declared)
    category = categories.of_spelling[entries.spelling]
    uneven = _uneven_totals(entries, options)
    kept = category >= 0
    conflict = _drop_repeats(entries, category, kept, categories.names, options)
    ratings = _ratings(entries, category, kept, categories, labels)
    used = np.bincount(ratings.category, ratings.count, len(categories.names)).astype(np.float64)
    notes = entries.notes
    if over_limit := _over_limit(ratings):
        return Variable(name, None, problem=over_limit, notes=tuple(notes))
    if ratings.continuous:
        categories = categories._replace(merged={})
    notes += label_notes(categories, used, labels)
    notes += lone_raters(ratings) + ticks(ratings)
    order = known_order(ratings.categories) if ratings.values is None else ()
    problem = (
        entries.problem
        or conflict
        or uneven
        or _too_few(ratings)
        or _unclear_numbers(entries, labels)
        or _off_scale(ratings, entries, categories, used, labels, order)
    )
    suggested = _suggested_level(ratings, bool(order))
    lines = entries.lines.tolist()
    return Variable(
        name,
        ratings,
        lines,
        problem,
        entries.bad_rows,
        tuple(notes),
        suggested,
        order if len(order) > 2 or ratings.level != "nominal" else (),
    )


def _ratings(
    entries: Entries, category: Codes, kept: Mask, categories: Categories, labels: LabelOptions
) -> Ratings:
    chosen = slice(None) if kept.all() else kept
    subject, category = entries.subject[chosen], category[chosen]
    numbers = categories.numbers
    values: tuple[float, ...] | None = None
    if numbers is not None and numbers == sorted(numbers):
        values = tuple(numbers)
    elif len(categories.names) == 1 or (labels.order and not categories.unordered):
        values = tuple(map(float, range(1, len(categories.names) + 1)))
    continuous = (
        values is not None
        and not (entries.declared or labels.order)
        and (len(values) > LIMITS.categories or are_measurements(np.array(values), subject, category))
    )
    level = "interval" if continuous and labels.level in (None, "nominal") else labels.level or "nominal"
    ratings = Ratings(
        entries.subjects,
        tuple(categories.names),
        subject,
        category,
        count=None if entries.count is None else entries.count[chosen],
        level=level if values is not None else "nominal",
        values=values,
        continuous=continuous,
    )
    if entries.raters is None or entries.rater is None:
        return ratings
    # Somebody who rated nothing in this variable is not one of its raters.
    rater = entries.rater[chosen]
    active = np.zeros(len(entries.raters), np.bool_)
    active[rater] = True
    if not active.all():
        rater = (np.cumsum(active) - 1).astype(np.int32)[rater]
    raters = tuple(name for name, rated in zip(entries.raters, active.tolist(), strict=True) if rated)
    return replace(ratings, raters=raters, rater=rater)


def _uneven_totals(entries: Entries, options: ReadingOptions) -> InputError | None:
    """A row of counts that sums differently is probably mistyped. One without any count is just not rated."""
    if entries.count is None or not entries.declared or options.allow_uneven:
        return None
    tally = Ratings(entries.subjects, (), entries.subject, entries.spelling, count=entries.count)
    totals, usual = tally.per_subject, tally.usual_number
    rows = np.flatnonzero((totals != usual) & (totals > 0)).tolist() if usual else []
    reason = cache(
        lambda total: _(
            "The counts add up to {total}, but most rows add up to {usual}.", total=int(total), usual=usual
        )
    )
    entries.bad_rows = dict(zip(rows, map(reason, totals[rows].tolist()), strict=True)) | entries.bad_rows
    return InputError(_first_of(entries, rows), [uneven_choice()]) if rows else None


def _first_of(entries: Entries, subjects: list[int], line: int | None = None) -> Message:
    first, *others = subjects
    message = at_row(line or int(entries.lines[first]), entries.subjects[first], entries.bad_rows[first])
    if not others:
        return message
    names = listing([entries.subjects[at] for at in others[:10]], len(others))
    return _("{problem} Other subjects with such a problem: {subjects}.", problem=message, subjects=names)


def _drop_repeats(
    entries: Entries, category: Codes, kept: Mask, names: list[str], options: ReadingOptions
) -> InputError | None:
    """Leave in `kept` one rating for each rater and subject, and ask if their labels differ."""
    if entries.entry_lines is None or entries.rater is None or entries.raters is None:
        return None
    keys = (entries.subject.astype(np.int64) * len(entries.raters) + entries.rater)[kept]
    ordered = np.sort(keys)
    repeated = ordered[1:] == ordered[:-1]
    if not repeated.any():
        return None
    order: Indices = np.flatnonzero(kept)[np.argsort(keys, kind="stable")]
    earlier, later = order[:-1][repeated], order[1:][repeated]
    kept[earlier if options.duplicates == "last" else later] = False
    differ = category[earlier] != category[later]
    if options.duplicates != "ask" or not differ.any():
        message = ngettext(
            "{n} repeated rating was left out.", "{n} repeated ratings were left out.", len(later)
        )
        entries.notes.append(Note("ignored", message))
        return None
    subjects, firsts = np.unique(entries.subject[later[differ]], return_index=True)
    for subject, one, other in zip(
        subjects.tolist(), earlier[differ][firsts], later[differ][firsts], strict=True
    ):
        entries.bad_rows[subject] = _(
            "{rater} gave this subject two labels: "
            "{first} on line {first_line} and {second} on line {second_line}.",
            rater=brief(entries.raters[entries.rater[one]]),
            first=brief(names[category[one]]),
            first_line=str(entries.entry_lines[one]),
            second=brief(names[category[other]]),
            second_line=str(entries.entry_lines[other]),
        )
    choices = [
        Choice(_("Use the first"), {"duplicates": "first"}),
        Choice(_("Use the last"), {"duplicates": "last"}),
    ]
    line = int(entries.entry_lines[later[differ][0]])
    return InputError(_first_of(entries, subjects.tolist(), line), choices)


def _over_limit(ratings: Ratings) -> InputError | None:
    if len(ratings.raters or ()) > LIMITS.raters:
        return InputError(_("The table has more than the limit of {limit} raters.", limit=LIMITS.raters))
    if len(ratings.categories) > LIMITS.categories and not ratings.continuous:
        return InputError(
            _("The table has more than the limit of {limit} categories.", limit=LIMITS.categories)
        )
    return None


def _too_few(ratings: Ratings) -> InputError | None:
    comparable = np.count_nonzero(ratings.per_subject >= 2)
    if comparable >= 2:
        return None
    if not len(ratings.subject):
        return InputError(_("There are no ratings to read."))
    if ratings.raters is not None and len(ratings.raters) == 1:
        return InputError(_("Only one rater was found. Agreement needs the ratings of at least two raters."))
    if comparable:
        return InputError(
            _("Only one subject has two or more ratings. Agreement needs at least two such subjects.")
        )
    return InputError(
        _("No subject has more than one rating. Agreement needs at least two raters for a subject.")
    )


def _unclear_numbers(entries: Entries, labels: LabelOptions) -> InputError | None:
    spelling = None if labels.keep or labels.rename else unclear_thousands(entries.spellings)
    if spelling is None:
        return None
    reason = _(
        "{value} could have a decimal mark or a thousands separator. "
        "Write the numbers without thousands separators.",
        value=spelling,
    )
    return InputError(_where(entries, [it.strip() for it in entries.spellings].index(spelling), reason))


def _where(entries: Entries, spelling: int, reason: Message) -> Message:
    """The reason, with the first row that uses the spelling."""
    for entry in np.flatnonzero(entries.spelling == spelling)[:1].tolist():
        subject = int(entries.subject[entry])
        line = entries.lines[subject] if entries.entry_lines is None else entries.entry_lines[entry]
        entries.bad_rows[subject] = reason
        return at_row(int(line), entries.subjects[subject], reason)
    return reason


def _off_scale(
    ratings: Ratings,
    entries: Entries,
    categories: Categories,
    used: Floats,
    labels: LabelOptions,
    order: tuple[str, ...],
) -> InputError | None:
    """Why the labels cannot be used at the chosen level."""

    def first_use(name: str, reason: Message) -> Message:
        spellings = np.flatnonzero(categories.of_spelling == ratings.categories.index(name))
        return _where(entries, int(spellings[0]) if len(spellings) else -1, reason)

    if ratings.values is not None:
        if labels.level == "ratio" and ratings.values[0] < 0:
            reason = _(
                "{value} is negative, which the ratio level does not allow.", value=ratings.categories[0]
            )
            return InputError(
                first_use(ratings.categories[0], reason),
                [Choice(_("Use the interval level"), {"level": "interval"})],
            )
        return None
    words = words_among_numbers(ratings.categories, used)
    if labels.level in (None, "nominal") and not (words and len(ratings.categories) > 50):
        return None
    if left_out := categories.unordered:
        reason = _("The order of the categories leaves out {labels}.", labels=listing(left_out))
        return InputError(first_use(left_out[0], reason), [as_missing(left_out, labels)])
    if words:
        reason = _("{value} is not a number, unlike the other ratings.", value=brief(words[0]))
        return InputError(first_use(words[0], reason), [as_missing(words, labels)])
    order = order or (ratings.categories if entries.declared else ())
    message = _(
        "This level needs the categories in order, from lowest to highest: {labels}.",
        labels=listing(order or ratings.categories),
    )
    choices = (
        [Choice(_("Use the order {order}", order=" < ".join(map(brief, order))), {"order": list(order)})]
        if order
        else []
    )
    return InputError(
        message, [*choices, Choice(_("Treat the categories as unordered"), {"level": "nominal"})]
    )


def _suggested_level(ratings: Ratings, has_known_order: bool) -> Level | None:
    if ratings.level != "nominal" or len(ratings.categories) < 3:
        return None
    if ratings.values is None:
        return "ordinal" if has_known_order else None
    if len(ratings.values) > 20 and not any(value % 1 for value in ratings.values):
        return None  # codes: scores as many as these would have been found continuous
    return "interval" if len(ratings.values) > 11 or any(value % 1 for value in ratings.values) else "ordinal"
