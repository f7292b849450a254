"""The whole report, as it is downloaded."""

from collections.abc import Iterable, Sequence

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.report import codebook as summary
from pycore.report.comparison import measures_table
from pycore.report.disagreements import category_table
from pycore.report.document import Block, Heading, Paragraph, Table
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.report.paragraph import paragraph
from pycore.report.raters import pairs_table
from pycore.report.references import cited, reference_list
from pycore.report.remarks import remarks
from pycore.report.text import Text
from pycore.report.working import working


def tables(findings: Findings) -> list[Table]:
    """The APA tables that go with the paragraph."""
    places = findings.options.places
    if findings.ratings.continuous:
        return numbered([measures_table(findings)])
    of_design = findings.design.tables() if findings.design else []
    return numbered([category_table(findings, places), pairs_table(findings, places), *of_design])


def numbered(found: Iterable[Table | None]) -> list[Table]:
    return [table._replace(number=number) for number, table in enumerate(filter(None, found), 1)]


def report(findings: Findings, provenance: Sequence[Text]) -> list[Block]:
    """`provenance` says how the data was read, and with which settings and version."""
    others = None if findings.ratings.continuous else measures_table(findings)
    body: list[Block] = [
        Heading(_("Inter-rater agreement"), 1),
        Paragraph(apa_line(findings)),
        Heading(_("Method and results")),
        Paragraph(paragraph(findings)),
        *numbered([*tables(findings), others]),
    ]
    if notes := remarks(findings):
        body += [Heading(_("Notes on this result")), *notes]
    appendix = [] if findings.ratings.continuous else [Heading(_("The working"), 1), *working(findings)]
    return [*body, *_closing(body, provenance), *appendix]


def codebook_report(codebook: summary.Codebook, provenance: Sequence[Text]) -> list[Block]:
    body: list[Block] = [
        Heading(_("Inter-rater agreement"), 1),
        Paragraph(summary.summary_sentence(codebook)),
        *numbered([summary.summary_table(codebook)]),
    ]
    for name, findings in codebook.items():
        text = findings.message if isinstance(findings, InputError) else paragraph(findings)
        body += [Heading(name), Paragraph(text)]
    return [*body, *_closing(body, provenance)]


def _closing(body: list[Block], provenance: Sequence[Text]) -> list[Block]:
    return [
        Heading(_("References")),
        *reference_list(cited(body)),
        Heading(_("Data and settings")),
        *(Paragraph(text) for text in provenance),
    ]
