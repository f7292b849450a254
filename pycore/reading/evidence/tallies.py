"""How probable a block of numbers is as counts per category, against as ratings."""

import math

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading import weights

#: Of the Dirichlet distribution from which a subject's shares are drawn: from near unanimity to chance.
_CONCENTRATIONS = (0.3, 1.5, 8.0, 100.0)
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
    odds = _as_counts(cells) - _as_ratings(numbers) + weights.MISTYPED_TOTAL / 2 * faulty.sum()
    return float(odds + weights.HAS_ZEROS * (1 if (cells == 0).any() else -1))


def _as_counts(cells: Floats) -> float:
    totals = cells.sum(axis=1)
    values, rows = np.unique(totals, return_counts=True)
    usual = values[rows.argmax()]
    slips = abs(totals - usual)[totals != usual]
    # The more slips there are, the less another one surprises.
    even = weights.MISTYPED_TOTAL * min(len(slips), 1) + _log_beta(len(slips) + 1, len(totals) - len(slips) + 5)
    even += math.log(5) - np.log(2 * slips).sum()
    uneven = 2 * weights.UNEVEN_TOTALS - len(totals) * math.log(_NORMAL * max(totals.std(), 0.5))
    orders = (_log_gamma(totals + 1).sum() - _log_gamma(cells + 1).sum())
    return float(max(even, uneven) - math.log(usual + 1) + orders + _sequences(cells))


def _as_ratings(numbers: Floats) -> float:
    rows, width = numbers.shape
    labels, index = np.unique(np.nan_to_num(numbers, nan=-1), return_inverse=True)
    index = index.reshape(rows, width)
    found = [_as_scores(numbers)]
    if len(labels) <= _MOST_LABELS:
        # Which numbers are the labels has to be said too.
        stock = -math.log(labels[-1] + 2) - math.log(math.comb(int(labels[-1]) + 1, len(labels) - 1) or 1)
        tally = index[:, :, None] == np.arange(len(labels))
        found.append(stock + _sequences(tally.sum(axis=1).astype(float)))
        found.append(stock + weights.UNEVEN_TOTALS + _sequences(tally.sum(axis=0).astype(float)))
    if 2 * (np.sort(numbers) == np.arange(1, width + 1)).all(axis=1).sum() > rows + 1 and width > 2:
        found.append(math.inf)  # rankings
    return max(found)


def _as_scores(numbers: Floats) -> float:
    """Normal scores, with a level for each subject and each rater."""
    present = ~np.isnan(numbers)
    rows, width = numbers.shape
    filled = np.where(present, numbers, numbers[present].mean())
    subjects = filled.mean(axis=1, keepdims=True)
    residuals = filled - subjects - filled.mean(axis=0) + filled.mean()
    noise = max(math.sqrt((residuals**2).sum() / max((rows - 1) * (width - 1), 1)), 0.5)
    levels = rows * math.log(max(subjects.std() * math.sqrt(width) / noise, 1)) + width * math.log(rows + 1) / 2
    gaps = _log_beta(present.sum() + 1, (~present).sum() + 1)
    return float(gaps - present.sum() * math.log(_NORMAL * noise) - levels - math.log(filled.mean() + 2))


def _sequences(tally: Floats) -> float:
    """The log-probability of each row's draws in one order, under a Dirichlet-multinomial model."""
    totals, uses = tally.sum(axis=1), tally.sum(axis=0)
    row, column = np.nonzero(tally)
    shares = (uses + 1) / (uses + 1).sum()
    alpha = np.array(_CONCENTRATIONS)[:, None]
    prior = alpha * shares[column]
    fit = (_log_gamma(alpha) - _log_gamma(alpha + totals)).sum(axis=1)
    fit += (_log_gamma(prior + tally[row, column]) - _log_gamma(prior)).sum(axis=1)
    return float(fit.max() - (np.count_nonzero(uses) - 1) / 2 * math.log1p(len(row) / len(uses)))


def _log_beta(one: float, other: float) -> float:
    return math.lgamma(one) + math.lgamma(other) - math.lgamma(one + other)


def _log_gamma(x: Floats) -> Floats:
    """Stirling's series, three steps up, where it is good to five places."""
    z = x + 3
    return np.asarray((z - 0.5) * np.log(z) - z + math.log(2 * math.pi) / 2 + 1 / (12 * z) - np.log(x * (x + 1) * (x + 2)))
