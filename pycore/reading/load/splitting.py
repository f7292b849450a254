"""Text into cells at a known separator."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from pycore.common.ratings import Codes
from pycore.reading.load.grid import Grid, GridBuilder, Indices

#: While the text is split, these stand for a separator and a line break inside a quoted cell.
_INNER_MARK, _INNER_BREAK = "\x01", "\x02"
_CHUNK_CHARACTERS = 200_000
#: Cells are compared eight bytes at a time, up to this length. Longer ones seldom repeat.
_COMPARED_BYTES = 32
_LOW_BYTES = np.array([2 ** (8 * count) - 1 for count in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SLOT_BITS = 16


def split_text(text: str, mark: str, *, is_shielded: bool = False) -> tuple[Grid, Codes]:
    """The grid, and how many cells each of its rows was written with."""
    builder = GridBuilder()
    for chunk in _chunks(text):
        texts, index, lengths = _cells(chunk, mark)
        if '"' in chunk:
            if not is_shielded and any(cell.count('"') % 2 for cell in texts):
                return split_text(_shielded(text, mark), mark, is_shielded=True)
            texts = [_unquoted(cell, mark) if '"' in cell else cell for cell in texts]
        builder.add(builder.intern(texts, len(texts)).take(index), lengths)
    grid = builder.grid()
    if is_shielded and _INNER_BREAK in text:
        breaks = np.array([line.count(_INNER_BREAK) for line in text.split("\n")])
        grid = grid._replace(lines=(grid.lines + np.cumsum(breaks) - breaks).astype(np.int32))
    return grid, builder.row_lengths()


def _chunks(text: str) -> Iterator[str]:
    """The text in pieces of whole lines, without the line break between pieces."""
    start = 0
    while (end := text.find("\n", start + _CHUNK_CHARACTERS)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _cells(lines: str, mark: str) -> tuple[list[str], Indices, Codes]:
    """Few texts, each cell's place among them, and each line's number of cells.

    Making a string of every cell would take most of the time, so equal cells are found among the bytes first.
    """
    content = lines.encode(errors="replace") + b"\n" + bytes(_COMPARED_BYTES)
    data = np.frombuffer(content, np.uint8)[:-_COMPARED_BYTES]
    ends = np.flatnonzero(np.frombuffer(content.translate(_ending_bytes(mark)), np.bool_))
    starts = np.concatenate([[0], ends[:-1] + 1])
    twin = _twins(content, starts, ends - starts)
    own = np.flatnonzero(twin == np.arange(len(twin)))
    place = np.empty(len(twin), np.intp)
    place[own] = np.arange(len(own))
    sizes = ends[own] - starts[own] + 1
    skipped = np.repeat(ends[own] + 1 - np.cumsum(sizes), sizes)
    written = data.take(skipped + np.arange(len(skipped))).tobytes().decode()
    lengths = np.diff(np.flatnonzero(data.take(ends) == ord("\n")), prepend=-1).astype(np.int32)
    return written.replace("\n", mark).split(mark)[:-1], place.take(twin), lengths


@cache
def _ending_bytes(mark: str) -> bytes:
    """A table that turns a byte into 1 if it ends a cell. In the browser that beats comparing twice."""
    return bytes(byte in (ord(mark), ord("\n")) for byte in range(256))


def _twins(content: bytes, starts: Indices, sizes: Indices) -> Indices:
    """For each cell, one with the same bytes that stands for it: the last in its slot of a hash table."""
    count = min(int(sizes.max()) + 8, _COMPARED_BYTES) // 8
    windows = np.ndarray(len(content) - _COMPARED_BYTES, f"V{8 * count}", content, strides=(1,))
    words = [
        word & _LOW_BYTES.take(sizes - 8 * place, mode="clip")
        for place, word in enumerate(windows[starts].view("<u8").reshape(-1, count).T)
    ]
    hashes = words[0] * _MIXER
    for word in words[1:]:
        hashes = (hashes + word) * _MIXER
    slots = (hashes >> np.uint64(64 - _SLOT_BITS)).astype(np.intp)
    table, cells = np.empty(2**_SLOT_BITS, np.intp), np.arange(len(starts))
    table[slots] = cells
    twin = table.take(slots)
    same = sizes < _COMPARED_BYTES
    for word in words:
        same &= word.take(twin) == word
    return np.where(same, twin, cells)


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
