"""The figures between a measure's ratings and its estimate, for showing the calculation."""

from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.icc import Intraclass, MeanSquares
from pycore.stats.pooled import SubjectMean
from pycore.stats.ranks import KendallW, RankSums
from pycore.stats.recipes import Statistic
from pycore.stats.views import Views

_MOST_WEIGHTED_CATEGORIES = 100


class Working(NamedTuple):
    """Each is None where the measure has no such thing."""

    #: (categories, categories) agreement weights; None too if they are nominal, or too many to show.
    weights: Floats | None = None
    #: The shares behind chance agreement: (categories,), or (raters, categories) where each has their own.
    shares: Floats | None = None
    #: In the scores' own units.
    mean_squares: MeanSquares | None = None
    rank_sums: RankSums | None = None


def working_of(statistic: Statistic, views: Views) -> Working:
    if isinstance(statistic, Intraclass):
        return Working(mean_squares=statistic.squares.times(views.unit * views.unit))
    if isinstance(statistic, KendallW):
        return Working(rank_sums=statistic.rank_sums())
    if not isinstance(statistic, SubjectMean):
        return Working()
    count, weights = statistic.rows.categories, None
    if statistic.distance is not views.distance("nominal") and count <= _MOST_WEIGHTED_CATEGORIES:
        weights = 1 - statistic.distance.between(*np.divmod(np.arange(count**2), count)).reshape(count, count)
    return Working(weights, statistic.sample_shares)
