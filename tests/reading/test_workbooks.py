import io

import pytest

from pycore.common.errors import InputError
from pycore.reading import File, ReadingOptions, read, text_of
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
    with pytest.raises(InputError, match="no sheet May"):
        read(file, ReadingOptions(sheet="May"))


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
