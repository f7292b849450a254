"""Each kind of file opens in the program it is meant for, and users' text stays text in it."""

import csv
import io
import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import docx
import pytest
from markdown_it import MarkdownIt

from pycore import analyze
from pycore.examples import example
from pycore.render.html import portable_html
from pycore.render.text import text
from pycore.report.document import Table
from pycore.report.text import span
from pycore.version import __version__
from tests.report.tables import AWKWARD_LABELS, awkward, simulated

AWKWARD = analyze(awkward())
UNWIELDY_LABELS = [
    "✓",
    "≠ any of these",
    "Partial response with residual enhancing tissue at the margin of the resection",
    "Partial response with residual enhancing tissue away from the margin of the resection",
    "Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenversicherungsnummer",
    "中文",
]
UNWIELDY_TABLE = simulated(30, 3, UNWIELDY_LABELS)
UNWIELDY = analyze(UNWIELDY_TABLE, interval="analytic")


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
    shown = READERS[kind]()
    assert [label for label in AWKWARD_LABELS if label not in shown] == []


@pytest.mark.parametrize("kind", ["csv", "disputes"])
def test_no_cell_is_a_formula(kind):
    cells = [
        cell for row in csv.reader(io.StringIO(AWKWARD.export(kind).decode("utf-8-sig"))) for cell in row
    ]
    assert {"'=1+1", "<b>x</b>", "50% & up", "it's"} <= set(cells)
    assert [cell for cell in cells if re.match(r"[=+@]|-\D", cell)] == []


def test_a_copied_table_holds_no_formula_but_keeps_grades_such_as_plus():
    table = Table("", ["=A1", "Grade"], [["@me", "+"], [span(" =1+1"), "+/-"], ["-2,5", "-cmd"]])
    rich = re.findall(r">([^<]+)</t[dh]>", portable_html([table], "en"))
    assert rich == ["'=A1", "Grade", "'@me", "+", "' =1+1", "+/-", "-2,5", "'-cmd"]
    assert re.split("[\t\n]", text([table], "en", tabbed=True)) == rich


@pytest.mark.parametrize(
    ("language", "delimiter", "kappa"),
    [("en", ",", "0.54198"), ("it", ";", "0,54198"), ("pl", ";", "0,54198")],
)
def test_csv_opens_in_each_languages_excel(language, delimiter, kappa):
    content = analyze(example("posts"), draws=200).export("csv", language).decode("utf-8-sig")
    rows = {row["measure"]: row for row in csv.DictReader(io.StringIO(content), delimiter=delimiter)}
    assert rows["fleiss"]["estimate"].startswith(kappa)
    assert (rows["reported"]["item"], rows["reported"]["version"]) == ("fleiss", __version__)


@pytest.mark.parametrize("kind", ["categories", "confusion"])
def test_a_figure_holds_whole_names(kind):
    lines = [each.text for each in ElementTree.fromstring(UNWIELDY.export(kind)).iterfind(".//{*}text")]
    assert all(label.replace(" ", "") in "".join(lines).replace(" ", "") for label in UNWIELDY_LABELS)
    assert max(map(len, lines)) <= 50


def test_word_holds_the_figures():
    document = docx.Document(io.BytesIO(UNWIELDY.export("docx")))
    captions = [each.text for each in document.paragraphs if each.text.startswith("Figure")]
    assert captions == [f"Figure {number}" for number in range(1, len(document.inline_shapes) + 1)]
    assert len(captions) == 4
    assert all(
        shape.width <= document.sections[0].page_width - 2 * 914_400 for shape in document.inline_shapes
    )
    ids = document.element.xpath("//*[local-name()='docPr' or local-name()='cNvPr']/@id")
    assert len(ids) == len(set(ids))


def test_word_keeps_italics_and_the_polish_subscript():
    line = docx.Document(io.BytesIO(analyze(example("diaries")).export("docx", "pl"))).paragraphs[1]
    assert [run.text for run in line.runs if run.italic] == ["z", "p"]
    assert [run.text for run in line.runs if run.font.subscript] == ["F"]


@installed("soffice")
@installed("pdftotext")
def test_libreoffice_shows_the_word_files_text_and_figures(tmp_path):
    (tmp_path / "report.docx").write_bytes(AWKWARD.export("docx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "report.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    shown = subprocess.check_output(["pdftotext", "-raw", "report.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    assert "".join(AWKWARD.paragraph().split()) in "".join(shown.split())
    # Only the figure of the scale names the lowest band.
    assert "slight" in shown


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
    shown = subprocess.check_output(["pdftotext", "report.pdf", "-"], cwd=tmp_path, encoding="utf-8")
    assert all(label in shown for label in ("<b>x</b>", "=1+1", "50% & up"))


@installed("pdflatex")
@pytest.mark.parametrize("measure", ["fleiss", "conger_quadratic", "kendall_w"])
def test_latex_takes_any_sign_and_keeps_long_labels_on_the_page(tmp_path, measure):
    result = analyze(
        UNWIELDY_TABLE, level="ordinal", order=UNWIELDY_LABELS, measure=measure, interval="analytic"
    )
    (tmp_path / "report.tex").write_bytes(result.export("tex"))
    command = ["pdflatex", "-halt-on-error", "report.tex"]
    assert b"Overfull" not in subprocess.check_output(command, cwd=tmp_path)
