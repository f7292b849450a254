"""Krippendorff's alpha with a distance between sets."""

from functools import cached_property
from weakref import WeakKeyDictionary

from pycore.stats.coefficient import Prior
from pycore.stats.pooled import Alpha
from pycore.stats.sets.distances import SIMILARITIES, SetDistance
from pycore.stats.sets.family import Family
from pycore.stats.views import Views, Weighting

#: In multiplications: some seconds natively, and under a minute in the browser.
_MOST_COST = 3e10
# Both distances rest on the same overlaps.
_FAMILIES: WeakKeyDictionary[Views, Family] = WeakKeyDictionary()


class SetAlpha(Alpha):
    nominal_prior = Prior()

    @cached_property
    def split_distance(self) -> float:
        """The mean distance between two of the sets that occur, none of which lies at an end."""
        return self.distance.mean_between(self.scale, self.rows.categories)


def set_alpha(views: Views, weighting: Weighting) -> SetAlpha | None:
    """None where there are so many large sets that chance disagreement would take too long."""
    rows, sets = views.pairable, views.ratings.sets
    assert sets is not None
    if views not in _FAMILIES:
        _FAMILIES[views] = Family(sets, rows.observed_categories)
    family = _FAMILIES[views]
    if family.cost > _MOST_COST:
        return None
    return SetAlpha(rows, SetDistance(family, SIMILARITIES[weighting]), views.usual_number)
