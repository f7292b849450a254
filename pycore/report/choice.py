"""Which measure is reported, why, and which others can be chosen."""

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.report import numbers
from pycore.report.document import Remark
from pycore.report.findings import Findings
from pycore.report.measures import DESCRIPTIONS
from pycore.report.text import as_message
from pycore.stats import MEASURES
from pycore.stats.measures import DefaultReason, Definition

#: Each completes "Cohen's κ is reported because".
_BECAUSE: dict[DefaultReason, Message] = {
    "panel": _("three or more raters chose among unordered categories"),
    "counts": _("the table counts the ratings in unordered categories"),
    "many_gaps": _(
        "the number of ratings varies, and the classic form would leave out over a tenth of the subjects"
    ),
    "two_raters": _("two raters chose among unordered categories"),
    "two_ordinal": _("two raters used an ordered scale, where a near miss earns partial credit"),
    "ordinal": _("the ratings are ordered, so a near miss earns partial credit"),
    "scores": _(
        "the ratings are scores, so their distance counts: kappa would take 7.1 and 7.2 for a full miss"
    ),
    "scores_with_gaps": _(
        "the ratings are scores, and an ICC needs every rater's score for nearly every subject"
    ),
    "sets": _("a rating is a set of labels, so overlapping sets earn partial credit"),
}
#: Where the ratings compared are one rater's occasions, or a rater's and the reference.
_BECAUSE_OF_SERIES = _BECAUSE | {
    "panel": _("three or more series of ratings in unordered categories are compared"),
    "two_raters": _("two series of ratings in unordered categories are compared"),
    "two_ordinal": _("two series of ordered ratings are compared, where a near miss earns partial credit"),
}


def measure_choices(findings: Findings) -> dict[str, Choice]:
    """By key. The choice of a measure for ordered data holds a level too, where these ratings have none."""
    ratings, choices = findings.ratings, {}
    can_be_ordered = ratings.level == "nominal" and len(ratings.categories) > 2
    for key, definition in MEASURES.items():
        settings: dict[str, object] = {"measure": key}
        if key not in findings.analysis.keys:
            if not can_be_ordered or _misfit(findings, definition):
                continue
            settings["level"] = DESCRIPTIONS[key].level
        if key == findings.reported or _has_its_data(findings, definition):
            choices[key] = Choice(as_message(DESCRIPTIONS[key].symbol), settings)
    return choices


def why_this_measure(findings: Findings) -> Remark:
    """One sentence, and the way to Fleiss' kappa or back to the default."""
    analysis, symbol = findings.analysis, findings.description.symbol
    because = (_BECAUSE if findings.of_raters else _BECAUSE_OF_SERIES)[analysis.default_reason]
    wanted = findings.options.measure
    fleiss = None if findings.ratings.sets else analysis.point("fleiss").estimate
    others = dict.fromkeys([analysis.default, *([] if fleiss is None else ["fleiss"])])
    choices = [_report(key) for key in others if key != findings.reported]
    if findings.reported != analysis.default:
        text = _(
            "You chose {measure}; the default is {default}, because {reason}.",
            measure=symbol,
            default=DESCRIPTIONS[analysis.default].symbol,
            reason=because,
        )
    elif wanted is not None and wanted != findings.reported:
        text = _(
            "{measure} is reported because {wanted} does not suit these ratings.",
            measure=symbol,
            wanted=DESCRIPTIONS[wanted].symbol,
        )
    elif choices and analysis.two_raters and not findings.of_scores:
        text = _(
            "{measure} is reported because {reason}; Fleiss' kappa, which is then Scott's pi, is {kappa}.",
            measure=symbol,
            reason=because,
            kappa=numbers.coefficient(fleiss),
        )
    else:
        text = _("{measure} is reported because {reason}.", measure=symbol, reason=because)
    return Remark(text, choices)


def unsuited(findings: Findings) -> InputError | None:
    """Why the chosen measure is not the one reported."""
    wanted = findings.options.measure
    if wanted is None or wanted == findings.reported:
        return None
    default = _report(findings.analysis.default)
    if misfit := _misfit(findings, MEASURES[wanted]):
        return InputError(misfit, [default])
    ordered = Choice(_("Treat them as ordered"), {"level": DESCRIPTIONS[wanted].level})
    return InputError(_("{measure} needs ordered categories or scores.", measure=wanted), [ordered, default])


def _report(key: str) -> Choice:
    return Choice(_("Report {measure}", measure=DESCRIPTIONS[key].symbol), {"measure": key})


def _misfit(findings: Findings, definition: Definition) -> Message | None:
    """What no order of the categories would put right."""
    if findings.ratings.sets:
        return (
            None if definition.sets else _("{measure} does not suit sets of labels.", measure=definition.key)
        )
    if definition.level == "sets":
        return _("{measure} needs ratings that are sets of labels.", measure=definition.key)
    if definition.two_raters and not findings.analysis.views.has_two_raters:
        return _("{measure} needs the ratings of exactly two raters.", measure=definition.key)
    return None


def _has_its_data(findings: Findings, definition: Definition) -> bool:
    """As far as that can be told without computing the measure."""
    ratings = findings.ratings
    if ratings.continuous and not definition.scores:
        return False
    needs_raters = definition.chance in ("raters", "pairs", "ranks", "variance")
    return ratings.rater is not None or not needs_raters or definition.key.startswith("icc_1")
