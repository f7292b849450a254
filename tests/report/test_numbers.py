import pytest

from pycore.report import numbers
from pycore.report.benchmarks import SCALES, scale_for
from pycore.report.text import plain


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


def test_italian_drops_the_leading_zero_only_in_apa_style():
    printed = [plain(each, "it") for each in (numbers.coefficient(-0.542, 2), numbers.coefficient(-0.542))]
    assert printed == ["−,54", "−0,542"]


@pytest.mark.parametrize(
    ("scale", "value", "places", "label"),
    [
        ("landis_koch", -0.01, 2, "poor"),
        ("landis_koch", -0.004, 2, "slight"),
        ("landis_koch", -0.004, 3, "poor"),
        ("landis_koch", 0.2, 2, "slight"),
        ("landis_koch", 0.604, 2, "moderate"),
        ("landis_koch", 0.604, 3, "substantial"),
        ("landis_koch", 0.605, 2, "substantial"),
        ("landis_koch", 0.81, 2, "almost perfect"),
        ("fleiss", 0.39, 2, "poor"),
        ("fleiss", 0.4, 2, "fair to good"),
        ("fleiss", 0.75, 2, "fair to good"),
        ("fleiss", 0.76, 2, "excellent"),
        ("altman", 0.2, 2, "poor"),
        ("altman", 0.8, 2, "good"),
        ("krippendorff", 0.666, 3, "insufficient"),
        ("krippendorff", 0.667, 3, "tentatively acceptable"),
        ("krippendorff", 0.8, 2, "satisfactory"),
        ("koo_li", 0.75, 2, "good"),
    ],
)
def test_a_label_agrees_with_the_printed_value(scale, value, places, label):
    assert SCALES[scale].label(value, places).say() == label


def test_a_scale_is_used_only_for_the_measures_it_was_made_for():
    assert scale_for("fleiss", "krippendorff") is SCALES["landis_koch"]
    assert scale_for("krippendorff_nominal", None) is SCALES["krippendorff"]
    assert scale_for("icc_2_1", "altman") is SCALES["koo_li"]
    assert scale_for("percent_agreement", "altman") is None
