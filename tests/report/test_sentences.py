"""The line and the paragraph, letter for letter.

The analytic interval is used because peers give it exactly. From irrCAC's standard errors it is
[.183, .901] for the posts and [.477, .696] for the diaries. The other tables are worked out by hand.
"""

import re

import pytest

from pycore import analyze
from pycore.common.messages import ngettext
from pycore.examples import example
from pycore.report.line import apa_line
from pycore.report.overview import headline
from pycore.report.text import plain
from pycore.version import __version__
from tests.report.tables import ONE_CATEGORY, findings_of, listed, two_raters

SOFTWARE = (
    f"Calculations used the Fleiss' kappa calculator (version {__version__}), whose methods page "
    "(methods.html) gives the formulas and a simulation study of the intervals' coverage."
)

LINES = {
    ("posts", "en"): "Agreement among the four raters was moderate, Fleiss' κ = .54, 95% CI [.18, .90], "
    "z = 5.88, p < .001 (10 subjects, 4 raters each).",
    ("posts", "it"): "L'accordo tra i quattro valutatori è stato moderato, κ di Fleiss = ,54, "
    "IC 95% [,18; ,90], z = 5,88, p < ,001 (10 soggetti, 4 valutatori ciascuno).",
    ("posts", "pl"): "Zgodność czterech sędziów była umiarkowana, κF = .542, 95% CI [.183, .901], "
    "z = 5.88, p < .001 (10 obiektów, po 4 oceny).",
    ("diaries", "en"): "Agreement among the four raters was moderate, Fleiss' κ = .59, 95% CI [.48, .70], "
    "z = 15.29, p < .001 (60 subjects, 4 raters each).",
    ("diaries", "it"): "L'accordo tra i quattro valutatori è stato moderato, κ di Fleiss = ,59, "
    "IC 95% [,48; ,70], z = 15,29, p < ,001 (60 soggetti, 4 valutatori ciascuno).",
    ("diaries", "pl"): "Zgodność czterech sędziów była umiarkowana, κF = .586, 95% CI [.477, .696], "
    "z = 15.29, p < .001 (60 obiektów, po 4 oceny).",
}

# Subjects, unanimous subjects, observed and chance agreement, category shares, category kappas.
FIGURES = {
    ("posts", "en"): (
        10, 5, ".70", ".35",
        "Positive (35.0%), Neutral (40.0%), Negative (25.0%)",
        "Positive (κ = .63), Neutral (κ = .44), Negative (κ = .56)",
    ),
    ("posts", "it"): (
        10, 5, ",70", ",35",
        "Positivo (35,0%), Neutro (40,0%), Negativo (25,0%)",
        "Positivo (κ = ,63), Neutro (κ = ,44), Negativo (κ = ,56)",
    ),
    ("diaries", "pl"): (
        60, 30, ".736", ".362",
        "emocja (44.2%), myśl (35.4%), zachowanie (20.4%)",
        "emocja (κ = .538), myśl (κ = .678), zachowanie (κ = .530)",
    ),
}  # fmt: skip

# With two balanced categories and two raters, z is kappa times the root of the number of subjects.
EDGES = {
    "one": (
        two_raters(8, 8, 0),
        "Agreement between the two raters was perfect, Fleiss' κ = 1.00, z = 4.00, p < .001 "
        "(16 subjects, 2 raters each).",
        "L'accordo tra i due valutatori è stato perfetto, κ di Fleiss = 1,00, z = 4,00, p < ,001 "
        "(16 soggetti, 2 valutatori ciascuno).",
        "Zgodność dwóch sędziów była doskonała, κF = 1.000, z = 4.00, p < .001 (16 obiektów, po 2 oceny).",
    ),
    "below zero": (
        two_raters(2, 2, 12),
        "Agreement between the two raters was poor, Fleiss' κ = −.50, z = −2.00, p = .046 "
        "(16 subjects, 2 raters each).",
        "L'accordo tra i due valutatori è stato scarso, κ di Fleiss = −,50, z = −2,00, p = ,046 "
        "(16 soggetti, 2 valutatori ciascuno).",
        "Zgodność dwóch sędziów była słaba, κF = −.500, z = −2.00, p = .046 (16 obiektów, po 2 oceny).",
    ),
    "on a boundary": (
        two_raters(40, 40, 20),
        "Agreement between the two raters was moderate, Fleiss' κ = .60, z = 6.00, p < .001 "
        "(100 subjects, 2 raters each).",
        "L'accordo tra i due valutatori è stato moderato, κ di Fleiss = ,60, z = 6,00, p < ,001 "
        "(100 soggetti, 2 valutatori ciascuno).",
        "Zgodność dwóch sędziów była umiarkowana, κF = .600, z = 6.00, p < .001 (100 obiektów, po 2 oceny).",
    ),
    "undefined": (
        ONE_CATEGORY,
        "Agreement among the three raters was 100%, but Fleiss' κ is undefined because all ratings fell in "
        "one category (9 subjects, 3 raters each).",
        "L'accordo tra i tre valutatori è stato del 100%, ma il coefficiente κ di Fleiss non è definito "
        "perché tutte le valutazioni ricadono in una sola categoria (9 soggetti, 3 valutatori ciascuno).",
        "Zgodność trzech sędziów wyniosła 100%, ale współczynnik κF jest nieokreślony, ponieważ wszystkie "
        "oceny należą do jednej kategorii (9 obiektów, po 3 oceny).",
    ),
}


@pytest.mark.parametrize(("name", "language"), LINES)
def test_the_line_of_each_example(name, language):
    assert analyze(example(name, language), interval="analytic").apa(language) == LINES[name, language]


def test_the_paragraph_of_the_posts():
    assert analyze(example("posts"), interval="analytic").paragraph() == (
        "Agreement among the four raters, who classified 10 subjects into three categories, was assessed "
        "with Fleiss' kappa (Fleiss, 1971). The categories were used as follows: Positive (35.0%), Neutral "
        "(40.0%), Negative (25.0%). By the benchmarks of Landis and Koch (1977), agreement was moderate, "
        "Fleiss' κ = .54, 95% CI [.18, .90], z = 5.88, p < .001. The interval was obtained from the "
        "linearised standard error and the t distribution (Gwet, 2014). The z test used the standard error "
        "under the null hypothesis (Fleiss et al., 1979). The ratings were unanimous on 5 of the 10 subjects "
        "(50.0%); observed agreement was .70, against .35 expected by chance. Agreement on each category "
        "was: Positive (κ = .63), Neutral (κ = .44), Negative (κ = .56). " + SOFTWARE
    )


@pytest.mark.parametrize(("name", "language"), FIGURES)
def test_the_paragraph_holds_the_published_figures(name, language):
    words = analyze(example(name, language), interval="analytic").paragraph(language)
    statistics = LINES[name, language].split(", ", 1)[1].split(" (")[0]
    assert [each for each in (*FIGURES[name, language], statistics) if f" {each}" not in words] == []


def test_the_paragraph_lets_a_reviewer_check_the_default_interval():
    result = analyze(example("posts"), site="https://example.org/kappa/")
    assert result.apa() == LINES["posts", "en"].replace("[.18, .90]", "[.24, .79]")
    words = result.paragraph()
    assert (
        "a Bayesian bootstrap over subjects (Rubin, 1981) with a weak prior, to a Monte Carlo error" in words
    )
    assert "pseudo-subjects with a total weight of 1.5" in words
    assert words.endswith(SOFTWARE.replace("methods.html", "https://example.org/kappa/methods.html"))
    assert "with a weak prior, from 5,000 draws." in analyze(example("posts"), draws=5000).paragraph()


@pytest.mark.parametrize("case", EDGES)
def test_the_line_at_the_edges(case):
    table, *lines = EDGES[case]
    result = analyze(table, no_interval=True, measure="fleiss")
    assert [result.apa(language) for language in ("en", "it", "pl")] == lines


@pytest.mark.parametrize("language", ["en", "it", "pl"])
@pytest.mark.parametrize("decimals", [2, 3])
def test_the_headline_and_the_line_carry_one_label(language, decimals):
    findings = findings_of(two_raters(901, 901, 198), lang=language, decimals=decimals, no_interval=True)
    assert findings.point.estimate == pytest.approx(0.802)
    assert findings.label.say() == "substantial"
    for part in (headline(findings, with_interval=False).verdict, apa_line(findings)):
        assert findings.label.say(language) in plain(part, language)


@pytest.mark.parametrize(
    ("table", "measure", "words"),
    [
        (
            two_raters(449, 449, 102),
            "krippendorff_nominal",
            "tentatively acceptable, Krippendorff's α (nominal) = .796",
        ),
        (two_raters(499, 499, 2), "cohen", "almost perfect, Cohen's κ = .996"),
    ],
    ids=["alpha", "kappa"],
)
def test_the_line_gains_a_decimal_where_two_would_belie_its_label(table, measure, words):
    assert words in analyze(table, measure=measure, no_interval=True).apa()


def test_the_paragraph_when_kappa_is_undefined():
    assert analyze(ONE_CATEGORY).paragraph() == (
        "Agreement among the three raters, who classified 9 subjects into 1 category, was assessed with "
        f"Fleiss' kappa (Fleiss, 1971). The categories were used as follows: no (100.0%). "
        f"{EDGES['undefined'][1]} {SOFTWARE}"
    )


def test_exclusions_are_in_the_line_and_the_paragraph():
    result = analyze(example("diaries") + "61\temotion\temotion\t\t\n62\tthought\t\t\t\n")
    assert result.apa().endswith(
        "(60 subjects, 4 raters each; 2 subjects with a different number of ratings were excluded)."
    )
    assert "Of the 62 subjects, 2 were excluded for not having exactly 4 ratings." in result.paragraph()


@pytest.mark.parametrize("measure", ["cohen", "fleiss", "conger", "gwet_ac1", "krippendorff_nominal"])
def test_a_double_coded_fifth_is_a_reliability_subsample(measure):
    corpus = two_raters(8, 8, 4) + "".join(f"t{i},yes,\n" for i in range(80))
    result = analyze(corpus, measure=measure, no_interval=True)
    assert result.apa().endswith("(20 subjects, 2 raters each; a reliability subsample of the 100 subjects).")
    words = result.paragraph()
    assert "who classified 20 subjects" in words
    assert "subsample of 20 of the 100 subjects (20.0%)" in words
    assert "no (50.0%), yes (50.0%)" in words
    assert "the same for 16 of the 20 subjects (80.0%)" in words
    assert ("also drew on 80 further ratings" in words) == (measure in ("conger", "gwet_ac1"))
    assert "excluded" not in words


def test_shares_and_unanimity_come_from_the_subjects_of_the_reported_measure():
    table = listed(["yes,yes,yes"] * 4 + ["yes,yes,no"] * 2 + ["no,no,"] * 4)
    classic, generalised = (analyze(table, measure=key, draws=200).paragraph() for key in ("fleiss", None))
    assert "no (11.1%), yes (88.9%)" in classic
    assert "unanimous on 4 of the 6 subjects" in classic
    assert "no (38.5%), yes (61.5%)" in generalised
    assert "unanimous on 8 of the 10 subjects" in generalised


@pytest.mark.parametrize(
    ("language", "subjects", "raters"),
    [
        ("en", "radiographs", "radiologists"),
        ("it", "radiografie", "radiologhe"),
        ("pl", "zdjęć", "radiologów"),
    ],
)
def test_the_subjects_and_the_raters_can_be_named(language, subjects, raters):
    table = example("diaries") + "61\temotion\t\t\t\n"
    result = analyze(table, subjects_called=subjects, raters_called=raters, no_interval=True, lang=language)
    for words in (result.apa(), result.paragraph()):
        assert f"60 {subjects}" in words
        assert f" {raters}" in words
        assert not re.search(r"\b(subject|rater|soggett|valutator|obiekt|sędzi)", words)


def test_the_line_can_report_another_measure():
    # The krippendorff package gives .588.
    line = analyze(example("diaries"), measure="krippendorff_nominal", decimals=3, no_interval=True).apa()
    assert line == (
        "Agreement among the four raters was insufficient, Krippendorff's α (nominal) = .588 "
        "(60 subjects, 4 raters each)."
    )


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (1, "1 obiekt"),
        (4, "4 obiekty"),
        (12, "12 obiektów"),
        (22, "22 obiekty"),
        (100_000, "100\xa0000 obiektów"),
    ],
)
def test_polish_plurals(count, words):
    assert ngettext("{n} subject", "{n} subjects", count).say("pl") == words
