"""The scorecard's judge must tell a right reading from a wrong one."""

import pytest

from tests.reading.studies import delimited, simulate

judging = pytest.importorskip("tools.bench.reading.judging")
STUDY = simulate()


def verdict(rows, truth):
    return judging.judge(judging.Case(delimited(rows), [truth]))[0]


def test_names_do_not_matter_but_who_gave_which_label_does():
    renamed = [[f"x{subject}", f"y{rater}", label] for subject, rater, label in STUDY.triples()]
    assert verdict(STUDY.table(), renamed) == "right"
    swapped = STUDY.table()
    row = next(row for row in swapped[1:] if row[1] != row[2])
    row[1], row[2] = row[2], row[1]
    assert verdict(swapped, STUDY.triples()) == "wrong"


def test_a_question_counts_only_if_the_truth_lies_behind_it():
    rows = [*STUDY.table(), ["last", "99", "99", "action", "action"]]
    last = [["last", rater, "action"] for rater in STUDY.raters[2:]]
    assert verdict(rows, STUDY.triples() + last) == "asked"
    assert verdict(rows, STUDY.triples()) == "refused"
