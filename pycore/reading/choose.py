"""A clear winner is used. Close rivals that give different results become a question."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message
from pycore.reading import explain, questions, weights
from pycore.reading.candidates import Candidate
from pycore.reading.evidence.tallies import totals_scatter
from pycore.reading.layouts import sketches
from pycore.reading.model import Model
from pycore.reading.options import ColumnRole, ReadingOptions
from pycore.reading.profile import Profile
from pycore.reading.results import Note, Question
from pycore.reading.table import Table

_MOST_CHOICES = 5
_COLUMNS_IN_DOUBT = 3


class Verdict(NamedTuple):
    #: None where nothing can be read.
    best: Candidate | None
    #: Those that come close to it, itself included.
    close: Sequence[Candidate] = ()
    problem: InputError | None = None
    notes: Sequence[Note] = ()


class Facet(NamedTuple):
    """One way in which readings can differ."""

    message: Message
    #: Readings with equal keys give the same result, as far as this facet goes.
    key: Callable[[Candidate], Hashable]
    choice: Callable[[Candidate, Sequence[Candidate]], Choice]


def _layout(it: Candidate) -> Hashable:
    return it.sketch.format, it.sketch.raters_in


def _variables(it: Candidate) -> Hashable:
    sketch = it.sketch
    groups = (
        [sketch.groups(field) for field in ("variable", "occasion")] if sketch.format == "ratings" else []
    )
    return tuple(tuple(map(tuple, found)) if len(found) > 1 else () for found in groups)


def _keys(it: Candidate) -> Hashable:
    # Where each row is a subject of its own, it does not matter what names it.
    repeats = it.sketch.format == "long" or it.sketch.having("occasion")
    return tuple(
        (at, role)
        for at, role in it.sketch.keys.items()
        if at < it.table.width and (repeats or role == "variable")
    )


#: The most general first. Only one is asked about at a time.
FACETS = (
    Facet(explain.WHICH_HEADER, lambda it: it.table.parts[0].frame.header, questions.header_choice),
    Facet(explain.WHICH_SHEETS, lambda it: it.sheets_are, questions.sheets_choice),
    Facet(explain.WHICH_LAYOUT, _layout, questions.layout_choice),
    Facet(explain.WHICH_VARIABLES, _variables, questions.variables_choice),
    Facet(
        explain.WHICH_RATERS,
        lambda it: tuple(it.sketch.having("rater")) * (it.sketch.format == "long"),
        questions.rater_choice,
    ),
    Facet(explain.WHICH_KEYS, _keys, questions.keys_choice),
)


def candidates(tables: Sequence[tuple[Table, float]], options: ReadingOptions) -> list[Candidate]:
    """Best first. What the user has set, the format aside, removes candidates."""
    found = []
    for table, frame_odds in tables:
        if len(table.body) and (profile := Profile(table, options)).free:
            model = Model(profile)
            allowed = [it for sketch in sketches(model) if (it := Candidate(model, sketch, 0)).obeys()]
            scores = [model.score(it.sketch) for it in allowed]
            # A header's words have had their say in the frame's odds, so each frame's best starts from those.
            level = max(max(scores, default=0), -weights.SETTLED)
            for candidate, score in zip(allowed, scores, strict=True):
                candidate.score = frame_odds + score - level
            found += allowed
    return sorted(found, key=lambda it: -it.score)


def choose(tables: Sequence[tuple[Table, float]], options: ReadingOptions) -> Verdict:
    everything = candidates(tables, options)
    ranked = [it for it in everything if options.format in (it.sketch.format, "auto")]
    ranked = [it for it in ranked if it.score > -math.inf] or ranked[: options.format != "auto"]
    if not ranked:
        best = next(iter(everything), None)
        return Verdict(best, problem=questions.nothing_fits(best, tables[0][0], options))
    best = ranked[0]
    close = [it for it in ranked if it.score >= best.score - weights.CLOSE and (it is best or it.has_raters)]
    if not best.has_raters and len(close) > 1:
        best, close = close[1], close[1:]
    if _is_misfit(best, everything[0]):
        return Verdict(best, close, questions.misfit(best, everything[0]))
    if _is_never_assumed(best):
        # The likeliest reading that differs is offered beside it.
        rivals = (
            it
            for it in ranked
            if it.table is best.table
            and (_layout(it) == _layout(best)) == bool(best.sketch.run)
            and not it.sketch.run
        )
        close += [next(rivals, best)]
    near = [it for it in ranked if it.score >= best.score - 2 * weights.CLOSE]
    notes = []
    for facet in FACETS:
        if choices := _choices(facet, close):
            return Verdict(best, close, Question(facet.message, choices))
        if facet.message in (explain.WHICH_HEADER, explain.WHICH_VARIABLES) and (
            choices := _choices(facet, near)
        ):
            notes.append(Note("doubt", facet.message, tuple(choices[1:])))
        near = [it for it in near if facet.key(it) == facet.key(best)]
    if len(alternatives := _other_columns(best, close)) > 1:
        return Verdict(best, close, questions.about_columns(best, alternatives[:_MOST_CHOICES]))
    return Verdict(best, close, None, [*notes, *questions.column_notes(best)])


def _choices(facet: Facet, ranked: Sequence[Candidate]) -> list[Choice]:
    firsts: dict[Hashable, Candidate] = {}
    for candidate in ranked:
        firsts.setdefault(facet.key(candidate), candidate)
    rivals = list(firsts.values())[:_MOST_CHOICES]
    return [facet.choice(it, rivals) for it in rivals] if len(rivals) > 1 else []


def _is_misfit(best: Candidate, likeliest: Candidate) -> bool:
    """The user insists on ratings by naming the raters' direction, and on counts by accepting their totals."""
    options = best.options
    insists = {
        "ratings": options.raters_in != "auto",
        "counts": options.allow_uneven or not _totals_scatter(best),
    }
    return likeliest.score - best.score > weights.MISFIT and not insists.get(
        options.format, bool(options.columns) or options.format == "crosstab"
    )


def _is_never_assumed(best: Candidate) -> bool:
    options, sketch = best.options, best.sketch
    if sketch.run:
        return not options.columns_per_variable
    is_uneven = sketch.format == "counts" and not options.allow_uneven and _totals_scatter(best)
    return options.format == "auto" and (sketch.format == "crosstab" or is_uneven)


def _totals_scatter(best: Candidate) -> bool:
    numbers = best.profile.sample.number[:, best.sketch.core]
    return totals_scatter(numbers if best.sketch.raters_in == "columns" else numbers.T)


def _other_columns(best: Candidate, close: Sequence[Candidate]) -> list[Mapping[int, ColumnRole]]:
    """The roles of the best reading and of its rivals, which differ in the columns that hold ratings."""
    if best.sketch.format == "long":
        return []  # one variable more or less changes no other's result
    found: dict[Hashable, Mapping[int, ColumnRole]] = {}
    for roles in (*(it.roles for it in close), *_flips(best)):
        found.setdefault(
            tuple((at, role) for at, role in sorted(roles.items()) if role in ("rating", "reference")), roles
        )
    rated = {tuple(at for at in sorted(roles) if roles[at] == "rating") for roles in found.values()}
    return list(found.values()) if len(rated) > 1 else []


def _flips(best: Candidate) -> Iterator[Mapping[int, ColumnRole]]:
    doubts: dict[int, list[ColumnRole]] = {}
    for at, odds in best.odds.items():
        top, *rest = sorted(odds, key=odds.__getitem__, reverse=True)
        rival = rest[0] if top == "rating" else "rating"
        if odds[top] - odds[rival] <= weights.CLOSE and best.sketch.core != (at,):
            doubts[at] = [
                role for role in rest if role != "reference" or odds[top] - odds[role] <= 2 * weights.CLOSE
            ]
    if len(doubts) == 1:
        yield from ({**best.roles, at: role} for at, roles in doubts.items() for role in roles)
    elif doubts:
        for role in ("rating", "ignored"):
            yield {**best.roles, **dict.fromkeys(doubts, role)}  # type: ignore[arg-type]
        for at in list(doubts)[:_COLUMNS_IN_DOUBT]:
            yield {**best.roles, **dict.fromkeys(doubts, "rating"), at: "ignored"}
        for at in list(doubts)[:_COLUMNS_IN_DOUBT]:
            yield {**best.roles, **dict.fromkeys(doubts, "ignored"), at: "rating"}
