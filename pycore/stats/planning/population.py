"""The raters and subjects that a plan assumes."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pycore.common.ratings import Floats
from pycore.stats.sparse import Indices


class Population(NamedTuple):
    """A rater gives a subject's true category with probability √κ, and otherwise draws from the shares."""

    kappa: float
    raters: int
    shares: tuple[float, ...]

    @property
    def measure(self) -> str:
        """The key of the kappa that such a study reports."""
        return "cohen" if self.raters == 2 else "fleiss"

    @property
    def choices(self) -> Floats:
        """The chance of each rating (columns) for each true category (rows)."""
        copies = math.sqrt(self.kappa)
        choices: Floats = copies * np.eye(len(self.shares)) + (1 - copies) * np.array(self.shares)
        return choices

    @property
    def spread(self) -> float:
        """Kappa's standard error in large studies, times the root of their number of subjects.

        A subject's influence is a mean over its pairs of ratings, whose variance Hoeffding (1948) gives.
        """
        shares, choices, raters = np.array(self.shares), self.choices, self.raters
        of_pair = np.eye(len(shares)) - (1 - self.kappa) * (shares[:, None] + shares)
        of_rating = choices @ of_pair
        of_truth = (choices * of_rating).sum(1)
        among_ratings = (choices * np.square(of_rating)).sum(1) - np.square(of_truth)
        among_pairs = (choices * (choices @ np.square(of_pair))).sum(1) - np.square(of_truth)
        within = (4 * (raters - 2) * among_ratings + 2 * among_pairs) / (raters * (raters - 1))
        between = np.square(of_truth - shares @ of_truth)
        return math.sqrt(shares @ (within + between)) / float(1 - shares @ shares)

    def undefined(self, subjects: int) -> float:
        """The chance that all ratings of so many subjects fall in one category, which leaves no kappa."""
        unanimous = np.array(self.shares) @ self.choices**self.raters
        return float((unanimous**subjects).sum())

    def enriched(self, factor: float) -> "Population":
        """With every category but the commonest so many times as frequent."""
        shares = np.array(self.shares) * factor
        shares[shares.argmax()] += 1 - factor
        return self._replace(shares=tuple(shares.tolist()))

    def ratings(self, subjects: int, generator: Generator) -> Indices:
        """(subjects, raters) ratings in which each rater meets the assumed proportions all but exactly."""
        sizes = np.diff(np.rint(np.cumsum((0, *self.shares)) * subjects)).astype(np.intp)
        return np.concatenate(
            [
                np.searchsorted(np.cumsum(choices[:-1]), spread_evenly(self.raters, size, generator)).T
                for choices, size in zip(self.choices, sizes.tolist(), strict=True)
            ]
        )


def spread_evenly(rows: int, size: int, generator: Generator) -> Floats:
    """Rows of uniform variates, each with one in every 1/size of the range, in random order."""
    return (shuffles(rows, size, generator) + generator.random((rows, 1))) / size


def shuffles(rows: int, size: int, generator: Generator) -> Indices:
    return generator.permuted(np.tile(np.arange(size, dtype=np.int32), (rows, 1)), axis=1)
