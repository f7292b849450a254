"""Headers that name a variable or an occasion as well as a rater or a subject."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal

from pycore.reading import weights
from pycore.reading.design import Column
from pycore.reading.evidence import agreement
from pycore.reading.evidence.stock import are_slots
from pycore.reading.hints import tokens, words_of
from pycore.reading.labels.spelling import fold
from pycore.reading.load.grid import Mask
from pycore.reading.options import Grouping
from pycore.reading.profile import Profile
from pycore.reading.sketch import Sketch
from pycore.reading.vocabulary import DERIVED

#: More columns than this are subjects.
WIDEST = 5_000
_CUTS = (-1, 1, -2, 2, -3, 3)
_JOINERS = " _.-:/|()[]"
_NUMBER = re.compile(r"\d+")
_BRACKETED = re.compile(r"(.+?)\s*\[(.+)\]|(.+) - (.+)")

#: Each column's name in two parts.
Halves = Mapping[int, tuple[str, str]]


def divided(profile: Profile, plain: Sketch, kind: Literal["rater", "subject"]) -> Iterator[Sketch]:
    """The sketch with its headers read in each way that their pattern allows."""
    empty = [at for at in profile.columns if not profile.sample.filled[at] and at not in profile.chosen]
    columns = sorted(at for at in (*profile.free, *empty) if at not in plain.keys and profile.names[at])
    if not 2 <= len(columns) <= WIDEST:
        return
    table = profile.table
    if stacked := {at: (table.upper_names[at], table.names[at]) for at in columns if table.upper_names[at]}:
        for sketch in _both_ways(profile, plain, stacked, kind):
            yield from _with_occasions(profile, sketch._replace(grouping="header_rows"))
        return
    names = {at: profile.names[at] for at in columns}
    for sketch in _both_ways(profile, plain, _repeated(names) or halved(names), kind):
        yield from _with_occasions(profile, sketch)
    marked = {at: halves for at in columns if (halves := without_occasion(names[at]))}
    if len({occasion for _rest, occasion in marked.values()}) > 1:
        rests = {at: rest for at, (rest, _occasion) in marked.items()}
        parts = {at: Column("", "rating", **{kind: rest}) for at, rest in rests.items()}
        for sketch in [*_both_ways(profile, plain, halved(rests), kind)] or [
            _sketch(profile, plain, parts, "none")
        ]:
            parts = {at: part._replace(occasion=marked[at][1]) for at, part in sketch.parts.items()}
            if sketch.core:
                yield sketch._replace(parts=parts)


def _with_occasions(profile: Profile, sketch: Sketch) -> Iterator[Sketch]:
    yield sketch
    parts = {at: part._replace(variable="", occasion=part.variable) for at, part in sketch.parts.items()}
    rated = {at: sketch.parts[at] for at in sketch.core}
    if sketch.named("variable") and with_slots_joined(profile, rated) == rated:
        yield sketch._replace(parts=parts)


def _both_ways(profile: Profile, plain: Sketch, halves: Halves, kind: str) -> Iterator[Sketch]:
    groupings: tuple[Grouping, ...] = ("variable_rater", "rater_variable")
    for side, grouping in enumerate(groupings):
        spelling: dict[str, str] = {}
        parts = {
            at: Column(
                "", "rating", variable=spelling.setdefault(fold(it[side]), it[side]), **{kind: it[1 - side]}
            )
            for at, it in halves.items()
        }
        sketch = _sketch(profile, plain, parts, grouping)
        has_reference = sketch.core and any(part.role == "reference" for part in sketch.parts.values())
        if has_reference or any(len(group) > 1 for group in sketch.groups("variable")):
            yield sketch


def _sketch(profile: Profile, plain: Sketch, parts: dict[int, Column], grouping: Grouping) -> Sketch:
    """Without each variable's consensus or notes, and each rater's name, confidence or time."""
    groups = plain._replace(core=tuple(parts), parts=parts).groups("variable")
    for group in groups:
        is_empty = not profile.sample.filled[group].any()
        is_aside = is_empty or _is_aside(profile, parts[group[0]].variable, group, len(groups))
        for at in {*group} - {*profile.chosen}:
            sure = words_of(parts[at].rater).sure
            if is_aside or sure in ("aside", *DERIVED):
                parts[at] = parts[at]._replace(
                    role="reference" if sure == "reference" and not is_aside else "ignored"
                )
    core = tuple(at for at, part in parts.items() if part.role == "rating")
    if len({parts[at].variable for at in core}) == 1:
        parts = {at: part._replace(variable="") for at, part in parts.items()}
    return plain._replace(core=core, parts=parts, grouping=grouping)


def _is_aside(profile: Profile, name: str, group: list[int], variables: int) -> bool:
    """A larger codebook may well have a variable called "time", on which its coders agree."""
    words = words_of(name)
    is_sure = words.sure in ("aside", "rater", "person", "id")
    if not is_sure and not (words.hints == {"aside"} and len(tokens(name)) == 1):
        return False
    return (is_sure and variables < 3) or agreement.evidence(
        agreement.among(profile.sample, group)
    ) < weights.CLOSE / 2


def halved(names: Mapping[int, str]) -> Halves:
    """The way of cutting the names in two that leaves most of them sharing both parts with others."""
    cuts = {at: _cuts(name) for at, name in names.items()}
    ways = [{at: _cut(names[at], it[cut]) for at, it in cuts.items() if len(it) > abs(cut)} for cut in _CUTS]
    brackets = {at: match for at, name in names.items() if (match := _BRACKETED.fullmatch(name))}
    ways.insert(0, {at: (it[1] or it[3], it[2] or it[4]) for at, it in brackets.items()})
    best: Halves = {}
    best_merit = (0, False, False)
    for halves in (_with_bare(it, names) for it in ways):
        heads, tails = (Counter(fold(it[side]) for it in halves.values()) for side in (0, 1))
        crossed = {at: it for at, it in halves.items() if heads[fold(it[0])] > 1 and tails[fold(it[1])] > 1}
        known = [{fold(it[side]) for it in crossed.values()} for side in (0, 1)]
        if min(map(len, known)) < 2:
            continue
        # "tone_rater_1" is cut before "rater", which would otherwise end every variable's name.
        endings = {fold(last[0]) for head, _tail in crossed.values() for last in tokens(head)[-1:]}
        at_joiners = all(len("".join(it)) < len(names[at]) for at, it in crossed.items())
        merit = (len(crossed), len(endings) > 1 or not "".join(endings).isalpha(), at_joiners)
        if merit > best_merit:
            # pandas numbers the repeats of a name but not its first use.
            unnumbered = {at: (name, "0") for at, name in names.items() if fold(name) in known[0]}
            kin = {at: it for at, it in halves.items() if fold(it[0]) in known[0] or fold(it[1]) in known[1]}
            best, best_merit = dict(sorted((kin | unnumbered).items())), merit
    return best


def _with_bare(halves: Halves, names: Mapping[int, str]) -> Halves:
    """The first rater's columns may bear only the variables' names, as "tone" does beside "tone_gpt"."""
    for side in (0, 1):
        others = {it[side] for it in halves.values()}
        bare = {
            at: name
            for at, name in names.items()
            if name in others and not words_of(name).hints & {"rater", "given_name", "id", "subject"}
        }
        if len(bare) > 1:
            return {**halves, **{at: ("0", it) if side else (it, "0") for at, it in bare.items()}}
    return halves


def _cuts(name: str) -> list[int]:
    """Where a name's words start. "Rater 1", "R1" and "t1" are one word."""
    found = tokens(name)
    whole = [
        after.start()
        for before, after in pairwise(found)
        if not (
            _is_index(after[0])
            and words_of(f"{before[0]}1").hints & {"rater", "occasion", "subject", "question"}
            and not before[0].isdigit()
        )
    ]
    return [0, *whole]


def _is_index(word: str) -> bool:
    return word.isdigit() or len(word) == 1


def _cut(name: str, place: int) -> tuple[str, str]:
    return name[:place].strip(_JOINERS), name[place:].strip(_JOINERS)


def _repeated(names: Mapping[int, str]) -> Halves:
    """Where the header only repeats the variables' names, or the raters', the other part is a count."""
    times = Counter(names.values())
    seen: Counter[str] = Counter()
    halves = {}
    for at, name in names.items():
        if times[name] > 1 and words_of(name).sure not in ("id", "subject"):
            seen[name] += 1
            halves[at] = name, str(seen[name])
    return halves if len(seen) > 1 and 2 * len(halves) > len(names) else {}


def is_occasion(name: str) -> bool:
    """Whether a name is one word for an occasion, perhaps with its number."""
    return len(_cuts(name)) == 1 and "occasion" in words_of(name).hints


def are_occasions(profile: Profile, columns: Sequence[int]) -> bool:
    """Whether columns are headed like "Trial 1" and "Trial 2"."""
    return len({profile.names[at] for at in columns if is_occasion(profile.names[at])}) == len(columns) > 1


def without_occasion(name: str) -> tuple[str, str] | None:
    """The rest of a name such as "Anna_t1" or "Round 2 tone Ben", and its occasion."""
    cuts = _cuts(name)
    for start, end in pairwise([*cuts, len(name)]) if len(cuts) > 1 else ():
        word = name[start:end].strip(_JOINERS)
        if is_occasion(word):
            return (name[:start] + name[end:]).strip(_JOINERS), word
    return None


def with_slots_joined(profile: Profile, parts: dict[int, Column]) -> dict[int, Column]:
    """Numbered variables, as "Code 1" and "Code 2" are, may be places for one variable's several labels."""
    series: dict[str, dict[tuple[str, ...], list[int]]] = {}
    for at, part in parts.items():
        if _NUMBER.search(part.variable):
            whose = series.setdefault(_NUMBER.sub("", part.variable).strip(_JOINERS), {})
            whose.setdefault((part.subject, part.rater, part.occasion), []).append(at)
    for name, whose in series.items():
        if are_slots(profile.sample, list(whose.values())):
            columns = [at for own in whose.values() for at in own]
            variable = name if len(columns) < len(parts) else ""
            parts = parts | {at: parts[at]._replace(variable=variable) for at in columns}
    return parts


def with_partners(
    profile: Profile, sketch: Sketch, role: Literal["rater", "subject"], may_name: Mask
) -> Sketch | None:
    """Numbered ratings, each of the subject or by the rater that stands in another column of that number."""
    numbers = {at: found[-1] for at in profile.columns if (found := _NUMBER.findall(profile.names[at]))}
    rated = [at for at in sketch.core if at in numbers]
    wanted = {numbers[at] for at in rated}
    series: dict[str, list[int]] = {}
    for at, number in numbers.items():
        if may_name[at] and number in wanted and at not in sketch.core and at not in profile.chosen:
            series.setdefault(profile.stems[at], []).append(at)
    complete = [columns for columns in series.values() if len(columns) == len(wanted) > 1]
    if not complete:
        return None
    partners = max(complete, key=lambda columns: profile.sample.variety[columns].sum())
    parts = {at: Column("", role, **{role: numbers[at]}) for at in partners}
    for at in rated:
        variable = _NUMBER.sub("", profile.names[at]).strip(_JOINERS) if len(rated) > len(wanted) else ""
        parts[at] = Column("", "rating", variable=variable, **{role: numbers[at]})
    return sketch._replace(core=tuple(rated), parts=parts)
