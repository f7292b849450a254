"""The part of a result that is shown at once."""

from typing import NamedTuple

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.categories import category_overview
from pycore.report.document import Block, Fact, Facts, Table
from pycore.report.findings import Findings
from pycore.report.measures import why_missing
from pycore.report.remarks import remarks
from pycore.report.text import Text, italic, span, subscript

NULL_ERROR = span(italic("SE"), subscript("0"))


class Headline(NamedTuple):
    name: Text
    value: Text
    verdict: Text
    #: Empty while the interval is being computed, and where there is none.
    interval: Text


def headline(findings: Findings, *, with_interval: bool = True) -> Headline:
    description, point, scale = findings.description, findings.point, findings.scale
    if point.estimate is None:
        is_unanimous = point.reason == "one_category"
        verdict = _("100% agreement") if is_unanimous else why_missing(description.symbol, point.reason)
        return Headline(description.symbol, _("undefined"), verdict, "")
    is_labelled = scale is not None and (with_interval or not scale.judges_interval)
    interval = findings.measure.ci if with_interval else None
    return Headline(
        description.symbol,
        findings.estimate,
        _("{label} agreement", label=findings.label) if is_labelled else "",
        span(findings.interval_name, " ", description.limits(interval)) if interval else "",
    )


def under_result(findings: Findings, *, with_interval: bool = True) -> list[Block]:
    """The notes on a result, then what its design calls for. A remark may offer choices."""
    blocks: list[Block] = [*remarks(findings, with_interval=with_interval)]
    if facts := [*_agreement(findings), *_test(findings)]:
        blocks.append(Facts(facts))
    if findings.design and with_interval:
        blocks += findings.design.summary()
    own = _breakdowns(findings, with_interval)
    return blocks + [findings.scoped(each) if isinstance(each, Table) else each for each in own]


def _breakdowns(findings: Findings, with_interval: bool) -> list[Block]:
    blocks: list[Block] = []
    if findings.analysis.two_raters:
        from pycore.report.two_raters import two_rater_overview

        blocks += two_rater_overview(findings)
    if findings.ratings.sets:
        from pycore.report.sets import set_summary

        blocks += set_summary(findings) if with_interval else []
    elif len(findings.ratings.categories) > 2 or not findings.analysis.two_raters:
        blocks += category_overview(findings)
    return blocks


def _agreement(findings: Findings) -> list[Fact]:
    point, sample = findings.point, findings.sample
    if findings.of_scores or findings.ratings.sets or not sample.subjects:
        return []
    facts = [Fact(_("Observed agreement"), numbers.coefficient(sample.agreement))]
    if findings.has_agreements:
        name = _("Weighted agreement") if findings.is_weighted else _("Observed agreement")
        facts = [
            Fact(name, numbers.coefficient(point.observed)),
            Fact(_("Chance agreement"), numbers.coefficient(point.expected)),
        ]
    share = numbers.percent(sample.unanimous / sample.subjects)
    return [*facts, Fact(_("Unanimous subjects"), sample.unanimous, share)]


def _test(findings: Findings) -> list[Fact]:
    """The line has the F and chi-square tests in full."""
    point = findings.point
    if point.z is None:
        return []
    error = span(NULL_ERROR, " = ", numbers.standard_error(point.se_null))
    return [Fact(numbers.Z, numbers.number(point.z), error), Fact(numbers.P, numbers.p_value(point.p))]
