"""Every rule for printing a number. Rounding happens here and nowhere else."""

import math

from pycore.common.messages import _
from pycore.report.text import Numeral, Text, italic, span
from pycore.stats.results import Interval, Measure

#: Decimals on the screen and in the working, where a reader may want to check the arithmetic.
DETAIL = 3
ABSENT = "—"
Z, P = italic("z"), italic("p")

# A true half such as .405 may arrive as .40499999999999997.
_FLOAT_SLACK = 1e-9


def rounded(value: float, places: int) -> float:
    """Halves round away from zero, as they do by hand, and nothing rounds to minus zero."""
    units = math.floor(abs(value) * 10**places + 0.5 + _FLOAT_SLACK)
    return float((units if value > 0 else -units) / 10**places)


def number(value: float | None, places: int = 2) -> Text:
    return ABSENT if value is None else Numeral(_digits(value, places))


def coefficient(value: float | None, places: int | None = None) -> Text:
    """A value that cannot exceed 1, so has no leading zero. Without `places` it is given in detail."""
    return ABSENT if value is None else Numeral(_bare_digits(value, DETAIL if places is None else places))


def standard_error(value: float | None) -> Text:
    """Three significant digits, so that a reader can get z back from it."""
    return coefficient(value, max(4, places_for(value or 0, 3)))


def places_for(size: float, digits: int) -> int:
    """The decimals at which a number of this size shows that many significant digits."""
    return max(digits - 1 - math.floor(math.log10(abs(size))), 0) if size else digits


def trimmed(value: float, places: int) -> Text:
    """Without zeros at the end, for a sum that is often whole."""
    digits = _digits(value, places)
    return Numeral(digits.rstrip("0").rstrip(".") if places else digits)


def percent(share: float | None) -> Text:
    return ABSENT if share is None else span(number(100 * share, 1), "%")


def confidence_level(confidence: float) -> Text:
    return span(Numeral(f"{100 * confidence:g}"), "%")


def limits(interval: Interval | None, places: int | None = None, *, as_percent: bool = False) -> Text:
    if interval is None:
        return ABSENT
    low, high = (
        "−∞" if limit is None else percent(limit) if as_percent else coefficient(limit, places)
        for limit in (interval.low, interval.high)
    )
    return _("[{low}, {high}]", low=low, high=high)


def interval_name(confidence: float) -> Text:
    return _("{level} CI", level=confidence_level(confidence))


def p_value(p: float | None) -> Text:
    if p is not None and p < 0.001:
        return span("< ", coefficient(0.001, 3))
    if p is not None and p > 0.999:
        return span("> ", coefficient(0.999, 3))
    return coefficient(p, 3)


def p_statement(p: float) -> Text:
    return span(P, " = " if 0.001 <= p <= 0.999 else " ", p_value(p))


def z_test(z: float, p: float) -> Text:
    return span(Z, " = ", number(z), ", ", p_statement(p))


def chi_square(statistic: float, freedom: int) -> Text:
    return span(f"χ²({freedom}) = ", number(statistic))


def chi_square_test(statistic: float, freedom: int, p: float) -> Text:
    return span(chi_square(statistic, freedom), ", ", p_statement(p))


def f_test(statistic: float, first: int, second: int, p: float) -> Text:
    return span(italic("F"), f"({first}, {second}) = ", number(statistic), ", ", p_statement(p))


def test_of(measure: Measure) -> Text | None:
    """Whichever test the measure has."""
    if measure.p is None:
        return None
    if measure.z is not None:
        return z_test(measure.z, measure.p)
    if measure.chi2 is not None and measure.df is not None:
        return chi_square_test(measure.chi2, measure.df, measure.p)
    if measure.f is not None and measure.df1 is not None and measure.df2 is not None:
        return f_test(measure.f, measure.df1, measure.df2, measure.p)
    return None


def _digits(value: float, places: int) -> str:
    return f"{rounded(value, places):.{places}f}".replace("-", "−")


def _bare_digits(value: float, places: int) -> str:
    digits = _digits(value, places)
    return digits.replace("0.", ".", 1) if digits.lstrip("−").startswith("0.") else digits
