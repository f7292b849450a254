"""Random weights, leaned towards the two tails, with what each draw must count for to undo that.

Half of the draws lean to each side, and a draw counts for the ratio of the plain density to the mixture's
(importance sampling). That ratio is bounded, so a poor lean costs time and never accuracy. For Dirichlet
weights the tail of the measure's linear part is known exactly, and serves as a control variate.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import PCG64, Generator

from pycore.common.ratings import Floats
from pycore.stats.saddlepoint import SIDES, exact_tails
from pycore.stats.sparse import add_up
from pycore.stats.tails import Control, Tail
from pycore.stats.units import Units

# No subject's chance of being drawn is scaled by more than e to this power.
_STRONGEST = 1.5
# With more units the first block of draws is enough without a control.
_MOST_CONTROLLED = 5000
# A smaller sample is quicker to draw subject by subject.
_FEWEST_FOR_POISSON = 20


class Sampler(NamedTuple):
    #: From a seed, a block's number and the draws a tail: (draws, units) weights, and the (2, draws)
    #: logarithms of each lean's density over the plain one.
    draw: Callable[[int, int, int], tuple[Floats, Floats]]
    #: For each lean, where known: a value of that logarithm, and the exact probability of exceeding it.
    known: list[tuple[float, float] | None]


def bayesian_sampler(units: Units, scales: Floats) -> Sampler:
    """Dirichlet weights, unscaled: a unit of m subjects weighs as much as m exponential variates."""
    shapes, place = units.shapes, np.argsort(units.order)
    dealt = shapes[units.order].tobytes()
    at_tail = -np.log(scales) @ shapes

    def draw(seed: int, block: int, draws: int) -> tuple[Floats, Floats]:
        gammas = _gammas(dealt, seed, block, draws)[place]
        weights = (scales.T[..., None] * gammas[:, None]).reshape(len(shapes), -1)
        return weights.T, at_tail[:, None] - shapes.sum() * np.log((1 / scales) @ weights / weights.sum(0))

    if len(shapes) > _MOST_CONTROLLED:
        return Sampler(draw, [None, None])
    known = zip(at_tail.tolist(), exact_tails(shapes, scales).tolist(), strict=True)
    return Sampler(draw, [(start, tail) if start > 0 else None for start, tail in known])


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
        return drawn.T[place].T, leans @ drawn.T

    return Sampler(draw, [None, None])


def tails_of(sampler: Sampler, values: Floats, leanings: Floats, share: float) -> tuple[Tail, ...]:
    """The lower tail, and that of the negated values. Draws in which the measure is undefined are dropped."""
    order = np.argsort(values)[: len(values) - np.count_nonzero(np.isnan(values))]
    if not len(order):
        return ()
    counts = (2 / np.exp(np.minimum(leanings, 100)).sum(0))[order]
    is_whole = len(order) == len(values)
    values, shares = values[order], counts / (len(values) if is_whole else counts.sum())
    return tuple(
        Tail(
            side * values[::side],
            shares[::side],
            share,
            Control((leaning > known[0])[order[::side]], known[1]) if known and is_whole else None,
        )
        for side, leaning, known in zip((1, -1), leanings, sampler.known, strict=True)
    )


@lru_cache(maxsize=48)
def _gammas(shapes: bytes, seed: int, block: int, draws: int) -> Floats:
    """(units, draws). Measures on the same subjects share them."""
    column = np.frombuffer(shapes)[:, None]
    return Generator(PCG64([seed, block])).standard_gamma(column, (len(column), draws))


def _multinomial(generator: Generator, total: int, means: Floats, draws: int) -> Floats:
    """numpy's own gives different streams in different versions, and drawing every subject is slow.

    Poisson counts are multinomial given their total, so they supply most of a large sample and single
    subjects the rest, which is exact.
    """
    counts, most = np.zeros((draws, len(means))), total - math.sqrt(total)
    if most > max(0.75 * len(means), _FEWEST_FOR_POISSON):
        # A sixth of the tries hold too many subjects.
        tries = generator.poisson(means * most / total, (draws + draws // 4, len(means)))
        tries = tries[tries.sum(1) <= total][:draws]
        counts[: len(tries)] = tries
    missing = (total - counts.sum(1)).astype(np.intp)
    cells = (np.cumsum(means[:-1]) / total).searchsorted(generator.random(int(missing.sum())))
    cells += np.repeat(np.arange(draws) * len(means), missing)
    return counts + add_up(cells, None, counts.size).reshape(counts.shape)
