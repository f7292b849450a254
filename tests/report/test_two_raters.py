"""The full result for two raters. The 2 × 2 figures are statsmodels', or worked out by hand."""

import pytest

from pycore import analyze
from pycore.render.text import text
from pycore.report.choice import why_this_measure
from pycore.report.overview import under_result
from pycore.report.text import plain
from pycore.report.two_raters import differences_figure
from tests.report.tables import findings_of, listed, simulated

SCREENING = listed(["no,no"] * 30 + ["no,yes"] * 16 + ["yes,no"] * 4 + ["yes,yes"] * 10)
# The differences are 0, −2, −4, −2 and −2: their mean is −2 and their standard deviation √2.
SCORES = listed(["10,10", "20,22", "30,34", "40,42", "50,52"])


def test_the_line_reports_cohens_kappa_and_the_reason_gives_scotts_pi():
    assert analyze(SCREENING, no_interval=True).apa() == (
        "Agreement between the two raters was fair, Cohen's κ = .28, z = 2.42, p = .015 "
        "(60 subjects, 2 raters each)."
    )
    why = why_this_measure(findings_of(SCREENING))
    assert plain(why.text, "en").endswith("Fleiss' kappa, which is then Scott's pi, is .250.")
    assert [choice.settings for choice in why.choices] == [{"measure": "fleiss"}]


def test_the_cross_table_has_its_totals_and_the_first_rater_in_its_rows():
    shown = text(under_result(findings_of(SCREENING, order=["yes", "no"])), "en", tabbed=True)
    assert "A \\ B\tyes\tno\tTotal\nyes\t10\t4\t14\nno\t16\t30\t46\nTotal\t26\t34\t60" in shown
    assert "“yes” takes 23.3% of the ratings of A, and 43.3% of those of B" in shown


@pytest.mark.parametrize(
    "words",
    [
        "Positive agreement (“yes”) was 50.0% and negative agreement (“no”) was 75.0%",
        "(PABAK) was .33, with a prevalence index of .33 and a bias index of .20",
        "(McNemar, 1947) gave χ²(1) = 7.20, p = .007 (exact p = .012)",
    ],
)
def test_the_paragraph_for_two_categories(words):
    assert words in analyze(SCREENING).paragraph()


def test_no_category_is_called_positive_by_a_guess():
    words = analyze(SCREENING.replace("yes", "cat").replace("no", "dog")).paragraph()
    assert "cat (50.0%), dog (75.0%)" in words
    assert "Positive" not in words


def test_more_categories_get_bowkers_test():
    # (3 − 1)² / 4 + (2 − 0)² / 2, and one pair of mirrored cells is empty.
    rows = ["ant,ant", "bee,bee", "cat,cat"] * 5 + ["ant,bee"] * 3 + ["bee,ant"] + ["bee,cat"] * 2
    assert "(Bowker, 1948) gave χ²(2) = 3.00, p = .223" in analyze(listed(rows)).paragraph()


def test_scores_get_lins_concordance_and_the_limits_of_agreement():
    words = analyze(SCORES, level="interval").paragraph()
    # 2 × 208 / (200 + 217.6 + 4)
    assert "Lin's concordance correlation was .99" in words
    assert "(A minus B) was −2.00, with 95% limits of agreement from −4.77 to 0.77" in words
    assert "(two-way random effects, absolute agreement, single measures; Shrout & Fleiss, 1979)" in words


def test_the_bland_altman_plot_holds_every_subject_and_both_limits():
    plot = differences_figure(findings_of(SCORES, level="interval"))
    assert sorted(plot.dots) == [(10, 0), (21, -2), (32, -4), (41, -2), (51, -2)]
    levels = [curve.points[0][1] for curve in plot.curves]
    assert levels == pytest.approx([-2 + 1.96 * 2**0.5, -2, -2 - 1.96 * 2**0.5])
    assert plot.up.ticks[0].at <= min(levels) < max(levels) <= plot.up.ticks[-1].at


def test_identical_scores_can_be_plotted():
    plot = differences_figure(findings_of(listed(["1,1", "2,2", "5,5", "7,7"]), level="interval"))
    assert plot.up.ticks[0].at < 0 < plot.up.ticks[-1].at


def test_three_raters_have_none_of_it():
    assert "two_raters" not in analyze(simulated(20, 3, ["yes", "no"]), draws=200).to_dict()
