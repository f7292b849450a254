"""Spellings into categories: what is missing, what is merged, and in which order they stand."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Codes, Floats
from pycore.reading.labels.options import LabelOptions
from pycore.reading.labels.spelling import meaning, missing_marks, plain_number, tidy
from pycore.reading.results import Label

#: A number, a folded text, or a spelling that is kept as it is.
Key = float | str | tuple[str]


#: More spellings than this are measurements, which are merged in arrays to save memory and time.
_MANY = 5_000


class Categories(NamedTuple):
    names: list[str]
    #: For each spelling its category, or -1 where it means "no rating".
    of_spelling: Codes
    #: Each category's number, if they all are numbers.
    numbers: list[float] | None
    #: Categories that were used but that the given order leaves out.
    unordered: list[str]
    #: The spellings of categories that have several, commonest first.
    merged: dict[str, list[str]]
    #: Marks that were taken for "no rating" unasked.
    marks: list[str]
    #: How often each category was given.
    uses: Floats
    labels: tuple[Label, ...] = ()


def categorize(
    spellings: Sequence[str], uses: Floats, options: LabelOptions, *, declared: bool = False
) -> Categories:
    """`declared` spellings are a header's categories: they keep their order, and none is a missing mark."""
    keys = _Keys(options, spellings, declared)
    if (
        len(spellings) > _MANY
        and not (options.order or options.categories)
        and (found := _of_numbers(spellings, uses, keys))
    ):
        return found
    of_spelling = [keys.of(spelling) for spelling in spellings]
    members: dict[Key, list[int]] = {}
    for at, key in enumerate(of_spelling):
        if key is not None:
            members.setdefault(key, []).append(at)
    merged = {
        key: sorted(places, key=lambda at: (-uses[at], spellings[at]))
        for key, places in members.items()
        if len(places) > 1
    }
    offered = {
        key: tidy(label)
        for label in (*options.categories, *options.order)
        if (key := keys.of(label)) is not None
    }
    order = list(dict.fromkeys(key for label in options.order if (key := keys.of(label)) is not None))
    if options.keep:
        order = _with_twins(order, [key for key in members if isinstance(key, tuple)])
    placed = set(order)
    rest = [key for key in members | offered if key not in placed]
    if all(isinstance(key, float) for key in rest):
        rest.sort()
    elif not declared:
        rest.sort(key=_alphabetical)

    def name(key: Key) -> str:
        if not isinstance(key, str):
            return _name(key)
        if key not in members:
            return keys.new_names.get(key) or offered[key]
        return keys.new_names.get(key) or tidy(spellings[merged.get(key, members[key])[0]])

    ranked = order + rest
    names = list(map(name, ranked))
    if options.keep:
        names = unique_names(names)
    place: dict[Key | None, int] = {key: at for at, key in enumerate(ranked)}
    numbers = [key for key in ranked if isinstance(key, float)]
    category = np.array([place.get(key, -1) for key in of_spelling], np.int32)
    return Categories(
        names,
        category,
        numbers if len(numbers) == len(ranked) else None,
        [name(key) for key in rest if key in members] if order else [],
        {
            name(key): unasked
            for key, places in merged.items()
            if len(unasked := keys.unasked(spellings, places)) > 1
        },
        [
            spelling
            for spelling, key in zip(spellings, of_spelling, strict=True)
            if key is None and keys.is_mark(spelling)
        ],
        np.bincount(category + 1, uses, len(names) + 1)[1:].astype(np.float64),
        _labels(spellings, uses, keys, category, names) if len(spellings) <= _MANY else (),
    )


def _name(key: float | tuple[str]) -> str:
    return key[0] if isinstance(key, tuple) else plain_number(key)


def _with_twins(order: list[Key], kept: list[tuple[str]]) -> list[Key]:
    """A spelling that is kept apart stands beside the label that it was a spelling of."""
    twins: dict[Key, list[Key]] = {}
    for key in sorted(set(kept).difference(order)):
        twins.setdefault(meaning(key[0]), []).append(key)
    return [
        twin
        for key in order
        for twin in (key, *twins.pop(meaning(key[0]) if isinstance(key, tuple) else key, ()))
    ]


def _labels(
    spellings: Sequence[str], uses: Floats, keys: "_Keys", category: Codes, names: list[str]
) -> tuple[Label, ...]:
    """The labels as the table has them, in the order of their categories."""
    found: dict[Key, Label] = {}
    for at in np.lexsort((-uses, np.where(category < 0, len(names), category))).tolist():
        if (key := keys.unchanged(spellings[at])) == "":
            continue
        text = tidy(spellings[at]) if isinstance(key, str) else _name(key)
        label = found.get(key) or Label(text, 0, names[category[at]] if category[at] >= 0 else None)
        found[key] = label._replace(uses=label.uses + int(uses[at]))
    return tuple(found.values())


class _Keys:
    def __init__(self, options: LabelOptions, spellings: Sequence[str], declared: bool) -> None:
        self._kept = set(options.keep)
        self._missing = set(map(meaning, options.missing))
        self._renamed = {meaning(old): new for old, new in options.rename.items()}
        self._exactly_renamed = dict(options.rename)
        self._exactly_missing = set(options.missing)
        self.new_names = {meaning(new): tidy(new) for new in options.rename.values()}
        named = set(map(meaning, (*options.order, *options.categories, *options.rename.values())))
        self._marks = {""} if declared else (missing_marks(spellings[:1000]) - named) | {""}

    def unchanged(self, spelling: str) -> Key:
        """The key before the user's renaming, and whether or not it means "no rating"."""
        kept = spelling if spelling in self._kept else spelling.strip()
        return (kept,) if kept in self._kept and kept.strip() else meaning(spelling)

    def of(self, spelling: str) -> Key | None:
        key = self.unchanged(spelling)
        if isinstance(key, tuple):
            if key[0] in self._exactly_missing:
                return None
            return (
                (meaning(self._exactly_renamed[key[0]]) or None) if key[0] in self._exactly_renamed else key
            )
        if key in self._missing:
            return None
        if key in self._renamed:
            key = meaning(self._renamed[key])
        return None if key in self._marks or key in self._missing else key

    def is_mark(self, spelling: str) -> bool:
        key = meaning(spelling)
        return key != "" and key in self._marks and key not in self._missing

    def unasked(self, spellings: Sequence[str], places: list[int]) -> list[str]:
        """Those of one category's spellings that the user did not merge by renaming."""
        return [
            it for it in dict.fromkeys(spellings[at] for at in places) if meaning(it) not in self._renamed
        ]


def _of_numbers(spellings: Sequence[str], uses: Floats, keys: _Keys) -> Categories | None:
    """The categories, if every spelling is a number or missing."""
    found = (
        key if isinstance(key, float) else math.nan if key is None else math.inf
        for key in map(keys.of, spellings)
    )
    numbers = np.fromiter(found, np.float64, len(spellings))
    if np.isinf(numbers).any():
        return None
    missing = np.isnan(numbers)
    values, first, index = np.unique(numbers[~missing], return_index=True, return_inverse=True)
    of_spelling = np.full(len(spellings), -1, np.int32)
    of_spelling[~missing] = index
    marks = [spellings[at] for at in np.flatnonzero(missing).tolist() if keys.is_mark(spellings[at])]
    listed = values.tolist()
    # A name that is already spelled plainly shares that string.
    spelled = map(spellings.__getitem__, np.flatnonzero(~missing)[first])
    names = [old if old == new else new for old, new in zip(spelled, map(plain_number, listed), strict=True)]
    return Categories(
        names, of_spelling, listed, [], {}, marks, np.bincount(index, uses[~missing]).astype(np.float64)
    )


def _alphabetical(key: Key) -> tuple[int, float, str]:
    if isinstance(key, float):
        return 0, key, ""
    return 1, 0, key if isinstance(key, str) else key[0].casefold()


def unique_names(names: Sequence[str]) -> list[str]:
    """The names, with its number for one that is empty and a count after one that repeats."""
    taken: dict[str, int] = {}
    for number, name in enumerate(names, 1):
        base = name = name or str(number)
        while name in taken:
            taken[base] += 1
            name = f"{base} ({taken[base]})"
        taken[name] = 1
    return list(taken)
