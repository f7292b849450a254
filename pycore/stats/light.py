"""Light's (1971) kappa."""

from functools import cached_property

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.coefficient import Coefficient, Weights, divide, tidy
from pycore.stats.cross_tables import Sums, count_meetings, margin_cells, meetings
from pycore.stats.results import Measure
from pycore.stats.rows import Patterns
from pycore.stats.sparse import Matrix, add_up


class Light(Coefficient):
    """The mean kappa of the pairs of raters that have one. For two raters it is Cohen's kappa."""

    rows: Patterns

    @cached_property
    def point(self) -> Measure:
        kappas, shared, _ = self._pairs
        if np.isnan(kappas).all():
            return Measure(
                None, self.rows.subjects, "too_few_subjects" if shared.max() < 2 else "one_category"
            )
        return Measure(tidy(kappas[~np.isnan(kappas)].mean()), self.rows.subjects)

    def disagreements(self, weights: Weights) -> tuple[Floats, Floats]:
        """Each pair's disagreement is in units of its own chance disagreement, and chance is 1 for each."""
        kappas, shared, _ = self._pairs
        seen = shared / self.rows.subjects
        pseudo_shares = (seen[:, None, None] * np.ascontiguousarray(self.pseudo_shares(weights).T)).transpose(
            2, 0, 1
        )
        first, second, summed = (matrix.totals(weights.rows) for matrix in self._by_pair)
        sums = Sums.of(
            first.reshape(pseudo_shares.shape) + pseudo_shares,
            second.reshape(pseudo_shares.shape) + pseudo_shares,
            summed + weights.split[:, None] * seen * self.split_disagreement(2),
            self.distance,
        )
        counted = (sums.chance > 0) & ~np.isnan(kappas)
        return (divide(sums.observed, sums.chance) * counted).sum(1), counted.sum(1, dtype=np.float64)

    def influence(self) -> Floats:
        kappas, _, gradient = self._pairs
        return gradient * self.rows.subjects / int((~np.isnan(kappas)).sum())

    @property
    def cost(self) -> float:
        return 3 * min(self.rows.categories, 6) * count_meetings(self.rows) + 60 * margin_cells(self.rows)

    @cached_property
    def _pairs(self) -> tuple[Floats, Floats, Floats]:
        """Each pair's kappa, or NaN, and its number of subjects; and the gradient of their sum by row."""
        kappas, shared, gradient = [], [], np.zeros(self.rows.table.height)
        for met in meetings(self.rows):
            sums = met.tables.sums(self.distance)
            kappas.append(1 - divide(sums.observed, sums.chance * sums.defined, np.nan))
            shared.append(sums.subjects)
            gradient += add_up(met.row, met.tables.gradient(self.distance)[met.cell], len(gradient))
        return np.concatenate(kappas), np.concatenate(shared), gradient

    @cached_property
    def _by_pair(self) -> tuple[Matrix, Matrix, Matrix]:
        """What each row adds to each pair's two margins, and to its summed distance."""
        parts, pairs = [], 0
        for met in meetings(self.rows):
            tables = met.tables
            parts.append(
                (met.row, tables.pair[met.cell] + pairs, tables.first[met.cell], tables.second[met.cell])
            )
            pairs += tables.pairs
        row, pair, first, second = (np.concatenate(part) for part in zip(*parts, strict=True))
        height, categories, ones = self.rows.table.height, self.rows.categories, np.ones(len(row))
        return (
            Matrix(row, pair * categories + first, ones, height, pairs * categories),
            Matrix(row, pair * categories + second, ones, height, pairs * categories),
            Matrix(row, pair, self.distance.between(first, second), height, pairs),
        )
