"""The full paragraph for a methods or results section."""

from pycore.common.messages import _, ngettext
from pycore.report import left_out, line, numbers
from pycore.report.benchmarks import PERFECT
from pycore.report.categories import category_sentence
from pycore.report.findings import Findings
from pycore.report.methods import interval_sentences, software
from pycore.report.references import cite
from pycore.report.tables import MOST_NAMED
from pycore.report.text import Cite, Text, sentences, span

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
    return sentences(result_sentences(findings), software(findings.options))


def result_sentences(findings: Findings) -> Text:
    """The paragraph without the software, which a report on several variables names once."""
    design = [
        _method(findings),
        _ratings_each(findings),
        *left_out.in_paragraph(findings),
        _frequencies(findings),
    ]
    of_design = findings.design.sentences() if findings.design else []
    if findings.point.estimate is None:
        return sentences(*design, line.apa_line(findings), *of_design)
    return sentences(
        *design,
        _result(findings),
        None if findings.options.no_interval else interval_sentences(findings),
        None if findings.point.p is None else findings.description.test,
        _unanimity(findings),
        *_breakdown(findings),
        *of_design,
    )


def _method(findings: Findings) -> Text:
    description, ratings, used = findings.description, findings.ratings, findings.sample.subjects
    measure = description.with_sources
    slots = {"panel": line.panel(findings), "measure": measure}
    if used < 2:
        return _("Agreement {panel} was assessed with {measure}.", **slots)
    task = {"count": used, "subjects": findings.nouns.subjects, **slots}
    if findings.of_scores:
        return _("Agreement {panel}, who scored {count} {subjects}, was assessed with {measure}.", **task)
    if ratings.sets:
        return ngettext(
            "Agreement {panel}, who could give each of {count} {subjects} {n} label, was assessed with "
            "{measure}.",
            "Agreement {panel}, who could give each of {count} {subjects} any of {n} labels, was assessed "
            "with {measure}.",
            len(ratings.sets.labels),
            **task,
        )
    count = len(ratings.categories)
    into = _CATEGORIES.get(count) or ngettext("into {n} category", "into {n} categories", count)
    return _(
        "Agreement {panel}, who classified {count} {subjects} {into}, was assessed with {measure}.",
        into=into,
        **task,
    )


def _ratings_each(findings: Findings) -> Text | None:
    """Where not every rater rated every subject."""
    sample = findings.sample
    if sample.least < sample.most:
        return _(
            "The number of ratings of each ranged from {least} to {most}.",
            least=sample.least,
            most=sample.most,
        )
    if sample.raters > sample.most:
        return ngettext("There was {n} rating of each.", "There were {n} ratings of each.", sample.most)
    return None


def _frequencies(findings: Findings) -> Text | None:
    labels, counts = findings.ratings.categories, findings.sample.counts
    if findings.of_scores or findings.ratings.sets or len(labels) > MOST_NAMED or not counts.any():
        return None
    shares = [
        span(label, " (", numbers.percent(share), ")")
        for label, share in zip(labels, (counts / counts.sum()).tolist(), strict=True)
    ]
    if counts.sum() == findings.ratings.per_subject.sum():
        return _("The categories were used as follows: {shares}.", shares=shares)
    return _(
        "In the ratings that were compared, the categories were used as follows: {shares}.", shares=shares
    )


def _result(findings: Findings) -> Text:
    scale, label, statistics = findings.scale, findings.label, line.statistics(findings)
    if scale is None:
        return _("The result was {statistics}.", statistics=statistics)
    if label == PERFECT:
        return _("Agreement was {label}, {statistics}.", label=label, statistics=statistics)
    slots = {"scale": Cite(scale.work, scale.name), "label": label, "statistics": statistics}
    if scale.judges_interval and findings.measure.ci:
        return _(
            "By the benchmarks of {scale}, applied to the confidence interval, agreement was {label}, "
            "{statistics}.",
            **slots,
        )
    return _("By the benchmarks of {scale}, agreement was {label}, {statistics}.", **slots)


def _unanimity(findings: Findings) -> Text | None:
    sample, point, places = findings.sample, findings.point, findings.options.places
    if findings.of_scores or findings.ratings.sets:
        return None
    counts = {
        "count": sample.unanimous,
        "total": sample.subjects,
        "subjects": findings.nouns.subjects,
        "share": numbers.percent(sample.unanimous / sample.subjects),
    }
    unanimous = _("The ratings were unanimous on {count} of the {total} {subjects} ({share})", **counts)
    if sample.most == 2:
        unanimous = _(
            "The two ratings were the same for {count} of the {total} {subjects} ({share})", **counts
        )
    if not findings.has_agreements:
        return span(unanimous, ".")
    slots = {
        "unanimous": unanimous,
        "observed": numbers.coefficient(point.observed, places),
        "expected": numbers.coefficient(point.expected, places),
    }
    if findings.is_weighted:
        return _(
            "{unanimous}; weighted agreement was {observed}, against {expected} expected by chance.", **slots
        )
    return _(
        "{unanimous}; observed agreement was {observed}, against {expected} expected by chance.", **slots
    )


def _breakdown(findings: Findings) -> list[Text | None]:
    if findings.ratings.sets:
        from pycore.report.sets import set_sentences

        return [*set_sentences(findings)]
    found = [category_sentence(findings)]
    if findings.definition.subjects == "usual" and findings.sample.most == 2:
        found.append(
            _(
                "With two ratings of each, Fleiss' kappa equals Scott's pi ({source}).",
                source=cite("scott1955"),
            )
        )
    if findings.analysis.two_raters:
        from pycore.report.two_raters import two_rater_sentences

        found += two_rater_sentences(findings)
    return found
