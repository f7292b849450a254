"""The preview: how the table was read, shown so that it can be corrected where it is seen."""

from collections.abc import Sequence

from pycore.common.errors import Choice
from pycore.common.messages import _, ngettext
from pycore.page.controls import Controls, fields
from pycore.page.preview.counts import counts_table
from pycore.page.preview.table import own_table
from pycore.page.preview.view import Tab, View, turn
from pycore.reading.results import Layout, Note
from pycore.render.markup import Content, Markup, markup, tag
from pycore.report.reading import level_remark, reading_summary
from pycore.report.text import Text
from pycore.study.study import Study

_MOST_NOTES = 8
_TABS: dict[Tab, Text] = {
    "table": _("Your table"),
    "counts": _("Counts"),
    "labels": _("Labels"),
    "raters": _("Raters"),
    "adjust": _("Adjust"),
}


def preview(
    study: Study, controls: Controls, view: View, *, from_file: bool, offer: Choice | None = None
) -> Markup:
    layout, tabs = study.reading.layout, _tabs(study)
    usual: Tab = "counts" if layout.format == "counts" and "counts" in tabs else tabs[0]
    tab = view.tab if view.tab in tabs else usual
    buttons = (
        turn(_TABS[each], f"view-{each}", View(each), controls, aria_pressed=str(each == tab).lower())
        for each in tabs
    )
    left_out = [note for note in study.notes if note.kind == "ignored" and not note.choices]
    lesser = [
        *([layout.join.message] if layout.join else []),
        *(note.message for note in left_out[:_MOST_NOTES]),
    ]
    line = tag(
        "p",
        controls.say(reading_summary(study.reading, study.chosen)),
        tag("span", ([" ", controls.say(words)] for words in lesser)),
        class_="reading",
    )
    notes = [note for note in study.notes if note not in left_out[:_MOST_NOTES]]
    if offer:
        notes.insert(0, Note("doubt", _("An earlier table had the same headers."), (offer,)))
    doubts = [note for note in notes if note.kind == "doubt"]
    # Each part keeps its place, so that the page can update it without disturbing the others.
    return markup(
        line,
        tag("div", _sheet_picker(layout, controls), _notes(doubts, "remark", controls)),
        tag("div", buttons, class_="tabs", role="group", aria_label=controls.plain(_("Preview"))),
        tag("div", _content(study, controls, view._replace(tab=tab), from_file), id=f"{tab}-view"),
        tag(
            "div",
            _order(study, controls),
            _notes([note for note in notes if note.kind != "doubt"], "note", controls),
        ),
    )


def _tabs(study: Study) -> list[Tab]:
    ratings = study.chosen.ratings if study.chosen else None
    has: dict[Tab, object] = {
        "table": study.reading.layout.shown,
        "counts": ratings and len(ratings.subjects) and not ratings.continuous,
        "labels": any(variable.ratings for variable in study.reading.variables),
        "raters": len(study.reading.raters) > 1 or study.settings.reading.raters,
        "adjust": True,
    }
    return [tab for tab in _TABS if has[tab]]


def _content(study: Study, controls: Controls, view: View, from_file: bool) -> Content:
    layout = study.reading.layout
    in_box = layout.separator is not None and len(layout.shown) == 1
    findings = study.findings() if study.chosen and not (study.problem or study.chosen.problem) else None
    match view.tab:
        case "table":
            return own_table(study, findings, controls, view, in_box=in_box)
        case "counts":
            assert study.chosen is not None
            return counts_table(study.chosen, findings, controls, view, in_box=in_box)
        case "labels":
            from pycore.page.preview.labels import labels_editor

            return labels_editor(study, controls)
        case "raters":
            from pycore.page.preview.raters import raters_editor

            return raters_editor(study, controls)
        case _:
            from pycore.page.preview.adjust import adjust

            return adjust(layout, controls, from_file=from_file)


def _sheet_picker(layout: Layout, controls: Controls) -> Markup | None:
    if len(layout.sheets) < 2:
        return None
    options: dict[str, Text] = {"": _("All sheets")} if layout.join or "sheet" in controls.given else {}
    options |= {name: name for name in layout.sheets}
    return fields(controls.setting("sheet", layout.sheet or "", options))


def _order(study: Study, controls: Controls) -> Markup | None:
    variable = study.chosen
    if variable and not study.problem and (remark := level_remark(variable)):
        return controls.notice(remark.text, study.confined(variable, remark.choices), "note")
    return None


def _notes(notes: Sequence[Note], kind: str, controls: Controls) -> Markup:
    shown = [controls.notice(note.message, note.choices, kind) for note in notes]
    if rest := shown[_MOST_NOTES:]:
        more = ngettext("{n} more note", "{n} more notes", len(rest))
        return markup(shown[:_MOST_NOTES], controls.fold(more, rest))
    return markup(shown)
