"""Small tables on which programs differ or fail, with values worked out from the definitions."""

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import Analysis
from tests.stats.tables import MISSING, from_codes, from_counts, from_text, random_codes

GAP = "1,1 / 1,2 / 2,2 / 4,4"
FEW_DRAWS = IntervalOptions(draws=200)


def analyze(text, level="ordinal", **rest):
    return Analysis(from_text(text, level, **rest), FEW_DRAWS)


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("1,1,1 / 1,2,2", "krippendorff_nominal", 0.375),
        ("1,1 / 1,2 / 2,2 / 1,_", "brennan_prediger", 0.3333),
        ("1,1 / 1,2 / 2,2 / 1,_", "gwet_ac1", 0.3725),
        (GAP, "fleiss_linear", 0.7949),
        (GAP, "brennan_prediger", 0.625),
        (GAP, "gwet_ac1", 0.6279),
        (GAP, "gwet_ac2_linear", 0.8161),
        ("1,1,1 / 1,1,2 / 1,1,1 / 1,1,2", "light", 0),
        ("1,1,1 / 1,1,2 / 1,2,_ / 1,_,_", "percent_agreement", 4 / 9),
    ],
)
def test_value(text, key, value):
    assert analyze(text).point(key).estimate == pytest.approx(value, abs=5e-5)


def test_a_declared_category_counts_only_for_gwet_and_brennan_prediger():
    declared = Analysis(from_codes([[0, 0], [0, 1], [1, 1], [3, 3]], level="ordinal"), FEW_DRAWS)
    wanted = {
        "brennan_prediger": 0.6667,
        "gwet_ac1": 0.68,
        "gwet_ac2_linear": 0.8298,
        "fleiss_linear": 0.7949,
    }
    assert {key: declared.point(key).estimate for key in wanted} == pytest.approx(wanted, abs=5e-5)
    assert declared.categories[2].reason == "unused_category"
    assert declared.category_intervals[2] is None
    assert declared.measure("fleiss") == analyze(GAP).measure("fleiss")


def test_weights_follow_the_values():
    assert analyze(GAP).pairs[0].kappa_linear.estimate == 0.8
    assert analyze("8,9 / 9,10 / 10,10 / 8,8").pairs[0].kappa_linear.estimate == 0.5


def test_fleiss_uses_the_most_common_number_of_ratings():
    analysis = analyze("1,1,_ / _,2,2 / 1,_,2 / 1,1,1 / 2,_,_ / _,_,_")
    assert analysis.sample("fleiss").used.tolist() == [True] * 3 + [False] * 3
    assert (analysis.fleiss.subjects_used, analysis.fleiss.subjects_excluded) == (3, 3)
    assert analysis.fleiss.estimate == pytest.approx(1 / 3)
    subjects = {
        "fleiss_generalized": 4,
        "conger": 4,
        "gwet_ac1": 4,
        "krippendorff_nominal": 4,
        "brennan_prediger": 4,
        "kendall_w": 1,
    }
    assert {key: analysis.point(key).subjects for key in subjects} == subjects


def test_gwets_standard_error_counts_a_single_rating():
    assert analyze("1,1 / 2,2 / 1,_").measure("fleiss_generalized").se == 0.5


def test_one_subject_gives_no_fleiss_kappa():
    analysis = analyze("1,1,2 / 1,2,_")
    assert (analysis.fleiss.estimate, analysis.fleiss.reason) == (None, "too_few_subjects")
    assert analysis.categories[0].reason == "too_few_subjects"
    assert analysis.point("krippendorff_nominal").estimate is not None


def test_one_category():
    analysis = analyze("0.1,0.1,0.1 / 0.1,0.1,0.1 / 0.1,0.1,0.1")
    assert (analysis.fleiss.observed, analysis.fleiss.reason, analysis.fleiss.z) == (1, "one_category", None)
    assert [key for key in analysis.keys if analysis.measure(key).estimate is not None] == [
        "percent_agreement"
    ]
    assert analysis.pairs[0].kappa.reason == "one_category"


def test_one_of_two_declared_categories_leaves_ac1_defined():
    measure = Analysis(from_counts([[3, 0]] * 8)).measure("gwet_ac1")
    assert measure.estimate == 1
    assert measure.ci.low < 0.9


def test_exact_values_come_out_exact():
    perfect = analyze("0.1,0.1,0.1 / 0.7,0.7,0.7 / 0.3,0.3,0.3 / 0.3,0.3,_")
    assert {perfect.point(key).estimate for key in perfect.keys} == {1}
    # Binomial counts for three raters at one third: agreement is exactly what chance gives.
    chance = Analysis(from_counts([[3, 0]] + [[2, 1]] * 6 + [[1, 2]] * 12 + [[0, 3]] * 8))
    assert str((chance.fleiss.estimate, chance.fleiss.z, chance.fleiss.p)) == "(0.0, 0.0, 1.0)"


def test_counts_carry_no_rater_identity():
    analysis = Analysis(from_counts([[2, 1], [0, 3], [3, 0]], level="interval"))
    lacking = [key for key in analysis.keys if analysis.point(key).reason == "no_rater_identity"]
    assert lacking == [
        "conger",
        "light",
        "conger_linear",
        "conger_quadratic",
        "kendall_w",
        "icc_2_1",
        "icc_3_1",
        "icc_2_k",
        "icc_3_k",
    ]
    assert (analysis.pairs, analysis.pairs_reason, analysis.raters) == ((), "no_rater_identity", ())


def test_the_level_decides_the_keys():
    two, three = (set(analyze(text, "nominal").keys) for text in (GAP, "1,1,2 / 2,2,2"))
    assert (len(three), two - three) == (8, {"cohen"})
    assert {"cohen_quadratic", "icc_2_1"} <= set(analyze(GAP).keys) - two
    assert analyze(GAP, "nominal").pairs[0].kappa_linear is None
    with pytest.raises(KeyError):
        analyze(GAP, "nominal").point("kendall_w")


def test_ratio_alpha_refuses_negative_values():
    assert analyze("-1,1 / 2,2 / 3,3").point("krippendorff_ratio").reason == "negative_values"


def test_a_rater_without_ratings_changes_nothing():
    codes = random_codes(1, 20, 3, 3)
    with_idle, without = (
        Analysis(from_codes(table, level="interval"), FEW_DRAWS)
        for table in (np.insert(codes, 1, MISSING, 1), codes)
    )
    for key in without.keys:
        assert with_idle.point(key).estimate == pytest.approx(without.point(key).estimate)
        assert with_idle.interval(key) == pytest.approx(without.interval(key))


def test_a_pair_with_one_subject_has_no_kappa_and_stays_out_of_lights():
    analysis = analyze("1,1,2 / 2,2,_ / 1,1,_")
    assert [pair.kappa.reason for pair in analysis.pairs] == [None, "too_few_subjects", "too_few_subjects"]
    assert analysis.point("light").estimate == 1


def test_the_lower_limit_of_an_average_icc_can_be_unbounded():
    analysis = analyze("1,2 / 2,1 / 3,4 / 4,2")
    assert analysis.interval("icc_2_1").low == pytest.approx(-1.27, abs=0.005)
    assert analysis.interval("icc_2_k") == (None, pytest.approx(0.97, abs=0.005), "f")


def test_equal_subject_means_are_no_variance_despite_rounding():
    assert analyze("0.1,0.5 / 0.2,0.4 / 0.3,0.3").point("icc_3_k").reason == "no_variance"
    constant_raters = analyze("0.1,0.7 / 0.1,0.7 / 0.1,0.7")
    assert {constant_raters.point(key).reason for key in ("icc_3_1", "kendall_w")} == {"no_variance"}


@pytest.mark.parametrize(("shift", "factor"), [(1e9, 1), (0, 1e300), (0, 1e-300), (-7, 0.1)])
def test_the_unit_of_measurement_does_not_matter(shift, factor):
    codes = random_codes(2, 30, 3, 5)
    plain = Analysis(from_codes(codes, level="interval"))
    moved = Analysis(from_codes(codes, level="interval", values=[shift + factor * step for step in range(5)]))
    for key in set(plain.keys) - {"krippendorff_ratio"}:
        assert moved.point(key).estimate == pytest.approx(plain.point(key).estimate, rel=1e-9)
