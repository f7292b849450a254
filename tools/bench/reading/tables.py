"""Tables in which a rater, a variable or a subject looks like something else, or the other way round."""

from collections import Counter
from collections.abc import Callable
from random import Random

from tests.reading.studies import Study
from tools.bench.reading.judging import Case, Kinds
from tools.bench.reading.ordinary import in_columns, in_rows, long, wide
from tools.bench.reading.studies import (
    LANGUAGES,
    Words,
    codebook,
    draw,
    language,
    one,
    sentences,
    shuffled,
    some,
    text_of,
    word_labels,
)

KINDS = Kinds()
_ENGLISH = LANGUAGES[0]
_ODD_NAMES = (
    "Ms Smith,Mr Jones,Mrs Patel,Dr Lee,Mr Young",
    "SD,JB,KL,MS,RT,AM,SE",
    "Dr Gold,Dr Brown,Dr Rossi,Dr Weber,Dr Mean",
    "Site 1 reader,Site 2 reader,Central reader A,Central reader B",
    "Marie N,Marie B,Tom K,Sam T",
    "Max,Min,Ida,Tim,Nora",
    "Senior,Junior,Resident,Student,Nurse",
    "Human,GPT-4,Claude,Llama,Expert",
)


def _panel(random: Random, words: Words, labels: str = "", least: int = 3) -> Study:
    return draw(random, words, labels.split(",") if labels else (), raters=random.randint(least, 7))


def _with_odd_rater(
    random: Random, words: Words, study: Study, rate: Callable[[str, list[str]], str]
) -> Case:
    """`rate` is given the rater's own label and the others'."""
    at = random.choice([-1, random.randrange(len(study.raters))]) % len(study.raters)
    for row in study.ratings:
        row[at] = rate(row[at], row[:at] + row[at + 1 :])
    return wide(random, words, study)


def _with_column(random: Random, words: Words, study: Study, name: str, cells: list[str], place: int) -> Case:
    rows = study.table(one(random, words.subject))
    for row, cell in zip(rows, [name, *cells], strict=True):
        row.insert(place, cell)
    return Case(text_of(random, rows), [study.triples()])


@KINDS.add
def constant_rater(random: Random) -> Case:
    study = _panel(random, words := language(random))
    label = random.choice(study.labels)
    return _with_odd_rater(random, words, study, lambda _own, _others: label)


@KINDS.add
def reversed_rater(random: Random) -> Case:
    study = _panel(random, words := language(random))
    return _with_odd_rater(
        random, words, study, lambda own, _others: study.labels[-1 - study.labels.index(own)]
    )


@KINDS.add
def delphi_dissenter(random: Random) -> Case:
    study = _panel(random, words := language(random), "7,8,9", least=5)
    return _with_odd_rater(random, words, study, lambda _own, _others: one(random, "1,2,3"))


@KINDS.add
def rater_also_unsure(random: Random) -> Case:
    study = _panel(random, words := language(random), "0,1")
    word, share = one(random, "unsure,unclear,maybe,forse,nie wiem"), random.uniform(0.1, 0.4)
    return _with_odd_rater(
        random, words, study, lambda own, _others: word if random.random() < share else own
    )


@KINDS.add
def very_accurate_rater(random: Random) -> Case:
    study = _panel(random, words := language(random), least=4)
    return _with_odd_rater(random, words, study, lambda _own, others: Counter(others).most_common(1)[0][0])


@KINDS.add
def odd_rater_names(random: Random) -> Case:
    names = some(random, random.choice(_ODD_NAMES), random.randint(3, 4))
    return wide(random, _ENGLISH, draw(random, _ENGLISH, raters=len(names))._replace(raters=names))


@KINDS.add
def odd_variable_names(random: Random) -> Case:
    names = some(
        random, "source,party_id,key_actor,social_media,no_source,time_frame,user_type,gender,tone", 4
    )
    return random.choice([in_columns, in_rows])(random, _ENGLISH, codebook(random, _ENGLISH, names))


@KINDS.add
def conditional_variable(random: Random) -> Case:
    book = codebook(random, words := language(random), subjects=(subjects := random.randint(30, 80)))
    for row in random.sample(list(book.values())[-1].ratings, subjects * 4 // 5):
        row[:] = [""] * len(row)
    return random.choice([in_columns, in_rows])(random, words, book)


@KINDS.add
def fact_in_the_raters_labels(random: Random) -> Case:
    study = _panel(random, _ENGLISH, random.choice(["0,1", "yes,no", "1,2"]), least=2)
    name = one(random, "Smoker,Ward,Sex,Diabetes,Inpatient,Female,Retweet,Native speaker,Treated")
    cells = [random.choice(study.labels) for _subject in study.subjects]
    return _with_column(random, _ENGLISH, study, name, cells, random.choice([1, 1, len(study.raters) + 1]))


@KINDS.add
def outcome_beside_raters(random: Random) -> Case:
    study = _panel(random, _ENGLISH)
    cells = [row.pop() for row in study.ratings]
    name = one(random, "Biopsy,Histology,Pathology,Culture,Gold standard,Truth,Final diagnosis,Outcome")
    return _with_column(
        random, _ENGLISH, study._replace(raters=study.raters[:-1]), name, cells, len(study.raters)
    )


@KINDS.add
def tie_breaker(random: Random) -> Case:
    study = draw(random, words := language(random), raters=3, subjects=random.randint(25, 100))
    cells = ["" if first == second else random.choice([first, second]) for first, second, _ in study.ratings]
    pair = study._replace(raters=study.raters[:2], ratings=[row[:2] for row in study.ratings])
    return _with_column(random, words, pair, one(random, f"{study.raters[2]},Third,Adjudicator"), cells, 3)


@KINDS.add
def counts_with_a_wrong_total(random: Random) -> Case:
    words = language(random)
    labels = word_labels(random, words)
    study = draw(
        random, words, labels, subjects=random.choice([3, 3, 4, 6, 10, 20]), raters=random.randint(3, 10)
    )
    counts = study.counts()
    random.choice(counts)[random.randrange(len(labels))] += random.choice([1, 1, 2])
    rows = [
        [one(random, words.subject), *labels],
        *([name, *it] for name, it in zip(study.subjects, counts, strict=True)),
    ]
    return Case(text_of(random, rows), refusal="counts add up to")


@KINDS.add
def sparse_counts(random: Random) -> Case:
    study = draw(random, _ENGLISH, [f"C{at}" for at in range(random.randint(20, 120))], subjects=60)
    rows = [
        ["id", *study.labels],
        *([name, *it] for name, it in zip(study.subjects, study.counts(), strict=True)),
    ]
    return Case(text_of(random, rows), [study.triples()], names_raters=False)


@KINDS.add
def rare_text_label(random: Random) -> Case:
    study = _panel(random, words := language(random), "1,2,3,4")
    row, word = random.choice(study.ratings), one(random, "mixed,other,unclear,altro,inne")
    for at in random.sample(range(len(row)), random.randint(1, len(row))):
        row[at] = word
    return wide(random, words, study)


@KINDS.add
def mistyped_first_row(random: Random) -> Case:
    study = _panel(random, _ENGLISH, random.choice(_ENGLISH.scales.split(";")[:2]))
    for at in random.sample(range(len(study.raters)), random.randint(1, 2)):
        label, cut = study.ratings[0][at], random.randint(1, 3)
        study.ratings[0][at] = label[:cut] + label[cut + 1 :]
    return Case(text_of(random, random.choice([study.rows(), study.ratings])), [study.triples()])


@KINDS.add
def misspelt_rater(random: Random) -> Case:
    study = draw(random, words := language(random))
    study = study._replace(
        raters=some(random, "Alessandra,Bartłomiej,Charlotte,Dimitri,Eleanor,Francesco", len(study.raters))
    )
    triples = study.triples()
    row = random.choice(triples)
    row[1] = row[1][:3] + row[1][4:]
    return Case(long(random, words, triples), [study.triples()])


@KINDS.add
def worker_first_triples(random: Random) -> Case:
    study = draw(random, _ENGLISH, subjects=random.randint(20, 100), raters=random.randint(3, 6))
    workers = [f"W{random.getrandbits(20):X}" for _worker in range(random.randint(8, 40))]
    triples = [
        [name, worker, label]
        for name, row in zip(study.subjects, study.ratings, strict=True)
        for worker, label in zip(random.sample(workers, len(row)), row, strict=True)
    ]
    rows = [[worker, name, label] for name, worker, label in triples]
    return Case(text_of(random, random.choice([sorted(rows), shuffled(random, rows)])), [triples])


@KINDS.add
def free_text(random: Random) -> Case:
    study = draw(random, words := language(random), subjects=random.randint(10, 40))
    texts = iter(sentences(random, len(study.triples())))
    study = study._replace(ratings=[[next(texts) for _label in row] for row in study.ratings])
    return wide(random, words, study)._replace(truth=(), refusal=r"\btext\b")


@KINDS.add
def one_rating_a_subject(random: Random) -> Case:
    study = draw(random, words := language(random))
    triples = [[name, random.choice(study.raters), first] for name, first, *_others in study.rows()]
    return Case(long(random, words, triples), refusal=r"\b(one|single|second|two) (rating|rater)")
