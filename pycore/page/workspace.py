"""The table that is open in the page, with its settings, its study and the view of it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pycore.common.errors import InputError
from pycore.page.answers import Answer
from pycore.page.controls import Controls
from pycore.page.memory import Memory
from pycore.page.preview import preview
from pycore.page.preview.view import View
from pycore.page.source import DESIGN, Source
from pycore.reading import File, ReadingOptions, check_size, read
from pycore.reading.design import Design
from pycore.reading.results import Question, Reading
from pycore.render.markup import Markup
from pycore.study.settings import Settings, checked
from pycore.study.study import Study


class Workspace:
    def __init__(self) -> None:
        self.source = Source()
        self.study: Study | None = None
        self.controls = Controls("en", {})
        self.view = View()
        #: The memory of settings, for the page to keep.
        self.kept: dict[str, Any] = {}
        self._memory = Memory({}, "en", self.source)
        #: The settings that come from the page itself: its language and its address.
        self._defaults: dict[str, Any] = {}
        #: What the text was decoded with, the study read with, and the view chosen for.
        self._encoding: str | None = None
        self._design: object = None
        self._viewed: object = None

    def update(self, request: Mapping[str, Any], attachments: Sequence[bytes]) -> InputError | None:
        """Takes a request's table and changes of settings. Returns what stands in the way of a result."""
        language, is_same = request["lang"], request["input"] == "same"
        self._defaults = {"lang": language, "site": request.get("site")}
        self.controls, self.kept = Controls(language, {}), request.get("memory", {})
        question = problem if isinstance(problem := self._problem(), Question) else None
        earlier, self.study = self.study if is_same else None, None
        try:
            if not is_same:
                self.source, self._encoding = Source(), None  # stands if the new one is refused
                self.source = _source(request, attachments).decoded(ReadingOptions())
            self._memory = Memory(self.kept, language, self.source, is_new=request.get("isNew", False))
            self._memory.change(request.get("changes", ()), question)
            try:
                return self._settle(earlier)
            finally:
                self.kept = self._memory.kept()
        except InputError as error:
            return error

    @property
    def answers(self) -> list[Answer]:
        return self._memory.answers if self.study else []

    def preview(self) -> Markup:
        from_file = bool(self.source.files)
        if self.study:
            return preview(
                self.study, self.controls, self.view, from_file=from_file, offer=self._memory.offer()
            )
        if self.source.is_empty or not (self.source.text or self._encoding):
            return Markup()
        from pycore.page.preview.adjust import adjust

        return adjust(None, self.controls, from_file=from_file)

    def trial(self, choice: Mapping[str, Any]) -> Markup:
        """The preview as it would be after a choice."""
        try:
            settings = self._checked({**self._memory.settings, **choice})
            study = Study(self._read(settings.reading, self.study), settings)
        except InputError as error:
            return self.controls.notice(error.message, (), "fault")
        controls = Controls(self.controls.language, settings.given)
        return preview(study, controls, self.view._replace(tab="table"), from_file=bool(self.source.files))

    def _settle(self, earlier: Study | None) -> InputError | None:
        settings = self._checked(self._memory.settings)
        self.controls = Controls(self.controls.language, settings.given)
        if settings.reading.encoding != self._encoding:
            self.source, self._encoding = self.source.decoded(settings.reading), settings.reading.encoding
        if self.source.is_empty:
            self._viewed = None
            return None
        self.study = self._study(settings, earlier)
        layout = self.study.reading.layout
        self._memory.note(layout)
        viewed = [len(sheet.columns) for sheet in layout.shown], self._memory.headers
        if earlier is None and viewed != self._viewed:
            self.view = View()
        self._viewed = viewed
        return self._problem()

    def _problem(self) -> InputError | None:
        study = self.study
        if study is None:
            return None
        return study.problem or (study.problem_of(study.chosen) if study.chosen else None)

    def _checked(self, given: dict[str, Any]) -> Settings:
        return checked({name: value for name, value in (self._defaults | given).items() if name != DESIGN})

    def _study(self, settings: Settings, earlier: Study | None) -> Study:
        design = self._memory.settings.get(DESIGN)
        is_alike = design == self._design
        self._design = design
        if earlier and is_alike and earlier.settings.reading == settings.reading:
            return Study(earlier.reading, settings, earlier)
        if design and self.source.saved:
            return Study(self._read(settings.reading, earlier, Design.from_json(design)), settings)
        if design:
            with suppress(InputError):
                reading = self._read(settings.reading, earlier, Design.from_json(design))
                if not reading.problem:
                    return Study(reading, settings)
            self._memory.forget_design()  # the table has been edited into one that it no longer fits
        return Study(self._read(settings.reading, earlier), settings)

    def _read(self, options: ReadingOptions, earlier: Study | None, design: Design | None = None) -> Reading:
        """From the cells that the `earlier` study loaded, unless the options would give others."""
        is_loaded = earlier and _loading(earlier.settings.reading) == _loading(options)
        cells = earlier.reading.books if earlier and is_loaded else self.source.content
        return read(cells, options, design)._replace(source=self.source.content)


def _loading(options: ReadingOptions) -> object:
    return options.separator, options.encoding, options.sheet


def _source(request: Mapping[str, Any], attachments: Sequence[bytes]) -> Source:
    check_size(request.get("size", 0))
    if request["input"] == "text":
        return Source.of_text(attachments[0].decode())
    return Source.of_files([File(*named) for named in zip(request["names"], attachments, strict=True)])
