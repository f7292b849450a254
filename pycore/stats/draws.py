"""Random weights, leaned towards the two tails, with what each draw must count for to undo that.

Half of the draws lean to each side, and a draw counts for the ratio of the plain density to the mixture's
(importance sampling). That ratio is bounded, so a poor lean costs time and never accuracy.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.random import PCG64, Generator

from pycore.common.ratings import Floats
from pycore.stats.saddlepoint import SIDES
from pycore.stats.sparse import add_up
from pycore.stats.units import Units

#: From a seed, a block's number and the draws a tail: (draws, units) weights, and what each counts for.
Sampler = Callable[[int, int, int], tuple[Floats, Floats]]

# No subject's chance of being drawn is scaled by more than e to this power.
_STRONGEST = 1.5


def bayesian_sampler(units: Units, scales: Floats) -> Sampler:
    """Dirichlet weights, unscaled: a unit of m subjects weighs as much as m exponential variates."""
    shapes, place = units.shapes, np.argsort(units.order)
    dealt = shapes[units.order].tobytes()
    constants = np.log(scales) @ shapes

    def draw(seed: int, block: int, draws: int) -> tuple[Floats, Floats]:
        gammas = _gammas(dealt, seed, block, draws)[place]
        weights = (scales.T[..., None] * gammas[:, None]).reshape(len(shapes), -1)
        unscaled = (1 / scales) @ weights / weights.sum(0)
        return weights.T, _counts(-constants[:, None] - shapes.sum() * np.log(unscaled))

    return draw


def percentile_sampler(units: Units, z: float) -> Sampler:
    """How often each unit comes up when they are drawn with replacement."""
    order = units.order[: len(units.multiplicity)]
    multiplicity, gradient, place = units.multiplicity[order], units.gradient[order], np.argsort(order)
    leans = np.clip(SIDES * z * gradient / (units.se or math.inf), -_STRONGEST, _STRONGEST)
    leans -= np.log(np.exp(leans) @ multiplicity / units.count)[:, None]

    def draw(seed: int, block: int, draws: int) -> tuple[Floats, Floats]:
        generator = Generator(PCG64([seed, block]))
        drawn = np.concatenate(
            [_multinomial(generator, units.count, multiplicity * np.exp(lean), draws) for lean in leans]
        )
        return drawn.T[place].T, _counts(leans @ drawn.T)

    return draw


@lru_cache(maxsize=48)
def _gammas(shapes: bytes, seed: int, block: int, draws: int) -> Floats:
    """(units, draws). Measures on the same subjects share them."""
    column = np.frombuffer(shapes)[:, None]
    return Generator(PCG64([seed, block])).standard_gamma(column, (len(column), draws))


def _counts(log_ratios: Floats) -> Floats:
    """From the (2, draws) logarithms of each lean's density over the plain one."""
    counts: Floats = 2 / np.exp(np.minimum(log_ratios, 100)).sum(0)
    return counts


def _multinomial(generator: Generator, total: int, means: Floats, draws: int) -> Floats:
    """numpy's own gives different streams in different versions, and drawing every subject is slow.

    Poisson counts are multinomial given their total, so they supply most of a large sample and single
    subjects the rest, which is exact.
    """
    counts, most = np.zeros((draws, len(means))), total - math.sqrt(total)
    if most > 2 * len(means):
        # A sixth of the tries hold too many subjects.
        tries = generator.poisson(means * most / total, (draws + draws // 4, len(means)))
        tries = tries[tries.sum(1) <= total][:draws]
        counts[: len(tries)] = tries
    missing = (total - counts.sum(1)).astype(np.intp)
    cells = (np.cumsum(means[:-1]) / total).searchsorted(generator.random(int(missing.sum())))
    cells += np.repeat(np.arange(draws) * len(means), missing)
    return counts + add_up(cells, None, counts.size).reshape(counts.shape)
