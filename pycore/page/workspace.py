"""The table that is open in the page, with its settings, its study and the view of it."""

from collections.abc import Iterable, Mapping
from typing import Any

from pycore.common.errors import InputError
from pycore.page.changes import Change
from pycore.page.controls import Controls
from pycore.page.memory import Memory
from pycore.page.preview import preview
from pycore.page.preview.view import View
from pycore.page.source import Source
from pycore.reading import ReadingOptions, read
from pycore.render.markup import Markup
from pycore.study.settings import Settings, checked
from pycore.study.study import Study


class Workspace:
    def __init__(self) -> None:
        #: The settings that come from the page itself: its language and its address.
        self.defaults: dict[str, Any] = {"lang": "en"}
        self.source = Source()
        self.study: Study | None = None
        self.controls = Controls("en", {})
        self.view = View()
        self.memory = Memory({}, "en", self.source)
        #: The headers that the view was chosen for.
        self._viewed: object = None
        self._encoding: str | None = None

    def take(self, source: Source) -> None:
        self.study = None
        self.source, self._encoding = source.decoded(ReadingOptions(lang=self.defaults["lang"])), None

    def settle(self, kept: Mapping[str, Any], changes: Iterable[Change]) -> None:
        """Finds the table's settings, and reads it with them."""
        earlier, self.study, language = self.study, None, self.defaults["lang"]
        self.memory = Memory(kept, language, self.source)
        self.memory.change(changes)
        self.controls = Controls(language, {})
        settings = self._checked(self.memory.settings)
        self.controls = Controls(language, settings.given)
        if settings.reading.encoding != self._encoding:
            self.source, self._encoding = self.source.decoded(settings.reading), settings.reading.encoding
        if self.source.is_empty:
            return
        self.study = self._study(settings, earlier)
        layout = self.study.reading.layout
        self.memory.note(layout)
        headers = [len(sheet.columns) for sheet in layout.shown], self.memory.headers
        if headers != self._viewed and earlier is None:
            self.view = View()
        self._viewed = headers

    def preview(self) -> Markup:
        from_file = bool(self.source.files)
        if self.study is None:
            from pycore.page.preview.adjust import adjust

            return adjust(None, self.controls, from_file=from_file)
        return preview(self.study, self.controls, self.view, from_file=from_file, offer=self.memory.offer())

    def trial(self, choice: Mapping[str, Any]) -> Markup:
        """The preview as it would be after a choice."""
        try:
            settings = self._checked({**self.memory.settings, **choice})
            study = self._study(settings, self.study)
        except InputError as error:
            return self.controls.notice(error.message, (), "fault")
        controls = Controls(self.controls.language, settings.given)
        return preview(study, controls, self.view._replace(tab="table"), from_file=bool(self.source.files))

    def _checked(self, given: Mapping[str, Any]) -> Settings:
        language = self.controls.language
        settings = checked({**self.defaults, **given})
        return settings._replace(reading=settings.reading._replace(lang=language))

    def _study(self, settings: Settings, earlier: Study | None) -> Study:
        if earlier and earlier.settings.reading == settings.reading:
            return Study(earlier.reading, settings, earlier)
        return Study(read(self.source.content, settings.reading), settings)
