"""Buttons and fields. Each carries what it does, so that the page's script only has to pass it on."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pycore.common.errors import Choice
from pycore.common.messages import Language, _
from pycore.render.html import html, inline, portable_html, table_cells, table_html
from pycore.render.markup import Content, Markup, tag
from pycore.render.text import text
from pycore.report.document import Block, Paragraph, Table
from pycore.report.text import Text, plain
from pycore.study.declarations import comma_list
from pycore.study.settings import SETTINGS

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
        """Holds both forms itself, so that a click needs no call. It needs an id, to be found anew."""
        if len(blocks) == 1 and isinstance(blocks[0], Paragraph):
            # Copied as words, to go into the middle of the user's own paragraph.
            rich = inline(blocks[0].text, language)
        else:
            rich = portable_html(blocks, language)
        return self.button(label, data_copy=text(blocks, language, tabbed=True), data_rich=rich, **attributes)

    def download(self, label: Text, kind: str, file_name: str, **attributes: object) -> Markup:
        return self.button(label, data_download=kind, data_name=file_name, **attributes)

    def fold(self, title: Text, *content: Content, **attributes: object) -> Markup:
        return tag("details", tag("summary", self.say(title)), content, **attributes)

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

    def checkbox(self, path: Path, checked: bool, **attributes: object) -> Markup:
        return tag("input", type="checkbox", data_path=json.dumps(path), checked=checked, **attributes)

    def setting(
        self, name: str, current: Any = None, options: Mapping[str, Text] | None = None, within: Path = ()
    ) -> Markup:
        """The field of a declared setting. `options` replace its words, or limit a number to a few."""
        declared, path = SETTINGS[name], (*within, name)
        label, limits = declared.setting.label, declared.setting.limits
        if declared.kind is bool:
            return tag("label", self.checkbox(path, bool(self._at(path))), self.say(label), class_="switch")
        if options or declared.words:
            return self.field(label, self.select(path, options or names(name), current))
        if limits:
            return self.field(
                label,
                self.entry(
                    path,
                    current,
                    type="number",
                    min=limits[0],
                    max=limits[1],
                    placeholder=self.plain(AUTOMATIC),
                ),
            )
        return self.field(label, self.entry(path, comma_list(current) if type(current) is tuple else current))

    def listing(self, title: Text, header: Sequence[Text], rows: Iterable[Sequence[Content]]) -> Markup:
        """A table with controls in it."""
        table = Table(title, header, [], word_columns=range(len(header)))
        return table_html(table, self.language, [tag("tr", table_cells(table, row, "row")) for row in rows])

    def _at(self, path: Path) -> object:
        value: Any = self.given
        for key in path:
            value = value.get(key, {})
        return "" if value == {} else value


AUTOMATIC = _("Automatic")


def names(setting: str) -> dict[str, Text]:
    """What the page calls each word of a setting."""
    declared = SETTINGS[setting]
    return {word: declared.setting.names.get(word, word) for word in declared.words if word != "auto"}


def fields(*content: Content) -> Markup:
    return tag("div", content, class_="fields")


def buttons(*content: Content) -> Markup:
    return tag("p", content, class_="buttons")
