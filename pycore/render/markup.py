"""Elements for HTML, SVG, MathML and Word, in which any plain string stays text."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

_VOID = frozenset({"br", "input"})
# XML cannot hold control characters at all, not even escaped.
_FORBIDDEN = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")
_ESCAPES = _FORBIDDEN | str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


class Markup(str):
    """Text that is already escaped."""

    def __html__(self) -> str:
        return self


Content: TypeAlias = str | Iterable["Content"] | None


def markup(*content: Content) -> Markup:
    return Markup("".join(map(_escaped, content)))


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """In attribute names `_` stands for `-` and `__` for `:`. False and None leave an attribute out."""
    written = ""
    for key, value in attributes.items():
        if value is not None and value is not False:
            written += f' {_attribute_name(key)}="{"" if value is True else str(value).translate(_ESCAPES)}"'
    if name in _VOID:
        return Markup(f"<{name}{written}>")
    return Markup(f"<{name}{written}>{''.join(map(_escaped, content))}</{name}>")


@cache
def _attribute_name(key: str) -> str:
    return key.replace("__", ":").rstrip("_").replace("_", "-")


def _escaped(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return content.translate(_ESCAPES)
    return "" if content is None else "".join(map(_escaped, content))
