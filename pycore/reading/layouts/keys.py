"""Which columns could say whose and what each row is."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, product

from pycore.reading import weights
from pycore.reading.design import SHEET_ROLES
from pycore.reading.layouts.sketch import KeyRoles
from pycore.reading.model import NAMING, Model
from pycore.reading.options import ColumnRole
from pycore.reading.profile import KEY_COLUMNS, Profile

#: How many of the likeliest columns are tried in sets of none, one, two, three and four.
_TRIED = (0, 10, 10, 7, 6)
_SETS_KEPT, _ROLES_KEPT = 4, 6


def key_roles(model: Model) -> list[KeyRoles]:
    """The ways in which several columns together could tell the rows apart, likeliest first."""
    found = [keys for columns in _key_sets(model) for keys in _assignments(model, columns)]
    return sorted(found, key=model.keys_score, reverse=True)


def likeliest(
    model: Model, keyed: list[KeyRoles], suits: Callable[[list[ColumnRole]], bool]
) -> list[KeyRoles]:
    suited = [keys for keys in keyed if suits(list(keys.values()))][:_ROLES_KEPT]
    return [completed for keys in suited for completed in with_sheets(model.profile, keys)]


def with_sheets(profile: Profile, keys: KeyRoles) -> list[KeyRoles]:
    """Sheets that tell no rows apart continue one table, and may be its subgroups."""
    sheet = profile.table.sheet_column
    if sheet is None or sheet in keys:
        return [keys]
    told = _told(profile).get(sheet)
    return [{**keys, sheet: told}] if told else [keys, {**keys, sheet: "subgroup"}]


def single_key(model: Model, core: tuple[int, ...], role: ColumnRole) -> list[KeyRoles]:
    """The column that best names the rows, if any does, beside the keys that the user gave."""
    profile, sample = model.profile, model.sample
    told = _told(profile)
    if role in told.values():
        return with_sheets(profile, told)

    def merit(at: int) -> float:
        return model.key_prior(at, role) + weights.SHARED_LABELS * sample.variety[at] / len(sample)

    usable = [
        at
        for at in profile.columns[:KEY_COLUMNS]
        if at not in core
        and at not in profile.chosen
        and not sample.moments[at]
        and profile.tool[at] != "ignored"
        if at == profile.columns[0]
        or not sample.numeric[at]
        or profile.counts_up[at]
        or profile.words[at].hints & {role, "id", "serial"}
        if profile.unique[at]
        or (
            sample.variety[at] > 1
            and (
                profile.words[at].sure in (role, "id")
                or (at == profile.columns[0]
                and 2 * sample.variety[at] > len(sample))
            )
        )
    ]
    best = max(usable, key=lambda at: merit(at) + (at < core[0]), default=None)
    is_name = best is not None and (merit(best) > 0 or best == profile.columns[0])
    return with_sheets(profile, {best: role, **told} if is_name and best is not None else told)


def frequency_column(profile: Profile, values: list[int]) -> int | None:
    """Each combination may be listed once, with the number of times that it occurred."""
    sample, last = profile.sample, profile.columns[-1]
    if told := [at for at, role in profile.chosen.items() if role == "frequency"]:
        return told[0]
    if last in profile.chosen or last in values or len(values) < 2 or profile.words[last].sure != "frequency":
        return None
    once = len({row.tobytes() for row in sample.label[:, values]}) == len(sample)
    counts_raters = (sample.number[:, last] == sample.present[:, values].sum(axis=1)).all()
    return last if once and sample.is_number[:, last].all() and not counts_raters else None


def _told(profile: Profile) -> dict[int, ColumnRole]:
    told: dict[int, ColumnRole] = {at: role for at, role in profile.chosen.items() if role in NAMING}
    options, sheet = profile.options, profile.table.sheet_column
    sheets_are = "raters" if options.grouping == "sheets" else options.sheets_are
    if sheet is not None and sheets_are not in ("auto", "parts"):
        told[sheet] = SHEET_ROLES[sheets_are]
    return told


def _key_sets(model: Model) -> list[tuple[int, ...]]:
    told = [at for at, role in _told(model.profile).items() if role in NAMING]
    usable = [at for at in _usable(model) if at not in told]
    found: dict[tuple[int, ...], float] = {}
    complete: list[set[int]] = []
    for size, tried in enumerate(_TRIED):
        for more in combinations(usable[:tried], size):
            columns = (*told, *more)
            if not 2 <= len(columns) <= max(len(told), 4) or any(it <= {*columns} for it in complete):
                continue
            if size > 2 and not any(
                model.keys.pairs(rest) for rest in combinations(columns, len(columns) - 1)
            ):
                continue
            odds = model.keys.crossing(columns)
            if odds > 0 and not model.keys.pairs(columns):
                complete.append({*columns})
            if odds > 1 or not more or _are_named(model.profile, columns):
                found[columns] = odds + sum(
                    max(model.key_prior(at, role) for role in NAMING) for at in columns
                )
    return sorted(found, key=found.__getitem__, reverse=True)[:_SETS_KEPT]


def _are_named(profile: Profile, columns: tuple[int, ...]) -> bool:
    """A subject and a rater column that say what they are may well hold duplicates."""
    hints = [{profile.tool[at], *profile.words[at].hints} for at in columns]
    if profile.table.sheet_column in columns:
        hints[columns.index(profile.table.sheet_column)] = {"rater"}
    names_subject = any(it & {"subject", "id", "serial"} and "rater" not in it for it in hints)
    return len(columns) == 2 and names_subject and any(it & {"rater", "occasion"} for it in hints)


def _usable(model: Model) -> list[int]:
    """Likeliest first. Of columns that divide the rows alike, such as an id and its text, only one."""
    profile, sample = model.profile, model.sample
    series = Counter(profile.stems[:KEY_COLUMNS])

    def may_be_key(at: int) -> bool:
        is_named = bool(profile.words[at].hints & {"subject", "id", "rater"}) or at == profile.columns[0]
        return (
            profile.chosen.get(at, "cluster") in ("cluster", "subgroup")
            and profile.tool[at] in (None, "subject", "serial", "rater")
            and not (
                sample.moments[at]
                or (
                    series[profile.stems[at]] > 1
                    and profile.names[at]
                    and sample.length[at] < weights.FREE_TEXT_LENGTH
                )
            )
            and (is_named or not sample.is_fraction[:, at].any())
            and sample.variety[at] > 1
            and 5 * (profile.key_labels(at) > 0).sum() >= 4 * len(sample)
            and (model.keys.pairs([at]) > 0 or profile.tool[at] in ("subject", "serial"))
        )

    columns = [*filter(may_be_key, profile.columns[:KEY_COLUMNS])]
    if profile.table.sheet_column is not None and profile.options.sheets_are != "parts":
        columns.append(profile.table.sheet_column)
    columns.sort(key=lambda at: -max(model.key_prior(at, role) for role in NAMING))
    kept: list[int] = []
    for at in columns[: 3 * _TRIED[1]]:
        pairs = model.keys.pairs([at])
        if not any(pairs == model.keys.pairs([other]) == model.keys.pairs([at, other]) for other in kept):
            kept.append(at)
    return kept


def _assignments(model: Model, columns: tuple[int, ...]) -> Iterator[KeyRoles]:
    profile = model.profile
    told = _told(profile) | {
        at: "subject" for at in columns if profile.chosen.get(at) in ("cluster", "subgroup")
    }
    options = [
        [told[at]] if at in told else [*NAMING, *(["ignored"] if at == profile.table.sheet_column else [])]
        for at in columns
    ]
    found = [
        dict(sorted(zip(columns, roles, strict=True)))
        for roles in product(*options)
        if all(roles.count(role) <= max(1, list(told.values()).count(role)) for role in NAMING[1:])
    ]
    priors = [sum(model.key_prior(at, role) for at, role in keys.items()) for keys in found]
    least = max(priors, default=0) - 2 * weights.BEYOND_DOUBT
    yield from (keys for keys, prior in zip(found, priors, strict=True) if prior > least)  # type: ignore[misc]
