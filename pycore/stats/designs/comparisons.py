"""One measure in two parts of a study, and the difference between them."""

from collections.abc import Iterator
from functools import cached_property

from pycore.stats.analysis import Analysis
from pycore.stats.estimators import Difference, Estimator
from pycore.stats.measures import MEASURES
from pycore.stats.results import Comparison


class Contrast:
    """The first side less the second, where both are defined."""

    def __init__(
        self, key: str, first: Estimator | None, second: Estimator | None, *, same_subjects: bool
    ) -> None:
        #: The measure of both sides, or for a gap that of the second.
        self.key = key
        self.sides, self.same_subjects = (first, second), same_subjects
        self._difference = None
        if first and second and first.point.estimate is not None and second.point.estimate is not None:
            self._difference = Difference(first, second, same_subjects=same_subjects)
        self.estimates = tuple(side.point.estimate if side else None for side in self.sides)

    @cached_property
    def result(self) -> Comparison | None:
        return self._difference.result() if self._difference else None

    def resampling(self) -> Iterator[float]:
        if self._difference:
            yield from self._difference.resampling()


def common_measure(first: Analysis, second: Analysis, wanted: str) -> str:
    """The wanted one or, where a side lacks it or it has no draws, the nearest that both have."""
    candidates = [wanted]
    while nearest := MEASURES[candidates[-1]].nearest:
        candidates.append(nearest)
    shared = [key for key in candidates if key in first.keys and key in second.keys]
    return next((key for key in shared if first.estimator(key) and second.estimator(key)), shared[0])
