"""`pycore.analyze`."""

import os
import re
from pathlib import Path
from typing import Any, Literal

from pycore.api.result import Result
from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.common.ratings import Level
from pycore.reading import check_size, read
from pycore.reading.options import Format
from pycore.reading.results import File
from pycore.study import is_saved_study
from pycore.study.declarations import as_unicode
from pycore.study.settings import checked, overlaid
from pycore.study.study import Study

_FILE_ENDING = re.compile(r"\.[A-Za-z]{2,4}$")
_LONGEST_PATH = 4096


def analyze(
    data: object,
    *,
    format: Format | Literal["auto"] | None = None,
    level: Level | None = None,
    **settings: Any,
) -> Result:
    """Measure the agreement in a table of ratings or counts.

    `data` is pasted text, a path, a list of paths (one file for each coder), rows, an array or a DataFrame.
    A saved study gives its own table, or lends its settings to the other files in the list.
    The settings have the names of the command's flags, such as `order=["low", "high"]` or `draws=5000`.
    Raises InputError where the data cannot be read, or can be read in two ways.
    """
    return Result(open_study(data, {"format": format, "level": level, **settings}))


def open_study(data: object, given: dict[str, Any]) -> Study:
    source, settings, design = _source(data), checked(given), None
    sources = source if isinstance(source, list) and source and isinstance(source[0], File) else [source]
    if studies := list(filter(is_saved_study, sources)):
        from pycore.study.saved import open_saved

        if len(studies) > 1:
            raise InputError(_("Open one saved study at a time."))
        saved = open_saved(studies[0])
        source = [each for each in sources if each is not studies[0]] or saved.source
        settings = checked(overlaid(saved.settings, settings.given))
        design = saved.design_under(settings.given)
    study = Study(read(source, settings.reading, design), settings)
    if problem := study.problem:
        raise problem
    study.check_choices()
    return study


def _source(data: Any) -> Any:
    if _is_path(data):
        return _files([data])[0]
    if isinstance(data, list | tuple) and data and all(map(_is_path, data)):
        files = _files(data)
        return files if len(files) > 1 else files[0]
    return data


def _is_path(data: object) -> bool:
    """A table has several lines, so a single one is a path if it ends like one or names a file."""
    if not isinstance(data, str) or len(data) > _LONGEST_PATH or "\n" in data or "\r" in data:
        return isinstance(data, os.PathLike)
    return bool(_FILE_ENDING.search(data)) or os.path.isfile(data)  # noqa: PTH113 (Path raises on long names)


def _files(names: Any) -> list[File]:
    paths = [Path(name) for name in names]
    try:
        check_size(sum(path.stat().st_size for path in paths))
        return [File(as_unicode(path.name), path.read_bytes()) for path in paths]
    except OSError as error:
        text = _(
            "The file “{name}” cannot be opened: {cause}.",
            name=as_unicode(str(error.filename)),
            cause=error.strerror,
        )
        raise InputError(text) from error
