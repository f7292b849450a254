"""Whether a reading says which rater gave which subject which label."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from pycore.common.errors import InputError
from pycore.common.ratings import Ratings
from pycore.reading import read
from pycore.study.settings import checked
from pycore.study.study import Study

Verdict = Literal["right", "asked", "refused", "wrong"]
#: Ratings as subject, rater and label.
Triples = Sequence[Sequence[Any]]

MOST_CHOICES, MOST_QUESTIONS = 5, 2


class Case(NamedTuple):
    source: Any
    #: The ratings of each variable, or of each occasion.
    truth: Sequence[Triples] = ()
    #: Where no result is right, a pattern that the message must match.
    refusal: str | None = None
    names_raters: bool = True
    settings: Mapping[str, Any] = {}


class Kinds(dict[str, Callable[[Random], Case]]):
    """Functions that make a case of one kind, under their names."""

    def add(self, make: Callable[[Random], Case]) -> Callable[[Random], Case]:
        self[make.__name__] = make
        return make


def judge(case: Case, questions: int = MOST_QUESTIONS) -> tuple[Verdict, str]:
    """A question counts as asked only if the truth lies behind one of its choices."""
    settings = checked(case.settings)
    try:
        study = Study(read(case.source, settings.reading), settings)
        problems = [study.reading.problem, *map(study.problem_of, study.reading.variables)]
    except InputError as error:
        problems = [error]
    except Exception as error:
        return "wrong", f"crashed: {error!r}"
    if problem := next(filter(None, problems), None):
        if case.refusal and re.search(case.refusal, str(problem), re.IGNORECASE):
            return "right", ""
        detail = f"{problem} {[dict(choice.settings) for choice in problem.choices]}"
        for choice in problem.choices if questions and len(problem.choices) <= MOST_CHOICES else ():
            answered = case._replace(settings={**case.settings, **choice.settings})
            if judge(answered, questions - 1)[0] in ("right", "asked"):
                return "asked", detail
        return "refused", detail
    found = [part for it in study.reading.variables if it.ratings for part in _parts(it.ratings)]
    patterns = [sorted(_pattern(it, case.names_raters) for it in side) for side in (found, case.truth)]
    if patterns[0] == patterns[1]:
        return "right", ""
    return "wrong", f"read {_sizes(found)}, but the truth is {case.refusal or _sizes(case.truth)}"


def _parts(ratings: Ratings) -> Iterator[Triples]:
    for part in [ratings.select(occasion=name) for name in ratings.occasions or ()] or [ratings]:
        labels: Sequence[object] = part.categories
        if part.sets:
            labels = [sorted(part.sets.labels[at] for at in members) for members in part.sets.members]
        raters = [None] * len(part.subject) if part.rater is None else part.rater.tolist()
        counts = [1] * len(part.subject) if part.count is None else part.count.tolist()
        entries = zip(part.subject.tolist(), raters, part.category.tolist(), counts, strict=True)
        yield [
            (subject, rater, labels[at]) for subject, rater, at, count in entries for _ in range(int(count))
        ]


def _pattern(triples: Triples, with_raters: bool) -> list[int]:
    """Equal for the same ratings under other names: a rater is known by which subjects got which labels."""
    ratings = [
        (subject, rater if with_raters else None, str(label).lower()) for subject, rater, label in triples
    ]
    subjects = _digests((subject, label) for subject, _rater, label in ratings)
    raters = _digests((rater, (subjects[subject], label)) for subject, rater, label in ratings)
    return sorted(_digests((subject, (raters[rater], label)) for subject, rater, label in ratings).values())


def _digests(pairs: Iterable[tuple[object, Any]]) -> dict[object, int]:
    values = defaultdict(list)
    for key, value in pairs:
        values[key].append(value)
    return {key: hash(tuple(sorted(found))) for key, found in values.items()}


def _sizes(parts: Sequence[Triples]) -> str:
    def size(triples: Triples) -> str:
        subjects, raters, labels = (len({str(it[at]) for it in triples}) for at in range(3))
        return f"{len(triples)} ratings of {subjects} subjects by {raters} raters with {labels} labels"

    return "; ".join(map(size, parts[:4])) + (f"; in all {len(parts)} variables" if len(parts) > 4 else "")
