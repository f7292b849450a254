"""One score for every reading: how probable the cells are under it, with the header's words as a prior.

A design's score is its sketch's, plus the log-probability of each other column's role beside that sketch.
Every term is bounded, so that no one kind of evidence can drown the others in a large table.
"""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from pycore.reading import weights
from pycore.reading.evidence import agreement, columns, tallies
from pycore.reading.evidence.columns import Roles
from pycore.reading.evidence.keys import Keys
from pycore.reading.hints import common_hints
from pycore.reading.labels.spelling import meaning
from pycore.reading.layouts.sketch import KeyRoles, Sketch
from pycore.reading.options import ColumnRole
from pycore.reading.profile import KEY_COLUMNS, Profile

NAMING: tuple[ColumnRole, ...] = ("subject", "rater", "variable", "occasion")
_LEVELS = 12


class Model:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.sample = profile, profile.sample
        self.keys = Keys(profile)
        self.beside = cache(lambda core, kind: columns.beside(profile, list(core), kind))
        self.key_prior = cache(self._key_prior)
        self._across = cache(self._agreement_across)
        self._as_counts = cache(self._counts_against_ratings)
        self._variables = cache(self._among_variables)

    def roles(self, sketch: Sketch) -> Roles:
        if sketch.format == "long":
            subject = tuple(sketch.having("subject", "variable"))
            return self._variables(subject, tuple(sketch.having("rater")), tuple(sketch.keys))
        roles = self.beside(sketch.core, "rater" if sketch.raters_in == "columns" else "subject")
        if sketch.format == "ratings" and not sketch.parts:
            return roles
        # The header's pattern, or the totals, have picked the core.
        is_open = (
            sketch.format == "ratings" and sketch.raters_in == "columns" and not sketch.named("variable")
        )
        rating = roles.rating.copy() if is_open else np.full(len(roles.rating), -np.inf)
        rating[list(sketch.core)] = weights.SETTLED
        is_reference = np.array([words.sure == "reference" for words in self.profile.words])
        return roles._replace(
            rating=rating,
            reference=np.where(
                is_reference & (self.sample.filled > 0),
                weights.SETTLED,
                roles.reference if is_open else -np.inf,
            ),
        )

    def score(self, sketch: Sketch) -> float:
        cells = {
            "ratings": self._ratings,
            "long": self._long,
            "counts": self._counts,
            "crosstab": self._crosstab,
        }
        return cells[sketch.format](sketch) + self.keys_score(sketch.keys) + self._header(sketch)

    # The header, and the columns that name things

    def _header(self, sketch: Sketch) -> float:
        if sketch.parts and not sketch.run:
            sides = sum(names_prior(field, sketch.named(field)) for field in NAMING)
            return weights.HEADER_PATTERN + sides + weights.UNNAMED_OCCASIONS * bool(sketch.named("occasion"))
        rows = sketch.raters_in == "rows"
        kind = {"long": "variable", "ratings": "rater"}.get(sketch.format, "category")
        if kind == "variable" and len(sketch.core) == 1:
            return 0
        names = [self.profile.names[at] for at in sketch.core]
        return min(names_prior("subject" if rows else kind, names), 0 if kind == "variable" else math.inf)

    def keys_score(self, keys: KeyRoles) -> float:
        naming = [at for at, role in keys.items() if role not in ("frequency", "subgroup")]
        odds = sum(self.key_prior(at, role) for at, role in keys.items()) + self.keys.crossing(naming)
        # A second column that says "subject" is no further sign: it may be a questionnaire's "item".
        subjects = sorted(self.key_prior(at, role) for at, role in keys.items() if role == "subject")
        odds -= sum(max(prior, 0) for prior in subjects[:-1])
        for at, role in keys.items():
            if role in ("variable", "occasion") and len(naming) > 1:
                # Each subject is rated on every variable and occasion, and there are few of those.
                rest, levels = [other for other in naming if other != at], self.keys.size([at])
                is_sparse = 4 * len(self.sample) < 3 * self.keys.size(rest) * levels
                is_whole = len(self.sample) == len(self.profile.table.body)
                odds += weights.UNEVENLY_CROSSED * ((is_sparse and is_whole) + (levels > _LEVELS))
        return odds

    def _key_prior(self, column: int, role: ColumnRole) -> float:
        profile, sample = self.profile, self.sample
        words, titles = profile.words[column], weights.TITLES.get(role, {})
        hints = words.hints if words.sure is None else {words.sure} | (words.hints & {"id"})
        if profile.tool[column] in ("subject", "serial", "rater"):
            hints = {"rater" if profile.tool[column] == "rater" else "subject"} | (hints & {"id"})
        # One word among others does not make a column the occasion or the variable.
        force = 1 / 3 if words.sure is None and role in ("variable", "occasion") and role in hints else 1
        if profile.key_names(column)[:2] == ["A", "B"] and "subject" in hints:
            force = 1 / 4  # over lettered rows, a corner that says "Units" may well mean the columns
        odds = titles.get("", 0) + force * sum(titles.get(hint, 0) for hint in hints)
        odds += weights.SHEET_PER_RATER * (role == "rater" and column == profile.table.sheet_column)
        odds += names_prior(role, profile.key_names(column))
        # Of a subject's id and its text, the id tells subjects apart better, and makes the better name.
        odds -= min(sample.length[column] / weights.FREE_TEXT_LENGTH, 1) + column / 1000
        if role == "subject" and profile.table.sheet_column not in (None, column):
            is_number = profile.counts_up[column] or profile.tool[column] == "serial"
            odds += weights.RUNNING_NUMBER * bool(
                is_number and self._shares_of_other_keys(column) and not self.is_confirmed(column)
            )
        return float(odds)

    def is_confirmed(self, column: int) -> bool:
        """Whether a number names the same subject in every sheet, to judge by another column."""
        return any(share > 1 / 2 for share in self._shares_of_other_keys(column))

    def _shares_of_other_keys(self, column: int) -> list[float]:
        """For each other column that could match the sheets' rows, how many of its matches this one makes."""
        profile, pairs, sheet = self.profile, self.keys.pairs, self.profile.table.width
        others = [
            at
            for at in profile.columns[:KEY_COLUMNS]
            if at != column and not profile.counts_up[at] and profile.tool[at] != "serial"
        ]
        keys = [
            at
            for at in others
            if pairs([at]) > max(len(self.sample) / 10, 2) and pairs([at, sheet]) <= pairs([at]) / 20
        ]
        return [pairs([at, column]) / pairs([at]) for at in keys]

    # The cells

    def _ratings(self, sketch: Sketch) -> float:
        rows = sketch.raters_in == "rows"
        groups = sketch.groups("variable")
        widest = max(groups, key=len)
        odds = self._block(sketch.core) + self._across(tuple(map(tuple, groups[:4])), rows)
        subjects, raters = len(self.profile.table.body), len(widest)
        odds += weights.MANY_RATERS * max(math.log2(subjects / raters if rows else raters / subjects), 0)
        if rows:
            # Forms stamp each respondent's row with the time.
            stamped = self.sample.moments[: sketch.core[0]].any()
            odds += weights.ROW_PER_RATER + weights.STAMPED_ROWS * bool(stamped)
        if len(groups) > 1:
            odds += weights.UNNAMED_RUNS * bool(sketch.run)
            odds += np.clip(self._separation(groups), weights.ALIKE_VARIABLES, weights.MOST_SEPARATION) * (
                not rows
            )
        if sketch.named("occasion"):
            occasions = Sketch("ratings", tuple(widest), {}, parts=sketch.parts).groups("occasion")
            odds += np.clip(-self._separation(occasions), weights.UNLIKE_OCCASIONS, 0)
        return float(odds + self._keys_fit(sketch))

    def _block(self, core: Sequence[int]) -> float:
        """For several columns that hold the same labels."""
        return weights.SHARED_LABELS + math.log(len(core) / 2) if len(core) > 1 else -weights.SHARED_LABELS

    def _separation(self, groups: list[list[int]]) -> float:
        one, other = (
            set(self.sample.label[:, group].ravel().tolist()) - {0} for group in (groups[0], groups[-1])
        )
        numeric = self.sample.numeric[[*groups[0], *groups[-1]]].all()
        apart = not one & other and not numeric
        return weights.MOST_SEPARATION if apart else agreement.separation(self.sample, groups)

    def _agreement_across(self, groups: tuple[tuple[int, ...], ...], rows: bool) -> float:
        """Between the raters of each group of columns, who are its columns or its rows."""
        kappas, pairs = [], []
        for group in groups:
            labels = self.sample.label[:, agreement.some(group, 200)].T if rows else self.sample.label
            raters = agreement.some(range(len(self.sample)) if rows else group)
            found = agreement.of_pairs(self.sample, agreement.all_pairs(raters), labels)
            kappas.append(found.kappa)
            pairs.append(found.pairs)
        pooled = agreement.Likeness(np.concatenate(kappas), np.concatenate(pairs))
        return agreement.evidence(pooled.mean(), float(pooled.pairs.sum()))

    def _sheets_fit(self, sketch: Sketch) -> float:
        """Sheets that share no column of ratings are parts of one table. Others that repeat subjects are not."""
        sheet = self.profile.table.sheet_column
        if sheet not in sketch.keys or sketch.keys[sheet] == "subgroup":
            return 0
        sheets = self.sample.label[:, [sheet]]
        filled = self.sample.present[:, sketch.core]
        is_own = np.where(filled, sheets, sheets.max()).min(axis=0) == np.where(filled, sheets, 0).max(axis=0)
        return -weights.SETTLED * (bool(is_own.all()) != (sketch.keys[sheet] == "ignored"))

    def _among_variables(
        self, subject: tuple[int, ...], rater: tuple[int, ...], keys: tuple[int, ...]
    ) -> Roles:
        free = [at for at in self.profile.free if at not in keys]
        raters = self.keys.groups(rater) if rater else None
        last_key = max((at for at in keys if at != self.profile.table.sheet_column), default=0)
        return columns.among_variables(self.profile, free, self.keys.groups(subject), raters, last_key)

    def _long(self, sketch: Sketch) -> float:
        sample, core = self.sample, list(sketch.core)
        subjects = self.keys.groups(sketch.having("subject", "variable"))
        alike = agreement.within_groups(sample, subjects, core)
        if len(parts := sketch.having("subject", "variable")) > 1:
            # Any two ratings of one variable are alike, by its labels.
            levels = self.keys.groups([min(parts, key=lambda at: sample.variety[at])])
            base = agreement.within_groups(sample, levels, core, apart=True).kappa.clip(0, 1 / 2)
            alike = alike._replace(kappa=(alike.kappa - base * (alike.kappa < 1)) / (1 - base))
        # What never differs within a subject is more likely a fact about it.
        alike = alike._replace(pairs=alike.pairs * np.where(alike.kappa < 1, 1, 1 / 10))
        odds = weights.LONG + agreement.evidence(alike.mean(), float(alike.pairs.sum()))
        odds += min(float(self.roles(sketch).rating[core].max()), weights.SHARED_LABELS)
        if raters := sketch.having("rater"):
            more = self.keys.size(raters) / self.keys.size(sketch.having("subject"))
            odds += weights.MANY_RATERS * float(np.clip(math.log2(more), 0, 2))
        elif not sketch.having("occasion"):
            odds += weights.WITHOUT_RATERS
        if not self.keys.pairs(sketch.having("subject")):
            odds -= weights.BEYOND_DOUBT
        return odds + self._keys_fit(sketch)

    def _keys_fit(self, sketch: Sketch) -> float:
        """Keys do not hold the ratings' labels, and a variable may have labels of its own."""
        sample, odds = self.sample, self._sheets_fit(sketch)
        if len(sketch.keys) < 2 and sketch.format != "long":
            return odds
        shared = columns.shared_labels(sample, list(sketch.core))
        unnamed = [
            at for at in sketch.keys if not self.profile.words[at].hints and at not in self.profile.chosen
        ]
        # In a long table, numbers that name subjects or raters are often numbers of the scale too.
        least = (
            weights.SAME_NUMBERS + (sketch.format == "long")
            if sample.numeric[sketch.core[0]]
            else weights.SAME_CODES
        )
        odds += weights.KEYS_ARE_LABELS * any(shared[at] >= least for at in unnamed)
        if variables := sketch.having("variable"):
            level, labels = self.keys.groups(variables), sample.label[:, sketch.core[0]]
            stocks = [set(labels[level == it].tolist()) - {0} for it in range(min(level.max() + 1, _LEVELS))]
            differ = any(not one & other for one in stocks for other in stocks if len(one) > 1 < len(other))
            odds += weights.MOST_SEPARATION * (
                differ and 2 * sample.variety[sketch.core[0]] < len(sample) / len(stocks)
            )
        return odds

    def _counts(self, sketch: Sketch) -> float:
        down = sketch.raters_in == "rows"
        odds = weights.COUNTS_DOWN_THE_SIDE if down else weights.COUNTS
        for at in sketch.having("subject") if down else ():
            odds += names_prior("category", self.profile.key_names(at)) - self.key_prior(at, "subject")
        as_ratings = self._block(sketch.core) + self._across((sketch.core,), down)
        subjects, categories = len(self.profile.table.body), len(sketch.core)
        odds += weights.MANY_RATERS * max(
            math.log2(subjects / categories if down else categories / subjects), 0
        )
        return odds + as_ratings + self._as_counts(sketch.core, down) + weights.STRAY_COLUMN * sketch.strays

    def _counts_against_ratings(self, core: tuple[int, ...], down: bool) -> float:
        numbers = self.sample.number[:, core]
        return tallies.counts_against_ratings(numbers.T if down else numbers)

    def _crosstab(self, sketch: Sketch) -> float:
        """Its rows and columns name the same categories or, without names, its diagonal is heavy."""
        profile = self.profile
        down = {meaning(name) for at in sketch.having("subject") for name in profile.key_names(at)}
        across = {meaning(profile.names[at]) for at in sketch.core}
        are_same = 3 * len(down & across) > max(2 * len(down), 2 * len(across), 3) - 1
        cells = np.nan_to_num(self.sample.number[:, sketch.core])
        odds = -sum(self.key_prior(at, "subject") for at in sketch.keys)
        if are_same and any(isinstance(it, str) and len(it) > 1 for it in down):
            return odds + weights.NAMED_CROSS_TABLE
        if len(cells) != len(sketch.core) or (cells % 1).any() or len(set(cells.sum(axis=1).tolist())) == 1:
            return -math.inf if profile.options.format != "crosstab" else 0
        is_heavy = (
            2 * np.count_nonzero(np.diag(cells) == cells.max(axis=1)) > len(cells)
            and cells.max() > _LEVELS / 2
        )
        return odds + weights.HEAVY_DIAGONAL * (is_heavy * (1 + are_same) - (not is_heavy))


def names_prior(kind: str, names: Sequence[str]) -> float:
    """The log-odds that these are the names of subjects, or of raters, and so on."""
    if not any(names):
        return 0
    table = weights.NAMES.get(kind, {})
    hints: set[str] = {*common_hints(names), ""}
    if all(len(name) < 3 for name in names[:_LEVELS]):
        hints.add("short")
    if list(names[:2]) == ["A", "B"]:
        hints.add("lettered")
    if "rater" in hints:
        hints -= {"given_name", "subject", "occasion"}
    return sum(table.get(hint, 0) for hint in hints)
