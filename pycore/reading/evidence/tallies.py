"""How probable a block of numbers is as counts per category, against as ratings."""

import math

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading import weights

#: Of the Dirichlet distribution from which a subject's shares are drawn: from near unanimity to chance.
_CONCENTRATIONS = (0.3, 1.5, 8.0, 100.0)
_SKILLS = (0.5, 0.8)
_MOST_LABELS = 40
_NORMAL = math.sqrt(2 * math.pi * math.e)


def counts_against_ratings(numbers: Floats) -> float:
    """Counts keep to one total while their cells vary. NaN is an empty cell."""
    numbers = numbers[~np.isnan(numbers).all(axis=1)]
    cells = np.nan_to_num(numbers)
    faulty = ((cells < 0) | (cells % 1 > 0)).any(axis=1)
    if 3 * faulty.sum() > len(cells):
        # Shares are then refused as counts, rather than taken for ratings.
        are_shares = len(cells) > 3 and cells.var(axis=0).sum() > 100 * cells.sum(axis=1).var()
        return weights.MOST_COUNTS if are_shares else -math.inf
    numbers, cells = numbers[~faulty], cells[~faulty]
    if cells.max(initial=0) < 2:
        return -math.inf
    odds = (
        _as_counts(cells)
        - _as_ratings(numbers)
        + weights.HAS_ZEROS * (numbers == 0).any()
        + weights.NO_ZEROS * cells.all()
    )
    # A row of equal numbers is what raters who agree give, whatever its total.
    flat = np.count_nonzero(cells.min(axis=1) == cells.max(axis=1))
    most = weights.EACH_TOTAL * (len(cells) - 3 * int(flat) / 2)
    if totals_scatter(cells):
        # Every category is hardly chosen for some subject.
        most = weights.UNEVEN_COUNTS * (1 if cells.min(axis=0).max() <= 1 and not cells.all() else -1)
    elif math.isfinite(odds) and keep_one_total(cells) and len({*map(tuple, cells.tolist())}) - flat > 2:
        odds = max(odds, -weights.CLOSE / 2)  # different rows with one total are worth a question
    return float(np.clip(min(odds, most), -weights.MOST_COUNTS, weights.MOST_COUNTS))


def keep_one_total(numbers: Floats) -> bool:
    totals = np.nansum(numbers, axis=1)
    return bool(np.unique(totals, return_counts=True)[1].max() >= weights.NEARLY_ALL * len(totals))


def totals_scatter(numbers: Floats) -> bool:
    totals = np.nansum(numbers, axis=1).round(1)
    totals = totals[totals > 0]
    return bool(2 * np.unique(totals, return_counts=True)[1].max(initial=0) < len(totals))


def _as_counts(cells: Floats) -> float:
    totals = cells.sum(axis=1)
    values, rows = np.unique(totals, return_counts=True)
    usual = values[rows.argmax()]
    slips = abs(totals - usual)[totals != usual]
    # The more slips there are, the less another one surprises.
    even = weights.MISTYPED_TOTAL * min(len(slips), 1) + _log_beta(
        len(slips) + 1, len(totals) - len(slips) + 5
    )
    even += math.log(5) - np.log(2 * slips * np.sqrt(slips + 1) * math.sqrt(2)).sum()
    uneven = 2 * weights.UNEVEN_TOTALS - len(totals) * math.log(_NORMAL * max(totals.std(), 0.5))
    orders = _log_gamma(totals + 1).sum() - _log_gamma(cells + 1).sum()
    return float(max(even, uneven) - math.log(usual + 1) + orders + _sequences(cells))


def _as_ratings(numbers: Floats) -> float:
    rows, width = numbers.shape
    present = ~np.isnan(numbers)
    labels = np.unique(numbers[present], return_counts=True)[0]
    found = [_as_scores(numbers)]
    if len(labels) <= _MOST_LABELS:
        # Which numbers are the labels has to be said too.
        stock = -math.log(labels[-1] + 2) - math.log(math.comb(int(labels[-1]), len(labels) - 1))
        tally = numbers[:, :, None] == labels
        found.append(stock + _sequences(tally.sum(axis=1).astype(float)))
        found.append(stock + weights.UNEVEN_TOTALS + _sequences(tally.sum(axis=0).astype(float)))
    if 4 * (np.sort(numbers) == np.arange(1, width + 1)).all(axis=1).sum() >= 3 * rows and width > 2:
        found.append(math.inf)  # rankings
    filled = present.sum(axis=0).tolist()
    gaps = _log_beta(sum(filled) + 1, present.size - sum(filled) + 1)
    return max(found) + max(gaps, sum(_log_beta(it + 1, rows - it + 1) for it in filled)) * (
        not present.all()
    )


def _as_scores(numbers: Floats) -> float:
    """Normal scores, with a level for each subject and each rater."""
    present = ~np.isnan(numbers)
    rows, width = numbers.shape
    filled = np.where(present, numbers, numbers[present].mean())
    subjects = filled.mean(axis=1, keepdims=True)
    residuals = filled - subjects - filled.mean(axis=0) + filled.mean()
    noise = max(math.sqrt((residuals**2).sum() / max((rows - 1) * (width - 1), 1)), 0.5)
    levels = (
        rows * math.log(max(subjects.std() * math.sqrt(width) / noise, 1)) + width * math.log(rows + 1) / 2
    )
    return float(-present.sum() * math.log(_NORMAL * noise) - levels - math.log(filled.mean() + 2))


def _sequences(tally: Floats) -> float:
    """The log-probability of each row's draws in one order, under a Dirichlet-multinomial model."""
    totals, uses = tally.sum(axis=1), tally.sum(axis=0)
    row, column = np.nonzero(tally)
    shares = (uses + 1) / (uses + 1).sum()
    alpha = np.array(_CONCENTRATIONS)[:, None]
    prior = alpha * shares[column]
    fit = (_log_gamma(alpha) - _log_gamma(alpha + totals)).sum(axis=1)
    fit += (_log_gamma(prior + tally[row, column]) - _log_gamma(prior)).sum(axis=1)
    # Or else each subject has a true category, which a rater hits or else guesses.
    skill = np.array(_SKILLS)[:, None, None]
    hits = np.logaddexp.reduce(np.log(shares) + tally * np.log1p(skill / (1 - skill) / shares), axis=2).sum(
        axis=1
    )
    guesses = uses @ np.log(shares) + uses.sum() * np.log(1 - skill.ravel())
    return float(
        max(fit.max(), (hits + guesses).max())
        - (np.count_nonzero(uses) - 1) / 2 * math.log1p(len(row) / len(uses))
    )


def _log_beta(one: float, other: float) -> float:
    return math.lgamma(one) + math.lgamma(other) - math.lgamma(one + other)


def _log_gamma(x: Floats) -> Floats:
    """Stirling's series, three steps up, where it is good to five places."""
    z = x + 3
    return np.asarray(
        (z - 0.5) * np.log(z) - z + math.log(2 * math.pi) / 2 + 1 / (12 * z) - np.log(x * (x + 1) * (x + 2))
    )
