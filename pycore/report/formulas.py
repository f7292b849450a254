"""The formulas that the working and the guide show."""

from pycore.report.document import Formula, Fraction, Root, Symbol, Terms

KAPPA = Symbol("κ")
OBSERVED = Symbol("P", bar=True)
EXPECTED = Symbol("P", "e", bar=True)
NULL_ERROR = Symbol("SE", "0")

_RATINGS, _SUBJECTS, _CATEGORIES = Symbol("n"), Symbol("N"), Symbol("k")
_SHARE, _REST = Symbol("p", "j"), Symbol("q", "j")
_OVER_SUBJECTS, _OVER_CATEGORIES, _OVER_BOTH = Symbol("∑", "i"), Symbol("∑", "j"), Symbol("∑", "jl")
_COUNT, _SQUARED_COUNT, _OWN_RATINGS = Symbol("n", "ij"), Symbol("n", "ij", "2"), Symbol("n", "i")
_AGREEMENT, _WEIGHT, _SPREAD = Symbol("P", "i"), Symbol("w", "jl"), Symbol("S")


def _pairs(count: Symbol) -> Terms:
    return [count, "(", count, "−", 1, ")"]


def corrected(letter: str) -> Formula:
    """Agreement beyond chance, as a share of what chance leaves."""
    return Formula([[Symbol(letter)], [Fraction([OBSERVED, "−", EXPECTED], [1, "−", EXPECTED])]])


# Fleiss (1971), and the standard error of Fleiss, Nee and Landis (1979).
SUBJECT_AGREEMENT = Formula(
    [[_AGREEMENT], [Fraction([_OVER_CATEGORIES, _SQUARED_COUNT, "−", _RATINGS], _pairs(_RATINGS))]]
)
SHARE = Formula([[_SHARE], [Fraction([_OVER_SUBJECTS, _COUNT], [_SUBJECTS, _RATINGS])]])
OBSERVED_AGREEMENT = Formula([[OBSERVED], [Fraction([_OVER_SUBJECTS, _AGREEMENT], [_SUBJECTS])]])
CHANCE_AGREEMENT = Formula([[EXPECTED], [_OVER_CATEGORIES, Symbol("p", "j", "2")]])
FLEISS_KAPPA = corrected("κ")
REST = Formula([[_REST], [1, "−", _SHARE]])
SPREAD = Formula([[_SPREAD], [_OVER_CATEGORIES, _SHARE, _REST], [1, "−", EXPECTED]])
_SKEW: Terms = [_OVER_CATEGORIES, _SHARE, _REST, "(", _REST, "−", _SHARE, ")"]
_SQUARED = Symbol("S", power="2")
_NULL_VARIANCE = Fraction([2, "[", _SQUARED, "−", *_SKEW, "]"], [_SQUARED, _SUBJECTS, *_pairs(_RATINGS)])
STANDARD_ERROR = Formula([[NULL_ERROR], [Root([_NULL_VARIANCE])]])
Z_TEST = Formula([[Symbol("z")], [Fraction([KAPPA], [NULL_ERROR])]])


# Gwet (2014) and Krippendorff (2004): any number of ratings, with or without weights.
def subject_agreement(*, weighted: bool) -> Formula:
    agreeing = (
        [_OVER_BOTH, _WEIGHT, _COUNT, Symbol("n", "il")] if weighted else [_OVER_CATEGORIES, _SQUARED_COUNT]
    )
    return Formula([[_AGREEMENT], [Fraction([*agreeing, "−", _OWN_RATINGS], _pairs(_OWN_RATINGS))]])


_GAP: Terms = [Symbol("x", "j"), "−", Symbol("x", "l")]
_SQUARED_GAP: Terms = ["(", *_GAP, ")", "²"]
LINEAR_WEIGHT = Formula([[_WEIGHT], [1, "−", Fraction(["|", *_GAP, "|"], [Symbol("R")])]])
QUADRATIC_WEIGHT = Formula([[_WEIGHT], [1, "−", Fraction(_SQUARED_GAP, [Symbol("R", power="2")])]])
_ALL_RATINGS = Symbol("M")
MEAN_SHARE = Formula([[_SHARE], [Fraction([_OVER_SUBJECTS, _COUNT, "/", _OWN_RATINGS], [Symbol("N", "1")])]])
SHARE_OF_RATINGS = Formula([[_SHARE], [Fraction([_OVER_SUBJECTS, _COUNT], [_ALL_RATINGS])]])
OBSERVED_BY_RATING = Formula(
    [[OBSERVED], [Fraction([_OVER_SUBJECTS, _OWN_RATINGS, _AGREEMENT], [_ALL_RATINGS])]]
)


def _matches(first: Symbol, second: Symbol, *, weighted: bool) -> Terms:
    """The chance that ratings with these two sets of shares agree."""
    if weighted:
        return [_OVER_BOTH, _WEIGHT, first, second._replace(below=second.below.replace("j", "l"))]
    return [_OVER_CATEGORIES, *([first._replace(power="2")] if first == second else [first, second])]


def pooled_chance(*, weighted: bool) -> Terms:
    return _matches(_SHARE, _SHARE, weighted=weighted)


def alpha_chance(*, weighted: bool) -> Terms:
    return [Fraction([_ALL_RATINGS, *pooled_chance(weighted=weighted), "−", 1], [_ALL_RATINGS, "−", 1])]


def gwet_chance(*, weighted: bool) -> Terms:
    factor = (
        Fraction([_OVER_BOTH, _WEIGHT], _pairs(_CATEGORIES))
        if weighted
        else Fraction([1], [_CATEGORIES, "−", 1])
    )
    return [factor, _OVER_CATEGORIES, _SHARE, "(", 1, "−", _SHARE, ")"]


def uniform_chance(*, weighted: bool) -> Terms:
    return [
        Fraction([_OVER_BOTH, _WEIGHT], [Symbol("k", power="2")])
        if weighted
        else Fraction([1], [_CATEGORIES])
    ]


def own_chance(*, weighted: bool) -> Terms:
    matches = _matches(Symbol("p", "gj"), Symbol("p", "hj"), weighted=weighted)
    return [Fraction([Symbol("∑", "g≠h"), *matches], _pairs(Symbol("m")))]


# Cohen (1960, 1968), and the standard error of Fleiss, Cohen and Everitt (1969).
_ROW, _COLUMN = Symbol("r", "j"), Symbol("c", "j")


def crossed_observed(*, weighted: bool) -> Formula:
    agreeing = [_OVER_BOTH, _WEIGHT, Symbol("n", "jl")] if weighted else [_OVER_CATEGORIES, Symbol("n", "jj")]
    return Formula([[OBSERVED], [Fraction(agreeing, [_SUBJECTS])]])


def crossed_chance(*, weighted: bool) -> Terms:
    return _matches(_ROW, _COLUMN, weighted=weighted)


def crossed_error(*, weighted: bool) -> Formula:
    squared = EXPECTED._replace(power="2")
    top: Terms = [EXPECTED, "+", squared, "−", _OVER_CATEGORIES, _ROW, _COLUMN, "(", _ROW, "+", _COLUMN, ")"]
    if weighted:
        top = [_OVER_BOTH, _ROW, Symbol("c", "l"), Symbol("d", "jl", "2"), "−", squared]
    return Formula([[NULL_ERROR], [Fraction([Root([Fraction(top, [_SUBJECTS])])], [1, "−", EXPECTED])]])


CENTRED_WEIGHT = Formula(
    [
        [Symbol("d", "jl")],
        [
            *(_WEIGHT, "−", Symbol("∑", "t"), Symbol("w", "jt"), Symbol("c", "t")),
            *("−", Symbol("∑", "t"), Symbol("w", "tl"), Symbol("r", "t")),
        ],
    ]
)
