"""A reading as the user is shown it: each row's and column's role, what was left out, and what more is on offer."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pycore.common.errors import Choice
from pycore.common.messages import Message, _, ngettext
from pycore.reading import explain
from pycore.reading.build import Built
from pycore.reading.candidates import Candidate
from pycore.reading.checks import repeated_names
from pycore.reading.design import Column, Design
from pycore.reading.options import SHEETS_ARE
from pycore.reading.results import Join, Note, ShownColumn, ShownSheet, Variable
from pycore.reading.table import Table, lines_before
from pycore.reading.vocabulary import NO_RATINGS
from pycore.reading.wording import NAMED, brief, columns_choice, listing

_UNMATCHED_NAMED = 30
_SUBJECTS_IN_A_SUBGROUP = 10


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
    return left_out | dict.fromkeys(profile.chosen, explain.CHOSEN)


def sheets(
    table: Table, design: Design, why: Mapping[int, Message], read: Sequence[tuple[Built, Variable]]
) -> tuple[ShownSheet, ...]:
    bad_rows: dict[int, Message] = {}
    bad_columns: dict[int, Message] = {}
    for built, variable in read:
        if variable.bad_rows:
            rows, columns = np.nonzero(np.isin(built.subject, list(variable.bad_rows)))
            found = list(map(variable.bad_rows.__getitem__, built.subject[rows, columns].tolist()))
            if design.raters_in == "rows":
                bad_columns |= zip(map(built.columns.__getitem__, columns.tolist()), found, strict=True)
            else:
                bad_rows |= zip(built.rows[rows].tolist(), found, strict=True)
    shown = []
    for part, start, before in zip(table.parts, table.starts, lines_before(table.parts), strict=True):
        used = (
            np.flatnonzero(part.grid.cells.any(axis=0)).tolist()
            if len(table.parts) > 1 or not why
            else range(table.width)
        )
        titles, columns = part.titles(), []
        for place in used:
            at = part.place_of(place)
            column = design.columns[at] if at < len(design.columns) else Column("", "ignored")
            if column.role != "ignored" or at in why or not why:
                name = ": ".join(filter(None, titles[place])) or str(place + 1)
                says = tuple(
                    filter(
                        None,
                        (column.variable, column.rater, column.subject, column.occasion, column.category),
                    )
                )
                reason = why.get(at) or _reason(design, column)
                columns.append(
                    ShownColumn(str(at + 1), name, column.role, reason, place, says, bad_columns.get(at))
                )
        own = {row - start: it for row, it in bad_rows.items() if 0 <= row - start < len(part.grid.cells)}
        shown.append(
            ShownSheet(
                part.name, part.grid, tuple(columns), part.frame.header, part.frame.ignored, own, before
            )
        )
    return tuple(shown)


def _reason(design: Design, column: Column) -> Message:
    is_tally = design.format in ("counts", "crosstab")
    if is_tally and column.role == "subject" and (design.format == "crosstab" or design.raters_in == "rows"):
        return explain.CATEGORIES
    return explain.ROLES.get(
        "frequency" if is_tally and column.role == "rating" else column.role, explain.SAVED
    )


def join(table: Table, design: Design) -> Join | None:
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
    entries = built.entries
    if design.sheets_are == "raters" and entries.raters:
        rows = np.bincount(built.subject.ravel())
        if len(lacking := np.flatnonzero(rows < len(entries.raters))) and len(built.subject) > 1:
            names = listing(
                [entries.subjects[at] for at in lacking[:_UNMATCHED_NAMED].tolist()],
                len(lacking),
                _UNMATCHED_NAMED,
            )
            yield explain.doubt(
                _("These subjects are not in every coder's sheet or file: {subjects}.", subjects=names)
            )
    elif (
        design.having("subject")
        and not design.having("cluster", "subgroup")
        and (names := repeated_names(list(entries.subjects)))
    ):
        message = _(
            "These names stand in more than one row, and each row was read as a subject: {names}.",
            names=listing(names),
        )
        yield explain.doubt(message)


def offers(best: Candidate) -> Iterator[Note]:
    """What the table could also be analysed for. A plain table has no such thing."""
    profile, sample, options = best.profile, best.profile.sample, best.options
    holds_labels = best.model.roles(best.sketch).holds_labels
    unused = [
        at
        for at in profile.columns
        if at not in best.roles and at not in profile.chosen and sample.filled[at]
    ]
    is_final = [at for at in unused if profile.words[at].sure in ("verdict", "reference")]
    fitting = is_final[-1:] or [at for at in unused if holds_labels[at] and best.sketch.format == "long"][:1]
    for at in fitting if not options.reference and "reference" not in profile.chosen.values() else ():
        message = _("Column {name} could serve as the reference standard.", name=brief(best.table.name(at)))
        yield Note(
            "offer", message, (columns_choice(_("Use it as the reference"), options, [at], "reference"),)
        )
    if best.sketch.raters_in == "rows" or best.having("subgroup") or best.having("cluster"):
        return
    keys, subject = best.model.keys, best.having("subject")
    subjects = keys.size(subject) if best.sketch.format == "long" else len(sample)
    for at in [
        at
        for at in unused
        if profile.words[at].sure == "trait"
        and 1 < sample.variety[at] <= min(NAMED, subjects // _SUBJECTS_IN_A_SUBGROUP)
    ][:1]:
        if best.sketch.format != "long" or keys.size([*subject, at]) == subjects:
            message = _(
                "Column {name} could divide the subjects into subgroups.", name=brief(best.table.name(at))
            )
            yield Note(
                "offer", message, (columns_choice(_("Compare the subgroups"), options, [at], "subgroup"),)
            )
    outer = subject[:-1] + [
        at for at in unused if profile.words[at].sure == "subject" and not profile.tool[at]
    ]
    for at in [
        at for at in outer if NAMED < sample.variety[at] < subjects * 3 / 4 and at not in profile.chosen
    ][:1]:
        message = _(
            "Several subjects share a value of {name}, so they may not be independent.",
            name=brief(best.table.name(at)),
        )
        yield Note("offer", message, (columns_choice(_("Treat them as clusters"), options, [at], "cluster"),))
    if best.are_checkboxes and not best.are_ticks and not options.labels.level:
        message = _("These variables could be checkboxes, which together give each subject a set of labels.")
        yield Note("offer", message, (Choice(_("Read them as sets"), {"level": "sets"}),))
