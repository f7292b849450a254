"""A clear winner is used. Close rivals that give different results become a question."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.reading import questions, weights
from pycore.reading.candidates import Candidate
from pycore.reading.evidence.tallies import totals_scatter
from pycore.reading.layouts import sketches
from pycore.reading.model import Model
from pycore.reading.options import ColumnRole, ReadingOptions
from pycore.reading.profile import Profile
from pycore.reading.questions import FACETS, Facet
from pycore.reading.results import Note, Question
from pycore.reading.table import FramedTable

_MOST_CHOICES = 5


class Verdict(NamedTuple):
    table: FramedTable
    #: None where nothing can be read.
    best: Candidate | None
    #: Those that come close to it, itself included.
    close: Sequence[Candidate] = ()
    problem: InputError | None = None
    about_columns: Question | None = None
    notes: Sequence[Note] = ()


def candidates(tables: Sequence[tuple[FramedTable, float]], options: ReadingOptions) -> list[Candidate]:
    """Best first. What the user has set, the format aside, removes candidates."""
    found = []
    for table, frame_odds in tables:
        if len(table.body) and (profile := Profile(table, options)).free:
            model = Model(profile)
            allowed = [it for sketch in sketches(model) if (it := Candidate(model, sketch)).obeys()]
            scores = [model.score(it.sketch) for it in allowed]
            # A header's words have had their say in the frame's odds, so each frame's best starts from those.
            level = max([-weights.SETTLED, *scores])
            for candidate, score in zip(allowed, scores, strict=True):
                candidate.score = frame_odds + score - level
            found += allowed
    return sorted(found, key=lambda it: -it.score)


def choose(tables: Sequence[tuple[FramedTable, float]], options: ReadingOptions) -> Verdict:
    everything = candidates(tables, options)
    ranked = [it for it in everything if options.format in (it.sketch.format, "auto")]
    ranked = [it for it in ranked if it.score > -math.inf] or ranked[: options.format != "auto"]
    if not ranked:
        other = next(iter(everything), None)
        table = other.table if other else tables[0][0]
        return Verdict(table, other, problem=questions.nothing_fits(other, table, options))
    near = [it for it in ranked if it.score >= ranked[0].score - weights.NEAR]
    near = [it for it in near if it.has_raters] or near[:1]
    best = near[0]
    close = [it for it in near if it.score >= best.score - weights.CLOSE]
    if _is_misfit(best, everything[0]):
        return Verdict(best.table, best, close, questions.misfit(best, everything[0]))
    if _is_never_assumed(best):
        close += [it for it in ranked if _is_plainer(it, best)][:1]
    notes = []
    for facet in FACETS:
        if choices := _choices(facet, close):
            return Verdict(best.table, best, close, Question(facet.message, choices))
        if facet.is_noted and (choices := _choices(facet, near)):
            notes.append(Note("doubt", facet.message, choices[1:]))
        near = [it for it in near if facet.key(it) == facet.key(best)]
    alternatives = _other_columns(best, close)[:_MOST_CHOICES]
    if alternatives:
        return Verdict(best.table, best, close, about_columns=questions.about_columns(best, alternatives))
    return Verdict(best.table, best, close, notes=[*notes, *questions.column_notes(best)])


def _choices(facet: Facet, ranked: Sequence[Candidate]) -> tuple[Choice, ...]:
    firsts: dict[Hashable, Candidate] = {}
    for candidate in ranked:
        firsts.setdefault(facet.key(candidate), candidate)
    rivals = list(firsts.values())[:_MOST_CHOICES]
    return tuple(facet.choice(it, rivals) for it in rivals) if len(rivals) > 1 else ()


def _is_misfit(best: Candidate, likeliest: Candidate) -> bool:
    """The user insists on ratings by naming their direction, and on counts by accepting their totals."""
    options = best.options
    if likeliest.score - best.score <= weights.MISFIT or options.format in ("auto", "crosstab"):
        return False
    if options.format == "counts":
        return _is_uneven(best)
    return options.raters_in == "auto" if options.format == "ratings" else not options.columns


def _is_never_assumed(best: Candidate) -> bool:
    if best.sketch.run:
        return not best.options.columns_per_variable
    is_unnamed = (
        best.sketch.format == "crosstab"
        and best.model.score(best.sketch) < weights.NAMED_CROSS_TABLE - weights.CLOSE
    )
    return best.options.format == "auto" and (is_unnamed or _is_uneven(best))


def _is_uneven(best: Candidate) -> bool:
    if best.sketch.format != "counts" or best.options.allow_uneven:
        return False
    numbers = best.profile.sample.number[:, best.sketch.core]
    return totals_scatter(numbers if best.sketch.raters_in == "columns" else numbers.T)


def _is_plainer(rival: Candidate, best: Candidate) -> bool:
    """Whether a rival lacks what is never assumed of the best."""
    is_same_format = rival.sketch.format == best.sketch.format
    return rival.table is best.table and not rival.sketch.run and is_same_format == bool(best.sketch.run)


def _other_columns(best: Candidate, close: Sequence[Candidate]) -> list[Mapping[int, ColumnRole]]:
    """The roles in the best reading and in its rivals, if they differ in the columns that hold ratings."""
    if best.sketch.format == "long":
        return []  # one variable more or less changes no other's result
    found: dict[Hashable, Mapping[int, ColumnRole]] = {}
    for roles in (*(it.roles for it in close), *_changed_roles(best)):
        found.setdefault(frozenset(it for it in roles.items() if it[1] in ("rating", "reference")), roles)
    rated = {frozenset(at for at, role in roles.items() if role == "rating") for roles in found.values()}
    return list(found.values()) if len(rated) > 1 else []


def _changed_roles(best: Candidate) -> Iterator[Mapping[int, ColumnRole]]:
    doubts: dict[int, list[ColumnRole]] = {}
    rated = {*best.having("rating")}
    for at, odds in best.odds.items():
        lead = odds["rating"] - max(odds["ignored"], odds["reference"])
        # Without one of two raters there is no result, unless it is a reference.
        is_needed = at in rated and len(rated) <= 2 - best.profile.hints_at("reference", "verdict")[at]
        if abs(lead) <= weights.CLOSE and not is_needed:
            roles = sorted(odds, key=odds.__getitem__, reverse=True)
            doubts[at] = [
                role for role in roles if role != "reference" or odds[roles[0]] - odds[role] <= weights.NEAR
            ]
    if len(doubts) == 1:
        yield from ({**best.roles, at: role} for at, roles in doubts.items() for role in roles)
        return
    # All of them, none of them, all but one, and only one.
    some = list(doubts)[:_MOST_CHOICES]
    for kept in ({*doubts}, set(), *({*doubts} - {at} for at in some), *({at} for at in some)):
        yield {**best.roles, **{at: "rating" if at in kept else "ignored" for at in doubts}}
