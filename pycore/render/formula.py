"""Formulas as MathML, and on one line for formats that cannot stack them."""

from pycore.common.messages import Language
from pycore.render.markup import Markup, markup, tag
from pycore.report.document import Formula, Fraction, Root, Symbol, Terms
from pycore.report.text import Span, Text, italic, joined, plain, span, subscript

_SPACED = ("+", "−", "×", "/")
_MOST_TERMS = 12
_RAISED = str.maketrans("23", "²³")


def mathml(formula: Formula, language: Language) -> Markup:
    """One element for each step, so that a long formula can wrap between them."""
    first, *rest = (_row(side, language) for side in formula.sides)
    equals = tag("mo", "=", form="infix")
    steps = [markup(first, equals, rest[0]), *(markup(equals, side) for side in rest[1:])]
    return markup(tag("math", step, displaystyle="true") for step in steps)


def is_wide(formula: Formula) -> bool:
    """Whether one of its steps, which cannot wrap, may be too wide for a phone."""
    return any(
        len(term.bottom if isinstance(term, Fraction) else side) > _MOST_TERMS
        for side in formula.sides
        for term in side
    )


def one_line(formula: Formula) -> Span:
    return joined(" = ", [_linear(side) for side in formula.sides])


def _row(terms: Terms, language: Language) -> Markup:
    return tag("mrow", (_element(term, language) for term in terms))


def _element(term: Symbol | Fraction | Root | Text, language: Language) -> Markup:
    if isinstance(term, Fraction):
        return tag("mfrac", _row(term.top, language), _row(term.bottom, language))
    if isinstance(term, Root):
        # A power needs no mathematical font, which a stretched radical sign does.
        body = tag("mrow", tag("mo", "("), _row(term.body, language), tag("mo", ")"))
        return tag("msup", body, tag("mn", "1/2"))
    if isinstance(term, str):
        return tag("mo", term, stretchy="false")
    if not isinstance(term, Symbol):
        return tag("mn", plain(term, language))
    base = tag("mo", term.letter, largeop="false") if term.letter == "∑" else tag("mi", term.letter)
    if term.bar:
        base = tag("mover", base, tag("mo", "‾"))
    below = tag("mrow", (tag("mn" if letter.isdigit() else "mi", letter) for letter in term.below))
    if term.below and term.power:
        return tag("msubsup", base, below, tag("mn", term.power))
    if term.power:
        return tag("msup", base, tag("mn", term.power))
    return tag("msub", base, below) if term.below else base


def _linear(terms: Terms) -> Span:
    parts: list[Text] = []
    for term in terms:
        if isinstance(term, Fraction):
            quotient = span(_bracketed(term.top), " / ", _bracketed(term.bottom))
            parts.append(span("(", quotient, ") ") if len(terms) > 1 else quotient)
        elif isinstance(term, Root):
            parts += ["√(", _linear(term.body), ")"]
        elif isinstance(term, Symbol):
            letter = term.letter + ("\N{COMBINING MACRON}" if term.bar else "")
            parts += [italic(letter) if term.letter.isascii() else letter, subscript(term.below)]
            parts += [term.power.translate(_RAISED), " " if term.letter == "∑" else ""]
        else:
            parts.append(f" {term} " if term in _SPACED else term)
    return Span(parts)


def _bracketed(terms: Terms) -> Span:
    return span("(", _linear(terms), ")") if len(terms) > 1 else _linear(terms)
