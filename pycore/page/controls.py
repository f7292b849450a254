"""Buttons and fields. Each carries what it does, so that the page's script only has to pass it on."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pycore.common.errors import Choice
from pycore.common.messages import Language, _
from pycore.render.html import html, inline, portable_html
from pycore.render.markup import Content, Markup, tag
from pycore.render.text import text
from pycore.report.document import Block, Paragraph
from pycore.report.text import Text, plain, span

#: Where in the settings a field's value goes, such as ("columns", "3").
Path = tuple[str, ...]


class Controls:
    def __init__(self, language: Language, given: Mapping[str, Any]) -> None:
        self.language = language
        self.given = given

    def say(self, words: Text) -> Markup:
        return inline(words, self.language)

    def plain(self, words: Text) -> str:
        return plain(words, self.language)

    def blocks(self, blocks: Iterable[Block]) -> Markup:
        return html(blocks, self.language)

    def heading(self, words: Text) -> Markup:
        return tag("h3", self.say(words))

    def button(self, label: Text, **attributes: object) -> Markup:
        return tag("button", self.say(label), type="button", **attributes)

    def setter(self, label: Text, settings: Mapping[str, object], **attributes: object) -> Markup:
        return self.button(label, data_set=json.dumps(settings, ensure_ascii=False), **attributes)

    def notice(
        self, words: Text, choices: Sequence[Choice], kind: str = "remark", **attributes: object
    ) -> Markup:
        look = "link" if kind == "note" else None
        offers = buttons(self.setter(*choice, class_=look) for choice in choices) if choices else None
        return tag("div", tag("p", self.say(words)), offers, class_=kind, **attributes)

    def copy(self, label: Text, blocks: Sequence[Block], language: Language, **attributes: object) -> Markup:
        """Holds both forms itself, because Safari allows no waiting between the click and the write."""
        if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
            # Copied as words, to go into the middle of the user's own paragraph.
            rich = inline(blocks[0].text, language)
        else:
            rich = portable_html(blocks, language)
        return self.button(label, data_copy=text(blocks, language, tabbed=True), data_rich=rich, **attributes)

    def download(self, label: Text, kind: str, file_name: str, **attributes: object) -> Markup:
        return self.button(label, data_download=kind, data_name=file_name, **attributes)

    def figure_downloads(self, title: Text, kind: str, **attributes: object) -> Markup:
        formats = (
            self.download(
                ending.upper(),
                kind,
                f"agreement-{kind}.{ending}",
                aria_label=self.plain(span(ending.upper(), ": ", title)),
                **attributes,
            )
            for ending in ("svg", "png")
        )
        return tag("p", tag("span", self.say(title)), formats, class_="buttons spread")

    def select(
        self, path: Path, options: Mapping[str, Text], current: object = None, **attributes: object
    ) -> Markup:
        """The option "" leaves the setting unset."""
        current = self._at(path) if current is None else current
        entries = (
            tag("option", self.plain(label), value=value, selected=value == str(current))
            for value, label in options.items()
        )
        return tag("select", entries, data_path=json.dumps(path), **attributes)

    def entry(self, path: Path, value: object = None, **attributes: object) -> Markup:
        value = self._at(path) if value is None else value
        return tag("input", data_path=json.dumps(path), value=value, autocomplete="off", **attributes)

    def field(self, label: Text, control: Markup) -> Markup:
        return tag("label", tag("span", self.say(label)), control, class_="field")

    def switch(self, label: Text, name: str) -> Markup:
        box = tag("input", type="checkbox", data_path=json.dumps([name]), checked=bool(self.given.get(name)))
        return tag("label", box, self.say(label), class_="switch")

    def _at(self, path: Path) -> object:
        value: Any = self.given
        for key in path:
            value = value.get(key, {})
        return "" if value == {} else value


AUTOMATIC = _("Automatic")


def fields(*content: Content) -> Markup:
    return tag("div", content, class_="fields")


def buttons(*content: Content) -> Markup:
    return tag("p", content, class_="buttons")
