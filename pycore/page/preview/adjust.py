"""The guesses about a table's shape that no row or column can stand for."""

import json

from pycore.common.messages import _
from pycore.page.controls import AUTOMATIC, Controls, buttons, fields, names
from pycore.reading.results import Layout
from pycore.render.markup import Markup, markup
from pycore.report.text import Text, span

_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1250",
    "cp1251",
    "cp1252",
    "cp1253",
    "cp1254",
    "cp1257",
    "iso8859-2",
    "mac-roman",
)


def adjust(layout: Layout | None, controls: Controls, *, from_file: bool) -> Markup:
    """Without a `layout`, what may let an unreadable text be read."""

    def guessed(name: str, found: str | None = None, options: dict[str, Text] | None = None) -> Markup:
        options = options or names(name)
        is_guess = found in options and name not in controls.given
        automatic = span(AUTOMATIC, ": ", options[str(found)]) if is_guess else AUTOMATIC
        return controls.setting(name, options={"": automatic, **options})

    shown = []
    if layout:
        shown += [guessed(name, getattr(layout, name)) for name in ("format", "raters_in", "grouping")]
        shown.append(controls.setting("columns_per_variable"))
        if layout.grouping != "none" or layout.join or "occasions" in controls.given:
            shown.append(guessed("occasions"))
        if layout.join or len(layout.sheets) > 1:
            shown.append(guessed("sheets_are", layout.join and layout.join.sheets_are))
    if layout is None or layout.separator is not None:
        shown.append(guessed("separator", layout and layout.separator))
        if from_file:
            shown.append(guessed("encoding", options={name: name for name in _ENCODINGS}))
    reset = controls.button(_("Undo all adjustments"), id="reset", data_changes=json.dumps([[[], None]]))
    return markup(fields(shown), buttons(reset))
