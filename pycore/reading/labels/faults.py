"""Whatever makes a variable's ratings unfit for analysis, and the questions that its labels raise."""

from functools import cache

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.common.ratings import Ratings
from pycore.reading.labels.categories import Categories
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.notes import as_missing, codes_among_words, unclear_thousands, words_among_numbers
from pycore.reading.labels.options import LabelOptions
from pycore.reading.load.limits import LIMITS
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Question
from pycore.reading.wording import at_row, brief, listing, uneven_choice


def uneven_totals(entries: Entries, options: ReadingOptions) -> InputError | None:
    """A row of counts that sums differently is probably mistyped. One without any count is just not rated."""
    if entries.count is None or not entries.declared or options.allow_uneven:
        return None
    occasions = len(entries.occasions or "1")
    row = entries.subject if entries.occasion is None else entries.subject * occasions + entries.occasion
    tally = Ratings(
        [""] * (len(entries.subjects) * occasions), (), row, entries.spelling, count=entries.count
    )
    totals, usual = tally.per_subject, tally.usual_number
    uneven = np.flatnonzero((totals != usual) & (totals > 0) & (usual > 0))
    rows = (uneven // occasions).tolist()
    reason = cache(
        lambda total: _(
            "The counts add up to {total}, but most rows add up to {usual}.", total=int(total), usual=usual
        )
    )
    entries.bad_rows = dict(zip(rows, map(reason, totals[uneven].tolist()), strict=True)) | entries.bad_rows
    return InputError(first_of(entries, rows), [uneven_choice()]) if rows else None


def first_of(entries: Entries, subjects: list[int], line: int | None = None) -> Message:
    first, *others = subjects
    message = at_row(line or int(entries.lines[first]), entries.subjects[first], entries.bad_rows[first])
    if not others:
        return message
    names = listing([entries.subjects[at] for at in others[:10]], len(others))
    return _("{problem} Other subjects with such a problem: {subjects}.", problem=message, subjects=names)


def over_limit(ratings: Ratings, categories: Categories) -> InputError | None:
    if len(ratings.raters or ()) > LIMITS.raters:
        return InputError(_("The table has more than the limit of {limit} raters.", limit=LIMITS.raters))
    if len(categories.names) > LIMITS.categories and not ratings.continuous:
        return InputError(
            _("The table has more than the limit of {limit} categories.", limit=LIMITS.categories)
        )
    return None


def too_few(ratings: Ratings) -> InputError | None:
    reference = ratings.reference.category >= 0 if ratings.reference else 0
    comparable = np.count_nonzero(ratings.per_subject + reference >= 2)
    if comparable >= 2:
        return None
    if not len(ratings.subject):
        return InputError(_("There are no ratings to read."))
    if (
        ratings.raters is not None
        and len(ratings.raters) == 1
        and not (ratings.reference or ratings.occasions)
    ):
        return InputError(_("Only one rater was found. Agreement needs the ratings of at least two raters."))
    if comparable:
        return InputError(
            _("Only one subject has two or more ratings. Agreement needs at least two such subjects.")
        )
    return InputError(
        _("No subject has more than one rating. Agreement needs at least two raters for a subject.")
    )


def unclear_numbers(entries: Entries, labels: LabelOptions) -> InputError | None:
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


def off_scale(
    ratings: Ratings,
    entries: Entries,
    categories: Categories,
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
    words = words_among_numbers(ratings.categories, categories.uses)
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
    return Question(message, [*choices, Choice(_("Treat the categories as unordered"), {"level": "nominal"})])


def doubtful_lists(entries: Entries, parts: list[list[str]]) -> InputError:
    lists = [f"“{text}”" for text, labels in zip(entries.spellings, parts, strict=True) if len(labels) > 1]
    return Question(
        _("Do these cells hold several labels each: {labels}?", labels=listing(lists)),
        [sets_choice(), Choice(_("Each cell is one label"), {"level": "nominal"})],
    )


def sets_choice() -> Choice:
    return Choice(_("A rating can hold several labels"), {"level": "sets"})


def doubtful_codes(categories: Categories, labels: LabelOptions) -> InputError | None:
    declared = {*labels.keep, *labels.order, *labels.categories}
    if not (codes := [code for code in codes_among_words(categories.names) if code not in declared]):
        return None
    message = _("The other labels are words. Does this code mean no rating: {labels}?", labels=listing(codes))
    keep = Choice(_("Count {label} as a category", label=listing(codes)), {"keep": [*labels.keep, *codes]})
    return Question(message, [as_missing(codes, labels), keep])
