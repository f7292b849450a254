"""The values that an analysis gives. They hold numbers and reasons, never prose and never NaN."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pycore.common.interval_options import IntervalMethod
from pycore.common.ratings import Floats

Reason = Literal[
    "one_category",
    "unused_category",
    "no_rater_identity",
    "too_few_subjects",
    "no_variance",
    "negative_values",
    "continuous",
    "too_large",
]


class Interval(NamedTuple):
    #: None where the interval has no lower bound.
    low: float | None
    high: float
    method: IntervalMethod | Literal["f"]


@dataclass(frozen=True)
class Measure:
    """A coefficient, or the reason why there is none."""

    estimate: float | None
    subjects: int
    reason: Reason | None = None
    ci: Interval | None = None
    se: float | None = None
    observed: float | None = None
    expected: float | None = None
    p: float | None = None


@dataclass(frozen=True)
class Fleiss:
    """Fleiss' kappa and its z test, on the subjects with the most common number of ratings."""

    subjects_used: int
    subjects_excluded: int
    ratings_per_subject: int
    unanimous: int
    observed: float
    expected: float
    estimate: float | None
    reason: Reason | None
    se_null: float | None
    z: float | None
    p: float | None
    se: float | None


class Category(NamedTuple):
    label: str
    #: How often it was chosen for the subjects that Fleiss' kappa uses.
    ratings: int
    proportion: float
    kappa: float | None
    reason: Reason | None
    z: float | None
    p: float | None


class Pair(NamedTuple):
    first: str
    second: str
    agreement: float
    kappa: Measure
    kappa_linear: Measure | None
    kappa_quadratic: Measure | None


class Rater(NamedTuple):
    name: str
    ratings: int
    #: The share of this rater's ratings in each category.
    shares: Floats
    kappa_without: float | None
    stands_apart: bool
    seems_reversed: bool


class Confusion(NamedTuple):
    first: str
    second: str
    #: Its share of all disagreeing pairs of ratings.
    share: float


class Dispute(NamedTuple):
    subject: int
    agreement: float
    #: None where the most chosen categories tie.
    majority: str | None
    #: (rater, label) where raters are known, and otherwise empty.
    ratings: tuple[tuple[str, str], ...]
    #: (label, how often), most chosen first.
    counts: tuple[tuple[str, int], ...]
