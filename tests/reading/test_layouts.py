"""Tables that could be taken for something else. A slash starts a new line."""

import random

import pytest

from pycore.common.errors import InputError
from pycore.reading import ReadingOptions, read
from tests.reading.forms import FORMS
from tests.reading.studies import (
    PEOPLE,
    answered,
    delimited,
    only_ratings,
    problem_of,
    said,
    simulate,
    tallies_of,
    unordered,
)


def text(table):
    return table.replace(" / ", "\n")


@pytest.mark.parametrize(
    ("table", "format", "subjects", "categories"),
    [
        ("a,a / b,b", "ratings", 2, "a b"),
        ("1,1,1 / 2,2,2 / 3,3,3", "ratings", 3, "1 2 3"),
        ("Anna,Bob / cat,dog / bird,bird", "ratings", 2, "bird cat dog"),
        ("id,A,B,C / 1,A,A,B / 2,B,C,C / 3,A,A,A", "ratings", 3, "A B C"),
        ("Subject,R1,R2 / A,A,A / B,B,C / C,A,A / D,C,C", "ratings", 4, "A B C"),
        ("0,1,2 / a,a,b / b,b,b / a,a,a", "ratings", 3, "a b"),
        ("Subject Rater 1 Rater 2 Rater 3 / 1 a a b / 2 b b b / 3 a a a", "ratings", 3, "a b"),
        ("1,5 2,5 2,5 / 2,0 2,5 2,0 / 4,5 4,5 4,5", "ratings", 3, "1.5 2 2.5 4.5"),
        ("id,Time 1,Time 2 / 1,3,3 / 2,1,2 / 3,5,5 / 4,2,2", "ratings", 4, "1 2 3 5"),
        ("Word,R1,R2 / good,p,p / mean,n,n / total,p,n / bad,n,n / nice,p,p", "ratings", 5, "n p"),
        ("Judge,A,B,C,D,E / Ann,1,2,3,4,5 / Bob,2,1,3,5,4 / Cy,1,3,2,4,5", "ratings", 5, "1 2 3 4 5"),
        ("9 2 5 8 / 6 1 3 2 / 8 4 6 8 / 7 1 2 6 / 10 5 6 9 / 6 2 4 7", "ratings", 6, "1 2 3 4 5 6 7 8 9 10"),
        ("r1,r2,n / y,y,20 / y,n,5 / n,y,10 / n,n,15", "ratings", 50, "n y"),
        ("id,R1,R2 / ,-,- / 1,1,1 / 2,2,1 / 3,2,2", "ratings", 3, "1 2"),
        ("[[1 1 2] /  [2 2 2] /  [3 3 1]]", "ratings", 3, "1 2 3"),
        (
            "id,R1,R2 / s1,a,a / s2,b,a / s3,b,b / s4,a,a / s5,b,b / s6,a,a / a,3,4 / b,3,2",
            "ratings",
            6,
            "a b",
        ),
        (
            "Units,1,2,3,4,5,6,7,8 / A,1,2,3,3,2,1,4,* / B,1,2,3,3,2,2,4,1 / C,*,3,3,3,2,1,4,1",
            "ratings",
            8,
            "1 2 3 4",
        ),
        ("Post Pos Neg / Post 1 3 0 / Post 2 1 2 / Post 3 0 3", "counts", 3, "Pos Neg"),
        (
            "Coder,s1,s2,s3,s4,s5,s6 / Ann,0,0,1,0,0,0 / Bob,0,0,0,0,0,0 / Cy,0,0,0,0,0,0 / Di,0,2,1,0,0,0",
            "ratings",
            6,
            "0 1 2",
        ),
        ("4,0 / 1,3", "counts", 2, "1 2"),
        ("4,0,0 / 4,0,0 / 4,0,0", "counts", 3, "1 2 3"),
        ("s1,2,0 / s2,1,1 / s3,0,2", "counts", 3, "1 2"),
        ("1,2,3 / 4,0,0 / 2,2,0 / 0,1,3 / 0,0,4", "counts", 4, "1 2 3"),
        ("Item,Y,N,M / a,3,0, / b,1,2, / c,2,1, / d,0,3,", "counts", 4, "Y N M"),
        ("Q,Agree,Neutral,Disagree / 1,3,1,0 / 2,0,2,2 / 3,4,0,0", "counts", 3, "Agree Neutral Disagree"),
        ("Cat,s1,s2,s3,s4,s5 / yes,3,0,1,2,0 / no,0,3,2,1,3", "counts", 5, "yes no"),
        ("item,annotator,label / 1,A,x / 1,B,x / 2,A,y / 2,B,x", "long", 2, "x y"),
        ("1,1,3 / 1,2,3 / 2,1,4 / 2,2,5 / 3,1,1 / 3,2,1 / 4,1,2 / 4,2,2", "long", 4, "1 2 3 4 5"),
    ],
)
def test_small_tables(table, format, subjects, categories):
    ratings = only_ratings(text(table))
    assert read(text(table)).layout.format == format
    assert (len(ratings.subjects), " ".join(ratings.categories)) == (subjects, categories)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("Subject,Rater 1,Rater 2", {}, "no rows of ratings"),
        ("id,R1 / 1,a / 2,b / 3,a", {}, "Only one rater"),
        ("id,R1,R2 / s1,a,b", {}, "Only one subject"),
        ("Item,Y,N / a,3,0 / b,-1,4 / c,2,1 / d,0,3", {}, "Line 3 (b): -1 is not a count"),
        ("Item,Y,N / a,3,0 / b,1.5,1.5 / c,2,1 / d,0,3", {}, "Line 3 (b): 1.5 is not a count"),
        ("Item,Y,N / a,3,0 / b,x,2 / c,2,1 / d,0,3 / e,1,2", {}, "Line 3 (b): x is not a count"),
        ("Item,Y,N / a,3,0 / b,1,2 / c,2,1 / d,0,3 / e,30,0", {}, "Line 6 (e): The counts add up to 30"),
        ("id,R1,R2 / 1,a, b,a / 2,c,c / 3,c,a / 4,b,b", {}, "Line 2 (1): This row has more cells"),
        (
            "   A  B / 0  1  1 / 1  2  2 / .. .. .. / 98 1  2 / 99 2  2",
            {},
            "Line 4 shows that this is a shortened",
        ),
        ("S,A,B / a,.25,.75 / b,1,0 / c,.5,.5 / d,0,1", {}, "Line 2 (a): .25 is not a count"),
        (
            "id,R1,R2 / 1,a,a / 2,b,a / 3,b,b /  / id,R1,R2 / 1,x,x / 2,y,y / 3,x,y",
            {},
            "Line 6 starts another table",
        ),
        ("id,R1,R2 / 1,a,a / 2,b,a", {"format": "counts"}, "Counts need a column"),
        ("id,R1,R2 / 1,a,a / 2,b,a", {"format": "long"}, "none was found"),
        (
            "item,rater,label / 1,A,x / 1,B,x / 2,A,y / 2,B,x / 3,A,x / 3,B,x / 3,,x",
            {},
            "Line 8 has a rating",
        ),
    ],
)
def test_problems_name_the_row_and_the_cause(table, options, message):
    assert message in str(problem_of(read(text(table), ReadingOptions(**options))))


def settled(source, choice=0, **options):
    """The reading after one of the problem's choices is taken."""
    options = ReadingOptions(**options)
    reading = read(source, options._replace(**problem_of(read(source, options)).choices[choice].settings))
    assert problem_of(reading) is None
    return reading


@pytest.mark.parametrize(
    "table",
    [
        ",yes,no / yes,20,5 / no,10,15",
        "A\\B,yes,no,Total / yes,20,5,25 / no,10,15,25 / Total,30,20,50",
        ",,Rater B, / ,,no,yes / Rater A,yes,5,20 / ,no,15,10",
        "     b / a     no yes /   no  15  10 /   yes  5  20",
    ],
)
def test_a_cross_table_is_known_by_its_names(table):
    tallies = tallies_of(only_ratings(text(table)))
    assert [tallies.count(it) for it in ({"yes": 2}, {"no": 2}, {"yes": 1, "no": 1})] == [20, 15, 15]


@pytest.mark.parametrize("table", ["20 5 / 10 15", ",1,2 / 1,20,5 / 2,10,15"])
def test_a_cross_table_without_words_is_offered(table):
    tallies = tallies_of(answered(text(table), "cross-table").variables[0].ratings)
    assert [tallies.count(it) for it in ({"1": 2}, {"2": 2}, {"1": 1, "2": 1})] == [20, 15, 15]


def test_uneven_totals_are_marked_and_can_be_accepted():
    table = text("Part,Pass,Fail / a,4,0 / b,2,2 / c,0,5 / d,1,3")
    assert list(read(table).variables[0].bad_rows) == [2]
    assert settled(table).variables[0].ratings.per_subject.tolist() == [4, 4, 5, 4]


@pytest.mark.parametrize(
    ("form", "labels", "chosen", "offered"),
    [
        ("counts", "words", "ratings", "counts"),
        ("commas", "likert", "counts", "ratings"),
        ("commas", "words", "long", "ratings"),
        ("long", "words", "ratings", "long"),
        ("long", "likert", "counts", "long"),
    ],
)
def test_a_format_that_does_not_fit_offers_the_other(form, labels, chosen, offered):
    assert settled(FORMS[form](simulate(labels=labels)), format=chosen).layout.format == offered


def test_the_user_can_insist_on_ratings():
    assert settled(FORMS["counts"](simulate()), 1, format="ratings").variables[0].ratings.raters == (
        "thought",
        "emotion",
        "action",
    )


@pytest.mark.parametrize(("choice", "label"), [(0, "x"), (1, "y")])
def test_two_labels_from_one_rater(choice, label):
    table = text("item,rater,label / s1,A,x / s1,B,z / s2,A,y / s2,B,y / s1,A,y / s2,B,y")
    assert "Line 6 (s1): A gave this subject two labels: x on line 2 and y on line 6" in str(
        problem_of(read(table))
    )
    assert tallies_of(settled(table, choice).variables[0].ratings) == [{label: 1, "z": 1}, {"y": 2}]


def test_an_unclear_direction_is_asked():
    table = delimited(zip(*simulate(8, 30).ratings, strict=True))
    assert [len(settled(table, choice).variables[0].ratings.raters) for choice in (0, 1)] == [30, 8]


@pytest.mark.parametrize("labels", ["words", "likert", "binary"])
def test_rotating_panels(labels):
    study, generator = simulate(40, 3, labels), random.Random(0)
    rows = [dict(zip(generator.sample(PEOPLE, 3), row, strict=True)) for row in study.ratings]
    table = delimited([PEOPLE, *([row.get(name, "") for name in PEOPLE] for row in rows)])
    assert tallies_of(only_ratings(table)) == study.tallies()


@pytest.mark.parametrize(("labels", "skill"), [("likert", 0.7), ("words", 1)])
def test_raters_in_rows_under_subject_numbers(labels, skill):
    study = simulate(24, 3, labels, skill=skill, people=True)
    rows = [["Kuka", *range(100, 172, 3)], *zip(study.raters, *study.ratings, strict=True)]
    assert tallies_of(only_ratings(delimited(rows))) == study.tallies()


def test_a_rater_who_always_says_the_same_is_a_rater():
    rows = [[*row, "1"] for row in simulate(labels="binary", raters=2).rows()]
    assert len(only_ratings(delimited([["id", *PEOPLE[:3]], *rows])).raters) == 3


def test_formulas_are_found_without_their_headers():
    rows = [[int(it) for it in row] for row in simulate(labels="likert", raters=3).ratings]
    table = [[*row, sum(row), round(sum(row) / 3, 2), max(row) - min(row)] for row in rows]
    assert only_ratings(delimited([[*PEOPLE[:3], "Yht", "Ka", "Ero"], *table])).raters == tuple(PEOPLE[:3])


def test_subjects_named_in_two_columns():
    study = simulate(30)
    rows = [
        [at // 5, at % 5, rater, label]
        for at, row in enumerate(study.ratings)
        for rater, label in zip(study.raters, row, strict=True)
    ]
    ratings = only_ratings(delimited([["doc", "sentence", "annotator", "label"], *rows]))
    assert ratings.subjects[7] == "1 / 2"
    assert unordered(tallies_of(ratings)) == unordered(study.tallies())


def test_names_merge_unless_that_makes_duplicates():
    sloppy = text("item,rater,label / s1,Ann,x / S1,Bob,x / s2,ann ,y / s2,Bob,y / s3,Ann,y / s3,Bob,x")
    assert (only_ratings(sloppy).subjects, only_ratings(sloppy).raters) == (
        ["s1", "s2", "s3"],
        ("Ann", "Bob"),
    )
    assert "S1, ann" in said(read(sloppy))
    exact = text("item,rater,label / aB,A,x / aB,B,x / Ab,A,y / Ab,B,y / c,A,y / c,B,x")
    assert list(only_ratings(exact).subjects) == ["aB", "Ab", "c"]


def test_roles_override_the_guesses():
    table = text("id,R1,R2,R3 / s1,a,a,b / s2,b,b,b / s3,a,b,a / s4,a,a,a")
    ratings = only_ratings(table, columns={"r2": "ignored"}, rows={"3": "ignored"})
    assert (list(ratings.subjects), ratings.raters) == (["s1", "s3", "s4"], ("R1", "R3"))
    assert list(only_ratings(table, raters_in="rows").subjects) == ["R1", "R2", "R3"]
    assert len(only_ratings(table, rows={"1": "data"}).subjects) == 5
    assert only_ratings(table, rows={"2": "header"}).raters == ("a", "a (2)", "b")


def test_a_role_for_a_column_that_is_not_there():
    with pytest.raises(InputError, match="no column R9"):
        read(text("id,R1,R2 / 1,a,a / 2,b,b"), ReadingOptions(columns={"R9": "ignored"}))


def test_percentages_are_not_taken_for_a_hundred_raters():
    table = text("id,A,B / s1,50%,50% / s2,100%,0% / s3,25%,75% / s4,0%,100% / s5,75%,25%")
    assert "percentages" in str(problem_of(read(table)))
    assert "percentages" in said(read(table.replace("%", "")))


def test_counts_that_are_often_one_two_and_three_are_no_rankings():
    table = "n.,1,2,3 / 1,1,4,1 / 2,2,1,3 / 3,3,2,1 / 4,3,1,2 / 5,1,3,2 / 6,1,0,5 / 7,2,3,1 / 8,0,3,3"
    assert set(only_ratings(text(table)).per_subject) == {6}


def test_a_few_rows_with_one_total_are_asked_about():
    choices = problem_of(read(text("2 2 / 3 1 / 3 1 / 3 1 / 3 1"))).choices
    assert [it.settings["format"] for it in choices] == ["counts", "ratings"]


def test_counts_with_widely_varying_totals_are_never_read_as_ratings_unasked():
    chance, rows = random.Random(4), [["photo", "Katze", "Hund", "Vogel"]]
    for subject in range(60):
        truth = chance.randrange(3)
        votes = [
            truth if chance.random() < 0.8 else chance.randrange(3) for _ in range(chance.randint(2, 30))
        ]
        rows.append([f"p{subject}", *(str(votes.count(category)) for category in range(3))])
    assert problem_of(read(delimited(rows))) is not None


def test_a_rater_who_matches_the_range_by_chance_stays():
    table = (
        "2,2,2,3,3,3,0,3,3,1 / 1,1,1,1,0,1,0,1,1,1 / 3,0,2,1,2,2,3,0,3,1 / 2,2,1,2,2,1,1,2,1,2 / "
        "2,2,2,0,3,3,2,2,3,0 / 3,3,3,3,3,3,0,3,3,3 / 1,3,3,3,0,3,3,0,3,1 / 2,1,3,3,2,2,2,2,2,2"
    )
    assert only_ratings(text(table), raters_in="columns").usual_number == 10


def test_a_whole_mean_of_two_raters_is_no_rater():
    table = "id,A,B,M / s1,10,20,15 / s2,20,20,20 / s3,30,20,25 / s4,10,10,10 / s5,30,30,30"
    assert only_ratings(text(table)).raters == ("A", "B")


def test_subjects_in_columns_that_everybody_rated_minus_stay():
    study = simulate(labels=["+", "-"], skill=0.9)
    assert tallies_of(only_ratings(FORMS["raters_in_rows"](study))) == study.tallies()


def test_numbered_categories_that_add_up_like_a_subject_are_asked_about():
    table = text("1 2 3 / 6 0 0 / 0 5 1 / 1 1 4 / 0 6 0 / 5 1 0 / 0 0 6")
    assert [len(settled(table, choice).variables[0].ratings.subjects) for choice in (0, 1)] == [6, 7]
