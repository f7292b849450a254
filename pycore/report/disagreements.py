"""Where the raters disagree: which categories, and which subjects."""

from pycore.common.messages import _, pgettext
from pycore.report import numbers
from pycore.report.categories import category_figure, category_table
from pycore.report.document import Block, Paragraph, Table
from pycore.report.figures import confusion_figure
from pycore.report.findings import Findings
from pycore.report.tables import MOST_SPELT_OUT, first_of, tally
from pycore.report.text import Text, span
from pycore.stats.results import Dispute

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


def _confusions(findings: Findings) -> Table | None:
    confusions = findings.analysis.confusions
    if not confusions:
        return None
    rows = [
        [span(each.first, " – ", each.second), numbers.percent(each.share)]
        for each in confusions[:_MOST_CONFUSIONS]
    ]
    header = [_("Categories"), _("Share of disagreements")]
    return Table(_("Categories most often confused"), header, rows, first_of(len(rows), len(confusions)))


def _disputes(findings: Findings) -> Table:
    if findings.ratings.sets:
        from pycore.report.sets import set_disputes

        return set_disputes(findings)
    rows = [
        [
            findings.ratings.subjects[dispute.subject],
            _ratings(dispute) if len(dispute.ratings) <= MOST_SPELT_OUT else tally(dispute.counts),
            pgettext("majority", "none") if dispute.majority is None else dispute.majority,
            numbers.percent(dispute.agreement),
        ]
        for dispute in findings.analysis.disputes(_MOST_DISPUTES)
    ]
    header = [_("Subject"), _("Ratings"), _("Majority"), _("Agreement")]
    note = first_of(len(rows), findings.analysis.disputed)
    return Table(_("Most disputed subjects"), header, rows, note, word_columns=(0, 1, 2))


def _ratings(dispute: Dispute) -> str:
    return "; ".join(f"{rater}: {label}" for rater, label in dispute.ratings) or tally(dispute.counts)
