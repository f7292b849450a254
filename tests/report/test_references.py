import re

import pytest

from pycore import analyze
from pycore.api.analyze import open_study
from pycore.examples import example
from pycore.render.latex import bibtex
from pycore.report.paragraph import paragraph
from pycore.report.references import cited, reference_list
from pycore.report.text import plain
from pycore.version import __version__


@pytest.mark.parametrize(
    ("settings", "works"),
    [
        ({}, ["fleiss1971", "fleiss1979", "calculator", "landis1977", "rubin1981"]),
        (
            {"interval": "percentile", "scale": "altman"},
            ["altman1991", "efron1993", "fleiss1971", "fleiss1979", "calculator"],
        ),
        ({"measure": "krippendorff_nominal", "no_interval": True}, ["calculator", "krippendorff2004"]),
    ],
)
def test_the_references_are_those_of_the_methods_used(settings, works):
    assert cited(paragraph(open_study(example("diaries"), settings).findings())) == works


def test_a_reference_follows_apa_7():
    article, book = (plain(each.text, "en") for each in reference_list(["landis1977", "fleiss1981"]))
    assert article == (
        "Landis, J. R., & Koch, G. G. (1977). The measurement of observer agreement for categorical data. "
        "Biometrics, 33(1), 159–174. https://doi.org/10.2307/2529310"
    )
    assert book == "Fleiss, J. L. (1981). Statistical methods for rates and proportions (2nd ed.). Wiley."


def test_bibtex_joins_authors_and_pages_its_own_way():
    entry = bibtex(["landis1977"])
    assert entry.startswith("@article{landis1977,\n  author = {Landis, J. R. and Koch, G. G.},")
    assert "pages = {159--174}" in entry


@pytest.mark.parametrize("kind", ["md", "tex", "txt"])
def test_a_report_records_its_settings_seed_and_version(kind):
    report = analyze(example("posts"), seed=77, draws=500).export(kind).decode()
    assert re.search(r"version \d+\.\d+\.\d+\. Settings: .*draws 500 .*seed 77", report)


def test_software_and_proceedings_have_their_own_forms():
    software, paper = (plain(each.text, "en") for each in reference_list(["calculator", "passonneau2006"]))
    assert software == f"Fleiss' kappa calculator (Version {__version__}) [Computer software]. (n.d.)."
    assert paper.endswith("on Language Resources and Evaluation (pp. 831–836).")
    assert re.findall(r"@\w+", bibtex(["calculator", "passonneau2006"])) == ["@misc", "@inproceedings"]
