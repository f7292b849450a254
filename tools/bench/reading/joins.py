"""Several files or sheets, which must be put together on what names the subject."""

from random import Random

from tools.bench.reading.judging import Case, Kinds
from tools.bench.reading.ordinary import rows_of_coder
from tools.bench.reading.studies import (
    again,
    codebook,
    csv_file,
    digits,
    draw,
    language,
    moment,
    one,
    sentences,
    shuffled,
    some,
    workbook,
)

KINDS = Kinds()


@KINDS.add
def running_numbers(random: Random) -> Case:
    words = language(random)
    book = codebook(random, words, some(random, words.variables, random.randint(1, 3)))
    first = next(iter(book.values()))
    form = one(random, "{},p{},doc_{}")
    first.subjects[:] = map(form.format, random.sample(range(1000, 9999), len(first.subjects)))
    header = [
        one(random, "No,Nr,#,Lp.,N,row"),
        one(random, f"post_id,{words.subject}".replace(",Nr", "")),
        *book,
    ]
    files = [
        csv_file(
            coder,
            [
                header,
                *([at, *row] for at, row in enumerate(shuffled(random, rows_of_coder(book, number)), 1)),
            ],
        )
        for number, coder in enumerate(first.raters)
    ]
    return Case(files, [study.triples() for study in book.values()])


def _projects(random: Random, *, images: bool) -> Case:
    """Each annotator's own Label Studio project, which numbers the subjects in the order of their upload."""
    study = draw(random, language(random))
    texts, alone = sentences(random, len(study.subjects)), random.random() < 0.5
    header = [
        "annotation_id",
        "annotator",
        "choice",
        "created_at",
        "id",
        "image" if images else "text",
        "lead_time",
    ]
    files = []
    for rater in range(len(study.raters)):
        first = 1 if alone else 1 + rater * len(texts)
        rows = [
            [
                first + number,
                1 if alone else rater + 1,
                study.ratings[at][rater],
                moment(random),
                first + number,
                f"/data/upload/{rater + 1}/{digits(random, 8)}-photo_{at}.jpg" if images else texts[at],
                round(random.uniform(1, 30), 3),
            ]
            for number, at in enumerate(shuffled(random, range(len(texts))))
        ]
        files.append(csv_file(f"project-{rater + 1}-at-{digits(random, 8)}", [header, *rows]))
    return Case(files, [study.triples()])


@KINDS.add
def annotation_ids(random: Random) -> Case:
    return _projects(random, images=False)


@KINDS.add
def upload_hashes(random: Random) -> Case:
    return _projects(random, images=True)


@KINDS.add
def practice_sheet(random: Random) -> Case:
    book = codebook(
        random, words := language(random), subjects=random.randint(20, 40), raters=random.randint(2, 3)
    )
    first = next(iter(book.values()))
    header = [one(random, words.subject), *book]
    trial, real = random.choice(
        [("Practice", "Coding"), ("Training", "Data"), ("Prova", "Codifica"), ("Pilot", "Main")]
    )
    examples = [
        [f"ex{at}", *(random.choice(it.labels) for it in book.values())]
        for at in range(random.randint(5, 10))
    ]
    files = [
        workbook(coder, {trial: [header, *examples], real: [header, *rows_of_coder(book, at)]})
        for at, coder in enumerate(first.raters)
    ]
    return Case(files, [study.triples() for study in book.values()])


@KINDS.add
def rounds_in_sheets(random: Random) -> Case:
    first = draw(random, words := language(random), subjects=20)
    rounds = [first, again(random, words, first, first.labels)]
    name, corner = one(random, "Round {},Time {},T{},Session {},Runda {},Week {}"), one(random, words.subject)
    sheets = {name.format(number): study.table(corner) for number, study in enumerate(rounds, 1)}
    return Case([workbook("ratings", sheets)], [study.triples() for study in rounds])


@KINDS.add
def coders_in_sheets(random: Random) -> Case:
    book = codebook(random, words := language(random), subjects=20)
    header, coders = [one(random, words.subject), *book], next(iter(book.values())).raters
    sheets = {coder: [header, *shuffled(random, rows_of_coder(book, at))] for at, coder in enumerate(coders)}
    notes = {"Instructions": [["Code every unit."], ["Leave a cell empty if in doubt."]]}
    return Case([workbook("coding", notes | sheets)], [study.triples() for study in book.values()])
