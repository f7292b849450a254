"""What a kappa with the reference, or between groups, is called."""

from typing import NamedTuple

from pycore.common.messages import _
from pycore.common.ratings import Ratings
from pycore.report.measures import DESCRIPTIONS, LINEAR, QUADRATIC
from pycore.report.references import cite
from pycore.report.text import Text, span, subscript
from pycore.stats.views import Weighting


class Kappa(NamedTuple):
    weighting: Weighting
    letter: Text
    #: Its name for two raters, with its source.
    of_two: Text
    #: A sentence on how near misses count. Empty for plain categories.
    credit: Text = ""


def described_kappa(weighting: Weighting, ratings: Ratings) -> Kappa:
    if ratings.continuous:
        # Kappa with quadratic weights is the concordance correlation.
        name = _("Lin's concordance correlation ({source})", source=cite("lin1989"))
        return Kappa(
            weighting,
            span("ρ", subscript("c")),
            name,
            _("For scores, this kappa is {measure}.", measure=name),
        )
    if weighting == "nominal":
        credit = _("Two sets of labels agree only if they are the same.") if ratings.sets else ""
        return Kappa(weighting, "κ", DESCRIPTIONS["cohen"].with_sources, credit)
    description = DESCRIPTIONS[f"cohen_{weighting}"]
    credit = _(
        "Near misses are credited by {weights}.", weights=LINEAR if weighting == "linear" else QUADRATIC
    )
    return Kappa(weighting, span("κ", subscript("w")), description.with_sources, credit)
