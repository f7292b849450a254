"""The saved study. The files in `format_1` are never written again: every release must open them."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import pycore
from pycore.cli.main import main
from pycore.examples import example
from pycore.study.saved import open_saved

STORED = Path(__file__).with_name("format_1")
TABLE = "Pilot, May\n" + example("diaries").replace("emotion", "emotoin", 1)
SETTINGS = {"rename": {"emotoin": "emotion"}, "columns": {"5": "ignored"}, "confidence": 0.9, "lang": "it"}


@pytest.fixture
def save(tmp_path):
    def save(result, change=lambda stored: stored):
        path = tmp_path / "study.kappa.json"
        path.write_text(json.dumps(change(json.loads(result.export("study")))), "utf-8")
        return path

    return save


def figures(result):
    """Without the notes, since a saved reading has no doubts."""
    return {key: value for key, value in result.to_dict().items() if key != "reading_notes"}


def coder_files(folder):
    _header, *rows = (line.split("\t") for line in example("diaries", "pl").splitlines())
    book = openpyxl.Workbook()
    for row in [["entry", "label"], *([row[0], row[1]] for row in rows)]:
        book.active.append(row)
    book.save(folder / "first.xlsx")
    text = "entry;label\r\n" + "".join(f"{row[0]};{row[2]}\r\n" for row in reversed(rows))
    (folder / "second.csv").write_bytes(text.encode("cp1250"))
    (folder / "third.csv").write_bytes(text.replace("\r", "").encode("utf-8-sig"))
    return [folder / name for name in ("first.xlsx", "second.csv", "third.csv")]


SOURCES = {
    "text": lambda _folder: (TABLE, SETTINGS),
    "codebook": lambda _folder: (example("codebook"), {"variables": {"tone": {"measure": "gwet_ac1"}}}),
    "files": lambda folder: (coder_files(folder), {}),
    "array": lambda _folder: (
        np.array([[1, 1, 2], [np.nan] * 3, [2, 2, 2], [3, np.nan, 3], [1, 3, 1]] * 3),
        {},
    ),
    "frame": lambda _folder: (
        pd.DataFrame({"A": list("xyxxyyxy"), "B": list("xyyxyyxx")}, index=[f'"p\t{n}' for n in range(8)]),
        {},
    ),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_a_saved_study_gives_the_same_results(kind, save, tmp_path):
    data, settings = SOURCES[kind](tmp_path)
    result = pycore.analyze(data, interval="analytic", **settings)
    assert figures(pycore.analyze(save(result))) == figures(result)


def test_the_input_is_kept_byte_for_byte(tmp_path):
    paths = coder_files(tmp_path)
    saved = open_saved(pycore.analyze(paths).export("study").decode())
    assert saved.source == [(path.name, path.read_bytes()) for path in paths]


def test_the_stored_design_decides_and_nothing_is_guessed(save):
    def without_second_rater(stored):
        stored["design"]["columns"][2] = {
            "header": stored["design"]["columns"][2]["header"],
            "role": "ignored",
        }
        return stored

    assert (
        pycore.analyze(save(pycore.analyze(example("diaries")), without_second_rater)).ratings_per_subject
        == 3
    )


def test_a_setting_given_beside_it_wins(save):
    path = save(pycore.analyze(TABLE, **SETTINGS))
    assert "90% CI" in pycore.analyze(path, lang="en").apa()
    assert pycore.analyze(path, columns={"4": "ignored"}).ratings_per_subject == 2


def test_its_settings_apply_to_a_corrected_table(save, tmp_path):
    corrected = "\n".join(TABLE.splitlines()[:-5]).replace("\t", ";")
    (tmp_path / "corrected.csv").write_text(corrected, "utf-8")
    again = pycore.analyze([save(pycore.analyze(TABLE, **SETTINGS)), tmp_path / "corrected.csv"])
    assert again.subjects_used == 55
    assert figures(again) == figures(pycore.analyze(corrected, **SETTINGS))


def test_a_table_with_other_headers_is_refused(save, tmp_path):
    (tmp_path / "other.tsv").write_text(example("posts"), "utf-8")
    with pytest.raises(pycore.InputError, match="olumn"):
        pycore.analyze([save(pycore.analyze(example("diaries"))), tmp_path / "other.tsv"])


def test_the_command_saves_and_opens_it(tmp_path, capsys):
    (tmp_path / "posts.tsv").write_text(example("posts"), "utf-8")
    saved = str(tmp_path / "posts.kappa.json")
    for scale in ("fleiss", "altman"):
        assert main(["analyze", str(tmp_path / "posts.tsv"), "--scale", scale, "-o", saved]) == 0
    assert main(["analyze", saved]) == 0
    assert pycore.analyze(example("posts"), scale="altman").apa() in capsys.readouterr().out


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kappa_study": 2}, "newer format"),
        ({"kappa_study": "1"}, "not a valid"),
        ({"lines": [1, 2]}, "not a valid"),
        ({"lines": None, "files": [{"name": "pyproject.toml"}]}, "not a valid"),
        ({"lines": None, "files": [{"name": "a.xlsx", "base64": "!"}]}, "not a valid"),
        ({"settings": {"output": "elsewhere.csv"}}, "no setting called"),
        ({"design": {"format": "spiral"}}, "damaged"),
    ],
)
def test_an_invalid_file_gets_a_clear_message(change, words, save):
    with pytest.raises(pycore.InputError, match=words):
        pycore.analyze(save(pycore.analyze(example("posts")), lambda stored: stored | change))


def test_its_table_is_never_taken_for_a_path(save, tmp_path):
    (tmp_path / "posts.tsv").write_text(example("posts"), "utf-8")
    path = save(
        pycore.analyze(example("posts")), lambda stored: stored | {"lines": [str(tmp_path / "posts.tsv")]}
    )
    with pytest.raises(pycore.InputError):
        pycore.analyze(path)


@pytest.mark.parametrize("name", ["cut.kappa.json", "renamed.txt"])
def test_a_cut_file_gets_a_clear_message(name, tmp_path):
    (tmp_path / name).write_bytes(pycore.analyze(example("posts")).export("study")[:-40])
    with pytest.raises(pycore.InputError, match="cut short"):
        pycore.analyze(tmp_path / name)


@pytest.mark.parametrize("path", sorted(STORED.glob("*.kappa.json")), ids=lambda path: path.name)
def test_a_study_of_format_1_opens(path):
    """The tables are simulated. Their values come from statsmodels, irrCAC, scikit-learn and nltk."""
    wanted = json.loads((STORED / "values.json").read_text("utf-8"))[path.name.removesuffix(".kappa.json")]
    record = pycore.analyze(path, interval="analytic").to_dict()
    assert wanted
    assert {key: reduce(getitem, key.split("."), record) for key in wanted} == pytest.approx(wanted)
