"""Where the raters disagree: which categories, and which subjects."""

from pycore.common.messages import _
from pycore.report import numbers
from pycore.report.document import Block, Paragraph, Table
from pycore.report.figures import category_figure, confusion_figure
from pycore.report.findings import Findings
from pycore.report.paragraph import interval_methods
from pycore.report.text import Text, span
from pycore.report.working import first_of
from pycore.stats.results import Category, Dispute

_MOST_CONFUSIONS = 10
_MOST_DISPUTES = 20


def disagreements(findings: Findings) -> list[Block]:
    if findings.ratings.continuous:
        return [Paragraph(_("Measurements have no categories to confuse. See the other measures instead."))]
    if not findings.analysis.disputed:
        return [Paragraph(_("The raters agree on every subject."))]
    blocks = (
        category_figure(findings),
        category_table(findings, None),
        confusion_figure(findings),
        _confusions(findings),
        _disputes(findings),
    )
    return [block for block in blocks if block]


def category_table(findings: Findings, places: int | None) -> Table | None:
    analysis = findings.analysis
    fleiss = analysis.fleiss
    if fleiss.estimate is None:
        return None
    ratings = fleiss.subjects_used * fleiss.ratings_per_subject
    overall = Category("", ratings, 1.0, fleiss.estimate, None, fleiss.z, fleiss.p)
    rows: list[list[Text]] = [
        [
            _("Overall") if category is overall else category.label,
            category.ratings,
            numbers.percent(category.proportion),
            numbers.coefficient(category.kappa, places),
            numbers.limits(interval, places),
            numbers.number(category.z),
            numbers.p_value(category.p),
        ]
        for category, interval in (
            *zip(analysis.categories, analysis.category_intervals, strict=True),
            (overall, analysis.measure("fleiss").ci),
        )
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
    meaning = _("Each category's kappa compares that category with all the others combined.")
    intervals = (*analysis.category_intervals, analysis.measure("fleiss").ci)
    note = span(meaning, " ", interval_methods(intervals, analysis.options))
    return Table(_("Category Frequencies and Fleiss' Kappa by Category"), header, rows, note)


def dispute_sheet(findings: Findings) -> list[list[Text]]:
    """Every disputed subject, for a consensus meeting, with a column for each rater of a small panel."""
    panel = findings.ratings.raters or ()
    by_rater = 0 < len(panel) <= 3 * max(findings.ratings.usual_number, 10)
    header: list[Text] = [*panel] if by_rater else [_("Ratings")]
    rows: list[list[Text]] = [[_("Subject"), *header, _("Majority"), _("Agreement"), _("Consensus")]]
    for dispute in findings.analysis.disputes(None):
        given = dict(dispute.ratings)
        cells = [given.get(rater, "") for rater in panel] if by_rater else [_ratings(dispute)]
        agreement = f"{numbers.rounded(100 * dispute.agreement, 0):.0f}%"
        rows.append(
            [findings.ratings.subjects[dispute.subject], *cells, dispute.majority or "", agreement, ""]
        )
    return rows


def tally(counts: tuple[tuple[str, int], ...]) -> str:
    return ", ".join(f"{label} × {count}" for label, count in counts)


def _confusions(findings: Findings) -> Table:
    confusions = findings.analysis.confusions
    rows = [
        [span(each.first, " – ", each.second), numbers.percent(each.share)]
        for each in confusions[:_MOST_CONFUSIONS]
    ]
    header = [_("Categories"), _("Share of disagreements")]
    return Table(_("Categories most often confused"), header, rows, first_of(len(rows), len(confusions)))


def _disputes(findings: Findings) -> Table:
    rows = [
        [
            findings.ratings.subjects[dispute.subject],
            _ratings(dispute) if len(dispute.ratings) <= 8 else tally(dispute.counts),
            dispute.majority or _("tie"),
            numbers.percent(dispute.agreement),
        ]
        for dispute in findings.analysis.disputes(_MOST_DISPUTES)
    ]
    header = [_("Subject"), _("Ratings"), _("Majority"), _("Agreement")]
    note = first_of(len(rows), findings.analysis.disputed)
    return Table(_("Most disputed subjects"), header, rows, note, word_columns=(0, 1, 2))


def _ratings(dispute: Dispute) -> str:
    return "; ".join(f"{rater}: {label}" for rater, label in dispute.ratings) or tally(dispute.counts)
