"""A planned study: its size, and what that size gives."""

from typing import NamedTuple

from pycore.stats.planning.forecast import Forecast


class Plan(NamedTuple):
    forecast: Forecast
    subjects: int
    #: The wish that set the number of subjects, unless that was given: a width, or a lower limit to pass.
    width: float | None = None
    lower: float | None = None
    #: The share of studies that are to pass the lower limit.
    assurance: float | None = None

    @property
    def expected_width(self) -> float:
        return self.forecast.width(self.subjects)

    @property
    def undefined(self) -> float:
        """The chance that the study has no kappa."""
        return self.forecast.population.undefined(self.subjects)

    def neighbours(self) -> dict[int, Forecast]:
        """The forecasts for one rater fewer, this number and one more."""
        population, confidence = self.forecast.population, self.forecast.confidence
        return {
            raters: self.forecast
            if raters == population.raters
            else Forecast(population._replace(raters=raters), confidence)
            for raters in range(max(population.raters - 1, 2), population.raters + 2)
        }
