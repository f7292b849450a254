"""How often the intervals hold the true value, in simulated studies. docs/intervals.md reads the tables."""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore.common.interval_options import IntervalMethod, IntervalOptions
from pycore.common.ratings import Factor, Ratings
from pycore.stats import MEASURES, Analysis
from pycore.stats.results import Interval
from tools.bench.measuring import print_table

Scores = NDArray[np.int64]

POPULATION = 200_000
MODELS = ("guessing", "hard subjects", "thresholds")
FINE_STEPS = 400
#: Both tails get half of them, which is as steady as about 2,000 plain draws.
DRAWS = 400
RESAMPLED = tuple(key for key, each in MEASURES.items() if each.level != "sets" and each.chance != "variance")
CLUSTERED = (
    "fleiss",
    "krippendorff_nominal",
    "gwet_ac1",
    "conger",
    "cohen",
    "cohen_quadratic",
    "krippendorff_ordinal",
    "kendall_w",
    "icc_2_1",
)

#: A study's number, its interval's limits and the true value.
Trial = tuple[int, float, float, float]
#: By measure, method and number of subjects, and then by design.
Outcomes = dict[tuple[str, IntervalMethod, int], dict[int, list[Trial]]]


class Plan(NamedTuple):
    method: IntervalMethod
    keys: Sequence[str]
    studies: int
    draws: int | None = DRAWS


class Design(NamedTuple):
    model: str
    raters: int
    prevalence: NDArray[np.float64]
    #: The true value of the coefficient that suits the model.
    strength: float
    missing: float
    #: With clusters: their mean size, and the chance that a subject repeats its cluster's typical ratings.
    cluster_size: float = 1
    likeness: float = 0

    def rate(self, generator: np.random.Generator, subjects: int) -> Scores:
        """A (subjects, raters) table of categories, with -1 for a missing rating."""
        shape, cuts = (subjects, self.raters), np.cumsum(self.prevalence)[:-1]
        if self.model == "guessing":
            # A rater sees the true category or else guesses by prevalence.
            sees = generator.random(shape) < np.sqrt(self.strength)
            scores = cuts.searchsorted(
                np.where(sees, generator.random((subjects, 1)), generator.random(shape))
            )
        elif self.model == "hard subjects":
            # Each subject has its own chances of each category, so errors bunch.
            chances = generator.dirichlet(self.prevalence * (1 / self.strength - 1), subjects).cumsum(1)
            scores = (generator.random(shape)[..., None] > chances[:, None, :-1]).sum(2)
        else:
            # Raters who differ in severity cut a noisy trait into categories, so errors are near misses.
            severity = np.linspace(-0.3, 0.3, self.raters) * (self.model == "thresholds")
            error = np.sqrt(1 - self.strength) * (generator.normal(size=shape) + severity)
            trait = np.sqrt(self.strength) * generator.normal(size=(subjects, 1))
            if self.model == "thresholds":
                cuts = np.array([NormalDist().inv_cdf(share) for share in cuts])
            else:
                cuts = np.linspace(-5, 5, len(cuts))
            scores = cuts.searchsorted(trait + error)
        return np.where(generator.random(shape) < self.missing, -1, scores)

    def rate_clusters(self, generator: np.random.Generator, clusters: int) -> tuple[Scores, Factor]:
        cluster = np.repeat(
            np.arange(clusters, dtype=np.int32), 1 + generator.poisson(self.cluster_size - 1, clusters)
        )
        typical, own = self.rate(generator, clusters)[cluster], self.rate(generator, len(cluster))
        scores = np.where(generator.random((len(cluster), 1)) < self.likeness, typical, own)
        return scores, Factor([""] * clusters, cluster)

    def analyze(self, scores: Scores, options: IntervalOptions, cluster: Factor | None = None) -> Analysis:
        subject, rater = (index.astype(np.int32) for index in np.nonzero(scores >= 0))
        scale = range(1, len(self.prevalence) + 1)
        ratings = Ratings(
            subjects=[""] * len(scores),
            categories=tuple(map(str, scale)),
            subject=subject,
            category=scores[subject, rater].astype(np.int32),
            raters=tuple(map(str, range(scores.shape[1]))),
            rater=rater,
            level="ordinal",
            values=tuple(map(float, scale)),
            cluster=cluster,
        )
        return Analysis(ratings, options)


def make_designs(count: int, seed: int) -> list[Design]:
    """Designs that run evenly through each factor's levels, in independent orders."""
    generator = np.random.default_rng(seed)

    def spread(levels: Iterable[float]) -> list[float]:
        return list(generator.permutation(np.resize(list(levels), count)))

    def prevalence(categories: float, rarest: float) -> NDArray[np.float64]:
        shares = np.geomspace(1, rarest, int(categories))
        return generator.permutation(shares / shares.sum())

    return [
        Design(MODELS[index % len(MODELS)], int(raters), prevalence(categories, rarest), strength, missing)
        for index, (raters, categories, rarest, strength, missing) in enumerate(
            zip(
                spread((2, 3, 4, 6, 12, 2, 3, 5, 8)),
                spread((2, 3, 4, 5, 7, 2, 3, 5, 10)),
                spread((1, 1 / 3, 1 / 9, 1 / 19)),
                spread(np.linspace(0.05, 0.95, 10)),
                spread((0, 0, 0.1, 0.2)),
                strict=True,
            )
        )
    ]


def studies(design: Design, subjects: int, count: int, seed: Sequence[int]) -> Iterator[Scores]:
    """Studies that the reader would accept: at least two subjects have two ratings."""
    generator = np.random.default_rng(seed)
    while count:
        scores = design.rate(generator, subjects)
        if ((scores >= 0).sum(1) >= 2).sum() >= 2:
            count -= 1
            yield scores


def true_values(design: Design, seed: Sequence[int], keys: Sequence[str] = RESAMPLED) -> dict[str, float]:
    """Each measure in a population so large that its own error does not matter."""
    scores = design._replace(missing=0).rate(np.random.default_rng(seed), POPULATION)
    points = {
        key: analysis.point(key) for key, analysis in _analyses(design, scores, IntervalOptions(), None, keys)
    }
    return {key: point.estimate for key, point in points.items() if point.estimate is not None}


def _analyses(
    design: Design, scores: Scores, options: IntervalOptions, cluster: Factor | None, keys: Sequence[str]
) -> Iterator[tuple[str, Analysis]]:
    """Cohen's kappas are of the first two raters."""
    panel, pair = (design.analyze(part, options, cluster) for part in (scores, scores[:, :2]))
    for key in keys:
        if key in (analysis := pair if MEASURES[key].two_raters else panel).keys:
            yield key, analysis


def _samples(
    design: Design, size: int, count: int, seed: Sequence[int]
) -> Iterator[tuple[Scores, Factor | None]]:
    if design.cluster_size == 1:
        return ((scores, None) for scores in studies(design, size, count, seed))
    generator = np.random.default_rng(seed)
    return (design.rate_clusters(generator, size) for _ in range(count))


def simulate(designs: Sequence[Design], sizes: Sequence[int], plans: Sequence[Plan], seed: int) -> Outcomes:
    """Sizes count clusters where a design has them."""
    outcomes: Outcomes = defaultdict(lambda: defaultdict(list))
    count = max(plan.studies for plan in plans)
    for index, design in enumerate(designs):
        truth = true_values(design, (seed, index), list({key for plan in plans for key in plan.keys}))
        for size in sizes:
            for number, (scores, cluster) in enumerate(_samples(design, size, count, (seed, index, size))):
                for plan in (plan for plan in plans if number < plan.studies):
                    options = IntervalOptions(plan.method, draws=plan.draws, seed=number)
                    for key, analysis in _analyses(design, scores, options, cluster, plan.keys):
                        if interval := analysis.interval(key):
                            outcomes[key, plan.method, size][index].append(
                                _trial(number, interval, truth[key])
                            )
    return outcomes


def _trial(number: int, interval: Interval, truth: float) -> Trial:
    return number, -np.inf if interval.low is None else interval.low, interval.high, truth


def _coverage(trials: dict[int, list[Trial]]) -> str:
    """The mean over designs, and the worst design among those with enough studies to tell."""
    held = [[low <= truth <= high for _, low, high, truth in design] for design in trials.values()]
    enough = max(map(len, held)) / 2
    worst = min(np.mean(design) for design in held if len(design) >= enough)
    return f"{np.mean([np.mean(design) for design in held]):.3f}, {worst:.2f}".replace("0.", ".")


def _shared(ours: dict[int, list[Trial]], theirs: dict[int, list[Trial]]) -> Iterator[NDArray[np.float64]]:
    """For each design, the (studies, methods, limits) of the studies that have both intervals."""
    for design, trials in theirs.items():
        limits = {number: (low, high) for number, low, high, _ in ours[design]}
        yield np.array([(limits[number], (low, high)) for number, low, high, _ in trials])


def _width_ratio(ours: dict[int, list[Trial]], theirs: dict[int, list[Trial]]) -> str:
    widths = [np.diff(limits)[..., 0].mean(0) for limits in _shared(ours, theirs)]
    ratios = [own / other for own, other in widths if other]
    return f"{np.median(ratios):.2f}, {max(ratios):.2f}"


def _print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"{title}\n")
    print_table(header, *rows)


def _chosen(keys: Sequence[str], arguments: argparse.Namespace) -> list[str]:
    return [key for key in keys if key in (arguments.measures or keys)]


def categories(arguments: argparse.Namespace) -> None:
    sizes, count, keys = (10, 20, 50, 200), arguments.studies, _chosen(RESAMPLED, arguments)
    designs = make_designs(arguments.designs, arguments.seed)
    found = simulate(designs, sizes, [Plan("bayesian", keys, count)], arguments.seed)
    others = [key for key in keys if key != "fleiss"]
    found |= simulate(designs, sizes[2:], [Plan("percentile", others, count // 10)], arguments.seed)
    if "fleiss" in keys:
        found |= simulate(designs, sizes, [Plan("percentile", ["fleiss"], count)], arguments.seed)
    rows = [
        [f"`{key}`", *(_coverage(found[key, "bayesian", size]) for size in sizes)]
        + [_width_ratio(found[key, "bayesian", size], found[key, "percentile", size]) for size in sizes[2:]]
        for key in keys
    ]
    if "fleiss" in keys:
        coverages = (_coverage(found["fleiss", "percentile", size]) for size in sizes)
        rows.append(["`fleiss`, percentile", *coverages, "", ""])
    header = ["Measure", *(f"{size} subjects" for size in sizes), *(f"Width, {size}" for size in sizes[2:])]
    _print_table(
        "Coverage (mean, worst) and width against the percentile interval (median, most)", header, rows
    )


def clusters(arguments: argparse.Namespace) -> None:
    sizes, keys = (15, 50), _chosen(CLUSTERED, arguments)
    designs = [
        design._replace(cluster_size=(2, 4, 8, 3)[index % 4], likeness=(0.2, 0.5, 0.8, 0.35, 0.65)[index % 5])
        for index, design in enumerate(make_designs(arguments.designs, arguments.seed + 3))
    ]
    found = simulate(designs, sizes, [Plan("bayesian", keys, arguments.studies)], arguments.seed)
    rows = [[f"`{key}`", *(_coverage(found[key, "bayesian", size]) for size in sizes)] for key in keys]
    _print_table(
        "Coverage with clusters (mean, worst)", ["Measure", *(f"{size} clusters" for size in sizes)], rows
    )


def switch(arguments: argparse.Namespace) -> None:
    """The smallest tables that are too large to resample quickly have a few thousand subjects."""
    size, count = 2000, arguments.studies
    keys = _chosen(RESAMPLED, arguments)
    plans = [Plan("analytic", keys, count), Plan("bayesian", keys, max(count // 200, 1), draws=None)]
    designs = make_designs(max(arguments.designs // 2, 1), arguments.seed + 1)
    found = simulate(designs, [size], plans, arguments.seed)
    rows = []
    for key in keys:
        analytic, bayesian = found[key, "analytic", size], found[key, "bayesian", size]
        gaps = np.concatenate(
            [np.abs(np.diff(limits, axis=1)).ravel() for limits in _shared(analytic, bayesian)]
        )
        rows.append([f"`{key}`", _coverage(analytic), f"{np.median(gaps):.4f}, {gaps.max():.4f}"])
    header = ["Measure", "Analytic coverage (mean, worst)", "Gap between the limits (median, most)"]
    _print_table(f"The analytic interval against the Bayesian bootstrap, {size} subjects", header, rows)


def measurements(arguments: argparse.Namespace) -> None:
    """Normal scores, cut so finely that they are all but continuous."""
    sizes, keys = (10, 30, 100), ["krippendorff_interval", "krippendorff_ordinal", "kendall_w", "icc_1_1"]
    designs = [
        Design("measurements", raters, np.full(FINE_STEPS, 1 / FINE_STEPS), strength, 0)
        for raters in (2, 5)
        for strength in (0.2, 0.5, 0.8, 0.95)
    ]
    count = arguments.studies
    plans = [Plan("bayesian", keys, count // 2), Plan("percentile", keys, count // 10)]
    found = simulate(designs, sizes, plans, arguments.seed)
    rows = [
        [f"`{key}`", *(_coverage(found[key, "bayesian", size]) for size in sizes)]
        + [_width_ratio(found[key, "bayesian", size], found[key, "percentile", size]) for size in sizes[1:]]
        for key in keys
    ]
    header = ["Measure", *(f"{size} subjects" for size in sizes), *(f"Width, {size}" for size in sizes[1:])]
    _print_table("The same for normally distributed measurements", header, rows)


def raters(arguments: argparse.Namespace) -> None:
    designs = make_designs(3 * arguments.designs, arguments.seed + 2)
    # A rater can only stand apart from at least two others who agree.
    designs = [design for design in designs if design.raters >= 3 and design.model != "thresholds"]
    rows = []
    for size in (20, 50, 200):
        shares = defaultdict(list)
        for index, design in enumerate(designs):
            generator, top = np.random.default_rng((arguments.seed, index)), len(design.prevalence) - 1
            for scores in studies(design, size, arguments.studies // 10, (arguments.seed, index, size)):
                panel = design.analyze(scores, IntervalOptions()).raters
                shares["anyone apart"].append(any(rater.stands_apart for rater in panel))
                shares["anyone reversed"].append(any(rater.seems_reversed for rater in panel))
                if design.strength < 0.5:
                    continue
                first = scores[:, 0].copy()
                scores[:, 0] = generator.integers(top + 1, size=size)
                shares["guesser"].append(design.analyze(scores, IntervalOptions()).raters[0].stands_apart)
                scores[:, 0] = np.where(first < 0, -1, top - first)
                shares["reverser"].append(design.analyze(scores, IntervalOptions()).raters[0].seems_reversed)
        rows.append([str(size), *(f"{np.mean(flags):.1%}" for flags in shares.values())])
    header = ["Subjects", "False: apart", "False: reversed", "Found: guesses", "Found: reverses"]
    _print_table("Studies in which a rater is pointed out", header, rows)


TABLES = {table.__name__: table for table in (categories, clusters, measurements, switch, raters)}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="build.py bench coverage", description=__doc__)
    parser.add_argument("--table", choices=TABLES, help="only this table")
    parser.add_argument("--measures", nargs="+", choices=MEASURES, metavar="KEY", help="only these rows")
    parser.add_argument("--designs", type=int, default=30)
    parser.add_argument("--studies", type=int, default=400, help="for each design and size; at least 10")
    parser.add_argument(
        "--seed", type=int, default=2028, help="the priors were chosen on the designs of seed 101"
    )
    arguments = parser.parse_args(argv)
    if arguments.studies < 10 or arguments.designs < 3:
        parser.error("at least 10 studies and 3 designs are needed")
    for name in [arguments.table] if arguments.table else TABLES:
        TABLES[name](arguments)
    return 0
