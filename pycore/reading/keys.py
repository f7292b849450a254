"""The columns that together identify a row of a long table: subject, rater and perhaps a variable."""

import math
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pycore.common.ratings import Codes
from pycore.reading.load.grid import distinct
from pycore.reading.sample import equal_pairs
from pycore.reading.table import Table

_CANDIDATES = 9
_FULL_CHECKS = 6


def combined(columns: list[Codes]) -> NDArray[np.int64]:
    """One number for each combination of codes."""
    key = columns[0].astype(np.int64)
    for codes in columns[1:]:
        if key.max(initial=0) > 2**38:
            key = np.unique(key, return_inverse=True)[1].astype(np.int64)
        key = key * (int(codes.max(initial=0)) + 1) + codes
    return key


class KeyFinder:
    """Keys repeat singly but hardly ever together, whereas raters' labels coincide more than by chance."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.codes = cache(lambda column: distinct(filled_down(table.codes(column)))[1])
        self._collisions = cache(lambda column: _collision_rate(self.codes(column)))

    def size(self, column: int) -> int:
        return int(self.codes(column).max(initial=0)) + 1

    def repeats(self, column: int) -> bool:
        return 1 < self.size(column) < len(self.table.body)

    def duplicates(self, columns: list[int]) -> float:
        """The share of rows that repeat an earlier row's keys."""
        ordered = np.sort(combined([self.codes(at) for at in columns]))
        return np.count_nonzero(ordered[1:] == ordered[:-1]) / len(ordered)

    def find(self) -> list[int]:
        """Two or three key columns, or none."""
        table = self.table
        chosen = [at for at, role in table.roles.items() if role in ("subject", "rater", "variable")]
        candidates = self._candidates()
        if table.chosen("subject") and table.chosen("rater"):
            known = chosen
        else:
            known = self._named_pair(chosen, candidates)
        if known:
            return self._completed(known, candidates)
        for size in (2, 3):
            sets = [[*chosen, *more] for more in combinations(candidates, max(size - len(chosen), 0))]
            screened = [(merit, keys) for keys in sets if (merit := self._merit(keys)) is not None]
            for _merit, keys in sorted(screened, key=lambda pair: -pair[0])[:_FULL_CHECKS]:
                if self._identify_rows(keys):
                    return self._completed(keys, candidates)
        return []

    def _candidates(self) -> list[int]:
        table, sample = self.table, self.table.sample
        fractions = sample.share(sample.is_fraction)

        def usable(at: int) -> bool:
            hints = table.hints(at)
            if at in table.roles or sample.moments[at] or sample.variety[at] < 2 or table.series[at]:
                return False
            named = bool(hints & {"subject", "id", "rater", "variable"})
            filled = sample.filled[at] >= 0.8 * len(sample) or (
                at == table.columns[0] and sample.present[0, at]
            )
            return bool(filled and (named or fractions[at] < 0.1 or at == table.columns[0]))

        ranked = sorted(filter(usable, table.columns[:80]), key=lambda at: -self._named(at))
        repeating = (at for at in ranked if not sample.unique[at] or self.repeats(at))
        return [at for at, _count in zip(repeating, range(_CANDIDATES), strict=False)]

    def _named(self, column: int) -> float:
        """How much a column's header and brevity speak for it as a key."""
        hints = self.table.hints(column)
        aside = bool(hints & {"aside", "computed", "trait"}) or (hints == {"label"})
        keyed = (
            bool(hints & {"subject", "rater", "variable"})
            + ("id" in hints)
            + 0.5 * bool(hints & {"person", "occasion"})
        )
        return keyed - 2 * aside - min(float(self.table.sample.length[column]), 100) / 60

    def _named_pair(self, chosen: list[int], candidates: list[int]) -> list[int]:
        """A subject and a rater column that say what they are. These may well hold duplicates."""
        table = self.table
        raters = [
            at
            for at in candidates
            if "rater" in table.hints(at) and not table.hints(at) & {"label", "aside", "trait"}
        ]
        if any(
            _share_labels(table, *pair) > 0.5 and not table.sample.numeric[pair[0]]
            for pair in combinations(raters, 2)
        ):
            raters = []
        raters = table.chosen("rater")[:1] or raters
        subjects = table.chosen("subject")[:1] or [
            at for at in candidates if table.hints(at) & {"subject", "id"} and "rater" not in table.hints(at)
        ]
        pairs = [
            [subject, rater]
            for subject in subjects[:4]
            for rater in raters[:2]
            if self.repeats(subject) and self.repeats(rater) and self._is_crossed(subject, rater)
        ]
        best = (
            min(pairs, key=lambda pair: round(self.duplicates(pair), 1), default=[])
            if len(pairs) > 1
            else pairs and pairs[0]
        )
        return list(dict.fromkeys([*best, *chosen])) if best else []

    def _is_crossed(self, subject: int, rater: int) -> bool:
        """Whether a fair number of subjects have more than one rater."""
        pairs = (1 - self.duplicates([subject, rater])) * len(self.table.body)
        return pairs - self.size(subject) > max(1.5, 0.02 * self.size(subject))

    def _completed(self, keys: list[int], candidates: list[int]) -> list[int]:
        """The keys, with one more if that is what tells their duplicates apart."""
        if (before := self.duplicates(keys)) < 0.15:
            return keys
        hints = self.table.hints
        more = [at for at in candidates if at not in keys and hints(at) != {"label"} and self.repeats(at)]
        more = [at for at in more if at != self.table.columns[-1] or hints(at) & {"variable", "occasion"}]
        best = min(more, key=lambda at: round(self.duplicates([*keys, at]), 2), default=None)
        if best is None or self.duplicates([*keys, best]) > before / 10:
            return keys
        # A variable can be called "subject" or "question", beside a subject column that is called anything.
        spare = len(keys) == 2 and keys[0] not in self.table.roles and not self.duplicates([best, keys[1]])
        return [best, keys[1]] if spare else [*keys, best]

    def _merit(self, keys: list[int]) -> float | None:
        """How promising the columns are as keys in the sample, or None if they are ruled out."""
        sample = self.table.sample
        if math.prod(sample.variety[keys].tolist()) < 0.7 * len(sample) or len(keys) >= len(
            self.table.columns
        ):
            return None
        labels = sample.label[:, keys]
        labels = labels[(labels > 0).all(axis=1)]
        if len(labels) > 1:
            observed = equal_pairs(combined(list(labels.T))) / 2
            if (
                observed > 2
                and observed > _by_chance(len(labels), [_collision_rate(it) for it in labels.T]) / 2
            ):
                return None
        return sum(map(self._named, keys)) - sum(keys) / 10

    def _identify_rows(self, keys: list[int]) -> bool:
        table = self.table
        if not all(self.repeats(at) or at in table.roles for at in keys):
            return False
        expected = _by_chance(len(table.body), [self._collisions(at) for at in keys])
        observed = equal_pairs(combined([self.codes(at) for at in keys])) / 2
        rest = [at for at in table.free if at not in keys][:20]
        # Columns that share their labels are probably raters, so they must be far more telling.
        shared = any(
            _share_labels(table, key, other) > 0.5 for key in keys for other in {*keys, *rest} - {key}
        )
        numbered = table.sample.numeric[keys].all() and any(
            (np.diff(table.sample.number[:, at]) >= 0).all() for at in keys
        )
        crossed = math.prod(map(self.size, keys)) == len(table.body) > 7
        needed = 1.4 if not shared or (numbered and crossed) else 3.5 if numbered else 7
        return observed <= expected / 6 and expected >= needed * (len(keys) - 1) + 3 * observed


def _by_chance(rows: int, rates: list[float]) -> float:
    """How many pairs of rows would have the same keys if the columns were unrelated."""
    return rows * (rows - 1) / 2 * math.prod(rates)


def _collision_rate(codes: Codes) -> float:
    sizes = np.bincount(codes).astype(np.float64)
    return float(sizes @ sizes) / len(codes) ** 2 * (1 - np.count_nonzero(sizes) / len(codes)) ** 0.5


def _share_labels(table: Table, first: int, second: int) -> float:
    """The share of the two columns' labels that both use."""
    one, other = (set(table.sample.label[:, at].tolist()) - {0} for at in (first, second))
    return len(one & other) / max(len(one), len(other), 1)


def filled_down(codes: Codes) -> Codes:
    """Merged cells name a subject only on its first row. A few gaps, though, are names left out."""
    named = codes > 0
    if named.mean() > 0.7 or not named[0]:
        return codes
    return codes[np.maximum.accumulate(np.where(named, np.arange(len(codes)), 0))]
