import json
import random

import numpy as np
import pytest

from pycore.common.ratings import Reference
from pycore.reading import LIMITS, LabelOptions, ReadingOptions
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.variables import make_variable
from pycore.reading.results import Question

CODES = ["cost", "access", "lack of trust", "jakość", "waiting time"]


def variable_of(cells, *, rows=None, fields=None, duplicates="ask", **options):
    """Two raters for each subject, who give these cells in turn unless `rows` names subjects and raters."""
    spellings = list(dict.fromkeys(cells))
    subject, rater = np.array(rows or [divmod(at, 2) for at in range(len(cells))], np.int32).T
    names = [f"s{at}" for at in range(subject.max() + 1)]
    lines = np.arange(1, len(cells) + 1, dtype=np.int32)
    place = {text: at for at, text in enumerate(spellings)}
    spelling = np.array([place[cell] for cell in cells], np.int32)
    entries = Entries(
        names, lines, spellings, subject, spelling, ["A", "B"], rater, entry_lines=lines, **(fields or {})
    )
    return make_variable("", entries, ReadingOptions(duplicates=duplicates, labels=LabelOptions(**options)))


def sets_in(variable):
    assert variable.problem is None
    ratings = variable.ratings
    assert (ratings.level, ratings.values) == ("sets", None)
    assert len(set(ratings.sets.members)) == len(ratings.categories)
    return [{ratings.sets.labels[at] for at in ratings.sets.members[it]} for it in ratings.category.tolist()]


def drawn(codes=CODES, cells=60):
    generator = random.Random(1)
    return [generator.sample(codes, generator.choice([1, 1, 2, 3])) for _ in range(cells)]


@pytest.mark.parametrize("level", [None, "sets"])
@pytest.mark.parametrize(
    "write",
    [
        *(divider.join for divider in ("; ", ";", "|", ", ", ",", "\n", " + ", "/", " & ", "#", " and ")),
        json.dumps,
        repr,
        lambda labels: json.dumps({"choices": labels}) if len(labels) > 1 else labels[0],
        lambda labels: (", " if len(labels[0]) % 2 else "; ").join(labels) + ";",
    ],
)
def test_a_list_is_read_whatever_divides_it(write, level):
    lists = drawn()
    assert sets_in(variable_of(list(map(write, lists)), level=level)) == list(map(set, lists))


@pytest.mark.parametrize(
    ("codes", "divider"),
    [
        (["Cost, fees and fares", "Access", "Trust", "Time"], "; "),
        (["Cost, fees and fares", "Access", "Trust", "Time"], ", "),
        (["Cost (fees, fares)", "Health/Diet", "Health/Sleep", "R&D"], ", "),
        (["1", "2", "3", "12"], ","),
        (["1", "2", "3", "12"], " "),
    ],
)
def test_labels_that_hold_a_divider_or_are_numbers(codes, divider):
    lists = drawn(codes)
    variable = variable_of(list(map(divider.join, lists)))
    assert sets_in(variable) == list(map(set, lists))
    names = [variable.ratings.categories[at] for at in variable.ratings.category]
    assert sets_in(variable_of(names)) == list(map(set, lists))


def test_sorted_lists_in_which_no_label_stands_alone():
    lists = [sorted(labels) for labels in drawn() if len(labels) > 1]
    assert sets_in(variable_of(list(map("; ".join, lists)))) == list(map(set, lists))


def test_order_repeats_and_spelling_do_not_matter():
    variable = variable_of(["sad; angry", "Angry;sad; sad", "sad", "angry"], level="sets")
    assert variable.ratings.categories == ("angry", "sad", "angry; sad")


@pytest.mark.parametrize(
    "labels",
    [
        ["Yes", "Yes, partly", "No", "No, not at all"],
        ["3+3", "3+4", "4+3", "4+4"],
        ["1", "1,5", "2", "2,5", "5"],
        ["1,2", "2,1", "3,4", "4,3", "2,3", "1"],
        ["good", "very good", "bad", "very bad", "not good"],
        ["N/A", "N", "A"],
        ["1,2", "2,1", "3,1", "1,3", "2,3", "3,2", "1,2", "2,1", "3,1", "1", "2", "3"],
        ["T1/N0", "T1/N1", "T2/N0", "T2/N1"],
        ["[0, 5]", "[6, 10]", "[11, 20]"],
    ],
)
def test_labels_that_only_look_like_lists(labels):
    variable = variable_of(labels * 6)
    assert (variable.problem, variable.ratings.sets) == (None, None)


@pytest.mark.parametrize(
    "cells",
    [
        ["sad", "angry"] * 30 + ["sad; angry", "calm", "calm; sad", "sad"],
        ["mild", "moderate", "severe", "mild/moderate", "moderate/severe"] * 4,
        ["1", "2", "3", "1,2", "1,3"] * 4,
        ["a", "b", "c", "d", "a,e", "b,f", "c,g", "d,h", "a,i,j", "b,k,l", "c,m", "d,n"],
        ["sad", "angry", "sad; bored", "angry; tired"] * 4,
    ],
)
def test_where_it_cannot_be_told_it_asks(cells):
    problem = variable_of(cells).problem
    assert isinstance(problem, Question)
    as_sets, as_labels = (variable_of(cells, **choice.settings) for choice in problem.choices)
    assert max(map(len, sets_in(as_sets))) > 1
    assert (as_labels.problem, len(as_labels.ratings.categories)) == (None, len(set(cells)))


def test_no_code_applies_is_a_rating_and_a_missing_mark_is_none():
    variable = variable_of(["a; b", "None", "∅", "b", "a", "N/A", "b; a", "a"], level="sets")
    assert sets_in(variable) == [{"a", "b"}, set(), set(), {"b"}, {"a"}, {"a", "b"}, {"a"}]
    cells = ['["a", "b"]', "[]", '["b"]', '["a"]'] * 2
    assert sets_in(variable_of(cells)).count(set()) == 2
    assert len(sets_in(variable_of(cells, missing=("[]",)))) == 6


def test_a_label_in_brackets_does_not_hide_the_lists_around_it():
    lists = drawn()
    assert sets_in(variable_of([*map("; ".join, lists), "[cost]", "[]"])) == [
        *map(set, lists),
        {"cost"},
        set(),
    ]


def test_lists_of_one_are_plain_labels():
    ratings = variable_of(['["a"]', "['b']", '["b"]', '["b"]', '["a"]', "[]"]).ratings
    assert (ratings.categories, ratings.sets, len(ratings.subject)) == (("a", "b"), None, 5)


def test_several_rows_of_one_rater_are_one_set():
    cells, rows = (
        ["a", "b", "b", "c, d", "a", "c, d", "a"],
        [(0, 0), (0, 1), (0, 0), (1, 0), (1, 1), (0, 0), (1, 1)],
    )
    assert {"level": "sets"} in [it.settings for it in variable_of(cells, rows=rows).problem.choices]
    assert sets_in(variable_of(cells, rows=rows, level="sets")) == [
        {"b"},
        {"c, d"},
        {"a", "b", "c, d"},
        {"a"},
    ]


def test_ticked_boxes_and_a_reference():
    rows, gold = [(0, 0), (0, 0), (0, 1), (1, 0), (1, 1)], Reference("Gold", np.array([1, -1], np.int32))
    variable = variable_of(["a; x", "b", "", "a; x", ""], rows=rows, fields={"sets": True, "reference": gold})
    assert sets_in(variable) == [{"a; x", "b"}, set(), {"a; x"}, set()]
    right, unknown = variable.ratings.reference.category.tolist()
    assert (variable.ratings.sets.members[right], unknown) == ((1,), -1)


def test_the_limit_on_categories_counts_labels_and_not_sets():
    lists = drawn([f"code {number}" for number in range(60)], 4000)
    variable = variable_of(list(map("; ".join, lists)))
    assert sets_in(variable) == list(map(set, lists))
    assert len(variable.ratings.categories) > LIMITS.categories
