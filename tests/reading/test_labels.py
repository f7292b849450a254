import random

import pytest

from pycore.reading import LabelOptions, ReadingOptions, read
from tests.reading.studies import delimited, said, simulate


def reading_of(*labels, **options):
    """Two raters who agree on each label."""
    rows = [[f"s{at}", label, label] for at, label in enumerate(labels)]
    return read(delimited([["id", "R1", "R2"], *rows], "\t"), ReadingOptions(labels=LabelOptions(**options)))


def variable_of(*labels, **options):
    return reading_of(*labels, **options).variables[0]


def categories_of(*labels, **options):
    return variable_of(*labels, **options).ratings.categories


def test_spellings_merge_under_the_commonest_and_can_be_kept_apart():
    spellings = ["Myśl", "myśl", "myśl", " MYŚL", "mys\N{COMBINING ACUTE ACCENT}l\N{NO-BREAK SPACE}", "x"]
    variable = variable_of(*spellings)
    assert variable.ratings.categories == ("myśl", "x")
    (note,) = variable.notes
    assert len(categories_of(*spellings, keep=tuple(note.choices[0].settings["keep"]))) == 5


def test_numbers_are_named_plainly_and_ranked_by_value():
    ratings = variable_of("10", "3", "3.0", "3,00", "3.0000000000000004", "−1", "2,5", "1.234,5").ratings
    assert ratings.categories == ("-1", "2.5", "3", "10", "1234.5")
    assert ratings.values == (-1, 2.5, 3, 10, 1234.5)


def test_a_mark_that_could_group_thousands_is_not_guessed():
    assert "Line 3 (s1): 1,250 could have" in str(variable_of("980", "1,250", "875").problem)


def test_missing_marks_are_missing_and_none_is_not():
    variable = variable_of("None", "NA", "n/a", "#N/A", "-", ".", "NaN", "0", "99")
    assert variable.ratings.categories == ("0", "99", "None")
    assert len(variable.ratings.subjects) == 9


@pytest.mark.parametrize(
    ("labels", "options", "categories"),
    [
        (["+", "-"], {}, ("+", "-")),
        (["no", "no", "No.", "n.d."], {}, ("no",)),
        (["EU", "NA", "AS"], {"keep": ("NA",)}, ("AS", "EU", "NA")),
        (["1", "2", "99.0"], {"missing": ("99",)}, ("1", "2")),
        (["a", "B", "c"], {"rename": {"b": "A", "c": "Other"}}, ("A", "Other")),
        (["a", "c"], {"categories": ("B",)}, ("a", "B", "c")),
        (["lo", "hi"], {"order": ("LO", "mid", "hi")}, ("lo", "mid", "hi")),
    ],
)
def test_label_options(labels, options, categories):
    assert categories_of(*labels, **options) == categories


@pytest.mark.parametrize(
    ("labels", "remark"),
    [
        ([*["happy"] * 6, "hapy", "sad"], "hapy may be a misspelling of happy"),
        (["myśl", "mysl", "x"], "may be a misspelling"),
        (["1", "2", "3", "99"], "may mean no rating: 99"),
        ([*"123123", "unsure"], "may mean no rating: unsure"),
    ],
)
def test_doubts_are_pointed_out_but_change_nothing(labels, remark):
    assert remark in said(reading_of(*labels))
    assert set(categories_of(*labels)) == set(labels)


def test_similar_codes_are_no_typos():
    assert not variable_of(*["type 1"] * 9, "type 2").notes


def test_a_rater_with_other_codes_is_pointed_out():
    assert "same codes: R3" in said(read("id,R1,R2,R3\n1,yes,yes,Y\n2,no,no,N\n3,yes,no,Y\n4,no,no,N"))


@pytest.mark.parametrize(
    "order",
    [
        ("low", "medium", "high"),
        ("None", "Mild", "Severe"),
        ("bassa", "media", "alta"),
        ("niska", "średnia", "wysoka"),
        ("Strongly disagree", "Disagree", "Agree"),
        ("1 - weak", "2 - so-so", "10 - best"),
    ],
)
def test_ordered_words_are_suggested_and_must_be_confirmed(order):
    variable = variable_of(*sorted(order))
    assert (variable.suggested_level, variable.suggested_order, variable.problem) == ("ordinal", order, None)
    assert variable_of(*sorted(order), level="ordinal").problem.choices[0].settings == {"order": list(order)}
    ratings = variable_of(*sorted(order), level="ordinal", order=order).ratings
    assert (ratings.categories, ratings.values, ratings.level) == (order, (1, 2, 3), "ordinal")


def test_unknown_words_get_no_order():
    assert [it.settings for it in variable_of("b", "a", "c", level="ordinal").problem.choices] == [
        {"level": "nominal"}
    ]


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        (
            "abc",
            {"level": "ordinal", "order": ("a", "b")},
            "Line 4 (s2): The order of the categories leaves out c",
        ),
        ([*"123123", "x"], {"level": "interval"}, "Line 8 (s6): x is not a number"),
        (["1", "-2", "3"], {"level": "ratio"}, "Line 3 (s1): -2 is negative"),
    ],
)
def test_labels_that_do_not_fit_the_level(labels, options, message):
    assert message in str(variable_of(*labels, **options).problem)


@pytest.mark.parametrize(("subjects", "decimals"), [(10, 1), (40, 0), (2000, 3)])
def test_measurements_are_continuous(subjects, decimals):
    generator = random.Random(0)
    truths = [generator.gauss(50, 15) for _ in range(subjects)]
    rows = [[round(generator.gauss(truth, 4), decimals) for _ in range(3)] for truth in truths]
    ratings = read(delimited(rows)).variables[0].ratings
    assert (ratings.continuous, ratings.level, len(ratings.subject)) == (True, "interval", 3 * subjects)


@pytest.mark.parametrize(("spread", "error", "step"), [(12, 15, 1), (1.3, 0.6, 0.5)], ids=["noisy", "halves"])
def test_rough_scores_are_continuous_too(spread, error, step):
    generator = random.Random(0)
    truths = [generator.gauss(50, spread) for _ in range(60)]
    rows = [[round(generator.gauss(truth, error) / step) * step for _ in range(4)] for truth in truths]
    assert read(delimited([list("ABCD"), *rows])).variables[0].ratings.level == "interval"


@pytest.mark.parametrize("skill", [0.1, 0.4, 0.9])
def test_many_numeric_codes_are_still_categories(skill):
    study = simulate(300, 3, [str(code) for code in range(60)], skill=skill)
    assert not read(delimited(study.table())).variables[0].ratings.continuous


def test_a_single_category_needs_no_order():
    options = ReadingOptions(labels=LabelOptions(level="ordinal"))
    assert read("id,A,B\ns1,no,no\ns2,no,no", options).variables[0].problem is None


def test_spreadsheet_errors_in_any_language_are_no_ratings():
    errors = ["#VALORE!", "#ARG!", "#N/D", "#NOME?", "#DZIEL/0!", "#¡VALOR!", "#NV", "Err:502", "#####"]
    assert categories_of("a", "#b", "#Yes!", *errors) == ("#b", "#Yes!", "a")


def test_a_code_among_words_is_asked_about():
    labels = ["yes", "no", "99"]
    as_missing, kept = (
        variable_of(*labels, **choice.settings) for choice in variable_of(*labels).problem.choices
    )
    assert (as_missing.problem, as_missing.ratings.categories) == (None, ("no", "yes"))
    assert (kept.problem, kept.ratings.categories) == (None, ("99", "no", "yes"))


def test_an_order_of_the_tables_own_labels_survives_a_merge_and_its_undoing():
    labels, order = ["a", "B", "b", "b", "c", "NA"], ("c", "a", "b")
    merged = variable_of(*labels, rename={"a": "x", "b": "x"}, order=order)
    assert merged.ratings.categories == ("c", "x")
    assert merged.labels == (("c", 2, "c"), ("b", 6, "x"), ("a", 2, "x"), ("NA", 2, None))
    assert categories_of(*labels, order=order) == order
    assert categories_of(*labels, order=("b", "c", "a"), keep=("B",)) == ("b", "B", "c", "a")


def test_a_guarding_apostrophe_is_no_part_of_a_label():
    assert categories_of("'+", "'-", "'++") == ("+", "++", "-")
