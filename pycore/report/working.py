"""The calculation of Fleiss' kappa, step by step, with the user's own numbers."""

import numpy as np

from pycore.common.interval_options import IntervalMethod
from pycore.common.messages import _, ngettext
from pycore.report import formulas, numbers
from pycore.report.document import Block, Formula, Fraction, Heading, Paragraph, Table, Terms
from pycore.report.findings import Findings, Resampling
from pycore.report.measures import DESCRIPTIONS, why_missing
from pycore.report.text import Text, italic, joined, span, subscript

_MOST_ROWS = 200
_MOST_TERMS = 6

METHODS: dict[IntervalMethod, Text] = {
    "bayesian": _("Bayesian bootstrap with a weak prior"),
    "percentile": _("Percentile bootstrap"),
    "analytic": _("Analytic (t interval)"),
}


def resamplings(findings: Findings) -> list[Resampling]:
    return [Resampling(findings.analysis, "fleiss", method) for method in _affordable_methods(findings)]


def working(findings: Findings) -> list[Block]:
    fleiss = findings.analysis.fleiss
    if findings.ratings.continuous:
        return [Paragraph(why_missing(DESCRIPTIONS["fleiss"].symbol, "continuous"))]
    observed, expected, kappa = map(numbers.coefficient, (fleiss.observed, fleiss.expected, fleiss.estimate))
    total = numbers.number(fleiss.observed * fleiss.subjects_used, numbers.DETAIL)
    blocks: list[Block] = [
        *_subjects(findings),
        *_shares(findings),
        Heading(_("3. Observed and chance agreement")),
        _worked(formulas.OBSERVED_AGREEMENT, [Fraction([total], [fleiss.subjects_used])], [observed]),
        _worked(formulas.CHANCE_AGREEMENT, *_squared_shares(findings), [expected]),
        Heading(_("4. Kappa")),
    ]
    ratio = Fraction([observed, "−", expected], [1, "−", expected])
    if fleiss.estimate is None:
        why = why_missing(DESCRIPTIONS["fleiss"].symbol, fleiss.reason)
        return [*blocks, _worked(formulas.FLEISS_KAPPA, [ratio]), Paragraph(why)]
    return [
        *blocks,
        _worked(formulas.FLEISS_KAPPA, [ratio], [kappa]),
        *_test(findings),
        *_intervals(findings),
    ]


def _worked(formula: Formula, *sides: Terms) -> Formula:
    return Formula([*formula.sides, *sides])


def _indexed(letter: str, index: str) -> Text:
    return span(italic(letter), subscript(index))


def _subjects(findings: Findings) -> list[Block]:
    fleiss, ratings = findings.analysis.fleiss, findings.ratings
    shown = np.flatnonzero(findings.analysis.used)[:_MOST_ROWS]
    rows: list[list[Text]] = [
        [
            ratings.subjects[subject],
            joined(" + ", [span(int(count), "²") for count in counts[counts > 0]]),
            numbers.coefficient(float(agreement)),
        ]
        for subject, counts, agreement in zip(
            shown, ratings.counts(shown), findings.analysis.subject_agreement(shown), strict=True
        )
    ]
    explanation = _(
        "Here {N} = {subjects} and {n} = {ratings}. Subject {i} was put in category {j} by {nij} raters, "
        "and {Pi} is the share of its pairs of ratings that agree.",
        subjects=fleiss.subjects_used,
        ratings=fleiss.ratings_per_subject,
        nij=_indexed("n", "ij"),
        Pi=_indexed("P", "i"),
        **{letter: italic(letter) for letter in "Nnij"},
    )
    header = [_("Subject"), _("Squared counts"), _indexed("P", "i")]
    return [
        Heading(_("1. Agreement on each subject")),
        Paragraph(explanation),
        formulas.SUBJECT_AGREEMENT,
        Table("", header, rows, first_of(len(rows), fleiss.subjects_used)),
    ]


def first_of(shown: int, total: int) -> Text:
    """A table's note, where the table is cut short."""
    if shown == total:
        return ""
    return ngettext("The first {n} row of {total}.", "The first {n} rows of {total}.", shown, total=total)


def _shares(findings: Findings) -> list[Block]:
    fleiss = findings.analysis.fleiss
    total = fleiss.subjects_used * fleiss.ratings_per_subject
    rows = [
        [each.label, span(each.ratings, " / ", total), numbers.coefficient(each.proportion)]
        for each in findings.analysis.categories
    ]
    return [
        Heading(_("2. Each category's share of the ratings")),
        formulas.SHARE,
        Table("", [_("Category"), _("Ratings"), _indexed("p", "j")], rows),
    ]


def _squared_shares(findings: Findings) -> list[Terms]:
    categories = findings.analysis.categories
    if len(categories) > _MOST_TERMS:
        return []
    squares = [span(numbers.coefficient(each.proportion), "²") for each in categories]
    return [[term for square in squares for term in ("+", square)][1:]]


def _test(findings: Findings) -> list[Block]:
    fleiss = findings.analysis.fleiss
    error = numbers.standard_error(fleiss.se_null)
    explanation = _(
        "With {q} = 1 − {p}, this standard error holds when raters agree only by chance. "
        "It suits the test (two-sided, {result}) and is never used for an interval.",
        q=_indexed("q", "j"),
        p=_indexed("p", "j"),
        result=numbers.p_statement(fleiss.p or 0),
    )
    quotient = Fraction([numbers.coefficient(fleiss.estimate)], [error])
    return [
        Heading(_("5. The test against chance")),
        _worked(formulas.SPREAD, [numbers.coefficient(1 - fleiss.expected)]),
        _worked(formulas.STANDARD_ERROR, [error]),
        _worked(formulas.Z_TEST, [quotient], [numbers.number(fleiss.z)]),
        Paragraph(explanation),
    ]


def _affordable_methods(findings: Findings) -> list[IntervalMethod]:
    defined = findings.analysis.fleiss.estimate is not None
    return [method for method in METHODS if defined and findings.affords(method)]


def _intervals(findings: Findings) -> list[Block]:
    analysis = findings.analysis
    in_use, affordable = analysis.measure("fleiss").ci, _affordable_methods(findings)
    rows = [
        [
            _("{method} (shown above)", method=name) if in_use and in_use.method == method else name,
            numbers.limits(analysis.interval("fleiss", method))
            if method in affordable
            else _("not computed"),
        ]
        for method, name in METHODS.items()
    ]
    if len(affordable) < len(METHODS):
        note = _("On a table this large the methods agree, so the slow ones run only if you choose them.")
    else:
        note = _(
            "The percentile bootstrap is the usual advice, but it misses the true value too often in small "
            "studies, with rare categories and with high agreement. That is why it is not the default."
        )
    return [Heading(_("6. The interval")), Table("", [_("Method"), findings.interval_name], rows, note)]
