"""Which measure is reported, which subjects it rests on, and the figures around it."""

import csv
from pathlib import Path

import numpy as np
import pytest

from pycore.stats import MEASURES, Analysis
from tests.stats.tables import MISSING, from_codes, from_counts, from_labels, from_text, random_codes

# Shrout and Fleiss (1979), table 2.
JUDGES = "9,2,5,8 / 6,1,3,2 / 8,4,6,8 / 7,1,2,6 / 10,5,6,9 / 6,2,4,7"


def with_gaps(raters, gaps, level="nominal"):
    codes = random_codes(1, 40, raters, 4)
    codes[:gaps, 0] = MISSING
    return from_codes(codes, level=level)


def two_by_two(a, b, c, d):
    return Analysis(from_codes([[0, 0]] * a + [[0, 1]] * b + [[1, 0]] * c + [[1, 1]] * d))


@pytest.mark.parametrize(
    ("ratings", "key", "reason"),
    [
        (with_gaps(3, 4), "fleiss", "panel"),
        (with_gaps(3, 5), "fleiss_generalized", "many_gaps"),
        (from_counts([[2, 0], [1, 1]]), "fleiss", "counts"),
        (with_gaps(2, 30), "cohen", "two_raters"),
        (from_text("a,_,a / b,_,a / b,_,b"), "cohen", "two_raters"),
        (from_text("a,a,_ / _,b,a / b,_,b"), "fleiss", "panel"),
        (with_gaps(2, 0, "ordinal"), "cohen_quadratic", "two_ordinal"),
        (with_gaps(3, 0, "ordinal"), "krippendorff_ordinal", "ordinal"),
        (with_gaps(3, 4, "interval"), "icc_2_1", "scores"),
        (with_gaps(3, 5, "ratio"), "krippendorff_ratio", "scores_with_gaps"),
        (from_text("-1,1,_ / 2,_,2 / 3,3,4", "ratio"), "krippendorff_interval", "scores_with_gaps"),
    ],
)
def test_the_default_follows_the_design(ratings, key, reason):
    analysis = Analysis(ratings)
    assert (analysis.default, analysis.default_reason) == (key, reason)


def test_every_measure_leads_to_one_that_has_draws_and_takes_any_panel():
    for definition in MEASURES.values():
        last = MEASURES[definition.nearest or definition.key]
        assert (last.nearest, last.two_raters, last.test) == (None, False, None)


def test_a_sample_is_of_the_subjects_that_the_measure_used():
    analysis = Analysis(
        from_text("1,1,_,_ / _,2,2,_ / 1,_,2,_ / 1,1,1,1 / 1,2,2,2 / _,_,_,2 / _,_,_,_", "ordinal")
    )
    for key, used, raters, unanimous, counts, single in [
        ("fleiss", [0, 1, 2], 3, 2, [3, 3], 0),
        ("gwet_ac1", [0, 1, 2, 3, 4], 4, 3, [8, 6], 1),
        ("brennan_prediger", [0, 1, 2, 3, 4], 4, 3, [8, 6], 0),
        ("icc_2_1", [3, 4], 4, 1, [5, 3], 0),
    ]:
        sample = analysis.sample(key)
        assert (np.flatnonzero(sample.used).tolist(), sample.counts.tolist()) == (used, counts)
        assert (sample.raters, sample.unanimous, sample.single) == (raters, unanimous, single)
    assert all(analysis.sample(key).subjects == analysis.point(key).subjects for key in analysis.keys)


def test_the_analysis_of_variance_of_shrout_and_fleiss():
    analysis = Analysis(from_text(JUDGES, "interval"))
    assert analysis.working("icc_2_1").mean_squares == pytest.approx(
        (6, 4, 11.24, 6.26, 32.49, 1.02), abs=0.005
    )
    # The tests as R's psych prints them.
    for key, test in (("icc_1_1", (1.79, 5, 18, 0.165)), ("icc_2_k", (11.03, 5, 15, 0.000135))):
        point = analysis.point(key)
        assert (point.f, point.df1, point.df2, point.p) == pytest.approx(test, rel=0.005)


def test_the_working_leads_to_the_estimate():
    analysis = Analysis(from_text(JUDGES, "interval"))
    squares, ties = analysis.working("kendall_w").rank_sums
    assert 12 * squares / (16 * 210 - 4 * ties) == pytest.approx(analysis.point("kendall_w").estimate)
    working, point = analysis.working("fleiss_linear"), analysis.point("fleiss_linear")
    assert working.shares @ working.weights @ working.shares == pytest.approx(point.expected)
    assert analysis.subject_agreement(np.arange(6), "fleiss_linear").mean() == pytest.approx(point.observed)


def test_the_indices_of_a_two_by_two_table():
    found = two_by_two(80, 10, 5, 5).two_raters
    assert (found.pabak, found.prevalence_index, found.bias_index) == (0.7, 0.75, 0.05)
    assert found.symmetry.statistic == pytest.approx(25 / 15)
    assert found.mcnemar_exact_p == pytest.approx(2 * 4944 / 2**15)
    agreeing = two_by_two(5, 0, 0, 5).two_raters
    assert (agreeing.symmetry, agreeing.mcnemar_exact_p) == (None, 1)


def test_two_raters_scores():
    first, second = np.array([[101.5, 120, 98, 133, 120], [104, 118.5, 99, 140, 118.5]])
    found = Analysis(from_labels(np.column_stack((first, second)).astype(str).tolist(), "ratio")).two_raters
    covariance = np.cov(first, second, bias=True)
    shift, sd = (first - second).mean(), (first - second).std(ddof=1)
    assert found.lin_ccc == pytest.approx(2 * covariance[0, 1] / (covariance.trace() + shift**2))
    plot = found.bland_altman
    assert (plot.bias, *plot.limits) == pytest.approx((shift, shift - 1.96 * sd, shift + 1.96 * sd))
    assert (119.25, 1.5, 2) in zip(plot.means, plot.differences, plot.counts, strict=True)


def test_a_rater_who_never_varies_leaves_cohens_kappa_untested():
    point = two_by_two(7, 3, 0, 0).point("cohen")
    assert (point.estimate, point.z) == (0, None)


def test_a_weakest_category_must_be_more_than_noise():
    rows = list(csv.reader((Path(__file__).parent / "published" / "diaries.csv").read_text().splitlines()))
    assert Analysis(from_labels([row[1:] for row in rows[1:]])).by_category("fleiss").weakest is None
    codes = random_codes(1, 200, 4, 3, accuracy=0.95)
    codes[np.random.default_rng(0).random(codes.shape) < 0.1] = 3
    assert Analysis(from_codes(codes)).by_category("fleiss").weakest == "3"
    stray = random_codes(1, 200, 4, 3, accuracy=0.95)
    stray[0, 0] = 3
    assert Analysis(from_codes(stray)).by_category("fleiss").weakest is None


def test_only_a_clearly_negative_kappa_is_below_chance():
    rare = two_by_two(140, 1, 1, 0)
    assert rare.point("cohen").estimate == pytest.approx(-0.007, abs=5e-4)
    assert not rare.is_below_chance("cohen")
    assert two_by_two(5, 20, 20, 5).is_below_chance("cohen")


def test_half_of_the_ratings_are_no_majority():
    disputes = Analysis(from_text("a,a,b,c / a,a,a,b")).disputes()
    assert [dispute.majority for dispute in disputes] == [None, "a"]
