"""Every measure in every language: the headline, line, paragraph, tables and working tell one story."""

import re
from functools import cache

import numpy as np
import pytest

from pycore.api.analyze import open_study
from pycore.common.messages import LANGUAGES
from pycore.render.text import text
from pycore.report import numbers
from pycore.report.document import Formula, Fraction, Root, Symbol
from pycore.report.figures import scale_figure
from pycore.report.line import apa_line, statistics
from pycore.report.measures import DESCRIPTIONS
from pycore.report.overview import headline
from pycore.report.paragraph import paragraph
from pycore.report.text import plain
from pycore.report.working import working
from pycore.report.write_up import tables
from pycore.stats import MEASURES
from tests.report.tables import simulated

SETS = ["a", "a;b", "b", "b;c", "c"]


@cache
def study_for(kind):
    settings = {"interval": "analytic", "draws": 200, "level": "sets" if kind == "sets" else "interval"}
    table = simulated(40, 2 if kind == "two" else 4, SETS if kind == "sets" else [1, 2, 3, 5], missing=0.15)
    return open_study(table, settings)


def reporting(key, language="en"):
    definition = MEASURES[key]
    kind = "sets" if definition.level == "sets" else "two" if definition.two_raters else "panel"
    return study_for(kind).changed(measure=key, lang=language, decimals=3).findings()


def value_of(terms):
    """What a side of a formula comes to, or None if it holds a symbol."""
    parts = []
    for term in terms:
        if isinstance(term, Symbol | Root):
            return None
        if isinstance(term, Fraction):
            top, bottom = value_of(term.top), value_of(term.bottom)
            if top is None or bottom is None:
                return None
            parts.append(f"({top / bottom})")
        else:
            parts.append(plain(term, "en"))
    arithmetic = {"−": "-", "×": "*", "²": "**2", ",": "", "%": "/100"}
    return eval("".join(parts).translate(str.maketrans(arithmetic)))


def test_every_measure_has_its_words():
    assert set(DESCRIPTIONS) == set(MEASURES)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", MEASURES)
def test_every_part_of_the_report_gives_the_same_result(key, language):
    findings = reporting(key, language)
    measure, description = findings.analysis.measure(key), DESCRIPTIONS[key]
    figures = [measure.estimate, measure.ci.low, measure.ci.high]
    printed = numbers.percent if key == "percent_agreement" else numbers.coefficient
    estimate, low, high = (plain(printed(figure), language) for figure in figures)
    symbol = plain(description.symbol, language)
    name, value, verdict, interval = (plain(part, language) for part in headline(findings))
    line, words = plain(apa_line(findings), language), plain(paragraph(findings), language)
    first_table, steps = text(tables(findings)[:1], language), text(working(findings), language)

    assert (name, value) == (symbol, estimate)
    assert re.search(rf"\[{re.escape(low)}[,;] {re.escape(high)}\]", interval)
    assert f"{symbol} = {estimate}, {interval}" in plain(statistics(findings), language)
    assert plain(statistics(findings), language) in line
    assert plain(statistics(findings), language) in words
    assert plain(description.in_sentence, language) in words
    assert all(re.search(rf"\b{measure.subjects}\s", each) for each in (line, words))
    assert all(each in first_table for each in (symbol, estimate, low, high))
    assert f"= {estimate}\n" in steps
    assert interval in steps
    assert bool(verdict) == bool(description.scales) == bool(scale_figure(findings))
    if verdict:
        assert all(plain(findings.label, language) in each for each in (verdict, line, words))
    if not key.startswith("fleiss") and MEASURES[key].level != "sets":
        assert not re.search("Fleiss' [κk]|di Fleiss|κF|Fleissa", name + line + steps)


@pytest.mark.parametrize("key", MEASURES)
def test_the_arithmetic_of_the_working_holds(key):
    findings, checked = reporting(key), []
    for formula in (block for block in working(findings) if isinstance(block, Formula)):
        *sides, result = map(value_of, formula.sides)
        for side in (side for side in sides if side is not None):
            assert side == pytest.approx(result, rel=0.005, abs=0.002), formula
        checked.append(result)
    assert pytest.approx(findings.point.estimate, abs=0.0005) in checked


def chance_by_the_formula(definition, weights, shares, ratings):
    """As the working prints it."""
    count = len(weights)
    if definition.chance == "raters":
        pairs = shares @ weights @ shares.T
        return (pairs.sum() - pairs.trace()) / (len(shares) * (len(shares) - 1))
    return {
        "pooled": shares @ weights @ shares,
        "ratings": (ratings * shares @ weights @ shares - 1) / (ratings - 1),
        "gwet": weights.sum() / (count * (count - 1)) * shares @ (1 - shares),
        "uniform": weights.sum() / count**2,
    }[definition.chance]


@pytest.mark.parametrize(
    "key",
    [key for key, each in MEASURES.items() if each.chance not in ("none", "pairs", "ranks", "variance")],
)
def test_the_weights_and_shares_of_the_working_give_its_agreements(key):
    findings = reporting(key)
    shown, used = findings.analysis.working(key), np.flatnonzero(findings.sample.used)
    counts = findings.ratings.counts(used)
    sizes, weights = counts.sum(1), np.eye(counts.shape[1]) if shown.weights is None else shown.weights
    agreements = ((counts @ weights * counts).sum(1) - sizes) / (sizes * (sizes - 1))
    assert findings.analysis.subject_agreement(used, key) == pytest.approx(agreements)
    by = sizes if MEASURES[key].chance == "ratings" else None
    assert findings.point.observed == pytest.approx(np.average(agreements, weights=by))
    assert findings.point.expected == pytest.approx(
        chance_by_the_formula(MEASURES[key], weights, shown.shares, sizes.sum())
    )
