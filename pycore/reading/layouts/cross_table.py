"""One rater's categories down the side, and the other's along the top."""

from collections.abc import Iterator

from pycore.reading.layouts.counts import tallied
from pycore.reading.model import Model
from pycore.reading.sketch import KeyRoles, Sketch


def propose(model: Model, _keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    core = tallied(profile, {})
    if len(core) > 1 and (len(profile.table.body) <= len(core) + 2 or profile.options.format == "crosstab"):
        told = [at for at, role in profile.chosen.items() if role == "subject"]
        side = told or [
            at for at in profile.columns if at < core[0] and profile.unique[at] and at not in profile.chosen
        ]
        yield Sketch("crosstab", core, dict.fromkeys(side[-1:], "subject"))
