"""References, occasions, subgroups, clusters and checkboxes, in each layout that can hold them."""

import pytest

from pycore.reading import File, LabelOptions, ReadingOptions, read
from pycore.reading.results import Question
from tests.reading.codebook import Codebook
from tests.reading.studies import answered, delimited, only_ratings, problem_of, simulate, triples_of

PANEL = simulate(30, 7, people=True)
RATERS = PANEL.raters[:3]
#: The same three raters, twice.
FIRST, SECOND = (
    PANEL._replace(raters=RATERS, ratings=[row[start : start + 3] for row in PANEL.ratings])
    for start in (0, 3)
)
TRUTH = {subject: row[-1] for subject, *row in PANEL.rows()}


def reference_of(ratings):
    places = ratings.reference.category.tolist()
    return {
        name: ratings.categories[at] for name, at in zip(ratings.subjects, places, strict=True) if at >= 0
    }


def with_truth(header):
    return delimited([[*FIRST.table()[0], header], *([*row, TRUTH[row[0]]] for row in FIRST.rows())])


def long_with_truth(header):
    return delimited([["item", "rater", "label", header], *([*it, TRUTH[it[0]]] for it in FIRST.triples())])


def truth_as_rater(name):
    return delimited(
        [["item", "rater", "label"], *FIRST.triples(), *([s, name, it] for s, it in TRUTH.items())]
    )


@pytest.mark.parametrize("write", [with_truth, long_with_truth, truth_as_rater])
@pytest.mark.parametrize(
    ("name", "options"),
    [("Gold standard", {}), ("ground_truth", {}), ("Wzorzec", {}), ("Kim", {"reference": "kim"})],
)
def test_a_reference_is_no_rater(write, name, options):
    ratings = only_ratings(write(name), **options)
    assert (triples_of(ratings), reference_of(ratings)) == (sorted(FIRST.triples()), TRUTH)


@pytest.mark.parametrize("header", ["Biopsy", "Histology", "Outcome"])
def test_what_may_be_a_reference_is_asked_about(header):
    assert reference_of(answered(with_truth(header), "reference standard").variables[0].ratings) == TRUTH


@pytest.mark.parametrize("write", [with_truth, long_with_truth])
def test_a_consensus_is_left_out_and_offered(write):
    reading = read(write("Final decision"))
    assert (problem_of(reading), reading.raters) == (None, tuple(RATERS))
    (offer,) = (note for note in reading.notes if note.kind == "offer")
    assert reference_of(only_ratings(write("Final decision"), **offer.choices[0].settings)) == TRUTH


def test_a_plain_table_has_no_notes():
    assert read(delimited(FIRST.table())).notes == ()


def test_one_rating_for_each_subject_can_meet_a_reference():
    rows = [[*it, TRUTH[it[0]]] for it in FIRST.triples()[::4]]
    ratings = only_ratings(delimited([["Case", "Rater", "Rating", "Gold standard"], *rows]))
    assert triples_of(ratings) == sorted(FIRST.triples()[::4])


def test_each_variable_has_its_own_reference():
    book = Codebook()
    names = [f"{variable}_{coder}" for variable in book.studies for coder in ("Anna", "Bruno", "gold")]
    for variable in read(delimited([["id", *names], *book.by_variable()])).variables:
        assert variable.ratings.raters == ("Anna", "Bruno")
        assert reference_of(variable.ratings) == {it[0]: it[-1] for it in book.studies[variable.name].rows()}


def both_rounds(names):
    return list(zip(names, (FIRST, SECOND), strict=True))


def wide_rounds(names, pattern="{rater}_{occasion}"):
    header = [pattern.format(rater=rater, occasion=name) for name in names for rater in RATERS]
    return delimited(
        [["id", *header], *(one + two[1:] for one, two in zip(FIRST.rows(), SECOND.rows(), strict=True))]
    )


def long_rounds(names, header="Session"):
    rows = [[s, r, name, label] for name, study in both_rounds(names) for s, r, label in study.triples()]
    return delimited([["item", "rater", header, "label"], *rows])


def stacked_rounds(names, header="Round"):
    rows = [[subject, name, *row] for name, study in both_rounds(names) for subject, *row in study.rows()]
    return delimited([["Patient", header, *RATERS], *rows])


def files_of_rounds(names):
    return [File(f"{name}.csv", delimited(study.table()).encode()) for name, study in both_rounds(names)]


def files_of_readings(names):
    return [
        File(
            f"{rater}_{name}.csv",
            delimited([["id", "code"], *([row[0], row[at]] for row in study.rows())]).encode(),
        )
        for name, study in both_rounds(names)
        for at, rater in enumerate(RATERS, 1)
    ]


def check_rounds(ratings, names):
    assert (ratings.occasions, len(ratings.subjects)) == (tuple(names), 30)
    for name, study in both_rounds(names):
        assert triples_of(ratings.select(occasion=name)) == sorted(study.triples())


@pytest.mark.parametrize(
    "write", [wide_rounds, long_rounds, stacked_rounds, files_of_rounds, files_of_readings]
)
@pytest.mark.parametrize("names", [("t1", "t2"), ("Round 1", "Round 2"), ("Pomiar 1", "Pomiar 2")])
def test_named_occasions(write, names):
    check_rounds(only_ratings(write(names)), names)


@pytest.mark.parametrize(
    "source",
    [wide_rounds("XY"), long_rounds("XY", "Vaihe"), stacked_rounds("XY", "Vaihe"), files_of_rounds("XY")],
    ids=["wide", "long", "stacked", "files"],
)
def test_unnamed_occasions_are_asked_about_or_set(source):
    assert isinstance(read(source).problem, Question)
    check_rounds(only_ratings(source, occasions="variables"), "XY")


def test_occasions_combine_with_variables():
    names = [
        f"{variable}_{rater}_{time}"
        for variable in ("tone", "topic")
        for time in ("pre", "post")
        for rater in RATERS
    ]
    rows = [[subject, *row[:6], *(f"no {it}" for it in row[:6])] for subject, *row in PANEL.rows()]
    tone, topic = read(delimited([["id", *names], *rows])).variables
    check_rounds(tone.ratings, ("pre", "post"))
    assert (topic.name, topic.ratings.occasions) == ("topic", ("pre", "post"))


@pytest.mark.parametrize("names", [("Trial 1", "Trial 2"), ("Test", "Retest")])
def test_one_raters_readings(names):
    ratings = only_ratings(delimited([["Image", *names], *(row[:3] for row in PANEL.rows())]))
    assert (ratings.occasions, ratings.raters) == (names, None)


def test_repeated_rows_can_be_occasions():
    table = delimited([["Part", "Appraiser", "Result"], *FIRST.triples(), *SECOND.triples()])
    check_rounds(answered(table, "repeated readings").variables[0].ratings, "12")


def test_subjects_read_twice_do_not_pass_for_twice_as_many():
    assert "several rows each" in str(read(delimited(FIRST.table("Patient") + SECOND.rows())).problem)


def test_rounds_on_different_subjects_are_subgroups():
    rows = [[name, 1 + at // 15, *row] for at, (name, *row) in enumerate(FIRST.rows())]
    ratings = only_ratings(delimited([["id", "Round", *RATERS], *rows]), columns={"Round": "occasion"})
    assert (ratings.occasions, ratings.subgroup.codes.tolist()) == (None, [0] * 15 + [1] * 15)


@pytest.mark.parametrize("role", ["subgroup", "cluster"])
def test_subjects_numbered_anew_in_each_class(role):
    rows = [[f"c{int(s[1:]) % 5}", int(s[1:]) // 5, rater, label] for s, rater, label in FIRST.triples()]
    ratings = only_ratings(delimited([["talk", "turn", "rater", "label"], *rows]), columns={"talk": role})
    factor = getattr(ratings, role)
    assert [factor.names[at] for at in factor.codes] == [f"c{number % 5}" for number in range(1, 31)]


def test_subgroups_with_the_same_subjects_may_be_occasions():
    source = long_rounds("XY", "Vaihe")
    (doubt,) = read(source, ReadingOptions(columns={"3": "subgroup"})).notes
    check_rounds(only_ratings(source, **doubt.choices[0].settings), "XY")


def test_a_subgroup_is_offered():
    table = delimited(
        [
            ["id", "Site", *RATERS],
            *([name, "NS"[at % 2], *row] for at, (name, *row) in enumerate(FIRST.rows())),
        ]
    )
    (offer,) = (note for note in read(table).notes if note.kind == "offer")
    assert only_ratings(table, **offer.choices[0].settings).subgroup.names == ["N", "S"]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (
            truth_as_rater("Kim"),
            {"columns": {"rater": "subgroup"}},
            "one value for each subject",
        ),
        (with_truth("Gold"), {"columns": {"Anna": "reference", "Gold": "reference"}}, "only one reference"),
        (with_truth("Gold"), {"reference": "Zoe"}, "no rater Zoe"),
        (with_truth("Gold"), {"rater_groups": {"new": ("Anna", "Zoe")}}, "no rater Zoe"),
        (with_truth("Gold"), {"occasions": "variables"}, "no variables or sheets"),
    ],
    ids=range(5),
)
def test_senseless_settings_get_a_message(source, options, message):
    assert message in str(problem_of(read(source, ReadingOptions(**options))))


def test_groups_of_raters():
    groups = only_ratings(delimited(FIRST.table()), rater_groups={"new": ("anna", "Bruno")}).rater_groups
    assert groups == {"new": ("Anna", "Bruno")}


CODES = ["cost", "trust", "access"]
SETS = [
    [
        {code for at, code in enumerate(CODES) if (subject * 3 + rater * (subject % 4 == 0)) >> at & 1}
        for rater in range(2)
    ]
    for subject in range(20)
]


def sets_of(ratings):
    found = [[None, None] for _ in ratings.subjects]
    for subject, rater, category in zip(ratings.subject, ratings.rater, ratings.category, strict=True):
        found[subject][rater] = {ratings.sets.labels[at] for at in ratings.sets.members[category]}
    return found


@pytest.mark.parametrize(
    ("marks", "level"), [(("", "x"), None), (("0", "1"), "sets"), (("No", "Yes"), "sets")]
)
def test_checkbox_columns(marks, level):
    header = ["id", *(f"{rater}_{code}" for rater in RATERS[:2] for code in CODES)]
    wide = [[f"s{at}", *(marks[code in it] for it in row for code in CODES)] for at, row in enumerate(SETS)]
    long = [
        [f"s{at}", rater, *(marks[code in it] for code in CODES)]
        for at, row in enumerate(SETS)
        for rater, it in zip(RATERS, row, strict=False)
    ]
    for table in ([header, *wide], [["id", "coder", *CODES], *long]):
        assert sets_of(only_ratings(delimited(table), labels=LabelOptions(level=level))) == SETS


@pytest.mark.parametrize("header", [["item", "coder", "code"], ["kohde", "kuka", "koodi"]])
def test_several_rows_for_one_set(header):
    sets = [row for row in SETS * 2 if all(row)]
    rows = [
        [f"s{at}", rater, code]
        for at, row in enumerate(sets)
        for rater, it in zip(RATERS, row, strict=False)
        for code in sorted(it)
    ]
    assert sets_of(only_ratings(delimited([header, *rows]), labels=LabelOptions(level="sets"))) == sets
