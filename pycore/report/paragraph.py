"""The full paragraph for a methods or results section."""

from collections.abc import Iterable

from pycore.common.interval_options import IntervalOptions
from pycore.common.messages import Message, _, ngettext
from pycore.report import line, numbers
from pycore.report.findings import Findings
from pycore.report.measures import COHEN
from pycore.report.references import cite
from pycore.report.text import Cite, Text, joined, span
from pycore.stats.results import Interval

#: A paragraph names at most this many categories, and leaves more to the table.
_MOST_NAMED = 10
#: Category kappas this far apart are worth a sentence.
_NOTABLE_SPREAD = 0.1
_CATEGORIES = {
    2: _("into two categories"),
    3: _("into three categories"),
    4: _("into four categories"),
    5: _("into five categories"),
    6: _("into six categories"),
    7: _("into seven categories"),
    8: _("into eight categories"),
    9: _("into nine categories"),
}


def paragraph(findings: Findings) -> Text:
    parts = (
        _method,
        _rotation,
        _frequencies,
        _result,
        _interval,
        _unanimity,
        _exclusions,
        _two_raters,
        _category_kappas,
    )
    sentences = [sentence for part in parts if (sentence := part(findings))]
    return joined(" ", [*sentences, *(findings.design.sentences() if findings.design else ())])


def interval_method(interval: Interval, options: IntervalOptions) -> Message:
    """Completes "The interval was obtained ..."."""
    draws = ngettext("{n} draw", "{n} draws", options.draws)
    if interval.method == "bayesian":
        return _(
            "by a Bayesian bootstrap over subjects ({source}) with a weak prior added and {draws}",
            source=cite("rubin1981"),
            draws=draws,
        )
    if interval.method == "percentile":
        return _(
            "by a percentile bootstrap over subjects ({source}) with {draws}",
            source=cite("efron1993"),
            draws=draws,
        )
    if interval.method == "f":
        return _("from the F distribution ({source})", source=cite("shrout1979"))
    return _("from the linearised standard error and the t distribution ({source})", source=cite("gwet2014"))


def interval_methods(intervals: Iterable[Interval | None], options: IntervalOptions) -> Text:
    """For a table's note. Large and small parts of one table may get different methods."""
    by_method = {interval.method: interval for interval in intervals if interval}
    ways = [interval_method(interval, options) for interval in by_method.values()]
    return _("Intervals were obtained {how}.", how=joined(" / ", ways)) if ways else ""


def _method(findings: Findings) -> Text:
    used = findings.analysis.point(findings.reported).subjects
    task = ngettext("who scored {n} subject", "who scored {n} subjects", used)
    if not findings.ratings.continuous:
        count = len(findings.ratings.categories)
        into = _CATEGORIES.get(count) or ngettext("into {n} category", "into {n} categories", count)
        task = ngettext(
            "who classified {n} subject {into}", "who classified {n} subjects {into}", used, into=into
        )
    return _(
        "Agreement {panel}, {task}, was assessed with {measure}.",
        panel=line.panel(findings),
        task=task,
        measure=findings.description.with_sources,
    )


def _rotation(findings: Findings) -> Text | None:
    each = findings.ratings.usual_number
    if findings.reported != "fleiss" or findings.panel_size == each:
        return None
    return ngettext("Each subject had {n} rating.", "Each subject had {n} ratings.", each)


def _frequencies(findings: Findings) -> Text | None:
    categories, fleiss = findings.analysis.categories, findings.analysis.fleiss
    if not 0 < len(categories) <= _MOST_NAMED:
        return None
    shares = [span(each.label, " (", numbers.percent(each.proportion), ")") for each in categories]
    if findings.analysis.point(findings.reported).subjects == fleiss.subjects_used:
        return _("The categories were used as follows: {shares}.", shares=shares)
    return ngettext(
        "In the subjects with {n} rating, the categories were used as follows: {shares}.",
        "In the subjects with {n} ratings each, the categories were used as follows: {shares}.",
        fleiss.ratings_per_subject,
        shares=shares,
    )


def _result(findings: Findings) -> Text:
    key = findings.reported
    if findings.analysis.point(key).estimate is None:
        return line.apa_line(findings)
    scale, statistics = findings.scale, line.statistics(findings)
    if scale is None:
        return _("The result was {statistics}.", statistics=statistics)
    return _(
        "By the benchmarks of {scale}, agreement was {label}, {statistics}.",
        scale=Cite(scale.work, scale.name),
        label=findings.label,
        statistics=statistics,
    )


def _interval(findings: Findings) -> Text | None:
    analysis = findings.analysis
    sentences: list[Text] = []
    if not findings.options.no_interval and (interval := analysis.measure(findings.reported).ci):
        sentences.append(
            _("The interval was obtained {how}.", how=interval_method(interval, analysis.options))
        )
    if findings.reported == "fleiss" and analysis.fleiss.z is not None:
        sentences.append(
            _(
                "The {z} test used the standard error under the null hypothesis ({source}).",
                z=numbers.Z,
                source=cite("fleiss1979"),
            )
        )
    return joined(" ", sentences) if sentences else None


def _unanimity(findings: Findings) -> Text | None:
    fleiss = findings.analysis.fleiss
    if findings.reported != "fleiss" or fleiss.estimate is None:
        return None
    return ngettext(
        "The raters were unanimous on {n} subject ({share}); observed agreement was {observed}, "
        "against {expected} expected by chance.",
        "The raters were unanimous on {n} subjects ({share}); observed agreement was {observed}, "
        "against {expected} expected by chance.",
        fleiss.unanimous,
        share=numbers.percent(fleiss.unanimous / fleiss.subjects_used),
        observed=numbers.coefficient(fleiss.observed, findings.options.places),
        expected=numbers.coefficient(fleiss.expected, findings.options.places),
    )


def _exclusions(findings: Findings) -> Text | None:
    total = len(findings.ratings.subjects)
    excluded = total - findings.analysis.point(findings.reported).subjects
    if not excluded:
        return None
    if findings.reported == "fleiss":
        cause = ngettext(
            "not having exactly {n} rating", "not having exactly {n} ratings", findings.ratings.usual_number
        )
    else:
        cause = _("having too few ratings")
    return ngettext(
        "Of the {total} subjects in the table, {n} was excluded for {cause}.",
        "Of the {total} subjects in the table, {n} were excluded for {cause}.",
        excluded,
        total=total,
        cause=cause,
    )


def _two_raters(findings: Findings) -> Text | None:
    analysis = findings.analysis
    if findings.reported != "fleiss" or findings.panel_size != 2 or analysis.fleiss.estimate is None:
        return None
    scott = _("With two raters, Fleiss' kappa equals Scott's pi ({source})", source=cite("scott1955"))
    if len(analysis.pairs) != 1 or (cohen := analysis.pairs[0].kappa.estimate) is None:
        return span(scott, ".")
    return span(
        scott,
        "; ",
        COHEN,
        " = ",
        numbers.coefficient(cohen, findings.options.places),
        " (",
        cite("cohen1960"),
        ").",
    )


def _category_kappas(findings: Findings) -> Text | None:
    if findings.reported != "fleiss":
        return None
    kappas = {each.label: each.kappa for each in findings.analysis.categories if each.kappa is not None}
    if not kappas or max(kappas.values()) - min(kappas.values()) < _NOTABLE_SPREAD:
        return None
    ranked = [
        span(label, " (κ = ", numbers.coefficient(kappas[label], findings.options.places), ")")
        for label in sorted(kappas, key=kappas.__getitem__, reverse=True)
    ]
    if len(ranked) > _MOST_NAMED:
        return _("Agreement was highest for {best} and lowest for {worst}.", best=ranked[0], worst=ranked[-1])
    return _("Agreement differed between categories: {kappas}.", kappas=ranked)
