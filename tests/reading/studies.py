"""Simulated studies, and the check that a reading gives one back."""

import csv
import io
import random
from collections import Counter
from typing import NamedTuple

from pycore.reading import ReadingOptions, read
from pycore.reading.results import Question

LABEL_SETS = {
    "words": ["thought", "emotion", "action"],
    "polish": ["myśl", "emocja", "działanie", "żart"],
    "phrases": ["very good", "good", "not so good", "bad"],
    "yes_no": ["yes", "no"],
    "binary": ["0", "1"],
    "likert": ["1", "2", "3", "4", "5"],
    "from_zero": ["0", "1", "2", "3"],
    "letters": ["A", "B", "C"],
}
PEOPLE = ["Anna", "Bruno", "Celina", "Dario", "Ewa", "Franz", "Gosia", "Hugo", "Ines", "Jan", "Kasia", "Luca"]


class Study(NamedTuple):
    subjects: list[str]
    raters: list[str]
    #: One list of labels for each subject, with "" for a missing rating.
    ratings: list[list[str]]
    labels: list[str]

    def rows(self):
        return [[subject, *row] for subject, row in zip(self.subjects, self.ratings, strict=True)]

    def table(self, corner="Subject"):
        return [[corner, *self.raters], *self.rows()]

    def triples(self):
        return [
            [subject, rater, label]
            for subject, row in zip(self.subjects, self.ratings, strict=True)
            for rater, label in zip(self.raters, row, strict=True)
            if label
        ]

    def counts(self):
        return [[row.count(label) for label in self.labels] for row in self.ratings]

    def tallies(self):
        return [Counter(filter(None, row)) for row in self.ratings]


def simulate(
    subjects=24, raters=4, labels="words", *, seed=0, skill=0.7, missing=0.0, people=False, numbered=False
):
    generator = random.Random(seed)
    labels = LABEL_SETS.get(labels) if isinstance(labels, str) else labels

    def rate(truth):
        label = truth if generator.random() < skill else generator.choice(labels)
        return "" if generator.random() < missing else label

    truths = [generator.choice(labels) for _ in range(subjects)]
    return Study(
        [f"{'' if numbered else 's'}{number}" for number in range(1, subjects + 1)],
        PEOPLE[:raters] if people else [f"Rater {number}" for number in range(1, raters + 1)],
        [[rate(truth) for _ in range(raters)] for truth in truths],
        labels,
    )


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def tallies_of(ratings):
    tallies = [Counter() for _ in ratings.subjects]
    counts = [1] * len(ratings.subject) if ratings.count is None else ratings.count.tolist()
    for subject, category, count in zip(
        ratings.subject.tolist(), ratings.category.tolist(), counts, strict=True
    ):
        tallies[subject][ratings.categories[category]] += int(count)
    return tallies


def unordered(tallies):
    return sorted(sorted(tally.items()) for tally in tallies if tally)


def problem_of(reading):
    return reading.problem or next((it.problem for it in reading.variables if it.problem), None)


def only_ratings(source, **options):
    """The ratings of a table that must read as one variable without a problem."""
    reading = read(source, ReadingOptions(**options))
    assert problem_of(reading) is None
    (variable,) = reading.variables
    return variable.ratings


def said(reading):
    notes = [*reading.notes, *(note for variable in reading.variables for note in variable.notes)]
    return " ".join(note.message.say() for note in notes)


def triples_of(ratings):
    """Which rater gave which subject which label, sorted. Counts name no rater."""
    raters = (
        [""] * len(ratings.subject) if ratings.rater is None else [ratings.raters[at] for at in ratings.rater]
    )
    counts = [1] * len(raters) if ratings.count is None else ratings.count.tolist()
    entries = zip(ratings.subject.tolist(), raters, ratings.category.tolist(), counts, strict=True)
    return sorted(
        [ratings.subjects[s], rater, ratings.categories[c]]
        for s, rater, c, n in entries
        for _ in range(int(n))
    )


def answered(source, words):
    """The reading after the choice with these words has answered the table's question."""
    question = problem_of(read(source))
    assert isinstance(question, Question)
    assert len(question.choices) <= 5
    (choice,) = (it for it in question.choices if words in it.label.say())
    reading = read(source, ReadingOptions(**choice.settings))
    assert problem_of(reading) is None
    return reading
