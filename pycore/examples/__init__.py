"""The example tables: ten posts in counts, 60 simulated diary entries, and a simulated codebook."""

import re
from pathlib import Path

from pycore.common.messages import Language, pgettext

NAMES = ("posts", "diaries", "codebook")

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
    )
}


def example(name: str, language: Language = "en") -> str:
    english = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8")
    return re.sub(r"[A-Za-z]{2,}", lambda word: _WORDS[word[0]].say(language), english)
