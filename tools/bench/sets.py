"""Sets of labels: how often alpha's intervals hold the true value, and the time for a large table."""

import argparse
import time
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import pycore
from pycore.common.interval_options import IntervalOptions
from pycore.common.ratings import LabelSets, Ratings
from pycore.stats import Analysis
from tools.bench.measuring import duration, print_table, timed

KEYS = ("krippendorff_masi", "krippendorff_jaccard")
SIZES = (10, 20, 50, 200)
POPULATION = 100_000


class Design(NamedTuple):
    raters: int
    labels: int
    #: How many labels a subject has on average. The commonest is ten times as frequent as the rarest.
    held: float
    #: The chance that a rater sees whether a label applies, and does not guess.
    skill: float
    #: Whether subjects differ in difficulty, so that errors bunch.
    uneven: bool = False
    missing: float = 0.0

    def marks(self, generator: np.random.Generator, subjects: int) -> NDArray[np.bool_]:
        """(subjects, raters, labels)"""
        shares = np.geomspace(1, 0.1, self.labels)
        shares = np.minimum(shares * self.held / shares.sum(), 0.8)
        shape = subjects, self.raters, self.labels
        skill = generator.beta(2 * self.skill, 2 * (1 - self.skill), (subjects, 1, 1))
        sees = generator.random(shape, np.float32) < (skill if self.uneven else self.skill)
        truth = generator.random((subjects, 1, self.labels)) < shares
        marks: NDArray[np.bool_] = np.where(sees, truth, generator.random(shape, np.float32) < shares)
        return marks

    def ratings(self, generator: np.random.Generator, subjects: int) -> Ratings:
        given = generator.random((subjects, self.raters)) >= self.missing
        subject, rater = (each.astype(np.int32) for each in np.nonzero(given))
        keys = self.marks(generator, subjects)[given] @ (1 << np.arange(self.labels))
        found, category = np.unique(keys, return_inverse=True)
        members = tuple(tuple(at for at in range(self.labels) if key >> at & 1) for key in found.tolist())
        return Ratings(
            [""] * subjects,
            tuple(map(str, found)),
            subject,
            category.astype(np.int32),
            tuple(map(str, range(self.raters))),
            rater,
            level="sets",
            sets=LabelSets(tuple(map(str, range(self.labels))), members),
        )

    def table(self, subjects: int) -> str:
        """As it would be pasted."""
        names = np.array([f"code {at + 1}" for at in range(self.labels)])
        lines = ["\t".join(["Subject", *(f"Coder {at + 1}" for at in range(self.raters))])]
        for number, row in enumerate(self.marks(np.random.default_rng(1), subjects), 1):
            lines.append("\t".join([f"s{number}", *("; ".join(names[cell]) or "none" for cell in row)]))
        return "\n".join(lines)


def designs() -> list[Design]:
    """Each codebook with each skill. The other factors take turns."""
    codebooks = ((3, 1), (6, 2), (12, 1.5), (20, 3), (40, 2))
    return [
        Design((2, 3, 5)[index % 3], labels, held, skill, index % 2 == 1, 0.15 * (index % 7 < 2))
        for index, ((labels, held), skill) in enumerate(product(codebooks, (0.4, 0.7, 0.9, 0.97)))
    ]


def coverage(studies: int, seed: int) -> None:
    held = np.full((len(KEYS), len(SIZES), len(designs()), studies), np.nan)
    for index, design in enumerate(designs()):
        generator = np.random.default_rng((seed, index))
        population = Analysis(design._replace(missing=0).ratings(generator, POPULATION))
        for (place, size), study in product(enumerate(SIZES), range(studies)):
            analysis = Analysis(design.ratings(generator, size), IntervalOptions(draws=1000, seed=study))
            for row, key in enumerate(KEYS):
                interval, truth = analysis.interval(key), population.point(key).estimate
                if interval and interval.low is not None and truth is not None:
                    held[row, place, index, study] = interval.low <= truth <= interval.high
    rows = [
        [f"`{key}`", *(f"{shares.mean():.3f}, {shares.min():.2f}".replace("0.", ".") for shares in by_size)]
        for key, by_size in zip(KEYS, np.nanmean(held, axis=3), strict=True)
    ]
    print_table(["Coverage (mean, worst)", *(f"{size} subjects" for size in SIZES)], *rows)


def alpha_by_nltk(table: str) -> float:
    """Without an interval. The word for the empty set stands as a label, which gives the same distances."""
    from nltk.metrics import masi_distance
    from nltk.metrics.agreement import AnnotationTask

    rows = [line.split("\t") for line in table.splitlines()[1:]]
    given = [
        (rater, subject, frozenset(cell.split("; ")))
        for subject, *cells in rows
        for rater, cell in enumerate(cells)
    ]
    return float(AnnotationTask(given, masi_distance).alpha())


def speed() -> None:
    rows = []
    for subjects, held in ((200, 3), (20_000, 3), (20_000, 6)):
        table = Design(5, 60, held, 0.8).table(subjects)
        start = time.perf_counter()
        result = pycore.analyze(table, level="sets")
        result.apa()
        times = [time.perf_counter() - start, timed(result.export, "consensus")]
        # Its time grows with the square of the distinct sets.
        peer = duration(timed(alpha_by_nltk, table)) if subjects <= 200 else ""
        rows.append([f"{subjects:,} × 5, {held} of 60 labels", *map(duration, times), peer])
    print_table(["Sets", "From the text to the line", "Consensus file", "nltk's alpha"], *rows)


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=0, help="simulate so many for each design and size")
    parser.add_argument("--seed", type=int, default=2028)
    arguments = parser.parse_known_args(argv)[0]
    if arguments.studies:
        coverage(arguments.studies, arguments.seed)
    else:
        speed()
