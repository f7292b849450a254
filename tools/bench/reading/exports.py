"""The exports of annotation, crowd and survey tools."""

import json
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from pycore.reading import File
from tests.reading.studies import Study, delimited
from tools.bench.reading.judging import Case, Kinds
from tools.bench.reading.studies import (
    LANGUAGES,
    Rows,
    codebook,
    digits,
    draw,
    language,
    moment,
    one,
    sentences,
    shuffled,
    word_labels,
)

KINDS = Kinds()
Records = list[dict[str, Any]]


def _study(random: Random) -> Study:
    """One whose subjects are texts."""
    study = draw(random, words := language(random), word_labels(random, words), gaps=True)
    return study._replace(subjects=sentences(random, len(study.subjects)))


def _annotations(study: Study) -> Iterator[tuple[int, str, int, str]]:
    """Each subject's number and text, with a rater's number and label."""
    for number, (text, row) in enumerate(zip(study.subjects, study.ratings, strict=True), 1):
        yield from ((number, text, rater, label) for rater, label in enumerate(row, 1) if label)


def _lines(records: Records) -> str:
    return "\n".join(map(json.dumps, records))


def _table(records: Records) -> str:
    text: str = delimited([list(records[0]), *(record.values() for record in records)])
    return text


def _crowd(random: Random, study: Study) -> list[list[str]]:
    """For each subject, the workers who took it."""
    workers = [
        str(random.randint(10**7, 10**8)) for _worker in range(len(study.raters) + random.randint(0, 15))
    ]
    return [random.sample(workers, len(study.raters)) for _subject in study.subjects]


@KINDS.add
def label_studio_flat(random: Random) -> Case:
    study, field = _study(random), one(random, "sentiment,choice,label,intent")
    records = [
        {"annotation_id": at, "annotator": rater, "created_at": moment(random), "id": number}
        | {"lead_time": round(random.uniform(1, 30), 3), field: label, "text": text}
        for at, (number, text, rater, label) in enumerate(_annotations(study), 1)
    ]
    return Case(_table(records) if random.random() < 0.5 else json.dumps(records), [study.triples()])


def _tasks(random: Random, study: Study, *, spans: bool) -> str:
    def annotation(rater: int, label: str) -> dict[str, Any]:
        value = (
            {"start": 0, "end": 7, "labels": [label]} if spans else {"choices": [label or study.labels[0]]}
        )
        result = [{"id": digits(random, 10), "from_name": "topic", "to_name": "text", "value": value}]
        marks = {"was_cancelled": not label, "ground_truth": False, "lead_time": random.random()}
        return {"id": random.getrandbits(24), "completed_by": rater, "result": result, **marks}

    return json.dumps(
        [
            {
                "id": number,
                "annotations": [annotation(*it) for it in enumerate(row, 1)],
                "data": {"text": text},
            }
            | {"predictions": [annotation(9, study.labels[0])], "project": 3}
            for number, (text, *row) in enumerate(study.rows(), 1)
        ]
    )


@KINDS.add
def label_studio_json(random: Random) -> Case:
    return Case(_tasks(random, study := _study(random), spans=False), [study.triples()])


@KINDS.add
def spans(random: Random) -> Case:
    return Case(_tasks(random, _study(random), spans=True), refusal=r"\bspans\b")


@KINDS.add
def prodigy(random: Random) -> Case:
    study, binary = _study(random), random.random() < 0.5
    if binary:
        ratings = [
            [it and ("accept" if it == study.labels[0] else "reject") for it in row] for row in study.ratings
        ]
        study = study._replace(ratings=ratings)
    records = []
    for text, *row in study.rows():
        task = {"text": text, "_input_hash": random.getrandbits(31), "_task_hash": -random.getrandbits(31)}
        for rater, label in zip(study.raters, row, strict=True):
            choice = {"options": [{"id": it} for it in study.labels], "accept": [label or study.labels[0]]}
            view = {"label": "RELEVANT"} if binary else choice
            answer = (label if binary else "accept") if label else "ignore"
            records.append(task | view | {"answer": answer, "_annotator_id": rater, "_session_id": rater})
    return Case(_lines(shuffled(random, records)), [study.triples()])


@KINDS.add
def doccano(random: Random) -> Case:
    study, apart = _study(random), random.choice([0, 1000])
    files = []
    for at, rater in enumerate(study.raters):
        records = [
            {"id": number + at * apart, "text": text, "label": [row[at]] if row[at] else [], "Comments": []}
            for number, (text, *row) in enumerate(study.rows(), 1)
        ]
        files.append(File(f"{rater}.jsonl", _lines(records).encode()))
    return Case(files, [study.triples()])


@KINDS.add
def argilla(random: Random) -> Case:
    study = _study(random)
    users = [digits(random, 32) for _rater in study.raters]
    records = [
        {
            "id": digits(random, 32),
            "fields": {"text": text},
            "suggestions": {"label": {"value": random.choice(study.labels), "score": random.random()}},
            "responses": {
                "label": [{"value": it, "user_id": by} for by, it in zip(users, row, strict=True) if it]
            },
            "status": "completed",
        }
        for text, *row in study.rows()
    ]
    return Case(json.dumps(records), [study.triples()])


@KINDS.add
def plain_records(random: Random) -> Case:
    study = draw(random, words := language(random), gaps=True)
    subject, rater, label = (one(random, it).lower() for it in words[:3])
    rated = [
        (name, {by: it for by, it in zip(study.raters, row, strict=True) if it})
        for name, *row in study.rows()
    ]
    shapes: list[Records] = [
        [dict(zip((subject, rater, label), it, strict=True)) for it in study.triples()],
        [{subject: name, "labels": labels} for name, labels in rated],
        [
            {subject: name, "annotations": [{rater: by, label: it} for by, it in labels.items()]}
            for name, labels in rated
        ],
    ]
    records = random.choice(shapes)
    return Case(random.choice([_lines(records), json.dumps(records)]), [study.triples()])


@KINDS.add
def lists_of_labels(random: Random) -> Case:
    study = draw(random, LANGUAGES[0], raters=random.randint(3, 6))
    field, gold = one(random, "annotator_labels,labels,votes,ratings"), one(random, "gold_label,majority")
    records = [
        {"id": name, "text": text, field: row, gold: Counter(row).most_common(1)[0][0]}
        for (name, *row), text in zip(study.rows(), sentences(random, len(study.subjects)), strict=True)
    ]
    return Case(_lines(records), [study.triples()], names_raters=False)


@KINDS.add
def mechanical_turk_batches(random: Random) -> Case:
    size = random.randint(2, 5)
    study = draw(random, LANGUAGES[0], subjects=size * random.randint(5, 15), raters=random.randint(3, 5))
    texts, form = sentences(random, len(study.subjects)), one(random, "{}{},{}_{}")
    records, truth = [], []
    for first, workers in list(enumerate(_crowd(random, study)))[::size]:
        hit, items = digits(random, 30).upper(), list(enumerate(range(first, first + size), 1))
        for rater, worker in enumerate(workers):
            records.append(
                {
                    "HITId": hit,
                    "Reward": "$0.05",
                    "MaxAssignments": len(workers),
                    "AssignmentId": digits(random, 30),
                }
                | {
                    "WorkerId": f"A{worker}",
                    "AssignmentStatus": "Approved",
                    "WorkTimeInSeconds": random.randint(9, 99),
                }
                | {form.format("Input.text", number): texts[at] for number, at in items}
                | {form.format("Answer.label", number): study.ratings[at][rater] for number, at in items}
            )
            truth += [[at, worker, study.ratings[at][rater]] for _number, at in items]
    return Case(_table(records), [truth])


@KINDS.add
def crowdflower(random: Random) -> Case:
    study, field = _study(random), one(random, "sentiment,relevance,category")
    crowd = _crowd(random, study)
    records = [
        {"_unit_id": 7000 + number, "_created_at": moment(random), "_id": 90_000 + at, "_tainted": "false"}
        | {"_trust": round(random.random(), 2), "_worker_id": crowd[number - 1][rater - 1]}
        | {
            "_country": one(random, "GBR,USA"),
            field: label,
            f"{field}_gold": "",
            "batch": number % 3,
            "text": text,
        }
        for at, (number, text, rater, label) in enumerate(_annotations(study))
    ]
    return Case(_table(records), [[[it["_unit_id"], it["_worker_id"], it[field]] for it in records]])


def _survey(random: Random, form: str) -> tuple[list[str], Rows, list[str], Case]:
    """Questions about several subjects, each rater's answers, the raters, and a case without its source."""
    size = {"subjects": random.randint(6, 20), "raters": random.randint(3, 10)}
    book = codebook(random, LANGUAGES[0], ["clarity", "tone", "risk"][: random.randint(1, 3)], **size)
    columns = [(name, at) for name in book for at in range(size["subjects"])]
    if random.random() < 0.5:
        columns.sort(key=lambda column: column[1])
    answers = [[book[name].ratings[at][rater] for name, at in columns] for rater in range(size["raters"])]
    questions = [form.format(name, at + 1) for name, at in columns]
    return questions, answers, book["clarity"].raters, Case(None, [it.triples() for it in book.values()])


@KINDS.add
def google_forms(random: Random) -> Case:
    questions, answers, raters, case = _survey(random, one(random, "{} [Clip {}],Text {1}: how is its {0}?"))
    rows = [[moment(random), rater, *row] for rater, row in zip(raters, answers, strict=True)]
    return case._replace(
        source=delimited([["Timestamp", one(random, "Username,Your name"), *questions], *rows])
    )


@KINDS.add
def qualtrics_with_previews(random: Random) -> Case:
    questions, answers, _raters, case = _survey(random, "Please judge the {} - Item {}")
    names = ["StartDate", "Status", "Progress", "ResponseId", *(f"Q{at + 1}" for at in range(len(questions)))]
    wording = ["Start Date", "Response Type", "Progress", "Response ID", *questions]
    responses = [("Survey Preview", answers[0]), *(("IP Address", row) for row in answers)]
    rows = [[moment(random), status, 100, f"R_{digits(random, 15)}", *row] for status, row in responses]
    return case._replace(
        source=delimited([names, wording, [json.dumps({"ImportId": it}) for it in names], *rows])
    )


@KINDS.add
def redcap_vignettes(random: Random) -> Case:
    questions, answers, _raters, case = _survey(random, one(random, "vig{1}_{0},{0}_{1},case{1}_{0}"))
    header = ["record_id", "survey_timestamp", "years_in_practice", *questions, "survey_complete"]
    rows = [[at, moment(random), random.randint(1, 30), *row, 2] for at, row in enumerate(answers, 1)]
    return case._replace(source=delimited([header, *rows]))


@KINDS.add
def rayyan(random: Random) -> Case:
    study = draw(
        random, LANGUAGES[0], ["Included", "Excluded", "Maybe"], raters=random.randint(2, 3), gaps=True
    )
    records = []
    for at, (title, row) in enumerate(
        zip(sentences(random, len(study.subjects)), study.ratings, strict=True)
    ):
        decisions = ", ".join(f'"{by}"=>"{it}"' for by, it in zip(study.raters, row, strict=True) if it)
        facts = {
            "year": random.randint(2010, 2025),
            "month": random.randint(1, 3),
            "authors": f"Author{at}, A.",
        }
        records.append(
            {
                "key": f"rayyan-{500 + at}",
                "title": title,
                **facts,
                "notes": f"RAYYAN-INCLUSION: {{{decisions}}}",
            }
        )
    return Case(_table(records), [study.triples()])
