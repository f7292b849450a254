"""Columns that a formula made from the ratings beside them."""

import numpy as np

from pycore.common.ratings import Codes, Floats
from pycore.reading.table import Table

#: How many subjects must bear a formula out before chance is ruled out.
_ENOUGH = 6


def computed_columns(table: Table, block: list[int]) -> list[int]:
    """Those of the block's last columns that follow from the columns before them."""
    found = []
    for start in range(max(2, len(block) - 6), len(block)):
        column, sources = block[start], [at for at in block[:start] if at not in found]
        if table.series[column] or "rater" in table.hints(column) or table.roles.get(column) == "rating":
            continue
        if _is_arithmetic(table, column, sources) or _is_verdict(table, column, sources):
            found.append(column)
    return found


def _is_arithmetic(table: Table, column: int, sources: list[int]) -> bool:
    sample = table.sample
    rows = sample.is_number[:, column] & (sample.is_number[:, sources].sum(axis=1) > 1)
    if rows.sum() < max(3, len(sources) // 2):
        return False
    own, numbers = sample.number[rows, column], sample.number[rows][:, sources]
    low, high, rated = (
        np.fmin.reduce(numbers, 1),
        np.fmax.reduce(numbers, 1),
        (~np.isnan(numbers)).sum(axis=1),
    )
    total = np.nansum(numbers, axis=1)
    disputed = int((low < high).sum())

    def equals(formula: Floats, tolerance: float = 1e-9) -> bool:
        return bool((abs(own - formula) <= tolerance).all())

    if equals(total) and (total != high).sum() >= 3:
        return True
    if (
        equals(total / rated, 0.051)
        and ((own % 1).any() or not np.isin(own, numbers).all())
        and (disputed >= _ENOUGH or not np.isin(own, numbers).all())
        and (high - low).max() > 0.3
    ):
        return True
    if equals(high - low) and disputed >= _ENOUGH and (own < low).sum() > 1:
        return True
    squares = np.nansum((numbers - (total / rated)[:, None]) ** 2, axis=1)
    spreads = [(squares / divisor) ** power for divisor in (rated, rated - 1) for power in (0.5, 1)]
    if (own % 1).any() and disputed >= 3 and any(equals(spread, 0.051) for spread in spreads):
        return True
    ordered = np.sort(numbers, axis=1)
    middles = np.take_along_axis(ordered, np.column_stack([(rated - 1) // 2, rated // 2]), axis=1)
    if equals(middles.mean(axis=1)) and (own % 1).any() and not np.nan_to_num(numbers % 1).any():
        return True
    extreme = {"min": low, "max": high}.get(table.names[column].lower()[:3])
    return extreme is not None and equals(extreme) and disputed >= 3


def _is_verdict(table: Table, column: int, sources: list[int]) -> bool:
    """Whether a column says if the raters agreed, or gives their majority more surely than a rater could."""
    sample = table.sample
    rows = sample.present[:, column] & (sample.present[:, sources].sum(axis=1) > 1)
    own, labels = sample.label[rows, column], sample.label[rows][:, sources[:30]]
    if len(own) < _ENOUGH:
        return False
    votes = _votes(labels)
    top, rated = votes.max(axis=1), (labels > 0).sum(axis=1)
    unanimous = top == rated
    if 0 < unanimous.sum() < len(own) and len(set(own.tolist())) == 2:
        flags = set(zip(unanimous.tolist(), own.tolist(), strict=True))
        contradictions = (unanimous & (labels != own[:, None]).all(axis=1)).sum()
        both_seen = min(unanimous.sum(), (~unanimous).sum()) >= 3
        if len(flags) == 2 and contradictions >= (1 if both_seen else 3):
            return True
    counts_votes = (sample.number[rows, column] == top).all()
    if counts_votes and (labels != own[:, None]).all(axis=1).sum() >= _ENOUGH / 2:
        return True
    if len(sources) < 3 or not ((labels == own[:, None]).sum(axis=1) == top).all():
        return False
    outvoted = ((labels > 0) & (votes < top[:, None])).sum(axis=0)
    return bool(outvoted.min() >= _ENOUGH and outvoted.mean() >= 1.5 * _ENOUGH)


def _votes(labels: Codes) -> Codes:
    """For each rating, how many in its row are the same."""
    return np.asarray(((labels[:, :, None] == labels[:, None, :]).sum(axis=2)) * (labels > 0))
