"""A row for each subject, and a column for each rater."""

from collections.abc import Iterator

from pycore.reading import weights
from pycore.reading.design import Column
from pycore.reading.evidence.columns import shared_labels
from pycore.reading.hints import common_hints
from pycore.reading.layouts.blocks import blocks
from pycore.reading.layouts.headers import divided
from pycore.reading.layouts.keys import frequency_column, likeliest, single_key
from pycore.reading.layouts.sketch import KeyRoles, Sketch
from pycore.reading.model import Model

_LONGEST_RUN, _MOST_COLUMNS_IN_RUNS, _FEWEST_ROWS = 8, 400, 8


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    for place, core in enumerate(blocks(model, frozenset(), "rater")):
        frequency = frequency_column(profile, list(core))
        for keys in single_key(model, core, "subject") if frequency is None else [{frequency: "frequency"}]:
            plain = Sketch("ratings", core, keys)
            yield plain
            if not place:
                yield from divided(profile, plain, "rater")
                yield from _in_runs(model, plain)
    found: dict[frozenset[int], list[Sketch]] = {}
    for keys in likeliest(model, keyed, lambda roles: "subject" in roles and "rater" not in roles):
        if (columns := frozenset(keys)) not in found:
            found[columns] = [Sketch("ratings", core, keys) for core in blocks(model, columns, "rater")[:1]]
            found[columns] += [it for plain in found[columns] for it in divided(profile, plain, "rater")]
        yield from (sketch._replace(keys=keys) for sketch in found[columns])


def _in_runs(model: Model, plain: Sketch) -> Iterator[Sketch]:
    """Without a pattern in the header, each few columns may still be one variable."""
    profile = model.profile
    columns = [at for at in profile.free if at not in plain.keys and profile.naming[at] < weights.NAMES_ROWS]
    sizes = [size for size in range(2, min(_LONGEST_RUN, len(columns) // 2) + 1) if len(columns) % size == 0]
    if told := profile.options.columns_per_variable:
        sizes = [told]
        columns = [
            at
            for at in profile.columns
            if at not in plain.keys and profile.chosen.get(at, "rating") == "rating"
        ]
        columns = columns[len(columns) % told == 1 and columns[0] not in profile.chosen :]
    elif len(columns) > _MOST_COLUMNS_IN_RUNS or "rater" in common_hints(
        [profile.names[at] for at in columns]
    ):
        return
    else:
        sizes = [
            it
            for it in sizes
            if all(_share_labels(model, columns[at : at + it]) for at in range(0, len(columns), it))
        ]
    for size in sizes if columns else ():
        parts = {
            at: Column(
                "",
                "rating",
                rater=profile.names[at] or str(place % size + 1),
                variable=str(place // size + 1),
            )
            for place, at in enumerate(columns)
        }
        yield plain._replace(core=tuple(columns), parts=parts, run=size)


def _share_labels(model: Model, columns: list[int]) -> bool:
    return len(model.sample) >= _FEWEST_ROWS and bool(
        (shared_labels(model.sample, columns)[columns] > 0).all()
    )
