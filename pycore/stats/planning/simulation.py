"""Simulated studies with the draws of their default intervals, at every size up to a limit.

The draws are those of `stats.intervals`, made for all studies at once. Kappa depends on a study only through
weighted sums over its subjects, so a larger study is a smaller one with more terms in each sum.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.random import PCG64, Generator

from pycore.common.ratings import Floats
from pycore.stats.coefficient import even_disagreement
from pycore.stats.conger import Cohen
from pycore.stats.distributions import chi_square_tail, normal_critical
from pycore.stats.planning.population import Population, shuffles, spread_evenly
from pycore.stats.pooled import FleissKappa
from pycore.stats.sparse import Indices, Mask, add_up

_SEED = 1971
#: The studies' subjects come from a pool with about this many ratings.
_POOLED_RATINGS = 60_000
#: Each study gets so many draws, or more where too few of them would fall beyond a limit.
_DRAWS, _DRAWS_IN_TAIL = 120, 1.25
#: Studies are alike if they have the same disagreement, and chance disagreements within this share.
_ALIKE = 0.03


class Simulation:
    def __init__(self, population: Population, studies: int, largest: int, tail: float) -> None:
        self._tail, draws = tail, max(round(_DRAWS_IN_TAIL / tail), _DRAWS)
        generator = Generator(PCG64(_SEED))
        self._raters, self._categories = population.raters, len(population.shares)
        self._pool = _terms(population.ratings(_POOLED_RATINGS // self._raters, generator), self._categories)
        #: (pool, categories): whether any rater chose it.
        self._uses = self._pool[1:].reshape(-1, self._categories, self._pool.shape[1]).any(0).T.copy()
        #: (subjects, studies): each study's subjects, by their place in the pool.
        self._subjects = (spread_evenly(largest, studies, generator) * self._pool.shape[1]).astype(np.intp)
        #: (subjects, draws). The studies can share their weights, as each deals them to other ratings.
        self._weights = _gamma_quantiles(1, draws)[shuffles(largest, draws, generator)]
        prior = FleissKappa.nominal_prior
        split = _gamma_quantiles(prior.split, draws)
        unanimous = _gamma_quantiles(prior.unanimous / self._categories, draws) * self._categories
        #: (categories, draws): what the pseudo-subjects would add to a category if it were the only one.
        self._pseudo = unanimous[shuffles(self._categories, draws, generator)] + split
        #: (studies, draws): each study takes the pseudo-subjects' weights in an order of its own.
        self._dealt = shuffles(studies, draws, generator).astype(np.intp)
        self._split = split[self._dealt]
        self._size = 0
        self._sums = np.zeros((len(self._pool), studies, draws))

    def lower_limits(self, subjects: int) -> tuple[Floats, Floats]:
        """Of the studies that have a kappa: as drawn, and with less noise, as the mean of those alike.

        Sizes near the last one asked for are quickest.
        """
        _kappas, lows, defined = self._draw(subjects)
        totals = self._sums.mean(2)[:, defined] / self._weights[0].mean()
        shares = totals[1:].reshape(-1, self._categories, len(lows)).mean(0) / subjects
        chance = np.rint(np.log(1 - np.square(shares).sum(0)) / _ALIKE)
        alike = np.unique(np.column_stack((totals[0].round(6), chance)), return_inverse=True, axis=0)[1]
        return lows, (np.bincount(alike, lows) / np.bincount(alike))[alike]

    def mean_width(self, subjects: int) -> float:
        kappas, lows, _defined = self._draw(subjects)
        return float(np.mean(-_percentile(-kappas, self._tail) - lows))

    def _draw(self, subjects: int) -> tuple[Floats, Floats, Mask]:
        """The (studies, draws) kappas and the lower limits of the studies that have any, and which do."""
        seen = self._uses.take(self._subjects[:subjects], axis=0).any(0).T
        defined = seen.sum(0) > 1
        kappas = self._kappas(self._sums_of(subjects), seen)[defined]
        lows = _percentile(kappas, self._tail)
        if self._raters == 2:
            lows = np.minimum(lows, self._least_extent(self._subjects[:subjects, defined]))
        return kappas, lows, defined

    def _least_extent(self, chosen: Indices) -> Floats:
        """The interval of Cohen's kappa reaches at least some standard errors below the estimate."""
        terms = self._pool.take(chosen, axis=1)
        disagreement, (first, second) = terms[0], np.split(terms[1:], 2)
        with_second = (first * second.mean(1, keepdims=True)).sum(0)
        with_first = (second * first.mean(1, keepdims=True)).sum(0)
        chance = 1 - with_second.mean(0)
        ratio = disagreement.mean(0) / chance
        influence = (ratio * (with_first + with_second) + disagreement) / chance
        errors = Cohen.nominal_prior.below * normal_critical(self._tail)
        least: Floats = 1 - ratio - errors * influence.std(0, ddof=1) / math.sqrt(len(chosen))
        return np.maximum(least, Cohen.lowest)

    def _sums_of(self, subjects: int) -> Floats:
        """(terms, studies, draws)"""
        changed = slice(*sorted((self._size, subjects)))
        weights = np.asfortranarray(self._weights[changed] * math.copysign(1, subjects - self._size))
        for sums, term in zip(self._sums, self._pool, strict=True):
            sums += term.take(self._subjects[changed].T) @ weights
        self._size = subjects
        return self._sums

    def _kappas(self, sums: Floats, seen: Mask) -> Floats:
        """Kappa in each study and draw. Only the categories that a study has seen get pseudo-subjects."""
        observed = np.maximum(seen.sum(0), 2)
        split = [even_disagreement(self._raters, categories) for categories in observed.tolist()]
        margins = sums[1:].reshape(-1, self._categories, *sums.shape[1:])
        total, agreeing = np.zeros(sums.shape[1:]), np.zeros(sums.shape[1:])
        for category in range(self._categories):
            pseudo = self._pseudo[category].take(self._dealt) * (seen[category] / observed)[:, None]
            first = margins[0, category] + pseudo
            total += first
            agreeing += first * (first if len(margins) == 1 else margins[1, category] + pseudo)
        chance = np.maximum(total - agreeing / total, np.finfo(np.float32).tiny)
        kappas: Floats = 1 - (sums[0] + np.array(split)[:, None] * self._split) / chance
        return kappas


def _percentile(kappas: Floats, tail: float) -> Floats:
    """What `tail` of each study's draws lie below. Hazen's position keeps a few draws all but unbiased."""
    fraction, place = math.modf(tail * kappas.shape[1] - 0.5)
    lowest = np.partition(kappas, int(place) + 1, axis=1)[:, : int(place) + 2]
    limits: Floats = (1 - fraction) * lowest[:, :-1].max(1) + fraction * lowest[:, -1]
    return limits


def _terms(ratings: Indices, categories: int) -> Floats:
    """(terms, subjects): the disagreement, then the categories' shares: each rater's own for Cohen's kappa.

    Subjects stand in the order of their disagreement, so that even picks from them are alike in it.
    """
    subjects, raters = ratings.shape
    margins = [ratings[:, :1], ratings[:, 1:]] if raters == 2 else [ratings]
    counts = [
        add_up((margin * subjects + np.arange(subjects)[:, None]).ravel(), None, categories * subjects)
        for margin in margins
    ]
    by_margin = np.reshape(counts, (len(margins), categories, subjects))
    disagreement = (raters**2 - np.square(by_margin.sum(0)).sum(0)) / (raters * (raters - 1))
    terms = np.vstack((disagreement, by_margin.reshape(-1, subjects) * len(margins) / raters))
    return terms.take(np.argsort(disagreement, kind="stable"), axis=1)


@lru_cache(maxsize=8)
def _gamma_quantiles(shape: float, count: int) -> Floats:
    """So few random variates would put the same error into every study."""
    logs = np.linspace(-20, 3, 150)
    below = [1 - chi_square_tail(2 * math.exp(log), 2 * shape) for log in logs.tolist()]
    quantiles: Floats = np.exp(np.interp((np.arange(count) + 0.5) / count, below, logs))
    return quantiles
