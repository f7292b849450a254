"""One score for every reading: how probable the cells are under it, with the header's words as a prior.

A design's score is its sketch's, less the odds against each column that has another role than its likeliest.
Every term is bounded, so that no one kind of evidence can drown the others in a large table.
"""

import math
from functools import cache

import numpy as np

from pycore.reading import weights
from pycore.reading.evidence import agreement, raters, stock, tallies
from pycore.reading.evidence.keys import NAMING, Keys, names_prior
from pycore.reading.evidence.roles import Roles
from pycore.reading.evidence.variables import among_variables
from pycore.reading.labels.spelling import meaning
from pycore.reading.names import sides
from pycore.reading.profile import Profile
from pycore.reading.sketch import Sketch

_GROUPS_JUDGED = 4


class Model:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.sample = profile, profile.sample
        self.keys = Keys(profile)
        self.has_reference = profile.says("reference").any() or "reference" in profile.chosen.values()
        self.beside = cache(self._beside)
        self._variables = cache(self._among_variables)
        self._across = cache(self._agreement_across)
        self._as_counts = cache(self._counts_against_ratings)

    def score(self, sketch: Sketch) -> float:
        cells = {
            "ratings": self._ratings,
            "long": self._long,
            "counts": self._counts,
            "crosstab": self._cross,
        }
        return cells[sketch.format](sketch) + self._header(sketch) + self.keys.score(sketch.keys)

    def roles(self, sketch: Sketch) -> Roles:
        if sketch.format == "long":
            subject, rater = tuple(sketch.having("subject", "variable")), tuple(sketch.having("rater"))
            return self._variables(subject, rater, tuple(sketch.keys))
        roles = self.beside(sketch.core, "rater" if sketch.raters_in == "columns" else "subject")
        if sketch.format == "ratings" and not sketch.parts:
            return roles
        # The header's pattern, or the totals, have picked the core. Only a lone variable takes more.
        rating, reference = roles.rating.copy(), roles.reference.copy()
        if sketch.format != "ratings" or sketch.raters_in == "rows" or sketch.named("variable"):
            rating[:] = reference[:] = -np.inf
        rating[list(sketch.parts)] = -np.inf
        rating[list(sketch.core)] = weights.SETTLED
        reference[self.profile.says("reference") & (sketch.raters_in == "columns")] = weights.SETTLED
        return roles._replace(rating=rating, reference=reference)

    def _beside(self, core: tuple[int, ...], kind: raters.Kind) -> Roles:
        return (raters.among_raters if kind == "rater" else raters.among_subjects)(self.profile, list(core))

    def _among_variables(
        self, subject: tuple[int, ...], rater: tuple[int, ...], keys: tuple[int, ...]
    ) -> Roles:
        free = [at for at in self.profile.free if at not in keys]
        last_key = max((at for at in keys if at != self.profile.table.sheet_column), default=0)
        return among_variables(
            self.profile,
            free,
            self.keys.groups(subject),
            self.keys.groups(rater) if rater else None,
            last_key,
        )

    def pattern(self, divided: Sketch) -> float:
        """That columns whose headers cross are not all raters of one variable."""
        return weights.HEADER_PATTERN + max(self._separation(divided.groups("variable"), False), 0)

    def _header(self, sketch: Sketch) -> float:
        if sketch.parts and not sketch.run:
            sides = sum(names_prior(field, sketch.named(field)) for field in NAMING)
            return weights.HEADER_PATTERN + sides + weights.UNNAMED_OCCASIONS * bool(sketch.named("occasion"))
        names = [self.profile.names[at] for at in sketch.core]
        if sketch.format == "long":
            return min(names_prior("variable", names), 0) if len(names) > 1 else 0
        kind = "rater" if sketch.format == "ratings" else "category"
        return names_prior("subject" if sketch.raters_in == "rows" else kind, names)

    def _ratings(self, sketch: Sketch) -> float:
        groups, in_rows = sketch.groups("variable"), sketch.raters_in == "rows"
        odds = self._block(sketch, groups) + self._keys_fit(sketch)
        if in_rows:
            # Forms stamp each respondent's row with the time.
            odds += weights.ROW_PER_RATER + weights.STAMPED_ROWS * self.sample.moments[: sketch.core[0]].any()
            odds += weights.UNNAMED_ROWS * (not sketch.keys and not self.profile.table.has_header)
        if len(groups) > 1:
            odds += weights.UNNAMED_RUNS * bool(sketch.run) + max(
                self._separation(groups, in_rows), weights.ALIKE_VARIABLES
            )
        if sketch.named("occasion"):
            occasions = sketch._replace(core=tuple(groups[0])).groups("occasion")
            odds += max(min(-self._separation(occasions, in_rows), 0), weights.UNLIKE_OCCASIONS)
        return float(odds)

    def _block(self, sketch: Sketch, groups: list[list[int]]) -> float:
        """For columns with the same labels, for raters who agree, and against many raters on few subjects."""
        in_rows = sketch.raters_in == "rows"
        shape = math.log2(max(map(len, groups)) / len(self.profile.table.body))
        odds = weights.MANY_RATERS * max(-shape if in_rows else shape, 0)
        if (
            not self.beside(sketch.core, "subject" if in_rows else "rater")
            .holds_labels[list(sketch.core)]
            .any()
        ):
            return odds - weights.SHARED_LABELS
        odds += weights.SHARED_LABELS + math.log(len(sketch.core) / 2)
        # However many raters there are, a few subjects show little.
        subjects = len(sketch.core) if in_rows else len(self.sample)
        return odds + min(
            self._across(tuple(map(tuple, groups[:_GROUPS_JUDGED])), in_rows), 2 * (subjects - 1)
        )

    def _agreement_across(self, groups: tuple[tuple[int, ...], ...], in_rows: bool) -> float:
        if in_rows and stock.is_numeric(self.sample, list(groups[0])):
            # One column that lies apart may be a dissenter, and alone makes any two rows seem to agree.
            apart = np.flatnonzero(stock.dissenting(self.sample, list(groups[0]))[list(groups[0])])
            groups = (tuple(np.delete(groups[0], apart).tolist()), *groups[1:]) if len(apart) == 1 else groups
        found = [agreement.among(self.sample, group, in_rows=in_rows) for group in groups]
        return agreement.evidence(agreement.Likeness(*map(np.concatenate, zip(*found, strict=True))))

    def _separation(self, groups: list[list[int]], in_rows: bool) -> float:
        """That groups of columns are different variables: by their labels, or by who agrees with whom."""
        apart = stock.own_labels([self.sample.label[:, group] for group in groups[: 3 * _GROUPS_JUDGED]])
        return (
            apart
            if apart or in_rows
            else min(agreement.separation(self.sample, groups), weights.MOST_SEPARATION)
        )

    def _long(self, sketch: Sketch) -> float:
        sample, keys, core = self.sample, self.keys, list(sketch.core)
        subject = sketch.having("subject", "variable")
        kappa, pairs = agreement.within_groups(sample, keys.groups(subject), core)
        if len(subject) > 1:
            # Any two ratings of one variable are alike, by its labels.
            levels = keys.groups([min(subject, key=lambda at: sample.variety[at])])
            base = agreement.within_groups(sample, levels, core, apart=True).kappa.clip(0, 1 / 2)
            kappa = (kappa - base) / (1 - base)
        odds = weights.LONG + agreement.evidence(agreement.Likeness(kappa, pairs))
        odds += min(self.roles(sketch).rating[core].max(), weights.SHARED_LABELS) + math.log(len(core))
        if rater := sketch.having("rater"):
            # A crowd may well outnumber its subjects.
            odds += weights.MANY_RATERS * np.clip(
                math.log2(keys.size(rater) / keys.size(sketch.having("subject"))), 0, 2
            )
            # Where a rater can give several labels, only the label tells their rows apart.
            with_label = (
                keys.crossing([*sketch.keys, *core]) + weights.SEVERAL_ROWS if len(core) == 1 else -math.inf
            )
            odds += max(with_label - keys.crossing(sketch.keys), 0)
        elif not sketch.having("occasion"):
            odds += weights.WITHOUT_RATERS
        # A subject that stands only once can still be compared with a reference.
        is_barren = not keys.pairs(sketch.having("subject")) and not (
            self.has_reference or sketch.having("frequency")
        )
        return float(odds - weights.BEYOND_DOUBT * is_barren + self._keys_fit(sketch))

    def _keys_fit(self, sketch: Sketch) -> float:
        """How the keys and the ratings suit each other."""
        sample, profile, core = self.sample, self.profile, list(sketch.core)
        odds = self._sheets_fit(sketch) + sketch.crossed_facts
        if sketch.format == "ratings" and len(sketch.keys) < 2:
            return odds + weights.NAMES_REPEAT * any(
                2 * sample.variety[at] <= len(sample) for at in sketch.having("subject")
            )
        # Keys do not hold the ratings' labels, though a long table's or a codebook's numbers may.
        are_numbers = stock.is_numeric(sample, core)
        unnamed = [
            at
            for at in sketch.keys
            if at not in profile.chosen
            and not (profile.words[at].hints - {"question"} and (are_numbers or sample.length[at] < 2))
        ]
        if unnamed and not (are_numbers and (sketch.format == "long" or sketch.parts)):
            least = (
                weights.SAME_NUMBERS if are_numbers and sample.variety[core].max() > 2 else weights.SAME_CODES
            )
            odds += weights.KEYS_ARE_LABELS * (stock.shared_labels(sample, core)[unnamed] >= least).any()
        if sketch.having("occasion"):
            # A subject's ratings are alike from one occasion to the next.
            again = agreement.within_groups(
                sample, self.keys.groups(sketch.having("subject", "variable", "rater")), core
            )
            odds += weights.UNLIKE_OCCASIONS * (agreement.evidence(again) < 0)
        # Scores differ in size from one subject to the next too, so a few are no variable's subjects.
        are_few = are_numbers and self.keys.size(sketch.having("subject")) <= weights.SHORT_SCALE
        variables = sketch.having("variable")
        if variables and not (are_few and self.keys.prior(variables[0], "variable") <= 0):
            level = self.keys.groups(variables)
            odds += stock.own_labels(
                [sample.label[level == it][:, core] for it in range(min(level.max() + 1, 3 * _GROUPS_JUDGED))]
            )
        return float(odds)

    def _sheets_fit(self, sketch: Sketch) -> float:
        """Sheets on the same subjects are parts of one table just where they share no column of ratings."""
        sheet = self.profile.table.width
        if sketch.keys.get(sheet, "subgroup") == "subgroup":
            return 0
        sheets, filled = self.sample.label[:, [sheet]], self.sample.present[:, sketch.core]
        is_own = np.where(filled, sheets, sheets.max()).min(axis=0) == np.where(filled, sheets, 0).max(axis=0)
        return -weights.SETTLED * (bool(is_own.all()) != (sketch.keys[sheet] == "ignored"))

    def _counts(self, sketch: Sketch) -> float:
        """The same block of numbers as ratings, and how much likelier it is as counts."""
        down = sketch.raters_in == "rows"
        odds = self._block(sketch, [list(sketch.core)]) + self._as_counts(sketch.core, down)
        odds += weights.STRAY_COLUMN * sketch.strays + weights.COUNTS_DOWN_THE_SIDE * down
        for at in sketch.having("subject") if down else ():
            odds += names_prior("category", self.profile.key_names(at)) - self.keys.prior(at, "subject")
        return odds

    def _counts_against_ratings(self, core: tuple[int, ...], down: bool) -> float:
        numbers = self.sample.number[:, core]
        return tallies.counts_against_ratings(numbers.T if down else numbers)

    def _cross(self, sketch: Sketch) -> float:
        """A cross-table's rows and columns name the same categories, or else its diagonal is heavy."""
        profile = self.profile
        names = [name for at in sketch.keys for name in profile.key_names(at)]
        down, across, _raters = (
            set(map(meaning, it)) for it in sides(names, [profile.names[at] for at in sketch.core])
        )
        are_same = len(down & across) > max(len(down), len(across), 2) / 2
        odds = -self.keys.score(sketch.keys)  # its side names no subjects
        if are_same and any(isinstance(it, str) and len(it) > 1 for it in down):
            return odds - self._header(sketch) + weights.NAMED_CROSS_TABLE
        cells = np.nan_to_num(self.sample.number[:, sketch.core])
        is_panel = len(set(cells.sum(axis=1).tolist())) == 1 and cells.max() <= weights.SHORT_SCALE
        if len(cells) != len(sketch.core) or is_panel:
            return -math.inf
        peaks = np.count_nonzero(np.diag(cells) == cells.max(axis=1))
        is_heavy = (
            2 * peaks > len(cells)
            and 2 * cells.max() > weights.SHORT_SCALE
            and (are_same or np.trace(cells) > 1.3 * cells.sum() / len(cells))
        )
        return odds + weights.HEAVY_DIAGONAL * (1 + are_same) if is_heavy else -math.inf
