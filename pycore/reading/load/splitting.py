"""Text into cells at a known separator."""

import re
from collections import Counter

import numpy as np

from pycore.common.ratings import Codes
from pycore.reading.load.grid import Grid, grid_of_rows
from pycore.reading.load.interning import interned

#: While the text is split, these stand for a separator and a line break inside a quoted cell.
_INNER_MARK, _INNER_BREAK = "\x01", "\x02"


def split_text(text: str, mark: str) -> tuple[Grid, Codes]:
    """The grid, and how many cells each of its rows was written with."""
    has_quotes = '"' in text
    if has_quotes and _leaves_quotes_open(text, mark):
        text = _shielded(text, mark)
    codes, lengths, texts = interned(text, mark)
    grid = grid_of_rows(codes, lengths, texts)
    if has_quotes:
        grid = grid.respelled([_unquoted(cell, mark) if '"' in cell else cell for cell in texts])
    if has_quotes and _INNER_BREAK in text:
        breaks = np.array([line.count(_INNER_BREAK) for line in text.split("\n")])
        grid = grid._replace(lines=(grid.lines + np.cumsum(breaks) - breaks).astype(np.int32))
    return grid, lengths


def _leaves_quotes_open(text: str, mark: str) -> bool:
    """Whether an odd number of quotation marks stands between some two separators."""
    others = bytes(byte for byte in range(256) if chr(byte) not in (mark, "\n", '"'))
    return b'"' in text.encode(errors="replace").translate(None, others).replace(b'""', b"")


def _shielded(text: str, mark: str) -> str:
    """The text with stand-ins inside its quoted cells. A stray quotation mark quotes nothing."""
    divided = re.compile(
        rf'"(?<![^{mark}\n ]")(?:[^"{mark}\n]++|"")*+[{mark}\n](?:[^"]++|"")*+"(?= *(?:[{mark}\n]|\Z))'
    )
    usual = Counter(_marks(line, mark) for line in text[:30_000].split("\n")).most_common(1)[0][0]
    pieces: list[str] = []
    done = place = 0
    while match := divided.search(text, place):
        start, end = match.span()
        before = text[max(start - 20, 0) : start].rstrip(" ")
        if before[-1:] not in ("", mark, "\n") or _swallows_rows(text, start, end, mark, usual):
            place = start + 1
        else:
            pieces += text[done:start], match[0].replace(mark, _INNER_MARK).replace("\n", _INNER_BREAK)
            done = place = end
    return "".join([*pieces, text[done:]])


def _marks(line: str, mark: str) -> int:
    """The separators in a line, without those that a space shows to be punctuation."""
    return line.count(mark) - (mark != "\t" and line.count(mark + " "))


def _swallows_rows(text: str, start: int, end: int, mark: str, usual: int) -> bool:
    """Whether two stray quotation marks enclose lines that are rows as they stand."""
    inside = text[start + 1 : end - 1]
    if "\n" not in inside or '"' in inside or not 0 < usual <= 2 * _marks(inside, mark):
        return False
    line_end = text.find("\n", end)
    lines = text[text.rfind("\n", 0, start) + 1 : line_end if line_end > 0 else None].split("\n")
    return sum(_marks(line, mark) == usual for line in lines) > 0.6 * len(lines)


def _unquoted(cell: str, mark: str) -> str:
    bare = cell.strip(" ")
    inside = bare[1:-1]
    if len(bare) < 2 or not bare[0] == bare[-1] == '"' or '"' in inside.replace('""', ""):
        return cell
    return inside.replace('""', '"').replace(_INNER_MARK, mark).replace(_INNER_BREAK, "\n")
