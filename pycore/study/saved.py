"""The saved study. docs/saved-study.md has its format, which every later release must open."""

import binascii
import csv
import io
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading import File, Reading, check_size
from pycore.reading.design import Design
from pycore.reading.load.grid import Grid
from pycore.study.settings import LAYOUT_SETTINGS, checked
from pycore.version import __version__

_FORMAT = 1


class SavedStudy(NamedTuple):
    source: str | list[File]
    settings: dict[str, Any]
    design: Design

    def design_under(self, settings: Mapping[str, Any]) -> Design | None:
        """The stored Design, unless these checked settings say something else about rows and columns."""
        unchanged = all(settings.get(name) == self.settings.get(name) for name in LAYOUT_SETTINGS)
        return self.design if unchanged else None


def saved_file(reading: Reading, settings: Mapping[str, Any]) -> bytes:
    assert reading.design is not None
    stored = {
        "kappa_study": _FORMAT,
        "saved_with": __version__,
        "settings": settings,
        "design": reading.design.to_json(),
        **_stored_input(reading),
    }
    # Half a surrogate pair, which a paste can hold, becomes its JSON escape.
    content = json.dumps(stored, indent=1, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
    check_size(len(content))
    return content


def open_saved(source: str | File) -> SavedStudy:
    content = source if isinstance(source, str) else source.content
    check_size(len(content))
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(_("This saved study is cut short or damaged. Get the whole file again.")) from error
    match stored:
        case {"kappa_study": int(version)} if version > _FORMAT:
            raise InputError(
                _(
                    "This study was saved in a newer format ({version}). Update the calculator to open it.",
                    version=version,
                )
            )
        case {"kappa_study": 1, "settings": dict(settings), "design": design}:
            return SavedStudy(_input(stored), checked(settings).given, Design.from_json(design))
    raise _invalid()


def _stored_input(reading: Reading) -> dict[str, object]:
    source = [reading.source] if isinstance(reading.source, File) else reading.source
    if isinstance(source, list) and all(isinstance(each, File) for each in source):
        return {"files": [_stored_file(file) for file in source]}
    text = source if isinstance(source, str) else _as_text(reading.layout.shown[0].grid)
    return {"lines": text.split("\n")}


def _stored_file(file: File) -> dict[str, object]:
    try:
        return {"name": file.name, "lines": file.content.decode().split("\n")}
    except UnicodeDecodeError:
        return {"name": file.name, "base64": binascii.b2a_base64(file.content, newline=False).decode()}


def _as_text(grid: Grid) -> str:
    """The cells of a Python object. An unrated subject is written NA, since an empty line is no subject."""
    text = io.StringIO()
    rows = map(grid.row, range(len(grid.cells)))
    filled = (row if any(row) else ["NA"] * len(row) for row in rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(filled)
    return text.getvalue()


def _input(stored: Mapping[str, object]) -> str | list[File]:
    try:
        match stored:
            case {"lines": list(lines)}:
                return "\n".join(lines)
            case {"files": list(files)} if files:
                return [_file(each) for each in files]
    except (TypeError, ValueError) as error:
        raise _invalid() from error
    raise _invalid()


def _file(stored: object) -> File:
    match stored:
        case {"name": str(name), "lines": list(lines)}:
            return File(name, "\n".join(lines).encode())
        case {"name": str(name), "base64": str(content)}:
            return File(name, binascii.a2b_base64(content, strict_mode=True))
    raise _invalid()


def _invalid() -> InputError:
    return InputError(_("This is not a valid saved study: a part of it is missing or was changed."))
