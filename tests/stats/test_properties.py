import dataclasses
import math

import numpy as np
import pytest

from pycore.common.interval_options import IntervalOptions
from pycore.stats import Analysis
from tests.stats.tables import MISSING, counts_of, from_codes, from_counts

hypothesis = pytest.importorskip("hypothesis")
st = hypothesis.strategies

OPTIONS = IntervalOptions(draws=40)
CATEGORIES = 4
seeded = hypothesis.settings(derandomize=True, database=None, deadline=None, max_examples=30)


@st.composite
def tables(draw):
    raters, lowest = draw(st.integers(2, 5)), draw(st.sampled_from([MISSING, 0]))
    row = st.lists(
        st.integers(lowest, draw(st.integers(0, CATEGORIES - 1))), min_size=raters, max_size=raters
    )
    codes = np.array(draw(st.lists(row, min_size=2, max_size=10)))
    hypothesis.assume(((codes != MISSING).sum(1) >= 2).sum() >= 2)
    return codes


def analyze(codes, level):
    return Analysis(from_codes(codes, level=level, values=range(1, CATEGORIES + 1)), OPTIONS)


def leaves(value):
    if dataclasses.is_dataclass(value):
        value = dataclasses.astuple(value)
    if isinstance(value, np.ndarray):
        value = value.tolist()
    return [leaf for item in value for leaf in leaves(item)] if isinstance(value, tuple | list) else [value]


def figures(analysis, keys=None):
    measures = [
        (analysis.measure(key), analysis.interval(key, "percentile")) for key in keys or analysis.keys
    ]
    return leaves([analysis.fleiss, measures])


def same(value):
    if isinstance(value, list):
        return [same(item) for item in value]
    return pytest.approx(value, rel=1e-7, abs=1e-9) if isinstance(value, float) else value


@seeded
@hypothesis.given(tables(), st.randoms(use_true_random=False))
def test_the_order_of_subjects_raters_and_entries_changes_nothing(codes, random):
    def shuffled(count):
        return random.sample(range(count), count)

    ratings = analyze(codes[shuffled(len(codes))][:, shuffled(codes.shape[1])], "ratio").ratings
    order = shuffled(len(ratings.subject))
    entries = {name: getattr(ratings, name)[order] for name in ("subject", "category", "rater")}
    moved = Analysis(dataclasses.replace(ratings, **entries), OPTIONS)
    assert figures(moved) == same(figures(analyze(codes, "ratio")))


@seeded
@hypothesis.example(np.array([[0, 0], [0, 1], [MISSING, 2]]), [1, 0, 2, 3])
@hypothesis.example(np.array([[0, 0, 2], [1, 1, 2]]), [1, 2, 0, 3])
@hypothesis.example(np.array([[0, 3], [1, 1], [2, 0], [2, 3]]), [2, 1, 0, 3])
@hypothesis.given(tables(), st.permutations(range(CATEGORIES)))
def test_nominal_labels_change_nothing(codes, labels):
    relabelled = np.array([*labels, MISSING])[codes][:, ::-1]
    assert figures(analyze(relabelled, "nominal")) == same(figures(analyze(codes, "nominal")))


@seeded
@hypothesis.given(tables())
def test_counts_and_ratings_agree(codes):
    counted = Analysis(from_counts(counts_of(codes, CATEGORIES), level="ratio"), OPTIONS)
    rated = analyze(codes, "ratio")
    keys = [key for key in counted.keys if counted.point(key).reason != "no_rater_identity"]
    if (codes == MISSING).any():
        keys = [key for key in keys if not key.startswith("icc")]
    assert figures(counted, keys) == same(figures(rated, keys))
    for part in ("categories", "category_intervals", "confusions", "disputed"):
        assert leaves(getattr(counted, part)) == same(leaves(getattr(rated, part)))


@seeded
@hypothesis.given(tables())
@pytest.mark.filterwarnings("error")
def test_every_result_is_a_plain_finite_value_or_has_a_reason(codes):
    analysis = analyze(codes, "ratio")
    pairs = [analysis.pair_with_intervals(pair) for pair in analysis.pairs]
    parts = [analysis.categories, analysis.category_intervals, analysis.raters, analysis.confusions, pairs]
    analytic = [analysis.interval(key, "analytic") for key in analysis.keys]
    for leaf in figures(analysis) + leaves([parts, analytic, analysis.disputes(None)]):
        assert type(leaf) in (int, float, str, bool, type(None))
        assert not isinstance(leaf, float) or math.isfinite(leaf)
    for measure in [*map(analysis.measure, analysis.keys), *(kappa for pair in pairs for kappa in pair[3:])]:
        assert (measure.estimate is None) == (measure.reason is not None) == (measure.ci is None)
        if measure.ci:
            assert measure.estimate <= measure.ci.high <= 1
            assert measure.ci.low is None or measure.ci.low <= measure.estimate


@seeded
@hypothesis.given(tables())
def test_kappa_without_a_rater_is_kappa_with_that_column_deleted(codes):
    for index, rater in enumerate(analyze(codes, "nominal").raters):
        rest = np.delete(codes, index, axis=1)
        enough = ((rest != MISSING).sum(1) >= 2).sum() >= 2
        assert rater.kappa_without == same(analyze(rest, "nominal").fleiss.estimate if enough else None)
