"""Each kind of file opens in the program it is meant for, and users' text stays text in it."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import docx
import pytest
from markdown_it import MarkdownIt

from pycore import analyze
from pycore.examples import example
from tests.report.tables import AWKWARD_LABELS, awkward

AWKWARD = analyze(awkward())


def installed(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


class Shown(HTMLParser):
    """The text that a browser would show."""

    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.feed(html)

    def handle_data(self, data):
        self.text += data


def word_text(content):
    document = docx.Document(io.BytesIO(content))
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return "\n".join([*(paragraph.text for paragraph in document.paragraphs), *cells])


READERS = {
    "html": lambda: Shown(AWKWARD._repr_html_()).text,
    "docx": lambda: word_text(AWKWARD.export("docx")),
    "md": lambda: Shown(MarkdownIt().enable("table").render(AWKWARD.export("md").decode())).text,
    "svg": lambda: " ".join(ElementTree.fromstring(AWKWARD.export("categories")).itertext()),
    "json": lambda: " ".join(json.loads(AWKWARD.export("json"))["categories"]),
}


@pytest.mark.parametrize("kind", READERS)
def test_awkward_labels_stay_text(kind):
    text = READERS[kind]()
    assert [label for label in AWKWARD_LABELS if label not in text] == []


@pytest.mark.parametrize("kind", ["csv", "disputes"])
def test_no_cell_is_a_formula(kind):
    cells = [
        cell for row in csv.reader(io.StringIO(AWKWARD.export(kind).decode("utf-8-sig"))) for cell in row
    ]
    assert {"'=1+1", "<b>x</b>", "50% & up", "it's"} <= set(cells)
    assert [cell for cell in cells if re.match(r"[=+@]|-\D", cell)] == []


def test_word_keeps_italics_and_the_polish_subscript():
    line = docx.Document(io.BytesIO(analyze(example("diaries")).export("docx", "pl"))).paragraphs[1]
    assert [run.text for run in line.runs if run.italic] == ["z", "p"]
    assert [run.text for run in line.runs if run.font.subscript] == ["F"]


@installed("soffice")
def test_libreoffice_opens_the_word_file(tmp_path):
    (tmp_path / "report.docx").write_bytes(AWKWARD.export("docx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8", "report.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert AWKWARD.paragraph() in (tmp_path / "report.txt").read_text("utf-8")


def test_latex_escapes_what_it_would_obey():
    source = AWKWARD.export("tex").decode()
    assert r"50\% \& up" in source
    assert r"a\_b\textbackslash{}c \{d\} \#1 \$2" in source


@installed("pdflatex")
@installed("pdftotext")
@pytest.mark.parametrize("language", ["en", "pl"])
def test_latex_compiles(tmp_path, language):
    (tmp_path / "report.tex").write_bytes(AWKWARD.export("tex", language))
    subprocess.run(
        ["pdflatex", "-halt-on-error", "report.tex"], cwd=tmp_path, check=True, capture_output=True
    )
    text = subprocess.check_output(["pdftotext", "report.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    assert all(label in text for label in ("<b>x</b>", "=1+1", "50% & up"))


@pytest.mark.parametrize(
    ("kind", "program"), [("py", sys.executable), pytest.param("r", "Rscript", marks=installed("Rscript"))]
)
@pytest.mark.parametrize(
    "table",
    [example("posts"), example("diaries", "pl") + "61\tmyśl\t\tmyśl\t\n62\t\t\t\t\n", awkward()],
    ids=["counts", "missing ratings", "awkward labels"],
)
def test_a_generated_script_gives_the_same_kappa_and_z(tmp_path, kind, program, table):
    result = analyze(table)
    (tmp_path / f"script.{kind}").write_bytes(result.export(kind))
    printed = subprocess.check_output([program, f"script.{kind}"], cwd=tmp_path, encoding="utf-8")
    figures = [float(line.split(" = ")[1]) for line in printed.splitlines()]
    assert figures == pytest.approx([result.fleiss.estimate, result.fleiss.z], abs=1e-9)
