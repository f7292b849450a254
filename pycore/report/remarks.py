"""Short notes on a result, each given only when the data calls for it."""

from pycore.common.messages import _, ngettext
from pycore.report import numbers
from pycore.report.document import Remark
from pycore.report.findings import Findings
from pycore.report.left_out import left_out
from pycore.report.measures import DESCRIPTIONS

_MANY_LEFT_OUT = 0.1
_DOMINANT_SHARE = 0.7
_HIGH_AGREEMENT = 0.75
_MODEST_KAPPA = 0.6
_MOST_REVERSED = 3


def remarks(findings: Findings, *, with_interval: bool = True) -> list[Remark]:
    checks = [_undefined, _many_left_out, _dominant, _below_chance, _on_boundary, _light_reported]
    if with_interval:
        checks.append(_wide_interval)
    return [*reversed_raters(findings), *(remark for check in checks if (remark := check(findings)))]


def reversed_raters(findings: Findings) -> list[Remark]:
    names = findings.analysis.reversed_raters if findings.of_raters else ()
    return [
        Remark(_("“{rater}” seems to use the codes in reverse. Check their coding key.", rater=name))
        for name in names[:_MOST_REVERSED]
    ]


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
    return sparse_pairs(findings) if findings.definition.chance == "pairs" else None


def _undefined(findings: Findings) -> Remark | None:
    if findings.point.reason != "one_category":
        return None
    return Remark(
        _(
            "Every rating is the same, so agreement is 100%. Chance alone would then also give 100%, which "
            "makes the coefficient 0 divided by 0. Report the sentence above, or rate subjects that differ "
            "more."
        )
    )


def _many_left_out(findings: Findings) -> Remark | None:
    analysis, comparable = findings.analysis, left_out(findings).comparable
    lost = comparable - findings.sample.subjects
    if lost <= _MANY_LEFT_OUT * comparable:
        return None
    other, estimate = DESCRIPTIONS[analysis.default].symbol, analysis.point(analysis.default).estimate
    if estimate is None or analysis.sample(analysis.default).subjects < comparable:
        return None
    text = ngettext(
        "{measure} leaves out {n} subject that has ratings to compare. {other} uses them all, and is "
        "{value}.",
        "{measure} leaves out {n} subjects that have ratings to compare. {other} uses them all, and is "
        "{value}.",
        lost,
        measure=findings.description.symbol,
        other=other,
        value=numbers.coefficient(estimate),
    )
    return Remark(text)


def _dominant(findings: Findings) -> Remark | None:
    point, sample = findings.point, findings.sample
    if findings.definition.chance not in ("pooled", "ratings", "raters") or findings.is_weighted:
        return None
    if point.estimate is None or point.estimate > _MODEST_KAPPA or sample.agreement < _HIGH_AGREEMENT:
        return None
    commonest = int(sample.counts.argmax())
    share = float(sample.counts[commonest] / sample.counts.sum())
    if share < _DOMINANT_SHARE:
        return None
    return Remark(
        _(
            "Agreement is high ({observed}) but {measure} is not, because “{label}” takes {share} of the "
            "ratings and chance alone gives {expected}. Report it with the observed agreement and the "
            "category shares.",
            observed=numbers.percent(point.observed),
            measure=findings.description.symbol,
            label=findings.ratings.categories[commonest],
            share=numbers.percent(share),
            expected=numbers.percent(point.expected),
        )
    )


def _below_chance(findings: Findings) -> Remark | None:
    if not findings.analysis.is_below_chance(findings.reported) or reversed_raters(findings):
        return None
    return Remark(
        _(
            "The ratings agree less often than chance would. Check that the table was read as you meant it, "
            "and that the same codes were used in the same direction throughout."
        )
    )


def _on_boundary(findings: Findings) -> Remark | None:
    """Where the headline's third decimal seems to belie its label."""
    scale, estimate = findings.scale, findings.point.estimate
    if scale is None or estimate is None or scale.judges_interval:
        return None
    if scale._replace(places=numbers.DETAIL).rank(estimate) == scale.rank(estimate):
        return None
    return Remark(
        _(
            "The value lies on a boundary. The benchmarks are given to two decimals, so {exact} counts as "
            "{rounded}, “{label}”.",
            exact=findings.estimate,
            rounded=numbers.coefficient(estimate, scale.places),
            label=findings.label,
        )
    )


def _wide_interval(findings: Findings) -> Remark | None:
    scale, interval = findings.scale, findings.measure.ci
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
            highest=scale.label(interval.high),
        )
    )
