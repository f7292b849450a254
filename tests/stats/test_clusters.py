"""Clusters and differences, which share the weights of their units."""

from dataclasses import replace

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Factor
from pycore.stats import Analysis
from pycore.stats.coefficient import Weights
from pycore.stats.estimators import Difference
from tests.stats.tables import from_codes, random_codes

CODES = random_codes(1, 60, 3, 4)
ICCS = [f"icc_{model}_{unit}" for model in "123" for unit in "1k"]


def clustered(codes, cluster, **options):
    factor = Factor([str(code) for code in range(max(cluster) + 1)], np.array(cluster, np.int32))
    return Analysis(replace(from_codes(codes, level="interval"), cluster=factor), IntervalOptions(**options))


def difference(first, second, same_subjects, **options):
    sides = (Analysis(from_codes(codes), IntervalOptions(**options)) for codes in (first, second))
    return Difference(*(side.estimator("fleiss") for side in sides), same_subjects=same_subjects).result()


@pytest.mark.parametrize("key", ["fleiss", "gwet_ac1", "conger", "light"])
def test_copies_within_a_cluster_add_nothing(key):
    plain = Analysis(from_codes(CODES, level="interval")).measure(key)
    copied = clustered(np.tile(CODES, (3, 1)), [*range(60)] * 3)
    found = copied.measure(key)
    assert (found.estimate, found.se) == pytest.approx((plain.estimate, plain.se))
    assert found.ci[:2] == pytest.approx(plain.ci[:2], abs=0.003)
    assert (found.subjects, copied.sample(key).clusters) == (180, 60)


def test_clusters_leave_out_the_tests_that_assume_independence():
    analysis = clustered(CODES[:, :2], np.arange(60) // 4, draws=200)
    assert {analysis.point(key).p for key in analysis.keys} == {None}
    assert (analysis.fleiss.z, analysis.categories[0].z, analysis.two_raters.symmetry) == (None,) * 3
    assert analysis.interval("icc_2_1").method == "bayesian"


def test_a_subject_without_a_cluster_is_one_of_its_own():
    found, wanted = (clustered(CODES, [0] * 5 + rest) for rest in ([-1] * 55, [*range(1, 56)]))
    assert found.measure("fleiss") == wanted.measure("fleiss")


def test_with_clusters_fleiss_kappa_extends_below_its_estimate():
    # Twelve raters who never choose the rare category together, so that the prior pulls every draw up.
    codes = np.eye(12, dtype=int)[:10]
    codes[:3] = 0
    measure = clustered(codes, np.arange(10) // 2, draws=400).measure("fleiss")
    assert measure.ci.low == pytest.approx(measure.estimate - 0.75 * 1.959964 * measure.se)


def test_one_cluster_gives_no_interval():
    measure = clustered(CODES, [0] * 60).measure("fleiss")
    assert (measure.estimate, measure.se, measure.ci) == (
        Analysis(from_codes(CODES)).fleiss.estimate,
        None,
        None,
    )


@pytest.mark.parametrize("key", ICCS)
def test_a_weighted_icc_has_the_estimate_of_the_analysis_of_variance_and_its_derivative(key):
    analysis = clustered(np.minimum(CODES + np.array([0, 0, 1]), 3), np.arange(60) // 2)
    coefficient = analysis.estimator(key).coefficient
    assert coefficient.evaluate(coefficient.sample)[0] == pytest.approx(analysis.point(key).estimate)
    rows = coefficient.rows
    towards = 1e-6 * (np.eye(rows.table.height) * rows.subjects - rows.multiplicity)
    up, down = (
        coefficient.evaluate(Weights.without_prior(rows.multiplicity + step, 4))
        for step in (towards, -towards)
    )
    assert coefficient.influence() == pytest.approx((up - down) / 2e-6, abs=1e-5)


def test_the_limits_of_an_average_icc_are_those_of_the_single_one_stepped_up():
    analysis = clustered(CODES, np.arange(60) // 2)
    single = analysis.interval("icc_2_1").high
    assert analysis.interval("icc_2_k").high == pytest.approx(3 * single / (1 + 2 * single), abs=0.003)


def test_independent_sides_add_their_variances():
    other = random_codes(2, 25, 3, 4)
    errors = [Analysis(from_codes(codes)).fleiss.se for codes in (CODES, other)]
    assert difference(CODES, other, False, draws=200).se == pytest.approx(np.hypot(*errors))


def test_the_same_ratings_differ_only_by_their_pseudo_subjects():
    shared, apart = (difference(CODES, CODES, same, draws=2000) for same in (True, False))
    assert (shared.difference, shared.se, shared.p) == (0, 0, 1)
    assert 0 < 4 * shared.ci.high < apart.ci.high


@pytest.mark.parametrize("method", ["bayesian", "percentile", "analytic"])
def test_p_and_the_interval_cannot_disagree(method):
    verdicts = set()
    for seed in range(12):
        other = random_codes(seed, 60, 3, 4, accuracy=0.75)
        for sides in ((CODES, other), (other, CODES)):
            found = difference(*sides, True, interval=method, draws=400, confidence=0.9)
            assert (found.p < 0.1) == (not found.ci.low <= 0 <= found.ci.high)
            verdicts.add(found.p < 0.1)
    assert verdicts == {True, False}


def test_a_large_studys_difference_is_normal():
    codes = random_codes(3, 1000, 6, 3)
    drawn, analytic = (
        difference(codes[:, :3], codes[:, 3:], True, interval=way) for way in ("auto", "analytic")
    )
    assert drawn.ci[:2] == pytest.approx(analytic.ci[:2], abs=0.003)
    assert drawn.p == pytest.approx(analytic.p, abs=0.08)
