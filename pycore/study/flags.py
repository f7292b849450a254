"""Settings as the command's flags, both ways, so that a message or a report can name them."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from pycore.study.declarations import comma_list
from pycore.study.settings import SETTINGS


def as_flags(settings: Mapping[str, Any]) -> str:
    return " ".join(_flags(settings))


def given_settings(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that parsed flags stand for. A mapping's flag, and `--for`, give one entry each."""
    given = {name: arguments[name] for name in SETTINGS}
    variables: dict[str, dict[str, Any]] = {}
    for variable, name, value in arguments["own"]:
        own = variables.setdefault(variable, {})
        own[name] = own.get(name, {}) | dict([value]) if SETTINGS[name].is_mapping else value
    mappings = {name: dict(given[name]) for name, each in SETTINGS.items() if each.is_mapping and given[name]}
    return given | mappings | {"variables": variables or None}


def _flags(settings: Mapping[str, Any]) -> Iterator[str]:
    for name, value in settings.items():
        if name == "variables":
            for variable, own in (value or {}).items():
                for setting, item in own.items():
                    for argument in _arguments(item):
                        yield _flag_with("--for", f"{variable}:{setting}={argument}")
        elif isinstance(value, bool):
            yield from [SETTINGS[name].flag] if value else []
        else:
            yield from (_flag_with(SETTINGS[name].flag, argument) for argument in _arguments(value))


def _flag_with(name: str, argument: str) -> str:
    return name + ("=" if argument.startswith("-") else " ") + shlex.quote(argument)


def _arguments(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={argument}" for key, item in value.items() for argument in _arguments(item)]
    if value is None:
        return []
    return [comma_list(value) if isinstance(value, list | tuple) else str(value)]
