"""Which columns could say whose and what each row is."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from pycore.reading import weights
from pycore.reading.design import SHEET_ROLES
from pycore.reading.evidence.keys import NAMING
from pycore.reading.model import Model
from pycore.reading.options import ColumnRole
from pycore.reading.profile import KEY_COLUMNS, Profile
from pycore.reading.sketch import KeyRoles

#: How many of the likeliest columns are tried in sets of none, one, two and so on.
_TRIED = (0, 10, 10, 7, 6, 6)
_SETS_KEPT, _ROLES_KEPT = 4, 6
#: Fewer rows than this with one name may be readings of one subject.
_READINGS = 5


def key_roles(model: Model) -> list[KeyRoles]:
    """The ways in which several columns together could tell the rows apart, likeliest first."""
    found = [
        _with_pairs(model, keys) for columns in _key_sets(model) for keys in _assignments(model, columns)
    ]
    return sorted(found, key=model.keys.score, reverse=True)


def likeliest(model: Model, keyed: list[KeyRoles], having: set[str], lacking: str = "") -> list[KeyRoles]:
    suited = [keys for keys in keyed if having <= {*keys.values()} and lacking not in keys.values()]
    return [completed for keys in suited[:_ROLES_KEPT] for completed in with_sheets(model.profile, keys)]


def with_sheets(profile: Profile, keys: KeyRoles) -> list[KeyRoles]:
    """Sheets that tell no rows apart continue one table, and may be its subgroups."""
    sheet = profile.table.sheet_column
    if sheet is None or sheet in keys:
        return [keys]
    told = told_keys(profile).get(sheet)
    return [{**keys, sheet: told}] if told else [keys, {**keys, sheet: "subgroup"}]


def told_keys(profile: Profile) -> dict[int, ColumnRole]:
    told: dict[int, ColumnRole] = {at: role for at, role in profile.chosen.items() if role in NAMING}
    sheet, sheets_are = profile.table.sheet_column, profile.options.sheets_told
    if sheet is not None and sheets_are not in ("auto", "parts"):
        told[sheet] = SHEET_ROLES[sheets_are]
    return told


def single_key(model: Model, core: tuple[int, ...], role: ColumnRole) -> list[KeyRoles]:
    """The column that best names the rows, if any does, beside the keys that the user gave."""
    profile, sample = model.profile, model.sample
    told, first = told_keys(profile), profile.columns[0]
    series = Counter(filter(None, profile.stems[:KEY_COLUMNS]))

    def may_name(at: int) -> bool:
        if at in core or at in profile.chosen or sample.moments[at] or profile.tool[at] == "ignored":
            return False
        words = profile.words[at]
        in_series = series[profile.stems[at]] > 1 and not is_half_a_name(model, at)
        if at != first and ("question" in words.hints or in_series):
            return False
        may_repeat = (
            role == "subject" and words.hints <= {"serial", "noun"} and sample.variety[at] > _READINGS
        )
        has_names = sample.variety[at] * (_READINGS if may_repeat else 2) > len(sample)
        if words.sure in (role, "id") or (at == first and has_names):
            return bool(sample.variety[at] > 1 or len(sample) == 1)
        is_number = profile.counts_up[at] or words.hints & {role, "id", "serial"}
        return bool(profile.unique[at] and (is_number or not sample.numeric[at]) and merit(at) > 0)

    def merit(at: int) -> float:
        return float(
            model.keys.prior(at, role)
            + weights.SHARED_LABELS * sample.variety[at] / len(sample)
            + (at < core[0])
        )

    usable = [] if role in told.values() else list(filter(may_name, profile.columns[:KEY_COLUMNS]))
    keys = {max(usable, key=merit): role, **told} if usable else told
    return with_sheets(profile, _with_pairs(model, keys, core))


def _with_pairs(model: Model, keys: KeyRoles, rated: Sequence[int] = ()) -> KeyRoles:
    """Where "Word 1" names the subjects, "Word 2" does too."""
    stems, taken = model.profile.stems, {*rated, *model.profile.chosen}
    halves = [at for at, role in keys.items() if role == "subject" and is_half_a_name(model, at)]
    others = [
        it for at in halves for it in model.profile.columns if stems[it] == stems[at] and it not in taken
    ]
    return {**dict.fromkeys(others, "subject"), **keys}


def is_half_a_name(model: Model, column: int) -> bool:
    """One of a series of two columns, with many different words and none for ratings in its header."""
    profile, sample = model.profile, model.sample
    return bool(
        sample.variety[column] > weights.SHORT_SCALE
        and not sample.numeric[column]
        and profile.names[column]
        and profile.words[column].hints <= {"subject", "id", "noun"}
        and profile.stems[:KEY_COLUMNS].count(profile.stems[column]) == 2
    )


def frequency_column(profile: Profile, values: list[int]) -> int | None:
    """Each combination may be listed once, with the number of times that it occurred."""
    sample = profile.sample
    if told := [at for at, role in profile.chosen.items() if role == "frequency"]:
        return told[0]
    headed = [at for at in profile.columns if profile.words[at].sure == "frequency"]
    if len(headed) != 1 or headed[0] in (*profile.chosen, *values) or len(values) < 2:
        return None
    (at,) = headed
    is_listed = at == profile.columns[-1] and _each_once(profile, values)
    counts_raters = (sample.number[:, at] == sample.present[:, values].sum(axis=1)).all()
    are_counts = sample.is_number[:, at].all() and not counts_raters
    return at if are_counts and (is_listed or enumerated(profile, values, at)) else None


def enumerated(profile: Profile, values: Sequence[int], frequency: int) -> list[int]:
    """The columns of ratings and of facts, if their rows are every combination, as R lists a table."""
    variety = profile.sample.variety
    columns = [at for at in profile.free if at in values or (at != frequency and not profile.scattered[at])]
    is_complete = math.prod(variety[columns].tolist()) == len(profile.sample) and _each_once(profile, columns)
    return columns if is_complete and len({*variety[list(values)].tolist()}) == 1 else []


def _each_once(profile: Profile, columns: list[int]) -> bool:
    return len({row.tobytes() for row in profile.sample.label[:, columns]}) == len(profile.sample)


def _key_sets(model: Model) -> list[tuple[int, ...]]:
    profile, keys = model.profile, model.keys
    told = [at for at, role in told_keys(profile).items() if role in NAMING]
    usable = [at for at in _usable(model) if at not in told]
    found: dict[tuple[int, ...], float] = {}
    complete: list[set[int]] = []
    for more in (it for size, tried in enumerate(_TRIED) for it in combinations(usable[:tried], size)):
        columns = (*told, *more)
        if not 2 <= len(columns) <= max(len(told), len(_TRIED) - 1) or any(
            it <= {*columns} for it in complete
        ):
            continue
        odds = keys.crossing(columns)
        if odds > 0 and not keys.pairs(columns):
            complete.append({*columns})
        if odds > 1 and len(columns) > 2 and {*profile.free} <= {*columns}:
            # No column is left for the ratings, so the last of these holds a rater's several labels.
            columns = tuple(at for at in columns if at != profile.free[-1])
        if odds > 1 or not more or _are_named(profile, columns):
            found[columns] = odds + sum(map(keys.best_prior, columns))
    return sorted(found, key=found.__getitem__, reverse=True)[:_SETS_KEPT]


def _are_named(profile: Profile, columns: tuple[int, ...]) -> bool:
    """A subject and a rater column that say what they are may well hold duplicates."""
    hints = [
        {"rater"} if at == profile.table.sheet_column else {profile.tool[at], *profile.words[at].hints}
        for at in columns
    ]
    naming = {"subject", "question", "id", "serial"}
    return len(columns) == 2 and any(
        (one & naming and "rater" not in one and other & {"rater", "occasion"})
        # Beside a rater and a label, an unknown header is left for the subject.
        or (one == {None} and other == {None, "rater"} and profile.says("label").any())
        for one, other in (hints, hints[::-1])
    )


def _usable(model: Model) -> list[int]:
    """Likeliest first. Of columns that divide the rows alike, such as an id and its text, only one."""
    profile, sample, keys = model.profile, model.sample, model.keys
    series = Counter(profile.stems[:KEY_COLUMNS])

    def may_be_key(at: int) -> bool:
        words, tool = profile.words[at], profile.tool[at]
        if profile.chosen.get(at, "cluster") not in ("cluster", "subgroup") or tool in ("ignored", "rating"):
            return False
        if words.sure in ("frequency", "computed", "reference", "verdict") or sample.moments[at]:
            return False
        in_series = profile.names[at] and series[profile.stems[at]] > 1 and at not in profile.unfit
        in_series = in_series and not is_half_a_name(model, at)
        # Beside a column of raters, "model_a" and "model_b" may be what was compared.
        in_series = in_series and (
            sample.numeric[at] or "person" not in words.hints or not profile.says("rater").any()
        )
        is_named = words.hints & {"subject", "id", "rater"} or at == profile.columns[0]
        is_filled = 5 * (profile.key_codes(at) > 0).sum() >= 4 * len(sample)
        repeats = keys.pairs([at]) or tool or words.sure == "subject"
        return bool(
            not in_series
            and is_filled
            and repeats
            and sample.variety[at] > 1
            and (is_named or not sample.is_fraction[:, at].any())
        )

    def divide_alike(one: int, other: int) -> bool:
        return keys.pairs([one, other]) >= weights.SAME_DIVISION * max(keys.pairs([one]), keys.pairs([other]))

    columns = list(filter(may_be_key, profile.columns[:KEY_COLUMNS]))
    if profile.table.sheet_column is not None and profile.options.sheets_are != "parts":
        columns.append(profile.table.sheet_column)
    kept: list[int] = []
    for at in sorted(columns, key=keys.best_prior, reverse=True)[: 3 * max(_TRIED)]:
        twin = next((other for other in kept if divide_alike(at, other)), None)
        if twin is None:
            kept.append(at)
        elif keys.pairs([at]) == keys.pairs([at, twin]) < keys.pairs([twin]) and profile.words[at].hints & {
            "id",
            "subject",
        }:
            kept[kept.index(twin)] = at  # two subjects may have the same text, but not the same id
    return kept


def _assignments(model: Model, columns: tuple[int, ...]) -> Iterator[KeyRoles]:
    profile = model.profile
    told = told_keys(profile)
    # Subjects may be numbered anew in each cluster or subgroup.
    told.update((at, "subject") for at in columns if profile.chosen.get(at) in ("cluster", "subgroup"))
    for_sheets: tuple[ColumnRole, ...] = (*NAMING, "ignored")
    options = [
        (told[at],) if at in told else for_sheets if at == profile.table.sheet_column else NAMING
        for at in columns
    ]
    least = sum(map(model.keys.best_prior, {*columns} - {*told})) - 3 * weights.BEYOND_DOUBT
    for roles in product(*options):
        keys = dict(sorted(zip(columns, roles, strict=True)))
        guessed = [(at, role) for at, role in keys.items() if at not in told]
        are_single = all(role == "subject" or roles.count(role) == 1 for _at, role in guessed)
        if are_single and sum(model.keys.prior(at, role) for at, role in guessed) > least:
            yield keys
