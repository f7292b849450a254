"""JSON, and the exports of tools, as plain tables."""

import json

import pytest

from pycore.common.errors import InputError
from pycore.reading import LIMITS, File, ReadingOptions
from pycore.reading.load import limits, load
from pycore.reading.load.tools import field_roles
from tests.reading.studies import delimited


def grid_of(source):
    return load(source, ReadingOptions())[0].grids[""]


def columns_of(source, *names):
    """The rows under these headers."""
    grid = grid_of(source)
    assert grid.problem is None
    places = [grid.row(0).index(name) for name in names]
    return [tuple(grid.row(row)[at] for at in places) for row in range(1, len(grid.cells))]


def lines(records):
    return "\n".join(map(json.dumps, records)) + "\n"


RECORDS = [
    {"item": 4100200300400501234 + at // 2, "rater": "AB"[at % 2], "label": "xyz"[at % 3]} for at in range(6)
]


@pytest.mark.parametrize(
    "source",
    [
        json.dumps(RECORDS, indent=1),
        lines(RECORDS),
        f"```json\n// exported today\n{json.dumps(RECORDS)}\n```\n",
        File("a.json", json.dumps({"version": 2, "rows": RECORDS}).encode("utf-8-sig")),
        json.dumps({name: [it[name] for it in RECORDS] for name in RECORDS[0]}),
        json.dumps({"columns": list(RECORDS[0]), "data": [list(it.values()) for it in RECORDS]}),
        RECORDS,
        [
            {
                "item": RECORDS[at]["item"],
                "votes": [{"rater": it["rater"], "label": [it["label"]]} for it in RECORDS[at : at + 2]],
            }
            for at in (0, 2, 4)
        ],
    ],
)
def test_plain_records(source):
    assert columns_of(source, "item", "rater", "label") == [tuple(map(str, it.values())) for it in RECORDS]


def test_labels_under_the_raters_names_are_columns():
    records = [{"id": at, "labels": {"Anna": "x", "Bo": label}} for at, label in enumerate("xy")]
    assert columns_of(lines(records), "id", "Anna", "Bo") == [("0", "x", "x"), ("1", "x", "y")]


def test_unnamed_annotators_labels_get_a_row_each_but_a_set_stays_whole():
    assert columns_of(lines([{"labels": ["x", "x", "y"]}, {"labels": ["y", "y"]}]), "item", "labels") == [
        *[("1", "x"), ("1", "x"), ("1", "y"), ("2", "y"), ("2", "y")]
    ]
    named = [{"id": at, "by": ["A", "B"], "labels": ["x", label]} for at, label in enumerate("xy")]
    assert columns_of(lines(named), "by", "labels")[2:] == [("A", "x"), ("B", "y")]
    assert columns_of(lines([{"labels": ["x", "y"]}, {"labels": []}]), "labels") == [('["x", "y"]',), ("[]",)]


@pytest.mark.parametrize("write", [json.dumps, repr, ",".join])
def test_a_list_of_the_raters_labels_in_a_cell_of_a_table(write):
    text = delimited([["id", "labels"], ["a", write(["x", "x"])], ["b", write(["x", "y", "z"])]])
    assert columns_of(text, "id", "labels") == [tuple(it) for it in ("ax", "ax", "bx", "by", "bz")]
    assert grid_of(text).lines.tolist() == [1, 2, 2, 3, 3, 3]


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_labels_under_the_raters_names_in_a_cell_of_a_table(write):
    text = delimited([["id", "labels"], ["a", write({"Al": 1, "Bo": "x"})], ["b", write({"Bo": "y"})]])
    assert columns_of(text, "Al", "Bo") == [("1", "x"), ("", "y")]


def test_decimal_commas_are_no_lists():
    assert columns_of("id;A;B\na;1,1;2,2\nb;3,3;1,1", "A") == [("1,1",), ("3,3",)]


def task(number, *results):
    annotations = [
        {"id": 9, "completed_by": by, "was_cancelled": by == 3, "result": result}
        for by, result in enumerate(results, 1)
    ]
    predictions = [{"result": [{"from_name": "tone", "value": {"choices": ["model"]}}]}]
    data = {"image": f"/data/upload/4/0617c7e8-leaf-{number}.jpg"}
    return {"id": number, "data": data, "annotations": annotations, "predictions": predictions}


def answer(name, **value):
    return {"from_name": name, "to_name": "image", "value": value}


SPAN = answer("names", start=0, end=4, labels=["PERSON"])


def test_label_studio():
    results = [[answer("tone", choices=[tone]), answer("stars", rating=4), SPAN] for tone in "abc"]
    text = json.dumps([task(1, *results), task(2, *results[:2])])
    assert columns_of(text, "data.image", "completed_by", "tone", "stars") == [
        (f"leaf-{number}.jpg", by, tone, "4") for number in (1, 2) for by, tone in ("1a", "2b")
    ]
    assert [note.message.say() for note in grid_of(text).notes] == [
        "1 row was left out, because Label Studio marks it as no rating: was_cancelled = True.",
        "Spans are no ratings of a whole subject, and were left out: names.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([task(at, [SPAN], [SPAN, SPAN]) for at in range(3)]),
        lines({"id": at, "text": "Ann is in", "label": [[0, 3, "PERSON"]]} for at in range(4)),
        lines(
            {
                "_input_hash": at,
                "_view_id": "ner_manual",
                "answer": verdict,
                "spans": [{"start": 0, "end": 3}],
            }
            for at, verdict in enumerate(["accept", "reject"] * 3)
        ),
        delimited(
            [
                ["id", "annotator", "label"],
                *([at // 2, at % 2, '[{"end": 3, "start": 0}]'] for at in range(6)),
            ]
        ),
    ],
)
def test_spans_are_no_ratings(text):
    assert "seems to hold spans" in str(grid_of(text).problem)


def test_reject_is_a_rating_only_in_prodigys_binary_view():
    binary = [{"_input_hash": 1, "_annotator_id": "a", "answer": it} for it in ("accept", "reject", "ignore")]
    assert columns_of(lines(binary), "answer") == [("accept",), ("reject",)]
    choice = [record | {"accept": ["X"], "options": [{"id": "X"}, {"id": "Y"}]} for record in binary]
    assert columns_of(lines(choice), "accept") == [("X",)]


@pytest.mark.parametrize(
    "responses",
    [
        {
            name: [{"value": f"{name} {by}", "user_id": by} for by in order]
            for name, order in (("p", "ab"), ("q", "ba"))
        },
        [
            {"user_id": by, "status": status, "values": {name: {"value": f"{name} {by}"} for name in "pq"}}
            for by, status in (("a", "submitted"), ("b", "submitted"), ("c", "discarded"))
        ],
    ],
)
def test_argilla(responses):
    record = {
        "id": "r",
        "fields": {"text": "t"},
        "suggestions": {"p": {"value": "model"}},
        "responses": responses,
    }
    assert columns_of(json.dumps([record]), "user_id", "p", "q") == [("a", "p a", "q a"), ("b", "p b", "q b")]


def test_qualtrics():
    rows = [
        ["StartDate", "Status", "ResponseId", "Q1", "clip2"],
        ["Start Date", "Response Type", "Response ID", "Rate clip 1", "Rate it"],
        ['{"ImportId":"startDate"}'] * 5,
        ["2026-02-02", "Survey Preview", "R_1", "x", "x"],
        ["2026-02-03", "IP Address", "R_2", "y", "z"],
    ]
    assert columns_of(delimited(rows), "Rate clip 1", "clip2") == [("y", "z")]
    assert grid_of(delimited(rows)).lines.tolist() == [1, 5]


def test_rayyans_decisions_become_columns():
    notes = [
        'RAYYAN-INCLUSION: {"Bo"=>"Maybe", "Al"=>"Included"} | RAYYAN-LABELS: a',
        "",
        'x | RAYYAN-INCLUSION: {"Al"=>"Excluded"}',
    ]
    text = delimited([["key", "notes"], *enumerate(notes)])
    assert columns_of(text, "Al", "Bo") == [("Included", "Maybe"), ("", ""), ("Excluded", "")]


def test_a_field_has_a_role_only_among_its_tools_other_fields():
    headers = ["HITId", "Title", "WorkerId", "Input.text", "Answer.tone"]
    assert field_roles(headers) == ["subject", "ignored", "rater", "subject", "rating"]
    assert field_roles(["id", "Title", "Status", "annotator"]) == [None] * 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(RECORDS)[:-30], "cut off"),
        (lines(RECORDS)[:-9], "cut off"),
        (lines(RECORDS).replace('"y"', "y"), "damaged at line 2"),
        (json.dumps(RECORDS)[:-1] + ",]", "damaged at line 1"),
        ("[" * 100_000, "nested more than"),
        ('{"a":' * 100_000, "nested more than"),
        ('[{"a":' * 20 + "1" + "}]" * 20, "nested more than"),
        (json.dumps(RECORDS * 50_000), "limit of 1,000,000 values"),
    ],
    ids=range(8),
)
def test_json_that_cannot_be_read(monkeypatch, text, message):
    monkeypatch.setattr(limits, "LIMITS", LIMITS._replace(json_values=1_000_000))
    with pytest.raises(InputError, match=message):
        grid_of(text)
