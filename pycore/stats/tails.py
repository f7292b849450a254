"""A percentile of weighted draws, and its Monte Carlo error."""

import math
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.sparse import Mask

# The control may match in every draw so far; the error allows for so many draws in which it does not.
_UNSEEN_MISMATCHES = 4
# The density is taken between percentiles whose shares are this factor above and below.
_WINDOW = 1.5


class Control(NamedTuple):
    """An event that is nearly the tail itself, and whose exact probability is known."""

    holds: Mask
    probability: float


class Tail:
    """The lower tail of ascending values, each of which stands for a share of the distribution."""

    def __init__(self, values: Floats, shares: Floats, wanted: float, control: Control | None) -> None:
        self._values, self._reached = values, np.cumsum(shares)
        inside = shares[: self._place(wanted) + 1]
        # Each lean has exactly half of the draws, and one of them supplies nearly all of this tail.
        per_draw, squares = 2 / len(values), float(inside @ inside)
        variance = max(squares - per_draw * wanted**2, squares / 2)
        if control and control.holds.any():
            held = shares[control.holds]
            own = max(held @ held - per_draw * held.sum() ** 2, held @ held / 2)
            shared = np.square(inside[control.holds[: len(inside)]]).sum() - per_draw * wanted * held.sum()
            slope = min(max(shared / own, 0), 1)
            # The draws overstate the tail by about as much as they overstate the control.
            self._reached *= (control.probability / held.sum()) ** (slope * held.sum() / wanted)
            variance = (
                max(variance - slope * (2 * shared - slope * own), 0) + _UNSEEN_MISMATCHES * inside[-1] ** 2
            )
        self.limit = self._at(wanted)
        spread = self._at(wanted * _WINDOW) - self._at(wanted / _WINDOW)
        self.error = math.sqrt(variance) / wanted * spread / (2 * math.log(_WINDOW))

    def share_to(self, value: float) -> float:
        within = int(self._values.searchsorted(value, "right"))
        return float(self._reached[within - 1]) if within else 0.0

    def _place(self, share: float) -> int:
        return min(int(self._reached.searchsorted(share)), len(self._values) - 1)

    def _at(self, share: float) -> float:
        return float(self._values[self._place(share)])
