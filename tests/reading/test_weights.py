"""Every prior and threshold decides some table.

`witnesses.json` holds simulated tables that are read rightly, or rightly asked about, and for each weight the
values far from it at which one of them no longer is.
"""

import json
from pathlib import Path

import pytest

from pycore.reading import File, ReadingOptions, read, weights
from tests.reading.studies import problem_of

WITNESSES = json.loads(Path(__file__).with_name("witnesses.json").read_text("utf-8"))
MOVES = [(witness, *move) for witness in WITNESSES for move in witness["moves"]]


def outcome(witness):
    """The settings that a question offers, or else each variable's subjects, ratings and raters."""
    table = witness["table"]
    source = table if isinstance(table, str) else [File(name, text.encode()) for name, text in table.items()]
    reading = read(source, ReadingOptions(**witness.get("options", {})))
    if problem := problem_of(reading):
        return {"offers": sorted({name for choice in problem.choices for name in choice.settings})}
    ratings = [variable.ratings for variable in reading.variables]
    return {
        "reads": [[len(it.subjects), int(it.per_subject.sum()), len(it.raters or ())] for it in ratings],
        "doubts": sum(note.kind == "doubt" for note in reading.notes),
        "reference": any(it.reference for it in ratings),
    }


def test_every_weight_has_a_witness():
    assert {name for _witness, name, _value in MOVES} == {name for name in vars(weights) if name.isupper()}


@pytest.mark.parametrize(("witness", "name", "value"), MOVES, ids=[name for _witness, name, _value in MOVES])
def test_a_weight_moved_far_changes_a_reading(witness, name, value, monkeypatch):
    assert outcome(witness) == witness["outcome"]
    monkeypatch.setattr(weights, name, value)
    assert outcome(witness) != witness["outcome"]
