"""A row for each subject and a column for each category, or the other way round."""

from collections.abc import Iterator

import numpy as np

from pycore.reading import weights
from pycore.reading.layouts.keys import likeliest, single_key
from pycore.reading.layouts.sketch import KeyRoles, Sketch
from pycore.reading.model import Model
from pycore.reading.profile import Profile

_NO_CATEGORY = ("computed", "id", "serial", "subject", "verdict", "reference")
_MARGIN = 5


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    for keys in likeliest(model, keyed, lambda roles: "subject" in roles and "rater" not in roles)[:3]:
        if len(core := tallied(profile, keys)) > 1:
            yield Sketch("counts", core, keys)
    expected = tallied(profile, {})
    runs = [(expected, 0), (expected[1:], 1), (expected[:-1], 1)]
    for core, strays in runs:
        if len(core) > 1 and not (
            strays and ({*expected} - {*core} <= {*profile.chosen} or not _keep_one_total(profile, core))
        ):
            yield from (
                Sketch("counts", core, keys, strays=strays) for keys in single_key(model, core, "subject")
            )
    is_whole = len(model.sample) == len(profile.table.body) > 1
    if (
        is_whole
        and (len(expected) > len(model.sample) or profile.options.raters_in == "rows")
        and len(expected) > 1
    ):
        yield from (
            Sketch("counts", expected, keys, "rows") for keys in single_key(model, expected, "subject")
        )


def tallied(profile: Profile, keys: KeyRoles) -> tuple[int, ...]:
    """The columns of numbers, and the named empty ones among them, without row numbers, totals and the like."""
    sample = profile.sample
    numeric = [at for at in profile.free if at not in keys and (sample.numeric[at] or at in profile.chosen)]
    if not numeric:
        return ()
    unchosen = [
        at
        for at in profile.columns
        if at >= numeric[0] - 1 and at > profile.columns[0] and not sample.filled[at]
        if at not in profile.chosen and not profile.words[at].hints - {"category"}
    ]
    columns = sorted({*numeric, *unchosen})
    fractions = sample.share(sample.is_fraction)
    usual = np.sort(fractions[numeric])[(len(numeric) - 1) // 2]

    def is_extra(at: int) -> bool:
        is_fraction = sample.is_fraction[:, at].sum() > 1 and fractions[at] > 3 * usual
        is_constant = sample.variety[at] == 1 and sample.number[0, at] > 0 and len(sample) > _MARGIN
        is_number = profile.naming[at] >= weights.NAMES_ROWS / 2 and at == profile.columns[0]
        return bool(
            profile.words[at].sure in _NO_CATEGORY
            or is_fraction
            or is_number
            or (is_constant and len(numeric) > 2 and sample.variety[numeric].max() > 1)
        )

    margins = {*columns[:2], *columns[-_MARGIN:]} - {*profile.chosen}
    columns = [at for at in columns if not (at in margins and is_extra(at))]
    return tuple(at for at in columns if not (at in margins and _is_total(profile, at, columns)))


def _is_total(profile: Profile, column: int, columns: list[int]) -> bool:
    total = profile.sample.number[:, column]
    for others in ([at for at in columns if at < column], [at for at in columns if at > column]):
        parts = np.nan_to_num(profile.sample.number[:, others])
        matches = total == parts.sum(axis=1)
        # It must be more than a copy of one other column.
        if (
            4 * matches.sum() >= 3 * len(total)
            and (parts[matches] > 0).any(axis=0).sum() > 1
            and len(total) > 1
        ):
            return bool((total[matches] > 1).any())
    return False


def _keep_one_total(profile: Profile, core: tuple[int, ...]) -> bool:
    totals = np.nansum(profile.sample.number[:, core], axis=1)
    return bool(4 * np.unique(totals, return_counts=True)[1].max() >= 3 * len(totals))
