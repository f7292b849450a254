"""A row for each rater's view of each subject, with a column for each variable."""

import re
from collections.abc import Iterator

from pycore.reading import weights
from pycore.reading.design import Column
from pycore.reading.evidence.columns import shared_labels
from pycore.reading.layouts.keys import frequency_column, likeliest, with_sheets
from pycore.reading.layouts.sketch import KeyRoles, Sketch
from pycore.reading.model import Model

_NUMBER = re.compile(r"\d+")
_MOST_COLUMNS = 2_000


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    if len(profile.free) > _MOST_COLUMNS:
        return
    for keys in likeliest(model, keyed, lambda roles: "subject" in roles and "rater" in roles):
        for sketch in _filled(model, keys):
            yield from _several_items(model, sketch) or [sketch]
    # One rater may have rated on several occasions.
    for keys in likeliest(
        model, keyed, lambda roles: {"subject", "occasion"} <= {*roles} and "rater" not in roles
    ):
        if (
            max(
                model.key_prior(at, role) + weights.SETTLED * _is_told(model, at)
                for at, role in keys.items()
                if role == "occasion"
            )
            <= 0
        ):
            continue
        lone = [
            at
            for at in profile.columns
            if profile.words[at].sure == "rater" and model.sample.variety[at] == 1
        ]
        yield from _filled(model, {**keys, **dict.fromkeys(lone[:1], "rater")}, one_stock=False)
    for keys in _without_raters(model):
        yield from _filled(model, keys, one_stock=profile.options.format == "long")


def _is_told(model: Model, column: int) -> bool:
    options = model.profile.options
    return (
        column in model.profile.chosen
        or options.occasions == "variables"
        or options.sheets_are == "occasions"
    )


def _filled(model: Model, keys: KeyRoles, *, one_stock: bool = True) -> Iterator[Sketch]:
    """With `one_stock`, its variables may hold the same labels, as a wide table's raters do."""
    profile = model.profile
    columns = [at for at in profile.free if at not in keys]
    if columns:
        sketch = Sketch("long", (), keys)
        rating = model.roles(sketch).rating
        told = [at for at in columns if at in profile.chosen]
        core = [at for at in columns if rating[at] > 0 or at in told] or [
            max(columns[::-1], key=rating.__getitem__)
        ]
        if one_stock or (shared_labels(model.sample, core)[core] <= 0).all():
            yield sketch._replace(core=tuple(core))


def _without_raters(model: Model) -> Iterator[KeyRoles]:
    """Rows of subject and rating, with no word of who gave it, and perhaps a count."""
    profile, sample = model.profile, model.sample
    told = {at: role for at, role in profile.chosen.items() if role in ("subject", "variable", "occasion")}
    named = [
        at
        for at in profile.columns[:40]
        if profile.words[at].hints & {"subject", "id"} or profile.tool[at] == "subject"
    ]
    repeating = [
        at for at in named or profile.columns[:1] if at not in profile.chosen and not profile.unique[at]
    ]
    if "subject" not in told.values():
        if not repeating:
            return
        told[max(repeating, key=lambda at: (sample.variety[at], model.key_prior(at, "subject")))] = "subject"
    if len(profile.free) + len(profile.chosen) == 3 and (
        count := frequency_column(profile, profile.columns[:-1])
    ):
        told[count] = "frequency"
    yield from with_sheets(profile, told)


def _several_items(model: Model, sketch: Sketch) -> list[Sketch]:
    """A crowd's task may show several numbered items, each rated in the answer of that number."""
    profile = model.profile
    numbers = {at: found[-1] for at in profile.columns if (found := _NUMBER.findall(profile.names[at]))}
    answers = [at for at in sketch.core if at in numbers]
    wanted = {numbers[at] for at in answers}
    stems: dict[str, list[int]] = {}
    for at in numbers:
        is_text = model.sample.length[at] > weights.FREE_TEXT_LENGTH or profile.words[at].hints & {
            "subject",
            "id",
        }
        if (
            at not in sketch.core
            and numbers[at] in wanted
            and at not in profile.chosen
            and (is_text or profile.tool[at] == "subject")
        ):
            stems.setdefault(profile.stems[at], []).append(at)
    inputs = [columns for columns in stems.values() if len(columns) == len(wanted) > 1]
    if not inputs:
        return []
    items = max(inputs, key=lambda columns: model.sample.variety[columns].sum())
    several = len(answers) > len(wanted)
    parts = {at: Column("", "subject", subject=numbers[at]) for at in items}
    for at in answers:
        variable = _NUMBER.sub("", profile.names[at]).strip(" _.-") if several else ""
        parts[at] = Column("", "rating", subject=numbers[at], variable=variable)
    return [sketch._replace(core=tuple(answers), parts=parts)]
