"""A row for each subject, and a column for each rater."""

from collections.abc import Iterator

from pycore.reading import weights
from pycore.reading.design import Column
from pycore.reading.evidence.stock import shared_labels
from pycore.reading.hints import common_hints
from pycore.reading.layouts.blocks import blocks
from pycore.reading.layouts.headers import WIDEST, are_occasions, divided, with_partners
from pycore.reading.layouts.keys import enumerated, frequency_column, likeliest, single_key, told_keys
from pycore.reading.model import Model
from pycore.reading.sketch import KeyRoles, Sketch

_LONGEST_RUN, _RUNS_TRIED = 8, 3


def propose(model: Model, keyed: list[KeyRoles]) -> Iterator[Sketch]:
    profile = model.profile
    if len(profile.free) > max(WIDEST, len(profile.table.body)) and profile.options.raters_in != "columns":
        return
    in_parts = likeliest(model, keyed, {"subject"}, "rater")
    for place, core in enumerate(blocks(model, frozenset(), "rater")):
        frequency = frequency_column(profile, list(core))
        counted: list[KeyRoles] = [] if frequency is None else [{frequency: "frequency"}]
        for keys in counted or single_key(model, core, "subject"):
            plain = Sketch("ratings", core, keys)
            if frequency is not None:
                crossed = model.keys.crossing(enumerated(profile, core, frequency))
                plain = plain._replace(crossed_facts=max(crossed, 0))
            if _names_each_row(model, plain):
                # Columns that cross by design, such as a model and a prompt, are then mere facts.
                facts = [model.keys.crossing(it) for it in in_parts if {*core}.isdisjoint(it)]
                plain = plain._replace(crossed_facts=max([0, *facts]))
                in_parts = [it for it in in_parts if _has_named_levels(model, it)]
            names_raters = profile.says("rater") & ~model.beside(core, "rater").holds_labels
            is_label = not profile.says("rater")[list(core)].any()
            whose = [at for at in profile.free if names_raters[at] and at not in keys]
            if whose and is_label and len(core) == 1 and keys and model.has_reference:
                # Each subject stands once, to be compared with the reference.
                yield Sketch("long", core, {**keys, whose[0]: "rater"})
                continue
            yield (is_label and with_partners(profile, plain, "rater", names_raters)) or plain
            if not place:
                yield from divided(profile, plain, "rater")
                yield from _in_runs(model, plain)
                yield from _as_occasions(model, plain)
    found: dict[frozenset[int], list[Sketch]] = {}
    for keys in in_parts:
        if (columns := frozenset(keys)) not in found:
            found[columns] = [Sketch("ratings", core, keys) for core in blocks(model, columns, "rater")[:1]]
            found[columns] += [it for plain in found[columns] for it in divided(profile, plain, "rater")]
        # One column of ratings beside keys is a long table.
        yield from (sketch._replace(keys=keys) for sketch in found[columns] if len(sketch.core) > 1)


def _names_each_row(model: Model, plain: Sketch) -> bool:
    """Whether a column gives each row a name of its own, and not just a number."""
    profile = model.profile
    if [*plain.keys.values()] != ["subject"] or len(profile.table.parts) > 1 or told_keys(profile):
        return False
    (at,) = plain.keys
    is_name = profile.words[at].sure == "subject" or (
        at == profile.columns[0] and not model.sample.numeric[at]
    )
    return is_name and not model.keys.pairs([at]) and not profile.tool[at]


def _has_named_levels(model: Model, keys: KeyRoles) -> bool:
    return any(
        role in ("variable", "occasion") and model.keys.prior(at, role) > 0 for at, role in keys.items()
    )


def _as_occasions(model: Model, plain: Sketch) -> Iterator[Sketch]:
    """Columns such as "Trial 1" and "Trial 2" are one rater's readings."""
    if are_occasions(model.profile, plain.core):
        names = model.profile.names
        yield plain._replace(parts={at: Column("", "rating", occasion=names[at]) for at in plain.core})


def _in_runs(model: Model, plain: Sketch) -> Iterator[Sketch]:
    """Without a pattern in the header, each few columns may still be one variable."""
    profile, sample = model.profile, model.sample
    if told := profile.options.columns_per_variable:
        columns = [
            at
            for at in profile.columns
            if at not in plain.keys and profile.chosen.get(at, "rating") == "rating"
        ]
        has_spare_first = len(columns) % told == 1 and columns[0] not in profile.chosen
        yield from [_runs_of(model, plain, columns[has_spare_first:], told)] if len(columns) > 1 else []
        return
    columns = [at for at in profile.free if at not in plain.keys and profile.naming[at] < weights.NAMES_ROWS]
    if len(sample) < weights.SHORT_SCALE or common_hints([profile.names[at] for at in plain.core]) & {
        "rater",
        "given_name",
    }:
        return
    least = (
        weights.SAME_CODES
        if sample.variety[columns].max(initial=0) <= weights.SHORT_SCALE
        else weights.SAME_SCALE
    )
    for size in range(2, min(_LONGEST_RUN, len(columns) // 2) + 1):
        runs = (
            columns[start : start + size] for start in range(0, min(len(columns), _RUNS_TRIED * size), size)
        )
        if len(columns) % size == 0 and all((shared_labels(sample, run)[run] >= least).all() for run in runs):
            yield _runs_of(model, plain, columns, size)


def _runs_of(model: Model, plain: Sketch, columns: list[int], size: int) -> Sketch:
    parts = {}
    for place, at in enumerate(columns):
        run, number = divmod(place, size)
        parts[at] = Column(
            "", "rating", rater=model.profile.names[at] or str(number + 1), variable=str(run + 1)
        )
    return plain._replace(core=tuple(columns), parts=parts, run=size)
