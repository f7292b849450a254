"""The measures by key: how each is made from a study, or why it cannot be."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from pycore.stats.coefficient import Coefficient
from pycore.stats.cohen import Light
from pycore.stats.conger import Conger
from pycore.stats.distances import NOMINAL, Distance, Ratio
from pycore.stats.icc import Intraclass, MeanSquares, mean_squares
from pycore.stats.pairs import too_many_meetings
from pycore.stats.pooled import Alpha, BrennanPrediger, FleissKappa, Gwet, PercentAgreement, Pooled
from pycore.stats.ranks import KendallW, OrdinalAlpha
from pycore.stats.results import Measure, Reason
from pycore.stats.rows import Profiles
from pycore.stats.study import Study

# The ratio distance visits every pair of values, in the whole table and within each subject.
_MOST_RATIO_PAIRS = 100_000_000


class Unavailable:
    """A measure that these ratings cannot give."""

    def __init__(self, reason: Reason, subjects: int = 0) -> None:
        self.point = Measure(None, subjects, reason)


Statistic = Coefficient | Intraclass | Unavailable


class Statistics:
    """Makes each statistic of a study once."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._made: dict[str, Statistic] = {}

    def __getitem__(self, key: str) -> Statistic:
        if key not in self._made:
            categorical = key not in _FOR_MEASUREMENTS
            refused = categorical and self.study.ratings.continuous
            self._made[key] = Unavailable("continuous") if refused else _RECIPES[key](self, self.study)
        return self._made[key]

    def pooled(self, kind: type[Pooled], rows: Profiles, distance: Distance = NOMINAL) -> Statistic:
        if rows.subjects < 2:
            return Unavailable("too_few_subjects", rows.subjects)
        return kind(rows, distance, self.study.usual_number)

    def generalized(self) -> Statistic:
        study = self.study
        return self["fleiss"] if study.rated is study.usual else self.pooled(FleissKappa, study.rated)

    def conger(self) -> Statistic:
        return self._without_raters or Conger(self.study.rated_patterns, self.study.usual_number)

    def light(self) -> Statistic:
        if self._without_raters:
            return self._without_raters
        rows = self.study.pairable_patterns
        return Unavailable("too_large") if too_many_meetings(rows) else Light(rows, NOMINAL)

    def ratio_alpha(self) -> Statistic:
        rows, values = self.study.pairable, self.study.values
        if values[rows.observed_categories[0]] < 0:
            return Unavailable("negative_values")
        within = np.square(np.diff(rows.table.row_bounds).astype(np.float64)).sum()
        if max(len(values) ** 2, within) > _MOST_RATIO_PAIRS:
            return Unavailable("too_large")
        return self.pooled(Alpha, rows, Ratio(np.maximum(values, 0)))

    def kendall(self) -> Statistic:
        return self._incomplete or KendallW(self.study.complete_patterns)

    def intraclass(self, model: int, average: bool) -> Statistic:
        if model == 1 and self._without_raters:
            # The one-way model needs no rater identity.
            if (subjects := self.study.usual.subjects) < 2:
                return Unavailable("too_few_subjects", subjects)
        elif self._incomplete:
            return self._incomplete
        return Intraclass(self._mean_squares, model, average)

    @cached_property
    def _without_raters(self) -> Unavailable | None:
        return Unavailable("no_rater_identity") if self.study.ratings.rater is None else None

    @cached_property
    def _incomplete(self) -> Unavailable | None:
        if self._without_raters:
            return self._without_raters
        subjects = self.study.complete_patterns.subjects
        return Unavailable("too_few_subjects", subjects) if subjects < 2 else None

    @cached_property
    def _mean_squares(self) -> MeanSquares:
        study = self.study
        return mean_squares(study.usual if self._without_raters else study.complete_patterns, study.values)


Recipe = Callable[[Statistics, Study], Statistic]

_NOMINAL: dict[str, Recipe] = {
    "fleiss": lambda make, study: make.pooled(FleissKappa, study.usual),
    "percent_agreement": lambda make, study: make.pooled(PercentAgreement, study.pairable),
    "fleiss_generalized": lambda make, _: make.generalized(),
    "krippendorff_nominal": lambda make, study: make.pooled(Alpha, study.pairable),
    "gwet_ac1": lambda make, study: make.pooled(Gwet, study.rated),
    "brennan_prediger": lambda make, study: make.pooled(BrennanPrediger, study.rated),
    "conger": lambda make, _: make.conger(),
    "light": lambda make, _: make.light(),
}
_ORDERED_ALPHAS: dict[str, Recipe] = {
    "krippendorff_ordinal": lambda _, study: OrdinalAlpha(study.pairable, study.usual_number),
    "krippendorff_interval": lambda make, study: make.pooled(Alpha, study.pairable, study.quadratic),
    "krippendorff_ratio": lambda make, _: make.ratio_alpha(),
}
_WEIGHTED: dict[str, Recipe] = {
    "fleiss_linear": lambda make, study: make.pooled(FleissKappa, study.rated, study.linear),
    "fleiss_quadratic": lambda make, study: make.pooled(FleissKappa, study.rated, study.quadratic),
    "gwet_ac2_linear": lambda make, study: make.pooled(Gwet, study.rated, study.linear),
    "gwet_ac2_quadratic": lambda make, study: make.pooled(Gwet, study.rated, study.quadratic),
}
_CORRELATIONS: dict[str, Recipe] = {
    "kendall_w": lambda make, _: make.kendall(),
    "icc_1_1": lambda make, _: make.intraclass(1, average=False),
    "icc_2_1": lambda make, _: make.intraclass(2, average=False),
    "icc_3_1": lambda make, _: make.intraclass(3, average=False),
    "icc_1_k": lambda make, _: make.intraclass(1, average=True),
    "icc_2_k": lambda make, _: make.intraclass(2, average=True),
    "icc_3_k": lambda make, _: make.intraclass(3, average=True),
}
_FOR_MEASUREMENTS = _ORDERED_ALPHAS | _CORRELATIONS
_RECIPES = _NOMINAL | _ORDERED_ALPHAS | _WEIGHTED | _CORRELATIONS

NOMINAL_MEASURES = tuple(_NOMINAL)
MEASURES = tuple(_RECIPES)
