"""The view in which a study's size is planned. It has settings of its own, and needs no table."""

from collections.abc import Mapping
from typing import Any

from pycore.common.errors import InputError
from pycore.common.messages import Language, _
from pycore.page.controls import Controls, fields
from pycore.render.markup import Markup, markup, tag
from pycore.report import numbers
from pycore.report.document import Paragraph
from pycore.report.plan import cautions, expected_width, protocol_sentence, width_table, width_title
from pycore.report.plan_figure import width_figure
from pycore.report.text import Text, span
from pycore.stats.planning.plan import Plan
from pycore.study.plan import checked_options, make_plan
from pycore.study.plan_options import PLAN_SETTINGS

_EXAMPLE: dict[str, Any] = {
    "wish": "width",
    "kappa": 0.7,
    "raters": 3,
    "shares": "30%; 70%",
    "width": 0.2,
    "lower": 0.6,
    "assurance": "80%",
    "subjects": 100,
    "confidence": 0.95,
}
_ASSUMPTIONS = ("kappa", "raters", "shares")
#: What each wish is called, and the settings that state it.
_WISHES: dict[str, tuple[Text, tuple[str, ...]]] = {
    "width": (_("An interval of a given width"), ("width",)),
    "lower": (_("A lower limit above a value"), ("lower", "assurance")),
    "subjects": (_("The width for my subjects"), ("subjects",)),
}


def plan_view(given: Mapping[str, Any], language: Language) -> Markup:
    values = _EXAMPLE | dict(given)
    controls = Controls(language, values)
    wished = _WISHES[values["wish"]][1]
    wishes = {wish: name for wish, (name, _settings) in _WISHES.items()}
    levels = {
        str(level): numbers.confidence_level(level)
        for level in sorted({0.8, 0.9, 0.95, 0.99, float(values["confidence"])})
    }
    try:
        options = checked_options({name: values[name] for name in (*_ASSUMPTIONS, *wished, "confidence")})
        answer = _answer(make_plan(options), controls)
    except InputError as error:
        answer = controls.notice(error.message, (), "fault", role="alert")
    return markup(
        fields(_entry(name, controls) for name in _ASSUMPTIONS),
        fields(
            controls.field(_("I want"), controls.select(("wish",), wishes)),
            [_entry(name, controls) for name in wished],
            controls.field(
                PLAN_SETTINGS["confidence"].setting.label, controls.select(("confidence",), levels)
            ),
        ),
        answer,
    )


def _entry(name: str, controls: Controls) -> Markup:
    declared = PLAN_SETTINGS[name]
    keyboard = {int: "numeric", float: "decimal"}.get(declared.kind)
    return controls.field(declared.setting.label, controls.entry((name,), inputmode=keyboard))


def _answer(plan: Plan, controls: Controls) -> Markup:
    needed, width = (_("Subjects needed"), plan.subjects), (width_title(plan), expected_width(plan))
    is_given = plan.width is None and plan.lower is None
    (name, value), beside = (width, (_("Subjects"), plan.subjects)) if is_given else (needed, width)
    sentence = protocol_sentence(plan)
    copy = controls.copy(
        _("Copy"), [Paragraph(sentence)], controls.language, id="copy-protocol", class_="primary"
    )
    return markup(
        tag(
            "div",
            tag("p", tag("span", controls.say(name), class_="name"), " ", tag("strong", controls.say(value))),
            tag("p", controls.say(span(beside[0], ": ", beside[1])), class_="interval"),
            id="planned",
            class_="headline",
            role="status",
        ),
        tag("div", tag("p", controls.say(sentence), id="protocol"), copy, class_="quotation"),
        [controls.notice(*caution) for caution in cautions(plan)],
        controls.blocks([width_figure(plan), width_table(plan)._replace(title="")]),
    )
