"""Cells that list several labels: what divides them, and whether they are lists at all."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise
from typing import Literal, NamedTuple

import numpy as np

from pycore.common.ratings import Floats
from pycore.reading.labels.spelling import MISSING_MARKS, fold, meaning

#: These hardly ever stand inside a label. The others divide a list only where its parts recur as labels.
_STRONG = (";", r"\|")
_USUAL = (*_STRONG, "\n", ",")
_DIVIDERS = (*_USUAL, r"\+", "/", "&", "#", " (?:and|e|i|y|und|et|oraz) ", " ")
_OUTSIDE_BRACKETS = r"(?![^(]{0,200}\))"
_BRACKETED = r"""(?s)\{\s*["']choices["']\s*:\s*\[(.*)\]\s*\}|\[(.*)\]|\{([^:]*)\}|c\((.*)\)"""
_ITEM = r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\s,;][^,;]*)"""
_DIVIDED_MARKS = {mark for mark in MISSING_MARKS if "/" in mark}
_JUDGED_SPELLINGS = 1000
_MANY_LISTS = 8

#: The share of the parts that must recur as labels, for cells to be lists beyond doubt and for a question.
SURE_RECURRENCE, DOUBTFUL_RECURRENCE = 0.8, 0.6
#: In a smaller share of the cells, two labels may just be a rater's hesitation.
FEWEST_LISTS = 0.05
#: Where "1,3" could list two codes, this share of the cells must be whole numbers. Scores seldom are.
FEWEST_WHOLE_NUMBERS = 0.3

Verdict = Literal["yes", "maybe", "no"]


class Lists(NamedTuple):
    verdict: Verdict
    #: For each spelling, the labels in it. None where each is one label as it stands.
    parts: list[list[str]] | None = None


def parts(text: str) -> list[str]:
    """The labels that a cell may hold, judged by itself alone."""
    listed = bracketed(text)
    return (_split(text, (*_USUAL, r"\+", "/")) or [text]) if listed is None else listed


def find_lists(spellings: Sequence[str], uses: Floats, *, told: bool) -> Lists:
    """With `told`, the user has said that the cells are lists, and only their dividers are in doubt."""
    commonest = np.argsort(-uses, kind="stable")[:_JUDGED_SPELLINGS].tolist()
    found = None
    if any(bracketed(spellings[at]) is not None for at in commonest):
        found = [[text] if (listed := bracketed(text)) is None else listed for text in spellings]
        if any(len(labels) > 1 for labels in found):
            recur = told or _recurrence(_folded([found[at] for at in commonest]))
            return Lists("yes", found) if recur else Lists("no")
        spellings = list(map("".join, found))
    cells = {spellings[at].strip(): float(uses[at]) for at in commonest}
    cells = {text: count for text, count in cells.items() if meaning(text) not in MISSING_MARKS}
    dividers = _dividers(list(cells), told=told)
    verdict = "yes" if told else _verdict(cells, dividers) if dividers else "no"
    if verdict == "no" or not dividers:
        return Lists(verdict, found)
    found = [[text] if fold(text) in _DIVIDED_MARKS else _split(text, dividers) for text in spellings]
    return Lists(verdict, _rejoined(found, spellings) if "," in dividers else found)


def _dividers(labels: list[str], *, told: bool) -> tuple[str, ...]:
    dividers: tuple[str, ...] = ()
    for divider in _DIVIDERS:
        if re.search(divider, "\0".join(labels)):
            pieces = [_split(label, (divider,)) for label in labels]
            if _divides(divider, _folded(pieces), trusted=told and (divider in _STRONG or not dividers)):
                labels, dividers = list(dict.fromkeys(chain.from_iterable(pieces))), (*dividers, divider)
    return dividers


def bracketed(text: str) -> list[str] | None:
    """The items of a list as JSON, Python, R or Label Studio writes one."""
    text = text.strip()
    if not text.endswith(("]", "}", ")")) or not (match := re.fullmatch(_BRACKETED, text)):
        return None
    items = re.findall(_ITEM, match[match.lastindex or 0])
    return [_unescaped(double or single) or bare.strip() for double, single, bare in items]


def _unescaped(item: str) -> str:
    if "\\" not in item:
        return item
    import json

    try:
        return str(json.loads('"' + item.replace("\\'", "'") + '"'))
    except ValueError:
        return item


@cache
def _pattern(dividers: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(dividers)}){_OUTSIDE_BRACKETS}")


def _split(text: str, dividers: tuple[str, ...]) -> list[str]:
    return list(filter(None, map(str.strip, _pattern(dividers).split(text))))


def _recurrence(lists: list[list[str]]) -> float:
    """The share of the listed parts that are labels by themselves, or that combine freely."""
    several = [parts for parts in lists if len(parts) > 1]
    alone = {parts[0] for parts in lists if len(parts) == 1}
    moving = {parts[0] for parts in several} & {it for parts in several for it in parts[1:] if it != parts[0]}
    listed = list(chain.from_iterable(several))
    known = alone | moving
    if len(set(map(len, several))) > 1:
        # Tools sort their lists, so the first label never moves. A label of fixed parts has one length.
        known |= {part for part, lists in Counter(listed).items() if lists > 2}
    return sum(part in known for part in listed) / max(len(listed), 1)


def _folded(lists: list[list[str]]) -> list[list[str]]:
    return [list(map(fold, labels)) for labels in lists]


def _divides(divider: str, pieces: list[list[str]], *, trusted: bool) -> bool:
    if all(len(parts) < 2 for parts in pieces):
        return False
    if trusted and divider in _USUAL:
        return True
    if divider in _STRONG:
        return _recurrence(pieces) >= 0.5
    lengths = [len(parts) for parts in pieces if len(parts) > 1]
    if divider in _USUAL and len(lengths) >= _MANY_LISTS and len(set(lengths)) > 1:
        # Few codes of a large codebook recur in a small study.
        return _recurrence(pieces) > DOUBTFUL_RECURRENCE / 2
    # An unusual divider must cut out labels that also stand alone: "3+4" and "4+3" are two Gleason grades.
    alone = {parts[0] for parts in pieces if len(parts) == 1}
    listed = [part for parts in pieces if len(parts) > 1 for part in parts]
    share = _recurrence(pieces) if divider in _USUAL else sum(part in alone for part in listed) / len(listed)
    if divider == " ":
        return share > SURE_RECURRENCE
    return share > (0 if trusted else DOUBTFUL_RECURRENCE)


def _verdict(cells: dict[str, float], dividers: tuple[str, ...]) -> Verdict:
    lists = _folded([_split(text, dividers) for text in cells])
    several = {text: labels for text, labels in zip(cells, lists, strict=True) if len(labels) > 1}
    share = sum(cells[text] for text in several) / max(sum(cells.values()), 1)
    if not several or (dividers == (" ",) and len(several) < 3):
        return "no"
    repeats = any(len(set(labels)) < len(labels) for labels in several.values())
    if all(isinstance(meaning(text), float) for text in several):
        halves = {labels[-1].rstrip("0") for labels in several.values()} <= {"", "5"}
        return "no" if halves or repeats or share > 1 - FEWEST_WHOLE_NUMBERS else "maybe"
    if repeats and dividers[0] not in _USUAL:
        return "no"
    combinations = len(set(map(frozenset, several.values())))
    reordered = len(set(map(tuple, several.values()))) - combinations
    plain = dividers[0] in _USUAL and combinations > 1
    recur = _recurrence(lists) >= SURE_RECURRENCE
    return "yes" if recur and share >= FEWEST_LISTS and (plain or reordered > 1) else "maybe"


def _rejoined(lists: list[list[str]], spellings: Sequence[str]) -> list[list[str]]:
    """Parts that are never seen without each other are one label with a comma in it, as forms have them."""
    seen = Counter(chain.from_iterable(lists))
    pairs = Counter(chain.from_iterable(map(pairwise, lists)))
    bound = {
        (first, second)
        for (first, second), count in pairs.items()
        if count == seen[first] == seen[second]
        and count > (1 if first[0].isupper() > second[0].isupper() else 4)
    }
    if not bound:
        return lists
    joined = []
    for labels, spelling in zip(lists, spellings, strict=True):
        whole = labels[:1]
        for pair in pairwise(labels):
            if pair in bound and ", ".join(pair) in spelling:
                whole[-1] += f", {pair[1]}"
            else:
                whole.append(pair[1])
        joined.append(whole)
    return joined
