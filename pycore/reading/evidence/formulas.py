"""Columns that a formula made from the ratings beside them."""

from collections.abc import Iterator, Sequence

import numpy as np

from pycore.common.ratings import Codes, Floats, Ratings
from pycore.reading import weights
from pycore.reading.sample import Sample

_SOURCES = 30


def arithmetic(sample: Sample, column: int, sources: Sequence[int], *, is_expected: bool) -> float:
    """For a sum, a mean, a spread or a verdict on agreement, from the rows in which no rater says that.

    After one computed column another `is_expected`, even if it keeps to the raters' labels.
    """
    rows = sample.present[:, column] & (sample.present[:, sources].sum(axis=1) > 1)
    own, labels = sample.label[rows, column], sample.label[rows][:, sources]
    apart = np.count_nonzero((labels != own[:, None]).all(axis=1)) + 2 * is_expected
    if apart < 2 or not len(own):
        return 0
    top = _votes(labels[:, :_SOURCES]).max(axis=1)
    unanimous = top == np.count_nonzero(labels[:, :_SOURCES], axis=1)
    flags = set(zip(unanimous.tolist(), own.tolist(), strict=True))
    is_flag = (
        len(flags) == len({label for _agreed, label in flags}) == 2
        and 0 < unanimous.sum() < len(own)
        and apart > 3
    )
    number, numbers = sample.values[own], sample.values[labels]
    fits = is_flag or bool((number == top).all())
    if not fits and not np.isnan(number).any():
        # A constant beside the raters, such as the top of the scale, may have been left out.
        varies = sample.variety[sources] > 1
        varied = [numbers[:, varies]] if 1 < varies.sum() < len(sources) else []
        fits = any(
            (abs(number - formula) <= slack).all()
            for block in (numbers, *varied)
            if (~np.isnan(block)).sum(axis=1).min() > 1
            for formula, slack in _formulas(block)
        )
    return weights.FORMULA_ROW * apart * fits


def _formulas(numbers: Floats) -> Iterator[tuple[Floats, float]]:
    rated = (~np.isnan(numbers)).sum(axis=1)
    total, span = np.nansum(numbers, axis=1), np.fmax.reduce(numbers, 1) - np.fmin.reduce(numbers, 1)
    # Rounding may explain a difference only where the raters differ by much more.
    slack = weights.ROUNDING if span.max() > 6 * weights.ROUNDING else 1e-9
    yield total, 1e-9
    yield span, 1e-9
    yield total / rated, slack
    yield _median(numbers), 1e-9
    squares = np.nansum((numbers - (total / rated)[:, None]) ** 2, axis=1)
    for divisor in (rated, rated - 1):
        yield squares / divisor, slack
        yield np.sqrt(squares / divisor), slack
    # How many gave a high rating, as for an index of content validity.
    for least in sorted({*numbers[~np.isnan(numbers)].tolist()})[1:][-weights.SHORT_SCALE :]:
        high = (numbers >= least).sum(axis=1)
        yield from ((high, 0), (high / rated, weights.ROUNDING), (100 * high / rated, 1), (high // rated, 0))


def majority(sample: Sample, column: int, sources: Sequence[int]) -> float:
    """For a majority or a median, which a very good rater gives too: how often the others fail to give it."""
    rows = sample.present[:, column] & (sample.present[:, sources].sum(axis=1) > 1)
    labels = sample.label[rows][:, [*sources[:_SOURCES], column]]
    if not len(labels):
        return 0
    votes = _votes(labels)
    outvoted = ((labels > 0) & (votes < votes.max(axis=1, keepdims=True))).sum(axis=0)
    numbers = sample.values[labels]
    if len(sources) > 2 and (~np.isnan(numbers)).sum(axis=1).min() > 1 and outvoted[-1]:
        outvoted = (abs(numbers - _median(numbers[:, :-1])[:, None]) > 0).sum(axis=0)
    # The best of the others shows how seldom a rater can be outvoted.
    return 0 if outvoted[-1] else float(outvoted[:-1].min())


def _median(numbers: Floats) -> Floats:
    rated = (~np.isnan(numbers)).sum(axis=1)
    middles = np.column_stack([(rated - 1) // 2, rated // 2])
    return np.asarray(np.take_along_axis(np.sort(numbers), middles, axis=1).mean(axis=1))


def _votes(labels: Codes) -> Codes:
    """For each rating, how many in its row are the same."""
    return np.asarray((labels[:, :, None] == labels[:, None, :]).sum(axis=2) * (labels > 0))


def adjudication(ratings: Ratings, rater: int) -> float:
    """That a rater was called in where the others differ, against having gaps that fall blindly."""
    size, own, others = len(ratings.subjects), ratings.rater == rater, ratings.rater != rater
    subject, category = ratings.subject[others], ratings.category[others]
    last = np.zeros(size, np.int32)
    last[subject] = category
    disputed = np.bincount(subject[last[subject] != category], minlength=size) > 0
    # Where fewer than two others rated, nothing was there to settle.
    compared = np.bincount(subject, minlength=size) > 1
    rated = np.bincount(ratings.subject[own], minlength=size) > 0
    counted = compared | rated
    if not (rated & disputed).any() or rated[counted].all():
        return 0
    called = np.where(disputed, *weights.CALLED_IN)[counted]
    rated, blind = rated[counted], rated[counted].mean()
    return float(np.log(np.where(rated, called / blind, (1 - called) / (1 - blind))).sum())
