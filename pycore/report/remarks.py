"""Short notes on a result, each given only when the data calls for it."""

import numpy as np

from pycore.common.errors import Choice
from pycore.common.messages import _, ngettext
from pycore.report import numbers
from pycore.report.document import Remark
from pycore.report.findings import Findings
from pycore.report.text import span

_MANY_LEFT_OUT = 0.1
_DOMINANT_SHARE = 0.7
_HIGH_AGREEMENT = 0.75
_MODEST_KAPPA = 0.6


def remarks(findings: Findings, *, with_interval: bool = True) -> list[Remark]:
    checks = [_continuous, _undefined, _many_left_out, _two_raters, _dominant, _below_chance]
    checks += [_on_boundary, _light_reported]
    if with_interval:
        checks.append(_wide_interval)
    return [remark for check in checks if (remark := check(findings))]


def sparse_pairs(findings: Findings) -> Remark | None:
    """For wherever Light's kappa is shown."""
    ratings = findings.ratings
    if len(ratings.raters or ()) <= 2 * ratings.usual_number or ratings.continuous:
        return None
    return Remark(
        _(
            "In a rotating panel, two raters may share only a few subjects. That biases Cohen's and Light's "
            "kappa, so prefer Fleiss' kappa or alpha."
        )
    )


def _light_reported(findings: Findings) -> Remark | None:
    return sparse_pairs(findings) if findings.reported == "light" else None


def _continuous(findings: Findings) -> Remark | None:
    if not findings.ratings.continuous:
        return None
    return Remark(
        _(
            "These scores are measurements, so Fleiss' kappa does not apply: it would count 7.1 against 7.2 "
            "as a full disagreement. The measure shown takes the distance between scores into account."
        )
    )


def _undefined(findings: Findings) -> Remark | None:
    if findings.analysis.fleiss.reason != "one_category":
        return None
    return Remark(
        _(
            "Every rating is the same, so agreement is 100%. Chance alone would then also give 100%, which "
            "makes kappa 0 divided by 0. Report the sentence above, or rate subjects that differ more."
        )
    )


def _many_left_out(findings: Findings) -> Remark | None:
    analysis = findings.analysis
    comparable = int(np.count_nonzero(findings.ratings.per_subject >= 2))
    lost = comparable - analysis.fleiss.subjects_used
    if findings.headline != "fleiss" or lost < _MANY_LEFT_OUT * comparable:
        return None
    alpha = f"krippendorff_{findings.ratings.level}"
    if analysis.point(alpha).estimate is None:
        return None
    text = ngettext(
        "Fleiss' kappa leaves out {n} subject that has ratings to compare. With all ratings it is {kappa}. "
        "Krippendorff's alpha ({alpha}) is made for missing ratings and is the better one to report.",
        "Fleiss' kappa leaves out {n} subjects that have ratings to compare. With all ratings it is {kappa}. "
        "Krippendorff's alpha ({alpha}) is made for missing ratings and is the better one to report.",
        lost,
        kappa=numbers.coefficient(analysis.point("fleiss_generalized").estimate),
        alpha=numbers.coefficient(analysis.point(alpha).estimate),
    )
    return Remark(text, [] if findings.reported == alpha else [Choice(_("Report alpha"), {"measure": alpha})])


def _two_raters(findings: Findings) -> Remark | None:
    analysis = findings.analysis
    if analysis.fleiss.estimate is None or analysis.fleiss.ratings_per_subject != 2:
        return None
    scott = _("With two ratings for each subject, Fleiss' kappa is Scott's pi.")
    if findings.panel_size != 2 or len(analysis.pairs) != 1:
        return Remark(scott)
    cohen = _(
        "Cohen's kappa, which allows for each rater's own use of the categories, is {kappa}.",
        kappa=numbers.coefficient(analysis.pairs[0].kappa.estimate),
    )
    return Remark(span(scott, " ", cohen))


def _dominant(findings: Findings) -> Remark | None:
    fleiss = findings.analysis.fleiss
    if fleiss.estimate is None or fleiss.estimate > _MODEST_KAPPA or fleiss.observed < _HIGH_AGREEMENT:
        return None
    commonest = max(findings.analysis.categories, key=lambda category: category.proportion)
    if commonest.proportion < _DOMINANT_SHARE:
        return None
    return Remark(
        _(
            "Agreement is high ({observed}) but kappa is not, because “{label}” takes {share} of the ratings "
            "and chance alone gives {expected}. Report kappa with the observed agreement and the "
            "category shares.",
            observed=numbers.percent(fleiss.observed),
            label=commonest.label,
            share=numbers.percent(commonest.proportion),
            expected=numbers.percent(fleiss.expected),
        )
    )


def _below_chance(findings: Findings) -> Remark | None:
    estimate = findings.analysis.fleiss.estimate
    if estimate is None or numbers.rounded(estimate, numbers.DETAIL) >= 0:
        return None
    return Remark(
        _(
            "The raters agree less often than chance would. Check that the table was read as you meant it, "
            "and that everybody used the same codes in the same direction."
        )
    )


def _on_boundary(findings: Findings) -> Remark | None:
    key, places = findings.headline, findings.options.places
    on_screen, in_line = findings.label, findings.label
    if findings.reported != key or on_screen == in_line:
        return None
    estimate = findings.analysis.point(key).estimate
    return Remark(
        _(
            "The value lies on a boundary: {exact} is “{exact_label}”, but rounded to {rounded} it is "
            "“{rounded_label}”. Each label follows the number printed beside it.",
            exact=numbers.coefficient(estimate),
            exact_label=on_screen,
            rounded=numbers.coefficient(estimate, places),
            rounded_label=in_line,
        )
    )


def _wide_interval(findings: Findings) -> Remark | None:
    scale, interval = findings.scale, findings.analysis.measure(findings.headline).ci
    if scale is None or interval is None:
        return None
    lowest = 0 if interval.low is None else scale.rank(interval.low)
    highest = scale.rank(interval.high)
    if highest - lowest < 2:
        return None
    return Remark(
        _(
            "The interval runs from “{lowest}” to “{highest}”, so the label is uncertain. "
            "More subjects would narrow it.",
            lowest=scale.steps[lowest].label,
            highest=scale.steps[highest].label,
        )
    )
