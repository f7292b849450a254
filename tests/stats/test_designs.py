"""References, occasions, groups and comparisons: by hand, against peers and against the definitions."""

import itertools

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import LabelSets
from pycore.stats.designs.breakdown import Breakdown
from pycore.stats.designs.comparisons import common_measure
from pycore.stats.designs.parts import ALL_OCCASIONS, WHOLE, Part
from pycore.stats.designs.shares import clopper_pearson
from tests.stats.designs import MISSING, simulated, study

QUICK = IntervalOptions(draws=2000)
FIRST, SECOND = Part("occasion", "t1"), Part("occasion", "t2")
ONE, OTHER = Part("rater_group", "one"), Part("rater_group", "other")
GROUPS = {"one": ("A", "B", "C"), "other": ("D", "E")}


def broken_down(codes, **roles):
    return Breakdown(study(codes, **roles), QUICK)


def between_by_definition(codes, first, second, power=0):
    """(mean observed − mean chance) / (1 − mean chance) over the pairs, in disagreements."""

    def distance(one, other):
        return np.abs(one - other) ** power if power else one != other

    pairs = [(codes[:, one], codes[:, other]) for one, other in itertools.product(first, second)]
    observed = np.mean([distance(one, other).mean() for one, other in pairs])
    return 1 - observed / np.mean([distance(one[:, None], other).mean() for one, other in pairs])


def jackknife(statistic, units):
    left_out = np.array([statistic(units != unit) for unit in np.unique(units)])
    return np.sqrt((len(left_out) - 1) * left_out.var())


# statsmodels 0.15, proportion_confint(method="beta").
@pytest.mark.parametrize(
    ("matched", "subjects", "limits"),
    [
        (46, 50, (0.8076572164040372, 0.9777720363450703)),
        (24, 25, (0.796483086077586, 0.9989878003006891)),
        (16, 16, (0.7940927857921772, 1)),
        (0, 16, (0, 0.2059072142078228)),
    ],
)
def test_exact_intervals(matched, subjects, limits):
    assert clopper_pearson(matched, subjects, 0.95)[:2] == pytest.approx(limits, rel=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_each_rater_against_the_reference_as_scikit_learn_has_it(seed):
    metrics = pytest.importorskip("sklearn.metrics")
    codes, truth = simulated(seed, (60, 3), categories=4, missing=0.1)
    truth[:5] = MISSING
    breakdown = broken_down(codes, reference=truth, level="ordinal")
    for said, (name, judged) in zip(codes.T, breakdown.reference(WHOLE).raters.items(), strict=True):
        both = (said != MISSING) & (truth != MISSING)
        pair = truth[both], said[both]
        assert judged.accuracy.subjects == both.sum()
        assert judged.accuracy.estimate == pytest.approx(metrics.accuracy_score(*pair))
        for weighting in ("nominal", "linear", "quadratic"):
            kappa = metrics.cohen_kappa_score(*pair, weights=None if weighting == "nominal" else weighting)
            assert breakdown.with_reference(WHOLE, name, weighting).point.estimate == pytest.approx(kappa)
        tables = metrics.multilabel_confusion_matrix(*pair)
        for ((tn, fp), (fn, tp)), shares in zip(tables, judged.categories.values(), strict=True):
            expected = [tp / (tp + fn), tn / (tn + fp), tp / (tp + fp), tn / (tn + fn)]
            assert [share.estimate for share in shares] == pytest.approx(expected)


def test_all_and_the_majority_are_judged_on_the_ratings_given_and_a_tie_is_no_majority():
    codes = [[0, 0, 0, 0], [0, 0, 1, 1], [1, 1, 1, 0], [1, MISSING, MISSING, MISSING], [0, 0, 0, 0]]
    against = broken_down(codes, reference=[0, 0, 1, 1, MISSING]).reference(WHOLE)
    assert (against.everyone.accuracy.matched, against.majority.accuracy.matched) == (2, 3)
    assert (against.everyone.accuracy.subjects, against.without_reference) == (4, 1)
    assert against.everyone.correct_ratings == 10 / 13


def test_a_rater_is_right_only_when_every_occasion_is():
    codes = [[[1, 1]], [[1, 0]], [[0, 0]], [[0, 1]], [[0, MISSING]]]
    judged = broken_down(codes, reference=[1, 1, 0, 0, 0]).reference(WHOLE).raters["A"]
    assert (judged.accuracy.matched, judged.accuracy.subjects) == (3, 5)
    assert [share.estimate for share in judged.categories["1"]] == [1 / 2, 2 / 3, 1 / 2, 2 / 3]


def test_sets_are_judged_label_by_label():
    sets = LabelSets(("sad", "angry"), ((0,), (1,), (0, 1)))
    breakdown = broken_down([[0], [2], [2], [1]], reference=[0, 0, 2, 2], level="sets", sets=sets)
    judged = breakdown.reference(WHOLE).raters["A"]
    assert judged.accuracy.estimate == 1 / 2
    assert judged.categories["sad"].sensitivity.estimate == 3 / 4
    assert judged.categories["angry"].ppv.estimate == 2 / 3


def test_scores_get_lins_concordance_and_their_errors():
    codes, truth = simulated(3, (40, 2), categories=50)
    breakdown = broken_down(codes, reference=truth, level="interval", continuous=True)
    said = codes[:, 0]
    spread = said.var() + truth.var() + (said.mean() - truth.mean()) ** 2
    concordance = 2 * np.cov(said, truth, ddof=0)[0, 1] / spread
    assert breakdown.with_reference(WHOLE, "A", "quadratic").point.estimate == pytest.approx(concordance)
    errors = breakdown.reference(WHOLE).raters["A"].errors
    assert errors == pytest.approx(((said - truth).mean(), np.abs(said - truth).mean()))


def test_repeating_each_subject_in_its_cluster_does_not_narrow_accuracy():
    codes, truth = simulated(1, (40, 2))
    exact = broken_down(codes, reference=truth).reference(WHOLE).raters["A"].accuracy
    fivefold = np.repeat(np.arange(40), 5)
    breakdown = broken_down(codes[fivefold], reference=truth[fivefold], cluster=fivefold)
    clustered = breakdown.reference(WHOLE).raters["A"].accuracy
    assert clustered.estimate == exact.estimate
    assert clustered.ci.method == "bayesian"
    assert clustered.ci[:2] == pytest.approx(exact.ci[:2], abs=0.035)


def test_occasions_never_multiply_the_subjects():
    codes, _ = simulated(2, (30, 3, 2))
    parts = broken_down(codes).parts
    tables = {
        FIRST: codes[:, :, 0],
        SECOND: codes[:, :, 1],
        Part("within", "B"): codes[:, 1],
        ALL_OCCASIONS: codes.reshape(30, 6),
    }
    assert parts.headline == FIRST
    for part, table in tables.items():
        assert parts.analysis(part).point("fleiss") == broken_down(table).parts.analysis(WHOLE).point(
            "fleiss"
        )
        assert parts.analysis(part).fleiss.subjects_used == 30


def test_what_leads_where_raters_cannot_be_compared_on_the_first_occasion():
    codes, truth = simulated(2, (30, 2, 2))
    assert broken_down(codes[:, :1]).parts.headline == Part("within", "A")
    assert broken_down(codes[:, :1, 0], reference=truth).parts.headline == Part("reference", "A")
    assert broken_down(codes[:, :1, 0]).parts.headline is None
    codes[:, 1, 0] = MISSING
    parts = broken_down(codes).parts
    assert (parts.headline, parts.measurable("within")) == (SECOND, [Part("within", "A")])


@pytest.mark.parametrize(("weighting", "power"), [("nominal", 0), ("linear", 1), ("quadratic", 2)])
def test_kappa_between_groups_and_its_standard_error(weighting, power):
    codes, _ = simulated(4, (150, 5), categories=4)
    codes[:, 3] = np.minimum(codes[:, 3], 2)
    between = broken_down(codes, groups=GROUPS, level="ordinal").between(ONE, OTHER, weighting).measure

    def kappa(kept):
        return between_by_definition(codes[kept], (0, 1, 2), (3, 4), power)

    assert between.estimate == pytest.approx(kappa(slice(None)))
    assert between.se == pytest.approx(jackknife(kappa, np.arange(150)), rel=0.03)
    assert between.ci.low < between.estimate < between.ci.high


def test_two_groups_of_one_have_cohens_kappa_and_no_gap():
    codes, _ = simulated(5, (40, 2), missing=0.1)
    breakdown = broken_down(codes, groups={"one": ("A",), "other": ("B",)})
    cohen = breakdown.parts.analysis(WHOLE).point("cohen")
    between = breakdown.between(ONE, OTHER, "nominal").point
    assert (between.estimate, between.subjects) == (pytest.approx(cohen.estimate), cohen.subjects)
    assert breakdown.gaps(ONE, OTHER, "nominal") == {}


def test_the_gap_is_to_congers_kappa_within_the_group():
    codes, _ = simulated(6, (150, 5))

    def gap(kept):
        within = broken_down(codes[kept, :3]).parts.analysis(WHOLE).point("conger").estimate
        return between_by_definition(codes[kept], (0, 1, 2), (3, 4)) - within

    found = broken_down(codes, groups=GROUPS).gaps(ONE, OTHER, "nominal")[ONE].result
    assert found.difference == pytest.approx(gap(slice(None)))
    assert found.se == pytest.approx(jackknife(gap, np.arange(150)), rel=0.03)


def test_groups_that_share_no_subject_have_no_kappa_between_them():
    codes, _ = simulated(6, (40, 5))
    codes[:20, :3] = codes[20:, 3:] = MISSING
    breakdown = broken_down(codes, groups=GROUPS)
    assert breakdown.between(ONE, OTHER, "nominal").measure.reason == "too_few_subjects"
    assert breakdown.contrast(ONE, OTHER, "fleiss").result.ci is not None


def test_occasions_share_their_subjects_and_subgroups_do_not():
    codes, _ = simulated(7, (80, 3))
    repeated = broken_down(np.stack((codes, codes), axis=2)).contrast(FIRST, SECOND, "fleiss").result
    sites = broken_down(np.concatenate((codes, codes)), subgroup=[0] * 80 + [1] * 80)
    apart = sites.contrast(*sites.compared("subgroup")[0], "fleiss").result
    alone = broken_down(codes).parts.analysis(WHOLE).measure("fleiss")
    assert (repeated.difference, repeated.se, repeated.p) == (0, 0, 1)
    assert apart.se == pytest.approx(alone.se * np.sqrt(2))


@pytest.mark.parametrize(
    ("wanted", "common"),
    [("cohen", "conger"), ("cohen_quadratic", "conger_quadratic"), ("icc_2_1", "krippendorff_interval")],
)
def test_a_comparison_takes_the_nearest_measure_that_both_sides_have(wanted, common):
    parts = broken_down(simulated(8, (30, 5))[0], groups=GROUPS, level="interval").parts
    assert common_measure(parts.analysis(OTHER), parts.analysis(ONE), wanted) == common


def test_a_side_without_a_coefficient_gives_no_comparison():
    codes, _ = simulated(9, (20, 2, 2))
    codes[:, :, 1] = 0
    contrast = broken_down(codes).contrast(FIRST, SECOND, "cohen")
    assert (contrast.result, contrast.estimates[1]) == (None, None)
