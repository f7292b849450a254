"""The offer to plan a larger study from a result with a wide interval."""

from pycore.common.errors import Choice
from pycore.common.messages import _
from pycore.common.plan_limits import (
    HIGHEST_CONFIDENCE,
    HIGHEST_KAPPA,
    MOST_CATEGORIES,
    MOST_RATERS,
    RAREST_SHARE,
)
from pycore.report.findings import Findings

#: The width of a band of the usual benchmarks, which a plan aims for, and that of a wide interval.
_BAND, _WIDE = 0.2, 0.3
#: The measures that are the planned kappa, or all but equal to it.
_PLANNED = ("fleiss", "cohen", "fleiss_generalized", "krippendorff_nominal", "conger", "light")


def pilot(findings: Findings) -> Choice | None:
    """The plan's settings, with this result's kappa, raters and shares."""
    analysis, ratings = findings.analysis, findings.ratings
    if findings.reported not in _PLANNED or ratings.sets or ratings.cluster:
        return None
    measure = analysis.measure(findings.reported)
    interval, confidence = measure.ci, analysis.options.confidence
    if (
        measure.estimate is None
        or not interval
        or interval.low is None
        or interval.high - interval.low <= _WIDE
    ):
        return None
    shares = [each.proportion for each in analysis.categories if each.proportion >= RAREST_SHARE]
    if not 2 <= len(shares) <= MOST_CATEGORIES or ratings.usual_number > MOST_RATERS:
        return None
    places = 2 if min(shares) >= 0.05 else 3 if min(shares) >= 0.005 else 4
    # Perfect agreement in a pilot is luck that a larger study will not have.
    kappa = measure.estimate if measure.estimate < 1 else (interval.low + interval.high) / 2
    kappa = round(min(max(kappa, 0), HIGHEST_KAPPA), 2)
    settings = {
        "kappa": kappa,
        "raters": ratings.usual_number,
        "shares": "; ".join(f"{share:.{places}f}" for share in shares),
        "width": _BAND,
        "lower": round(max(kappa - _BAND, 0), 2),
        "confidence": min(confidence, HIGHEST_CONFIDENCE),
    }
    return Choice(_("Plan a larger study with these data as the pilot"), settings)
