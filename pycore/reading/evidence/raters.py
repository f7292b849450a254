"""Each column's role in a table whose columns of ratings are its raters, or its subjects."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading import weights
from pycore.reading.evidence import agreement, formulas, stock
from pycore.reading.evidence.roles import Roles
from pycore.reading.hints import Words
from pycore.reading.load.grid import Mask
from pycore.reading.profile import Profile
from pycore.reading.sample import Sample
from pycore.reading.vocabulary import DERIVED, NO_RATINGS

Kind = Literal["rater", "subject"]
#: The hints that a header of each kind has, and those that it does not have.
OWN = {"rater": {"rater", "given_name"}, "subject": {"subject", "question"}}
FOREIGN = {"rater": NO_RATINGS | {"subject", "noun"}, "subject": NO_RATINGS | {"rater", "person"}}
_EDGE_COLUMNS, _LAST_COLUMNS = 30, 6


def among_raters(profile: Profile, core: Sequence[int]) -> Roles:
    sample = profile.sample
    labels = stock.shared_labels(sample, core)
    states = _conduct(sample, core, [at for at in profile.free if labels[at] > weights.OTHER_LABELS])
    # A dissenter is not expected to follow the others.
    dissents = stock.dissenting(sample, core)
    labels[dissents], states[dissents] = weights.SAME_NUMBERS, (1, 1, 1, 0)
    as_fact = np.log(states @ weights.FACT_CONDUCT)
    as_rater, as_agreeing = np.log(states @ weights.RATER_CONDUCT) - as_fact, np.log(states[:, 0]) - as_fact
    named, settled = _by_header(profile, core, "rater")
    # "Site" or "Post" over a column that plainly agrees with the raters may be somebody's name.
    settled &= profile.says(*DERIVED) | (states[:, 0] < np.exp(weights.CLOSE) * states[:, 1])
    # "Student" or "Patient" over the raters' few labels names no subjects, but somebody who rates.
    is_self = (
        profile.says("subject") & (labels >= weights.SAME_CODES) & (profile.naming == 0) & ~profile.scattered
    )
    named[is_self], settled[is_self] = 0, False
    formula, majority = _formulas(profile, core, named)
    derived = weights.COMPUTED + labels + np.maximum(formula, majority + as_agreeing)
    ignored = np.logaddexp(profile.naming, np.where(formula + majority > 0, derived, -np.inf))
    between = _between(sample, core) & ((labels > weights.OTHER_LABELS) | (sample.variety > 1))
    rating = labels + as_rater + named + weights.BETWEEN_RATERS * between - ignored
    reference = labels + as_agreeing + weights.REFERENCE * ~profile.hints_at("reference") - ignored
    reference += weights.ONE_WORD_AGAINST * profile.hints_at("trait", "aside", "subject")
    holds_labels, is_computed = labels >= weights.SAME_SCALE, formula > -weights.COMPUTED
    # Its values never remove a column that holds the raters' labels. At worst the user is asked.
    are_ranks = profile.unique[core].all() and (sample.number[:, core] <= len(profile.table.body)).all()
    kept = holds_labels & ~is_computed & ((profile.naming < weights.CLOSE) | are_ranks)
    rating = np.where(kept, np.maximum(rating, np.maximum(reference, 0) - weights.CLOSE / 2), rating)
    rating[settled], reference[settled] = -weights.SETTLED, -np.inf
    reference[settled & holds_labels & profile.says("reference")] = weights.SETTLED
    return Roles(rating, reference, holds_labels, is_computed)


def among_subjects(profile: Profile, core: Sequence[int]) -> Roles:
    sample = profile.sample
    labels, between = stock.shared_labels(sample, core), _between(sample, core)
    # A few raters may all give one subject a label that no other has.
    is_rare = (
        (labels < 0)
        & ((sample.variety == 1) | (sample.filled <= 2))
        & (sample.numeric == stock.is_numeric(sample, core))
    )
    labels[is_rare] = weights.SAME_SCALE * between[is_rare]
    named, settled = _by_header(profile, core, "subject")
    formula, _majority = _formulas(profile, core, named)
    is_computed = formula > -weights.COMPUTED
    rating = labels + named + weights.BETWEEN_RATERS * between - profile.naming
    rating[settled | is_computed] = -weights.SETTLED
    return Roles(rating, np.full(len(rating), -np.inf), labels >= weights.SAME_SCALE, is_computed)


def _between(sample: Sample, core: Sequence[int]) -> Mask:
    places = np.arange(len(sample.filled))
    return np.asarray(
        (places > min(core)) & (places < max(core)) & (sample.numeric == stock.is_numeric(sample, core))
    )


def _by_header(profile: Profile, core: Sequence[int], kind: Kind) -> tuple[Floats, Mask]:
    """The log-odds that each header belongs among the core's, and whether it rules its column out."""
    own, foreign = OWN[kind], FOREIGN[kind]
    stems = Counter(profile.stems[at] for at in core)
    in_series = sum(size for name, size in stems.items() if size > 1 and "#" in name)
    worded = int(profile.hints_at(*own - {"given_name"})[core].sum())
    given = int(profile.hints_at("given_name")[core].sum())
    initials = sum(_are_initials(profile.names[at]) for at in core)

    @cache
    def judge(words: Words, stem: str, are_initials: bool, in_core: bool) -> tuple[float, bool]:
        others, is_own, is_foreign = len(core) - in_core, bool(words.hints & own), bool(words.hints & foreign)
        if stem and stems[stem] > in_core and (is_own or not is_foreign or worded < 2):
            return weights.IN_SERIES, False
        if are_initials and initials > in_core:
            return weights.NAMED_AS_RATER, False
        if words.sure in foreign:
            return 2 * weights.OUTSIDER, True
        if is_own:
            return weights.NAMED_AS_RATER, False
        if kind == "rater" and words.hints & {"label", "person"} and not (is_foreign or words.sure):
            return weights.NAMED_AS_RATER / 2, False
        odds = weights.ONE_WORD_AGAINST * is_foreign
        is_unnamed = not stem and profile.table.has_header and len(stems) > 2
        if 2 * max(worded, in_series) > max(others, 2) or is_unnamed:
            return odds + (weights.OUTSIDER if kind == "rater" else weights.NO_QUESTION), False
        return odds + weights.AMONG_GIVEN_NAMES * (given == others > 1), False

    inside = set(core)
    headers = enumerate(zip(profile.words, profile.stems, profile.names, strict=True))
    judged = [judge(words, stem, _are_initials(name), at in inside) for at, (words, stem, name) in headers]
    return np.array([odds for odds, _out in judged], float), np.array([out for _odds, out in judged])


def _are_initials(name: str) -> bool:
    return 0 < len(name) <= 3 and name.isalpha() and name.isupper() and name != "ID"


def _conduct(sample: Sample, core: Sequence[int], columns: list[int]) -> Floats:
    """The likelihoods that each column follows the core, is unrelated, is reversed and is constant."""
    # Somebody who rates only a few hard subjects is no measure for the others.
    fullest = sample.filled[core].max()
    partners = agreement.some([at for at in core if 2 * sample.filled[at] > fullest] or core)
    judged = sorted({*columns[:_EDGE_COLUMNS], *columns[-_EDGE_COLUMNS:], *partners})
    found = agreement.of_pairs(sample, [(at, partner) for at in judged for partner in partners])
    varies = sample.variety > 1
    pairs = found.pairs.reshape(len(judged), -1) * (np.array(judged)[:, None] != partners)
    pairs *= varies[judged, None] & varies[partners]
    agreed, size = (found.kappa.reshape(pairs.shape) * pairs).sum(axis=1), pairs.sum(axis=1)
    # The level that the partners reach among themselves, without the column in question.
    is_partner = np.isin(judged, partners)
    agreed_among, size_among = (it[is_partner].sum() - 2 * is_partner * it for it in (agreed, size))
    level = np.clip(agreed_among / np.maximum(size_among, 1), 0, 1) * (size_among > 0)
    seen = agreed / np.maximum(size, 1)
    noise = (1 + np.maximum(np.count_nonzero(pairs, axis=1) - 1, 0) * level) / np.maximum(size, 1)
    spread = noise + (weights.SKILL_SPREAD * level) ** 2
    normal = [
        np.exp(-np.minimum((seen - mean) ** 2 / variance / 2, 50)) / np.sqrt(variance)
        for mean, variance in ((level, spread), (0, noise), (-level, spread))
    ]
    states = np.ones((len(sample.filled), 4))
    states[judged] = np.column_stack([*normal, 0 * level])
    states[~varies & (sample.filled > 2) & varies[partners].any()] = (1e-9, 1e-9, 1e-9, 1)
    return states


def _formulas(profile: Profile, core: Sequence[int], named: Floats) -> tuple[Floats, Floats]:
    """The evidence that each of the last columns is computed from those before it, or is their majority."""
    formula, majority = np.zeros(len(named)), np.zeros(len(named))
    for at in profile.free[-_LAST_COLUMNS:]:
        sources = [source for source in core if source < at and formula[source] <= -weights.COMPUTED]
        if len(sources) > 1 and named[at] < weights.IN_SERIES:
            formula[at] = formulas.arithmetic(profile.sample, at, sources)
            is_last = at >= max(core) and 2 * profile.sample.filled[at] > len(profile.sample)
            majority[at] = formulas.majority(profile.sample, at, sources) if is_last else 0
    return formula, majority
