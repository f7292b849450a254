"""What the reader promises about tables that invite a silent misreading."""

import random

import pytest

from pycore.reading import File, ReadingOptions, read
from pycore.reading.results import Question
from tests.reading.studies import answered, delimited, only_ratings, problem_of, simulate, triples_of

NAMES = ["Oona", "Urho", "Venla", "Eero"]


def panel(labels="likert", names=NAMES, subjects=30, **how):
    return simulate(subjects, len(names), labels, **{"skill": 0.8, **how})._replace(raters=list(names))


def changed(study, rater, change):
    ratings = [
        [change(label) if at == rater else label for at, label in enumerate(row)] for row in study.ratings
    ]
    return study._replace(ratings=ratings)


def beside(study, header, values, place=None):
    rows = study.table()
    for row, value in zip(rows, [header, *values], strict=False):
        row.insert(len(row) if place is None else place, value)
    return delimited(rows)


def check(source, study):
    assert triples_of(only_ratings(source)) == sorted(study.triples())


@pytest.mark.parametrize("rater", [0, 1, 3])
@pytest.mark.parametrize(
    ("labels", "change"),
    [
        ("words", lambda _label: "action"),
        ("likert", lambda _label: "3"),
        ("likert", lambda label: str(6 - int(label))),
        ("binary", lambda label: str(1 - int(label))),
        (["7", "8", "9"], lambda label: str(int(label) % 3 + 1)),
        ("binary", lambda label: label if label == "1" else "unsure"),
    ],
    ids=["constant word", "constant score", "reversed", "contrary", "dissenter", "also unsure"],
)
def test_its_values_never_remove_a_rater(labels, change, rater):
    study = changed(panel(labels), rater, change)
    check(delimited(study.table()), study)


@pytest.mark.parametrize(
    "names",
    [
        ["Mr Jones", "Ms Smith", "Mrs Patel"],
        ["JB", "MS", "RT", "SD"],
        ["Dr Shah", "Dr Lewis", "Dr Gold"],
        ["Marie B", "Marie N", "Paul T"],
        ["Central reader A", "Central reader B", "Site 1 reader"],
        ["Adams", "Baker", "Ward"],
        ["Anna", "Max", "Ben"],
        ["human_1", "human_2", "llm_label"],
        ["Teacher", "Parent", "Student"],
        ["S1", "J1"],
    ],
    ids=" ".join,
)
def test_one_header_word_never_removes_a_rater(names):
    study = panel("words", names)
    check(delimited(study.table()), study)


@pytest.mark.parametrize("header", ["Smoker", "Inpatient", "Tupakoi"])
@pytest.mark.parametrize("place", [1, None])
def test_a_fact_in_the_raters_labels_is_never_a_rater_unasked(header, place):
    study = panel("yes_no", ["Anna", "Bruno", "Celina"], 40)
    table = beside(study, header, random.Random(3).choices(study.labels, k=40), place)
    reading = answered(table, "Leave out") if read(table).problem else read(table)
    assert triples_of(reading.variables[0].ratings) == sorted(study.triples())


def test_a_majority_under_an_unknown_header_is_asked_about():
    study = panel("words", NAMES[:3], 80, skill=0.6)
    table = beside(study, "Enemmistö", [max(row, key=row.count) for row in study.ratings])
    assert answered(table, "Leave out").raters == tuple(NAMES[:3])
    assert answered(table, "like the other").raters == (*NAMES[:3], "Enemmistö")


@pytest.mark.parametrize("layout", ["table", "triples"])
def test_an_adjudicator_is_asked_about(layout):
    study = panel("yes_no", NAMES[:3], 40, skill=0.6)
    study = study._replace(
        ratings=[[one, two, "" if one == two else three] for one, two, three in study.ratings]
    )
    table = delimited(study.table() if layout == "table" else [["item", "rater", "label"], *study.triples()])
    assert answered(table, "Leave out").raters == tuple(NAMES[:2])
    assert len(answered(table, "like the others").raters) == 3


def test_a_dissenter_does_not_turn_the_table_on_its_side():
    names = [*NAMES, "Aino", "Sisu", "Uuno"]
    study = changed(panel(["7", "8", "9"], names, 12, skill=0.2), 6, lambda label: str(int(label) - 6))
    check(delimited(study.table("Nr")), study)


def test_ratings_that_go_round_the_scale_are_no_row_numbers():
    study = panel(names=NAMES[:2])._replace(
        ratings=[[str(at % 5), str(at % 5 - (at % 7 == 6))] for at in range(30)]
    )
    check(delimited(study.table()), study)


def test_gaps_that_fall_blindly_raise_no_question():
    for seed in range(10):
        study = panel(seed=seed, skill=0.3, missing=0.2)
        check(delimited(study.table()), study)


@pytest.mark.parametrize("row", [0, 7, 19])
@pytest.mark.parametrize("cells", [["mixed", "mixed", "3"], ["2", "4?", "2"], ["unsure"] * 3])
def test_no_subject_is_dropped_for_its_values(row, cells):
    study = panel(names=NAMES[:3], subjects=20)
    study.ratings[row] = cells
    for rows in (study.table(), [study.raters, *study.ratings]):
        assert len(read(delimited(rows)).variables[0].ratings.subjects) == 20


def test_a_mistyped_first_row_is_no_header():
    rows = [
        ["postive", "positive", "nuetral"],
        *panel(["positive", "neutral", "negative"], NAMES[:3]).ratings,
    ]
    assert len(only_ratings(delimited(rows)).subjects) == 31


@pytest.mark.parametrize("seed", range(20))
def test_a_few_rows_of_counts_with_a_wrong_total_are_never_ratings_unasked(seed):
    study = simulate(3 + seed % 3, 4 + seed % 4, ["Katze", "Hund", "Vogel"], seed=seed, skill=0.5)
    rows = [[name, *row] for name, row in zip(study.subjects, study.counts(), strict=True)]
    rows[1][1] += 1
    reading = read(delimited([["Bild", *study.labels], *rows]))
    assert isinstance(reading.problem, Question) or list(reading.layout.shown[0].bad_rows) == [2]


def files(study, header, row_of):
    """A file for each rater, each in an order of its own."""
    found = []
    for at, rater in enumerate(study.raters):
        rows = random.Random(at).sample(study.rows(), len(study.subjects))
        body = [row_of(number, name, labels[at]) for number, (name, *labels) in enumerate(rows, 1)]
        found.append(File(f"{rater}.csv", delimited([header, *body]).encode()))
    return found


@pytest.mark.parametrize("header", [["No", "post", "code"], ["id", "text", "label"], ["", "kohde", "luokka"]])
def test_files_are_not_joined_on_a_running_number(header):
    study = panel("words")
    reading = read(files(study, header, lambda *row: row))
    assert triples_of(reading.variables[0].ratings) == sorted(study.triples())
    assert (problem_of(reading), reading.layout.join.on) == (None, (header[1],))


@pytest.mark.parametrize("respell", [str.upper, lambda name: f" {name} "])
def test_files_may_spell_a_subject_differently(respell):
    study = panel("words", NAMES[:2])
    plain, other = (
        files(study, ["id", "code"], lambda _number, name, label, f=f: [f(name), label])
        for f in (str, respell)
    )
    check([plain[0], other[1]], study)


def test_a_file_of_one_row_for_each_rater():
    study = panel("words")
    rows = zip(study.raters, *study.ratings, strict=True)
    check([File(f"{name}.csv", delimited([study.subjects, row]).encode()) for name, *row in rows], study)


def test_a_running_number_alone_needs_the_users_word():
    source = files(panel("words"), ["Nr", "code"], lambda number, _name, label: [number, label])
    assert answered(source, "Match them").layout.join.on == ("Nr",)


def test_several_files_keep_their_own_columns_and_lines():
    one = File("Anna.csv", b"id,note,code\ns1,,a\ns2,,b\ns3,x,a\ns4,,b")
    two = File("Ben.csv", b"code,id\na,s1\nb,s2\nb,s3\nb,s4\na,s2")
    first, second = read([one, two]).layout.shown
    assert [(it.key, it.name) for it in second.columns] == [("3", "code"), ("1", "id")]
    assert (list(second.bad_rows), second.key(5), first.key(4)) == ([2, 5], "11", "5")
    assert (
        problem_of(read([one, two], ReadingOptions(rows={"11": "ignored"}, columns={"3": "rating"}))) is None
    )


def test_files_with_raters_of_their_own_are_put_side_by_side():
    study = panel("words", ["Anna", "Bruno", "Celina", "Dario"])
    halves = [[row[:1] + row[start : start + 2] for row in study.table()] for start in (1, 3)]
    check([File(f"{at}.csv", delimited(rows).encode()) for at, rows in enumerate(halves)], study)


def test_a_misspelt_rater_is_asked_about():
    study = panel("words", ["Charlotte", "Benjamin", "Maria"])
    rows = study.triples()
    rows[30] = [rows[30][0], "Chalotte", rows[30][2]]
    table = delimited([["item", "rater", "label"], *rows])
    assert triples_of(answered(table, "one rater").variables[0].ratings) == sorted(study.triples())
    assert len(answered(table, "two raters").raters) == 4


def test_facts_that_cross_by_design_make_no_long_table():
    study = panel(subjects=60)
    rows = [[name, f"m{at % 3}", f"prompt {at // 3}", *row] for at, (name, *row) in enumerate(study.rows())]
    check(delimited([["id", "model", "prompt", *NAMES], *rows]), study)


def test_lines_numbered_anew_in_each_transcript_are_no_repeated_readings():
    study = panel("words", NAMES[:3])
    rows = [[f"T{at // 10}", at % 10 + 1, *row] for at, row in enumerate(study.ratings)]
    reading = read(delimited([["Transcript", "Line", *study.raters], *rows]))
    assert isinstance(reading.problem, Question) or len(reading.variables[0].ratings.subjects) == 30


def test_each_raters_own_order_of_trials_is_no_occasion():
    study = panel(names=[f"P{number}" for number in range(8)], subjects=20)
    orders = {rater: random.Random(rater).sample(study.subjects, 20) for rater in study.raters}
    rows = [[rater, orders[rater].index(name) + 1, name, label] for name, rater, label in study.triples()]
    check(delimited([["participant", "trial", "image", "rating"], *rows]), study)


def test_raters_named_beside_their_ratings():
    study, chance = panel(names=NAMES[:2]), random.Random(0)
    rows = [
        [name, one, row[0], two, row[1]]
        for name, *row in study.rows()
        for one, two in [chance.sample(NAMES, 2)]
    ]
    ratings = only_ratings(delimited([["id", "rater1", "score1", "rater2", "score2"], *rows]))
    assert triples_of(ratings) == sorted([row[0], *row[at : at + 2]] for row in rows for at in (1, 3))


def test_several_items_in_a_row():
    study = panel("words", subjects=12)
    header = ["HITId", "WorkerId", "Input.text1", "Input.text2", "Answer.label1", "Answer.label2"]
    rows = [
        [
            f"H{start}",
            rater,
            *study.subjects[start : start + 2],
            *(row[at] for row in study.ratings[start : start + 2]),
        ]
        for start in range(0, 12, 2)
        for at, rater in enumerate(study.raters)
    ]
    check(delimited([header, *rows]), study)


@pytest.mark.parametrize(
    "pattern", ["{v} [Clip {s}]", "vig{s}_{v}", "{v}_{s}", "Please judge the {v} - Item {s}"]
)
def test_a_form_with_several_questions_about_each_subject(pattern):
    studies = {"clarity": panel("likert", subjects=12), "tone": panel("words", subjects=12)}
    header = ["Timestamp", "Your name", *(pattern.format(v=v, s=s) for s in range(1, 13) for v in studies)]
    rows = [
        [f"2026-03-01 10:0{at}", rater, *(it.ratings[s][at] for s in range(12) for it in studies.values())]
        for at, rater in enumerate(NAMES)
    ]
    reading = read(delimited([header, *rows]))
    assert problem_of(reading) is None
    for variable, study in zip(reading.variables, studies.values(), strict=True):
        ratings = variable.ratings
        assert triples_of(ratings) == sorted(study._replace(subjects=list(ratings.subjects)).triples())


WORDS = ["the lamp", "a parcel", "our room", "that course", "my order", "this screen"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [
                ["id", "Anna", "Ben"],
                *(
                    [
                        n,
                        f"{WORDS[n % 6]} came {n} days late, I think",
                        f"I liked {WORDS[n % 5]} for {n} reasons or so",
                    ]
                    for n in range(20)
                ),
            ],
            "free text",
        ),
        (
            [["id", "rater", "answer"], *([n // 2, "AB"[n % 2], f"word{n * 7}"] for n in range(40))],
            "free text",
        ),
        (
            [
                ["doc", "annotator", "start", "end", "label"],
                *([n // 6, "AB"[n % 2], n * 3, n * 3 + 5, "XY"[n % 3 > 0]] for n in range(36)),
            ],
            "spans",
        ),
        (
            [["item", "rater", "label"], *([f"s{n}", "ABC"[n % 3], "xy"[n % 2]] for n in range(20))],
            "one rating|one rater",
        ),
    ],
    ids=["texts", "words", "spans", "single ratings"],
)
def test_data_that_is_not_ratings_gets_no_kappa(rows, message):
    assert any(part in str(problem_of(read(delimited(rows)))) for part in message.split("|"))


def test_different_measurements_are_no_raters():
    chance = random.Random(0)
    rows = [[round(chance.gauss(mean, 1), 1) for mean in (6, 3, 4.5)] for _ in range(100)]
    assert "different things" in str(read(delimited([["stem", "leaf", "root"], *rows])).problem)


def test_a_cross_table_whose_labels_name_the_raters():
    table = "\tBob: Yes\tBob: No\tTotal\nAnn: Yes\t45\t15\t60\nAnn: No\t25\t15\t40\nTotal\t70\t30\t100"
    triples = triples_of(only_ratings(table))
    assert [sum(it[1:] == [rater, "Yes"] for it in triples) for rater in ("Ann", "Bob")] == [60, 70]


def test_a_cross_table_as_a_paper_prints_it():
    table = (
        "Ann / Bob\tPositive\tNegative\tTotal\n"
        "Positive\t38 (1.9%)\t29 (1.5%)\t67\n"
        "Negative\t16 (0.8%)\t1,917 (95.9%)\t1,933\n"
        "Total\t54\t1,946\t2,000"
    )
    triples = triples_of(only_ratings(table))
    positives = [sum(it[1:] == [rater, "Positive"] for it in triples) for rater in ("Ann", "Bob")]
    assert (len(triples), positives) == (4000, [67, 54])


@pytest.mark.parametrize("header", ["comment_id", "Note ID"])
def test_the_id_of_a_comment_names_subjects_although_a_comment_is_a_remark(header):
    studies = [simulate(30, 3, "likert", seed=seed, skill=0.7) for seed in range(3)]
    crowd = random.Random(1)
    rows = [[header, "annotator_id", "respect", "insult", "status_loss", "model_score"]]
    for subject in range(30):
        for place, rater in enumerate(crowd.sample(range(15), 3)):
            labels = [study.ratings[subject][place] for study in studies]
            rows.append([str(4000 + subject), str(rater), *labels, f"{subject * 0.13:.2f}"])
    found = {each.name: each.ratings for each in read(delimited(rows)).variables}
    assert list(found) == ["respect", "insult", "status_loss"]
    assert list(found["insult"].subjects) == [str(4000 + subject) for subject in range(30)]
