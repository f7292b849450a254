"""What the page shows of one result before any details are opened."""

import json
from collections.abc import Mapping
from itertools import takewhile

from pycore.common.errors import Choice
from pycore.common.messages import Language, _
from pycore.page.controls import Controls
from pycore.render.html import inline
from pycore.render.markup import Markup, markup, tag
from pycore.render.svg import inline_svg
from pycore.report import overview
from pycore.report.choice import measure_choices, why_this_measure
from pycore.report.document import Block, Paragraph, Remark
from pycore.report.figures import scale_figure
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.report.plan_pilot import pilot
from pycore.report.text import Text
from pycore.study.settings import SETTINGS
from pycore.study.study import Study


def placeholder(words: Text, controls: Controls) -> Markup:
    return tag("p", controls.say(words), class_="placeholder")


def result(study: Study, findings: Findings, controls: Controls, *, with_interval: bool = True) -> Markup:
    variable = study.chosen
    assert variable is not None

    def shown(block: Block, kind: str = "remark") -> Markup:
        if not isinstance(block, Remark):
            return controls.blocks([block])
        return controls.notice(block.text, study.confined(variable, block.choices), kind)

    choices = {key: study.confined(variable, [each])[0] for key, each in measure_choices(findings).items()}
    figure = scale_figure(findings, with_interval=with_interval)
    under = overview.under_result(findings, with_interval=with_interval)
    remarks = [*takewhile(lambda block: isinstance(block, Remark), under)]
    return markup(
        tag(
            "div",
            _headline(findings, controls, with_interval),
            measure_menu(choices, findings.reported, controls),
            class_="lead",
        ),
        tag("div", inline_svg(figure, controls.language) if figure else None, class_="scale"),
        quotation(apa_line(findings) if with_interval else None, findings.options.lang, controls),
        shown(why_this_measure(findings), "note"),
        map(shown, remarks),
        _to_plan(findings, controls) if with_interval else None,
        map(shown, under[len(remarks) :]),
    )


def scope_note(findings: Findings, controls: Controls) -> Markup | None:
    note = findings.scope and findings.scope.note
    return tag("p", controls.say(note), class_="aside") if note else None


def quotation(words: Text | None, language: Language, controls: Controls) -> Markup:
    """Until there are `words` it has its button all the same, whose click then waits for them."""
    copy = controls.copy(
        _("Copy"),
        [Paragraph(words or "")],
        language,
        id="copy-apa",
        class_="primary",
        aria_label=controls.plain(_("Copy the APA line")),
    )
    if words is None:
        return tag("div", tag("p", controls.say(_("Computing the interval…"))), copy, class_="quotation")
    return tag("div", tag("p", inline(words, language), id="apa", lang=language), copy, class_="quotation")


def _headline(findings: Findings, controls: Controls, with_interval: bool) -> Markup:
    headline = overview.headline(findings, with_interval=with_interval)
    scope = [" · ", controls.say(findings.scope.caption)] if findings.scope else None
    is_defined = findings.point.estimate is not None
    return tag(
        "div",
        tag("p", controls.say(headline.name), scope, class_="name"),
        " ",
        tag("strong", controls.say(headline.value), class_=None if is_defined else "undefined"),
        " ",
        tag(
            "p",
            tag("span", controls.say(headline.verdict), class_="verdict"),
            " ",
            tag("span", controls.say(headline.interval), class_="interval"),
        ),
        id="headline",
        class_="headline",
    )


def _to_plan(findings: Findings, controls: Controls) -> Markup | None:
    if (plan := pilot(findings)) is None:
        return None
    return tag(
        "p", controls.button(plan.label, data_plan=json.dumps(plan.settings), class_="link"), class_="aside"
    )


def measure_menu(choices: Mapping[str, Choice], current: str, controls: Controls) -> Markup:
    """A choice may set more than the measure, so each option carries its own settings."""
    options = (
        tag(
            "option",
            controls.plain(label),
            value=key,
            selected=key == current,
            data_choice=json.dumps(settings),
        )
        for key, (label, settings) in choices.items()
    )
    name = controls.plain(SETTINGS["measure"].setting.label)
    menu = tag("select", options, name="measure", id="measure", aria_label=name)
    return tag("p", controls.say(_("Change measure")), menu, class_="menu")
