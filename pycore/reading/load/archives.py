"""What the workbook library does not tell about an xlsx or ods file, and what it must be spared.

It holds a sheet as one dense block, so a single far cell would take a gigabyte. Wide gaps are closed first.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pycore.common.errors import InputError
from pycore.reading.load.files import locked, other_kind, unreadable
from pycore.reading.load.limits import check_unpacked_size
from pycore.reading.results import File

#: The first and the last cell of a range, each as its row and column counted from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]

_WIDEST_GAP = 20
_FEW_CELLS = 500_000
_CELL = rb'\br="([A-Z]{0,3})(\d{1,7})"'
_ODS_GAP = (
    rb'(?<=number-columns-repeated=")\d{3,}(?="[^<>]*/>)'
    rb'|(?<=number-rows-repeated=")\d{4,}(?="[^<>]*>(?:<table:table-cell[^<>]*/>)*</table:table-row>)'
)
_ODS_PART = rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[ />])([^>]*)>"


class SheetFacts(NamedTuple):
    hidden_lines: Sequence[int] = ()
    #: None where the library finds them.
    merges: list[Merge] | None = None
    #: Each row's line, where gaps were closed.
    lines: Sequence[int] = ()


def opened_archive(file: File) -> tuple[bytes, list[SheetFacts]]:
    """The file as the library may have it, and the facts of its sheets in their order."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.content))
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        names = archive.namelist()
        manifest = archive.read("META-INF/manifest.xml") if "META-INF/manifest.xml" in names else b""
        if b"encryption-data" in manifest:
            raise locked(file)
        if "content.xml" not in names and not any(name.startswith("xl/") for name in names):
            raise other_kind(file, "Word" if "word/document.xml" in names else "ZIP")
        changed, facts = _of_ods(archive) if "content.xml" in names else _of_xlsx(archive)
        if not changed:
            return file.content, facts
        with zipfile.ZipFile(content := io.BytesIO(), "w") as closed_up:
            for name in dict.fromkeys(names):
                closed_up.writestr(name, changed.get(name) or archive.read(name))
        return content.getvalue(), facts
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
        raise unreadable(file) from None


def _attribute(tag: bytes, name: bytes) -> bytes:
    match = re.search(rb'[ :]%s="([^"]*)"' % name, tag)
    return match[1] if match else b""


def _of_xlsx(archive: zipfile.ZipFile) -> tuple[dict[str, bytes], list[SheetFacts]]:
    changed: dict[str, bytes] = {}
    facts = []
    for name in _sheet_files(archive):
        xml = archive.read(name) if name else b""
        hidden = re.findall(rb'row [^<>]*hidden="(?:1|true)"[^<>]*', xml) if b'hidden="' in xml else []
        lines: list[int] = []
        if _area(xml) > max(_FEW_CELLS, len(xml) // 4):
            changed[name], lines = _closed_up(xml)
        merges: list[Merge] | None = None if b"mergeCell " in xml else []
        facts.append(SheetFacts([int(_attribute(row, b"r") or 0) for row in hidden], merges, lines))
    return changed, facts


def _sheet_files(archive: zipfile.ZipFile) -> list[str]:
    if "xl/workbook.xml" not in archive.namelist():
        return []
    files = {name.lower(): name for name in archive.namelist()}
    links = re.findall(rb"Relationship [^<>]*", archive.read("xl/_rels/workbook.xml.rels"))
    targets = {_attribute(link, b"Id"): _attribute(link, b"Target").decode().lower() for link in links}
    sheets = re.findall(rb"<(?:\w+:)?sheet [^<>]*", archive.read("xl/workbook.xml"))
    paths = [targets.get(_attribute(sheet, b"id"), "") for sheet in sheets]
    return [files.get(path[1:] if path.startswith("/") else f"xl/{path}", "") for path in paths]


def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))


def _letters(column: int) -> bytes:
    rest, last = divmod(column - 1, 26)
    return _letters(rest) + bytes([ord("A") + last]) if column else b""


def _area(xml: bytes) -> int:
    """The cells up to the last row and column, or more. The size that a sheet declares may be wrong."""
    last = re.match(_CELL, xml[xml.rfind(b' r="') + 1 :][:20])
    widest = max(map(_column, set(re.findall(rb'c r="([A-Z]{2,3})', xml))), default=26)
    return int(last[2]) * widest if last else 0


def _closed_places(used: Iterable[int]) -> dict[int, int]:
    places = sorted({0, *used})
    steps = (min(after - before, _WIDEST_GAP) for before, after in pairwise(places))
    return dict(zip(places, accumulate(steps, initial=0), strict=True))


def _closed_up(xml: bytes) -> tuple[bytes, list[int]]:
    """The sheet with narrow gaps for its wide ones, and each of its rows' true line."""
    reference = _CELL + rb'|(?<=mergeCell ref=")([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})'
    found = re.findall(reference, xml)
    rows = _closed_places(int(number) for cells in found for number in cells[1::2] if number)
    names = {letters for cells in found for letters in cells[::2]}
    columns = _closed_places(map(_column, names))
    letters = {name: _letters(columns[_column(name)]) for name in names}

    def moved(match: re.Match[bytes]) -> bytes:
        cells = [
            b"%s%d" % (letters[match[at]], rows[int(match[at + 1])]) for at in (1, 3, 5) if match[at + 1]
        ]
        return b'r="%s"' % cells[0] if match[2] else b":".join(cells)

    lines: list[int] = []
    for line, row in rows.items():
        lines += range(line - (row - len(lines)) + 1, line + 1)
    return re.sub(reference, moved, xml), lines


def _of_ods(archive: zipfile.ZipFile) -> tuple[dict[str, bytes], list[SheetFacts]]:
    xml, gaps = re.subn(_ODS_GAP, b"%d" % _WIDEST_GAP, archive.read("content.xml"))
    sheets: list[tuple[list[int], list[Merge]]] = []
    row = next_row = column = 0
    has_facts = b'-spanned="' in xml or b'table:visibility="' in xml
    for part in re.finditer(_ODS_PART if has_facts else rb"<table:(table)( )", xml):
        kind, tag = part.groups()
        if kind == b"table":
            sheets.append(([], []))
            next_row = 0
        elif sheets and kind == b"table-row":
            row, column = next_row, 0
            next_row += int(_attribute(tag, b"number-rows-repeated") or 1)
            if _attribute(tag, b"visibility") in (b"collapse", b"filter"):
                sheets[-1][0].extend(range(row + 1, min(next_row, row + _WIDEST_GAP) + 1))
        elif sheets:
            if b"spanned" in tag:
                down, across = (
                    int(_attribute(tag, b"number-%s-spanned" % it) or 1) for it in (b"rows", b"columns")
                )
                sheets[-1][1].append(((row, column), (row + down - 1, column + across - 1)))
            column += int(_attribute(tag, b"number-columns-repeated") or 1)
    return {"content.xml": xml} if gaps else {}, [SheetFacts(*sheet) for sheet in sheets]
