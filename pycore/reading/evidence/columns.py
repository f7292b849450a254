"""The log-odds of each role for each column, given the columns that surely hold ratings."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading import weights
from pycore.reading.evidence import agreement, formulas
from pycore.reading.hints import Words
from pycore.reading.load.grid import Indices, Mask
from pycore.reading.profile import Profile
from pycore.reading.sample import Sample

#: What a header says when its column holds something other than a rater's ratings.
AGAINST = {
    "id",
    "serial",
    "variable",
    "occasion",
    "subgroup",
    "cluster",
    "trait",
    "aside",
    "frequency",
    "practice",
}
#: These agree with the raters, so their agreeing speaks for the header and not against it.
DERIVED = {"reference", "verdict", "computed"}
_YES_OR_NO = {0.0, 1.0, 2.0, "yes", "no", "y", "n", "true", "false", "si", "sì", "tak", "nie", "ja", "nein"}
_LARGEST_CODE = 10
_COLUMNS_JUDGED, _LAST_COLUMNS = 60, 6


class Roles(NamedTuple):
    """Against `ignored`, which is 0."""

    rating: Floats
    reference: Floats
    #: Whether a column holds the raters' labels, and whether it is a formula's.
    holds_labels: Mask
    computed: Mask


def shared_labels(sample: Sample, core: Sequence[int]) -> Floats:
    """That each column draws on the stock of labels, or the range of numbers, of the core's other columns."""
    ordered = np.sort(sample.label[:, core], axis=0)
    users = np.bincount(ordered[np.diff(ordered, axis=0, prepend=0) > 0], minlength=len(sample.meanings))
    in_core = np.zeros(len(sample.filled), np.bool_)
    in_core[core] = True
    covered = sample.share(users[sample.label] > in_core) >= weights.LABELS_SHARED
    is_numeric = 2 * sample.numeric[core].sum() > len(core)
    stock = np.flatnonzero(users)
    plain = len(stock) <= 2 and all(sample.meanings[label] in _YES_OR_NO for label in stock.tolist())
    same = weights.SAME_CODES if plain else weights.SAME_NUMBERS if is_numeric else weights.SAME_WORDS
    odds = np.where(covered, same, weights.OTHER_LABELS)
    if is_numeric:
        odds = np.where(
            sample.numeric, _shared_scale(sample, core, np.where(covered, same, weights.SAME_SCALE)), odds
        )
    return np.where(in_core & (len(core) == 1), 0, odds)


def _shared_scale(sample: Sample, core: Sequence[int], fitting: Floats) -> Floats:
    pooled = np.sort(sample.number[:, core][sample.is_number[:, core]])
    low, high = pooled[len(pooled) // 50], pooled[-1 - len(pooled) // 50]
    margin = max((high - low) / 2, 1, abs(high) / len(sample))
    near = 2 * sample.share((sample.number >= low - margin) & (sample.number <= high + margin)) > 1
    # A dissenter keeps to the other end of the scale.
    top = max(abs(high), abs(low))
    end = _LARGEST_CODE if top <= _LARGEST_CODE else 10 * _LARGEST_CODE
    on_scale = 2 * sample.share(abs(sample.number) <= max(min(end, 2 * top + 1), top)) > 1
    too_fine = (2 * sample.share(sample.number * 2 % 1 > 0) > 1) & (not (pooled % 1).any())
    usual = np.sort(sample.variety[core])[len(core) // 2]
    too_few = (4 * sample.variety < usual) & (usual > _LARGEST_CODE) & (sample.variety > 1)
    odds = np.where(
        near, fitting, np.where(on_scale, weights.SAME_SCALE * (top <= _LARGEST_CODE), weights.OTHER_LABELS)
    )
    return np.where(too_fine | (too_few & ~near), weights.OTHER_LABELS, np.where(too_few, 0, odds))


def beside(profile: Profile, core: Sequence[int], kind: Literal["rater", "subject"]) -> Roles:
    """Where each column of ratings is one rater, or one subject."""
    sample = profile.sample
    labels = shared_labels(sample, core)
    same_type = sample.numeric == (2 * sample.numeric[core].sum() > len(core))
    places = np.arange(len(labels))
    between = (places > min(core)) & (places < max(core)) & same_type
    named, settled = _by_header(profile, core, kind)
    hinted = np.array(["reference" in words.hints for words in profile.words])
    formula, majority = _formulas(profile, core, kind, named)
    fact = profile.naming
    if kind == "subject":
        # A few raters may all give one subject a label that no other has.
        rare = same_type & (labels < 0) & ((sample.variety == 1) | (sample.filled <= 2))
        labels = np.where(rare, weights.SAME_SCALE * between, labels)
        as_rater = as_reference = as_derived = np.zeros(len(labels))
    else:
        states = _conduct(sample, core, [at for at in profile.free if labels[at] > weights.OTHER_LABELS])
        as_fact = np.log(states @ weights.FACT_CONDUCT)
        as_rater = np.log(states @ weights.RATER_CONDUCT) - as_fact
        as_reference = as_derived = np.log(states[:, 0]) - as_fact
        # A header that says "Ward" does not fit a column that agrees with the raters.
        settled &= np.array([it.sure in DERIVED for it in profile.words]) | (
            as_rater < -np.log(weights.FACT_CONDUCT[0]) * 3 / 4
        )
    derived = weights.COMPUTED + labels + np.maximum(formula, majority + as_derived)
    ignored = np.logaddexp(fact, np.where(formula + majority > 0, derived, -np.inf))
    rating = labels + as_rater + named + weights.BETWEEN_RATERS * between - ignored
    reference = weights.REFERENCE + labels + as_reference - ignored - weights.REFERENCE * hinted
    holds_labels = labels >= weights.SAME_SCALE
    computed = formula > -weights.COMPUTED
    if kind == "rater":
        # Its values never remove a column that holds the raters' labels. At worst the user is asked.
        kept = holds_labels & ~computed & ((fact < weights.CLOSE) | profile.unique[core].all())
        rating = np.where(kept, np.maximum(rating, np.maximum(reference, 0) - weights.CLOSE / 2), rating)
    is_reference = (
        holds_labels & np.array([it.sure == "reference" for it in profile.words]) & (kind == "rater")
    )
    reference = np.where(
        settled | (kind == "subject"), np.where(is_reference, weights.SETTLED, -np.inf), reference
    )
    return Roles(np.where(settled, -weights.SETTLED, rating), reference, holds_labels, computed)


def _by_header(
    profile: Profile, core: Sequence[int], kind: Literal["rater", "subject"]
) -> tuple[Floats, Mask]:
    """The log-odds that each header belongs among the core's, and whether it rules its column out."""
    own = {"rater", "given_name"} if kind == "rater" else {"subject"}
    foreign = AGAINST | DERIVED | ({"subject"} if kind == "rater" else {"rater", "person"})
    stems = Counter(profile.stems[at] for at in core)
    worded = sum(bool(profile.words[at].hints & {kind}) for at in core)
    given = sum("given_name" in profile.words[at].hints for at in core)
    initials = sum(_are_initials(profile.names[at]) for at in core)
    in_series = sum(size for name, size in stems.items() if size > 1 and "#" in name)
    inside = set(core)

    @cache
    def judge(words: Words, name: str, is_initials: bool, in_core: bool) -> tuple[float, bool]:
        others = len(core) - in_core
        if name and stems[name] > in_core and (worded < 2 or words.hints & own or not words.hints & foreign):
            return weights.IN_SERIES, False
        if is_initials and initials > in_core:
            return weights.NAMED_AS_RATER, False
        if words.sure in foreign:
            return 0, True
        if words.hints & own or (
            kind == "rater" and words.hints & {"label", "person"} and not words.hints & foreign
        ):
            return weights.NAMED_AS_RATER * (1 if words.hints & own else 1 / 2), False
        odds = weights.ONE_WORD_AGAINST * bool(words.hints & foreign)
        if 2 * max(worded, in_series) > max(others, 2) or (
            not name and profile.table.has_header and len(stems) > 2
        ):
            return odds + weights.OUTSIDER * (1 if kind == "rater" else 3), False
        return odds + weights.AMONG_GIVEN_NAMES * (kind == "rater" and given == others > 1), False

    judged = [
        judge(words, name, _are_initials(header), at in inside)
        for at, (words, name, header) in enumerate(
            zip(profile.words, profile.stems, profile.names, strict=True)
        )
    ]
    return np.array([odds for odds, _out in judged], float), np.array([out for _odds, out in judged])


def _are_initials(name: str) -> bool:
    return 0 < len(name) <= 3 and name.isalpha() and name.isupper() and name != "ID"


def _conduct(sample: Sample, core: Sequence[int], columns: list[int]) -> Floats:
    """For each column, the likelihoods that it agrees with the core, is unrelated, is reversed, is constant."""
    states = np.ones((len(sample.filled), 4))
    partners = agreement.some(core)
    judged = sorted({*columns[: _COLUMNS_JUDGED // 2], *columns[-_COLUMNS_JUDGED // 2 :], *partners})
    found = agreement.of_pairs(sample, [(at, partner) for at in judged for partner in partners])
    varies = sample.variety[partners] > 1
    pairs = found.pairs.reshape(len(judged), -1) * (np.array(judged)[:, None] != partners) * varies
    agreed = found.kappa.reshape(pairs.shape) * pairs
    rows = np.searchsorted(judged, partners)
    # What the partners reach among themselves, without the column in question.
    own = np.isin(judged, partners) * 2 * (sample.variety[judged] > 1)
    among = (pairs[rows] * varies[:, None]).sum() - own * pairs.sum(axis=1)
    level = np.clip((agreed[rows].sum() - own * agreed.sum(axis=1)) / np.maximum(among, 1), 0, 1) * (
        among > 0
    )
    size = np.maximum(pairs.sum(axis=1), 1)
    seen = agreed.sum(axis=1) / size
    noise = (1 + np.maximum(np.count_nonzero(pairs, axis=1) - 1, 0) * level) / size
    spread = noise + (weights.SKILL_SPREAD * level) ** 2
    fits = [
        np.exp(-np.minimum((seen - mean) ** 2 / variance / 2, 50)) / np.sqrt(variance)
        for mean, variance in ((level, spread), (0, noise), (-level, spread))
    ]
    constant = (sample.variety[judged] == 1) & (sample.filled[judged] > 2) & varies.any()
    states[judged] = np.where(constant[:, None], [1e-9, 1e-9, 1e-9, 1], np.column_stack([*fits, 0 * level]))
    return states


def _formulas(profile: Profile, core: Sequence[int], kind: str, named: Floats) -> tuple[Floats, Floats]:
    """The evidence that each of the last columns is computed from those before it, or is their majority."""
    formula, majority = np.zeros(len(named)), np.zeros(len(named))
    for at in profile.free[-_LAST_COLUMNS:]:
        sources = [source for source in core if source < at and formula[source] <= -weights.COMPUTED]
        if len(sources) > 1 and named[at] < weights.IN_SERIES:
            formula[at] = formulas.arithmetic(profile.sample, at, sources)
            if kind == "rater" and at >= max(core):
                majority[at] = formulas.majority(profile.sample, at, sources)
    return formula, majority


def among_variables(
    profile: Profile, columns: list[int], subjects: Indices, raters: Indices | None, last_key: int
) -> Roles:
    """Where a row is one rater's view of one subject, and each column of ratings is a variable."""
    sample, width = profile.sample, len(profile.names)
    roles = Roles(
        np.full(width, -np.inf), np.full(width, -np.inf), np.zeros(width, bool), np.zeros(width, bool)
    )
    alike = agreement.within_groups(sample, subjects, columns)
    labelled = {at for at in columns if profile.words[at].sure == "label" or profile.tool[at] == "rating"}
    exported = any(profile.tool)
    fixed = _fixed(sample, columns, subjects)
    by_rater = np.zeros(len(columns), bool) if raters is None else _fixed(sample, columns, raters)
    for place, at in enumerate(columns):
        words, variety, filled = profile.words[at], sample.variety[at], sample.filled[at]
        agrees = max(alike.kappa[place], 0) ** 2 * alike.pairs[place] / 2 * (not fixed[place])
        one_offs = np.count_nonzero(np.bincount(sample.label[:, at])[1:] == 1)
        odds = weights.VARIABLE + min(agrees, -weights.SAYS_NO_VARIABLE)
        if at in labelled:
            odds += weights.THE_LABEL * (1 + (profile.tool[at] == "rating"))
        elif words.sure in AGAINST | DERIVED | {"subject", "rater", "person"}:
            odds += weights.SAYS_NO_VARIABLE * (1 + (words.sure in DERIVED | {"id"}))
        else:
            odds += weights.ONE_WORD_AGAINST * bool(
                words.hints & {"aside", "computed", "reference", "verdict"}
            )
        odds += weights.BESIDE_THE_LABEL * (
            bool(labelled) and at not in labelled and "label" not in words.hints
        )
        # A codebook's variable may be one on which the coders always agreed, or a code that never applied.
        in_codebook = (
            at > last_key and not (exported or labelled or words.hints - {"label"}) and len(columns) > 2
        )
        if variety == 1 or fixed[place]:
            odds += weights.FIXED * (
                not in_codebook or (2 * variety > len(set(subjects.tolist())) and variety > 5)
            )
        elif by_rater[place] or (not alike.pairs[place] and alike.pairs.max() > _LARGEST_CODE):
            odds += weights.SAYS_NO_VARIABLE
        elif one_offs > max(3, weights.ONE_OFFS * filled) or variety > 2 * _LARGEST_CODE:
            odds += weights.SCATTERED * (
                agrees < weights.CLOSE
                or (not sample.numeric[at] and one_offs > weights.ONE_OFFS * filled and at not in labelled)
            )
        roles.rating[at] = odds + weights.SCATTERED * profile.counts_up[at] * profile.unique[at]
    rated = [at for at in columns if roles.rating[at] >= min(0, roles.rating.max())]
    roles.holds_labels[columns] = fixed & (shared_labels(sample, rated)[columns] >= weights.SAME_SCALE)
    for at in columns:
        if roles.holds_labels[at] and "reference" in (profile.words[at].sure, profile.tool[at]):
            roles.reference[at] = weights.SETTLED
    return roles


def _fixed(sample: Sample, columns: list[int], groups: Indices) -> Mask:
    """Whether each column has one value in each group, give or take a slip, although groups have several rows."""
    order = np.argsort(groups, kind="stable")
    labels = sample.label[order][:, columns]
    pairs = (np.diff(groups[order]) == 0)[:, None] & (labels[1:] > 0) & (labels[:-1] > 0)
    slips = (pairs & (labels[1:] != labels[:-1])).sum(axis=0)
    return np.asarray(
        (slips <= pairs.sum(axis=0) // 20 * (sample.variety[columns] > 2 * _LARGEST_CODE)) & pairs.any(axis=0)
    )
