"""When two cells say the same thing, and when one says nothing."""

import math
import re
import unicodedata

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad\ufe0f"))
_TYPOGRAPHIC = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'"})
_NUMBER = re.compile(r"'?([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]\d{1,2})?) ?%?", re.ASCII)
_GROUPED_NUMBER = re.compile(r"([-+]?[1-9]\d{0,2}([ ,.'])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
#: Beyond this, floats merge numbers that differ, and the digits are an identifier in any case.
_LARGEST_NUMBER = 1e15

MISSING_MARKS = frozenset(
    """na n/a n.a. n.a #n/a #na <na> nan <nan> nat null <null> \\n (null) (blank) missing . .. - -- --- ? ?? ???
    n/d n.d. #n/d #n/d! b/d b.d. k.a. #nv s/d #null! #div/0! #value! #ref! #num! #name? (vuoto) (puste) (leer)
    mancante""".split()  # noqa: SIM905
) | {"", "brak danych"}


def tidy(text: str) -> str:
    """The text as it is shown: composed, with single spaces and nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def fold(text: str) -> str:
    """The text without the differences that nobody means: case, spacing and Unicode form."""
    if text.isascii():
        return " ".join(text.lower().split())
    return tidy(unicodedata.normalize("NFKC", text)).casefold().translate(_TYPOGRAPHIC)


def without_accents(folded: str) -> str:
    if folded.isascii():
        return folded
    letters = unicodedata.normalize("NFD", folded.replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def meaning(text: str) -> float | str:
    """What spellings of one label have in common: their number, or else their folded text."""
    folded = fold(text)
    if plain := _NUMBER.fullmatch(folded):
        number = float(plain[1].replace(",", "."))
    elif grouped := _GROUPED_NUMBER.fullmatch(folded):
        number = float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    else:
        return folded
    return number + 0.0 if abs(number) < _LARGEST_NUMBER else folded


def plain_number(number: float) -> str:
    return f"{number:.15g}" if math.isfinite(number) else str(number)
