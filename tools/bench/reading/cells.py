"""Tables whose cells are not what they seem."""

import json
from random import Random
from typing import Any

from pycore.reading import File
from tests.reading.studies import Study, delimited
from tools.bench.reading.judging import Case, Kinds
from tools.bench.reading.ordinary import in_columns, long, wide
from tools.bench.reading.studies import (
    LANGUAGES,
    again,
    draw,
    language,
    one,
    sentences,
    shuffled,
    some,
    word_labels,
    workbook,
)

KINDS = Kinds()


def _with_marks(random: Random, study: Study, marks: str) -> Study:
    """Empties a few of the study's cells, and gives a copy that has marks there."""
    for row in random.sample(study.ratings, len(study.ratings) // 5):
        row[random.randrange(len(row))] = ""
    return study._replace(ratings=[[it or one(random, marks) for it in row] for row in study.ratings])


@KINDS.add
def row_typed_with_spaces(random: Random) -> Case:
    study = draw(random, words := language(random))
    lines = list(map("\t".join, study.table(one(random, words.subject))))
    at = random.randrange(1, len(lines))
    lines[at] = lines[at].replace("\t", " " * random.choice([1, 1, 4]))
    return Case("\n".join(lines), [study.triples()])


@KINDS.add
def stray_quote(random: Random) -> Case:
    study = draw(random, language(random))
    texts = sentences(random, len(study.subjects))
    first, second = sorted(random.sample(range(len(texts)), 2))
    texts[first], texts[second] = f'"{texts[first]}', texts[second] + random.choice(["", ' 24"'])
    rows = [
        [name, text, *row] for (name, *row), text in zip(study.table("id"), ["text", *texts], strict=True)
    ]
    return Case("\n".join(map("\t".join, rows)), [study.triples()])


@KINDS.add
def ids_of_sixteen_digits(random: Random) -> Case:
    study = draw(random, words := language(random), subjects=20)
    study = study._replace(subjects=[str(4100200300400500 + at) for at in range(20)])
    return Case(
        [workbook("ratings", {"Data": [[one(random, it) for it in words[:3]], *study.triples()]})],
        [study.triples()],
    )


@KINDS.add
def signs_in_utf_8(random: Random) -> Case:
    labels = random.choice(["✓,✗", "none,1 to 4,≥5", "👍,👎", "★,★★,★★★", "↑,→,↓", "<½,≥½", "+,−,±"])
    study = draw(random, LANGUAGES[0], labels.split(","))
    return Case([File("a.csv", delimited(study.table()).encode())], [study.triples()])


@KINDS.add
def windows_code_page(random: Random) -> Case:
    words, encoding = random.choice(
        [(LANGUAGES[2], "cp1250"), (LANGUAGES[1], "cp1252"), (LANGUAGES[3], "cp1252")]
    )
    study = draw(random, words, word_labels(random, words))
    content = delimited(study.table(one(random, words.subject)), ";").encode(encoding)
    return Case([File("a.csv", content)], [study.triples()], settings={"lang": one(random, "en,it,pl")})


@KINDS.add
def spreadsheet_errors(random: Random) -> Case:
    study = draw(random, words := language(random))
    marked = _with_marks(
        random, study, "#VALORE!,#ARG!,#N/D,Err:502,#WERT!,#BEZUG!,#NOME?,#DZIEL/0!,#¡VALOR!"
    )
    return wide(random, words, marked)._replace(truth=[study.triples()])


@KINDS.add
def code_among_words(random: Random) -> Case:
    study = draw(random, words := language(random), word_labels(random, words))
    return wide(random, words, _with_marks(random, study, one(random, "99,999,-99,-9")))._replace(
        truth=[study.triples()]
    )


@KINDS.add
def shared_missing_code(random: Random) -> Case:
    first = draw(random, words := language(random), ["1", "2", "3"])
    second = again(random, words, first, ["1", "2", "3", "4"])
    book = {"topic": _with_marks(random, first, "99"), "tone": _with_marks(random, second, "99,9")}
    settings = {"missing": "99", "variables": {"tone": {"missing": "9"}}}
    return in_columns(random, words, book)._replace(
        truth=[first.triples(), second.triples()], settings=settings
    )


@KINDS.add
def merged_rating(random: Random) -> Case:
    study = draw(random, words := language(random), subjects=20)
    at = random.randrange(20)
    study.ratings[at][1] = study.ratings[at][0]
    file = workbook(
        "ratings", {"Data": study.table(one(random, words.subject))}, merged=f"B{at + 2}:C{at + 2}"
    )
    return Case([file], [study.triples()])


@KINDS.add
def far_cell(random: Random) -> Case:
    study = draw(random, words := language(random), subjects=20)
    sheets = {"Data": study.table(one(random, words.subject))} | random.choice(
        [{}, {"Notes": [["In March"]]}]
    )
    return Case([workbook("ratings", sheets, far=one(random, "U1048576,XFD2000,AN65536"))], [study.triples()])


@KINDS.add
def sets_of_labels(random: Random) -> Case:
    words = language(random)
    codes = some(random, words.variables, random.randint(3, 5))
    study = draw(random, words, codes, subjects=random.randint(15, 60))
    more = again(random, words, study, [*codes, *[""] * 3])
    sets = [
        [shuffled(random, sorted({first, second} - {""})) for first, second in zip(*rows, strict=True)]
        for rows in zip(study.ratings, more.ratings, strict=True)
    ]
    truth: list[Any] = [
        [name, rater, sorted(labels)] for name, rater, labels in study._replace(ratings=sets).triples()
    ]
    if random.random() < 0.25:
        return Case(
            long(random, words, [[name, rater, it] for name, rater, labels in truth for it in labels]),
            [truth],
        )
    write = random.choice([*(mark.join for mark in ("; ", ", ", "|", " + ")), json.dumps])
    written = study._replace(ratings=[list(map(write, row)) for row in sets])
    return Case(
        random.choice([wide(random, words, written).source, long(random, words, written.triples())]), [truth]
    )
