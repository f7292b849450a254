import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import MEASURES, Analysis
from pycore.stats.coefficient import Weights
from pycore.stats.estimators import Estimator
from pycore.stats.saddlepoint import exact_tails, tilt_towards
from tests.stats.tables import MISSING, counts_of, from_codes, from_counts, from_text, random_codes

RESAMPLED = [
    key for key, each in MEASURES.items() if each.level != "sets" and each.test != "f" and not each.two_raters
]
POSTS = [[4, 0, 0], [3, 1, 0], [0, 4, 0], [0, 3, 1], [1, 1, 2]]
POSTS += [[0, 0, 4], [2, 2, 0], [0, 1, 3], [4, 0, 0], [0, 4, 0]]


def scale(codes, categories=4):
    return from_codes(codes, level="ratio", values=[index**1.5 for index in range(categories)])


def plain_fleiss_limits(counts, draws=200_000):
    """The definition in docs/intervals.md, by plain draws and with none of the code under test."""
    counts = np.array(counts, float)
    raters, categories = int(counts[0].sum()), counts.shape[1]
    rows, repeats = np.unique(counts, axis=0, return_counts=True)
    even = np.bincount(np.arange(raters) % categories)
    agreement = [
        (row * (row - 1)).sum() / (raters * (raters - 1))
        for row in (*rows, *raters * np.eye(categories), even)
    ]
    shares = np.vstack((rows / raters, np.eye(categories), np.full(categories, 1 / categories)))
    weights = np.random.default_rng(0).standard_gamma(
        [*repeats, *[1 / categories] * categories, 0.5], (draws, len(shares))
    )
    weights /= weights.sum(1, keepdims=True)
    chance = np.square(weights @ shares).sum(1)
    return np.sort((weights @ agreement - chance) / (1 - chance))[[draws // 40, -draws // 40]]


@pytest.mark.parametrize("seed", range(6))
def test_the_seed_does_not_change_the_line(seed):
    low, high, method = Analysis(from_counts(POSTS), IntervalOptions(seed=seed)).interval("fleiss")
    assert (f"{low:.2f}", f"{high:.2f}", method) == ("0.24", "0.79", "bayesian")
    assert (low, high) == pytest.approx((0.241, 0.787), abs=0.002)


@pytest.mark.parametrize(
    ("subjects", "raters", "categories", "accuracy", "is_drawn"),
    [(12, 3, 2, 1, True), (25, 4, 3, 0.6, True), (200, 3, 3, 0.7, False), (400, 2, 2, 0.97, False)],
)
def test_limits_are_those_of_plain_draws(subjects, raters, categories, accuracy, is_drawn):
    counts = counts_of(random_codes(1, subjects, raters, categories, accuracy), categories)
    analysis = Analysis(from_counts(counts))
    assert bool(list(analysis.resampling("fleiss"))) == is_drawn
    wanted = plain_fleiss_limits(counts)
    assert analysis.interval("fleiss").low == pytest.approx(wanted[0], abs=0.003 if is_drawn else 0.001)
    assert analysis.interval("fleiss").high == pytest.approx(
        max(wanted[1], accuracy // 1), abs=0.003 if is_drawn else 0.001
    )


@pytest.mark.parametrize(
    "key", ["krippendorff_ordinal", "gwet_ac2_quadratic", "conger_linear", "light", "kendall_w"]
)
def test_the_expansion_of_many_distinct_rows_agrees_with_draws(key):
    ratings = scale(random_codes(2, 900, 5, 7), 7)
    expanded, drawn = Analysis(ratings), Analysis(ratings, IntervalOptions(draws=2000))
    assert not list(expanded.resampling(key))
    assert expanded.interval(key) == pytest.approx(drawn.interval(key), abs=0.002)


def test_the_control_of_a_share_has_the_tail_of_the_beta_distribution():
    shapes = np.array([[1.0, 9.0]])
    scales = tilt_towards(1.96, shapes, np.array([[[1.0, 0.0]]])).scales[0]
    low, high = scales[:, 0] / 10
    assert exact_tails(shapes[0], scales) == pytest.approx([1 - (1 - low) ** 9, (1 - high) ** 9], rel=1e-4)


def test_drawn_limits_vary_by_at_most_a_thousandth():
    ratings = from_codes(random_codes(3, 40, 3, 3))
    limits = [Analysis(ratings, IntervalOptions(seed=seed)).interval("conger")[:2] for seed in range(25)]
    assert 0 < np.std(limits, axis=0).max() < 0.001


def test_unanimous_subjects_do_not_prove_any_measure_to_be_one():
    analysis = Analysis(from_text(" / ".join(["1,1,1", "2,2,2"] * 5), "ordinal"), IntervalOptions(draws=1000))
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
    coefficient = Analysis(ratings).estimator(key).coefficient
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
    ratings, options = from_codes(random_codes(9, 1000, 8, 7)), IntervalOptions(method, draws=600)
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


@pytest.mark.parametrize("subjects", [40, 400])
def test_a_pairs_interval_does_not_depend_on_the_other_raters(subjects):
    codes = random_codes(12, subjects, 4, 3, missing=0.1)
    codes[:, 0] = codes[:, 1] = np.minimum(codes[:, 1], 1)
    panel = Analysis(from_codes(codes, level="ordinal"))
    for pair, raters in ((panel.pairs[0], [1, 0]), (panel.pairs[-1], [3, 2])):
        alone = Analysis(from_codes(codes[:, raters], level="ordinal", values=[1, 2, 3]))
        for kappa, key in zip(panel.pair_with_intervals(pair)[3:5], ("cohen", "cohen_linear"), strict=True):
            assert (*kappa.ci, kappa.se) == pytest.approx((*alone.interval(key), alone.measure(key).se))


def test_two_raters_have_one_interval_wherever_it_is_shown():
    analysis = Analysis(from_codes(random_codes(4, 30, 2, 3)))
    assert analysis.pair_with_intervals(analysis.pairs[0]).kappa.ci == analysis.interval("cohen")
    assert analysis.interval("light") == analysis.interval("conger") == analysis.interval("cohen")


@pytest.mark.parametrize("raters", [2, 3])
@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
def test_a_measure_that_shares_the_defaults_limits_would_have_them_anyway(raters, level):
    analysis = Analysis(from_codes(random_codes(4, 30, raters, 3), level=level), IntervalOptions(draws=200))
    for key in filter(analysis.estimator, analysis.keys):
        alone = Estimator(analysis.estimator(key).coefficient, analysis.options, None)
        assert analysis.interval(key) == pytest.approx(alone.interval()), key


def test_equal_measures_have_equal_intervals():
    analysis = Analysis(from_counts([[row[1], 4 - row[1]] for row in POSTS]))
    assert (
        analysis.interval("fleiss_generalized")
        == analysis.interval("fleiss")
        == analysis.category_intervals[0]
    )


def test_a_categorys_interval_is_that_of_the_category_against_the_rest():
    merged = Analysis(from_counts([[row[1], 4 - row[1]] for row in POSTS]))
    assert Analysis(from_counts(POSTS)).category_intervals[1] == pytest.approx(
        merged.interval("fleiss"), abs=0.003
    )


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
