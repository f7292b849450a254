import dataclasses
import json

import numpy as np
import pandas as pd
import pytest

import pycore
from pycore.examples import example

# irr and statsmodels, for the diaries.
KAPPA = pytest.approx(0.5862594588709238)
ROWS = [line.split("\t") for line in example("diaries").splitlines()]


@pytest.mark.parametrize(
    "data",
    [
        example("diaries"),
        ROWS,
        np.array(ROWS)[1:, 1:],
        pd.DataFrame(ROWS[1:], columns=ROWS[0]).set_index("Entry"),
    ],
    ids=["text", "rows", "array", "DataFrame"],
)
def test_every_kind_of_data_gives_the_same_kappa(data):
    assert pycore.analyze(data).fleiss.estimate == KAPPA


@pytest.mark.parametrize("name", ["diaries.tsv", "diaries"])
@pytest.mark.parametrize("form", [str, lambda path: path])
def test_a_path_is_opened(tmp_path, name, form):
    (tmp_path / name).write_text(example("diaries"), "utf-8")
    assert pycore.analyze(form(tmp_path / name)).fleiss.estimate == KAPPA


def test_the_result_is_frozen_and_agrees_with_its_dict():
    result = pycore.analyze(example("diaries"))
    record = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert list(result.fleiss.ci) == record["fleiss"]["ci"]
    assert list(result.fleiss.ci_percentile) == record["fleiss"]["ci_percentile"]
    assert (
        result.measure("light").estimate == record["light"]["estimate"] == pytest.approx(0.5863612970585853)
    )
    assert record["pairs"]["A|B"]["kappa"] == pytest.approx(0.5567144719687092)
    assert (result.subjects_used, result.ratings_per_subject, result.unanimous) == (60, 4, 30)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.fleiss.estimate = 1


def test_a_notebook_shows_the_report():
    assert "<i>z</i> = 5.88" in pycore.analyze(example("posts"))._repr_html_()


def test_variables_are_analysed_one_by_one_and_never_pooled():
    result = pycore.analyze(example("codebook"))
    tone = [line.split("\t")[4:7] for line in example("codebook").splitlines()[1:]]
    assert result.variables["tone"].fleiss == pycore.analyze(tone).fleiss
    assert "fleiss" not in result.to_dict()
    with pytest.raises(pycore.InputError, match="topic, tone, source, irony"):
        _ = result.fleiss


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        ("no-such-file.csv", {}, "cannot be opened"),
        (ROWS, {"level": "ordered"}, "nominal, ordinal, interval, ratio"),
        (ROWS, {"draws": 3}, "whole number from 200"),
        (ROWS, {"confidence": "high"}, "confidence level"),
        (ROWS, {"drawz": 3}, "no setting called “drawz”"),
        (ROWS, {"rename": ["a"]}, "rename"),
        (ROWS, {"rows": {"x": "data"}}, "not a line number"),
        (ROWS, {"order": 3}, "order"),
        (ROWS, {"allow_uneven": "perhaps"}, "true, false"),
        (ROWS, {"sheet": ["a"]}, "sheet"),
        (ROWS, {"seed": 1.5}, "whole number"),
        (ROWS, {"variables": {"tone": "ordinal"}}, "variables"),
        (ROWS, {"measure": "icc_2_1", "level": "nominal"}, "needs ordered categories"),
        (ROWS, {"variable": "tone"}, "no variable called “tone”"),
        (example("codebook"), {"variables": {"tine": {"level": "ordinal"}}}, "no variable called “tine”"),
    ],
)
def test_bad_input_raises_an_input_error(data, settings, words):
    with pytest.raises(pycore.InputError, match=words):
        pycore.analyze(data, **settings)


def test_a_switch_given_as_text_means_what_it_says():
    uneven = example("posts").replace("7\t2\t2\t0", "7\t2\t2\t1")
    assert pycore.analyze(uneven, allow_uneven="true").subjects_used == 9
    with pytest.raises(pycore.InputError):
        pycore.analyze(uneven, allow_uneven="false")
