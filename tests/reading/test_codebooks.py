import pytest

from pycore.reading import File, LabelOptions, ReadingOptions, read
from tests.reading.codebook import CODERS, Codebook
from tests.reading.studies import delimited, only_ratings, problem_of, said, simulate


@pytest.fixture(params=[("words", "likert", "binary"), ("binary",) * 3], ids=["mixed", "binary"])
def book(request):
    return Codebook(request.param)


@pytest.mark.parametrize("pattern", ["{v}_{c}", "{v}{n}", "{v}_rater_{n}", "{v} ({c})", "{v}.R{n}", "{v}"])
def test_variable_then_rater(book, pattern):
    names = [pattern.format(v=v, c=c, n=n) for v in book.studies for n, c in enumerate(CODERS, 1)]
    book.check(read(delimited([["id", *names], *book.by_variable()])))


@pytest.mark.parametrize("pattern", ["{c}_{v}", "Coder {n} {v}", "{c} - {v}", "{v}"])
def test_rater_then_variable(book, pattern):
    names = [pattern.format(v=v, c=c, n=n) for n, c in enumerate(CODERS, 1) for v in book.studies]
    book.check(read(delimited([["id", *names], *book.by_coder()])))


def test_two_header_rows(book):
    merged = [cell for name in book.studies for cell in (name, "", "")]
    book.check(read(delimited([["", *merged], ["id", *CODERS * 3], *book.by_variable()])))
    book.check(read(delimited([["id", *merged], ["", *"123" * 3], *book.by_variable()])))
    coders = [cell for name in CODERS for cell in (name, "", "")]
    book.check(read(delimited([["Title"], ["id", *coders], ["", *list(book.studies) * 3], *book.by_coder()])))


@pytest.mark.parametrize("keys", [["unit", "coder"], ["kohde", "kuka"]])
def test_one_row_per_subject_and_coder(book, keys):
    rows = [[name, coder, *labels] for at, coder in enumerate(CODERS) for name, *labels in book.of_coder(at)]
    book.check(read(delimited([[*keys, *book.studies], *rows])))


@pytest.mark.parametrize(
    "header", [["unit", "coder", "variable", "value"], ["doc", "judge", "question", "answer"], []]
)
def test_long_with_a_variable_column(book, header):
    rows = [[s, r, name, label] for name, study in book.studies.items() for s, r, label in study.triples()]
    reading = read(delimited([header, *rows]))
    if reading.problem:
        # Only its header or labels of its own can tell a variable from a part of the subject's name.
        assert "variable" not in header
        assert len({tuple(study.labels) for study in book.studies.values()}) == 1
        reading = read(reading.books, ReadingOptions(**reading.problem.choices[1].settings))
    book.check(reading)


def test_wide_with_a_variable_column(book):
    rows = [
        [subject, name, *labels] for name, study in book.studies.items() for subject, *labels in study.rows()
    ]
    book.check(read(delimited([["item", "criterion", *CODERS], *rows])))


def test_headerless_variables_are_asked_about_and_never_pooled(book):
    table = delimited(book.by_variable())
    assert problem_of(read(table)).choices[0].settings == {"columns_per_variable": 3}
    variables = read(table, ReadingOptions(columns_per_variable=3)).variables
    assert [(it.name, len(it.ratings.raters)) for it in variables] == [("1", 3), ("2", 3), ("3", 3)]


def files_of(book, rows_of):
    return [
        File(f"{name}.csv", delimited(rows_of(at, [["id", *book.studies], *book.of_coder(at)])).encode())
        for at, name in enumerate(CODERS)
    ]


def test_files_are_joined_on_the_subject_and_the_column_names(book):
    def reordered(coder, rows):
        return [row[:1] + row[:0:-1] for row in rows[:1] + rows[:0:-1]] if coder else rows

    reading = read(files_of(book, reordered))
    book.check(reading)
    assert reading.variables[0].ratings.raters == tuple(CODERS)


def test_unmatched_subjects_are_listed(book):
    assert "file: s29, s30." in said(read(files_of(book, lambda coder, rows: rows[: len(rows) - coder])))


def test_files_are_never_joined_on_row_order(book):
    reading = read(files_of(book, lambda _, rows: [row[1:] for row in rows]))
    assert "Anna has no column that names the subjects" in str(reading.problem)


def test_files_without_any_value():
    assert "no ratings" in str(read([File("a.csv", b"NA"), File("b.csv", b"NA")]).problem)


def test_each_variable_has_its_own_options_and_problems():
    book = Codebook()
    table = delimited([["id", *(f"{v}_{c}" for v in book.studies for c in CODERS)], *book.by_variable()])
    options = ReadingOptions(
        labels=LabelOptions(level="ordinal"), variables={"tone": LabelOptions(level="ratio")}
    )
    topic, tone, actor = read(table, options).variables
    assert "in order" in str(topic.problem)
    assert [(it.problem, it.ratings.level) for it in (tone, actor)] == [(None, "ratio"), (None, "ordinal")]


def test_numbered_variables_keep_their_names(book):
    names = [f"{coder}_{variable}" for coder in CODERS for variable in ("Q1", "Q2", "tone")]
    assert [it.name for it in read(delimited([["id", *names], *book.by_coder()])).variables] == [
        "Q1",
        "Q2",
        "tone",
    ]


def test_no_variable_is_lost_for_its_name_or_its_agreement():
    skills = {"category": 0.8, "tone": 0, "quality score": 0.3, "frame": 1, "time": 0.8}
    studies = [
        simulate(raters=3, seed=seed, skill=skill).triples() for seed, skill in enumerate(skills.values())
    ]
    rows = [
        [*triples[0][:2], *(label for *_, label in triples), "no"] for triples in zip(*studies, strict=True)
    ]
    reading = read(delimited([["unit", "coder", *skills, "irony"], *rows]))
    assert [it.name for it in reading.variables] == [*skills, "irony"]


def test_a_first_row_that_starts_with_a_gap_is_no_second_header():
    rows = [row[1:] for row in Codebook().by_variable()]
    rows[0][0] = ""
    variables = read(delimited([CODERS * 3, *rows])).variables
    assert [len(it.ratings.subjects) for it in variables] == [30, 30, 30]


def test_kinds_of_raters_are_not_variables():
    table = [["id", "Expert 1", "Expert 2", "Novice 1", "Novice 2"], *simulate().rows()]
    assert len(only_ratings(delimited(table)).raters) == 4


def test_each_raters_confidence_is_not_a_variable():
    rows = [
        [name, one, at % 5, other, at % 3] for at, (name, one, other) in enumerate(simulate(raters=2).rows())
    ]
    header = ["id", "R1_label", "R1_confidence", "R2_label", "R2_confidence"]
    assert only_ratings(delimited([header, *rows])).raters == ("R1", "R2")
