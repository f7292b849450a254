"""The plan for a table whose rows are identified by several columns."""

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.reading.columns import find_block, naming_column, plain_reason
from pycore.reading.hints import share_with
from pycore.reading.keys import KeyFinder, combined
from pycore.reading.labels.categories import unique_names
from pycore.reading.long_values import rating_columns
from pycore.reading.orientation import CLEAR, Side, evidence_for_subjects
from pycore.reading.results import Note
from pycore.reading.sample import Indices, Sample
from pycore.reading.table import Member, Plan, Table, one_group
from pycore.reading.wording import columns_choice

_SAMPLED_CELLS = 12_000


def plan_keyed(table: Table) -> Plan | None:
    """A long table's plan, or that of a wide one with a column for the variable. None if neither fits."""
    if tallied := _tallied(table):
        return tallied
    finder = KeyFinder(table)
    if keys := finder.find():
        return _Keyed(table, finder, keys).plan()
    return _without_raters(table, finder)


def _variables(table: Table, columns: list[int]) -> dict[str, list[Member]]:
    names = unique_names([table.name(at) for at in columns]) if len(columns) > 1 else [""] * len(columns)
    return {name: [Member(at, "")] for name, at in zip(names, columns, strict=True)}


def _tallied(table: Table) -> Plan | None:
    """Rows of subject, category and count, as a grouped tally comes out."""
    if len(table.free) < 2 or len(table.free) + len(table.chosen("subject")) != 3:
        return None
    *subject, category, count = table.free
    if (
        table.hints(count) != {"frequency"}
        or not table.sample.numeric[count]
        or "label" not in table.hints(category)
    ):
        return None
    if any(table.series[at] for at in table.free):
        return None
    return Plan("long", {"": [Member(category, "")]}, table.chosen("subject") + subject, frequency=count)


class _Keyed:
    def __init__(self, table: Table, finder: KeyFinder, keys: list[int]) -> None:
        self.table, self.finder, self.keys = table, finder, keys
        # Whole subjects are sampled, since agreement shows only within one.
        most = finder.codes(max(keys, key=finder.size))
        wanted = max(200, _SAMPLED_CELLS // len(table.columns))
        last = int(np.searchsorted(np.cumsum(np.bincount(most)), wanted))
        self._rows = np.flatnonzero(most <= max(last, 3))[: 4 * wanted]
        self.sample = Sample.of(table.grid, table.body[self._rows])
        self.reasons: dict[int, Message] = {}
        self.values = [at for at in table.free if at not in keys and not self._leave_out(at)]

    def _leave_out(self, column: int) -> bool:
        if reason := plain_reason(self.table, column):
            self.reasons[column] = reason
        return reason is not None

    def _groups(self, keys: list[int]) -> Indices:
        key = combined([self.finder.codes(at)[self._rows] for at in keys])
        return np.unique(key, return_inverse=True)[1]

    def _cohesion(self, keys: list[int], columns: list[int]) -> float:
        """How alike the values are among rows with the same keys, in the column where that shows best."""
        groups = self._groups(keys)[:, None]
        figures = sorted(self.sample.cohesion(groups, [at]) for at in columns[:10])
        return max([figure for figure in figures if figure < 1] or figures, default=0)

    def plan(self) -> Plan | None:
        if not self.values:
            return None
        table = self.table
        if not table.chosen("rater") and table.options.format != "long" and (wide := self._wide()):
            # A column that names each row is a better subject than keys that merely do so together.
            named = naming_column(
                table,
                [
                    at
                    for at in table.free
                    if at not in self.values or at in wide.reasons or at < min(self.keys)
                ],
            )
            single = named is not None and not self.finder.repeats(named) and not table.sample.numeric[named]
            return None if single and wide.variable is None and not table.chosen("subject") else wide
        variable = self._variable()
        rest = [at for at in self.keys if at != variable]
        if len(rest) < 2:
            return None
        rater, doubt = self._rater(rest, [] if variable is None else [variable])
        subject = [at for at in rest if at != rater]
        values = self._ratings(subject, rater, variable)
        plan = Plan("long", _variables(table, values), subject, rater, variable, reasons=self.reasons)
        if doubt:
            plan.problem = InputError(
                _("It is not clear which column names the raters."),
                [self._rater_choice(at, rest) for at in (rater, subject[0])],
            )
        return plan if values else None

    def _rater_choice(self, column: int, keys: list[int]) -> Choice:
        roles = {str(at + 1): "rater" if at == column else "subject" for at in keys}
        label = _("Column {name} names the raters", name=self.table.name(column))
        return Choice(label, {"columns": {**self.table.options.columns, **roles}})

    def _wide(self) -> Plan | None:
        """Raters may be in columns after all, with the keys naming a subject in parts or a variable."""
        table = self.table
        block = find_block(table, self.values)
        if len(block.columns) < 2:
            return None
        names = [table.names[at] for at in block.columns]
        raters = [at for at in self.keys if self._is_named_rater(at)]
        variable = self._variable(block.columns)
        if raters:
            if variable is None or len(self.keys) > 2 or variable in raters:
                return None
            return Plan("ratings", one_group(table, block.columns), [], raters[0], variable, transposed=True)
        if share_with("rater", names) <= 0.5:
            across = self.sample.row_cohesion(block.columns)
            down = max(
                self._cohesion([it for it in self.keys if it != at], block.columns) for at in self.keys
            )
            unexplained = [
                at
                for at in self.values
                if at > max(self.keys) and at not in block.columns and at not in block.reasons
            ]
            if across + 0.2 * (all(table.series[at] for at in block.columns) - bool(unexplained)) < down:
                return None
        subject = [at for at in self.keys if at != variable]
        plan = Plan("ratings", one_group(table, block.columns), subject, None, variable)
        plan.reasons = self.reasons | block.reasons
        if variable is None and not table.chosen("subject")[1:]:
            column = min(self.keys, key=self.finder.size)
            message = _(
                "Each row was read as a subject of its own, whatever column {name} says.",
                name=table.name(column),
            )
            choice = columns_choice(
                _("Analyse each of its values separately"), table.options, [column], "variable"
            )
            crossed = self.finder.size(column) * max(map(self.finder.size, self.keys)) < 1.3 * len(table.body)
            if crossed and self.sample.length[column] > 4.5 and not table.hints(column) & {"subject", "id"}:
                message = _(
                    "Column {name} could name different variables, or parts of a subject.",
                    name=table.name(column),
                )
                one = columns_choice(_("Read each row as a subject"), table.options, subject, "subject")
                plan.problem = InputError(message, [choice, one])
            else:
                plan.notes.append(Note("doubt", message, (choice,)))
        return plan

    def _is_named_rater(self, column: int) -> bool:
        table = self.table
        return "rater" in table.hints(column) or share_with("rater", table.some_texts(column)) > 0.5

    def _variable(self, wide: list[int] | None = None) -> int | None:
        """The key, if any, whose values name different things that were rated."""
        table = self.table
        if table.chosen("variable"):
            return table.chosen("variable")[0]
        free = [at for at in self.keys if at not in table.roles and not self._is_named_rater(at)]
        if len(subjects := [at for at in free if table.hints(at) & {"subject", "id"}]) == 1 < len(free):
            free.remove(subjects[0])
        if not free or len(self.keys) < (2 if wide else 3) or table.options.grouping == "none":
            return None
        values = wide or self.values[-1:]

        def merit(at: int) -> float:
            hints, size = table.hints(at), self.finder.size(at)
            differs = (
                self.sample.cohesion(self._groups([at])[:, None], values) if size < len(self._rows) / 4 else 0
            )
            largest = size == max(map(self.finder.size, self.keys))
            worded = not wide and not self.sample.numeric[at] and "id" not in hints
            named = 8 * ("variable" in hints or (not wide and "occasion" in hints)) + (hints == {"label"})
            return float(
                named + 6 * max(differs, 0) + 1.1 * worded - 2 * largest - 0.5 * ("subject" in hints)
            )

        best = max(free, key=merit)
        return best if merit(best) > 0.55 else None

    def _rater(self, keys: list[int], variable: list[int]) -> tuple[int, bool]:
        """The key that names the raters, and whether that is in doubt."""
        table = self.table
        if table.chosen("rater"):
            return table.chosen("rater")[0], False
        free = [at for at in keys if at not in table.roles] or keys[-1:]
        if len(free) == 1:
            return free[0], False

        def evidence(rater: int) -> float:
            rest = [at for at in keys if at != rater]
            sides = [
                Side(
                    table.names[side[0]],
                    table.some_texts(side[0]),
                    max(map(self.finder.size, side)),
                    self._cohesion(side + variable, self.values),
                )
                for side in (rest, [rater])
            ]
            return evidence_for_subjects(*sides) + (0.5 if rater > rest[0] else -0.5)

        merits = {at: evidence(at) for at in free}
        best = max(free, key=merits.__getitem__)
        return best, merits[best] < CLEAR

    def _ratings(self, subject: list[int], rater: int, variable: int | None) -> list[int]:
        subjects = self._groups(subject if variable is None else [*subject, variable])
        raters = self._groups([rater])
        found, reasons = rating_columns(
            self.table, self.sample, self.values, subjects, raters, max(self.keys)
        )
        self.reasons |= reasons
        return found


def _without_raters(table: Table, finder: KeyFinder) -> Plan | None:
    """Rows of subject and rating, with no word of who gave it."""
    sample, forced = table.sample, table.options.format == "long"
    columns = [at for at in table.free if not plain_reason(table, at)]
    if len(columns) > 40 or (not forced and sum(bool(table.series[at]) for at in columns) > 1):
        return None
    named = [at for at in columns if table.hints(at) & {"subject", "id"} and "rater" not in table.hints(at)]
    for subject in table.chosen("subject")[:1] or named or columns[:1]:
        if not 1 < finder.size(subject) <= (0.95 if forced else 0.7) * len(table.body):
            continue
        rest = [at for at in columns if at != subject]
        block = find_block(table, rest if subject in named or subject in table.roles else columns).columns
        if not rest or (len(block) > 1 and not (forced and len(columns) == 2)):
            return None
        if not forced and subject not in named and sample.variety[subject] <= sample.variety[rest].min():
            return None
        if (
            not forced
            and not sample.numeric[subject]
            and np.isin(sample.label[:, subject], sample.label[:, rest][sample.present[:, rest]]).any()
        ):
            return None
        codes = finder.codes(subject)
        rows = np.flatnonzero(codes < 300)[:3000]
        within = Sample.of(table.grid, table.body[rows])
        values, reasons = rating_columns(table, within, rest, codes[rows].astype(np.intp), None, subject)
        return Plan("long", _variables(table, values), [subject], reasons=reasons)
    return None
