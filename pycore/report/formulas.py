"""The formulas of Fleiss (1971) and of Fleiss, Nee and Landis (1979), for the guide and the working."""

from pycore.report.document import Formula, Fraction, Root, Symbol, Terms

KAPPA = Symbol("κ")
OBSERVED = Symbol("P", bar=True)
EXPECTED = Symbol("P", "e", bar=True)
NULL_ERROR = Symbol("SE", "0")

_RATINGS, _SUBJECTS = Symbol("n"), Symbol("N")
_SHARE, _REST = Symbol("p", "j"), Symbol("q", "j")
_OVER_SUBJECTS, _OVER_CATEGORIES = Symbol("∑", "i"), Symbol("∑", "j")
_PAIRS: Terms = [_RATINGS, "(", _RATINGS, "−", 1, ")"]
_SPREAD = Symbol("S")

SUBJECT_AGREEMENT = Formula(
    [[Symbol("P", "i")], [Fraction([_OVER_CATEGORIES, Symbol("n", "ij", "2"), "−", _RATINGS], _PAIRS)]]
)
SHARE = Formula([[_SHARE], [Fraction([_OVER_SUBJECTS, Symbol("n", "ij")], [_SUBJECTS, _RATINGS])]])
OBSERVED_AGREEMENT = Formula([[OBSERVED], [Fraction([_OVER_SUBJECTS, Symbol("P", "i")], [_SUBJECTS])]])
CHANCE_AGREEMENT = Formula([[EXPECTED], [_OVER_CATEGORIES, Symbol("p", "j", "2")]])
FLEISS_KAPPA = Formula([[KAPPA], [Fraction([OBSERVED, "−", EXPECTED], [1, "−", EXPECTED])]])
SPREAD = Formula([[_SPREAD], [_OVER_CATEGORIES, _SHARE, _REST], [1, "−", EXPECTED]])
_SKEW: Terms = [_OVER_CATEGORIES, _SHARE, _REST, "(", _REST, "−", _SHARE, ")"]
_SQUARED = Symbol("S", power="2")
STANDARD_ERROR = Formula(
    [[NULL_ERROR], [Root([Fraction([2, "[", _SQUARED, "−", *_SKEW, "]"], [_SQUARED, _SUBJECTS, *_PAIRS])])]]
)
Z_TEST = Formula([[Symbol("z")], [Fraction([KAPPA], [NULL_ERROR])]])
