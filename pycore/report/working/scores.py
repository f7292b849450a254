"""The working of the measures that split the variance of scores, or of their ranks."""

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.document import Formula, Fraction, Paragraph, Symbol, Table, Terms
from pycore.report.findings import Findings
from pycore.report.text import Text, italic, span
from pycore.report.working.steps import Step, letters

_SUBJECTS, _RATERS = Symbol("N"), Symbol("m")


def rank_steps(findings: Findings) -> list[Step]:
    sums, point = findings.analysis.working(findings.reported).rank_sums, findings.point
    assert sums is not None
    subjects, raters = findings.sample.subjects, findings.sample.most
    squares, ties = numbers.trimmed(sums.squares, 2), numbers.trimmed(sums.ties, 0)
    explanation = _(
        "Each of the {m} = {raters} raters' scores of the {N} = {subjects} subjects become ranks, and tied "
        "scores share their mean rank. The subjects' rank totals have a sum of squared deviations of "
        "{S} = {squares}. Adding {t}³ − {t} for every group of {t} tied scores of one rater gives {T} = "
        "{ties}.",
        raters=raters,
        subjects=subjects,
        squares=squares,
        ties=ties,
        **letters("m", "N", "S", "t", "T"),
    )
    largest: Terms = [Symbol("m", power="2"), "(", Symbol("N", power="3"), "−", _SUBJECTS, ")"]
    filled: Terms = [raters**2, "×", subjects**3 - subjects, "−", raters, "×", ties]
    formula = Formula(
        [
            [Symbol("W")],
            [Fraction([12, Symbol("S")], [*largest, "−", _RATERS, Symbol("T")])],
            [Fraction([12, "×", squares], filled)],
            [findings.estimate],
        ]
    )
    product: Terms = [_RATERS, "(", _SUBJECTS, "−", 1, ")", Symbol("W")]
    statistic = Formula([[Symbol("χ", power="2")], product, [numbers.number(point.chi2)]])
    return [
        Step(_("The ranks"), [Paragraph(explanation)]),
        Step(findings.description.symbol, [formula]),
        *_test(findings, statistic),
    ]


def variance_steps(findings: Findings) -> list[Step]:
    description, squares = findings.description, findings.analysis.working(findings.reported).mean_squares
    assert squares is not None and description.form is not None
    _icc, model, unit = findings.reported.split("_")
    subjects, raters = squares.subjects, squares.raters
    sources: dict[str, tuple[Text, int, float]] = {
        "B": (_("Between subjects"), subjects - 1, squares.between_subjects),
        "W": (_("Within subjects"), subjects * (raters - 1), squares.within_subjects),
        "J": (_("Between raters"), raters - 1, squares.between_raters),
        "E": (_("Residual"), (subjects - 1) * (raters - 1), squares.residual),
    }
    used = "BW" if model == "1" else "BJE"
    error = used[-1]
    places = max(numbers.places_for(sources[error][2] or squares.between_subjects, 4), 2)
    values: dict[str, Symbol | Text] = {letter: numbers.number(sources[letter][2], places) for letter in used}
    rows: list[list[Text]] = [
        [sources[letter][0], italic(letter), sources[letter][1], numbers.number(sources[letter][2], places)]
        for letter in used
    ]
    explanation = _(
        "Here {N} = {subjects} subjects each have {m} = {raters} scores. The form is: {form}.",
        subjects=subjects,
        raters=raters,
        form=description.form,
        **letters("N", "m"),
    )
    table = Table("", [_("Source of variance"), _("Symbol"), italic("df"), _("Mean square")], rows)
    symbols: dict[str, Symbol | Text] = {letter: Symbol(letter) for letter in (*used, "N", "m")}
    forms = [
        _correlation(terms, times, model, error, average=unit == "k")
        for terms, times in ((symbols, []), (values | {"N": subjects, "m": raters}, ["×"]))
    ]
    ratios = [[Fraction([terms["B"]], [terms[error]])] for terms in (symbols, values)]
    return [
        Step(_("The analysis of variance"), [Paragraph(explanation), table]),
        Step(description.symbol, [Formula([[Symbol(description.letter)], *forms, [findings.estimate]])]),
        *_test(findings, Formula([[Symbol("F")], *ratios, [numbers.number(findings.point.f)]])),
    ]


def _correlation(
    terms: dict[str, Symbol | Text], times: list[str], model: str, error: str, *, average: bool
) -> Terms:
    """Shrout and Fleiss (1979), in symbols or in numbers."""
    total: list[Symbol | Text] = [terms["B"]]
    if not average:
        total += ["+", "(", terms["m"], "−", 1, ")", *times, terms[error]]
    if model == "2":
        factor: list[Symbol | Text] = [] if average else [terms["m"], *times]
        total += ["+", *factor, "(", terms["J"], "−", terms[error], ")", "/", terms["N"]]
    return [Fraction([terms["B"], "−", terms[error]], total)]


def _test(findings: Findings, statistic: Formula) -> list[Step]:
    test = numbers.test_of(findings.point)
    return [Step(_("The test against chance"), [statistic, Paragraph(span(test, "."))])] if test else []
