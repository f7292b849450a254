"""The folded sections, each computed when it is opened."""

from collections.abc import Callable
from typing import NamedTuple

from pycore.common.messages import _
from pycore.page.adjust import level_field
from pycore.page.controls import AUTOMATIC, Controls, buttons, fields
from pycore.page.write_up import measure_field, write_up
from pycore.render.html import html
from pycore.render.markup import Markup, markup, tag
from pycore.report import comparison, numbers, working
from pycore.report.disagreements import disagreements
from pycore.report.document import Paragraph
from pycore.report.findings import Findings, Resampling
from pycore.report.paragraph import paragraph
from pycore.report.raters import raters
from pycore.report.references import cited, reference_list
from pycore.report.text import Text
from pycore.study.study import Study


class Section(NamedTuple):
    render: Callable[[Study, Controls], Markup]
    resamplings: Callable[[Findings], list[Resampling]] = lambda _findings: []


def _working(study: Study, controls: Controls) -> Markup:
    """Also carries what a printed report needs, since printing cannot wait for Python."""
    findings = study.findings()
    text = Paragraph(paragraph(findings))
    printed = [text, *reference_list(cited(text)), *(Paragraph(each, "aside") for each in study.provenance())]
    on_paper = tag(
        "div", html(printed, findings.options.lang), class_="print-only", lang=findings.options.lang
    )
    return markup(on_paper, controls.blocks(working.working(findings)))


def _measures(study: Study, controls: Controls) -> Markup:
    findings, options = study.findings(), study.settings.interval
    levels: dict[str, Text] = {
        str(level): numbers.confidence_level(level) for level in (0.8, 0.9, 0.95, 0.99)
    }
    draws: dict[str, Text] = {str(count): count for count in (1000, 2000, 5000, 10_000, 50_000)}
    table = comparison.measures_table(findings)._replace(number=1)
    return markup(
        fields(level_field(study, controls), measure_field(findings, controls)),
        controls.blocks(comparison.comparison(findings)),
        buttons(controls.copy(_("Copy table"), [table], findings.options.lang)),
        controls.heading(_("Intervals")),
        fields(
            controls.field(
                _("Method"),
                controls.select(
                    ("interval",), {"": AUTOMATIC} | {str(key): name for key, name in working.METHODS.items()}
                ),
            ),
            controls.field(
                _("Confidence level"), controls.select(("confidence",), levels, options.confidence)
            ),
            controls.field(_("Draws"), controls.select(("draws",), draws, options.draws)),
            controls.field(_("Seed"), controls.entry(("seed",), options.seed, type="number", min=0)),
        ),
    )


def _raters(study: Study, controls: Controls) -> Markup:
    return controls.blocks(raters(study.findings()))


def _disagreements(study: Study, controls: Controls) -> Markup:
    findings = study.findings()
    sheet = controls.download(_("Download all disputed subjects (CSV)"), "disputes", "disputed-subjects.csv")
    offered = not findings.ratings.continuous and findings.analysis.disputed
    return markup(controls.blocks(disagreements(findings)), buttons(sheet) if offered else None)


SECTIONS = {
    "working": Section(_working, working.resamplings),
    "measures": Section(_measures, comparison.resamplings),
    "raters": Section(_raters),
    "disagreements": Section(_disagreements),
    "writeup": Section(write_up),
}
