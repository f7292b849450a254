"""The example tables: ten posts in counts, and simulations of diaries, a codebook and a reader study."""

import re
from pathlib import Path

from pycore.common.messages import Language, pgettext

NAMES = ("posts", "diaries", "codebook", "readers")

_WORDS = {
    word.singular: word
    for word in (
        pgettext("example", "Post"),
        pgettext("example", "Positive"),
        pgettext("example", "Neutral"),
        pgettext("example", "Negative"),
        pgettext("example", "Entry"),
        pgettext("example", "emotion"),
        pgettext("example", "thought"),
        pgettext("example", "behaviour"),
        pgettext("example", "Article"),
        pgettext("example", "topic"),
        pgettext("example", "tone"),
        pgettext("example", "source"),
        pgettext("example", "irony"),
        pgettext("example", "politics"),
        pgettext("example", "science"),
        pgettext("example", "sport"),
        pgettext("example", "yes"),
        pgettext("example", "no"),
        pgettext("example", "Case"),
        pgettext("example", "Reader"),
        pgettext("example", "Session"),
        pgettext("example", "Finding"),
        pgettext("example", "Gold standard"),
        pgettext("example", "fracture"),
        pgettext("example", "intact"),
    )
}


def example(name: str, language: Language = "en") -> str:
    english = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8")
    return re.sub(r"[A-Za-z]{2,}( [a-z]{2,})?", lambda word: _WORDS[word[0]].say(language), english)
