"""Each column's role in a long table: a variable, or a fact about the subject, the rater or the work."""

import numpy as np

from pycore.reading import weights
from pycore.reading.evidence import agreement, stock
from pycore.reading.evidence.roles import Roles
from pycore.reading.load.grid import Indices, Mask
from pycore.reading.profile import Profile
from pycore.reading.sample import Sample
from pycore.reading.vocabulary import DERIVED, NO_RATINGS

_NO_CODES = NO_RATINGS | {"subject", "rater", "person", "label"}


def among_variables(
    profile: Profile, columns: list[int], subjects: Indices, raters: Indices | None, last_key: int
) -> Roles:
    """`subjects` and `raters` group the sample's rows."""
    sample = profile.sample
    alike = agreement.within_groups(sample, subjects, columns)
    by_subject = _is_fixed(sample, columns, subjects)
    by_rater = np.zeros(len(columns), np.bool_) if raters is None else _is_fixed(sample, columns, raters)
    agrees = np.minimum(np.maximum(alike.kappa, 0) ** 2 * alike.pairs / 2, weights.AGREES) * ~(
        by_subject | by_rater
    )
    variety = sample.variety[columns]
    is_rating = np.array([profile.tool[at] == "rating" for at in columns])
    # A "label" that is the same in all of a subject's rows was given with the subject.
    is_label = (profile.says("label")[columns] & (~by_subject | by_subject.all())) | is_rating
    # "Trial 1" beside "Trial 2" names no occasions, but holds one's ratings.
    trials = [at for at in columns if profile.words[at].hints == {"occasion"} and "#" in profile.stems[at]]
    is_label |= np.isin(columns, trials) & (len(trials) > 1)
    # A "gender" on which a subject's raters differ is one of their codes.
    is_fact = profile.says(*NO_RATINGS - {"trait"}, "subject", "rater", "person")[columns]
    is_fact |= profile.says("trait")[columns] & (by_subject | by_rater | is_label.any())
    is_id = profile.says("id", "serial")[columns] | (
        profile.hints_at("id")[columns] & (variety > weights.SHORT_SCALE) & (agrees < weights.CLOSE)
    )
    header = np.select(
        [is_rating, is_label, is_id | profile.says(*DERIVED)[columns], is_fact],
        [2 * weights.THE_LABEL, weights.THE_LABEL, 2 * weights.SAYS_NO_VARIABLE, weights.SAYS_NO_VARIABLE],
        weights.HINTS_NO_VARIABLE * profile.hints_at("aside", *DERIVED)[columns],
    )
    header += weights.BESIDE_THE_LABEL * (is_label.any() & ~is_label & ~profile.hints_at("label")[columns])
    # In a codebook, the coders may always have agreed on a variable, or a code may never have applied.
    is_coded = len(columns) > 2 or bool((stock.shared_labels(sample, columns)[columns] > 0).all())
    may_be_code = (np.array(columns) > last_key) & (not (is_label.any() or any(profile.tool)))
    is_own_text = variety > max(subjects.max() / 2, weights.SHORT_SCALE / 2)
    may_be_code &= ~is_own_text | sample.numeric[columns]
    is_code = may_be_code & is_coded & ~is_own_text & ~profile.hints_at(*_NO_CODES)[columns]
    # One that only may be a code is left out with a note.
    fixed = weights.FIXED * np.select([is_code, may_be_code], [0, 1 / 2], 1)
    one_offs = np.array([np.count_nonzero(np.bincount(sample.label[:, at])[1:] == 1) for at in columns])
    is_scattered = one_offs > np.maximum(weights.ONE_OFFS * sample.filled[columns], 3)
    is_loose = (is_scattered | (variety > 2 * weights.SHORT_SCALE)) & (agrees < weights.CLOSE)
    values = np.select(
        [
            profile.counts_up[columns] & (variety > weights.SHORT_SCALE / 2),
            by_subject | (variety == 1),
            by_rater | ((alike.pairs == 0) & (alike.pairs.max() > weights.SHORT_SCALE)),
            is_loose | (is_scattered & ~sample.numeric[columns] & ~is_label),
        ],
        [
            -weights.SETTLED,
            fixed,
            weights.SAYS_NO_VARIABLE,
            weights.SCATTERED,
        ],
    )
    # So is one that seldom applies, and has too few ratings to look like a code.
    is_sparse = may_be_code & (2 * sample.filled[columns] < len(sample))
    values[is_sparse] = np.maximum(values[is_sparse], weights.FIXED / 2)
    rating, reference = np.full((2, len(sample.filled)), -np.inf)
    rating[columns] = weights.VARIABLE + agrees + header + values
    rated = [at for at in columns if rating[at] >= min(0, rating.max())]
    holds_labels = np.zeros(len(rating), np.bool_)
    holds_labels[columns] = (by_subject | (not alike.pairs.any())) & (
        stock.shared_labels(sample, rated)[columns] >= weights.SAME_SCALE
    )
    reference[holds_labels & profile.says("reference")] = weights.SETTLED
    holds_labels[rated] = False
    return Roles(rating, reference, holds_labels, np.zeros(len(rating), np.bool_))


def _is_fixed(sample: Sample, columns: list[int], groups: Indices) -> Mask:
    """Whether each column has one value in each group, although groups have several rows."""
    order = np.argsort(groups, kind="stable")
    labels = sample.label[order][:, columns]
    pairs = (np.diff(groups[order]) == 0)[:, None] & (labels[1:] > 0) & (labels[:-1] > 0)
    slips = (pairs & (labels[1:] != labels[:-1])).sum(axis=0)
    # A text still describes its subject if one copy has been edited.
    allowed = pairs.sum(axis=0) // 20 * (sample.variety[columns] > 2 * weights.SHORT_SCALE)
    return np.asarray((slips <= allowed) & pairs.any(axis=0))
