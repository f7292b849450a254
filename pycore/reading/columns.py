"""Which columns of a wide table hold ratings, and which one names its rows."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pycore.common.messages import Message, _
from pycore.reading.computed import computed_columns
from pycore.reading.hints import share_with
from pycore.reading.sample import Mask, Sample, spread_over
from pycore.reading.table import Table

_FREE_TEXT_LENGTH = 25
_SEEDS = 24


class Block(NamedTuple):
    """Columns that hold the same kind of ratings."""

    columns: list[int]
    #: Why others were left out.
    reasons: dict[int, Message]
    #: Columns that were left out, or kept, on thin evidence.
    doubtful: list[int]


def plain_reason(table: Table, column: int) -> Message | None:
    """Why a column cannot hold ratings, whatever the other columns hold."""
    sample = table.sample
    if table.roles.get(column) == "rating":
        return None
    if not sample.filled[column]:
        return _("It is empty.")
    if sample.moments[column]:
        return _("It holds dates or times.")
    if sample.length[column] > _FREE_TEXT_LENGTH and sample.variety[column] > max(
        5, 0.9 * sample.filled[column]
    ):
        return _("It holds free text.")
    return None


def by_header() -> Message:
    return _("Its header says that it is not a rater's rating.")


def unlike() -> Message:
    return _("Its values are unlike the ratings.")


def names_rows(table: Table, column: int, others: list[int]) -> bool:
    """Whether a column holds names or numbers of rows, although its values could pass for ratings."""
    sample, hints = table.sample, table.hints(column)
    lettered = table.names[column : column + 2] == ["A", "B"]
    if table.roles.get(column) == "rating" or table.series[column] or lettered:
        return False
    first = column == table.columns[0]
    if first and table.grid.has_index:
        return True
    varied = sample.variety[column] > 0.5 * sample.filled[column]
    if "id" in hints or ("subject" in hints and not hints & {"rater", "label"}):
        return bool(first or varied) and not all(
            "subject" in table.hints(at) for at in others[-3:] if at != column
        )
    if not sample.unique[column] or sample.is_fraction[:, column].any() or not others:
        return False
    named_series = sum(bool(table.series[at]) for at in others) > 1
    if first and table.frame.header and (named_series or not table.names[column]) and "rater" not in hints:
        return len(sample) > 2 or not sample.numeric[column] or _counts_up(sample, column)
    if first and hints & {"rater", "person"} and len(others) > len(sample):
        return True
    if not sample.numeric[column] or len(sample) < 3:
        return False
    ranks = sample.unique[others].all() and (sample.number[:, others] <= len(table.body)).all()
    if (
        _counts_up(sample, column)
        and (first or len(sample) > 7 or (column < min(others) and len(sample) > 3))
        and "rater" not in hints
    ):
        beyond = np.nanmax(sample.number[:, column]) > np.nan_to_num(sample.number[:, others]).max()
        return bool(beyond or (len(sample) > 3 - bool(table.frame.header) and not ranks))
    if not first or len(sample) < 6 or ranks:
        return False
    # A rater's scores would repeat as the others' do, or follow them.
    if sample.variety[others].max() < 0.6 * len(sample):
        return bool(sample.variety[column] == len(sample))
    rises = len(sample) > 7 and bool((np.diff(sample.number[:, column]) > 0).all())
    return (rises or len(others) > 1) and _stands_apart(sample, column, others)


def _counts_up(sample: Sample, column: int) -> bool:
    steps = np.diff(sample.number[:, column])
    if len(sample) < 5:
        return bool((steps == 1).all() and sample.number[0, column] in (0, 1))
    return bool((steps > 0).all() and (steps[:30] == 1).mean() > 0.7)


def _stands_apart(sample: Sample, column: int, others: list[int]) -> bool:
    """Whether the others agree with each other, and this column does not agree with them."""
    others = others[:6]
    together = sample.row_cohesion(others) if len(others) > 1 else 1
    paired = sum(sample.row_cohesion([column, other]) for other in others) / len(others)
    return together - paired > max(0.3, 1.3 / len(sample) ** 0.5) and paired < together / 3


def find_block(table: Table, candidates: list[int]) -> Block:
    reasons = {at: reason for at in candidates if (reason := plain_reason(table, at))}
    columns = [at for at in candidates if at not in reasons]
    for at in [*columns[:3], *(at for at in columns[3:60] if "id" in table.hints(at))]:
        if names_rows(table, at, [other for other in columns if other != at]):
            columns.remove(at)
    columns = _without(columns, _in_margin(table, columns))
    marked = [
        at for at in columns if table.hints(at) & {"aside", "computed", "trait", "occasion", "frequency"}
    ]
    marked = [at for at in marked if table.roles.get(at) != "rating"]
    plain = _without(columns, marked)
    block = _alike(table, plain)
    if len(block) < 2 or len(block) < len(_alike(table, [at for at in marked if table.series[at]])) / 2:
        # The words were the raters' own, as in "Time 1" and "Time 2".
        block = max(block, _alike(table, columns), key=len)
    reasons |= dict.fromkeys(_without(marked, block), by_header())
    computed = computed_columns(table, block)
    reasons |= dict.fromkeys(computed, _("It is computed from the other columns."))
    block = _without(block, computed)
    strangers, doubtful = _strangers(table, block)
    block = _without(block, strangers)
    unrated = [at for at in candidates if not table.sample.filled[at] and table.roles.get(at) == "rating"]
    return Block(sorted({*block, *unrated}), reasons, doubtful)


def _in_margin(table: Table, columns: list[int]) -> list[int]:
    """A legend or some results, which stand beyond an empty column and fill only a few rows."""
    filled = table.sample.filled
    spacer = next((left for left, right in pairwise(table.columns[1:]) if right > left + 1), None)
    if spacer is None or not table.frame.header:
        return []
    short = [at for at in columns if at > spacer and filled[at] < 0.75 * filled[spacer]]
    return [at for at in short if not (table.series[at] or "rater" in table.hints(at) or at in table.roles)]


def _without(columns: list[int], others: list[int]) -> list[int]:
    dropped = set(others)
    return [at for at in columns if at not in dropped]


def _alike(table: Table, columns: list[int]) -> list[int]:
    """The largest set of columns that draw on one stock of labels or one range of numbers."""
    if not columns:
        return []
    sample = table.sample
    labels, numbers = sample.label[:, columns], sample.number[:, columns]
    numeric, filled = sample.numeric[columns], np.maximum(sample.filled[columns], 1)
    spans = np.fmax.reduce(numbers) - np.fmin.reduce(numbers)
    odd_fractions = sample.share(sample.is_fraction & (sample.number * 2 % 1 > 0))[columns] > 0.3

    def fitting(members: Mask) -> Mask:
        stock = np.zeros(len(sample.meanings), np.bool_)
        stock[labels[:, members]] = True
        stock[0] = False
        fits: Mask = stock[labels].sum(axis=0) >= 0.25 * filled
        pooled = numbers[:, members & numeric]
        pooled = np.sort(pooled[~np.isnan(pooled)])
        if len(pooled):
            low, high = pooled[len(pooled) // 50], pooled[-1 - len(pooled) // 50]
            margin = max((high - low) * 0.6, 2 + 4 / len(sample), abs(high) / len(sample))
            near = ((numbers >= low - margin) & (numbers <= high + margin)).sum(axis=0) >= 0.6 * filled
            narrow = (spans < (high - low) / 12) & (filled > 5) & (high - low > 12)
            outside = ((numbers < low) | (numbers > high)).sum(axis=0) > 0.9 * filled
            narrow |= outside & (spans < (high - low) / 4) & (filled > 5) & (high - low > 12)
            fits = np.where(numeric, near & ~narrow & (~odd_fractions | (pooled % 1).any()), fits)
        return fits | members

    weights = np.array([_weight(table, at) for at in columns])
    seeds = spread_over(len(columns), _SEEDS)
    fits = np.array([fitting(np.arange(len(columns)) == seed) for seed in seeds])
    mutual = fits[:, seeds] & fits[:, seeds].T
    # Repeated labels break a tie, since names and remarks do not repeat; then the later column wins.
    support = (
        mutual @ weights[seeds] + 0.1 * fits @ weights / len(columns) - 0.5 * sample.unique[columns][seeds]
    )
    seed = len(seeds) - 1 - int(support[::-1].argmax())
    members = fitting(fitting(fits[seed]))
    unanimous = (sample.variety[columns] == 1) & (filled > 1) & (numeric == numeric[seeds[seed]])
    if len(columns) > len(sample) and unanimous.mean() > 0.6:
        members |= unanimous
    if members.sum() > 2 * len(sample):
        # Short columns are subjects, and one whose few labels are all rare is a subject still.
        first, last = np.flatnonzero(members)[[0, -1]]
        members[first:last] |= numeric[first:last] == numeric[first]
        members[last:] |= unanimous[last:]
    stems = Counter(table.series[at] for at, member in zip(columns, members.tolist(), strict=True) if member)
    # A rater who spells the labels in another way is still one of the series.
    return [
        at
        for at, member in zip(columns, members.tolist(), strict=True)
        if member or table.roles.get(at) == "rating" or (table.series[at] and stems[table.series[at]])
    ]


def _weight(table: Table, column: int) -> float:
    if table.roles.get(column) == "rating":
        return 100
    return (
        1
        + 0.5 * bool(table.series[column])
        + ("rater" in table.hints(column) and not table.sample.unique[column])
    )


def _strangers(table: Table, block: list[int]) -> tuple[list[int], list[int]]:
    """Columns that fit by their values but not by their names or their pattern; and those still in doubt."""
    sample = table.sample
    raters = [at for at in block if table.series[at] or "rater" in table.hints(at)]
    named = len(raters) >= max(2, len(block) / 2)
    if named:
        outsiders = _without(block, raters)
    else:
        outsiders = [at for at in block[:2] + block[2:][-1:] if len(block) > 2 and _in_runs(sample, at)]
    if named and share_with("subject", [table.names[at] for at in raters]) > 0.5 and len(raters) > 4:
        # A form asks about the respondent too.
        return [at for at in outsiders if at not in table.roles and "subject" not in table.hints(at)], []
    strangers, doubtful = [], []
    for at in outsiders[:20]:
        others = raters if named else _without(block, outsiders)
        if table.roles.get(at) == "rating" or len(others) < 2:
            continue
        apart = _stands_apart(sample, at, others)
        leading = named and at < raters[0] and sample.row_cohesion([at, raters[0]]) < 0.15
        if (
            apart
            or leading
            or (named and (sample.variety[at] == 1 < sample.variety[others].max() or not table.names[at]))
        ):
            strangers.append(at)
        if named or apart:
            doubtful.append(at)
    return strangers, doubtful


def _in_runs(sample: Sample, column: int) -> bool:
    """Whether each of a few values stands in one stretch of rows, as a batch or a group does."""
    runs = np.diff(np.flatnonzero(np.diff(sample.label[:, column])), prepend=-1, append=len(sample) - 1)
    return bool(len(sample) >= 12 and 1 < sample.variety[column] == len(runs) and runs.min() >= 4)


def naming_column(table: Table, candidates: list[int]) -> int | None:
    """The column that best tells the rows apart."""
    sample = table.sample

    def merit(at: int) -> float:
        hints = table.hints(at)
        return float(
            4 * sample.variety[at] / len(sample)
            + bool(hints & {"subject", "id", "person", "rater"})
            + 0.5 * bool(hints & {"person", "rater"} and not sample.numeric[at])
            - 2 * bool(hints & {"aside", "computed", "trait", "frequency"})
            - min(sample.length[at], 100) / 50
            - min(at, 20) / 50
        )

    usable = [
        at
        for at in candidates
        if not sample.moments[at]
        and sample.share(sample.is_fraction)[at] <= (at == table.columns[0])
        and (
            sample.variety[at] > 0.6 * len(sample)
            or (table.hints(at) & {"subject", "id"} and sample.variety[at] > 1)
        )
    ]
    return max(usable, key=merit, default=None)
