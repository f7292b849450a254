"""The width to expect and the lower limit to count on, for any number of subjects, and the reverse."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

import numpy as np

from pycore.common.plan_limits import FEWEST_SUBJECTS, MOST_SUBJECTS
from pycore.common.ratings import Floats
from pycore.stats.distributions import normal_critical
from pycore.stats.planning.population import Population
from pycore.stats.planning.simulation import Simulation

#: Simulated studies for a mean width, and for a percentile of the lower limits.
_STUDIES_FOR_WIDTH, _STUDIES_FOR_LIMIT = 200, 1000
#: Studies are simulated up to this size: less with many categories, which cost more and need it less.
_LARGEST, _LEAST_LARGEST, _CATEGORIES_AT_LARGEST = 240, 40, 3
#: Where the categories other than the commonest are rarer than this, their number of subjects is what counts.
_RARE = 0.08
#: The assurance falls at most this far short, even if the simulated limits are so many standard errors high.
_SHORT_BY, _MARGIN = 0.05, 0.12


class Forecast:
    """Small studies are simulated. Beyond them, what is left of their gap to the normal formula fades."""

    def __init__(self, population: Population, confidence: float) -> None:
        self.population, self.confidence = population, confidence
        self._tail = (1 - confidence) / 2
        #: One simulated subject stands for this many.
        self._stride = max(_RARE / (1 - max(population.shares)), 1)
        self._simulated = population.enriched(self._stride)
        self._spread = population.spread
        #: What turns a simulated distance from kappa into a real one.
        self._scale = self._spread / self._simulated.spread / math.sqrt(self._stride)
        terms = len(population.shares) * (2 if population.raters == 2 else 1)
        self._largest = min(max(_LARGEST * _CATEGORIES_AT_LARGEST // terms, _LEAST_LARGEST), _LARGEST)
        self._lows: dict[int, Floats] = {}

    @cached_property
    def fewest(self) -> int:
        """The fewest subjects with which a study is more likely than not to have a kappa."""
        sizes = range(FEWEST_SUBJECTS, MOST_SUBJECTS)
        return sizes.start + bisect_left(sizes, True, key=lambda size: self.population.undefined(size) < 0.5)

    def width(self, subjects: int) -> float:
        """The mean width among the studies that have a kappa. It never grows with the subjects."""
        sizes, widths = self._widths
        if subjects <= sizes[-1]:
            return math.exp(np.interp(math.log(subjects), np.log(sizes), np.log(widths)))
        normal = 2 * normal_critical(self._tail) * self._spread
        # A gap below -1/2 would let the width grow at first.
        gap = max(math.log(widths[-1] * math.sqrt(sizes[-1]) / normal), -0.5)
        return normal / math.sqrt(subjects) * math.exp(gap * sizes[-1] / subjects)

    def lower_limit(self, subjects: int, assurance: float) -> float:
        """What the lower limit reaches in that share of the studies. One without a kappa reaches nothing."""
        kappa, size = self.population.kappa, max(round(subjects / self._stride), 1)
        shortfall = (kappa - self._simulated_limit(min(size, self._largest), assurance)) * self._scale
        if size <= self._largest:
            return float(kappa - shortfall)
        largest = self._largest * self._stride
        errors = normal_critical(self._tail) + (normal_critical(1 - assurance) if assurance > 0.5 else 0)
        gap = shortfall - errors * self._spread / math.sqrt(largest)
        return float(kappa - errors * self._spread / math.sqrt(subjects) - gap * largest / subjects)

    def subjects_for_width(self, width: float) -> int | None:
        return self._first(lambda subjects: self.width(subjects) <= width)

    def subjects_for_lower_limit(self, lower: float, assurance: float) -> int | None:
        return self._first(lambda subjects: self.lower_limit(subjects, assurance) > lower)

    def _first(self, suffices: Callable[[int], bool]) -> int | None:
        """By halving. The sizes tried are fixed, so a harder wish never gets fewer subjects."""
        subjects = bisect_left(range(MOST_SUBJECTS + 1), True, self.fewest, key=suffices)
        return subjects if subjects <= MOST_SUBJECTS else None

    @cached_property
    def _widths(self) -> tuple[Floats, Floats]:
        simulation = Simulation(self._simulated, _STUDIES_FOR_WIDTH, self._largest, self._tail)
        smallest = self.fewest / self._stride
        steps = math.ceil(math.log(self._largest / smallest, 1.6))
        sizes = np.rint(np.geomspace(smallest, self._largest, steps + 1))
        widths = self._scale * np.array([simulation.mean_width(int(size)) for size in sizes])
        return sizes * self._stride, np.maximum.accumulate(widths[::-1])[::-1]

    def _simulated_limit(self, size: int, assurance: float) -> float:
        """With few disagreements the assurance rises in steps, which the noise of the draws would hide."""
        if size not in self._lows:
            found = np.sort(self._for_limits.lower_limits(size))
            missing = np.full((len(found), _STUDIES_FOR_LIMIT - found.shape[1]), -np.inf)
            self._lows[size] = np.hstack((missing, found))
        drawn, steady = self._lows[size]
        clear_of_steps = steady[int((1 - assurance + _SHORT_BY) * len(steady))]
        margin = _MARGIN * self._simulated.spread / math.sqrt(size)
        return float(min(drawn[int((1 - assurance) * len(drawn))], clear_of_steps - margin))

    @cached_property
    def _for_limits(self) -> Simulation:
        return Simulation(self._simulated, _STUDIES_FOR_LIMIT, self._largest, self._tail)
