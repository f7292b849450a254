"""Each rater's use of the categories, kappa without that rater, and who differs from the rest."""

import numpy as np

from pycore.common.arrays import gathered
from pycore.common.ratings import Floats
from pycore.stats.coefficient import divide, measure_of
from pycore.stats.distances import NOMINAL
from pycore.stats.distributions import normal_tail
from pycore.stats.results import Rater
from pycore.stats.sparse import Indices, Mask, add_up, combine, group, runs
from pycore.stats.views import Views

# The chance of pointing out anyone in a study whose raters are interchangeable.
_FALSE_ALARMS = 0.02
# By how much of chance disagreement a rater must lag the others for it to matter.
_LEAST_GAP = 0.15
_RATINGS_JUDGED = 3_000
_REVERSED_CORRELATION = -0.2


def list_raters(views: Views) -> tuple[Rater, ...]:
    ratings = views.ratings
    if ratings.raters is None:
        return ()
    raters, width, entry = len(ratings.raters), len(ratings.categories), _entries(views)
    given = add_up(views.rater, None, raters)
    apart = _stand_apart(views, entry, raters)
    reverse = reversed_raters(views) if apart.any() else ()
    without: list[float | None] = [None] * raters
    shares = np.zeros((raters, 0))
    if views.has_categories:
        choices = add_up(combine(views.rater, ratings.category, width), None, raters * width)
        shares = divide(choices.reshape(raters, width), given[:, None])
        leave_out = _LeaveOneOut(views)
        without = [leave_out.kappa(entry[own]) for own in group(views.rater, raters)]
    return tuple(
        Rater(name, int(given[index]), shares[index], without[index], bool(apart[index]), name in reverse)
        for index, name in enumerate(ratings.raters)
    )


def reversed_raters(views: Views) -> tuple[str, ...]:
    names = views.ratings.raters
    if names is None or views.ratings.sets or len(names) < 3:
        return ()
    against = _run_against_the_others(views)
    if against.any():
        against &= _stand_apart(views, _entries(views), len(names))
    return tuple(names[index] for index in np.flatnonzero(against).tolist())


def _entries(views: Views) -> Indices:
    """Each rating's cell of the profiles."""
    profiles, ratings = views.profiles, views.ratings
    return profiles.table.find(profiles.row_of[ratings.subject], ratings.category)


class _LeaveOneOut:
    """Fleiss' kappa as it would be with one rater's column deleted, from sums by number of ratings."""

    def __init__(self, views: Views) -> None:
        rows = self.rows = views.profiles
        counts = rows.table
        self.size = rows.sizes.astype(np.intp)
        sizes = int(self.size.max()) + 2
        self.subjects = add_up(self.size, rows.multiplicity, sizes)
        self.agreeing = add_up(self.size, rows.multiplicity * rows.agreeing_pairs, sizes)
        cells = combine(self.size[counts.row], counts.column, counts.width)
        totals = add_up(cells, rows.multiplicity[counts.row] * counts.value, sizes * counts.width)
        self.totals = totals.reshape(sizes, counts.width)

    def kappa(self, entries: Indices) -> float | None:
        """`entries` are the cells of the profiles that lose a rating."""
        counts = self.rows.table
        size_before = self.size[counts.row[entries]]
        moved = add_up(size_before, None, len(self.subjects))
        remaining = self.subjects - moved + np.roll(moved, -1)
        remaining[:2] = 0
        size = len(remaining) - 1 - int(remaining[::-1].argmax())
        if remaining[size] < 2:
            return None
        leaving, joining = entries[size_before == size], entries[size_before == size + 1]
        agreeing_lost, totals_lost = self._sums(leaving, size)
        agreeing_won, totals_won = self._sums(joining, size + 1)
        agreeing = self.agreeing[size] - agreeing_lost + agreeing_won - 2 * (counts.value[joining] - 1).sum()
        totals = (
            self.totals[size] - totals_lost + totals_won - add_up(counts.column[joining], None, counts.width)
        )
        ratings = totals.sum()
        shares = totals / ratings
        chance = float(shares @ NOMINAL.to_shares(shares))
        observed = (ratings * (size - 1) - agreeing) / (ratings * (size - 1))
        return measure_of(observed, chance, int(remaining[size])).estimate if chance else None

    def _sums(self, entries: Indices, size: int) -> tuple[float, Floats]:
        """Agreeing pairs and category totals of the subjects behind these entries, which have that size."""
        if len(entries) == self.subjects[size]:
            return self.agreeing[size], self.totals[size]
        counts = self.rows.table
        rows = counts.row[entries]
        starts = counts.row_bounds[rows]
        cells = runs(starts, counts.row_bounds[rows + 1] - starts)
        return self.rows.agreeing_pairs[rows].sum(), add_up(
            counts.column[cells], counts.value[cells], counts.width
        )


def _stand_apart(views: Views, entry: Indices, raters: int) -> Mask:
    """Who is further from the others than they are from each other, both clearly and by much.

    If raters are interchangeable, each of a subject's ratings is as likely to be this rater's as any other.
    That gives the exact variance and skewness of the rater's summed excess distance.
    """
    rows, counts = views.profiles, views.profiles.table
    distance = NOMINAL if views.ratings.level == "nominal" else views.linear
    sizes = rows.sizes[counts.row]

    def row_mean(values: Floats) -> Floats:
        return counts.by_row(counts.value * values)[counts.row] / sizes

    def by_rater(values: Floats) -> Floats:
        return add_up(views.rater, values[entry], raters)

    comparable = (sizes >= 3).astype(np.float64)
    to_others = distance.to_row(counts)
    # The rating's mean distance to the others, less their mean distance to each other.
    excess = divide((to_others - row_mean(to_others)) * sizes * comparable, (sizes - 1) * (sizes - 2))
    total, deviation = by_rater(excess), np.sqrt(by_rater(row_mean(np.square(excess))))
    skewness = divide(by_rater(row_mean(np.square(excess) * excess)), deviation**3)
    shares = rows.category_totals / rows.category_totals.sum()
    chance = (shares * distance.to_shares(shares)).sum()
    compared = by_rater(comparable)
    tails = np.array(list(map(_skewed_tail, divide(total, deviation).tolist(), skewness.tolist())))
    apart: Mask = (tails * np.count_nonzero(compared) < _FALSE_ALARMS) & (
        total > _LEAST_GAP * chance * compared
    )
    return apart


def _skewed_tail(z: float, skewness: float) -> float:
    """P(Z > z) for a gamma distribution with that skewness, by the Wilson-Hilferty cube root."""
    if z <= 0 or skewness < 1e-3:
        return normal_tail(z)
    return normal_tail(6 / skewness * ((1 + skewness * z / 2) ** (1 / 3) - 1) + skewness / 6)


def _run_against_the_others(views: Views) -> Mask:
    """Whose ratings clearly fall as the mean of the other raters' rises."""
    ratings, rows, raters = views.ratings, views.profiles, len(views.ratings.raters or ())
    # Some thousands of each rater's ratings tell as much as all. The step passes from one rater to the next.
    step = int(add_up(views.rater, None, raters).min()) // _RATINGS_JUDGED // raters * raters + 1
    rater, subject, category = (each[::step] for each in (views.rater, ratings.subject, ratings.category))
    usable = slice(None) if rows.sizes.min() >= 3 else ratings.per_subject[subject] >= 3
    rater, subject, positions = rater[usable].astype(np.intp), subject[usable], views.linear.positions
    own = gathered(positions, category[usable])
    others = gathered(rows.table.dot(positions[None])[0][rows.row_of], subject)
    others -= own
    others /= gathered(ratings.per_subject - 1, subject)
    subjects = add_up(rater, None, raters)
    own -= gathered(divide(add_up(rater, own, raters), subjects), rater)
    products = add_up(rater, own * others, raters)
    against: Mask = products < 0
    if against.any():
        others -= gathered(divide(add_up(rater, others, raters), subjects), rater)
        spread = np.sqrt(add_up(rater, np.square(own), raters) * add_up(rater, np.square(others), raters))
        # Rounding error alone must not count as spread.
        correlation = divide(products, spread * (spread > 1e-9))
        against = (correlation < _REVERSED_CORRELATION) & (correlation * np.sqrt(subjects) < -2.5)
    return against
