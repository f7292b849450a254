"""JSON, JSON Lines and nested Python records into a grid with a row for each annotation."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.load.exports import SPANS
from pycore.reading.load.grid import Grid
from pycore.reading.load.limits import LIMITS, check_cells, check_json_values
from pycore.reading.load.objects import grid_of_columns, grid_of_object
from pycore.reading.load.packed import with_items_numbered
from pycore.reading.load.tools import RATER_KEYS, field_roles, tool_of

#: The keys that lead to a value.
Path = tuple[str, ...]
Row = dict[Path, Any]

#: Keys that wrap a value and do not name it.
_WRAPPERS = {"value", "values"}
#: Keys that say what their fields are, and so stay in the fields' names.
_TELLING = {"data", "fields", "meta", "metadata", "completed_by"}


def grid_of_json(text: str) -> Grid:
    _check_shape(text)
    values = list(_values(text))
    return _of_document(values[0] if len(values) == 1 else values)


def _check_shape(text: str) -> None:
    """Before it is parsed, because in the browser deep nesting overflows the stack past recovery."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    signs = np.frombuffer(unescaped.translate(None, bytes(set(range(256)) - set(b'"[]{},'))), np.uint8)
    signs = signs[~np.logical_xor.accumulate(signs == ord('"'))]
    opens, closes = ((signs == first) | (signs == second) for first, second in (b"[{", b"]}"))
    check_json_values(int(np.count_nonzero(opens | (signs == ord(",")))))
    if np.cumsum(np.where(opens[opens | closes], 1, -1), dtype=np.int32).max(initial=0) > LIMITS.nesting:
        raise _too_deep()


def _values(text: str) -> Iterator[Any]:
    """One value, or one after another as in JSON Lines."""
    decoder, content = json.JSONDecoder(strict=False), re.compile(r"[^\s,]")
    place = 0
    while start := content.search(text, place):
        try:
            value, place = decoder.raw_decode(text, start.start())
        except ValueError as raised:
            # A number of thousands of digits is refused without a place.
            error = (
                raised if isinstance(raised, json.JSONDecodeError) else json.JSONDecodeError("", text, place)
            )
            if error.pos >= len(text.rstrip()) or not text.rstrip().endswith(("]", "}")):
                raise InputError(_("This JSON is cut off before its end. Export or copy it again.")) from None
            message = _(
                "This JSON is damaged at line {line}, character {column}.",
                line=str(error.lineno),
                column=str(error.colno),
            )
            raise InputError(message) from None
        yield value


def _too_deep() -> InputError:
    return InputError(
        _("This JSON is nested more than the limit of {limit} levels deep.", limit=LIMITS.nesting)
    )


def _of_document(document: Any) -> Grid:
    if isinstance(document, list):
        return grid_of_object(document)
    parts = list(document.values())
    if all(isinstance(document.get(key), list) for key in ("columns", "data")):
        return grid_of_object([document["columns"], *document["data"]])
    tables = [part for part in parts if _are_records(part)]
    if len(tables) == 1:
        return grid_of_records(tables[0])
    if len(parts) == 1 and isinstance(parts[0], dict | list):
        return _of_document(parts[0])
    if not tables and all(_is_column(part) and len(part) > len(parts) for part in parts):
        return grid_of_object(document)
    return grid_of_records([{"key": key, "label": part} for key, part in document.items()])


def _is_column(value: object) -> bool:
    if isinstance(value, dict):
        return not any(isinstance(it, dict) for it in value.values())
    return isinstance(value, list)


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(it, Mapping) for it in value)


def grid_of_records(records: Sequence[Mapping[Any, Any]]) -> Grid:
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    check_cells(len(records) * len(keys))
    if {dict, list}.isdisjoint(map(type, chain.from_iterable(record.values() for record in records))):
        return grid_of_columns([keys], [[record.get(key) for record in records] for key in keys])
    tool = tool_of(map(str, keys))
    skipped = re.compile(tool.skipped if tool and tool.skipped else "(?!)")
    nested = [_rows(record, (), skipped) for record in records]
    rows = list(chain.from_iterable(nested))
    paths = list(dict.fromkeys(chain.from_iterable(rows)))
    check_cells(len(rows) * len(paths))
    fields = _names(paths)
    # A tool's bookkeeping goes last, so that the ratings are in view.
    roles = dict(zip(fields, field_roles(list(fields)), strict=True))
    names = sorted(fields, key=lambda name: roles[name] == "ignored")
    grid = grid_of_columns([[*names]], [_cells(rows, fields[name]) for name in names])
    if tool or len(rows) == len(records):
        return grid
    return with_items_numbered(grid, list(map(len, nested)), [])


def _rows(record: Mapping[Any, Any], path: Path, skipped: re.Pattern[str], depth: int = 0) -> list[Row]:
    """The record's own values, repeated for each of the records that it lists."""
    if depth > LIMITS.nesting:
        raise _too_deep()
    own: Row = {}
    listed: list[Row] = []
    for key, value in record.items():
        inner = path if path and key in _WRAPPERS else (*path, str(key))
        if not isinstance(value, dict | list):
            # A rater is the same under every question.
            own[(key,) if key in RATER_KEYS and path[:1] == ("responses",) else inner] = value
        elif skipped.fullmatch(str(key)):
            own[inner] = None
        elif isinstance(value, dict):
            first, *others = _rows(value, inner, skipped, depth + 1)
            if others or any(map(_are_records, value.values())):
                listed += [first, *others]
            else:
                own |= first
        elif not _are_records(value):
            own[inner] = value
        elif "from_name" in value[0] or "from_id" in value[0]:
            own |= _results(value)
        elif re.match(SPANS, json.dumps(value[:1], default=str)):
            own[inner] = value
        else:
            listed += chain.from_iterable(_rows(item, inner, skipped, depth + 1) for item in value)
    return [own | row for row in (_by_rater(listed) if path == ("responses",) else listed)] or [own]


def _results(results: list[Any]) -> Row:
    """Label Studio's answers, each under the name of its question."""
    answers: dict[Path, list[Any]] = {}
    for result in results:
        if isinstance(value := result.get("value"), dict) and "from_name" in result:
            answer = next(iter(value.values())) if len(value) == 1 else value
            answers.setdefault((str(result["from_name"]),), []).extend(
                answer if isinstance(answer, list) else [answer]
            )
    return answers


def _by_rater(rows: list[Row]) -> list[Row]:
    """One row for each rater, where every question lists its own responses."""
    merged: dict[object, Row] = {}
    for at, row in enumerate(rows):
        rater = next((str(row[key,]) for key in RATER_KEYS if (key,) in row), at)
        # A rater's second answer to one question stays a row of its own.
        repeated = len(merged.get(rater, {}).keys() & row.keys()) > 1
        merged.setdefault(at if repeated else rater, {}).update(row)
    return list(merged.values())


def _names(paths: list[Path]) -> dict[str, Path]:
    """Each field under its own key, or under all the keys to it where that alone would not tell."""
    uses = Counter(path[-1] for path in paths)
    return {
        path[-1] if uses[path[-1]] == 1 and _TELLING.isdisjoint(path[:-1]) else _dotted(path): path
        for path in paths
    }


def _dotted(path: Path) -> str:
    return ".".join(path[path.index("completed_by") :] if "completed_by" in path else path)


def _cells(rows: list[Row], path: Path) -> list[Any]:
    """Lists that never hold more than one label are just that label."""
    values = [row.get(path) for row in rows]
    lists = [value for value in values if isinstance(value, list)]
    if not any(lists):
        return [None if isinstance(value, list) else value for value in values]
    if any(len(it) > 1 or (it and isinstance(it[0], dict | list)) for it in lists):
        return values
    return [value[0] if isinstance(value, list) and value else value for value in values]
