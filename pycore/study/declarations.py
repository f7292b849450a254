"""A declared setting, and how a given value is checked against it."""

import csv
import io
import math
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.common.setting import Setting


class Declared(NamedTuple):
    name: str
    #: The field's type, without None.
    kind: Any
    setting: Setting

    @property
    def flag(self) -> str:
        return "--" + (self.setting.flag or self.name.replace("_", "-"))

    @property
    def is_mapping(self) -> bool:
        return get_origin(self.kind) is Mapping

    @property
    def words(self) -> tuple[str, ...]:
        """What the value, or each value of a mapping, must be one of. Empty where it is free."""
        kind = get_args(self.kind)[1] if self.is_mapping else self.kind
        if get_origin(kind) is Literal:
            return get_args(kind)
        return tuple(self.setting.names) if kind is str else ()

    def checked(self, value: Any) -> object:
        """The value in its usual form. It may be text, as it comes from a form or a flag."""
        parse = self.setting.parse
        if not self.is_mapping:
            return parse(value) if parse else self._value(self.kind, value)
        if not isinstance(value, Mapping):
            raise self._impossible(value)
        return {
            as_unicode(str(parse(key) if parse else key)): self._value(get_args(self.kind)[1], item)
            for key, item in value.items()
            if is_set(item)
        }

    def _value(self, kind: Any, value: Any) -> object:
        if self.words:
            if not isinstance(value, str) or value not in self.words:
                raise self._impossible(value, self.words)
            return value
        if get_origin(kind) is tuple:
            return tuple(self._value(get_args(kind)[0], item) for item in self._items(value))
        if kind is bool:
            # Spelt out, because bool("false") is true.
            if (
                switch := {"true": True, "1": True, "false": False, "0": False}.get(str(value).lower())
            ) is None:
                raise self._impossible(value, ("true", "false"))
            return switch
        if kind in (int, float):
            return self._number(kind, value)
        if not isinstance(value, str) and isinstance(value, Iterable):
            raise self._impossible(value)
        return as_unicode(str(value))

    def _items(self, value: Any) -> list[str]:
        if isinstance(value, str):
            value = next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True))
        elif not isinstance(value, Iterable) or isinstance(value, Mapping | bytes):
            raise self._impossible(value)
        return [text for item in value if (text := str(self._value(str, item)).strip())]

    def _number(self, kind: type[int] | type[float], value: object) -> float:
        assert self.setting.limits, f"{self.name} needs limits"
        low, high = self.setting.limits
        try:
            number = kind(str(value).replace(",", "."))
        except ValueError:
            number = math.nan
        if low <= number <= high:
            return number
        if kind is int:
            raise self._refusal(
                _(
                    "The setting “{name}” must be a whole number from {low} to {high}.",
                    name=self.name,
                    low=low,
                    high=high,
                )
            )
        raise self._refusal(
            _(
                "The setting “{name}” must be a number from {low} to {high}.",
                name=self.name,
                low=low,
                high=high,
            )
        )

    def _impossible(self, value: object, allowed: tuple[str, ...] = ()) -> InputError:
        text = _("“{value}” is not possible for {name}.", value=str(value)[:80], name=self.name)
        if allowed:
            text = _("{message} Use one of: {allowed}.", message=text, allowed=list(allowed))
        return self._refusal(text)

    def _refusal(self, text: Message) -> InputError:
        return InputError(text, [Choice(_("Use the default"), {self.name: None})])


def declared_in(options: type) -> dict[str, Declared]:
    """The settings among the fields of a stage's options."""
    found = {}
    for name, annotation in options.__annotations__.items():
        if hasattr(annotation, "__metadata__"):
            kind, setting = get_args(annotation)
            found[name] = Declared(name, _without_none(kind), setting)
    return found


def checked_values(given: Mapping[str, Any], declared: Mapping[str, Declared]) -> dict[str, Any]:
    for name in given:
        if name not in declared:
            raise InputError(_("There is no setting called “{name}”.", name=str(name)))
    return {name: declared[name].checked(value) for name, value in given.items() if is_set(value)}


def is_set(value: object) -> bool:
    return value is not None and not (isinstance(value, str) and not value)


def as_unicode(text: str) -> str:
    """Bytes of a name or flag that are not UTF-8 reach Python as surrogates, which no file can hold."""
    return text.encode(errors="replace").decode()


def comma_list(labels: Iterable[object]) -> str:
    """Labels as a list setting takes them in text."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(labels)
    return line.getvalue()


def _without_none(kind: Any) -> Any:
    if get_origin(kind) not in (Union, UnionType):
        return kind
    kinds = [each for each in get_args(kind) if each is not NoneType]
    if len(kinds) == 1:
        return kinds[0]
    return Literal[tuple(word for each in kinds for word in get_args(each))]
