"""Studies with a design, built without the reader."""

import numpy as np

from pycore.common.ratings import Factor, Ratings, Reference

MISSING = -1


def study(codes, *, reference=None, subgroup=None, cluster=None, groups=None, level="nominal", **more):
    """`codes` is (subjects, raters) or (subjects, raters, occasions). Raters are called A, B and so on."""
    codes = np.asarray(codes)
    given = np.nonzero(codes != MISSING)
    subject, rater, *occasion = (index.astype(np.int32) for index in given)
    categories = int(max(codes.max(), np.max(0 if reference is None else reference))) + 1

    def factor(values, prefix):
        names = [f"{prefix}{code}" for code in range(max(values) + 1)]
        return Factor(names, np.asarray(values, np.int32))

    return Ratings(
        subjects=[f"s{place}" for place in range(len(codes))],
        categories=tuple(map(str, range(categories))),
        subject=subject,
        category=codes[given].astype(np.int32),
        raters=tuple(chr(ord("A") + place) for place in range(codes.shape[1])),
        rater=rater,
        level=level,
        values=None if level in ("nominal", "sets") else tuple(map(float, range(categories))),
        occasions=tuple(f"t{place + 1}" for place in range(codes.shape[2])) if occasion else None,
        occasion=occasion[0] if occasion else None,
        reference=None if reference is None else Reference("Gold", np.asarray(reference, np.int32)),
        subgroup=None if subgroup is None else factor(subgroup, "site"),
        cluster=None if cluster is None else factor(cluster, "patient"),
        rater_groups=groups or {},
        **more,
    )


def simulated(seed, shape, categories=3, skill=0.75, missing=0.0):
    """Codes of that shape from raters who see the truth or else guess, and the truth."""
    generator = np.random.default_rng(seed)
    truth = generator.integers(categories, size=shape[0], dtype=np.int32)
    guesses = generator.integers(categories, size=shape, dtype=np.int32)
    codes = np.where(generator.random(shape) < skill, truth.reshape(-1, *[1] * (len(shape) - 1)), guesses)
    return np.where(generator.random(shape) < missing, MISSING, codes), truth
