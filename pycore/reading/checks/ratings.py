"""Doubts that only show once the ratings have been built."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.common.ratings import Ratings
from pycore.reading import explain, weights
from pycore.reading.candidates import Candidate
from pycore.reading.evidence.formulas import adjudication
from pycore.reading.evidence.stock import is_numeric
from pycore.reading.hints import stem
from pycore.reading.labels.notes import slips
from pycore.reading.labels.spelling import fold
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Question
from pycore.reading.wording import brief, columns_choice, listing

_RATERS_CHECKED, _SUBJECTS_CHECKED = 30, 2_000


def about_ratings(best: Candidate, ratings: Ratings) -> InputError | None:
    found = [_free_text(best, ratings)]
    complete = len(ratings.subjects) * len(ratings.raters or ()) * len(ratings.occasions or [""])
    # Only gaps cast doubt on a rater.
    if len(ratings.subject) < complete:
        found += _misspelt_raters(ratings, best.options), _adjudicators(ratings, best.options)
    return next(chain.from_iterable(found), None)


def _free_text(best: Candidate, ratings: Ratings) -> Iterator[InputError]:
    are_numbers = is_numeric(best.profile.sample, list(best.sketch.core))
    if are_numbers or ratings.sets or "rating" in best.profile.chosen.values():
        return
    one_offs = np.count_nonzero(np.bincount(ratings.category) == 1)
    if one_offs > max(weights.MOSTLY_ONE_OFFS * len(ratings.category), 10):
        label = _("Read them as categories all the same")
        yield Question(
            explain.NO_LABELS, [columns_choice(label, best.options, best.having("rating"), "rating")]
        )


def _misspelt_raters(ratings: Ratings, options: ReadingOptions) -> Iterator[InputError]:
    """A rare name, one slip from a common one, that fills that rater's gaps."""
    if ratings.raters is None or ratings.rater is None or len(ratings.raters) > 10 * _RATERS_CHECKED:
        return
    uses = np.bincount(ratings.rater, minlength=len(ratings.raters)).astype(np.float64)
    for typo, name in slips(ratings.raters, uses) if len(set(uses.tolist())) > 1 else ():
        one, other = (ratings.subject[ratings.rater == ratings.raters.index(it)] for it in (typo, name))
        is_apart = stem(typo) != stem(name) and len(name) > 3 and fold(typo) not in map(fold, options.raters)
        if is_apart and (ratings.occasion is not None or not np.isin(one, other).any()):
            same = {"rater_names": {**options.rater_names, typo: name}}
            choices = [
                Choice(_("They are one rater"), same),
                Choice(_("They are two raters"), {"raters": {**options.raters, typo: "rater"}}),
            ]
            yield Question(
                _("The rater {typo} may be a misspelling of {name}.", typo=brief(typo), name=brief(name)),
                choices,
            )


def _adjudicators(ratings: Ratings, options: ReadingOptions) -> Iterator[InputError]:
    """Somebody who rates just where the others differ makes the subjects with most ratings a biased few."""
    if ratings.raters is None or ratings.rater is None or not 2 < len(ratings.raters) <= _RATERS_CHECKED:
        return
    told = set(map(fold, options.raters))
    whole = np.count_nonzero(ratings.per_subject) * len(ratings.occasions or [""])
    suspects = np.flatnonzero(np.bincount(ratings.rater) < whole).tolist()
    some = ratings.select(subjects=np.arange(min(len(ratings.subjects), _SUBJECTS_CHECKED)))
    for at in suspects:
        name = ratings.raters[at]
        # The more raters have gaps, the likelier it is that one of them seems to adjudicate by chance.
        needed = weights.CLOSE * (1 + math.log(len(suspects)))
        if fold(name) not in told and adjudication(some, at) > needed:
            message = _(
                "{name} rated only subjects on which the others differ, as an adjudicator does.",
                name=brief(name),
            )
            labels = {
                "ignored": _("Leave out {names}", names=listing([name])),
                "rater": _("{name} is a rater like the others", name=brief(name)),
            }
            yield Question(
                message,
                [Choice(it, {"raters": {**options.raters, name: role}}) for role, it in labels.items()],
            )
