"""The sheet for a consensus meeting: every subject's ratings, their majority, and room for the decision."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pycore.common.consensus_headers import consensus_headers
from pycore.common.messages import Language
from pycore.common.ratings import Codes, LabelSets, Ratings
from pycore.reading.labels.sets import EMPTY_SET, set_names
from pycore.report import numbers
from pycore.stats.consensus import Verdict, verdicts

Cell = str | float

#: More columns than this, with less than this share of their cells filled, give way to a row for each rating.
_MANY_COLUMNS, _SPARSE = 60, 0.2
_EITHER = " | "
#: The columns that stand before the ratings.
_LEADING = ("subject", "variable", "occasion", "subgroup", "cluster")


class _Part(NamedTuple):
    """One variable on one occasion."""

    ratings: Ratings
    #: The columns besides the ratings, by their headers' keys, with a cell for each subject.
    columns: dict[str, Sequence[Cell]]


def consensus_sheet(variables: Mapping[str, Ratings], language: Language) -> list[Sequence[Cell]]:
    """A row for each subject, variable and occasion, with the subjects in their original order."""
    parts, headers = list(_parts(variables)), consensus_headers(language)
    keys = [key for key in headers if any(key in part.columns for part in parts)]
    cut = sum(key in _LEADING for key in keys)
    names = list(
        dict.fromkeys(name for part in parts for name in part.ratings.raters or part.ratings.categories)
    )
    is_long = _needs_long(parts, len(names))
    by_subject: dict[tuple[str, int], list[Sequence[Cell]]] = {}
    for ratings, columns in parts:
        blank = [""] * len(ratings.subjects)
        others = list(zip(*(columns.get(key, blank) for key in keys), strict=True))
        rows = [by_subject.setdefault(identity, []) for identity in _identities(ratings.subjects)]
        for subject, cells in _long(ratings) if is_long else enumerate(_wide(ratings, names)):
            rows[subject].append((*others[subject][:cut], *cells, *others[subject][cut:]))
    header = [headers[key] for key in keys]
    long_keys = ("rater", "rating") if parts[0].ratings.raters else ("rating",)
    header[cut:cut] = [headers[key] for key in long_keys] if is_long else names
    return [header, *(row for rows in by_subject.values() for row in rows)]


def _parts(variables: Mapping[str, Ratings]) -> Iterator[_Part]:
    for name, whole in variables.items():
        for occasion in whole.occasions or (None,):
            ratings = whole.select(occasion=occasion)
            subjects = len(ratings.subjects)
            columns: dict[str, Sequence[Cell]] = {
                "subject": ratings.subjects,
                "decision": [""] * subjects,
                **_outcomes(ratings),
            }
            if len(variables) > 1:
                columns["variable"] = [name] * subjects
            if occasion is not None:
                columns["occasion"] = [occasion] * subjects
            for key, factor in (("subgroup", ratings.subgroup), ("cluster", ratings.cluster)):
                if factor:
                    columns[key] = _named(factor.names, factor.codes)
            if ratings.reference:
                columns["reference"] = _named(ratings.categories, ratings.reference.category)
            yield _Part(ratings, columns)


def _identities(subjects: Sequence[str]) -> Iterator[tuple[str, int]]:
    """What a subject has in common with itself in another variable, even where two share a name."""
    seen: Counter[str] = Counter()
    for name in subjects:
        seen[name] += 1
        yield name, seen[name]


def _needs_long(parts: Sequence[_Part], columns: int) -> bool:
    """Where most cells would be empty, or where the columns would not read back as what they are."""
    ratings = parts[0].ratings
    if ratings.count is not None:
        return False
    if ratings.raters is None and (ratings.sets or ratings.continuous):
        return True
    cells = columns * sum(len(part.ratings.subjects) for part in parts)
    filled = sum(len(part.ratings.subject) for part in parts) / cells
    return columns == 1 or (columns > _MANY_COLUMNS and filled < _SPARSE)


def _wide(ratings: Ratings, names: Sequence[str]) -> list[list[str]]:
    """Each subject's label from each rater or, where raters are not known, its count of each category."""
    cells = np.full((len(ratings.subjects), len(names)), "", object)
    place = {name: at for at, name in enumerate(names)}
    column = np.array([place[name] for name in ratings.raters or ratings.categories])
    if ratings.rater is None:
        cells[:, column] = ratings.counts(np.arange(len(ratings.subjects))).astype(np.int64).astype(str)
    else:
        cells[ratings.subject, column[ratings.rater]] = _named(ratings.categories, ratings.category)
    rows: list[list[str]] = cells.tolist()
    return rows


def _long(ratings: Ratings) -> Iterator[tuple[int, Sequence[str]]]:
    columns = [_named(ratings.categories, ratings.category)]
    if ratings.raters is not None and ratings.rater is not None:
        columns.insert(0, _named(ratings.raters, ratings.rater))
    return zip(ratings.subject.tolist(), zip(*columns, strict=True), strict=True)


def _named(names: Sequence[str], codes: Codes) -> list[str]:
    """A code of -1 leaves its cell empty."""
    return list(map([*names, ""].__getitem__, codes.tolist()))


def _outcomes(ratings: Ratings) -> dict[str, Sequence[Cell]]:
    found, sets = verdicts(ratings), ratings.sets
    choices = (*sets.labels, EMPTY_SET) if sets else ratings.categories

    @cache
    def either(places: tuple[int, ...]) -> str:
        return _EITHER.join(choices[at] for at in places)

    @cache
    def percentages(shares: tuple[float, ...]) -> str:
        return "; ".join(f"{numbers.rounded(100 * share, 0):.0f}%" for share in shares)

    @cache
    def median(middle: tuple[int, ...]) -> Cell:
        """Halfway between two ranks there is no value."""
        if len(middle) < 2 or ratings.level == "ordinal" or ratings.values is None:
            return either(middle)
        return float(f"{(ratings.values[middle[0]] + ratings.values[middle[1]]) / 2:.12g}")

    columns: dict[str, Sequence[Cell]] = {
        "majority": _majority_sets(sets, found) if sets else [either(each.majority) for each in found],
        "share": [percentages(each.shares) for each in found],
        "tie": [either(each.tied) for each in found],
    }
    if ratings.values:
        columns["median"] = [median(each.middle) for each in found]
    return columns


def _majority_sets(sets: LabelSets, found: Sequence[Verdict]) -> list[str]:
    """No majority for any label is not a majority for "no code applies", so its cell stays empty."""
    names = set_names(sets.labels, [set(each.majority) - {len(sets.labels)} for each in found])
    return [name if each.majority else "" for name, each in zip(names, found, strict=True)]
