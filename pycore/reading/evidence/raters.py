"""Each column's role in a table whose columns of ratings are its raters, or its subjects."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading import weights
from pycore.reading.evidence import agreement, formulas, stock
from pycore.reading.evidence.keys import is_planned
from pycore.reading.evidence.roles import Roles
from pycore.reading.hints import Words
from pycore.reading.load.grid import Mask
from pycore.reading.load.packed import gathers
from pycore.reading.profile import Profile
from pycore.reading.sample import Sample
from pycore.reading.vocabulary import DERIVED, NO_RATINGS

Kind = Literal["rater", "subject"]
#: The hints that a header of each kind has, and those that it does not have.
OWN = {"rater": {"rater", "given_name"}, "subject": {"subject", "question"}}
FOREIGN = {"rater": NO_RATINGS | {"subject", "noun"}, "subject": NO_RATINGS | {"rater", "person"}}
_EDGE_COLUMNS, _LAST_COLUMNS = 30, 6
_INITIALS = "initials"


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
    may_be_self = profile.says("subject") & ~profile.hints_at("id", "serial") & ~profile.scattered
    has_series = len({profile.stems[at] for at in core}) < len(core)
    for at in np.flatnonzero(may_be_self & (labels >= weights.SAME_CODES) & (profile.naming == 0)).tolist():
        if not is_planned(sample, at):
            named[at], settled[at] = weights.OUTSIDER * has_series, False
    formula, majority = _formulas(profile, core, named)
    derived = weights.COMPUTED + labels + np.maximum(formula, majority + as_agreeing)
    naming = _naming(profile, core, named)
    ignored = np.logaddexp(naming, np.where(formula + majority > 0, derived, -np.inf))
    between = _between(sample, core) & ((labels > weights.OTHER_LABELS) | (sample.variety > 1))
    rating = labels + as_rater + named + weights.BETWEEN_RATERS * between - ignored
    reference = labels + as_agreeing + weights.REFERENCE * ~profile.hints_at("reference") - ignored
    reference += weights.ONE_WORD_AGAINST * profile.hints_at("trait", "aside", "subject")
    holds_labels, is_computed = labels >= weights.SAME_SCALE, formula > -weights.COMPUTED
    # Its values never remove a column that holds the raters' labels. At worst the user is asked.
    are_ranks = profile.unique[core].all() and (sample.number[:, core] <= len(profile.table.body)).all()
    kept = holds_labels & ~is_computed & ((naming < weights.CLOSE) | are_ranks)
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


def _naming(profile: Profile, core: Sequence[int], named: Floats) -> Floats:
    """First numbers that stand in runs, and go beyond the scale, name subjects that were rated again."""
    sample, naming, first = profile.sample, profile.naming.copy(), profile.columns[0]
    rest = [at for at in core if at != first]
    is_beyond = len(rest) > 1 and sample.variety[first] > sample.variety[rest].max() + 1
    if is_beyond and named[first] <= 0 and is_planned(sample, first):
        naming[first] = weights.NAMES_ROWS
    return naming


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
    styles = Counter(_style(profile.names[at]) for at in core)

    @cache
    def judge(words: Words, stem: str, style: str, in_core: bool) -> tuple[float, bool]:
        others, is_own, is_foreign = len(core) - in_core, bool(words.hints & own), bool(words.hints & foreign)
        if stem and stems[stem] > in_core and (is_own or not is_foreign or worded < 2):
            return weights.IN_SERIES, False
        if style == _INITIALS and styles[style] > in_core:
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
        is_odd = kind == "rater" and styles[style] == in_core and len(styles) - in_core == 1 < others
        odds += is_odd * (weights.OUTSIDER if _INITIALS in styles else weights.ONE_WORD_AGAINST)
        return odds + weights.AMONG_GIVEN_NAMES * (2 * given > max(others, 2)), False

    inside = set(core)
    headers = enumerate(zip(profile.words, profile.stems, profile.names, strict=True))
    judged = [judge(words, stem, _style(name), at in inside) for at, (words, stem, name) in headers]
    return np.array([odds for odds, _out in judged], float), np.array([out for _odds, out in judged])


def _style(name: str) -> str:
    """How a header is written. One table's raters are mostly written alike."""
    if not name.isalpha():
        return "phrase"
    return _INITIALS if len(name) <= 3 and name.isupper() and name != "ID" else "word"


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
    """The evidence that each column at the core's edges is computed from the core, or is its majority."""
    sample, (formula, majority) = profile.sample, np.zeros((2, len(named)))
    is_derived = profile.says("computed").copy()
    is_nobody = (named < weights.NAMED_AS_RATER) | profile.hints_at("computed")
    leading = [at for at in profile.free if at <= core[0] and is_nobody[at] and sample.numeric[at]][-2:]
    for at in (*(at for at in profile.free[-_LAST_COLUMNS:] if at > core[0]), *leading):
        sources = [it for it in core if (it > at if at in leading else it < at) and not is_derived[it]]
        if len(sources) > 1 and named[at] < weights.IN_SERIES:
            is_expected = is_nobody[at] and sample.variety[at] > 1 and is_derived[core[0] : at].any()
            formula[at] = formulas.arithmetic(sample, at, sources, is_expected=bool(is_expected))
            formula[at] += weights.SETTLED * gathers(profile.table.grid, at, sample.rows)
            is_derived[at] |= formula[at] > -weights.COMPUTED
            is_last = at >= max(core) and 2 * sample.filled[at] > len(sample)
            majority[at] = formulas.majority(sample, at, sources) if is_last else 0
    return formula, majority
