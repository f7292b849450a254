"""A scored sketch, and the design that it stands for."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from pycore.reading.design import SHEET_ROLES, Column, Design
from pycore.reading.evidence.stock import shared_labels
from pycore.reading.hints import words_of
from pycore.reading.labels.categories import unique_names
from pycore.reading.labels.spelling import fold
from pycore.reading.layouts.sketch import Sketch
from pycore.reading.model import Model
from pycore.reading.options import ColumnRole, Grouping, SheetsAre
from pycore.reading.stored import sheets_of
from pycore.reading.vocabulary import UNTICKED


class Candidate:
    def __init__(self, model: Model, sketch: Sketch, score: float) -> None:
        self.model, self.sketch, self.score = model, sketch, score
        self.profile, self.table, self.options = model.profile, model.profile.table, model.profile.options

    def obeys(self) -> bool:
        """Whether it is what the user said, the format aside."""
        sketch, options = self.sketch, self.options
        direction = "columns" if sketch.format in ("long", "crosstab") else sketch.raters_in
        grouping = {"header_rows": self.grouping, "sheets": "sheets"}.get(options.grouping, sketch.grouping)
        has_occasions = bool(sketch.having("occasion") or sketch.named("occasion"))
        has_occasions |= options.occasions == "variables" and sketch.format == "long" and len(sketch.core) > 1
        return (
            options.raters_in in ("auto", direction)
            and (options.grouping in ("auto", grouping) or sketch.format != "ratings")
            and (
                sketch.run == options.columns_per_variable
                or (
                    sketch.run is not None and options.grouping == "auto" and not options.columns_per_variable
                )
            )
            and options.occasions in ("auto", "variables" if has_occasions else "none")
            and (options.sheets_told in ("auto", self.sheets_are) or len(self.table.parts) == 1)
            and all(
                sketch.keys.get(at) == role
                for at, role in self.profile.chosen.items()
                if role in ("subject", "rater", "variable", "occasion", "frequency")
            )
            and all(
                at in sketch.core
                for at, role in self.profile.chosen.items()
                if role == "rating" and sketch.format != "ratings"
            )
        )

    @property
    def has_raters(self) -> bool:
        """Without a second rater it gives no result, and so is no rival."""
        is_wide = self.sketch.format == "ratings" and self.sketch.raters_in == "columns"
        return (
            not is_wide
            or len(self.sketch.core) > 1
            or len(self.having("rating") + self.having("reference")) > 1
        )

    @property
    def sheets_are(self) -> SheetsAre:
        role = self.sketch.keys.get(self.table.sheet_column or -1, "ignored")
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
        rating, reference = roles.rating.tolist(), roles.reference.tolist()
        if sketch.format == "long":
            rating = [
                max(odds, 1e-9) if at in sketch.core else min(odds, -1e-9) for at, odds in enumerate(rating)
            ]
        has_reference = "reference" in profile.chosen.values() or profile.options.reference
        return {
            at: {"ignored": 0, "rating": rating[at], "reference": -np.inf if has_reference else reference[at]}
            for at in profile.free
            if at not in profile.chosen
            and (at not in sketch.keys or (len(sketch.keys) == 1 and sketch.format == "ratings"))
        }

    @cached_property
    def roles(self) -> Mapping[int, ColumnRole]:
        """The likeliest role of each column that is not ignored."""
        sketch, profile = self.sketch, self.profile
        roles = {at: max(odds, key=odds.__getitem__) for at, odds in self.odds.items()}
        roles |= {at: "rating" for at in sketch.core if at not in roles}
        if "rating" not in roles.values():
            roles[sketch.core[-1]] = "rating"
        roles |= {at: part.role for at, part in sketch.parts.items() if part.role != "rating"}
        roles |= {
            at: words.sure
            for at, words in enumerate(profile.words)
            if words.sure in ("subgroup", "cluster")
            and roles.get(at) != "rating"
            and profile.sample.variety[at] > 1
        }  # type: ignore[misc]
        roles |= {at: role for at, role in sketch.keys.items() if roles.get(at, "ignored") == "ignored"}
        # A reference for a few test questions is of no use.
        roles |= {
            at: "ignored"
            for at, role in roles.items()
            if role == "reference" and 5 * profile.sample.filled[at] < len(profile.sample)
        }
        return {
            at: role
            for at, role in sorted((roles | profile.chosen).items())
            if role != "ignored" and at < self.table.width
        }

    def having(self, role: ColumnRole) -> list[int]:
        return [at for at, it in self.roles.items() if it == role]

    @cached_property
    def design(self) -> Design:
        parts = self._rating_parts()
        for at in self.having("reference"):
            parts[at] = Column("", "reference", variable=self._variable_of(at, parts))
        columns = tuple(
            (parts.get(at) or self.sketch.parts.get(at, _PLAIN) if at in self.roles else _PLAIN)._replace(
                header=self.table.header(at), role=self.roles.get(at, "ignored")
            )
            for at in range(max(self.profile.columns, default=-1) + 1)
        )
        standing = self._standing()
        reference = next((name for name, role in standing.items() if role == "reference"), "")
        ignored = tuple(name for name, role in standing.items() if role == "ignored")
        sketch = self.sketch
        return Design(
            sketch.format,
            columns,
            sheets_of(self.table),
            self.sheets_are,
            sketch.raters_in,
            self.grouping,
            reference,
            ignored,
        )

    def _rating_parts(self) -> dict[int, Column]:
        sketch, rated = self.sketch, self.having("rating")
        field = {"ratings": "rater", "long": "variable"}.get(sketch.format, "category")
        field = "subject" if sketch.raters_in == "rows" else field
        if field == "variable" and self.options.occasions == "variables" and not sketch.having("occasion"):
            field = "occasion"
        headers = [self.table.header(at) for at in rated]
        names = (
            unique_names(headers) if field != "variable" else unique_names(list(map(self.table.name, rated)))
        )
        if sketch.format == "long" and len(rated) == 1:
            names = [""]
        first_occasion = "".join(sketch.named("occasion")[:1])
        parts = {
            at: sketch.parts.get(at)
            or Column("", "rating", occasion=first_occasion)._replace(**{field: name})
            for at, name in zip(rated, names, strict=True)
        }
        if self.are_checkboxes and (
            self.options.labels.level == "sets" or (self.are_ticks and not self.options.labels.level)
        ):
            return {at: part._replace(variable="", category=part.variable) for at, part in parts.items()}
        return parts

    @property
    def are_checkboxes(self) -> bool:
        """Whether each of several variables only says yes or no, so that it could be a label of a set."""
        sketch, sample = self.sketch, self.profile.sample
        several = len(sketch.core) > 1 if sketch.format == "long" else bool(sketch.named("variable"))
        labels = {
            sample.meanings[label] for label in set(sample.label[:, sketch.core].ravel().tolist()) if label
        }
        return several and (self.are_ticks or (len(labels) == 2 and len(labels - UNTICKED) == 1))

    @property
    def are_ticks(self) -> bool:
        sample, core = self.profile.sample, self.sketch.core
        labels = set(sample.label[:, core].ravel().tolist())
        return len(labels) == 2 and 0 in labels and 2 * sample.filled[list(core)].mean() < 1.5 * len(sample)

    def _variable_of(self, reference: int, parts: Mapping[int, Column]) -> str:
        """The variable that a reference's header names, or else the one whose labels it holds."""
        groups: dict[str, list[int]] = {}
        for at, part in parts.items():
            groups.setdefault(part.variable, []).append(at)
        header = fold(self.table.header(reference))
        return max(
            groups,
            key=lambda name: (
                fold(name) in header,
                shared_labels(self.profile.sample, groups[name])[reference],
                len(name),
            ),
            default="",
        )

    def _standing(self) -> dict[str, str]:
        """The raters who are the reference or are ignored, by their names or by the user's word."""
        options = self.options
        told: dict[str, str] = {
            **options.raters,
            **({options.reference: "reference"} if options.reference else {}),
        }
        headers = {fold(self.table.header(at)) for at in self.profile.chosen} | {
            fold(self.table.names[at]) for at in self.profile.chosen
        }
        has_reference = "reference" in (*told.values(), *self.roles.values())
        found = {}
        for name in (name for at in self.sketch.having("rater") for name in self.profile.key_names(at)):
            if (sure := words_of(name).sure) in ("reference", "verdict") and fold(name) not in map(
                fold, told
            ):
                found[name] = "reference" if sure == "reference" and not has_reference else "ignored"
        return found | {name: role for name, role in told.items() if fold(name) not in headers}


_PLAIN = Column("", "ignored")
