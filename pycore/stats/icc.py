"""The six intraclass correlations of Shrout and Fleiss (1979), with their F intervals."""

import math
import sys
from typing import NamedTuple, TypeVar

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import tidy
from pycore.stats.distributions import f_critical, f_tail
from pycore.stats.results import Interval, Measure
from pycore.stats.rows import Patterns, Rows
from pycore.stats.sparse import add_up

# Satterthwaite's degrees of freedom can vanish; F quantiles are beyond any bound well before this.
_LEAST_FREEDOM = 1e-6

Square = TypeVar("Square", float, Floats)


class MeanSquares(NamedTuple):
    subjects: int
    raters: int
    between_subjects: float
    within_subjects: float
    between_raters: float
    residual: float

    def times(self, factor: float) -> "MeanSquares":
        return MeanSquares(self.subjects, self.raters, *(square * factor for square in self[2:]))


def mean_squares(rows: Rows, values: Floats) -> MeanSquares:
    """The analysis of variance of rows that all have the same number of ratings."""
    table, subjects, raters = rows.table, rows.subjects, int(rows.sizes[0])
    weights = rows.multiplicity[table.row] * table.value
    scores = values[rows.category]
    # Decimals such as 0.1 are not exact in binary: deviations within their error are no deviations.
    noise = subjects * raters * (16 * sys.float_info.epsilon * float(np.abs(scores).max())) ** 2

    def squares(deviations: Floats) -> float:
        total = float((weights * np.square(deviations)).sum())
        return total if total > noise else 0.0

    scores = scores - (weights * scores).sum() / (subjects * raters)
    subject_means = (table.by_row(table.value * scores) / raters)[table.row]
    within = scores - subject_means
    rater_means = np.zeros_like(within)
    if isinstance(rows, Patterns):
        # A second pass takes up the rounding error of a long sum.
        for _ in range(2):
            rater_means += (add_up(rows.rater, weights * (within - rater_means), raters) / subjects)[
                rows.rater
            ]
    return MeanSquares(
        subjects,
        raters,
        squares(subject_means) / (subjects - 1),
        squares(within) / (subjects * (raters - 1)),
        squares(rater_means) / (raters - 1),
        squares(within - rater_means) / ((subjects - 1) * (raters - 1)),
    )


class Intraclass:
    """ICC(model, 1), or ICC(model, k) for the `average` of the raters."""

    def __init__(self, squares: MeanSquares, model: int, average: bool) -> None:
        self.squares, self.model, self.average = squares, model, average
        self.error = squares.within_subjects if model == 1 else squares.residual
        self.freedom = (squares.subjects - (model != 1)) * (squares.raters - 1)
        self.point = self._tested(self._correlation(squares.between_subjects))

    def interval(self, confidence: float) -> Interval | None:
        """Each limit is the estimate with the subjects' mean square divided by a quantile of F."""
        tail, freedom, between = (
            (1 - confidence) / 2,
            self.squares.subjects - 1,
            self.squares.between_subjects,
        )
        error_freedom = self._error_freedom()
        # With hardly any degrees of freedom a quantile falls below 1, which would shut the estimate out.
        low = self._correlation(between / max(f_critical(tail, freedom, error_freedom), 1))
        high = self._correlation(between * max(f_critical(tail, error_freedom, freedom), 1))
        return None if high is None else Interval(low, high, "f")

    def variance(self, between: Square, error: Square, between_raters: Square) -> Square:
        """The denominator, from mean squares."""
        parts = 1 if self.average else self.squares.raters
        total = between + (parts - 1) * error
        return total + parts * (between_raters - error) / self.squares.subjects if self.model == 2 else total

    def _correlation(self, between: float) -> float | None:
        """None at and beyond the pole, where the estimated variance of a score is not positive."""
        total = self.variance(between, self.error, self.squares.between_raters)
        return tidy((between - self.error) / total) if total > 1e-12 * self.error else None

    def _tested(self, estimate: float | None) -> Measure:
        """Without any error F is infinite, and there is no test to give."""
        subjects = self.squares.subjects
        if estimate is None or not self.error:
            return Measure(estimate, subjects, "no_variance" if estimate is None else None)
        f = self.squares.between_subjects / self.error
        p = f_tail(f, subjects - 1, self.freedom)
        return Measure(estimate, subjects, f=f, df1=subjects - 1, df2=self.freedom, p=p)

    def _error_freedom(self) -> float:
        subjects, raters, between, _, between_raters, residual = self.squares
        freedom = self.freedom
        if self.model != 2:
            return freedom
        # Satterthwaite's approximation, as in McGraw and Wong (1996), cleared of its denominators.
        of_raters = (between - residual) * between_raters
        of_residual = (between_raters + (subjects - 1) * between) * residual
        size = math.hypot(of_raters / math.sqrt(raters - 1), of_residual / math.sqrt(freedom))
        return max(((of_raters + of_residual) / size) ** 2, _LEAST_FREEDOM) if size else freedom
