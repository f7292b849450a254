"""The summary of several variables. Each is analysed by itself; they are never pooled."""

from collections.abc import Mapping

from pycore.common.errors import InputError
from pycore.common.messages import _, ngettext
from pycore.report import numbers
from pycore.report.document import ForestFigure, Table
from pycore.report.figures import forest, mark
from pycore.report.findings import Findings, Resampling
from pycore.report.measures import DESCRIPTIONS, LEVELS
from pycore.report.paragraph import interval_methods
from pycore.report.references import cite
from pycore.report.text import Cite, Text, joined, span

#: Each variable's findings, or what stands in their way.
Codebook = Mapping[str, Findings | InputError]


def analysed(codebook: Codebook) -> dict[str, Findings]:
    return {name: findings for name, findings in codebook.items() if isinstance(findings, Findings)}


def resamplings(codebook: Codebook) -> list[Resampling]:
    return [each for findings in analysed(codebook).values() for each in findings.resamplings("fleiss")]


def summary_sentence(codebook: Codebook) -> Text:
    kappas = {
        name: kappa
        for name, findings in analysed(codebook).items()
        if (kappa := findings.analysis.fleiss.estimate) is not None
    }
    symbol, sentences = DESCRIPTIONS["fleiss"].symbol, []

    def described(name: str) -> Text:
        findings = analysed(codebook)[name]
        places = findings.options.places
        label = findings.label or ""
        return span(numbers.coefficient(kappas[name], places), " (", name, "; ", label, ")")

    if len(kappas) == 1:
        sentences.append(span(symbol, " = ", described(*kappas), "."))
    elif kappas:
        ranked = sorted(kappas, key=kappas.__getitem__)
        sentence = ngettext(
            "Across {n} variable, {symbol} ranged from {lowest} to {highest}.",
            "Across {n} variables, {symbol} ranged from {lowest} to {highest}.",
            len(kappas),
            symbol=symbol,
            lowest=described(ranked[0]),
            highest=described(ranked[-1]),
        )
        sentences.append(span(sentence))
    if others := [name for name in codebook if name not in kappas]:
        sentences.append(span(_("Kappa could not be calculated for: {variables}.", variables=others)))
    return joined(" ", sentences)


def summary_table(codebook: Codebook) -> Table:
    first = next(iter(analysed(codebook).values()))
    header: list[Text] = [
        _("Variable"),
        _("Subjects"),
        _("Raters"),
        _("Agreement"),
        span("κ [", first.interval_name, "]"),
        "α",
        _("Label"),
    ]
    rows = [
        [name, *(_row(findings) if isinstance(findings, Findings) else [numbers.ABSENT] * 6)]
        for name, findings in codebook.items()
    ]
    return Table(_("Inter-Rater Agreement by Variable"), header, rows, _note(codebook), word_columns=(0, 6))


def summary_figure(codebook: Codebook) -> ForestFigure | None:
    variables = analysed(codebook)
    measures = {name: findings.analysis.measure("fleiss") for name, findings in variables.items()}
    marks = [
        mark(name, each.estimate, each.ci) for name, each in measures.items() if each.estimate is not None
    ]
    interval = next(iter(variables.values())).interval_name
    return forest(_("Kappa by variable, with {interval}", interval=interval), marks)


def _row(findings: Findings) -> list[Text]:
    analysis, places = findings.analysis, findings.options.places
    kappa = analysis.measure("fleiss")
    alpha = analysis.point(f"krippendorff_{findings.ratings.level}")
    limits = span(" ", numbers.limits(kappa.ci, places)) if kappa.ci else ""
    return [
        analysis.fleiss.subjects_used,
        analysis.fleiss.ratings_per_subject,
        numbers.ABSENT if findings.ratings.continuous else numbers.percent(analysis.fleiss.observed),
        span(numbers.coefficient(kappa.estimate, places), limits),
        numbers.coefficient(alpha.estimate, places),
        findings.label or numbers.ABSENT,
    ]


def _note(codebook: Codebook) -> Text:
    variables = analysed(codebook)
    first = next(iter(variables.values()))
    sentences: list[Text] = [
        _(
            "κ is Fleiss' kappa ({fleiss}), on the subjects with the stated number of raters. "
            "α is Krippendorff's alpha ({alpha}), on all ratings.",
            fleiss=cite("fleiss1971"),
            alpha=cite("krippendorff2004"),
        )
    ]
    levels = {name: each.ratings.level for name, each in variables.items()}
    if ordered := [
        span(name, " (", LEVELS[level], ")") for name, level in levels.items() if level != "nominal"
    ]:
        sentences.append(_("Alpha is nominal except for: {variables}.", variables=ordered))
    excluded = {name: each.analysis.fleiss.subjects_excluded for name, each in variables.items()}
    if short := [span(name, " (", count, ")") for name, count in excluded.items() if count]:
        sentences.append(_("Subjects excluded from kappa: {variables}.", variables=short))
    if scale := first.scale:
        sentences.append(_("Labels follow {scale}.", scale=Cite(scale.work, scale.name)))
    intervals = (each.analysis.measure("fleiss").ci for each in variables.values())
    return joined(" ", [*sentences, interval_methods(intervals, first.analysis.options)])
