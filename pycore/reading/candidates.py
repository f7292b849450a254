"""A scored sketch, and the design that it stands for."""

import math
from collections.abc import Mapping
from functools import cached_property

from pycore.reading import weights
from pycore.reading.design import SHEET_ROLES, Column, Design, Sheet
from pycore.reading.evidence.keys import NAMING
from pycore.reading.evidence.stock import shared_labels
from pycore.reading.hints import words_of
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.spelling import fold
from pycore.reading.layouts.headers import are_occasions, with_slots_joined, without_occasion
from pycore.reading.model import Model
from pycore.reading.options import ColumnRole, Grouping, SheetsAre
from pycore.reading.sketch import Sketch
from pycore.reading.stored import sheets_of
from pycore.reading.vocabulary import UNTICKED

_PLAIN = Column("", "ignored")


class Candidate:
    def __init__(self, model: Model, sketch: Sketch) -> None:
        self.model, self.sketch = model, sketch
        self.profile, self.table, self.options = model.profile, model.profile.table, model.profile.options
        #: Against the best reading of the likeliest frame, once it has been scored.
        self.score = 0.0

    def obeys(self) -> bool:
        """Whether it is what the user said, the format aside."""
        sketch, options, chosen = self.sketch, self.options, self.profile.chosen.items()
        groupings = {"auto", "sheets", self.grouping, sketch.grouping} - ({"none"} if sketch.run else set())
        has_occasions = sketch.having("occasion") or sketch.named("occasion") or self._columns_are_occasions
        return all(
            (
                options.raters_in in ("auto", sketch.raters_in),
                options.grouping in groupings
                or sketch.format != "ratings"
                or bool(options.columns_per_variable),
                options.columns_per_variable in (None, sketch.run),
                options.occasions
                in (("auto", "variables") if has_occasions else ("auto", "none", "repeats")),
                options.sheets_told in ("auto", self.sheets_are) or len(self.table.parts) == 1,
                *(sketch.keys.get(at) == role for at, role in chosen if role in (*NAMING, "frequency")),
                *(
                    at in sketch.core
                    for at, role in chosen
                    if role == "rating" and sketch.format != "ratings"
                ),
            )
        )

    @property
    def _columns_are_occasions(self) -> bool:
        sketch, told = self.sketch, self.options.occasions
        if sketch.format != "long" or len(sketch.core) < 2 or sketch.having("occasion"):
            return False
        return told == "variables" or (told == "auto" and are_occasions(self.profile, sketch.core))

    @property
    def has_raters(self) -> bool:
        """Without a second rater it gives no result, and so is no rival."""
        is_wide = self.sketch.format == "ratings" and self.sketch.raters_in == "columns"
        return not is_wide or len(self.sketch.core) > 1 or len(self.having("rating", "reference")) > 1

    @property
    def sheets_are(self) -> SheetsAre:
        role = self.sketch.keys.get(self.table.width, "ignored")
        return next(name for name, it in SHEET_ROLES.items() if it == role)

    @property
    def grouping(self) -> Grouping:
        if self.sketch.grouping != "none" and any(self.table.upper_names):
            return "header_rows"
        return "sheets" if self.sheets_are == "raters" else self.sketch.grouping

    @cached_property
    def odds(self) -> dict[int, dict[ColumnRole, float]]:
        """Each possible role's log-odds, for the columns that are neither keys nor settled by the user."""
        sketch, profile = self.sketch, self.profile
        roles = self.model.roles(sketch)
        has_reference = "reference" in profile.chosen.values() or profile.options.reference
        rating, reference = (
            roles.rating.tolist(),
            (roles.reference - (math.inf if has_reference else 0)).tolist(),
        )
        # A lone column of names is one only if it holds no ratings.
        keys = sketch.keys if len(sketch.keys) > 1 or sketch.format != "ratings" else {}
        open_columns = (at for at in profile.free if at not in profile.chosen and at not in keys)
        return {at: {"ignored": 0, "rating": rating[at], "reference": reference[at]} for at in open_columns}

    @cached_property
    def roles(self) -> Mapping[int, ColumnRole]:
        """The likeliest role of each column that is not ignored."""
        sketch, profile, sample = self.sketch, self.profile, self.profile.sample
        roles = {at: max(odds, key=odds.__getitem__) for at, odds in self.odds.items()}
        if sketch.format == "long":
            roles = {at: role for at, role in roles.items() if role != "rating"}
        if sketch.format != "ratings" or "rating" not in (*roles.values(), *profile.chosen.values()):
            roles.update((at, "rating") for at in sketch.core)
        roles.update((at, part.role) for at, part in sketch.parts.items() if part.role != "rating")
        for at in profile.columns:
            sure, role = profile.words[at].sure, roles.get(at, "ignored")
            if role != "rating" and sample.variety[at] > 1 and (sure == "subgroup" or sure == "cluster"):
                roles[at] = sure
            elif role == "reference" and not self._is_usable_reference(at):
                roles[at] = "ignored"
            elif role == "ignored" and at in sketch.keys:
                roles[at] = sketch.keys[at]
        return {at: role for at, role in sorted((roles | profile.chosen).items()) if role != "ignored"}

    def _is_usable_reference(self, column: int) -> bool:
        """A few test questions are of no use, nor is a truth of 0 and 1 beside scores of confidence."""
        sample, core = self.profile.sample, list(self.sketch.core)
        is_binary = sample.variety[column] == 2 and sample.mostly(sample.number <= 2)[column]
        is_coarser = is_binary and sample.variety[core].min() > 3
        return bool(sample.filled[column] >= weights.FEW_TEST_QUESTIONS * len(sample) and not is_coarser)

    def having(self, *roles: ColumnRole) -> list[int]:
        return [at for at, role in self.roles.items() if role in roles]

    @cached_property
    def design(self) -> Design:
        sketch, rated, standing = self.sketch, self._rated(), self._standing()
        parts = {at: part for at, part in sketch.parts.items() if self.roles.get(at, "") == part.role} | rated
        for at in {*self.having("reference")} - {*parts}:
            parts[at] = _PLAIN._replace(variable=self._variable_of(at, rated))
        columns = [
            Column(self.table.header(at), self.roles.get(at, "ignored"), *parts.get(at, _PLAIN)[2:])
            for at in range(self.table.width)
        ]
        can_repeat = (
            bool(sketch.having("rater")) if sketch.format == "long" else sketch.raters_in == "columns"
        )
        return Design(
            sketch.format,
            tuple(columns),
            self._sheets(),
            self.sheets_are,
            sketch.raters_in,
            self.grouping,
            next((name for name, role in standing.items() if role == "reference"), ""),
            tuple(name for name, role in standing.items() if role == "ignored"),
            self.options.occasions == "repeats" and can_repeat,
        )

    def _sheets(self) -> tuple[Sheet, ...]:
        sheets = sheets_of(self.table)
        halves = [it for sheet in sheets if (it := without_occasion(sheet.name))]
        are_readings = len({fold(rater) for rater, _occasion in halves}) < len(halves) == len(sheets)
        is_open = (
            self.sheets_are == "raters" and self.options.occasions == "auto" and not self.having("occasion")
        )
        if not (are_readings and is_open):
            return sheets
        return tuple(
            it._replace(rater=rater, occasion=occasion)
            for it, (rater, occasion) in zip(sheets, halves, strict=True)
        )

    def _rated(self) -> dict[int, Column]:
        """What each column of ratings stands for: what its header's parts say, or else its whole header."""
        sketch, rated, level = self.sketch, self.having("rating"), self.options.labels.level
        field = {"ratings": "rater", "long": "variable"}.get(sketch.format, "category")
        field = (
            "subject" if sketch.raters_in == "rows" else "occasion" if self._columns_are_occasions else field
        )
        names = unique_names(
            list(map(self.table.name if sketch.format == "long" else self.table.header, rated))
        )
        if sketch.format == "long" and len(rated) == 1:
            names = [""]
        first_occasion = {"occasion": "".join(sketch.named("occasion")[:1])}
        parts = {
            at: sketch.parts.get(at) or Column("", "rating", **(first_occasion | {field: name}))
            for at, name in zip(rated, names, strict=True)
        }
        if (level == "sets" and self.are_checkboxes) or (level is None and self.are_ticks):
            return {at: part._replace(variable="", category=part.variable) for at, part in parts.items()}
        return with_slots_joined(self.profile, parts) if level in (None, "sets") else parts

    @cached_property
    def _labels_of_variables(self) -> set[float | str]:
        sketch, sample = self.sketch, self.profile.sample
        is_codebook = len(sketch.core) > 1 and not self._columns_are_occasions
        several = is_codebook if sketch.format == "long" else sketch.named("variable")
        return (
            {sample.meanings[label] for label in set(sample.label[:, sketch.core].ravel().tolist())}
            if several
            else set()
        )

    @property
    def are_ticks(self) -> bool:
        """Whether several variables hold one mark or nothing."""
        return len(self._labels_of_variables) == 2 and "" in self._labels_of_variables

    @property
    def are_checkboxes(self) -> bool:
        """Whether several variables only say yes or no, so that each could be a label of a set."""
        return len(self._labels_of_variables - {"", *UNTICKED}) == 1

    def _variable_of(self, reference: int, rated: Mapping[int, Column]) -> str:
        """The variable that a reference's header names, or else the one whose labels it holds."""
        groups: dict[str, list[int]] = {}
        for at, part in rated.items():
            groups.setdefault(part.variable, []).append(at)
        header = fold(self.table.header(reference))

        def fit(name: str) -> tuple[bool, float, int]:
            return (
                fold(name) in header,
                shared_labels(self.profile.sample, groups[name])[reference],
                len(name),
            )

        return max(groups, key=fit, default="")

    def _standing(self) -> dict[str, str]:
        """The raters who are the reference or are ignored, by the user's word or by their names."""
        told = self.options.raters_told
        has_reference = "reference" in (*told.values(), *self.roles.values())
        headers = {
            fold(name) for at in self.profile.chosen for name in (self.table.header(at), self.table.names[at])
        }
        found = {}
        for name in (name for at in self.sketch.having("rater") for name in self.profile.key_names(at)):
            if (sure := words_of(name).sure) in ("reference", "verdict") and fold(name) not in map(
                fold, told
            ):
                found[name] = "reference" if sure == "reference" and not has_reference else "ignored"
        return found | {name: role for name, role in told.items() if fold(name) not in headers}
