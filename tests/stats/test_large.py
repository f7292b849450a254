"""Sizes at which 32-bit integers overflow and full tables would not fit."""

import dataclasses
import tracemalloc

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import Analysis
from tests.stats.tables import from_codes, from_counts, random_codes

ANALYTIC = IntervalOptions("analytic")


def test_100_000_subjects_give_the_values_of_the_table_that_they_repeat():
    codes = random_codes(1, 50, 5, 4, missing=0.1)
    small, large = (
        Analysis(from_codes(table, level="ordinal"), ANALYTIC) for table in (codes, np.tile(codes, (2000, 1)))
    )
    for key in large.keys:
        # Alpha and the ICCs correct for the number of subjects.
        tolerance = 0.02 if key.startswith(("krippendorff", "icc")) else 1e-10
        measure = large.measure(key)
        assert measure.estimate == pytest.approx(small.point(key).estimate, abs=tolerance), key
        assert measure.estimate - 0.01 < measure.ci.low < measure.ci.high < measure.estimate + 0.01
    assert large.fleiss.z == pytest.approx(small.fleiss.z * 2000**0.5)
    for part, field in (("categories", "kappa"), ("pairs", "agreement"), ("confusions", "share")):
        found, wanted = ([getattr(item, field) for item in getattr(each, part)] for each in (large, small))
        assert found == pytest.approx(wanted)
    assert [rater.kappa_without for rater in large.raters] == pytest.approx(
        [rater.kappa_without for rater in small.raters]
    )
    for method in ("bayesian", "percentile"):
        assert large.interval("fleiss", method)[:2] == pytest.approx(large.interval("fleiss")[:2], abs=4e-4)


def test_huge_counts():
    analysis = Analysis(from_counts([[900_000, 100_000], [100_000, 900_000]]))
    assert analysis.fleiss.estimate == pytest.approx(2 * (0.82e12 - 1e6) / (1e12 - 1e6) - 1, rel=1e-12)


def test_a_sparse_panel_costs_no_memory_for_its_empty_cells():
    subjects, raters = 20_000, 1000
    ratings = from_codes(random_codes(2, subjects, 3, 40))
    first = np.random.default_rng(2).integers(raters, size=subjects)[ratings.subject]
    rater = ((first + ratings.rater * (1 + ratings.subject % 300)) % raters).astype(np.int32)
    analysis = Analysis(dataclasses.replace(ratings, rater=rater, raters=tuple(map(str, range(raters)))))
    tracemalloc.start()
    try:
        assert (analysis.pairs, analysis.pairs_reason) == ((), "too_large")
        assert analysis.measure("conger").estimate == pytest.approx(0.36, abs=0.01)
        assert analysis.point("light").estimate is not None
        assert len(analysis.raters) == raters
        assert tracemalloc.get_traced_memory()[1] < subjects * raters
    finally:
        tracemalloc.stop()


def test_too_many_pairs_are_refused():
    analysis = Analysis(from_codes(random_codes(3, 400, 1000, 3)))
    assert (analysis.pairs_reason, analysis.point("light").reason) == ("too_large", "too_large")


def test_measurements_with_100_000_distinct_values():
    generator = np.random.default_rng(4)
    scores = 50 + 2 * generator.normal(size=(25_000, 1)) + generator.normal(size=(25_000, 4))
    values, codes = np.unique(scores, return_inverse=True)
    ratings = from_codes(codes.reshape(scores.shape), level="ratio", values=values.tolist(), continuous=True)
    analysis = Analysis(ratings)
    spearman = 6 / np.pi * np.arcsin(0.8 / 2)
    wanted = {"icc_2_1": 0.8, "krippendorff_interval": 0.8, "krippendorff_ordinal": spearman}
    for key, value in (wanted | {"kendall_w": (1 + 3 * spearman) / 4}).items():
        low, high, _ = analysis.interval(key)
        assert value - 0.01 < low < analysis.point(key).estimate < high < value + 0.01
    assert (analysis.fleiss.subjects_used, analysis.fleiss.reason) == (25_000, "continuous")
    assert analysis.point("gwet_ac2_linear").reason == analysis.pairs_reason == "continuous"
    assert analysis.point("krippendorff_ratio").reason == "too_large"
    assert analysis.categories == analysis.category_intervals == analysis.confusions == ()
    assert analysis.disputes(1)[0].subject == scores.var(1).argmax()
    assert not any(rater.stands_apart for rater in analysis.raters)
