"""The limits that the Bayesian bootstrap tends to, without any draw, where an expansion is close enough.

The saddlepoint gives the tail of the statistic's linear part, and the mean weights at which it begins. The
statistic itself is evaluated there, and corrected for its curvature and slope across the linear part.
Several statistics can share one function and differ in their shapes.
"""

from functools import cached_property, lru_cache

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.canonical import scramble
from pycore.stats.saddlepoint import SIDES, Tilt, tilt_towards
from pycore.stats.sparse import Mask
from pycore.stats.units import Units

#: What a limit's estimated error must come down to, so that its true error is at most .001.
TOLERANCE = 0.0008
#: Up to this many units each is moved on its own, which gives exact derivatives.
MOST_PROBED = 128
#: Beyond that they are moved together, with so many patterns of signs.
_PATTERNS = 24
#: In standard deviations of a weight.
_STEP = 1e-3
#: The error for each unit of the correction for slope. A second pass leaves less to correct than to miss.
_FIRST_SPREAD, _SECOND_SPREAD = 0.6, 6.0


Bounds = tuple[float, float]


class Expansion:
    """For each row of (statistics, units) shapes. With many units, they must be the units' own."""

    def __init__(self, units: Units, shapes: Floats, z: float) -> None:
        self._units, self._shapes, self._z = units, shapes, z
        self._is_small = shapes.shape[1] <= MOST_PROBED

    @cached_property
    @np.errstate(all="ignore")
    def limits(self) -> list[Bounds | None]:
        """None where either limit might be off by more than the tolerance."""
        limits, holds = _expand(self._units, self._shapes, self._z, self._first, _FIRST_SPREAD)
        if self._is_small and not holds.all():
            again, holds_again = _expand(
                self._units, self._shapes[~holds], self._z, self._second(~holds), _SECOND_SPREAD
            )
            limits[~holds], holds[~holds] = again, holds_again
        return [
            (low, high) if held else None for (low, high), held in zip(limits.tolist(), holds, strict=True)
        ]

    @np.errstate(all="ignore")
    def leans(self) -> Floats:
        """(2, units) scales that take the first statistic's draws to its tails."""
        scales = (self._second(np.ones(1, bool)) if self._is_small else self._first).scales[0]
        return np.where(np.isfinite(scales).all(1, keepdims=True), scales, 1.0)

    @cached_property
    def _first(self) -> Tilt:
        """By the gradient at the mean weights."""
        units, shapes = self._units, self._shapes
        if self._is_small:
            return tilt_towards(self._z, shapes, _slopes(units, shapes[:, None], np.eye(shapes.shape[1])))
        # The subjects' gradient is known. Each term's unanimous pseudo-subjects are moved as one.
        groups = units.prior_groups
        gradient = _slopes(units, shapes[:, None], groups / groups.sum(1, keepdims=True)) @ groups
        gradient[..., : len(units.gradient)] = units.gradient * units.count / shapes.sum()
        return tilt_towards(self._z, shapes, gradient)

    def _second(self, statistics: Mask) -> Tilt:
        """By the gradient where the first put each tail."""
        shapes = self._shapes[statistics]
        centres = shapes[:, None] * self._first.scales[statistics]
        return tilt_towards(self._z, shapes, _slopes(self._units, centres, np.eye(shapes.shape[1])))


def _expand(units: Units, shapes: Floats, z: float, tilt: Tilt, of_spread: float) -> tuple[Floats, Mask]:
    """The (statistics, 2) limits, and whether each statistic's are close enough."""
    alpha = shapes[:, None]
    deviations = np.sqrt(alpha) * tilt.scales
    normal = deviations * tilt.outwards
    length = np.sqrt(np.square(normal).sum(-1, keepdims=True))
    normal /= length
    # Given their sum, skewed variates lie a little below their means.
    centre = alpha * tilt.scales / (1 + np.square(tilt.scales * tilt.outwards / length))
    centre -= deviations * normal * (centre * tilt.outwards).sum(-1, keepdims=True) / length

    value, slopes, bends = _probe(units, centre, deviations, normal)
    slope, missed = slopes[..., 0], z - tilt.deviate[..., 0]
    spread = np.square(slopes[..., 1:]).sum(-1) / slope
    limits = value + bends.sum(-1) + (z / 2 - 1 / z) * spread + missed * slope

    # What is left out: the linear part's kurtosis, and higher orders of either correction. The factors were
    # fitted to bound the error in simulated studies; `build.py bench limits` measures it.
    kurtosis = (np.square(np.square(normal)) / np.where(alpha > 0, alpha, 1)).sum(-1)
    slope = slope * SIDES.T
    errors = slope * (0.06 * kurtosis + np.square(missed)) + of_spread * np.abs(spread)
    errors += 2.6 * np.square(np.abs(bends).sum(-1)) / slope
    if shapes.shape[1] > MOST_PROBED:
        errors += 2 * bends.std(-1) * np.sqrt(_PATTERNS)
    return limits, ((slope > 0) & (errors <= TOLERANCE)).all(1)


def _probe(units: Units, centre: Floats, deviations: Floats, normal: Floats) -> tuple[Floats, Floats, Floats]:
    """The value, its slopes along the normal and each probe's part across it, and half the latter's bends."""
    probes = _probes(units)
    steps = len(probes) + 1
    along = np.concatenate((np.full_like(normal[..., :1], -1), normal @ probes.T), axis=-1)
    moves = -normal.transpose(2, 0, 1)[..., None] * along
    moves[..., 1:] += probes.T[:, None, None]
    moves *= _STEP * deviations.transpose(2, 0, 1)[..., None]
    weights = np.empty((*moves.shape[:-1], 1 + 2 * steps))
    weights[..., :1] = around = centre.transpose(2, 0, 1)[..., None]
    np.add(around, moves, out=weights[..., 1 : 1 + steps])
    np.subtract(around, moves, out=weights[..., 1 + steps :])
    values = _evaluate(units, weights)
    value, up, down = values[..., :1], values[..., 1 : 1 + steps], values[..., 1 + steps :]
    return value[..., 0], (up - down) / (2 * _STEP), (up + down - 2 * value)[..., 1:] / (2 * _STEP**2)


def _slopes(units: Units, weights: Floats, directions: Floats) -> Floats:
    moves = np.concatenate((np.zeros((1, weights.shape[-1])), _STEP * directions))
    values = _evaluate(
        units, np.add(weights.transpose(2, 0, 1)[..., None], moves.T[:, None, None], order="C")
    )
    return (values[..., 1:] - values[..., :1]) / _STEP


def _evaluate(units: Units, weights: Floats) -> Floats:
    """The units are on the first axis, which keeps every inner loop long."""
    return units.evaluate(weights.reshape(len(weights), -1).T).reshape(weights.shape[1:])


def _probes(units: Units) -> Floats:
    """Rows whose outer products sum to the identity: exactly, or on average over patterns of signs."""
    count = len(units.shapes)
    if count <= MOST_PROBED:
        return np.eye(count)
    return _signs(count)[np.argsort(units.order)].T


@lru_cache(maxsize=4)
def _signs(count: int) -> Floats:
    bits = scramble(np.arange(count))[:, None] >> np.arange(_PATTERNS, dtype=np.uint64) & np.uint64(1)
    signs: Floats = (2.0 * bits - 1) / np.sqrt(_PATTERNS)
    return signs
