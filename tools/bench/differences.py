"""How often the interval of a difference holds the true one. docs/designs.md reads the table."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Factor, Ratings
from pycore.stats.designs.breakdown import Breakdown
from pycore.stats.designs.comparisons import Contrast, common_measure
from pycore.stats.designs.parts import Kind
from tools.bench.coverage import POPULATION, Design, Scores, make_designs
from tools.bench.measuring import print_table

Study = Literal["occasions", "groups", "gap", "subgroups"]

_SIZES = (15, 40, 150)
_DRAWS = 1000
#: How often a rating on the second side is a guess, and how often a second reading repeats the first.
_GUESSES, _MEMORIES = (0, 0, 0.15, 0.3), (0, 0.4, 0.7, 0, 0.4)


class Pairing:
    """One of the coverage benchmark's designs, with a second side to compare it with."""

    def __init__(self, design: Design, number: int) -> None:
        self.design, self.is_ordinal = design, number % 2 == 1 and len(design.prevalence) > 2
        self.guesses, self.memory = _GUESSES[number // 2 % len(_GUESSES)], _MEMORIES[number % len(_MEMORIES)]

    def contrast(
        self, study: Study, generator: np.random.Generator, subjects: int, missing: float
    ) -> Contrast | None:
        first, second = self._sides(study, generator, subjects)
        scores = np.concatenate((first, second), axis=0 if study == "subgroups" else 1)
        scores = np.where(generator.random(scores.shape) < missing, -1, scores)
        breakdown = Breakdown(
            self._ratings(study, scores), IntervalOptions(draws=_DRAWS, seed=int(generator.integers(2**31)))
        )
        if study == "gap":
            one, other = breakdown.parts.named("rater_group")
            return breakdown.gaps(one, other, "quadratic" if self.is_ordinal else "nominal").get(one)
        kinds: dict[Study, Kind] = {"occasions": "occasion", "groups": "rater_group", "subgroups": "subgroup"}
        for one, other in breakdown.compared(kinds[study]):
            sides = breakdown.parts.analysis(one), breakdown.parts.analysis(other)
            return breakdown.contrast(one, other, common_measure(*sides, sides[0].default))
        return None

    def _sides(self, study: Study, generator: np.random.Generator, subjects: int) -> tuple[Scores, Scores]:
        raters = self.design.raters
        panel = self.design._replace(raters=2 * raters, missing=0)
        scores = panel.rate(generator, subjects)
        first, second = scores[:, ::2], scores[:, 1::2]
        if study == "subgroups":
            second = panel.rate(generator, subjects)[:, ::2]
        elif study == "occasions":
            second = np.where(generator.random(first.shape) < self.memory, first, second)
        elif study == "gap":
            second = second[:, :1]
        guesses = generator.choice(len(panel.prevalence), second.shape, p=panel.prevalence)
        return first, np.where(generator.random(second.shape) < self.guesses, guesses, second)

    def _ratings(self, study: Study, scores: Scores) -> Ratings:
        raters = self.design.raters
        ratings = self.design._replace(raters=scores.shape[1]).analyze(scores, IntervalOptions()).ratings
        if not self.is_ordinal:
            ratings = replace(ratings, level="nominal", values=None)
        if study == "subgroups":
            return replace(
                ratings, subgroup=Factor("ab", np.repeat(np.arange(2, dtype=np.int32), len(scores) // 2))
            )
        assert ratings.raters is not None and ratings.rater is not None
        names = ratings.raters
        if study == "occasions":
            occasion, rater = np.divmod(ratings.rater, np.int32(raters))
            return replace(
                ratings, raters=names[:raters], rater=rater, occasions=("a", "b"), occasion=occasion
            )
        return replace(ratings, rater_groups={"a": names[:raters], "b": names[raters:]})


def _held(pairing: Pairing, study: Study, studies: int, seed: Sequence[int]) -> Iterator[float]:
    """At each size, the share of the intervals that hold the difference in a very large population."""
    generator = np.random.default_rng(seed)
    population = pairing.contrast(study, generator, POPULATION, missing=0)
    assert population is not None
    first, second = population.estimates
    assert first is not None and second is not None
    for size in _SIZES:
        contrasts = (pairing.contrast(study, generator, size, pairing.design.missing) for _ in range(studies))
        intervals = [each.result.ci for each in contrasts if each and each.result and each.result.ci]
        yield float(
            np.mean([low is not None and low <= first - second <= high for low, high, _ in intervals])
        )


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="build.py bench differences", description=__doc__)
    parser.add_argument("--study", choices=get_args(Study), help="only this row")
    parser.add_argument("--designs", type=int, default=24)
    parser.add_argument("--studies", type=int, default=200, help="for each design and size")
    parser.add_argument("--seed", type=int, default=2028)
    arguments = parser.parse_args(argv)
    pairings = [
        Pairing(design, number)
        for number, design in enumerate(make_designs(arguments.designs, arguments.seed))
    ]
    rows = []
    for study in [arguments.study] if arguments.study else get_args(Study):
        held = np.array(
            [
                list(_held(each, study, arguments.studies, (arguments.seed, number)))
                for number, each in enumerate(pairings)
            ]
        )
        rows.append([study, *(f"{size.mean():.3f}, {size.min():.2f}".replace("0.", ".") for size in held.T)])
    print_table(["Coverage (mean, worst)", *(f"{size} subjects" for size in _SIZES)], *rows)
