"""Seeded random tables against independent implementations."""

import itertools

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import Analysis
from tests.stats.tables import MISSING, counts_of, from_codes, random_codes

inter_rater = pytest.importorskip("statsmodels.stats.inter_rater")
krippendorff = pytest.importorskip("krippendorff")
metrics = pytest.importorskip("sklearn.metrics")
stats = pytest.importorskip("scipy.stats")

seeds = pytest.mark.parametrize("seed", range(20))


def table(seed, missing=0.0, least_raters=2):
    generator = np.random.default_rng(seed)
    subjects, raters = generator.integers(20, 70), generator.integers(least_raters, 7)
    # Many categories make the tables sparse, which takes other paths.
    categories = int(generator.choice([2, 3, 5, 9, 60]))
    return random_codes(seed, subjects, raters, categories, generator.random(), missing), categories


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-11)


@seeds
def test_fleiss_and_randolph_against_statsmodels(seed):
    codes, categories = table(seed)
    counts, analysis = counts_of(codes, categories), Analysis(from_codes(codes, values=range(categories)))
    assert analysis.fleiss.estimate == close(inter_rater.fleiss_kappa(counts))
    assert analysis.point("brennan_prediger").estimate == close(inter_rater.fleiss_kappa(counts, "randolph"))
    for chosen, category in zip(counts.T, analysis.categories, strict=True):
        merged = np.column_stack((chosen, codes.shape[1] - chosen))
        assert category.kappa == (close(inter_rater.fleiss_kappa(merged)) if chosen.any() else None)


@seeds
@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval", "ratio"])
def test_alpha_against_krippendorff(seed, level):
    codes, categories = table(seed, missing=0.25)
    values = np.cumsum(np.random.default_rng(seed).random(categories))
    values -= values[0] * (seed % 2)
    data = np.where(codes == MISSING, np.nan, values[codes]).T
    analysis = Analysis(from_codes(codes, level="ratio", values=values.tolist()))
    wanted = krippendorff.alpha(data, level_of_measurement=level)
    assert analysis.point(f"krippendorff_{level}").estimate == close(wanted)


@seeds
def test_cohen_and_light_against_scikit_learn(seed):
    codes, categories = table(seed, missing=0.15)
    analysis = Analysis(from_codes(codes, level="ordinal", values=range(categories)))
    kappas = []
    for pair, raters in zip(analysis.pairs, itertools.combinations(range(codes.shape[1]), 2), strict=True):
        both = codes[:, raters][(codes[:, raters] != MISSING).all(1)].T
        wanted = [
            metrics.cohen_kappa_score(*both, labels=range(categories), weights=weights)
            for weights in (None, "linear", "quadratic")
        ]
        assert [kappa.estimate for kappa in pair[3:]] == close(wanted)
        assert (pair.agreement, pair.kappa.subjects) == close((np.mean(both[0] == both[1]), both.shape[1]))
        kappas.append(wanted[0])
    assert analysis.point("light").estimate == close(np.mean(kappas))


@seeds
def test_cohens_standard_error_against_statsmodels(seed):
    codes = random_codes(seed, 50, 2, 4)
    analysis = Analysis(from_codes(codes, level="ordinal"), IntervalOptions("analytic"))
    crossed = metrics.confusion_matrix(*codes.T)
    pair = analysis.pair_with_intervals(analysis.pairs[0])
    for kappa, weights in zip(pair[3:], (None, "linear", "quadratic"), strict=True):
        # statsmodels divides the variance by N, and Gwet by N - 1.
        assert kappa.se == close(inter_rater.cohens_kappa(crossed, wt=weights).std_kappa * (50 / 49) ** 0.5)


@seeds
def test_kendall_against_friedmans_test(seed):
    codes, _ = table(seed)
    measure = Analysis(from_codes(codes, level="ordinal")).point("kendall_w")
    friedman = stats.friedmanchisquare(*codes)
    assert measure.estimate == close(friedman.statistic / (codes.shape[1] * (len(codes) - 1)))
    assert measure.p == close(friedman.pvalue)


@seeds
def test_one_way_icc_against_scipys_anova(seed):
    codes, _ = table(seed)
    ratio = stats.f_oneway(*codes).statistic
    analysis = Analysis(from_codes(codes, level="interval"))
    assert analysis.point("icc_1_1").estimate == close((ratio - 1) / (ratio + codes.shape[1] - 1))
    assert analysis.point("icc_1_k").estimate == close(1 - 1 / ratio)


@pytest.mark.parametrize("subjects", [40, 1500])
def test_percentile_interval_against_scipys_bootstrap(subjects):
    codes = random_codes(3, subjects, 3, 3)
    counts = counts_of(codes, 3)
    wanted = stats.bootstrap(
        (np.arange(subjects),),
        lambda rows: inter_rater.fleiss_kappa(counts[rows]),
        n_resamples=5000,
        method="percentile",
        rng=1,
    )
    found = Analysis(from_codes(codes), IntervalOptions("percentile", draws=20_000)).interval("fleiss")
    assert found[:2] == pytest.approx(tuple(wanted.confidence_interval), abs=wanted.standard_error / 7)
