"""Each category by itself, on the subjects that the reported measure used.

A category's kappa belongs with an unweighted kappa of the same kind. Beside any other measure stands its
specific agreement, which assumes no model of chance.
"""

from pycore.common.messages import _
from pycore.report import line, numbers
from pycore.report.document import Block, ForestFigure, Paragraph, Table
from pycore.report.figures import MOST_DRAWN, forest, mark
from pycore.report.findings import Findings
from pycore.report.measures import DESCRIPTIONS
from pycore.report.methods import interval_methods
from pycore.report.tables import MOST_NAMED
from pycore.report.text import Text, quoted, sentences, span
from pycore.stats.results import Category, Interval

#: The overview lists this many categories, the weakest ones where there are more.
_MOST_LISTED = 20
#: Category kappas this far apart are worth a sentence.
_NOTABLE_SPREAD = 0.1
_SPECIFIC = _(
    "Given that one rating is in a category, specific agreement is the chance that another of the same "
    "subject is too."
)


def has_category_kappas(findings: Findings) -> bool:
    """Whether the categories' kappas are parts of the reported measure."""
    definition = findings.definition
    return not findings.is_weighted and (definition.chance == "pooled" or definition.two_raters)


def category_overview(findings: Findings) -> list[Block]:
    """For under the result. It needs no draws."""
    categories = findings.categories
    if categories is None or findings.point.estimate is None:
        return []
    by_kappa = has_category_kappas(findings)
    values = _kappas(findings) if by_kappa else specific_agreements(findings)
    printed = numbers.coefficient if by_kappa else numbers.percent
    cut = len(categories.listed) > _MOST_LISTED
    shown = set(sorted(values, key=values.__getitem__)[:_MOST_LISTED])
    rows = [
        [each.label, numbers.percent(each.proportion), printed(values.get(each.label))]
        for each in categories.listed
        if not cut or each.label in shown
    ]
    title = _("Agreement on the weakest categories") if cut else _("Agreement by category")
    header: list[Text] = [_("Category"), _("Share"), "κ" if by_kappa else _("Specific agreement")]
    blocks: list[Block] = [Table(title, header, rows, "" if by_kappa else _SPECIFIC)]
    if by_kappa and (weakest := categories.weakest) is not None:
        advice = _("Weakest: {labels}. A sharper definition would help most there.", labels=quoted(weakest))
        blocks.append(Paragraph(advice, "aside"))
    return blocks


def category_sentence(findings: Findings) -> Text | None:
    """It ranks no category unless the gap is more than noise."""
    categories, kappas = findings.categories, _kappas(findings) if has_category_kappas(findings) else {}
    if categories is None or not kappas or max(kappas.values()) - min(kappas.values()) < _NOTABLE_SPREAD:
        return None
    printed = {label: numbers.coefficient(kappa, findings.options.places) for label, kappa in kappas.items()}
    if len(kappas) > MOST_NAMED:
        low, high = (printed[pick(kappas, key=kappas.__getitem__)] for pick in (min, max))
        listed = _("The categories' own kappas ranged from {low} to {high}.", low=low, high=high)
    else:
        each = [span(label, " (κ = ", kappa, ")") for label, kappa in printed.items()]
        listed = _("Agreement on each category was: {kappas}.", kappas=each)
    weakest = categories.weakest
    return sentences(listed, weakest and _("It was lowest for {label}.", label=quoted(weakest)))


def category_table(findings: Findings, places: int | None) -> Table | None:
    """The categories' kappas, above the reported measure where they are its parts."""
    if findings.ratings.sets:
        from pycore.report.sets import label_table

        return label_table(findings, places)
    categories, measure = findings.categories, findings.measure
    if categories is None or measure.estimate is None:
        return None
    lines: list[tuple[Text, Category, Interval | None, int | None]] = [
        (each.label, each, interval, places)
        for each, interval in zip(categories.listed, categories.intervals, strict=True)
    ]
    if has_category_kappas(findings):
        ratings = int(findings.sample.counts.sum())
        overall = Category("", ratings, 1, measure.estimate, None, measure.z, measure.p, None)
        lines.append((_("Overall"), overall, measure.ci, places and findings.places))
    rows: list[list[Text]] = [
        [
            name,
            category.ratings,
            numbers.percent(category.proportion),
            numbers.coefficient(category.kappa, decimals),
            numbers.limits(interval, decimals),
            numbers.number(category.z),
            numbers.p_value(category.p),
        ]
        for name, category, interval, decimals in lines
    ]
    header: list[Text] = [
        _("Category"),
        _("Ratings"),
        _("Share"),
        "κ",
        findings.interval_name,
        numbers.Z,
        numbers.P,
    ]
    if measure.z is None:
        header, rows = header[:-2], [row[:-2] for row in rows]
    meaning = _("Each category's kappa compares that category with all the others combined.")
    note = sentences(meaning, interval_methods((*categories.intervals, measure.ci), findings.ratings))
    return Table(
        _("Category Frequencies and {measure} by Category", measure=_kappa(findings)), header, rows, note
    )


def apa_category_table(findings: Findings) -> Table | None:
    """It holds the reported measure: as its last row, or else in its note."""
    if findings.point.estimate is None:
        return None
    places, of_sets = findings.options.places, findings.ratings.sets is not None
    if has_category_kappas(findings) and not of_sets:
        return category_table(findings, places)
    table = category_table(findings, places) if of_sets else _frequency_table(findings)
    return table and table._replace(note=sentences(span(line.statistics(findings), "."), table.note))


def _frequency_table(findings: Findings) -> Table | None:
    if findings.categories is None:
        return None
    rows: list[list[Text]] = [
        [each.label, each.ratings, numbers.percent(each.proportion), numbers.percent(each.specific_agreement)]
        for each in findings.categories.listed
    ]
    header = [_("Category"), _("Ratings"), _("Share"), _("Specific agreement")]
    return Table(_("Category Frequencies and Specific Agreement"), header, rows, _SPECIFIC)


def category_figure(findings: Findings) -> ForestFigure | None:
    if findings.ratings.sets:
        from pycore.report.sets import label_figure

        return label_figure(findings)
    categories = findings.categories
    if categories is None or len(categories.listed) > MOST_DRAWN:
        return None
    marks = [
        mark(category.label, category.kappa, interval)
        for category, interval in zip(categories.listed, categories.intervals, strict=True)
        if category.kappa is not None
    ]
    title = _(
        "{measure} by category, with {interval}", measure=_kappa(findings), interval=findings.interval_name
    )
    return forest(title, marks)


def specific_agreements(findings: Findings) -> dict[str, float]:
    listed = findings.categories.listed if findings.categories else ()
    return {each.label: each.specific_agreement for each in listed if each.specific_agreement is not None}


def _kappas(findings: Findings) -> dict[str, float]:
    listed = findings.categories.listed if findings.categories else ()
    return {each.label: each.kappa for each in listed if each.kappa is not None}


def _kappa(findings: Findings) -> Text:
    """The kappa that is given for each category."""
    if findings.definition.two_raters:
        return DESCRIPTIONS["cohen"].symbol
    is_classic = findings.sample.least == findings.sample.most and findings.reported != "fleiss_generalized"
    return DESCRIPTIONS["fleiss" if is_classic else "fleiss_generalized"].symbol
