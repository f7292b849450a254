"""The type that reading produces and stats consumes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Level = Literal["nominal", "ordinal", "interval", "ratio"]
Codes = NDArray[np.int32]
Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Ratings:
    """One variable's ratings as parallel arrays of entries, so that sparse designs stay small.

    Entry e says that `subject[e]` was put in `category[e]`: by `rater[e]` where raters are known,
    `count[e]` times where the table held counts. Entries are in no particular order, a missing rating
    has none, and a rater has at most one for a subject. Subjects and categories may have no entry.
    """

    subjects: Sequence[str]
    categories: tuple[str, ...]
    subject: Codes
    category: Codes
    raters: tuple[str, ...] | None = None
    rater: Codes | None = None
    count: Floats | None = None
    level: Level = "nominal"
    #: Each category's place on the scale, ascending. Always present above the nominal level.
    values: tuple[float, ...] | None = None
    #: Measurements with so many distinct values that they are no categories.
    continuous: bool = False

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
