"""The intraclass correlations as functions of weighted subjects, since clusters make F intervals false."""

from functools import cached_property

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import Coefficient, Prior, Weights
from pycore.stats.icc import Intraclass
from pycore.stats.results import Measure
from pycore.stats.rows import Patterns
from pycore.stats.sparse import Matrix
from pycore.stats.views import Views

_STEP = 1e-6


class WeightedIntraclass(Coefficient):
    """The mean squares come from weighted moments, with the sample's degrees of freedom.

    A unanimous pseudo-subject has its category as every score. The split one has the mean of the observed
    categories as its mean score, and its spread counts as residual.
    """

    ordered_prior = Prior(unanimous=0.75, reach=1.25, below=1.0)

    def __init__(self, intraclass: Intraclass, views: Views) -> None:
        rows, distance = views.complete, views.quadratic
        super().__init__(rows, distance)
        self._intraclass, table, raters = intraclass, rows.table, intraclass.squares.raters
        self._scores = (
            distance.positions - distance.positions @ rows.category_totals / rows.category_totals.sum()
        )
        scores = self._scores[rows.category]
        means = table.by_row(table.value * scores) / raters
        within = scores - means[table.row]
        #: For each row: 1, its mean score, that squared, and its squares within.
        self._moments = np.column_stack(
            (np.ones(table.height), means, means**2, table.by_row(table.value * within**2))
        )
        # Counts have only the one-way model, and no raters' effects.
        rater = rows.rater if isinstance(rows, Patterns) else np.zeros_like(table.row)
        self._by_rater = Matrix(table.row, rater, within * isinstance(rows, Patterns), table.height, raters)

    @cached_property
    def point(self) -> Measure:
        return self._intraclass.point

    @property
    def cost(self) -> float:
        return self._moments.size + self._by_rater.cost + 4 * self.rows.categories

    def coincides_with(self, other: Coefficient) -> bool:
        """The six forms share this class, and are never one."""
        return other is self

    def disagreements(self, weights: Weights) -> tuple[Floats, Floats]:
        raters, centre = self._intraclass.squares.raters, self.even_shares @ self._scores
        sums = weights.rows @ self._moments
        sums[:, :3] += weights.unanimous @ self._scores[:, None] ** np.arange(3)
        spread = self.split_disagreement(raters) * (raters - 1) / 2
        sums += weights.split[:, None] * (1, centre, centre**2, spread)
        effects = self._by_rater.totals(weights.rows) / weights.rows.sum(1, keepdims=True)
        return self._from_moments(sums, np.square(effects).sum(1) * weights.rows.sum(1))

    def influence(self) -> Floats:
        rows = self.rows
        effects = self._by_rater.totals(self.sample.rows) / rows.subjects
        of_raters = np.square(effects).sum()
        by_row = np.column_stack((self._moments, 2 * self._by_rater.dot(effects)[0] - of_raters))
        sums = rows.multiplicity @ by_row
        # The ICC is a function of five sums, each of which is moved by a step that suits its dimension.
        steps = _STEP * sums[0] * np.sqrt((sums[2] + sums[3]) / sums[0]) ** np.array([0, 1, 2, 2, 2])
        moved = sums + np.concatenate((np.diag(steps), -np.diag(steps)))
        up, down = np.divide(*self._from_moments(moved[:, :4], moved[:, 4])).reshape(2, -1)
        influence: Floats = by_row @ ((down - up) / (2 * steps)) * rows.subjects
        return influence - rows.mean(influence)

    def _from_moments(self, sums: Floats, of_raters: Floats) -> tuple[Floats, Floats]:
        intraclass = self._intraclass
        subjects, raters = intraclass.squares.subjects, intraclass.squares.raters
        mean, square, within, of_raters = (each / sums[:, 0] for each in (*sums.T[1:], of_raters))
        between = raters * (square - mean**2) * subjects / (subjects - 1)
        error = within if intraclass.model == 1 else (within - of_raters) * subjects / (subjects - 1)
        error = error / (raters - 1)
        total = intraclass.variance(between, error, subjects * of_raters / (raters - 1))
        return total - (between - error), total
