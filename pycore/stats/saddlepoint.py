"""Where the two tails of a linear statistic of Dirichlet weights begin, and the weights that lead there.

The statistic is the weighted mean of a gradient. It exceeds q when a sum of independent gamma variates is
positive, which has the tail of Barndorff-Nielsen's r*.
Arrays are (statistics, 2, units), the lower tail first.
"""

from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats

SIDES = np.array([[-1.0], [1.0]])
_ROUNDS = 4
_CLOSE_ENOUGH = 0.02
# No unit's weight is scaled by more than about e to this power.
_STRONGEST = 6.0
_NODES = 0.3 * (np.arange(40) + 0.5)


class Tilt(NamedTuple):
    #: Gamma variates times these are centred on the start of the tail.
    scales: Floats
    #: Each unit's gradient less the statistic's value there, positive towards the tail.
    outwards: Floats
    #: (statistics, 2, 1): the normal deviate of the tail, which is close to the one asked for.
    deviate: Floats


@np.errstate(all="ignore")
def tilt_towards(z: float, shapes: Floats, gradient: Floats) -> Tilt:
    """Shapes are (statistics, units), and 0 for a unit that is absent. A flat gradient gives NaN."""
    alpha = shapes[:, None]

    def total(values: Floats) -> Floats:
        summed: Floats = values @ shapes[..., None]
        return summed

    size = alpha.sum(-1, keepdims=True)
    outwards = SIDES * (gradient - total(gradient) / size) * (alpha > 0)
    relative = outwards / outwards.max(-1, keepdims=True)
    strength, before = np.minimum(z / np.sqrt(total(np.square(relative))), _STRONGEST), None
    for _ in range(_ROUNDS):
        scales = 1 / (1 + np.expm1(-strength) * relative)
        scales *= size / total(scales)
        root = np.sqrt(-2 * total(np.log(scales)))
        correction = np.log(np.sqrt(total(np.square(scales - 1))) / root) / root
        wanted = np.minimum(np.maximum(z - correction, z / 2), 2 * z)
        # The secant method on logarithms, in which the root is nearly linear in the strength.
        power = 1.0 if before is None else np.log(strength / before[0]) / np.log(root / before[1])
        before = strength, root
        far = np.abs(wanted - root) > _CLOSE_ENOUGH
        if not far.any():
            break
        strength = np.where(far, np.fmin(strength * (wanted / root) ** power, _STRONGEST), strength)
    return Tilt(scales, outwards - total(scales * outwards) / size, root + correction)


def exact_tails(shapes: Floats, scales: Floats) -> Floats:
    """The probability of the tail that each row of a tilt's scales leads to.

    It inverts the gamma sum's transform along the line through the saddlepoint, by the midpoint rule.
    """
    excess = scales - 1
    unit = 1 / np.maximum(np.abs(excess).max(1, keepdims=True), 1)
    heights = unit * np.sinh(_NODES)
    turns = heights[..., None] * excess[:, None]
    size = np.exp(-(np.log1p(np.square(turns)) @ shapes + np.log1p(np.square(heights))) / 2)
    integrand = size * np.cos(np.arctan(turns) @ shapes - np.arctan(heights)) * unit * np.cosh(_NODES)
    tails: Floats = np.exp(np.log(scales) @ shapes) * integrand.sum(1) * (2 * _NODES[0]) / np.pi
    return tails
