"""Tables that hang on one piece of evidence. A slash starts a new line."""

import random

import pytest

from pycore.reading import File, read
from pycore.reading.results import Question
from tests.reading.studies import delimited, only_ratings, problem_of, said, simulate

STUDY = simulate(20, 4, "likert", skill=0.8)
NOISE = random.Random(1).choices("12345", k=20)
NAMES = ["Oona", "Urho", "Eero"]


def wide(header, *extra, study=STUDY):
    """The study's first raters, then a column for each of `extra`, given a row's number and labels."""
    raters = len(header) - 1 - len(extra)
    rows = (
        [name, *row[:raters], *(it(at, row) for it in extra)] for at, (name, *row) in enumerate(study.rows())
    )
    return delimited([header, *rows])


def long(header, *extra):
    rows = [[*row, *(it(at, *row) for it in extra)] for at, row in enumerate(STUDY.triples()[:48])]
    return delimited([["item", "rater", *header], *rows])


def noise(at, *_row):
    return NOISE[at % 20]


@pytest.mark.parametrize(
    ("table", "subjects"),
    [
        (
            "Word,R1,R2 / good,p,p / bad,n,n / nice,p,n / These words were all rated in a week / dull,n,n",
            4,
        ),
        ("Word,R1,R2 / good,p,p / bad,n,n / extraordinarily / nice,p,n / dull,n,n", 5),
        ("Word,R1,R2 / good,4,5 / bad,1,1 / nice,5,4 / Ka,3.3,3.3", 3),
        ("Word,R1,R2 / good,4,5 / bad,1,1 / nice,5,4 / dull,3.5,3.5", 4),
        ("Anna,Bob,Cy / a?,b?,c? / yes,no,no / no,no,no / yes,yes,yes / no,yes,no / yes,yes,yes", 6),
    ],
)
def test_which_rows_are_subjects(table, subjects):
    assert len(only_ratings(table.replace(" / ", "\n")).subjects) == subjects


@pytest.mark.parametrize(
    ("table", "raters"),
    [
        (wide(["id", *NAMES[:2], "Sisu", "Aino"], noise, lambda _at, row: row[3]), 4),
        (wide(["id", "R1", "R2", "R3", "Pituus"], lambda at, _row: 150 + at * 7 % 40), 3),
        (wide(["id", "R1", "R2", "Anna"], noise), 3),
        (wide(["id", "R1", "R2", "R3"], lambda _at, row: "abcde"[int(row[2]) - 1]), 3),
        (wide(["id", *NAMES, "Yht"], lambda _at, row: sum(map(int, row[:3]))), 3),
        (wide(["id", *NAMES, "Ero"], lambda _at, row: int(max(row[:3])) - int(min(row[:3]))), 3),
        (wide(["id", "R1", "R2", "Gold"], lambda at, row: row[3] * (at < 2)), 2),
    ],
    ids=[
        "weak between others",
        "other numbers",
        "weak but named",
        "other labels",
        "sum",
        "range",
        "few golds",
    ],
)
def test_which_columns_are_raters(table, raters):
    ratings = only_ratings(table)
    assert (len(ratings.raters), ratings.reference) == (raters, None)


@pytest.mark.parametrize(
    "table",
    [
        wide(["id", "R1", "R2", "R3", "Kudos"], lambda _at, row: row[3]),
        wide(["id", *NAMES, "Prior illness"], noise),
        wide(["id", "Anna", "Bruno", "Celina", "Osasto"], noise),
    ],
    ids=["outsider", "one word against", "among given names"],
)
def test_columns_that_may_be_no_raters(table):
    assert isinstance(read(table).problem, Question)


def test_a_form_asks_about_its_respondents_too():
    study = simulate(12, 5, "likert")
    rows = [
        [name, NOISE[at], *row]
        for at, (name, *row) in enumerate(zip(study.raters, *study.ratings, strict=True))
    ]
    header = ["Name", "Kokemus", *(f"Clip {number}" for number in range(12))]
    assert len(only_ratings(delimited([header, *rows])).subjects) == 12


@pytest.mark.parametrize(
    ("table", "variables"),
    [
        (long(["label", "luottamus"], noise), 1),
        (long(["tone", "time_frame"], noise), 2),
        (long(["tone", "confidence"], noise), 1),
        (long(["tone", "osasto"], lambda _at, name, *_row: f"w{int(name[1:]) % 3}"), 1),
        (long(["tone", "kokemus"], lambda _at, _name, rater, _label: rater[-1]), 1),
        (long(["tone", "kesto"], lambda at, *_row: at * 37 % 101), 1),
        (
            long(
                ["tone", "huomio"],
                lambda at, *_row: f"{'abcdefgh'[at % 8]}{'xyzuvw'[at // 8]}" * (at % 3 == 0),
            ),
            1,
        ),
        (long(["tone", "time"], lambda _at, _name, _rater, label: "abcde"[int(label) - 1]), 2),
    ],
    ids=["beside the label", "one word", "aside", "subject's", "rater's", "loose", "remarks", "agrees"],
)
def test_which_columns_are_variables(table, variables):
    reading = read(table)
    assert (len(reading.variables), problem_of(reading)) == (variables, None)


def test_a_column_that_counts_nothing_is_no_category():
    rows = [
        [name, *row, NOISE[at]]
        for at, (name, row) in enumerate(zip(STUDY.subjects, STUDY.counts(), strict=True))
    ]
    assert len(only_ratings(delimited([["id", *"abcde", "luokka"], *rows])).categories) == 5


def test_files_with_unknown_names_are_raters():
    files = [
        File(f"{name}.csv", wide(["id", "code"], lambda _at, row, at=at: row[at]).encode())
        for at, name in enumerate("xy")
    ]
    assert (only_ratings(files).raters, said(read(files))) == (("x", "y"), "")
