import itertools
from collections import Counter

import numpy as np
import pytest

from pycore.stats import Analysis
from pycore.stats.results import Dispute
from tests.stats.tables import MISSING, from_codes, from_counts, from_text, random_codes

TEXT = "a,a,a,a / a,b,b,b / a,b,c,_ / a,a,b,b / c,_,_,_"


def flagged(codes, level="nominal"):
    raters = Analysis(from_codes(codes, level=level)).raters
    return [
        [index for index, rater in enumerate(raters) if getattr(rater, flag)]
        for flag in ("stands_apart", "seems_reversed")
    ]


def test_subject_agreement():
    agreement = Analysis(from_text(TEXT)).subject_agreement(np.array([3, 0, 1, 2]))
    assert agreement == pytest.approx([1 / 3, 1, 1 / 2, 0])


def test_disputes_come_least_agreement_first():
    analysis = Analysis(from_text(TEXT))
    assert analysis.disputed == 3
    assert [(dispute.subject, dispute.majority) for dispute in analysis.disputes(None)] == [
        (2, None),
        (3, None),
        (1, "b"),
    ]
    said = (("r0", "a"), ("r1", "b"), ("r2", "b"), ("r3", "b"))
    assert analysis.disputes(3)[2] == Dispute(1, 0.5, "b", said, (("b", 3), ("a", 1)))
    assert analysis.disputes(1) == analysis.disputes(None)[:1]


def test_disputes_of_counts_name_no_rater():
    assert Analysis(from_counts([[3, 0], [1, 2]])).disputes(None) == (
        Dispute(1, 1 / 3, "1", (), (("1", 2), ("0", 1))),
    )


def test_on_a_scale_the_wider_dispute_comes_first():
    disputes = Analysis(from_text("1,2 / 1,5 / 3,3 / 2,4", "ordinal")).disputes(None)
    assert [dispute.subject for dispute in disputes] == [1, 3, 0]


@pytest.mark.parametrize("categories", [3, 50])
def test_confusions_count_the_disagreeing_pairs(categories):
    codes = random_codes(1, 60, 4, categories, missing=0.2)
    pairs = Counter(
        (str(first), str(second))
        for row in codes
        for first, second in itertools.combinations(sorted(row[row != MISSING]), 2)
        if first != second
    )
    confusions = Analysis(from_codes(codes)).confusions
    wanted = {pair: count / pairs.total() for pair, count in pairs.items()}
    assert {confusion[:2]: confusion.share for confusion in confusions} == pytest.approx(wanted)
    assert [confusion.share for confusion in confusions] == pytest.approx(sorted(wanted.values())[::-1])


def test_each_raters_use_of_the_categories():
    first, *_, last = Analysis(from_text(TEXT)).raters
    assert (first.name, first.ratings, first.shares.tolist()) == ("r0", 5, [0.8, 0, 0.2])
    assert (last.ratings, last.shares.tolist()) == (3, [1 / 3, 2 / 3, 0])
    # Without r3: aaa, abb, abc and aab give P = 5/12 and Pe = 66/144.
    assert last.kappa_without == pytest.approx(-1 / 13)


@pytest.mark.parametrize(("raters", "categories"), [(3, 2), (4, 5), (12, 3)])
def test_interchangeable_raters_are_seldom_pointed_out(raters, categories):
    studies = (random_codes(seed, 40, raters, categories, accuracy=0.1 + seed / 600) for seed in range(500))
    assert np.mean([flagged(codes) != [[], []] for codes in studies]) < 0.04


@pytest.mark.parametrize("level", ["nominal", "ordinal"])
@pytest.mark.parametrize(("raters", "categories"), [(3, 2), (3, 5), (6, 2), (6, 4)])
def test_a_guessing_or_reversed_rater_is_found(raters, categories, level):
    codes = random_codes(2, 80, raters, categories, accuracy=0.85, missing=0.05)
    reversed_codes, guessed = codes.copy(), codes.copy()
    reversed_codes[:, 1] = np.where(codes[:, 1] == MISSING, MISSING, categories - 1 - codes[:, 1])
    guessed[:, 1] = random_codes(3, 80, 1, categories)[:, 0]
    assert flagged(reversed_codes, level) == [[1], [1]]
    assert flagged(guessed, level) == [[1], []]


@pytest.mark.parametrize("missing", [0, 0.05])
def test_a_reversed_rater_is_found_in_a_table_of_which_only_part_is_judged(missing):
    codes = random_codes(2, 30_000, 4, 3, accuracy=0.85, missing=missing)
    codes[:, 2] = np.where(codes[:, 2] == MISSING, MISSING, 2 - codes[:, 2])
    assert flagged(codes) == [[2], [2]]


def test_of_two_raters_neither_can_be_blamed():
    assert flagged([[0, 1], [1, 0]] * 30) == [[], []]
