"""The write-up where a rating is a set of labels."""

import pytest

import pycore
from pycore.report import sets
from pycore.report.text import plain

#: "cost" is always agreed on. "trust" is given by both twice, by one alone four times and by neither twice.
TABLE = """Id,Ann,Bo
1,cost; trust,trust; cost
2,trust,trust
3,cost; trust,cost
4,cost,trust; cost
5,trust,none
6,none,trust
7,none,none
8,cost,cost
"""


@pytest.fixture(scope="module")
def result():
    return pycore.analyze(TABLE, level="sets", draws=500)


def cells(table, *columns):
    return [[plain(row[column], "en") for column in columns] for row in table.rows]


def test_each_label_has_a_row_and_the_weak_are_marked(result):
    assert cells(sets.label_table(result._study.findings(), 2), 0, 1, 2, 3, 5, 6) == [
        ["cost", "8", "50.0%", "1.00", "100.0%", ""],
        ["trust", "8", "50.0%", ".00", "50.0%", "weak"],
    ]


def test_a_label_has_the_same_interval_in_the_table_and_in_the_json(result):
    label = result._study.findings().analysis.labels[1]
    assert result.to_dict()["labels"]["trust"]["cohen"]["ci"] == list(label.interval[:2])


def test_the_paragraph_gives_both_distances_and_the_weak_labels(result):
    paragraph = result.paragraph()
    for part in (
        "Passonneau, 2006",
        "Jaccard, 1912",
        "from .00 (trust) to 1.00 (cost)",
        "below .60 for: trust.",
    ):
        assert part in paragraph


def test_disputes_name_the_labels_in_dispute(result):
    """A set inside one of two labels agrees by 1/2 × 2/3."""
    assert cells(sets.set_disputes(result._study.findings()), 0, 1, 2, 3) == [
        ["5", "", "trust (1/2); ∅ (1/2)", "0.0%"],
        ["6", "", "trust (1/2); ∅ (1/2)", "0.0%"],
        ["3", "cost", "trust (1/2)", "33.3%"],
        ["4", "cost", "trust (1/2)", "33.3%"],
    ]


def test_of_very_many_labels_the_commonest_are_listed():
    table = "Id,A,B\n" + "".join(f"s{i},x{i}; usual,x{i}; usual\n" for i in range(130))
    listed = sets.label_table(pycore.analyze(table, level="sets", interval="analytic")._study.findings(), 2)
    assert "usual" in [row[0] for row in listed.rows]
    assert "100 most used labels of 131" in plain(listed.note, "en")
