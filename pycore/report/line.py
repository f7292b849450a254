"""The APA line."""

from pycore.common.messages import Message, _, ngettext
from pycore.report import left_out, numbers
from pycore.report.findings import Findings
from pycore.report.measures import REASONS
from pycore.report.text import Text, joined, span


def apa_line(findings: Findings) -> Text:
    measure, symbol = findings.point, findings.description.symbol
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
    if findings.label is None:
        return _("Agreement {panel} was as follows: {statistics} ({design}).", **common)
    return _("Agreement {panel} was {label}, {statistics} ({design}).", label=findings.label, **common)


def panel(findings: Findings) -> Message:
    sample = findings.sample
    # Counts do not tell how many raters there were, unless every subject has as many ratings.
    raters = findings.nouns.panel(sample.raters or (sample.most if sample.least == sample.most else 0))
    return findings.scope.panel(raters) if findings.scope else raters


def statistics(findings: Findings) -> Text:
    """The estimate, its interval and its test: κ = .54, 95% CI [.24, .79], z = 5.88, p < .001."""
    description, places = findings.description, findings.places
    parts: list[Text] = [
        span(description.symbol, " = ", description.printed(findings.point.estimate, places))
    ]
    if not findings.options.no_interval and (interval := findings.measure.ci):
        parts.append(span(findings.interval_name, " ", description.limits(interval, places)))
    if test := numbers.test_of(findings.point):
        parts.append(test)
    return joined(", ", parts)


def subjects(count: int) -> Message:
    return ngettext("{n} subject", "{n} subjects", count)


def _design(findings: Findings) -> Text:
    sample, form = findings.sample, findings.description.form
    counted: Text = findings.nouns.counted(sample.subjects)
    if sample.clusters:
        counted = ngettext(
            "{subjects} in {n} cluster", "{subjects} in {n} clusters", sample.clusters, subjects=counted
        )
    size = span(counted, ", ", _each(findings))
    return joined("; ", [*([form] if form else []), size, *left_out.in_line(findings)])


def _each(findings: Findings) -> Message:
    least, most = findings.sample.least, findings.sample.most
    if least < most:
        return ngettext("{least} to {n} rating each", "{least} to {n} ratings each", most, least=least)
    if any(findings.nouns) or not findings.of_raters:
        return ngettext("{n} rating each", "{n} ratings each", most)
    return ngettext("{n} rater each", "{n} raters each", most)
