"""The line and the paragraph, letter for letter.

The analytic interval is used because peers give it exactly. From irrCAC's standard errors it is
[.183, .901] for the posts and [.477, .696] for the diaries. The other tables are worked out by hand.
"""

import pytest

from pycore import analyze
from pycore.common.messages import ngettext
from pycore.examples import example
from tests.report.tables import ONE_CATEGORY, two_raters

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

PARAGRAPHS = {
    "en": "Agreement among the four raters, who classified {subjects} subjects into three categories, was "
    "assessed with Fleiss' kappa (Fleiss, 1971). The categories were used as follows: {shares}. By the "
    "benchmarks of Landis and Koch (1977), agreement was moderate, {statistics}. The interval was obtained "
    "from the linearised standard error and the t distribution (Gwet, 2014). The z test used the standard "
    "error under the null hypothesis (Fleiss et al., 1979). The raters were unanimous on {unanimous} "
    "subjects (50.0%); observed agreement was {observed}, against {expected} expected by chance. "
    "Agreement differed between categories: {kappas}.",
    "it": "L'accordo tra i quattro valutatori, che hanno classificato {subjects} soggetti in tre categorie, "
    "è stato stimato con il kappa di Fleiss (Fleiss, 1971). Le valutazioni si sono distribuite così: "
    "{shares}. Secondo i parametri di Landis e Koch (1977), l'accordo è stato moderato, {statistics}. "
    "L'intervallo è stato ottenuto dall'errore standard linearizzato e dalla distribuzione t (Gwet, 2014). "
    "Il test z ha usato l'errore standard sotto l'ipotesi nulla (Fleiss et al., 1979). I valutatori sono "
    "stati unanimi su {unanimous} soggetti (50,0%); l'accordo osservato è stato {observed}, contro "
    "{expected} atteso per caso. L'accordo è variato tra le categorie: {kappas}.",
    "pl": "Zgodność czterech sędziów, którzy sklasyfikowali {subjects} obiektów w trzech kategoriach, "
    "oceniono kappą Fleissa (Fleiss, 1971). Częstości kategorii wyniosły: {shares}. Według kryteriów "
    "Landisa i Kocha (1977) zgodność była umiarkowana, {statistics}. Przedział ufności wyznaczono na "
    "podstawie zlinearyzowanego błędu standardowego i rozkładu t (Gwet, 2014). W teście z użyto błędu "
    "standardowego przy hipotezie zerowej (Fleiss i in., 1979). Sędziowie byli jednomyślni w przypadku "
    "{unanimous} obiektów (50.0%); zgodność obserwowana wyniosła {observed}, a oczekiwana losowo "
    "{expected}. Zgodność różniła się między kategoriami: {kappas}.",
}

# Subjects, unanimous subjects, observed and chance agreement, category shares, category kappas.
FIGURES = {
    ("posts", "en"): (
        10, 5, ".70", ".35",
        "Positive (35.0%), Neutral (40.0%), Negative (25.0%)",
        "Positive (κ = .63), Negative (κ = .56), Neutral (κ = .44)",
    ),
    ("posts", "it"): (
        10, 5, ",70", ",35",
        "Positivo (35,0%), Neutro (40,0%), Negativo (25,0%)",
        "Positivo (κ = ,63), Negativo (κ = ,56), Neutro (κ = ,44)",
    ),
    ("posts", "pl"): (
        10, 5, ".700", ".345",
        "Pozytywny (35.0%), Neutralny (40.0%), Negatywny (25.0%)",
        "Pozytywny (κ = .634), Negatywny (κ = .556), Neutralny (κ = .444)",
    ),
    ("diaries", "en"): (
        60, 30, ".74", ".36",
        "behaviour (20.4%), emotion (44.2%), thought (35.4%)",
        "thought (κ = .68), emotion (κ = .54), behaviour (κ = .53)",
    ),
    ("diaries", "it"): (
        60, 30, ",74", ",36",
        "comportamento (20,4%), emozione (44,2%), pensiero (35,4%)",
        "pensiero (κ = ,68), emozione (κ = ,54), comportamento (κ = ,53)",
    ),
    ("diaries", "pl"): (
        60, 30, ".736", ".362",
        "emocja (44.2%), myśl (35.4%), zachowanie (20.4%)",
        "myśl (κ = .678), emocja (κ = .538), zachowanie (κ = .530)",
    ),
}  # fmt: skip

# With two balanced categories and two raters, z is kappa times the root of the number of subjects.
EDGES = {
    "one": (
        two_raters(8, 8, 0),
        "Agreement between the two raters was almost perfect, Fleiss' κ = 1.00, z = 4.00, p < .001 "
        "(16 subjects, 2 raters each).",
        "L'accordo tra i due valutatori è stato quasi perfetto, κ di Fleiss = 1,00, z = 4,00, p < ,001 "
        "(16 soggetti, 2 valutatori ciascuno).",
        "Zgodność dwóch sędziów była prawie doskonała, κF = 1.000, z = 4.00, p < .001 "
        "(16 obiektów, po 2 oceny).",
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


@pytest.mark.parametrize(("name", "language"), LINES)
def test_the_paragraph_of_each_example(name, language):
    slots = dict(
        zip(
            ("subjects", "unanimous", "observed", "expected", "shares", "kappas"),
            FIGURES[name, language],
            strict=True,
        )
    )
    statistics = LINES[name, language].split(", ", 1)[1].split(" (")[0]
    result = analyze(example(name, language), interval="analytic")
    assert result.paragraph(language) == PARAGRAPHS[language].format(statistics=statistics, **slots)


def test_the_default_interval_reaches_its_limit_values():
    result = analyze(example("posts"), draws=100_000)
    assert result.apa() == LINES["posts", "en"].replace("[.18, .90]", "[.24, .79]")
    method = "a Bayesian bootstrap over subjects (Rubin, 1981) with a weak prior added and 100,000 draws."
    assert method in result.paragraph()


@pytest.mark.parametrize("case", EDGES)
def test_the_line_at_the_edges(case):
    table, *lines = EDGES[case]
    result = analyze(table, no_interval=True)
    assert [result.apa(language) for language in ("en", "it", "pl")] == lines


@pytest.mark.parametrize(
    ("case", "label", "unanimous", "observed"),
    [("one", "almost perfect", "16 subjects (100.0%)", "1.00"),
     ("below zero", "poor", "4 subjects (25.0%)", ".25"),
     ("on a boundary", "moderate", "80 subjects (80.0%)", ".80")],
)  # fmt: skip
def test_the_paragraph_at_the_edges(case, label, unanimous, observed):
    table, line, *_ = EDGES[case]
    statistics, design = line.split(", ", 1)[1].split(" (")
    kappa = statistics.split(",")[0].split(" = ")[1]
    assert analyze(table, no_interval=True, order=["yes", "no"]).paragraph() == (
        f"Agreement between the two raters, who classified {design.split(',')[0]} into two categories, was "
        "assessed with Fleiss' kappa (Fleiss, 1971). The categories were used as follows: yes (50.0%), no "
        f"(50.0%). By the benchmarks of Landis and Koch (1977), agreement was {label}, {statistics}. The z "
        "test used the standard error under the null hypothesis (Fleiss et al., 1979). The raters were "
        f"unanimous on {unanimous}; observed agreement was {observed}, against .50 expected by chance. With "
        f"two raters, Fleiss' kappa equals Scott's pi (Scott, 1955); Cohen's κ = {kappa} (Cohen, 1960)."
    )


def test_the_paragraph_when_kappa_is_undefined():
    assert analyze(ONE_CATEGORY).paragraph() == (
        "Agreement among the three raters, who classified 9 subjects into 1 category, was assessed with "
        f"Fleiss' kappa (Fleiss, 1971). The categories were used as follows: no (100.0%). "
        f"{EDGES['undefined'][1]}"
    )


def test_exclusions_are_in_the_line_and_the_paragraph():
    result = analyze(example("diaries") + "61\temotion\temotion\t\t\n62\tthought\t\t\t\n")
    assert result.apa().endswith(
        "(60 subjects, 4 raters each; 2 subjects with a different number of ratings were excluded)."
    )
    assert (
        "Of the 62 subjects in the table, 2 were excluded for not having exactly 4 ratings."
        in result.paragraph()
    )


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
