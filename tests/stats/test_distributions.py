import itertools

import pytest

from pycore.stats.distributions import chi_square_tail, f_critical, normal_critical, normal_tail, t_critical

stats = pytest.importorskip("scipy.stats")

TAILS = [0.4, 0.25, 0.05, 0.025, 0.005, 1e-4, 1e-6]
FREEDOMS = [1, 2, 3, 4.7, 9, 39, 41, 250, 10_000, 99_999, 1_000_000, 5_000_000]


@pytest.mark.parametrize("z", [-3, 0, 0.5, 1.96, 8.3, 15.3, 37])
def test_normal_tail(z):
    assert normal_tail(z) == pytest.approx(stats.norm.sf(z), rel=1e-11, abs=0)


@pytest.mark.parametrize("tail", TAILS)
def test_normal_critical(tail):
    assert normal_critical(tail) == pytest.approx(stats.norm.isf(tail), rel=1e-11)


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_t_critical(freedom):
    for tail in [0.499, *TAILS]:
        assert t_critical(tail, freedom) == pytest.approx(stats.t.isf(tail, freedom), rel=1e-9, abs=0)


@pytest.mark.parametrize("top", [0.3, *FREEDOMS])
def test_f_critical(top):
    for bottom, tail in itertools.product([0.3, *FREEDOMS], TAILS):
        assert f_critical(tail, top, bottom) == pytest.approx(stats.f.isf(tail, top, bottom), rel=1e-9, abs=0)


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_chi_square_tail(freedom):
    for tail in [1, 0.999999, 0.9, 0.5, *TAILS, 1e-30, 1e-200]:
        x = stats.chi2.isf(tail, freedom)
        assert chi_square_tail(x, freedom) == pytest.approx(stats.chi2.sf(x, freedom), rel=1e-9, abs=0)
