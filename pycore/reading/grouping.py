"""A codebook's columns, grouped into variables."""

from collections import Counter
from typing import NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading.columns import find_block, names_rows, plain_reason
from pycore.reading.hints import hints, share_with, stem, tokens
from pycore.reading.labels.spelling import fold
from pycore.reading.options import Grouping
from pycore.reading.table import Member, Table

_WIDEST = 5_000
_CUTS = (-1, 1, -2, 2, -3, 3)
_JOINERS = " _.-:/|()[]"

Groups = dict[str, list[Member]]
#: Each column's name in two parts.
Parts = dict[int, tuple[str, str]]


class Grouped(NamedTuple):
    groups: Groups
    grouping: Grouping
    problem: InputError | None = None


def find_groups(table: Table) -> Grouped | None:
    options = table.options
    columns = [at for at in table.free if not plain_reason(table, at) or not table.sample.filled[at]]
    if options.columns_per_variable:
        return _by_number(table, columns, options.columns_per_variable)
    if options.grouping in ("none", "sheets") or len(columns) > _WIDEST:
        return None
    upper = table.frame.upper_names
    stacked = upper is not None and options.grouping in ("auto", "header_rows")
    if upper is not None:
        parts = {
            at: (upper[at], table.names[at]) for at in columns if upper[at] and table.names[at] != upper[at]
        }
        parts = {
            at: it for at, it in parts.items() if not names_rows(table, at, [o for o in parts if o != at][:9])
        }
    else:
        parts = _repeated_names(table, columns) or _split_names(table, columns)
    by_head, by_tail = _grouped(table, parts, 0), _grouped(table, parts, 1)
    if options.grouping in ("variable_rater", "rater_variable"):
        groups = by_head if options.grouping == "variable_rater" else by_tail
        return Grouped(groups, options.grouping) if groups else None
    if not by_head and not by_tail:
        return None
    heads, tails = ([it[side] for it in parts.values()] for side in (0, 1))
    head_fit, tail_fit = _cohesion(table, by_head), _cohesion(table, by_tail)
    evidence = _as_raters(tails) - _as_raters(heads) + 6 * (head_fit - tail_fit) + 0.3
    head_first = bool(by_head) and (evidence >= 0 or not by_tail)
    groups, members = (by_head, tails) if head_first else (by_tail, heads)
    grouping: Grouping = "header_rows" if stacked else "variable_rater" if head_first else "rater_variable"
    found = Grouped(_without_asides(table, groups), grouping)
    if options.grouping != "auto" or len(found.groups) < 2:
        return (
            found
            if len(found.groups) < len(groups) or options.grouping != "auto" or len(groups) > 1
            else None
        )
    kinds, numbers = (
        (members, list(groups)) if all(len(name) < 3 for name in groups) else (list(groups), members)
    )
    if (
        share_with("rater", kinds) == 1
        and len(set(map(stem, kinds))) > 1
        and not share_with("rater", numbers)
    ):
        return None  # "Expert 1", "Expert 2", "Novice 1", "Novice 2"
    everything = [member.column for group in groups.values() for member in group]
    overall = table.sample.row_cohesion(everything[:40])
    if (
        share_with("rater", members) <= 0.5
        and overall > max(0.25, 0.85 * max(head_fit, tail_fit))
        and len(table.sample) > 9
    ):
        return found._replace(problem=_ask(Choice(_("Read as several variables"), {"grouping": grouping})))
    return found


def unnamed_groups(table: Table, columns: list[int]) -> InputError | None:
    """The question to ask if runs of columns agree among themselves but not with each other."""
    sample = table.sample
    if table.options.grouping != "auto" or len(sample) < 15 or not 4 <= len(columns) <= 400:
        return None
    if share_with("rater", [table.names[at] for at in columns]) > 0.5:
        return None
    for size in range(min(8, len(columns) // 2), 1, -1):
        if len(columns) % size == 0:
            runs = [columns[start : start + size] for start in range(0, min(len(columns), 4 * size), size)]
            judged = size * len(runs)
            inner, outer = judged * (size - 1) / 2, judged * (judged - size) / 2
            within = sum(map(sample.row_cohesion, runs)) / len(runs)
            between = (sample.row_cohesion(columns[:judged]) * (inner + outer) - within * inner) / outer
            noise = ((1 / inner + 1 / outer) / len(sample)) ** 0.5 / sample.present[:, columns].mean()
            if (
                within > 0.15
                and between < 0.4 * within
                and within - between > (5 if table.frame.header else 3.3) * noise
            ):
                label = _("Read every {size} columns as one variable", size=size)
                return _ask(Choice(label, {"columns_per_variable": size}))
    return None


def _ask(grouped: Choice) -> InputError:
    message = _("These columns could be several variables, or all be raters of one.")
    return InputError(message, [grouped, Choice(_("Read as one variable"), {"grouping": "none"})])


def _by_number(table: Table, columns: list[int], size: int) -> Grouped:
    if (
        columns
        and (len(columns) % size == 1 or names_rows(table, columns[0], columns[1:]))
        and columns[0] not in table.roles
    ):
        columns = columns[1:]
    runs = [columns[start : start + size] for start in range(0, len(columns), size)]
    groups = {str(number): [Member(at, table.names[at]) for at in run] for number, run in enumerate(runs, 1)}
    problem = None
    if len(columns) % size:
        message = _(
            "The {columns} columns of ratings do not divide into variables of {size}.",
            columns=len(columns),
            size=size,
        )
        problem = InputError(message)
    return Grouped(groups, "none", problem)


def _split_names(table: Table, columns: list[int]) -> Parts:
    """The way of cutting the names in two that leaves most of them sharing both parts with others."""
    cuts = {at: [token.start() for token in tokens(table.names[at])] for at in columns}
    best: Parts = {}
    best_merit = (0.0, 0)
    for cut in _CUTS:
        parts = {
            at: _cut(table.names[at], starts[cut]) for at, starts in cuts.items() if len(starts) > abs(cut)
        }
        heads, tails = (Counter(fold(it[side]) for it in parts.values()) for side in (0, 1))
        crossed = {at: it for at, it in parts.items() if heads[fold(it[0])] > 1 and tails[fold(it[1])] > 1}
        if len(set(crossed.values())) < len(crossed) or len(crossed) < 4:
            continue
        # "tone_rater_1" is cut before "rater", which would otherwise end every variable's name.
        endings = {fold(last[0]) for head, _tail in crossed.values() for last in tokens(head)[-1:]}
        at_joiners = all(len("".join(it)) < len(table.names[at]) for at, it in crossed.items())
        merit = (len(crossed) - 0.5 * (len(endings) == 1) + 0.25 * at_joiners, -abs(cut))
        if merit > best_merit:
            known = [{fold(it[side]) for it in crossed.values()} for side in (0, 1)]
            best = {at: it for at, it in parts.items() if fold(it[0]) in known[0] or fold(it[1]) in known[1]}
            # pandas numbers the repeats of a name but not its first use.
            unnumbered = [
                at for at in columns if fold(table.names[at]) in known[0] and not table.sample.unique[at]
            ]
            best |= {at: (table.names[at], "0") for at in unnumbered}
            best_merit = merit
    return best


def _repeated_names(table: Table, columns: list[int]) -> Parts:
    """Where the header only repeats the variables' names, or the raters', the other part is a count."""
    times = Counter(table.names[at] for at in columns)
    seen: Counter[str] = Counter()
    parts = {}
    for at in columns:
        if (name := table.names[at]) and times[name] > 1 and not hints(name) & {"id", "subject"}:
            seen[name] += 1
            parts[at] = name, str(seen[name])
    return parts if len(seen) > 1 and len(parts) > len(columns) / 2 else {}


def _cut(name: str, place: int) -> tuple[str, str]:
    return name[:place].strip(_JOINERS), name[place:].strip(_JOINERS)


def _grouped(table: Table, parts: Parts, side: int) -> Groups:
    spelling: dict[str, str] = {}
    groups: Groups = {}
    for at, it in parts.items():
        if not hints(it[1 - side]) & {"computed", "aside"} or table.roles.get(at) == "rating":
            groups.setdefault(spelling.setdefault(fold(it[side]), it[side]), []).append(
                Member(at, it[1 - side])
            )
    return groups if any(len(group) > 1 for group in groups.values()) else {}


def _without_asides(table: Table, groups: Groups) -> Groups:
    """Each rater's name, comments, confidence or time is not a variable."""

    def is_aside(name: str) -> bool:
        agreement = (
            table.sample.row_cohesion([member.column for member in groups[name]]) if hints(name) else 1
        )
        if hints(name) == {"rater"}:
            return agreement < 0.05
        # A larger codebook may well have a variable called "time" or "reference".
        return hints(name) == {"aside"} and len(tokens(name)) < 3 and (len(groups) < 3 or agreement < 0.2)

    return {name: group for name, group in groups.items() if not is_aside(name)} or groups


def _cohesion(table: Table, groups: Groups) -> float:
    """How well the columns of a group agree, less a penalty where they do not even share their labels."""
    some = [[member.column for member in group[:8]] for group in groups.values() if len(group) > 1][:4]
    if not some:
        return -1
    alike = sum(len(find_block(table, columns).columns) / len(columns) for columns in some)
    return (sum(map(table.sample.row_cohesion, some)) + alike) / len(some) - 1


def _as_raters(names: list[str]) -> float:
    if share_with("rater", names) > 0.5:
        return 4
    if share_with("variable", names) > 0.5 or share_with("subject", names) > 0.5:
        return -2
    return 1.0 * all(len(name) < 3 for name in names)
