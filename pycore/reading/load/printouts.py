"""Tables that were laid out for the eye: console prints, listings, Markdown and boxes."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

import numpy as np

from pycore.reading.load.limits import LIMITS, check_cells, check_columns

_KNITTED_PREFIX = re.compile(r"^(?:##|#>) ?", re.MULTILINE)
#: Prompts, comments, the size of a data frame, and the column types under a tibble's header.
_REMARK = re.compile(
    r"\s*(?:>+(?: |$)|\. list|#+ [A-Zaℹ…i.]|In \[|Out ?\[|\[\d+ rows x|\[ reached|```"
    r"|(?:<(?!NA)\w+(?:\+\w+)?>\s*)+$)"
)
_STROKES = "".join(map(chr, range(0x2500, 0x2580))) + "-=_"
_RULE_CHARACTERS = _STROKES + " |:+"
_RULE = re.compile(rf"[{re.escape(_STROKES)}]{{3}}|\|:?-+:?\|")
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_INNER_GAP = re.compile(r"[^\s|] {2,}[^\s|]")
_TWO_NUMBERS = re.compile(r"\d \d")
_NUMBERED_NAME = re.compile(r"\S*[^\d\s] (?:\d+|[A-Z])(?!\S)|\S+")
_NUMBERED_ROW = re.compile(r"([^\W\d]+) (\d+)[.:)]?\s")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|`)([^|*`\n]+)\1")
_POLARS_TYPES = re.compile(r"(?:\|\s*(?:str|cat|enum|bool|[iuf]\d+)\s*)+\|")
_JUDGED_LINES = 300

Splitter = Callable[[str], list[str]]


def boxed_rows(text: str) -> Iterator[list[str]]:
    """One row for each line of a table whose cells are divided by bars."""
    lines = [_without_rule(line) for line in _EMPHASIS.sub(r"\2", text).split("\n")]
    barred = [line.strip() for line in lines[:_JUDGED_LINES] if "|" in line]
    if sum(bool(_INNER_GAP.search(line)) for line in barred) > len(barred) / 2:
        # Stata draws a box round the table but divides its columns with spaces.
        yield from spaced_rows("\n".join(lines).replace("|", " "))
        return
    framed = all(line.startswith("|") for line in barred)
    for line in lines:
        inner = line.strip().removeprefix("|").removesuffix("|") if framed else line
        if _POLARS_TYPES.fullmatch(line):
            yield []
        elif "\\|" in inner:
            yield [cell.strip().replace("\\|", "|") for cell in _CELL_BORDER.split(inner)]
        else:
            yield list(map(str.strip, inner.split("|")))


def spaced_rows(text: str) -> Iterator[list[str]]:
    """One row for each line of a table whose cells are divided by spaces."""
    if text.lstrip().startswith(("##", "#>")):
        text = _KNITTED_PREFIX.sub("", text)
    lines = [_without_rule(line).rstrip(" \\") for line in text.split("\n")]
    table = _table_lines(lines)
    check_cells(sum(len(lines[at].split()) for at in table[:100]) * len(table) // 100)
    check_columns(max(map(len, map(str.split, lines[:100]))))
    first, *continued = _wrapped_blocks(lines, table)
    cells = _split_block([lines[at] for at in first])
    for block in continued:
        cells = _side_by_side(list(cells), _split_block([lines[at] for at in block]))
    in_first, in_table = set(first), set(table)
    for at, line in enumerate(lines):
        if at in in_first:
            yield next(cells)
        else:
            yield [] if at in in_table else [line.strip()]


def _side_by_side(left: list[list[str]], right: Iterator[list[str]]) -> Iterator[list[str]]:
    width = max(map(len, left))
    return (row + [""] * (width - len(row)) + rest[1:] for row, rest in zip(left, right, strict=True))


def _without_rule(line: str) -> str:
    return "" if not line.lstrip(_RULE_CHARACTERS) and _RULE.search(line) else line


def _table_lines(lines: list[str]) -> list[int]:
    """The lines that belong to the table, without remarks and without prose that a blank line sets apart."""
    kept = [at for at, line in enumerate(lines) if line and not _REMARK.match(line)]
    usual = _commonest([len(lines[at].split()) for at in kept[:_JUDGED_LINES]])
    aligned = sum("  " in lines[at] for at in kept[:_JUDGED_LINES]) > len(kept[:_JUDGED_LINES]) / 2

    lengths = {len(lines[at]) for at in kept[1:-1][:_JUDGED_LINES]}

    def is_prose(at: int) -> bool:
        line, words = lines[at], len(lines[at].split())
        alone = not any(lines[other] for other in (at - 1, at + 1) if 0 <= other < len(lines))
        if "  " in line or line[0] == " ":
            return alone and at > kept[0] and ":" in line
        return words != usual and (alone or (aligned and abs(words - usual) > 1 and len(line) not in lengths))

    start, end = 0, len(kept)
    while start < min(end, 20) and is_prose(kept[start]):
        start += 1
    while end > max(start, len(kept) - 20) and is_prose(kept[end - 1]):
        end -= 1
    return kept[start:end]


def _commonest(numbers: list[int]) -> int:
    return Counter(reversed(numbers)).most_common(1)[0][0] if numbers else 0


def _wrapped_blocks(lines: list[str], table: list[int]) -> list[list[int]]:
    """A print too wide for its console goes on below, under other headers and with the same row names."""
    if len(table) < 6 or not lines[table[0]].startswith(" "):
        return [table]
    names = [lines[at].split(None, 1)[:1] for at in table]
    header_lines = 2 if len(lines[table[1]].split()) == 1 else 1
    first_name = names[header_lines]
    starts = [at - header_lines for at, name in enumerate(names) if name == first_name and at >= header_lines]
    spans = list(pairwise([*starts, len(table)]))
    row_names = names[header_lines : spans[0][1]]
    same_rows = all(names[start + header_lines : end] == row_names for start, end in spans)
    headers = {lines[table[start]] for start in starts}
    if len(row_names) < 2 or not same_rows or len(headers) < len(starts) or any(h[0] != " " for h in headers):
        return [table]
    return [table[start:end] for start, end in spans]


def _split_block(lines: list[str]) -> Iterator[list[str]]:
    if not lines:
        return
    judged = lines[:_JUDGED_LINES] + lines[_JUDGED_LINES:][:: len(lines) // _JUDGED_LINES + 1]
    words: Splitter = _quoted_words if any('"' in line for line in judged[:3]) else str.split
    if _numbers_names(judged[1:]):
        words = _words_after_numbered_name
    by_gaps = _regular_width(judged, _at_wide_gaps)
    split, width = words, _regular_width(judged, words)
    numbered = _NUMBERED_NAME.findall(lines[0])
    if (
        by_gaps >= 3
        and (not width or numbered == _at_wide_gaps(lines[0]))
        and not any(map(_TWO_NUMBERS.search, judged[1:]))
    ):
        split, width = _at_wide_gaps, by_gaps
    elif not width and (columns := _aligned_columns(lines)):
        yield from ([line[start:end].strip() for start, end in columns] for line in lines)
        return
    elif not width:
        gapped = sum(len(_at_wide_gaps(line)) > 2 for line in judged) > 0.9 * len(judged)
        split = _at_wide_gaps if gapped else words
        width = _commonest([len(split(line)) for line in judged])
    header = split(lines[0])
    if len(header) > width and len(numbered) in (width - 1, width):
        header = numbered
    yield [""] * (len(header) == width - 1 and lines[0][0] == " ") + header
    yield from map(split, lines[1:])


def _at_wide_gaps(line: str) -> list[str]:
    return _WIDE_GAP.split(line.strip())


def _numbers_names(lines: list[str]) -> bool:
    """Whether the lines start with one word and different numbers, as in "Post 1" and "Post 2"."""
    starts = [match for line in lines if (match := _NUMBERED_ROW.match(line))]
    return len({it[2] for it in starts}) == len(lines) > 1 and len({it[1] for it in starts}) == 1


def _words_after_numbered_name(line: str) -> list[str]:
    name = _NUMBERED_ROW.match(line)
    return [name[0].strip(), *line[name.end() :].split()] if name else line.split()


def _quoted_words(line: str) -> list[str]:
    try:
        return next(csv.reader([line.strip()], delimiter=" ", skipinitialspace=True))
    except csv.Error:
        return line.split()


def _regular_width(lines: list[str], split: Splitter) -> int:
    """The number of cells, if every line has the same; the header may lack the one above the row names."""
    header, *widths = (len(split(line)) for line in lines)
    if widths[:1] == [1]:
        widths = widths[1:]  # pandas prints the index's name on a line of its own
    if len(set(widths)) == 1 and (header == widths[0] or (header == widths[0] - 1 and lines[0][0] == " ")):
        return widths[0]
    return 0


def _aligned_columns(lines: list[str]) -> list[tuple[int, int]]:
    """The spans of characters between the gutters that run down the whole table, if it is aligned."""
    width = max(map(len, lines))
    if sum("  " in line for line in lines) < len(lines) / 3 or width * len(lines) > LIMITS.bytes:
        return []
    padded = "".join(line.ljust(width) for line in lines).encode("ascii", "replace")
    ink = np.frombuffer(padded, np.uint8).reshape(len(lines), width) != ord(" ")
    spans: list[tuple[int, int]] = []
    for inked, run in groupby(enumerate(ink.any(axis=0).tolist()), key=lambda place: place[1]):
        if inked:
            places = list(run)
            spans.append((places[0][0], places[-1][0] + 1))

    filled = [ink[1:, start:end].any(axis=1) for start, end in spans]
    flush_right = [
        (ink[1:, end - 1] == rows).all() for (_start, end), rows in zip(spans, filled, strict=True)
    ]
    if len(spans) < 2 or any(
        _INNER_GAP.search(line[a:b]) for line in lines[:_JUDGED_LINES] for a, b in spans
    ):
        return []
    # A space inside labels or headers can line up too. It leaves a span that has no header or no cells.
    whole = [
        bool(ink[0, start:end].any() and rows.any()) for (start, end), rows in zip(spans, filled, strict=True)
    ]
    columns = [spans[0]]
    joins_next = False
    for at, (start, end) in enumerate(spans[1:], 1):
        near_previous = start - spans[at - 1][1] == 1
        near_next = at + 1 < len(spans) and spans[at + 1][0] - end == 1
        leans_right = not whole[at] and near_next and (flush_right[at + 1] or not near_previous)
        if joins_next or (not whole[at] and near_previous and not leans_right):
            columns[-1] = (columns[-1][0], end)
        else:
            columns.append((start, end))
        joins_next = bool(leans_right)
    return columns
