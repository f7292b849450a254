"""Bytes and text into cells."""

import csv
import io
import itertools
import random

import pytest

from pycore.reading import File, ReadingOptions, text_of
from pycore.reading.load import interning, load


def grid_of(source, **options):
    (book,) = load(source, ReadingOptions(**options))
    (grid,) = book.grids.values()
    return grid


def rows_of(source, **options):
    grid = grid_of(source, **options)
    return [grid.row(at) for at in range(len(grid.cells))]


def table(labels, separator=";"):
    rows = [[f"c{at}", *(labels[(at + rater) % len(labels)] for rater in range(3))] for at in range(12)]
    return "\r\n".join(map(separator.join, [["Case", "Anna", "Bruno", "Carla"], *rows]))


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        (["✓", "✗"], "utf-8"),
        (["none", "≥5"], "utf-8"),
        (["é", "e"], "utf-8-sig"),
        (["myśl", "żart"], "utf-16"),
        (["Źle", "Średnio", "Dobrze"], "cp1250"),
        (["słaby", "dobry"], "cp1250"),
        (["Sì", "No", "Forse"], "cp1252"),
        (["qualità", "prezzo"], "cp1252"),
        (["mäßig", "schön"], "cp1252"),
    ],
)
def test_text_is_decoded(labels, encoding):
    text = table(labels)
    assert text_of(File("a.csv", text.encode(encoding)), ReadingOptions()) == text


def test_a_letter_far_into_a_file_decides_its_encoding():
    text = "a,b\n" * 100_000 + "≥5,b"
    assert text_of(File("a.csv", text.encode()), ReadingOptions()) == text


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("separator", "mark"), [("comma", ","), ("tab", "\t"), ("semicolon", ";")])
def test_whatever_a_csv_writer_wrote_is_read_back(monkeypatch, separator, mark, quoting):
    # Few slots make cells collide, and small blocks end inside cells and letters.
    monkeypatch.setattr(interning, "_SLOT_BITS", 2)
    monkeypatch.setattr(interning, "_BLOCK_BYTES", 37)
    monkeypatch.setattr(interning, "_BATCH_CELLS", 7)
    monkeypatch.setattr(interning, "_SORTED_AT_ONCE", 20)
    generator = random.Random(0)
    stems = ["", "a", "seven 7", "eight 88", "x" * 16, "x" * 31, "x" * 32, "ż" * 20]
    ends = ["", "a", "b", '"', 'a "b" c', ", c", "; d", "\nnext line", "✓"]
    rows = [
        [(generator.choice(stems) + generator.choice(ends)).strip() for _ in range(4)] for _ in range(400)
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=mark, quoting=quoting).writerows(rows)
    assert rows_of(text.getvalue(), separator=separator) == rows


def test_each_different_cell_has_one_code_however_alike_they_are(monkeypatch):
    monkeypatch.setattr(interning, "_SORTED_AT_ONCE", 1000)
    monkeypatch.setattr(interning, "_BLOCK_BYTES", 5000)
    words = ["".join(letters) for size in range(12) for letters in itertools.product("aA", repeat=size)]
    cells = random.Random(0).choices(words + [f"{'long ' * 20}{word}" for word in words[:99]], k=20_000)
    codes, lengths, texts = interning.interned(",".join(cells), ",")
    assert [texts[code] for code in codes] == cells
    assert (texts, list(lengths)) == (list(dict.fromkeys(["", *cells])), [len(cells)])


@pytest.mark.parametrize("mark", ["\t", ",", ";"])
@pytest.mark.parametrize("distance", [1, 5])
def test_stray_quotation_marks_swallow_no_rows(mark, distance):
    rows = [[f"t{at}", f"text {at}", "yes", "no"] for at in range(12)]
    rows[2][1], rows[2 + distance][1] = '"Best of the year', 'Too large at 65"'
    assert rows_of("\n".join(map(mark.join, rows))) == rows


def test_a_cell_of_several_lines_beside_a_stray_quotation_mark():
    text = 'id\ttext\tA\n1\t"two\nlines"\tx\n2\t"Good" he said\ty\n3\t5" wide\tz'
    assert [row[1] for row in rows_of(text)] == ["text", "two\nlines", '"Good" he said', '5" wide']
    assert grid_of(text).lines.tolist() == [1, 2, 4, 5]


@pytest.mark.parametrize(
    "typed", ["c 7 not sure yes no", "c 7  not sure  yes no\t\t\t", "c 7\tnot sure yes\tno"]
)
def test_a_row_typed_with_spaces_among_tabs(typed):
    lines = table(["yes", "no", "not sure"], "\t").replace("\nc", "\nc ").split("\r\n")
    lines[8] = typed
    assert rows_of("\n".join(lines))[8] == ["c 7", "not sure", "yes", "no"]
    assert "lines: 9" in grid_of("\n".join(lines)).notes[0].message.say()


def test_a_typed_row_may_hold_a_new_label_but_a_remark_is_left_alone():
    rows = rows_of(table(["yes", "no"], "\t") + "\nc12 no maybe yes\nRated in late March")
    assert rows[-2:] == [["c12", "no", "maybe", "yes"], ["Rated in late March", "", "", ""]]


def test_a_numbered_name_before_a_gap_is_not_divided():
    assert rows_of("id\tA\tB\tC\nPost 1\t1\t2\t3\nPost 2\t3\t1\nPost 3\t2\t2\t1")[2] == [
        "Post 2",
        "3",
        "1",
        "",
    ]


def test_a_comma_between_digits_divides_cells_if_the_header_has_one():
    assert rows_of("item,label\nCase 3,1\nCase 10,0")[1] == ["Case 3", "1"]
    assert rows_of("item score\nCase 3,1\nCase 10,0")[1] == ["Case", "3,1"]


def test_white_space_is_an_empty_cell():
    assert grid_of("a, ,\xa0\nb,c,d").cells[0, 1:].tolist() == [0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "    A   B\n0   x   y\n1   x   x\n.. ... ...\n98  y   y\n99  x   y",
        "   A  B  ...  Y\n0  x  y  ...  x\n1  x  x  ...  y\n2  y  y  ...  y",
        "  A B\n1 x y\n2 y y\n3 x x\n# ℹ 90 more rows",
    ],
)
def test_a_shortened_print(text):
    assert "shortened print" in str(grid_of(text).problem)
