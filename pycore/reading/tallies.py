"""Whether a table of numbers holds counts per category, or a cross-table, rather than ratings."""

import math
import re
from typing import NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading.columns import names_rows
from pycore.reading.hints import share_with
from pycore.reading.labels.scales import is_scale_word
from pycore.reading.labels.spelling import meaning
from pycore.reading.table import Table

#: Evidence is a log-odds for counts against ratings. Between these two, the user is asked.
POSSIBLE, CERTAIN = 0.5, 2.5
#: Enough to outweigh a long table or a codebook, whose columns can add up alike by chance.
OVERWHELMING = 5.0
_CATEGORY = re.compile(r"[ck]at(?:egor|[^a-z])", re.IGNORECASE)


class Tally(NamedTuple):
    columns: list[int]
    evidence: float
    transposed: bool = False


def find_counts(table: Table) -> Tally:
    """The run of numeric columns that looks most like counts, however little that is."""
    columns = _numeric_columns(table)
    if len(columns) < 2:
        return Tally(columns, -math.inf)
    numbers = table.sample.number
    extra = {at: _is_extra(table, at, columns) for at in columns[:2] + columns[-4:]}
    best = Tally([at for at in columns if not extra.get(at)], -math.inf)
    expected = best.columns
    for start in range(min(3, len(columns) - 1)):
        for end in range(len(columns), max(start + 1, len(columns) - 5), -1):
            run, dropped = columns[start:end], columns[:start] + columns[end:]
            unexplained = sum(not extra[at] and table.roles.get(at) != "rating" for at in dropped)
            if (
                unexplained > 1
                or any(table.roles.get(at) == "rating" for at in dropped)
                or _has_total(numbers[:, run])
            ):
                continue
            evidence = _evidence(numbers[:, run], strict=run != expected) - 5.5 * unexplained
            evidence -= 0.1 * sum(extra.get(at, False) for at in run)
            if evidence > best.evidence:
                best = Tally(run, evidence)
    if best.evidence < CERTAIN - 2 and len(expected) > 1:
        best = Tally(expected, _evidence(numbers[:, expected], strict=False))
    row_names = table.some_texts(table.columns[0]) if table.columns[0] not in best.columns else []
    names = [table.names[at] for at in best.columns]
    best = best._replace(evidence=best.evidence + _hinted(names) + min(0, _hinted(row_names)))
    if (
        best.evidence > -math.inf
        and _are_categories(names)
        and (np.nan_to_num(numbers[:, best.columns]) == 0).mean() > 0.1
    ):
        # Nobody calls raters "Yes" and "No", whatever the totals are.
        least = CERTAIN if all(map(is_scale_word, names[:20])) else POSSIBLE
        best = best._replace(evidence=max(best.evidence, least))
    if best.evidence < POSSIBLE and row_names and len(expected) > len(table.body) == len(table.sample) > 1:
        across = numbers[:, expected].T
        evidence = _evidence(across, strict=True) + _hinted(row_names) + min(0, _hinted(names)) - 2
        if evidence >= CERTAIN and (np.nan_to_num(across) == 0).any():
            return Tally(expected, evidence, transposed=True)
    return best


def _numeric_columns(table: Table) -> list[int]:
    """Columns of numbers, and the named empty ones among them: categories that nobody chose."""
    sample = table.sample
    free = [at for at in table.free if not (table.grid.has_index and at == 0)]
    numeric = [at for at in free if sample.numeric[at] or table.roles.get(at) == "rating"]
    if not numeric:
        return []
    empty = [
        at for at in free if at > numeric[0] and not sample.filled[at] and not table.hints(at) & {"aside"}
    ]
    return sorted({*numeric, *empty})


def _is_extra(table: Table, column: int, columns: list[int]) -> bool:
    """Whether there is a reason why a column of numbers beside counts would not be one of them."""
    sample = table.sample
    if table.roles.get(column) == "rating" or not sample.filled[column]:
        return False
    others = [at for at in columns if at != column]
    fractions = sample.share(sample.is_fraction)
    if (
        sample.is_fraction[:, column].sum() > 1
        and fractions[column] > 3 * np.sort(fractions[others])[len(others) // 2]
    ):
        return True
    whole = [at for at in others if fractions[at] < 0.2 and not (at == columns[0] and sample.unique[at])]
    for parts in (whole, [at for at in whole if at < column], [at for at in others if at < column]):
        if len(parts) > 1 and _is_sum(sample.number[:, column], sample.number[:, parts]):
            return True
    if column in columns[:2] and names_rows(table, column, [at for at in others if at > column]):
        return True
    constant = sample.variety[column] == 1 and len(sample) > 5 and np.nanmax(sample.number[:, column]) > 0
    if constant and sample.filled[column] == len(sample) and sample.variety[others].max() > 1:
        return True
    name = table.names[column]
    return bool(table.hints(column) & {"computed", "frequency", "id"}) and not is_scale_word(name)


def _is_sum(total: Floats, parts: Floats) -> bool:
    parts = np.nan_to_num(parts)
    matches = total == parts.sum(axis=1)
    # It must be more than a copy of one other column.
    several = (parts[matches] > 0).any(axis=0).sum() > 1
    return bool(matches.mean() >= 0.75 and several and (total[matches] > 1).any())


def _has_total(numbers: Floats) -> bool:
    if numbers.shape[1] < 3 or len(numbers) < 3:
        return False
    return _is_sum(numbers[:, -1], numbers[:, :-1]) or _is_sum(numbers[:, 0], numbers[:, 1:])


def _hinted(names: list[str]) -> float:
    if share_with("rater", names) > 0.5:
        return -6
    return 2.0 * _are_categories(names)


def _are_categories(names: list[str]) -> bool:
    some = names[:20]
    return sum(is_scale_word(name) or bool(_CATEGORY.match(name)) for name in some) > len(some) / 2


def _evidence(numbers: Floats, strict: bool) -> float:
    """Counts keep to one total while their cells vary. Ratings, and their totals, rise and fall together.

    Unless `strict`, totals that merely vary less than ratings would allow are evidence too.
    """
    numbers = numbers[~np.isnan(numbers).all(axis=1)]
    present, cells = ~np.isnan(numbers), np.nan_to_num(numbers)
    if (
        len(cells) > 3
        and (cells % 1).any(axis=1).mean() > 0.34
        and cells.var(axis=0).sum() > 100 * cells.sum(axis=1).var()
    ):
        return CERTAIN  # shares, which are then refused as counts rather than taken for ratings
    if not cells.size or cells.max() < 2 or ((cells < 0) | (cells % 1 > 0)).any(axis=1).mean() > 0.34:
        return -math.inf
    rows, width = cells.shape
    if (
        present.all()
        and 2 < width == cells.max()
        and cells.min() > 0
        and (np.sort(cells, axis=1) == np.arange(1, width + 1)).all(axis=1).mean() > 0.5
    ):
        return -math.inf  # rankings
    totals = cells.sum(axis=1)
    values, sizes = np.unique(totals, return_counts=True)
    usual = totals == values[sizes.argmax()]
    unanimous = (np.fmin.reduce(numbers, 1) == np.fmax.reduce(numbers, 1)) & (present.sum(axis=1) > 1)
    telling = cells[usual & ~unanimous]
    # Repeats of one row are little evidence: raters in rows who agree give those too.
    patterns = len({row.tobytes() for row in telling})
    lone = int(((telling > 0).sum(axis=1) == 1).sum())
    witnesses = max(patterns - 1, 0) + (len(telling) - patterns) * (patterns > 2 or lone > len(telling) / 2)
    surprise = math.log(max(2.5 * math.sqrt(cells[usual].var(axis=0).sum()), 3))
    evidence = witnesses * surprise + 0.7 * min(lone, 2) - max(2.7, surprise + 0.7) * (rows - usual.sum())
    zeros = float((cells == 0).mean())
    if not strict and rows >= 6 and zeros > 0.05:
        rated = present.sum(axis=1)
        if_unrelated = rated.mean() * cells[present].var() + rated.var() * cells[present].mean() ** 2
        ratio = max(float(totals.var(ddof=1) / if_unrelated), 0.01) if if_unrelated else math.inf
        variances = cells.var(axis=0)
        traded = variances.sum() / max(totals.var(), 1e-9) * (variances.max() < 0.75 * variances.sum())
        if ratio < 0.55 and traded > 1.5:
            evidence = max(evidence, (rows - 1) / 2 * (ratio - 1 - math.log(ratio)) - 3)
        if ratio < 1 and traded > 1 and rows >= 10 and (numbers == 0).mean() > 0.25 and cells.max() > 3:
            evidence = max(evidence, 0)
    evidence = min(evidence, 7) + (1 if zeros else -1.5) - 2 * (width > 2 * rows + 2)
    if not strict and rows >= max(4, width) and usual.all() and cells.var(axis=0).any():
        evidence = max(evidence, POSSIBLE)  # however few the rows, one total throughout is worth a question
    if not strict and _is_lopsided(cells, zeros):
        evidence = max(evidence, POSSIBLE)
    return float(evidence)


def _is_lopsided(cells: Floats, zeros: float) -> bool:
    """Whether each row piles up in a cell of its own, as counts do even when their totals vary widely."""
    rows, width = cells.shape
    if rows < 10 or zeros < 0.15 or cells.max() < 6:
        return False
    # Had raters given these scores, the rows' totals would vary more than their cells do by themselves.
    variances = cells.var(axis=0)
    spread = variances.sum()
    return bool(cells.sum(axis=1).var() < spread and variances.max() < 0.75 * spread and width < rows)


class CrossTable(NamedTuple):
    columns: list[int]
    #: The column that names the rows' categories.
    names: int | None
    likely: bool


def find_cross_table(table: Table) -> CrossTable:
    """A cross-table's rows and columns name the same categories, or, without names, its diagonal is heavy."""
    sample = table.sample
    columns = [at for at in _numeric_columns(table) if sample.filled[at] or table.names[at]]
    if not columns or len(table.body) > len(columns) + 2:
        return CrossTable(columns, None, likely=False)
    if len(columns) > 2 and (
        _is_extra(table, columns[-1], columns[1:]) or _has_total(sample.number[:, columns])
    ):
        columns = columns[:-1]
    first = columns[0]
    if (
        len(columns) > 2
        and first == table.columns[0]
        and table.frame.header
        and names_rows(table, first, columns[1:])
    ):
        columns = columns[1:]
    names = max((at for at in table.columns if at < columns[0] and sample.unique[at]), default=None)
    cells = np.nan_to_num(sample.number[:, columns])
    down = set() if names is None else set(map(meaning, table.some_texts(names)))
    across = {meaning(table.names[at]) for at in columns[:40]}
    shared = down & across
    if len(shared) > max(1, 0.6 * max(len(down), len(across))) and any(isinstance(it, str) for it in shared):
        return CrossTable(columns, names, likely=True)
    square = 1 < len(cells) == len(columns) and not ((cells < 0) | (cells % 1 > 0)).any()
    raters_across = share_with("rater", [table.names[at] for at in columns]) > 0.5
    raters_down = names is not None and share_with("rater", table.some_texts(names)) > 0.5
    if not square or len(set(cells.sum(axis=1).tolist())) == 1 or raters_across != raters_down:
        return CrossTable(columns, names, likely=False)
    peaks = (np.diag(cells) == cells.max(axis=1)).mean()
    heavy = np.trace(cells) > 1.3 * cells.sum() / len(cells) and cells.max() > 5 and peaks >= 0.5
    return CrossTable(columns, names, likely=bool(heavy))
