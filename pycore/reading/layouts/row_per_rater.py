"""A row for each rater, and a column for each subject, as forms export them."""

from collections.abc import Iterator

from pycore.reading.layouts.blocks import blocks
from pycore.reading.layouts.headers import divided
from pycore.reading.layouts.keys import likeliest, single_key
from pycore.reading.layouts.sketch import KeyRoles, Sketch
from pycore.reading.load.limits import LIMITS
from pycore.reading.model import Model


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    if len(profile.table.body) > LIMITS.raters and profile.options.raters_in != "rows":
        return
    plain = [
        Sketch("ratings", core, keys, "rows")
        for core in blocks(model, frozenset(), "subject")
        for keys in single_key(model, core, "rater")
    ]
    for keys in likeliest(model, keyed, lambda roles: "rater" in roles and "subject" not in roles)[:2]:
        plain += [
            Sketch("ratings", core, keys, "rows") for core in blocks(model, frozenset(keys), "subject")[:1]
        ]
    for sketch in plain:
        yield sketch
        yield from divided(profile, sketch, "subject")
