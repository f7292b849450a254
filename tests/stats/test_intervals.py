import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import MEASURES, Analysis
from pycore.stats.coefficient import Weights
from pycore.stats.measures import Statistics
from pycore.stats.study import Study
from tests.stats.tables import MISSING, from_codes, from_counts, from_text, random_codes

RESAMPLED = [key for key in MEASURES if not key.startswith("icc")]
POSTS = [[4, 0, 0], [3, 1, 0], [0, 4, 0], [0, 3, 1], [1, 1, 2]]
POSTS += [[0, 0, 4], [2, 2, 0], [0, 1, 3], [4, 0, 0], [0, 4, 0]]


def scale(codes, categories=4):
    return from_codes(codes, level="ratio", values=[index**1.5 for index in range(categories)])


@pytest.mark.parametrize(
    ("counts", "limits"), [(POSTS, (0.239, 0.787)), ([[3, 0]] * 5 + [[0, 3]] * 5, (0.702, 1.0))]
)
def test_the_default_interval_tends_to_the_limits_of_an_independent_implementation(counts, limits):
    interval = Analysis(from_counts(counts), IntervalOptions(draws=200_000)).measure("fleiss").ci
    assert interval.method == "bayesian"
    assert interval[:2] == pytest.approx(limits, abs=0.004)


def test_unanimous_subjects_do_not_prove_any_measure_to_be_one():
    analysis = Analysis(from_text(" / ".join(["1,1,1", "2,2,2"] * 5), "ordinal"))
    for key in RESAMPLED:
        measure = analysis.measure(key)
        assert (measure.estimate, measure.ci.high) == (1, 1), key
        assert 0.4 < measure.ci.low < 0.9, key
        assert analysis.interval(key, "percentile") == (1, 1, "percentile")


def test_the_prior_does_not_invent_agreement_on_a_rare_category():
    # Twelve raters who now and then, and never together, choose the rare category.
    measure = Analysis(from_counts([[12, 0]] * 2 + [[11, 1]] * 7 + [[10, 2]])).measure("fleiss")
    assert measure.ci.low <= measure.estimate < 0


def test_stray_ratings_in_a_rare_category_leave_a_high_w_possible():
    # One subject on which all eight raters chose that category would lift W above .8.
    codes = np.zeros((10, 8), int)
    codes[0, 0] = codes[1, 1] = 1
    assert (
        Analysis(from_codes(np.vstack([codes, np.ones(8, int)]), level="ordinal")).point("kendall_w").estimate
        > 0.8
    )
    assert Analysis(from_codes(codes, level="ordinal")).interval("kendall_w").high > 0.8


@pytest.mark.parametrize("key", RESAMPLED)
@pytest.mark.parametrize("categories", [4, 40])
def test_influence_is_the_derivative_of_the_estimate(key, categories):
    ratings = scale(random_codes(5, 30, 4, categories, missing=0.25), categories)
    coefficient = Statistics(Study(ratings))[key]
    rows, step = coefficient.rows, 1e-6
    towards = np.eye(rows.table.height) * rows.subjects - rows.multiplicity
    up, down = (
        coefficient.evaluate(Weights.without_prior(rows.multiplicity + sign * step * towards, categories))
        for sign in (1, -1)
    )
    assert coefficient.influence() == pytest.approx((up - down) / (2 * step), abs=1e-6)


@pytest.mark.parametrize("key", RESAMPLED)
def test_the_three_methods_agree_on_a_large_table(key):
    analysis = Analysis(scale(random_codes(7, 3000, 3, 4, missing=0.1)))
    low, high, _ = analysis.interval(key, "analytic")
    for method in ("bayesian", "percentile"):
        assert analysis.interval(key, method) == pytest.approx((low, high, method), abs=(high - low) / 14)


def test_single_ratings_do_not_widen_the_analytic_interval_as_they_do_gwets_standard_error():
    codes = random_codes(8, 5000, 2, 3, accuracy=0.9)
    codes[500:, 1] = MISSING
    analysis = Analysis(from_codes(codes))
    low, high, _ = analysis.interval("fleiss_generalized", "analytic")
    assert (low, high) == pytest.approx(analysis.interval("fleiss_generalized", "percentile")[:2], abs=0.006)
    assert high - low < 3 * analysis.measure("fleiss_generalized").se


def test_seed_and_confidence_are_honoured():
    def interval(**options):
        return Analysis(from_counts(POSTS), IntervalOptions(**options)).interval("fleiss")

    assert interval() == interval() != interval(seed=0)
    narrow, wide = interval(confidence=0.8), interval(confidence=0.99)
    assert wide.low < interval().low < narrow.low < narrow.high < interval().high < wide.high


@pytest.mark.parametrize("method", ["bayesian", "percentile"])
def test_resampling_in_batches_changes_nothing(method):
    ratings, options = from_codes(random_codes(9, 3000, 8, 7)), IntervalOptions(method)
    analysis = Analysis(ratings, options)
    abandoned = analysis.resampling("fleiss")
    fractions = [next(abandoned), *analysis.resampling("fleiss")]
    assert len(fractions) > 2
    assert fractions == sorted(set(fractions))
    assert fractions[-1] == 1
    assert list(abandoned) == []
    assert analysis.measure("fleiss") == Analysis(ratings, options).measure("fleiss")


def test_a_table_too_large_to_resample_gets_the_analytic_interval_unless_asked():
    ratings = from_codes(random_codes(10, 12_000, 12, 12))
    analysis = Analysis(ratings, IntervalOptions(draws=20))
    assert not analysis.can_resample("fleiss")
    assert list(analysis.resampling("fleiss")) == []
    assert analysis.measure("fleiss").ci.method == "analytic"
    assert analysis.interval("fleiss", "bayesian").method == "bayesian"


def test_many_pairs_are_resampled_only_where_they_need_it():
    codes = random_codes(11, 2000, 20, 5)
    codes[:, 1] = codes[:, 0]
    analysis = Analysis(from_codes(codes))
    identical, ordinary = (analysis.pair_with_intervals(pair).kappa for pair in analysis.pairs[:2])
    assert (identical.ci.method, ordinary.ci.method) == ("bayesian", "analytic")
    assert identical.ci.low < 1


def test_a_pairs_interval_does_not_depend_on_the_other_raters():
    codes = random_codes(12, 40, 4, 3, missing=0.1)
    panel, alone = Analysis(from_codes(codes)), Analysis(from_codes(codes[:, [3, 2]]))
    wanted = alone.measure("light").ci
    assert panel.pair_with_intervals(panel.pairs[-1]).kappa.ci == pytest.approx(wanted)


def test_a_categorys_interval_is_that_of_the_category_against_the_rest():
    merged = Analysis(from_counts([[row[1], 4 - row[1]] for row in POSTS]))
    assert Analysis(from_counts(POSTS)).category_intervals[1] == pytest.approx(merged.interval("fleiss"))


def test_random_streams_are_the_same_on_every_platform():
    # From numpy 2.4.6 on x86-64. If these change, a seed no longer gives the same interval everywhere.
    generator = np.random.Generator(np.random.PCG64([1971, 0]))
    gamma = generator.standard_gamma([0.1, 0.5, 1, 2, 50_000], (2000, 5)).sum()
    poisson = generator.poisson([0.5, 9, 11, 300, 2_000_000], (2000, 5)).sum(dtype=np.int64)
    integers = generator.integers(5_000_000, size=2000, dtype=np.int32).sum(dtype=np.int64)
    assert (gamma, poisson, integers) == (
        pytest.approx(100017259.03489967, rel=1e-12),
        4000667658,
        5043521405,
    )
