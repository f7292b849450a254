import pytest

from pycore.api.analyze import open_study
from pycore.examples import example
from pycore.report.remarks import remarks
from pycore.report.text import plain
from tests.report.tables import ONE_CATEGORY, two_raters


def said(table, **settings):
    return " ".join(plain(remark.text, "en") for remark in remarks(open_study(table, settings).findings()))


def test_an_ordinary_result_gets_no_remark():
    assert said(example("diaries")) == ""


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (ONE_CATEGORY, "0 divided by 0"),
        (two_raters(90, 2, 8), "Agreement is high (92.0%) but kappa is not, because “yes” takes 94.0%"),
        (two_raters(5, 5, 30), "less often than chance"),
        (two_raters(40, 40, 20), "Scott's pi. Cohen's kappa, which allows for each rater's own use"),
        (two_raters(401, 401, 198), ".604 is “substantial”, but rounded to .60 it is “moderate”"),
        (example("posts"), "runs from “fair” to “substantial”"),
    ],
    ids=["undefined", "dominant", "below chance", "two raters", "boundary", "wide"],
)
def test_a_surprise_is_explained(table, words):
    assert words in said(table)


def test_many_subjects_left_out_bring_the_figures_for_all_ratings():
    # Krippendorff (2011): alpha is .743. irrCAC gives .761 for the generalised kappa.
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    rows = [[f"u{unit}", *(each[unit].strip(".") for each in observers)] for unit in range(12)]
    text = said([["Unit", "A", "B", "C", "D"], *rows])
    assert "leaves out 3 subjects" in text
    assert "With all ratings it is .761. Krippendorff's alpha (.743)" in text


def test_subjects_that_nobody_rated_are_no_reason_to_change_the_measure():
    assert "alpha" not in said(example("diaries") + "".join(f"{i}\t\t\t\t\n" for i in range(61, 90)))


def test_measurements_lead_with_the_icc():
    rows = [[f"s{i}", i * 1.37, i * 1.37 + (i % 3) / 10, i * 1.37 - (i % 4) / 10] for i in range(40)]
    study = open_study([["Subject", "A", "B", "C"], *rows], {})
    assert study.findings().reported == "icc_2_1"
    assert "Fleiss' kappa does not apply" in plain(remarks(study.findings())[0].text, "en")


def test_lights_kappa_on_a_rotating_panel_comes_with_a_caution():
    rows = [
        f"s{i},r{(i + j * (1 + i % 3)) % 11},{'ab'[(i + (i % 7 == j)) % 2]}"
        for i in range(60)
        for j in range(3)
    ]
    table = "\n".join(["item,rater,label", *rows])
    assert "rotating panel" in said(table, measure="light")
    assert "rotating panel" not in said(table)
