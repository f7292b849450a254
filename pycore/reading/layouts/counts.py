"""A row for each subject and a column for each category, or the other way round."""

from collections.abc import Iterator

import numpy as np

from pycore.reading import weights
from pycore.reading.evidence.tallies import keep_one_total
from pycore.reading.layouts.keys import likeliest, single_key
from pycore.reading.model import Model
from pycore.reading.profile import Profile
from pycore.reading.sketch import KeyRoles, Sketch

_MARGIN = 5


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    for keys in likeliest(model, keyed, {"subject"}, "rater")[:3]:
        if len(core := tallied(profile, keys)) > 1:
            yield Sketch("counts", core, keys)
    if len(expected := tallied(profile, {})) < 2:
        return
    yield from (Sketch("counts", expected, keys) for keys in single_key(model, expected, "subject"))
    for core in (expected[1:], expected[:-1]):
        if len(core) > 1 and keep_one_total(model.sample.number[:, core]):
            yield from (Sketch("counts", core, keys, strays=1) for keys in single_key(model, core, "subject"))
    is_whole = len(model.sample) == len(profile.table.body) > 1
    if is_whole and (len(expected) > len(model.sample) or profile.options.raters_in == "rows"):
        yield from (
            Sketch("counts", expected, keys, "rows") for keys in single_key(model, expected, "subject")
        )


def tallied(profile: Profile, keys: KeyRoles) -> tuple[int, ...]:
    """The columns of numbers, and the named empty ones among them, without row numbers and totals."""
    sample, first = profile.sample, profile.columns[0]
    numeric = [at for at in profile.free if at not in keys and (sample.numeric[at] or at in profile.chosen)]
    if not numeric:
        return ()
    empty = [at for at in profile.columns if not sample.filled[at] and at > max(first, numeric[0] - 2)]
    nobody_chose = [at for at in empty if at not in profile.chosen and not profile.words[at].sure]
    fractions = sample.share(sample.is_fraction)
    usual = np.sort(fractions[numeric])[(len(numeric) - 1) // 2]
    is_constant = (sample.variety == 1) & (sample.number[0] > 0) & (sample.filled == len(sample))
    is_extra = (
        profile.says("computed", "id", "serial", "subject", "verdict", "reference")
        | ((sample.is_fraction.sum(axis=0) > 1) & (fractions > 3 * usual))
        | np.logical_or.accumulate(profile.says("computed") & (np.arange(len(fractions)) > numeric[:2][-1]))
        | (2 * profile.naming >= weights.NAMES_ROWS)
        | (is_constant & (len(sample) > _MARGIN and len(numeric) > 2 and not is_constant[numeric].all()))
    )
    columns = sorted({*numeric, *nobody_chose})
    margins = {*columns[:2], *columns[-_MARGIN:]} - {*profile.chosen}
    columns = [at for at in columns if not (at in margins and is_extra[at])]
    return tuple(at for at in columns if not (at in margins and _is_total(profile, at, columns)))


def _is_total(profile: Profile, column: int, columns: list[int]) -> bool:
    total = profile.sample.number[:, column]
    for others in ([at for at in columns if at < column], [at for at in columns if at > column]):
        parts = profile.sample.number[:, others]
        matches = total == np.nansum(parts, axis=1)
        # It must be more than a copy of one other column.
        if matches.mean() >= weights.NEARLY_ALL and (parts[matches] > 0).any(axis=0).sum() > 1:
            return bool(len(total) > 1 and (total[matches] > 1).any())
    return False
