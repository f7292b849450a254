"""Each label on its own, as present or absent."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from pycore.common.ratings import Floats
from pycore.stats.analysis import Analysis
from pycore.stats.results import Interval
from pycore.stats.sparse import add_up

#: They are keys of the JSON, so no language changes them.
_CATEGORIES = ("present", "absent")


class Label:
    """Its figures are those of the measure that suits its ratings: for two raters, Cohen's kappa."""

    def __init__(self, name: str, whole: Analysis, holders: list[int], uses: Floats) -> None:
        self.name = name
        self._ratings, self._options, self._holders = whole.ratings, whole.options, holders
        #: How many of all ratings hold it, and their share.
        self.uses = int(uses[holders].sum())
        self.share = self.uses / float(uses.sum())

    @cached_property
    def analysis(self) -> Analysis:
        is_absent = np.ones(len(self._ratings.categories), np.int32)
        is_absent[self._holders] = 0
        ratings = replace(
            self._ratings,
            categories=_CATEGORIES,
            category=is_absent[self._ratings.category],
            level="nominal",
            sets=None,
            reference=None,
        )
        return Analysis(ratings, self._options)

    @property
    def kappa(self) -> float | None:
        return self.analysis.point(self.analysis.default).estimate

    @property
    def interval(self) -> Interval | None:
        return self.analysis.interval(self.analysis.default)

    @property
    def positive_agreement(self) -> float | None:
        """Given that one rating holds the label, the chance that another of the same subject does."""
        categories = self.analysis.by_category(self.analysis.default)
        return categories.listed[0].specific_agreement if categories else None


def labels_of(analysis: Analysis) -> tuple[Label, ...]:
    ratings = analysis.ratings
    assert ratings.sets is not None
    holders: list[list[int]] = [[] for _name in ratings.sets.labels]
    for category, members in enumerate(ratings.sets.members):
        for label in members:
            holders[label].append(category)
    uses = add_up(ratings.category, ratings.count, len(ratings.categories))
    return tuple(
        Label(name, analysis, holding, uses)
        for name, holding in zip(ratings.sets.labels, holders, strict=True)
    )
