"""Each category against the rest, on the subjects that the reported measure used."""

from pycore.common.messages import Message, _
from pycore.report import numbers
from pycore.report.document import Block, ForestFigure, Paragraph, Table
from pycore.report.figures import MOST_DRAWN, forest, mark
from pycore.report.findings import Findings
from pycore.report.measures import DESCRIPTIONS, Description
from pycore.report.methods import interval_methods
from pycore.report.tables import MOST_NAMED
from pycore.report.text import Text, joined, quoted, span

#: The overview lists this many categories, the weakest ones where there are more.
_MOST_LISTED = 20
#: Category kappas this far apart are worth a sentence.
_NOTABLE_SPREAD = 0.1


def category_overview(findings: Findings) -> list[Block]:
    """For under the result. It needs no draws."""
    categories, kappas = findings.categories, _kappas(findings)
    if categories is None or not kappas:
        return []
    cut = len(categories.listed) > _MOST_LISTED
    shown = set(sorted(kappas, key=kappas.__getitem__)[:_MOST_LISTED])
    rows = [
        [each.label, numbers.percent(each.proportion), numbers.coefficient(each.kappa)]
        for each in categories.listed
        if not cut or each.label in shown
    ]
    title = _("Kappa for the weakest categories") if cut else _("Kappa by category")
    note = "" if _kappa(findings) == findings.description else _meaning(findings)
    blocks: list[Block] = [Table(title, [_("Category"), _("Share"), "κ"], rows, note)]
    if (weakest := categories.weakest) is not None:
        advice = _("Weakest: {labels}. A sharper definition would help most there.", labels=quoted(weakest))
        blocks.append(Paragraph(advice, "aside"))
    return blocks


def category_sentence(findings: Findings) -> Text | None:
    """It ranks no category unless the gap is more than noise."""
    categories, kappas = findings.categories, _kappas(findings)
    if categories is None or not kappas or max(kappas.values()) - min(kappas.values()) < _NOTABLE_SPREAD:
        return None
    printed = {label: numbers.coefficient(kappa, findings.options.places) for label, kappa in kappas.items()}
    if len(kappas) > MOST_NAMED:
        low, high = (printed[pick(kappas, key=kappas.__getitem__)] for pick in (min, max))
        listed = _("Unweighted kappa for each category ranged from {low} to {high}.", low=low, high=high)
    else:
        each = [span(label, " (κ = ", kappa, ")") for label, kappa in printed.items()]
        listed = _("For each category against the rest, kappa was: {kappas}.", kappas=each)
    if categories.weakest is None:
        return listed
    return span(listed, " ", _("Agreement was lowest for {label}.", label=quoted(categories.weakest)))


def category_table(findings: Findings, places: int | None) -> Table | None:
    """Its last row is the reported measure."""
    if findings.ratings.sets:
        from pycore.report.sets import label_table

        return label_table(findings, places)
    categories, measure, description = findings.categories, findings.measure, findings.description
    if categories is None or measure.estimate is None:
        return None
    rows: list[list[Text]] = [
        [
            each.label,
            each.ratings,
            numbers.percent(each.proportion),
            numbers.coefficient(each.kappa, places),
            numbers.limits(interval, places),
            numbers.number(each.z),
            numbers.p_value(each.p),
        ]
        for each, interval in zip(categories.listed, categories.intervals, strict=True)
    ]
    is_same = _kappa(findings) == description
    own_places = places and findings.places
    rows.append(
        [
            _("Overall") if is_same else _("Overall: {measure}", measure=description.symbol),
            int(findings.sample.counts.sum()),
            numbers.percent(1),
            description.printed(measure.estimate, own_places),
            description.limits(measure.ci, own_places),
            numbers.number(measure.z),
            numbers.p_value(None if measure.z is None else measure.p),
        ]
    )
    estimate = "κ" if description.letter == "κ" else _("Estimate")
    header = [_("Category"), _("Ratings"), _("Share"), estimate, findings.interval_name, numbers.Z, numbers.P]
    if measure.z is None:
        header, rows = header[:-2], [row[:-2] for row in rows]
    methods = interval_methods((*categories.intervals, measure.ci), findings.ratings)
    note = joined(" ", [each for each in (_meaning(findings), methods) if each])
    return Table(_("Category Frequencies and Agreement by Category"), header, rows, note)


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
    return forest(_("Kappa by category, with {interval}", interval=findings.interval_name), marks)


def _kappas(findings: Findings) -> dict[str, float]:
    listed = findings.categories.listed if findings.categories else ()
    return {each.label: each.kappa for each in listed if each.kappa is not None}


def _kappa(findings: Findings) -> Description:
    """The kappa that is given for each category."""
    if findings.definition.two_raters:
        return DESCRIPTIONS["cohen"]
    return DESCRIPTIONS["fleiss" if findings.sample.least == findings.sample.most else "fleiss_generalized"]


def _meaning(findings: Findings) -> Message:
    return (
        _(
            "For each category, {kappa} compares it with all the others combined, without weights.",
            kappa=_kappa(findings).symbol,
        )
        if findings.is_weighted
        else _(
            "For each category, {kappa} compares it with all the others combined.",
            kappa=_kappa(findings).symbol,
        )
    )
