"""The parts into which a study's roles divide its ratings, each analysed when it is first asked for."""

from typing import Literal, NamedTuple

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Ratings
from pycore.stats.analysis import Analysis

Kind = Literal["whole", "occasion", "all_occasions", "within", "subgroup", "rater_group", "reference"]


class Part(NamedTuple):
    kind: Kind
    #: The occasion, rater, subgroup or group.
    name: str = ""


class Parts:
    def __init__(self, ratings: Ratings, options: IntervalOptions) -> None:
        self.ratings, self.options = ratings, options
        self._analyses: dict[Part, Analysis] = {}

    @property
    def headline(self) -> Part:
        raters, occasions = self.ratings.raters or (), self.ratings.occasions
        if len(raters) == 1:
            return Part("within" if occasions else "reference", raters[0])
        return Part("occasion", occasions[0]) if occasions else Part("whole")

    def analysis(self, part: Part) -> Analysis:
        if part not in self._analyses:
            self._analyses[part] = Analysis(self._narrowed(part), self.options)
        return self._analyses[part]

    def _narrowed(self, part: Part) -> Ratings:
        ratings = self.ratings
        match part.kind:
            case "whole":
                return ratings
            case "occasion":
                return ratings.select(occasion=part.name)
            case "all_occasions":
                return ratings.across_occasions()
            case "within":
                return ratings.select(raters=[part.name]).across_occasions()
            case "reference":
                return ratings.select(raters=[part.name]).beside_reference()
            case "rater_group":
                return self._narrowed(self.headline).select(raters=ratings.rater_groups[part.name])
            case "subgroup":
                assert ratings.subgroup is not None
                members = np.flatnonzero(ratings.subgroup.codes == ratings.subgroup.names.index(part.name))
                return self._narrowed(self.headline).select(subjects=members)
