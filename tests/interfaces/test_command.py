import json
import shlex
import subprocess
import sys

import pytest

import pycore
from pycore.cli.arguments import given_settings, parser
from pycore.cli.main import main
from pycore.examples import example
from pycore.study.flags import as_flags
from pycore.study.settings import SETTINGS, checked


@pytest.fixture
def run(tmp_path, capsys):
    def run(table, *flags):
        (tmp_path / "table.txt").write_text(table, "utf-8")
        return main(["analyze", str(tmp_path / "table.txt"), *flags]), *capsys.readouterr()

    return run


def test_json_is_the_dict_of_the_api(run):
    status, printed, _ = run(example("diaries"), "--json")
    wanted = json.loads(json.dumps(pycore.analyze(example("diaries")).to_dict()))
    assert (status, json.loads(printed)) == (0, wanted)


def test_standard_input_is_read():
    command = [sys.executable, "-m", "pycore", "analyze", "--lang", "it"]
    done = subprocess.run(command, input=example("posts").encode(), capture_output=True, check=True)
    assert "κ di Fleiss = ,54" in done.stdout.decode()


def test_a_refusal_names_the_row_and_the_flag_that_settles_it(run):
    mistyped = example("posts").replace("7\t2\t2\t0", "seventh\t2\t2\t1")
    status, printed, message = run(mistyped)
    assert (status, printed) == (2, "")
    assert "seventh" in message
    assert "--allow-uneven" in message
    assert run(mistyped, "--allow-uneven")[0] == 0


def test_the_ending_of_the_output_file_decides_its_kind(run, tmp_path):
    assert run(example("posts"), "-o", str(tmp_path / "report.md"))[0] == 0
    assert (tmp_path / "report.md").read_text("utf-8").startswith("# Inter-rater agreement")


def test_the_ratings_are_never_overwritten(run, tmp_path):
    assert run(example("posts"), "-o", str(tmp_path / "table.txt"))[0] == 2
    assert (tmp_path / "table.txt").read_text("utf-8") == example("posts")


def test_every_setting_has_a_flag():
    assert {*SETTINGS, "variables"} == set(given_settings(parser().parse_args(["analyze"])))


def test_the_flags_that_a_message_names_give_the_settings_back():
    settings = {
        "order": ["-1", "low, really", 'it\'s "high"'],
        "rename": {"a b": "c", "=1+1": "two"},
        "columns": {"3": "ignored"},
        "allow_uneven": True,
        "variables": {
            "tone of voice": {"level": "ordinal", "order": ["-1", "0"], "rename": {"x": "y", "-": "z"}}
        },
    }
    arguments = parser().parse_args(["analyze", *shlex.split(as_flags(settings))])
    assert checked(given_settings(arguments)).given == checked(settings).given
