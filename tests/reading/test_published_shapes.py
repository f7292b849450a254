"""Shapes that published rating files have, filled with simulated ratings."""

import random
from itertools import product

import pytest

from pycore.reading import File, read
from pycore.reading.results import Question
from tests.reading.studies import answered, delimited, only_ratings, problem_of, said, simulate, triples_of

NAMES = ["Oona", "Urho", "Venla", "Eero"]


def scores(subjects=20, raters=NAMES, labels="likert", **how):
    return simulate(subjects, len(raters), labels, **{"skill": 0.8, **how})._replace(raters=list(raters))


def with_columns(study, headers, formula, place=None):
    rows = study.table()
    for row, cells in zip(rows, [headers, *(formula([*map(int, it)]) for it in study.ratings)], strict=True):
        at = len(row) if place is None else place
        row[at:at] = cells
    return delimited(rows)


def check(source, study):
    assert triples_of(only_ratings(source)) == sorted(study.triples())


@pytest.mark.parametrize(("header", "subjects"), [("Target", 5), ("SubjectID", 5), ("Wine", 8)])
@pytest.mark.parametrize("is_stacked", [False, True])
def test_repeated_numbers_of_subjects_are_no_rater_and_may_be_occasions(header, subjects, is_stacked):
    rounds = [scores(subjects, ["J1", "J2", "J3"], seed=seed, numbered=True) for seed in range(3)]
    rows = [row for study in rounds for row in study.rows()]
    rows = rows if is_stacked else sorted(rows, key=lambda row: row[0])
    reading = answered(delimited([[header, "J1", "J2", "J3"], *rows]), "repeated readings")
    for found in (reading, read(reading.source, design=reading.design)):
        ratings = found.variables[0].ratings
        assert [triples_of(ratings.select(occasion=it)) for it in ratings.occasions] == [
            sorted(study.triples()) for study in rounds
        ]


def test_a_table_sorted_by_its_first_rater_keeps_that_rater():
    for raters in (["Patient", "Doctor", "Nurse"], NAMES[:3]):
        reading = read(delimited([raters, *sorted(scores(30, raters).ratings)]))
        assert isinstance(reading.problem, Question) or reading.raters == tuple(raters)


@pytest.mark.parametrize("word", ["Repeat.", "Trial ", "Measurement"])
def test_trials_beside_a_column_of_raters_are_occasions(word):
    trials = [scores(12, NAMES[:3], "yes_no", seed=seed) for seed in range(2)]
    rows = [
        [rater, name, *(it.ratings[row][at] for it in trials)]
        for at, rater in enumerate(NAMES[:3])
        for row, name in enumerate(trials[0].subjects)
    ]
    ratings = only_ratings(delimited([["Operator", "Part", f"{word}1", f"{word}2"], *rows]))
    assert triples_of(ratings.select(occasion=f"{word}2")) == sorted(trials[1].triples())


def test_replicates_under_an_unknown_header_are_asked_about():
    rows = [
        [worker, part, 50 + 5 * at + worker + trial / 4]
        for at, part in enumerate("ABCD")
        for worker in (1, 2, 3)
        for trial in range(3)
    ]
    reading = answered(delimited([["Worker", "Machine", "score"], *rows]), "repeated readings")
    ratings = reading.variables[0].ratings
    assert (list(ratings.subjects), len(ratings.raters), len(ratings.occasions)) == (list("ABCD"), 3, 3)


def test_runs_of_subjects_beside_one_column_are_not_two_raters_unasked():
    rows = [
        [rail, mean + step] for rail, mean in enumerate((54, 32, 85, 96, 50, 83), 1) for step in (0, 2, 5)
    ]
    table = delimited([["Rail", "travel"], *rows])
    reading = answered(table, "one rating per row") if read(table).problem else read(table)
    assert reading.variables[0].ratings.per_subject.tolist() == [3] * 6


def test_criteria_are_not_pooled_where_nothing_names_the_raters():
    studies = {"style": scores(12), "logic": scores(12, seed=1)}
    rows = [[name, key, label] for key, study in studies.items() for name, _rater, label in study.triples()]
    reading = answered(delimited([["essay", "facet", "score"], *rows]), "names the variables")
    assert [(it.name, len(it.ratings.subject)) for it in reading.variables] == [("style", 48), ("logic", 48)]


@pytest.mark.parametrize("place", [1, 4])
def test_frequencies_of_every_combination_beside_a_fact(place):
    rows = [["", "right", "left", "gender"]]
    rows[0].insert(place, "Freq")
    for number, (sex, left, right) in enumerate(product(["female", "male"], "123", "123"), 1):
        rows.append([number, right, left, sex])
        rows[-1].insert(place, 40 + number if left == right else number)
    ratings = only_ratings(delimited(rows))
    assert (list(ratings.raters), len(ratings.subjects)) == (["right", "left"], 6 * 40 + sum(range(19)))


def test_a_words_frequency_repeats_no_rows():
    study = scores(8, skill=0.3)
    check(with_columns(study, ["frequency"], lambda row: [100 + 7 * row[0] + row[1]], 1), study)


def test_cross_tables_side_by_side_are_no_codebook():
    table = ",mild.north,fair.north,bad.north,mild.south,fair.south,bad.south\n"
    table += "mild,30,4,1,6,2,0\nfair,8,12,3,2,14,5\nbad,2,6,9,1,3,11"
    assert "cross-tables" in str(read(table).problem)


@pytest.mark.parametrize("layout", ["wide", "long"])
def test_two_words_name_a_subject(layout):
    study, chance = scores(36), random.Random(0)
    words = ["".join(it) for it in product("bdkmt", "aeiou", "n")]
    pairs = chance.sample([*product(words[:14], words)], 36)
    study = study._replace(subjects=[" / ".join(it) for it in pairs])
    header, rows = (NAMES, study.rows()) if layout == "wide" else (["annotator", "score"], study.triples())
    check(delimited([["Word 1", "Word 2", *header], *([*it[0].split(" / "), *it[1:]] for it in rows)]), study)


def high(row):
    return sum(it > 3 for it in row)


@pytest.mark.parametrize(
    ("headers", "formula", "place"),
    [
        (["Human (mean)"], lambda row: [sum(row) / 4], 1),
        (["I-CVI"], lambda row: [high(row) / 4], None),
        (
            ["Experts in agreement", "I-CVI", "UA"],
            lambda row: [high(row), high(row) / 4, high(row) // 4],
            None,
        ),
    ],
)
def test_computed_columns_are_left_out(headers, formula, place):
    study = scores(skill=0.6)
    check(with_columns(study, headers, formula, place), study)


def test_a_sum_is_found_beyond_a_constant():
    study = scores(raters=NAMES[:3], labels="binary", skill=0.6)
    table = with_columns(study, ["Eero", "Pisteet"], lambda row: [1, sum(row)])
    assert read(table).design.columns[-1].role == "ignored"
    assert "Pisteet" not in str(read(table).problem)


def test_a_list_that_gathers_a_rows_ratings_does_not_multiply_it():
    study = scores()
    check(with_columns(study, ["all"], lambda row: [str(row)]), study)


@pytest.mark.parametrize("raters", [["JB", "MS", "RT"], ["A", "B"], ["Anna", "Bruno", "Celina"]])
@pytest.mark.parametrize("seed", range(5))
def test_a_fact_that_is_headed_unlike_the_raters_does_not_pass_in_a_small_table(raters, seed):
    chance = random.Random(seed + 100)
    study = scores(10, raters, "binary", seed=seed, skill=0.6)
    reading = read(with_columns(study, ["in_stock"], lambda _row: [chance.choice("01")], 1))
    assert reading.problem or "in_stock" not in reading.raters or "a fact about" in said(reading)


def test_raters_names_in_brackets_after_one_question():
    study = scores(
        raters=[f"Keep it? 1 = yes, 0 = no ({it})" for it in ("Anna", "Ben", "Eva")], labels="binary"
    )
    sizes = iter(random.Random(0).sample(range(100, 900), 20))
    table = with_columns(study, ["followers", "likes"], lambda _row: [size := next(sizes), size + size % 47])
    reading = answered(table, "Each column") if read(table).problem else read(table)
    assert reading.raters == tuple(study.raters)


def test_variables_named_in_two_parts_in_a_file_for_each_coder():
    names = [
        f"{aspect}_{part}" for aspect in ("structure", "evidence", "clarity") for part in ("needed", "met")
    ]
    studies = [
        scores(20, NAMES[:2], ["0", "1"] if at % 2 else ["2", "3", "4"], seed=at, skill=0.5)
        for at in range(6)
    ]
    files = []
    for at, rater in enumerate(NAMES[:2]):
        rows = [[f"s{row + 1}", *(it.ratings[row][at] for it in studies)] for row in range(20)]
        files.append(File(f"{rater}.csv", delimited([["id", *names], *rows]).encode()))
    reading = answered(files, "for each rater") if read(files).problem else read(files)
    assert [triples_of(it.ratings) for it in reading.variables] == [sorted(it.triples()) for it in studies]


@pytest.mark.parametrize("header", ["medium", "source_type"])
@pytest.mark.parametrize(
    "code",
    [lambda row, _rater: "pw"[row % 3 > 0], lambda row, rater: "x" * (row % 9 == rater)],
    ids=["agreed", "rare"],
)
def test_an_agreed_or_rare_variable_is_read_or_offered(header, code):
    tone, topic = scores(30, "AB"), scores(30, "AB", "words")
    rows = [
        [row, "AB"[at], tone.ratings[row][at], topic.ratings[row][at], code(row, at)]
        for row in range(30)
        for at in (0, 1)
    ]
    reading = read(delimited([["unit", "coder", "tone", "topic", header], *rows]))
    assert header in [it.name for it in reading.variables] or f"{header} was left out, although" in said(
        reading
    )


@pytest.mark.parametrize("raters", [["Anna"], ["Anna", "Bruno"]])
def test_whoever_is_compared_with_a_reference_keeps_their_name(raters):
    study = scores(labels="words")
    rows = [[name, raters[at % len(raters)], *row[:2]] for at, (name, *row) in enumerate(study.rows())]
    reading = read(delimited([["item", "annotator", "Rating", "gold"], *rows]))
    assert problem_of(reading) is None
    assert triples_of(reading.variables[0].ratings) == sorted(row[:3] for row in rows)
