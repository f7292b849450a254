"""Which columns draw on one stock of labels."""

import numpy as np

from pycore.reading import weights
from pycore.reading.evidence import agreement
from pycore.reading.evidence.raters import FOREIGN, Kind
from pycore.reading.evidence.stock import shared_labels
from pycore.reading.layouts.keys import is_half_a_name
from pycore.reading.model import Model

_BLOCKS_KEPT = 2


def blocks(model: Model, keys: frozenset[int], kind: Kind) -> list[tuple[int, ...]]:
    """The largest such sets of columns, without those that the model finds to be something else."""
    profile = model.profile
    pairs = [at for at in np.flatnonzero(profile.says("subject")).tolist() if is_half_a_name(model, at)]
    free = [at for at in profile.free if at not in keys and (at in profile.chosen or at not in pairs)]
    told = [at for at in free if at in profile.chosen]
    plain = [
        at
        for at in free
        if profile.words[at].sure not in FOREIGN[kind] and profile.naming[at] < weights.NAMES_ROWS
    ]
    found = _stocks(model, sorted({*plain, *told}), told)
    if max(map(len, found), default=0) < 2:
        # The words may be the raters' own, as in "Time 1" and "Time 2".
        found = [it for it in _stocks(model, free, told) if _are_series(model, it)] or found
    kept: list[tuple[int, ...]] = []
    for block in found[:_BLOCKS_KEPT]:
        rating = model.beside(block, kind).rating
        core = tuple(at for at in block if rating[at] > -weights.CLOSE / 3 or at in told) or block[-1:]
        core = block if profile.hints_at("occasion")[list(block)].all() else core
        if len(core) > 1 or not kept:
            kept.append(core)
    return kept


def _are_series(model: Model, block: tuple[int, ...]) -> bool:
    profile = model.profile
    return len({profile.stems[at] for at in block}) < len(block) or bool(
        profile.hints_at("occasion")[list(block)].all()
    )


def _stocks(model: Model, columns: list[int], told: list[int]) -> list[tuple[int, ...]]:
    profile, sample = model.profile, model.sample
    usable = np.zeros(len(profile.names), np.bool_)
    usable[columns] = True
    found: list[tuple[int, ...]] = []
    # Names and remarks do not repeat, so they make poor seeds.
    for seed in told[:1] or sorted(agreement.some(columns), key=lambda at: (profile.unique[at], -at)):
        if not any(seed in block for block in found):
            block = [at for at in columns if profile.stems[at] == profile.stems[seed] != ""] or [seed]
            for _round in range(2):
                fits = usable & (shared_labels(sample, block) > 0)
                block = sorted({*block, *told, *np.flatnonzero(fits).tolist()})
            found.append(tuple(block))
    return sorted(found, key=len, reverse=True)
