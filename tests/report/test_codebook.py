import pytest

from pycore.api.analyze import open_study
from pycore.render.text import text
from pycore.report.codebook import summary_figure, summary_sentence, summary_table
from pycore.report.text import plain

# Chance is 1/2 for both yes-or-no variables, so their kappas are 2 × observed − 1: .80 and .60.
SPAM = ["yes,yes", "no,no"] * 9 + ["yes,no", "no,yes"]
RUDE = ["yes,yes", "no,no"] * 8 + ["yes,no", "no,yes"] * 2
TONE = ["1,1", "2,2", "3,3", "3,3"] * 5
TABLE = "id,Ann_spam,Ben_spam,Ann_rude,Ben_rude,Ann_tone,Ben_tone\n" + "".join(
    f"p{i},{','.join(cells)}\n" for i, cells in enumerate(zip(SPAM, RUDE, TONE, strict=True))
)
ORDERED_TONE = {"variables": {"tone": {"level": "ordinal"}}}


def codebook(**settings):
    return open_study(TABLE, {"interval": "analytic", **settings}).codebook()


def test_only_values_of_one_measure_are_ranked_together():
    assert plain(summary_sentence(codebook(**ORDERED_TONE)), "en") == (
        "Across 2 variables, Cohen's κ ranged from .60 (rude; moderate) to .80 (spam; substantial). "
        "Cohen's κ (quadratic weights) = 1.00 (tone; perfect)."
    )


@pytest.mark.parametrize(
    "settings", [ORDERED_TONE, {"variables": {"tone": {"measure": "gwet_ac1"}}}], ids=["level", "measure"]
)
def test_the_table_and_the_figure_name_each_variables_measure_where_they_differ(settings):
    variables = codebook(**settings)
    symbols = [plain(each.description.symbol, "en") for each in variables.values()]
    assert symbols[0] == symbols[1] != symbols[2]
    assert [plain(row[4], "en") for row in summary_table(variables).rows] == symbols
    assert [plain(mark.label, "en").split(": ")[1] for mark in summary_figure(variables).marks] == symbols


def test_a_chosen_measure_holds_for_every_variable():
    # Alpha is 1 − (1 − pi) × 39 / 40.
    shown = text([summary_table(codebook(measure="krippendorff_nominal", decimals=3))], "en", tabbed=True)
    assert "\tKrippendorff's α (nominal) [95% CI]\t" in shown
    assert "spam\t20\t2\t90.0%\t.805 [" in shown
    assert "κ" not in shown
