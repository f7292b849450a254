"""The whole report, as it is downloaded."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.report import codebook as summary
from pycore.report import guidelines
from pycore.report.categories import apa_category_table, category_figure, has_category_kappas
from pycore.report.comparison import measures_table
from pycore.report.document import Block, Figure, Heading, Paragraph, Table
from pycore.report.figures import confusion_figure, rater_figure, scale_figure
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.report.paragraph import paragraph, result_sentences
from pycore.report.raters import pairs_table
from pycore.report.references import cited, reference_list
from pycore.report.remarks import remarks
from pycore.report.text import Text
from pycore.report.two_raters import apa_cross_table, differences_figure
from pycore.report.working import working


def _of_design(name: str, findings: Findings) -> Figure | None:
    return findings.design.figures().get(name) if findings.design else None


#: By the kind of file that holds each.
FIGURES: dict[str, Callable[[Findings], Figure | None]] = {
    "scale": scale_figure,
    "differences": differences_figure,
    "categories": category_figure,
    "raters": rater_figure,
    "confusion": confusion_figure,
    **{
        name: partial(_of_design, name)
        for name in ("reference", "occasions", "subgroups", "groups", "gaps", "comparisons")
    },
}


def figures(findings: Findings) -> dict[str, Figure]:
    return {name: figure for name, draw in FIGURES.items() if (figure := draw(findings))}


def tables(findings: Findings) -> list[Table]:
    """The APA tables that go with the paragraph. The first holds the reported measure."""
    if findings.of_scores:
        found = [measures_table(findings), apa_cross_table(findings)]
    elif findings.analysis.two_raters:
        # With two categories, each one's kappa is the overall one again.
        found = [
            apa_cross_table(findings),
            apa_category_table(findings) if len(findings.ratings.categories) > 2 else None,
        ]
    else:
        found = [apa_category_table(findings), pairs_table(findings, findings.options.places)]
    return numbered(
        [
            *map(findings.scoped, filter(None, found)),
            *(findings.design.tables() if findings.design else ()),
        ]
    )


def numbered(found: Iterable[Table | None]) -> list[Table]:
    return [table._replace(number=number) for number, table in enumerate(filter(None, found), 1)]


def report(findings: Findings, provenance: Sequence[Text]) -> list[Block]:
    """`provenance` says how the data was read, and with which settings and version."""
    body: list[Block] = [
        Heading(_("Inter-rater agreement"), 1),
        Paragraph(apa_line(findings)),
        Heading(_("Method and results")),
        Paragraph(paragraph(findings)),
        *numbered(
            [*tables(findings), None if findings.of_scores else findings.scoped(measures_table(findings))]
        ),
        *filter(None, (draw(findings) for name, draw in FIGURES.items() if _adds(name, findings))),
    ]
    if notes := remarks(findings):
        body += [Heading(_("Notes on this result")), *notes]
    return _completed(body, provenance, [Heading(_("The working"), 1), *working(findings)])


def codebook_report(codebook: summary.Codebook, provenance: Sequence[Text]) -> list[Block]:
    body: list[Block] = [
        Heading(_("Inter-rater agreement"), 1),
        Paragraph(summary.summary_paragraph(codebook)),
        summary.summary_table(codebook),
        *filter(None, [summary.summary_figure(codebook)]),
    ]
    for name, findings in codebook.items():
        body.append(Heading(name))
        if isinstance(findings, InputError):
            body.append(Paragraph(findings.message))
        else:
            body += [
                Paragraph(result_sentences(findings)),
                *(findings.design.tables() if findings.design else ()),
            ]
    renumbered = iter(numbered(block for block in body if isinstance(block, Table)))
    return _completed(
        [next(renumbered) if isinstance(each, Table) else each for each in body], provenance, []
    )


def _adds(figure: str, findings: Findings) -> bool:
    """Whether a figure is about the reported measure's tables, and says more than one number."""
    if figure == "categories":
        is_own = has_category_kappas(findings) and len(findings.ratings.categories) > 2
        return is_own or findings.ratings.sets is not None
    return figure not in ("raters", "confusion") or not findings.analysis.two_raters


def _completed(body: list[Block], provenance: Sequence[Text], appendix: list[Block]) -> list[Block]:
    checklist = [Heading(guidelines.TITLE), *guidelines.guidelines()]
    return [
        *body,
        Heading(_("References")),
        *reference_list(cited([body, checklist, appendix])),
        Heading(_("Data and settings")),
        *(Paragraph(text) for text in provenance),
        *checklist,
        *appendix,
    ]
