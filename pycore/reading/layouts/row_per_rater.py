"""A row for each rater, and a column for each subject, as forms export them."""

from collections.abc import Iterator

from pycore.reading.layouts.blocks import blocks
from pycore.reading.layouts.headers import divided
from pycore.reading.layouts.keys import likeliest, single_key
from pycore.reading.load.limits import LIMITS
from pycore.reading.model import Model
from pycore.reading.sketch import KeyRoles, Sketch


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    is_told = profile.options.raters_in == "rows"
    if (len(profile.table.body) > LIMITS.raters or profile.consensus) and not is_told:
        return
    found = [
        (core, keys)
        for core in blocks(model, frozenset(), "subject")
        for keys in single_key(model, core, "rater")
    ]
    if 1 < len(profile.table.parts) == len(profile.table.body):
        found += [(core, {profile.table.width: "rater"}) for core, _keys in found[:1]]
    for keys in likeliest(model, keyed, {"rater"}, "subject")[:2]:
        found += [(core, keys) for core in blocks(model, frozenset(keys), "subject")[:1]]
    for place, (core, keys) in enumerate(found):
        if len(core) > 1 or is_told:
            yield (plain := Sketch("ratings", core, keys, "rows"))
            yield from divided(profile, plain, "subject") if not place or keys != found[0][1] else ()
