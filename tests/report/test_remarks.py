import pytest

from pycore.examples import example
from pycore.render.text import text
from pycore.report.choice import measure_choices, unsuited, why_this_measure
from pycore.report.disagreements import disagreements
from pycore.report.overview import under_result
from pycore.report.remarks import remarks
from pycore.report.text import plain
from tests.report.tables import ONE_CATEGORY, findings_of, listed, simulated, two_raters

# Krippendorff (2011). irrCAC gives .761 for the generalised kappa.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
WITH_GAPS = listed([",".join(each[unit].strip(".") for each in OBSERVERS) for unit in range(12)])


def said(table, **settings):
    return " ".join(plain(remark.text, "en") for remark in remarks(findings_of(table, **settings)))


def why(table, **settings):
    return plain(why_this_measure(findings_of(table, **settings)).text, "en")


def test_an_ordinary_result_gets_no_remark():
    assert said(example("diaries")) == ""


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (ONE_CATEGORY, "0 divided by 0"),
        (two_raters(90, 2, 8), "Agreement is high (92.0%) but Cohen's κ is not, because “yes” takes 94.0%"),
        (two_raters(5, 5, 30), "less often than chance"),
        (two_raters(401, 401, 198), ".604 counts as .60, “moderate”"),
        (example("posts"), "runs from “fair” to “substantial”"),
    ],
    ids=["undefined", "dominant", "below chance", "boundary", "wide"],
)
def test_a_surprise_is_explained(table, words):
    assert words in said(table)


def test_a_kappa_just_below_zero_is_no_sign_of_reversed_coding():
    table = two_raters(70, 70, 142)
    assert findings_of(table).point.estimate == pytest.approx(-0.007, abs=0.0005)
    assert "chance" not in said(table)


def test_a_reversed_rater_is_pointed_out_beside_the_result():
    header, *rows = simulated(40, 4, [1, 2, 3, 4, 5])
    words = said([header, *([*row[:-1], 6 - row[-1]] for row in rows)], level="ordinal")
    assert "“D” seems to use the codes in reverse" in words
    assert "less often than chance" not in words


def test_a_weakest_category_is_named_only_beyond_noise():
    assert "Weakest" not in text(under_result(findings_of(example("diaries"))), "en")
    rows = ["ant,ant,ant", "bee,bee,bee", "ant,ant,ant", "bee,bee,bee", "ant,ant,cat", "bee,cat,bee"] * 15
    assert "Weakest: “cat”" in text(under_result(findings_of(listed(rows))), "en")


def test_two_of_four_is_no_majority():
    rows = ["ant,ant,bee,cat", "ant,ant,ant,bee", "bee,bee,bee,bee", "cat,cat,cat,cat"]
    disputes = disagreements(findings_of(listed(rows), draws=200))[-1]
    assert [plain(row[2], "en") for row in disputes.rows] == ["none", "ant"]


def test_a_chosen_measure_that_leaves_many_out_brings_the_figure_for_all():
    words = said(WITH_GAPS, measure="fleiss")
    assert "leaves out 3 subjects" in words
    assert "Fleiss' κ (all ratings) uses them all, and is .761" in words
    assert "leaves out" not in said(WITH_GAPS)


def test_subjects_that_nobody_rated_are_no_reason_to_change_the_measure():
    table = example("diaries") + "".join(f"{i}\t\t\t\t\n" for i in range(61, 90))
    assert why(table).startswith("Fleiss' κ is reported because three or more raters")
    assert said(table) == ""


def test_the_reason_follows_the_design_or_the_choice():
    rows = [f"{i * 1.37:.2f},{i * 1.37 + (i % 3) / 10:.2f},{i * 1.37 + (i % 4) / 10:.2f}" for i in range(40)]
    assert why(listed(rows)).startswith("ICC(2,1) is reported because the ratings are scores")
    assert "would leave out over a tenth" in why(WITH_GAPS)
    assert why(WITH_GAPS, measure="gwet_ac1").startswith(
        "You chose Gwet's AC1; the default is Fleiss' κ (all"
    )


def test_the_choices_are_those_that_the_table_can_give_and_set_a_level_where_needed():
    counts, panel = (measure_choices(findings_of(example(name))) for name in ("posts", "diaries"))
    assert not {"cohen", "conger", "icc_2_1", "krippendorff_masi"} & set(counts)
    assert panel["conger"].settings == {"measure": "conger"}
    assert panel["krippendorff_ordinal"].settings == {"measure": "krippendorff_ordinal", "level": "ordinal"}
    assert panel["icc_2_1"].settings == {"measure": "icc_2_1", "level": "interval"}


def test_cohens_kappa_is_refused_for_a_panel_with_the_true_cause():
    findings = findings_of(example("diaries"))
    chosen = type(findings)(findings.analysis, findings.options._replace(measure="cohen_linear"))
    assert str(unsuited(chosen)) == "cohen_linear needs the ratings of exactly two raters."
    assert unsuited(findings) is None


def test_lights_kappa_on_a_rotating_panel_comes_with_a_caution():
    rows = [
        f"s{i},r{(i + j * (1 + i % 3)) % 11},{'ab'[(i + (i % 7 == j)) % 2]}"
        for i in range(60)
        for j in range(3)
    ]
    table = "\n".join(["item,rater,label", *rows])
    assert "rotating panel" in said(table, measure="light")
    assert "rotating panel" not in said(table)
