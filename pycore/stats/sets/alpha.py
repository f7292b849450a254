"""Krippendorff's alpha with a distance between sets."""

from functools import cached_property

from pycore.stats.pooled import Alpha
from pycore.stats.sets.distances import SIMILARITIES, SetDistance
from pycore.stats.views import Views, Weighting

#: In multiplications: about half a minute natively.
_MOST_COST = 5e10


class SetAlpha(Alpha):
    @cached_property
    def split_distance(self) -> float:
        """The mean distance between two of the sets that occur, none of which lies at an end."""
        return self.distance.mean_between(self.scale, self.rows.categories)


def set_alpha(views: Views, weighting: Weighting) -> SetAlpha | None:
    """None where there are so many large sets that chance disagreement would take too long."""
    if views.family.cost > _MOST_COST:
        return None
    return SetAlpha(views.pairable, SetDistance(views.family, SIMILARITIES[weighting]), views.usual_number)
