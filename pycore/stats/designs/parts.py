"""The parts into which a study's roles divide its ratings."""

from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Ratings
from pycore.stats.analysis import Analysis

Kind = Literal["whole", "occasion", "all_occasions", "within", "subgroup", "rater_group", "reference"]

#: At most this many occasions, subgroups, groups or raters get a result of their own.
MOST_PARTS = 50


class Part(NamedTuple):
    kind: Kind
    #: The occasion, rater, subgroup or group.
    name: str = ""


WHOLE, ALL_OCCASIONS = Part("whole"), Part("all_occasions")


class Parts:
    """Analyses each part once, when it is first asked for."""

    def __init__(self, ratings: Ratings, options: IntervalOptions) -> None:
        self.ratings, self.options = ratings, options
        self._analyses: dict[Part, Analysis] = {}

    @cached_property
    def headline(self) -> Part | None:
        """The raters on the first occasion that several share; failing that, whatever can be compared."""
        ratings, raters = self.ratings, self.ratings.raters or ()
        candidates = [WHOLE]
        if ratings.occasions:
            alone = self.named("within") if len(raters) == 1 else []
            candidates = [*self.named("occasion"), *alone, ALL_OCCASIONS]
        if ratings.reference:
            candidates.append(Part("reference", raters[0] if len(raters) == 1 else ""))
        return next(filter(self.is_measurable, candidates), None)

    @property
    def compares_raters(self) -> bool:
        """Whether the headline sets different raters against each other."""
        return self.headline is not None and self.headline.kind in ("whole", "occasion")

    def view_of(self, part: Part) -> Part:
        """What is compared in a part. A subgroup or group is seen as the headline sees the whole."""
        return (self.headline or part) if part.kind in ("subgroup", "rater_group") else part

    def named(self, kind: Kind) -> list[Part]:
        """Every part of one kind, in the order of first use."""
        ratings = self.ratings
        names = {
            "occasion": ratings.occasions,
            "all_occasions": ratings.occasions and [""],
            "within": ratings.occasions and ratings.raters,
            "subgroup": ratings.subgroup and ratings.subgroup.names,
            "rater_group": ratings.rater_groups,
        }[kind]
        return [Part(kind, name) for name in names or ()]

    def measurable(self, kind: Kind) -> list[Part]:
        """Those in which there is agreement to measure, unless there are too many."""
        named = self.named(kind)
        return [] if len(named) > MOST_PARTS else list(filter(self.is_measurable, named))

    def is_measurable(self, part: Part) -> bool:
        return self.analysis(part).ratings.usual_number > 0

    def analysis(self, part: Part) -> Analysis:
        if part not in self._analyses:
            self._analyses[part] = Analysis(self._compared(part), self.options)
        return self._analyses[part]

    def ratings_of(self, part: Part) -> Ratings:
        """With the occasions and the reference that the part has."""
        ratings = self.ratings
        match part.kind:
            case "occasion":
                return ratings.select(occasion=part.name)
            case "within":
                return ratings.select(raters=[part.name])
            case "rater_group":
                return ratings.select(raters=ratings.rater_groups[part.name])
            case "subgroup":
                assert ratings.subgroup is not None
                members = ratings.subgroup.codes == ratings.subgroup.names.index(part.name)
                return ratings.select(subjects=np.flatnonzero(members))
        return ratings

    def _compared(self, part: Part) -> Ratings:
        """The ratings whose agreement is measured."""
        ratings, view = self.ratings_of(part), self.view_of(part)
        if view.kind == "reference":
            ratings = _beside_reference(ratings)
        elif view == ALL_OCCASIONS and ratings.raters is None and not self.measurable("occasion"):
            # One rating on each occasion, by a rater who is not named.
            ratings = replace(
                ratings, raters=ratings.occasions, rater=ratings.occasion, occasions=None, occasion=None
            )
        elif ratings.occasions:
            on_one = view.kind == "occasion"
            ratings = ratings.select(occasion=view.name) if on_one else ratings.across_occasions()
        return replace(_without_idle_raters(ratings), reference=None, subgroup=None, rater_groups={})


def _without_idle_raters(ratings: Ratings) -> Ratings:
    if ratings.raters is None or ratings.rater is None:
        return ratings
    active = [ratings.raters[place] for place in np.flatnonzero(np.bincount(ratings.rater))]
    return ratings if len(active) == len(ratings.raters) else ratings.select(raters=active)


def _beside_reference(ratings: Ratings) -> Ratings:
    """Where no subject has two ratings: all of them as one rater's, and the reference as another's."""
    assert ratings.reference is not None
    raters = ratings.raters or ("",)
    given = np.flatnonzero(ratings.count) if ratings.count is not None else slice(None)
    subject, known = ratings.subject[given], np.flatnonzero(ratings.reference.category >= 0).astype(np.int32)
    return replace(
        ratings,
        subject=np.concatenate((subject, known)),
        category=np.concatenate((ratings.category[given], ratings.reference.category[known])),
        raters=(raters[0] if len(raters) == 1 else f"{raters[0]} … {raters[-1]}", ratings.reference.name),
        rater=np.repeat(np.arange(2, dtype=np.int32), (len(subject), len(known))),
        count=None,
        occasions=None,
        occasion=None,
        rater_groups={},
    )
