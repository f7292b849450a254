import io

import pytest

from pycore.common.errors import InputError
from pycore.reading import File, ReadingOptions, read, text_of
from pycore.reading.load import load
from tests.reading.codebook import CODERS, Codebook
from tests.reading.studies import only_ratings, said, simulate, tallies_of

openpyxl = pytest.importorskip("openpyxl")


def workbook(sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return File("study.xlsx", content.getvalue())


def test_the_sheet_of_ratings_is_found_and_lines_are_its_rows():
    study = simulate(labels="likert")
    rows = [
        [],
        [],
        [None, "id", *study.raters],
        *([None, name, *map(int, row)] for name, *row in study.rows()),
    ]
    file = workbook({"Read me": [["Instructions"], ["Rate each one"]], "Data": rows})
    reading = read(file)
    assert (reading.layout.sheet, reading.layout.sheets) == ("Data", ("Sheet", "Read me", "Data"))
    assert tallies_of(reading.variables[0].ratings) == study.tallies()
    assert reading.variables[0].lines[0] == 4
    assert text_of(file, ReadingOptions()) is None


def test_sheets_with_their_own_raters_are_picked_not_joined():
    first, second = simulate(people=True), simulate(people=True, seed=1)
    file = workbook({"March": first.table(), "April": second.table()})
    assert tallies_of(only_ratings(file)) == first.tallies()
    assert "also has: April" in said(read(file))
    assert tallies_of(only_ratings(file, sheet="April")) == second.tallies()
    assert "no sheet May" in str(read(file, ReadingOptions(sheet="May")).problem)


@pytest.mark.parametrize("labels", [("words", "likert", "binary"), ("binary",) * 3])
def test_one_sheet_per_coder(labels):
    book = Codebook(labels)
    sheets = {
        name: [["id", *book.studies], *book.of_coder(at)[:: 1 - 2 * (at % 2)]]
        for at, name in enumerate(CODERS)
    }
    reading = read(workbook({"Notes": [["Read the manual"]], **sheets, "Consensus": sheets["Anna"]}))
    book.check(reading)
    assert "left out: Notes, Consensus" in said(reading)


def test_a_truncated_workbook():
    content = workbook({"Data": simulate().table()}).content
    with pytest.raises(InputError, match="damaged"):
        read(File("study.xlsx", content[: len(content) // 2]))


def old_excel(rows, file):
    book = pytest.importorskip("xlwt").Workbook()
    sheet = book.add_sheet("Data")
    for line, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell)
    book.save(file)


def open_document(rows, file):
    pytest.importorskip("pandas").DataFrame(rows).to_excel(file, engine="odf", header=False, index=False)


@pytest.mark.parametrize("write", [old_excel, open_document])
def test_xls_and_ods(write):
    study, content = simulate(labels="polish"), io.BytesIO()
    write(study.table(), content)
    assert tallies_of(only_ratings(File("study", content.getvalue()))) == study.tallies()


def grids_of(book):
    content = io.BytesIO()
    book.save(content)
    return load(File("study", content.getvalue()), ReadingOptions())[0].grids


def rows_in(grid):
    return {
        int(line): [it for it in grid.row(at) if it]
        for at, line in enumerate(grid.lines)
        if grid.cells[at].any()
    }


def sheet_with(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def test_a_merged_cell_fills_its_range_unless_it_is_a_title_or_only_makes_room():
    book, sheet = sheet_with([["Title"], ["id", "A", "B", "C"], ["s1", "x", None, "y"], ["s2", "y", "z"]])
    for cells in ("A1:D1", "B3:C3", "D3:E4"):
        sheet.merge_cells(cells)
    sheet["F2"] = "Note"
    rows = rows_in(grids_of(book)["Sheet"])
    assert (rows[1], rows[3], rows[4]) == (["Title"], ["s1", "x", "x", "y"], ["s2", "y", "z", "y"])


def test_a_far_cell_costs_nothing_and_keeps_its_line():
    book, sheet = sheet_with([["id", "A", "B"], ["s1", "x"], [4100200300400501, "y", "z"]])
    sheet.merge_cells("B2:C2")
    sheet["XFD1048576"] = "stray"
    sheet.row_dimensions[3].hidden = True
    grid = grids_of(book)["Sheet"]
    assert rows_in(grid) == {
        1: ["id", "A", "B"],
        2: ["s1", "x", "x"],
        3: ["4100200300400501", "y", "z"],
        1048576: ["stray"],
    }
    assert grid.cells.size < 1000
    assert [note.message.say() for note in grid.notes] == ["Hidden rows were read like the others: 3."]


def test_merged_hidden_and_far_cells_in_ods():
    from odf import opendocument, table, text

    def row(*cells, **attributes):
        element = table.TableRow(**attributes)
        for cell in cells:
            if isinstance(cell, str):
                cell, words = table.TableCell(valuetype="string"), cell
                cell.addElement(text.P(text=words))
            element.addElement(cell)
        return element

    merged = row("s1", "x", table.CoveredTableCell())
    merged.childNodes[1].setAttribute("numbercolumnsspanned", 2)
    sheet, book = table.Table(name="Data"), opendocument.OpenDocumentSpreadsheet()
    gap, far = (
        row(table.TableCell(), numberrowsrepeated=1_000_000),
        row(table.TableCell(numbercolumnsrepeated=900), "stray"),
    )
    for element in (row("id", "A", "B"), merged, row("s2", "y", "z", visibility="collapse"), gap, far):
        sheet.addElement(element)
    book.spreadsheet.addElement(sheet)
    grid = grids_of(book)["Data"]
    assert list(rows_in(grid).values()) == [["id", "A", "B"], ["s1", "x", "x"], ["s2", "y", "z"], ["stray"]]
    assert grid.cells.size < 1000
    assert "Hidden rows were read like the others: 3." in grid.notes[0].message.say()
