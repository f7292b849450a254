"""The type that reading produces and stats consumes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.common.arrays import gathered

Level = Literal["nominal", "ordinal", "interval", "ratio", "sets"]
Codes = NDArray[np.int32]
Floats = NDArray[np.float64]


class Factor(NamedTuple):
    """Puts each subject in one class, or in none (-1). The classes stand in the order of their first use."""

    names: Sequence[str]
    codes: Codes


class Reference(NamedTuple):
    """The reference standard, which is never one of the raters."""

    name: str
    #: Each subject's category, or -1 where it has none.
    category: Codes


class LabelSets(NamedTuple):
    """Where a rating is a set of labels, each category is one of the sets that occur."""

    labels: tuple[str, ...]
    #: For each category, its labels' places in `labels`, ascending. Empty means that no code applies.
    members: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, eq=False)
class Ratings:
    """One variable's ratings as parallel arrays of entries, so that sparse designs stay small.

    Entry e says that `subject[e]` was put in `category[e]`: by `rater[e]` where raters are known,
    `count[e]` times where the table held counts. Entries are in no particular order, a missing rating
    has none, and a rater has at most one for a subject on an occasion. Subjects and categories may have no
    entry. Ratings with occasions are narrowed by `select` or `across_occasions` before they are measured.
    """

    subjects: Sequence[str]
    categories: tuple[str, ...]
    subject: Codes
    category: Codes
    raters: tuple[str, ...] | None = None
    rater: Codes | None = None
    count: Floats | None = None
    level: Level = "nominal"
    #: Each category's place on the scale, ascending. Present at the ordinal, interval and ratio levels.
    values: tuple[float, ...] | None = None
    #: Measurements with so many distinct values that they are no categories.
    continuous: bool = False
    sets: LabelSets | None = None
    #: Repeated readings of the same subjects, in the order of their first use, and each entry's.
    occasions: tuple[str, ...] | None = None
    occasion: Codes | None = None
    reference: Reference | None = None
    subgroup: Factor | None = None
    cluster: Factor | None = None
    #: The raters' names in each named group.
    rater_groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def has_design(self) -> bool:
        """Whether there is more to these ratings than subjects and raters."""
        return any((self.occasions, self.reference, self.subgroup, self.cluster, self.rater_groups))

    @cached_property
    def per_subject(self) -> Floats:
        """How many ratings each subject has, as floats because integers are 32 bits in the browser."""
        return np.bincount(self.subject, self.count, len(self.subjects)).astype(np.float64)

    @cached_property
    def usual_number(self) -> int:
        """The most common number of ratings: a tie goes to the larger, and fewer than two never count."""
        numbers, subjects = np.unique(self.per_subject[self.per_subject >= 2], return_counts=True)
        return int(numbers[subjects == subjects.max()][-1]) if len(numbers) else 0

    def counts(self, subjects: NDArray[np.intp]) -> Floats:
        """The (subjects, categories) table of counts for a few chosen subjects."""
        row_of = np.full(len(self.subjects), -1, np.intp)
        row_of[subjects] = np.arange(len(subjects))
        rows = row_of[self.subject]
        chosen = rows >= 0
        width = len(self.categories)
        weights = None if self.count is None else self.count[chosen]
        cells = np.bincount(rows[chosen] * width + self.category[chosen], weights, len(subjects) * width)
        return cells.reshape(len(subjects), width).astype(np.float64)

    def select(
        self,
        *,
        raters: Sequence[str] | None = None,
        subjects: NDArray[np.intp] | None = None,
        occasion: str | None = None,
    ) -> "Ratings":
        """A part of these ratings, with the same categories.

        Unless `subjects` picks some by their places, all keep their places, so parts can share their weights.
        """
        part = self
        if occasion is not None:
            assert part.occasions is not None and part.occasion is not None
            part = part._entries(part.occasion == part.occasions.index(occasion))
            part = replace(part, occasions=None, occasion=None)
        if raters is not None:
            assert part.raters is not None and part.rater is not None
            rater = _renumbered(part.rater, [part.raters.index(name) for name in raters], len(part.raters))
            groups = {
                name: tuple(each for each in group if each in raters)
                for name, group in part.rater_groups.items()
            }
            part = replace(part, raters=tuple(raters), rater=rater, rater_groups=groups)._entries(rater >= 0)
        if subjects is not None:
            subject = _renumbered(part.subject, subjects, len(part.subjects))
            part = replace(
                part,
                subjects=[part.subjects[place] for place in subjects.tolist()],
                subject=subject,
                reference=part.reference
                and part.reference._replace(category=part.reference.category[subjects]),
                subgroup=part.subgroup and part.subgroup._replace(codes=part.subgroup.codes[subjects]),
                cluster=part.cluster and part.cluster._replace(codes=part.cluster.codes[subjects]),
            )._entries(subject >= 0)
        return part

    def across_occasions(self) -> "Ratings":
        """Every rater's every occasion as a rater of its own."""
        assert self.occasions is not None and self.occasion is not None
        flat = replace(self, occasions=None, occasion=None, rater_groups={})
        if self.raters is None or self.rater is None:
            return flat
        names = [f"{rater} ({occasion})" for rater in self.raters for occasion in self.occasions]
        return replace(
            flat,
            raters=self.occasions if len(self.raters) == 1 else tuple(names),
            rater=self.rater * np.int32(len(self.occasions)) + self.occasion,
        )

    def _entries(self, are_kept: NDArray[np.bool_]) -> "Ratings":
        kept = np.flatnonzero(are_kept)
        return replace(
            self,
            subject=self.subject[kept],
            category=self.category[kept],
            rater=None if self.rater is None else self.rater[kept],
            count=None if self.count is None else self.count[kept],
            occasion=None if self.occasion is None else self.occasion[kept],
        )


def _renumbered(codes: Codes, chosen: Sequence[int] | NDArray[np.intp], size: int) -> Codes:
    """Each code's place among the chosen ones, or -1."""
    place = np.full(size, -1, np.int32)
    place[chosen] = np.arange(len(chosen))
    return gathered(place, codes)
