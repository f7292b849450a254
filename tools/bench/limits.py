"""How far the default interval's limits lie from those of endless plain draws, and from seed to seed."""

import argparse
from collections import defaultdict

import numpy as np

from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import Floats
from pycore.stats.intervals import Limits
from pycore.stats.units import Units
from tools.bench.coverage import RESAMPLED, make_designs, studies
from tools.bench.measuring import print_table

SIZES = (10, 30, 100, 300, 1000)
_BLOCK = 2000
#: The plain draws go on until their own standard error is about this.
_REFERENCE_ERROR = 0.0003


def plain_limits(units: Units, generator: np.random.Generator) -> Floats:
    """The 95% limits by the definition, with no leaning and no expansion."""
    blocks: list[Floats] = []
    wanted = 20.0
    while len(blocks) < wanted:
        blocks.append(units.evaluate(generator.standard_gamma(units.shapes, (_BLOCK, len(units.shapes)))))
        if len(blocks) == 20:
            low, high = np.nanquantile(blocks, [[0.015, 0.965], [0.035, 0.985]])
            wanted = 0.025 * 0.975 * ((high - low).max() / 0.02 / _REFERENCE_ERROR) ** 2 / _BLOCK
            wanted = min(wanted, 2500)
    return np.nanquantile(blocks, [0.025, 0.975])


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="build.py bench limits", description=__doc__)
    parser.add_argument("--studies", type=int, default=2, help="for each size")
    parser.add_argument("--seeds", type=int, default=8)
    arguments, _ = parser.parse_known_args(argv)
    generator, rows = np.random.default_rng(0), []
    for size in SIZES:
        gaps: dict[str, list[float]] = defaultdict(list)
        spreads = []
        for index, design in enumerate(make_designs(arguments.studies, size)):
            analysis = design.analyze(next(studies(design, size, 1, (size, index))), IntervalOptions())
            keys = [key for key in RESAMPLED if key in analysis.keys and analysis.can_resample(key)]
            if not keys or not (estimator := analysis.estimator(keys[generator.integers(len(keys))])):
                continue
            tries = [
                Limits(estimator.units, IntervalOptions(seed=seed), "bayesian", "limits")
                for seed in range(arguments.seeds)
            ]
            is_drawn = bool(list(tries[0].steps()))
            found = np.array([limits.result() for limits in tries])
            off = found - plain_limits(estimator.units, generator)
            if is_drawn:
                gaps["drawn"] += off.ravel().tolist()
                spreads += found.std(0, ddof=1).tolist()
            else:
                gaps["expanded"] += off[0].tolist()
        expanded = len(gaps["expanded"]) / (len(gaps["expanded"]) + len(spreads))
        rows.append(
            [
                str(size),
                f"{expanded:.0%}",
                *map(_sizes, (gaps["expanded"], spreads)),
                _sizes(gaps["drawn"]).split(",")[0],
            ]
        )
    header = [
        "Subjects",
        "Expanded",
        "Its gap (typical, most)",
        "Drawn: SD over seeds (typical, most)",
        "Its gap (typical)",
    ]
    print_table(header, *rows)


def _sizes(errors: list[float]) -> str:
    """The root mean square, and the largest."""
    if not errors:
        return ""
    return f"{np.sqrt(np.square(errors).mean()):.4f}, {np.abs(errors).max():.4f}".replace("0.", ".")
