"""`-o` loses nothing."""

import os
import sys
from pathlib import Path

import pytest

from pycore.cli.main import main
from pycore.examples import example


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("table.csv").write_text(example("diaries"), "utf-8")
    Path("posts.csv").write_text(example("posts"), "utf-8")


def analyze(*arguments):
    return main(["analyze", *arguments])


def test_the_ending_decides_the_kind():
    assert analyze("posts.csv", "-o", "report.md") == 0
    assert Path("report.md").read_text("utf-8").startswith("# Inter-rater agreement")


@pytest.mark.parametrize(
    "flags", ["--json -o x.docx", "--to csv -o x.xlsx", "--to docx -o x.txt", "--json -o x.kappa.json"]
)
def test_an_ending_that_contradicts_the_kind_is_refused(flags, capsys):
    assert analyze("posts.csv", *flags.split()) == 2
    assert "does not fit" in capsys.readouterr().err
    assert not list(Path().glob("x.*"))


@pytest.mark.parametrize("flags", ["--to disputes -o x.csv", "--to scale -o x.svg", "--json -o x.out"])
def test_an_ending_that_suits_the_kind_is_taken(flags):
    assert analyze("posts.csv", *flags.split()) == 0
    assert Path(flags.split()[-1]).stat().st_size


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_the_input_is_spared_under_another_name(link):
    link("table.csv", "report.tex")
    assert analyze("table.csv", "-o", "report.tex") == 2
    assert Path("report.tex").read_text("utf-8") == example("diaries")


def test_redirected_input_is_spared(monkeypatch, capsys):
    with Path("table.csv").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert analyze("-o", "table.csv") == 2
    assert "overwrite the ratings" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content"),
    [("first.csv", "id,A,B\n1,x,y\n"), ("first.json", '[{"id": 1}]'), ("first.md", "|A|B|\n|-|-|\n|x|y|\n")],
)
def test_a_table_that_we_did_not_write_is_spared(name, content):
    Path(name).write_text(content)
    assert analyze("-o", name, "table.csv") == 2
    assert Path(name).read_text() == content


@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.md", "out.txt", "out.tex"])
def test_our_own_results_are_replaced(name):
    assert analyze("posts.csv", "-o", name, "--lang", "pl") == 0
    earlier = Path(name).read_bytes()
    assert analyze("table.csv", "-o", name) == 0
    assert Path(name).read_bytes() != earlier


def test_a_worksheet_is_replaced_until_the_user_fills_it_in():
    sheet, flags = Path("sheet.csv"), ["table.csv", "--to", "disputes", "-o", "sheet.csv"]
    assert analyze(*flags) == 0
    whole = sheet.read_bytes()
    sheet.write_bytes(b"".join(whole.splitlines(keepends=True)[:-1]))
    assert (analyze(*flags), sheet.read_bytes()) == (0, whole)
    sheet.write_bytes(filled := whole.rstrip() + b"agreed\r\n")
    assert (analyze(*flags), sheet.read_bytes()) == (2, filled)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(monkeypatch, capsys):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    Path("report.tex").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert analyze("posts.csv", "-o", "report.tex") == 2
    assert "No space left" in capsys.readouterr().err
    assert Path("report.tex").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["posts.csv", "report.tex", "table.csv"]
