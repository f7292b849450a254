"""Rival readings as choices: each in the user's words, with the settings that pick it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _, ngettext
from pycore.reading import explain, weights
from pycore.reading.candidates import Candidate
from pycore.reading.options import SHAPE_OPTIONS, SHEETS_ARE, ColumnRole, ReadingOptions
from pycore.reading.results import Note, Question
from pycore.reading.table import FramedTable
from pycore.reading.wording import NAMED, brief, columns_choice, listing, rows_choice, uneven_choice


def sheets_choice(it: Candidate, _rivals: Sequence[Candidate]) -> Choice:
    return Choice(SHEETS_ARE[it.sheets_are], {"sheets_are": it.sheets_are})


def layout_choice(it: Candidate, _rivals: Sequence[Candidate] = ()) -> Choice:
    format, direction = it.sketch.format, it.sketch.raters_in
    labels = {
        ("counts", "columns"): _("Read as counts per category"),
        ("counts", "rows"): _("Read as counts, with the categories down the side"),
        ("ratings", "columns"): _("Each column is a rater"),
        ("ratings", "rows"): _("Each row is a rater"),
        ("long", "columns"): _("Read as one rating per row"),
        ("crosstab", "columns"): _("Read as a cross-table of two raters"),
    }
    settings = (
        {"format": format, "raters_in": direction} if format in ("ratings", "counts") else {"format": format}
    )
    return Choice(labels[format, direction], settings)


def header_choice(it: Candidate, rivals: Sequence[Candidate]) -> Choice:
    header = next(rival.table.parts[0].frame.header for rival in rivals if rival.table.has_header)
    line = int(it.table.grid.lines[header[-1]])
    if it.table.has_header:
        return rows_choice(_("Line {line} is the header", line=str(line)), it.options, [line], "header")
    return rows_choice(_("Line {line} holds ratings", line=str(line)), it.options, [line], "data")


def variables_choice(it: Candidate, _rivals: Sequence[Candidate]) -> Choice:
    sketch = it.sketch
    if sketch.run:
        return Choice(
            _("Read every {size} columns as one variable", size=sketch.run),
            {"columns_per_variable": sketch.run},
        )
    if occasions := sketch.named("occasion"):
        label = _("These are occasions: {names}", names=listing(occasions))
    elif variables := sketch.named("variable"):
        label = _("These are variables: {names}", names=listing(variables))
    else:
        label = _("Read as one variable")
    return Choice(label, {"grouping": sketch.grouping, "occasions": "variables" if occasions else "none"})


def rater_choice(it: Candidate, rivals: Sequence[Candidate]) -> Choice:
    raters = [at for at in it.sketch.having("rater") if at < it.table.width]
    if not raters:
        others = [at for rival in rivals for at in rival.sketch.having("rater") if at < it.table.width]
        roles = {str(at + 1): it.roles.get(at, "ignored") for at in others}
        return Choice(_("No column names the raters"), {"columns": {**it.options.columns, **roles}})
    return columns_choice(
        _("Column {name} names the raters", name=brief(it.table.name(raters[0]))), it.options, raters, "rater"
    )


def naming_subjects(it: Candidate, columns: Sequence[int]) -> Message:
    return ngettext(
        "Column {names} names the subjects",
        "Columns {names} together name the subjects",
        len(columns),
        names=listing(list(map(it.table.name, columns))),
    )


def keys_choice(it: Candidate, rivals: Sequence[Candidate]) -> Choice:
    columns = sorted(
        {at for rival in rivals for at in rival.sketch.keys if at < it.table.width} - {*it.profile.chosen}
    )
    roles = {at: it.roles.get(at, "ignored") for at in columns}
    parts = [naming_subjects(it, it.having("subject"))]
    for at in it.having("variable"):
        parts.append(_("column {name} names the variables", name=brief(it.table.name(at))))
    for at in it.having("occasion"):
        parts.append(_("column {name} names the occasions", name=brief(it.table.name(at))))
    return Choice(_("{parts}", parts=parts), with_columns(it.options, roles))


class Facet(NamedTuple):
    """One way in which readings can differ."""

    message: Message
    #: Readings with equal keys give the same result, as far as this facet goes.
    key: Callable[[Candidate], Hashable]
    choice: Callable[[Candidate, Sequence[Candidate]], Choice]
    #: Whether a rival that is near, though not close, gets a note.
    is_noted: bool = False


def _variables(it: Candidate) -> Hashable:
    groups = map(it.sketch.groups, ("variable", "occasion")) if it.sketch.format == "ratings" else ()
    return tuple(tuple(map(tuple, found)) if len(found) > 1 else () for found in groups)


def _keys(it: Candidate) -> Hashable:
    # Where each row is a subject of its own, it does not matter what names it.
    repeats = it.sketch.format == "long" or it.sketch.having("occasion")
    return frozenset(
        key for key in it.sketch.keys.items() if key[0] < it.table.width and (repeats or key[1] == "variable")
    )


#: The most general first. Only one is asked about at a time.
FACETS = (
    Facet(
        _("The first line could be the header, or hold ratings."),
        lambda it: it.table.parts[0].frame.header,
        header_choice,
        is_noted=True,
    ),
    Facet(
        _("It is not clear what these sheets or files stand for."), lambda it: it.sheets_are, sheets_choice
    ),
    Facet(
        _("This table can be read in more than one way, with different results."),
        lambda it: (it.sketch.format, it.sketch.raters_in),
        layout_choice,
    ),
    Facet(
        _("These columns could be several variables or occasions, or all be raters of one."),
        _variables,
        variables_choice,
        is_noted=True,
    ),
    Facet(
        _("It is not clear which column names the raters."),
        lambda it: tuple(it.sketch.having("rater")) if it.sketch.format == "long" else (),
        rater_choice,
    ),
    Facet(_("It is not clear what the rows stand for."), _keys, keys_choice),
)


def with_columns(options: ReadingOptions, roles: Mapping[int, ColumnRole]) -> dict[str, object]:
    return {"columns": {**options.columns, **{str(at + 1): role for at, role in roles.items()}}}


def about_columns(best: Candidate, alternatives: Sequence[Mapping[int, ColumnRole]]) -> Question:
    def used(roles: Mapping[int, ColumnRole], at: int) -> ColumnRole:
        return roles[at] if roles.get(at) in ("rating", "reference") else "ignored"

    columns = sorted(
        {at for roles in alternatives for at in roles if len({used(it, at) for it in alternatives}) > 1}
    )
    choices = []
    for roles in alternatives:
        # A column that may name the rows does so if it holds no ratings.
        pinned = {
            at: best.sketch.keys.get(at, "ignored") if used(roles, at) == "ignored" else roles[at]
            for at in columns
        }
        choices.append(
            Choice(
                _columns_label(best, {at: used(roles, at) for at in columns}),
                with_columns(best.options, pinned),
            )
        )
    names = listing(list(map(best.table.name, columns)))
    if best.sketch.format == "ratings" and best.sketch.raters_in == "columns":
        message = ngettext(
            "Is column {names} one of the raters?",
            "Which of these columns are raters: {names}?",
            len(columns),
            names=names,
        )
    else:
        message = ngettext(
            "Does column {names} belong to the ratings?",
            "Which of these columns belong to the ratings: {names}?",
            len(columns),
            names=names,
        )
    return Question(message, choices)


def _columns_label(best: Candidate, roles: Mapping[int, ColumnRole]) -> Message:
    rated = [best.table.name(at) for at, role in roles.items() if role == "rating"]
    names = listing(list(map(best.table.name, roles)))
    standards = [best.table.name(at) for at, role in roles.items() if role == "reference"]
    if standards and not rated:
        return _("{name} is the reference standard", name=listing(standards))
    if not rated:
        return _("Leave out {names}", names=names)
    if len(rated) < len(roles):
        return _("Use only {names}", names=listing(rated))
    return _("Use {names} like the other columns", names=names)


def column_notes(best: Candidate) -> Iterator[Note]:
    """For columns that were left out, or kept, on thin evidence, though not thin enough for a question."""
    yield from _barely_left_out(best)
    yield from _barely_kept(best)


def _barely_left_out(best: Candidate) -> Iterator[Note]:
    profile = best.profile
    variety, filled = profile.sample.variety, profile.sample.filled
    least = -weights.CLOSE if best.sketch.format == "long" else -weights.NEAR
    for at, odds in best.odds.items() if not any(profile.tool) else ():
        if (
            odds["rating"] > least
            and at not in best.roles
            and (variety[at] > 1 or filled[at] < len(profile.sample))
            and not (profile.scattered[at] and variety[at] > 2)
        ):
            message = _(
                "Column {name} was left out, although its values could be ratings.",
                name=brief(best.table.name(at)),
            )
            yield Note(
                "doubt", message, (columns_choice(_("Read it as ratings"), best.options, [at], "rating"),)
            )


def _barely_kept(best: Candidate) -> Iterator[Note]:
    """Facts stand before or after the raters."""
    rated = best.having("rating")
    is_wide = (best.sketch.format, best.sketch.raters_in) == ("ratings", "columns")
    for at in (rated[0], rated[-1]) if is_wide and len(rated) > 2 and best.table.has_header else ():
        if at in best.odds and best.odds[at]["rating"] < (weights.CLOSE + weights.SAME_CODES) / 2:
            names = [best.table.name(at)]
            message = _(
                "Column {name} was read as a rater, but could be a fact about the subjects.",
                name=brief(names[0]),
            )
            label = _("Leave out {names}", names=listing(names))
            yield Note("doubt", message, (columns_choice(label, best.options, [at], "ignored"),))


def misfit(best: Candidate, likeliest: Candidate) -> Question:
    """The user named a format that the table does not seem to have."""
    messages = {
        "counts": _(
            "The rows add up alike, so these numbers look like counts per category rather than ratings."
        ),
        "long": _("This table seems to hold one rating per row, with the subjects' names repeated."),
        "crosstab": _("This looks like a cross-table of two raters, with the same categories on both sides."),
        "ratings": _("This table seems to hold one rating per cell."),
    }
    message = messages[likeliest.sketch.format]
    if best.sketch.format == "counts" and likeliest.sketch.format == "ratings":
        message = _("The rows have different totals, so these numbers look like ratings rather than counts.")
    insist = {
        "ratings": Choice(
            _("Read as one rating per cell all the same"), {"raters_in": best.sketch.raters_in}
        ),
        "counts": uneven_choice(),
        "long": keys_choice(best, [best]),
    }
    return Question(message, [layout_choice(likeliest), insist[best.sketch.format]])


def nothing_fits(likeliest: Candidate | None, table: FramedTable, options: ReadingOptions) -> InputError:
    if likeliest and options.format != "auto":
        messages = {
            "long": _(
                "One rating per row needs a column in which each subject's name repeats, and none was found."
            ),
            "crosstab": explain.UNLIKE_SIDES,
            "counts": _(
                "Counts need a column of whole numbers for each category, and this table does not have them."
            ),
        }
        return InputError(messages.get(options.format, explain.NO_RATINGS), [layout_choice(likeliest)])
    if not len(table.body):
        return InputError(
            _("There is a header, but there are no rows of ratings under it.")
            if table.has_header
            else explain.NO_RATINGS
        )
    told = [name for name in SHAPE_OPTIONS if getattr(options, name) != ReadingOptions._field_defaults[name]]
    if (
        len(table.parts) > 1
        and options.sheets_told in ("raters", "auto")
        and {*told} <= {"grouping", "sheets_are"}
    ):
        return InputError(explain.no_subject_column(table.parts[0].name))
    if not told:
        return InputError(explain.NO_LABELS)
    message = _("The table cannot be read with these settings together: {names}.", names=told[:NAMED])
    if options.occasions == "variables":
        message = _("This table has no variables or sheets that could be occasions.")
    return InputError(message, [Choice(_("Undo these settings"), dict.fromkeys(told))])
