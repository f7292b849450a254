"""The preview: how the table was read, what is wrong with it, and the counts that will be used."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.common.errors import InputError
from pycore.common.messages import _, ngettext
from pycore.common.ratings import Floats, Ratings
from pycore.page.controls import Controls, fields
from pycore.reading.results import Note, Variable
from pycore.render.html import table_frame
from pycore.render.markup import Content, Markup, markup, tag
from pycore.report import numbers
from pycore.report.reading import level_remark, reading_summary
from pycore.report.text import Text, italic, joined, span
from pycore.study.study import Study

PAGE_SIZE = 50
#: With more categories than this, a row lists its ratings instead of having a column for each.
_MOST_COLUMNS = 15
_MOST_NOTES = 20


class View(NamedTuple):
    #: None is the page with the first bad row.
    page: int | None = None
    flagged_only: bool = False


def problem_notice(problem: InputError, controls: Controls) -> Markup:
    return controls.notice(problem.message, problem.choices, "fault", id="problem")


def preview(study: Study, controls: Controls, view: View) -> Markup:
    variable, layout = study.chosen, study.reading.layout
    problem = study.problem or (variable and study.problem_of(variable))
    remark = level_remark(variable) if variable and not problem else None
    sheets = None
    if len(layout.sheets) > 1:
        options: dict[str, Text] = (
            {"": _("All sheets")} if layout.grouping == "sheets" or "sheet" in controls.given else {}
        )
        picker = controls.select(
            ("sheet",), options | {name: name for name in layout.sheets}, layout.sheet or ""
        )
        sheets = fields(controls.field(_("Sheet"), picker))
    return markup(
        tag("p", controls.say(reading_summary(study.reading, variable)), class_="reading"),
        sheets,
        problem_notice(problem, controls) if problem else None,
        _notes(study.notes, controls),
        _counts(variable, controls, view, in_box=layout.separator is not None)
        if variable
        else _grouping(study, controls),
        controls.notice(remark.text, study.confined(variable, remark.choices), "note")
        if remark and variable
        else None,
    )


def _notes(notes: tuple[Note, ...], controls: Controls) -> Markup:
    doubts_first = sorted(notes, key=lambda note: note.kind != "doubt")
    shown = [
        controls.notice(note.message, note.choices, "remark" if note.kind == "doubt" else "note")
        for note in doubts_first
    ]
    if rest := shown[_MOST_NOTES:]:
        more = controls.say(ngettext("{n} more note", "{n} more notes", len(rest)))
        return markup(shown[:_MOST_NOTES], tag("details", tag("summary", more), rest))
    return markup(shown)


def _grouping(study: Study, controls: Controls) -> Markup | None:
    rows = [
        tag(
            "tr",
            tag("th", variable.name, scope="row", class_="words"),
            tag("td", _some(variable.ratings.raters or ()), class_="words"),
            tag("td", _some(variable.ratings.categories), class_="words"),
            class_="problem" if variable.problem else None,
        )
        for variable in study.reading.variables
        if variable.ratings
    ]
    header = [
        tag("th", controls.say(name), scope="col", class_="words")
        for name in (_("Variable"), _("Raters"), _("Categories"))
    ]
    return table_frame(header, rows, None, controls.plain(_("Preview"))) if rows else None


def _some(names: tuple[str, ...]) -> str:
    return ", ".join(names[:6]) + (", …" if len(names) > 6 else "")


def _counts(variable: Variable, controls: Controls, view: View, *, in_box: bool) -> Markup | None:
    ratings = variable.ratings
    if ratings is None or not len(ratings.subjects):
        return None
    if variable.bad_rows or variable.problem or ratings.continuous:
        flagged = np.array(sorted(variable.bad_rows), np.intp)
    else:
        flagged = np.flatnonzero(ratings.per_subject != ratings.usual_number)
    flagged_only = view.flagged_only and len(flagged) > 0
    listed = flagged if flagged_only else np.arange(len(ratings.subjects))
    opening = int(flagged[0]) // PAGE_SIZE if variable.bad_rows and not flagged_only else 0
    page = min(opening if view.page is None else view.page, (len(listed) - 1) // PAGE_SIZE)
    subjects = listed[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]
    in_columns = len(ratings.categories) <= _MOST_COLUMNS
    rows = [
        _row(
            variable,
            int(subject),
            _cells(ratings, counts, in_columns, controls),
            bool(marked),
            controls,
            in_box,
        )
        for subject, counts, marked in zip(
            subjects, ratings.counts(subjects), np.isin(subjects, flagged), strict=True
        )
    ]
    names: list[Text] = [*ratings.categories] if in_columns else [_("Ratings")]
    header = [
        tag("th", controls.say(_("Subject")), scope="col", class_="words"),
        *(
            tag("th", controls.say(name), scope="col", class_=None if in_columns else "words")
            for name in names
        ),
        tag("th", controls.say(italic("n")), scope="col"),
    ]
    table = table_frame(header, rows, None, controls.plain(_("Preview")))
    return markup(
        table, _pager(View(page, flagged_only), len(listed), flagged, bool(variable.bad_rows), controls)
    )


def _cells(ratings: Ratings, counts: Floats, in_columns: bool, controls: Controls) -> list[Markup]:
    if in_columns:
        cells = [
            tag("td", controls.say(_count(count)), class_=None if count else "zero")
            for count in counts.tolist()
        ]
    else:
        used = [
            span(ratings.categories[each], " × ", _count(counts[each]))
            for each in np.flatnonzero(counts)[:30]
        ]
        cells = [tag("td", controls.say(joined("; ", used)), class_="words")]
    return [*cells, tag("td", controls.say(_count(counts.sum())), class_="total")]


def _count(count: float) -> Text:
    return int(count) if count == int(count) else numbers.number(count)


def _row(
    variable: Variable, subject: int, cells: list[Markup], marked: bool, controls: Controls, in_box: bool
) -> Markup:
    assert variable.ratings is not None
    name: list[Content] = [variable.ratings.subjects[subject]]
    if marked:
        left_out = ngettext(
            "Left out: it does not have {n} rating.",
            "Left out: it does not have {n} ratings.",
            variable.ratings.usual_number,
        )
        reason: list[Content] = [controls.say(variable.bad_rows.get(subject, left_out))]
        if in_box and len(variable.lines):
            line = int(variable.lines[subject])
            reason += [" ", controls.button(_("Go to line {line}", line=line), data_line=line, class_="link")]
        name.append(tag("small", reason))
    kind = ("problem" if subject in variable.bad_rows else "excluded") if marked else None
    return tag("tr", tag("th", name, scope="row", class_="words"), cells, class_=kind)


def _pager(
    view: View, listed: int, flagged: NDArray[np.intp], are_bad: bool, controls: Controls
) -> Markup | None:
    page, parts = view.page or 0, []

    def turn(label: Text, key: str, to: View, **attributes: object) -> Markup:
        return controls.button(label, id=key, data_page=to.page, data_flagged=to.flagged_only, **attributes)

    if listed > PAGE_SIZE:
        last = min((page + 1) * PAGE_SIZE, listed)
        position = _("{first}–{last} of {total}", first=page * PAGE_SIZE + 1, last=last, total=listed)
        parts += [
            turn(_("Previous"), "previous-page", view._replace(page=max(page - 1, 0)), disabled=page == 0),
            tag("span", controls.say(position)),
            turn(_("Next"), "next-page", view._replace(page=page + 1), disabled=last == listed),
        ]
    if view.flagged_only:
        parts.append(turn(_("Show all rows"), "filter-rows", View(0, False)))
    elif len(flagged):
        label = (
            _("Only problem rows ({count})", count=len(flagged))
            if are_bad
            else _("Only rows left out ({count})", count=len(flagged))
        )
        parts.append(turn(label, "filter-rows", View(0, True)))
    return tag("p", parts, class_="buttons pager") if parts else None
