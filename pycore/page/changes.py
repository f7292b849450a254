"""What a control does to the settings."""

from collections.abc import Mapping, Sequence
from typing import Any

from pycore.study.declarations import is_set

#: A control's path and its new value. None and "" unset.
Change = tuple[Sequence[str], Any]
#: Paths of the page's own. `(GROUP_OF, rater)` names a rater's group, and the last part of
#: `(..., "missing", label)` is put into that list by True and taken out by False.
GROUP_OF = "group_of"


def changed(settings: Mapping[str, Any], path: Sequence[str], value: Any) -> dict[str, Any]:
    name, *rest = path
    if name == GROUP_OF:
        name, value = "rater_groups", _regrouped(settings.get("rater_groups", {}), rest[0], value.strip())
    elif len(rest) == 1 and isinstance(value, bool):
        value = [label for label in settings.get(name, ()) if label != rest[0]] + rest * value
    elif rest:
        value = changed(settings.get(name, {}), rest, value)
    updated = {**settings, name: value}
    if not is_set(value) or value in ({}, []):
        del updated[name]
    return updated


def _regrouped(groups: Mapping[str, Sequence[str]], rater: str, group: str) -> dict[str, list[str]]:
    members = {name: [each for each in raters if each != rater] for name, raters in groups.items()}
    if group:
        members.setdefault(group, []).append(rater)
    return {name: raters for name, raters in members.items() if raters}
