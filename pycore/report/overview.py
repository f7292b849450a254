"""The part of a result that is shown at once."""

from typing import NamedTuple

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.document import Block, Fact, Facts, Paragraph, Table
from pycore.report.findings import Findings
from pycore.report.measures import DESCRIPTIONS, why_missing
from pycore.report.remarks import remarks
from pycore.report.text import Text, italic, span, subscript
from pycore.stats.results import Category

NULL_ERROR = span(italic("SE"), subscript("0"))
#: The overview lists this many categories, the weakest ones where there are more.
_MOST_LISTED = 20


class Headline(NamedTuple):
    name: Text
    value: Text
    verdict: Text
    #: Empty while the interval is being computed, and where there is none.
    interval: Text


def headline(findings: Findings, *, with_interval: bool = True) -> Headline:
    key, analysis = findings.headline, findings.analysis
    measure = analysis.measure(key) if with_interval else analysis.point(key)
    name = DESCRIPTIONS[key].symbol
    if measure.estimate is None:
        verdict = (
            _("100% agreement") if measure.reason == "one_category" else why_missing(name, measure.reason)
        )
        return Headline(name, _("undefined"), verdict, "")
    return Headline(
        name,
        numbers.coefficient(measure.estimate),
        _("{label} agreement", label=findings.label),
        span(findings.interval_name, " ", numbers.limits(measure.ci)) if measure.ci else "",
    )


def under_result(findings: Findings, *, with_interval: bool = True) -> list[Block]:
    """The notes on a result, then what its design calls for. A remark may offer choices."""
    of_design = findings.design.summary() if findings.design and with_interval else []
    return [*remarks(findings, with_interval=with_interval), *of_design, *details(findings)]


def details(findings: Findings) -> list[Block]:
    fleiss = findings.analysis.fleiss
    if findings.headline != "fleiss":
        return []
    facts = [
        Fact(_("Observed agreement"), numbers.coefficient(fleiss.observed)),
        Fact(_("Chance agreement"), numbers.coefficient(fleiss.expected)),
        Fact(
            _("Unanimous subjects"),
            fleiss.unanimous,
            numbers.percent(fleiss.unanimous / fleiss.subjects_used),
        ),
    ]
    if fleiss.estimate is None:
        return [Facts(facts)]
    facts += [
        Fact(
            numbers.Z,
            numbers.number(fleiss.z),
            span(NULL_ERROR, " = ", numbers.standard_error(fleiss.se_null)),
        ),
        Fact(numbers.P, numbers.p_value(fleiss.p)),
    ]
    return [Facts(facts), *_categories(findings.analysis.categories)]


def _categories(categories: tuple[Category, ...]) -> list[Block]:
    kappas = {
        each.label: numbers.rounded(each.kappa, numbers.DETAIL)
        for each in categories
        if each.kappa is not None
    }
    ranked = sorted(kappas, key=kappas.__getitem__)
    cut = len(categories) > _MOST_LISTED
    shown = set(ranked[:_MOST_LISTED])
    rows = [
        [each.label, numbers.percent(each.proportion), numbers.coefficient(each.kappa)]
        for each in categories
        if not cut or each.label in shown
    ]
    title = _("Kappa for the weakest categories") if cut else _("Kappa by category")
    blocks: list[Block] = [Table(title, [_("Category"), _("Share"), "κ"], rows)]
    if kappas[ranked[0]] < kappas[ranked[-1]]:
        weakest = [_("“{label}”", label=label) for label in ranked if kappas[label] == kappas[ranked[0]]]
        advice = _("Weakest: {labels}. A sharper definition would help most there.", labels=weakest[:3])
        blocks.append(Paragraph(advice, "aside"))
    return blocks
