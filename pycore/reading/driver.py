"""The steps of reading, from loaded grids to each variable's ratings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.reading import checks, explain, sheets, shown
from pycore.reading.build import Built, build
from pycore.reading.choose import Verdict, choose
from pycore.reading.design import Design, Scale
from pycore.reading.labels.spelling import fold
from pycore.reading.labels.variables import make_variable
from pycore.reading.load import Book
from pycore.reading.options import SHEETS_ARE, ReadingOptions
from pycore.reading.results import Layout, Note, Question, Reading, Variable
from pycore.reading.stored import table_of
from pycore.reading.table import Part, Table
from pycore.reading.wording import NAMED, listing


def stored(books: Sequence[Book], options: ReadingOptions, design: Design) -> Reading:
    own = {
        scale.variable: labels._replace(level=labels.level or scale.level)
        for scale in design.levels
        for labels in [options.variables.get(scale.variable, options.labels)]
    }
    return _reading(
        books, table_of(books, design), design, options._replace(variables={**options.variables, **own}), {}
    )


def guessed(books: Sequence[Book], options: ReadingOptions) -> Reading:
    for book in books:
        if not any(grid.cells.any() for grid in book.grids.values()):
            return _of_empty(book, options, several=len(books) > 1)
    book, mains = books[0], list(map(sheets.main_sheets, books))
    if len(books) > 1:
        parts = [Part(it.name, tabs[0], it.grids[tabs[0]]) for it, tabs in zip(books, mains, strict=True)]
        reading = _of_parts(books, parts, options)
        shared = [tab for tab in mains[0] if all(tab in tabs for tabs in mains)]
        if len(shared) > 1:
            return reading._replace(
                problem=Question(_("Each workbook has several sheets of ratings."), _sheet_choices(shared))
            )
        return reading
    main = mains[0][0]
    alike = sheets.alike_sheets(book, options) if len(book.grids) > 1 else []
    is_told = options.sheets_told != "auto"
    if len(alike) < 2 and is_told:
        alike = [Part(name, "", grid) for name, grid in book.grids.items()]
    joined = None
    if len(alike) > 1:
        verdict = choose(sheets.tables(alike, options), options)
        joined = _of_parts(books, alike, options, verdict)
        roles = {it.sheets_are for it in verdict.close}
        if (
            is_told
            or "raters" in roles
            or (roles and roles <= {"occasions", "subgroups"})
            or sheets.name_raters(alike)
        ):
            return joined
    reading = _of_parts(books, [Part(main, "", book.grids[main])], options)
    if joined and _problem(reading) and not isinstance(_problem(reading), Question) and not _problem(joined):
        return joined
    return reading._replace(notes=(*_other_sheets(book, main, joined), *reading.notes))


def _problem(reading: Reading) -> InputError | None:
    return reading.problem or reading.variables[0].problem


def _of_empty(book: Book, options: ReadingOptions, *, several: bool) -> Reading:
    message = _("{file} is empty.", file=book.name) if several else explain.NO_RATINGS
    if not book.grids and options.sheet:
        message = _(
            "There is no sheet {sheet}. The sheets are: {sheets}.",
            sheet=options.sheet,
            sheets=listing(book.sheets),
        )
    problem = InputError(message)
    if len(book.sheets) < 2:
        raise problem
    layout = Layout("ratings", "columns", "none", None, book.sheets, options.sheet)
    return Reading(layout, (Variable("", None, problem=problem),), problem=problem)


def _sheet_choices(names: Sequence[str]) -> list[Choice]:
    return [Choice(_("Read sheet {sheet}", sheet=name), {"sheet": name}) for name in names[:NAMED]]


def _other_sheets(book: Book, main: str, joined: Reading | None) -> Iterator[Note]:
    if others := [name for name in book.grids if name != main]:
        message = _(
            "Sheet {sheet} was read. The workbook also has: {sheets}.", sheet=main, sheets=listing(others)
        )
        yield Note("doubt", message, tuple(_sheet_choices(others)))
    if joined and joined.design:
        ways = (
            ["parts", "subgroups"]
            if joined.design.sheets_are in ("parts", "subgroups")
            else ["variables", "occasions"]
        )
        choices = tuple(Choice(SHEETS_ARE[way], {"sheets_are": way}) for way in ways)
        yield Note("offer", _("Sheets that have the same columns can be read together."), choices)


def _of_parts(
    books: Sequence[Book], parts: Sequence[Part], options: ReadingOptions, verdict: Verdict | None = None
) -> Reading:
    verdict = verdict or choose(sheets.tables(parts, options), options)
    best = verdict.best
    if best is None:
        table = sheets.tables(parts, options)[0][0]
        problem = verdict.problem
        if len(parts) > 1 and (
            options.grouping == "sheets" or options.sheets_are == "raters" or options == ReadingOptions()
        ):
            problem = InputError(explain.no_subject_column(parts[0].name))
        reading = _reading(
            books,
            table,
            Design("ratings", ()),
            options,
            dict.fromkeys(range(table.width), explain.UNLIKE),
            problem,
        )
        return reading._replace(design=None)
    # A fault may be what makes the table hard to read.
    doubt = checks.about_design(best)
    problem = (verdict.problem or doubt) if isinstance(doubt, Question) else (doubt or verdict.problem)
    reading = _reading(books, best.table, best.design, options, shown.reasons(best), problem)
    rated = [variable.ratings for variable in reading.variables if variable.ratings]
    problem = reading.problem or next(
        filter(None, (checks.about_ratings(best, it) for it in rated[:1])), None
    )
    notes = (*reading.notes, *verdict.notes, *shown.offers(best))
    return reading._replace(problem=problem, notes=notes)


def _reading(
    books: Sequence[Book],
    table: Table,
    design: Design,
    options: ReadingOptions,
    why: Mapping[int, Message],
    problem: InputError | None = None,
) -> Reading:
    problem = next(filter(None, (part.grid.problem for part in table.parts)), problem)
    read: list[tuple[Built, Variable]] = []
    try:
        for built in build(table, design, options) if len(table.body) else ():
            built.entries.notes += shown.about_subjects(design, built) if not read else []
            read.append((built, _with_groups(make_variable(built.name, built.entries, options), options)))
    except InputError as error:
        problem = problem or error
    variables = tuple(variable for _built, variable in read)
    problem = problem or (_unknown_rater(design, options, read) if read else InputError(explain.NO_RATINGS))
    preview = shown.sheets(table, design, why, read)
    book, used = books[0], [part.name for part in table.parts]
    sheet = table.parts[0].tab if len(books) > 1 else used[0] if len(used) == 1 else None
    layout = Layout(
        design.format,
        design.raters_in,
        design.grouping,
        table.grid.separator,
        book.sheets,
        sheet or None,
        preview,
        shown.join(table, design),
    )
    notes = [
        *(note for it in (*books, *(part.grid for part in table.parts)) for note in it.notes),
        *shown.left_out(preview, design),
    ]
    unused = [
        name
        for it, part in zip(books, table.parts, strict=False)
        for name in it.grids
        if name not in (*used, part.tab)
    ]
    if unused and len(used) > 1:
        notes.insert(
            0,
            Note(
                "ignored",
                _("These sheets were left out: {sheets}.", sheets=listing([*dict.fromkeys(unused)])),
            ),
        )
    levels = tuple(
        Scale(it.name, it.ratings.level)
        for it in variables
        if it.ratings and not options.variables.get(it.name, options.labels).level
    )
    design = design._replace(levels=design.levels or levels)
    return Reading(layout, variables or (Variable("", None, problem=problem),), tuple(notes), problem, design)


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
    design: Design, options: ReadingOptions, read: Sequence[tuple[Built, Variable]]
) -> InputError | None:
    raters = [*dict.fromkeys(name for built, _variable in read for name in built.entries.raters or ())]
    grouped = [name for names in options.rater_groups.values() for name in names]
    known = set(map(fold, raters))
    for name in filter(None, (design.reference, *design.ignored_raters, *grouped)):
        if fold(name) not in known:
            setting = (
                "rater_groups" if name in grouped else "reference" if name == options.reference else "raters"
            )
            message = _(
                "There is no rater {name}. The raters are: {raters}.", name=name, raters=listing(raters)
            )
            if not raters:
                message = _(
                    "There is no rater {name}: this table does not say who gave each rating.", name=name
                )
            return InputError(message, [Choice(_("Undo these settings"), {setting: None})])
    return None
