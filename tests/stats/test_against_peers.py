"""Seeded random tables against independent implementations."""

import itertools

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import Analysis
from tests.stats.tables import MISSING, counts_of, from_codes, random_codes

inter_rater = pytest.importorskip("statsmodels.stats.inter_rater")
contingency = pytest.importorskip("statsmodels.stats.contingency_tables")
krippendorff = pytest.importorskip("krippendorff")
metrics = pytest.importorskip("sklearn.metrics")
stats = pytest.importorskip("scipy.stats")

seeds = pytest.mark.parametrize("seed", range(10))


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
def test_two_raters_against_statsmodels(seed):
    codes = random_codes(seed, 60, 2, 2 + seed % 4, missing=0.1)
    analysis = Analysis(from_codes(codes, level="ordinal"))
    crossed = metrics.confusion_matrix(*codes[(codes != MISSING).all(1)].T)
    assert analysis.two_raters.table.tolist() == crossed.tolist()
    for key, weights in (("cohen", None), ("cohen_linear", "linear"), ("cohen_quadratic", "quadratic")):
        wanted, found = inter_rater.cohens_kappa(crossed, wt=weights), analysis.point(key)
        assert (found.estimate, found.z, found.p) == close(
            (wanted.kappa, wanted.z_value, wanted.pvalue_two_sided)
        )
    for index, category in enumerate(analysis.by_category("cohen").listed):
        chosen = codes[(codes != MISSING).all(1)] == index
        assert category.kappa == close(metrics.cohen_kappa_score(*chosen.T))
        assert category.specific_agreement == close(metrics.f1_score(*chosen.T))
    if len(crossed) == 2:
        assert analysis.two_raters.mcnemar_exact_p == close(contingency.mcnemar(crossed).pvalue)
    if (crossed + crossed.T).all():
        wanted = contingency.SquareTable(crossed, shift_zeros=False).symmetry()
        assert analysis.two_raters.symmetry == close((wanted.statistic, wanted.df, wanted.pvalue))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("weights", ["linear", "quadratic"])
def test_weighted_conger_and_brennan_prediger_against_irrcac(seed, weights):
    raw, pandas = pytest.importorskip("irrCAC.raw"), pytest.importorskip("pandas")
    codes = random_codes(seed, 30, 2 + seed, 4, missing=0.2)
    frame = pandas.DataFrame(np.where(codes == MISSING, np.nan, codes))
    peer = raw.CAC(frame, weights=weights, categories=[0, 1, 2, 3], digits=15)
    analysis = Analysis(from_codes(codes, level="ordinal"), IntervalOptions("analytic"))
    for key, wanted in (("conger", peer.conger()["est"]), ("brennan_prediger", peer.bp()["est"])):
        found = analysis.measure(f"{key}_{weights}")
        assert (found.estimate, found.expected) == close((wanted["coefficient_value"], wanted["pe"]))


@seeds
def test_kendall_against_friedmans_test(seed):
    codes, _ = table(seed)
    measure = Analysis(from_codes(codes, level="ordinal")).point("kendall_w")
    friedman = stats.friedmanchisquare(*codes)
    assert measure.estimate == close(friedman.statistic / (codes.shape[1] * (len(codes) - 1)))
    assert (measure.chi2, measure.df, measure.p) == close(
        (friedman.statistic, len(codes) - 1, friedman.pvalue)
    )


@seeds
def test_one_way_icc_against_scipys_anova(seed):
    codes, _ = table(seed)
    ratio, p = stats.f_oneway(*codes)
    analysis = Analysis(from_codes(codes, level="interval"))
    assert analysis.point("icc_1_1").estimate == close((ratio - 1) / (ratio + codes.shape[1] - 1))
    assert analysis.point("icc_1_k").estimate == close(1 - 1 / ratio)
    assert (analysis.point("icc_1_1").f, analysis.point("icc_1_1").p) == close((ratio, p))


@pytest.mark.parametrize("subjects", [40, 400])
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
