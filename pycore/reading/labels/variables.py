"""One variable's entries into its ratings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pycore.common.arrays import gathered
from pycore.common.errors import InputError
from pycore.common.ratings import Codes, Floats, Level, Ratings, Reference
from pycore.reading.labels import faults
from pycore.reading.labels.categories import Categories, categorize
from pycore.reading.labels.entries import FEW_ENTRIES, Entries
from pycore.reading.labels.lists import Lists, find_lists
from pycore.reading.labels.notes import gaps_among_sets, label_notes, lone_raters, ticks
from pycore.reading.labels.options import LabelOptions
from pycore.reading.labels.repeats import drop_repeats, repeats
from pycore.reading.labels.scales import are_measurements, known_order
from pycore.reading.load.grid import Mask, distinct
from pycore.reading.load.limits import LIMITS
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Variable


def make_variable(name: str, entries: Entries, options: ReadingOptions) -> Variable:
    labels = options.variables.get(name, options.labels)
    uses = np.bincount(entries.spelling, entries.count, len(entries.spellings)).astype(np.float64)
    if entries.reference:
        uses += np.bincount(entries.reference.category + 1, minlength=len(uses) + 1)[1:]
    lists = _lists(entries, uses, labels)
    if lists.verdict == "yes":
        parts = lists.parts or [[spelling] if spelling else [] for spelling in entries.spellings]
        return _of_sets(name, entries, parts, uses, options)
    if lists.verdict == "no" and lists.parts:
        entries.spellings = ["".join(parts) for parts in lists.parts]
    categories = categorize(entries.spellings, uses, labels, declared=entries.declared)
    category = gathered(categories.of_spelling, entries.spelling)
    kept = category >= 0
    conflict = drop_repeats(entries, category, kept, categories.names.__getitem__, options)
    ratings = _ratings(entries, category, kept, categories.names, categories.of_spelling)
    ratings = _on_scale(ratings, entries, categories, labels)
    order = known_order(ratings.categories) if ratings.values is None else ()
    uneven = faults.uneven_totals(entries, options)
    problem = (
        entries.problem
        or conflict
        or uneven
        or faults.too_few(ratings)
        or (faults.doubtful_lists(entries, lists.parts or []) if lists.verdict == "maybe" else None)
        or faults.unclear_numbers(entries, labels)
        or (None if entries.declared else faults.doubtful_codes(categories, labels))
        or faults.off_scale(ratings, entries, categories, labels, order)
    )
    return _variable(name, entries, ratings, categories, labels, problem)._replace(
        suggested_level=_suggested_level(ratings, bool(order)),
        suggested_order=order if len(order) > 2 or ratings.level != "nominal" else (),
    )


def _lists(entries: Entries, uses: Floats, labels: LabelOptions) -> Lists:
    if entries.sets:
        return Lists("yes")
    if entries.declared and labels.level != "sets":
        return Lists("no")
    if labels.level == "sets" and len(repeats(entries, np.ones(len(entries.subject), np.bool_))[0]):
        # The rows make the sets, so a comma in a cell is more likely part of its label.
        lists = find_lists(entries.spellings, uses, told=False)
        return Lists("yes", None if lists.verdict == "maybe" else lists.parts)
    lists = find_lists(entries.spellings, uses, told=labels.level == "sets")
    is_settled = labels.level not in (None, "sets") or (labels.order and lists.verdict == "maybe")
    return Lists("no") if is_settled and lists.verdict != "no" else lists


def _of_sets(
    name: str, entries: Entries, parts: list[list[str]], uses: Floats, options: ReadingOptions
) -> Variable:
    from pycore.reading.labels.sets import occurring, sets_of, united

    labels = options.variables.get(name, options.labels)
    sets = sets_of(entries.spellings, parts, uses, labels)
    category = sets.of_spelling[entries.spelling]
    kept = category >= 0
    conflict = None
    if entries.sets or (labels.level == "sets" and options.duplicates == "ask"):
        earlier, later = repeats(entries, kept)
        sets = united(sets, category, earlier, later)
        kept[earlier] = False
    else:
        conflict = drop_repeats(entries, category, kept, sets.name, options)
    reference = _reference(entries, sets.of_spelling)
    sets, place = occurring(
        sets, np.append(category[kept], reference.category if reference else category[:0])
    )
    ratings = _ratings(entries, place[category], kept, sets.names(), place[sets.of_spelling])
    ratings = replace(ratings, level="sets", sets=sets.label_sets())
    entries.notes += sets.notes
    problem = entries.problem or conflict or faults.uneven_totals(entries, options) or faults.too_few(ratings)
    return _variable(name, entries, ratings, sets.labels, labels, problem)


def _variable(
    name: str,
    entries: Entries,
    ratings: Ratings,
    categories: Categories,
    labels: LabelOptions,
    problem: InputError | None,
) -> Variable:
    if over_limit := faults.over_limit(ratings, categories):
        return Variable(name, None, problem=over_limit, notes=tuple(entries.notes))
    if ratings.continuous:
        categories = categories._replace(merged={}, labels=())
    notes = (
        *entries.notes,
        *label_notes(categories, labels),
        *lone_raters(ratings),
        *ticks(ratings),
        *gaps_among_sets(ratings),
    )
    return Variable(name, ratings, entries.lines, problem, entries.bad_rows, notes, labels=categories.labels)


def _ratings(entries: Entries, category: Codes, kept: Mask, names: list[str], of_spelling: Codes) -> Ratings:
    chosen = slice(None) if kept.all() else kept
    raters, rater = _in_use(entries.raters, entries.rater, chosen)
    occasions, occasion = _in_use(entries.occasions, entries.occasion, chosen)
    if len(occasions or ()) < 2:
        occasions = occasion = None
    return Ratings(
        entries.subjects,
        tuple(names),
        entries.subject[chosen],
        category[chosen],
        raters,
        rater,
        count=None if entries.count is None else entries.count[chosen],
        occasions=occasions,
        occasion=occasion,
        reference=_reference(entries, of_spelling),
        subgroup=entries.subgroup,
        cluster=entries.cluster,
    )


def _reference(entries: Entries, of_spelling: Codes) -> Reference | None:
    if entries.reference is None:
        return None
    category = np.append(of_spelling, np.int32(-1))[entries.reference.category]
    return entries.reference._replace(category=category) if (category >= 0).any() else None


def _in_use(
    names: Sequence[str] | None, codes: Codes | None, chosen: Mask | slice
) -> tuple[tuple[str, ...] | None, Codes | None]:
    """Somebody who rated nothing in this variable is not one of its raters, and likewise an occasion."""
    if names is None or codes is None:
        return None, None
    codes = codes[chosen]
    if np.bincount(codes[:FEW_ENTRIES], minlength=len(names)).all():
        return tuple(names), codes
    found, index = distinct(codes)
    return tuple(names[at] for at in found.tolist()), index


def _on_scale(ratings: Ratings, entries: Entries, categories: Categories, labels: LabelOptions) -> Ratings:
    numbers = categories.numbers
    if numbers is not None and numbers == sorted(numbers):
        values = tuple(numbers)
    elif len(categories.names) == 1 or (labels.order and not categories.unordered):
        values = tuple(map(float, range(1, len(categories.names) + 1)))
    else:
        return ratings
    continuous = not (entries.declared or labels.order) and (
        len(values) > LIMITS.categories
        or (
            labels.level != "nominal"
            and are_measurements(np.array(values), ratings.subject, ratings.category)
        )
    )
    level = "interval" if continuous and labels.level in (None, "nominal") else labels.level or "nominal"
    return replace(ratings, level=level, values=values, continuous=continuous)


def _suggested_level(ratings: Ratings, has_known_order: bool) -> Level | None:
    if ratings.level != "nominal" or len(ratings.categories) < 3:
        return None
    if ratings.values is None:
        return "ordinal" if has_known_order else None
    if len(ratings.values) > 20 and not any(value % 1 for value in ratings.values):
        return None  # codes: scores as many as these would have been found continuous
    return "interval" if len(ratings.values) > 11 or any(value % 1 for value in ratings.values) else "ordinal"
