import pytest

from pycore.report import numbers
from pycore.report.benchmarks import SCALES
from pycore.report.figures import nice_ticks
from pycore.report.text import plain
from tests.report.tables import findings_of, simulated


@pytest.mark.parametrize(
    ("value", "places", "printed"),
    [
        (0.5419, 2, ".54"),
        (0.5419, 3, ".542"),
        (1, 2, "1.00"),
        (0, 2, ".00"),
        (-0.001, 2, ".00"),
        (-0.006, 2, "−.01"),
        (-1, 2, "−1.00"),
        (-10.5, 2, "−10.50"),
        (0.125, 2, ".13"),
        (0.405, 2, ".41"),
        (-0.125, 2, "−.13"),
    ],
)
def test_coefficients_follow_apa_style(value, places, printed):
    assert plain(numbers.coefficient(value, places), "en") == printed


@pytest.mark.parametrize(
    ("p", "printed"),
    [(0, "p < .001"), (0.00099, "p < .001"), (0.001, "p = .001"), (0.0695, "p = .070"), (1, "p > .999")],
)
def test_p_is_never_zero_or_one(p, printed):
    assert plain(numbers.p_statement(p), "en") == printed


def test_italian_has_one_style_on_the_screen_and_in_the_line():
    printed = (
        numbers.coefficient(-0.542, 2),
        numbers.coefficient(0.542),
        numbers.p_value(0),
        numbers.number(0.5),
    )
    assert [plain(each, "it") for each in printed] == ["−,54", ",542", "< ,001", "0,50"]


@pytest.mark.parametrize(
    ("scale", "value", "label"),
    [
        ("landis_koch", -0.01, "poor"),
        ("landis_koch", -0.004, "slight"),
        ("landis_koch", 0.2, "slight"),
        ("landis_koch", 0.604, "moderate"),
        ("landis_koch", 0.605, "substantial"),
        ("landis_koch", 0.802, "substantial"),
        ("landis_koch", 0.999, "almost perfect"),
        ("landis_koch", 1, "perfect"),
        ("fleiss", 0.39, "poor"),
        ("fleiss", 0.4, "fair to good"),
        ("fleiss", 0.75, "fair to good"),
        ("fleiss", 0.76, "excellent"),
        ("altman", 0.2, "poor"),
        ("altman", 0.8, "good"),
        ("krippendorff", 0.666, "insufficient"),
        ("krippendorff", 0.667, "tentatively acceptable"),
        ("krippendorff", 0.796, "tentatively acceptable"),
        ("krippendorff", 0.8, "satisfactory"),
        ("koo_li", 0.75, "good"),
    ],
)
def test_a_value_is_judged_at_the_decimals_of_its_scale(scale, value, label):
    assert SCALES[scale].label(value).say() == label


@pytest.mark.parametrize(
    ("low", "high", "label"),
    [(0.879, 0.965, "good to excellent"), (0.76, 0.89, "good"), (-1, 0.95, "poor to excellent")],
)
def test_an_icc_is_judged_by_its_interval(low, high, label):
    assert SCALES["koo_li"].range_label(low, high).say() == label


@pytest.mark.parametrize(
    ("measure", "chosen", "used"),
    [
        ("fleiss", "krippendorff", "landis_koch"),
        ("krippendorff_nominal", None, "krippendorff"),
        ("krippendorff_nominal", "altman", "altman"),
        ("icc_2_1", "altman", "koo_li"),
        ("percent_agreement", "altman", None),
    ],
)
def test_a_scale_is_used_only_for_the_measures_it_was_made_for(measure, chosen, used):
    findings = findings_of(simulated(12, 3, [1, 2, 3]), level="interval", measure=measure, scale=chosen)
    assert findings.scale is SCALES.get(used)


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [(-20.9, 17.9, "−30 −20 −10 0 10 20"), (0.011, 0.034, "0.010 0.015 0.020 0.025 0.030 0.035")],
)
def test_an_axis_has_round_ticks_around_its_values(low, high, ticks):
    assert " ".join(plain(tick.label, "en") for tick in nice_ticks(low, high)) == ticks
