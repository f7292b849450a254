"""Text into a grid: finding the separator, and splitting at it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from pycore.reading.load.grid import CHUNK_CELLS, Grid, GridBuilder
from pycore.reading.load.limits import LIMITS, check_cells
from pycore.reading.load.mending import with_header_in_place, with_typed_rows_divided
from pycore.reading.load.splitting import split_text
from pycore.reading.options import Separator

#: In order of precedence: a comma is often part of a cell, a tab hardly ever.
_MARKS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ","}
#: Rows may leave off their last cells, so the stronger separators need not be quite as regular.
_ALLOWANCES: dict[Separator, float] = {"tab": 1.8, "semicolon": 1.12, "pipe": 1.1}
_SEP_LINE = re.compile(r'"?sep=([\t;|,])"?[\t;, ]*(?=\n)', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')
_R_INDEX = re.compile(r"\[\d*,\d*\]")
_DECIMAL_COMMA = re.compile(r"(?<!\S)-?\d*,\d+(?!\S)")
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x02]")
_LIST_OF_LISTS = re.compile(r"\s*(?:(?:np\.)?array\(|\w+ = )?\[(?:\s*\[|[^]\n]+[, ][^]\n]+\],? *\n\s*\[)")
_NEXT_LIST = re.compile(r"\],? *(?=\[)")
_BRACKETS = re.compile(r"\A[^[]*|\[|\][,)]?")
_NAME_AND_COLON = re.compile(r"^([^:\n]+): +", re.MULTILINE)
_BARS = str.maketrans("│┆┃║", "||||")
_SNIFFED_LINES = 200


def grid_of_text(text: str, chosen: Separator | None) -> Grid:
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if any(code in text for code in "\x1b\x00\x01\x02"):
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
    if len(text) > LIMITS.cells:
        check_cells(text.count("\n") + text.count(_MARKS.get(separator, "\0")))
    if separator == "space" or (separator == "pipe" and '|"' not in text):
        # Imported here because compiling its patterns would slow the page's start.
        from pycore.reading.load.printouts import boxed_rows, spaced_rows

        builder = GridBuilder()
        _add_rows(builder, spaced_rows(text) if separator == "space" else boxed_rows(text.translate(_BARS)))
        grid, lengths = builder.grid(), builder.row_lengths()
    else:
        grid, lengths = split_text(text, _MARKS[separator])
        grid = with_typed_rows_divided(grid, lengths)
    return with_header_in_place(grid, lengths)._replace(separator=separator)


def _likely_separator(text: str) -> Separator:
    """The separator that cuts most of the first lines into the same number of cells."""
    start = text.lstrip("\n")[: max(30_000, 3 * text.find("\n", 0, 1_000_000))]
    bare = _R_INDEX.sub("x", _QUOTED.sub("x", start)).translate(_BARS)
    lines = [line for line in bare.split("\n", _SNIFFED_LINES)[:_SNIFFED_LINES] if line.strip(" -+=")]
    scores = {name: _regularity([line.count(mark) for line in lines]) for name, mark in _MARKS.items()}
    spaces = _regularity([len(line.split()) - 1 for line in lines])
    # Commas that all stand inside numbers are decimal ones, unless the header has as many.
    judged = lines[1:] if len({line.count(",") for line in lines}) > 1 else lines
    if spaces > 0.5 and not any("," in _DECIMAL_COMMA.sub("", line) for line in judged):
        scores["comma"] = 0
    for name, allowance in _ALLOWANCES.items():
        scores[name] *= allowance
    aligned = sum("  " in line for line in lines) > 0.8 * len(lines)
    scores["space"] = spaces * (0.9 if aligned else 0.45)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else "comma"


def _names_end_in_colon(text: str, mark: str) -> bool:
    """Whether lines are typed as "Item 1: yes, no, yes", with a rating hidden in the first cell."""
    if ": " not in text[:5000]:
        return False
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


def _add_rows(builder: GridBuilder, rows: Iterable[list[str]]) -> None:
    rows = iter(rows)
    size = 16
    while chunk := list(islice(rows, size)):
        builder.add_rows(chunk)
        size = CHUNK_CELLS // (len(chunk[-1]) + 30) + 1
