"""A row for each rater's view of each subject, with a column for each variable."""

from collections.abc import Iterator

import numpy as np

from pycore.reading import weights
from pycore.reading.evidence.keys import is_planned, names_prior
from pycore.reading.evidence.stock import shared_labels
from pycore.reading.layouts.headers import divided, with_partners
from pycore.reading.layouts.keys import frequency_column, likeliest, told_keys, with_sheets
from pycore.reading.load.limits import LIMITS
from pycore.reading.model import Model
from pycore.reading.profile import KEY_COLUMNS
from pycore.reading.sketch import KeyRoles, Sketch


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    if len(model.profile.free) > 2 * LIMITS.variables:
        return
    # A crowd's task may show several numbered items, each rated in the answer of that number.
    shows_item = (model.sample.length > weights.FREE_TEXT_LENGTH) | model.profile.hints_at("subject", "id")
    shows_item |= np.array([it == "subject" for it in model.profile.tool[: len(shows_item)]])
    for keys in likeliest(model, keyed, {"subject", "rater"}):
        if sketch := _filled(model, keys):
            yield with_partners(model.profile, sketch, "subject", shows_item) or _with_pattern(model, sketch)
    # Several columns with the same labels, and none that names raters, are the raters. Not so in rows that
    # were made from JSON, or from one line's list of annotations.
    grid = model.profile.table.grid
    is_unpacked = (grid.header_rows and not grid.keeps_empty_rows) or not np.diff(
        grid.lines[:KEY_COLUMNS]
    ).all()
    is_long = model.profile.options.format == "long" or is_unpacked
    for keys in (*_one_rater(model, keyed), *_without_raters(model)):
        if (sketch := _filled(model, keys)) and (is_long or not _share_labels(model, list(sketch.core))):
            yield sketch


def _with_pattern(model: Model, sketch: Sketch) -> Sketch:
    """Variables may be named in two parts, as "fluency_before" is, of which neither is a rater."""
    ways = divided(model.profile, sketch, "rater") if len(sketch.core) > 3 else ()
    halved = [it for it in ways if it.named("variable")]
    if not halved or any(names_prior("rater", it.named("rater")) > 0 for it in halved):
        return sketch
    return sketch._replace(crossed_facts=max(map(model.pattern, halved)))


def _share_labels(model: Model, columns: list[int]) -> bool:
    return bool((shared_labels(model.sample, columns)[columns] > 0).any())


def _filled(model: Model, keys: KeyRoles) -> Sketch | None:
    """With the columns that are likelier variables than not, or else the likeliest."""
    profile, sketch = model.profile, Sketch("long", (), keys)
    if not (columns := [at for at in profile.free if at not in keys]):
        return None
    rating = model.roles(sketch).rating
    core = [at for at in columns if rating[at] > 0 or at in profile.chosen]
    # The last of a series may seldom be needed.
    series = {profile.stems[at] for at in core if "#" in profile.stems[at]}
    is_sparse = 2 * model.sample.filled < len(model.sample)
    core = [at for at in columns if at in core or (is_sparse[at] and profile.stems[at] in series)]
    return sketch._replace(core=tuple(core or [max(columns[::-1], key=rating.__getitem__)]))


def _one_rater(model: Model, keyed: list[KeyRoles]) -> Iterator[KeyRoles]:
    """Repeated readings, where something says that they are."""
    profile = model.profile
    lone = [
        at for at in profile.columns if profile.words[at].sure == "rater" and model.sample.variety[at] == 1
    ]
    for keys in likeliest(model, keyed, {"subject", "occasion"}, "rater"):
        (at, *_others) = (at for at, role in keys.items() if role == "occasion")
        if (
            model.keys.prior(at, "occasion") > 0
            or at in told_keys(profile)
            or profile.options.occasions == "variables"
        ):
            yield {**keys, **dict.fromkeys(lone[:1], "rater")}


def _without_raters(model: Model) -> list[KeyRoles]:
    """Rows of subject and rating, with no word of who gave it, and perhaps a count."""
    profile, sample = model.profile, model.sample
    keys = {at: role for at, role in told_keys(profile).items() if role != "rater"}
    if len(profile.columns) == 3 and (count := frequency_column(profile, profile.columns[:-1])):
        keys[count] = "frequency"
    if "subject" not in keys.values():
        once = profile.unique & ("frequency" not in keys.values())
        hinted = profile.hints_at("subject", "id")
        named = [at for at in profile.columns[:KEY_COLUMNS] if hinted[at] or profile.tool[at] == "subject"]
        # Without a header to say so, the first column names subjects only if they outnumber the labels.
        unnamed = [at for at in profile.columns[:1] if sample.variety[at] == sample.variety.max()]
        # So it does if it stands in runs beside nothing but the ratings.
        headed = [at for at in profile.columns if profile.names[at]]
        unnamed += [at for at in headed[:1] if len(headed) == 2 and is_planned(sample, at)]
        repeating = [at for at in named or unnamed if at not in profile.chosen and not once[at]]
        # A subject may be named in parts, as a text and the system that summed it up are.
        for at in sorted(repeating, key=lambda at: (-sample.variety[at], -model.keys.prior(at, "subject"))):
            if "subject" not in keys.values() or (
                model.keys.size(keys) < model.keys.size([*keys, at]) <= len(sample) / 2
            ):
                keys[at] = "subject"
        if not repeating:
            return []
    return with_sheets(profile, keys)
