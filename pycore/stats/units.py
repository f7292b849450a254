"""What is sampled: subjects or whole clusters, and how their weights reach the rows of each coefficient."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Factor, Floats
from pycore.stats.coefficient import Coefficient, Weights, tidy
from pycore.stats.rows import collapse
from pycore.stats.sparse import Indices, Matrix, distinct


class Term(NamedTuple):
    coefficient: Coefficient
    sign: float = 1.0
    #: (units, rows): how many subjects of each row a unit holds. None where the units are the rows.
    members: Matrix | None = None


class Units:
    """A coefficient, or the difference of two, as a function of the weights of independent units.

    Equal units are collapsed. Each term's pseudo-subjects follow them, the split one last.
    """

    def __init__(self, terms: Sequence[Term], multiplicity: Floats) -> None:
        self.terms, self.multiplicity = terms, multiplicity
        self.count = int(multiplicity.sum())

    @classmethod
    def of(cls, coefficients: Sequence[Coefficient], unit_of: Sequence[Indices]) -> "Units":
        """The first coefficient less the second, if there is one, given the unit of each one's subjects."""
        starts = np.cumsum([0] + [each.rows.table.height for each in coefficients]).tolist()
        rows = [each.rows.row_of for each in coefficients]
        unit = np.concatenate([units[row >= 0] for units, row in zip(unit_of, rows, strict=True)])
        column = np.concatenate([row[row >= 0] + start for row, start in zip(rows, starts, strict=False)])
        found, unit = distinct(unit, int(unit.max()) + 1)
        table, multiplicity, _ = collapse(unit, column, None, len(found), starts[-1])
        terms = [
            Term(coefficient, (-1.0) ** place, table.columns(starts[place], starts[place + 1]))
            for place, coefficient in enumerate(coefficients)
        ]
        return cls(terms, multiplicity)

    @cached_property
    def gradient(self) -> Floats:
        """How fast the estimate grows with each unit's weight."""
        gradient = np.zeros(len(self.multiplicity))
        for coefficient, sign, members in self.terms:
            by_row = coefficient.row_influence * (sign / coefficient.rows.subjects)
            gradient += by_row if members is None else members.dot(by_row[None])[0]
        return gradient

    @cached_property
    def se(self) -> float:
        """By the delta method. Terms that share no unit are samples of their own."""
        squares = self.multiplicity * np.square(self.gradient)
        samples = self._held if self._held.sum(0).max() == 1 else self._held.any(0, keepdims=True)
        counts = samples @ self.multiplicity
        return tidy(math.sqrt((samples @ squares * counts / (counts - 1)).sum()))

    @cached_property
    def fewest(self) -> int:
        """The number of units behind the term that has the fewest."""
        return int((self._held @ self.multiplicity).min())

    @cached_property
    def shapes(self) -> Floats:
        """The gamma shape of each unit and pseudo-subject."""
        return np.concatenate([self.multiplicity, *(term.coefficient.prior_shapes for term in self.terms)])

    @property
    def prior_groups(self) -> Floats:
        """(groups, units): 1 for a term's unanimous pseudo-subjects, or for its split one."""
        sizes = [len(self.multiplicity)]
        for term in self.terms:
            sizes += [len(term.coefficient.rows.observed_categories), 1]
        return np.repeat(np.eye(len(sizes))[1:], sizes, axis=1)

    @cached_property
    def order(self) -> Indices:
        """The order in which to deal random weights, which does not depend on the table's layout."""
        first = self.terms[0]
        if first.members is None:
            parts = [first.coefficient.order.rows]
        else:
            parts = [np.lexsort((self.multiplicity, self.gradient.round(12)))]
        for coefficient, _, _ in self.terms:
            observed = coefficient.rows.observed_categories
            own = np.append(observed.searchsorted(coefficient.order.categories), len(observed))
            parts.append(own + sum(map(len, parts)))
        return np.concatenate(parts)

    @cached_property
    def cost(self) -> float:
        return sum(term.coefficient.cost + (term.members.cost if term.members else 0) for term in self.terms)

    def evaluate(self, weights: Floats) -> Floats:
        """The value under each row of (draws, units) weights, which may leave out the pseudo-subjects."""
        start = len(self.multiplicity)
        real, value = weights[:, :start], np.zeros(len(weights))
        for (coefficient, sign, members), size in zip(self.terms, self._sizes, strict=True):
            own = Weights.without_prior(
                members.totals(real) if members else real, coefficient.rows.categories
            )
            if weights.shape[1] > start:
                observed = coefficient.rows.observed_categories
                own.unanimous[:, observed] = weights[:, start : start + len(observed)] * size
                own.split[:] = weights[:, start + len(observed)] * size
                start += len(observed) + 1
            value += sign * coefficient.evaluate(own)
        return value

    @cached_property
    def _held(self) -> Floats:
        """(terms, units): 1 where the unit holds some of the term's subjects."""
        held = np.zeros((len(self.terms), len(self.multiplicity)))
        for own, term in zip(held, self.terms, strict=True):
            own[term.members.row if term.members else slice(None)] = 1
        return held

    @cached_property
    def _sizes(self) -> list[float]:
        """The subjects in an average unit of each term, which is what a pseudo-subject weighs."""
        counts = (self._held @ self.multiplicity).tolist()
        return [
            term.coefficient.rows.subjects / count for term, count in zip(self.terms, counts, strict=True)
        ]


def cluster_of(cluster: Factor) -> Indices:
    """Each subject's cluster. One that was given none is a cluster of its own."""
    alone = cluster.codes < 0
    return np.where(alone, len(cluster.names) + np.cumsum(alone) - 1, cluster.codes)
