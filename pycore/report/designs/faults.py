"""Designs that can give no result, and why."""

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.report.designs.topic import MOST_NAMED
from pycore.report.text import quoted
from pycore.stats.designs.parts import MOST_PARTS, Parts
from pycore.stats.designs.reference import labels_of_reference
from pycore.stats.units import cluster_of


def fault_in(parts: Parts) -> InputError | None:
    checks = (_too_many, _no_reference, _foreign_reference, _one_cluster, _bad_groups, _nothing_to_compare)
    return next(filter(None, (check(parts) for check in checks)), None)


def _too_many(parts: Parts) -> InputError | None:
    occasions, subgroups, groups = (
        len(parts.named(kind)) for kind in ("occasion", "subgroup", "rater_group")
    )
    if occasions > MOST_PARTS:
        text = _(
            "There are {count} occasions, and the limit is {limit}. An occasion is a repeated reading of the "
            "same subjects, not a date or time of each rating.",
            count=occasions,
            limit=MOST_PARTS,
        )
    elif subgroups > MOST_PARTS:
        text = _(
            "There are {count} subgroups, and the limit is {limit}. If they are patients, texts or the like "
            "that each hold a few subjects, make that column a cluster.",
            count=subgroups,
            limit=MOST_PARTS,
        )
    elif groups > MOST_PARTS:
        text = _(
            "There are {count} groups of raters, and the limit is {limit}.", count=groups, limit=MOST_PARTS
        )
    else:
        return None
    return InputError(text)


def _no_reference(parts: Parts) -> InputError | None:
    ratings = parts.ratings
    if ratings.reference is None or (ratings.reference.category[ratings.subject] >= 0).any():
        return None
    return InputError(
        _(
            "The reference standard “{name}” has no value for any subject that was rated.",
            name=ratings.reference.name,
        )
    )


def _foreign_reference(parts: Parts) -> InputError | None:
    """Coded M and B where the raters wrote words, say, which would make every rating wrong."""
    ratings = parts.ratings
    if ratings.reference is None or ratings.level in ("interval", "ratio"):
        return None
    shared, alone = labels_of_reference(ratings)
    if shared or not alone:
        return None
    text = _(
        "The reference standard “{name}” has only labels that no rater used, such as {labels}. Rename them "
        "to the raters' labels, or choose another column.",
        name=ratings.reference.name,
        labels=[quoted(label) for label in alone[:MOST_NAMED]],
    )
    return InputError(text)


def _one_cluster(parts: Parts) -> InputError | None:
    cluster = parts.ratings.cluster
    if cluster is None or np.ptp(cluster_of(cluster)):
        return None
    return InputError(_("All subjects are in one cluster. Intervals that allow for clusters need several."))


def _bad_groups(parts: Parts) -> InputError | None:
    group_of: dict[str, str] = {}
    for group, raters in parts.ratings.rater_groups.items():
        for rater in raters:
            if group_of.setdefault(rater, group) != group:
                text = _(
                    "“{rater}” is in both “{first}” and “{second}”. A rater can be in one group only.",
                    rater=rater,
                    first=group_of[rater],
                    second=group,
                )
                return InputError(text, [Choice(_("Do without groups"), {"rater_groups": None})])
    return None


def _nothing_to_compare(parts: Parts) -> InputError | None:
    if parts.headline:
        return None
    return InputError(_("No subject has two ratings, so there is no agreement to measure."))
