"""Each category against all the others: its kappa (Fleiss, 1971), and its specific agreement."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

import numpy as np

from pycore.stats.coefficient import Coefficient, tidy
from pycore.stats.conger import Cohen
from pycore.stats.distances import NOMINAL
from pycore.stats.distributions import normal_critical
from pycore.stats.estimators import Difference, Estimator
from pycore.stats.pooled import ClassicFleiss, FleissKappa
from pycore.stats.results import Category, Interval, Reason
from pycore.stats.rows import Patterns, Profiles, follow
from pycore.stats.sparse import Indices, Matrix, add_up, distinct, group
from pycore.stats.views import Views

# A linearised standard error says nothing about a category that was chosen for fewer subjects.
_FEWEST_SUBJECTS = 5


class Categories:
    """The categories on some subjects: by Cohen's kappa where the rows are two raters', otherwise Fleiss'."""

    def __init__(
        self, views: Views, rows: Profiles | Patterns, estimator_of: Callable[[Coefficient], Estimator]
    ) -> None:
        self._views, self._rows, self._estimator_of = views, rows, estimator_of
        self._counts = rows.profiles if isinstance(rows, Patterns) else rows

    @cached_property
    def listed(self) -> tuple[Category, ...]:
        totals, pairable = self._rows.category_totals, self._views.pairable
        counts = pairable.table
        ratings = pairable.multiplicity[counts.row] * counts.value
        agreeing = add_up(counts.column, ratings * (counts.value - 1), counts.width)
        possible = add_up(counts.column, ratings * (pairable.sizes[counts.row] - 1), counts.width)

        def category(index: int, label: str) -> Category:
            total, estimator = int(totals[index]), self._estimators[index]
            share = total / float(totals.sum()) if total else 0.0
            specific = tidy(agreeing[index] / possible[index]) if possible[index] else None
            if estimator is None:
                reason: Reason = "too_few_subjects" if total else "unused_category"
                return Category(label, total, share, None, reason, None, None, specific)
            kappa = estimator.point
            return Category(label, total, share, kappa.estimate, kappa.reason, kappa.z, kappa.p, specific)

        return tuple(category(*each) for each in enumerate(self._views.ratings.categories))

    @cached_property
    def intervals(self) -> tuple[Interval | None, ...]:
        return tuple(estimator.interval() if estimator else None for estimator in self._estimators)

    def resampling(self) -> Iterator[float]:
        for done, estimator in enumerate(self._estimators):
            for fraction in estimator.resampling() if estimator else ():
                yield (done + fraction) / len(self._estimators)

    @cached_property
    def weakest(self) -> str | None:
        """The category with the lowest kappa, if a two-sided test at 5% tells it from the next lowest.

        Being two-sided is what allows for its having been picked as the lowest.
        """
        ranked = sorted(
            (each.kappa, index) for index, each in enumerate(self.listed) if each.kappa is not None
        )
        if len(ranked) < 3:
            return None
        (lowest, index), (next_lowest, next_index) = ranked[:2]
        first, second = self._estimators[index], self._estimators[next_index]
        assert first and second
        if self._counts.multiplicity[self._counts.table.row[self._entries[index]]].sum() < _FEWEST_SUBJECTS:
            return None
        se = Difference(first, second, same_subjects=True).se
        is_clear = se is not None and next_lowest - lowest > normal_critical(0.025) * se + 1e-9
        return self.listed[index].label if is_clear else None

    @cached_property
    def _entries(self) -> list[Indices]:
        return group(self._counts.table.column, self._counts.categories)

    @cached_property
    def _estimators(self) -> list[Estimator | None]:
        rows = self._rows
        made = {
            index: self._estimator_of(self._against_the_rest(index))
            for index in (rows.observed_categories.tolist() if rows.subjects >= 2 else ())
            if len(rows.observed_categories) != 2 or index == rows.observed_categories[0]
        }
        # Each of two categories is the other's rest.
        return [
            made.get(index, next(iter(made.values()), None)) if total else None
            for index, total in enumerate(rows.category_totals.tolist())
        ]

    def _against_the_rest(self, category: int) -> Coefficient:
        rows = self._rows
        if isinstance(rows, Patterns):
            first, second = (rows.category.reshape(-1, 2) != category).T.astype(np.intp)
            return Cohen(rows.of_pair(np.arange(len(first)), first, second, 2), NOMINAL)
        kind = ClassicFleiss if rows is self._views.usual else FleissKappa
        return kind(self._merged(self._entries[category]), NOMINAL, self._views.usual_number)

    @cached_property
    def _sizes(self) -> tuple[Indices, Indices]:
        return distinct(self._counts.sizes.astype(np.int64), int(self._counts.sizes.max()) + 1)

    def _merged(self, entries: Indices) -> Profiles:
        """Rows of two counts: these entries', and all other ratings."""
        rows, (sizes, size_of) = self._counts, self._sizes
        row = rows.table.row[entries]
        # Each number of ratings has a row for the subjects for which nobody chose the category.
        keys = np.concatenate(
            (np.arange(len(sizes)), rows.table.value[entries].astype(np.int64) * len(sizes) + size_of[row])
        )
        found, merged = np.unique(keys, return_inverse=True)
        multiplicity = add_up(merged[len(sizes) :], rows.multiplicity[row], len(found))
        multiplicity[: len(sizes)] = add_up(size_of, rows.multiplicity, len(sizes))
        multiplicity[: len(sizes)] -= add_up(size_of[row], rows.multiplicity[row], len(sizes))
        chosen, size = np.divmod(found, len(sizes))
        counts = np.column_stack((chosen, sizes[size] - chosen)).astype(np.float64)

        def destinations() -> Indices:
            destination = size_of.copy()
            destination[row] = merged[len(sizes) :]
            return destination

        locate = partial(follow, rows, destinations)
        return Profiles(Matrix.of_dense(counts), multiplicity, locate).where(multiplicity > 0)
