import io
import zipfile

import numpy as np
import pytest

from pycore.common.errors import InputError
from pycore.reading import LIMITS, File, ReadingOptions, check_size, read
from pycore.reading.load import limits
from tests.reading.studies import delimited, problem_of


def archive(*names, text="x" * 2000):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as members:
        for name in names:
            members.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no ratings"),
        (b" \r\n,,\r\n", "no ratings"),
        (b"%PDF-1.7", "PDF format"),
        (b"$FL2@(#) IBM SPSS", "SPSS format"),
        (archive("word/document.xml"), "Word format"),
        (archive("a.csv"), "ZIP format"),
        (b"PK\x03\x04 cut off", "damaged"),
        (bytes(range(256)) * 9, "neither text nor a workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_hold_no_table(content, message):
    with pytest.raises(InputError, match=message):
        read(File("data", content))


COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.mark.parametrize(
    "content",
    [
        COMPOUND + "EncryptedPackage".encode("utf-16-le"),
        COMPOUND + b"\x09\x08\x10\x00" + bytes(16) + b"\x2f\x00\x36\x00",
        archive("content.xml", "META-INF/manifest.xml", text="<manifest:encryption-data/>"),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_a_workbook_with_a_password(content):
    with pytest.raises(InputError, match="password"):
        read(File("a.xlsx", content))


@pytest.mark.parametrize("encoding", ["ascii", "no such thing"])
def test_a_named_encoding_that_does_not_work(encoding):
    with pytest.raises(InputError, match="cannot be read as"):
        read(File("a.csv", "ś,ś".encode()), ReadingOptions(encoding=encoding))


@pytest.mark.parametrize(
    "data", [7, None, b"a,b", ["ab", "cd"], np.zeros((2, 2, 2)), {"a": [1, 2], "b": [1]}]
)
def test_objects_that_are_no_table(data):
    with pytest.raises(InputError, match=r"must be a table|differ in length"):
        read(data)


def test_the_size_can_be_checked_before_loading():
    check_size(LIMITS.bytes)
    with pytest.raises(InputError, match="100 MB"):
        check_size(LIMITS.bytes + 1)


@pytest.mark.parametrize(
    ("limit", "source", "message"),
    [
        ("cells", "a,b\n" * 30 + "," * 30, "100 cells"),
        ("distinct_cells", "\n".join(f"{n},a" for n in range(200)), "different values"),
        ("columns", "a," * 101, "100 columns"),
        ("unpacked_bytes", File("a.xlsx", archive("xl/workbook.xml")), "unpacks to more"),
    ],
    ids=["cells", "distinct", "columns", "unpacked"],
)
def test_limits(monkeypatch, limit, source, message):
    monkeypatch.setattr(limits, "LIMITS", LIMITS._replace(**{limit: 100}))
    with pytest.raises(InputError, match=message):
        read(source)


def test_too_many_ratings_though_zeros_in_counts_are_none(monkeypatch):
    monkeypatch.setattr(limits, "LIMITS", LIMITS._replace(ratings=100))
    assert "100 ratings" in str(problem_of(read("a,a\nb,b\n" * 30)))
    counts = [[f"s{at}", *(3 * (at % 12 == label) for label in range(12))] for at in range(24)]
    assert problem_of(read(delimited([["id", *"ABCDEFGHIJKL"], *counts]))) is None


def test_too_many_categories():
    rows = [["R1", "R2"], *([f"c{n}", f"c{n}"] for n in range(LIMITS.categories + 1))]
    assert "1,000 categories" in str(problem_of(read(delimited(rows))))
    assert problem_of(read(delimited(rows[:-1]))) is None
