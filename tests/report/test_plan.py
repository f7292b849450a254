"""A plan's settings, words, plot and view."""

import pytest

from pycore.api.plan import plan
from pycore.common.errors import InputError
from pycore.examples import example
from pycore.page.plan import plan_view
from pycore.reading import read
from pycore.report.plan_figure import width_figure
from pycore.report.plan_pilot import pilot
from pycore.report.text import plain
from pycore.study.plan import checked_options, make_plan
from pycore.study.settings import checked
from pycore.study.study import Study

ASSUMED = {"kappa": 0.6, "raters": 3, "shares": (0.3, 0.7)}


def offer(table, **given):
    settings = checked(given)
    return pilot(Study(read(table, settings.reading), settings).findings())


@pytest.mark.parametrize(
    "typed", [".3,.7", "0.3, 0.7", "0,3; 0,7", "0,3 0,7", "30,70", "30 %, 70 %", "30/70"]
)
def test_shares_as_people_type_them(typed):
    assert checked_options(ASSUMED | {"shares": typed, "width": 0.2}).shares == pytest.approx((0.3, 0.7))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "Give one of these"),
        ({"width": 0.2, "subjects": 50}, "Give one of these"),
        ({"width": 0.2, "assurance": 0.9}, "needs that value"),
        ({"lower": 0.6}, "below the kappa that you expect"),
        ({"lower": 0.5999}, "over 1,000,000 subjects"),
        ({"lower": 0.4, "assurance": 1}, "between 50% and 99%"),
        ({"width": 0.001}, "over 1,000,000 subjects"),
        ({"width": 0}, "“width” must be a number"),
        ({"width": 0.2, "kappa": 1}, "“kappa” must be a number"),
        ({"width": 0.2, "kappa": None}, "needs the expected kappa"),
        ({"width": 0.2, "raters": 1}, "from 2 to 100"),
        ({"width": 0.2, "shares": ".3,.6"}, "add up to 0.9"),
        ({"width": 0.2, "shares": "1"}, "2 to 30 categories"),
        ({"width": 0.2, "shares": "0,.5,.5"}, "above 0"),
        ({"width": 0.2, "shares": "nan,.5"}, "above 0"),
        ({"width": 0.2, "confidence": 0.999}, "at most 99%"),
        ({"subjects": 20, "shares": ".001,.999"}, "leaves no kappa"),
    ],
)
def test_an_impossible_wish_is_explained(settings, cause):
    with pytest.raises(InputError, match=cause):
        plan(**ASSUMED | settings)


def test_the_sentence_states_the_assumptions_and_the_answer():
    planned = plan(kappa=0.8, raters=2, shares=".3,.7", lower=0.6, assurance="90%")
    for part in (
        "Cohen's kappa is .80",
        "30%, 70%",
        f"With {planned.subjects} subjects",
        "exceeds .60",
        "90%",
    ):
        assert part in planned.sentence()
    assert ",80" in planned.sentence("it")
    assert "Fleiss' kappa is .60" in plan(**ASSUMED, subjects=80).to_dict()["sentence"]


@pytest.mark.parametrize(
    ("raters", "labels"), [(2, ["2 raters", "3 raters"]), (5, ["4 raters", "5 raters", "6 raters"])]
)
def test_the_plot_has_a_curve_for_one_rater_more_and_one_fewer(raters, labels):
    planned = make_plan(checked_options(ASSUMED | {"raters": raters, "width": 0.3}))
    figure = width_figure(planned)
    assert [plain(curve.label, "en") for curve in figure.curves] == labels
    ends = [curve.points[-1][1] for curve in figure.curves]
    assert ends == sorted(ends, reverse=True)
    for across, up in (*figure.dots, *(point for curve in figure.curves for point in curve.points)):
        assert 0 < across <= figure.across.ticks[-1].at
        assert 0 < up <= figure.up.ticks[-1].at


def test_a_wide_result_is_offered_as_a_pilot():
    settings = offer(example("posts")).settings
    assert (settings["kappa"], settings["raters"]) == (0.54, 4)
    assert 'id="protocol"' in plan_view(settings, "en")
    assert offer(example("diaries")) is None
    assert offer(example("posts"), measure="gwet_ac1") is None


def test_the_view_keeps_its_fields_beside_a_fault():
    view = plan_view({"shares": "<b>"}, "en")
    assert 'value="&lt;b&gt;"' in view
    assert "number above 0" in view
    assert 'id="protocol"' not in view
