"""Text into a grid: finding the separator, and splitting at it."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat

import numpy as np

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.reading.load.grid import CHUNK_CELLS, Grid, GridBuilder
from pycore.reading.load.limits import check_cells
from pycore.reading.options import Separator

#: In order of precedence: a comma is often part of a cell, a tab hardly ever.
_MARKS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ","}
#: Rows may leave off their last cells, so the stronger separators need not be quite as regular.
_ALLOWANCES: dict[Separator, float] = {"tab": 1.8, "semicolon": 1.12, "pipe": 1.1}
_SEP_LINE = re.compile(r'"?sep=([\t;|,])"?[\t;, ]*(?=\n)', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')
_R_INDEX = re.compile(r"\[\d*,\d*\]")
_DECIMAL_COMMA = re.compile(r"(?<!\S)-?\d*,\d+(?!\S)")
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|\x00")
_LIST_OF_LISTS = re.compile(r"\s*(?:(?:np\.)?array\(|\w+ = )?\[(?:\s*\[|[^]\n]+[, ][^]\n]+\],? *\n\s*\[)")
_NEXT_LIST = re.compile(r"\],? *(?=\[)")
_BRACKETS = re.compile(r"\A[^[]*|\[|\][,)]?")
_NAME_AND_COLON = re.compile(r"^([^:\n]+): +", re.MULTILINE)
_BARS = str.maketrans("│┆┃║", "||||")
_CHUNK_CHARACTERS = 200_000
_SNIFFED_LINES = 200


def grid_of_text(text: str, chosen: Separator | None) -> Grid:
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text or "\0" in text:
        text = _TERMINAL_CODES.sub("", text)
    text = text.rstrip("\n\x1a")
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
        chosen = chosen or next(name for name, mark in _MARKS.items() if mark == declared[1])
    if _LIST_OF_LISTS.match(text[:3000]):
        text = _BRACKETS.sub("", _NEXT_LIST.sub("\n", text)).replace("'", '"')
    separator = chosen or _likely_separator(text)
    if separator != "space" and _names_end_in_colon(text, _MARKS[separator]):
        text = _NAME_AND_COLON.sub(rf"\1{_MARKS[separator]}", text)
    check_cells(text.count("\n") + text.count(_MARKS.get(separator, "\0")))
    builder = GridBuilder()
    if separator == "space" or (separator == "pipe" and '|"' not in text):
        # Imported here because compiling its patterns would slow the page's start.
        from pycore.reading.load.printouts import boxed_rows, spaced_rows

        _add_rows(builder, spaced_rows(text) if separator == "space" else boxed_rows(text.translate(_BARS)))
    elif '"' in text:
        return _quoted(text, _MARKS[separator])._replace(separator=separator)
    else:
        _add_plain(builder, text, _MARKS[separator])
    return _finished(builder)._replace(separator=separator)


def _likely_separator(text: str) -> Separator:
    """The separator that cuts most of the first lines into the same number of cells."""
    start = text.lstrip("\n")[: max(30_000, 3 * text.find("\n", 0, 1_000_000))]
    bare = _R_INDEX.sub("x", _QUOTED.sub("x", start)).translate(_BARS)
    lines = [line for line in bare.split("\n", _SNIFFED_LINES)[:_SNIFFED_LINES] if line.strip(" -+=")]
    scores = {name: _regularity([line.count(mark) for line in lines]) for name, mark in _MARKS.items()}
    spaces = _regularity([len(line.split()) - 1 for line in lines])
    if spaces > 0.5 and not any("," in _DECIMAL_COMMA.sub("", line) for line in lines[1:] or lines):
        scores["comma"] = 0
    for name, allowance in _ALLOWANCES.items():
        scores[name] *= allowance
    aligned = sum("  " in line for line in lines) > 0.8 * len(lines)
    scores["space"] = spaces * (0.9 if aligned else 0.45)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else "comma"


def _names_end_in_colon(text: str, mark: str) -> bool:
    """Whether lines are typed as "Item 1: yes, no, yes", with a rating hidden in the first cell."""
    rows = [line.split(mark) for line in text[:5000].split("\n")[:-1]]
    labels = {cell.strip() for row in rows for cell in row[1:]} - {""}
    hidden = sum(row[0].partition(": ")[2].strip() in labels for row in rows)
    return hidden > 0.7 * len(rows)


def _regularity(marks_per_line: list[int]) -> float:
    tally = Counter(marks for marks in marks_per_line if marks > 0)
    if not tally:
        return 0.0
    usual, lines = tally.most_common(1)[0]
    header_agrees = marks_per_line[0] == usual
    return (lines + tally.total()) / (2 * len(marks_per_line)) * (1.15 if header_agrees else 1)


def _chunks(text: str) -> Iterator[str]:
    """The text in pieces of whole lines, without the line break between pieces."""
    start = 0
    while (end := text.find("\n", start + _CHUNK_CHARACTERS)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _add_plain(builder: GridBuilder, text: str, mark: str) -> None:
    for chunk in _chunks(text):
        lines = chunk.split("\n")
        lengths = np.fromiter(map(str.count, lines, repeat(mark)), np.int32, len(lines)) + 1
        cells = chunk.replace("\n", mark).split(mark)
        builder.add(builder.intern(cells, len(cells)), lengths)


def _add_rows(builder: GridBuilder, rows: Iterable[list[str]]) -> None:
    rows = iter(rows)
    size = 16
    while chunk := list(islice(rows, size)):
        builder.add_rows(chunk)
        size = CHUNK_CELLS // (len(chunk[-1]) + 30) + 1


def _quoted(text: str, mark: str) -> Grid:
    def lines() -> Iterator[str]:
        return chain.from_iterable(chunk.split("\n") for chunk in _chunks(text))

    try:
        builder = GridBuilder()
        ended = map(str.__add__, lines(), repeat("\n"))
        _add_rows(builder, csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        # A stray quotation mark must not swallow the lines after it.
        builder = GridBuilder()
        _add_rows(builder, (_cells_of_line(line, mark, number) for number, line in enumerate(lines(), 1)))
    grid = _finished(builder)
    if len(grid.cells) > text.count("\n"):
        return grid
    breaks = np.fromiter(map(str.count, grid.texts, repeat("\n")), np.int32, len(grid.texts))
    extra = breaks[grid.cells].sum(axis=1)
    return grid._replace(lines=(grid.lines + np.cumsum(extra) - extra).astype(np.int32))


def _cells_of_line(line: str, mark: str, number: int) -> list[str]:
    if line.count('"') % 2 or '"' not in line:
        return line.split(mark)
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    except csv.Error:
        raise InputError(_("Line {line} holds a cell that is too long to read.", line=number)) from None


def _finished(builder: GridBuilder) -> Grid:
    """The grid, with the header moved into place if R wrote it: it has no cell above the row names."""
    grid, lengths = builder.grid(), builder.row_lengths()
    cells = grid.cells
    if len(cells) > 2 and 1 < lengths[0] == cells.shape[1] - 1 and (cells[1:, -1] > 0).all():
        names = np.bincount(cells[1:, 0])
        if names.max() == 1 and not np.isin(cells[0, 1:-1], cells[1:, 1:]).any():
            cells[0] = np.roll(cells[0], 1)
    return grid
