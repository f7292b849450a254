"""The z test of Fleiss' kappa, and kappa for each category (Fleiss, 1971; Fleiss, Nee and Landis, 1979)."""

import math

import numpy as np

from pycore.stats.coefficient import tidy
from pycore.stats.distances import NOMINAL
from pycore.stats.distributions import two_sided_p
from pycore.stats.pooled import FleissKappa
from pycore.stats.results import Category, Fleiss, Measure, Reason
from pycore.stats.rows import Profiles
from pycore.stats.sparse import Indices, Table, add_up, group
from pycore.stats.study import Study


def summarize(study: Study, kappa: Measure) -> Fleiss:
    rows = study.usual
    ratings = rows.subjects * study.usual_number
    se_null = z = p = None
    if kappa.estimate is not None:
        # Python's whole numbers keep these sums exact when one category holds nearly everything.
        totals = [int(total) for total in rows.category_totals]
        spread = sum(total * (ratings - total) for total in totals)
        skew = sum(total * (ratings - total) * (ratings - 2 * total) for total in totals)
        se_null = _category_se_null(study) * math.sqrt((spread**2 - ratings * skew) / spread**2)
        z = kappa.estimate / se_null
        p = two_sided_p(z)
    return Fleiss(
        subjects_used=rows.subjects,
        subjects_excluded=len(study.ratings.subjects) - rows.subjects,
        ratings_per_subject=study.usual_number,
        unanimous=int(rows.multiplicity[~rows.disputed].sum()),
        observed=tidy(rows.mean(rows.agreement)),
        expected=tidy(np.square(rows.category_totals).sum() / ratings**2),
        estimate=kappa.estimate,
        reason=kappa.reason,
        se_null=se_null,
        z=z,
        p=p,
        se=kappa.se,
    )


def by_category(study: Study) -> tuple[Category, ...]:
    rows, counts, size = study.usual, study.usual.table, study.usual_number
    ratings = rows.subjects * size
    split_pairs = rows.multiplicity[counts.row] * counts.value * (size - counts.value)

    def category(label: str, total: int, disagreeing: int) -> Category:
        reason: Reason | None = None
        if total == 0:
            reason = "unused_category"
        elif rows.subjects < 2:
            reason = "too_few_subjects"
        elif total == ratings:
            reason = "one_category"
        if reason:
            return Category(label, total, total / ratings, None, reason, None, None)
        by_chance = (size - 1) * total * (ratings - total)
        kappa = (by_chance - disagreeing * ratings) / by_chance
        z = kappa / _category_se_null(study)
        return Category(label, total, total / ratings, kappa, None, z, two_sided_p(z))

    disagreeing = add_up(counts.column, split_pairs, counts.width)
    return tuple(
        map(category, study.ratings.categories, map(int, rows.category_totals), map(int, disagreeing))
    )


def against_the_rest(study: Study) -> list[FleissKappa]:
    """For each category, Fleiss' kappa with all the others merged."""
    rows, size = study.usual, study.usual_number

    def merged(entries: Indices) -> FleissKappa:
        subjects = rows.multiplicity[rows.table.row[entries]]
        chosen, row = np.unique(np.append(rows.table.value[entries], 0), return_inverse=True)
        multiplicity = add_up(row, np.append(subjects, rows.subjects - subjects.sum()), len(chosen))
        cells = np.arange(2 * len(chosen))
        table = Table.tally(
            cells // 2, cells % 2, np.column_stack((chosen, size - chosen)).ravel(), len(chosen), 2
        )
        return FleissKappa(Profiles(table, multiplicity).where(multiplicity > 0), NOMINAL, size)

    return [merged(entries) for entries in group(rows.table.column, rows.categories)]


def _category_se_null(study: Study) -> float:
    return math.sqrt(2 / (study.usual.subjects * study.usual_number * (study.usual_number - 1)))
