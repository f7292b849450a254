"""The APA line."""

from pycore.common.messages import Message, _, ngettext
from pycore.report import numbers
from pycore.report.findings import Findings, estimate_and_limits
from pycore.report.measures import DESCRIPTIONS, REASONS
from pycore.report.text import Text, joined, span


def apa_line(findings: Findings) -> Text:
    measure = findings.analysis.point(findings.reported)
    symbol = DESCRIPTIONS[findings.reported].symbol
    common = {"panel": panel(findings), "design": _design(findings)}
    if measure.reason == "one_category":
        return _(
            "Agreement {panel} was 100%, but {symbol} is undefined because all ratings fell in one category "
            "({design}).",
            symbol=symbol,
            **common,
        )
    if measure.estimate is None:
        reason = REASONS[measure.reason or "no_variance"]
        return _("For this study, {symbol} is undefined because {reason}.", symbol=symbol, reason=reason)
    common["statistics"] = statistics(findings)
    label = findings.label
    if label is None:
        return _("Agreement {panel} was as follows: {statistics} ({design}).", **common)
    return _("Agreement {panel} was {label}, {statistics} ({design}).", label=label, **common)


def panel(findings: Findings) -> Message:
    raters = findings.nouns.panel(findings.panel_size)
    return findings.scope.panel(raters) if findings.scope else raters


def statistics(findings: Findings) -> Text:
    """The estimate, its interval and its test: κ = .54, 95% CI [.24, .79], z = 5.88, p < .001."""
    key, fleiss = findings.reported, findings.analysis.fleiss
    measure = findings.analysis.point(key) if findings.options.no_interval else findings.analysis.measure(key)
    estimate, limits = estimate_and_limits(key, measure, findings.options.places)
    parts: list[Text] = [span(DESCRIPTIONS[key].symbol, " = ", estimate)]
    if measure.ci and not findings.options.no_interval:
        parts.append(span(findings.interval_name, " ", limits))
    if key == "fleiss" and fleiss.z is not None and fleiss.p is not None:
        parts += [span(numbers.Z, " = ", numbers.number(fleiss.z)), numbers.p_statement(fleiss.p)]
    elif key == "kendall_w" and measure.p is not None:
        parts.append(numbers.p_statement(measure.p))
    return joined(", ", parts)


def subjects(count: int) -> Message:
    return ngettext("{n} subject", "{n} subjects", count)


def _design(findings: Findings) -> Text:
    used = findings.analysis.point(findings.reported).subjects
    excluded = len(findings.ratings.subjects) - used
    design: Text = subjects(used)
    if findings.reported == "fleiss" or (findings.ratings.per_subject == findings.ratings.usual_number).all():
        design = span(
            design, ", ", ngettext("{n} rater each", "{n} raters each", findings.ratings.usual_number)
        )
    if not excluded:
        return design
    if findings.reported == "fleiss":
        left_out = ngettext(
            "{n} subject with a different number of ratings was excluded",
            "{n} subjects with a different number of ratings were excluded",
            excluded,
        )
    else:
        left_out = ngettext(
            "{n} subject with too few ratings was excluded",
            "{n} subjects with too few ratings were excluded",
            excluded,
        )
    return span(design, "; ", left_out)
