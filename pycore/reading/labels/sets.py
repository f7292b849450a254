"""Ratings that are sets of labels. Each set that occurs is one category."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from pycore.common.messages import _
from pycore.common.ratings import Codes, Floats, LabelSets
from pycore.reading.labels.categories import Categories, categorize
from pycore.reading.labels.notes import as_missing
from pycore.reading.labels.options import LabelOptions
from pycore.reading.labels.spelling import fold
from pycore.reading.load.grid import Indices
from pycore.reading.results import Note
from pycore.reading.wording import listing

EMPTY_SET = "∅"
_NO_CODE = """∅, none, (none), no code, no codes, no label, none of these, none of the above, none apply,
    nessuno, nessuna, nessun codice, brak, żaden, żadna, żadne, brak kodu, keine, keiner, ninguno, ninguna,
    aucun, aucune"""
_NO_CODE_WORDS = frozenset(map(fold, _NO_CODE.split(",")))


class Sets(NamedTuple):
    #: The single labels, whose spellings are the parts of the cells.
    labels: Categories
    #: The places of each set's labels, ascending.
    members: list[tuple[int, ...]]
    #: For each spelling of a whole cell its set, or -1 where it means "no rating".
    of_spelling: Codes
    notes: list[Note]

    def names(self) -> list[str]:
        return set_names(self.labels.names, self.members)

    def name(self, at: int) -> str:
        return set_names(self.labels.names, [self.members[at]])[0]

    def label_sets(self) -> LabelSets:
        return LabelSets(tuple(self.labels.names), tuple(self.members))


def set_names(labels: Sequence[str], sets: Iterable[Iterable[int]]) -> list[str]:
    """Names that read back as the same sets, which are given as ascending places among the labels."""
    listed = ([labels[at] for at in members] for members in sets)
    if any(mark in label for label in labels for mark in ";|"):
        return [json.dumps(names, ensure_ascii=False) for names in listed]
    return ["; ".join(names) or EMPTY_SET for names in listed]


def sets_of(spellings: Sequence[str], parts: list[list[str]], uses: Floats, options: LabelOptions) -> Sets:
    """`parts` holds each spelling's labels. A spelling without any says that no code applies."""
    place: dict[str, int] = defaultdict(count().__next__)
    part = np.fromiter(map(place.__getitem__, chain.from_iterable(parts)), np.int32)
    lengths = list(map(len, parts))
    told = set(map(fold, (*options.keep, *options.missing, *options.rename)))
    no_code = [text for text in place if fold(text) in _NO_CODE_WORDS - told]
    part_uses = np.bincount(part, np.repeat(uses, lengths), len(place)).astype(np.float64)
    labels = categorize(["" if text in no_code else text for text in place], part_uses, options)
    label_of = dict(zip(place, labels.of_spelling.tolist(), strict=True))
    missing = set(map(fold, options.missing))

    numbers: dict[tuple[int, ...], int] = defaultdict(count().__next__)
    of_spelling = np.full(len(parts), -1, np.int32)
    for at, texts in enumerate(parts):
        members = tuple(sorted(set(map(label_of.__getitem__, texts)) - {-1}))
        if members or (
            any(text in no_code for text in texts) if texts else fold(spellings[at]) not in missing
        ):
            of_spelling[at] = numbers[members]
    empty = [it for it, texts in zip(spellings, parts, strict=True) if not texts and fold(it) not in missing]
    return Sets(labels, list(numbers), of_spelling, _no_code_notes([*no_code, *filter(None, empty)], options))


def _no_code_notes(spellings: list[str], options: LabelOptions) -> list[Note]:
    if not (words := [spelling for spelling in spellings if spelling != EMPTY_SET]):
        return []
    message = _("These were read as the rating that no code applies: {labels}.", labels=listing(words))
    return [Note("merged", message, (as_missing(words, options),))]


def united(sets: Sets, category: Codes, earlier: Indices, later: Indices) -> Sets:
    """Give each `later` entry, in `category`, its own labels and those of the entry before it."""
    if not len(later):
        return sets
    numbers = defaultdict(count(len(sets.members)).__next__, zip(sets.members, count()))
    members = list(map(sets.members.__getitem__, category.tolist()))
    for one, other in zip(earlier.tolist(), later.tolist(), strict=True):
        members[other] += members[one]
    last = np.setdiff1d(later, earlier, assume_unique=True)
    category[last] = [numbers[tuple(sorted(set(members[at])))] for at in last.tolist()]
    return sets._replace(members=list(numbers))


def occurring(sets: Sets, given: Codes) -> tuple[Sets, Codes]:
    """Only the sets that were given, the smallest first, and the new place of each old one and of -1."""
    found = np.flatnonzero(np.bincount(given[given >= 0])).tolist()
    found.sort(key=lambda at: (len(sets.members[at]), sets.members[at]))
    place = np.full(len(sets.members) + 1, -1, np.int32)
    place[found] = np.arange(len(found))
    return sets._replace(members=[sets.members[at] for at in found]), place
