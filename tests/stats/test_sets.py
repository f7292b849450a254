"""Alpha for sets of labels, and each label as present or absent."""

import itertools

import numpy as np
import pytest

from pycore.common.ratings import LabelSets, Ratings
from pycore.stats import Analysis
from pycore.stats.sets import distances, family

#: A row for each subject. None is a missing rating, and "" says that no code applies.
SMALL = [
    ("ab", "ab", "a"),
    ("c", "c", "c"),
    ("abc", "bd", None),
    ("d", "ad", "d"),
    ("b", "c", "bc"),
    ("abcd", "abc", "abd"),
    ("a", None, None),
    ("cd", "cd", "ac"),
]


def ratings_of(rows):
    given = [
        (i, r, frozenset(cell))
        for i, row in enumerate(rows)
        for r, cell in enumerate(row)
        if cell is not None
    ]
    labels = sorted(set().union(*(cell for *_, cell in given)))
    sets = {cell: place for place, cell in enumerate(dict.fromkeys(cell for *_, cell in given))}
    subject, rater, category = np.array([(i, r, sets[cell]) for i, r, cell in given], np.int32).T
    return Ratings(
        [str(i) for i in range(len(rows))],
        tuple(str(sorted(cell)) for cell in sets),
        subject,
        category,
        tuple(map(str, range(len(rows[0])))),
        rater,
        level="sets",
        sets=LabelSets(
            tuple(map(str, labels)), tuple(tuple(sorted(map(labels.index, cell))) for cell in sets)
        ),
    )


def random_rows(seed, subjects, raters, labels, density):
    generator = np.random.default_rng(seed)
    truth = generator.random((subjects, 1, labels)) < density * 2 * generator.random((subjects, 1, 1))
    shape = subjects, raters, labels
    marks = np.where(generator.random(shape) < 0.7, truth, generator.random(shape) < density)
    return [
        [np.flatnonzero(cell).tolist() if generator.random() > 0.1 else None for cell in row] for row in marks
    ]


def by_definition(rows, weighting):
    def distance(first, second):
        if first == second:
            return 0
        monotonicity = 2 / 3 if first <= second or second <= first else 1 / 3
        return 1 - len(first & second) / len(first | second) * (monotonicity if weighting == "masi" else 1)

    def summed(sets):
        return sum(itertools.starmap(distance, itertools.combinations(sets, 2))) / (len(sets) - 1)

    units = [unit for row in rows if len(unit := [set(cell) for cell in row if cell is not None]) > 1]
    return 1 - sum(map(summed, units)) / summed([cell for unit in units for cell in unit])


def test_values_of_nltk():
    """nltk 3.10.4: AnnotationTask.alpha with masi_distance and jaccard_distance."""
    analysis = Analysis(ratings_of(SMALL))
    assert analysis.default == "krippendorff_masi"
    assert analysis.point("krippendorff_masi").subjects == 7
    assert analysis.point("krippendorff_masi").estimate == pytest.approx(0.34458715596330225)
    assert analysis.point("krippendorff_jaccard").estimate == pytest.approx(0.4351676154332702)


@pytest.mark.parametrize("weighting", ["masi", "jaccard"])
@pytest.mark.parametrize(("labels", "density"), [(4, 0.3), (12, 0.3), (150, 0.02), (70, 0.4)])
def test_every_way_of_summing_gives_the_definition(monkeypatch, weighting, labels, density):
    rows, key = random_rows(labels, 50, 4, labels, density), f"krippendorff_{weighting}"
    held = Analysis(ratings_of(rows)).estimator(key)
    assert held.point.estimate == pytest.approx(by_definition(rows, weighting), rel=1e-10)
    se = held.se
    monkeypatch.setattr(distances, "_MOST_HELD", 0)
    monkeypatch.setattr(family, "_BLOCK_CELLS", 500)
    # From no set summed by its subsets to most of them.
    for subset_cost in (1e9, 20, 1):
        monkeypatch.setattr(family, "_SUBSET_COST", subset_cost)
        summed = Analysis(ratings_of(rows)).estimator(key)
        assert (summed.point.estimate, summed.se) == pytest.approx((held.point.estimate, se), rel=1e-10)


def test_single_labels_give_nominal_alpha():
    analysis = Analysis(ratings_of([("a", "a", "b"), ("b", "b", "b"), ("c", "a", "c"), ("", "", "a")]))
    nominal = analysis.measure("krippendorff_nominal")
    for key in ("krippendorff_masi", "krippendorff_jaccard"):
        assert analysis.point(key).estimate == pytest.approx(nominal.estimate)
        assert analysis.interval(key)[:2] == pytest.approx(nominal.ci[:2], abs=0.01)


def test_one_set_throughout_is_undefined_and_perfect_agreement_is_one():
    assert Analysis(ratings_of([("ab", "ba")] * 3)).point("krippendorff_masi").reason == "one_category"
    perfect = Analysis(ratings_of([("ab", "ba"), ("", ""), ("a", "a")] * 3)).measure("krippendorff_masi")
    assert perfect.ci.low < perfect.estimate == perfect.ci.high == 1


def test_a_part_of_a_study_is_measured_on_its_own_sets():
    rows = random_rows(1, 700, 3, 40, 0.15)
    whole = ratings_of(rows)
    part = Analysis(whole.select(subjects=np.arange(12))).measure("krippendorff_masi")
    assert len(whole.categories) > distances._MOST_HELD
    assert part.estimate == pytest.approx(by_definition(rows[:12], "masi"))
    assert part.ci.method == "bayesian"


def test_each_label_is_a_table_of_present_and_absent():
    """For "a", both raters give it twice, one alone gives it twice, and neither does four times."""
    rows = [
        ("ab", "a"),
        ("a", "ac"),
        ("a", "b"),
        ("", "ab"),
        ("b", "b"),
        ("", ""),
        ("c", "bc"),
        ("c", ""),
        ("a", None),
    ]
    label = Analysis(ratings_of(rows)).labels[0]
    assert (label.name, label.uses, label.share) == ("a", 7, 7 / 17)
    assert label.kappa == pytest.approx((6 / 8 - 34 / 64) / (1 - 34 / 64))
    assert label.positive_agreement == pytest.approx(2 * 2 / (2 * 2 + 1 + 1))
