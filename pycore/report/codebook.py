"""The summary of several variables. Each is analysed by itself; they are never pooled."""

from collections.abc import Callable, Mapping

from pycore.common.errors import InputError
from pycore.common.messages import _, ngettext
from pycore.report import line, numbers
from pycore.report.document import ForestFigure, Table
from pycore.report.figures import forest, mark
from pycore.report.findings import Findings, Resampling
from pycore.report.left_out import left_out
from pycore.report.measures import DESCRIPTIONS
from pycore.report.methods import interval_methods, software
from pycore.report.text import Cite, Text, joined, listed, sentences, span

#: Each variable's findings, or what stands in their way.
Codebook = Mapping[str, Findings | InputError]


def analysed(codebook: Codebook) -> dict[str, Findings]:
    return {name: findings for name, findings in codebook.items() if isinstance(findings, Findings)}


def resamplings(codebook: Codebook) -> list[Resampling]:
    return [each for found in analysed(codebook).values() for each in found.resamplings(found.reported)]


def summary_sentence(codebook: Codebook) -> Text:
    """A range for each measure, since values of different measures cannot be ranked together."""
    defined = {name: each for name, each in analysed(codebook).items() if each.point.estimate is not None}
    by_measure: dict[str, list[str]] = {}
    for name, findings in defined.items():
        by_measure.setdefault(findings.reported, []).append(name)

    def described(name: str) -> Text:
        findings = defined[name]
        about = joined("; ", [each for each in (name, findings.label) if each])
        return span(findings.description.printed(findings.point.estimate, findings.places), " (", about, ")")

    found: list[Text] = []
    for key, names in by_measure.items():
        ranked = sorted(names, key=lambda name: defined[name].point.estimate or 0)
        ranged = ngettext(
            "Across {n} variable, {symbol} ranged from {lowest} to {highest}.",
            "Across {n} variables, {symbol} ranged from {lowest} to {highest}.",
            len(names),
            symbol=DESCRIPTIONS[key].symbol,
            lowest=described(ranked[0]),
            highest=described(ranked[-1]),
        )
        found.append(ranged if names[1:] else span(DESCRIPTIONS[key].symbol, " = ", described(*names), "."))
    if others := [name for name in codebook if name not in defined]:
        found.append(_("Agreement could not be estimated for: {variables}.", variables=others))
    return sentences(_scope(defined), *found)


def summary_paragraph(codebook: Codebook) -> Text:
    variables = analysed(codebook)
    first = next(iter(variables.values()))
    method = _(
        "Agreement was assessed for each variable separately, with {measures}.", measures=_measures(variables)
    )
    panel, count = line.panel(first), first.sample.subjects
    if count > 1 and all(
        (line.panel(each), each.sample.subjects) == (panel, count) for each in variables.values()
    ):
        method = _(
            "Agreement {panel}, who rated {count} {subjects}, was assessed for each variable separately, "
            "with {measures}.",
            panel=panel,
            count=count,
            subjects=first.nouns.subjects,
            measures=_measures(variables),
        )
    return sentences(
        method, summary_sentence(codebook), _scales(variables), _intervals(variables), software(first.options)
    )


def summary_table(codebook: Codebook) -> Table:
    variables = analysed(codebook)
    first = next(iter(variables.values()))
    is_mixed = any(each.reported != first.reported for each in variables.values())
    columns: list[tuple[Text, Callable[[Findings], Text]]] = [
        (first.nouns.subjects_header, lambda each: each.sample.subjects),
        (_("Ratings each"), _ratings_each),
        (_("Agreement"), lambda each: numbers.percent(None if each.of_scores else each.sample.agreement)),
    ]
    if is_mixed:
        columns.append((_("Measure"), lambda each: each.description.symbol))
    estimate = _("Estimate") if is_mixed else first.description.symbol
    columns.append(
        (span(estimate, " [", first.interval_name, "]"), lambda each: each.with_limits(each.places))
    )
    columns.append((_("Label"), lambda each: each.label or numbers.ABSENT))
    if any(map(_other_alpha, variables.values())):
        columns.append(("α", _alpha))
    rows = [
        [name, *(cell(found) if isinstance(found, Findings) else numbers.ABSENT for _head, cell in columns)]
        for name, found in codebook.items()
    ]
    header = [_("Variable"), *(head for head, _cell in columns)]
    words = (0, 4, 6) if is_mixed else (0, 5)
    return Table(_("Inter-Rater Agreement by Variable"), header, rows, _note(variables), word_columns=words)


def summary_figure(codebook: Codebook) -> ForestFigure | None:
    variables = analysed(codebook)
    first = next(iter(variables.values()))
    is_mixed = any(each.reported != first.reported for each in variables.values())
    marks = [
        mark(span(name, ": ", each.description.symbol) if is_mixed else name, estimate, each.measure.ci)
        for name, each in variables.items()
        if (estimate := each.point.estimate) is not None
    ]
    measure = _("Agreement") if is_mixed else first.description.symbol
    return forest(
        _("{measure} by variable, with {interval}", measure=measure, interval=first.interval_name), marks
    )


def _ratings_each(findings: Findings) -> Text:
    least, most = findings.sample.least, findings.sample.most
    return most if least == most else span(least, "–", most)


def _other_alpha(findings: Findings) -> str | None:
    """Content analysts expect alpha, so it stands beside any other measure."""
    key = f"krippendorff_{findings.ratings.level}"
    return key if key in findings.analysis.keys and findings.description.letter != "α" else None


def _alpha(findings: Findings) -> Text:
    key = _other_alpha(findings)
    return numbers.coefficient(
        findings.analysis.point(key).estimate if key else None, findings.options.places
    )


def _scope(variables: Mapping[str, Findings]) -> Text:
    """Which occasion the figures are about."""
    captions = [each.scope.caption for each in variables.values() if each.scope]
    distinct = [caption for at, caption in enumerate(captions) if caption not in captions[:at]]
    return span(joined("; ", distinct), ".") if distinct else ""


def _measures(variables: Mapping[str, Findings]) -> Text:
    keys = dict.fromkeys(each.reported for each in variables.values())
    return listed([DESCRIPTIONS[key].with_sources for key in keys])


def _scales(variables: Mapping[str, Findings]) -> Text:
    scales = {each.scale.work: each.scale.name for each in variables.values() if each.scale}
    cited = [Cite(*scale) for scale in scales.items()]
    return _("Labels follow {scale}.", scale=listed(cited)) if cited else ""


def _intervals(variables: Mapping[str, Findings]) -> Text:
    first = next(iter(variables.values()))
    return interval_methods((each.measure.ci for each in variables.values()), first.ratings)


def _note(variables: Mapping[str, Findings]) -> Text:
    found: list[Text] = [
        _scope(variables),
        _(
            "Agreement is the share of pairs of ratings that are the same. Estimates were made with "
            "{measures}.",
            measures=_measures(variables),
        ),
    ]
    if alphas := dict.fromkeys(filter(None, map(_other_alpha, variables.values()))):
        alpha = _("Krippendorff's alpha at each variable's level") if len(alphas) > 1 else None
        description = DESCRIPTIONS[next(iter(alphas))]
        found.append(
            _(
                "α is {alpha} on all ratings that can be compared ({source}).",
                alpha=alpha or description.in_sentence,
                source=description.sources,
            )
        )
    unsuited = [name for name, each in variables.items() if each.options.measure not in (None, each.reported)]
    if unsuited:
        found.append(_("The chosen measure does not suit: {variables}.", variables=unsuited))
    counts = {name: left_out(each) for name, each in variables.items()}
    if sampled := [span(name, " (", each.corpus, ")") for name, each in counts.items() if each.corpus]:
        found.append(
            _("A reliability subsample, with the size of the whole: {variables}.", variables=sampled)
        )
    if short := [span(name, " (", each.excluded, ")") for name, each in counts.items() if each.excluded]:
        found.append(_("Excluded for their number of ratings: {variables}.", variables=short))
    return sentences(*found, _scales(variables), _intervals(variables))
