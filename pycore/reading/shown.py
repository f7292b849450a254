"""A reading as the user is shown it: each row's and column's role, and what was left out."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pycore.common.messages import Message, _, ngettext
from pycore.reading import explain
from pycore.reading.building import Built
from pycore.reading.candidates import Candidate
from pycore.reading.design import Column, Design
from pycore.reading.options import SHEETS_ARE
from pycore.reading.results import Join, Note, ShownColumn, ShownSheet, Variable
from pycore.reading.table import FramedTable, lines_before
from pycore.reading.vocabulary import NO_RATINGS
from pycore.reading.wording import NAMED, listing

_UNMATCHED_NAMED = 30


def reasons(best: Candidate) -> dict[int, Message]:
    """Why each column is left out, or that the user chose its role."""
    profile, roles = best.profile, best.model.roles(best.sketch)

    def reason(at: int) -> Message:
        if roles.is_computed[at] or (
            best.sketch.format == "counts" and profile.sample.numeric[at] and at > best.sketch.core[-1]
        ):
            return explain.COMPUTED
        if profile.words[at].hints & {*NO_RATINGS, "subject"} and not profile.tool[at]:
            return explain.BY_HEADER
        if roles.holds_labels[at] and best.sketch.format == "long":
            return explain.FIXED
        return explain.BY_TOOL if profile.tool[at] else explain.UNLIKE

    left_out = {at: profile.unfit.get(at) or reason(at) for at in profile.columns if at not in best.roles}
    return left_out | dict.fromkeys(profile.told, explain.CHOSEN)


def sheets(
    table: FramedTable, design: Design, why: Mapping[int, Message], read: Mapping[Built, Variable]
) -> tuple[ShownSheet, ...]:
    bad = _bad_places(design, read)
    bad_rows, bad_columns = ({}, bad) if design.raters_in == "rows" else (bad, {})
    shown = []
    for part, titles, start, before in zip(
        table.parts, table.titles, table.starts, lines_before(table.parts), strict=True
    ):
        columns = []
        for place, title in enumerate(titles):
            at = part.place_of(place)
            column = design.columns[at] if at < len(design.columns) else Column("", "ignored")
            if column.role != "ignored" or any(title) or part.grid.cells[:, place].any():
                name = ": ".join(filter(None, title)) or str(place + 1)
                says = column.variable, column.rater, column.subject, column.occasion, column.category
                reason = why.get(at) or _reason(design, column)
                columns.append(
                    ShownColumn(
                        str(at + 1),
                        name,
                        column.role,
                        reason,
                        place,
                        tuple(filter(None, says)),
                        bad_columns.get(at),
                    )
                )
        own = {row - start: it for row, it in bad_rows.items() if 0 <= row - start < len(part.grid.cells)}
        shown.append(ShownSheet(part.name, part.grid, tuple(columns), *part.frame, own, before))
    return tuple(shown)


def _bad_places(design: Design, read: Mapping[Built, Variable]) -> dict[int, Message]:
    """What is wrong with rows of the table or, where they are the subjects, with its columns."""
    bad: dict[int, Message] = {}
    for built, variable in read.items():
        if variable.bad_rows:
            rows, columns = np.nonzero(np.isin(built.subject, list(variable.bad_rows)))
            places = np.take(built.columns, columns) if design.raters_in == "rows" else built.rows[rows]
            reasons = map(variable.bad_rows.__getitem__, built.subject[rows, columns].tolist())
            bad.update(zip(places.tolist(), reasons, strict=True))
    return bad


def _reason(design: Design, column: Column) -> Message:
    is_tally = design.format in ("counts", "crosstab")
    if is_tally and column.role == "subject" and (design.format == "crosstab" or design.raters_in == "rows"):
        return explain.CATEGORIES
    return explain.ROLES.get(
        "frequency" if is_tally and column.role == "rating" else column.role, explain.SAVED
    )


def join(table: FramedTable, design: Design) -> Join | None:
    if len(table.parts) == 1:
        return None
    on = tuple(map(table.name, design.having("subject")))
    how = SHEETS_ARE[design.sheets_are]
    if not on or design.sheets_are in ("subgroups", "subjects", "variables"):
        return Join(design.sheets_are, (), _("{how}.", how=how))
    return Join(
        design.sheets_are, on, _("{how}. Subjects were matched on {columns}.", how=how, columns=listing(on))
    )


def left_out(shown: Sequence[ShownSheet], design: Design) -> Iterator[Note]:
    if columns := [
        *dict.fromkeys(it.name for sheet in shown for it in sheet.columns if it.role == "ignored")
    ]:
        message = ngettext(
            "This column was left out: {names}.",
            "These columns were left out: {names}.",
            len(columns),
            names=listing(columns),
        )
        yield Note("ignored", message)
    if rows := [(sheet.grid, row) for sheet in shown for row in sheet.ignored]:
        starts = [
            f"{grid.lines[row]} ({next(filter(None, grid.row(row)), '')[:40]})" for grid, row in rows[:NAMED]
        ]
        message = ngettext(
            "This line was left out: {lines}.",
            "These lines were left out: {lines}.",
            len(rows),
            lines=listing(starts, len(rows)),
        )
        yield Note("ignored", message)
    if raters := design.ignored_raters:
        message = ngettext(
            "This rater was left out: {names}.",
            "These raters were left out: {names}.",
            len(raters),
            names=listing(raters),
        )
        yield Note("ignored", message)


def about_subjects(design: Design, built: Built) -> Iterator[Note]:
    subjects, raters = built.entries.subjects, built.entries.raters
    if design.sheets_are == "raters" and design.format == "long" and raters:
        lacking = np.flatnonzero(np.bincount(built.subject.ravel()) < len(raters))
        if some := [subjects[at] for at in lacking[:_UNMATCHED_NAMED].tolist()]:
            names = listing(some, len(lacking), _UNMATCHED_NAMED)
            yield explain.doubt(
                _("These subjects are not in every coder's sheet or file: {subjects}.", subjects=names)
            )
    elif built.repeated and not design.having("cluster", "subgroup"):
        message = _(
            "These names stand in more than one row, and each row was read as a subject: {names}.",
            names=listing(built.repeated),
        )
        yield explain.doubt(message)
