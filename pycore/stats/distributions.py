"""Tails and quantiles of the normal, t, F and chi-square distributions.

The incomplete beta and gamma functions follow the series and continued fractions of the NIST Digital Library
of Mathematical Functions, sections 8.7, 8.9 and 8.17. Their leading factors are written with Stirling's
series, because the differences of log-gamma functions lose most of their digits at large degrees of freedom.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count

_PRECISION = 1e-15
_TINY = 1e-300
# Quantiles are sought between exp(-limit) and exp(limit).
_LOG_LIMIT = 600.0


def normal_tail(z: float) -> float:
    """P(Z > z)."""
    return math.erfc(z / math.sqrt(2)) / 2


@lru_cache(maxsize=8)
def normal_critical(tail: float) -> float:
    """The value that Z exceeds with probability `tail`."""
    return _solve(lambda z: (normal_tail(z), math.exp(-z * z / 2) / math.sqrt(math.tau)), tail, 2.0)


def two_sided_p(z: float) -> float:
    return 2 * normal_tail(abs(z))


def chi_square_tail(x: float, freedom: float) -> float:
    """P(X > x)."""
    if x <= 0:
        return 1.0
    shape, half = freedom / 2, x / 2
    factor = math.sqrt(shape / math.tau) * math.exp(-_deviance(shape, half) - _stirling_error(shape))
    if half > shape + 1:
        terms = ((n * (shape - n), half + 2 * n + 1 - shape) for n in count(1))
        return factor / _continued_fraction(half + 1 - shape, terms)
    total = term = 1 / shape
    steps = count(1)
    while term > total * _PRECISION / 100:
        term *= half / (shape + next(steps))
        total += term
    return 1 - factor * total


def f_tail(f: float, top: float, bottom: float) -> float:
    """P(F > f)."""
    return _f_tail(min(math.log(f), _LOG_LIMIT), top / 2, bottom / 2)[0] if f > _TINY else 1.0


def fair_coin_tail(heads: float, tosses: float) -> float:
    """P(at most so many heads), by the binomial's link to F."""
    tails = tosses - heads
    return f_tail(tails / (heads + 1), 2 * (heads + 1), 2 * tails) if tails else 1.0


@lru_cache(maxsize=64)
def f_critical(tail: float, top: float, bottom: float) -> float:
    """The value that F exceeds with probability `tail`."""
    start = math.sqrt(2 / top + 2 / bottom)
    return math.exp(_solve(lambda log_f: _f_tail(log_f, top / 2, bottom / 2), tail, min(2 * start, 2)))


def t_critical(tail: float, freedom: float) -> float:
    """The value that t exceeds with probability `tail`, which is below one half."""
    return math.sqrt(f_critical(2 * tail, 1, freedom))


def _f_tail(log_f: float, a: float, b: float) -> tuple[float, float]:
    """P(F > f) with 2a and 2b degrees of freedom, and the density of log F."""
    odds = math.exp(log_f) * a / b
    x, y = 1 / (1 + 1 / odds), 1 / (1 + odds)
    exponent = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
    exponent -= _deviance(a, (a + b) * x) + _deviance(b, (a + b) * y)
    density = math.sqrt(a * b / (a + b) / math.tau) * math.exp(exponent)
    if x < (a + 1) / (a + b + 2):
        return 1 - density / (a * _continued_fraction(1, _beta_terms(x, a, b))), density
    return density / (b * _continued_fraction(1, _beta_terms(y, b, a))), density


def _beta_terms(x: float, a: float, b: float) -> Iterator[tuple[float, float]]:
    for m in count():
        yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1
        yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), 1


def _continued_fraction(first: float, terms: Iterator[tuple[float, float]]) -> float:
    """first + a1 / (b1 + a2 / (b2 + ...)) by Lentz's method."""
    value, upper, lower, settled = first, first, 0.0, 0
    # Odd and even steps can differ greatly in size, so two in a row must change nothing.
    while settled < 2:
        top, bottom = next(terms)
        upper = bottom + top / upper or _TINY
        lower = 1 / (bottom + top * lower or _TINY)
        value *= upper * lower
        settled = 0 if abs(upper * lower - 1) > _PRECISION else settled + 1
    return value


def _solve(tail_and_density: Callable[[float], tuple[float, float]], wanted: float, x: float) -> float:
    """Where a tail has the wanted size: Newton's method on its logarithm, inside a shrinking bracket."""
    low, high = -_LOG_LIMIT, _LOG_LIMIT
    while high - low > 1e-12:
        tail, density = tail_and_density(x)
        low, high = (x, high) if tail > wanted else (low, x)
        step = math.log(tail / wanted) * tail / density if tail > 0 and density > 0 else math.inf
        if abs(step) < 1e-11:
            return x + step
        x = x + step if low < x + step < high else (low + high) / 2
    return x


def _stirling_error(x: float) -> float:
    """log gamma(x) less Stirling's approximation to it."""
    if x < 20:
        return math.lgamma(x) - (x - 0.5) * math.log(x) + x - math.log(math.tau) / 2
    square = x * x
    return (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * square)) / square) / square) / x


def _deviance(expected: float, found: float) -> float:
    """expected * log(expected / found) + found - expected, without cancellation where the two are close."""
    excess = (found - expected) / expected
    return expected * (excess - (math.log1p(excess) if abs(excess) < 0.5 else math.log(found / expected)))
