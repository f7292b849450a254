"""What the user should know about a variable's labels."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from pycore.common.errors import Choice
from pycore.common.messages import _, ngettext
from pycore.common.ratings import Floats, Ratings
from pycore.reading.labels.categories import Categories
from pycore.reading.labels.entries import FEW_ENTRIES
from pycore.reading.labels.options import LabelOptions
from pycore.reading.labels.scales import is_scale_word
from pycore.reading.labels.spelling import fold, meaning, plain_number, without_accents
from pycore.reading.results import Note
from pycore.reading.wording import NAMED, brief, listing

_DIGITS = re.compile(r"\d+")
_THOUSANDS_OR_DECIMALS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_USUAL_MISSING_CODES = {9.0, 77, 88, 98, 99, 888, 999, 9999, -8, -9, -77, -88, -98, -99, -999}


def label_notes(categories: Categories, options: LabelOptions) -> Iterator[Note]:
    yield from _merges(categories, options)
    if marks := list(dict.fromkeys(mark.strip() for mark in categories.marks)):
        message = _("These marks were read as no rating: {marks}.", marks=listing(marks))
        keep = [
            Choice(_("Count {label} as a category", label=it), {"keep": [*options.keep, it]}) for it in marks
        ]
        yield Note("missing", message, tuple(keep[:NAMED]))
    if categories.numbers is None:
        yield from _typos(categories.names, categories.uses, options)
        suspects = words_among_numbers(categories.names, categories.uses)
    else:
        suspects = _far_codes(categories.numbers)
    if suspects := [label for label in suspects if label not in options.keep]:
        message = _(
            "These labels were counted as categories, but they may mean no rating: {labels}.",
            labels=listing(suspects),
        )
        yield Note("doubt", message, (as_missing(suspects, options),))


def _merges(categories: Categories, options: LabelOptions) -> Iterator[Note]:
    merges = list(categories.merged.items())
    for name, spellings in merges[:NAMED]:
        shown = listing([f"“{it[:50]}”".replace(" ”", "␣”").replace("“ ", "“␣") for it in spellings])
        message = _("These spellings were read as {label}: {spellings}.", label=brief(name), spellings=shown)
        yield Note("merged", message, (Choice(_("Keep them apart"), {"keep": [*options.keep, *spellings]}),))
    if rest := merges[NAMED:]:
        message = ngettext(
            "Spellings were merged in {n} more category.",
            "Spellings were merged in {n} more categories.",
            len(rest),
        )
        spellings = [spelling for _name, group in rest[:1000] for spelling in group]
        yield Note("merged", message, (Choice(_("Keep them apart"), {"keep": [*options.keep, *spellings]}),))


def slips(names: Sequence[str], uses: Floats) -> Iterator[tuple[str, str]]:
    """Each rare name that is one slip of the finger, or only accents, away from a common one, with that."""
    nearest: dict[str, int] = {}
    for at in sorted(range(len(names)), key=lambda at: -uses[at]):
        word = without_accents(fold(names[at]))
        if not uses[at] or len(word) > 60:
            continue
        forms = [word, *(word[:cut] + word[cut + 1 :] for cut in range(len(word)) if len(word) > 2)]
        for other in dict.fromkeys(nearest[form] for form in forms if form in nearest):
            same = without_accents(fold(names[other])) == word
            rare = uses[at] <= max(1, uses[other] / 5) < uses[other] and not is_scale_word(word)
            if (same or rare) and _DIGITS.findall(word) == _DIGITS.findall(names[other]):
                yield names[at], names[other]
                break
        for form in forms:
            nearest.setdefault(form, at)


def _typos(names: list[str], uses: Floats, options: LabelOptions) -> Iterator[Note]:
    for typo, label in islice((pair for pair in slips(names, uses) if pair[0] not in options.keep), NAMED):
        message = _(
            "{typo} may be a misspelling of {label}. They were counted apart.", typo=typo, label=label
        )
        yield Note("doubt", message, (Choice(_("Merge them"), {"rename": {**options.rename, typo: label}}),))


def ticks(ratings: Ratings) -> list[Note]:
    """One label and many gaps is how people tick what applies."""
    cells = len(ratings.subjects) * len(ratings.raters or ())
    if len(ratings.categories) != 1 or len(ratings.subject) >= 0.9 * cells:
        return []
    return [Note("doubt", _("Empty cells were read as no rating. If they mean “no”, fill them in."))]


def gaps_among_sets(ratings: Ratings) -> list[Note]:
    """Raters who find no code that applies often just leave the cell empty."""
    cells = len(ratings.subjects) * len(ratings.raters or ())
    if ratings.sets is None or () in ratings.sets.members[:1] or len(ratings.subject) >= cells:
        return []
    return [Note("missing", _("Empty cells were read as not rated. Where no code applies, write “none”."))]


def lone_raters(ratings: Ratings) -> list[Note]:
    """Raters who share no label with anybody, as when one writes Y and N for yes and no."""
    if ratings.raters is None or ratings.rater is None or ratings.continuous or ratings.sets:
        return []
    gave = np.zeros((len(ratings.raters), len(ratings.categories)), np.bool_)
    for entries in (slice(FEW_ENTRIES), slice(None)):
        gave[ratings.rater[entries], ratings.category[entries]] = True
        alone = ~(gave & (gave.sum(axis=0) > 1)).any(axis=1)
        if not alone.any():
            return []
    alone &= np.bincount(ratings.rater) > 3
    names = [ratings.raters[at] for at in np.flatnonzero(alone).tolist()]
    message = _(
        "These raters use none of the others' labels. Check that all use the same codes: {raters}.",
        raters=listing(names),
    )
    return [Note("doubt", message)] if names and len(ratings.raters) > 1 else []


def as_missing(labels: list[str], options: LabelOptions) -> Choice:
    label = _("Read {labels} as no rating", labels=listing(labels))
    return Choice(label, {"missing": [*options.missing, *labels]})


def words_among_numbers(names: Sequence[str], uses: Floats) -> list[str]:
    """The few labels that keep a variable from being numeric."""
    words = [at for at, name in enumerate(names) if not name.lstrip("-").replace(".", "", 1).isdecimal()]
    few = (
        len(words) <= NAMED
        and sum(uses[at] for at in words) < 0.2 * sum(uses)
        and len(names) > len(words) + 1
    )
    return [names[at] for at in words] if few else []


def codes_among_words(names: Sequence[str]) -> list[str]:
    """Codes such as 99, where every other label is a word."""
    codes = [name for name in names if meaning(name) in _USUAL_MISSING_CODES - {9}]
    words = [name for name in names if not _DIGITS.search(name)]
    return codes if len(words) > 1 and len(words) + len(codes) == len(names) else []


def _far_codes(numbers: list[float]) -> list[str]:
    """Codes such as 99, far from the rest of the scale."""
    scale = [number for number in numbers if number not in _USUAL_MISSING_CODES]
    if not 0 < len(scale) < len(numbers) or (high := max(scale)) < 0:
        return []
    low, codes = min(scale[0], 0), sorted(_USUAL_MISSING_CODES.intersection(numbers))
    return [plain_number(code) for code in codes if code > 1.5 * high + 1 or code < low - high - 1]


def unclear_thousands(spellings: Sequence[str]) -> str | None:
    """A number such as 1,250 among whole numbers in the hundreds, where the mark may not be a decimal one."""
    marked = [it for it in map(str.strip, spellings[:5000]) if "," in it or "." in it]
    hundreds = any(len(it) == 3 and it.isdecimal() for it in spellings[:5000])
    return marked[0] if marked and hundreds and all(map(_THOUSANDS_OR_DECIMALS.fullmatch, marked)) else None
