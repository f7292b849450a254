import json
import os
import shlex
import signal
import subprocess
import sys
import threading

import pytest

import pycore
from pycore.cli import progress
from pycore.cli.arguments import parser
from pycore.cli.main import main
from pycore.common.messages import _
from pycore.examples import example
from pycore.study.flags import as_flags, given_settings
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


def test_every_setting_has_a_flag():
    assert {*SETTINGS, "variables"} == set(given_settings(vars(parser().parse_args(["analyze"]))))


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
    assert checked(given_settings(vars(arguments))).given == checked(settings).given


COMMAND = [sys.executable, "-m", "pycore", "analyze"]
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and arbitrary file names")


@posix
def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(COMMAND, input=example("posts").encode(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_ctrl_c_ends_the_command_quietly(tmp_path):
    os.mkfifo(tmp_path / "slow.csv")
    running = subprocess.Popen(
        [*COMMAND, tmp_path / "slow.csv"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with (tmp_path / "slow.csv").open("w"):  # returns once the command is reading
        running.send_signal(signal.SIGINT)
    assert (running.communicate()[1], running.returncode) == (b"", 130)


@posix
def test_file_names_that_are_not_utf8_name_raters_all_the_same(tmp_path, capsys):
    names = [str(tmp_path / os.fsdecode(name)) for name in (b"Zo\xeb.csv", b"Ren\xe9.csv")]
    for name, labels in zip(names, ("aabbabab", "aabbabba"), strict=True):
        with open(name, "w") as file:  # noqa: PTH123
            file.write("post,label\n" + "".join(f"p{place},{label}\n" for place, label in enumerate(labels)))
    assert main(["analyze", *names, "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)["raters"]) == ["Zo?", "Ren?"]
    assert main(["analyze", names[0] + ".gone"]) == 2
    assert "cannot be opened" in capsys.readouterr().err


@pytest.mark.parametrize("is_terminal", [True, False])
def test_long_work_shows_progress_on_a_terminal_only(monkeypatch, capsys, is_terminal):
    ticked = threading.Event()
    monkeypatch.setattr(progress, "_TICK_SECONDS", 0.01)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setattr(sys.stderr, "flush", ticked.set)
    with progress.progress("en", _("Reading the table…")):
        ticked.wait(10 if is_terminal else 0.05)
    assert ("Reading the table…" in capsys.readouterr().err) == is_terminal


def test_a_plan_is_the_one_that_the_api_gives(capsys):
    flags = ["plan", "--kappa", ".6", "--raters", "3", "--shares", ".3,.7", "--width", ".2"]
    wanted = pycore.plan(kappa=0.6, raters=3, shares=[0.3, 0.7], width=0.2)
    assert main([*flags, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(wanted.to_dict()))
    assert main(flags) == 0
    assert wanted.sentence() in capsys.readouterr().out
    assert main(flags[:-2]) == 2
