"""The answers that were given to a table's questions, kept so that each can be taken back."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypedDict

from pycore.common.messages import LANGUAGES
from pycore.page.changes import Change
from pycore.reading.results import Question


class Answer(TypedDict):
    #: The choice, in each language.
    label: dict[str, str]
    #: Each path that it changed, with the values before and after.
    steps: list[tuple[list[str], Any, Any]]


def answer_in(changes: Sequence[Change], question: Question, settings: Mapping[str, Any]) -> Answer | None:
    """The choice that these changes of the `settings` are, if any."""
    asked = {path[0]: value for path, value in changes if len(path) == 1}
    for label, chosen in question.choices:
        if json.loads(json.dumps(chosen)) == asked:
            steps = [
                step for name, value in asked.items() for step in _steps([name], settings.get(name), value)
            ]
            return {"label": {language: label.say(language) for language in LANGUAGES}, "steps": steps}
    return None


def holds(answer: Answer, settings: Mapping[str, Any]) -> bool:
    def value_at(path: Sequence[str]) -> Any:
        value: Any = settings
        for key in path:
            value = (value or {}).get(key)
        return value

    return any(value_at(path) == after for path, _before, after in answer["steps"] if after)


def undoing(answer: Answer) -> list[Change]:
    return [(path, before) for path, before, _after in answer["steps"]]


def _steps(path: list[str], before: Any, after: Any) -> Iterator[tuple[list[str], Any, Any]]:
    """Entry by entry, so that taking the answer back spares what has been set since."""
    if isinstance(after, dict):
        for key in {**(before or {}), **after}:
            yield from _steps([*path, key], (before or {}).get(key), after.get(key))
    elif before != after:
        yield path, before, after
