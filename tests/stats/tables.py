"""Ratings for tests, made without the reader."""

import numpy as np

from pycore.common.ratings import Ratings

MISSING = -1


def from_codes(codes, categories=None, level="nominal", values=None, raters=None, continuous=False):
    """A (subjects, raters) array of category numbers, with MISSING for no rating."""
    codes = np.asarray(codes)
    subject, rater = np.nonzero(codes != MISSING)
    labels = categories or tuple(map(str, range(len(values) if values else codes.max() + 1)))
    if level != "nominal":
        values = tuple(map(float, values or range(1, len(labels) + 1)))
    return Ratings(
        subjects=[f"s{index}" for index in range(len(codes))],
        categories=tuple(labels),
        subject=subject.astype(np.int32),
        category=codes[subject, rater].astype(np.int32),
        raters=tuple(raters or (f"r{index}" for index in range(codes.shape[1]))),
        rater=rater.astype(np.int32),
        level=level,
        values=values,
        continuous=continuous,
    )


def from_labels(rows, level="nominal", **rest):
    """Rows of labels, with "" or "_" for no rating. Above the nominal level the labels are numbers."""
    found = {label for row in rows for label in row} - {"", "_"}
    labels = sorted(found, key=None if level == "nominal" else float)
    code = {label: index for index, label in enumerate(labels)}
    values = None if level == "nominal" else [float(label) for label in labels]
    codes = [[code.get(label, MISSING) for label in row] for row in rows]
    return from_codes(codes, labels, level, values, **rest)


def from_text(text, level="nominal", **rest):
    """Subjects apart by slashes and ratings by commas: "1,1 / 1,_"."""
    return from_labels([row.strip().split(",") for row in text.split("/")], level, **rest)


def from_counts(counts, categories=None, level="nominal"):
    counts = np.asarray(counts, np.float64)
    subject, category = np.nonzero(counts)
    width = counts.shape[1]
    return Ratings(
        subjects=[f"s{index}" for index in range(len(counts))],
        categories=tuple(categories or map(str, range(width))),
        subject=subject.astype(np.int32),
        category=category.astype(np.int32),
        count=counts[subject, category],
        level=level,
        values=None if level == "nominal" else tuple(map(float, range(1, width + 1))),
    )


def random_codes(seed, subjects, raters, categories, accuracy=0.6, missing=0.0):
    """Raters who give the true category with some accuracy, and otherwise guess."""
    generator = np.random.default_rng(seed)
    truth = generator.integers(categories, size=(subjects, 1))
    guesses = generator.integers(categories, size=(subjects, raters))
    codes = np.where(generator.random(guesses.shape) < accuracy, truth, guesses)
    codes[generator.random(codes.shape) < missing] = MISSING
    return codes


def counts_of(codes, categories):
    return (np.asarray(codes)[:, :, None] == np.arange(categories)).sum(1)
