"""What only two raters have: their cross-table and its figures, or for scores their differences."""

from collections.abc import Sequence

from pycore.common.messages import _
from pycore.report import line, numbers
from pycore.report.categories import specific_agreements
from pycore.report.document import Axis, Block, Curve, Fact, Facts, Paragraph, PlotFigure, Table
from pycore.report.figures import MOST_DRAWN, nice_ticks
from pycore.report.findings import Findings
from pycore.report.references import cite
from pycore.report.tables import MOST_ACROSS, MOST_NAMED
from pycore.report.text import Text, quoted, sentences, span
from pycore.stats.two_raters import BlandAltman, TwoRaters

#: Of two categories, the one with such a label is the negative one.
_NEGATIVE = frozenset({
    "0", "-", "−", "n", "no", "none", "false", "neg", "negative", "absent", "exclude", "excluded", "normal",
    "benign", "falso", "negativo", "negativa", "assente", "escluso", "nie", "fałsz", "brak",
    "negatywny", "ujemny",
})  # fmt: skip
#: A plot of more distinct points shows an even sample of them, and the most extreme.
_MOST_DOTS = 1500
_SIGNIFICANT = 0.05


def two_rater_overview(findings: Findings) -> list[Block]:
    """For under the result."""
    two = findings.analysis.two_raters
    assert two is not None
    table = cross_table(findings) if len(findings.ratings.categories) <= MOST_ACROSS else None
    blocks: list[Block | None]
    if two.bland_altman and findings.of_scores:
        blocks = [Facts(_score_facts(two, two.bland_altman)), differences_figure(findings), table]
    else:
        facts = _table_facts(findings, two)
        blocks = [table, Facts(facts) if facts else None, _lopsided(findings, two)]
    return [block for block in blocks if block]


def two_rater_sentences(findings: Findings) -> list[Text]:
    two, places = findings.analysis.two_raters, findings.options.places
    assert two is not None
    if two.bland_altman and findings.of_scores:
        return _score_sentences(two, two.bland_altman, places)
    found = [_specific_agreement(findings)]
    if two.pabak is not None:
        found.append(
            _(
                "The prevalence- and bias-adjusted kappa (PABAK) was {pabak}, with a prevalence index of "
                "{prevalence} and a bias index of {bias} ({source}).",
                pabak=numbers.coefficient(two.pabak, places),
                prevalence=numbers.coefficient(two.prevalence_index, places),
                bias=numbers.coefficient(two.bias_index, places),
                source=cite("byrt1993"),
            )
        )
    return [sentence for sentence in (*found, _symmetry(two)) if sentence]


def cross_table(findings: Findings) -> Table | None:
    two, labels = findings.analysis.two_raters, findings.ratings.categories
    if two is None or two.table is None or len(labels) > MOST_DRAWN:
        return None
    first, second = two.names
    names: list[Text] = [*labels, _("Total")]
    rows: list[list[Text]] = [
        [label, *map(int, counts), int(sum(counts))]
        for label, counts in zip(names, [*two.table.tolist(), two.table.sum(0)], strict=True)
    ]
    title = _("Cross-table of {first} (rows) and {second} (columns)", first=first, second=second)
    return Table(title, [f"{first} \\ {second}", *names], rows)


def apa_cross_table(findings: Findings) -> Table | None:
    """With the result in its note, so that it can stand by itself."""
    table, two = cross_table(findings), findings.analysis.two_raters
    if table is None or two is None or (findings.of_scores and len(table.rows) > MOST_ACROSS):
        return None
    layout = _(
        "Each cell is a number of {subjects}. Rows are the ratings of {first}, and columns those of "
        "{second}.",
        subjects=findings.nouns.subjects,
        first=two.names[0],
        second=two.names[1],
    )
    result = None if findings.point.estimate is None else span(line.statistics(findings), ".")
    return table._replace(title=_("Cross-Table of the Two Sets of Ratings"), note=sentences(layout, result))


def differences_figure(findings: Findings) -> PlotFigure | None:
    """The plot of Bland and Altman (1986)."""
    two = findings.analysis.two_raters
    if two is None or (spread := two.bland_altman) is None:
        return None
    first, second = two.names
    dots = sorted(zip(spread.differences.tolist(), spread.means.tolist(), strict=True))
    if len(dots) > _MOST_DOTS:
        tail = _MOST_DOTS // 10
        dots = [*dots[:tail], *dots[tail : -tail : len(dots) // (_MOST_DOTS - 2 * tail) + 1], *dots[-tail:]]
    low, high = spread.limits
    across = nice_ticks(float(spread.means.min()), float(spread.means.max()))
    up = nice_ticks(min(dots[0][0], low, 0), max(dots[-1][0], high, 0))

    def level(label: Text, value: float, *, emphasised: bool = False) -> Curve:
        points = [(across[0].at, value), (across[-1].at, value)]
        return Curve(span(label, ": ", _score(value, spread)), points, emphasised)

    return PlotFigure(
        _("Bland–Altman plot, with the mean difference and the 95% limits of agreement"),
        Axis(_("Mean of the two scores"), across),
        Axis(_("{first} minus {second}", first=first, second=second), up),
        [
            level(_("Upper limit"), high),
            level(_("Mean"), spread.bias, emphasised=True),
            level(_("Lower limit"), low),
        ],
        [(mean, difference) for difference, mean in dots],
    )


def _score(value: float, spread: BlandAltman) -> Text:
    """To the precision that the differences' own size calls for."""
    return numbers.number(value, max(numbers.places_for(spread.sd or spread.bias, 2), 2))


def _score_facts(two: TwoRaters, spread: BlandAltman) -> list[Fact]:
    first, second = two.names
    low, high = (_score(limit, spread) for limit in spread.limits)
    direction = _("{first} minus {second}", first=first, second=second)
    return [
        Fact(_("Lin's concordance"), numbers.coefficient(two.lin_ccc)),
        Fact(_("Mean difference"), _score(spread.bias, spread), direction),
        Fact(_("95% limits of agreement"), _("[{low}, {high}]", low=low, high=high)),
    ]


def _score_sentences(two: TwoRaters, spread: BlandAltman, places: int) -> list[Text]:
    first, second = two.names
    differences = _(
        "The mean difference ({first} minus {second}) was {bias}, with 95% limits of agreement from {low} to "
        "{high} ({source}).",
        first=first,
        second=second,
        bias=_score(spread.bias, spread),
        low=_score(spread.limits[0], spread),
        high=_score(spread.limits[1], spread),
        source=cite("bland1986"),
    )
    concordance = _(
        "Lin's concordance correlation was {value} ({source}).",
        value=numbers.coefficient(two.lin_ccc, places),
        source=cite("lin1989"),
    )
    return [differences] if two.lin_ccc is None else [concordance, differences]


def positive_and_negative(labels: Sequence[str]) -> tuple[str, str] | None:
    """Of two labels, where their words tell which is which."""
    negative = [label.casefold() in _NEGATIVE for label in labels]
    if sorted(negative) != [False, True]:
        return None
    return labels[negative.index(False)], labels[negative.index(True)]


def _signed(findings: Findings) -> tuple[str, str] | None:
    both_used = len(specific_agreements(findings)) == 2
    return positive_and_negative(findings.ratings.categories) if both_used else None


def _specific_agreement(findings: Findings) -> Text | None:
    shares = {label: numbers.percent(share) for label, share in specific_agreements(findings).items()}
    source = cite("cicchetti1990")
    if signed := _signed(findings):
        positive, negative = signed
        return _(
            "Positive agreement ({positive}) was {on_positive} and negative agreement ({negative}) was "
            "{on_negative} ({source}).",
            positive=quoted(positive),
            on_positive=shares[positive],
            negative=quoted(negative),
            on_negative=shares[negative],
            source=source,
        )
    if not 2 <= len(shares) <= MOST_NAMED:
        return None
    each = [span(label, " (", share, ")") for label, share in shares.items()]
    return _("Specific agreement ({source}) was: {shares}.", source=source, shares=each)


def _symmetry(two: TwoRaters) -> Text | None:
    if two.symmetry is None:
        return None
    test = numbers.chi_square_test(*two.symmetry)
    if two.mcnemar_exact_p is None:
        return _(
            "Bowker's test of whether disagreements were as frequent in either direction ({source}) gave "
            "{test}.",
            source=cite("bowker1948"),
            test=test,
        )
    return _(
        "McNemar's test of whether disagreements were as frequent in either direction ({source}) gave {test} "
        "(exact {p}).",
        source=cite("mcnemar1947"),
        test=test,
        p=numbers.p_statement(two.mcnemar_exact_p),
    )


def _table_facts(findings: Findings, two: TwoRaters) -> list[Fact]:
    facts, specific = [], specific_agreements(findings)
    if signed := _signed(findings):
        names = _("Positive agreement"), _("Negative agreement")
        facts += [
            Fact(name, numbers.percent(specific[label]), label)
            for name, label in zip(names, signed, strict=True)
        ]
    elif len(specific) == 2:
        facts += [
            Fact(_("Agreement on “{label}”", label=label), numbers.percent(share))
            for label, share in specific.items()
        ]
    if two.pabak is not None:
        facts += [
            Fact("PABAK", numbers.coefficient(two.pabak)),
            Fact(_("Prevalence index"), numbers.coefficient(two.prevalence_index)),
            Fact(_("Bias index"), numbers.coefficient(two.bias_index)),
        ]
    if two.symmetry:
        statistic, freedom, p = two.symmetry
        detail = numbers.p_statement(p)
        if two.mcnemar_exact_p is not None:
            detail = _("{p}; exact {exact}", p=detail, exact=numbers.p_statement(two.mcnemar_exact_p))
        name = _("Bowker's test") if two.mcnemar_exact_p is None else _("McNemar's test")
        facts.append(Fact(name, numbers.chi_square(statistic, freedom), detail))
    return facts


def _lopsided(findings: Findings, two: TwoRaters) -> Paragraph | None:
    """What a significant McNemar's test means."""
    if two.table is None or two.mcnemar_exact_p is None or two.mcnemar_exact_p >= _SIGNIFICANT:
        return None
    labels = findings.ratings.categories
    label = (_signed(findings) or labels)[0]
    one, other = (two.table.sum(axis)[labels.index(label)] / two.subjects for axis in (1, 0))
    text = _(
        "The disagreements lean one way: “{label}” takes {one} of the ratings of {first}, and {other} of "
        "those of {second}.",
        label=label,
        one=numbers.percent(float(one)),
        first=two.names[0],
        other=numbers.percent(float(other)),
        second=two.names[1],
    )
    return Paragraph(text, "aside")
