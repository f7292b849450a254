"""When two cells say the same thing, and when one says nothing."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import repeat

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad\ufe0f"))
_TYPOGRAPHIC = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'"})
_NUMBER = re.compile(r"'?([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]\d{1,2})?) ?%?", re.ASCII)
_GROUPED_NUMBER = re.compile(r"([-+]?[1-9]\d{0,2}([ ,.'])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
#: Beyond this, floats merge numbers that differ, and the digits are an identifier in any case.
_LARGEST_NUMBER = 1e15
#: Further digits are the noise of arithmetic: 0.30000000000000004 is 0.3.
_DIGITS_KEPT = 15

_MARKS = """na n/a n.a. n.a #n/a #na <na> nan <nan> nat null <null> \\n (null) missing mancante
    . .. * - -- --- ? ?? ??? n/d n.d. b/d b.d. k.a. s/d (blank) (vuoto) (puste) (leer)"""
#: A spreadsheet's errors, in the language of whoever saved it.
_ERROR = re.compile(r"#[^\sa-z#]{2,20}[!?]|#(?i:N/?[ABDV]|I/T|YOK|Н/Д|HIÁNYZIK|NENÍ_\w+|#{3,})|Err: ?\d{3}")
MISSING_MARKS = frozenset({"", "brak danych", *_MARKS.split()})


def missing_marks(spellings: Iterable[str]) -> frozenset[str]:
    """The marks for "no rating" in a table. Beside "+" a dash is an answer, and beside "**" so is a star."""
    used = {unguarded(spelling.strip()) for spelling in spellings}
    dashes = {"-", "--", "---"} if used & {"+", "++"} else set()
    return MISSING_MARKS - dashes - ({"*"} if used & {"**", "***"} else set())


def tidy(text: str) -> str:
    """The text as it is shown: composed, with single spaces and nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return unguarded(" ".join(text.split()))


def fold(text: str) -> str:
    """The text without the differences that nobody means: case, spacing and Unicode form."""
    if text.isascii():
        return " ".join(text.lower().split())
    return tidy(unicodedata.normalize("NFKC", text)).casefold().translate(_TYPOGRAPHIC)


def name_keys(names: list[str]) -> list[str]:
    """What spellings of one name have in common: "S1" and "s1", or "01", "1" and "1.0"."""
    # One call for all of them, since a table may have a million.
    folded = fold("\0".join(map(str.replace, names, repeat("\0"), repeat("")))).split("\0")[: len(names)]
    return [name.removesuffix(".0").lstrip("0") or name[:1] for name in folded]


def without_accents(folded: str) -> str:
    if folded.isascii():
        return folded
    letters = unicodedata.normalize("NFD", folded.replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def meaning(text: str) -> float | str:
    """What spellings of one label have in common: their number, or else their folded text."""
    if plain := _NUMBER.fullmatch(folded := text) or _NUMBER.fullmatch(folded := fold(text)):
        number = float(plain[1].replace(",", "."))
    elif grouped := _GROUPED_NUMBER.fullmatch(folded):
        number = float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    elif _ERROR.fullmatch(text.strip()):
        return "#n/a"
    elif folded[-1:] == "." and folded[-3:-1].isalpha():
        return folded[:-1]
    else:
        return unguarded(folded)
    if len(folded) > _DIGITS_KEPT:
        number = float(plain_number(number))
    return number + 0.0 if abs(number) < _LARGEST_NUMBER else folded


def unguarded(text: str) -> str:
    """The text without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def plain_number(number: float) -> str:
    return f"{number:.{_DIGITS_KEPT}g}"
