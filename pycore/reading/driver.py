"""From loaded files to a reading: which of their sheets are read, and what the user must be asked first."""

from collections.abc import Iterator, Sequence

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading import explain, offers, sheets, shown
from pycore.reading.assembly import assemble
from pycore.reading.checks.designs import about_design
from pycore.reading.checks.ratings import about_ratings
from pycore.reading.choose import Verdict, choose
from pycore.reading.design import Design
from pycore.reading.load import Book
from pycore.reading.options import SHEETS_ARE, ReadingOptions
from pycore.reading.results import Layout, Note, Question, Reading, Variable
from pycore.reading.stored import table_of
from pycore.reading.table import Part
from pycore.reading.wording import NAMED, listing


def stored(books: Sequence[Book], options: ReadingOptions, design: Design) -> Reading:
    own = dict(options.variables)
    for variable, level in design.levels:
        labels = own.get(variable, options.labels)
        own[variable] = labels._replace(level=labels.level or level)
    return assemble(books, table_of(books, design), design, options._replace(variables=own), {})


def guessed(books: Sequence[Book], options: ReadingOptions) -> Reading:
    if not all(any(grid.cells.any() for grid in book.grids.values()) for book in books):
        return _of_empty_sheet(books, options)
    return _of_files(books, options) if len(books) > 1 else _of_sheets(books[0], options)


def _of_empty_sheet(books: Sequence[Book], options: ReadingOptions) -> Reading:
    """A reading all the same, so that another sheet can be picked."""
    problem, names = InputError(explain.NO_RATINGS), books[0].sheets
    for book in (book for book in books if options.sheet and not book.grids):
        message = _(
            "There is no sheet {sheet}. The sheets are: {sheets}.",
            sheet=options.sheet,
            sheets=listing(book.sheets),
        )
        problem = InputError(message)
    if len(names) < 2:
        raise problem
    layout = Layout("ratings", "columns", "none", None, names, options.sheet)
    return Reading(layout, (Variable("", None, problem=problem),), problem=problem)


def _of_files(books: Sequence[Book], options: ReadingOptions) -> Reading:
    mains = list(map(sheets.main_sheets, books))
    parts = [Part(book.name, tabs[0], book.grids[tabs[0]]) for book, tabs in zip(books, mains, strict=True)]
    reading = _decided(books, choose(sheets.tables(parts, options), options), options)
    shared = [tab for tab in mains[0] if all(tab in tabs for tabs in mains)]
    question = Question(_("Each workbook has several sheets of ratings."), _sheet_choices(shared))
    return reading._replace(problem=question) if len(shared) > 1 else reading


def _of_sheets(book: Book, options: ReadingOptions) -> Reading:
    """Sheets that are raters or rounds are read together. Others are on offer, beside the main one."""
    is_told, main = options.sheets_told != "auto", sheets.main_sheets(book)[0]
    alike = sheets.alike_sheets(book, options) if len(book.grids) > 1 else []
    if len(alike) < 2 and is_told:
        alike = [Part(name, "", grid) for name, grid in book.grids.items()]
    joined = None
    if len(alike) > 1:
        verdict = choose(sheets.tables(alike, options), options)
        joined, ways = _decided([book], verdict, options), {it.sheets_are for it in verdict.close}
        if is_told or "raters" in ways or ways in ({"occasions"}, {"subgroups"}) or sheets.name_raters(alike):
            return joined
    alone = _decided(
        [book], choose(sheets.tables([Part(main, "", book.grids[main])], options), options), options
    )
    problem = alone.problem or alone.variables[0].problem
    if (
        joined
        and problem
        and not isinstance(problem, Question)
        and not (joined.problem or joined.variables[0].problem)
    ):
        return joined
    return alone._replace(notes=(*_other_sheets(book, main, joined), *alone.notes))


def _sheet_choices(names: Sequence[str]) -> tuple[Choice, ...]:
    return tuple(Choice(_("Read sheet {sheet}", sheet=name), {"sheet": name}) for name in names[:NAMED])


def _other_sheets(book: Book, main: str, joined: Reading | None) -> Iterator[Note]:
    if others := [name for name in book.grids if name != main]:
        message = _(
            "Sheet {sheet} was read. The workbook also has: {sheets}.", sheet=main, sheets=listing(others)
        )
        yield Note("doubt", message, _sheet_choices(others))
    if joined and joined.design:
        are_apart = joined.design.sheets_are in ("parts", "subgroups")
        ways = ("parts", "subgroups") if are_apart else ("variables", "occasions")
        choices = tuple(Choice(SHEETS_ARE[way], {"sheets_are": way}) for way in ways)
        yield Note("offer", _("Sheets that have the same columns can be read together."), choices)


def _decided(books: Sequence[Book], verdict: Verdict, options: ReadingOptions) -> Reading:
    table, best = verdict.table, verdict.best
    if best is None:
        why = dict.fromkeys(range(table.width), explain.UNLIKE)
        return assemble(books, table, Design("ratings", ()), options, why, verdict.problem)._replace(
            design=None
        )
    # A fault may be what makes the table hard to read, and a question about one column comes last.
    doubt = about_design(best)
    # Of two questions about the same thing, the check's has looked at the ratings more closely.
    waits = isinstance(doubt, Question) and verdict.problem and verdict.problem.message != doubt.message
    problems = (None if waits else doubt, verdict.problem, verdict.about_columns)
    reading = assemble(
        books, table, best.design, options, shown.reasons(best), next(filter(None, problems), None)
    )
    # The variables have the same raters, so the first speaks for all.
    first = reading.variables[0].ratings
    problem = reading.problem or (about_ratings(best, first) if first else None)
    return reading._replace(problem=problem, notes=(*reading.notes, *verdict.notes, *offers.offers(best)))
