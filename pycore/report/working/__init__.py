"""The calculation of the reported measure, step by step, with the user's own numbers."""

from collections.abc import Callable
from typing import get_args

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.common.messages import _
from pycore.report.document import Block, Heading, Paragraph, Table
from pycore.report.findings import Findings, Resampling
from pycore.report.measures import why_missing
from pycore.report.methods import interval_sentences
from pycore.report.text import Text, span
from pycore.report.working import corrected, scores
from pycore.report.working.steps import Step
from pycore.stats.measures import Chance

_METHODS: tuple[IntervalMethod, ...] = get_args(IntervalMethod)
_NAMES = get_args(IntervalOptions.__annotations__["interval"])[1].names
#: The measures whose working is not that of any chance-corrected coefficient.
_OWN_STEPS: dict[Chance, Callable[[Findings], list[Step]]] = {
    "none": corrected.uncorrected_steps,
    "pairs": corrected.mean_of_pairs_steps,
    "ranks": scores.rank_steps,
    "variance": scores.variance_steps,
}


def resamplings(findings: Findings) -> list[Resampling]:
    return [Resampling(findings.analysis, findings.reported, method) for method in _affordable(findings)]


def working(findings: Findings) -> list[Block]:
    description, point = findings.description, findings.point
    if point.estimate is None:
        return [Paragraph(why_missing(description.symbol, point.reason))]
    steps = [*_OWN_STEPS.get(findings.definition.chance, corrected.steps)(findings), *_interval(findings)]
    opening: list[Block] = (
        [Paragraph(_("Each distinct set of labels counts as one category."))] if findings.ratings.sets else []
    )
    return opening + [
        block
        for number, step in enumerate(steps, 1)
        for block in (Heading(span(number, ". ", step.title)), *step.blocks)
    ]


def _affordable(findings: Findings) -> list[IntervalMethod]:
    """An intraclass correlation has one interval, whatever the method."""
    has_methods = findings.point.estimate is not None and findings.definition.chance != "variance"
    return [method for method in _METHODS if has_methods and findings.affords(findings.reported, method)]


def _interval(findings: Findings) -> list[Step]:
    in_use, affordable = findings.measure.ci, _affordable(findings)
    if in_use is None:
        return []
    printed = findings.description.limits
    limits = span(findings.interval_name, " ", printed(in_use))
    blocks: list[Block] = [Paragraph(span(limits, ". ", interval_sentences(findings)))]
    if affordable:
        rows = [
            [
                _("{method} (shown above)", method=_NAMES[method])
                if in_use.method == method
                else _NAMES[method],
                printed(findings.analysis.interval(findings.reported, method))
                if method in affordable
                else _("not computed"),
            ]
            for method in _METHODS
        ]
        blocks.append(Table("", [_("Method"), findings.interval_name], rows, _on_methods(len(affordable))))
    return [Step(_("The interval"), blocks)]


def _on_methods(computed: int) -> Text:
    if computed < len(_METHODS):
        return _("On a table this large the methods agree, so the slow ones run only if you choose them.")
    return _(
        "The percentile bootstrap is the usual advice, but it misses the true value too often in small "
        "studies, with rare categories and with high agreement. That is why it is not the default."
    )
