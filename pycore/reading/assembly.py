"""A table and its design into a whole reading: the variables, the preview and the notes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.reading import explain, shown
from pycore.reading.building import Built, build
from pycore.reading.design import Design, Scale
from pycore.reading.labels.spelling import fold
from pycore.reading.labels.variables import make_variable
from pycore.reading.load import Book
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Layout, Note, Reading, Variable
from pycore.reading.table import FramedTable
from pycore.reading.wording import listing


def assemble(
    books: Sequence[Book],
    table: FramedTable,
    design: Design,
    options: ReadingOptions,
    why: Mapping[int, Message],
    problem: InputError | None = None,
) -> Reading:
    """`why` holds the reasons for columns' roles, where there is more to say than what the role is."""
    problem = next(filter(None, (part.grid.problem for part in table.parts)), problem)
    read: dict[Built, Variable] = {}
    try:
        for built in build(table, design, options) if len(table.body) else ():
            built.entries.notes += () if read else shown.about_subjects(design, built)
            read[built] = _with_groups(make_variable(built.name, built.entries, options), options)
    except InputError as error:
        problem = problem or error
    problem = problem or (_unknown_rater(design, options, read) if read else InputError(explain.NO_RATINGS))
    sheets = shown.sheets(table, design, why, read)
    first = table.parts[0]
    sheet = first.tab or (first.name if len(table.parts) == 1 else "") or None
    how = design.format, design.raters_in, design.grouping, table.grid.separator
    layout = Layout(*how, books[0].sheets, sheet, sheets, shown.join(table, design))
    notes = (*_of_loading(books, table), *shown.left_out(sheets, design))
    variables = tuple(read.values()) or (Variable("", None, problem=problem),)
    return Reading(
        layout,
        variables,
        notes,
        problem,
        design._replace(levels=design.levels or _levels(variables, options)),
    )


def _of_loading(books: Sequence[Book], table: FramedTable) -> Iterator[Note]:
    used = {part.tab or part.name for part in table.parts}
    unused = [*dict.fromkeys(name for book in books for name in book.grids if name and name not in used)]
    if unused and len(table.parts) > 1:
        yield Note("ignored", _("These sheets were left out: {sheets}.", sheets=listing(unused)))
    for book in books:
        yield from book.notes
    for part in table.parts:
        yield from part.grid.notes


def _levels(variables: Sequence[Variable], options: ReadingOptions) -> tuple[Scale, ...]:
    guessed = [it for it in variables if not options.variables.get(it.name, options.labels).level]
    return tuple(Scale(it.name, it.ratings.level) for it in guessed if it.ratings)


def _with_groups(variable: Variable, options: ReadingOptions) -> Variable:
    if not options.rater_groups or variable.ratings is None:
        return variable
    raters = {fold(name): name for name in variable.ratings.raters or ()}
    groups = {
        group: tuple(dict.fromkeys(raters[fold(name)] for name in names if fold(name) in raters))
        for group, names in options.rater_groups.items()
    }
    return variable._replace(ratings=replace(variable.ratings, rater_groups=groups))


def _unknown_rater(
    design: Design, options: ReadingOptions, read: Mapping[Built, Variable]
) -> InputError | None:
    raters = {fold(name): name for built in read for name in built.entries.raters or ()}
    named = {
        "rater_groups": [name for names in options.rater_groups.values() for name in names],
        "reference": [design.reference] if design.reference == options.reference else [],
        "raters": [design.reference, *design.ignored_raters] if options.raters else [],
    }
    for setting, name in ((setting, name) for setting, names in named.items() for name in names):
        if name and fold(name) not in raters:
            message = _("There is no rater {name}: this table does not say who gave each rating.", name=name)
            if raters:
                message = _(
                    "There is no rater {name}. The raters are: {raters}.",
                    name=name,
                    raters=listing([*raters.values()]),
                )
            return InputError(message, [Choice(_("Undo these settings"), {setting: None})])
    return None
