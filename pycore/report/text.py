"""Running text: messages, numerals and emphasis, which become words once a language is chosen."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from pycore.common.messages import Language, Message, _, whole_number

Style = Literal["plain", "italic", "subscript", "link"]


class Span(NamedTuple):
    parts: Sequence["Text"]
    style: Style = "plain"


class Numeral(NamedTuple):
    """A rounded number, written with a decimal point."""

    digits: str


class Cite(NamedTuple):
    """A mention of a work. The reference list is made from these, so it holds exactly what is cited."""

    work: str
    text: "Text"


Text: TypeAlias = str | int | Message | Span | Numeral | Cite


class Run(NamedTuple):
    words: str
    style: Style


def span(*parts: Text) -> Span:
    return Span(parts)


def italic(text: Text) -> Span:
    return Span([text], "italic")


def subscript(text: Text) -> Span:
    return Span([text], "subscript")


def quoted(label: str) -> Message:
    return _("“{label}”", label=label)


def joined(separator: str, texts: Sequence[Text]) -> Span:
    return Span([part for text in texts for part in (separator, text)][1:])


def listed(texts: Sequence[Text]) -> Text:
    """With "and" before the last."""
    *others, last = texts
    return _("{others} and {last}", others=others, last=last) if others else last


def sentences(*texts: Text | None) -> Text:
    """Those that are there, with spaces between them."""
    present = [text for text in texts if text]
    return joined(" ", present) if present else ""


def as_message(text: Text) -> Message:
    return text if isinstance(text, Message) else Message("{text}", {"text": text})


def runs(text: Text, language: Language) -> list[Run]:
    """The text in one language, with neighbouring words of one style joined."""
    merged: list[Run] = []
    for run in _runs(text, language, "plain"):
        if merged and merged[-1].style == run.style:
            merged[-1] = Run(merged[-1].words + run.words, run.style)
        elif run.words:
            merged.append(run)
    return merged


def plain(text: Text, language: Language) -> str:
    return "".join(run.words for run in _runs(text, language, "plain"))


def _runs(text: object, language: Language, style: Style) -> Iterator[Run]:
    if isinstance(text, Message):
        for piece in text.pieces(language):
            yield from _runs(piece, language, style)
    elif isinstance(text, Span):
        for part in text.parts:
            yield from _runs(part, language, style if text.style == "plain" else text.style)
    elif isinstance(text, Cite):
        yield from _runs(text.text, language, style)
    elif isinstance(text, Numeral):
        yield Run(text.digits.replace(".", ",") if language == "it" else text.digits, style)
    elif isinstance(text, int):
        yield Run(whole_number(text, language), style)
    else:
        yield Run(str(text), style)
