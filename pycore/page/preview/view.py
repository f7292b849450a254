"""Which part of the preview is on show, and the buttons that change it."""

import json
from typing import Literal, NamedTuple

from pycore.common.messages import _
from pycore.page.controls import Controls
from pycore.render.markup import Markup, tag
from pycore.report.text import Text

Tab = Literal["table", "counts", "labels", "raters", "adjust"]
PAGE_SIZE = 50


class View(NamedTuple):
    #: None is the counts for a table of counts, and otherwise the user's own table.
    tab: Tab | None = None
    #: Among joined sheets or files. None is the first with a bad row.
    sheet: int | None = None
    page: int = 0
    column_page: int = 0
    flagged_only: bool = False


def turn(label: Text, key: str, to: View, controls: Controls, **attributes: object) -> Markup:
    return controls.button(label, id=key, data_view=json.dumps(to), **attributes)


def rows_on_page(listed: int, view: View) -> range:
    """Places among the rows that are listed. After an edit, the view's page may be past the end."""
    first = min(view.page, max(listed - 1, 0) // PAGE_SIZE) * PAGE_SIZE
    return range(first, min(first + PAGE_SIZE, listed))


def pager(view: View, listed: int, only_flagged: Text | None, controls: Controls) -> Markup | None:
    """`only_flagged` is the label of the filter, where there are rows for it."""
    shown, parts = rows_on_page(listed, view), []
    if listed > PAGE_SIZE:
        page = shown.start // PAGE_SIZE
        position = _("{first}–{last} of {total}", first=shown.start + 1, last=shown.stop, total=listed)
        parts += [
            turn(_("Previous"), "previous-page", view._replace(page=page - 1), controls, disabled=not page),
            tag("span", controls.say(position)),
            turn(
                _("Next"), "next-page", view._replace(page=page + 1), controls, disabled=shown.stop == listed
            ),
        ]
    if only_flagged:
        label = _("Show all rows") if view.flagged_only else only_flagged
        other = view._replace(page=0, flagged_only=not view.flagged_only)
        parts.append(turn(label, "filter-rows", other, controls))
    return tag("p", parts, class_="buttons pager") if parts else None
