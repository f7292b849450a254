"""Whether one text is an edit of another, and where its lines have gone."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from zlib import crc32

_LINE_END = r"\r\n?|\n"
#: A table is known by this many of its first lines.
_OUTLINE_LINES = 60
#: An edit leaves at least this share of the shorter table's lines as they were.
_LEAST_SHARED = 0.9
#: A line is known by itself and by this many lines on either side.
_REACH = 2


def checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def lines_of(text: str) -> list[str]:
    return re.split(_LINE_END, text)


def outline(text: str) -> list[int]:
    # JSON may be all on one line, so there each record counts as a line.
    ends = [end.span() for end in islice(re.finditer(_LINE_END + r"|\},|\Z", text), _OUTLINE_LINES)]
    pieces = (text[before[1] : after[0]] for before, after in pairwise([(0, 0), *ends]))
    return [checksum(words) for piece in pieces if (words := piece.strip())]


def is_edit(before: Sequence[int], after: Sequence[int]) -> bool:
    """By their outlines. However short the table, one line may change."""
    if before == after:
        return True
    from difflib import SequenceMatcher

    shared = sum(run.size for run in SequenceMatcher(None, before, after, False).get_matching_blocks())
    return shared >= min(len(before) - 1, max(2, _LEAST_SHARED * min(len(before), len(after))))


def surroundings(lines: Sequence[str], place: int) -> list[int]:
    around = range(place - _REACH, place + _REACH + 1)
    return [checksum(lines[at].strip() if 0 <= at < len(lines) else "") for at in around]


def followed(lines: Sequence[str], place: int, known: Sequence[int], added: int) -> int | None:
    """The new place of the line with the `known` surroundings, after an edit that `added` so many lines."""

    def alike(at: int) -> list[bool]:
        return [now == then for now, then in zip(surroundings(lines, at), known, strict=True)]

    def best(places: Sequence[int]) -> int | None:
        return max(places, key=lambda at: (sum(alike(at)), -abs(at - place)), default=None)

    # Ratings repeat, so the two places that a single edit allows come before a search.
    likely = [at for at in (place, place + added) if 0 <= at < len(lines) and alike(at)[_REACH]]
    if likely:
        return best(likely)
    if not added and sum(alike(place)) == 2 * _REACH:
        return place  # the line itself was retyped
    return best([at for at, line in enumerate(lines) if checksum(line.strip()) == known[_REACH]])
