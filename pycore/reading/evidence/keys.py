"""That some columns say whose and what each row is, as a subject's and a rater's names do."""

import math
import re
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from pycore.reading import weights
from pycore.reading.hints import common_hints
from pycore.reading.load.grid import Indices
from pycore.reading.names import combined
from pycore.reading.options import ColumnRole
from pycore.reading.profile import KEY_COLUMNS, Profile
from pycore.reading.sample import EDGE_ROWS, Sample
from pycore.reading.sketch import KeyRoles

#: The roles of keys that name something.
NAMING: tuple[ColumnRole, ...] = ("subject", "rater", "variable", "occasion")
_IN_BRACKETS = re.compile(r"\(([^()]+)\)$")


def is_planned(sample: Sample, column: int) -> bool:
    """Whether the first rows' values stand in runs or go round, as the names of repeated subjects do."""
    head = sample.label[:EDGE_ROWS, column]
    size = len({*head.tolist()})
    in_runs = np.count_nonzero(np.diff(head)) + 1 == size
    return 2 < size <= len(head) / 2 and bool(in_runs or (head[size:] == head[:-size]).all())


def names_prior(kind: str, names: Sequence[str]) -> float:
    """The log-odds that these are the names of subjects, or of raters, and so on."""
    if not any(names):
        return 0
    if kind == "rater" and all(tails := [_IN_BRACKETS.search(name) for name in names[:KEY_COLUMNS]]):
        # One question may be followed by each rater's name.
        ends = [it[1] for it in tails if it]
        names = ends if len({*ends}) == len(ends) > 1 else names
    hints = {"", *common_hints(names)}
    if "rater" in hints:
        hints -= {"given_name", "subject"}
    if hints & {"rater", "given_name"}:
        hints -= {"occasion"}
    if all(len(name) < 3 for name in names):
        hints |= {"short", "lettered"} if list(names[:2]) == ["A", "B"] else {"short"}
    return sum(weights.NAMES.get(kind, {}).get(hint, 0) for hint in hints)


class Keys:
    """Keys repeat singly but hardly ever together, whereas raters' labels coincide more than by chance."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.rows = profile, len(profile.sample)
        self.prior = cache(self._prior)
        self._groups = cache(self._find_groups)
        self._pairs = cache(self._equal_pairs)
        self._crossing = cache(self._find_crossing)

    def score(self, keys: KeyRoles) -> float:
        naming = [at for at, role in keys.items() if role not in ("frequency", "subgroup")]
        odds = sum(self.prior(at, role) for at, role in keys.items()) + self.crossing(naming)
        # A second column that says "subject" is no further sign: it may be a questionnaire's "item".
        subjects = sorted(self.prior(at, role) for at, role in keys.items() if role == "subject")
        odds -= sum(max(prior, 0) for prior in subjects[:-1])
        is_whole = self.rows == len(self.profile.table.body)
        for at in (at for at in naming if keys[at] in ("variable", "occasion") and len(naming) > 1):
            # Nearly every subject is rated on every variable and occasion, and there are few of those.
            levels = self.size([at])
            is_sparse = is_whole and 4 * self.rows < 3 * levels * self.size({*naming} - {at})
            odds += weights.UNEVENLY_CROSSED * (is_sparse + (levels > weights.SHORT_SCALE))
            # Many "trials" are the places in which each rater met the subjects.
            odds -= max(self.prior(at, "occasion"), 0) * (
                keys[at] == "occasion" and levels > weights.SHORT_SCALE
            )
        return odds

    def best_prior(self, column: int) -> float:
        return max(self.prior(column, role) for role in NAMING)

    def _prior(self, column: int, role: ColumnRole) -> float:
        profile, titles = self.profile, weights.TITLES.get(role, {})
        words, tool, names = profile.words[column], profile.tool[column], profile.key_names(column)
        hints: set[str] = set(words.hints) if words.sure is None else {words.sure, *words.hints & {"id"}}
        if tool == "serial":
            hints = {"id", "subject"} if self.pairs([column]) else {"id"}
        elif tool in ("subject", "rater"):
            hints = {tool, *hints & {"id"}}
        said = sum(titles.get(hint, 0) for hint in hints)
        # One word among others does not make a column the occasion or the variable. And over lettered rows,
        # a corner that says "Units" may well mean the columns.
        is_one_word = words.sure is None and role in hints and role in ("variable", "occasion")
        if is_one_word or ("subject" in hints and names[:2] == ["A", "B"]):
            said *= weights.FAINT_TITLE
        odds = titles.get("", 0) + said + names_prior(role, names)
        # Other things equal, the shorter and then the earlier column makes the better name.
        odds -= min(profile.sample.length[column] / weights.FREE_TEXT_LENGTH, 1) + column / 1000
        if column == profile.table.sheet_column:
            odds += weights.SHEETS.get(role, 0)
        elif role == "subject" and len(profile.table.parts) > 1 and self._is_number(column):
            odds += weights.RUNNING_NUMBER * (self.confirmed(column) is False)
        return float(odds)

    def _is_number(self, column: int) -> bool:
        return bool(self.profile.counts_up[column]) or self.profile.tool[column] == "serial"

    def confirmed(self, column: int) -> bool | None:
        """Whether a number names the same subject in every sheet, if another column can tell."""
        sheet = self.profile.table.width
        shares = [
            self.pairs([at, column]) / pairs
            for at in self.profile.columns[:KEY_COLUMNS]
            if not self._is_number(at) and (pairs := self.pairs([at])) > max(self.rows / 10, 2)
            if self.pairs([at, sheet]) <= weights.REPEATS * 2 * pairs
        ]
        return max(shares) > weights.SAME_DIVISION if shares else None

    def groups(self, columns: Collection[int]) -> Indices:
        """For each sampled row, a number that it shares with the rows that have the same keys."""
        return self._groups(tuple(sorted(columns)))

    def size(self, columns: Collection[int]) -> int:
        return int(self.groups(columns).max(initial=0)) + 1

    def pairs(self, columns: Collection[int]) -> float:
        """How many pairs of rows have the same keys."""
        return self._pairs(tuple(sorted(columns)))

    def crossing(self, columns: Collection[int]) -> float:
        """The least evidence that any of the keys has for being needed to tell the rows apart."""
        return self._crossing(tuple(sorted(columns)))

    def _find_groups(self, columns: tuple[int, ...]) -> Indices:
        if not columns:
            return np.zeros(self.rows, np.intp)
        return np.unique(combined(list(map(self.profile.key_codes, columns))), return_inverse=True)[1]

    def _equal_pairs(self, columns: tuple[int, ...]) -> float:
        codes = list(map(self.profile.key_codes, columns))
        ordered = np.sort(combined(codes)[np.logical_and.reduce(codes)])
        # Each row makes a pair with every equal one before it.
        return float((np.arange(len(ordered), dtype=np.float64) - np.searchsorted(ordered, ordered)).sum())

    def _find_crossing(self, columns: tuple[int, ...]) -> float:
        if len(columns) < 2 or self.rows < 2:
            return 0
        by_chance = min(self.pairs({*columns} - {at}) * self.pairs([at]) for at in columns) / math.comb(
            self.rows, 2
        )
        repeats = self.pairs(columns)
        # Pairs are counted as Poisson events: at the chance rate, or at that of slips.
        odds = (1 - weights.REPEATS) * by_chance + repeats * math.log(weights.REPEATS)
        if by_chance and not repeats and self._are_in_order(columns):
            odds += weights.IN_ORDER
        return min(max(odds, weights.NOT_CROSSED), weights.MOST_CROSSING)

    def _are_in_order(self, columns: Sequence[int]) -> bool:
        """Whether every combination of more than two by two is there, and one key's rows stand together."""
        sizes = [self.size([at]) for at in columns]
        runs = [np.count_nonzero(np.diff(self.profile.key_codes(at))) + 1 for at in columns]
        return math.prod(sizes) == self.rows > 4 and any(map(int.__eq__, sizes, map(int, runs)))
