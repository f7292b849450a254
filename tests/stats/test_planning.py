"""Planned sizes, against simulations with the real interval."""

from itertools import pairwise

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Ratings
from pycore.stats import Analysis
from pycore.stats.planning.forecast import Forecast
from pycore.stats.planning.population import Population


def simulated(population, subjects, generator):
    kappa, raters, shares = population
    drawn = generator.choice(len(shares), (subjects, raters + 1), p=shares).astype(np.int32)
    given = np.where(generator.random((subjects, raters)) < kappa**0.5, drawn[:, :1], drawn[:, 1:])
    subject, rater = (each.ravel() for each in np.indices(given.shape, np.int32))
    names, categories, panel = (tuple(map(str, range(size))) for size in (subjects, len(shares), raters))
    ratings = Ratings(names, categories, subject, given.ravel(), panel, rater)
    return Analysis(ratings, IntervalOptions(draws=1000))


# Found by a separate simulation. R's kappaSize, which plans for another interval, gives 197, 86 and 73.
@pytest.mark.parametrize(
    ("population", "subjects"),
    [(Population(0.6, 3, (0.3, 0.7)), 166), (Population(0.7, 4, (0.5, 0.3, 0.2)), 67)],
)
def test_subjects_for_a_width(population, subjects):
    assert Forecast(population, 0.95).subjects_for_width(0.2) == pytest.approx(subjects, rel=0.04)


def test_subjects_for_a_lower_limit():
    forecast = Forecast(Population(0.8, 2, (0.3, 0.7)), 0.95)
    assert forecast.subjects_for_lower_limit(0.6, 0.8) == pytest.approx(120, rel=0.06)


@pytest.mark.parametrize(("kappa", "share"), [(0, 0.5), (0.4, 0.1), (0.9, 0.3)])
def test_large_sample_error_for_two_raters(kappa, share):
    """Bloch and Kraemer (1989), Biometrics 45, 269-287."""
    variance = (1 - kappa) * ((1 - kappa) * (1 - 2 * kappa) + kappa * (2 - kappa) / (2 * share * (1 - share)))
    assert Population(kappa, 2, (share, 1 - share)).spread ** 2 == pytest.approx(variance)


def test_large_sample_error_for_many_raters_is_that_of_a_large_study():
    population = Population(0.5, 6, (0.6, 0.3, 0.1))
    se = simulated(population, 40_000, np.random.default_rng(1)).fleiss.se
    assert population.spread / 200 == pytest.approx(se, rel=0.02)


@pytest.mark.parametrize(
    ("population", "subjects"),
    [(Population(0.5, 2, (0.5, 0.5)), 10), (Population(0.7, 3, (0.03, 0.97)), 120)],
)
def test_small_studies_have_the_expected_width_where_the_normal_formula_fails(population, subjects):
    generator = np.random.default_rng(2)
    found = [simulated(population, subjects, generator).interval(population.measure) for _ in range(150)]
    width = np.mean([interval.high - interval.low for interval in found if interval])
    assert Forecast(population, 0.95).width(subjects) == pytest.approx(width, rel=0.06)
    assert 3.92 * population.spread / subjects**0.5 > 1.1 * width


@pytest.mark.parametrize("population", [Population(0.9, 2, (0.002, 0.998)), Population(0, 7, (0.2,) * 5)])
def test_more_subjects_never_widen_the_interval(population):
    forecast = Forecast(population, 0.9)
    sizes = np.geomspace(forecast.fewest, 1e6, 400).astype(int).tolist()
    assert all(first >= second for first, second in pairwise(map(forecast.width, sizes)))
    subjects = forecast.subjects_for_width(0.1)
    assert forecast.width(subjects) <= 0.1 < forecast.width(subjects - 1)


def test_a_harder_wish_never_takes_fewer_subjects():
    forecast = Forecast(Population(0.9, 2, (0.5, 0.5)), 0.95)
    by_limit = [forecast.subjects_for_lower_limit(lower, 0.8) for lower in (0.5, 0.69, 0.7, 0.71, 0.8, 0.89)]
    by_assurance = [forecast.subjects_for_lower_limit(0.7, assurance) for assurance in (0.5, 0.79, 0.8, 0.99)]
    assert by_limit == sorted(by_limit)
    assert by_assurance == sorted(by_assurance)
    assert (
        by_limit[2]
        == by_assurance[2]
        == Forecast(forecast.population, 0.95).subjects_for_lower_limit(0.7, 0.8)
    )


def test_a_plan_does_not_stop_just_before_a_step_of_the_assurance():
    """In 20,000 simulated studies, 74% passed with 69 subjects and 82% with 71."""
    assert 70 <= Forecast(Population(0.9, 2, (0.5, 0.5)), 0.95).subjects_for_lower_limit(0.7, 0.8) <= 74


def test_the_chance_of_no_kappa():
    assert Population(0, 2, (0.1, 0.9)).undefined(3) == pytest.approx(0.9**6 + 0.1**6)
    assert Forecast(Population(0, 2, (0.01, 0.99)), 0.95).fewest == 35
