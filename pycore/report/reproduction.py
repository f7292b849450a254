"""What a script needs to compute the reported result again, whatever its language."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.common.ratings import Ratings
from pycore.report.findings import Findings
from pycore.stats.coefficient import Prior
from pycore.stats.estimators import Estimator
from pycore.stats.measures import MEASURES, Definition
from pycore.stats.rows import Patterns, Rows
from pycore.stats.units import cluster_of
from pycore.stats.views import Subjects

#: A subject's labels, with None where a rater gave none; or its counts.
Row = list[str | float | None]
#: The ways of reckoning chance that need to know who gave which rating.
_BY_RATER = ("raters", "pairs", "ranks", "variance")


class Side(NamedTuple):
    """One measure of one table."""

    definition: Definition
    rows: list[Row]
    keep: Subjects
    #: Each row's cluster or subject, counted from 1. None where each row is a subject of its own.
    units: list[int] | None = None
    prior: Prior = Prior()
    split_disagreement: float = 0.0
    lowest: float = -1.0
    #: Between two groups, how many raters the first has.
    first_raters: int = 0


class Figure(NamedTuple):
    """A measure, or with two sides the first less the second."""

    name: str
    sides: tuple[Side, ...]
    method: str
    se: float


def reported(findings: Findings) -> Figure:
    measure, ratings, definition = findings.measure, findings.ratings, findings.definition
    if measure.estimate is None or measure.ci is None:
        raise InputError(_("There is no script for a result without an estimate and an interval."))
    side = Side(definition, _table(ratings, definition.chance in _BY_RATER), _kept(definition, ratings))
    if estimator := findings.analysis.estimator(findings.reported):
        side = _with_prior(side, estimator)._replace(lowest=_lowest(estimator))
    if ratings.cluster:
        side = side._replace(units=(cluster_of(ratings.cluster) + 1).tolist())
    name = "kappa" if definition.test == "z" else definition.key
    return Figure(name, (side,), measure.ci.method, measure.se or 0.0)


def comparisons(findings: Findings) -> Iterator[Figure]:
    for name, contrast in findings.design.contrasts().items() if findings.design else ():
        if (result := contrast.result) is None or result.ci is None or result.se is None:
            continue
        sides: list[Side] = []
        for estimator in filter(None, contrast.sides):
            rows, cluster = estimator.coefficient.rows, estimator.cluster
            subjects = np.flatnonzero(rows.row_of >= 0)
            units = (cluster_of(cluster)[subjects] if cluster else subjects) + 1
            if sides and not contrast.same_subjects:
                # Only a named cluster can be on both sides.
                units[units > (len(cluster.names) if cluster else 0)] += max(sides[0].units or ())
            distinct = _distinct_rows(rows, findings.ratings)
            table = [distinct[row] for row in rows.row_of[subjects].tolist()]
            sides.append(_with_prior(Side(MEASURES[contrast.key], table, "rated", units.tolist()), estimator))
        yield Figure(name, tuple(sides), result.ci.method, result.se)


def _kept(definition: Definition, ratings: Ratings) -> Subjects:
    """A single rating counts towards the category shares, in the measures that allow it."""
    if definition.subjects == "complete" and ratings.rater is None:
        return "usual"
    counts_single = definition.chance in ("pooled", "gwet", "uniform", "raters") and not definition.two_raters
    return "rated" if definition.subjects == "pairable" and counts_single else definition.subjects


def _with_prior(side: Side, estimator: Estimator) -> Side:
    coefficient = estimator.coefficient
    # The split pseudo-subject has as many ratings as the subjects that the measure compares.
    ratings = 2 if side.definition.chance == "pairs" else int(coefficient.rows.sizes.max())
    return side._replace(
        prior=estimator.prior,
        split_disagreement=coefficient.split_disagreement(getattr(coefficient, "usual_number", ratings)),
        first_raters=getattr(coefficient, "first_raters", 0),
    )


def _lowest(estimator: Estimator) -> float:
    """Weights and single ratings can take an estimate below the usual range, which then sets no bound."""
    lowest = estimator.coefficient.lowest
    return lowest if (estimator.point.estimate or 0) >= lowest else -1e9


def _table(ratings: Ratings, by_rater: bool) -> list[Row]:
    if ratings.count is not None:
        counts: list[Row] = ratings.counts(np.arange(len(ratings.subjects))).tolist()
        return counts
    labels = [ratings.categories[category] for category in ratings.category.tolist()]
    if ratings.rater is None or not by_rater:
        rows: list[Row] = [[] for _subject in ratings.subjects]
        for subject, label in zip(ratings.subject.tolist(), labels, strict=True):
            rows[subject].append(label)
        return [row or [None] for row in rows]
    raters, columns = np.unique(ratings.rater, return_inverse=True)
    rows = [[None] * len(raters) for _subject in ratings.subjects]
    for subject, column, label in zip(ratings.subject.tolist(), columns.tolist(), labels, strict=True):
        rows[subject][column] = label
    return rows


def _distinct_rows(rows: Rows, study: Ratings) -> list[Row]:
    """In the form of the study's own table."""
    entries, names = rows.table, [""] * rows.table.height
    if isinstance(rows, Patterns):
        return _table(Ratings(names, study.categories, entries.row, rows.category, rater=rows.rater), True)
    if study.count is not None:
        return _table(
            Ratings(names, study.categories, entries.row, entries.column, count=entries.value), False
        )
    subject, category = (each.repeat(entries.value.astype(np.intp)) for each in (entries.row, entries.column))
    return _table(Ratings(names, study.categories, subject, category), False)
