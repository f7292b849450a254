"""Whether studies of the planned size get the planned interval: the real one, on new simulated ratings."""

import argparse
import math
import time

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Floats, Ratings
from pycore.stats import Analysis
from pycore.stats.planning.forecast import Forecast
from pycore.stats.planning.population import Population
from tools.bench.measuring import print_table

TEN = (0.1,) * 10
#: The population and the wanted width.
WIDTHS = (
    (Population(0.6, 3, (0.3, 0.7)), 0.2),
    (Population(0.7, 4, (0.5, 0.3, 0.2)), 0.2),
    (Population(0.5, 2, (0.5, 0.5)), 0.9),
    (Population(0.2, 2, (0.4, 0.4, 0.2)), 0.6),
    (Population(0.8, 5, (0.6, 0.3, 0.1)), 0.45),
    (Population(0.7, 2, (0.05, 0.95)), 0.6),
    (Population(0.8, 3, (0.01, 0.99)), 0.3),
    (Population(0.6, 3, (0.9, 0.06, 0.03, 0.01)), 0.5),
    (Population(0.95, 2, (0.5, 0.5)), 0.15),
    (Population(0.95, 3, TEN), 0.06),
    (Population(0.4, 20, (0.2, 0.8)), 0.3),
    (Population(0.6, 12, TEN), 0.15),
)
#: The population, the lower limit to pass and the assurance.
LOWER_LIMITS = (
    (Population(0.8, 2, (0.3, 0.7)), 0.6, 0.8),
    (Population(0.6, 3, (0.3, 0.7)), 0.5, 0.9),
    (Population(0.7, 2, (0.5, 0.5)), 0.2, 0.8),
    (Population(0.8, 4, (0.5, 0.3, 0.2)), 0.4, 0.9),
    (Population(0.8, 2, (0.05, 0.95)), 0.4, 0.8),
    (Population(0.7, 3, (0.02, 0.98)), 0.4, 0.8),
    (Population(0.9, 2, (0.5, 0.5)), 0.7, 0.8),
    (Population(0.95, 2, (0.3, 0.7)), 0.8, 0.8),
    (Population(0.95, 3, TEN), 0.9, 0.5),
    (Population(0.9, 2, TEN), 0.8, 0.8),
    (Population(0.5, 20, (0.2, 0.8)), 0.3, 0.8),
    (Population(0.7, 10, (0.4, 0.3, 0.2, 0.1)), 0.6, 0.95),
)


def real_limits(population: Population, subjects: int, studies: int) -> Floats:
    """(studies, 2), with NaN where a study has no kappa."""
    generator = np.random.default_rng(subjects)
    kappa, raters, shares = population
    subject, rater = (each.ravel() for each in np.indices((subjects, raters), np.int32))
    names, categories, panel = (tuple(map(str, range(size))) for size in (subjects, len(shares), raters))
    limits = np.full((studies, 2), np.nan)
    for study in range(studies):
        drawn = generator.choice(len(shares), (subjects, raters + 1), p=shares).astype(np.int32)
        given = np.where(generator.random((subjects, raters)) < math.sqrt(kappa), drawn[:, :1], drawn[:, 1:])
        ratings = Ratings(names, categories, subject, given.ravel(), panel, rater)
        analysis = Analysis(ratings, IntervalOptions(draws=2000, seed=study))
        if interval := analysis.interval(population.measure):
            limits[study] = interval.low, interval.high
    return limits


def described(population: Population) -> list[str]:
    shares = "ten equal" if population.shares == TEN else ", ".join(map(str, population.shares))
    return [str(population.kappa), str(population.raters), shares]


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=100, help="for each plan")
    studies = parser.parse_known_args(argv)[0].studies
    rows = []
    for population, width in WIDTHS:
        start = time.process_time()
        subjects = Forecast(population, 0.95).subjects_for_width(width)
        seconds = time.process_time() - start
        assert subjects is not None
        found = np.nanmean(np.diff(real_limits(population, subjects, studies)))
        rows.append([*described(population), str(width), str(subjects), f"{found:.3f}", f"{seconds:.3f}"])
    print_table(["κ", "Raters", "Shares", "Width", "Subjects", "Mean width found", "Seconds"], *rows)
    rows = []
    for population, lower, assurance in LOWER_LIMITS:
        start = time.process_time()
        subjects = Forecast(population, 0.95).subjects_for_lower_limit(lower, assurance)
        seconds = time.process_time() - start
        assert subjects is not None
        found = np.mean(real_limits(population, subjects, studies)[:, 0] > lower)
        wish = [str(lower), str(assurance), str(subjects)]
        rows.append([*described(population), *wish, f"{found:.2f}", f"{seconds:.3f}"])
    print_table(["κ", "Raters", "Shares", "Lower", "Assurance", "Subjects", "Share found", "Seconds"], *rows)
