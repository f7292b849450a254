import pytest

from pycore.reading import File, read
from tests.reading.forms import FORMS, check_round_trip
from tests.reading.studies import LABEL_SETS, delimited, only_ratings, said, simulate, tallies_of


@pytest.mark.parametrize("labels", LABEL_SETS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_back_the_study(form, labels):
    odd = len(labels) % 2
    study = simulate(20, 3 + odd, labels, people=odd, numbered=len(form) % 2)
    check_round_trip(form, study)


@pytest.mark.parametrize(
    "form", ["commas", "titles_and_footers", "sections", "repeated_header", "long", "pivot_table"]
)
def test_tables_larger_than_the_sample(form):
    study = simulate(1500, 3)
    ratings = only_ratings(FORMS[form](study))
    assert dict(zip(ratings.subjects, tallies_of(ratings), strict=True)) == dict(
        zip(study.subjects, study.tallies(), strict=True)
    )


def test_a_subtotal_deep_in_a_large_table_is_left_out():
    rows = simulate(3000, 3, "likert").table()
    rows.insert(1777, ["Subtotal", 5301, 5288, 5340])
    assert only_ratings(delimited(rows)).categories == ("1", "2", "3", "4", "5")


def test_a_rater_with_one_late_rating_is_found():
    rows = [[*row, ""] for row in simulate(3000, 2).table()]
    rows[0][-1], rows[1777][-1] = "Rater 3", "action"
    assert only_ratings(delimited(rows)).raters == ("Rater 1", "Rater 2", "Rater 3")


@pytest.mark.parametrize("form", ["commas", "raters_in_rows", "long", "mechanical_turk"])
def test_each_rating_stays_with_its_subject_and_rater_among_gaps(form):
    check_round_trip(form, simulate(missing=0.1, people=True))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_encodings_and_line_endings(encoding, ending):
    text = "sep=;\n" + delimited(simulate(labels="polish").table(), ";")
    ratings = only_ratings(File("a.csv", text.replace("\n", ending).encode(encoding)))
    assert ratings.categories == ("działanie", "emocja", "myśl", "żart")


@pytest.mark.parametrize(("labels", "encoding"), [(["però", "sì"], "cp1252"), (["✅", "❌"], "utf-8")])
def test_other_letters_survive(labels, encoding):
    content = delimited(simulate(labels=labels).table()).encode(encoding)
    assert list(only_ratings(File("a.csv", content)).categories) == labels


def test_lines_count_breaks_inside_cells():
    reading = read('Title\n\nid,text,R1,R2\ns1,"one\ntwo",a,a\ns2,x,b,a\n\ns3,y,b,b')
    assert list(reading.variables[0].lines) == [4, 6, 8]


def test_a_stray_quotation_mark_swallows_nothing():
    ratings = only_ratings('id,R1,R2\n"s1,a,a\ns2,b,a\ns3,b,b\ns4,a,a')
    assert len(ratings.subjects) == 4


def test_the_layout_shows_every_role_and_lists_what_was_left_out():
    reading = read("Pilot\nid,R1,R2,Comment\ns1,a,a,fine\ns2,b,a,\ns3,b,b,\ns4,a,a,\n\nSource: us")
    assert [(it.key, it.role) for it in reading.layout.shown[0].columns] == [
        ("1", "subject"),
        ("2", "rating"),
        ("3", "rating"),
        ("4", "ignored"),
    ]
    assert list(map(reading.layout.shown[0].role, [0, 1, 2, 7])) == ["ignored", "header", "data", "ignored"]
    assert "left out: Comment." in said(reading)
    assert "left out: 1 (Pilot), 8 (Source: us)." in said(reading)
