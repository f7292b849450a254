"""What a header or a name suggests by its words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pycore.reading.labels.scales import is_scale_word
from pycore.reading.labels.spelling import fold, without_accents
from pycore.reading.vocabulary import FILLERS, NOUN_ENDINGS, QUALITIES, WORDS, Hint

_ENTRIES = {
    word.lstrip("~"): (hint, word[0] != "~") for hint, words in WORDS.items() for word in words.split()
}
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_HUMP = re.compile(r"(?<=[a-zà-ž])(?=[A-Z])")
_DIGITS = re.compile(r"\d+")
_LAST_LETTER = re.compile(r"(?<=[ _.-])[a-z]$")
#: Names such as R1, s12 and "time 2", with # for the number.
_NUMBERED: dict[str, Hint] = {
    **dict.fromkeys(["r#", "j#"], "rater"),
    "s#": "subject",
    **dict.fromkeys(["q#", "q##"], "question"),
    **dict.fromkeys(["t#", "time#", "tempo#", "czas#", "zeit#", "measurement#", "misura#"], "occasion"),
    **dict.fromkeys(["cat#", "kat#", "category#", "categoria#", "kategoria#", "kategorie#"], "category"),
}
_NOUN = re.compile(f".{{2,}}(?:{NOUN_ENDINGS})")
_ABOUT_THE_ANSWER = re.compile(
    "how (sure|confident|certain) (are|were) you|any (other )?comments|quanto sei sicur|jak pew"
)
_NAME_WORDS, _SENTENCE_WORDS = 3, 5
_LONGEST_ENDING = 4
_NAMES_JUDGED = 24


class Words(NamedTuple):
    hints: frozenset[Hint]
    #: What it says unmistakably, as "Gold standard" does and "Dr Gold" does not.
    sure: Hint | None = None


def tokens(name: str) -> list[re.Match[str]]:
    """A name's words and numbers, with their places: `toneRater2` has three."""
    cuts = [0, *(hump.start() for hump in _HUMP.finditer(name)), len(name)]
    return [token for at in range(len(cuts) - 1) for token in _TOKEN.finditer(name, cuts[at], cuts[at + 1])]


def words_of(name: str) -> Words:
    return _words(_DIGITS.sub("0", name[:200])) if name != "#" else Words(frozenset({"serial"}), "serial")


@lru_cache(4096)
def _words(name: str) -> Words:
    parts = plain_words(name)
    if numbered := _NUMBERED.get("".join(parts).replace("0", "#")):
        return Words(frozenset({numbered}))
    if "@" in name:
        return Words(frozenset({"rater"}))
    words = [word for word in parts if word != "0" and word not in FILLERS]
    entries = [_entry(word) for word in words]
    hints = {entry[0] for entry in entries if entry}
    if len(words) > _SENTENCE_WORDS or ("?" in name and len(words) > 2) or words[:1] == ["please"]:
        # A question on a form is about a subject, unless it is short and asks about whoever answers.
        if _ABOUT_THE_ANSWER.search(" ".join(words)):
            return Words(frozenset({"aside"}), "aside")
        asks = hints & {"person", "trait", "aside"} if len(words) <= _SENTENCE_WORDS else set()
        return Words(frozenset(asks or {"question"}))
    if len(words) > _NAME_WORDS:
        hints -= {"rater", "given_name"}
    if not hints and any(map(_NOUN.fullmatch, words)):
        hints.add("noun")
    if "id" in hints:
        hints.discard("aside")  # a "comment" is a remark, but a "comment id" names what was rated
    # These only say what kind of thing the other words name: "rater id", "gold label".
    telling = hints - {"label", "id", "serial", "person"} or hints - {"label", "person"} or hints
    sure = None
    is_plain = "?" in name or any(it == (*telling, True) for it in entries)
    # "annotator_labels" holds the labels, and not the annotators.
    if len(telling) == 1 and all(entries) and is_plain and not {"rater", "label"} <= hints:
        (sure,) = telling
    if words == ["post"]:
        hints.add("occasion")
    if "%" in name:
        hints.add("computed")
    if is_scale_word(name):
        return Words(frozenset({"category"}), sure if sure == "computed" else None)
    return Words(frozenset(hints), sure)


def _entry(word: str) -> tuple[Hint, bool] | None:
    stems = (f"{word[:length]}*" for length in range(len(word), len(word) - _LONGEST_ENDING - 1, -1))
    return _ENTRIES.get(word) or next((_ENTRIES[it] for it in stems if it in _ENTRIES), None)


def plain_words(name: str) -> list[str]:
    return [without_accents(fold(token[0])) for token in tokens(name)]


def names_quality(name: str) -> bool:
    return any(re.fullmatch(QUALITIES, word, re.VERBOSE) for word in plain_words(name))


def own_parts(names: Sequence[str]) -> list[str]:
    """Without the words that all of them have: "human_fluency" and "human_tone" name no two raters."""
    words = list(map(plain_words, names))
    shared = set(words[0]).intersection(*words[1:])
    return [" ".join(word for word in own if word not in shared) for own in words]


def common_hints(names: Sequence[str]) -> set[Hint]:
    """What more than half of the names suggest."""
    some = names[:_NAMES_JUDGED]
    times = Counter(hint for name in some for hint in words_of(name).hints)
    return {hint for hint, count in times.items() if 2 * count > len(some)}


def stem(name: str) -> str:
    """What the names of a series share: "Rater 1", "rater 2" and "Rater C" all give "rater #"."""
    return _LAST_LETTER.sub("#", _DIGITS.sub("#", " ".join(name.lower().split())))
