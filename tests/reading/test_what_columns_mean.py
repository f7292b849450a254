"""Tables that look like plain ratings and are something else."""

import random

import pytest

from pycore.reading import File, LabelOptions, ReadingOptions, read
from tests.reading.studies import answered, delimited, only_ratings, problem_of, said, simulate, triples_of

THEMES = ["cost", "trust", "time", "privacy", "access", "family"]


def scores(raters, subjects=30, **how):
    return simulate(subjects, len(raters), "likert", **{"skill": 0.8, **how})._replace(raters=list(raters))


def message(source):
    return str(problem_of(read(source)))


@pytest.mark.parametrize(
    "headers",
    [
        ["accuracy", "completeness", "clarity"],
        ["human_fluency", "human_coherence"],
        ["h_helpful", "h_polite", "h_short"],
        ["Chiarezza", "Originalità", "Coerenza"],
    ],
)
def test_one_raters_criteria_are_no_raters_unless_the_user_says_so(headers):
    study = scores(headers)
    source = delimited(study.table())
    assert "measure different things" in message(source)
    ratings = answered(source, "Each column is a rater").variables[0].ratings
    assert triples_of(ratings) == sorted(study.triples())


def test_nouns_are_methods_if_they_agree_and_different_things_if_not():
    headers = ["Palpation", "Auscultation", "Percussion"]
    study = scores(headers)
    assert triples_of(only_ratings(delimited(study.table()))) == sorted(study.triples())
    assert "measure different things" in message(delimited(scores(headers, 60, skill=0).table()))


@pytest.mark.parametrize(("headers", "is_one"), [(["plot", "pace"], True), (["Anna", "Bruno"], False)])
def test_a_column_with_one_raters_name_makes_the_others_variables(headers, is_one):
    rows = [["Essay", *headers, "Annotator"], *([*row, "CB"] for row in scores(headers).rows())]
    assert ("one rater's" in message(delimited(rows))) == is_one


def test_a_table_of_coefficients_gets_none():
    source = "variable,n,observed,expected,kappa\n" + "".join(
        f"v{at},50,0.9{at},0.5{at},0.8{at}\n" for at in range(8)
    )
    assert "Column kappa seems to hold results" in message(source)


def by_method(studies, is_long):
    if is_long:
        rows = [[method, *it] for method, study in studies.items() for it in study.triples()]
        return delimited([["modalityID", "case", "reader", "rating"], *rows])
    rows = [[method, *row] for method, study in studies.items() for row in study.rows()]
    return delimited([["modalityID", "case", "Reader 1", "Reader 2", "Reader 3"], *rows])


@pytest.mark.parametrize("is_long", [False, True])
def test_cases_read_again_by_another_method_do_not_pass_for_more_cases(is_long):
    both = scores("abcdef", 40)
    studies = {
        method: both._replace(
            raters=["Reader 1", "Reader 2", "Reader 3"], ratings=[row[at : at + 3] for row in both.ratings]
        )
        for method, at in (("film", 0), ("digital", 3))
    }
    ratings = answered(by_method(studies, is_long), "names the occasions").variables[0].ratings
    for method, study in studies.items():
        assert triples_of(ratings.select(occasion=method)) == sorted(study.triples())


def test_a_few_subjects_with_scores_of_their_own_size_are_no_variables():
    draw = random.Random(1).randrange
    rows = [
        [f"W{size}", method, *(size + draw(4) for _reader in range(5))]
        for method in ("glass", "north", "south", "east", "west")
        for size in (3, 14, 25, 36)
    ]
    source = delimited([["wsi", "method", *(f"Observer {at}" for at in range(5))], *rows])
    (variable,) = answered(source, "method names the occasions").variables
    assert list(variable.ratings.subjects) == ["W3", "W14", "W25", "W36"]


def test_occasions_that_nothing_names_are_not_assumed():
    draw = random.Random(1).random
    rows = [
        [coder, f"S{system}", f"{chr(65 + at // 5)}{at % 5}", int(draw() < share)]
        for coder, share in (("Anna", 0.9), ("Bruno", 0.2), ("Celina", 0.6))
        for system in range(1, 5)
        for at in range(30)
    ]
    source = delimited([["coder", "system", "primitive", "present"], *rows])
    assert len(answered(source, "together name the subjects").variables[0].ratings.subjects) == 4 * 30


def test_versions_of_a_subject_that_different_raters_saw_are_asked_about():
    study = scores(["R1", "R2", "R3", "R4"], 12)
    rows = [[rater, name, f"{name}-{rater in ('R1', 'R2')}", it] for name, rater, it in study.triples()]
    source = delimited([["rater", "text", "version_id", "score"], *rows])
    assert answered(source, "together name").variables[0].ratings.per_subject.tolist() == [2] * 24
    assert answered(source, "Column text names").variables[0].ratings.per_subject.tolist() == [4] * 12


def test_a_truth_of_two_values_is_no_reference_for_a_scale_of_confidence():
    study = scores(["Reader 1", "Reader 2"], 40)
    rows = [[*row, int(int(row[1]) > 2)] for row in study.rows()]
    reading = read(delimited([["Case", *study.raters, "Truth"], *rows]))
    ratings = reading.variables[0].ratings
    assert ratings.reference is None and list(ratings.categories) == [*"12345"]
    assert "Truth could serve as the reference" in said(reading)


def listed_codes():
    draw = random.Random(1)
    anna = [draw.sample(THEMES, draw.choice([1, 1, 2, 2])) for _subject in range(29)] + [THEMES[:3]]
    bruno = [codes[::-1] if at % 5 else THEMES[at % 3 :][:1] for at, codes in enumerate(anna)]
    return {"Anna": anna, "Bruno": bruno}


def padded(codes):
    return [*codes, "", ""][:3]


def coders_file(name, lists):
    rows = [[f"s{at}", *padded(codes)] for at, codes in enumerate(lists)]
    return File(f"{name}.csv", delimited([["Item", "Code 1", "Code 2", "Code 3"], *rows]).encode())


@pytest.mark.parametrize("layout", ["files", "long", "wide"])
def test_numbered_columns_that_list_codes_are_one_variable_of_sets(layout):
    coders = listed_codes()
    long = [[f"s{at}", name, *padded(it)] for name in coders for at, it in enumerate(coders[name])]
    wide = [[f"s{at}", *padded(coders["Anna"][at]), *padded(coders["Bruno"][at])] for at in range(30)]
    source = {
        "files": [coders_file(*it) for it in coders.items()],
        "long": delimited([["Item", "Coder", "theme1", "theme2", "theme3"], *long]),
        "wide": delimited([["Item", *(f"{name}_code{at}" for name in coders for at in "123")], *wide]),
    }[layout]
    assert problem_of(read(source)).choices[0].settings == {"level": "sets"}
    assert " on line " not in problem_of(read(source)).message.say()
    as_sets = ReadingOptions(labels=LabelOptions(level="sets"))
    reading = read(source, as_sets)
    joined = [[f"s{at}", *("; ".join(it[at]) for it in coders.values())] for at in range(30)]
    expected = triples_of(only_ratings(delimited([["Item", *coders], *joined])))
    assert triples_of(reading.variables[0].ratings) == expected
    stored = read(source, as_sets, design=reading.design)
    assert triples_of(stored.variables[0].ratings) == expected
    assert len(read(source, ReadingOptions(labels=LabelOptions(level="nominal"))).variables) == 3


def test_one_coders_list_of_codes_is_no_panel():
    assert "one rater's" in message([coders_file("Anna", listed_codes()["Anna"])])


@pytest.mark.parametrize("second", ["llm_{}", "{}_2", "{}.1", "{} check", "gold_{}"])
def test_the_first_raters_columns_may_bear_only_the_variables_names(second):
    studies = {"fluency": scores("ab", seed=1), "plot": scores("ab", seed=2)}
    rows = [
        [name, *(it.ratings[row][at] for at in (0, 1) for it in studies.values())]
        for row, name in enumerate(studies["plot"].subjects)
    ]
    source = delimited([["Item", *studies, *map(second.format, studies)], *rows])
    reading = answered(source, "variables: fluency") if "gold" in second else read(source)
    assert problem_of(reading) is None and [it.name for it in reading.variables] == [*studies]
    for variable, study in zip(reading.variables, studies.values(), strict=True):
        raters = "a" if variable.ratings.reference else "ab"
        assert sorted((name, label) for name, _rater, label in triples_of(variable.ratings)) == sorted(
            (name, label) for name, rater, label in study.triples() if rater in raters
        )
