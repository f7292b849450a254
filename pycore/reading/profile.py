"""Each column's facts, computed once from a sample."""

import math
from functools import cache, cached_property
from itertools import pairwise
from typing import get_args

import numpy as np

from pycore.common.consensus_headers import consensus_columns
from pycore.common.errors import InputError
from pycore.common.messages import Message, _
from pycore.common.ratings import Codes, Floats
from pycore.reading import explain, weights
from pycore.reading.hints import stem, words_of
from pycore.reading.labels.spelling import fold
from pycore.reading.load.grid import Indices, Mask
from pycore.reading.load.tools import field_roles
from pycore.reading.names import identify
from pycore.reading.options import ColumnRole, ReadingOptions
from pycore.reading.sample import EDGE_ROWS, Sample, some_of
from pycore.reading.table import FramedTable
from pycore.reading.wording import listing

#: Keys are looked for among this many of the first columns.
KEY_COLUMNS = 80
_FOLLOWED_COLUMNS, _FOLLOWED_ROWS = 4, 300


class Profile:
    """Columns are places in the table. Arrays hold a value for each."""

    def __init__(self, table: FramedTable, options: ReadingOptions) -> None:
        self.table, self.options, self.names = table, options, table.names
        #: The roles that the user gave.
        self.told = chosen_roles(table, options)
        self.sample = sample = Sample(table.grid, _sampled(table))
        self.words = list(map(words_of, self.names))
        self.stems = list(map(stem, self.names))
        #: What each column is to the tool that exported the table, if one did.
        self.tool = [*field_roles(self.names[: table.width]), None]
        filled = sample.filled.tolist()
        self.columns = [at for at in range(table.width) if filled[at] or self.names[at] or at in self.told]
        for first in self.columns[:1]:
            if self.words[first].sure == "frequency" or fold(self.names[first]).strip(".") == "no":
                self.words[first] = words_of("#")  # at the start, "N" and "No" number the rows
        #: Why columns cannot hold ratings, whatever the others hold.
        self.unfit: dict[int, Message] = {}
        wordy = (sample.length > weights.FREE_TEXT_LENGTH) & (sample.variety > 5) & self.scattered
        for mask, reason in (
            (wordy, explain.TEXT),
            (sample.moments, explain.DATES),
            (sample.filled == 0, explain.EMPTY),
        ):
            self.unfit |= dict.fromkeys(np.flatnonzero(mask).tolist(), reason)
        self.unfit |= dict.fromkeys(self._in_margin(), explain.REMARK)
        #: The places of a consensus file's own columns, if this is one.
        self.consensus = consensus_columns(self.names[: table.width])
        #: The roles that are not guessed.
        self.chosen = self._of_consensus() | self.told
        #: The columns that may hold ratings.
        self.free = [
            at
            for at in self.columns
            if self.chosen.get(at, "rating") == "rating" and (at in self.chosen or self._may_rate(at))
        ]
        self.key_codes = cache(self._key_codes)
        self.says, self.hints_at = cache(self._says), cache(self._hints_at)
        self.key_names = cache(self._key_names)

    def _of_consensus(self) -> dict[int, ColumnRole]:
        """Whatever stands among a consensus file's raters is one, unless it is plainly the user's note."""
        own = {at: key for key, at in self.consensus.items()}
        roles: dict[int, ColumnRole] = {}
        for at in self.columns if own else ():
            if at in own:
                roles[at] = next((role for role in get_args(ColumnRole) if role == own[at]), "ignored")
            elif at < self.consensus["majority"] and "rating" not in self.consensus and at not in self.unfit:
                roles.update({} if self.words[at].sure in ("aside", "subject", "trait") else {at: "rating"})
        is_replaced = "reference" in self.told.values()
        return {at: "ignored" if role == "reference" and is_replaced else role for at, role in roles.items()}

    def _says(self, *hints: str) -> Mask:
        """Which headers unmistakably say one of these things."""
        return np.array([words.sure in hints for words in self.words])

    def _hints_at(self, *hints: str) -> Mask:
        return np.array([not words.hints.isdisjoint(hints) for words in self.words])

    def _in_margin(self) -> list[int]:
        """A legend or some results, which stand beyond an empty column and fill only a few rows."""
        filled, columns = self.sample.filled, self.columns
        edge = next((left for left, right in pairwise(columns[1:]) if right > left + 1), None)
        if edge is None or not self.table.has_header:
            return []
        short = [at for at in columns if at > edge and 4 * filled[at] < 3 * filled[edge]]
        return [
            at
            for at in short
            if self.stems[at] != self.stems[edge] and not self.words[at].hints & {"rater", "given_name"}
        ]

    def _may_rate(self, column: int) -> bool:
        is_index = column == 0 and self.table.grid.has_index
        return not is_index and column not in self.unfit and self.tool[column] in (None, "rating")

    @cached_property
    def scattered(self) -> Mask:
        """Whether nearly all of a column's cells differ."""
        return 8 * self.sample.variety >= 7 * self.sample.filled

    @cached_property
    def unique(self) -> Mask:
        """Whether a column is filled and nothing in it repeats, give or take a slip."""
        return 8 * self.sample.variety >= 7 * len(self.sample)

    @cached_property
    def counts_up(self) -> Mask:
        head = self.sample.number[:EDGE_ROWS]
        steps = np.diff(head, axis=0)
        rises = np.count_nonzero(steps == 1, axis=0) >= weights.NEARLY_ALL * max(len(steps), 1)
        # It may start again in each sheet, but it does not go round and round a scale.
        differs = self.sample.variety >= weights.NAMES_DIFFER * len(head) / len(self.table.parts)
        return np.asarray(rises & differs & ((head[:1] <= 1).all(axis=0) | (len(steps) > 3)))

    @cached_property
    def naming(self) -> Floats:
        """The log-odds that a column numbers or names the rows, though it could pass for ratings."""
        sample, first = self.sample, self.columns[0]
        # No more than one order in n! is ascending.
        in_order = math.lgamma(len(sample) + 1)
        odds = np.where(self.counts_up, 2 * in_order, 0.0)
        rest = [at for at in self.free if at != first]
        if self.unique[first] and rest and not sample.is_fraction[:, first].any():
            rises = bool((np.diff(sample.number[:, first]) > 0).all())
            others_repeat = len(sample) - int(sample.variety[rest].max())
            unnamed = self.table.has_header and not self.names[first]
            odds[first] += (
                max(others_repeat - 1, 0) + (in_order / 3 if rises else 0) + weights.NAMES_ROWS * unnamed
            )
        odds[first] += weights.NAMES_ROWS / 3 * bool(odds[first])
        same = sample.label[:, rest[:KEY_COLUMNS]] == sample.label[:, [first]]
        copied = same.all() or (not sample.numeric[first] and 3 * same.any(axis=1).sum() > len(sample))
        # Three ratings in a row are 1, 2 and 3 often enough.
        is_chance = (
            len(sample) < 4
            and not self.table.has_header
            and sample.number[-1, first] <= np.nanmax(sample.number[:, rest], initial=0)
        )
        return np.minimum(odds, weights.NAMES_ROWS) * (not copied and not is_chance)

    @cached_property
    def _places(self) -> Indices:
        return np.searchsorted(self.table.body, self.sample.rows)

    def _key_codes(self, column: int) -> Codes:
        """The sample's cells as names, of which a merged one names all of its rows. No name is 0."""
        is_merged = 3 * self.sample.filled[column] <= 2 * len(self.sample) and column in self.columns[:3]
        grid = self.table.grid
        codes = (
            self.table.key_codes(column)[self._places] if is_merged else grid.cells[self.sample.rows, column]
        )
        is_named = codes > 0 if is_merged else self.sample.present[:, column]
        return np.where(is_named, identify(grid, codes).codes + 1, 0)

    def _key_names(self, column: int) -> list[str]:
        codes = dict.fromkeys(self.table.grid.cells[self.sample.rows, column].tolist())
        return [self.table.grid.texts[code].strip() for code in list(codes)[:EDGE_ROWS] if code]


def _sampled(table: FramedTable) -> Indices:
    """Agreement shows only within a subject, so rows are also taken for what may be their subject."""
    body, cells = table.body, table.grid.cells
    taken = some_of(body, table.grid)
    if np.count_nonzero(taken) == len(body):
        return body
    some = cells[taken]
    variety = (np.diff(np.sort(some[:, :KEY_COLUMNS], axis=0), axis=0) > 0).sum(axis=0)
    followed = 0
    for column in np.flatnonzero(4 * variety > len(some)).tolist():
        wanted = np.zeros(len(table.grid.texts), np.bool_)
        wanted[cells[body[:EDGE_ROWS], column]] = True
        wanted[0] = False
        rows = np.flatnonzero(wanted[cells[:, column]])
        if len(rows) > np.count_nonzero(wanted) and followed < _FOLLOWED_COLUMNS:
            followed += 1
            taken[rows[np.argsort(cells[rows, column], kind="stable")[:_FOLLOWED_ROWS]]] = True
    # A sparse column may be empty in every sampled row.
    for column in np.flatnonzero(~some.any(axis=0))[: 50 * EDGE_ROWS].tolist():
        taken[body[np.flatnonzero(cells[body, column])[:2]]] = True
    return np.compress(taken[body], body)


def chosen_roles(table: FramedTable, options: ReadingOptions) -> dict[int, ColumnRole]:
    roles: dict[int, ColumnRole] = {}
    named = options.raters_told
    places: dict[str, list[int]] = {}
    for at in range(table.width if options.columns or named else 0):
        for name in {fold(table.names[at]), fold(table.header(at))} - {""}:
            places.setdefault(name, []).append(at)
    for name, standing in named.items():
        roles |= dict.fromkeys(places.get(fold(name), ()), _AS_COLUMN[standing])
    for key, role in options.columns.items():
        # A number is a place first, because that is how the page and the choices name columns.
        if key.isdecimal() and len(key) < 9 and 0 < int(key) <= table.width:
            roles[int(key) - 1] = role
        elif fold(key) in places:
            roles |= dict.fromkeys(places[fold(key)], role)
        else:
            known = listing(list(map(table.name, range(table.width))))
            raise InputError(
                _("There is no column {name}. The columns are: {columns}.", name=key, columns=known)
            )
    return roles


_AS_COLUMN: dict[str, ColumnRole] = {"rater": "rating", "reference": "reference", "ignored": "ignored"}
