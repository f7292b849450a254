"""The details under the result, each computed when it is opened."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pycore.common.messages import _
from pycore.page import steps
from pycore.page.columns import side_by_side
from pycore.page.controls import AUTOMATIC, Controls, buttons, fields, names
from pycore.page.preview.labels import level_field
from pycore.page.results import scope_note
from pycore.page.write_up import write_up
from pycore.render.html import html
from pycore.render.markup import Content, Markup, markup, tag
from pycore.report import comparison, numbers, working
from pycore.report.disagreements import disagreements
from pycore.report.document import Block, Paragraph, Table
from pycore.report.findings import Findings
from pycore.report.paragraph import paragraph
from pycore.report.raters import raters
from pycore.report.references import cited, reference_list
from pycore.report.text import Text
from pycore.study.study import Study


class Section(NamedTuple):
    render: Callable[[Study, Controls], Markup]
    #: The long work that comes first, as the fractions done.
    steps: Callable[[Findings], Iterable[float]] = lambda _findings: ()


def content(name: str, study: Study, controls: Controls) -> Markup:
    """A section that is about one occasion alone says so."""
    is_of_part = study.chosen and name not in ("writeup", "design")
    return markup(
        scope_note(study.findings(), controls) if is_of_part else None, SECTIONS[name].render(study, controls)
    )


def _working(study: Study, controls: Controls) -> Markup:
    """Also carries what a printed report needs, since printing cannot wait for Python."""
    findings = study.findings()
    text = Paragraph(paragraph(findings))
    printed = [text, *reference_list(cited(text)), *(Paragraph(each, "aside") for each in study.provenance())]
    on_paper = tag(
        "div", html(printed, findings.options.lang), class_="print-only", lang=findings.options.lang
    )
    return markup(on_paper, side_by_side(working.working(findings), controls))


def _working_steps(findings: Findings) -> Iterable[float]:
    yield from steps.resampled(working.resamplings(findings))
    yield from steps.for_design(findings)


def _measures(study: Study, controls: Controls) -> Markup:
    assert study.chosen is not None
    findings, options = study.findings(), study.settings.interval
    levels: dict[str, Text] = {
        str(level): numbers.confidence_level(level) for level in (0.8, 0.9, 0.95, 0.99, options.confidence)
    }
    table = comparison.measures_table(findings)._replace(number=1)
    return markup(
        fields(
            level_field(study, study.chosen, controls),
            controls.setting("interval", options={"": AUTOMATIC, **names("interval")}),
            controls.setting("confidence", options.confidence, levels),
            controls.setting("draws", options.draws),
            controls.setting("seed", options.seed),
        ),
        controls.blocks(comparison.comparison(findings)),
        buttons(controls.copy(_("Copy table"), [table], findings.options.lang, id="copy-measures")),
    )


def _raters(study: Study, controls: Controls) -> Markup:
    return side_by_side(raters(study.findings()), controls)


def _disagreements(study: Study, controls: Controls) -> Markup:
    findings = study.findings()
    sheet = controls.download(_("Download all disputed subjects (CSV)"), "disputes", "disputed-subjects.csv")
    offered = not findings.ratings.continuous and findings.analysis.disputed
    consensus = controls.download(_("Download the consensus file (CSV)"), "consensus", "consensus.csv")
    return markup(
        side_by_side(disagreements(findings), controls), buttons(sheet if offered else None, consensus)
    )


def _design(study: Study, controls: Controls) -> Markup:
    findings = study.findings()
    assert findings.design is not None

    def shown(block: Block, place: int) -> Content:
        if not isinstance(block, Table):
            return controls.blocks([block])
        copy = controls.copy(_("Copy table"), [block], findings.options.lang, id=f"copy-design-{place}")
        return [controls.blocks([block]), buttons(copy)]

    return side_by_side(findings.design.details(), controls, shown)


SECTIONS = {
    "writeup": Section(write_up, steps.for_write_up),
    "design": Section(_design, steps.for_design),
    "measures": Section(_measures, lambda findings: steps.resampled(comparison.resamplings(findings))),
    "raters": Section(_raters, steps.for_pairs),
    "disagreements": Section(_disagreements, steps.for_categories),
    "working": Section(_working, _working_steps),
}
