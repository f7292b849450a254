"""What stands where the result would be: a question, or a fault to mend."""

import json
from collections.abc import Sequence

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.page.answers import Answer, undoing
from pycore.page.controls import Controls
from pycore.reading.results import Question
from pycore.render.markup import Markup, markup, tag


def obstacle(problem: InputError, controls: Controls) -> Markup:
    if not isinstance(problem, Question):
        return controls.notice(problem.message, problem.choices, "fault", id="problem")
    choices = (controls.setter(*each, data_trial=True, data_focus="output-title") for each in problem.choices)
    return tag(
        "div",
        tag("p", controls.say(problem.message), id="question-text", tabindex=-1),
        tag("p", choices, class_="choices"),
        tag("p", controls.say(_("Point at a choice to see it in the preview.")), class_="aside pointing"),
        id="question",
        role="group",
        aria_labelledby="question-text",
    )


def answered(answers: Sequence[Answer], controls: Controls) -> Markup:
    """Each answer, with the way back to its question."""
    return markup(
        tag(
            "p",
            controls.say(_("Your answer: {choice}", choice=answer["label"][controls.language])),
            " ",
            controls.button(
                _("Change"),
                data_changes=json.dumps(undoing(answer)),
                data_focus="question-text",
                class_="link",
            ),
            class_="answered aside",
        )
        for answer in answers
    )
