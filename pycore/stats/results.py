"""The values that an analysis gives. They hold numbers and reasons, never prose and never NaN."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pycore.common.interval_options import IntervalMethod
from pycore.common.ratings import Floats
from pycore.stats.sparse import Mask

Reason = Literal[
    "one_category",
    "unused_category",
    "no_rater_identity",
    "too_few_subjects",
    "no_variance",
    "negative_values",
    "continuous",
    "sets",
    "too_large",
]


class Interval(NamedTuple):
    #: None where the interval has no lower bound.
    low: float | None
    high: float
    method: IntervalMethod | Literal["f", "exact"]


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
    #: The test against no agreement: z, F or chi-square, each with its p.
    p: float | None = None
    se_null: float | None = None
    z: float | None = None
    f: float | None = None
    df1: int | None = None
    df2: int | None = None
    chi2: float | None = None
    df: int | None = None

    def untested(self) -> "Measure":
        return replace(self, p=None, se_null=None, z=None, f=None, df1=None, df2=None, chi2=None, df=None)


class Comparison(NamedTuple):
    """The first side less the second. A side that lies in a single cluster leaves only the difference."""

    difference: float
    se: float | None
    ci: Interval | None
    #: The least level at which the interval leaves out 0.
    p: float | None


class Sample(NamedTuple):
    """The subjects that a measure's observed agreement rests on."""

    used: Mask
    subjects: int
    #: How many took part in those subjects; 0 where the table does not tell.
    raters: int
    #: The fewest and the most ratings of a subject.
    least: int
    most: int
    unanimous: int
    #: The mean share of a subject's pairs of ratings that agree exactly.
    agreement: float
    #: The ratings in each category.
    counts: Floats
    #: 0 without clusters.
    clusters: int
    #: Further subjects, with one rating each, that enter the shares behind chance agreement.
    single: int = 0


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

    @classmethod
    def of(cls, kappa: Measure, sample: Sample, se: float | None) -> "Fleiss":
        shares = sample.counts / max(sample.counts.sum(), 1)
        return cls(
            subjects_used=sample.subjects,
            subjects_excluded=len(sample.used) - sample.subjects,
            ratings_per_subject=sample.most,
            unanimous=sample.unanimous,
            observed=sample.agreement if kappa.observed is None else kappa.observed,
            expected=float(shares @ shares) if kappa.expected is None else kappa.expected,
            estimate=kappa.estimate,
            reason=kappa.reason,
            se_null=kappa.se_null,
            z=kappa.z,
            p=kappa.p,
            se=se,
        )


class Category(NamedTuple):
    label: str
    #: How often it was chosen for the subjects that the measure uses.
    ratings: int
    proportion: float
    kappa: float | None
    reason: Reason | None
    z: float | None
    p: float | None
    #: Given that one rating is this category, the chance that another of the same subject is too.
    specific_agreement: float | None = None


class Pair(NamedTuple):
    first: str
    second: str
    agreement: float
    kappa: Measure
    kappa_linear: Measure | None = None
    kappa_quadratic: Measure | None = None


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
    #: None unless a category has more than half of the ratings.
    majority: str | None
    #: (rater, label) where raters are known, and otherwise empty.
    ratings: tuple[tuple[str, str], ...]
    #: (label, how often), most chosen first.
    counts: tuple[tuple[str, int], ...]
