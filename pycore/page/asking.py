"""What stands where the result would be: a question, or a fault to mend."""

import json
from collections.abc import Sequence

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.page.controls import Controls
from pycore.reading.results import Answered, Question
from pycore.render.markup import Markup, tag


def obstacle(problem: InputError, controls: Controls) -> Markup:
    if not isinstance(problem, Question):
        return controls.notice(problem.message, problem.choices, "fault", id="problem")
    return tag(
        "div",
        tag("p", controls.say(problem.message), id="question-text"),
        _choices(problem.choices, None, controls),
        tag("p", controls.say(_("Point at a choice to see it in the preview.")), class_="aside pointing"),
        id="question",
        role="group",
        aria_labelledby="question-text",
    )


def answer(answered: Answered, controls: Controls) -> Markup:
    """The answer that was given, which unfolds into the question again."""
    given = _("Your answer: {choice}", choice=answered.choices[answered.chosen].label)
    return tag(
        "details",
        tag("summary", controls.say(given), " ", tag("span", controls.say(_("Change")), class_="link")),
        tag("p", controls.say(answered.message)),
        _choices(answered.choices, answered.chosen, controls),
        id="answered",
    )


def _choices(choices: Sequence[Choice], chosen: int | None, controls: Controls) -> Markup:
    buttons = (
        controls.setter(
            *choice,
            data_trial=True,
            data_focus="output-title" if chosen is None else None,
            aria_pressed=None if chosen is None else json.dumps(at == chosen),
        )
        for at, choice in enumerate(choices)
    )
    return tag("p", buttons, class_="choices")
