"""What goes wrong with input, and the settings that would put it right."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pycore.common.messages import Message


class Choice(NamedTuple):
    """One way forward: a button on the page, a flag on the command line.

    `settings` maps option names to JSON values, which replace those options' present values.
    """

    label: Message
    settings: Mapping[str, object]


class InputError(ValueError):
    """The data or a setting cannot be used as it is. `choices` are the settings that would settle it."""

    def __init__(self, message: Message, choices: Sequence[Choice] = ()) -> None:
        super().__init__(message, choices)
        self.message = message
        self.choices = tuple(choices)

    def __str__(self) -> str:
        return self.message.say()
