"""Ordinary tables: every form that the tests know, and codebooks."""

from functools import partial
from random import Random

from tests.reading.forms import FORMS
from tests.reading.studies import Study
from tools.bench.reading.judging import Case, Kinds
from tools.bench.reading.studies import Words, codebook, draw, language, one, shuffled, text_of

_WITHOUT_RATERS = ("counts", "pivot", "without_raters", "tallied")


def _in_form(name: str, random: Random) -> Case:
    study = draw(random, language(random))
    return Case(
        FORMS[name](study), [study.triples()], names_raters=not any(it in name for it in _WITHOUT_RATERS)
    )


KINDS = Kinds({name: partial(_in_form, name) for name in FORMS})


def wide(random: Random, words: Words, study: Study) -> Case:
    return Case(text_of(random, study.table(one(random, words.subject))), [study.triples()])


def long(random: Random, words: Words, triples: list[list[str]]) -> str:
    header, order = [one(random, it) for it in words[:3]], random.choice([(0, 1, 2), (0, 1, 2), (1, 0, 2)])
    rows = random.choice([triples, sorted(triples, key=lambda it: it[1]), shuffled(random, triples)])
    return text_of(random, [[row[at] for at in order] for row in [header, *rows]])


def in_columns(random: Random, words: Words, book: dict[str, Study]) -> Case:
    first = next(iter(book.values()))
    form = one(random, "{0}_{1},{1}_{0},{0} {1},{1} - {0},{0}.{1}")
    columns = [(name, at) for name in book for at in range(len(first.raters))]
    if random.random() < 0.5:
        columns.sort(key=lambda column: column[1])
    header = [one(random, words.subject), *(form.format(name, first.raters[at]) for name, at in columns)]
    rows = [
        [it, *(book[name].ratings[row][at] for name, at in columns)] for row, it in enumerate(first.subjects)
    ]
    return Case(text_of(random, [header, *rows]), [study.triples() for study in book.values()])


def rows_of_coder(book: dict[str, Study], coder: int) -> list[list[str]]:
    subjects = next(iter(book.values())).subjects
    return [
        [name, *(study.ratings[row][coder] for study in book.values())] for row, name in enumerate(subjects)
    ]


def in_rows(random: Random, words: Words, book: dict[str, Study]) -> Case:
    coders = next(iter(book.values())).raters
    rows = [
        [name, coder, *labels] for at, coder in enumerate(coders) for name, *labels in rows_of_coder(book, at)
    ]
    header = [one(random, words.subject), one(random, words.rater), *book]
    return Case(text_of(random, [header, *rows]), [study.triples() for study in book.values()])


@KINDS.add
def wide_with_gaps(random: Random) -> Case:
    return wide(random, words := language(random), draw(random, words, gaps=True))


@KINDS.add
def long_with_gaps(random: Random) -> Case:
    triples = draw(random, words := language(random), gaps=True).triples()
    return Case(long(random, words, triples), [triples])


@KINDS.add
def measurements(random: Random) -> Case:
    study = draw(random, words := language(random))
    decimals, noise = random.choice([0, 1, 2]), random.uniform(2, 10)
    truths = [random.gauss(60, 15) for _subject in study.subjects]
    scores = [[f"{round(random.gauss(it, noise), decimals):g}" for _rater in study.raters] for it in truths]
    return wide(random, words, study._replace(ratings=scores))


@KINDS.add
def codebook_in_columns(random: Random) -> Case:
    return in_columns(random, words := language(random), codebook(random, words))


@KINDS.add
def codebook_in_rows(random: Random) -> Case:
    return in_rows(random, words := language(random), codebook(random, words))
