"""Wording that is put into a language only when it is shown."""

import gettext
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Literal, NamedTuple, get_args

Language = Literal["en", "it", "pl"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "it": "Italiano", "pl": "Polski"}

_THOUSANDS = {"en": ",", "it": ".", "pl": "\N{NO-BREAK SPACE}"}


class Message(NamedTuple):
    """An English template with `{name}` slots, and the values that fill them.

    A value is text, a whole number, another message, or a list of these, which is joined with commas.
    """

    singular: str
    values: Mapping[str, object]
    plural: str | None = None
    context: str | None = None

    def pieces(self, language: Language) -> list[object]:
        """The translated words with the slots' values between them."""
        pieces: list[object] = []
        for words, slot, _format, _conversion in Formatter().parse(self._template(language)):
            pieces.append(words)
            if slot is not None:
                pieces.extend(_filled(self.values[slot], language))
        return pieces

    def say(self, language: Language = "en") -> str:
        return "".join(map(str, self.pieces(language)))

    def _template(self, language: Language) -> str:
        translations = catalogue(language)
        if self.plural is not None:
            return translations.ngettext(self.singular, self.plural, int(str(self.values["n"])))
        if self.context is not None:
            return translations.pgettext(self.context, self.singular)
        return translations.gettext(self.singular)


def _(template: str, /, **values: object) -> Message:
    return Message(template, values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> Message:
    """A message that agrees with the count `n`, which also fills the slot `{n}`."""
    return Message(singular, {"n": int(n), **values}, plural=plural)


def pgettext(context: str, template: str, /, **values: object) -> Message:
    """A message whose translation depends on where it stands."""
    return Message(template, values, context=context)


@cache
def catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("messages", Path(__file__).parents[1] / "locale", [language])


def whole_number(number: int, language: Language) -> str:
    # Italian and Polish leave four-digit numbers ungrouped.
    if language != "en" and abs(number) < 10_000:
        return str(number)
    return f"{number:,}".replace(",", _THOUSANDS[language])


def _filled(value: object, language: Language) -> list[object]:
    if isinstance(value, Message):
        return value.pieces(language)
    if isinstance(value, list):
        return [piece for item in value for piece in (", ", *_filled(item, language))][1:]
    if isinstance(value, int):
        return [whole_number(value, language)]
    return [value]
