"""Settings written as the command's flags, so that a message or a report can name them."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from pycore.settings import LISTS, MAPPINGS, SWITCHES, comma_list

#: A mapping is given one entry at a time, so its flag is singular.
_SINGULAR = {"columns": "column", "rows": "row"}


def flag(name: str) -> str:
    return "--" + _SINGULAR.get(name, name).replace("_", "-")


def as_flags(settings: Mapping[str, Any]) -> str:
    return " ".join(_flags(settings))


def _flags(settings: Mapping[str, Any]) -> Iterator[str]:
    for name, value in settings.items():
        if name == "variables":
            for variable, own in value.items():
                for setting, item in own.items():
                    for argument in _arguments(setting, item):
                        yield _flag_with("--for", f"{variable}:{setting}={argument}")
        elif name in SWITCHES:
            yield from [flag(name)] if value else []
        elif value is not None:
            for argument in _arguments(name, value):
                yield _flag_with(flag(name), argument)


def _flag_with(name: str, argument: str) -> str:
    return name + ("=" if argument.startswith("-") else " ") + shlex.quote(argument)


def _arguments(name: str, value: Any) -> list[str]:
    if name in MAPPINGS:
        return [f"{key}={word}" for key, word in value.items()]
    return [comma_list(value) if name in LISTS else str(value)]
