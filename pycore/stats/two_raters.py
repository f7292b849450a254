"""What only two raters have: a cross-table and its symmetry, and for scores their differences."""

import math
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import tidy
from pycore.stats.distributions import chi_square_tail, fair_coin_tail
from pycore.stats.sparse import add_up, combine
from pycore.stats.views import Views

_LIMITS_OF_AGREEMENT = 1.96


class Symmetry(NamedTuple):
    """McNemar's test without correction, or for more categories Bowker's."""

    statistic: float
    #: The pairs of mirrored cells that are not both empty.
    df: int
    p: float


class BlandAltman(NamedTuple):
    #: The first rater's score less the second's: the mean, and the standard deviation.
    bias: float
    sd: float
    limits: tuple[float, float]
    #: A point for each distinct pair of scores, and how many subjects it stands for.
    means: Floats
    differences: Floats
    counts: Floats


class TwoRaters(NamedTuple):
    """On the subjects that both rated. With clusters there are no tests."""

    names: tuple[str, str]
    subjects: int
    #: The first rater's categories by the second's. None for continuous scores.
    table: Floats | None = None
    #: None too where they never disagree.
    symmetry: Symmetry | None = None
    #: With two categories (Byrt, Bishop and Carlin, 1993).
    pabak: float | None = None
    prevalence_index: float | None = None
    bias_index: float | None = None
    mcnemar_exact_p: float | None = None
    #: At the interval and ratio levels.
    lin_ccc: float | None = None
    bland_altman: BlandAltman | None = None


def describe_two_raters(views: Views) -> TwoRaters:
    ratings, rows = views.ratings, views.pairable_patterns
    assert ratings.raters is not None
    one, other = (ratings.raters[index] for index in views.active_raters.tolist())
    first, second = rows.category.reshape(-1, 2).T
    found = TwoRaters((one, other), rows.subjects)
    if not ratings.continuous:
        width = rows.categories
        table = add_up(combine(first, second, width), rows.multiplicity, width**2).reshape(width, width)
        found = _with_table(found, table, tested=ratings.cluster is None)
    if ratings.level in ("interval", "ratio") and rows.subjects >= 2:
        scores = views.values[np.stack((first, second))]
        found = found._replace(
            lin_ccc=_concordance(scores, rows.multiplicity),
            bland_altman=_bland_altman(scores, rows.multiplicity, views.unit),
        )
    return found


def _with_table(found: TwoRaters, table: Floats, tested: bool) -> TwoRaters:
    found = found._replace(table=table, symmetry=_symmetry(table) if tested else None)
    if len(table) != 2:
        return found
    a, b, c, d = table.ravel().tolist()
    return found._replace(
        pabak=tidy(2 * (a + d) / found.subjects - 1),
        prevalence_index=abs(a - d) / found.subjects,
        bias_index=abs(b - c) / found.subjects,
        mcnemar_exact_p=min(2 * fair_coin_tail(min(b, c), b + c), 1.0) if tested else None,
    )


def _symmetry(table: Floats) -> Symmetry | None:
    both = np.triu(table + table.T, 1)
    filled = both > 0
    if not (df := int(filled.sum())):
        return None
    statistic = float((np.square(table - table.T)[filled] / both[filled]).sum())
    return Symmetry(statistic, df, chi_square_tail(statistic, df))


def _concordance(scores: Floats, counts: Floats) -> float | None:
    """Lin (1989): one less the mean squared difference, as a share of what unrelated scores would have."""
    shares, scores = counts / counts.sum(), scores - scores[0, 0]
    means = scores @ shares
    unrelated = (np.square(scores - means[:, None]) @ shares).sum() + (means[0] - means[1]) ** 2
    return tidy(1 - np.square(scores[0] - scores[1]) @ shares / unrelated) if unrelated else None


def _bland_altman(scores: Floats, counts: Floats, unit: float) -> BlandAltman:
    differences, subjects = scores[0] - scores[1], counts.sum()
    mean = differences @ counts / subjects
    sd = tidy(math.sqrt(np.square(differences - mean) @ counts / (subjects - 1))) * unit
    bias, margin = tidy(mean) * unit, _LIMITS_OF_AGREEMENT * sd
    return BlandAltman(
        bias, sd, (bias - margin, bias + margin), scores.mean(0) * unit, differences * unit, counts
    )
