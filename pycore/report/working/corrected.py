"""The working of the coefficients that set observed agreement against chance agreement."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from pycore.common.messages import Message, _
from pycore.common.ratings import Floats
from pycore.report import formulas, numbers
from pycore.report.document import Block, Formula, Fraction, Paragraph, Symbol, Table, Terms
from pycore.report.findings import Findings
from pycore.report.measures import LINEAR, QUADRATIC
from pycore.report.raters import pairs_table
from pycore.report.tables import MOST_ACROSS, MOST_SPELT_OUT, first_of, tally
from pycore.report.text import Text, italic, joined, span
from pycore.report.two_raters import cross_table
from pycore.report.working.steps import Step, indexed, letters, worked
from pycore.stats.measures import Chance
from pycore.stats.views import Weighting

_MOST_ROWS = 200
#: Scores and sets can have so many categories that few subjects' counts fit in memory.
_MOST_CELLS = 2_000_000
_MOST_TERMS = 6

#: Each model's chance agreement, and what its formula assumes.
_CHANCE: dict[Chance, tuple[Callable[..., Terms], Message]] = {
    "pooled": (formulas.pooled_chance, _("By chance, every rater would use the categories in these shares.")),
    "ratings": (
        formulas.alpha_chance,
        _("By chance, two ratings would be drawn from all the ratings, without replacement."),
    ),
    "gwet": (
        formulas.gwet_chance,
        _("Only some ratings are taken for guesses, and the fewer the more one category dominates."),
    ),
    "uniform": (formulas.uniform_chance, _("By chance, every category would be equally likely.")),
    "raters": (
        formulas.own_chance,
        _("By chance, each rater would keep their own shares of the categories."),
    ),
}


_WEIGHTS: dict[Weighting, Message] = {
    "linear": LINEAR,
    "quadratic": QUADRATIC,
    "ranks": _("weights from the squared differences of midranks"),
    "ratio": _("weights from the squared ratio of difference to sum"),
    "masi": _(
        "the share of their labels that two sets have in common, times 2/3 if one holds the other, or 1/3"
    ),
    "jaccard": _("the share of their labels that two sets have in common"),
}
_WEIGHT_FORMULAS = {"linear": formulas.LINEAR_WEIGHT, "quadratic": formulas.QUADRATIC_WEIGHT}


def steps(findings: Findings) -> list[Step]:
    """As the measure's own paper has them, where its design allows that simpler form."""
    if findings.definition.two_raters:
        return _crossed_steps(findings)
    return _fleiss_steps(findings) if findings.definition.subjects == "usual" else _general_steps(findings)


def _fleiss_steps(findings: Findings) -> list[Step]:
    sample, point, categories = findings.sample, findings.point, findings.ratings.categories
    explanation = _(
        "Here {N} = {subjects} and {n} = {ratings}. Subject {i} was put in category {j} by {nij} raters, "
        "and {Pi} is the share of its pairs of ratings that agree.",
        subjects=sample.subjects,
        ratings=sample.most,
        **letters("N", "n", "i", "j", "nij", "Pi"),
    )
    table = _subjects(findings, _("Squared counts"), _squared_counts)
    shares = _chance_shares(findings)
    rows: list[list[Text]] = [
        [label, span(int(count), " / ", sample.subjects * sample.most), numbers.coefficient(float(share))]
        for label, count, share in zip(categories[:_MOST_ROWS], sample.counts, shares, strict=False)
    ]
    by_category = Table(
        "", [_("Category"), _("Ratings"), indexed("p", "j")], rows, first_of(len(rows), len(categories))
    )
    squares = _sum([[span(numbers.coefficient(float(share)), "²")] for share in shares])
    spread = worked(formulas.SPREAD, [_precise(findings, 1 - (point.expected or 0))])
    return [
        Step(_("Agreement on each subject"), [Paragraph(explanation), formulas.SUBJECT_AGREEMENT, table]),
        Step(_("Each category's share of the ratings"), [formulas.SHARE, by_category]),
        *_agreements(findings, formulas.OBSERVED_AGREEMENT, formulas.pooled_chance(weighted=False), *squares),
        *_test(findings, formulas.STANDARD_ERROR, formulas.REST, spread),
    ]


def _crossed_steps(findings: Findings) -> list[Step]:
    weighted = findings.is_weighted
    explanation = _(
        "Of the {N} = {subjects} subjects that both rated, {njl} were put in category {j} by the first rater "
        "and in category {l} by the second. {rj} and {cj} are the two raters' shares of category {j}.",
        subjects=findings.sample.subjects,
        **letters("N", "njl", "j", "l", "rj", "cj"),
    )
    table = cross_table(findings)
    shares = _chance_shares(findings)
    shares = shares[shares.any(axis=1)]
    products = [
        [numbers.coefficient(row), "×", numbers.coefficient(column)] for row, column in shares.T.tolist()
    ]
    blocks = [
        Paragraph(explanation),
        table and table._replace(title=""),
        _shares(findings, [indexed("r", "j"), indexed("c", "j")], shares),
    ]
    return [
        Step(_("The cross-table"), [block for block in blocks if block]),
        *_weights(findings),
        *_agreements(
            findings,
            formulas.crossed_observed(weighted=weighted),
            formulas.crossed_chance(weighted=weighted),
            *(() if weighted else _sum(products)),
        ),
        *_test(
            findings,
            formulas.crossed_error(weighted=weighted),
            *([formulas.CENTRED_WEIGHT] if weighted else []),
        ),
    ]


def _general_steps(findings: Findings) -> list[Step]:
    model = findings.definition.chance
    chance, assumption = _CHANCE[model]
    observed = formulas.OBSERVED_BY_RATING if model == "ratings" else formulas.OBSERVED_AGREEMENT
    return [
        *_weights(findings),
        _each_subject(findings),
        Step(_("The model of chance"), [Paragraph(assumption), *_model(findings)]),
        *_agreements(findings, observed, chance(weighted=findings.is_weighted)),
    ]


def uncorrected_steps(findings: Findings) -> list[Step]:
    mean = worked(_observed(findings, formulas.OBSERVED_AGREEMENT), [findings.estimate])
    return [_each_subject(findings), Step(_("Observed agreement"), [mean])]


def mean_of_pairs_steps(findings: Findings) -> list[Step]:
    table = pairs_table(findings, None)
    pairs = Symbol("∑", "gh"), Symbol("κ", "gh")
    mean = Formula([[formulas.KAPPA], [Fraction(pairs, [Symbol("G")])], [findings.estimate]])
    explanation = _("{G} is the number of pairs of raters that have a kappa.", G=italic("G"))
    return [
        *([Step(_("Cohen's kappa for each pair of raters"), [table._replace(title="")])] if table else []),
        Step(findings.description.symbol, [Paragraph(explanation), mean]),
    ]


def _weights(findings: Findings) -> list[Step]:
    weights, categories = _WEIGHTS.get(findings.definition.weighting), findings.ratings.categories
    if weights is None:
        return []
    explanation = _(
        "A rating in category {j} and one in category {l} agree by {wjl}, which is 1 for the same category "
        "and less the further apart they are: {weights}.",
        weights=weights,
        **letters("j", "l", "wjl"),
    )
    blocks: list[Block] = [Paragraph(explanation)]
    if formula := _WEIGHT_FORMULAS.get(findings.definition.weighting):
        values = _(
            "{xj} is the value of category {j}, and {R} the range of the values.", **letters("xj", "j", "R")
        )
        blocks += [formula, Paragraph(values)]
    matrix = findings.analysis.working(findings.reported).weights
    if matrix is not None and len(categories) <= MOST_ACROSS:
        rows: list[list[Text]] = [
            [label, *map(numbers.coefficient, row)]
            for label, row in zip(categories, matrix.tolist(), strict=True)
        ]
        blocks.append(Table("", [indexed("w", "jl"), *categories], rows))
    return [Step(_("The weights"), blocks)]


def _each_subject(findings: Findings) -> Step:
    explanation = _(
        "Here {N} = {subjects} subjects have two or more ratings. Subject {i} has {ni} ratings, {nij} of "
        "them in category {j}, and {Pi} is the mean agreement of its pairs of ratings.",
        subjects=findings.sample.subjects,
        **letters("N", "i", "j", "ni", "nij", "Pi"),
    )
    table = _subjects(findings, _("Ratings"), partial(_given, findings.ratings.categories))
    formula = formulas.subject_agreement(weighted=findings.is_weighted)
    return Step(_("Agreement on each subject"), [Paragraph(explanation), formula, table])


def _subjects(findings: Findings, head: Text, written: Callable[[Floats], Text]) -> Table:
    ratings = findings.ratings
    shown = np.flatnonzero(findings.sample.used)[
        : min(_MOST_ROWS, _MOST_CELLS // len(ratings.categories) + 1)
    ]
    agreements = findings.analysis.subject_agreement(shown, findings.reported).tolist()
    rows = [
        [ratings.subjects[subject], written(counts), _precise(findings, agreement)]
        for subject, counts, agreement in zip(shown, ratings.counts(shown), agreements, strict=True)
    ]
    note = first_of(len(rows), findings.sample.subjects)
    return Table("", [_("Subject"), head, indexed("P", "i")], rows, note, word_columns=(0, 1))


def _given(categories: Sequence[str], counts: Floats) -> Text:
    chosen = [(categories[at], int(counts[at])) for at in np.flatnonzero(counts).tolist()]
    if counts.sum() > MOST_SPELT_OUT:
        return tally(chosen)
    return " · ".join(label for label, count in chosen for _each in range(count))


def _squared_counts(counts: Floats) -> Text:
    return joined(" + ", [span(int(count), "²") for count in counts[counts > 0]])


def _chance_shares(findings: Findings) -> Floats:
    shares = findings.analysis.working(findings.reported).shares
    assert shares is not None
    return shares


def _model(findings: Findings) -> list[Block]:
    model, sample = findings.definition.chance, findings.sample
    count = _("There are {k} = {count} categories.", k=italic("k"), count=len(findings.ratings.categories))
    if model == "uniform":
        return [Paragraph(count)]
    shares = _chance_shares(findings)
    blocks: list[Block | None]
    if model == "raters":
        raters = findings.ratings.raters or ()
        words = _(
            "{pgj} is the share of rater {g}'s ratings that are in category {j}, for {m} = {count} raters.",
            count=int(shares.any(axis=1).sum()),
            **letters("pgj", "g", "j", "m"),
        )
        blocks = [Paragraph(words), _shares(findings, raters, shares) if len(raters) <= MOST_ACROSS else None]
    elif model == "ratings":
        words = _("These subjects have {M} = {count} ratings.", M=italic("M"), count=int(sample.counts.sum()))
        blocks = [Paragraph(words), formulas.SHARE_OF_RATINGS]
    else:
        words = _(
            "The shares are means over the {N1} = {count} subjects that have any rating.",
            N1=indexed("N", "1"),
            count=sample.subjects + sample.single,
        )
        blocks = [Paragraph(span(words, " ", count) if model == "gwet" else words), formulas.MEAN_SHARE]
    if model != "raters":
        blocks.append(_shares(findings, [indexed("p", "j")], shares[None]))
    return [block for block in blocks if block]


def _shares(findings: Findings, heads: Sequence[Text], shares: Floats) -> Table:
    categories = findings.ratings.categories
    rows: list[list[Text]] = [
        [label, *map(numbers.coefficient, row)]
        for label, row in zip(categories, shares.T[:_MOST_ROWS].tolist(), strict=False)
    ]
    return Table("", [_("Category"), *heads], rows, first_of(len(rows), len(categories)))


def _sum(terms: Sequence[Terms]) -> list[Terms]:
    """The terms written out as one more side of a formula, unless they are many."""
    return [[part for term in terms for part in ("+", *term)][1:]] if len(terms) <= _MOST_TERMS else []


def _observed(findings: Findings, formula: Formula) -> Formula:
    sample, observed = findings.sample, findings.point.observed or 0
    count = int(sample.counts.sum()) if findings.definition.chance == "ratings" else sample.subjects
    total = numbers.trimmed(observed * count, numbers.DETAIL)
    return worked(formula, [Fraction([total], [count])], [_precise(findings, observed)])


def _agreements(findings: Findings, observed: Formula, *chance: Terms) -> list[Step]:
    description, point = findings.description, findings.point
    found, expected = (_precise(findings, each) for each in (point.observed, point.expected))
    ratio = Fraction([found, "−", expected], [1, "−", expected])
    both = [_observed(findings, observed), Formula([[formulas.EXPECTED], *chance, [expected]])]
    return [
        Step(_("Observed and chance agreement"), both),
        Step(
            description.symbol, [worked(formulas.corrected(description.letter), [ratio], [findings.estimate])]
        ),
    ]


def _precise(findings: Findings, agreement: float | None) -> Text:
    """With more decimals where chance leaves so little that three would not give the estimate back."""
    return numbers.coefficient(agreement, numbers.places_for((1 - (findings.point.expected or 0)) / 3, 3))


def _test(findings: Findings, error: Formula, *before: Block) -> list[Step]:
    point = findings.point
    if point.z is None or point.p is None:
        return []
    null_error = numbers.standard_error(point.se_null)
    explanation = _(
        "This standard error holds when raters agree only by chance. "
        "It suits the test (two-sided, {result}) and is never used for an interval.",
        result=numbers.p_statement(point.p),
    )
    z = worked(formulas.Z_TEST, [Fraction([findings.estimate], [null_error])], [numbers.number(point.z)])
    blocks = [*before, worked(error, [null_error]), z, Paragraph(explanation)]
    return [Step(_("The test against chance"), blocks)]
